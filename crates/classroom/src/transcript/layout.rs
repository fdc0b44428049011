//! Telling rows from the text around them.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alphabet::{Alphabet, MAX_PITCH, MAX_SYMBOLS, alphabets};
use super::page::{BLANK, Glyph, Page};
use crate::board::MAX_SIDE;

/// Layouts are worked out from the first different lines: so many glyphs of them, but at least so many lines.
const SAMPLE_GLYPHS: usize = 30_000;
const SAMPLE_LINES: usize = 60;
/// How many layouts are kept in each [`class`].
const KEPT: Room = [4, 4, 3, 2, 2];
const KEPT_OF_THE_REST: Room = [2, 2, 0, 0, 0];

type Room = [usize; MAX_SYMBOLS];

/// Wide symbols save more bits on an empty board, so layouts compete only with their like: those with two symbols
/// of one glyph, then those with two wider ones, with three, and so on.
fn class(alphabet: &Alphabet) -> usize {
    if (alphabet.symbols.len(), alphabet.symbol_length()) == (2, 1) { 0 } else { alphabet.symbols.len() - 1 }
}

/// Where the cells lie in a line.
#[derive(Clone, PartialEq)]
pub(super) struct Layout {
    pub(super) alphabet: Alphabet,
    pub(super) width: usize,
    /// The glyphs before the first cell and after the last: a frame, a row's number or indentation.
    margins: [usize; 2],
    /// The glyphs that touch the first cell and the last.
    walls: [Option<Glyph>; 2],
    /// Whether rows stop at their last live cell, since dead ones are blank.
    pub(super) is_ragged: bool,
}

#[derive(Clone)]
pub(super) struct Row {
    /// Its place among the page's lines.
    pub(super) line: usize,
    pub(super) cells: Vec<u8>,
    /// How many glyphs of other text come first on its line, as after a prompt with no line break.
    pub(super) prompt: usize,
}

pub(super) fn is_uniform(cells: &[u8]) -> bool {
    cells.iter().all(|&cell| cell == cells[0])
}

/// The keys, the heaviest first.
fn ranked<K: Ord + std::hash::Hash + Copy>(weighted: impl Iterator<Item = (K, usize)>) -> Vec<K> {
    let mut weights: FxHashMap<K, usize> = FxHashMap::default();
    weighted.for_each(|(key, weight)| *weights.entry(key).or_default() += weight);
    let mut keys: Vec<K> = weights.keys().copied().collect();
    keys.sort_by_key(|key| (Reverse(weights[key]), *key));
    keys
}

impl Layout {
    /// The layout that a line has if it holds `width` cells from `start` on.
    fn of(alphabet: &Alphabet, line: &[Glyph], start: usize, width: usize) -> Self {
        let end = start + alphabet.span(width);
        let (margins, walls) =
            ([start, line.len() - end], [line[..start].last().copied(), line.get(end).copied()]);
        Self { alphabet: alphabet.clone(), width, margins, walls, is_ragged: false }
    }

    /// The commonest layouts of an alphabet.
    fn usual(alphabet: &Alphabet, lines: &[&[Glyph]]) -> Vec<Self> {
        let mut runs: Vec<(&[Glyph], usize, usize)> = Vec::new();
        for line in lines {
            let (start, width) = alphabet.longest_run(line);
            runs.extend((width > 1).then_some((*line, start, width)));
        }
        // A line of one symbol may be a divider, of any length.
        let is_varied = |&(line, start, _): &(&[Glyph], usize, usize)| {
            !is_uniform(&alphabet.cells(&line[start..]).collect::<Vec<_>>())
        };
        if runs.iter().any(is_varied) {
            runs.retain(is_varied);
        }
        let mut layouts = Vec::new();
        for width in ranked(runs.iter().map(|run| (run.2, run.2))).into_iter().take(2) {
            let alike = || runs.iter().filter(|run| run.2 == width);
            let shape = ranked(alike().map(|&(line, start, _)| ((start, line.len()), 1)))[0];
            let typical = alike().rfind(|&&(line, start, _)| (start, line.len()) == shape);
            layouts.extend(typical.map(|&(line, start, _)| Self::of(alphabet, line, start, width)));
        }
        if alphabet.blank().is_some() && alphabet.filler.iter().all(|&glyph| glyph == BLANK) {
            let whole = runs.iter().filter(|(line, ..)| line.iter().all(|&glyph| alphabet.uses(glyph)));
            let lengths: FxHashSet<usize> = whole.clone().map(|run| run.0.len()).collect();
            let phase = ranked(whole.map(|&(_, start, width)| (start % alphabet.pitch(), width)));
            layouts.extend(phase.first().filter(|_| lengths.len() > 1).map(|&start| Self {
                alphabet: alphabet.clone(),
                width: 0,
                margins: [start, 0],
                walls: [None; 2],
                is_ragged: true,
            }));
        }
        layouts
    }

