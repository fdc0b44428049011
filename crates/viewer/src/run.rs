//! Taking a universe to any generation, by way of those at which its script pastes cells.
//!
//! A layer could do most of this, but its undo and its timeline would add a twentieth to what every reader fetches.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use lifeworks_engine::{Control, Engine, Halt, Universe, reuse};
use lifeworks_format::Document;
use lifeworks_format::read::on_grid;
use lifeworks_format::read::viewer_script::TimedPaste;
use lifeworks_pattern::Pattern;
use lifeworks_pattern::frame::Frame;
use lifeworks_rule::{Parts, Rule};
use num_bigint::BigUint;
use web_time::Instant;

/// A generation is kept once it has taken this long to reach, so a step back seldom takes longer.
const CHECKPOINT_SPACING: Duration = Duration::from_millis(50);
/// The nodes in all checkpoints of a run, past which the oldest go.
const MOST_CHECKPOINT_NODES: usize = 1 << 18;
/// An engine may have this part of the memory even if others have taken it all.
const SHARE_DIVISOR: u64 = 8;

/// The memory of some engines together, in bytes.
#[derive(Clone)]
pub(crate) struct Budget {
    pub(crate) limit: u64,
    pub(crate) used: Rc<Cell<u64>>,
}

/// The cells of one generation, with its pastes.
#[derive(Clone)]
pub(crate) struct Moment {
    pub(crate) cells: Pattern,
    pub(crate) generation: BigUint,
}

pub(crate) struct Run {
    /// The last generation to have been asked for and reached. The universe may be further on.
    pub(crate) shown: Moment,
    universe: Universe,
    pastes: Vec<TimedPaste>,
    start: Moment,
    /// In order, each with the number of its nodes.
    checkpoints: Vec<(Moment, usize)>,
    since_checkpoint: Duration,
    budget: Budget,
    /// Its part of what is used.
    held: u64,
}

/// Makes the pastes that are due at a generation.
fn with_pastes(cells: Pattern, now: u64, pastes: &[TimedPaste], rule: &Rule) -> Result<Pattern, String> {
    let mut due = pastes.iter().filter(|paste| paste.next_from(now) == Some(now));
    let cells = due.try_fold(cells, |cells, paste| paste.made(&cells, now, rule));
    let cells =
        cells.ok_or_else(|| format!("the PASTE at generation {now} would mix two states in a cell"))?;
    Ok(on_grid(&cells, &Parts::of(rule).grid))
}

impl Run {
    pub(crate) fn new(
        document: &Document,
        pastes: Vec<TimedPaste>,
        engine: Engine,
        budget: Budget,
    ) -> Result<Self, String> {
        let (mut cells, generation) = (document.pattern().clone(), document.generation().clone());
        // A file that was saved during a run has the pastes of its generation already.
        if generation == BigUint::ZERO {
            cells = with_pastes(cells, 0, &pastes, document.rule())?;
        }
        let builder =
            Universe::builder(cells.clone(), document.rule().clone()).generation(generation.clone());
        let universe =
            reuse::keeping_results(builder).engine(engine).build().map_err(|error| error.to_string())?;
        let start = Moment { cells, generation };
        let (shown, checkpoints, since_checkpoint) = (start.clone(), Vec::new(), Duration::ZERO);
        Ok(Self { shown, universe, pastes, start, checkpoints, since_checkpoint, budget, held: 0 })
    }

    /// Works towards `goal` for about so long, and tells whether that is shown. What stops it is shown too.
    pub(crate) fn advance(&mut self, goal: &BigUint, time: Duration) -> Result<bool, String> {
        if *goal == self.shown.generation {
            return Ok(true);
        }
        if goal < self.universe.generation() {
            self.go_back_before(goal)?;
        }
        let Budget { limit, used } = &self.budget;
        let (began, others) = (Instant::now(), used.get() - self.held);
        reuse::limit_memory(&mut self.universe, limit.saturating_sub(others).max(limit / SHARE_DIVISOR));
        let outcome = self.run_to(goal, &Control::new().with_deadline(began + time));
        self.held = reuse::table_bytes(&self.universe);
        self.budget.used.set(others + self.held);
        self.since_checkpoint += began.elapsed();
        if outcome != Ok(false) {
            self.show();
        }
        outcome
    }

    fn replace(&mut self, Moment { cells, generation }: Moment) -> Result<(), String> {
        reuse::replace(&mut self.universe, cells, generation).map_err(|error| error.to_string())
    }

    fn go_back_before(&mut self, goal: &BigUint) -> Result<(), String> {
        if *goal < self.start.generation {
            return Err(format!("the pattern starts at generation {}", self.start.generation));
        }
        self.checkpoints.retain(|(moment, _)| moment.generation <= *goal);
        self.since_checkpoint = Duration::ZERO;
        let latest = self.checkpoints.last().map_or(&self.start, |(moment, _)| moment);
        self.replace(if self.shown.generation <= *goal { &self.shown } else { latest }.clone())
    }

    fn run_to(&mut self, goal: &BigUint, control: &Control) -> Result<bool, String> {
        while self.universe.generation() < goal {
            let now = self.universe.generation();
            let next_paste = u64::try_from(now + 1u8)
                .ok()
                .and_then(|from| self.pastes.iter().filter_map(|paste| paste.next_from(from)).min())
                .filter(|&time| BigUint::from(time) <= *goal);
            let generations = next_paste.map_or_else(|| goal.clone(), BigUint::from) - now;
            match self.universe.advance_with(generations, control) {
                Err(Halt::Deadline) => return Ok(false),
                outcome => outcome.map_err(|halt| halt.to_string())?,
            }
            if let Some(time) = next_paste {
                match with_pastes(self.universe.pattern(), time, &self.pastes, self.universe.rule()) {
                    Ok(cells) => self.replace(Moment { cells, generation: time.into() })?,
                    // It must not go on from here as if the paste had been made.
                    Err(cause) => return self.replace(self.shown.clone()).and(Err(cause)),
                }
            }
        }
        Ok(true)
    }

    fn show(&mut self) {
        self.shown =
            Moment { cells: self.universe.pattern(), generation: self.universe.generation().clone() };
        if self.since_checkpoint < CHECKPOINT_SPACING {
            return;
        }
        self.since_checkpoint = Duration::ZERO;
        self.checkpoints.push((self.shown.clone(), Frame::of(&self.shown.cells).distinct_nodes()));
        let mut nodes: usize = self.checkpoints.iter().map(|(_, nodes)| nodes).sum();
        while nodes > MOST_CHECKPOINT_NODES && self.checkpoints.len() > 1 {
            nodes -= self.checkpoints.remove(0).1;
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.budget.used.update(|used| used - self.held);
    }
}
