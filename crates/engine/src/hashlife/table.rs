//! A set of fixed-size records that gives each a 32-bit id, and that threads can add to at once.
//!
//! Records lie in one array in the order made, so an id is a place in it and related records are close. An index
//! finds them. Nothing is ever removed or moved while it is shared.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::index::{Records, entry, hash, home};
use crate::control::Halt;
use crate::pages::{HUGE_PAGE, Pages, prefetch};
use crate::pool::ThreadPool;

/// The highest bit of an id is left free, and an entry needs one bit that is always set.
pub(super) const MAX_CAPACITY: u32 = (1 << 31) - 1;
/// Ids that a thread takes at once.
const BATCH: u32 = 64;

/// What this many searches fetch stays in the cache.
const SEARCHES_AT_ONCE: usize = 512;
/// So few are quicker one after another.
const FEW_SEARCHES: usize = 2;

/// One of many keys that are looked for together.
#[derive(Clone, Copy, Default)]
pub(super) struct Search {
    hash: u64,
    /// Its place among the caller's keys.
    at: u32,
    guess: u32,
}

impl Search {
    #[inline(always)]
    pub(super) fn new(at: usize, key: &[u64]) -> Self {
        Self { hash: hash(key), at: at as u32, guess: 0 }
    }

    /// Zeroes the `ids`, and lists a search for each whose key is not all zeros.
    #[inline(always)]
    pub(super) fn for_all_but_empty<'a>(
        searches: &'a mut Vec<Self>,
        ids: &mut [u32],
        key: impl Fn(usize) -> [u64; 2],
    ) -> &'a mut [Self] {
        searches.resize(searches.len().max(ids.len()), Self::default());
        // Most squares of a sparse pattern are empty, at no rhythm that a branch could learn.
        let mut count = 0;
        for (at, id) in ids.iter_mut().enumerate() {
            let key = key(at);
            (*id, searches[count]) = (0, Self::new(at, &key));
            count += usize::from(key[0] | key[1] != 0);
        }
        &mut searches[..count]
    }
}

/// No id is left.
pub(super) struct Full;

/// Ids that one thread may use without asking. Those it never uses are holes, and hold zeros.
pub(super) type Batch = Range<u32>;

/// Id 0 is the record whose key is all zeros.
pub(super) struct Table {
    words: Pages<AtomicU64>,
    index: Pages<AtomicU32>,
    notes: Pages<AtomicU64>,
    note_words: usize,
    /// Words in a record, and how many of them are its key. The rest start as 0.
    stride: usize,
    key_words: usize,
    capacity: u32,
    id_mask: u32,
    used: Padded,
}

/// On a cache line of its own, so that counting does not disturb threads that read the other fields.
#[repr(align(128))]
struct Padded(AtomicU32);

impl Table {
    /// `key_words` must be even.
    pub(super) fn new(
        stride: usize,
        key_words: usize,
        capacity: u32,
        pool: &ThreadPool,
    ) -> Result<Self, Halt> {
        let (words, index, notes) = (Pages::zeroed(stride)?, Pages::zeroed(1)?, Pages::zeroed(0)?);
        let mut table = Self {
            words,
            index,
            notes,
            note_words: 0,
            stride,
            key_words,
            capacity: 1,
            id_mask: 0,
            used: Padded(AtomicU32::new(1)),
        };
        table.rebuild(capacity, pool)?;
        Ok(table)
    }

    pub(super) fn bytes_per_record(&self) -> u64 {
        ((self.stride + self.note_words) * size_of::<u64>() + 2 * size_of::<u32>()) as u64
    }

    pub(super) fn capacity(&self) -> u32 {
        self.capacity
    }

    /// One more than the highest id handed out.
    pub(super) fn used(&self) -> u32 {
        self.used.0.load(Relaxed).min(self.capacity)
    }

    /// `stride` is passed in so that it can be a constant.
    #[inline(always)]
    pub(super) fn record(&self, id: u32, stride: usize) -> &[AtomicU64] {
        &self.words[id as usize * stride..][..stride]
    }

    #[inline(always)]
    pub(super) fn prefetch_record(&self, id: u32, stride: usize) {
        prefetch(&self.words, id as usize * stride);
        prefetch(&self.words, id as usize * stride + stride - 1);
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        home(hash, self.index.len())
    }

