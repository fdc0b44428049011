//! Starting a script's process, and doing what it says to the tab and the page.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use lifeworks::Reader;
use lifeworks_editor::{Choices, Refusal, ScriptedTab};
use lifeworks_script::relay::{Beginning, Ending, FromScript, ToScript, WireArea, WireContents};
use lifeworks_script::{Contents, Language, ScriptError, Stop, is_python_embedded, program, wheels_command};
use serde::Serialize;

use super::{News, Page, Process};
use crate::routes::Context;

fn refusal(stop: Stop) -> Refusal {
    Refusal(ScriptError::from(stop).message)
}

fn write_line(input: &mut ChildStdin, message: &impl Serialize) -> io::Result<()> {
    input.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

/// On a thread of its own, since a script that is slow to read must hold nobody up.
fn feed(mut input: ChildStdin, beginning: &Beginning, messages: &Receiver<ToScript>) -> io::Result<()> {
    write_line(&mut input, beginning)?;
    messages.iter().try_for_each(|message| write_line(&mut input, &message))
}

pub(super) fn start(
    context: &Arc<Context>,
    index: usize,
    Page { tab, view, ink }: Page,
) -> Result<u64, Refusal> {
    let Context { editor, scripts, .. } = &**context;
    let item = scripts.items.get(index).ok_or_else(|| Refusal("there is no such script".to_owned()))?;
    let path = item.checked_path()?;
    let needs_wheel = Language::of(path) == Some(Language::Python) && !is_python_embedded();
    let mut command = if needs_wheel { wheels_command().map_err(refusal)? } else { program()? };
    command.arg("script").arg(path).arg("--for-editor").stdin(Stdio::piped()).stdout(Stdio::piped());

    let mut state = scripts.state();
    if state.process.is_some() {
        return Err(Refusal("a script is running already; Esc stops it".to_owned()));
    }
    let shown = editor.begin_script(tab)?;
    let launch = || {
        let ScriptedTab { title, document, start, selection, rule_folders } = shown.clone();
        let beginning = Beginning {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            contents: WireContents::of(&Contents { name: title, document, start, selection })
                .map_err(refusal)?,
            view,
            ink,
            libraries: scripts.libraries.clone(),
            rule_folders: [scripts.rule_folders.clone(), rule_folders].concat(),
            threads: context.resources.threads,
            memory: context.resources.memory,
        };
        let (mut child, (sender, messages)) = (command.spawn()?, channel());
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let follower = Follower { context: context.clone(), tab, shown };
        // If either thread does not start, the script's input closes, and that ends it.
        std::thread::Builder::new().spawn(move || feed(input, &beginning, &messages))?;
        std::thread::Builder::new().spawn(move || follower.follow(output))?;
        Ok::<_, Refusal>(Process { child, input: sender, is_stopped: false })
    };
    state.process = Some(launch().inspect_err(|_| editor.abandon_script(tab))?);
    let name = item.name.rsplit('/').next().unwrap_or_default().to_owned();
    state.news = News { number: state.news.number + 1, name, tab, is_running: true, ..News::default() };
    Ok(state.news.number)
}

struct Follower {
    context: Arc<Context>,
    tab: u64,
    /// What the tab shows.
    shown: ScriptedTab,
}

impl Follower {
    fn follow(mut self, output: ChildStdout) {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        // Python's own start-up may print other things.
        let mut messages = lines.filter_map(|line| serde_json::from_str(&line).ok());
        let ending = messages.find_map(|message| self.obey(message));

        let Context { editor, scripts, .. } = &*self.context;
        let ended = scripts.state().process.as_mut().map(|process| {
            // It has said all that it will, and a thread of the script's may be keeping it alive.
            _ = process.child.kill();
            (process.is_stopped, process.child.wait())
        });
        let ending = ending.unwrap_or_else(|| match ended {
            Some((true, _)) => editor.finish_script(self.tab, self.shown.clone()).map(|()| self.tab),
            Some((_, Ok(status))) => Err(Refusal(format!("the script ended without a result ({status})"))),
            _ => Err(Refusal("the script ended without a result".to_owned())),
        });
        if ending.is_err() {
            editor.abandon_script(self.tab);
        }
        let mut state = scripts.state();
        let news = &mut state.news;
        (news.number, news.is_running, news.is_listening, news.prompt) =
            (news.number + 1, false, false, None);
        match ending {
            Ok(tab) => news.tab = tab,
            Err(refusal) => news.error = Some(refusal.0),
        }
        state.process = None;
        scripts.changed.notify_all();
    }

    fn reader(&self, folders: &[PathBuf]) -> Result<Reader, Refusal> {
        Ok(folders.iter().fold(self.context.editor.reader_with(&Choices::default())?, Reader::rule_folder))
    }

    /// At the script's end, gives the tab to turn to. A scene that cannot be shown is passed over, and the end tells why.
    fn obey(&mut self, message: FromScript) -> Option<Result<u64, Refusal>> {
        let Context { editor, scripts, .. } = &*self.context;
        match message {
            FromScript::Cells(document, rule_folders) => {
                let known = Some(self.shown.document.rule());
                let document = document.document(&self.reader(&rule_folders).ok()?, known).ok()?;
                self.shown = ScriptedTab { document, rule_folders, ..self.shown.clone() };
                _ = editor.show_script(self.tab, &self.shown);
            }
            FromScript::Selection(area) => {
                self.shown.selection = area.as_ref().map(WireArea::bounds).transpose().ok()?;
                _ = editor.show_script(self.tab, &self.shown);
            }
            FromScript::View(view) => scripts.announce(|news, number| news.view = Some((number, view))),
            FromScript::Say(message) => scripts.announce(|news, _| news.message = message),
            FromScript::Ask(prompt) => scripts.announce(|news, number| news.prompt = Some((number, prompt))),
            FromScript::Copy(text) => scripts.announce(|news, number| news.copied = Some((number, text))),
            FromScript::Listen(is_listening) => scripts.announce(|news, _| news.is_listening = is_listening),
            FromScript::Ended(ending) => return Some(self.keep(ending)),
            FromScript::Failed(message) => return Some(Err(Refusal(message))),
        }
        None
    }

    /// The tab takes its own layer, or the current one if that is gone. Each of the others gets a new tab.
    fn keep(&self, Ending { layers, current, original, rule_folders }: Ending) -> Result<u64, Refusal> {
        let (editor, reader) = (&self.context.editor, self.reader(&rule_folders)?);
        let scripted = |layer: &WireContents| {
            let Contents { name, document, start, selection } = layer.contents(&reader).map_err(refusal)?;
            Ok(ScriptedTab { title: name, document, start, selection, rule_folders: rule_folders.clone() })
        };
        let layers = layers.iter().map(scripted).collect::<Result<Vec<_>, Refusal>>()?;
        let mut turned_to = self.tab;
        for (place, layer) in layers.into_iter().enumerate() {
            if place == original.unwrap_or(current) {
                editor.finish_script(self.tab, layer)?;
            } else if let Some(tab) = editor.open_scripted(layer)?.filter(|_| place == current) {
                turned_to = tab;
            }
        }
        Ok(turned_to)
    }
}
