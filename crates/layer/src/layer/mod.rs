//! The layer itself, and what can be read from it. `editing`, `running` and `undoing` change it.
//!
//! Every change first does all that can fail or take long, and only then touches the layer.

mod editing;
mod running;
mod undoing;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lifeworks_format::Document;
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;
use num_bigint::BigUint;
use web_time::Instant;

pub use self::running::Poll;
use crate::checkpoints::Checkpoints;
use crate::error::{LayerError, Trouble};
use crate::history::{History, Series, Step};
use crate::pace::Pace;
use crate::runner::check;
use crate::selection::Selection;
use crate::size::bytes_of;
use crate::snapshot::Snapshot;
use crate::stepping::{Request, Stepping};
use crate::timeline::{Moment, Position, Timeline, first_edit};
use crate::workspace::{Account, Workspace};

/// What a generation is taken to have cost if it was reached in another run of the program.
const UNKNOWN_COST: Duration = Duration::from_secs(3600);

/// One pattern through time.
pub struct Layer {
    timeline: Timeline,
    selection: Option<Selection>,
    /// `None` in a layer without undo.
    history: Option<History>,
    /// One for each transaction that is open, the outermost first.
    savepoints: Vec<Savepoint>,
    checkpoints: Checkpoints,
    keeps_checkpoints: bool,
    stepping: Stepping,
    trouble: Option<Trouble>,
    pace: Pace,
    /// While it plays, when the next step is due.
    due: Option<Instant>,
    /// How many generations of past are wanted, and when they last were.
    wish: (u8, Instant),
    /// How much of the present's past has been asked for again. Once is enough, since the user may stop it.
    recalled: u8,
    revision: u64,
    account: Account,
}

/// How things were when a transaction began.
struct Savepoint {
    step: Step,
    /// Held here, so that rolling back never has to run.
    snapshot: Snapshot,
    revision: u64,
}

impl Layer {
    /// A layer that starts with this document, paused.
    pub fn new(start: Document, workspace: &Arc<Workspace>) -> Result<Self, LayerError> {
        check(&start, workspace.resources())?;
        Ok(Self {
            timeline: Timeline::new(start),
            selection: None,
            history: Some(History::default()),
            savepoints: Vec::new(),
            checkpoints: Checkpoints::default(),
            keeps_checkpoints: true,
            stepping: Stepping::default(),
            trouble: None,
            pace: Pace::up_to(u32::MAX),
            due: None,
            wish: (0, Instant::now()),
            recalled: 0,
            revision: 0,
            account: Account::open(workspace),
        })
    }

    /// A layer with the timeline that a [`Moment`] had, and nothing to undo. Only the cells and the generation
    /// of `now` count.
    pub fn restored(
        edits: Vec<Document>,
        now: &Document,
        furthest: &BigUint,
        workspace: &Arc<Workspace>,
    ) -> Result<Self, LayerError> {
        let start = edits.first().filter(|start| start.generation() <= now.generation());
        let (Some(start), true) = (start, edits.is_sorted_by_key(Document::generation)) else {
            return Err(LayerError::Damaged);
        };
        let mut layer = Self::new(start.clone(), workspace)?;
        let mut furthest = furthest.max(now.generation()).clone();
        let mut timeline = vec![layer.timeline.start().clone()];
        for document in edits.into_iter().skip(1) {
            check(&document, workspace.resources())?;
            furthest = furthest.max(document.generation().clone());
            timeline.push(first_edit(document, &layer.timeline.meter));
        }
        layer.timeline.return_to(&Position::new(timeline, now.generation().clone(), furthest));
        let cells = now.pattern().clone();
        check(&layer.with_cells(cells.clone()), workspace.resources())?;
        layer.show(Snapshot::new(cells, now.generation().clone(), bytes_of(now.pattern())), UNKNOWN_COST);
        Ok(layer)
    }

    /// The same, for a layer whose changes nobody will undo.
    pub fn without_undo(self) -> Self {
        Self { history: None, ..self }
    }

    /// The same, for a layer that is never sent back either, and so keeps no checkpoints.
    pub fn forward_only(self) -> Self {
        Self { keeps_checkpoints: false, ..self.without_undo() }
    }

    /// What it shares with other layers.
    pub fn workspace(&self) -> &Arc<Workspace> {
        &self.account.workspace
    }

    /// The generation that is shown.
    pub fn now(&self) -> &Snapshot {
        self.timeline.now()
    }

    /// The number of that generation.
    pub fn generation(&self) -> &BigUint {
        self.timeline.generation()
    }

