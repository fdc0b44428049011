//! What must hold across all the commands' flags and help.

use std::collections::BTreeMap;

use clap::{Command, CommandFactory, ValueHint};

use crate::overview::GROUPS;
use crate::{Arguments, program};

/// The commands, and the chores and goals within them.
fn commands() -> Vec<Command> {
    let program = program();
    let commands = program.get_subcommands().filter(|command| command.get_name() != "help");
    commands.flat_map(|command| command.get_subcommands().chain([command])).cloned().collect()
}

/// Those whose flags are ours to choose.
fn own_commands() -> Vec<Command> {
    commands().into_iter().filter(|command| command.get_name() != "bgolly").collect()
}

#[test]
fn every_command_is_in_one_group() {
    let mut grouped: Vec<&str> = GROUPS.iter().flat_map(|(_, names)| names.iter().copied()).collect();
    let program = Arguments::command();
    let mut all: Vec<&str> = program.get_subcommands().map(Command::get_name).collect();
    grouped.sort_unstable();
    all.sort_unstable();
    assert_eq!(grouped, all);
}

#[test]
fn every_command_has_examples_that_parse() {
    let program = program();
    program.clone().debug_assert();
    for command in commands().iter().chain([&program]) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let mut lines = help.lines().take_while(|line| !line.is_empty());
        assert_eq!(lines.next(), Some("Examples:"), "{command}");
        assert!(lines.clone().count() >= 2, "{command}");
        for line in lines {
            assert!(line.starts_with("  ") && line.len() < 80, "it would look wrong: {line}");
            let words = shlex::split(line).unwrap().into_iter().skip_while(|word| word != "lifeworks");
            let words: Vec<String> = words.take_while(|word| !word.starts_with(['|', '>'])).collect();
            assert!(
                command.has_subcommands() || words[1..].iter().take(2).any(|word| word == command.get_name()),
                "{line}"
            );
            let words: Vec<_> = words.into_iter().map(Into::into).collect();
            let fault = crate::parse(&words).err().filter(clap::Error::use_stderr);
            assert_eq!(fault.map(|error| error.to_string()), None, "{line}");
        }
    }
}

#[test]
fn a_flag_is_the_same_in_every_command() {
    // These say what they mean for each command.
    let own_help = "all by format generations margin output period region rule scheduler seed size soups speed \
        symmetry timeout";
    let (own_help, own_value) = (own_help.split(' ').collect::<Vec<_>>(), ["by", "output", "size"]);
    let mut seen = BTreeMap::new();
    for command in own_commands() {
        for flag in command.get_arguments().filter(|flag| flag.get_id() != "help") {
            assert!(flag.get_help().is_some(), "{command} {}", flag.get_id());
            let Some(long) = flag.get_long() else { continue };
            let help = flag.get_help().filter(|_| !own_help.contains(&long)).cloned();
            let value = flag.get_value_names().filter(|_| !own_value.contains(&long)).map(<[_]>::to_vec);
            let looks = (flag.get_short(), value, help);
            assert_eq!(*seen.entry(long.to_owned()).or_insert(looks.clone()), looks, "{command} --{long}");
        }
    }
}

#[test]
fn every_number_is_read_by_the_shared_parser() {
    for command in own_commands() {
        // A rate is no count.
        for flag in command.get_arguments().filter(|flag| flag.get_id() != "fps") {
            let spelling = match flag.get_value_names().unwrap_or_default().first().map(|name| name.as_str())
            {
                Some("N") => "2^1",
                Some("WxH") => "1e1x2^3",
                Some("X,Y") => "1e1,-2^3",
                Some("DEGREES") => "-9e1",
                Some("TIME") => "500ms",
                _ => continue,
            };
            let alone = clap::Arg::new("flag").long("flag").value_parser(flag.get_value_parser().clone());
            let parsed =
                Command::new("test").arg(alone).try_get_matches_from(["test", &format!("--flag={spelling}")]);
            assert!(parsed.is_ok(), "{command} {flag} does not take {spelling}");
        }
    }
}

#[test]
fn a_command_that_reads_a_rule_is_told_where_rule_files_are() {
    for command in own_commands() {
        let takes = |long| command.get_arguments().any(|flag| flag.get_long() == Some(long));
        assert!(takes("rules") || !takes("rule"), "{command}");
    }
}

#[test]
fn a_shell_is_told_which_flags_take_paths() {
    for command in own_commands() {
        for flag in command.get_arguments().filter(|flag| flag.get_id() != "help") {
            let names = flag.get_value_names().unwrap_or_default();
            if names.iter().any(|name| name == "FILE" || name == "DIR") {
                assert_ne!(flag.get_value_hint(), ValueHint::Unknown, "{command} {}", flag.get_id());
            }
        }
    }
}

#[test]
fn a_command_is_described_alike_in_the_list_and_in_its_own_help() {
    for (listed, built) in Arguments::command().get_subcommands().zip(program().get_subcommands()) {
        assert_eq!(listed.get_about(), built.get_about());
    }
}
