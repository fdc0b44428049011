//! Choosing among tiles, HashLife and StreamLife by watching the clock.
//!
//! The run is cut into *stints*. Before each, `plan` says from the times so far whether tiles should run, or HashLife,
//! or both in a race. In a universe that keeps its results, HashLife's store is parked while it does not run, if it is
//! small enough.

mod contestant;
mod plan;
mod race;
mod shape;
mod streams;

use std::any::Any;
use std::time::Duration;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigUint;
use num_traits::Zero;
use web_time::Instant;

pub(crate) use self::contestant::Parked;
use self::contestant::{Contestant, Kind, Loaded, as_f64};
use self::plan::{Plan, Progress, Shape, Standing};
use self::race::{Rival, Start, Stint};
use self::streams::Streams;
use crate::control::{Deadline, Halt};
use crate::engine::{Engine, Running, Setting};
use crate::hashlife;

/// After this many seconds, a rival starts from where the leader is.
const START_IS_KEPT: f64 = 5e-3;
/// Whoever has come back for more is expected to want this many times as much again.
const MORE_TO_COME: f64 = 3.0;
/// A parked store may take this part of the memory from the tiles.
const PARKED_DIVISOR: u64 = 2;

pub(crate) struct Auto {
    /// It has the leader's generation.
    setting: Setting,
    leader: Contestant,
    rival: Option<Rival>,
    /// The cells as they were loaded, for as long as a rival would soon catch up from there.
    start: Option<Start>,
    parked: Parked,
    standing: Standing,
    streams: Streams,
    /// Generations in all, and how many of those were in requests that have been finished.
    done: f64,
    finished: f64,
}

/// What to report when the last engine to be tried cannot load the pattern either.
fn fits_neither(halt: Halt) -> Halt {
    if halt == Halt::TooWide { Halt::OutOfMemory } else { halt }
}

fn alone(kind: Kind) -> Plan {
    if kind == Kind::Tiles { Plan::Tiles } else { Plan::HashLife }
}

impl Auto {
    /// Takes the `parked` store if it succeeds.
    pub(crate) fn load(
        parked: &mut Parked,
        pattern: &Pattern,
        setting: Setting,
        deadline: Deadline,
    ) -> Result<Self, Halt> {
        let (start, mut shape) = (Instant::now(), Shape::at_a_glance(pattern));
        let first = if shape.first_plan() == Plan::Tiles { Kind::Tiles } else { Kind::HashLife };
        parked.take_if(|store| first == Kind::Tiles && store.table_bytes() > setting.memory / PARKED_DIVISOR);
        let mut load = |kind| Contestant::load(kind, parked, pattern, &setting, deadline);
        let leader = load(first)
            .or_else(|_| deadline.check_last_moment().and_then(|()| load(first.other())))
            .map_err(fits_neither)?;
        match &leader.engine {
            Loaded::HashLife(hashlife) => shape.nodes = hashlife.loaded_nodes as f64,
            Loaded::Tiles(_) if shape.is_random => {}
            Loaded::Tiles(_) => shape.nodes = Frame::of(pattern).distinct_nodes() as f64,
        }
        let standing = Standing::new(
            alone(leader.kind()),
            shape,
            setting.pool.threads() > 1,
            start.elapsed().as_secs_f64(),
        );
        let (parked, streams) = (parked.take(), Streams::new(shape.nodes));
        let start = (!shape.is_random).then(|| Start::new(pattern.clone(), &setting));
        Ok(Self { setting, leader, rival: None, start, parked, standing, streams, done: 0.0, finished: 0.0 })
    }

    fn progress_of(&self, kind: Kind) -> Option<Progress> {
        if self.leader.kind() == kind {
            Some(self.leader.progress())
        } else {
            self.rival.as_ref().map(Rival::progress)
        }
    }

    fn review(&mut self, remaining: &BigUint, deadline: Deadline) {
        self.standing.remaining = as_f64(remaining) + MORE_TO_COME * self.finished;
        self.standing.is_far_apart = self.setting.pool.is_far_apart();
        self.standing.tiles = self.progress_of(Kind::Tiles).unwrap_or(self.standing.tiles);
        self.standing.hashlife = self.progress_of(Kind::HashLife).unwrap_or(self.standing.hashlife);
        let plan =
            if self.setting.is_restless { self.next_in_turn(deadline) } else { self.standing.next_plan() };
        if plan == Plan::Race && self.rival.is_none() {
            let start = self.start.take().unwrap_or_else(|| {
                let pattern = self.leader.running().snapshot();
                let (frame, shape) = (Frame::of(&pattern), &mut self.standing.shape);
                (shape.leaves, shape.nodes) = (frame.leaf_count().into(), frame.distinct_nodes() as f64);
                Start::new(pattern, &self.setting)
            });
            self.rival = Some(Rival::new(self.leader.kind().other(), start, &self.setting));
        }
        self.start.take_if(|_| self.standing.elapsed > START_IS_KEPT);
        self.standing.change_plan(plan);
        // A leader that has lost stays until the winner has caught up.
        if plan == alone(self.leader.kind()) {
            self.dismiss_rival();
        }
        let may_stream = !self.setting.is_restless && hashlife::cannot_stream(self.setting.rule()).is_none();
        if let Loaded::HashLife(hashlife) = &mut self.leader.engine
            && may_stream
            && self.rival.is_none()
            && self.streams.review(hashlife, self.standing.hashlife, self.standing.remaining, deadline)
        {
            _ = self.replace_leader(Kind::HashLife, deadline);
        }
    }

