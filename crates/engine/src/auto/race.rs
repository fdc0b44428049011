//! A stint of two engines at once. The one that is further on leads, and the universe has its cells.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use lifeworks_pattern::Pattern;
use num_bigint::BigUint;
use num_traits::Zero;
use web_time::Instant;

use super::contestant::{Contestant, Kind, Parked, as_f64};
use super::plan::Progress;
use crate::control::{Deadline, Halt};
use crate::engine::Setting;
use crate::pool::ThreadPool;

/// The rival may have this part of the memory even if the leader has taken it all.
const RIVAL_DIVISOR: u64 = 8;

/// The engine that is behind.
pub(super) struct Rival {
    state: State,
    /// By how many generations.
    lag: BigUint,
    /// One thread for the rival, and the rest for the leader.
    pools: [Arc<ThreadPool>; 2],
}

enum State {
    /// It is loaded in its first stint, while the leader goes on. The flag is that of an odd generation.
    Waiting(Kind, Pattern, bool),
    Running(Contestant),
}

#[derive(Clone, Copy)]
pub(super) struct Stint {
    pub(super) length: Duration,
    /// If not, the rival has won and runs alone.
    pub(super) is_race: bool,
    /// Whether more requests are expected, so that the rival's work is of use even if the leader finishes this one.
    pub(super) has_more_to_come: bool,
}

/// Cells for a rival to start from.
pub(super) struct Start {
    pattern: Pattern,
    odd_generation: bool,
    /// The generations by which the leader is further on.
    pub(super) lag: BigUint,
}

impl Start {
    /// `pattern` is the leader's, and `setting` has its generation.
    pub(super) fn new(pattern: Pattern, setting: &Setting) -> Self {
        Self { pattern, odd_generation: setting.odd_generation, lag: BigUint::ZERO }
    }
}

impl Rival {
    pub(super) fn new(kind: Kind, Start { pattern, odd_generation, lag }: Start, setting: &Setting) -> Self {
        let pools =
            [1, (setting.pool.threads() - 1).max(1)].map(|threads| Arc::new(ThreadPool::new(threads)));
        Self { state: State::Waiting(kind, pattern, odd_generation), lag, pools }
    }

    pub(super) fn progress(&self) -> Progress {
        Progress { lag: as_f64(&self.lag), ..self.contestant().map(Contestant::progress).unwrap_or_default() }
    }

    pub(super) fn contestant(&self) -> Option<&Contestant> {
        if let State::Running(contestant) = &self.state { Some(contestant) } else { None }
    }

    pub(super) fn into_contestant(self) -> Option<Contestant> {
        if let State::Running(contestant) = self.state { Some(contestant) } else { None }
    }

    /// The two change places if the rival gets ahead. Tells whether either was short of room.
    pub(super) fn run(
        &mut self,
        leader: &mut Contestant,
        remaining: &mut BigUint,
        Stint { length, is_race, has_more_to_come }: Stint,
        (setting, parked): (&Setting, &mut Parked),
        deadline: Deadline,
    ) -> bool {
        let used = [self.contestant().map_or(0, Contestant::bytes), leader.bytes()];
        let free = setting.memory.saturating_sub(used[0] + used[1]);
        let [own, leaders] = [0, 1].map(|side| Setting {
            pool: if is_race { &self.pools[side] } else { &setting.pool }.clone(),
            memory: (used[side] + free / 2).max(setting.memory / RIVAL_DIVISOR),
            ..setting.clone()
        });
        leader.equip(&leaders);

        let (mut own_remaining, is_over) = (&*remaining + &self.lag, &AtomicBool::new(false));
        let mut outcomes = [Ok(()); 2];
        let [leaders_outcome, own_outcome] = &mut outcomes;
        let mut follow = |length: Duration| {
            let stoppable = deadline.until(is_over);
            // Requests may be shorter than a load, which would then never be done.
            let loaded = self.load(&own, parked, if has_more_to_come { deadline } else { stoppable });
            *own_outcome = loaded.and_then(|rival| {
                rival.equip(&own);
                rival.advance(&mut own_remaining, stoppable.at_most(length))
            });
            is_over.store(true, Relaxed);
        };
        let mut lead = |deadline: Deadline| {
            *leaders_outcome = leader.advance(remaining, deadline);
            remaining.is_zero()
        };
        let lead_until_over = || {
            if lead(deadline.until(is_over)) {
                is_over.store(true, Relaxed);
            }
        };
        if !is_race {
            follow(length);
        } else if !setting.pool.side_by_side(|| follow(length), lead_until_over) {
            let start = Instant::now();
            if !lead(deadline.at_most(length)) || has_more_to_come {
                follow(start.elapsed());
            }
        }
        match &mut self.state {
            State::Running(rival) if own_remaining < *remaining => {
                std::mem::swap(rival, leader);
                self.lag = std::mem::replace(remaining, own_remaining) - &*remaining;
            }
            _ => self.lag = own_remaining - &*remaining,
        }
        outcomes.iter().any(|outcome| matches!(outcome, Err(Halt::OutOfMemory | Halt::TooWide)))
    }

    fn load(
        &mut self,
        setting: &Setting,
        parked: &mut Parked,
        deadline: Deadline,
    ) -> Result<&mut Contestant, Halt> {
        if let &State::Waiting(kind, ref pattern, odd_generation) = &self.state {
            let setting = Setting { odd_generation, ..setting.clone() };
            self.state = State::Running(Contestant::load(kind, parked, pattern, &setting, deadline)?);
        }
        match &mut self.state {
            State::Running(rival) => Ok(rival),
            State::Waiting(..) => unreachable!("it has just been loaded"),
        }
    }
}
