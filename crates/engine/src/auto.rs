//! Choosing between tiles and HashLife by watching the clock.
//!
//! Tiles run at a steady pace that a few passes reveal. HashLife starts slowly and may then speed up
//! without limit, so it is run on credit: time that it takes beyond what tiles would have taken is debt,
//! and when the debt passes a budget the tiles get their turn again. Such a trial starts only if its whole
//! budget is a small share of what the run is expected to take, and each has twice the budget of the last.

use std::time::{Duration, Instant};

use lifeworks_pattern::Pattern;
use lifeworks_pattern::frame::Frame;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::control::{Halt, Watch};
use crate::engine::{Engine, Running, Setting};
use crate::hashlife::HashLife;
use crate::tiles::Tiles;

/// The part of a run that may be lost to trying the other engine.
const TRIAL_SHARE: f64 = 0.05;
/// Rough costs in seconds, used only until something has been measured, and to size the first trial.
const TILE_LOAD_PER_LEAF: f64 = 150e-9;
const TILE_STEP_PER_LEAF: f64 = 4e-9;
const WARM_UP_PER_NODE: f64 = 3e-6;
const SHORTEST_TRIAL: f64 = 1e-3;
/// Enough generations for tiles to fall asleep, and then to be timed.
const PROBE_GENERATIONS: [u32; 2] = [8, 24];

pub(crate) struct Auto {
    setting: Setting,
    leader: Leader,
    /// Seconds spent in all, and how many of those were lost to failed trials.
    elapsed: f64,
    lost: f64,
    /// Seconds that tiles take for a generation, as last measured or estimated.
    tile_pace: f64,
    /// The debt that HashLife may run up.
    budget: f64,
    /// When to think of changing engine again, at the earliest.
    next_review: f64,
}

enum Leader {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>, Account),
}

/// How HashLife has done since it took over.
#[derive(Default)]
struct Account {
    debt: f64,
    generations: f64,
    /// Seconds since a step last finished, which are not yet debt.
    pending: f64,
    /// Seconds a generation over the last steps that finished.
    pace: f64,
}

fn as_f64(number: &BigUint) -> f64 {
    number.to_f64().unwrap_or(f64::MAX).min(1e200)
}

fn leaves(pattern: &Pattern) -> f64 {
    Frame::of(pattern).leaf_count().into()
}

impl Auto {
    pub(crate) fn load(pattern: &Pattern, setting: Setting, generations: &BigUint) -> Result<Self, Halt> {
        let start = Instant::now();
        let tile_pace = leaves(pattern) * TILE_STEP_PER_LEAF;
        let on_tiles = leaves(pattern) * TILE_LOAD_PER_LEAF + as_f64(generations) * tile_pace;
        let budget = (Frame::of(pattern).distinct_nodes() as f64 * WARM_UP_PER_NODE).max(SHORTEST_TRIAL);
        let tiles = || Tiles::load(pattern, setting.clone()).map(|tiles| Leader::Tiles(Box::new(tiles)));
        let hashlife = || {
            HashLife::load(pattern, setting.clone())
                .map(|engine| Leader::HashLife(Box::new(engine), Account::default()))
        };
        // The estimate lets no tile sleep, so it has to be well past the mark.
        let leader = if TRIAL_SHARE * on_tiles > 3.0 * budget {
            hashlife().or_else(|_| tiles())?
        } else {
            tiles().or_else(|_| hashlife())?
        };
        let elapsed = start.elapsed().as_secs_f64();
        Ok(Self {
            setting,
            leader,
            elapsed,
            lost: 0.0,
            tile_pace,
            budget,
            next_review: elapsed + SHORTEST_TRIAL,
        })
    }

    fn running(&self) -> &dyn Running {
        match &self.leader {
            Leader::Tiles(tiles) => &**tiles,
            Leader::HashLife(hashlife, _) => &**hashlife,
        }
    }

    /// Runs the leader for a while, and keeps the books.
    fn run_stint(&mut self, remaining: &mut BigUint, watch: Watch) -> Result<(), Halt> {
        let (before, start) = (remaining.clone(), Instant::now());
        let watch = watch.at_most(Duration::from_secs_f64((self.elapsed / 4.0).max(SHORTEST_TRIAL / 2.0)));
        let outcome = match &mut self.leader {
            Leader::Tiles(tiles) => tiles.advance(remaining, watch),
            Leader::HashLife(hashlife, _) => hashlife.advance(remaining, watch),
        };
        let (seconds, done) = (start.elapsed().as_secs_f64(), before - &*remaining);
        self.elapsed += seconds;
        self.setting.odd_generation ^= done.bit(0);
        match &mut self.leader {
            Leader::Tiles(_) if done.is_zero() => {}
            Leader::Tiles(_) => self.tile_pace = seconds / as_f64(&done),
            Leader::HashLife(_, account) if done.is_zero() => account.pending += seconds,
            Leader::HashLife(_, account) => {
                let (seconds, done) = (seconds + std::mem::take(&mut account.pending), as_f64(&done));
                account.debt = (account.debt + seconds - done * self.tile_pace).max(0.0);
                account.generations += done;
                account.pace = seconds / done;
            }
        }
        outcome
    }

