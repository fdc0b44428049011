//! How long one thread takes to see what another has written.
//!
//! That is about 50 ns between cores that share a cache, and five times as long between those that do not, which makes
//! fine-grained sharing a loss. The system may move a thread at any time, as may a virtual machine's host.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use super::standby::Standby;

/// A round trip that takes longer is between far threads.
const FAR: Duration = Duration::from_nanos(280);
/// While threads share work, they are timed this often. When they do not, a finding lasts this long.
const INTERVAL: Duration = Duration::from_millis(2);
const LIFETIME: Duration = Duration::from_millis(250);
/// Any trip may be held up, so most of these must be slow.
const ROUND_TRIPS: u32 = 9;
/// A thread that has not answered by then has gone to sleep, and counts as near.
const TIME_LIMIT: Duration = Duration::from_micros(20);

#[derive(Default)]
pub(super) struct Distance {
    due: Option<Instant>,
    was_far: bool,
}

impl Distance {
    pub(super) fn is_far(&self) -> bool {
        self.was_far && self.due.is_some_and(|due| due.elapsed() < LIFETIME)
    }

    /// For just after a shared job, while the other thread is still awake.
    pub(super) fn update(&mut self, standby: &mut Standby, pool: &rayon_core::ThreadPool) {
        let start = Instant::now();
        if self.due.is_some_and(|due| start < due) {
            return;
        }
        let (ball, is_far) = (AtomicU32::new(0), AtomicBool::new(false));
        standby.run(pool, 2, &|side| {
            let (mut slow_trips, mut last) = (0, start);
            for turn in (side as u32..2 * ROUND_TRIPS).step_by(2) {
                let mut spins = (1u32..).take_while(|spins| spins % 256 != 0 || start.elapsed() < TIME_LIMIT);
                if !spins.any(|_| ball.load(Relaxed) == turn) {
                    return;
                }
                ball.store(turn + 1, Relaxed);
                if side == 0 {
                    let now = Instant::now();
                    slow_trips += u32::from(now - std::mem::replace(&mut last, now) > FAR);
                }
            }
            is_far.fetch_or(slow_trips > ROUND_TRIPS / 2, Relaxed);
        });
        *self = Self { due: Some(start + INTERVAL), was_far: is_far.into_inner() };
    }
}
