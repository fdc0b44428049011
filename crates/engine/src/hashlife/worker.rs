//! One thread's part in a step: claiming nodes, and sharing them with the other threads.
//!
//! HashLife spends its time waiting for memory, so it is not written as a recursion. Each unfinished node is
//! a *task*, and a *round* takes hundreds of tasks, of any levels, one stage further. Their cache misses
//! then overlap.
//!
//! A node has one owner, who has claimed it in the place of its result. Others that need it go on with their
//! other tasks, and look again from time to time. A task only ever waits for smaller nodes, so there is no
//! deadlock. A thread with nothing to do is given tasks that another has not started.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use lifeworks_kernel::{Kernel, Scratch};
use lifeworks_pattern::LEAF_LEVEL;
use lifeworks_rule::law::Phase;

use super::queue::{STAGES, Stage, TaskQueue};
use super::round::Lists;
use super::store::{CLAIMED, EMPTY, Id, Inserter, Store};
use super::stream::is_pair;
use super::table::Full;
use crate::control::{Halt, Watch};

/// The level of a node of four leaves, which the kernel advances.
pub(super) const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
/// Enough to keep the memory busy, and few enough to stay in the cache.
const ROUND_TASKS: usize = 256;
/// With fewer tasks than this, a round mostly waits for memory, and two smaller ones would be no quicker.
const WORTH_SHARING: usize = 14;
const ROUNDS_BETWEEN_CHECKS: u32 = 32;
/// How often an idle thread spins, and then yields, before it starts to sleep.
const PATIENCE: [u32; 2] = [1000, 3000];
/// The owner of a node on its way from one thread to another.
const NOBODY: u64 = CLAIMED | 0xFFFF << 32;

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
    #[inline(always)]
    fn tag(&self, level: u32) -> u64 {
        let distance =
            if level <= self.full_level { 1 } else { self.full_level << 4 | self.base_generations };
        u64::from(distance << 1 | u32::from(self.phase.odd_generation))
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
}

impl Local {
    /// Drops all tasks, and their claims.
    pub(super) fn abandon(&mut self, store: &Store) {
        if !self.queue.is_empty() {
            for task in std::mem::take(&mut self.queue).tasks {
                _ = store
                    .memo(task.node)
                    .fetch_update(Relaxed, Relaxed, |memo| (memo & CLAIMED != 0).then_some(0));
            }
        }
    }
}

/// What the threads of one attempt have in common.
#[derive(Default)]
pub(super) struct Meeting {
    /// Set by the first thread that has to stop, for the others to follow.
    pub(super) pause: OnceLock<Pause>,
    idle: AtomicUsize,
    /// Nodes and their levels, for an idle thread to take.
    offer: Mutex<Vec<(Id, u32)>>,
    has_offer: AtomicBool,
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
    #[inline(always)]
    fn own_claim(&self) -> u64 {
        CLAIMED | (self.thread as u64) << 32
    }

    /// The result of a node, if it has one for this step.
    #[inline(always)]
    pub(super) fn result(&self, node: Id, level: u32) -> Option<Id> {
        let memo = self.store.memo(node).load(Acquire);
        (memo >> 32 == self.step.tag(level) || node == EMPTY).then_some(memo as Id)
    }

    /// The task that will get a node's result, which is made if need be.
    #[inline(always)]
    pub(super) fn task_for(&mut self, node: Id, level: u32) -> u32 {
        let memo = self.store.memo(node);
        let seen = memo.load(Relaxed);
        if seen >> 32 == self.own_claim() >> 32 {
            return seen as u32;
        }
        let claim = self.own_claim() | u64::from(self.local.queue.next_number());
        let is_free = seen & CLAIMED == 0 && seen >> 32 != self.step.tag(level);
        if !self.local.inserter.shared {
            memo.store(claim, Relaxed);
        } else if !is_free || memo.compare_exchange(seen, claim, Relaxed, Relaxed).is_err() {
            return self.local.queue.add(node, level, Stage::Elsewhere);
        }
        self.start(node, level)
    }

