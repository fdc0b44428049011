//! How squares are cut up and put together.

use lifeworks_kernel::{SQUARE_SIDE, Square};
use lifeworks_pattern::{LEAF_SIDE, Plane};

use super::node::Quadrants;

/// The nine overlapping squares of half the side within a square, given its quadrants' quadrants.
#[inline(always)]
#[rustfmt::skip]
pub(super) fn ninths([nw, ne, sw, se]: [Quadrants; 4]) -> [Quadrants; 9] {
    [
        nw,                           [nw[1], ne[0], nw[3], ne[2]], ne,
        [nw[2], nw[3], sw[0], sw[1]], [nw[3], ne[2], sw[1], se[0]], [ne[2], ne[3], se[0], se[1]],
        sw,                           [sw[1], se[0], sw[3], se[2]], se,
    ]
}

/// The four overlapping 2×2 blocks of a 3×3 block.
#[inline(always)]
pub(super) fn fourths([a, b, c, d, e, f, g, h, i]: [u32; 9]) -> [Quadrants; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}

#[inline(always)]
pub(super) fn square_of(leaves: &[Plane; 4]) -> Square {
    let mut square = [0; SQUARE_SIDE];
    for (rows, [west, east]) in square.chunks_exact_mut(LEAF_SIDE).zip(leaves.as_chunks().0) {
        for y in 0..LEAF_SIDE {
            rows[y] = u32::from(west[y]) | u32::from(east[y]) << LEAF_SIDE;
        }
    }
    square
}

#[inline(always)]
pub(super) fn middle_of(square: &Square) -> Plane {
    std::array::from_fn(|y| (square[y + LEAF_SIDE / 2] >> (LEAF_SIDE / 2)) as u16)
}

/// The middle of four leaves, without making their square. A word is four rows.
#[inline(always)]
pub(super) fn middle_words([nw, ne, sw, se]: [[u64; 4]; 4]) -> [u64; 4] {
    const LEFT_HALVES: u64 = 0x00ff_00ff_00ff_00ff;
    let between = |west: u64, east: u64| west >> 8 & LEFT_HALVES | (east & LEFT_HALVES) << 8;
    [between(nw[2], ne[2]), between(nw[3], ne[3]), between(sw[0], se[0]), between(sw[1], se[1])]
}
