//! `lifeworks board`

mod array;
mod check;
mod class;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueHint;
use lifeworks::internal::classroom::drawing;
use lifeworks::internal::parts::Parts;
use lifeworks::{BigUint, Board, Rule};
use serde_json::json;

use crate::failure::Failure;
use crate::input::Input;
use crate::{help, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks board
  lifeworks board --why                        # each cell's fate
  lifeworks board glider -g 10 --size 8x8 --wrap
  lifeworks board --exam --array java          # a start that shows every bug
  java Life | lifeworks board --check -        # check your own program
  lifeworks board start.txt --check output.txt
  lifeworks board --exam -g 10 --check class/ -o marks.csv -o feedback/";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Start from this file or other pattern: a bare grid keeps its size, and anything else is centred
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<OsString>,
    /// Start from a 19x19 board on which every known bug shows
    #[arg(long, conflicts_with = "file")]
    exam: bool,
    /// Print generations 0 to N [default: 1]; with --check, a run must reach generation N
    #[arg(short, long, value_name = "N", value_parser = numbers::generations, allow_negative_numbers = true)]
    generations: Option<BigUint>,
    /// The board's width and height [default: 19x19]
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    size: Option<(usize, usize)>,
    /// Join opposite edges; otherwise cells off the board are dead
    #[arg(long)]
    wrap: bool,
    /// Mark each cell's fate: birth, survival, loneliness or overcrowding
    #[arg(long, conflicts_with = "json")]
    why: bool,
    /// Print the start as an array, to paste into a program
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, conflicts_with_all = ["why", "json", "check", "generations"])]
    array: Option<array::Language>,
    #[arg(long, help = help::JSON)]
    json: bool,
    /// Check the generations that programs printed: files, folders, or - for standard input
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::AnyPath, conflicts_with = "why", help_heading = "Checking")]
    check: Vec<PathBuf>,
    /// The run starts at the Nth board printed, and those before it are set-up
    #[arg(long, value_name = "N", requires = "check", value_parser = numbers::count::<NonZeroUsize>, help_heading = "Checking")]
    from: Option<NonZeroUsize>,
    #[command(flatten)]
    exports: class::Exports,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    fn rule(&self) -> Result<Rule, Failure> {
        Ok(self.input.folders.reader()?.parse_rule(self.input.rule.as_deref().unwrap_or("Life"))?)
    }

    /// The board in `file`, or else a built-in one.
    fn start(&self, file: Option<&OsStr>) -> Result<Board, Failure> {
        let board = match file {
            Some(file) => Board::from_reading(&self.input.open(file)?, self.size)?,
            None => {
                let rule = self.rule()?;
                let board = if self.exam { Board::exam() } else { Board::classroom() };
                let grid = Parts::of(&rule).grid;
                let grid_size =
                    grid.width.zip(grid.height).map(|(width, height)| (width as usize, height as usize));
                let (width, height) = self.size.or(grid_size).unwrap_or((board.width(), board.height()));
                // A size past the limit is refused as that, whatever else is wrong with it.
                Board::new(width, height)?;
                board.resized(width, height)?.with_rule(&rule)?
            }
        };
        Ok(if self.wrap { board.with_wrap(true) } else { board })
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if !arguments.check.is_empty() {
        return check::run(arguments);
    }
    let mut board = arguments.start(arguments.file.as_deref())?;
    if let Some(language) = arguments.array {
        return Ok(writeln!(std::io::stdout(), "{}", array::source(&board, language))?);
    }
    let mut out = anstream::stdout().lock();
    let (mut generation, mut before) = (BigUint::ZERO, None);
    let last = arguments.generations.clone().unwrap_or(1u8.into());
    while generation <= last {
        if arguments.json {
            let rows: Vec<String> = board.to_string().lines().map(|row| row.replace(' ', "")).collect();
            let opening = if before.is_none() { "{\"generations\":[" } else { "," };
            write!(out, "{opening}{}", json!({"generation": generation.to_string(), "rows": rows}))?;
        } else {
            let drawn = if arguments.why {
                drawing::fates(&board)
            } else {
                drawing::with_changes(&board, before.as_ref())
            };
            writeln!(out, "{}Generation {generation}\n{drawn}", if before.is_none() { "" } else { "\n" })?;
        }
        let next = board.next_generation();
        before = Some(std::mem::replace(&mut board, next));
        generation += 1u8;
    }
    if arguments.json {
        writeln!(out, "]}}")?;
    } else if arguments.why {
        writeln!(out, "\n{}", drawing::legend())?;
    }
    Ok(())
}
