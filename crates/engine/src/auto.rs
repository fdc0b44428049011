//! Choosing among tiles, HashLife and StreamLife by watching the clock.
//!
//! Tiles run at a steady pace that a few passes reveal. HashLife starts slowly and may then speed up
//! without limit, so it is run on credit: time that it takes beyond what tiles would have taken is debt,
//! and when the debt passes a budget the tiles get their turn again. Such a trial starts only if its whole
//! budget is a small share of what the run is expected to take, and each has twice the budget of the last.
//!
//! While HashLife leads, it is asked now and then whether the pattern has glider streams that pass each
//! other. If so it goes on as StreamLife, for as long as that is faster.
//!
//! In a universe that keeps its results, HashLife's store is parked while the tiles lead, if it is small enough.

use std::any::Any;
use std::time::Duration;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use web_time::Instant;

use crate::control::{Deadline, Halt};
use crate::engine::{Engine, Running, Setting};
use crate::hashlife::{self, HashLife};
use crate::tiles::Tiles;

/// The part of a run that may be lost to trying another engine.
const TRIAL_SHARE: f64 = 0.04;
/// Rough costs in seconds, used only until something has been measured, and to size the first trial.
const TILE_LOAD_PER_LEAF: f64 = 400e-9;
const TILE_STEP_PER_LEAF: f64 = 4e-9;
const WARM_UP_PER_NODE: f64 = 3e-6;
const SHORTEST_TRIAL: f64 = 3e-3;
/// Whoever has come back for more is expected to want this many times as much again.
const MORE_TO_COME: f64 = 3.0;
/// A pattern whose squares each occur this often is sure to repeat itself in time too.
const REGULAR: f64 = 3.0;
/// Enough generations for tiles to fall asleep, and then to be timed.
const PROBE_GENERATIONS: [u32; 2] = [8, 24];
/// A parked store may take this part of the memory from the tiles.
const PARKED_DIVISOR: u64 = 2;

/// A HashLife store whose cells are of no more use, but whose results may be.
pub(crate) type Parked = Option<Box<HashLife>>;
type Loader = fn(&mut Parked, &Pattern, &Setting, Deadline) -> Result<Leader, Halt>;

pub(crate) struct Auto {
    setting: Setting,
    leader: Leader,
    parked: Parked,
    /// Seconds spent in all, and how many of those were lost to failed trials.
    elapsed: f64,
    lost: f64,
    /// Seconds that tiles take for a generation, as last measured or estimated, and as measured before that.
    tile_pace: f64,
    earlier_tile_pace: f64,
    /// Seconds that tiles have spent on a pass that a deadline has interrupted.
    unfinished_pass: f64,
    /// The debt that HashLife may run up.
    budget: f64,
    /// When to think again about tiles or HashLife, and about streams.
    next_review: f64,
    next_stream_review: f64,
    /// Generations in all, and how many of those were in requests that have been finished.
    done: f64,
    finished: f64,
}

enum Leader {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>, Account),
}

/// How HashLife has done since it took over. Times are in seconds.
#[derive(Default)]
struct Account {
    debt: f64,
    generations: f64,
    /// Time since a step last finished, which is not yet debt.
    pending: f64,
    /// Time for a generation over the last steps that finished.
    last_pace: f64,
    /// The pace at which it changed to StreamLife.
    pace_without_streams: Option<f64>,
}

impl Account {
    /// The step under way is at most about as long as all before it, which bounds its pace.
    fn pace(&self) -> f64 {
        if self.generations > 0.0 {
            self.last_pace.max(self.pending / (2.0 * self.generations))
        } else {
            f64::MAX
        }
    }
}

fn as_f64(number: &BigUint) -> f64 {
    number.to_f64().unwrap_or(f64::MAX).min(1e200)
}

fn leaves(pattern: &Pattern) -> f64 {
    Frame::of(pattern).leaf_count().into()
}

/// What to report when the last engine to be tried cannot load the pattern either.
fn fits_neither(halt: Halt) -> Halt {
    if halt == Halt::TooWide { Halt::OutOfMemory } else { halt }
}

impl Leader {
    fn tiles(
        parked: &mut Parked,
        pattern: &Pattern,
        setting: &Setting,
        deadline: Deadline,
    ) -> Result<Self, Halt> {
        parked.take_if(|store| store.table_bytes() > setting.memory / PARKED_DIVISOR);
        let memory = setting.memory - parked.as_ref().map_or(0, |store| store.table_bytes());
        match Tiles::load(pattern, Setting { memory, ..setting.clone() }, deadline) {
            Err(Halt::OutOfMemory) if parked.take().is_some() => {
                Self::tiles(parked, pattern, setting, deadline)
            }
            tiles => Ok(Self::Tiles(Box::new(tiles?))),
        }
    }

