//! Guessing how cells are drawn.
//!
//! Cut into pieces of the right length, a row has only two different pieces, or perhaps three or four, where
//! prose has many. So each line votes for the pieces that make up its longest such stretch. Cut in threes,
//! `[X][ ][X]` has the pieces `X][` and ` ][`. What they end in is the filler, and the rest are the symbols.

use rustc_hash::FxHashMap;

use super::page::{BLANK, Glyph};

/// The most glyphs from one cell to the next.
pub(super) const MAX_PITCH: usize = 8;
/// Some programs mark the cells that are new, or have just died.
pub(super) const MAX_SYMBOLS: usize = 5;
/// How many alphabets are kept for each pitch and each number of symbols.
const KEPT: usize = 3;
/// In a short text the vote means little, and more alphabets cost little, so up to so many are kept.
const MOST_KEPT: usize = 12;
const SHORT_TEXT: usize = 600;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Alphabet {
    /// All equally long.
    pub(super) symbols: Vec<Vec<Glyph>>,
    /// What stands between two cells.
    pub(super) filler: Vec<Glyph>,
}

impl Alphabet {
    /// `None` unless each piece starts with the cell itself.
    fn of(pieces: &[&[Glyph]]) -> Option<Self> {
        let differ_at = |at: usize| pieces.iter().any(|piece| piece[at] != pieces[0][at]);
        let length = (0..pieces[0].len()).rfind(|&at| differ_at(at))? + 1;
        let symbols: Vec<Vec<Glyph>> = pieces.iter().map(|piece| piece[..length].to_vec()).collect();
        let filler = pieces[0][length..].to_vec();
        // Otherwise some of the cells would be passed over as filler.
        let is_cell =
            |symbol: &Vec<Glyph>| symbol[0] != BLANK && filler.chunks(length).any(|part| part == symbol);
        (differ_at(0) && !symbols.iter().any(is_cell)).then_some(Self { symbols, filler })
    }

    pub(super) fn symbol_length(&self) -> usize {
        self.symbols[0].len()
    }

    pub(super) fn pitch(&self) -> usize {
        self.symbol_length() + self.filler.len()
    }

    /// The glyphs that so many cells take up.
    pub(super) fn span(&self, cells: usize) -> usize {
        cells * self.pitch() - self.filler.len()
    }

    pub(super) fn blank(&self) -> Option<u8> {
        let is_blank = |symbol: &Vec<Glyph>| symbol.iter().all(|&glyph| glyph == BLANK);
        self.symbols.iter().position(is_blank).map(|at| at as u8)
    }

    pub(super) fn uses(&self, glyph: Glyph) -> bool {
        self.symbols.iter().chain([&self.filler]).any(|glyphs| glyphs.contains(&glyph))
    }

    /// The symbols of the cells that the glyphs start with.
    pub(super) fn cells<'a>(&'a self, glyphs: &'a [Glyph]) -> impl Iterator<Item = u8> + 'a {
        let mut rest = Some(glyphs);
        std::iter::from_fn(move || {
            let (cell, after) = rest?.split_at_checked(self.symbol_length())?;
            // For so few glyphs, a loop is much quicker than the call that `==` makes.
            let symbol = self.symbols.iter().position(|symbol| symbol.iter().eq(cell))?;
            let filler = after.split_at_checked(self.filler.len());
            rest = filler.filter(|(filler, _)| filler.iter().eq(&self.filler)).map(|(_, rest)| rest);
            Some(symbol as u8)
        })
    }

    /// Where the longest row of cells in a line starts, and how many it has.
    pub(super) fn longest_run(&self, glyphs: &[Glyph]) -> (usize, usize) {
        let mut longest = (0, 0);
        for phase in 0..self.pitch() {
            let mut start = phase;
            while start < glyphs.len() {
                let cells = self.cells(&glyphs[start..]).count();
                if cells > longest.1 {
                    longest = (start, cells);
                }
                start += cells.max(1) * self.pitch();
            }
        }
        longest
    }
}