    /// The state of one cell. Unlike the other ways of reading, it lets writes go on collecting.
    pub fn cell(&self, x: i64, y: i64) -> u8 {
        self.timeline.state(x, y)
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.timeline.base().rule
    }

    /// What a reset goes back to.
    pub fn start(&self) -> &Document {
        self.timeline.start().document()
    }

    /// The edit that the present follows from, or else the start.
    pub fn last_edit(&self) -> &Document {
        self.timeline.base().document()
    }

    /// The present, with its name and comments.
    pub fn document(&self) -> Document {
        self.with_cells(self.now().pattern.clone())
    }

    /// The same with other cells.
    pub fn with_cells(&self, cells: Pattern) -> Document {
        self.last_edit().clone().with_state(cells, self.generation().clone())
    }

    /// The first and the last generation that has run.
    pub fn span(&self) -> (&BigUint, &BigUint) {
        (&self.timeline.start().generation, self.timeline.furthest())
    }

    /// The population at some of those generations.
    pub fn populations(&self) -> &BTreeMap<BigUint, BigUint> {
        self.timeline.populations()
    }

    /// The whole timeline, to be saved at leisure.
    pub fn moment(&self) -> Moment {
        Moment { position: self.timeline.position(), pattern: self.now().pattern.clone() }
    }

    /// What is selected.
    pub fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    /// Selects a part or nothing. That is no step of undo, but each step brings its own selection back.
    pub fn select(&mut self, selection: Option<Selection>) {
        self.selection = selection;
    }

    /// Rises with each edit and each move in time.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Why the last run stopped short, until the layer next changes.
    pub fn trouble(&self) -> Option<&Trouble> {
        self.trouble.as_ref()
    }

    /// Gives back what it holds beyond its share of the budget. It does so by itself after each change.
    pub fn trim(&mut self) {
        let allowance = self.account.history_allowance();
        while self.timeline.undo_bytes() > allowance
            && self.history.as_mut().is_some_and(History::forget_furthest)
        {}
        let undo_bytes = self.timeline.undo_bytes();
        self.checkpoints.shrink_to(allowance.saturating_sub(undo_bytes));
        self.account.report_history(undo_bytes + self.checkpoints.bytes());
    }

    /// Stays at the generation that is shown, and frees all that can be worked out again.
    pub fn put_away(&mut self) {
        self.freeze();
        self.account.free_engine();
        self.checkpoints = Checkpoints::default();
        self.trim();
    }

    /// Stops playing, and stays at the generation that is shown.
    pub fn freeze(&mut self) {
        self.due = None;
        self.stepping.abandon();
    }

    /// The generation that an undo has led to, while it is being run again. That counts as the present.
    fn recomputing(&self) -> Option<&BigUint> {
        self.stepping.latest().filter(|request| request.is_recomputing).map(|request| &request.target)
    }

    /// The step of undo that leads back to the present.
    fn present(&mut self) -> Step {
        let mut position = self.timeline.position();
        match self.recomputing() {
            Some(generation) => position.generation = generation.clone(),
            None => self.checkpoints.keep(self.timeline.base(), self.timeline.now(), Duration::ZERO, true),
        }
        Step::new(position, self.selection.clone(), &self.timeline.meter)
    }

    /// Makes the change that follows one that can be undone.
    fn remember(&mut self, series: Option<Series>) {
        self.revision += 1;
        let Some(history) = self.history.as_mut().filter(|_| self.savepoints.is_empty()) else { return };
        if std::mem::replace(&mut history.series, series) != series || series.is_none() {
            let before = self.present();
            self.history.get_or_insert_default().push(before);
        }
    }

    /// Shows a generation that follows from the last edit, and took this long to reach.
    fn show(&mut self, snapshot: Snapshot, cost: Duration) {
        if self.keeps_checkpoints {
            self.checkpoints.keep(self.timeline.base(), &snapshot, cost, false);
        }
        self.timeline.show(snapshot);
        self.revision += 1;
        self.trim();
    }

    /// Forgets the run that led to the present, which is about to be replaced.
    fn leave_run(&mut self) {
        self.stepping.abandon();
        (self.trouble, self.recalled) = (None, 0);
    }

    /// Asks for a generation that follows from the last edit.
    fn set_off(&mut self, target: BigUint, is_recomputing: bool) {
        self.recalled = 0;
        self.timeline.record_population();
        self.stepping.request(Request { target, remembered: self.wish.0, is_recomputing });
    }
}
