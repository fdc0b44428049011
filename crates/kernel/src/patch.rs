//! Tiny squares with a byte for each cell, for rules that have to be looked up.
//!
//! A 32×32 square of such a rule costs thousands of look-ups, and is seldom met twice. A *patch* of 4×4 cells is
//! nearly always one that has been met before. So the middle 2×2 of each, a generation on, is kept in a cache, and
//! four patches go two generations in thirteen look-ups, the way that HashLife advances any node.

use lifeworks_rule::transition::TransitionFunction;

use crate::lookup::BlockCache;

/// 4×4 cells: the quadrants NW and NE, and then SW and SE, with the western one in the low half of its word. Each
/// has its four cells in the same order, from the lowest byte up.
pub type Patch = [u64; 2];

/// Cells along the side of a [`Patch`].
pub const PATCH_SIDE: usize = 4;

/// The cache starts small, and grows fourfold when it has missed as often as it has entries.
const FEWEST_ENTRIES: usize = 1 << 12;
const MOST_ENTRIES: usize = 1 << 16;
/// No cell of a patch's middle is beside its corners.
const WITHOUT_CORNERS: Patch = [0xffff_00ff_ffff_ff00, 0x00ff_ffff_ff00_ffff];

/// A zeroed entry says that an empty patch stays empty, which is true.
#[derive(Default)]
pub(crate) struct PatchCache {
    entries: Vec<(Patch, u32)>,
    misses: usize,
    /// The cells that the transition function looks at.
    used: Patch,
}

#[inline(always)]
fn middle([north, south]: Patch) -> u32 {
    (north >> 24 & 0xff | north >> 40 & 0xff00 | south << 8 & 0xff_0000 | south >> 8 & 0xff00_0000) as u32
}

/// The two quadrants where two others meet side by side.
#[inline(always)]
fn between(west: u64, east: u64) -> u64 {
    west >> 32 | east << 32
}

#[inline(always)]
fn side_by_side(west: u32, east: u32) -> u64 {
    u64::from(west) | u64::from(east) << 32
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
        let centre = [between(nw[1], ne[1]), between(sw[0], se[0])];
        if generations == 0 {
            return centre;
        }
        if self.misses >= self.entries.len() {
            self.grow(transition, blocks);
        }
        // A closure might not be inlined, and its patches would then go through memory.
        macro_rules! next {
            ($($patch:expr),+) => { [$(self.next($patch, transition, blocks)),+] };
        }
        let [a, b, c] = next!(nw, [between(nw[0], ne[0]), centre[0]], ne);
        let [d, e, f] = next!([nw[1], sw[0]], centre, [ne[1], se[0]]);
        let [g, h, i] = next!(sw, [centre[1], between(sw[1], se[1])], se);
        let west = [side_by_side(a, b), side_by_side(d, e), side_by_side(g, h)];
        let east = [side_by_side(b, c), side_by_side(e, f), side_by_side(h, i)];
        let later = [[west[0], west[1]], [east[0], east[1]], [west[1], west[2]], [east[1], east[2]]];
        let [nw, ne, sw, se] = match generations {
            1 => [middle(later[0]), middle(later[1]), middle(later[2]), middle(later[3])],
            _ => next!(later[0], later[1], later[2], later[3]),
        };
        [side_by_side(nw, ne), side_by_side(sw, se)]
    }

    #[cold]
    fn grow(&mut self, transition: &TransitionFunction, blocks: &mut BlockCache) {
        self.misses = 0;
        if self.entries.is_empty() {
            self.entries = vec![([0; 2], 0); FEWEST_ENTRIES];
            blocks.prepare(transition);
            self.used = if blocks.corners != 0 { [u64::MAX; 2] } else { WITHOUT_CORNERS };
        } else if self.entries.len() < MOST_ENTRIES {
            // A slot is the low bits of a hash, so one of an entry's copies is where it will be looked for.
            self.entries = self.entries.repeat(4);
        }
    }

    #[inline(always)]
    fn next(&mut self, patch: Patch, transition: &TransitionFunction, blocks: &mut BlockCache) -> u32 {
        let (north, south) = (patch[0] & self.used[0], patch[1] & self.used[1]);
        let product = u128::from(north ^ 0x243F_6A88_85A3_08D3) * u128::from(south ^ 0x9319_8A2E_0370_7345);
        let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = (hash >> 40) as usize & (self.entries.len() - 1);
        let entry = &mut self.entries[slot];
        if (entry.0[0] ^ north) | (entry.0[1] ^ south) != 0 {
            *entry = ([north, south], cell_by_cell(north, south, transition, blocks));
            self.misses += 1;
        }
        entry.1
    }
}

#[cold]
#[inline(never)]
fn cell_by_cell(north: u64, south: u64, transition: &TransitionFunction, blocks: &mut BlockCache) -> u32 {
    // Exchanging the lower cells of the west with the upper ones of the east leaves two rows of four.
    let two_rows = |half: u64| {
        let difference = (half ^ half >> 16) & 0xffff_0000;
        u128::from(half ^ difference ^ difference << 16)
    };
    let rows = two_rows(north) | two_rows(south) << 64;
    let mut answers = blocks.answers(transition);
    u32::from_le_bytes([0, 8, 32, 40].map(|corner| answers.next(rows >> corner)))
}
