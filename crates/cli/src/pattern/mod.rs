//! `lifeworks pattern`: the chores, each of which reads a pattern and most of which write one.

mod combine;
mod examples;
mod reshape;
pub mod result;
mod search;
mod split;

use std::ffi::OsString;

use clap::{Subcommand, ValueHint};

use crate::failure::Failure;
use crate::help;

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
    #[command(after_help = examples::CROP, arg_required_else_help = true)]
    Crop(reshape::Crop),
    /// Move the cells
    #[command(after_help = examples::SHIFT, arg_required_else_help = true)]
    Shift(reshape::Shift),
    /// Turn the cells clockwise
    #[command(after_help = examples::TURN, arg_required_else_help = true)]
    Turn(reshape::Turn),
    /// Make the mirror image
    #[command(after_help = examples::FLIP, arg_required_else_help = true)]
    Flip(reshape::Flip),
    /// Put patterns together, or take one from another
    #[command(after_help = examples::COMBINE, arg_required_else_help = true)]
    Combine(combine::Arguments),
    /// List the separate objects, or save them
    #[command(after_help = examples::SPLIT, arg_required_else_help = true)]
    Split(split::Arguments),
    /// Count and list the copies of one pattern in another
    #[command(after_help = examples::FIND, arg_required_else_help = true)]
    Find(search::Find),
    /// Replace each copy of one pattern with another
    #[command(after_help = examples::REPLACE, arg_required_else_help = true)]
    Replace(search::Replace),
}

// The pattern that a chore is done to. A doc comment here would replace theirs in the help.
#[derive(clap::Args)]
struct Subject {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: OsString,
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
