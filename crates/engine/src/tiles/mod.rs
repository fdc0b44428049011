//! The tile engine: the plane is cut into squares, and only those that may change are visited.
//!
//! A *pass* visits each awake tile once and advances it a few generations. Every tile has two buffers: a
//! pass reads one and writes the other, so threads need no locks, and the buffer being written holds the
//! tile as it was two passes ago. If no cell that a tile can see differs from two passes ago, neither
//! will its next state, which is therefore already in place: the tile *sleeps*. Empty space, still lifes
//! and period-2 ash all cost nothing.
//!
//! That argument needs passes of one length. When the length changes, all tiles are woken for two passes.
//!
//! Escaped gliders never sleep, so `escaping_ships` takes them out of the tiles. Where only a few cells change,
//! `close_up` follows them one by one.

mod awake;
mod close_up;
mod convert;
mod cycle;
mod escaping_ships;
mod pass;
mod seam;
mod ship;
mod store;

use std::sync::Arc;

use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::grid::Joins;
use lifeworks_rule::transition::Parity;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use web_time::Instant;

use self::close_up::CloseUp;
use self::cycle::CycleFinder;
use self::escaping_ships::EscapingShips;
use self::pass::Passes;
use self::store::Store;
use crate::control::{Deadline, Halt};
use crate::engine::{Engine, Running, Setting};
use crate::pool::ThreadPool;

/// Below this, a pass is quicker on one thread than shared out.
const NANOSECONDS_PER_THREAD: f64 = 2_500.0;
/// Until a visit has been timed.
const USUAL_NANOSECONDS_PER_TILE: f64 = 50.0;
const SHORT_PASSES_PER_LOOK: u64 = 32;
/// Threads that are far apart need this many times as much.
pub(crate) const WHEN_FAR_APART: f64 = 2.0;
/// A close-up is tried with no more tiles awake than this. It lasts no longer than so many passes, and pays for itself
/// after so many. After each that does not, the wait for the next doubles.
const FEW_TILES: usize = 16;
const LONGEST_CLOSE_UP: u64 = 1024;
const SHORTEST_USEFUL_CLOSE_UP: u64 = 16;
const LONGEST_WAIT: u64 = 1024;

pub(crate) struct Tiles {
    setting: Setting,
    /// The top-left cell of tile (0, 0).
    origin: (BigInt, BigInt),
    /// That of the origin, now.
    parity: Parity,
    store: Store,
    escaping: EscapingShips,
    passes: Passes,
    /// Generations in a pass, and how many such passes have been made in a row.
    streak: (u32, u64),
    /// Whether the last pass was stopped part way. It has left the cells as they were, and can be resumed.
    is_mid_pass: bool,
    /// What a visit has taken lately.
    nanoseconds_per_tile: f64,
    /// At that pace, the most tiles in a *short* pass, which is not much slower than looking at the clock.
    most_in_short_pass: usize,
    close_up: CloseUp,
    /// Passes until a close-up is next tried, and how many that was to begin with.
    close_up_wait: (u64, u64),
    cycles: CycleFinder,
    /// A number of generations after which the whole universe is known to repeat.
    period: Option<u64>,
}

impl Tiles {
    pub(crate) fn load(pattern: &Pattern, setting: Setting, deadline: Deadline) -> Result<Self, Halt> {
        let (store, origin) = convert::load(pattern, &setting, deadline)?;
        let passes = Passes::new(setting.pool.threads());
        let cycles = CycleFinder::default();
        Ok(Self {
            escaping: EscapingShips::new(&setting),
            parity: setting.parity_at(&origin.0, &origin.1),
            setting,
            origin,
            store,
            passes,
            streak: (0, 0),
            is_mid_pass: false,
            nanoseconds_per_tile: USUAL_NANOSECONDS_PER_TILE,
            most_in_short_pass: (NANOSECONDS_PER_THREAD / USUAL_NANOSECONDS_PER_TILE) as usize,
            close_up: CloseUp::default(),
            close_up_wait: (0, 0),
            cycles,
            period: None,
        })
    }

    pub(crate) fn used_bytes(&self) -> u64 {
        self.setting.memory - self.store.room()
    }

    /// Gives it other threads, and another limit, which is never less than it uses already.
    pub(crate) fn equip(&mut self, pool: &Arc<ThreadPool>, memory: u64) {
        let used = self.used_bytes();
        (self.setting.pool, self.setting.memory) = (pool.clone(), memory.max(used));
        self.store.set_room(self.setting.memory - used);
        self.passes.allow_threads(pool.threads());
    }

    /// The cells in the tiles that the last pass visited.
    pub(crate) fn awake_cells(&self) -> f64 {
        self.passes.awake_count() as f64 * self.store.layout.side.pow(2) as f64
    }

    fn longest_pass(&self) -> u32 {
        match self.setting.rule().grid.joins {
            Joins::Plane | Joins::Torus { .. } => self.setting.kernel.layout().generations,
            // Past a reversed edge the margin is a mirror image, which need not evolve as the original does.
            _ => 1,
        }
    }

    fn threads_worth_using(&self) -> usize {
        let (pool, visits) = (&self.setting.pool, self.passes.awake_count());
        if self.setting.is_restless {
            return pool.threads();
        } else if visits <= 2 * self.most_in_short_pass {
            return 1;
        }
        let busy = visits as f64 * self.nanoseconds_per_tile / NANOSECONDS_PER_THREAD;
        let busy = if pool.is_far_apart() { busy / WHEN_FAR_APART } else { busy };
        (busy as usize).clamp(1, pool.threads())
    }

