//! The ends of a row, which are the only place where bits move.

use super::Lanes;
use crate::simd::Vector;

/// How a row's cells lie in its vectors.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) wraps: bool,
    pub(super) row_lanes: usize,
    pub(super) columns: usize,
    pub(super) ghosts: usize,
}

/// The lane moves and masks that make one ghost at either end of a row. Columns count from the outermost ghost.
pub(super) struct Ends {
    previous_lane: Lanes,
    next_lane: Lanes,
    first_lane: Lanes,
    inner_left: Lanes,
    inner_right: Lanes,
    /// The column of each ghost, and the one that it is a shifted copy of.
    left: (usize, usize),
    right: (usize, usize),
    /// The cell that wraps to the left: its column, lanes and bit; and where it goes, which is nowhere on a plane.
    last: (usize, Lanes, u32),
    wrapped_left: Lanes,
    /// The cell past the grid: its column and bit, where it is, and where the cell that wraps to the right goes.
    past: (usize, u32),
    past_mask: Lanes,
    wrapped_right: Lanes,
}

impl Ends {
    /// For the ghosts that have `depth` others between them and the row.
    pub(super) fn new(Shape { width, wraps, row_lanes, columns, ghosts }: Shape, depth: usize) -> Self {
        let from = |lane: &dyn Fn(usize) -> usize| -> Lanes {
            std::array::from_fn(|i| (i - i % row_lanes + lane(i % row_lanes) % row_lanes) as u32)
        };
        let mask = |word: u32, chosen: &dyn Fn(usize) -> bool| -> Lanes {
            std::array::from_fn(|i| if chosen(i % row_lanes) { word } else { 0 })
        };
        let [(last_column, last), (past_column, past)] =
            [width - 1 - depth, width + depth].map(|x| (ghosts + x % columns, x / columns));
        Self {
            previous_lane: from(&|lane| lane + row_lanes - 1),
            next_lane: from(&|lane| lane + 1),
            first_lane: from(&|_| 0),
            inner_left: mask(u32::MAX, &|lane| lane > 0),
            inner_right: mask(u32::MAX, &|lane| wraps || lane < row_lanes - 1),
            left: (ghosts - 1 - depth, ghosts + columns - 1 - depth),
            right: (ghosts + columns + depth, ghosts + depth),
            last: (last_column, from(&|_| last / 32), last as u32 % 32),
            wrapped_left: mask(1, &|lane| wraps && lane == 0),
            past: (past_column, past as u32 % 32),
            past_mask: mask(1 << (past % 32), &|lane| lane == past / 32),
            wrapped_right: mask(1 << (past % 32), &|lane| wraps && lane == past / 32),
        }
    }
}

#[inline(always)]
fn column<V: Vector>(row: &[u32], column: usize) -> V {
    V::load(&row[column * V::LANES..])
}

/// Gives the cells at both ends of a row their neighbours.
#[inline(always)]
pub(super) fn close<V: Vector>(all_ends: &[Ends], row: &mut [u32]) {
    // These come first, because any ghost may be a copy of them.
    for ends in all_ends {
        let (past, bit) = ends.past;
        let first_cell = column::<V>(row, ends.right.1).permute(&ends.first_lane).shl(bit);
        let others = column::<V>(row, past).without(V::load(&ends.past_mask));
        (others | first_cell & V::load(&ends.wrapped_right)).store(&mut row[past * V::LANES..]);
    }
    for ends in all_ends {
        let (left, right) = (column::<V>(row, ends.right.1), column::<V>(row, ends.left.1));
        let last_cell = column::<V>(row, ends.last.0).permute(&ends.last.1).shr(ends.last.2);
        let from_left = right.permute(&ends.previous_lane).shr(31) & V::load(&ends.inner_left);
        let from_right = left.permute(&ends.next_lane).shl(31) & V::load(&ends.inner_right);
        (right.shl(1) | from_left | last_cell & V::load(&ends.wrapped_left))
            .store(&mut row[ends.left.0 * V::LANES..]);
        (left.shr(1) | from_right).store(&mut row[ends.right.0 * V::LANES..]);
    }
}
