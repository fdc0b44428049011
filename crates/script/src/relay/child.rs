//! The script's side. One thread listens to the editor and another writes to it, so a script waits only for answers.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use filedescriptor::{FileDescriptor, StdioDescriptor};
use lifeworks::{Reader, Resources};

use super::wire::{Beginning, Ending, FromScript, ToScript, WireArea, WireContents, WireDocument, WireView};
use crate::error::{Result, ScriptError, fail};
use crate::running::SharedSession;
use crate::session::Setup;
use crate::view::View;
use crate::window::{Prompt, Scene, Window};

/// What has changed is sent at most this often.
const FRAME: Duration = Duration::from_millis(16);
/// A script that never asks for an update is shown this often, if that takes at most a small part of its time.
const UNASKED_FRAME: Duration = Duration::from_millis(200);
const WORK_PER_SHOWING: u32 = 20;
/// Keys and clicks that a script has yet to take. Later ones are dropped.
const MOST_EVENTS: usize = 1000;
/// A script that only looks for events rests after so many looks, and so leaves the processor alone.
const IDLE_LOOKS: u32 = 200;
const IDLING: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Mail {
    events: VecDeque<String>,
    view: Option<View>,
    pointer: Option<String>,
    ink: Option<u8>,
    /// Of these three, only the latest matters.
    scene: Option<Scene>,
    status: Option<String>,
    copied: Option<String>,
    /// The rest of what is to be sent, in order.
    outgoing: Vec<FromScript>,
}

#[derive(Default)]
struct Link {
    mail: Mutex<Mail>,
    is_stopped: AtomicBool,
    /// Set by the writer, which keeps the time, so that a call need not look at a clock.
    is_scene_due: AtomicBool,
}

impl Link {
    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn listen(&self, input: impl BufRead, answers: &Sender<Option<String>>) {
        for line in input.lines().map_while(io::Result::ok) {
            match serde_json::from_str(&line) {
                Ok(ToScript::Answer(answer)) => _ = answers.send(answer),
                Ok(ToScript::Event(event)) => {
                    let mut mail = self.mail();
                    mail.events.push_back(event);
                    mail.events.truncate(MOST_EVENTS);
                }
                Ok(ToScript::View(view)) => self.mail().view = view.view().ok(),
                Ok(ToScript::Pointer(cell)) => self.mail().pointer = cell,
                Ok(ToScript::Ink(state)) => self.mail().ink = Some(state),
                Ok(ToScript::Stop) => {
                    self.is_stopped.store(true, Ordering::Relaxed);
                    _ = answers.send(None);
                }
                Err(_) => break,
            }
        }
        std::process::exit(1);
    }

    /// What there is to send now. `shown` is the last scene that was.
    fn collect(&self, shown: &mut Option<Scene>) -> Vec<FromScript> {
        let mut mail = self.mail();
        let (scene, status, copied) = (mail.scene.take(), mail.status.take(), mail.copied.take());
        let outgoing = std::mem::take(&mut mail.outgoing);
        drop(mail);
        let mut messages = Vec::new();
        if let Some(scene) = scene {
            if shown.as_ref().is_none_or(|shown| shown.document != scene.document) {
                let cells = WireDocument::of(&scene.document).ok();
                messages.extend(cells.map(|cells| FromScript::Cells(cells, scene.rule_folders.clone())));
            }
            if shown.as_ref().is_none_or(|shown| shown.selection != scene.selection) {
                messages.push(FromScript::Selection(scene.selection.as_ref().map(WireArea::of)));
            }
            messages.extend(scene.view.as_ref().map(|view| FromScript::View(WireView::of(view))));
            *shown = Some(scene);
        }
        messages.extend(
            status.map(FromScript::Say).into_iter().chain(copied.map(FromScript::Copy)).chain(outgoing),
        );
        messages
    }

    /// Returns once it has sent the end.
    fn write(&self, mut output: impl Write) -> io::Result<()> {
        let (mut shown, mut due) = (None, Instant::now() + UNASKED_FRAME);
        loop {
            let began = Instant::now();
            let has_scene = self.mail().scene.is_some();
            for message in self.collect(&mut shown) {
                output.write_all((serde_json::to_string(&message)? + "\n").as_bytes())?;
                if matches!(message, FromScript::Ended(_) | FromScript::Failed(_)) {
                    return Ok(());
                }
            }
            if has_scene {
                due = began + UNASKED_FRAME.max(began.elapsed() * WORK_PER_SHOWING);
            }
            self.is_scene_due.store(began >= due, Ordering::Relaxed);
            std::thread::sleep(FRAME);
        }
    }
}

struct EditorWindow {
    link: Arc<Link>,
    answers: Receiver<Option<String>>,
    is_listening: bool,
    idle_looks: u32,
    /// What the script has copied since the user last had a turn. The browser need not be asked for that.
    clipboard: Option<String>,
}

