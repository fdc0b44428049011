//! `lifeworks board`

mod check;
mod drawing;

use std::ffi::OsString;
use std::io::Write;

use lifeworks::{BigUint, Board, Pattern};
use serde_json::json;

use crate::failure::Failure;
use crate::input::Input;
use crate::numbers;

const EXAMPLES: &str = "\
Examples:
  lifeworks board
  lifeworks board --why
  lifeworks board start.txt -g 10 --wrap
  java Life | lifeworks board --check -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Start from this pattern: a bare grid keeps its size, and any other is centred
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
    #[arg(long, value_name = "FILE", conflicts_with = "why")]
    check: Option<OsString>,
    /// Print one JSON object
    #[arg(long)]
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
