//! Stopping a run, and hearing how far it has got.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use num_bigint::BigUint;

type ProgressListener = dyn Fn(&BigUint) + Send + Sync;

/// Lets a run be cancelled, limited in time and followed. Clones share one cancel flag.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
    listener: Option<Arc<ProgressListener>>,
}

/// Why a run ended early. The universe is still whole, at the generation that it reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// [`Control::cancel`] was called.
    #[error("interrupted")]
    Cancelled,
    /// The deadline passed.
    #[error("out of time")]
    Deadline,
    /// The pattern does not fit in the memory allowed.
    #[error("the pattern does not fit in the memory allowed")]
    OutOfMemory,
    /// The chosen engine cannot hold a pattern this far across. HashLife can.
    #[error("the pattern is too far across for this engine")]
    TooWide,
}

impl Control {
    /// A control that never stops a run until it is cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops runs at this time.
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Calls `listener` with the generation reached, about ten times a second during a long run.
    pub fn with_progress(self, listener: impl Fn(&BigUint) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Stops every run that uses this control, now or later. It can be called from any thread.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn watch(&self) -> Watch<'_> {
        Watch { cancelled: &self.cancelled, deadline: self.deadline }
    }

    pub(crate) fn report(&self, generation: &BigUint) {
        self.listener.iter().for_each(|listener| listener(generation));
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cancelled, deadline, .. } = self;
        f.debug_struct("Control")
            .field("cancelled", cancelled)
            .field("deadline", deadline)
            .finish_non_exhaustive()
    }
}

/// Whether a control would stop a run now.
pub fn check(control: &Control) -> Result<(), Halt> {
    control.watch().check()
}

/// What an engine sees of a [`Control`].
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    cancelled: &'a AtomicBool,
    deadline: Option<Instant>,
}

impl Watch<'_> {
    /// The same, with a deadline no further off than `limit`.
    pub(crate) fn at_most(self, limit: Duration) -> Self {
        let end = Instant::now() + limit;
        Self { deadline: Some(self.deadline.map_or(end, |deadline| deadline.min(end))), ..self }
    }

    pub(crate) fn without_deadline(self) -> Self {
        Self { deadline: None, ..self }
    }

    /// For work that would be lost by stopping, which a deadline should not interrupt.
    pub(crate) fn check_cancel(&self) -> Result<(), Halt> {
        if self.cancelled.load(Ordering::Relaxed) { Err(Halt::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn check(&self) -> Result<(), Halt> {
        self.check_cancel()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Halt::Deadline)
        } else {
            Ok(())
        }
    }
}
