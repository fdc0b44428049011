//! One request to a layer's engine, which can be carried out away from the layer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lifeworks_engine::{Control, Halt};
use num_bigint::BigUint;
use web_time::Instant;

use crate::error::{Trouble, catching};
use crate::runner::{Route, Runner};
use crate::snapshot::Snapshot;
use crate::workspace::Lease;

/// The longest that an engine runs before its share of the memory is looked at again.
const LONGEST_STINT: Duration = Duration::from_millis(100);
/// An engine whose deadline has passed already does not start.
const SHORTEST_STINT: Duration = Duration::from_millis(1);

/// How a layer reaches the work that it has lent out.
#[derive(Default)]
pub(crate) struct Signals {
    pub(crate) control: Control,
    is_abandoned: AtomicBool,
}

impl Signals {
    /// Stops the work, and spares it making a result that nobody wants.
    pub(crate) fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
        self.control.cancel();
    }

    pub(crate) fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Ordering::Relaxed)
    }
}

/// How some work ended.
#[derive(Default)]
pub(crate) struct Ending {
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) trouble: Option<Trouble>,
}

/// A run to some generation, from [`Layer::lend`](crate::Layer::lend). It needs nothing of its layer.
#[must_use = "the layer waits until it is given back"]
pub struct Work {
    pub(crate) lease: Lease,
    pub(crate) signals: Arc<Signals>,
    route: Route,
    remembered: u8,
    /// Whether the engine has run out of memory once.
    is_pressed: bool,
    pub(crate) spent: Duration,
    pub(crate) ending: Option<Ending>,
}

impl Work {
    pub(crate) fn new(lease: Lease, signals: Arc<Signals>, route: Route, remembered: u8) -> Self {
        Self { lease, signals, route, remembered, is_pressed: false, spent: Duration::ZERO, ending: None }
    }

    pub(crate) fn reached(&self) -> Option<&BigUint> {
        self.lease.runner.as_ref().map(Runner::generation).filter(|_| !self.spent.is_zero())
    }

    /// Whether there is no more to do, for whatever reason.
    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// Works for about so long, or until it is done. It never panics.
    pub fn run(&mut self, budget: Duration) {
        let start = Instant::now();
        while self.ending.is_none() {
            let stint = budget.saturating_sub(start.elapsed()).clamp(SHORTEST_STINT, LONGEST_STINT);
            let failed = |trouble| Some(Ending { snapshot: None, trouble: Some(trouble) });
            self.ending = catching(|| self.run_stint(stint)).unwrap_or_else(failed);
            if start.elapsed() >= budget {
                break;
            }
        }
        self.spent += start.elapsed();
    }

    fn run_stint(&mut self, stint: Duration) -> Option<Ending> {
        let Self { lease, route, signals, .. } = self;
        // It is out of the lease meanwhile, so that a panic takes a half-changed engine with it.
        let mut runner = Runner::on(route, lease.runner.take(), lease.workspace.resources())
            .expect("the layer checked these cells, or an engine made them");
        runner.limit_memory(lease.allowance(runner.bytes(), self.is_pressed));
        lease.workspace.probe(&route.rule);
        let control = signals.control.clone().with_deadline(Instant::now() + stint);
        let ending = match runner.advance(route, &control).err() {
            _ if signals.is_abandoned() => Some(Ending::default()),
            Some(Halt::Deadline) => None,
            // Other layers may be holding the room that it needs.
            Some(Halt::OutOfMemory) if !self.is_pressed => {
                self.is_pressed = true;
                runner.unload();
                None
            }
            halt => Some(Ending {
                snapshot: Some(runner.snapshot(self.remembered)),
                trouble: halt.filter(|&halt| halt != Halt::Cancelled).map(Trouble::Halted),
            }),
        };
        lease.runner = Some(runner);
        ending
    }
}
