//! `lifeworks pattern`: the chores, each of which reads a pattern and most of which write one.

mod combine;
mod reshape;
pub mod result;
mod search;
mod split;

use std::ffi::{OsStr, OsString};

use clap::{Subcommand, ValueHint};
use lifeworks::{BigInt, Document};

use crate::failure::Failure;
use crate::input::Input;
use crate::{help, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks pattern crop big.mc --region 0,0,100,50 -o part.rle
  lifeworks pattern turn glider --by 90 | lifeworks pattern shift - --by 20,0
  lifeworks pattern combine gun.rle eater --at 40,25 -o both.rle
  lifeworks pattern split ash.rle --into objects
  lifeworks pattern find ash.rle beehive

The result goes to standard output unless -o names a file. `lifeworks diff` compares patterns.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true, disable_help_subcommand = true)]
#[command(subcommand_value_name = "CHORE", subcommand_help_heading = "Chores")]
pub struct Arguments {
    #[command(subcommand)]
    chore: Chore,
}

#[derive(Subcommand)]
enum Chore {
    /// Keep the cells inside a rectangle, or those outside it
    Crop(reshape::Crop),
    /// Move the cells
    Shift(reshape::Shift),
    /// Turn the cells clockwise
    Turn(reshape::Turn),
    /// Make the mirror image
    Flip(reshape::Flip),
    /// Put patterns together, or take one from another
    Combine(combine::Arguments),
    /// List the separate objects, or save them
    Split(split::Arguments),
    /// Count and list the copies of one pattern in another
    Find(search::Find),
    /// Replace each copy of one pattern with another
    Replace(search::Replace),
}

// The pattern that a chore is done to. A doc comment here would replace theirs in the help.
#[derive(clap::Args)]
struct Subject {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: OsString,
}

/// Reads several patterns, of which only one can be standard input.
pub fn open_all(input: &Input, patterns: &[&OsStr]) -> Result<Vec<Document>, Failure> {
    if patterns.iter().filter(|&&pattern| pattern == "-").count() > 1 {
        return Err(Failure::Input("only one of the patterns can be standard input".to_owned()));
    }
    patterns.iter().map(|pattern| Ok(input.open(pattern)?.into_document())).collect()
}

/// `X,Y`, each written as a number of generations is, but without commas.
fn pair(text: &str) -> Result<(BigInt, BigInt), String> {
    let corner =
        numbers::region(&format!("{text},1,1")).map_err(|_| "write x and y, as in 20,-5".to_owned())?;
    Ok((corner.left().clone(), corner.top().clone()))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    crate::interrupt::install();
    match &arguments.chore {
        Chore::Crop(arguments) => arguments.run(),
        Chore::Shift(arguments) => arguments.run(),
        Chore::Turn(arguments) => arguments.run(),
        Chore::Flip(arguments) => arguments.run(),
        Chore::Combine(arguments) => arguments.run(),
        Chore::Split(arguments) => arguments.run(),
        Chore::Find(arguments) => arguments.run(),
        Chore::Replace(arguments) => arguments.run(),
    }
}