    /// The likeliest layouts of a page.
    pub(super) fn all(page: &Page) -> Vec<Self> {
        let (mut seen, mut glyphs) = (FxHashSet::default(), 0);
        let lines = page.lines.iter().map(|line| &line.glyphs[..]);
        let mut sample: Vec<&[Glyph]> = lines
            .filter(|line| line.len() <= 2 * MAX_SIDE * MAX_PITCH && seen.insert(*line))
            .enumerate()
            .take_while(|(count, line)| {
                glyphs += line.len();
                glyphs < SAMPLE_GLYPHS || *count < SAMPLE_LINES
            })
            .map(|(_, line)| line)
            .collect();
        // Dividers and rulings are in the sample once, but rows that come again and again should count too.
        let mut copies: FxHashMap<&[Glyph], usize> = sample.iter().map(|&line| (line, 0)).collect();
        page.lines
            .iter()
            .for_each(|line| copies.get_mut(&line.glyphs[..]).into_iter().for_each(|count| *count += 1));
        let mut layouts = Self::best(page, &sample, &copies, KEPT);
        // A title in large letters may outvote the boards, so what the best layout leaves has a vote of its own.
        if let Some(best) = layouts.first() {
            copies.retain(|line, _| best.cells(page, line).is_none_or(|(cells, _)| is_uniform(&cells)));
            sample.retain(|line| copies.contains_key(line));
            let mut more = Self::best(page, &sample, &copies, KEPT_OF_THE_REST);
            more.retain(|layout| !layouts.contains(layout));
            layouts.append(&mut more);
        }
        layouts
    }

