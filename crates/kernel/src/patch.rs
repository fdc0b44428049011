//! Tiny squares with a byte for each cell, for rules that have to be looked up.
//!
//! A 32×32 square of such a rule costs thousands of look-ups, and is seldom met twice. A *patch* of 4×4 cells is
//! nearly always one that has been met before. So the middle 2×2 of each, a generation on, is kept in a cache, and
//! four patches go two generations in thirteen look-ups, the way that HashLife advances any node.

use lifeworks_rule::transition::TransitionFunction;

use crate::lookup::BlockCache;

/// 4×4 cells, as the quadrants NW, NE, SW and SE. Each has its four cells in the same order, from the lowest byte up.
pub type Patch = [u32; 4];

/// Cells along the side of a [`Patch`].
pub const PATCH_SIDE: usize = 4;

/// The cache starts small, and grows fourfold when it has missed as often as it has entries.
const FEWEST_ENTRIES: usize = 1 << 12;
const MOST_ENTRIES: usize = 1 << 16;
/// No cell of a patch's middle is beside its corners.
const WITHOUT_CORNERS: Patch = [0xffff_ff00, 0xffff_00ff, 0xff00_ffff, 0x00ff_ffff];

/// A zeroed entry says that an empty patch stays empty, which is true.
#[derive(Default)]
pub(crate) struct PatchCache {
    entries: Vec<(Patch, u32)>,
    misses: usize,
    /// The cells that the transition function looks at.
    used: Patch,
}

#[inline(always)]
fn middle([nw, ne, sw, se]: Patch) -> u32 {
    nw >> 24 | ne >> 8 & 0xff00 | sw << 8 & 0xff_0000 | se << 24
}

impl PatchCache {
    /// The middle of four patches, up to two generations on.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        [nw, ne, sw, se]: [Patch; 4],
        generations: u32,
        transition: &TransitionFunction,
        blocks: &mut BlockCache,
    ) -> Patch {
        if generations == 0 {
            return [nw[3], ne[2], sw[1], se[0]];
        }
        if self.misses >= self.entries.len() {
            self.grow(transition, blocks);
        }
        let mut next = |patch: Patch| self.next(patch, transition, blocks);
        let [a, b, c] = [next(nw), next([nw[1], ne[0], nw[3], ne[2]]), next(ne)];
        let d = next([nw[2], nw[3], sw[0], sw[1]]);
        let e = next([nw[3], ne[2], sw[1], se[0]]);
        let f = next([ne[2], ne[3], se[0], se[1]]);
        let [g, h, i] = [next(sw), next([sw[1], se[0], sw[3], se[2]]), next(se)];
        let later = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        match generations {
            1 => later.map(middle),
            _ => [next(later[0]), next(later[1]), next(later[2]), next(later[3])],
        }
    }

    #[cold]
    fn grow(&mut self, transition: &TransitionFunction, blocks: &mut BlockCache) {
        self.misses = 0;
        if self.entries.len() < MOST_ENTRIES {
            self.entries = vec![([0; 4], 0); (4 * self.entries.len()).max(FEWEST_ENTRIES)];
            blocks.prepare(transition);
            self.used = if blocks.corners != 0 { [u32::MAX; 4] } else { WITHOUT_CORNERS };
        }
    }

    #[inline(always)]
    fn next(&mut self, patch: Patch, transition: &TransitionFunction, blocks: &mut BlockCache) -> u32 {
        let patch: Patch = std::array::from_fn(|quadrant| patch[quadrant] & self.used[quadrant]);
        let [north, south] = [0, 2].map(|west| u64::from(patch[west]) | u64::from(patch[west + 1]) << 32);
        let product = u128::from(north ^ 0x243F_6A88_85A3_08D3) * u128::from(south ^ 0x9319_8A2E_0370_7345);
        let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = (hash >> 40) as usize & (self.entries.len() - 1);
        let entry = &mut self.entries[slot];
        if entry.0 != patch {
            *entry = (patch, cell_by_cell(patch, transition, blocks));
            self.misses += 1;
        }
        entry.1
    }
}

#[inline(never)]
fn cell_by_cell([nw, ne, sw, se]: Patch, transition: &TransitionFunction, blocks: &mut BlockCache) -> u32 {
    let rows_of = |west: u32, east: u32| [west & 0xffff | east << 16, west >> 16 | east & 0xffff_0000];
    let ([first, second], [third, fourth]) = (rows_of(nw, ne), rows_of(sw, se));
    let rows =
        u128::from(first) | u128::from(second) << 32 | u128::from(third) << 64 | u128::from(fourth) << 96;
    u32::from_le_bytes([0, 8, 32, 40].map(|corner| blocks.next(transition, rows >> corner)))
}
