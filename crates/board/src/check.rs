//! Checking the generations that a student's own program printed.

use lifeworks_format::read::Row;

use crate::board::{MAX_SIDE, refuse};
use crate::{Board, BoardError, mistakes};

/// Cells stepped in all, where headings skip generations.
const MAX_WORK: u64 = 1 << 26;
/// Boards after the first wrong one that help to tell bugs apart.
const BOARDS_FOR_DIAGNOSIS: usize = 8;

/// The outcome of a check.
pub enum Verdict {
    /// Every board follows from the one before.
    Right {
        /// The number of the first generation printed.
        first: u64,
        /// The number of the last.
        last: u64,
    },
    /// The first board that does not.
    Wrong(Box<Difference>),
}

/// A printed board that is not what it should be.
pub struct Difference {
    /// Its generation.
    pub generation: u64,
    /// The line of its first row.
    pub line: usize,
    /// The right board of the generation before, unless this one should have been the start.
    pub before: Option<Board>,
    /// What it should be.
    pub expected: Board,
    /// What it is.
    pub printed: Board,
    /// Bugs that together give exactly this output, each as the end of a sentence and some advice.
    pub likely_bugs: Vec<&'static str>,
}

struct Printed {
    generation: u64,
    line: usize,
    board: Board,
}

/// Checks the boards in `rows`, under the rule and edges of `model`. With `model_is_start` they must also
/// start from it; otherwise the first board printed is the start.
pub fn check(rows: &[Row], model: &Board, model_is_start: bool) -> Result<Verdict, BoardError> {
    let mut boards = split(rows, model, model_is_start)?;
    let first = &boards[0];
    let is_start = first.board == *model;
    if model_is_start && !is_start || boards.len() == 1 && first.board == model.next_generation() && !is_start
    {
        let distance =
            |other: &Board| other.cells.iter().zip(&first.board.cells).filter(|(a, b)| a != b).count();
        let may_be_later = boards.len() == 1 || distance(&model.next_generation()) <= distance(model);
        if first.generation == 0 && (rows[0].heading.is_some() || !may_be_later) {
            let (expected, printed) = (model.clone(), first.board.clone());
            return Ok(Verdict::Wrong(Box::new(Difference {
                generation: 0,
                line: first.line,
                before: None,
                expected,
                printed,
                likely_bugs: vec![],
            })));
        }
        let shift = u64::from(first.generation == 0);
        boards.iter_mut().for_each(|printed| printed.generation = printed.generation.saturating_add(shift));
        boards.insert(0, Printed { generation: 0, line: 0, board: model.clone() });
    }
    let [first, .., last] = &boards[..] else {
        return refuse(
            "it holds only one board; print the start and the next generation, or give the start as FILE"
                .to_owned(),
        );
    };
    if (last.generation - first.generation + 1 - boards.len() as u64)
        .saturating_mul(first.board.cells.len() as u64)
        > MAX_WORK
    {
        return refuse(format!(
            "its headings skip too many generations to check, from {} to {}",
            first.generation, last.generation
        ));
    }
    for (at, pair) in boards.windows(2).enumerate() {
        let before = (pair[0].generation + 1..pair[1].generation)
            .fold(pair[0].board.clone(), |board, _| board.next_generation());
        let expected = before.next_generation();
        if expected != pair[1].board {
            let later = boards[at..]
                .windows(2)
                .take(BOARDS_FOR_DIAGNOSIS)
                .map(|pair| (pair[1].generation - pair[0].generation, &pair[1].board));
            let found = mistakes::diagnose(&pair[0].board, &later.collect::<Vec<_>>());
            let likely_bugs = found.into_iter().map(|mistake| mistake.explanation(model)).collect();
            let (generation, line, printed) = (pair[1].generation, pair[1].line, pair[1].board.clone());
            return Ok(Verdict::Wrong(Box::new(Difference {
                generation,
                line,
                before: Some(before),
                expected,
                printed,
                likely_bugs,
            })));
        }
    }
    Ok(Verdict::Right {
        first: boards.iter().find(|printed| printed.line > 0).map_or(0, |printed| printed.generation),
        last: last.generation,
    })
}

/// Cuts rows into boards, and numbers them by their headings where those make sense.
fn split(rows: &[Row], model: &Board, same_size_as_model: bool) -> Result<Vec<Printed>, BoardError> {
    let Some(first) = rows.first() else {
        return refuse(
            "no board was found in it; print each row as a line of cells such as . and O".to_owned(),
        );
    };
    let mut blocks: Vec<&[Row]> = rows.chunk_by(|_, next| !next.follows_gap).collect();
    let headed = rows.iter().filter(|row| row.heading.is_some()).count() > 1;
    if headed {
        blocks = rows.chunk_by(|_, next| next.heading.is_none()).collect();
    }
    // With no gaps, or one after every row, only the size tells the boards apart.
    if !headed && (blocks.len() == 1 || blocks.len() == rows.len()) {
        let height = if first.states.len() == model.width { model.height } else { first.states.len() };
        blocks = if rows.len().is_multiple_of(height.max(1)) {
            rows.chunks(height.max(1)).collect()
        } else {
            vec![rows]
        };
    }
    let (width, height) =
        if same_size_as_model { (model.width, model.height) } else { (first.states.len(), blocks[0].len()) };
    if width.max(height) > MAX_SIDE {
        return refuse(format!("its boards are {width}×{height}, past the limit of {MAX_SIDE} cells across"));
    }
    let mut boards: Vec<Printed> = Vec::new();
    for block in blocks {
        if let Some(row) = block.iter().find(|row| row.states.len() != width) {
            return refuse(format!(
                "line {} has {} cells, but the board is {width} wide",
                row.line,
                row.states.len()
            ));
        }
        if block.len() != height {
            return refuse(format!(
                "the board at line {} has {} rows, but should have {height}",
                block[0].line,
                block.len()
            ));
        }
        if let Some(row) = block.iter().find(|row| row.states.iter().any(|&state| state > 1)) {
            return refuse(format!("line {} has a cell that is neither 0 nor 1", row.line));
        }
        let cells = block.iter().flat_map(|row| &row.states).map(|&state| state == 1).collect();
        let next = boards.last().map_or(0, |printed| printed.generation + 1);
        let generation =
            block[0].heading.filter(|&heading| heading < 1 << 62).map_or(next, |heading| heading.max(next));
        boards.push(Printed {
            generation,
            line: block[0].line,
            board: Board { width, height, cells, ..*model },
        });
    }
    Ok(boards)
}