    #[inline(always)]
    fn entry(&self, hash: u64, id: u32) -> u32 {
        entry(hash, id, self.id_mask)
    }

    #[inline(always)]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.index.len() { 0 } else { slot + 1 }
    }

    #[inline(always)]
    fn prefetch_slot(&self, hash: u64) {
        prefetch(&self.index, self.home(hash));
    }

    /// Notes the record that a search will most likely end at.
    #[inline(always)]
    fn guess(&self, search: &mut Search) {
        let (home, wanted) = (self.home(search.hash), self.entry(search.hash, 0));
        let (first, second) = (self.index[home].load(Acquire), self.index[self.after(home)].load(Acquire));
        let id = (first ^ wanted).min(second ^ wanted);
        search.guess = std::hint::select_unpredictable(id <= self.id_mask, id, 0);
    }

    #[inline(always)]
    fn holds(&self, id: u32, key: &[u64], stride: usize) -> bool {
        self.record(id, stride).iter().zip(key).fold(0, |all, (word, key)| all | word.load(Relaxed) ^ key)
            == 0
    }

    /// [`Self::find`] for many keys. `found` may first be told a wrong id.
    ///
    /// A prefetch holds the processor up until its address is translated, so only a loop that does nothing
    /// else gets many of them under way at once.
    #[inline(always)]
    pub(super) fn find_all<K: AsRef<[u64]>>(
        &self,
        searches: &mut [Search],
        key: impl Fn(usize) -> K,
        stride: usize,
        batch: &mut Batch,
        shared: bool,
        mut found: impl FnMut(usize, u32),
    ) -> Result<(), Full> {
        if searches.len() <= FEW_SEARCHES {
            for &Search { hash, at, .. } in &*searches {
                found(at as usize, self.find(key(at as usize).as_ref(), hash, stride, batch, shared)?);
            }
            return Ok(());
        }
        for searches in searches.chunks_mut(SEARCHES_AT_ONCE) {
            searches.iter().for_each(|search| self.prefetch_slot(search.hash));
            searches.iter_mut().for_each(|search| self.guess(search));
            searches.iter().for_each(|search| self.prefetch_record(search.guess, stride));
            let mut missed = 0;
            for i in 0..searches.len() {
                let search = searches[i];
                found(search.at as usize, search.guess);
                searches[missed] = search;
                missed += usize::from(!self.holds(search.guess, key(search.at as usize).as_ref(), stride));
            }
            for &Search { hash, at, .. } in &searches[..missed] {
                found(at as usize, self.find(key(at as usize).as_ref(), hash, stride, batch, shared)?);
            }
        }
        Ok(())
    }

    /// The index and the records, for a quick look before [`Self::find`].
    #[inline(always)]
    pub(super) fn view<const STRIDE: usize>(&self) -> View<'_, STRIDE> {
        View { index: &self.index, records: self.words.as_chunks().0, id_mask: self.id_mask }
    }

    /// Writes to the memory a little past the last record, without changing it.
    pub(super) fn touch_ahead(&self) {
        if let Some(word) = self.words.get(self.used() as usize * self.stride + HUGE_PAGE / size_of::<u64>())
        {
            _ = word.compare_exchange(0, 0, Relaxed, Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_notes(&self, id: u32) {
        prefetch(&self.notes, id as usize * self.note_words);
    }

    /// A record's notes: words that start as 0, and are forgotten when records move.
    #[inline(always)]
    pub(super) fn notes(&self, id: u32) -> &[AtomicU64] {
        &self.notes[id as usize * self.note_words..][..self.note_words]
    }

    /// Gives every record this many words of notes, all 0.
    pub(super) fn reset_notes(&mut self, words: usize) -> Result<(), Halt> {
        (self.notes, self.note_words) = (Pages::zeroed(words.saturating_mul(self.capacity as usize))?, words);
        Ok(())
    }

    /// The id of a key, which is added if it is new.
    #[inline(always)]
    pub(super) fn find(
        &self,
        key: &[u64],
        hash: u64,
        stride: usize,
        batch: &mut Batch,
        shared: bool,
    ) -> Result<u32, Full> {
        let mut slot = self.home(hash);
        loop {
            let entry = self.index[slot].load(Acquire);
            let id = entry ^ self.entry(hash, 0);
            if id <= self.id_mask {
                if self.holds(id, key, stride) {
                    return Ok(id);
                }
            } else if entry == 0 {
                if batch.start == batch.end {
                    *batch = self.next_batch()?;
                }
                let (id, record) = (batch.start, self.record(batch.start, stride));
                record.iter().zip(key).for_each(|(word, &key)| word.store(key, Relaxed));
                if !shared {
                    self.index[slot].store(self.entry(hash, id), Release);
                } else if self.index[slot]
                    .compare_exchange(0, self.entry(hash, id), Release, Relaxed)
                    .is_err()
                {
                    // Another thread took the slot, perhaps for this very key.
                    record.iter().for_each(|word| word.store(0, Relaxed));
                    continue;
                }
                batch.start += 1;
                return Ok(id);
            }
            slot = self.after(slot);
        }
    }

    #[cold]
    fn next_batch(&self) -> Result<Batch, Full> {
        let take = |used: u32| (used + BATCH <= self.capacity).then_some(used + BATCH);
        let start = self.used.0.fetch_update(Relaxed, Relaxed, take).map_err(|_| Full)?;
        // Otherwise every thread would run into the same new page at once, and each would clear one.
        let page = |id: u32| id as usize * self.stride * size_of::<u64>() / HUGE_PAGE;
        if page(start) != page(start + BATCH) {
            self.touch_ahead();
        }
        Ok(start..start + BATCH)
    }

    /// Keeps only the records that `keep` accepts, in order, after it has had the chance to change them.
    /// Record 0 must be kept. The table must be rebuilt before it is searched again.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(u32, &mut [AtomicU64]) -> bool) {
        let (stride, used) = (self.stride, self.used() as usize);
        let mut kept = 0;
        for id in 0..used {
            if keep(id as u32, &mut self.words[id * stride..][..stride]) {
                for word in 0..stride {
                    *self.words[kept * stride + word].get_mut() = *self.words[id * stride + word].get_mut();
                }
                kept += 1;
            }
        }
        self.words[kept * stride..used * stride].fill_with(AtomicU64::default);
        self.notes[..used * self.note_words].fill_with(AtomicU64::default);
        *self.used.0.get_mut() = kept as u32;
    }

    /// Makes a new index, with room for `capacity` records. If the system refuses, the capacity stays.
    pub(super) fn rebuild(&mut self, capacity: u32, pool: &ThreadPool) -> Result<(), Halt> {
        let resized = self
            .index
            .resize((capacity as usize).saturating_mul(2))
            .and_then(|()| self.words.resize(self.stride.saturating_mul(capacity as usize)))
            .and_then(|()| self.notes.resize(self.note_words.saturating_mul(capacity as usize)));
        if resized.is_ok() {
            self.capacity = capacity;
            self.id_mask = capacity.next_power_of_two() - 1;
        }
        let used = self.used() as usize;
        let Self { ref words, ref mut index, stride, key_words, id_mask, .. } = *self;
        let records = Records { words: &words[..used * stride], stride, key_words, id_mask };
        records.make_index(index, pool);
        resized
    }
}

/// A table with all that a look-up needs at hand.
#[derive(Clone, Copy)]
pub(super) struct View<'a, const STRIDE: usize> {
    index: &'a [AtomicU32],
    records: &'a [[AtomicU64; STRIDE]],
    id_mask: u32,
}

impl<'a, const STRIDE: usize> View<'a, STRIDE> {
    #[inline(always)]
    pub(super) fn record(&self, id: u32) -> &'a [AtomicU64; STRIDE] {
        &self.records[id as usize]
    }

    /// The id of a key that is in its own slot, as most are. Otherwise any number.
    #[inline(always)]
    pub(super) fn guess(&self, key: [u64; 2]) -> u32 {
        let hash = hash(&key);
        let id = self.index[home(hash, self.index.len())].load(Acquire) ^ entry(hash, 0, self.id_mask);
        prefetch(self.records, id as usize);
        id
    }

    #[inline(always)]
    pub(super) fn holds(&self, guess: u32, [north, south]: [u64; 2]) -> bool {
        let record = self.records.get(guess as usize);
        record.is_some_and(|record| record[0].load(Relaxed) == north && record[1].load(Relaxed) == south)
    }
}
