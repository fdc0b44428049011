//! Whole readings of a page: a layout, a cut, margins, and the symbols that are alive.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::cutting::{Cut, Rows, blocks, caption, cut_off, joint};
use super::layout::{Layout, Row, is_uniform};
use super::sheet::{Sheet, Window};
use super::{Caption, Doubt, Hints, Misfit, Page};
use crate::Board;
use crate::board::MAX_SIDE;
use crate::words::{listed, quoted};

/// A row that is ever printed more often than this in a stretch belongs to a board.
const THICKEST_DIVIDER: usize = 2;
/// For each symbol beyond two.
const MORE_SYMBOLS: Doubt = 3;
/// For symbols that would not line up on a screen.
const UNEVEN: Doubt = 2;
/// For a layout that another does better than.
const OUTDONE: Doubt = 4;

/// A board as it was printed.
#[derive(Clone)]
pub(crate) struct Printed {
    /// The line of its first row.
    pub(crate) line: usize,
    pub(crate) caption: Caption,
    pub(crate) board: Board,
}

/// One way to read a page as boards.
pub(crate) struct Reading<'a> {
    page: &'a Page<'a>,
    sheet: Rc<Sheet>,
    cut: Rc<Cut>,
    window: Window,
    /// A bit for each symbol that is alive.
    live: u8,
    pub(crate) doubt: Doubt,
    /// Whether something other than the rules says which symbols are alive.
    pub(crate) is_live_clear: bool,
}

/// The doubt about a cell's width, where other layouts read the same lines as wider or narrower cells.
fn pitch_doubt(sheet: &Sheet, layout: &Layout, all: &[(&Layout, Rc<Sheet>)]) -> Doubt {
    let middle_line = sheet.rows[sheet.rows.len() / 2].line;
    let alike = all.iter().filter(|(_, other)| {
        other.counts.len() <= sheet.counts.len()
            && other.variety >= sheet.variety
            && other.rows.iter().any(|row| row.line == middle_line)
    });
    // A symbol is often printed twice, to make the cell square, and seldom more often.
    let doubt = |(other, _): &(&Layout, _)| match (layout.alphabet.pitch(), other.alphabet.pitch()) {
        (own, narrower) if own > narrower && layout.alphabet.symbol_length() > 2 => 3,
        (own, wider) => Doubt::from(own < wider && other.alphabet.symbol_length() <= 2),
    };
    alike.map(doubt).max().unwrap_or(0)
}

/// Whether another layout reads all of its lines with fewer symbols, or more lines with as many.
fn is_outdone(sheet: &Sheet, layout: &Layout, all: &[(&Layout, Rc<Sheet>)]) -> bool {
    let span = |layout: &Layout, sheet: &Sheet| layout.alphabet.pitch() * sheet.rows[0].cells.len();
    all.iter().any(|(other_layout, other)| {
        let (kinds, other_kinds) = (sheet.counts.len(), other.counts.len());
        let is_better = other_kinds < kinds || other_kinds == kinds && other.variety > sheet.variety + 1;
        let is_read = |row: &Row| other.rows.binary_search_by_key(&row.line, |other| other.line).is_ok();
        is_better
            && other.variety >= sheet.variety
            && 2 * span(other_layout, other) > span(layout, sheet)
            && sheet.rows.iter().all(|row| is_uniform(&row.cells) || is_read(row))
    })
}

/// The rows that are no dividers, if any may be. A whole row of live cells is seldom seen, and a line of stars
/// between boards often.
fn without_dividers(sheet: &Sheet) -> Option<Vec<Row>> {
    let is_rare = |row: &Row| is_uniform(&row.cells) && row.cells.first() != Some(&sheet.commonest);
    let stretches = sheet.rows.chunk_by(|above, row| above.line + 1 == row.line && above.cells == row.cells);
    let thick: HashSet<_> =
        stretches.filter(|rows| rows.len() > THICKEST_DIVIDER).map(|rows| &rows[0].cells).collect();
    let is_divider = |row: &Row| is_rare(row) && !thick.contains(&row.cells);
    sheet
        .rows
        .iter()
        .any(is_divider)
        .then(|| sheet.rows.iter().filter(|row| !is_divider(row)).cloned().collect())
}

