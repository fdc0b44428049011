//! Checking the generations that a student's own program printed.

mod choosing;
mod hints;
mod judging;
mod ranking;
pub mod report;
mod run;
mod verdict;

use std::io::Read;
use std::num::NonZeroUsize;

use lifeworks_format::read::plain_text;
use lifeworks_rule::{Parts, Rule};

use self::choosing::Choice;
pub(crate) use self::verdict::Verdict;
pub use self::verdict::{BoardCheck, Difference};
use crate::board::refuse;
use crate::transcript::{Screen, crash_in, is_from_curses};
use crate::words::quoted;
use crate::{Board, BoardError};

const MAX_BYTES: usize = 256 << 20;

const NO_BOARD: &str = "no board was found in it; print each row as a line of cells such as . and O";
const ONE_BOARD: &str = "it holds only one board; print the start and the next generation, or give the start as \
                         FILE. If nothing stands between its boards, give their size with --size WxH";
const ONLY_START: &str =
    "it holds only the start. If the program stopped there, add 2>&1 to its command to see why";
const IN_FIRST_STEP: &str = "it holds only the start. If an index was out of range, check how the cells on the edges count their neighbours";
const LAST_TWICE: &str = "its first step is right, and then the same board comes again. Either that is printed twice, or \
                          each step starts from the first board; print more generations to tell";
const CURSES: &str = "it is drawn with curses, which sends only what changes on the screen; print each board in full, a \
                      line for each row";
pub(crate) const CRASHED: &str = "the program crashed";
const NO_GAPS: &str =
    "it is not clear where one board ends and the next begins; give their size with --size WxH";
const ALL_EMPTY: &str = "every board in it is empty, which proves nothing; start from one with live cells, such as \
                         `lifeworks board --exam`, and see that they print differently from dead ones";

/// Checks what a Life program printed, however it draws its boards.
///
/// Unless told otherwise, it takes the first board printed for the start, under Life's rule with dead edges.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct BoardChecker {
    start: Option<Board>,
    size: Option<(usize, usize)>,
    wraps: bool,
    rule: Option<Rule>,
    live: Option<String>,
    from: Option<NonZeroUsize>,
}

impl BoardChecker {
    /// A checker that works everything out from the output.
    pub fn new() -> Self {
        Self::default()
    }

    /// The board that the program must start from, with its rule and edges. It need not print it.
    pub fn start(self, board: Board) -> Self {
        Self { start: Some(board), ..self }
    }

    /// The size of the boards, where the output does not show it.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Whether the program should join opposite edges.
    pub fn wrap(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// Another rule, of those that [`Board::with_rule`] takes.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The symbol of a live cell, or its colour, such as `green`.
    pub fn live_symbol(self, symbol: &str) -> Self {
        Self { live: Some(symbol.to_owned()), ..self }
    }

    /// The printed board at which the run starts, counting from 1. Those before it are set-up.
    pub fn first_board(self, number: NonZeroUsize) -> Self {
        Self { from: Some(number), ..self }
    }

    /// A board with the rule and the edges that the program should have.
    fn model(&self) -> Result<Board, BoardError> {
        let (width, height) = self.size.unwrap_or((1, 1));
        let model = self.start.clone().map_or_else(|| Board::new(width, height), Ok)?;
        let model = self.rule.iter().try_fold(model, Board::with_rule)?;
        Ok(Board { wraps: model.wraps || self.wraps, ..model })
    }

    /// Checks the output. It is an error if that cannot be read as boards with confidence, or proves nothing.
    pub fn check(&self, output: &str) -> Result<BoardCheck, BoardError> {
        if output.len() > MAX_BYTES {
            return refuse(format!(
                "it is past the limit of {} MiB; print fewer generations",
                MAX_BYTES >> 20
            ));
        }
        let grid = self.rule.as_ref().map(|rule| Parts::of(rule).grid);
        let grid_size = grid.and_then(|grid| Some((grid.width? as usize, grid.height? as usize)));
        let checker = Self { size: self.size.or(grid_size), ..self.clone() };
        let model = checker.model()?;
        if output.trim().is_empty() {
            return refuse("it is empty".to_owned());
        }
        let choose = |screen: &Screen| choosing::choose(&checker, &model, screen, output.len());
        let verdict =
            |screen: &Screen, choice: Choice| BoardCheck::new(crash_in(screen, choice.last_line), choice);
        let screen = Screen::of(output);
        let as_printed = match choose(&screen) {
            Ok(choice) if choice.judgement.is_right() => return Ok(verdict(&screen, choice)),
            _ if is_from_curses(output) => Err(CURSES.to_owned()),
            as_printed => as_printed,
        };
        let is_in_doubt = !as_printed.as_ref().is_ok_and(|choice| choice.is_certain);
        let is_better = |choice: &Choice| choice.is_certain && (is_in_doubt || choice.judgement.is_right());
        for mended in Screen::mended(output) {
            if let Some(choice) = choose(&mended).ok().filter(is_better) {
                return Ok(verdict(&mended, choice));
            }
        }
        let cause = match as_printed {
            Ok(choice) => return Ok(verdict(&screen, choice)),
            Err(cause) => cause,
        };
        refuse(match crash_in(&screen, 0) {
            Some((line, text)) => {
                let cause =
                    if [ONLY_START, ONE_BOARD].contains(&cause.as_str()) { IN_FIRST_STEP } else { &cause };
                format!("{CRASHED} at line {line} of its output, with {}, and {cause}", quoted(text))
            }
            None => cause,
        })
    }

    /// The same for a file or a stream, in any encoding that a pattern may have.
    pub fn read(&self, mut output: impl Read) -> Result<BoardCheck, BoardError> {
        // UTF-16 takes twice the room.
        match plain_text(&mut (&mut output).take(2 * MAX_BYTES as u64 + 2)) {
            Ok(text) => self.check(&text),
            Err(error) => refuse(error.to_string()),
        }
    }
}
