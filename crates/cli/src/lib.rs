//! The `lifeworks` command. It parses arguments and prints; the automaton is in the other crates.
//!
//! Internal: it is a library only so that the Python wheel can hold the command too.

mod bgolly;
mod board;
mod builder;
mod catalog;
mod census;
mod circuit;
mod completions;
mod diff;
mod drawing;
mod edit;
mod failure;
mod find;
mod gliders;
mod help;
mod identify;
mod input;
mod interrupt;
mod job;
mod layout;
mod man;
mod name_folders;
mod numbers;
mod output;
mod overview;
mod pattern;
mod pattern_file;
mod picture_file;
mod plot;
mod progress;
mod quiz;
mod relay;
mod render;
mod resources;
mod rule;
mod run;
mod script;
mod terminal;
mod usage_hints;
mod watch;

#[cfg(test)]
mod surface_tests;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// Conway's Game of Life and its relatives.
#[derive(Parser)]
#[command(name = "lifeworks", bin_name = "lifeworks", version, after_help = overview::EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Each has its place in `overview::GROUPS`. Only the command that is named has its arguments built, which shortens
// every start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the classroom board, or mark programs that print it
    Board(board::Arguments),
    /// Advance a pattern, report on it and save it
    Run(run::Arguments),
    /// Say what a pattern is, and what becomes of it
    Identify(identify::Arguments),
    /// Draw, run and explore patterns in the browser
    Edit(edit::Arguments),
    /// Play a pattern in the terminal
    Watch(watch::Arguments),
    /// Make a picture or an animation
    Render(render::Arguments),
    /// Plot population and size against generation
    Plot(plot::Arguments),
    /// Crop, shift, turn, flip, combine, split, find or replace cells
    Pattern(pattern::Arguments),
    /// Compare two patterns, perhaps in any place, orientation or phase
    Diff(diff::Arguments),
    /// List or rewind a pattern's ships, or measure a conduit
    Gliders(gliders::Arguments),
    /// Browse the built-in patterns
    #[command(alias = "catalogue")]
    Catalog(catalog::Arguments),
    /// Name that pattern
    Quiz(quiz::Arguments),
    /// Explain a rule, or explore it
    Rule(rule::Arguments),
    /// Run random soups and count what they leave
    Census(census::Arguments),
    /// Search for ships, oscillators, parents, collisions and more
    Find(find::Arguments),
    /// Build logic, arithmetic or a whole computer from gliders
    Circuit(circuit::Arguments),
    /// Run one of Golly's scripts, in Lua or Python
    Script(script::Arguments),
    /// Take bgolly's flags and print its lines, for existing scripts
    Bgolly(bgolly::Arguments),
    /// Print a script that lets a shell complete commands and flags
    Completions(completions::Arguments),
    /// Print or save the man pages
    Man(man::Arguments),
}

/// All the commands, with their arguments built.
fn program() -> clap::Command {
    let mut program = Arguments::command();
    program.build();
    program
}

fn parse(words: &[OsString]) -> Result<Arguments, clap::Error> {
    let attempt = |words: &[OsString]| {
        let mut matches = overview::with_overview(Arguments::command()).try_get_matches_from(words)?;
        Arguments::from_arg_matches_mut(&mut matches)
    };
    attempt(words).or_else(|error| match usage_hints::with_negative_value_joined(&error, words) {
        Some(joined) => parse(&joined),
        None => Err(usage_hints::with_tips(error, &program(), words)),
    })
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
///
/// Call it once: it takes over the process's signals, and ends the process after `--help` or bad usage.
pub fn run(command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let words: Vec<OsString> = command_line.into_iter().collect();
    let arguments = parse(&words).unwrap_or_else(|error| error.exit());
    let outcome = match arguments.command {
        Command::Board(arguments) => board::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Identify(arguments) => identify::run(&arguments),
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Watch(arguments) => watch::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Plot(arguments) => plot::run(&arguments),
        Command::Pattern(arguments) => pattern::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Gliders(arguments) => gliders::run(&arguments),
        Command::Catalog(arguments) => catalog::run(&arguments),
        Command::Quiz(arguments) => quiz::run(&arguments),
        Command::Rule(arguments) => rule::run(&arguments),
        Command::Census(arguments) => census::run(&arguments),
        Command::Find(arguments) => find::run(&arguments),
        Command::Circuit(arguments) => circuit::run(&arguments),
        Command::Script(arguments) => script::run(&arguments, &words[1..]),
        Command::Bgolly(arguments) => bgolly::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments, program()),
        Command::Man(arguments) => man::run(&arguments, Arguments::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| 0)
}
