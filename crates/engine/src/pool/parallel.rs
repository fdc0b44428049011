//! The threads of one universe, or of one search.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPoolBuilder, Yield};

/// Looking for a job this often takes a few milliseconds.
const IDLE_LOOKS: u32 = 50_000;

/// Threads that start when first needed, so a small job never pays for them.
pub struct ThreadPool {
    threads: usize,
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl ThreadPool {
    /// With one thread, or where the system will start no more, the caller does all the work.
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// `None` with one thread, or where the system will start no more.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        if self.threads > 1 { self.started() } else { None }
    }

    /// Where the system will not start them all, half as many will do.
    fn started(&self) -> Option<&rayon::ThreadPool> {
        let mut counts = std::iter::successors(Some(self.threads), |&count| (count > 1).then_some(count / 2));
        let start = |count: usize| ThreadPoolBuilder::new().num_threads(count.max(1)).build().ok();
        self.pool.get_or_init(|| counts.find_map(start)).as_ref()
    }

    /// Runs `work` on one of the threads, from where [`Self::each`] is much quicker to call.
    ///
    /// Waking a thread takes longer than many a job, so the others stay awake for as long as jobs keep coming.
    pub(crate) fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        let Some(pool) = self.pool() else { return work() };
        let done = &AtomicBool::new(false);
        pool.scope(|scope| {
            let leader = rayon::current_thread_index();
            scope.spawn_broadcast(move |_, thread| {
                let mut idle = 0;
                while Some(thread.index()) != leader && idle < IDLE_LOOKS && !done.load(Relaxed) {
                    idle = if rayon::yield_now() == Some(Yield::Executed) { 0 } else { idle + 1 };
                    // With more threads than cores, the one that has the work must get its turn.
                    if idle % 64 == 63 { std::thread::yield_now() } else { std::hint::spin_loop() }
                }
            });
            let result = work();
            done.store(true, Relaxed);
            result
        })
    }

    /// How many threads [`Self::all_at_once`] has.
    pub(crate) fn threads_at_once(&self) -> usize {
        self.pool().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Runs `work` once on each thread, all at the same time.
    pub fn on_each_thread(&self, work: impl Fn() + Sync) {
        match self.pool() {
            Some(pool) => drop(pool.broadcast(|_| work())),
            None => work(),
        }
    }

    /// The same, while the caller does something else, so even a single thread is started. `work` is dropped once all
    /// of them have done it. `None` if the system will start no thread.
    pub fn in_background<R>(
        &self,
        work: impl Fn() + Send + Sync,
        meanwhile: impl FnOnce() -> R,
    ) -> Option<R> {
        Some(self.started()?.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| work());
            meanwhile()
        }))
    }

    /// Does `there` on one of the threads, and meanwhile `here`. False, with neither done, if the system will start none.
    pub(crate) fn side_by_side(&self, there: impl FnOnce() + Send, here: impl FnOnce()) -> bool {
        let both = |pool: &rayon::ThreadPool| {
            pool.in_place_scope(|scope| {
                scope.spawn(|_| there());
                here();
            })
        };
        self.started().map(both).is_some()
    }

    /// Does a job for each item, each on a thread of its own, so that they may wait for one another.
    pub(crate) fn all_at_once<T: Send>(&self, items: &mut [T], job: impl Fn(&mut T) + Send + Sync) {
        let Some(pool) = (items.len() > 1).then(|| self.pool()).flatten() else {
            return items.iter_mut().for_each(job);
        };
        let items: Vec<_> = items.iter_mut().map(Mutex::new).collect();
        pool.broadcast(|thread| {
            items
                .get(thread.index())
                .inspect(|item| job(&mut item.lock().unwrap_or_else(PoisonError::into_inner)));
        });
    }

    /// Does a job for each item, side by side if there are threads to spare. No job may wait for another.
    pub(crate) fn each<T: Send>(&self, items: &mut [T], job: impl Fn(&mut T) + Send + Sync) {
        match (items.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| items.par_iter_mut().with_max_len(1).for_each(job)),
            None => items.iter_mut().for_each(job),
        }
    }
}
