//! The request that a layer's engine is working on, and the one that waits for it.
//!
//! There is one engine, so a new request stops the one under way and starts when that has come back. What the
//! stopped one reached is still shown, unless it was abandoned.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::error::Trouble;
use crate::work::{Ending, Signals, Work};

pub(crate) struct Request {
    pub(crate) target: BigUint,
    /// Generations of past that are wanted with it.
    pub(crate) remembered: u8,
    /// Whether an undo has led to a generation that was not kept.
    pub(crate) is_recomputing: bool,
}

struct UnderWay {
    request: Request,
    signals: Arc<Signals>,
    reached: Option<BigUint>,
    /// `None` while it is lent out.
    work: Option<Work>,
}

/// How far a layer has got on its way to a generation.
pub struct Progress<'a> {
    /// Known only once the step has taken a while.
    pub reached: Option<&'a BigUint>,
    /// Where it is going.
    pub target: &'a BigUint,
    /// Whether it has been stopped, and has yet to say where.
    pub is_stopping: bool,
}

#[derive(Default)]
pub(crate) struct Stepping {
    under_way: Option<UnderWay>,
    waiting: Option<Request>,
}

impl Stepping {
    fn wanted(&self) -> Option<&UnderWay> {
        self.under_way.as_ref().filter(|under_way| !under_way.signals.is_abandoned())
    }

    /// The latest request, if it has not been answered.
    pub(crate) fn latest(&self) -> Option<&Request> {
        self.waiting.as_ref().or(self.wanted().map(|under_way| &under_way.request))
    }

    pub(crate) fn progress(&self) -> Option<Progress<'_>> {
        let current = self.wanted().filter(|_| self.waiting.is_none());
        Some(Progress {
            reached: current.and_then(|under_way| under_way.reached.as_ref()),
            target: &self.latest()?.target,
            is_stopping: current.is_some_and(|under_way| under_way.signals.control.is_cancelled()),
        })
    }

    pub(crate) fn has_work(&self) -> bool {
        self.under_way.as_ref().map_or(self.waiting.is_some(), |under_way| under_way.work.is_some())
    }

    /// Takes the place of any other request.
    pub(crate) fn request(&mut self, request: Request) {
        self.stop();
        self.waiting = Some(request);
    }

    /// Ends the run at whatever generation it has reached.
    pub(crate) fn stop(&mut self) {
        self.waiting = None;
        self.under_way.iter().for_each(|under_way| under_way.signals.control.cancel());
    }

    /// Ends the run, and wants nothing of it.
    pub(crate) fn abandon(&mut self) {
        self.waiting = None;
        self.under_way.iter().for_each(|under_way| under_way.signals.abandon());
        self.under_way.take_if(|under_way| under_way.work.is_some());
    }

    /// The work that is under way, or else the waiting request's, which `start` makes.
    pub(crate) fn lend(&mut self, start: impl FnOnce(&Request, Arc<Signals>) -> Work) -> Option<Work> {
        if let Some(under_way) = &mut self.under_way {
            return under_way.work.take();
        }
        let (request, signals) = (self.waiting.take()?, Arc::<Signals>::default());
        let work = start(&request, signals.clone());
        self.under_way = Some(UnderWay { request, signals, reached: None, work: None });
        Some(work)
    }

    /// Gives the work's ending, if it has one that is wanted.
    pub(crate) fn take_back(&mut self, mut work: Work) -> Option<Ending> {
        let under_way = self.under_way.as_mut().filter(|own| Arc::ptr_eq(&own.signals, &work.signals))?;
        let is_wanted = !work.signals.is_abandoned();
        if is_wanted && work.ending.is_none() {
            under_way.reached = work.reached().cloned();
            under_way.work = Some(work);
            return None;
        }
        self.under_way = None;
        work.ending.take().filter(|_| is_wanted)
    }

    /// Gives up on work that was dropped by whoever borrowed it, which the layer would await for ever.
    pub(crate) fn write_off_lost_work(&mut self) -> Option<Ending> {
        let lost = self.under_way.take_if(|under_way| Arc::strong_count(&under_way.signals) == 1)?;
        let trouble = Trouble::Panicked("a step was lost".to_owned());
        (!lost.signals.is_abandoned()).then_some(Ending { snapshot: None, trouble: Some(trouble) })
    }
}

impl Drop for Stepping {
    fn drop(&mut self) {
        self.abandon();
    }
}
