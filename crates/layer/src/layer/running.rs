//! Moving through time: asking for a generation, playing, and doing the work.

use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

use super::Layer;
use crate::error::LayerError;
use crate::history::Series;
use crate::pace::Pace;
use crate::runner::Route;
use crate::stepping::Progress;
use crate::work::{Ending, Work};

/// Viewers may want different lengths of past. The longest holds for this long after it was last wanted.
const WISH_LASTS: Duration = Duration::from_secs(3);

/// What is left after a [`Layer::poll`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Poll {
    /// More work.
    Busy,
    /// It is playing, and the next step is due after this long.
    Due(Duration),
    /// Nothing, until something is asked of it.
    Idle,
}

impl Layer {
    /// Whether it is on its way to a generation.
    pub fn is_busy(&self) -> bool {
        self.stepping.latest().is_some()
    }

    /// How far it has got, if it is.
    pub fn progress(&self) -> Option<Progress<'_>> {
        self.stepping.progress()
    }

    /// Where it is going, or else where it is.
    pub fn target(&self) -> &BigUint {
        self.stepping.latest().map_or(self.generation(), |request| &request.target)
    }

    /// Stops playing, and sets off for a generation. An earlier one is shown as it was then. For a later one
    /// the present is run, and any later edits are left behind.
    pub fn go_to(&mut self, target: BigUint, series: Option<Series>) -> Result<(), LayerError> {
        if target < *self.recomputing().unwrap_or(self.generation()) {
            return self.visit(target, series);
        }
        self.due = None;
        self.remember(series);
        self.run_to(target);
        Ok(())
    }

    /// Stops playing, and sets off for a generation as it was then, with the edits up to it.
    pub fn visit(&mut self, target: BigUint, series: Option<Series>) -> Result<(), LayerError> {
        let (first, _) = self.span();
        if target < *first {
            return Err(LayerError::BeforeStart(first.clone()));
        }
        self.due = None;
        self.remember(series);
        if !self.timeline.has_base_of(&target) {
            self.leave_run();
            self.timeline.show_edit_before(&target);
        }
        self.set_off(target, false);
        Ok(())
    }

    fn run_to(&mut self, target: BigUint) {
        self.timeline.forget_later_edits();
        self.set_off(target, false);
    }

    /// Stops at the start, and leaves the later edits behind.
    pub fn reset(&mut self) {
        self.remember(None);
        self.freeze();
        self.leave_run();
        self.timeline.show_edit_before(&self.span().0.clone());
        self.timeline.forget_later_edits();
        self.trim();
    }

    /// Stops playing, and keeps whatever generation the step under way has reached.
    pub fn stop(&mut self) {
        self.due = None;
        // A run that only fetches the present's past would stop at an earlier generation.
        if self.recalled > 0 { self.stepping.abandon() } else { self.stepping.stop() }
    }

    /// Whether it takes steps by itself.
    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    /// Starts to play, as a step of undo.
    pub fn play(&mut self) {
        if !self.is_playing() {
            self.remember(None);
            self.play_on(Duration::ZERO);
        }
    }

    /// Plays as part of the last step of undo, with the next step due after `delay`.
    pub fn play_on(&mut self, delay: Duration) {
        self.due = Some(Instant::now() + delay);
    }

    /// How fast it plays.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Sets the pace of the steps that have yet to start.
    pub fn set_pace(&mut self, pace: Pace) {
        self.pace = pace;
    }

    /// If it is playing, starts the next step, or else tells how long until that is due. Call it when a
    /// generation has been shown, so that none is skipped and nothing plays unseen.
    pub fn tick(&mut self) -> Option<Duration> {
        if let Some(ending) = self.stepping.write_off_lost_work() {
            self.end_run(ending, Duration::ZERO);
        }
        let (due, now) = (self.due.filter(|_| !self.is_busy())?, Instant::now());
        if now < due {
            return Some(due - now);
        }
        self.due = Some((due + self.pace.interval()).max(now));
        self.run_to(self.generation() + self.pace.step());
        None
    }

    /// Ticks, and then works for about `budget` or until a generation has been reached.
    pub fn poll(&mut self, budget: Duration) -> Poll {
        self.tick();
        if let Some(mut work) = self.lend() {
            work.run(budget);
            self.take_back(work);
        }
        match self.due {
            _ if self.is_busy() => Poll::Busy,
            Some(due) => Poll::Due(due.saturating_duration_since(Instant::now())),
            None => Poll::Idle,
        }
    }

    /// Whether [`Self::lend`] would give something.
    pub fn has_work(&self) -> bool {
        self.stepping.has_work()
    }

    /// The work that is due. While it is out, the layer can be read and changed as ever.
    pub fn lend(&mut self) -> Option<Work> {
        let edit = self.timeline.base();
        self.stepping.lend(|request, signals| {
            let target = request.target.clone();
            let lead = &target - (&target - &edit.generation).min(request.remembered.into());
            let (kept, shown) = (self.checkpoints.nearest(edit, &lead), self.timeline.now());
            let known = if (&kept.generation..=&lead).contains(&&shown.generation) { shown } else { kept };
            let route = Route { edit: edit.id, rule: edit.rule.clone(), known: known.clone(), lead, target };
            Work::new(self.account.lease(), signals, route, request.remembered)
        })
    }

    /// Whether this is the layer that lent some work.
    pub fn owns(&self, work: &Work) -> bool {
        work.lease.id == self.account.id
    }

    /// Takes in what some work has reached. If it is not finished, it can be lent again.
    pub fn take_back(&mut self, work: Work) {
        let cost = work.spent;
        if let Some(ending) = self.stepping.take_back(work) {
            self.end_run(ending, cost);
        }
    }

    fn end_run(&mut self, Ending { snapshot, trouble }: Ending, cost: Duration) {
        self.due.take_if(|_| trouble.is_some());
        self.trouble = trouble;
        match snapshot {
            Some(snapshot) => self.show(snapshot, cost),
            None => self.revision += 1,
        }
    }

    /// Whether the present comes with so many generations of its past, or all there are since the last edit.
    pub fn has_past(&self, generations: u8) -> bool {
        let known = self.now().past.len();
        known >= generations.into() || self.generation() - known <= self.timeline.base().generation
    }

    /// Asks for that much past with each generation from now on, and with this one if nothing else is to do.
    pub fn wish_for_past(&mut self, generations: u8) {
        let (wished, when) = self.wish;
        if generations >= wished || when.elapsed() > WISH_LASTS {
            self.wish = (generations, Instant::now());
        }
        let is_at_rest = !self.is_playing() && !self.is_busy();
        if is_at_rest && generations > self.recalled && !self.has_past(generations) {
            self.set_off(self.generation().clone(), false);
            self.recalled = generations;
        }
    }
}
