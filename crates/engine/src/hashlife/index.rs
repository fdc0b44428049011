//! The index of a table: where a key belongs, and how a new index is filled.
//!
//! It is open-addressed, and at most half full. The low bits of a 32-bit entry are a record's id and the rest are bits
//! of its hash, so a record is read only when it is almost surely the right one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::pages::prefetch;
use crate::pool::ThreadPool;

const OCCUPIED: u32 = 1 << 31;
/// What this many records fetch stays in the cache.
const RECORDS_AT_ONCE: usize = 512;
/// Fewer records are not worth sharing. Every thread has to hash them all, so more threads would gain little.
const WORTH_SHARING: usize = 1 << 13;
const MOST_THREADS: usize = 8;
/// An index that would fit our cache is not left in a far one.
const WORTH_SHARING_FAR: usize = 1 << 20;

#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    // Nodes are most of the keys, and two plain products mix four ids well enough.
    if let [north, south] = *key {
        return (north.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32) ^ south)
            .wrapping_mul(0xD6E8_FEB8_6659_FD93);
    }
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let mixed = key
        .chunks_exact(2)
        .fold(0, |seed, pair| fold(pair[0] ^ seed ^ 0x243F_6A88_85A3_08D3, pair[1] ^ 0x9319_8A2E_0370_7345));
    mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline(always)]
pub(super) fn home(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

#[inline(always)]
pub(super) fn entry(hash: u64, id: u32, id_mask: u32) -> u32 {
    hash as u32 & !id_mask | OCCUPIED | id
}

/// Those that a table has. One whose key is all zeros is a hole, unless it is the first.
pub(super) struct Records<'a> {
    pub(super) words: &'a [AtomicU64],
    pub(super) stride: usize,
    pub(super) key_words: usize,
    pub(super) id_mask: u32,
}

/// The slots that one thread fills, so that no two write to one cache line.
struct Part<'a> {
    first: usize,
    slots: &'a mut [AtomicU32],
    /// Entries that found no free slot before its end.
    overflow: Vec<u32>,
}

impl Records<'_> {
    pub(super) fn make_index(&self, index: &mut [AtomicU32], pool: &ThreadPool) {
        let is_small = self.words.len() / self.stride
            < if pool.is_far_apart() { WORTH_SHARING_FAR } else { WORTH_SHARING };
        let (slot_count, threads) =
            (index.len(), if is_small { 1 } else { pool.threads().min(MOST_THREADS) });
        let length = slot_count.div_ceil(threads);
        let part = |(first, slots)| Part { first, slots, overflow: Vec::new() };
        let mut parts: Vec<_> = (0..).step_by(length).zip(index.chunks_mut(length)).map(part).collect();
        pool.each(&mut parts, |part| self.fill(part, slot_count));
        let overflow: Vec<_> =
            parts.into_iter().map(|part| (part.first + part.slots.len(), part.overflow)).collect();
        for (end, entries) in overflow {
            let free = (end..).map(|slot| &index[slot % slot_count]).filter(|slot| slot.load(Relaxed) == 0);
            entries.into_iter().zip(free).for_each(|(entry, slot)| slot.store(entry, Relaxed));
        }
    }

    fn fill(&self, Part { first, slots, overflow }: &mut Part, slot_count: usize) {
        slots.fill_with(AtomicU32::default);
        let (mut key, mut waiting, mut id) = (vec![0; self.key_words], [(0, 0); RECORDS_AT_ONCE], 0);
        for records in self.words.chunks(RECORDS_AT_ONCE * self.stride) {
            let mut count = 0;
            for record in records.chunks_exact(self.stride) {
                let (hash, any) = if self.key_words == 2 {
                    let key = [record[0].load(Relaxed), record[1].load(Relaxed)];
                    (hash(&key), key[0] | key[1])
                } else {
                    key.iter_mut().zip(record).for_each(|(key, word)| *key = word.load(Relaxed));
                    (hash(&key), key.iter().fold(0, |any, word| any | word))
                };
                let slot = home(hash, slot_count).wrapping_sub(*first);
                waiting[count % RECORDS_AT_ONCE] = (slot, entry(hash, id, self.id_mask));
                count += usize::from((slot < slots.len()) & ((any != 0) | (id == 0)));
                id += 1;
            }
            waiting[..count].iter().for_each(|&(slot, _)| prefetch(slots, slot));
            for &(home, entry) in &waiting[..count] {
                match slots[home..].iter_mut().map(AtomicU32::get_mut).find(|slot| **slot == 0) {
                    Some(slot) => *slot = entry,
                    None => overflow.push(entry),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Nearly full, so that every part overflows into the next, and the last into the first.
    #[test]
    fn every_record_is_reached_from_its_home_whoever_entered_it() {
        for (key_words, threads) in [(2, 1), (2, 3), (4, 8)] {
            let (count, id_mask) = (WORTH_SHARING as u32 + 5, u32::from(u16::MAX));
            let is_hole = |id: u32| id % 1000 == 999;
            let key = |id: u32| vec![if is_hole(id) { 0 } else { u64::from(id).pow(3) }; key_words];
            let words: Vec<_> = (0..count).flat_map(key).map(AtomicU64::new).collect();
            let mut index: Vec<_> = (0..count).map(AtomicU32::new).collect();
            Records { words: &words, stride: key_words, key_words, id_mask }
                .make_index(&mut index, &ThreadPool::new(threads));
            let index: Vec<u32> = index.into_iter().map(AtomicU32::into_inner).collect();
            for id in (0..count).filter(|&id| !is_hole(id)) {
                let hash = hash(&key(id));
                let from_home = index.iter().cycle().skip(home(hash, index.len()));
                assert!(
                    from_home.take_while(|&&slot| slot != 0).any(|&slot| slot == entry(hash, id, id_mask))
                );
            }
            assert_eq!(index.iter().filter(|&&slot| slot == 0).count(), count as usize / 1000);
        }
    }
}