    /// The layouts that best fit some lines.
    fn best(
        page: &Page,
        lines: &[&[Glyph]],
        copies: &FxHashMap<&[Glyph], usize>,
        mut room: Room,
    ) -> Vec<Self> {
        let wanted = alphabets(lines).into_iter().filter(|alphabet| room[class(alphabet)] > 0);
        let layouts = wanted.flat_map(|alphabet| Self::usual(&alphabet, lines));
        let mut scored: Vec<(f64, Self)> =
            layouts.map(|layout| (layout.saving(page, copies), layout)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let has_room = |layout: &Self| {
            let room = &mut room[class(&layout.alphabet)];
            room.checked_sub(1).map(|left| *room = left).is_some()
        };
        scored.into_iter().map(|(_, layout)| layout).filter(has_room).collect()
    }

    /// Roughly how many bits are saved by writing the lines as cells, which is most for the true layout.
    fn saving(&self, page: &Page, copies: &FxHashMap<&[Glyph], usize>) -> f64 {
        const BITS_A_GLYPH: f64 = 4.0;
        let (kinds, pitch) = (self.alphabet.symbols.len() as f64, self.alphabet.pitch() as f64);
        let mut rows: FxHashMap<Vec<u8>, usize> = FxHashMap::default();
        for (line, copies) in copies {
            self.cells(page, line)
                .into_iter()
                .for_each(|(cells, _)| *rows.entry(cells).or_default() += copies);
        }
        let saved = |(cells, &copies): (&Vec<u8>, &usize)| {
            // Such rows may well be dividers, or a frame around nothing.
            let weight = if is_uniform(cells) || rows.len() == 1 { 0.25 } else { 1.0 };
            weight * (copies as f64).sqrt() * cells.len() as f64 * (BITS_A_GLYPH * pitch - kinds.log2())
        };
        rows.iter().map(saved).sum::<f64>() - BITS_A_GLYPH * kinds * pitch
    }

    fn ragged_cells(&self, line: &[Glyph]) -> Option<Vec<u8>> {
        let (margin, rest) = line.split_at(self.margins[0].min(line.len()));
        let cells: Vec<u8> = self.alphabet.cells(rest).collect();
        let after = &rest[rest.len().min(cells.len() * self.alphabet.pitch())..];
        let last_filler = &rest[rest.len().min(self.alphabet.span(cells.len().max(1)))..];
        let is_blank = |glyphs: &[Glyph]| glyphs.iter().all(|&glyph| glyph == BLANK);
        (is_blank(margin)
            && is_blank(after)
            && is_blank(last_filler)
            && (!cells.is_empty() || is_blank(rest)))
        .then_some(cells)
    }

    /// The cells in a line, and the length of any prompt before them.
    fn cells(&self, page: &Page, line: &[Glyph]) -> Option<(Vec<u8>, usize)> {
        if self.is_ragged {
            return self.ragged_cells(line).map(|cells| (cells, 0));
        }
        let ([left, right], span) = (self.margins, self.alphabet.span(self.width));
        let extra = line.len().saturating_sub(left + span + right);
        let starting_at = |start: usize| {
            let cells: Vec<u8> = self.alphabet.cells(line.get(start..start + span)?).collect();
            let walls = [line[..start].last().copied(), line.get(start + span).copied()];
            // The top of a frame may be drawn with the symbol of a dead cell, but has corners of its own.
            let is_frame = || is_uniform(&cells) && walls[0] != self.walls[0] && walls[1] != self.walls[1];
            (cells.len() == self.width && !is_frame()).then_some(cells)
        };
        // More text may come before or after a row, but more cells would make it another kind of line.
        let is_text = |glyphs: &[Glyph]| glyphs.iter().any(|&glyph| !self.alphabet.uses(glyph));
        let (head, tail) = (&line[..extra], &line[line.len() - extra..]);
        let is_number = |glyphs: &[Glyph]| page.text(glyphs).trim().chars().all(|c| c.is_ascii_digit());
        let from_the_end = || {
            let start = line.len().checked_sub(span + right)?;
            match extra {
                0 => starting_at(start).map(|cells| (cells, 0)),
                _ if left > 0 && is_number(head) => starting_at(start).map(|cells| (cells, 0)),
                _ => starting_at(start).filter(|_| is_text(head)).map(|cells| (cells, extra)),
            }
        };
        let from_the_start = || {
            let may_follow = is_text(tail) || tail.iter().all(|&glyph| glyph == BLANK);
            starting_at(left).filter(|_| may_follow).map(|cells| (cells, 0))
        };
        if is_text(&line[..left.min(line.len()).max(extra.min(1))]) && extra > 0 {
            from_the_end().or_else(from_the_start)
        } else {
            from_the_start().or_else(from_the_end)
        }
    }

    /// Every row of the page. Ragged ones are filled up to the longest.
    pub(super) fn rows(&self, page: &Page) -> Vec<Row> {
        let row =
            |(line, glyphs)| self.cells(page, glyphs).map(|(cells, prompt)| Row { line, cells, prompt });
        let mut rows: Vec<Row> =
            page.lines.iter().map(|line| &line.glyphs[..]).enumerate().filter_map(row).collect();
        if let Some(blank) = self.alphabet.blank().filter(|_| self.is_ragged) {
            rows.retain(|row| row.cells.len() <= MAX_SIDE);
            let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
            rows.iter_mut().for_each(|row| row.cells.resize(width, blank));
        }
        rows
    }

    /// The number of cells in a line that is not a row, if it looks like one that went wrong.
    pub(super) fn near_miss(&self, line: &[Glyph]) -> Option<usize> {
        let (start, count) = self.alphabet.longest_run(line);
        let cells: Vec<u8> = self.alphabet.cells(&line[start..]).collect();
        let is_most = 2 * count > self.width && 3 * self.alphabet.span(count.max(1)) > 2 * line.len();
        (!self.is_ragged && is_most && !is_uniform(&cells)).then_some(count)
    }
}
