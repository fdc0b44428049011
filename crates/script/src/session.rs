//! All that one run of a script has: its layers, its options, and the window.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use lifeworks::internal::files::with_rule_text;
use lifeworks::{BigUint, Reader, Resources};
use lifeworks_format::about;
use lifeworks_layer::{Workspace, catching};
use lifeworks_rule::rule_file_name;

use crate::cells::Cells;
use crate::error::{Result, ScriptError, Stop, fail};
use crate::folders::Folders;
use crate::functions::Function;
use crate::lists::Rect;
use crate::sheet::{Contents, Sheet};
use crate::value::{Args, Value};
use crate::view::View;
use crate::window::{Prompt, Scene, Window};

/// Of more messages only the last are kept, since a search may show millions.
const MOST_MESSAGES: usize = 10_000;

/// What a script starts with.
#[derive(Default)]
pub struct Setup {
    /// Its first layer.
    pub contents: Contents,
    /// The file that this came from.
    pub path: Option<PathBuf>,
    /// The default is one that fits the pattern.
    pub view: Option<View>,
    /// Folders of modules.
    pub libraries: Vec<PathBuf>,
    /// Folders of rule files.
    pub rule_folders: Vec<PathBuf>,
    /// For all its layers together.
    pub resources: Resources,
}

/// What a script has left.
pub struct Outcome {
    /// In order, without clones. There is at least one.
    pub layers: Vec<Contents>,
    /// The place of the one that is current.
    pub current: usize,
    /// The place of the one that it started with, unless that was deleted.
    pub original: Option<usize>,
    /// The current layer's, if the script moved it since the last scene.
    pub view: Option<View>,
    /// What it showed, in the status line or in a note.
    pub messages: Vec<String>,
    /// The last text that it gave to `g.setclipstr`.
    pub clipboard: Option<String>,
    /// Where the files of the layers' rules may be.
    pub rule_folders: Vec<PathBuf>,
}

/// One of Golly's layers. Clones have the same sheet.
#[derive(Clone)]
pub(crate) struct Pane {
    pub(crate) sheet: usize,
    pub(crate) name: String,
    pub(crate) view: View,
}

pub(crate) struct Session {
    pub(crate) window: Box<dyn Window>,
    pub(crate) folders: Folders,
    rule_folders: Vec<PathBuf>,
    pub(crate) sheets: Vec<Sheet>,
    pub(crate) panes: Vec<Pane>,
    /// The place of the current pane.
    pub(crate) current: usize,
    /// Where cells that are in no layer are run.
    pub(crate) scratch: Option<Cells>,
    /// The options and colours that the script has set.
    pub(crate) options: BTreeMap<&'static str, i64>,
    pub(crate) colors: BTreeMap<&'static str, [i64; 3]>,
    pub(crate) cursor: usize,
    pub(crate) began: Instant,
    pub(crate) updates_always: bool,
    pub(crate) has_moved_view: bool,
    pub(crate) clipboard: Option<String>,
    messages: VecDeque<String>,
    status: String,
    /// Whether it has done more than wait since it last looked for an event.
    has_worked: bool,
    /// A script that `g.open` was given, to be run once the session is unlocked.
    pub(crate) opened_script: Option<PathBuf>,
    /// How many scripts are running, one inside another.
    pub(crate) depth: usize,
    /// Whether the user's wish to stop is yet to be passed on. It is passed on once, so that a script can tidy up.
    is_stoppable: bool,
    /// While it is set, every call fails, so that a script which catches errors ends all the same.
    is_aborting: bool,
    /// An error that the script caught only in order to tidy up.
    pub(crate) caught: Option<String>,
    /// What the last call to reach a limit said.
    limit: Option<String>,
}

/// Whether a script calls it while it waits for an event.
fn is_idle(function: &Function) -> bool {
    matches!(
        function.name,
        "getevent" | "doevent" | "getkey" | "dokey" | "getxy" | "getoption" | "show" | "sleep" | "update"
    )
}

