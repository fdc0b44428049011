//! Sets of tiles to visit.

use std::hint::select_unpredictable;

use super::store::ABSENT;
use crate::bytes::gather;

/// Sixty-four tiles in a row of numbers: the first number, and a bit for each that is awake.
pub(super) type Group = (u32, u64);

#[inline(always)]
pub(super) fn members((first, mut bits): Group) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let tile = (bits != 0).then(|| first + bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        tile
    })
}

/// The part of a group from one tile on.
#[inline(always)]
pub(super) fn starting_at((first, bits): Group, tile: u32) -> Group {
    (first, bits & u64::MAX.checked_shl(tile.saturating_sub(first)).unwrap_or(0))
}

/// The tiles that have been woken for the next pass.
///
/// Each has a byte, so that waking one is a plain store. With bits, neighbours would share a word, and each
/// change to a word would wait for the last.
#[derive(Default)]
pub(super) struct Woken(Vec<u8>);

impl Woken {
    #[inline]
    pub(super) fn make_room(&mut self, tiles: usize) {
        if self.0.len() < tiles {
            self.0.resize(tiles.next_multiple_of(64), 0);
        }
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, tile: u32) {
        self.0[tile as usize] = 1;
    }

    /// Wakes each tile whose place has a bit in `chosen`.
    #[inline(always)]
    pub(super) fn wake_some(&mut self, tiles: &[u32; 9], chosen: u32) {
        let flags = &mut self.0[..];
        for (place, &tile) in tiles.iter().enumerate() {
            // In place of a tile that sleeps on, the absent one is woken.
            flags[select_unpredictable(chosen >> place & 1 == 1, tile, ABSENT) as usize] = 1;
        }
    }

    pub(super) fn contains(&self, tile: u32) -> bool {
        self.0[tile as usize] != 0
    }

    pub(super) fn remove(&mut self, tile: u32) {
        self.0[tile as usize] = 0;
    }

    /// Empties the set into a list, in order, and tells how many tiles it had.
    #[inline]
    pub(super) fn drain_into(&mut self, groups: &mut Vec<Group>) -> usize {
        let mut count = 0;
        for (number, flags) in self.0.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let words: [u64; 8] = std::array::from_fn(|word| u64::from_le_bytes(flags.as_chunks().0[word]));
            if words.iter().fold(0, |any, word| any | word) != 0 {
                *flags = [0; 64];
                let bits = words.iter().rev().fold(0, |bits, &word| bits << 8 | u64::from(gather(word)));
                groups.push((64 * number as u32, bits));
                count += bits.count_ones() as usize;
            }
        }
        count
    }

    /// Empties another set, which must be no larger, into this one.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        for (own, other) in self.0.as_chunks_mut::<64>().0.iter_mut().zip(other.0.as_chunks_mut::<64>().0) {
            if other.iter().fold(0, |any, flag| any | flag) != 0 {
                own.iter_mut().zip(other).for_each(|(own, other)| *own |= std::mem::take(other));
            }
        }
    }
}
