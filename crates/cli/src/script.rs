//! `lifeworks script`

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use clap::ValueHint;
use filedescriptor::{FileDescriptor, StdioDescriptor};
use lifeworks::internal::chores::derived;
use lifeworks::internal::numbers::bounds_json;
use lifeworks::{Bounds, Control, Document, Pattern, Universe};
use lifeworks_script::{
    Console, Contents, Language, Outcome, ScriptError, Setup, SharedSession, Stop, Terminal,
    is_python_embedded, relay, wheels_command,
};
use serde_json::json;

use crate::failure::{Failure, note, printable};
use crate::input::{Input, read_text};
use crate::output::Destination;
use crate::pattern_file::PatternFile;
use crate::resources::EngineAndLimits;
use crate::run::report::Reporter;
use crate::{help, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks script gun.lua -o gun.rle
  lifeworks script golly/Scripts/Lua/goto.lua acorn --answer 5206
  lifeworks script shift.py big.mc --select all --answer '7 -3' -o moved.mc
  lifeworks script mine.lua glider --library golly --timeout 5m

Golly's own scripts come with Golly, and those that draw on its overlay do not run. A script in Python needs \
the Python package lifeworks. A script is a program, and can do all that you can: run only those that you trust.";

/// After Ctrl-C, a script has this long to tidy up.
const GRACE: Duration = Duration::from_millis(500);
const UNSAVED: &str = "the script was stopped, and its result is not saved";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    /// The script, whose name ends in .lua or .py
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    script: PathBuf,
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: Option<OsString>,
    /// Start with the whole pattern selected, or with this rectangle
    #[arg(long, value_name = "all|X,Y,W,H", value_parser = selection, allow_hyphen_values = true)]
    select: Option<Selection>,
    /// Answer the script's next prompt; any further ones are asked on the terminal
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// Give the script its next key or click: 'key space none', 'click 3 -4 left none', or escape to stop it
    #[arg(long, value_name = "TEXT")]
    event: Vec<String>,
    /// Start with this file's text on the script's clipboard
    #[arg(long, value_name = "FILE")]
    clipboard: Option<PathBuf>,
    #[command(flatten)]
    libraries: Libraries,
    /// Give up after this long: 30s, 5m or 2h [default: never]
    #[arg(long, value_name = "TIME", value_parser = numbers::duration)]
    timeout: Option<Duration>,
    #[arg(long, help = help::JSON)]
    json: bool,
    /// Talk to the editor that started this process
    #[arg(long, hide = true)]
    for_editor: bool,
    #[command(flatten)]
    file: PatternFile,
    #[command(flatten)]
    running: EngineAndLimits,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
pub struct Libraries {
    /// Also look for a script's modules in this folder, which may be Golly's own
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub library: Vec<PathBuf>,
}

#[derive(Clone)]
enum Selection {
    All,
    Area(Bounds),
}

fn selection(text: &str) -> Result<Selection, String> {
    match text.eq_ignore_ascii_case("all") {
        true => Ok(Selection::All),
        false => numbers::region(text).map(Selection::Area),
    }
}

impl From<ScriptError> for Failure {
    fn from(ScriptError { message, is_limit }: ScriptError) -> Self {
        if is_limit { Self::Limit(message) } else { Self::Input(message) }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        ScriptError::from(stop).into()
    }
}

struct StandardStreams {
    control: Control,
    shows_messages: bool,
}

impl Terminal for StandardStreams {
    fn is_interrupted(&mut self) -> bool {
        self.control.is_cancelled()
    }

    fn ends_the_process(&self) -> bool {
        true
    }

    fn print(&mut self, message: &str) {
        // Messages that nobody takes are no reason to lose the result.
        if self.shows_messages {
            _ = writeln!(io::stdout(), "{}", printable(&message.replace('\t', " ")));
        }
    }

    fn note(&mut self, text: &str) {
        note(text);
    }

    fn read_line(&mut self, question: &str) -> Option<String> {
        if io::IsTerminal::is_terminal(&io::stdin()) {
            _ = write!(io::stderr(), "{}", printable(question));
        }
        io::stdin().lines().next()?.ok()
    }
}

/// Has the wheel's command do all of this one's job.
fn hand_over(words: &[OsString]) -> Result<(), Failure> {
    let mut command = wheels_command()?;
    command.args(words);
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(&mut command);
    #[cfg(not(unix))]
    let error = match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(3)),
        Err(error) => error,
    };
    Err(Failure::Limit(format!("cannot start {}: {error}", command.get_program().display())))
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// How the command ends after Ctrl-C, or at the deadline.
fn stopped(deadline: Option<Instant>) -> Failure {
    match is_past(deadline) {
        true => Failure::Limit(format!("out of time; {UNSAVED}; allow more with --timeout")),
        false => Failure::Interrupted(UNSAVED.to_owned()),
    }
}

/// Cancels `control` at the deadline, and ends the program soon after it is cancelled, whatever the script is doing,
/// unless what this gives has been dropped.
fn end_if_deaf(control: Control, deadline: Option<Instant>) -> Sender<()> {
    let (running, ended) = channel();
    _ = std::thread::Builder::new().spawn(move || {
        let is_running = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        while is_running(GRACE / 10) {
            if is_past(deadline) {
                control.cancel();
            }
            if control.is_cancelled() && is_running(GRACE) {
                std::process::exit(stopped(deadline).report().into());
            }
        }
    });
    running
}

