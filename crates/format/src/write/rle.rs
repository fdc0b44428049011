//! Canonical RLE: cropped to the live cells, runs merged, no dead cells at the end of a row. Triangles may
//! need a blank column or row first.

use std::io::{self, Write};

use lifeworks_pattern::bands::Bands;
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, LEAF_SIDE, Leaf};
use lifeworks_rule::Parts;
use lifeworks_rule::peers::Tiling;
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::{WriteError, check_position, comments, rule_file, write_lines};
use crate::read::viewer_script::without_pastes;
use crate::{Document, limits};

const LINE_LENGTH: usize = 70;

/// The bands of a pattern with the offsets of its bounds among them, if it is small enough to list.
pub(super) fn listed(document: &Document, format: &str) -> Result<(Bands, Bounds, (i64, i64)), WriteError> {
    let pattern = &document.pattern;
    let planes = u64::from(u8::BITS - pattern.highest_state().leading_zeros());
    if u64::from(Frame::of(pattern).leaf_count()) * planes > limits::BLOCKS {
        let cause = format!(
            "the pattern is too large for {format}: it covers more than the limit of {} blocks of 16×16 cells",
            limits::BLOCKS
        );
        return Err(WriteError::TooLarge(cause));
    }
    let bands = Bands::of(pattern)
        .map_err(|error| WriteError::TooLarge(format!("{error}, which is too large for {format}")))?;
    let bounds = pattern.bounds().unwrap_or_else(|| Bounds::new(0, 0, 0u8, 0u8));
    let corner =
        [bounds.left() - bands.left(), bounds.top() - bands.top()].map(|offset| offset.to_i64().unwrap_or(0));
    Ok((bands, bounds, corner.into()))
}

/// The rectangle that is written. LifeViewer moves its first cell to even x and y whatever `Pos` says, so on
/// triangles that cell must point down, and on a bounded grid it had better be at even x and y already. Under a
/// Margolus rule it must start a block.
pub(super) fn rectangle(cells: &Bounds, Document { rule, generation, .. }: &Document) -> Bounds {
    let tiling = Tiling::of(rule).filter(|tiling| tiling.is_in_lifeviewer() && tiling.files_start_upright);
    let Some(tiling) = tiling.map(|tiling| tiling.in_generation(generation.bit(0))) else {
        return cells.clone();
    };
    let grid = Parts::of(rule).grid;
    let (odd_x, odd_y) = (cells.left().bit(0), cells.top().bit(0));
    let has_room =
        |first: &BigInt, side: Option<u32>| side.is_none_or(|side| *first > -BigInt::from(side / 2));
    let will_do = |&(column, row): &(bool, bool)| {
        tiling.is_upright(odd_x ^ column, odd_y ^ row)
            && (!column || has_room(cells.left(), grid.width))
            && (!row || has_room(cells.top(), grid.height))
    };
    let to_even = grid.is_bounded().then_some((odd_x, odd_y));
    let mut paddings =
        to_even.into_iter().chain([(false, false), (true, false), (false, true), (true, true)]);
    let (column, row) = paddings.find(will_do).unwrap_or_default();
    let (columns, rows) = (u8::from(column), u8::from(row));
    Bounds::new(cells.left() - columns, cells.top() - rows, cells.width() + columns, cells.height() + rows)
}

/// With an `area`, which must hold all the cells, its dead margin is written too.
pub(super) fn write(
    document: &Document,
    area: Option<&Bounds>,
    output: &mut impl Write,
) -> Result<(), WriteError> {
    let (bands, cells, (left, top)) = listed(document, "RLE")?;
    let bounds = match area {
        None if document.pattern.is_empty() => cells.clone(),
        _ => rectangle(area.unwrap_or(&cells), document),
    };
    check_position(&bounds)?;
    let left = left - (cells.left() - bounds.left()).to_i64().unwrap_or(0);
    let top = top - (cells.top() - bounds.top()).to_i64().unwrap_or(0);
    let generation =
        if document.generation.is_zero() { String::new() } else { format!(" Gen={}", document.generation) };
    let size = [bounds.width(), bounds.height()].map(|side| side.to_u64().unwrap_or(0));
    let without_pastes = without_pastes(document, size.into()).map_err(WriteError::TooLarge)?;
    writeln!(output, "#CXRLE Pos={},{}{generation}", bounds.left(), bounds.top())?;
    write_lines(comments(&without_pastes, ["#N", "#O", "#C"], false), output)?;
    writeln!(output, "x = {}, y = {}, rule = {}", bounds.width(), bounds.height(), document.rule)?;

    let mut text =
        Text::new(Parts::of(&document.rule).transition.states() > 2 || document.pattern.highest_state() > 1);
    let mut last_row = top;
    bands.try_for_each(|band_top, leaves| {
        for (y, row) in (0..LEAF_SIDE).zip(band_top..) {
            if leaves.iter().any(|(_, leaf)| (0..leaf.plane_count()).any(|plane| leaf.plane(plane)[y] != 0)) {
                if row > last_row {
                    text.run((row - last_row) as u64, ROW_END);
                }
                text.row(leaves, y, left);
                last_row = row;
                text.drain(output)?;
            }
        }
        Ok::<(), io::Error>(())
    })?;
    text.run(1, END);
    text.drain(output)?;
    writeln!(output)?;
    if let Some(file) = rule_file(document) {
        write!(output, "\n{file}")?;
    }
    Ok(())
}