    #[inline(always)]
    fn start(&mut self, node: Id, level: u32) -> u32 {
        let stage = match level {
            _ if is_pair(self.store.quadrants(node)) => Stage::Pair,
            BASE_LEVEL => Stage::Leaves,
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
            missing |= u32::from((memo >> 32 != tag) & (node != EMPTY)) << place;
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
        self.store.memo(task.node).store(self.step.tag(task.level) << 32 | u64::from(result), Release);
        self.local.counts.nodes += 1;
        self.local.counts.above += u64::from(task.level > self.step.full_level);
        self.local.queue.finish(number, result);
    }

    /// Works until the root has its result, or some thread has to stop.
    pub(super) fn work(&mut self, root: Id, level: u32, watch: Watch) -> Result<(), Pause> {
        let (mut rounds, mut done_since_look, mut by_stage) = (0u32, 0, Default::default());
        while self.meeting.pause.get().is_none() {
            let queue = &self.local.queue;
            if queue.ready_count() == 0 && !self.wait_for_work(root, level) {
                break;
            }
            done_since_look += self.take_round(&mut by_stage)?;
            if (1..=4 * done_since_look).contains(&self.local.queue.elsewhere.len()) {
                done_since_look = 0;
                self.look_elsewhere();
            }
            self.share();
            rounds += 1;
            if rounds.is_multiple_of(ROUNDS_BETWEEN_CHECKS) {
                watch.check().map_err(Pause::Halt)?;
            }
        }
        Ok(())
    }

    /// Tells how many tasks took part.
    fn take_round(&mut self, by_stage: &mut [Vec<u32>; STAGES]) -> Result<usize, Full> {
        let before = self.local.queue.ready_count();
        self.local.queue.take_ready(self.store.tasks_with_room.min(ROUND_TASKS), by_stage);
        let count = before - self.local.queue.ready_count();
        let outcome = self.round(by_stage);
        if outcome.is_err() {
            by_stage.iter().flatten().for_each(|&number| self.local.queue.make_ready(number));
        }
        by_stage.iter_mut().for_each(Vec::clear);

        outcome.map(|()| count)
    }

    /// Finishes the tasks whose nodes other threads have finished.
    fn look_elsewhere(&mut self) {
        let mut elsewhere = std::mem::take(&mut self.local.queue.elsewhere);
        elsewhere.retain(|&number| {
            let task = &self.local.queue.tasks[number as usize];
            self.result(task.node, task.level).map(|result| self.local.queue.finish(number, result)).is_none()
        });
        self.local.queue.elsewhere = elsewhere;
    }

    fn share(&mut self) {
        let (meeting, ready) = (self.meeting, self.local.queue.ready_count());
        if ready >= WORTH_SHARING
            && meeting.idle.load(Relaxed) > 0
            && !meeting.has_offer.load(Relaxed)
            && let Ok(mut offer) = meeting.offer.try_lock()
        {
            self.local.queue.give_away((ready / 2).min(ROUND_TASKS), &mut offer);
            offer.iter().for_each(|&(node, _)| self.store.memo(node).store(NOBODY, Relaxed));
            meeting.has_offer.store(!offer.is_empty(), Relaxed);
        }
    }

    /// Takes on whatever tasks have been given away.
    pub(super) fn take_offer(&mut self) {
        let mut offer = self.meeting.offer.lock().unwrap_or_else(PoisonError::into_inner);
        for (node, level) in offer.drain(..) {
            let number = self.start(node, level);
            self.store.memo(node).store(self.own_claim() | u64::from(number), Relaxed);
        }
        self.meeting.has_offer.store(false, Relaxed);
    }

    /// Returns when there is a task to go on with, or false when the attempt is over.
    fn wait_for_work(&mut self, root: Id, level: u32) -> bool {
        self.meeting.idle.fetch_add(1, Relaxed);
        for waited in 0u64.. {
            self.look_elsewhere();
            if self.local.queue.ready_count() == 0 && self.meeting.has_offer.load(Relaxed) {
                self.take_offer();
            }
            let is_over = self.result(root, level).is_some() || self.meeting.pause.get().is_some();
            if is_over || self.local.queue.ready_count() > 0 {
                break;
            }
            if waited % 64 == 0 {
                self.store.touch_ahead();
            }
            match PATIENCE.iter().position(|&most| waited < most.into()) {
                Some(0) => std::hint::spin_loop(),
                Some(_) => std::thread::yield_now(),
                None => std::thread::sleep(Duration::from_micros(100)),
            }
        }
        self.meeting.idle.fetch_sub(1, Relaxed);
        self.local.queue.ready_count() > 0
    }
}
