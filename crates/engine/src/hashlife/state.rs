//! All that the engine holds between two attempts at a step.

use std::sync::Arc;
use std::time::Duration;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::method::Turns;
use super::node::Layers;
use super::rules::base_generations;
use super::schedule::{Length, StepSchedule};
use super::store::{Inserter, Store};
use super::worker::{Counts, Local, Step};
use crate::engine::{Running, Setting};
use crate::pool::ThreadPool;

/// Shorter steps than this spend most of their time on the large squares, which every step goes through.
pub(super) const FIRST_DOUBLINGS: u32 = 6;

/// What is being advanced: plain squares, or pairs of layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Plain,
    Pair,
}

pub(crate) struct HashLife {
    pub(super) setting: Setting,
    pub(super) store: Store,
    /// Pairs in StreamLife. Otherwise the root's second layer is empty.
    pub(super) kind: Kind,
    pub(super) root: Layers,
    pub(super) level: u32,
    /// The top-left cell of the root's SE quadrant. The root grows and shrinks around it.
    pub(super) centre: (BigInt, BigInt),
    /// The nodes of the pattern that was last loaded, counting a shared one once.
    pub(crate) loaded_nodes: usize,
    pub(super) locals: Vec<Local>,
    /// What the threads have tasks for.
    pub(super) under_way: Option<(Step, Kind)>,
    pub(super) schedule: StepSchedule,
    pub(super) turns: Turns,
    /// Once memory is short, only tasks will do: the collector keeps what they hold, and so their progress.
    pub(super) has_collected: bool,
    /// Time spent on the step before, and on this one so far.
    pub(super) spent: [Duration; 2],
    pub(super) last_length: Option<Length>,
    /// Whether this step has already been started afresh for lack of memory.
    pub(super) restarted: bool,
}

impl HashLife {
    /// Gives it other threads, and another limit.
    pub(crate) fn equip(&mut self, pool: &Arc<ThreadPool>, memory: u64) {
        if pool.threads() < self.setting.pool.threads() {
            // Some tasks would have no thread.
            self.abandon();
        }
        self.locals.resize_with(self.locals.len().max(pool.threads()), Local::default);
        self.setting.pool = pool.clone();
        self.limit_memory(memory);
    }

    /// The seconds and the generations of the last step, and of the one under way so far.
    pub(crate) fn last_and_next_steps(&self, remaining: &BigUint) -> [(f64, f64); 2] {
        let next = (!remaining.is_zero()).then(|| self.schedule.next(remaining));
        let generations = |length: Option<Length>| {
            length.map_or(Some(1.0), |length| self.schedule.generations(length).to_f64()).unwrap_or(f64::MAX)
        };
        let [last_time, next_time] = self.spent.map(|time| time.as_secs_f64());
        [(last_time, generations(self.last_length)), (next_time, generations(next))]
    }

    /// The root's top-left cell.
    pub(super) fn corner(&self) -> (BigInt, BigInt) {
        let half = BigInt::from(1) << (self.level - 1);
        (&self.centre.0 - &half, &self.centre.1 - half)
    }

    fn base_generations(&self) -> u32 {
        base_generations(self.setting.rule().transition, self.store.leaf_level)
    }

    pub(super) fn step_of(&self, length: Length) -> Step {
        let transition = self.setting.rule().transition;
        let mut parity = self.setting.parity_at(&self.centre.0, &self.centre.1);
        parity.odd_generation &= transition.alternates();
        match length {
            Length::Short(base_generations) => {
                Step { full_level: self.store.leaf_level, base_generations, parity }
            }
            Length::Doubled(doublings) => Step {
                full_level: self.store.base_level() + doublings,
                base_generations: self.base_generations(),
                parity,
            },
        }
    }

    /// What all threads have done in this step so far.
    pub(super) fn counts(&self) -> Counts {
        self.locals.iter().map(|local| local.counts).fold(Counts::default(), |sum, counts| Counts {
            nodes: sum.nodes + counts.nodes,
            above: sum.above + counts.above,
            rounds: sum.rounds + counts.rounds,
            tasks: sum.tasks + counts.tasks,
            widest_passing: sum.widest_passing.max(counts.widest_passing),
        })
    }

    pub(super) fn take_counts(&mut self) -> Counts {
        let counts = self.counts();
        self.locals.iter_mut().for_each(|local| local.counts = Counts::default());
        counts
    }

    /// Frees what it can, and with `resume` keeps all that the interrupted step needs to go on.
    pub(super) fn collect(&mut self, resume: bool) -> f64 {
        self.has_collected = true;
        if !resume {
            self.abandon();
        }
        let mut roots: Vec<_> = self.root.iter_mut().collect();
        for local in &mut self.locals {
            roots.extend(local.queue.ids());
            local.inserter = Inserter::default();
        }
        self.store.collect(&mut roots, resume, &self.setting.pool)
    }

    /// Gives up the step that is under way. The results that it found stay.
    pub(super) fn abandon(&mut self) {
        self.under_way = None;
        self.locals.iter_mut().for_each(|local| local.abandon(&self.store));
    }

    pub(super) fn start_from_short_steps(&mut self) {
        self.schedule = StepSchedule::new(self.base_generations(), FIRST_DOUBLINGS);
    }

    /// Starts from short steps, which sort the gliders into their layers.
    pub(super) fn start_sorting_streams(&mut self) {
        self.schedule = StepSchedule::new(self.base_generations(), 0);
    }
}