/// The longest stretch of pieces with exactly `kinds` different ones: its length, and those.
fn longest_stretch<'a>(pieces: &[&'a [Glyph]], kinds: usize) -> (usize, Vec<&'a [Glyph]>) {
    let (mut longest, mut best_start, mut start) = (0, 0, 0);
    // Where each kind in the stretch was last seen, the longest ago first.
    let mut last_seen: Vec<usize> = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        last_seen.retain(|&seen| pieces[seen] != *piece);
        last_seen.push(at);
        if last_seen.len() > kinds {
            start = last_seen.remove(0) + 1;
        }
        if last_seen.len() == kinds && at + 1 - start > longest {
            (longest, best_start) = (at + 1 - start, start);
        }
    }
    let mut different = pieces[best_start..best_start + longest].to_vec();
    different.sort_unstable();
    different.dedup();
    (longest, different)
}

fn elected(lines: &[&[Glyph]], pitch: usize, kinds: usize) -> Vec<Alphabet> {
    let mut votes: FxHashMap<Vec<&[Glyph]>, usize> = FxHashMap::default();
    for line in lines {
        for phase in 0..pitch.min(line.len()) {
            let (length, pieces) =
                longest_stretch(&line[phase..].chunks_exact(pitch).collect::<Vec<_>>(), kinds);
            // Any two pieces side by side are a stretch of two kinds, so only those beyond are evidence.
            if length > kinds || length == 2 {
                *votes.entry(pieces).or_default() += (length + 1 - kinds).pow(2);
            }
        }
    }
    let mut ranked: Vec<_> = votes.into_iter().collect();
    ranked.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    let glyphs: usize = lines.iter().map(|line| line.len()).sum();
    let kept = (KEPT * SHORT_TEXT / glyphs.max(1)).clamp(KEPT, MOST_KEPT);
    let winners = ranked.iter().filter_map(|(pieces, _)| Some((pieces, Alphabet::of(pieces)?))).take(kept);
    let mut alphabets = Vec::new();
    for (pieces, alphabet) in winners {
        alphabets.push(alphabet);
        // On a board with few live cells, a frame wins more votes than they do, and is taken for a third symbol.
        let without = |left_out: usize| [&pieces[..left_out], &pieces[left_out + 1..]].concat();
        alphabets.extend((0..kinds).filter(|_| kinds == 3).filter_map(|at| Alphabet::of(&without(at))));
    }
    alphabets
}

/// For boards so small or so empty that no row has two symbols: the commonest glyphs, packed or spaced.
fn commonest(lines: &[&[Glyph]]) -> Vec<Alphabet> {
    let mut counts: FxHashMap<Glyph, usize> = FxHashMap::default();
    for line in lines {
        let mut visible = line.iter().filter(|&&glyph| glyph != BLANK);
        if let Some(&first) = visible.next().filter(|&first| visible.all(|glyph| glyph == first)) {
            *counts.entry(first).or_default() += line.len();
        }
    }
    let mut ranked: Vec<Glyph> = counts.keys().copied().collect();
    ranked.sort_by_key(|glyph| (std::cmp::Reverse(counts[glyph]), *glyph));
    ranked.truncate(KEPT);
    ranked.push(BLANK);
    let mut alphabets = Vec::new();
    for (at, &first) in ranked.iter().enumerate() {
        for &second in &ranked[at + 1..] {
            let symbols = vec![vec![first.min(second)], vec![first.max(second)]];
            alphabets
                .extend([vec![], vec![BLANK]].map(|filler| Alphabet { symbols: symbols.clone(), filler }));
        }
    }
    alphabets
}

/// The alphabets that these lines may be drawn in.
pub(super) fn alphabets(lines: &[&[Glyph]]) -> Vec<Alphabet> {
    let mut alphabets = commonest(lines);
    for pitch in 1..=MAX_PITCH {
        (2..=MAX_SYMBOLS).for_each(|kinds| alphabets.extend(elected(lines, pitch, kinds)));
    }
    alphabets.sort();
    alphabets.dedup();
    alphabets
}
