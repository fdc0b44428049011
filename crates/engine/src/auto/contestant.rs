//! An engine with its own copy of the cells, and the record of how it is doing.

use lifeworks_pattern::Pattern;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use web_time::Instant;

use super::plan::Progress;
use crate::control::{Deadline, Halt};
use crate::engine::{Running, Setting};
use crate::hashlife::HashLife;
use crate::tiles::Tiles;

/// A HashLife store whose cells are of no more use, but whose results may be.
pub(crate) type Parked = Option<Box<HashLife>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Tiles,
    HashLife,
}

pub(super) enum Loaded {
    Tiles(Box<Tiles>),
    HashLife(Box<HashLife>),
}

pub(super) struct Contestant {
    pub(super) engine: Loaded,
    progress: Progress,
    /// The time since it last got further, and the generations that it is working on.
    unfinished: (f64, f64),
}

pub(super) fn as_f64(number: &BigUint) -> f64 {
    number.to_f64().unwrap_or(f64::MAX).min(1e200)
}

impl Kind {
    pub(super) fn other(self) -> Self {
        if self == Self::Tiles { Self::HashLife } else { Self::Tiles }
    }
}

impl Contestant {
    /// HashLife takes the `parked` store if it succeeds. Tiles leave it its memory, unless they need that.
    pub(super) fn load(
        kind: Kind,
        parked: &mut Parked,
        pattern: &Pattern,
        setting: &Setting,
        deadline: Deadline,
    ) -> Result<Self, Halt> {
        let engine = if kind == Kind::HashLife {
            // Whether these cells are worth two layers has yet to be seen.
            parked.iter_mut().for_each(|store| store.stop_streaming());
            Loaded::HashLife(HashLife::load_into(parked, pattern, setting.clone(), deadline)?)
        } else {
            let memory =
                setting.memory.saturating_sub(parked.as_ref().map_or(0, |store| store.table_bytes()));
            match Tiles::load(pattern, Setting { memory, ..setting.clone() }, deadline) {
                Err(Halt::OutOfMemory) if parked.take().is_some() => {
                    return Self::load(kind, parked, pattern, setting, deadline);
                }
                tiles => Loaded::Tiles(Box::new(tiles?)),
            }
        };
        Ok(Self { engine, progress: Progress::default(), unfinished: (0.0, 1.0) })
    }

    pub(super) fn kind(&self) -> Kind {
        if matches!(self.engine, Loaded::Tiles(_)) { Kind::Tiles } else { Kind::HashLife }
    }

    pub(super) fn running(&self) -> &dyn Running {
        match &self.engine {
            Loaded::Tiles(tiles) => &**tiles,
            Loaded::HashLife(hashlife) => &**hashlife,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        match &self.engine {
            Loaded::Tiles(tiles) => tiles.used_bytes(),
            Loaded::HashLife(hashlife) => hashlife.table_bytes(),
        }
    }

    /// Gives it the threads and the memory of a setting.
    pub(super) fn equip(&mut self, setting: &Setting) {
        match &mut self.engine {
            Loaded::Tiles(tiles) => tiles.equip(&setting.pool, setting.memory),
            Loaded::HashLife(hashlife) => hashlife.equip(&setting.pool, setting.memory),
        }
    }

    /// Work that is not finished yet sets a bound on the pace.
    pub(super) fn progress(&self) -> Progress {
        let (unfinished, generations) = self.unfinished;
        Progress { pace: self.progress.pace.max(unfinished / generations), unfinished, ..self.progress }
    }

    pub(super) fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        let (before, start) = (remaining.clone(), Instant::now());
        let outcome = match &mut self.engine {
            Loaded::Tiles(tiles) => tiles.advance(remaining, deadline),
            Loaded::HashLife(hashlife) => hashlife.advance(remaining, deadline),
        };
        let (seconds, done) = (start.elapsed().as_secs_f64(), as_f64(&(before - &*remaining)));
        self.progress.seconds += seconds;
        self.progress.generations += done;
        match &self.engine {
            Loaded::HashLife(hashlife) => {
                let [last, next] = hashlife.last_and_next_steps(remaining);
                // Most of a short step's time goes to the large squares, which a longer one goes through only once too.
                (self.progress.pace, self.unfinished) = (last.0 / last.1.max(next.1 / 2.0), next);
            }
            Loaded::Tiles(_) if done.is_zero() => self.unfinished.0 += seconds,
            Loaded::Tiles(_) => {
                self.progress.pace = (seconds + std::mem::take(&mut self.unfinished.0)) / done
            }
        }
        outcome
    }
}
