//! How squares are cut up and put together.

use lifeworks_kernel::{SQUARE_SIDE, Square};
use lifeworks_pattern::{LEAF_SIDE, Plane};

use super::store::{Id, Quadrants, Store};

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

impl Store {
    /// The quadrants of a node's quadrants.
    #[inline(always)]
    pub(super) fn sixteenths(&self, node: Id) -> [Quadrants; 4] {
        let [nw, ne, sw, se] = self.quadrants(node);
        [self.quadrants(nw), self.quadrants(ne), self.quadrants(sw), self.quadrants(se)]
    }

    /// The five of a node's nine overlapping halves that are not its own quadrants.
    #[inline(always)]
    pub(super) fn between_quadrants(&self, node: Id) -> [Quadrants; 5] {
        let [_, north, _, west, middle, east, _, south, _] = ninths(self.sixteenths(node));
        [north, west, middle, east, south]
    }

    /// All nine, given the nodes of those five.
    #[inline(always)]
    pub(super) fn ninths_of(&self, node: Id, [north, west, middle, east, south]: [Id; 5]) -> [Id; 9] {
        let [nw, ne, sw, se] = self.quadrants(node);
        [nw, north, ne, west, middle, east, sw, south, se]
    }

    /// The quadrants of the middle half of a square of nodes.
    #[inline(always)]
    pub(super) fn middle(&self, [nw, ne, sw, se]: Quadrants) -> Quadrants {
        [self.quadrants(nw)[3], self.quadrants(ne)[2], self.quadrants(sw)[1], self.quadrants(se)[0]]
    }
}