    fn hashlife(
        parked: &mut Parked,
        pattern: &Pattern,
        setting: &Setting,
        deadline: Deadline,
    ) -> Result<Self, Halt> {
        // Whether these cells are worth two layers has yet to be seen.
        parked.iter_mut().for_each(|store| store.stop_streaming());
        Ok(Self::HashLife(
            HashLife::load_into(parked, pattern, setting.clone(), deadline)?,
            Account::default(),
        ))
    }
}

impl Auto {
    /// Takes the `parked` store if it succeeds.
    pub(crate) fn load(
        parked: &mut Parked,
        pattern: &Pattern,
        setting: Setting,
        generations: &BigUint,
        deadline: Deadline,
    ) -> Result<Self, Halt> {
        let start = Instant::now();
        let (leaves, nodes) = (leaves(pattern), Frame::of(pattern).distinct_nodes() as f64);
        let (tile_pace, budget) =
            (leaves * TILE_STEP_PER_LEAF, (nodes * WARM_UP_PER_NODE).max(SHORTEST_TRIAL));
        let on_tiles = leaves * TILE_LOAD_PER_LEAF + as_f64(generations) * tile_pace;
        // The estimate lets no tile sleep, so it has to be well past the mark.
        let worth_a_trial =
            TRIAL_SHARE * on_tiles > 3.0 * budget || leaves > REGULAR * nodes && on_tiles > budget / 2.0;
        let [first, second] =
            if worth_a_trial { [Leader::hashlife, Leader::tiles] } else { [Leader::tiles, Leader::hashlife] };
        let leader = first(parked, pattern, &setting, deadline)
            .or_else(|_| {
                deadline.check_last_moment().and_then(|()| second(parked, pattern, &setting, deadline))
            })
            .map_err(fits_neither)?;
        let elapsed = start.elapsed().as_secs_f64();
        let (next_review, next_stream_review) = (elapsed + SHORTEST_TRIAL, (8.0 * budget).max(0.05));
        // With that much to gain, a slow start is worth sitting out.
        let budget = if worth_a_trial { 4.0 * budget } else { budget };
        Ok(Self {
            setting,
            leader,
            parked: parked.take(),
            elapsed,
            lost: 0.0,
            tile_pace,
            earlier_tile_pace: f64::MAX,
            unfinished_pass: 0.0,
            budget,
            next_review,
            next_stream_review,
            done: 0.0,
            finished: 0.0,
        })
    }

    fn running(&self) -> &dyn Running {
        match &self.leader {
            Leader::Tiles(tiles) => &**tiles,
            Leader::HashLife(hashlife, _) => &**hashlife,
        }
    }

    /// Runs the leader for a while, and keeps the books.
    fn run_stint(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        let (before, start) = (remaining.clone(), Instant::now());
        let stint =
            if self.setting.is_restless { 0.0 } else { (self.elapsed / 4.0).max(SHORTEST_TRIAL / 6.0) };
        let deadline = deadline.at_most(Duration::from_secs_f64(stint));
        let outcome = match &mut self.leader {
            Leader::Tiles(tiles) => tiles.advance(remaining, deadline),
            Leader::HashLife(hashlife, _) => hashlife.advance(remaining, deadline),
        };
        let (seconds, done) = (start.elapsed().as_secs_f64(), before - &*remaining);
        self.elapsed += seconds;
        self.done += as_f64(&done);
        self.setting.odd_generation ^= done.bit(0);
        match &mut self.leader {
            Leader::Tiles(_) if done.is_zero() => self.unfinished_pass += seconds,
            Leader::Tiles(_) => {
                self.tile_pace = (seconds + std::mem::take(&mut self.unfinished_pass)) / as_f64(&done)
            }
            Leader::HashLife(_, account) if done.is_zero() => account.pending += seconds,
            Leader::HashLife(_, account) => {
                let (seconds, done) = (seconds + std::mem::take(&mut account.pending), as_f64(&done));
                account.debt = (account.debt + seconds - done * self.tile_pace).max(0.0);
                account.generations += done;
                account.last_pace = seconds / done;
            }
        }
        outcome
    }

