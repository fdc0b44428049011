//! One thread's loop: it takes rounds until the root is done, and shares tasks with threads that have none.
//!
//! A thread that needs another's node goes on with its other tasks, and looks again from time to time. A task
//! only ever waits for smaller nodes, so there is no deadlock. A thread with nothing to do is given tasks that
//! another has not started.

use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::node::{CLAIMED, Id, memo_of};
use super::queue::STAGES;
use super::table::Full;
use super::worker::{Pause, Worker};
use crate::control::Deadline;

/// Enough to keep the memory busy, and few enough to stay in the cache.
const ROUND_TASKS: usize = 256;
/// With fewer tasks than this, a round mostly waits for memory, and two smaller ones would be no quicker.
const WORTH_SHARING: usize = 14;
const ROUNDS_BETWEEN_CHECKS: u32 = 32;
/// How often an idle thread spins, and then yields, before it starts to sleep.
const PATIENCE: [u32; 2] = [1000, 3000];
/// The owner of a node on its way from one thread to another.
const NOBODY: u32 = CLAIMED | 0xFFFF;

impl Worker<'_> {
    /// Works until the root has its result, or some thread has to stop.
    pub(super) fn work(&mut self, root: Id, level: u32, deadline: Deadline) -> Result<(), Pause> {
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
                deadline.check().map_err(Pause::Halt)?;
            }
        }
        Ok(())
    }

    /// Tells how many tasks took part.
    fn take_round(&mut self, by_stage: &mut [Vec<u32>; STAGES]) -> Result<usize, Full> {
        let before = self.local.queue.ready_count();
        self.local.queue.take_ready(self.store.tasks_with_room.min(ROUND_TASKS), by_stage);
        let count = before - self.local.queue.ready_count();
        self.local.counts.rounds += 1;
        self.local.counts.tasks += count as u64;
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
            offer.iter().for_each(|&(node, _)| self.store.memo(node).store(memo_of(NOBODY, 0), Relaxed));
            meeting.has_offer.store(!offer.is_empty(), Relaxed);
        }
    }

    /// Takes on whatever tasks have been given away.
    pub(super) fn take_offer(&mut self) {
        let mut offer = self.meeting.offer.lock().unwrap_or_else(PoisonError::into_inner);
        for (node, level) in offer.drain(..) {
            let number = self.start(node, level);
            self.store.memo(node).store(memo_of(self.own_claim(), number), Relaxed);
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
