//! Tips for the usual mistakes in a command line, added to clap's own errors.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use lifeworks::{Entry, Rule};

use crate::failure::printable;
use crate::layout::shell_word;
use crate::numbers;

/// Words that people try as a command, and what does that job.
const OTHER_WORDS: &[(&[&str], &str)] = &[
    (&["advance", "step", "convert"], "run PATTERN -g N -o FILE"),
    (&["analyse", "analyze", "info"], "identify PATTERN"),
    (&["check"], "board --check FILE"),
    (&["compare"], "diff PATTERN PATTERN"),
    (&["conduit", "rewind", "ships"], "gliders PATTERN"),
    (&["combine", "crop", "flip", "replace", "shift", "split", "turn"], "pattern WORD PATTERN"),
    (&["rotate"], "pattern turn PATTERN"),
    (&["draw", "gui", "open"], "edit"),
    (&["explore"], "rule RULE --explore"),
    (&["animate", "gif", "png"], "render PATTERN -o FILE"),
    (&["list", "search"], "catalog"),
    (&["play", "show", "view"], "watch PATTERN"),
    (&["version"], "--version"),
];

fn is_rule(word: &str) -> bool {
    word.parse::<Rule>().is_ok()
}

/// For a word where the command should be.
fn command_tips(word: &str) -> Vec<String> {
    let typed = shell_word(word);
    if let Some((_, command)) = OTHER_WORDS.iter().find(|(words, _)| words.contains(&word)) {
        vec![format!("try: lifeworks {}", command.replace("WORD", word))]
    } else if is_rule(word) {
        vec![format!("to have that rule explained: lifeworks rule {typed}")]
    } else if Path::new(word).exists() || Entry::named(word).is_some() || word.contains(['.', ':', '!', '_'])
    {
        vec![
            format!("to learn what that pattern is: lifeworks identify {typed}"),
            format!("to play it in the terminal:    lifeworks watch {typed}"),
            format!("to open it in the browser:     lifeworks edit {typed}"),
        ]
    } else {
        Vec::new()
    }
}

fn has_flag(command: &Command, flag: &str) -> bool {
    command.get_arguments().any(|own| {
        own.get_long().is_some_and(|long| flag == format!("--{long}"))
            || own.get_short().is_some_and(|short| flag == format!("-{short}"))
    })
}

/// For a flag that belongs to other commands.
fn flag_tip(flag: &str, program: &Command) -> Option<String> {
    if ["-v", "-V", "--version"].contains(&flag) {
        return Some("try: lifeworks --version".to_owned());
    }
    // bgolly's flags are another program's.
    let takes_it = |owner: &Command| owner.get_subcommands().chain([owner]).any(|part| has_flag(part, flag));
    let owners = program.get_subcommands().filter(|owner| owner.get_name() != "bgolly" && takes_it(owner));
    let names: Vec<&str> = owners.map(Command::get_name).collect();
    (!names.is_empty()).then(|| format!("{flag} goes after these commands only: {}", names.join(", ")))
}

/// For one word too many, which may have lost its flag or its quotes.
fn surplus_tip(word: &str, command: &Command) -> Option<String> {
    let is_number = numbers::generations(word).is_ok();
    let likely_flags = [
        ("--generations", is_number),
        ("--soups", is_number),
        ("--region", numbers::region(word).is_ok()),
        ("--by", is_number || word.contains(',')),
        ("--rule", is_rule(word)),
        // A file that is there already is more likely a second input, and must not be overwritten.
        ("--output", Path::new(word).extension().is_some() && !Path::new(word).exists()),
    ];
    match likely_flags.into_iter().find(|&(flag, fits)| fits && has_flag(command, flag)) {
        Some((flag, _)) => Some(format!("did you mean {flag} {}?", shell_word(word))),
        None if Path::new(word).exists() => None,
        None => {
            command.get_positionals().next().map(|_| "put words that belong together in quotes".to_owned())
        }
    }
}

/// `words` is the whole command line.
pub fn with_tips(mut error: Error, program: &Command, words: &[OsString]) -> Error {
    let culprit = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let tips = match error.kind() {
        ErrorKind::InvalidSubcommand => command_tips(&culprit(ContextKind::InvalidSubcommand)),
        ErrorKind::UnknownArgument => {
            let word = culprit(ContextKind::InvalidArg);
            let command = words.get(1).and_then(|name| program.find_subcommand(name));
            let command = words.get(2).and_then(|name| command?.find_subcommand(name)).or(command);
            let tip = match word.starts_with('-') {
                true => flag_tip(&word, program),
                false => command.and_then(|command| surplus_tip(&word, command)),
            };
            // This is clap's advice to pass an unknown flag as the pattern, which is never what was meant.
            error.remove(ContextKind::Suggested);
            tip.into_iter().collect()
        }
        ErrorKind::MissingRequiredArgument
            if words.get(1).is_some_and(|name| name == "render")
                && culprit(ContextKind::InvalidArg).contains("--output") =>
        {
            vec!["name the picture, as in -o still.png or -o moving.gif".to_owned()]
        }
        _ => Vec::new(),
    };
    if !tips.is_empty() {
        error.remove(ContextKind::SuggestedSubcommand);
        let tips = tips.iter().map(|tip| printable(tip).into()).collect();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
    error
}
