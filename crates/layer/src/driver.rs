//! Doing the work of a layer that is behind a lock, on a thread if there is one to be had.

use std::io;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use crate::layer::Layer;
use crate::work::Work;

/// How often a thread tells a layer how far a long step has got.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Something that holds layers behind a lock.
pub trait Lender: Send + Sync {
    /// As [`Layer::lend`].
    fn lend(&self) -> Option<Work>;
    /// As [`Layer::take_back`].
    fn take_back(&self, work: Work);
}

impl Lender for Mutex<Layer> {
    fn lend(&self) -> Option<Work> {
        self.lock().unwrap_or_else(PoisonError::into_inner).lend()
    }

    fn take_back(&self, work: Work) {
        self.lock().unwrap_or_else(PoisonError::into_inner).take_back(work);
    }
}

/// Does a lender's work for about `budget`, and tells whether there was any. Dropping the lender stops it.
pub fn work_for(lender: &Weak<impl Lender>, budget: Duration) -> bool {
    let Some(mut work) = lender.upgrade().and_then(|lender| lender.lend()) else { return false };
    work.run(budget);
    lender.upgrade().map(|lender| lender.take_back(work)).is_some()
}

type Job = Box<dyn FnOnce() + Send>;

/// A way to start threads. The default is the system's with the feature `threads`, and otherwise none.
#[derive(Clone)]
pub struct Threads(Arc<dyn Fn(Job) -> io::Result<()> + Send + Sync>);

impl Threads {
    /// Threads that `spawn` starts.
    pub fn new(spawn: impl Fn(Job) -> io::Result<()> + Send + Sync + 'static) -> Self {
        Self(Arc::new(spawn))
    }

    /// No thread ever starts.
    pub fn none() -> Self {
        Self::new(|_| Err(io::ErrorKind::Unsupported.into()))
    }
}

impl Default for Threads {
    #[cfg(feature = "threads")]
    fn default() -> Self {
        Self::new(|job| {
            let thread = std::thread::Builder::new().name("layer".to_owned()).spawn(|| {
                // Showing comes before stepping. Only on Linux is this a setting of one thread and those it starts.
                #[cfg(target_os = "linux")]
                let _ = rustix::process::nice(5);
                job();
            });
            thread.map(drop)
        })
    }

    #[cfg(not(feature = "threads"))]
    fn default() -> Self {
        Self::none()
    }
}

/// A thread for one lender. It starts when there is first work, and ends by itself when this is dropped.
pub struct Driver {
    threads: Threads,
    bell: Mutex<Option<SyncSender<()>>>,
}

impl Driver {
    /// Starts nothing yet.
    pub fn new(threads: Threads) -> Self {
        Self { threads, bell: Mutex::new(None) }
    }

    /// Has the thread do all the lender's work. If none can be started this gives false, and it is for the
    /// caller to [`work_for`] the lender; the next call tries again.
    #[must_use]
    pub fn wake(&self, lender: &Arc<impl Lender + 'static>) -> bool {
        let mut bell = self.bell.lock().unwrap_or_else(PoisonError::into_inner);
        let is_answered = |bell: &SyncSender<()>| bell.try_send(()) != Err(TrySendError::Disconnected(()));
        if bell.as_ref().is_some_and(is_answered) {
            return true;
        }
        let ((new_bell, rings), lender) = (sync_channel(1), Arc::downgrade(lender));
        let job = move || {
            for () in std::iter::once(()).chain(rings) {
                while work_for(&lender, PROGRESS_INTERVAL) {}
            }
        };
        *bell = self.threads.0(Box::new(job)).ok().map(|()| new_bell);
        bell.is_some()
    }
}