/// Sends all that `work` prints to standard error, even from the programs that it starts.
fn printing_aside<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    let failed = |error: filedescriptor::Error| Failure::Limit(error.to_string());
    let real = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout).map_err(failed)?;
    let outcome = work();
    FileDescriptor::redirect_stdio(&real, StdioDescriptor::Stdout).map_err(failed)?;
    Ok(outcome)
}

impl Arguments {
    fn setup(&self) -> Result<Setup, Failure> {
        let (input, reader) = (&self.input, self.input.folders.reader()?);
        let document = match (&self.pattern, &input.rule) {
            (Some(pattern), _) => input.open(pattern)?.into_document(),
            (None, Some(rule)) => Document::new(Pattern::default(), reader.parse_rule(rule)?),
            (None, None) => Document::default(),
        };
        let selection = self.select.clone().and_then(|selection| match selection {
            Selection::All => document.pattern().bounds(),
            Selection::Area(area) => Some(area),
        });
        let path = self.pattern.as_ref().map(PathBuf::from).filter(|path| path.is_file());
        let file_name = path.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let name = file_name.as_deref().or(document.name()).unwrap_or_default().to_owned();
        let rule_file = input.rule.as_ref().and_then(|rule| Path::new(rule.rsplit_once(".rule")?.0).parent());
        Ok(Setup {
            contents: Contents { name, document, start: None, selection },
            path,
            view: None,
            libraries: self.libraries.library.clone(),
            rule_folders: rule_file
                .map(|folder| folder.join("."))
                .into_iter()
                .chain(input.folders.rules.clone())
                .collect(),
            resources: self.running.resources(),
        })
    }

    /// A script that lacks a pattern or a selection ends as one does that has done its work, so that is pointed out.
    fn save(&self, start: &Document, result: &Document, destination: &Destination) -> Result<(), Failure> {
        let is_as_old = result.generation() == start.generation();
        if is_as_old && result.rule() == start.rule() && result.pattern() == start.pattern() {
            let old_file = destination.path().filter(|path| path.is_file() && self.pattern.is_none());
            if let Some(path) = old_file {
                note(&format!(
                    "the script was given no pattern and made none, so {} is not written",
                    path.display()
                ));
                return Ok(());
            }
            let hint =
                if self.select.is_none() { "; if it needs a selection, give --select all" } else { "" };
            note(&format!("the script has not changed the pattern{hint}"));
        } else if is_as_old && result.name() == start.name() {
            // The cells were edited, and are no longer what the name stood for.
            let before = result.clone().with_state(start.pattern().clone(), start.generation().clone());
            return destination.save(derived(&before, result.pattern().clone()).as_ref().unwrap_or(result));
        }
        destination.save(result)
    }

    fn report(&self, document: &Document, outcome: &Outcome) -> Result<(), Failure> {
        let (pattern, resources) = (document.pattern(), self.running.resources());
        if self.json {
            let report = json!({
                "rule": document.rule().to_string(),
                "generation": document.generation().to_string(),
                "population": pattern.population().to_string(),
                "bounds": pattern.bounds().as_ref().map(bounds_json),
                "engine": resources.engine.to_string(),
                "messages": outcome.messages,
                "clipboard": outcome.clipboard,
            });
            return Ok(writeln!(io::stdout(), "{report}")?);
        }
        if let Some(text) = &outcome.clipboard {
            writeln!(
                io::stdout(),
                "On the clipboard:\n{}\n",
                printable(&text.trim_end().replace('\t', " "))
            )?;
        }
        let universe = Universe::builder(pattern.clone(), document.rule().clone());
        Ok(Reporter::new(false, false)
            .at_the_end(&universe.generation(document.generation().clone()).build()?)?)
    }
}

/// `words` is the command line, without the program's name.
pub fn run(arguments: &Arguments, words: &[OsString]) -> Result<(), Failure> {
    if Language::of_script(&arguments.script)? == Language::Python && !is_python_embedded() {
        return hand_over(words);
    }
    if arguments.for_editor {
        return Ok(relay::serve(&arguments.script)?);
    }
    interrupt::install();
    let destination = arguments.file.destination(arguments.json)?;
    let clipboard = arguments.clipboard.as_deref().map(read_text).transpose()?.unwrap_or_default();
    let (setup, control) = (arguments.setup()?, interrupt::control());
    let streams = StandardStreams { control: control.clone(), shows_messages: !arguments.json };
    let console = Console::new(streams, arguments.answer.clone(), arguments.event.clone(), clipboard);

    let (start, deadline) =
        (setup.contents.document.clone(), arguments.timeout.map(|time| Instant::now() + time));
    let running = end_if_deaf(control.clone(), deadline);
    let work = || SharedSession::run(&arguments.script, setup, Box::new(console));
    let is_output_taken = arguments.json || arguments.file.is_standard_output();
    let outcome = if is_output_taken { printing_aside(work)? } else { work() };
    drop(running);
    if control.is_cancelled() {
        return Err(stopped(deadline));
    }
    let outcome = outcome?;
    let document = &outcome.layers[outcome.current].document;
    destination.map_or(Ok(()), |destination| arguments.save(&start, document, &destination))?;
    if arguments.file.is_standard_output() { Ok(()) } else { arguments.report(document, &outcome) }
}
