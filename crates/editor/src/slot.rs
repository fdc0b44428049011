//! A tab behind a lock of its own.
//!
//! Only a command or a look for this tab takes that lock, and no engine runs under it. All others, the autosave
//! and the list of tabs among them, read a summary that is renewed each time the lock is let go. So they never wait.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use lifeworks_layer::{Driver, Lender, Threads, Work, catching, work_for};
use web_time::Instant;

use crate::opening::Source;
use crate::stored::Autosave;
use crate::tab::Tab;
use crate::wire::Outcome;

/// While a long step has only got further, the windows hear of it no oftener than this. Each frame takes from the step.
const BETWEEN_PROGRESS: Duration = Duration::from_millis(80);

/// A panic under any of the editor's locks leaves what it guards whole, so it is no reason to give up.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Counts all that a window might want to see, and wakes those that wait for more.
pub(crate) struct Revisions {
    latest: AtomicU64,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Revisions {
    pub(crate) fn new(epoch: u64, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { latest: AtomicU64::new(epoch + 1), wake: Box::new(wake) }
    }

    pub(crate) fn latest(&self) -> u64 {
        self.latest.load(Ordering::SeqCst)
    }

    pub(crate) fn announce(&self) {
        self.latest.fetch_add(1, Ordering::SeqCst);
        (self.wake)();
    }
}

/// What can be known of a tab without waiting for it.
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) source: Source,
    pub(crate) is_edited: bool,
    pub(crate) is_blank: bool,
    pub(crate) autosave: Option<Autosave>,
}

impl Summary {
    fn of(tab: &Tab) -> Arc<Self> {
        Arc::new(Self {
            title: tab.title.clone(),
            source: tab.source,
            is_edited: tab.is_edited(),
            is_blank: tab.is_blank(),
            autosave: Autosave::of(tab),
        })
    }
}

pub(crate) struct Slot {
    tab: Mutex<Tab>,
    summary: Mutex<Arc<Summary>>,
    driver: Driver,
    /// Whether there is work that no thread could be started for.
    needs_polling: AtomicBool,
    revisions: Arc<Revisions>,
    last_announced: Mutex<Instant>,
}

impl Slot {
    pub(crate) fn new(tab: Tab, threads: Threads, revisions: Arc<Revisions>) -> Arc<Self> {
        Arc::new(Self {
            summary: Mutex::new(Summary::of(&tab)),
            tab: Mutex::new(tab),
            driver: Driver::new(threads),
            needs_polling: AtomicBool::new(false),
            revisions,
            last_announced: Mutex::new(Instant::now()),
        })
    }

    pub(crate) fn summary(&self) -> Arc<Summary> {
        locked(&self.summary).clone()
    }

    /// Reads or changes the tab, and sets about any work that it then has. A panic becomes a refusal.
    pub(crate) fn with<T>(self: &Arc<Self>, action: impl FnOnce(&mut Tab) -> Outcome<T>) -> Outcome<T> {
        let mut tab = locked(&self.tab);
        let outcome = catching(|| action(&mut tab));
        self.summarise(&tab);
        self.needs_polling.store(tab.has_work() && !self.driver.wake(self), Ordering::Relaxed);
        outcome?
    }

    fn summarise(&self, tab: &Tab) {
        let summary = Summary::of(tab);
        // Bound to a name, so that its cells are freed after the lock is.
        let _old = std::mem::replace(&mut *locked(&self.summary), summary);
    }

    /// Has the tab keep to its share of the memory, unless it is in use, and so will see to that itself.
    pub(crate) fn trim(&self) {
        if let Ok(mut tab) = self.tab.try_lock() {
            tab.layer.trim();
        }
    }

    pub(crate) fn needs_polling(&self) -> bool {
        self.needs_polling.load(Ordering::Relaxed)
    }

    /// Does some of the tab's work here, if no thread does.
    pub(crate) fn work_unless_driven(self: &Arc<Self>, budget: Duration) {
        if self.needs_polling() {
            work_for(&Arc::downgrade(self), budget);
            _ = self.with(|_| Ok(()));
        }
    }
}

impl Lender for Slot {
    fn lend(&self) -> Option<Work> {
        locked(&self.tab).lend()
    }

    fn take_back(&self, work: Work) {
        let mut tab = locked(&self.tab);
        let has_ended = work.has_ended();
        tab.take_back(work);
        self.summarise(&tab);
        drop(tab);
        let mut last_announced = locked(&self.last_announced);
        if has_ended || last_announced.elapsed() >= BETWEEN_PROGRESS {
            *last_announced = Instant::now();
            self.revisions.announce();
        }
    }
}
