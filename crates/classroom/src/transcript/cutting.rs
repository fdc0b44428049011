//! Cutting rows into boards.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layout::{Layout, Row, is_uniform};
use super::page::Page;
use super::{Caption, Doubt};
use crate::board::MAX_SIDE;
use crate::words::{counted, quoted};

/// Where nothing marks the end of a board, every height is tried if that means no more cells than this.
const CELLS_FOR_EVERY_HEIGHT: usize = 1 << 23;

/// For a cut that takes more rows for a banner than for boards.
const MOSTLY_LEFT_OUT: Doubt = 7;

/// What the user has said about the boards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints<'a> {
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) live: Option<&'a str>,
}

/// Why some rows are not boards.
#[derive(Clone)]
pub(crate) struct Misfit {
    pub(crate) cause: String,
    /// The number of different rows, not counting those of one symbol.
    pub(crate) variety: usize,
}

impl Misfit {
    pub(crate) fn refusal(self) -> String {
        format!("{}; print each row on a line of its own, with one character for each cell", self.cause)
    }
}

/// Rows that come one after another, or with the same `joint` between them, such as a table's ruling.
pub(super) fn blocks(page: &Page, rows: &[Row], joint: Option<&Caption>) -> Vec<Range<usize>> {
    let starts = (1..rows.len()).filter(|&at| {
        let gap = &page.lines[rows[at - 1].line + 1..=rows[at].line];
        let is_joined = gap.len() == 1 || joint == Some(&caption(page, rows[at - 1].line + 1, &rows[at]));
        !is_joined || rows[at].prompt > 0 || gap.iter().any(|line| line.starts_screen)
    });
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([rows.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).filter(|block| !block.is_empty()).collect()
}

/// The text from line `first` up to a row, with any prompt on the row's own line.
pub(super) fn caption(page: &Page, first: usize, row: &Row) -> Caption {
    let prompt = page.text(&page.lines[row.line].glyphs[..row.prompt]);
    let lines = page.lines[first..row.line].iter().map(|line| line.text);
    Caption::of(lines.chain((row.prompt > 0).then_some(prompt.as_str())).rev())
}

/// What lies between most rows, if anything does.
pub(super) fn joint(page: &Page, rows: &[Row]) -> Option<Caption> {
    let mut counts: FxHashMap<Caption, usize> = FxHashMap::default();
    for pair in rows.windows(2).filter(|pair| pair[1].line > pair[0].line + 1) {
        *counts.entry(caption(page, pair[0].line + 1, &pair[1])).or_default() += 1;
    }
    counts.into_iter().find(|(_, count)| 2 * count >= rows.len()).map(|(joint, _)| joint)
}

/// Which rows make each board.
pub(super) struct Cut {
    pub(super) boards: Vec<Range<usize>>,
    pub(super) height: usize,
    pub(super) doubt: Doubt,
    /// Whether the height is a guess, as nothing stands between the boards.
    pub(super) is_guessed: bool,
    pub(super) notes: Vec<String>,
}

/// Some rows of a page, in blocks.
pub(super) struct Rows<'a> {
    pub(super) page: &'a Page<'a>,
    pub(super) layout: &'a Layout,
    pub(super) rows: &'a [Row],
    pub(super) blocks: Vec<Range<usize>>,
}