impl EditorWindow {
    fn set_listening(&mut self, is_listening: bool) {
        if std::mem::replace(&mut self.is_listening, is_listening) != is_listening {
            let mut mail = self.link.mail();
            mail.events.clear();
            mail.outgoing.push(FromScript::Listen(is_listening));
        }
    }
}

impl Window for EditorWindow {
    fn is_stopped(&mut self) -> bool {
        self.link.is_stopped.load(Ordering::Relaxed)
    }

    fn ends_the_process(&self) -> bool {
        true
    }

    fn say(&mut self, message: &str) {
        self.link.mail().status = Some(message.to_owned());
    }

    fn ask(&mut self, prompt: &Prompt) -> Result<Option<String>> {
        let is_clipboard = *prompt == Prompt::Clipboard;
        if self.clipboard.is_some() && is_clipboard {
            return Ok(self.clipboard.clone());
        }
        if self.is_stopped() {
            return Ok(None);
        }
        self.link.mail().outgoing.push(FromScript::Ask(prompt.clone()));
        let answer = self.answers.recv()?;
        self.clipboard = answer.clone().filter(|_| is_clipboard);
        Ok(answer)
    }

    fn next_event(&mut self, has_worked: bool) -> Result<Option<String>> {
        self.set_listening(true);
        let event = self.link.mail().events.pop_front();
        self.idle_looks = if has_worked || event.is_some() { 0 } else { self.idle_looks + 1 };
        if self.idle_looks == IDLE_LOOKS {
            self.idle_looks = 0;
            std::thread::sleep(IDLING);
        }
        self.clipboard.take_if(|_| event.is_some());
        Ok(event)
    }

    fn release_events(&mut self) {
        self.set_listening(false);
    }

    fn pointer(&mut self) -> Option<String> {
        self.link.mail().pointer.clone()
    }

    fn copy(&mut self, text: String) {
        self.link.mail().copied = Some(text.clone());
        self.clipboard = Some(text);
    }

    fn wants_scene(&mut self, asked: bool) -> bool {
        asked || self.link.is_scene_due.load(Ordering::Relaxed)
    }

    fn show(&mut self, mut scene: Scene) {
        self.link.is_scene_due.store(false, Ordering::Relaxed);
        let mut mail = self.link.mail();
        scene.view = scene.view.or_else(|| mail.scene.take()?.view);
        mail.scene = Some(scene);
    }

    fn take_ink(&mut self) -> Option<u8> {
        self.link.mail().ink.take()
    }

    fn take_view(&mut self) -> Option<View> {
        self.link.mail().view.take()
    }
}

fn setup_from(line: &str, link: &Link) -> Result<Setup> {
    let ours = env!("CARGO_PKG_VERSION");
    let beginning = serde_json::from_str(line).ok().filter(|beginning: &Beginning| beginning.version == ours);
    let Some(Beginning { contents, view, ink, libraries, rule_folders, threads, memory, .. }) = beginning
    else {
        return fail(format!("the Python package is Lifeworks {ours}, and the editor is another version"));
    };
    let contents = contents.contents(&rule_folders.iter().fold(Reader::new(), Reader::rule_folder))?;
    link.mail().ink.get_or_insert(ink);
    let resources = Resources::new().threads(threads).memory(memory);
    Ok(Setup { contents, path: None, view: Some(view.view()?), libraries, rule_folders, resources })
}

fn run(script: &Path, first_line: &str, window: EditorWindow) -> std::result::Result<Ending, ScriptError> {
    let link = window.link.clone();
    let outcome = SharedSession::run(script, setup_from(first_line, &link)?, Box::new(window))?;
    link.mail().outgoing.extend(outcome.view.as_ref().map(|view| FromScript::View(WireView::of(view))));
    let layers = outcome.layers.iter().map(WireContents::of).collect::<Result<_>>()?;
    Ok(Ending {
        layers,
        current: outcome.current,
        original: outcome.original,
        rule_folders: outcome.rule_folders,
    })
}

/// Runs a script for the editor that started this process. What the script prints goes to standard error.
pub fn serve(script: &Path) -> io::Result<()> {
    let (nothing, _) = io::pipe()?;
    let input = FileDescriptor::redirect_stdio(&nothing, StdioDescriptor::Stdin).map_err(io::Error::other)?;
    let output =
        FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout).map_err(io::Error::other)?;
    let (mut input, mut first_line) = (BufReader::new(input), String::new());
    input.read_line(&mut first_line)?;

    let (link, (answer, answers)) = (Arc::new(Link::default()), channel());
    let (listening, writing) = (link.clone(), link.clone());
    std::thread::Builder::new().spawn(move || listening.listen(input, &answer))?;
    let writer = std::thread::Builder::new().spawn(move || writing.write(output))?;
    let window =
        EditorWindow { link: link.clone(), answers, is_listening: false, idle_looks: 0, clipboard: None };
    let ending = run(script, &first_line, window);
    link.mail()
        .outgoing
        .push(ending.map_or_else(|error| FromScript::Failed(error.message), FromScript::Ended));
    writer.join().unwrap_or_else(|_| Err(io::Error::other("the script's result could not be sent")))
}
