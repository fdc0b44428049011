//! All that the engine holds between two attempts at a step.

use std::time::Duration;

use lifeworks_pattern::LEAF_LEVEL;
use num_bigint::BigInt;

use super::node::{BASE_LEVEL, Layers};
use super::rules::base_generations;
use super::schedule::{Length, StepSchedule};
use super::store::{Inserter, Store};
use super::worker::{Counts, Local, Step};
use crate::engine::Setting;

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
    pub(super) locals: Vec<Local>,
    /// What the threads have tasks for.
    pub(super) under_way: Option<(Step, Kind)>,
    pub(super) schedule: StepSchedule,
    /// Time spent on the step before, and on this one so far.
    pub(super) spent: [Duration; 2],
    /// Whether this step has already been started afresh for lack of memory.
    pub(super) restarted: bool,
}

impl HashLife {
    /// The bytes that hold nodes and leaves.
    pub(crate) fn used_bytes(&self) -> u64 {
        self.store.used_bytes()
    }

    /// The root's top-left cell.
    pub(super) fn corner(&self) -> (BigInt, BigInt) {
        let half = BigInt::from(1) << (self.level - 1);
        (&self.centre.0 - &half, &self.centre.1 - half)
    }

    pub(super) fn step_of(&self, length: Length) -> Step {
        let transition = self.setting.rule().transition;
        let mut parity = self.setting.parity_at(&self.centre.0, &self.centre.1);
        parity.odd_generation &= transition.alternates();
        match length {
            Length::Short(base_generations) => Step { full_level: LEAF_LEVEL, base_generations, parity },
            Length::Doubled(doublings) => Step {
                full_level: BASE_LEVEL + doublings,
                base_generations: base_generations(transition),
                parity,
            },
        }
    }

    pub(super) fn take_counts(&mut self) -> Counts {
        self.locals.iter_mut().map(|local| std::mem::take(&mut local.counts)).fold(
            Counts::default(),
            |sum, counts| Counts {
                nodes: sum.nodes + counts.nodes,
                above: sum.above + counts.above,
                widest_passing: sum.widest_passing.max(counts.widest_passing),
            },
        )
    }

    /// Frees what it can, and with `resume` keeps all that the interrupted step needs to go on.
    pub(super) fn collect(&mut self, resume: bool) -> f64 {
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
        self.schedule = StepSchedule::new(base_generations(self.setting.rule().transition), FIRST_DOUBLINGS);
    }

    /// Starts from short steps, which sort the gliders into their layers.
    pub(super) fn start_sorting_streams(&mut self) {
        self.schedule = StepSchedule::new(base_generations(self.setting.rule().transition), 0);
    }
}
