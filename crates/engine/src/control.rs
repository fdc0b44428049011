//! Stopping a run, and hearing how far it has got.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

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

    /// Stops runs at this time, even within a generation. However near it is, calls that are repeated make
    /// progress: work that would be lost by stopping may overrun by as long as the earlier calls took.
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Calls `listener` with the generation reached, about ten times a second during a long run.
    pub fn with_progress(self, listener: impl Fn(&BigUint) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The same, with its listener hearing each generation under another number.
    pub(crate) fn renumbered(&self, number: impl Fn(&BigUint) -> BigUint + Send + Sync + 'static) -> Self {
        let heard = self.clone();
        self.clone().with_progress(move |generation| heard.report(&number(generation)))
    }

    /// Stops every run that uses this control, now or later. It can be called from any thread.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn deadline(&self) -> Deadline<'_> {
        let end = self.deadline;
        Deadline { cancelled: &self.cancelled, is_over: None, pause: end, end, last_moment: end }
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
    control.deadline().check()
}

/// The time until a control's deadline, if it has one.
pub fn time_left(control: &Control) -> Option<Duration> {
    control.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
}

/// What an engine sees of a [`Control`]. The more that stopping costs, the later the time that is heeded.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'a> {
    cancelled: &'a AtomicBool,
    /// Set by another thread, to the same effect as all three times passing.
    is_over: Option<&'a AtomicBool>,
    /// The end, or some sooner time at which to report progress or to review the choice of engine.
    pause: Option<Instant>,
    /// The time that the control has set.
    end: Option<Instant>,
    /// The end, and the grace that is given to work that cannot be resumed.
    last_moment: Option<Instant>,
}

impl<'a> Deadline<'a> {
    /// The same, but passed as soon as a flag is set.
    pub(crate) fn until(self, is_over: &'a AtomicBool) -> Self {
        Self { is_over: Some(is_over), ..self }
    }

    /// The same, with a pause no further off than `limit`.
    pub(crate) fn at_most(self, limit: Duration) -> Self {
        let latest = Instant::now() + limit;
        Self { pause: Some(self.pause.map_or(latest, |pause| pause.min(latest))), ..self }
    }

    pub(crate) fn with_grace(self, grace: Duration) -> Self {
        Self { last_moment: self.end.and_then(|end| end.checked_add(grace)), ..self }
    }

    /// For a trial run, all of which would be lost by stopping.
    pub(crate) fn for_trial(self) -> Self {
        Self { pause: self.last_moment, end: self.last_moment, ..self }
    }

    /// For where stopping costs nothing, as between generations.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        self.check_against(self.pause)
    }

    /// For the middle of a generation that can be resumed.
    pub(crate) fn check_mid_generation(&self) -> Result<(), Halt> {
        self.check_against(self.end)
    }

    /// For work that would be lost by stopping.
    pub(crate) fn check_last_moment(&self) -> Result<(), Halt> {
        self.check_against(self.last_moment)
    }

    fn check_against(&self, end: Option<Instant>) -> Result<(), Halt> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Halt::Cancelled)
        } else if self.is_over.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || end.is_some_and(|end| Instant::now() >= end)
        {
            Err(Halt::Deadline)
        } else {
            Ok(())
        }
    }
}