/// Symbols past the 256 states.
const ROW_END: usize = 256;
const END: usize = 257;

/// Up to four characters, and how many.
type Token = (u32, usize);

fn token(text: &[u8]) -> Token {
    (text.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)), text.len())
}

/// Runs as text, wrapped into lines.
struct Text {
    bytes: Vec<u8>,
    column: usize,
    symbols: [Token; 258],
    short_counts: [Token; 100],
}

impl Text {
    fn new(many_states: bool) -> Self {
        let symbol = |index: usize| match (index, many_states) {
            (ROW_END, _) => token(b"$"),
            (END, _) => token(b"!"),
            (0, false) => token(b"b"),
            (_, false) => token(b"o"),
            (0, true) => token(b"."),
            (..=24, true) => token(&[b'@' + index as u8]),
            (_, true) => token(&[b'o' + ((index - 1) / 24) as u8, b'A' + ((index - 1) % 24) as u8]),
        };
        let count =
            |count: usize| token(if count == 1 { String::new() } else { count.to_string() }.as_bytes());
        Self {
            bytes: Vec::new(),
            column: 0,
            symbols: std::array::from_fn(symbol),
            short_counts: std::array::from_fn(count),
        }
    }

    #[inline(always)]
    fn run(&mut self, count: u64, symbol: usize) {
        let (is_cells, symbol) = ((1..ROW_END).contains(&symbol), self.symbols[symbol]);
        let Some(&(digits, length)) = self.short_counts.get(count as usize) else {
            return self.long_run(count, symbol, is_cells);
        };
        self.make_way(length + symbol.1);
        self.put((digits | symbol.0 << (8 * length), length + symbol.1));
    }

    #[inline(never)]
    fn long_run(&mut self, mut count: u64, symbol: Token, is_cells: bool) {
        // The reader refuses a longer run of live cells.
        while is_cells && count > limits::LIVE_RUN {
            self.long_run(limits::LIVE_RUN, symbol, is_cells);
            count -= limits::LIVE_RUN;
        }
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(count);
        self.make_way(digits.len() + symbol.1);
        self.bytes.extend_from_slice(digits.as_bytes());
        self.put(symbol);
    }

    #[inline(always)]
    fn make_way(&mut self, length: usize) {
        if self.column + length > LINE_LENGTH {
            self.bytes.push(b'\n');
            self.column = 0;
        }
        self.column += length;
    }

    /// One store of a fixed size is much quicker than a copy of the exact size.
    #[inline(always)]
    fn put(&mut self, (word, length): Token) {
        let end = self.bytes.len() + length;
        self.bytes.extend_from_slice(&word.to_le_bytes());
        self.bytes.truncate(end);
    }

    /// Writes row `y` of a band, from the column `left`.
    fn row(&mut self, leaves: &[(i64, &Leaf)], y: usize, left: i64) {
        let (mut start, mut state) = (left, 0u8);
        for (at, &(x, leaf)) in leaves.iter().enumerate() {
            // The columns whose state differs from the one before, with the column after the leaf.
            let mut edges =
                (0..leaf.plane_count().max(8 - state.leading_zeros() as usize)).fold(0, |edges, plane| {
                    let cells = u32::from(leaf.plane(plane)[y]);
                    edges | cells ^ (cells << 1 | u32::from(state >> plane & 1))
                });
            if leaves.get(at + 1).is_some_and(|next| next.0 == x + LEAF_SIDE as i64) {
                edges &= (1 << LEAF_SIDE) - 1;
            }
            let two_states = leaf.plane_count() == 1 && state < 2;
            while edges != 0 {
                let column = edges.trailing_zeros() as usize;
                edges &= edges - 1;
                if x + column as i64 > start {
                    self.run((x + column as i64 - start) as u64, state.into());
                }
                start = x + column as i64;
                state = if two_states {
                    state ^ 1
                } else if column < LEAF_SIDE {
                    leaf.state(column, y)
                } else {
                    0
                };
            }
        }
    }

    fn drain(&mut self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }
}
