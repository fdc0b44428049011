//! What every method has in common: it works in turns, and can say what is left to do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lifeworks_engine::{Control, ThreadPool, check};
use web_time::Instant;

use crate::saved::Work;
use crate::tally::Tally;
use crate::{Method, Part};

/// What the solvers of one search share.
pub(crate) struct Context<'a> {
    pub tally: Tally<'a>,
    pub threads: ThreadPool,
    pub thread_count: usize,
    /// The bytes that one solver may use, beside the model.
    pub memory: u64,
    pub part: Part,
    pub order: u64,
    /// Whether the search may go on past an answer, other than to a cheaper one.
    pub wants_every_answer: bool,
}

/// A spell of work, between which progress is reported and checkpoints are taken.
#[derive(Clone)]
pub(crate) struct Turn {
    pub end: Instant,
    pub control: Control,
    /// Set once there is no need to go on.
    pub is_cut_short: Arc<AtomicBool>,
    /// Set by a thread that has done the work of all.
    pub is_decided: Arc<AtomicBool>,
}

impl Turn {
    pub fn is_over(&self) -> bool {
        self.is_cut_short.load(Relaxed)
            || self.is_decided.load(Relaxed)
            || Instant::now() >= self.end
            || check(&self.control).is_err()
    }
}

/// How a turn ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Paused,
    /// Every answer that matters has been offered to the tally.
    Complete,
    /// It is done with the strip that was laid out, but some patterns reach its end.
    NeedsLength,
    /// It cannot go on in the memory that it has.
    OutOfMemory,
}

pub(crate) trait Solver {
    fn method(&self) -> Method;
    fn work(&mut self, turn: &Turn) -> Status;
    /// Writes its own fields.
    fn save(&self, work: &mut Work);
    /// A guess at the share that is done.
    fn fraction(&self) -> Option<f64>;
}
