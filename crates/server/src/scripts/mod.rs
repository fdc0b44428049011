//! The scripts that the user named, and the one that is running.
//!
//! The page knows a script only by its number, and can send none. It follows a run by asking for the [`News`] since
//! it last did. The script itself is in another process, which `following` listens to.

mod following;

use std::path::PathBuf;
use std::process::Child;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use lifeworks_editor::Refusal;
use lifeworks_script::Prompt;
use lifeworks_script::relay::{ToScript, WireView};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, to_vec};

use crate::pattern_folders::Item;
use crate::routes::Context;

/// A script that is stopped has this long to tidy up and send its result.
const GRACE: Duration = Duration::from_secs(1);
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

/// What the page sends.
#[derive(Deserialize)]
#[serde(tag = "want", rename_all = "snake_case")]
pub(crate) enum Request {
    Run {
        index: usize,
        #[serde(flatten)]
        page: Page,
    },
    /// Runs the script that was named on the command line, unless another window has.
    RunNamed(Page),
    /// Waits until there is news with a later number.
    News {
        seen: u64,
    },
    /// `prompt` is the number of the news that asked. Without a text it is cancelled.
    Answer {
        prompt: u64,
        text: Option<String>,
    },
    Event {
        text: String,
    },
    View {
        view: WireView,
    },
    Pointer {
        cell: Option<String>,
    },
    Ink {
        state: u8,
    },
    Stop,
}

/// How the page stands when it starts a script.
#[derive(Deserialize)]
pub(crate) struct Page {
    tab: u64,
    view: WireView,
    ink: u8,
}

/// How the latest run stands. What the page must act on only once comes with the number of its news.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct News {
    number: u64,
    name: String,
    /// The one that it runs on, and at the end the one of its current layer.
    tab: u64,
    is_running: bool,
    is_listening: bool,
    message: String,
    error: Option<String>,
    prompt: Option<(u64, Prompt)>,
    view: Option<(u64, WireView)>,
    #[serde(skip)]
    copied: Option<(u64, String)>,
}

struct Process {
    child: Child,
    input: Sender<ToScript>,
    /// Whether what it has shown is kept if it ends without a word.
    is_stopped: bool,
}

#[derive(Default)]
struct State {
    /// The script to run when the page first opens.
    named: Option<usize>,
    process: Option<Process>,
    news: News,
}

pub(crate) struct Scripts {
    items: Vec<Item>,
    libraries: Vec<PathBuf>,
    rule_folders: Vec<PathBuf>,
    state: Mutex<State>,
    changed: Condvar,
}

impl Scripts {
    /// Of the `named` ones, a single one is run at the start. The paths are absolute.
    pub(crate) fn new(
        named: Vec<Item>,
        found: Vec<Item>,
        libraries: Vec<PathBuf>,
        rule_folders: Vec<PathBuf>,
    ) -> Self {
        let state = Mutex::new(State { named: (named.len() == 1).then_some(0), ..State::default() });
        let items = named.into_iter().chain(found).collect();
        Self { items, libraries, rule_folders, state, changed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, patience: Duration, waits: impl Fn(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed
            .wait_timeout_while(self.state(), patience, waits)
            .unwrap_or_else(PoisonError::into_inner)
            .0
    }

    /// `change` is given the number of this news.
    fn announce(&self, change: impl FnOnce(&mut News, u64)) {
        let news = &mut self.state().news;
        news.number += 1;
        change(news, news.number);
        self.changed.notify_all();
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.items.iter().map(|item| item.name.as_str()).collect()
    }

    /// Runs a change of the user's, unless a script is at work. Its one step of undo must hold nothing else.
    pub(crate) fn unless_running<T>(
        &self,
        change: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let is_running = self.state().process.is_some();
        if is_running { Err(Refusal("a script is running; Esc stops it".to_owned())) } else { change() }
    }

    fn send(&self, message: ToScript) {
        if let Some(process) = &self.state().process {
            _ = process.input.send(message);
        }
    }

    /// Asks the script to end, and then makes it. What it has done is kept.
    fn stop(&self) {
        let Some(id) = self.state().process.as_mut().map(|process| {
            process.is_stopped = true;
            _ = process.input.send(ToScript::Stop);
            process.child.id()
        }) else {
            return;
        };
        let is_still = |process: &&mut Process| process.child.id() == id;
        let mut state = self.wait_while(GRACE, |state| state.process.as_mut().filter(is_still).is_some());
        if let Some(process) = state.process.as_mut().filter(is_still) {
            _ = process.child.kill();
        }
    }

    /// Ends any script, and waits until its tab is as it was.
    pub(crate) fn abandon(&self) {
        if let Some(process) = &mut self.state().process {
            process.is_stopped = false;
            _ = process.child.kill();
        }
        drop(self.wait_while(LONGEST_SILENCE, |state| state.process.is_some()));
    }

    fn news_since(&self, seen: u64) -> Value {
        let state =
            self.wait_while(LONGEST_SILENCE, |state| state.news.is_running && state.news.number <= seen);
        let mut news = json!(state.news);
        news["copied"] = json!(state.news.copied.as_ref().filter(|copied| copied.0 > seen));
        news
    }

    fn answer(&self, number: u64, text: Option<String>) {
        // Another window may have answered first.
        let asked = self.state().news.prompt.take_if(|prompt| prompt.0 == number);
        if asked.is_some() {
            self.announce(|_, _| {});
            self.send(ToScript::Answer(text));
        }
    }
}

/// The two that run a script give the number of the news from which to follow it.
pub(crate) fn handle(context: &Arc<Context>, request: Request) -> Result<Vec<u8>, Refusal> {
    let scripts = &context.scripts;
    match request {
        Request::News { seen } => return Ok(to_vec(&scripts.news_since(seen))?),
        Request::Run { index, page } => {
            return Ok(to_vec(&following::start(context, index, page)?)?);
        }
        Request::RunNamed(page) => {
            let named = scripts.state().named.take();
            let started = named.map(|index| following::start(context, index, page)).transpose()?;
            let news = &scripts.state().news;
            return Ok(to_vec(&started.or(news.is_running.then_some(news.number)))?);
        }
        Request::Answer { prompt, text } => scripts.answer(prompt, text),
        Request::Event { text } => scripts.send(ToScript::Event(text)),
        Request::View { view } => scripts.send(ToScript::View(view)),
        Request::Pointer { cell } => scripts.send(ToScript::Pointer(cell)),
        Request::Ink { state } => scripts.send(ToScript::Ink(state)),
        Request::Stop => scripts.stop(),
    }
    Ok(b"{}".to_vec())
}