    /// Goes from tiles to HashLife to StreamLife and round again, by way of races, as soon as each has had a turn.
    fn next_in_turn(&mut self, deadline: Deadline) -> Plan {
        let may_stream = hashlife::cannot_stream(self.setting.rule()).is_none();
        let has_had_a_turn = self.leader.progress().generations > 0.0 && self.rival.is_none();
        match (self.standing.plan, &mut self.leader.engine) {
            (Plan::Race, _) if self.standing.before_race == Plan::Tiles => Plan::HashLife,
            (Plan::Race, _) => Plan::Tiles,
            (plan, _) if !has_had_a_turn => plan,
            (plan, Loaded::HashLife(hashlife)) if may_stream && hashlife.engine() == Engine::HashLife => {
                // Whatever its answer, asking must leave the pattern as it was.
                hashlife.has_passing_streams(deadline.for_trial());
                if hashlife.start_streaming().is_ok() { plan } else { Plan::Race }
            }
            _ => Plan::Race,
        }
    }

    fn dismiss_rival(&mut self) {
        if let Some(rival) = self.rival.take() {
            self.park(rival.into_contestant());
            self.standing.change_plan(alone(self.leader.kind()));
        }
    }

    /// Gives the leader all that a loser has had, but for its results if they are to be kept.
    fn park(&mut self, loser: Option<Contestant>) {
        if let Some(Contestant { engine: Loaded::HashLife(store), .. }) = loser {
            let is_kept =
                self.setting.keeps_results && store.table_bytes() <= self.setting.memory / PARKED_DIVISOR;
            self.parked = (is_kept && self.leader.kind() == Kind::Tiles).then_some(store);
            self.streams.restart();
        }
        let memory =
            self.setting.memory.saturating_sub(self.parked.as_ref().map_or(0, |store| store.table_bytes()));
        self.leader.equip(&Setting { memory, ..self.setting.clone() });
    }

    fn replace_leader(&mut self, kind: Kind, deadline: Deadline) -> Result<(), Halt> {
        let new = Contestant::load(
            kind,
            &mut self.parked,
            &self.leader.running().snapshot(),
            &self.setting,
            deadline,
        )?;
        let old = std::mem::replace(&mut self.leader, new);
        self.park(Some(old));
        self.standing.change_plan(alone(kind));
        Ok(())
    }

    fn run_stint(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        let before = remaining.clone();
        let length =
            Duration::from_secs_f64(if self.setting.is_restless { 0.0 } else { self.standing.stint() });
        let outcome = match &mut self.rival {
            None => self.leader.advance(remaining, deadline.at_most(length)),
            Some(rival) => {
                let (is_race, has_more_to_come) = (self.standing.plan == Plan::Race, self.finished > 0.0);
                let stint = Stint { length, is_race, has_more_to_come };
                let is_short_of_room = rival.run(
                    &mut self.leader,
                    remaining,
                    stint,
                    (&self.setting, &mut self.parked),
                    deadline,
                );
                // A leader that is short of room may do with the rival's share. If not, it will say so again.
                if is_short_of_room || self.standing.plan == alone(self.leader.kind()) {
                    self.dismiss_rival();
                }
                Ok(())
            }
        };
        let done = before - &*remaining;
        self.done += as_f64(&done);
        self.setting.odd_generation ^= done.bit(0);
        self.start.iter_mut().for_each(|start| start.lag += &done);
        outcome
    }
}

impl Running for Auto {
    fn engine(&self) -> Engine {
        self.leader.running().engine()
    }

    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        let mut out_of_memory_at = None;
        loop {
            let start = Instant::now();
            self.review(remaining, deadline);
            let outcome = self.run_stint(remaining, deadline);
            self.standing.elapsed += start.elapsed().as_secs_f64();
            match outcome {
                _ if remaining.is_zero() => {
                    self.finished = self.done;
                    return Ok(());
                }
                Ok(()) | Err(Halt::Deadline) => deadline.check()?,
                // What is too much for one engine may fit the other.
                Err(Halt::OutOfMemory) if out_of_memory_at.as_ref() != Some(remaining) => {
                    out_of_memory_at = Some(remaining.clone());
                    self.replace_leader(self.leader.kind().other(), deadline).map_err(fits_neither)?;
                }
                Err(halt) => return Err(halt),
            }
        }
    }

    fn snapshot(&self) -> Pattern {
        self.leader.running().snapshot()
    }

    fn summary(&self) -> (BigUint, Option<Bounds>) {
        self.leader.running().summary()
    }

    fn table_bytes(&self) -> u64 {
        let rival = self.rival.iter().flat_map(Rival::contestant);
        let in_use: u64 = rival.chain([&self.leader]).map(|each| each.running().table_bytes()).sum();
        in_use + self.parked.as_ref().map_or(0, |store| store.table_bytes())
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.setting.memory = bytes;
        self.parked.take_if(|store| store.table_bytes() > bytes / PARKED_DIVISOR);
        if let Loaded::HashLife(hashlife) = &mut self.leader.engine {
            hashlife.limit_memory(bytes);
        }
    }

    fn into_results(self: Box<Self>) -> Option<Box<dyn Any + Send>> {
        let mut both = self.rival.and_then(Rival::into_contestant).into_iter().chain([self.leader]);
        let store =
            both.find_map(|each| if let Loaded::HashLife(store) = each.engine { Some(store) } else { None });
        store.or(self.parked)?.into_results()
    }
}