/// The readings of a page, and the reasons why other rows in it could not be read.
pub(crate) fn readings<'a>(page: &'a Page<'a>, hints: Hints) -> (Vec<Reading<'a>>, Vec<Misfit>) {
    let layouts = Layout::all(page);
    let mut sheets: Vec<(&Layout, Rc<Sheet>)> = Vec::new();
    for layout in &layouts {
        let sheet = Sheet::new(page, layout, layout.rows(page));
        if let Some(rows) = without_dividers(&sheet) {
            sheets.push((layout, Rc::new(Sheet::new(page, layout, rows))));
        }
        sheets.push((layout, Rc::new(sheet)));
    }
    // A symbol that is never used belongs to prose, and the same rows are read without it.
    sheets.retain(|(_, sheet)| {
        sheet.counts.iter().any(|&count| count > 0) && (sheet.counts.len() == 2 || !sheet.counts.contains(&0))
    });

    let (mut readings, mut misfits) = (Vec::new(), Vec::new());
    for (layout, sheet) in &sheets {
        let mut misfit = |cause: String| misfits.push(Misfit { cause, variety: sheet.variety });
        let live_sets = sheet.live_sets(hints);
        if let Some(name) = hints.live.filter(|_| live_sets.is_empty()) {
            let symbols: Vec<String> = sheet.symbols.iter().map(|symbol| quoted(&symbol.0)).collect();
            misfit(format!(
                "its boards have no {}; their symbols are {}",
                quoted(name),
                listed(&symbols, "and")
            ));
        }
        let more_symbols = MORE_SYMBOLS * (sheet.counts.len() as Doubt - 2);
        let outdone = if is_outdone(sheet, layout, &sheets) { OUTDONE } else { 0 };
        let uneven = if page.are_uneven(&layout.alphabet.symbols) { UNEVEN } else { 0 };
        let doubt = page.doubt + more_symbols + outdone + uneven + pitch_doubt(sheet, layout, &sheets);
        let joints = [None].into_iter().chain(joint(page, &sheet.rows).map(Some));
        for joint in joints.collect::<Vec<_>>().iter().rev() {
            let blocks = blocks(page, &sheet.rows, joint.as_ref());
            for cut in (Rows { page, layout, rows: &sheet.rows, blocks }).cuts(hints) {
                let cut = match cut {
                    Ok(cut) if cut.boards.is_empty() || cut.height == 0 => continue,
                    Ok(cut) => Rc::new(cut),
                    Err(cause) => {
                        misfit(cause);
                        continue;
                    }
                };
                for (window, trimmed) in sheet.windows(&cut, hints) {
                    let (width, height) = (window.columns.len(), window.rows.len());
                    if width.max(height) > MAX_SIDE {
                        misfit(format!(
                            "its boards are {width}×{height}, past the limit of {MAX_SIDE} cells across"
                        ));
                        continue;
                    }
                    // A line or two of prose are easily taken for a board.
                    let is_thin = width.min(height) < 3 && hints.size != Some((width, height));
                    if is_thin && (width.min(height) == 1 || doubt + cut.doubt > 0) {
                        continue;
                    }
                    readings.extend(live_sets.iter().map(|&(live, unusual, is_live_clear)| Reading {
                        page,
                        sheet: sheet.clone(),
                        cut: cut.clone(),
                        window: window.clone(),
                        live,
                        doubt: doubt + cut.doubt + trimmed + unusual + 4 * Doubt::from(is_thin),
                        is_live_clear,
                    }));
                }
            }
        }
    }
    (readings, misfits)
}

