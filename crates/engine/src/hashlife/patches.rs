//! A store whose leaves are patches: 4×4 cells, with a byte for each. A pattern's leaf is then a node of sixteen.

use lifeworks_kernel::{MAX_PLANES, PATCH_SIDE, Patch};
use lifeworks_pattern::{LEAF_SIDE, Leaf, Plane};

use super::node::{EMPTY, Id, LEAF, Quadrants, pack, unpack};
use super::store::{Inserter, Store, as_leaf};
use super::table::{Full, Search};

pub(super) const PATCH_LEVEL: u32 = PATCH_SIDE.ilog2();
pub(super) const PATCH_WORDS: usize = 2;
const EACH_BYTE: u32 = 0x0101_0101;

/// The top-left cell of each patch of a pattern's leaf, by quadrant of quadrant.
fn corners() -> impl Iterator<Item = (usize, usize)> {
    (0..16).map(|at| (at / 4 % 2 * 8 + at % 2 * 4, at / 8 * 8 + at / 2 % 2 * 4))
}

fn patch_at(leaf: &Leaf, (left, top): (usize, usize)) -> Patch {
    let mut patch = [0; 4];
    for p in 0..leaf.plane_count() {
        for (quadrant, cells) in patch.iter_mut().enumerate() {
            let (x, y) = (left + quadrant % 2 * 2, top + quadrant / 2 * 2);
            let bits = u32::from(leaf.plane(p)[y] >> x & 3 | (leaf.plane(p)[y + 1] >> x & 3) << 2);
            // The product moves each of the four bits to a byte of its own.
            *cells |= ((bits * 0x0020_4081) & EACH_BYTE) << p;
        }
    }
    patch
}

impl Store {
    #[inline(always)]
    pub(super) fn has_patches(&self) -> bool {
        self.leaf_level == PATCH_LEVEL
    }

    #[inline(always)]
    fn patch(&self, leaf: Id) -> Patch {
        unpack(self.leaves.record(leaf & !LEAF, PATCH_WORDS))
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
        inserter.patches.extend(squares.iter().map(|&square| middle(self.patches_of(square))));
        self.find_patches(ids, inserter)
    }

    /// Fills `ids` with the leaves that are in the inserter's `patches`.
    fn find_patches(&self, ids: &mut [Id], inserter: &mut Inserter) -> Result<(), Full> {
        let Inserter { leaves, shared, searches, patches, .. } = inserter;
        searches.resize(searches.len().max(ids.len()), Search::default());
        let searches = &mut searches[..ids.len()];
        searches
            .iter_mut()
            .enumerate()
            .for_each(|(at, search)| *search = Search::new(at, &pack(patches[at])));
        let key = |at: usize| pack(patches[at]);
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
        leaves
            .iter()
            .for_each(|leaf| inserter.patches.extend(corners().map(|corner| patch_at(leaf, corner))));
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
            for (quadrant, cells) in self.patch(leaf).into_iter().enumerate() {
                let (x, y) = (left + quadrant % 2 * 2, top + quadrant / 2 * 2);
                for (p, plane) in planes[..self.planes].iter_mut().enumerate() {
                    // The product gathers one bit of each byte in the highest.
                    let bits = ((cells >> p & EACH_BYTE).wrapping_mul(0x0102_0408) >> 24) as u16;
                    plane[y] |= (bits & 3) << x;
                    plane[y + 1] |= (bits >> 2) << x;
                }
            }
        }
        Leaf::from_planes(self.planes, |p| planes[p])
    }
}
