//! The states that a walk need not enter again, shared between its threads.
//!
//! A state is stored whole, so that two are never confused. Once the memory is full, new states push out old ones,
//! which costs only time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::numbers::mix;

const SHARDS: usize = 64;
/// A state is in one of this many entries that lie together.
const BUCKET: usize = 4;

pub(super) struct Memo {
    shards: Vec<Shard>,
    /// An entry is one more than the cost at which its state was met, or 0 if it is vacant, and then the state.
    entry_words: usize,
    max_shard_words: usize,
}

/// On a cache line of its own.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<Table>);

#[derive(Default)]
struct Table {
    words: Vec<u64>,
    buckets: usize,
    added: usize,
}

fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0, |hash, &word| mix(hash, word))
}

impl Table {
    /// The entry that holds a state, or else a vacant one, or else one to give up.
    fn entry(&mut self, state: &[u64], hash: u64) -> &mut [u64] {
        let length = state.len() + 1;
        let first = ((hash >> 8) as usize & (self.buckets - 1)) * BUCKET;
        let fits = |index: &usize| {
            let entry = &self.words[index * length..][..length];
            entry[0] == 0 || holds(entry, state)
        };
        let index = (first..first + BUCKET).find(fits).unwrap_or(first + self.added % BUCKET);
        &mut self.words[index * length..][..length]
    }

    fn grow(&mut self, entry_words: usize) {
        self.buckets = (2 * self.buckets).max(1);
        let old = std::mem::replace(&mut self.words, vec![0; self.buckets * BUCKET * entry_words]);
        for entry in old.chunks_exact(entry_words).filter(|entry| entry[0] != 0) {
            self.entry(&entry[1..], hash(&entry[1..])).copy_from_slice(entry);
        }
    }
}

fn holds(entry: &[u64], state: &[u64]) -> bool {
    entry[0] != 0 && entry[1..].iter().zip(state).all(|(one, other)| one == other)
}

impl Memo {
    pub fn new(state_words: usize, bytes: u64) -> Self {
        let max_shard_words = usize::try_from(bytes / 8 / SHARDS as u64).unwrap_or(usize::MAX);
        Self {
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
            entry_words: state_words + 1,
            max_shard_words,
        }
    }

    fn table(&self, hash: u64) -> MutexGuard<'_, Table> {
        let mut table = self.shards[hash as usize % SHARDS].0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_crowded = 2 * table.added >= table.buckets * BUCKET;
        if is_crowded && 2 * table.words.len() <= self.max_shard_words {
            table.grow(self.entry_words);
        }
        table
    }

    pub fn contains(&self, state: &[u64]) -> bool {
        let hash = hash(state);
        holds(self.table(hash).entry(state, hash), state)
    }

    /// Whether the state is new, or cheaper than it was.
    pub fn insert(&self, state: &[u64], cost: u32) -> bool {
        let (hash, mark) = (hash(state), u64::from(cost) + 1);
        let mut table = self.table(hash);
        let entry = table.entry(state, hash);
        let was_there = holds(entry, state);
        if was_there && entry[0] <= mark {
            return false;
        }
        entry[0] = mark;
        entry[1..].copy_from_slice(state);
        table.added = table.added.wrapping_add(usize::from(!was_there)) & (usize::MAX >> 1);
        true
    }
}
