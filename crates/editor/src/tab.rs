//! One open pattern: its playback, its edits and its undo.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeworks::{BigUint, Bounds, Document, Entry, Halt, Pattern, Rule};
use lifeworks_analysis::counted;
use lifeworks_film::Pace;
use lifeworks_film::lives::is_alive;
use lifeworks_format::count;
use lifeworks_format::read::on_grid;
use lifeworks_pattern::states;
use lifeworks_rule::Parts;
use num_traits::Zero;

use crate::command::{EditAction, Reply, TimeAction};
use crate::drawing::Drawing;
use crate::editor::Shared;
use crate::floating::{Floating, PasteMode};
use crate::timeline::{Moment, Timeline};
use crate::wire::{Outcome, Refusal, refuse};
use crate::wiring::Wiring;

/// The time slider has at most this many notches after its first.
const NOTCHES: u32 = 1000;
/// Steps a second: as many as a screen shows.
const TOP_RATE: u32 = 60;

struct UndoStep {
    moment: Moment,
    selection: Option<Bounds>,
}

/// Changes of one of these sorts that follow one another are undone together.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Series {
    Steps,
    Scrubs,
    Stroke(u32),
}

/// Where a tab's pattern came from, which decides whether it is worth keeping untouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// A file or the catalogue, where it can be had again.
    Lasting,
    /// A paste, or earlier work.
    Fleeting,
    /// The tour or the quiz.
    Example,
}

pub(crate) struct Tab {
    pub(crate) id: u64,
    pub(crate) title: String,
    pub(crate) source: Source,
    /// Where its rule's file may be, other than in the folders that all tabs have.
    pub(crate) rule_folders: Vec<PathBuf>,
    pub(crate) shared: Arc<Shared>,
    pub(crate) timeline: Timeline,
    pub(crate) selection: Option<Bounds>,
    pub(crate) floating: Option<Floating>,
    pub(crate) paste_mode: PasteMode,
    /// How far ahead the ghost is, if there is one.
    pub(crate) ghost: Option<BigUint>,
    pub(crate) drawing: Option<Drawing>,
    pub(crate) wiring: Option<Wiring>,
    pub(crate) pace: Pace,
    /// While it runs, when the next step is due.
    due: Option<Instant>,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    series: Option<Series>,
    /// How many edits and how many changes of any kind there have been.
    pub(crate) edits: u64,
    pub(crate) revision: u64,
}

/// What is built from a pattern of the catalogue is not that pattern, nor its finder's. A user's own comments stay.
fn without_credit(document: Document) -> Document {
    let entry = document.name().and_then(Entry::named);
    if !entry.is_some_and(|entry| entry.document().comments().eq(document.comments())) {
        return document;
    }
    Document::default()
        .with_rule(document.rule().clone())
        .with_state(document.pattern().clone(), document.generation().clone())
}

impl Tab {
    /// It gets its id when it is added to the others.
    pub(crate) fn new(title: String, document: Document, shared: Arc<Shared>) -> Outcome<Self> {
        Ok(Self {
            id: 0,
            title,
            source: Source::Lasting,
            rule_folders: Vec::new(),
            timeline: Timeline::new(document, shared.clone())?,
            shared,
            selection: None,
            floating: None,
            paste_mode: PasteMode::Or,
            ghost: None,
            drawing: None,
            wiring: None,
            pace: Pace::up_to(TOP_RATE).changed(1),
            due: None,
            undo: Vec::new(),
            redo: Vec::new(),
            series: None,
            edits: 0,
            revision: 0,
        })
    }

    pub(crate) fn pattern(&self) -> &Pattern {
        &self.timeline.now().pattern
    }

    pub(crate) fn is_running(&self) -> bool {
        self.due.is_some()
    }

    /// Whether nobody would miss it.
    pub(crate) fn is_blank(&self) -> bool {
        self.edits == 0 && self.timeline.last_edit().pattern().is_empty() && self.floating.is_none()
    }