impl Rows<'_> {
    fn line_number(&self, row: usize) -> usize {
        self.page.lines[self.rows[row].line].number
    }

    fn is_varied(&self, block: &Range<usize>) -> bool {
        !self.rows[block.clone()].iter().all(|row| is_uniform(&row.cells))
    }

    /// The heights that a board may have, each with its doubt and whether it is a guess.
    fn heights(&self, hints: Hints) -> Vec<(usize, Doubt, bool)> {
        let mut rows_by_height: FxHashMap<usize, usize> = FxHashMap::default();
        let any_varied = self.blocks.iter().any(|block| self.is_varied(block));
        for block in
            self.blocks.iter().filter(|block| block.len() > 1 || self.is_varied(block) || !any_varied)
        {
            *rows_by_height.entry(block.len()).or_default() += block.len();
        }
        // Where blocks of one height and of twice that cover as many rows, the first are the boards.
        let usual = rows_by_height.iter().max_by_key(|&(height, rows)| (rows, std::cmp::Reverse(height)));
        let Some((&usual, _)) = usual else { return Vec::new() };
        let width = self.rows[0].cells.len();
        let mut heights = vec![(usual, 0, false)];
        let may_try_all = rows_by_height.len() == 1 && usual * width * usual / 2 <= CELLS_FOR_EVERY_HEIGHT;
        for height in 2..usual.min(MAX_SIDE + 1) {
            // The last of several boards may lack the divider that the others have.
            let divides = usual.is_multiple_of(height) || (usual + 1).is_multiple_of(height);
            let doubt = match hints.size {
                _ if rows_by_height.contains_key(&height) => {
                    heights.push((height, 1, false));
                    continue;
                }
                Some((_, stated)) if (stated..=stated + 2).contains(&height) => 0,
                _ if self.blocks.len() > 1 && rows_by_height[&usual] > usual && !divides => continue,
                _ if height == width => 2,
                _ if divides => 4,
                _ if may_try_all && 2 * height <= usual => 5,
                _ => continue,
            };
            heights.push((height, doubt, hints.size.is_none_or(|(_, stated)| stated != height)));
        }
        heights
    }

    /// A line beside a block that should be one of its rows, and is not.
    fn broken_row(&self, block: &Range<usize>) -> Option<String> {
        let (first, last) = (self.rows[block.start].line, self.rows[block.end - 1].line);
        let is_row = |line: usize| self.rows.binary_search_by_key(&line, |row| row.line).is_ok();
        // The very last line may have been cut off.
        let beside =
            first.checked_sub(1).into_iter().chain((last + 2 < self.page.lines.len()).then_some(last + 1));
        beside.filter(|&line| !is_row(line)).find_map(|line| {
            let (line, width) = (&self.page.lines[line], self.layout.width);
            let cells = self.layout.near_miss(&line.glyphs)?;
            Some(match cells == width {
                true => {
                    format!("line {} is not set out like the other rows: {}", line.number, quoted(line.text))
                }
                false => format!("line {} seems to have {cells} cells, and other rows {width}", line.number),
            })
        })
    }

    fn cut(&self, height: usize, doubt: Doubt, is_guessed: bool) -> Result<Cut, String> {
        let mut cut = Cut { boards: Vec::new(), height, doubt, is_guessed, notes: Vec::new() };
        let mut skipped = 0;
        for (at, block) in self.blocks.iter().enumerate() {
            let (whole, left_over) = (block.len() / height, block.len() % height);
            let rest = block.end - left_over..block.end;
            let is_last =
                !self.blocks[at + 1..].iter().any(|later| later.len() >= height || self.is_varied(later));
            let is_text =
                whole == 0 && (!self.is_varied(block) || block.len() == 1 && height > 2 && !is_last);
            if is_text {
                continue;
            }
            if left_over > 0 && cut.boards.is_empty() && !is_last && self.broken_row(block).is_none() {
                // A banner, a legend, or the start as it was typed in.
                skipped += block.len();
                continue;
            }
            self.broken_row(block).map_or(Ok(()), Err)?;
            if left_over > 0 && !is_last {
                let (line, rows) = (self.line_number(block.start), counted(block.len(), "row"));
                return Err(format!("the board at line {line} has {rows}, but should have {height}"));
            }
            cut.boards.extend(
                (0..whole).map(|board| block.start + board * height).map(|first| first..first + height),
            );
            if left_over + 1 == height && whole > 0 {
                // It counts if the last row of each board turns out to be a divider.
                cut.boards.push(rest);
            } else if left_over > 0 && (whole == 0 || self.is_varied(&rest)) {
                cut.notes.push(cut_off(self.line_number(rest.start)));
            }
        }
        if let Some(first) = cut.boards.first().filter(|_| skipped > 0) {
            let (line, rows) = (self.line_number(first.start), counted(skipped, "row"));
            cut.notes
                .push(format!("Left out: {rows} of cells before line {line}, as part of no whole board."));
            cut.doubt += if skipped > cut.boards.len() * height { MOSTLY_LEFT_OUT } else { 1 };
        }
        Ok(cut)
    }

    /// Ragged boards may also lack their last rows, or be followed by an empty line.
    fn ragged_cut(&self) -> Cut {
        let blank = self.layout.alphabet.blank();
        let is_drawn = |row: &Row| row.cells.iter().any(|&cell| Some(cell) != blank);
        let extent =
            |block: &Range<usize>| self.rows[block.clone()].iter().rposition(is_drawn).map_or(0, |at| at + 1);
        let height = self.blocks.iter().map(extent).max().unwrap_or(0);
        let boards = self.blocks.iter().filter(|block| extent(block) > 0 || block.len() >= height);
        let boards = boards.map(|block| block.start..block.end.min(block.start + height)).collect();
        Cut { boards, height, doubt: 0, is_guessed: false, notes: Vec::new() }
    }

    /// The ways to cut them, or for each why it fails.
    pub(super) fn cuts(&self, hints: Hints) -> Vec<Result<Cut, String>> {
        if self.layout.is_ragged && self.blocks.len() > 1 {
            return vec![Ok(self.ragged_cut())];
        }
        let cuts = self.heights(hints).into_iter().map(|(height, doubt, is_guessed)| {
            (is_guessed || doubt > 0, self.cut(height, doubt, is_guessed))
        });
        cuts.filter(|(is_unusual, cut)| cut.is_ok() || !is_unusual).map(|(_, cut)| cut).collect()
    }
}

pub(super) fn cut_off(line: usize) -> String {
    format!("The last board, from line {line}, is cut off and was left out.")
}
