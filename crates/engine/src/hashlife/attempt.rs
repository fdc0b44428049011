//! One attempt at a step: pad the root, set the threads on it, and take the result as the new root.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;
use std::time::Duration;

use web_time::Instant;

use super::method::{Conditions, Method, Work};
use super::node::{BASE_LEVEL, EMPTY, Id, Quadrants, pair};
use super::recursion::{self, Member};
use super::state::{HashLife, Kind};
use super::table::Full;
use super::worker::{Meeting, Pause, Step, Worker};
use crate::control::Deadline;

/// Steps quicker than this are not worth waking other threads for.
const WORTH_SHARING: Duration = Duration::from_micros(300);
/// Work that suits the recursion has only a few independent parts at a time.
const LARGEST_TEAM: usize = 4;

impl HashLife {
    /// It may pause before the deadline, when a method's turn is over.
    pub(super) fn attempt(&mut self, step: Step, kind: Kind, deadline: Deadline) -> Result<(), Pause> {
        if self.under_way != Some((step, kind)) {
            self.abandon();
        }
        let (root, level) = self.padded_root(step, kind)?;
        let result = if kind == Kind::Pair || self.has_collected || level > recursion::HIGHEST_LEVEL {
            self.by_tasks(root, level, (step, kind), deadline)?
        } else {
            self.take_turn(root, level, step, deadline)?
        };
        self.abandon();
        self.root = if kind == Kind::Pair { self.store.layers(result) } else { [result, EMPTY] };
        self.level = level - 1;
        Ok(())
    }

    fn take_turn(&mut self, root: Id, level: u32, step: Step, deadline: Deadline) -> Result<Id, Pause> {
        let (pool, is_restless) = (&self.setting.pool, self.setting.is_restless);
        let conditions = Conditions {
            has_threads: pool.threads() > 1,
            is_far_apart: pool.is_far_apart() && !is_restless,
            used_bytes: if is_restless { u64::MAX } else { self.store.used_bytes() },
        };
        let ((method, length), before, start) = (self.turns.next(conditions), self.counts(), Instant::now());
        let deadline = deadline.at_most(if is_restless { Duration::ZERO } else { length });
        let outcome = match method {
            Method::Tasks => self.by_tasks(root, level, (step, Kind::Plain), deadline),
            Method::Alone => self.by_recursion(root, level, step, 1, deadline),
            Method::Team => self.by_recursion(root, level, step, LARGEST_TEAM, deadline),
        };
        let after = self.counts();
        let (rounds, tasks) = (after.rounds - before.rounds, after.tasks - before.tasks);
        let time = if is_restless { length } else { start.elapsed() };
        self.turns.record(Work { time, nodes: after.nodes - before.nodes, rounds, tasks }, conditions);
        outcome
    }

    fn is_worth_sharing(&self) -> bool {
        self.setting.is_restless || self.spent.iter().any(|&time| time > WORTH_SHARING)
    }

    fn by_recursion(
        &mut self,
        root: Id,
        level: u32,
        step: Step,
        most_threads: usize,
        deadline: Deadline,
    ) -> Result<Id, Pause> {
        self.abandon();
        let (team_size, deadline) = match self.setting.pool.threads().min(most_threads) {
            2.. if !self.is_worth_sharing() => (1, deadline.at_most(WORTH_SHARING)),
            threads => (threads, deadline),
        };
        let (store, kernel, outcome) = (&self.store, &*self.setting.kernel, &OnceLock::new());
        let members = (0..team_size).map(|number| Member { number, team_size, outcome });
        let mut team: Vec<_> = self.locals.iter_mut().zip(members).collect();
        self.setting.pool.each(&mut team, |(local, member)| {
            recursion::take_part((root, level), store, kernel, step, (local, *member), deadline);
        });
        *outcome.get().expect("a team has a member")
    }

    fn by_tasks(
        &mut self,
        root: Id,
        level: u32,
        (step, kind): (Step, Kind),
        deadline: Deadline,
    ) -> Result<Id, Pause> {
        let threads = if self.is_worth_sharing() { self.setting.pool.threads_at_once() } else { 1 };
        for local in &mut self.locals[..threads] {
            local.inserter.shared = threads > 1;
            local.queue.reach(level);
        }
        let (store, kernel, meeting) = (&self.store, &*self.setting.kernel, &Meeting::default());
        let mut workers: Vec<_> = (0..threads)
            .zip(&mut self.locals)
            .map(|(thread, local)| Worker { store, kernel, step, meeting, local, thread })
            .collect();
        if self.under_way.replace((step, kind)).is_none() && workers[0].result(root, level).is_none() {
            workers[0].task_for(root, level);
        }
        self.setting.pool.all_at_once(&mut workers, |worker| {
            // The others must stop after a panic too, or they would wait for ever.
            let outcome = catch_unwind(AssertUnwindSafe(|| worker.work(root, level, deadline)));
            if !matches!(outcome, Ok(Ok(()))) {
                _ = meeting.pause.set(if let Ok(Err(pause)) = outcome { pause } else { Pause::Full });
            }
            _ = outcome.map_err(resume_unwind);
        });
        workers[0].take_offer();
        workers[0]
            .result(root, level)
            .ok_or_else(|| *meeting.pause.get().expect("the threads stop early only for a pause"))
    }

    /// A root with enough empty space around the pattern for its result to hold all that the step can reach.
    fn padded_root(&mut self, step: Step, kind: Kind) -> Result<(Id, u32), Full> {
        let (store, inserter) = (&self.store, &mut self.locals[0].inserter);
        let (mut layers, mut level) = (self.root.map(|layer| store.quadrants(layer)), self.level);
        let only_middle = |quadrants: &Quadrants| {
            (0..4).all(|q| {
                store
                    .quadrants(quadrants[q])
                    .iter()
                    .enumerate()
                    .all(|(part, &id)| part == 3 - q || id == EMPTY)
            })
        };
        while level > BASE_LEVEL.max(step.full_level - 1) && layers.iter().all(only_middle) {
            (layers, level) = (layers.map(|quadrants| store.middle(quadrants)), level - 1);
        }
        // The pattern must lie in the middle quarter, and the step must move it at most an eighth.
        let (wanted, mut root) = ((level + 2).max(step.full_level + 1), [EMPTY; 2]);
        for (root, mut quadrants) in root.iter_mut().zip(layers) {
            for (q, quadrant) in quadrants.iter_mut().enumerate() {
                for _ in level..wanted {
                    *quadrant = store.join(
                        std::array::from_fn(|part| if part == 3 - q { *quadrant } else { EMPTY }),
                        inserter,
                    )?;
                }
            }
            *root = store.join(quadrants, inserter)?;
        }
        Ok((if kind == Kind::Pair { store.join(pair(root), inserter)? } else { root[0] }, wanted))
    }
}
