//! One drawn grid, turned into cells.

use std::collections::BTreeMap;

use lifeworks_pattern::Builder;

use super::style::Style;
use super::table::{Table, padded_width};
use super::{Context, Line};
use crate::read::ReadError;
use crate::read::found::{Found, Place};

pub(super) struct Drawing<'a> {
    pub(super) table: Table<'a>,
    /// The stated width and height, which hold all of its live cells.
    pub(super) size: Option<(u64, u64)>,
    /// Whether its lines are not its rows: the cells run on, and the stated width cuts them.
    pub(super) runs_on: bool,
    pub(super) notes: Vec<String>,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(table: Table<'a>, notes: Vec<String>) -> Self {
        Self { table, size: None, runs_on: false, notes }
    }

    pub(super) fn sized(table: Table<'a>, size: (u64, u64), notes: Vec<String>) -> Self {
        Self { size: Some(size), ..Self::new(table, notes) }
    }

    /// Puts its cells, its size and its notes in `found`. One that is `amid_prose` says which lines it is.
    pub(super) fn draw(
        self,
        found: &mut Found,
        context: &Context,
        amid_prose: bool,
    ) -> Result<(), ReadError> {
        let table = &self.table;
        let key = table.key(context.live, context.is_plaintext)?;
        let (mut builder, mut widths) = (Builder::default(), BTreeMap::new());
        if let Some((width, _)) = self.size.filter(|_| self.runs_on) {
            let cells = table
                .rows
                .iter()
                .flat_map(|row| table.cells(row.1).take(*table.widths(row.1).start() as usize));
            for (at, cell) in (0..).zip(cells) {
                builder.put_cell(at % width as i64, at / width as i64, key.state(cell));
            }
        } else {
            for (y, &(number, row)) in (0..).zip(&table.rows) {
                let width = table
                    .cells(row)
                    .zip(0..)
                    .map(|(cell, x)| builder.put_cell(x, y, key.state(cell)))
                    .count();
                widths.extend((width > 0).then_some((width, number)));
            }
        }
        let padded = padded_width(&table.rows).filter(|_| table.style == Style::Packed);
        let widest = widths.keys().max().map_or(0, |&width| width as u64);
        let drawn = (padded.unwrap_or(widest), table.rows.len() as u64);
        let size = self.size.unwrap_or(drawn);

        found.notes.extend(self.notes);
        found.notes.extend(
            table.frame.map(|symbol| format!("the '{symbol}' all around the grid is taken for a frame")),
        );
        let is_alternate = table.style == Style::Alternate;
        if !key.is_standard() || amid_prose || is_alternate && !context.is_stamped {
            let [first, last] = [table.rows.first(), table.rows.last()].map(|row| row.map_or(0, |row| row.0));
            let spacing = if is_alternate { " and a space between cells" } else { "" };
            let (width, height) = size;
            found.notes.push(format!(
                "read lines {first} to {last} as a {width}×{height} grid, with {}{spacing}",
                key.describe()
            ));
        }
        if matches!(table.style, Style::Spaced | Style::Delimited(_)) && !self.runs_on {
            if let Some((width, line)) =
                widths.first_key_value().filter(|_| widths.len() > 1 && self.size.is_none())
            {
                found.notes.push(format!(
                    "line {line} has only {width} of {} cells; the rest are taken to be dead",
                    size.0
                ));
            }
            let is_empty = |row: &&Line| table.style.cells(row.1).all(|cell| cell.trim().is_empty());
            if let Some((line, _)) = table.rows.iter().find(is_empty).filter(|_| !context.is_plaintext) {
                found.notes.push(format!("line {line} is empty, and is read as a row of dead cells"));
            }
        }
        (found.cells, found.place) = (builder.finish(), Place::Loose(size.0, size.1));
        found.bare_grid = (self.size.is_some() || !context.is_plaintext).then_some(size);
        Ok(())
    }
}
