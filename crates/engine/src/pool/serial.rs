//! The pool of a build without threads. It has the methods of `parallel.rs`, and the caller does all the work.

/// Has no threads.
pub struct ThreadPool(());

impl ThreadPool {
    /// However many threads are asked for.
    pub fn new(_threads: usize) -> Self {
        Self(())
    }

    pub(crate) fn threads(&self) -> usize {
        1
    }

    /// Always false, with nothing done.
    pub(crate) fn side_by_side(&self, _there: impl FnOnce(), _here: impl FnOnce()) -> bool {
        false
    }

    pub(crate) fn threads_at_once(&self) -> usize {
        1
    }

    pub(crate) fn is_far_apart(&self) -> bool {
        false
    }

    /// Runs `work` once.
    pub fn on_each_thread(&self, work: impl Fn()) {
        work();
    }

    /// Always `None`, with nothing done.
    pub fn in_background<R>(&self, _work: impl Fn(), _meanwhile: impl FnOnce() -> R) -> Option<R> {
        None
    }

    pub(crate) fn all_at_once<T>(&self, items: &mut [T], job: impl Fn(&mut T)) {
        self.each(items, job);
    }

    pub(crate) fn each<T>(&self, items: &mut [T], job: impl Fn(&mut T)) {
        items.iter_mut().for_each(job);
    }
}