    fn review(&mut self, remaining: &BigUint, deadline: Deadline) {
        let (start, remaining) = (Instant::now(), as_f64(remaining) + MORE_TO_COME * self.finished);
        match &self.leader {
            _ if self.setting.is_restless => self.take_turns(deadline),
            Leader::Tiles(_) if self.elapsed >= self.next_review => {
                self.consider_hashlife(remaining, deadline)
            }
            Leader::Tiles(_) => {}
            Leader::HashLife(_, account) => {
                let overdue = account.pending - 2.0 * account.generations * self.tile_pace;
                let in_debt = account.debt + overdue.max(0.0) > self.budget;
                if in_debt || self.elapsed >= self.next_review {
                    self.next_review = 4.0 * self.elapsed;
                    self.consider_tiles(in_debt, deadline);
                }
                if self.elapsed >= self.next_stream_review {
                    self.next_stream_review = 6.0 * self.elapsed;
                    self.consider_streams(remaining, deadline);
                }
            }
        }
        self.elapsed += start.elapsed().as_secs_f64();
    }

    /// Goes from tiles to HashLife to StreamLife and round again, as soon as each has had a turn.
    fn take_turns(&mut self, deadline: Deadline) {
        let may_stream = hashlife::cannot_stream(self.setting.rule()).is_none();
        match &mut self.leader {
            Leader::Tiles(_) if self.done == 0.0 => {}
            Leader::Tiles(_) => _ = self.change_to(Leader::hashlife, &self.snapshot(), deadline),
            Leader::HashLife(_, account) if account.generations == 0.0 => {}
            Leader::HashLife(hashlife, account) if may_stream && hashlife.engine() == Engine::HashLife => {
                // Whatever its answer, asking must leave the pattern as it was.
                hashlife.has_passing_streams(deadline.for_trial());
                _ = hashlife.start_streaming();
                *account = Account::default();
            }
            Leader::HashLife(..) => _ = self.change_to(Leader::tiles, &self.snapshot(), deadline),
        }
    }

    fn consider_hashlife(&mut self, remaining: f64, deadline: Deadline) {
        self.next_review = 1.5 * self.elapsed;
        // Chaos that is dying down makes tiles faster and faster, and then their pace says little about the rest.
        let is_steady =
            self.tile_pace > 0.95 * std::mem::replace(&mut self.earlier_tile_pace, self.tile_pace);
        let expected = self.elapsed + remaining * self.tile_pace / if is_steady { 1.0 } else { 8.0 };
        // Changing engine and back costs as much again as the debt.
        if TRIAL_SHARE * expected - self.lost >= 2.0 * self.budget {
            _ = self.change_to(Leader::hashlife, &self.snapshot(), deadline);
        }
    }

    /// Times tiles on a copy of the pattern, if that is cheap enough, and hands over if they are faster.
    fn consider_tiles(&mut self, in_debt: bool, deadline: Deadline) {
        let Leader::HashLife(hashlife, account) = &mut self.leader else { return };
        let (pace, allowed) =
            (account.pace(), if in_debt { self.elapsed } else { TRIAL_SHARE * self.elapsed });
        // Sleeping tiles make the estimate too high, but hardly by this much.
        let far_ahead = pace < self.tile_pace / 100.0;
        let probe_cost = |pace: f64| {
            pace * (TILE_LOAD_PER_LEAF / TILE_STEP_PER_LEAF
                + f64::from(PROBE_GENERATIONS.iter().sum::<u32>()))
        };
        if !in_debt && (far_ahead || probe_cost(self.tile_pace) > allowed || self.elapsed < 8.0 * self.budget)
        {
            return;
        }
        let pattern = hashlife.snapshot();
        let estimate = leaves(&pattern) * TILE_STEP_PER_LEAF;
        // While both are loaded, the tiles get what HashLife has left and a little more.
        let memory = self.setting.memory.saturating_sub(hashlife.used_bytes()) + self.setting.memory / 8;
        let measure = || tile_pace(&pattern, Setting { memory, ..self.setting.clone() }, deadline).ok();
        let measured = (probe_cost(estimate) <= allowed).then(measure).flatten();
        self.tile_pace = measured.unwrap_or(estimate);
        let debt = if in_debt { std::mem::take(&mut account.debt) + account.pending } else { 0.0 };
        if in_debt {
            self.budget = (2.0 * self.budget).max(self.elapsed / 8.0);
        }
        if measured.is_some_and(|tile_pace| tile_pace < pace)
            && self.change_to(Leader::tiles, &pattern, deadline).is_ok()
        {
            self.lost += debt;
            self.next_review = self.elapsed + 4.0 * debt;
        }
    }