    /// Whether there is something to undo, and something to redo.
    pub(crate) fn history(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    /// The notch that the time slider is at, and its last.
    pub(crate) fn slider(&self) -> (u32, u32) {
        let ((first, furthest), now) = (self.timeline.span(), &self.timeline.now().generation);
        let last = u32::try_from(furthest - first).map_or(NOTCHES, |span| span.min(NOTCHES));
        let notch = if last == 0 { BigUint::ZERO } else { (now - first) * last / (furthest - first) };
        (notch.try_into().unwrap_or(last), last)
    }

    fn undo_step(&self) -> UndoStep {
        UndoStep { moment: self.timeline.moment(), selection: self.selection.clone() }
    }

    fn remember(&mut self, step: UndoStep, series: Option<Series>) {
        if series.is_none() || series != self.series {
            self.undo.push(step);
        }
        self.redo.clear();
        (self.series, self.floating) = (series, None);
        self.revision += 1;
    }

    /// Replaces the cells, and says how many did not fit on the grid.
    pub(crate) fn edit(&mut self, cells: Pattern, series: Option<Series>) -> Outcome<Reply> {
        self.edit_document(without_credit(self.timeline.with_cells(cells)), series)
    }

    pub(crate) fn edit_document(&mut self, document: Document, series: Option<Series>) -> Outcome<Reply> {
        let fitted = on_grid(document.pattern(), &Parts::of(document.rule()).grid);
        let lost = document.pattern().population() - fitted.population();
        let (before, generation) = (self.undo_step(), document.generation().clone());
        self.timeline.edit(document.with_state(fitted, generation))?;
        self.remember(before, series);
        self.edits += 1;
        Ok(Reply::saying(
            (!lost.is_zero()).then(|| format!("Left out {} beyond the grid's edge", counted(lost, "cell"))),
        ))
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) -> Outcome<Reply> {
        if rule == *self.timeline.rule() {
            return Ok(Reply::default());
        }
        let (mut cells, old_law) = (self.pattern().clone(), Parts::of(self.timeline.rule()).law);
        let is_reduced = u16::from(cells.highest_state()) >= rule.states();
        if is_reduced {
            cells = states::changed(&cells, |state| is_alive(old_law, state).into());
        }
        let mut reply = self.edit_document(self.timeline.with_cells(cells).with_rule(rule), None)?;
        reply.notes.extend(
            is_reduced.then(|| "This rule has fewer states, so only the live cells were kept".into()),
        );
        Ok(reply)
    }

    /// Runs, with the next step due at once.
    pub(crate) fn run_on(&mut self) {
        self.due = Some(Instant::now());
    }

    /// Stays at the generation that is on the screen.
    pub(crate) fn freeze(&mut self) {
        self.due = None;
        self.timeline.freeze();
    }

    /// Takes in what has been reached.
    pub(crate) fn take_in(&mut self) {
        if self.timeline.update() {
            self.revision += 1;
            self.due =
                self.due.filter(|_| self.timeline.now().halt.is_none_or(|halt| halt == Halt::Cancelled));
        }
        self.floating.iter_mut().for_each(Floating::update);
    }

    /// Starts the next step if it is due, or else tells how long until it is.
    pub(crate) fn tick(&mut self) -> Option<Duration> {
        self.take_in();
        // A pen that is down holds the run, or its cells would die as they were drawn.
        self.drawing.take_if(|drawing| drawing.is_abandoned());
        let due = self.due.filter(|_| self.drawing.is_none() && !self.timeline.player().is_busy())?;
        let now = Instant::now();
        if now < due {
            return Some(due - now);
        }
        self.due = Some((due + self.pace.interval()).max(now));
        self.timeline.run_to(&self.timeline.now().generation + self.pace.step());
        None
    }

    pub(crate) fn move_in_time(&mut self, action: TimeAction) -> Outcome {
        let (first, furthest) = self.timeline.span();
        let (first, furthest, from) =
            (first.clone(), furthest.clone(), self.timeline.player().target().clone());
        let (target, series) = match action {
            TimeAction::Run => {
                if !self.is_running() {
                    self.remember(self.undo_step(), None);
                    self.run_on();
                }
                return Ok(());
            }
            TimeAction::Stop => {
                // A run stays on the generation that is shown, but a long way that was asked for is not wasted.
                if self.is_running() {
                    self.freeze()
                } else {
                    self.timeline.stop()
                }
                return Ok(());
            }
            TimeAction::Speed { notch } => {
                self.pace = self.pace.at(notch);
                // The wait or the step under way belongs to the old speed.
                if self.is_running() {
                    self.run_on();
                    self.timeline.stop();
                }
                return Ok(());
            }
            TimeAction::Reset => {
                self.freeze();
                self.remember(self.undo_step(), None);
                return self.timeline.reset();
            }
            TimeAction::Step { back, leaps } => {
                let from = if self.is_running() { self.timeline.now().generation.clone() } else { from };
                let step = if leaps { self.pace.step() } else { BigUint::from(1u8) };
                (if back { &from - step.min(&from - &first) } else { from + step }, Some(Series::Steps))
            }
            TimeAction::GoTo { generation } => match generation.trim().strip_prefix('+') {
                Some(more) => {
                    (&self.timeline.now().generation + count::generations(more).map_err(Refusal)?, None)
                }
                None => (count::generations(&generation).map_err(Refusal)?, None),
            },
            TimeAction::Scrub { notch } => {
                let last = self.slider().1.max(1);
                (&first + (furthest - &first) * notch.min(last) / last, Some(Series::Scrubs))
            }
        };
        if target < first {
            return refuse(format!("this pattern starts at generation {first}, and cannot be run backwards"));
        }
        self.due = None;
        self.remember(self.undo_step(), series);
        if series == Some(Series::Scrubs) || target < self.timeline.now().generation {
            return self.timeline.visit(target);
        }
        self.timeline.run_to(target);
        Ok(())
    }

    fn step_through_history(&mut self, is_undo: bool) -> Outcome {
        self.freeze();
        if self.floating.take().is_some() {
            return Ok(());
        }
        let present = self.undo_step();
        let (from, to) =
            if is_undo { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        let Some(UndoStep { moment, selection }) = from.pop() else { return Ok(()) };
        to.push(present);
        (self.selection, self.series, self.drawing) = (selection, None, None);
        (self.edits, self.revision) = (self.edits + u64::from(self.edits > 0), self.revision + 1);
        self.timeline.return_to(moment)
    }

    pub(crate) fn change(&mut self, action: EditAction) -> Outcome<Reply> {
        match action {
            EditAction::Undo => self.step_through_history(true)?,
            EditAction::Redo => self.step_through_history(false)?,
            EditAction::Draw(stroke) => self.draw(&stroke)?,
            EditAction::EndStroke => (self.drawing, self.series) = (None, None),
            EditAction::Select { from, to } => {
                self.selection = Some(lifeworks_pattern::areas::spanning(&from.0, &to.0))
            }
            EditAction::SelectAll => self.selection = self.timeline.now().bounds.clone(),
            EditAction::Deselect => self.selection = None,
            EditAction::Clear { outside } => return self.clear(outside),
            EditAction::Fill { percent, state } => return self.fill(percent, state),
            EditAction::Advance { outside } => return self.advance_part(outside),
            EditAction::Turn { turning } => return self.turn(turning),
            EditAction::LiftSelection { at } => self.lift_selection(at.0)?,
            EditAction::FlipInput { input } => self.flip_input(input)?,
            EditAction::LiftObject { at } => self.lift_object(at.0)?,
        }
        Ok(Reply::default())
    }
}
