//! Threads that stand by for the next job, and get it in a fraction of a microsecond.
//!
//! A pass over a few dozen tiles is hardly longer than rayon takes to hand out a job and hear that it is done. Here
//! that is one word for each thread. A job that has not been taken up is taken back, so nobody waits for a thread that
//! is asleep or has no core.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::{null_mut, without_provenance_mut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A thread stands by for this long after its last job, which is several times what waking it takes.
const PATIENCE: Duration = Duration::from_micros(500);
const SPINS_BETWEEN_YIELDS: u32 = 128;

/// What a slot holds, if not the address of a job that is on offer.
const FREE: *mut () = null_mut();
const TAKEN: *mut () = without_provenance_mut(1);

type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// Where one thread looks for work.
#[derive(Default)]
#[repr(align(128))]
struct Slot {
    job: AtomicPtr<()>,
    is_watched: AtomicBool,
}

#[derive(Default)]
pub(super) struct Standby(Vec<Arc<Slot>>);

/// With more threads than cores, the one that has the work must get its turn.
fn spin(spins: &mut u32) {
    *spins = (*spins + 1) % SPINS_BETWEEN_YIELDS;
    if *spins == 0 { std::thread::yield_now() } else { std::hint::spin_loop() }
}

impl Slot {
    fn watch(&self, number: usize) {
        let (mut idle_since, mut spins) = (None, 0);
        loop {
            // It looks once more after the watch has ended, so an offer that saw it still watched is not missed.
            let (is_watched, job) = (self.is_watched.load(SeqCst), self.job.load(SeqCst));
            if job > TAKEN
                && let Ok(job) = self.job.compare_exchange(job, TAKEN, Acquire, Relaxed)
            {
                // SAFETY: only `Standby::run` offers, and its `Job` lives until this slot is free again.
                unsafe { (*job.cast::<Job>())(number) };
                self.job.store(FREE, Release);
                idle_since = None;
            }
            if !is_watched {
                return;
            }
            spin(&mut spins);
            if spins == 0 && idle_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                self.is_watched.store(false, SeqCst);
            }
        }
    }
}

impl Standby {
    /// Does a job once for each number below `count`. The caller has 0, and then any that no thread has got to.
    /// Tells whether the first of the other threads took part.
    pub(super) fn run(&mut self, pool: &rayon_core::ThreadPool, count: usize, job: Job) -> bool {
        self.0.resize_with(self.0.len().max(count - 1), Arc::default);
        let (slots, panic) = (&self.0[..count - 1], Mutex::new(None));
        // Nothing may unwind past an offer.
        let job: Job = &|number| {
            if let Err(payload) = catch_unwind(AssertUnwindSafe(|| job(number))) {
                *panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(payload);
            }
        };
        let offer = std::ptr::from_ref(&job).cast_mut().cast();
        for (number, slot) in (1..).zip(slots) {
            slot.job.store(offer, SeqCst);
            if !slot.is_watched.swap(true, SeqCst) {
                let slot = slot.clone();
                pool.spawn(move || slot.watch(number));
            }
        }
        job(0);
        let was_shared = slots[0].job.load(Relaxed) != offer;
        for (number, slot) in (1..).zip(slots) {
            if slot.job.compare_exchange(offer, FREE, Relaxed, Relaxed).is_ok() {
                job(number);
            }
        }
        let mut spins = 0;
        for slot in slots {
            while slot.job.load(Acquire) != FREE {
                spin(&mut spins);
            }
        }
        panic
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .map_or(was_shared, |payload| resume_unwind(payload))
    }

    /// Gives the threads back to their pool.
    pub(super) fn dismiss(&mut self) {
        self.0.iter().for_each(|slot| slot.is_watched.store(false, SeqCst));
    }
}
