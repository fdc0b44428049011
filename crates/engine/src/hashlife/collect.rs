//! The collector: marks what is reachable, then slides it to the front of each table.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{EMPTY, Id, LEAF, MEMO_WORD, is_claimed, memo_of, pack, tag_of, unpack};
use super::store::Store;
use crate::pool::ThreadPool;

/// A bit for each id, and after [`Self::count`] the number of bits before each word.
struct Marks {
    bits: Vec<u64>,
    before: Vec<u32>,
}

impl Marks {
    fn new(ids: u32) -> Self {
        let mut marks = Self { bits: vec![0; (ids as usize).div_ceil(64)], before: Vec::new() };
        marks.insert(EMPTY);
        marks
    }

    fn contains(&self, id: u32) -> bool {
        self.bits[id as usize / 64] >> (id % 64) & 1 == 1
    }

    /// Whether it was new.
    fn insert(&mut self, id: u32) -> bool {
        let new = !self.contains(id);
        self.bits[id as usize / 64] |= 1 << (id % 64);
        new
    }

    fn count(&mut self) {
        self.before = self
            .bits
            .iter()
            .scan(0, |sum, word| Some(std::mem::replace(sum, *sum + word.count_ones())))
            .collect();
    }

    /// The id that a marked record gets.
    fn rank(&self, id: u32) -> Option<u32> {
        let word = id as usize / 64;
        self.contains(id).then(|| self.before[word] + (self.bits[word] & ((1 << (id % 64)) - 1)).count_ones())
    }
}

impl Store {
    /// Frees all that `roots` do not lead to, and renumbers them. Results count as leading somewhere if
    /// `keep_results` is set; either way a node keeps its result if that survives. Every thread's batches
    /// become invalid. Returns the part of the tighter table that is now free.
    pub(super) fn collect(&mut self, roots: &mut [&mut Id], keep_results: bool, pool: &ThreadPool) -> f64 {
        let demand = [self.nodes.used(), self.leaves.used()];
        let [mut nodes, mut leaves] = demand.map(Marks::new);
        // A queue, not a stack, so that each node can be prefetched long before it is read.
        let mut waiting = std::collections::VecDeque::new();
        let mut found: Vec<Id> = roots.iter().map(|root| **root).collect();
        loop {
            for id in found.drain(..) {
                if id & LEAF != 0 {
                    leaves.insert(id & !LEAF);
                } else if nodes.insert(id) {
                    waiting.push_back(id);
                }
            }
            waiting.get(64).inspect(|&&ahead| self.prefetch(ahead));
            let Some(node) = waiting.pop_front() else { break };
            found.extend(self.quadrants(node));
            let memo = self.memo(node).load(Relaxed);
            found.extend((keep_results && !is_claimed(memo)).then_some(memo as Id));
        }
        nodes.count();
        leaves.count();

        let moved = |id: Id| {
            if id & LEAF == 0 { nodes.rank(id) } else { leaves.rank(id & !LEAF).map(|id| id | LEAF) }
        };
        let kept = |id: Id| moved(id).expect("what a marked node leads to is marked");
        self.leaves.retain(|id, _| leaves.contains(id));
        self.nodes.retain(|id, record| {
            if nodes.contains(id) {
                let memo = *record[MEMO_WORD].get_mut();
                let [north, south] = pack(unpack(record).map(kept));
                let with_result = |result: Id| memo_of(tag_of(memo), result);
                let memo = if is_claimed(memo) { memo } else { moved(memo as Id).map_or(0, with_result) };
                record.iter_mut().zip([north, south, memo]).for_each(|(word, value)| *word.get_mut() = value);
            }
            nodes.contains(id)
        });
        roots.iter_mut().for_each(|root| **root = kept(**root));
        self.rebalance(demand, pool)
    }
}
