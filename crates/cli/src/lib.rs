//! The `lifeworks` command. It parses arguments and prints; the automaton is in the other crates.
//!
//! Internal: it is a library only so that the Python wheel can hold the command too.

mod bgolly;
mod board;
mod catalog;
mod census;
mod circuit;
mod drawing;
mod edit;
mod failure;
mod identify;
mod input;
mod interrupt;
mod numbers;
mod output;
mod picture_file;
mod plot;
mod quiz;
mod render;
mod resources;
mod rule;
mod run;
mod terminal;
mod watch;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Try:
  lifeworks edit                           draw and play, in the browser
  lifeworks board                          the classroom board, and its next generation
  lifeworks catalog                        the built-in patterns
  lifeworks identify r-pentomino           what a pattern is, and what becomes of it
  lifeworks watch acorn                    play it in the terminal
  lifeworks render weekender -o ship.gif   a looping animation
  lifeworks run gun.rle -g 1e30 -o far.mc  a pattern file, run very far and saved
  lifeworks rule HighLife                  a rule in plain words";

/// Conway's Game of Life and its relatives.
#[derive(Parser)]
#[command(name = "lifeworks", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the classroom board generation by generation, or check a program that does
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
    /// Browse the built-in patterns
    #[command(alias = "catalogue")]
    Catalog(catalog::Arguments),
    /// Name that pattern
    Quiz(quiz::Arguments),
    /// Explain a rule, or explore it
    Rule(rule::Arguments),
    /// Run random soups and count what they leave
    Census(census::Arguments),
    /// Build a pattern that computes a Boolean function
    Circuit(circuit::Arguments),
    /// Take bgolly's flags and print its lines, for existing scripts
    Bgolly(bgolly::Arguments),
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
///
/// Call it once: it takes over the process's signals, and ends the process after `--help` or bad usage.
pub fn run(command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match Arguments::parse_from(command_line).command {
        Command::Board(arguments) => board::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Identify(arguments) => identify::run(&arguments),
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Watch(arguments) => watch::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Plot(arguments) => plot::run(&arguments),
        Command::Catalog(arguments) => catalog::run(&arguments),
        Command::Quiz(arguments) => quiz::run(&arguments),
        Command::Rule(arguments) => rule::run(&arguments),
        Command::Census(arguments) => census::run(&arguments),
        Command::Circuit(arguments) => circuit::run(&arguments),
        Command::Bgolly(arguments) => bgolly::run(&arguments),
    };
    outcome.map_or_else(failure::Failure::report, |()| 0)
}
