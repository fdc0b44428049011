//! One thread's tasks: claiming nodes, asking for results, and finishing.
//!
//! A node has one owner, who has claimed it in the place of its result.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use lifeworks_kernel::{Kernel, Scratch};
use lifeworks_rule::transition::Parity;

use super::lists::Lists;
use super::node::{CLAIMED, EMPTY, Id, Quadrants, is_claimed, is_pair, memo_of, tag_of};
use super::queue::{Stage, TaskQueue};
use super::store::{Inserter, Store};
use super::table::Full;
use crate::control::Halt;

/// How far one step goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    /// Nodes up to this level go twice as far as their children; those above go only as far.
    pub(super) full_level: u32,
    /// How far a node of four leaves goes.
    pub(super) base_generations: u32,
    /// That of the top-left cell of any node.
    pub(super) parity: Parity,
}

impl Step {
    /// Tells apart the results that a node of this level can have. It is never 0 or 1.
    #[inline(always)]
    pub(super) fn tag(&self, level: u32) -> u32 {
        const FULL_DISTANCE: u32 = 1;
        const BASE_GENERATION_BITS: u32 = 4;
        let step_distance = self.full_level << BASE_GENERATION_BITS | self.base_generations;
        let distance = if level <= self.full_level { FULL_DISTANCE } else { step_distance };
        distance << 1 | u32::from(self.parity.odd_generation)
    }
}

/// Why the threads stopped. Their tasks are kept, so trying again picks up from there.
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
pub(super) struct Counts {
    pub(super) nodes: u64,
    /// Those above the full level.
    pub(super) above: u64,
    /// Rounds of tasks, and the tasks in them.
    pub(super) rounds: u64,
    pub(super) tasks: u64,
    /// The highest level at which two layers that both hold something were advanced apart.
    pub(super) widest_passing: u32,
}

/// What one thread keeps between attempts.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Local {
    pub(super) inserter: Inserter,
    pub(super) queue: TaskQueue,
    pub(super) counts: Counts,
    pub(super) scratch: Scratch,
    pub(super) lists: Lists,
    /// The nodes that the recursion has lately finished between two looks at the deadline.
    pub(super) between_checks: u32,
}

impl Local {
    /// Fills `ids` with the middle of each square of leaves, some generations on.
    pub(super) fn middle_leaves(
        &mut self,
        store: &Store,
        kernel: &Kernel,
        squares: &[Quadrants],
        ids: &mut [Id],
        generations: u32,
        parity: Parity,
    ) -> Result<(), Full> {
        let Self { inserter, scratch, .. } = self;
        if store.has_patches() {
            let advance = |patches| kernel.advance_patches(patches, generations, scratch);
            return store.middle_patches(squares, ids, inserter, advance);
        }
        if generations == 0 {
            return store.present_middles(squares, ids, inserter);
        }
        let advance = |planes: &mut [_]| kernel.advance_squares(planes, generations, parity, scratch);
        store.middle_leaves(squares, ids, inserter, advance)
    }

    /// Drops all tasks, and their claims.
    pub(super) fn abandon(&mut self, store: &Store) {
        if !self.queue.is_empty() {
            for task in std::mem::take(&mut self.queue).tasks {
                _ = store
                    .memo(task.node)
                    .fetch_update(Relaxed, Relaxed, |memo| is_claimed(memo).then_some(0));
            }
        }
    }
}

/// What the threads of one attempt have in common.
#[derive(Default)]
pub(super) struct Meeting {
    /// Set by the first thread that has to stop, for the others to follow.
    pub(super) pause: OnceLock<Pause>,
    pub(super) idle: AtomicUsize,
    /// Nodes and their levels, for an idle thread to take.
    pub(super) offer: Mutex<Vec<(Id, u32)>>,
    pub(super) has_offer: AtomicBool,
}

pub(super) struct Worker<'a> {
    pub(super) store: &'a Store,
    pub(super) kernel: &'a Kernel,
    pub(super) step: Step,
    pub(super) meeting: &'a Meeting,
    pub(super) local: &'a mut Local,
    pub(super) thread: usize,
}

impl Worker<'_> {
    /// The tag of the nodes that this thread owns.
    #[inline(always)]
    pub(super) fn own_claim(&self) -> u32 {
        CLAIMED | self.thread as u32
    }

    /// The result of a node, if it has one for this step.
    #[inline(always)]
    pub(super) fn result(&self, node: Id, level: u32) -> Option<Id> {
        let memo = self.store.memo(node).load(Acquire);
        (tag_of(memo) == self.step.tag(level) || node == EMPTY).then_some(memo as Id)
    }

    /// The task that will get a node's result, which is made if need be.
    #[inline(always)]
    pub(super) fn task_for(&mut self, node: Id, level: u32) -> u32 {
        let memo = self.store.memo(node);
        let seen = memo.load(Relaxed);
        if tag_of(seen) == self.own_claim() {
            return seen as u32;
        }
        let claim = memo_of(self.own_claim(), self.local.queue.next_number());
        let is_free = !is_claimed(seen) && tag_of(seen) != self.step.tag(level);
        if !self.local.inserter.shared {
            memo.store(claim, Relaxed);
        } else if !is_free || memo.compare_exchange(seen, claim, Relaxed, Relaxed).is_err() {
            return self.local.queue.add(node, level, Stage::Elsewhere);
        }
        self.start(node, level)
    }

    #[inline(always)]
    pub(super) fn start(&mut self, node: Id, level: u32) -> u32 {
        let stage = match level {
            _ if is_pair(self.store.quadrants(node)) => Stage::Pair,
            _ if level == self.store.base_level() => Stage::Leaves,
            _ if level <= self.step.full_level => Stage::Ninths,
            _ => Stage::Middles,
        };
        self.local.queue.add(node, level, stage)
    }

    /// Has a task go on to `stage` once it has the results of some nodes, which are `down` levels lower.
    #[inline(always)]
    pub(super) fn ask<const N: usize>(&mut self, number: u32, nodes: [Id; N], down: u32, stage: Stage) {
        let task = &mut self.local.queue.tasks[number as usize];
        let (level, mut missing) = (task.level - down, 0u32);
        let tag = self.step.tag(level);
        task.stage = stage;
        // Without branches, since which nodes are new cannot be predicted.
        for (place, node) in nodes.into_iter().enumerate() {
            let memo = self.store.memo(node).load(Acquire);
            task.parts[place] = memo as Id;
            missing |= u32::from((tag_of(memo) != tag) & (node != EMPTY)) << place;
        }
        while missing != 0 {
            let place = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            let awaited = self.task_for(nodes[place], level);
            self.local.queue.wait(number, place, awaited);
        }
        self.local.queue.make_ready_unless_waiting(number);
    }

    #[inline(always)]
    pub(super) fn finish(&mut self, number: u32, result: Id) {
        let task = &self.local.queue.tasks[number as usize];
        self.store.memo(task.node).store(memo_of(self.step.tag(task.level), result), Release);
        self.local.counts.nodes += 1;
        self.local.counts.above += u64::from(task.level > self.step.full_level);
        self.local.queue.finish(number, result);
    }
}
