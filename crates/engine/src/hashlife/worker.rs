//! The recursion that works out nodes' results, as one thread runs it.
//!
//! HashLife spends its time waiting for memory, so the recursion is over *batches* of nodes of one level.
//! Each stage is done for the whole batch, and its cache misses overlap.
//!
//! All threads start at the root and run the same recursion. A thread claims the nodes of its batch.
//! Another that needs them does its other nodes first, and then joins in, so that the two divide the
//! level below between them. No thread ever waits, so none can deadlock; at worst two work out the same
//! node, and get the same id.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use lifeworks_kernel::{Kernel, Scratch};
use lifeworks_pattern::LEAF_LEVEL;
use lifeworks_pattern::tree::descend;
use lifeworks_rule::law::Phase;

use super::squares::{fourths, ninths};
use super::store::{Adder, EMPTY, Id, Quadrants, Store};
use super::table::Full;
use crate::control::{Halt, Watch};

/// The level of a node of four leaves, which the kernel advances.
pub(super) const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
/// Large enough to leave good batches for the levels below, and small enough to stay in the cache.
const MAX_BATCH: usize = 256;
/// A tag that no step has.
const CLAIMED: u64 = 1 << 32;
/// Nodes between two looks at the clock.
const CHECK_INTERVAL: u64 = 256;

/// How far one step goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    /// Nodes up to this level go twice as far as their children; those above go only as far.
    pub(super) full_level: u32,
    /// How far a node of four leaves goes.
    pub(super) base_generations: u32,
    /// That of the top-left cell of any node.
    pub(super) phase: Phase,
}

impl Step {
    /// Tells apart the results that a node of this level can have.
    fn tag(&self, level: u32) -> u64 {
        let distance =
            if level <= self.full_level { 1 } else { self.full_level << 4 | self.base_generations };
        u64::from(distance << 1 | u32::from(self.phase.odd_generation))
    }
}

/// Why the recursion stopped. Finished results stay in the table, so trying again picks up from there.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    Full,
    Halt(Halt),
}

impl From<Full> for Pause {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// What was worked out during one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) nodes: u64,
    /// Those above the full level.
    pub(super) above: u64,
    /// The highest level at which two layers that both hold something were advanced apart.
    pub(super) widest_passing: u32,
}

/// What one thread keeps between attempts.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Local {
    pub(super) adder: Adder,
    /// The nodes that the recursion was using when it stopped, for the collector to keep.
    pub(super) in_use: Vec<Id>,
    pub(super) tally: Tally,
    pub(super) scratch: Scratch,
    pub(super) squares: Vec<Quadrants>,
    /// Emptied lists, kept to spare the allocator.
    spare: Vec<Vec<Id>>,
}

pub(super) struct Worker<'a> {
    pub(super) store: &'a Store,
    pub(super) kernel: &'a Kernel,
    pub(super) step: Step,
    pub(super) watch: Watch<'a>,
    /// Set by the first thread that has to stop, for the others to follow.
    pub(super) pause: &'a OnceLock<Pause>,
    pub(super) local: &'a mut Local,
    pub(super) threads: usize,
    /// Half the threads take nodes from the other end, and so meet the rest less often.
    pub(super) backward: bool,
}

/// What is being advanced: plain squares, or pairs of layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Pair,
}