    fn is_due_for_the_clock(&self) -> bool {
        self.setting.is_restless
            || self.streak.1.is_multiple_of(SHORT_PASSES_PER_LOOK)
            || !self.passes.just_disturbed.is_empty()
            || self.passes.awake_count() > self.most_in_short_pass
    }

    fn note_pace(&mut self, measured: f64, threads: usize) {
        // A pass can be slow by chance, or from the cost of sharing it, and neither is a reason to share.
        let most = if threads == 1 { 1.1 } else { 1.0 } * self.nanoseconds_per_tile;
        self.nanoseconds_per_tile = if self.streak.1 == 0 {
            measured
        } else {
            measured.min(most).max(0.9 * self.nanoseconds_per_tile)
        };
        self.most_in_short_pass = (NANOSECONDS_PER_THREAD / self.nanoseconds_per_tile.max(1.0)) as usize;
    }

    fn pass(&mut self, generations: u32, deadline: Deadline) -> Result<(), Halt> {
        let is_resumed = std::mem::take(&mut self.is_mid_pass) && self.streak.0 == generations;
        if self.streak.0 != generations {
            self.streak = (generations, 0);
            self.cycles = CycleFinder::default();
        }
        if !is_resumed {
            // A failure leaves the cells whole, but not the record of which tiles are awake.
            let prepared = self.passes.prepare(&mut self.store, &mut self.escaping, self.streak.1 < 2);
            prepared.inspect_err(|_| self.streak = (0, 0))?;
            let threads = self.threads_worth_using();
            if threads > 1 {
                self.passes.keep_in_order(&mut self.store, self.setting.is_restless);
            }
            self.passes.share_among(threads);
        }
        let (threads, visits) = (self.passes.busy_threads(), self.passes.awake_count());
        let start = (!is_resumed && self.is_due_for_the_clock()).then(Instant::now);
        let outcome = self.passes.run(&mut self.store, &self.setting, generations, self.parity, deadline);
        outcome.inspect_err(|_| self.is_mid_pass = true)?;
        if let Some(start) = start {
            self.note_pace(
                start.elapsed().as_secs_f64() * 1e9 * threads as f64 / visits.max(1) as f64,
                threads,
            );
        }
        self.streak.1 += 1;
        self.escaping.advance(generations);
        self.parity = self.parity.after(generations.into());
        Ok(())
    }

    /// Makes passes until no generations are `left`, or it has found a period.
    fn make_passes(&mut self, left: &mut u64, deadline: Deadline) -> Result<(), Halt> {
        let (layout, longest, knew_period) = (self.store.layout, self.longest_pass(), self.period.is_some());
        while *left > 0 && self.period.is_some() == knew_period {
            let generations = (*left).min(longest.into());
            self.pass(generations as u32, deadline)?;
            *left -= generations;
            if !knew_period {
                let (awake, pass, passes_left) = (self.passes.awake(), self.streak.1, || *left / generations);
                let passes = self.cycles.period(&self.store, &self.escaping, awake, pass, passes_left);
                self.period = passes.map(|passes| passes * generations);
            }
            if layout.planes > layout.state_planes && generations == layout.generations.into() {
                let passes = self.try_close_up((*left / generations).min(LONGEST_CLOSE_UP));
                self.streak.1 += passes;
                *left -= passes * generations;
            }
            if self.is_due_for_the_clock() {
                deadline.check()?;
            }
        }
        Ok(())
    }

    /// Tells how many passes it made.
    fn try_close_up(&mut self, most: u64) -> u64 {
        let most = if self.period.is_some() { most } else { most.min(CycleFinder::may_skip(self.streak.1)) };
        self.close_up_wait.0 = self.close_up_wait.0.saturating_sub(1);
        let least = if self.setting.is_restless { 0 } else { SHORTEST_USEFUL_CLOSE_UP };
        if most < least
            || self.streak.1 < 2
            || self.close_up_wait.0 > 0
            || self.passes.awake_count() > FEW_TILES
        {
            return 0;
        }
        let (store, kernel, mut disturbed) = (&mut self.store, &self.setting.kernel, Vec::new());
        // If there is no room for it, the next pass will find that too.
        let passes =
            self.close_up.advance(store, kernel, self.passes.awake(), most, &mut disturbed).unwrap_or(0);
        self.passes.just_disturbed.append(&mut disturbed);
        let wait = if passes < least { (2 * self.close_up_wait.1).clamp(1, LONGEST_WAIT) } else { 0 };
        self.close_up_wait = (wait, wait);
        passes
    }
}

impl Running for Tiles {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        while !remaining.is_zero() {
            self.period.iter().for_each(|&period| *remaining %= period);
            let most = u64::try_from(&*remaining).unwrap_or(u64::MAX);
            let mut left = most;
            let outcome = self.make_passes(&mut left, deadline);
            *remaining -= most - left;
            outcome?;
        }
        Ok(())
    }

    fn snapshot(&self) -> Pattern {
        convert::snapshot(&self.store, &self.escaping)
            .translated(self.origin.0.clone(), self.origin.1.clone())
    }

    fn summary(&self) -> (BigUint, Option<Bounds>) {
        convert::summary(&self.store, &self.escaping, &self.origin)
    }
}