    fn consider_streams(&mut self, remaining: f64, deadline: Deadline) {
        let Leader::HashLife(hashlife, account) = &mut self.leader else { return };
        match account.pace_without_streams {
            Some(before) if account.pace() > before => {
                _ = self.change_to(Leader::hashlife, &self.snapshot(), deadline)
            }
            Some(_) => {}
            None => {
                let far_to_go = remaining > 2.0 * account.generations
                    && hashlife::cannot_stream(self.setting.rule()).is_none();
                if far_to_go
                    && hashlife.has_passing_streams(deadline.for_trial())
                    && hashlife.start_streaming().is_ok()
                {
                    account.pace_without_streams = Some(account.pace());
                    self.next_stream_review = 3.0 * self.elapsed;
                    // It starts again from short steps, and needs time to warm up.
                    self.budget = self.budget.max(2.0 * self.elapsed);
                }
            }
        }
    }

    fn change_to(&mut self, load: Loader, pattern: &Pattern, deadline: Deadline) -> Result<(), Halt> {
        let may_park = |store: &HashLife| {
            self.setting.keeps_results && store.table_bytes() <= self.setting.memory / PARKED_DIVISOR
        };
        let parked_bytes = match &self.leader {
            Leader::HashLife(store, _) if may_park(store) => Some(store.table_bytes()),
            _ => None,
        };
        let memory = self.setting.memory - parked_bytes.unwrap_or(0);
        let leader = load(&mut self.parked, pattern, &Setting { memory, ..self.setting.clone() }, deadline)?;
        match (std::mem::replace(&mut self.leader, leader), &mut self.leader) {
            (Leader::HashLife(store, _), Leader::Tiles(_)) => self.parked = parked_bytes.map(|_| store),
            (_, Leader::HashLife(store, _)) => store.limit_memory(self.setting.memory),
            _ => {}
        }
        Ok(())
    }
}

fn tile_pace(pattern: &Pattern, setting: Setting, deadline: Deadline) -> Result<f64, Halt> {
    let mut tiles = Tiles::load(pattern, setting, deadline)?;
    let [settling, timed] = PROBE_GENERATIONS;
    tiles.advance(&mut settling.into(), deadline.for_trial())?;
    let start = Instant::now();
    tiles.advance(&mut timed.into(), deadline.for_trial())?;
    Ok(start.elapsed().as_secs_f64() / f64::from(timed))
}

impl Running for Auto {
    fn engine(&self) -> Engine {
        self.running().engine()
    }

    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        let mut out_of_memory_at = None;
        loop {
            self.review(remaining, deadline);
            match self.run_stint(remaining, deadline) {
                _ if remaining.is_zero() => {
                    self.finished = self.done;
                    return Ok(());
                }
                Ok(()) | Err(Halt::Deadline) => deadline.check()?,
                // What is too much for one engine may fit the other.
                Err(Halt::OutOfMemory) if out_of_memory_at.as_ref() != Some(remaining) => {
                    out_of_memory_at = Some(remaining.clone());
                    let other = if self.engine() == Engine::Tiles { Leader::hashlife } else { Leader::tiles };
                    self.change_to(other, &self.snapshot(), deadline).map_err(fits_neither)?;
                    self.next_review = 2.0 * self.elapsed;
                }
                Err(halt) => return Err(halt),
            }
        }
    }

    fn snapshot(&self) -> Pattern {
        self.running().snapshot()
    }

    fn summary(&self) -> (BigUint, Option<Bounds>) {
        self.running().summary()
    }

    fn table_bytes(&self) -> u64 {
        self.running().table_bytes() + self.parked.as_ref().map_or(0, |store| store.table_bytes())
    }

    fn limit_memory(&mut self, bytes: u64) {
        self.setting.memory = bytes;
        self.parked.take_if(|store| store.table_bytes() > bytes / PARKED_DIVISOR);
        if let Leader::HashLife(hashlife, _) = &mut self.leader {
            hashlife.limit_memory(bytes);
        }
    }

    fn into_results(self: Box<Self>) -> Option<Box<dyn Any + Send>> {
        match self.leader {
            Leader::Tiles(_) => self.parked?.into_results(),
            Leader::HashLife(hashlife, _) => hashlife.into_results(),
        }
    }
}
