//! The window of a script that has none: answers and events that were given beforehand, and lines of text.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::error::{Result, fail};
use crate::window::{Prompt, Window};

/// A script that has done nothing but look for events for this long may be waiting for one. If it has looked so
/// often that it can have computed nothing either, it is.
const PATIENCE: Duration = Duration::from_secs(5);
const RESTLESS_LOOKS: u64 = 200_000;
/// The event that stops a script, as Esc does.
const ESCAPE: &str = "escape";
/// A script need not look for that one. If it has looked for none at all, it comes this long after the start.
const UNTIL_ESCAPE: Duration = Duration::from_secs(2);

/// Where a [`Console`] reads and writes.
pub trait Terminal: Send {
    /// As [`Window::is_stopped`].
    fn is_interrupted(&mut self) -> bool;
    /// As [`Window::ends_the_process`].
    fn ends_the_process(&self) -> bool;
    /// Shows one of the script's messages.
    fn print(&mut self, message: &str);
    /// Shows one of ours.
    fn note(&mut self, text: &str);
    /// Shows a question and reads a line, without its end. `None` if there is none to be had.
    fn read_line(&mut self, question: &str) -> Option<String>;
}

/// A [`Window`] without a screen.
pub struct Console<T: Terminal> {
    terminal: T,
    answers: VecDeque<String>,
    events: VecDeque<String>,
    clipboard: String,
    /// What a path in an answer is relative to. The script itself runs in its own folder.
    folder: PathBuf,
    /// Where the last click or move was.
    pointer: Option<String>,
    /// Whether the last look found an event, or there has been none.
    is_between_events: bool,
    /// Since when the script has only looked for events, and how often.
    waiting: Option<(Instant, u64)>,
    /// `None` once the script has looked for an event.
    deaf_since: Option<Instant>,
    has_warned: bool,
    has_escaped: bool,
}

/// Where an event puts the pointer. `move` is ours, for dragging.
fn cell_of(event: &str) -> Option<String> {
    let ["click" | "move", x, y, ..] = event.split(' ').collect::<Vec<_>>()[..] else { return None };
    Some(format!("{x} {y}"))
}

impl<T: Terminal> Console<T> {
    /// Prompts take the `answers` in turn, and then lines from the terminal.
    pub fn new(terminal: T, answers: Vec<String>, events: Vec<String>, clipboard: String) -> Self {
        Self {
            terminal,
            answers: answers.into(),
            events: events.into(),
            clipboard,
            folder: std::env::current_dir().unwrap_or_default(),
            pointer: None,
            is_between_events: true,
            waiting: None,
            deaf_since: Some(Instant::now()),
            has_warned: false,
            has_escaped: false,
        }
    }

    /// For when there are no more events.
    fn wait(&mut self, has_worked: bool) -> Result {
        self.waiting.take_if(|_| has_worked);
        let (since, looks) = self.waiting.get_or_insert_with(|| (Instant::now(), 0));
        *looks += 1;
        if since.elapsed() < PATIENCE {
            return Ok(());
        }
        if self.waiting.take().is_some_and(|(_, looks)| looks > RESTLESS_LOOKS) {
            return fail("the script waits for a key or a click, and has no window; give one with --event");
        }
        if !std::mem::replace(&mut self.has_warned, true) {
            self.terminal.note("the script may be waiting for a key or a click; --event gives one");
        }
        Ok(())
    }

    /// An empty line takes the default.
    fn answer(&mut self, question: &str, default: &str) -> Result<String> {
        if let Some(answer) = self.answers.pop_front() {
            return Ok(answer);
        }
        let question = question.trim();
        let offer = if default.is_empty() { String::new() } else { format!(" [{default}]") };
        match self.terminal.read_line(&format!("{question}{offer} ")) {
            Some(line) if line.is_empty() => Ok(default.to_owned()),
            Some(line) => Ok(line),
            None => {
                let question = question.split_whitespace().collect::<Vec<_>>().join(" ");
                fail(format!("there is no answer to \"{question}\"{offer}; give one with --answer"))
            }
        }
    }
}

impl<T: Terminal> Drop for Console<T> {
    fn drop(&mut self) {
        if let Some(answer) = self.answers.front() {
            self.terminal.note(&format!("the script did not ask for the answer {answer:?}"));
        }
    }
}

impl<T: Terminal> Window for Console<T> {
    fn is_stopped(&mut self) -> bool {
        let is_due = || self.deaf_since.is_some_and(|start| start.elapsed() >= UNTIL_ESCAPE);
        if self.events.pop_front_if(|event| event == ESCAPE && is_due()).is_some() {
            self.terminal.note("the script has looked for no event in 2 s, so escape stops it now");
            self.has_escaped = true;
        }
        self.has_escaped || self.terminal.is_interrupted()
    }

    fn ends_the_process(&self) -> bool {
        self.terminal.ends_the_process()
    }

    fn say(&mut self, message: &str) {
        if !message.is_empty() {
            self.terminal.print(message);
        }
    }

    fn ask(&mut self, prompt: &Prompt) -> Result<Option<String>> {
        Ok(Some(match prompt {
            Prompt::Clipboard => self.clipboard.clone(),
            Prompt::Note { text, .. } => {
                self.say(text);
                String::new()
            }
            Prompt::Text { text, initial, .. } => self.answer(text, initial)?,
            Prompt::Path { title, initial } => match self.answer(title, initial)? {
                path if path.is_empty() => return Ok(None),
                path => self.folder.join(path).to_string_lossy().into_owned(),
            },
            Prompt::Choice { title, text, labels } => {
                let answer = self.answer(&format!("{title}\n{text} ({})", labels.join(", ")), &labels[0])?;
                let Some(label) = labels.iter().find(|label| label.eq_ignore_ascii_case(answer.trim()))
                else {
                    return fail(format!("the answer {answer:?} is none of {}", labels.join(", ")));
                };
                label.clone()
            }
        }))
    }

    fn next_event(&mut self, has_worked: bool) -> Result<Option<String>> {
        self.deaf_since = None;
        // A script often draws between events, so it finds none before each.
        if std::mem::take(&mut self.is_between_events) {
            return Ok(None);
        }
        let Some(event) = self.events.pop_front() else { return self.wait(has_worked).map(|()| None) };
        (self.is_between_events, self.has_escaped) = (true, event == ESCAPE);
        self.pointer = cell_of(&event).or(self.pointer.take());
        Ok((!self.has_escaped && !event.starts_with("move ")).then_some(event))
    }

    /// It is already on its way to the next click.
    fn pointer(&mut self) -> Option<String> {
        self.events.front().and_then(|event| cell_of(event)).or_else(|| self.pointer.clone())
    }

    fn copy(&mut self, text: String) {
        self.clipboard = text;
    }
}
