//! Every row in a program's output, whatever lies between them.

use super::finding::{Kind, Marked, check_rows, marked, unmarked_lines};
use super::stated::statement;
use super::table::Table;
use super::{Context, Line, literal};
use crate::read::lines::Held;
use crate::read::{Options, ReadError};

/// One row of cells in some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The number of its line.
    pub line: usize,
    /// The state of each cell, from the left.
    pub states: Vec<u8>,
    /// Whether other text or a blank line comes just before it.
    pub follows_gap: bool,
    /// The number in a heading just before it, such as `Generation 3`.
    pub heading: Option<u64>,
}

/// The first number after a word for a generation, or else the last before it.
fn generation_in(line: &str) -> Option<u64> {
    let line = line.to_lowercase();
    let at = ["gen", "step", "iteration", "tick", "round"].iter().find_map(|word| line.find(word))?;
    let numbers = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect::<Vec<u64>>()
    };
    numbers(&line[at..]).first().or(numbers(&line[..at]).last()).copied()
}

pub(in crate::read) fn all_rows(held: &Held, live: Option<&str>) -> Result<Vec<Row>, ReadError> {
    let options = Options { live, ..Options::default() };
    let context = Context::new(&options, &[]);
    let lines = unmarked_lines(held);
    let arrays = literal::arrays(lines.iter().copied());
    let elements: Vec<Line> = arrays.iter().flat_map(literal::Array::lines).collect();
    let marked = marked(if arrays.is_empty() { &lines } else { &elements }, &context);
    check_rows(&marked, &context)?;
    let mut rows: Vec<Line> = marked.iter().filter(|line| line.kind == Kind::Row).map(Marked::line).collect();
    let is_size = |row: Line| {
        row.1.trim().len() < 3 && row.1.trim().parse::<u8>().is_ok()
            || statement(row)
                .is_some_and(|numbers| numbers.len() <= 2 && row.1.contains(|c| ('2'..='9').contains(&c)))
    };
    let widest = rows.iter().map(|row| row.1.trim().len()).max().unwrap_or(0);
    rows.retain(|&row| widest <= 5 || !is_size(row));
    let table = Table::new(rows, live)?;
    let key = table.key(live, true)?;
    let previous = [0].into_iter().chain(table.rows.iter().map(|row| row.0));
    let row = |(&(line, text), previous): (&Line<'_>, usize)| {
        let states = table.cells(text).map(|cell| key.state(cell)).collect();
        let between = &lines[lines.partition_point(|other| other.0 <= previous.min(line - 1))
            ..lines.partition_point(|other| other.0 < line)];
        Row {
            line,
            states,
            follows_gap: line > previous + 1,
            heading: between.iter().rev().find_map(|line| generation_in(line.1)),
        }
    };
    Ok(table.rows.iter().zip(previous).map(row).collect())
}
