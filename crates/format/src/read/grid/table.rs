//! The rows of one grid, with their style and the meaning of their symbols worked out from all of them.

use std::collections::BTreeMap;

use super::Line;
use super::style::Style;
use super::symbols::{Key, Meaning, meaning};
use crate::read::ReadError;

/// Rows in one style, with the meaning of their symbols.
pub(super) struct Table<'a> {
    pub(super) rows: Vec<Line<'a>>,
    pub(super) style: Style,
    /// Cells at the start of each row that are indentation or its number.
    pub(super) skipped: usize,
    pub(super) key: Key<'a>,
}

impl<'a> Table<'a> {
    pub(super) fn new(mut rows: Vec<Line<'a>>, live: Option<&str>) -> Result<Self, ReadError> {
        let style = Style::of_rows(rows.iter().map(|row| row.1));
        let filled = || rows.iter().map(|row| row.1).filter(|row| !row.trim().is_empty());
        let counts_up = |cells: Vec<&str>| {
            let numbers: Option<Vec<usize>> = cells.iter().map(|cell| cell.parse().ok()).collect();
            numbers.is_some_and(|numbers| {
                numbers.len() > 2 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
            })
        };
        let numbered = style != Style::Packed;
        let column_numbers = numbered
            && filled()
                .next()
                .is_some_and(|row| counts_up(style.cells(row).filter(|cell| !cell.is_empty()).collect()));
        let row_numbers = numbered
            && counts_up(
                filled().skip(column_numbers.into()).filter_map(|row| style.cells(row).next()).collect(),
            );
        let is_two_state = |row: &str| {
            style
                .cells(row)
                .skip(row_numbers.into())
                .all(|cell| !matches!(meaning(cell), Some(Meaning::Number(2..))))
        };
        let labelled =
            (column_numbers || row_numbers) && filled().skip(column_numbers.into()).all(is_two_state);
        let mut skipped = usize::from(labelled && row_numbers);
        if labelled && column_numbers {
            rows.drain(..=rows.iter().position(|row| !row.1.trim().is_empty()).unwrap_or(0));
        }
        if matches!(style, Style::Packed | Style::Alternate) {
            let indent = |row: &Line| row.1.chars().take_while(|c| c.is_whitespace()).count();
            let has_dead_symbol = rows.iter().any(|row| {
                style
                    .cells(row.1)
                    .any(|cell| matches!(meaning(cell), Some(Meaning::Dead | Meaning::Number(0))))
            });
            let least = rows.iter().filter(|row| !row.1.trim().is_empty()).map(indent).min().unwrap_or(0);
            for row in &mut rows {
                let cut = if has_dead_symbol {
                    indent(row)
                } else if style == Style::Alternate {
                    least % 2
                } else {
                    0
                };
                row.1 = row.1.char_indices().nth(cut).map_or("", |(at, _)| &row.1[at..]);
                if let Some(at) = row.1.trim_end().find(char::is_whitespace).filter(|_| has_dead_symbol) {
                    return Err(ReadError::at(
                        row.0,
                        row.1.as_bytes(),
                        at,
                        "this row has a space between its cells, and others have none",
                    ));
                }
            }
            skipped = 0;
        }
        let mut seen = BTreeMap::new();
        for &(number, row) in &rows {
            style
                .cells(row)
                .skip(skipped)
                .filter(|cell| !cell.trim().is_empty())
                .for_each(|cell| _ = seen.entry(cell).or_insert(number));
        }
        Ok(Self { key: Key::new(&seen, live)?, rows, style, skipped })
    }

    pub(super) fn states(&self, row: &'a str) -> impl Iterator<Item = u8> {
        self.style.cells(row).skip(self.skipped).map(|cell| self.key.state(cell))
    }
}
