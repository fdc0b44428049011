//! Numbered jobs, shared among threads until they or the time run out.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use lifeworks_engine::{Control, Engine, ThreadPool, Universe, check};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

/// Far more than any job needs. Naming a figure saves asking the system for each of them.
const ENGINE_MEMORY: u64 = 1 << 30;

/// What one experiment may spend.
pub struct Budget<'a> {
    pub jobs: u64,
    pub pool: &'a ThreadPool,
    pub control: Control,
}

impl Budget<'_> {
    /// Each thread gets a worker from `new_worker`. The results come to `record` one at a time, in no order.
    pub fn share<T, Worker: FnMut(u64) -> T>(
        &self,
        new_worker: impl Fn() -> Worker + Sync,
        record: impl FnMut(T) + Send,
    ) {
        let (next, record) = (AtomicU64::new(0), Mutex::new(record));
        let take = || {
            Some(next.fetch_add(1, Ordering::Relaxed))
                .filter(|&job| job < self.jobs && check(&self.control).is_ok())
        };
        self.pool.on_each_thread(|| {
            for result in std::iter::from_fn(take).map(new_worker()) {
                record.lock().unwrap_or_else(PoisonError::into_inner)(result);
            }
        });
    }
}

/// A universe for one job.
pub fn universe(pattern: Pattern, rule: &Rule) -> Universe {
    let builder = Universe::builder(pattern, rule.clone()).engine(Engine::Tiles);
    builder
        .threads(NonZeroUsize::MIN)
        .memory(ENGINE_MEMORY)
        .build()
        .expect("the cells were made for the rule")
}
