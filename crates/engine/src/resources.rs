//! What a run may use: an engine, threads and memory.

use std::num::NonZeroUsize;

use crate::Engine;

/// Threads wait for one another by spinning, so many more than this would starve those that have work.
const MAX_THREADS_PER_CORE: usize = 4;
const MAX_THREADS: usize = 1024;
/// About what a thread takes to run soups and remember their objects.
const MEMORY_FOR_SOUPS: u64 = 16 << 20;

/// What a run may use. The cells that it gives never depend on these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Resources {
    /// The default is [`Engine::Auto`].
    pub engine: Engine,
    /// The default is one for each core, and no more than four for each are started.
    pub threads: Option<NonZeroUsize>,
    /// About the most bytes that the engines may store. The default is half of what is free.
    pub memory: Option<u64>,
}

impl Resources {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// With this engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// With this many threads, or the default for `None`.
    pub fn threads(self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// With this many bytes, or the default for `None`.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }
}

pub(crate) fn thread_count(resources: Resources) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    match resources.threads.map(NonZeroUsize::get) {
        // Asking the system would take longer than many a small universe lives.
        Some(few @ ..=MAX_THREADS_PER_CORE) => few,
        Some(many) => many.min(MAX_THREADS_PER_CORE * cores()).min(MAX_THREADS),
        None => cores().min(MAX_THREADS),
    }
}

/// How many threads may each run small patterns of their own. Only their number can give way to a memory limit.
pub fn threads_for_soups(resources: Resources) -> usize {
    let that_fit = resources.memory.and_then(|bytes| usize::try_from(bytes / MEMORY_FOR_SOUPS).ok());
    thread_count(resources).min(that_fit.unwrap_or(usize::MAX)).max(1)
}

/// Half of what is free, within the limits of the process and of its control groups.
pub fn default_memory() -> u64 {
    const WHERE_UNKNOWN: u64 = 2 << 30;
    #[cfg(feature = "fs")]
    let free = crate::free_memory::free_memory(WHERE_UNKNOWN);
    #[cfg(not(feature = "fs"))]
    let free = WHERE_UNKNOWN;
    free / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soups_get_as_many_threads_as_fit() {
        let four = Resources::new().threads(NonZeroUsize::new(4));
        let counts = [None, Some(0), Some(50 << 20), Some(u64::MAX)];
        assert_eq!(counts.map(|memory| threads_for_soups(four.memory(memory))), [4, 1, 3, 4]);
    }

    #[test]
    fn threads_are_held_to_four_for_each_core() {
        let (cores, endless) = (thread_count(Resources::new()), Resources::new().threads(NonZeroUsize::MAX));
        assert_eq!([thread_count(endless), threads_for_soups(endless)], [(4 * cores).min(1024); 2]);
    }
}