impl Reading<'_> {
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.window.columns.len(), self.window.rows.len())
    }

    /// The number of its symbols. A frame that is taken for one more makes even empty rows look varied.
    pub(crate) fn kinds(&self) -> usize {
        self.sheet.counts.len()
    }

    pub(crate) fn variety(&self) -> usize {
        self.sheet.variety
    }

    pub(crate) fn is_height_guessed(&self) -> bool {
        self.cut.is_guessed
    }

    /// Whether it has no two different rows, like an empty board or the rulings of a table.
    pub(crate) fn is_featureless(&self) -> bool {
        let mut rows = self.whole_boards().flat_map(|board| &self.sheet.rows[board.clone()]);
        rows.next().is_none_or(|first| rows.all(|row| row.cells == first.cells))
    }

    /// Whether the symbols of any two boards differ, whatever they mean.
    pub(crate) fn symbols_change(&self) -> bool {
        let symbols = |board: &Range<usize>| self.sheet.rows[board.clone()].iter().map(|row| &row.cells);
        let mut boards = self.whole_boards();
        boards
            .next()
            .is_some_and(|first| boards.any(|board| symbols(board).zip(symbols(first)).any(|(a, b)| a != b)))
    }

    fn whole_boards(&self) -> impl DoubleEndedIterator<Item = &Range<usize>> {
        self.cut.boards.iter().filter(|board| self.sheet.is_ragged || board.len() >= self.window.rows.end)
    }

    fn line_number(&self, row: usize) -> usize {
        self.page.lines[self.sheet.rows[row].line].number
    }

    /// The first line of the first board.
    pub(crate) fn first_line(&self) -> usize {
        self.whole_boards().next().map_or(0, |board| self.line_number(board.start))
    }

    /// The last line of the last board.
    pub(crate) fn last_line(&self) -> usize {
        self.whole_boards().next_back().map_or(0, |board| self.line_number(board.end - 1))
    }

    /// Whether the last row of another reading that is not all one symbol is a row of this one too.
    pub(crate) fn shares_rows_with(&self, other: &Self) -> bool {
        let mut rows = other.whole_boards().rev().flat_map(|board| board.clone().rev());
        rows.find(|&row| other.sheet.ink[row] > 0).is_some_and(|row| {
            let line = other.line_number(row);
            self.sheet.rows.binary_search_by_key(&line, |row| self.page.lines[row.line].number).is_ok()
        })
    }

    /// How many visible characters its boards are drawn with, not counting rows of one symbol.
    pub(crate) fn ink(&self) -> usize {
        self.whole_boards().flat_map(|board| &self.sheet.ink[board.clone()]).sum()
    }

    /// The boards, under the rule and edges of `model`, and the text after the last.
    pub(crate) fn boards(&self, model: &Board) -> (Vec<Printed>, Caption) {
        let ((width, height), rows) = (self.size(), &self.sheet.rows);
        let (mut boards, mut next_line) = (Vec::new(), 0);
        for board in self.whole_boards() {
            let mut cells = vec![false; width * height];
            let shown = rows[board.clone()].iter().skip(self.window.rows.start);
            for (cells, row) in cells.chunks_mut(width).zip(shown) {
                let symbols = &row.cells[self.window.columns.start..];
                cells.iter_mut().zip(symbols).for_each(|(cell, symbol)| *cell = self.live >> symbol & 1 == 1);
            }
            let first = (board.start + self.window.rows.start).min(board.end - 1);
            let caption = caption(self.page, next_line, &rows[first]);
            let board_itself = Board { width, height, cells, ..*model };
            boards.push(Printed { line: self.line_number(first), caption, board: board_itself });
            next_line = rows[board.end - 1].line + 1;
        }
        (boards, Caption::of(self.page.lines[next_line..].iter().map(|line| line.text)))
    }

    /// What was left out.
    pub(crate) fn notes(&self) -> Vec<String> {
        let partial = self.cut.boards.get(self.whole_boards().count());
        self.cut
            .notes
            .iter()
            .cloned()
            .chain(partial.map(|board| cut_off(self.line_number(board.start))))
            .collect()
    }

    /// The symbols that are alive, or dead.
    pub(crate) fn symbols(&self, alive: bool) -> String {
        let symbols =
            self.sheet.symbols.iter().enumerate().filter(|(at, _)| (self.live >> at & 1 == 1) == alive);
        let name = |(_, (text, colour)): (usize, &(String, Option<String>))| {
            let text = if text.trim().is_empty() { "a blank".to_owned() } else { quoted(text.trim()) };
            colour.as_ref().map_or(text.clone(), |colour| format!("{text} in {colour}"))
        };
        listed(&symbols.map(name).collect::<Vec<_>>(), "or")
    }
}
