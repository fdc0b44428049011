//! Messages, questions, time, and the end of a script.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Function, function, give};
use crate::error::{Result, Stop};
use crate::lua::ABORT;
use crate::session::Session;
use crate::value::{Args, Value};
use crate::window::Prompt;

pub(super) const FUNCTIONS: &[Function] = &[
    function("show", show),
    function("error", show),
    function("note", note),
    function("warn", note),
    function("getstring", get_string),
    function("query", query),
    function("savechanges", save_changes),
    function("opendialog", |session, args| choose_path(session, args, "Choose a file")),
    function("savedialog", |session, args| choose_path(session, args, "Choose a file to save")),
    function("exit", exit),
    function("continue", carry_on),
    function("sleep", sleep),
    function("millisecs", |session, _| Ok(Value::Float(session.began.elapsed().as_secs_f64() * 1000.0))),
    function("os", |_, _| give(SYSTEM)),
];

const SYSTEM: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "Windows",
    (_, true) => "Mac",
    _ => "Linux",
};
/// How often a sleeping script looks whether it is to stop.
const NAP: Duration = Duration::from_millis(20);

fn show(session: &mut Session, args: Args) -> Result<Value> {
    session.say(&args.text(0)?);
    give(())
}

fn note(session: &mut Session, args: Args) -> Result<Value> {
    let (text, may_cancel) = (args.text(0)?.into_owned(), args.flag_or(1, true));
    session.record(&text);
    let is_cancelled = session.ask(&Prompt::Note { text, may_cancel })?.is_none();
    if is_cancelled && may_cancel { Err(Stop::Abort) } else { give(()) }
}

fn get_string(session: &mut Session, args: Args) -> Result<Value> {
    let (text, initial, title) =
        (args.text(0)?.into(), args.text_or(1, "")?.into(), args.text_or(2, "")?.into());
    give(session.ask(&Prompt::Text { title, text, initial })?.ok_or(Stop::Abort)?)
}

/// Cancelling the dialog chooses the last label.
fn choose(session: &mut Session, args: Args, labels: Vec<String>) -> Result<String> {
    let (title, text, last) = (args.text(0)?.into(), args.text_or(1, "")?.into(), labels.last().cloned());
    Ok(session.ask(&Prompt::Choice { title, text, labels })?.or(last).unwrap_or_default())
}

fn query(session: &mut Session, args: Args) -> Result<Value> {
    let mut labels = vec![args.text_or(2, "Yes")?.into(), args.text_or(3, "No")?.into()];
    labels.extend(Some(args.text_or(4, "Cancel")?.into_owned()).filter(|label| !label.is_empty()));
    give(choose(session, args, labels)?)
}

fn save_changes(session: &mut Session, args: Args) -> Result<Value> {
    give(choose(session, args, ["Yes", "No", "Cancel"].map(str::to_owned).into())?.to_lowercase())
}

fn choose_path(session: &mut Session, args: Args, usual_title: &str) -> Result<Value> {
    let (title, name) = (args.text_or(0, usual_title)?.into(), args.text_or(3, "")?);
    let folder = session.folders.script.join(&*args.text_or(2, "")?);
    let spelled = |path: &Path| path.to_string_lossy().into_owned();
    let initial = if name.is_empty() { String::new() } else { spelled(&folder.join(&*name)) };
    let Some(answer) = session.ask(&Prompt::Path { title, initial })?.filter(|answer| !answer.is_empty())
    else {
        return give("");
    };
    // A folder's path ends in a separator.
    let path = folder.join(answer);
    give(spelled(&if args.text_or(1, "")? == "dir" { path.join("") } else { path }))
}

fn exit(session: &mut Session, args: Args) -> Result<Value> {
    let message = args.text_or(0, "")?;
    if !message.is_empty() {
        session.say(&message);
    }
    Err(Stop::Abort)
}

/// Scripts pass whatever `pcall` caught, tidy up, and return. An error among that, which Lua marks with a line's
/// number, still fails the script.
fn carry_on(session: &mut Session, args: Args) -> Result<Value> {
    session.resume();
    let message = args.text_or(0, "")?;
    let message = message.split("stack traceback:").next().unwrap_or_default().trim();
    if message.is_empty() || message.contains(ABORT) {
        return give(());
    }
    let names_a_line = |(_, rest): (&str, &str)| rest.starts_with(|c: char| c.is_ascii_digit());
    match message.to_lowercase().split_once(".lua:").is_some_and(names_a_line) {
        true => session.caught = Some(message.to_owned()),
        false => session.say(message),
    }
    give(())
}

fn sleep(session: &mut Session, args: Args) -> Result<Value> {
    let (began, length) = (Instant::now(), Duration::try_from_secs_f64(args.number(0)?.max(0.0) / 1000.0)?);
    session.refresh(true)?;
    while let Some(left) = length.checked_sub(began.elapsed()) {
        if session.is_stopped() {
            return Err(Stop::Abort);
        }
        std::thread::sleep(left.min(NAP));
    }
    give(())
}
