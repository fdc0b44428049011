//! What must hold across all the commands' flags and help.

use std::collections::BTreeMap;

use clap::{Command, CommandFactory, Parser, ValueHint};

use crate::{Arguments, program};

/// The commands whose flags are ours to choose.
fn own_commands() -> Vec<Command> {
    program()
        .get_subcommands()
        .filter(|command| !["bgolly", "help"].contains(&command.get_name()))
        .cloned()
        .collect()
}

#[test]
fn every_command_has_examples_that_parse() {
    let program = program();
    program.clone().debug_assert();
    for command in program.get_subcommands().filter(|command| command.get_name() != "help").chain([&program])
    {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let mut lines = help.lines().take_while(|line| !line.is_empty());
        assert_eq!(lines.next(), Some("Examples:"), "{command}");
        assert!(lines.clone().count() >= 2, "{command}");
        for line in lines {
            assert!(line.starts_with("  ") && line.len() < 80, "it would look wrong: {line}");
            let words = shlex::split(line).unwrap().into_iter().skip_while(|word| word != "lifeworks");
            let words: Vec<String> = words.take_while(|word| !word.starts_with(['|', '>'])).collect();
            assert!(command.has_subcommands() || words[1] == command.get_name(), "{line}");
            assert_eq!(Arguments::try_parse_from(words).err().map(|error| error.to_string()), None, "{line}");
        }
    }
}

#[test]
fn a_flag_is_the_same_in_every_command() {
    // These say what they mean for each command.
    let own_help =
        ["format", "generations", "output", "period", "rule", "seed", "size", "soups", "timeout", "all"];
    let own_value = ["output", "size"];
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
