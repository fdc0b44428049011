//! Any transition function on a 3×3 block: remember its answers, and ask only about cells beside a change.

use lifeworks_rule::transition::{Parity, TransitionFunction};

use crate::simd::{Job, Vector};
use crate::{SQUARE_SIDE, Square};

const CACHE_BITS: u32 = 14;

/// Recent answers. An entry is a block, three bytes to each 32 bits, with the answer above them.
/// A zeroed entry says that an empty block stays empty, which is true.
#[derive(Default)]
pub(crate) struct BlockCache {
    entries: Vec<u128>,
    /// The bytes of an entry that the transition function looks at.
    used: u128,
    zero_is_inert: bool,
}

impl BlockCache {
    fn prepare(&mut self, transition: &TransitionFunction) {
        if self.entries.is_empty() {
            self.entries = vec![0; 1 << CACHE_BITS];
            self.zero_is_inert = transition.zero_is_inert();
            self.used =
                transition.block_cells().iter().map(|place| 255 << (place / 3 * 32 + place % 3 * 8)).sum();
        }
    }

    #[inline(always)]
    fn next(&mut self, transition: &TransitionFunction, rows: u128) -> u8 {
        let block = rows & self.used;
        let hash = (block as u64 ^ ((block >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let entry = &mut self.entries[(hash >> (64 - CACHE_BITS)) as usize];
        if *entry & self.used != block {
            *entry = block | u128::from(ask(transition, block)) << 96;
        }
        (*entry >> 96) as u8
    }
}

#[cold]
fn ask(transition: &TransitionFunction, block: u128) -> u8 {
    transition.next(Parity::default(), |dx, dy| (block >> (32 * (dy + 1) + 8 * (dx + 1))) as u8)
}

pub(crate) struct Advance<'a> {
    pub(crate) transition: &'a TransitionFunction,
    pub(crate) planes: &'a mut [Square],
    pub(crate) generations: u32,
    pub(crate) cache: &'a mut BlockCache,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.cache.prepare(self.transition);
        // A spare row, because the last block is read four bytes at a time.
        let mut states = [[0u8; SQUARE_SIDE]; SQUARE_SIDE + 1];
        let mut changed = [0u32; SQUARE_SIDE];
        for plane in self.planes.iter().rev() {
            for y in 0..SQUARE_SIDE {
                changed[y] |= plane[y];
                for (state, bit) in states[y].iter_mut().zip(V::bits_to_bytes(plane[y])) {
                    *state = *state << 1 | bit;
                }
            }
        }
        let may_change = if self.cache.zero_is_inert { changed } else { [u32::MAX; SQUARE_SIDE] };
        for spoiled in 1..=self.generations as usize {
            let (before, was_changed) = (states, std::mem::take(&mut changed));
            let triple = |at: usize| {
                before.as_flattened()[at..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes))
            };
            for y in spoiled..SQUARE_SIDE - spoiled {
                let near = was_changed[y - 1] | was_changed[y] | was_changed[y + 1];
                let mut to_do = (near | near << 1 | near >> 1)
                    & may_change[y]
                    & u32::MAX << spoiled
                    & u32::MAX >> spoiled;
                while to_do != 0 {
                    let x = to_do.trailing_zeros() as usize;
                    to_do &= to_do - 1;
                    let rows = (0..3).fold(0, |rows, i| {
                        rows | u128::from(triple((y + i - 1) * SQUARE_SIDE + x - 1)) << (32 * i)
                    });
                    states[y][x] = self.cache.next(self.transition, rows);
                    changed[y] |= u32::from(states[y][x] != before[y][x]) << x;
                }
            }
        }
        for (p, plane) in self.planes.iter_mut().enumerate() {
            for (word, mut row) in plane.iter_mut().zip(states) {
                row.iter_mut().for_each(|state| *state <<= 7 - p);
                *word = V::bytes_to_bits(&row);
            }
        }
    }
}