fn existing(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let whole = |folder: &PathBuf| match folder.is_dir() {
        true => Ok(std::path::absolute(folder)?),
        false => fail(format!("there is no folder at {}", folder.display())),
    };
    folders.iter().map(whole).collect()
}

impl Session {
    /// `folder` is the script's, and absolute.
    pub(crate) fn new(folder: &Path, setup: Setup, window: Box<dyn Window>) -> Result<Self> {
        let view = setup.view.unwrap_or_else(|| {
            let mut view = View::default();
            view.fit(setup.contents.document.pattern().bounds().as_ref());
            view
        });
        let name = Some(setup.contents.name.clone()).filter(|name| !name.is_empty());
        let mut sheet = Sheet::original(setup.contents, &Arc::new(Workspace::new(setup.resources)))?;
        sheet.path = setup.path.map(std::path::absolute).transpose()?;
        let mut folders = Folders::new(folder.to_owned(), existing(&setup.libraries)?);
        sheet.path.iter().for_each(|path| folders.note_opened(path));
        Ok(Self {
            window,
            folders,
            rule_folders: setup.rule_folders.iter().flat_map(std::path::absolute).collect(),
            sheets: vec![sheet],
            panes: vec![Pane { sheet: 0, name: name.unwrap_or_else(|| "untitled".to_owned()), view }],
            current: 0,
            scratch: None,
            options: BTreeMap::new(),
            colors: BTreeMap::new(),
            cursor: 0,
            began: Instant::now(),
            updates_always: false,
            has_moved_view: false,
            clipboard: None,
            messages: VecDeque::new(),
            status: String::new(),
            has_worked: false,
            opened_script: None,
            depth: 0,
            is_stoppable: true,
            is_aborting: false,
            caught: None,
            limit: None,
        })
    }

    pub(crate) fn call(&mut self, function: &Function, arguments: &[Value]) -> Result<Value> {
        if self.is_stopped() && function.name != "continue" {
            return Err(Stop::Abort);
        }
        self.has_worked |= !is_idle(function);
        let outcome = catching(|| {
            let value = (function.body)(self, Args(arguments))?;
            self.refresh(self.updates_always).map(|()| value)
        });
        let named = |cause| format!("g.{}: {cause}", function.name);
        outcome.unwrap_or_else(|trouble| Err(trouble.into())).map_err(|stop| match stop {
            Stop::Abort => {
                self.is_stopped();
                self.is_aborting = true;
                Stop::Abort
            }
            Stop::Failed(cause) => Stop::Failed(named(cause)),
            Stop::Limit(cause) => Stop::Limit(self.limit.insert(named(cause)).clone()),
        })
    }

    pub(crate) fn is_stopped(&mut self) -> bool {
        if self.is_stoppable && self.window.is_stopped() {
            (self.is_stoppable, self.is_aborting) = (false, true);
        }
        self.is_aborting
    }

    /// Lets calls succeed again. Tells whether it was the user who had stopped them.
    pub(crate) fn resume(&mut self) -> bool {
        self.is_aborting = false;
        // A notebook's session outlasts any number of interruptions.
        let was_stopped = !self.is_stoppable;
        self.is_stoppable |= self.depth == 0;
        was_stopped
    }

    pub(crate) fn pane(&mut self) -> &mut Pane {
        &mut self.panes[self.current]
    }

    pub(crate) fn sheet(&mut self) -> &mut Sheet {
        &mut self.sheets[self.panes[self.current].sheet]
    }

    pub(crate) fn cells(&mut self) -> &mut Cells {
        &mut self.sheet().cells
    }

    /// Advances the current layer.
    pub(crate) fn run(&mut self, generations: &BigUint) -> Result {
        let Self { sheets, panes, current, window, is_stoppable, .. } = self;
        sheets[panes[*current].sheet].cells.run(generations, &mut || *is_stoppable && window.is_stopped())
    }

