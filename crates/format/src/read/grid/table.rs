//! The rows of one grid, with their style worked out from all of them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Line;
use super::stated::counts_up;
use super::style::Style;
use super::symbols::{Key, Meaning, looks_alive, meaning};
use crate::read::ReadError;

/// Rows in one style.
pub(super) struct Table<'a> {
    pub(super) rows: Vec<Line<'a>>,
    pub(super) style: Style,
    /// Cells at the start of each row that are indentation or its number.
    skipped: usize,
    /// The symbol of the frame that was taken off.
    pub(super) frame: Option<char>,
}

impl<'a> Table<'a> {
    pub(super) fn new(mut rows: Vec<Line<'a>>, live: Option<&str>) -> Result<Self, ReadError> {
        let frame = take_frame(&mut rows, live);
        let style = Style::of_rows(rows.iter().map(|row| row.1));
        let filled = || rows.iter().map(|row| row.1).filter(|row| !row.trim().is_empty());
        let counts_up = |cells: Vec<&str>| {
            let numbers: Option<Vec<u64>> = cells.iter().map(|cell| cell.parse().ok()).collect();
            numbers.is_some_and(|numbers| counts_up(&numbers))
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
        if let Style::Delimited(delimiter) = style {
            // Where dead cells are written out, a delimiter that ends a row starts no cell.
            let is_dead = |cell: &str| !cell.is_empty() && looks_alive(cell) == Some(false);
            if rows.iter().any(|row| style.cells(row.1).any(is_dead)) {
                rows.iter_mut().for_each(|row| {
                    row.1 = row.1.trim_end_matches(' ').strip_suffix(delimiter).unwrap_or(row.1)
                });
            }
        }
        Ok(Self { rows, style, skipped, frame })
    }

    pub(super) fn cells(&self, row: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.style.cells(row).skip(self.skipped)
    }

    /// How many cells a row has, without and with the blanks at its end.
    pub(super) fn widths(&self, row: &'a str) -> RangeInclusive<u64> {
        let filled = self.cells(row).zip(1..).filter(|(cell, _)| !cell.trim().is_empty()).last();
        let padding = match self.style {
            Style::Packed => row.len() - row.trim_end().len(),
            _ => 0,
        };
        filled.map_or(0, |(_, width)| width)..=(self.cells(row).count() + padding) as u64
    }

    /// Whether dead cells have a symbol or a field, so that the rows show the grid's size.
    pub(super) fn draws_dead(&self) -> bool {
        let mut cells =
            self.rows.iter().flat_map(|row| self.cells(row.1)).filter(|cell| !cell.trim().is_empty());
        let first = cells.next();
        matches!(self.style, Style::Delimited(_))
            || first.is_some_and(|first| looks_alive(first) == Some(false) || cells.any(|cell| cell != first))
    }

    pub(super) fn key(&self, live: Option<&str>, is_plaintext: bool) -> Result<Key<'a>, ReadError> {
        let mut seen = BTreeMap::new();
        for &(number, row) in &self.rows {
            for cell in self.cells(row).filter(|cell| !cell.trim().is_empty()) {
                seen.entry(cell).or_insert(number);
            }
        }
        Key::new(&seen, live, is_plaintext)
    }

    /// The width and height from the corner that hold all the live cells, if there are any.
    pub(super) fn reach(&self, live: Option<&str>) -> Result<Option<(u64, u64)>, ReadError> {
        let key = self.key(live, true)?;
        let last_alive = |row| self.cells(row).zip(1..).filter(|(cell, _)| key.state(cell) != 0).last();
        let ends = self.rows.iter().zip(1..).filter_map(|(row, down)| Some((last_alive(row.1)?.1, down)));
        Ok(ends.reduce(|(widest, _), (across, down)| (u64::max(widest, across), down)))
    }
}

/// The width of a rectangle that is drawn with spaces and one symbol for a live cell.
pub(super) fn padded_width(rows: &[Line]) -> Option<u64> {
    let width = rows.first()?.1.chars().count();
    let mut symbols = rows.iter().flat_map(|row| row.1.matches(|c| c != ' '));
    let live = symbols.next().filter(|&symbol| looks_alive(symbol) == Some(true))?;
    let is_rectangle =
        symbols.all(|symbol| symbol == live) && rows.iter().all(|row| row.1.chars().count() == width);
    is_rectangle.then_some(width as u64)
}

/// Takes off a symbol that runs all around the rows and is nowhere inside, where another stands for life.
fn take_frame(rows: &mut Vec<Line>, live: Option<&str>) -> Option<char> {
    let filled: Vec<Line> = rows.iter().copied().filter(|row| !row.1.trim().is_empty()).collect();
    let [top, middle @ .., bottom] = &filled[..] else { return None };
    let edge = top.1.trim().matches(|_| true).next()?;
    let symbol =
        edge.chars().next().filter(|_| meaning(edge) == Some(Meaning::Live) && live != Some(edge))?;
    let is_edge = |row: &Line| row.1.chars().all(|c| c == symbol || c.is_whitespace());
    if !is_edge(top) || !is_edge(bottom) {
        return None;
    }
    let inside = middle.iter().map(|&(number, row)| {
        let inside = row.trim().strip_prefix(symbol)?.strip_suffix(symbol)?;
        (!inside.contains(symbol)).then_some((number, inside))
    });
    let inside: Vec<Line> = inside.collect::<Option<_>>()?;
    let spaces_are_cells = !top.1.trim().contains(' ') || inside.iter().any(|row| row.1.contains("  "));
    let looks =
        || inside.iter().flat_map(|row| row.1.matches(|c| c != ' ' || spaces_are_cells)).map(looks_alive);
    // A ring around dead cells alone is a pattern, and one around live cells alone may be the dead ones.
    if !looks().any(|look| look == Some(false)) || looks().all(|look| look == Some(false)) {
        return None;
    }
    *rows = inside;
    Some(symbol)
}