    fn review(&mut self, remaining: &BigUint, watch: Watch) {
        let start = Instant::now();
        let allowance = TRIAL_SHARE * (self.elapsed + as_f64(remaining) * self.tile_pace) - self.lost;
        match &self.leader {
            Leader::Tiles(_) if self.elapsed >= self.next_review && allowance >= self.budget => {
                self.next_review = 2.0 * self.elapsed;
                _ = self.try_hashlife();
            }
            Leader::Tiles(_) => {}
            Leader::HashLife(_, account) => {
                // The step under way is at most about as long as all before it.
                let overdue = account.pending - 2.0 * account.generations * self.tile_pace;
                let in_debt = account.debt + overdue.max(0.0) > self.budget;
                if in_debt || self.elapsed >= self.next_review {
                    self.next_review = 4.0 * self.elapsed;
                    self.probe_tiles(in_debt, watch);
                }
            }
        }
        self.elapsed += start.elapsed().as_secs_f64();
    }

    fn try_hashlife(&mut self) -> Result<(), Halt> {
        let hashlife = HashLife::load(&self.running().snapshot(), self.setting.clone())?;
        self.leader = Leader::HashLife(Box::new(hashlife), Account::default());
        Ok(())
    }

    /// Times tiles on a copy of the pattern, if that is cheap enough, and hands over if they are faster.
    fn probe_tiles(&mut self, in_debt: bool, watch: Watch) {
        let Leader::HashLife(hashlife, account) = &mut self.leader else { return };
        let pace = if account.generations > 0.0 {
            account.pace.max(account.pending / (2.0 * account.generations))
        } else {
            f64::MAX
        };
        // Sleeping tiles make the estimate too high, but hardly by this much.
        if !in_debt && pace < self.tile_pace / 100.0 {
            return;
        }
        let pattern = hashlife.snapshot();
        let generations: u32 = PROBE_GENERATIONS.iter().sum();
        let cost = leaves(&pattern) * (TILE_LOAD_PER_LEAF + f64::from(generations) * TILE_STEP_PER_LEAF);
        let allowed = if in_debt { self.elapsed } else { TRIAL_SHARE * self.elapsed };
        // While both are loaded, the tiles get what HashLife has left and a little more.
        let memory = self.setting.memory.saturating_sub(hashlife.used_bytes()) + self.setting.memory / 8;
        let measured = (cost <= allowed)
            .then(|| tile_pace(&pattern, Setting { memory, ..self.setting.clone() }, watch).ok())
            .flatten();
        self.tile_pace = measured.unwrap_or(leaves(&pattern) * TILE_STEP_PER_LEAF);
        let debt = if in_debt { std::mem::take(&mut account.debt) + account.pending } else { 0.0 };
        if in_debt {
            self.budget = (2.0 * self.budget).max(self.elapsed / 8.0);
        }
        // Without debt HashLife is still warming up or doing well, and gets the benefit of the doubt.
        let settled = in_debt || self.elapsed > 8.0 * self.budget;
        if settled
            && measured.is_some_and(|tile_pace| tile_pace < pace)
            && self.hand_to_tiles(&pattern).is_ok()
        {
            self.lost += debt;
            self.next_review = self.elapsed + 4.0 * debt;
        }
    }

    fn hand_to_tiles(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.leader = Leader::Tiles(Box::new(Tiles::load(pattern, self.setting.clone())?));
        Ok(())
    }
}

fn tile_pace(pattern: &Pattern, setting: Setting, watch: Watch) -> Result<f64, Halt> {
    let mut tiles = Tiles::load(pattern, setting)?;
    let [settling, timed] = PROBE_GENERATIONS;
    tiles.advance(&mut settling.into(), watch.without_deadline())?;
    let start = Instant::now();
    tiles.advance(&mut timed.into(), watch.without_deadline())?;
    Ok(start.elapsed().as_secs_f64() / f64::from(timed))
}

impl Running for Auto {
    fn engine(&self) -> Engine {
        self.running().engine()
    }

    fn advance(&mut self, remaining: &mut BigUint, watch: Watch) -> Result<(), Halt> {
        let mut out_of_memory_at = None;
        loop {
            self.review(remaining, watch);
            match self.run_stint(remaining, watch) {
                _ if remaining.is_zero() => return Ok(()),
                Ok(()) | Err(Halt::Deadline) => watch.check()?,
                // What is too much for one engine may fit the other.
                Err(Halt::OutOfMemory) if out_of_memory_at.as_ref() != Some(remaining) => {
                    out_of_memory_at = Some(remaining.clone());
                    match self.leader {
                        Leader::Tiles(_) => self.try_hashlife(),
                        Leader::HashLife(..) => {
                            self.hand_to_tiles(&self.snapshot()).map_err(|_| Halt::OutOfMemory)
                        }
                    }?;
                    self.next_review = 2.0 * self.elapsed;
                }
                Err(halt) => return Err(halt),
            }
        }
    }

    fn snapshot(&self) -> Pattern {
        self.running().snapshot()
    }

    fn summary(&self) -> (BigUint, Option<lifeworks_pattern::Bounds>) {
        self.running().summary()
    }
}