    /// The current view, as the user or the script last left it.
    pub(crate) fn view(&mut self) -> &View {
        if let Some(view) = self.window.take_view() {
            self.panes.iter_mut().for_each(|pane| pane.view.size = view.size);
            if !self.has_moved_view {
                self.pane().view = view;
            }
        }
        &self.pane().view
    }

    /// The same, to be changed.
    pub(crate) fn move_view(&mut self) -> &mut View {
        self.view();
        self.has_moved_view = true;
        &mut self.pane().view
    }

    fn take_moved_view(&mut self) -> Option<View> {
        std::mem::take(&mut self.has_moved_view).then(|| self.pane().view.clone())
    }

    /// Shows the current layer, if the window wants that.
    pub(crate) fn refresh(&mut self, asked: bool) -> Result {
        if self.window.wants_scene(asked) {
            let (document, selection) = (self.sheet().document()?, self.sheet().selection.map(Rect::bounds));
            let (view, rule_folders) = (self.take_moved_view(), self.all_rule_folders());
            self.window.show(Scene { document, selection, view, rule_folders });
        }
        Ok(())
    }

    pub(crate) fn record(&mut self, message: &str) {
        if self.messages.len() == MOST_MESSAGES {
            self.messages.pop_front();
        }
        self.messages.push_back(message.to_owned());
    }

    /// Puts a message in the status line.
    pub(crate) fn say(&mut self, message: &str) {
        // Scripts clear the line with a space too.
        let message = if message.trim().is_empty() { "" } else { message };
        if message != self.status {
            message.clone_into(&mut self.status);
            self.has_worked = true;
            self.window.say(message);
            if !message.is_empty() {
                self.record(message);
            }
        }
    }

    /// Empty if there is none.
    pub(crate) fn next_event(&mut self) -> Result<String> {
        Ok(self.window.next_event(std::mem::take(&mut self.has_worked))?.unwrap_or_default())
    }

    pub(crate) fn ask(&mut self, prompt: &Prompt) -> Result<Option<String>> {
        self.refresh(true)?;
        self.window.ask(prompt)
    }

    pub(crate) fn all_rule_folders(&self) -> Vec<PathBuf> {
        [self.rule_folders.clone(), self.folders.rule_folders()].concat()
    }

    /// It also knows a rule whose file came inside the current pattern's.
    pub(crate) fn reader(&mut self) -> Reader {
        let reader = self.all_rule_folders().into_iter().fold(Reader::new(), Reader::rule_folder);
        match about::rule_file(self.sheet().about()).and_then(|text| Some((rule_file_name(text)?, text))) {
            Some((name, text)) => with_rule_text(reader, name, text),
            None => reader,
        }
    }

    /// `ending` is how the language's interpreter came back.
    pub(crate) fn outcome(&mut self, ending: Result) -> std::result::Result<Outcome, ScriptError> {
        if let Some(message) = match ending {
            Ok(()) | Err(Stop::Abort) => self.caught.take(),
            Err(Stop::Failed(message)) => self.caught.take().or(Some(message)),
            Err(limit) => return Err(limit.into()),
        } {
            let is_limit = self.limit.as_ref().is_some_and(|limit| message.contains(limit));
            return Err(ScriptError { message, is_limit });
        }
        let mut order: Vec<usize> = Vec::new();
        let mut layers = Vec::new();
        for Pane { sheet, name, .. } in &self.panes {
            if !order.contains(sheet) {
                order.push(*sheet);
                layers.push(self.sheets[*sheet].contents(name.clone())?);
            }
        }
        Ok(Outcome {
            layers,
            current: order.iter().position(|&sheet| sheet == self.panes[self.current].sheet).unwrap_or(0),
            original: order.iter().position(|&sheet| self.sheets[sheet].is_original),
            view: self.take_moved_view(),
            messages: std::mem::take(&mut self.messages).into(),
            clipboard: self.clipboard.take(),
            rule_folders: self.all_rule_folders(),
        })
    }
}
