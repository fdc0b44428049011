//! `lifeworks board`

mod check;
mod drawing;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::ValueHint;
use lifeworks::{BigUint, Board, Pattern};
use serde_json::json;

use crate::failure::Failure;
use crate::input::Input;
use crate::{help, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks board
  lifeworks board --why                        # each cell's fate
  lifeworks board glider -g 10 --size 8x8 --wrap
  lifeworks board start.txt --check output.txt
  java Life | lifeworks board --check -        # check your own program";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Start from this file or other pattern: a bare grid keeps its size, and anything else is centred
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<OsString>,
    /// Print generations 0 to N
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = numbers::generations, allow_negative_numbers = true)]
    generations: BigUint,
    /// The board's width and height [default: 19x19]
    #[arg(long, value_name = "WxH", value_parser = numbers::size)]
    size: Option<(usize, usize)>,
    /// Join opposite edges; otherwise cells off the board are dead
    #[arg(long)]
    wrap: bool,
    /// Mark each cell's fate: birth, survival, loneliness or overcrowding
    #[arg(long, conflicts_with = "json")]
    why: bool,
    /// Check the generations that your own program printed; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "why")]
    check: Option<PathBuf>,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    fn start(&self) -> Result<Board, Failure> {
        let board = match &self.file {
            Some(file) => Board::from_reading(&self.input.open(file)?, self.size)?,
            None => {
                let rule =
                    self.input.folders.reader()?.parse_rule(self.input.rule.as_deref().unwrap_or("Life"))?;
                let grid = lifeworks_rule::Parts::of(&rule).grid;
                let board = match self
                    .size
                    .or(grid.width.zip(grid.height).map(|(width, height)| (width as usize, height as usize)))
                {
                    // The student's own first board is the start, so only the size matters.
                    Some((width, height)) if self.check.is_some() => {
                        Board::centered(&Pattern::default(), width, height)?
                    }
                    Some((width, height)) => Board::classroom().resized(width, height)?,
                    None => Board::classroom(),
                };
                board.with_rule(&rule)?
            }
        };
        Ok(if self.wrap { board.with_wrap(true) } else { board })
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments
        .file
        .as_ref()
        .zip(arguments.check.as_ref())
        .is_some_and(|(start, printed)| start == "-" && printed == "-")
    {
        return Err(Failure::Input("standard input cannot be both the start and what is checked".to_owned()));
    }
    let mut board = arguments.start()?;
    if let Some(printed) = &arguments.check {
        return check::run(printed, &board, arguments);
    }
    let mut out = anstream::stdout().lock();
    let (mut generation, mut before) = (BigUint::ZERO, None);
    while generation <= arguments.generations {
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