impl Worker<'_> {
    pub(super) fn list(&mut self) -> Vec<Id> {
        self.local.spare.pop().unwrap_or_default()
    }

    pub(super) fn recycle(&mut self, mut list: Vec<Id>) {
        list.clear();
        self.local.spare.push(list);
    }

    /// The nodes of the squares collected in `local.squares`, which is emptied.
    pub(super) fn join(&mut self) -> Result<Vec<Id>, Full> {
        let mut ids = self.list();
        let joined = self.store.join_all(&self.local.squares, &mut ids, &mut self.local.adder);
        self.local.squares.clear();
        joined.map(|()| ids)
    }

    /// Makes sure that each node has its result.
    pub(super) fn solve(&mut self, nodes: &[Id], level: u32, kind: Kind) -> Result<(), Pause> {
        let (store, tag) = (self.store, self.step.tag(level));
        let is_missing = |node: Id| (store.memo(node).load(Acquire) >> 32 != tag) & (node != EMPTY);
        let mut missing = self.list();
        missing.resize(nodes.len(), EMPTY);
        let mut count = 0;
        for &node in nodes {
            missing[count] = node;
            count += usize::from(is_missing(node));
        }
        missing.truncate(count);
        if self.backward {
            missing.reverse();
        }
        let mut batch = self.list();
        // First the nodes that nobody else is working on, and then the rest.
        for join_others in [false, true] {
            let (mut taken, mut deferred) = (0, 0);
            while taken < missing.len() {
                let quota = (missing.len() - taken)
                    .div_ceil(if join_others { 1 } else { self.threads })
                    .min(MAX_BATCH);
                while batch.len() < quota && taken < missing.len() {
                    let node = missing[taken];
                    taken += 1;
                    if is_missing(node) && (join_others || self.claim(node, tag)) {
                        store.quadrants(node).into_iter().for_each(|child| store.prefetch(child));
                        batch.push(node);
                    } else {
                        missing[deferred] = node;
                        deferred += 1;
                    }
                }
                if !batch.is_empty() {
                    descend(level, || self.compute(&batch, level, kind))
                        .inspect_err(|_| self.local.in_use.extend(nodes))?;
                    batch.clear();
                }
            }
            missing.truncate(deferred);
            missing.retain(|&node| is_missing(node));
            missing.sort_unstable();
            missing.dedup();
        }
        self.recycle(batch);
        self.recycle(missing);
        Ok(())
    }

    /// Whether this thread is the first to take a node on. That also weeds out repeats within a batch.
    #[inline(always)]
    fn claim(&self, node: Id, tag: u64) -> bool {
        let memo = self.store.memo(node);
        let seen = memo.load(Relaxed);
        if seen == CLAIMED || seen >> 32 == tag {
            return false;
        }
        if self.threads > 1 {
            return memo.compare_exchange(seen, CLAIMED, Relaxed, Relaxed).is_ok();
        }
        memo.store(CLAIMED, Relaxed);
        true
    }

    fn compute(&mut self, batch: &[Id], level: u32, kind: Kind) -> Result<(), Pause> {
        let results = match kind {
            Kind::Pair => self.advance_pairs(batch, level)?,
            Kind::Plain if level == BASE_LEVEL => self.advance_leaves(batch)?,
            Kind::Plain => self.advance_nodes(batch, level)?,
        };
        let tag = self.step.tag(level) << 32;
        batch
            .iter()
            .zip(&results)
            .for_each(|(&node, &result)| self.store.memo(node).store(tag | u64::from(result), Release));
        self.recycle(results);

        let tally = &mut self.local.tally;
        let before = tally.nodes;
        tally.nodes += batch.len() as u64;
        tally.above += if level > self.step.full_level { batch.len() as u64 } else { 0 };
        if before / CHECK_INTERVAL == tally.nodes / CHECK_INTERVAL {
            return Ok(());
        }
        self.pause.get().map_or_else(|| self.watch.check().map_err(Pause::Halt), |&pause| Err(pause))
    }

    fn advance_nodes(&mut self, batch: &[Id], level: u32) -> Result<Vec<Id>, Pause> {
        let (store, is_full) = (self.store, level <= self.step.full_level);
        let first = if is_full { self.overlapping(batch)? } else { self.middles(batch, level)? };
        if is_full {
            self.solve(&first, level - 1, Kind::Plain)?;
        }
        for nine in first.as_chunks::<9>().0 {
            self.local.squares.extend(fourths(if is_full {
                nine.map(|node| store.result(node))
            } else {
                *nine
            }));
        }
        let results = self.second_half(level).inspect_err(|_| self.local.in_use.extend(&first));
        self.recycle(first);
        results
    }

    fn second_half(&mut self, level: u32) -> Result<Vec<Id>, Pause> {
        let (store, second) = (self.store, self.join()?);
        self.solve(&second, level - 1, Kind::Plain)?;
        self.local
            .squares
            .extend(second.as_chunks::<4>().0.iter().map(|four| four.map(|node| store.result(node))));
        let results = self.join().inspect_err(|_| self.local.in_use.extend(&second));
        self.recycle(second);
        Ok(results?)
    }

    /// For each node, the nine overlapping nodes of half its side.
    pub(super) fn overlapping(&mut self, batch: &[Id]) -> Result<Vec<Id>, Full> {
        let store = self.store;
        for &node in batch {
            let squares = ninths(store.quadrants(node).map(|quadrant| store.quadrants(quadrant)));
            self.local.squares.extend([1, 3, 4, 5, 7].map(|i| squares[i]));
        }
        let (between, mut nines) = (self.join()?, self.list());
        for (&node, &[north, west, middle, east, south]) in batch.iter().zip(between.as_chunks().0) {
            let [nw, ne, sw, se] = store.quadrants(node);
            nines.extend([nw, north, ne, west, middle, east, sw, south, se]);
        }
        self.recycle(between);
        Ok(nines)
    }

    /// For each node, the middle halves of those nine, as they are now.
    pub(super) fn middles(&mut self, batch: &[Id], level: u32) -> Result<Vec<Id>, Full> {
        let store = self.store;
        for &node in batch {
            let parts = store.quadrants(node).map(|quadrant| store.quadrants(quadrant));
            parts.as_flattened().iter().for_each(|&part| store.prefetch(part));
            self.local.squares.extend(ninths(parts));
        }
        if level == BASE_LEVEL + 1 {
            return self.leaves_from_squares(0);
        }
        self.local.squares.iter_mut().for_each(|square| *square = store.middle(*square));
        self.join()
    }

    fn advance_leaves(&mut self, batch: &[Id]) -> Result<Vec<Id>, Full> {
        self.local.squares.extend(batch.iter().map(|&node| self.store.quadrants(node)));
        self.leaves_from_squares(self.step.base_generations)
    }

    /// The middle of each square of leaves in `local.squares`, which is emptied, some generations on.
    fn leaves_from_squares(&mut self, generations: u32) -> Result<Vec<Id>, Full> {
        let mut ids = self.list();
        let Local { squares, scratch, adder, .. } = self.local;
        let found = self.store.middle_leaves(squares, &mut ids, adder, |planes| {
            if generations > 0 {
                self.kernel.advance_squares(planes, generations, self.step.phase, scratch);
            }
        });
        squares.clear();
        found.map(|()| ids)
    }
}
