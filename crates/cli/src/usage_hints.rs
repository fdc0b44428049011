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
    (&["check", "grade", "mark"], "board --check FILE"),
    (&["compare"], "diff PATTERN PATTERN"),
    (&["conduit", "rewind", "ships"], "gliders PATTERN"),
    (&["rotate"], "pattern turn PATTERN"),
    (&["mirror", "reflect"], "pattern flip PATTERN"),
    (&["move", "translate"], "pattern shift PATTERN --by X,Y"),
    (&["spaceship"], "find ship --speed SPEED --width N"),
    (&["soup", "soups"], "census"),
    (&["draw", "gui", "open"], "edit"),
    (&["explore"], "rule RULE --explore"),
    (&["animate", "gif", "png"], "render PATTERN -o FILE"),
    (&["list", "search"], "catalog"),
    (&["search"], "find"),
    (&["play", "show", "view"], "watch PATTERN"),
    (&["version"], "--version"),
];

/// A command, what clap finds wrong and with which argument, and the tip.
const SLIPS: [(&str, ErrorKind, &str, &str); 3] = [
    (
        "render",
        ErrorKind::MissingRequiredArgument,
        "--output",
        "name the picture, as in -o still.png or -o moving.gif",
    ),
    ("board", ErrorKind::ArgumentConflict, "[FILE]", "what programs printed comes after --check"),
    (
        "board",
        ErrorKind::MissingRequiredArgument,
        "--check",
        "to save a start: lifeworks board --exam -g 0 > start.txt",
    ),
];

fn is_rule(word: &str) -> bool {
    word.parse::<Rule>().is_ok()
}

/// The commands that a word may stand for: those that have a part of that name, and those in [`OTHER_WORDS`].
fn meant_commands(word: &str, program: &Command) -> Vec<String> {
    let owners = program.get_subcommands().filter(|owner| owner.get_name() != "help");
    let parts =
        owners.filter(|owner| owner.find_subcommand(word).is_some()).map(|owner| format!("{owner} {word}"));
    let others =
        OTHER_WORDS.iter().filter(|(words, _)| words.contains(&word)).map(|other| other.1.to_owned());
    parts.chain(others).map(|command| format!("try: lifeworks {command}")).collect()
}

/// For a word where one of a command's parts should be, as after `find`.
fn part_tips(word: &str, command: &Command, program: &Command) -> Vec<String> {
    let parts: Vec<&str> = command.get_subcommands().map(Command::get_name).collect();
    let mut tips = meant_commands(word, program);
    tips.push(format!("after {command} comes one of these: {}", parts.join(", ")));
    tips
}

/// For a word where the command should be.
fn command_tips(word: &str, program: &Command) -> Vec<String> {
    let (typed, meant) = (shell_word(word), meant_commands(word, program));
    if !meant.is_empty() {
        meant
    } else if word.ends_with(".lua") || word.ends_with(".py") {
        vec![format!("to run that script: lifeworks script {typed}")]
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
    let owners = program.get_subcommands().filter(|owner| owner.get_name() != "bgolly");
    let takers = |owner: &Command| {
        let parts: Vec<_> = owner.get_subcommands().filter(|part| has_flag(part, flag)).collect();
        match has_flag(owner, flag) || !parts.is_empty() && parts.len() == owner.get_subcommands().count() {
            true => vec![owner.to_string()],
            false => parts.iter().map(|part| format!("{owner} {part}")).collect(),
        }
    };
    let names: Vec<String> = owners.flat_map(takers).collect();
    (!names.is_empty()).then(|| format!("{flag} goes after these commands only: {}", names.join(", ")))
}

/// For one word too many, which may have lost its flag or its quotes.
fn surplus_tip(word: &str, command: &Command) -> Option<String> {
    let is_number = numbers::generations(word).is_ok();
    let likely_flags = [
        ("--generations", is_number),
        ("--soups", is_number),
        ("--period", is_number),
        ("--cells", is_number),
        ("--gliders", is_number),
        ("--ticks", is_number),
        ("--rewind", is_number),
        ("--speed", word.contains("c/")),
        ("--region", numbers::region(word).is_ok()),
        ("--by", is_number || word.contains(',')),
        ("--box", !is_number && numbers::size(word).is_ok()),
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

/// clap takes the `-5` of `--period -5` for an unknown flag. As `--period=-5` it reaches the flag's own parser, which
/// takes it or says why not.
pub fn with_negative_value_joined(error: &Error, words: &[OsString]) -> Option<Vec<OsString>> {
    let unknown =
        error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?;
    let unknown = unknown.to_string();
    let is_number = |word: &str| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let (place, joined) = words.windows(2).enumerate().find_map(|(place, pair)| {
        let (flag, value) = (pair[0].to_str()?, pair[1].to_str()?);
        let is_flag = flag.starts_with('-') && flag.ends_with(char::is_alphabetic) && !flag.contains('=');
        let is_its_value = is_flag && is_number(&unknown) && value.starts_with(&unknown);
        is_its_value.then(|| (place, format!("{flag}={value}")))
    })?;
    Some([&words[..place], &[joined.into()], &words[place + 2..]].concat())
}

/// `words` is the whole command line.
pub fn with_tips(mut error: Error, program: &Command, words: &[OsString]) -> Error {
    let culprit = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let command = words.get(1).and_then(|name| program.find_subcommand(name));
    let tips = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let word = culprit(ContextKind::InvalidSubcommand);
            match command.filter(|command| command.get_name() != "help") {
                Some(command) => part_tips(&word, command, program),
                None => command_tips(&word, program),
            }
        }
        ErrorKind::UnknownArgument => {
            let word = culprit(ContextKind::InvalidArg);
            let command = words.get(2).and_then(|name| command?.find_subcommand(name)).or(command);
            let tip = match word.starts_with('-') {
                true => flag_tip(&word, program),
                false => command.and_then(|command| surplus_tip(&word, command)),
            };
            // This is clap's advice to pass an unknown flag as the pattern, which is never what was meant.
            error.remove(ContextKind::Suggested);
            tip.into_iter().collect()
        }
        kind => {
            let is_about = |flag| {
                [ContextKind::InvalidArg, ContextKind::PriorArg]
                    .iter()
                    .any(|&part| culprit(part).contains(flag))
            };
            let slips = SLIPS.iter().filter(|&&(name, slip, flag, _)| {
                command.is_some_and(|command| command.get_name() == name) && slip == kind && is_about(flag)
            });
            slips.map(|slip| slip.3.to_owned()).collect()
        }
    };
    if !tips.is_empty() {
        error.remove(ContextKind::SuggestedSubcommand);
        let tips = tips.iter().map(|tip| printable(tip).into()).collect();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
    }
    error
}
