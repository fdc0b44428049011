//! The threads of one universe, or of one search.

mod distance;
#[allow(unsafe_code)]
mod standby;

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon_core::ThreadPoolBuilder;

use self::distance::Distance;
use self::standby::Standby;

/// Threads that start when first needed, so a small job never pays for them.
pub struct ThreadPool {
    threads: usize,
    pool: OnceLock<Option<rayon_core::ThreadPool>>,
    standby: Mutex<(Standby, Distance)>,
}

impl ThreadPool {
    /// With one thread, or where the system will start no more, the caller does all the work.
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new(), standby: Mutex::default() }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// `None` with one thread, or where the system will start no more.
    fn pool(&self) -> Option<&rayon_core::ThreadPool> {
        if self.threads > 1 { self.started() } else { None }
    }

    /// Where the system will not start them all, half as many will do.
    fn started(&self) -> Option<&rayon_core::ThreadPool> {
        let mut counts = std::iter::successors(Some(self.threads), |&count| (count > 1).then_some(count / 2));
        let start = |count: usize| ThreadPoolBuilder::new().num_threads(count.max(1)).build().ok();
        self.pool.get_or_init(|| counts.find_map(start)).as_ref()
    }

    /// How many threads [`Self::all_at_once`] has.
    pub(crate) fn threads_at_once(&self) -> usize {
        self.pool().map_or(1, rayon_core::ThreadPool::current_num_threads)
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

    /// Does a job once for each number below `count`, on the caller and the threads that stand by. False, with nothing
    /// done, if there are none or another caller has them.
    fn share(&self, count: usize, job: &(dyn Fn(usize) + Sync)) -> bool {
        let both = (count > 1).then(|| self.pool().zip(self.standby.try_lock().ok())).flatten();
        let Some((pool, mut guard)) = both else { return false };
        let (standby, distance) = &mut *guard;
        if standby.run(pool, count, job) {
            distance.update(standby, pool);
        }
        true
    }

    /// Whether the threads have lately been slow to see each other's writes.
    pub(crate) fn is_far_apart(&self) -> bool {
        self.standby.try_lock().is_ok_and(|standby| standby.1.is_far())
    }

    /// Does `there` on one of the threads, and meanwhile `here`, which may wait for it. False, with neither done, if
    /// there is no thread to spare.
    pub(crate) fn side_by_side(&self, mut there: impl FnMut() + Send, mut here: impl FnMut() + Send) -> bool {
        let jobs: [Mutex<&mut (dyn FnMut() + Send)>; 2] = [Mutex::new(&mut here), Mutex::new(&mut there)];
        self.share(jobs.len(), &|number| locked(&jobs[number])())
    }

    /// Does a job for each item, each on a thread of its own, so that they may wait for one another.
    pub(crate) fn all_at_once<T: Send>(&self, items: &mut [T], job: impl Fn(&mut T) + Send + Sync) {
        let Some(pool) = (items.len() > 1).then(|| self.pool()).flatten() else {
            return items.iter_mut().for_each(job);
        };
        _ = self.standby.try_lock().map(|mut standby| standby.0.dismiss());
        let items: Vec<_> = items.iter_mut().map(Mutex::new).collect();
        pool.broadcast(|thread| {
            items.get(thread.index()).inspect(|item| job(&mut locked(item)));
        });
    }

    /// Does a job for each item, side by side if there are threads to spare. No job may wait for another.
    pub(crate) fn each<T: Send>(&self, items: &mut [T], job: impl Fn(&mut T) + Send + Sync) {
        let parts: Vec<_> =
            items.chunks_mut(items.len().div_ceil(self.threads).max(1)).map(Mutex::new).collect();
        let do_part = |number: usize| locked(&parts[number]).iter_mut().for_each(&job);
        if !self.share(parts.len(), &do_part) {
            (0..parts.len()).for_each(do_part);
        }
    }
}

fn locked<T>(item: &Mutex<T>) -> MutexGuard<'_, T> {
    item.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_item_is_done_once_whoever_else_is_using_the_pool() {
        let pool = ThreadPool::new(3);
        let count_up = |length: usize| {
            let mut items = vec![0; length];
            (0..3000).for_each(|_| pool.each(&mut items, |item| *item += 1));
            assert_eq!(items, vec![3000; length]);
        };
        std::thread::scope(|scope| (0..6).for_each(|length| _ = scope.spawn(move || count_up(length))));
    }

    /// The pauses are about as long as a thread stands by, so some offers come just as it leaves.
    #[test]
    fn a_job_that_is_waited_for_is_always_taken_up() {
        let (pool, both) = (ThreadPool::new(2), Barrier::new(2));
        for pause in 400..700 {
            assert!(pool.side_by_side(|| _ = both.wait(), || _ = both.wait()));
            std::thread::sleep(Duration::from_micros(pause));
            if pause % 16 == 0 {
                pool.all_at_once(&mut [(); 2], |()| _ = both.wait());
            }
        }
        assert!(!ThreadPool::new(1).side_by_side(|| unreachable!(), || unreachable!()));
    }

    #[test]
    fn a_panic_on_another_thread_reaches_the_caller() {
        let (pool, both) = (ThreadPool::new(2), Barrier::new(2));
        let there = || {
            both.wait();
            panic!("on purpose");
        };
        assert!(catch_unwind(AssertUnwindSafe(|| pool.side_by_side(there, || _ = both.wait()))).is_err());
        let mut items = [0; 2];
        pool.each(&mut items, |item| *item += 1);
        assert_eq!(items, [1; 2]);
    }
}
