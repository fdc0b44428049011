//! A store whose leaves are patches: 4×4 cells, with a byte for each. A pattern's leaf is then a node of sixteen.

use std::sync::atomic::Ordering::Relaxed;

use lifeworks_kernel::{MAX_PLANES, PATCH_SIDE, Patch};
use lifeworks_pattern::{LEAF_SIDE, Leaf, Plane};

use super::node::{EMPTY, Id, LEAF, Quadrants, pack, unpack};
use super::store::{Inserter, Store, as_leaf};
use super::table::{Full, Search};
use crate::bytes::{gather, spread};

pub(super) const PATCH_LEVEL: u32 = PATCH_SIDE.ilog2();
pub(super) const PATCH_WORDS: usize = 2;

/// The top-left cell of each patch of a pattern's leaf, by quadrant of quadrant.
fn corners() -> impl Iterator<Item = (usize, usize)> {
    (0..16).map(|at| (at / 4 % 2 * 8 + at % 2 * 4, at / 8 * 8 + at / 2 % 2 * 4))
}

/// Adds the sixteen patches of a leaf, in the order of [`corners`].
fn push_patches(leaf: &Leaf, patches: &mut Vec<Patch>) {
    let mut cells = [[0; LEAF_SIDE]; LEAF_SIDE];
    for p in 0..leaf.plane_count() {
        for (cells, row) in cells.iter_mut().zip(leaf.plane(p)).filter(|(_, row)| **row != 0) {
            for (eight, bits) in cells.as_chunks_mut().0.iter_mut().zip(row.to_le_bytes()) {
                *eight = (u64::from_le_bytes(*eight) | spread(bits) << p).to_le_bytes();
            }
        }
    }
    let quadrant = |x: usize, y: usize| {
        u32::from_le_bytes([cells[y][x], cells[y][x + 1], cells[y + 1][x], cells[y + 1][x + 1]])
    };
    for (x, y) in corners() {
        patches.push(pack([quadrant(x, y), quadrant(x + 2, y), quadrant(x, y + 2), quadrant(x + 2, y + 2)]));
    }
}

impl Store {
    #[inline(always)]
    pub(super) fn has_patches(&self) -> bool {
        self.leaf_level == PATCH_LEVEL
    }

    #[inline(always)]
    fn patch(&self, leaf: Id) -> Patch {
        let record = self.leaves.record(leaf & !LEAF, PATCH_WORDS);
        [record[0].load(Relaxed), record[1].load(Relaxed)]
    }

    #[inline(always)]
    pub(super) fn patches_of(&self, [nw, ne, sw, se]: Quadrants) -> [Patch; 4] {
        [self.patch(nw), self.patch(ne), self.patch(sw), self.patch(se)]
    }

    /// Fills `ids` with the patch that `middle` makes of each square of patches.
    #[inline(always)]
    pub(super) fn middle_patches(
        &self,
        squares: &[Quadrants],
        ids: &mut [Id],
        inserter: &mut Inserter,
        mut middle: impl FnMut([Patch; 4]) -> Patch,
    ) -> Result<(), Full> {
        inserter.patches.clear();
        for &square in squares {
            inserter.patches.push(middle(self.patches_of(square)));
        }
        self.find_patches(ids, inserter)
    }

    /// Fills `ids` with the leaves that are in the inserter's `patches`.
    fn find_patches(&self, ids: &mut [Id], inserter: &mut Inserter) -> Result<(), Full> {
        let Inserter { leaves, shared, searches, patches, .. } = inserter;
        let key = |at: usize| patches[at];
        let searches = Search::for_all_but_empty(searches, ids, key);
        self.leaves.find_all(searches, key, PATCH_WORDS, leaves, *shared, |at, id| ids[at] = as_leaf(id))
    }

    /// Fills `ids` with the node of each of a pattern's leaves.
    pub(super) fn add_as_patches(
        &self,
        leaves: &[&Leaf],
        ids: &mut Vec<Id>,
        inserter: &mut Inserter,
    ) -> Result<(), Full> {
        inserter.patches.clear();
        leaves.iter().for_each(|leaf| push_patches(leaf, &mut inserter.patches));
        let (mut sixteenths, mut quarters) = (vec![EMPTY; inserter.patches.len()], Vec::new());
        self.find_patches(&mut sixteenths, inserter)?;
        self.join_all(sixteenths.as_chunks().0, &mut quarters, inserter)?;
        self.join_all(quarters.as_chunks().0, ids, inserter)
    }

    /// The inverse of [`Self::add_as_patches`].
    pub(super) fn leaf_of_patches(&self, node: Id) -> Leaf {
        let mut planes: [Plane; MAX_PLANES] = [[0; LEAF_SIDE]; MAX_PLANES];
        let sixteenths = self.sixteenths(node);
        for (&leaf, (left, top)) in
            sixteenths.as_flattened().iter().zip(corners()).filter(|(id, _)| **id != EMPTY)
        {
            for (quadrant, cells) in
                unpack(self.leaves.record(leaf & !LEAF, PATCH_WORDS)).into_iter().enumerate()
            {
                let (x, y) = (left + quadrant % 2 * 2, top + quadrant / 2 * 2);
                for (p, plane) in planes[..self.planes].iter_mut().enumerate() {
                    let bits = u16::from(gather(u64::from(cells) >> p));
                    plane[y] |= (bits & 3) << x;
                    plane[y + 1] |= (bits >> 2) << x;
                }
            }
        }
        Leaf::from_planes(self.planes, |p| planes[p])
    }
}
