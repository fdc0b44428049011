//! One open pattern: a layer, and what the editor's tools are doing to it.

use std::path::PathBuf;
use std::time::Duration;

use lifeworks::{BigUint, Document, Entry, Pattern, Rule};
use lifeworks_format::numbers::counted;
use lifeworks_format::{about, count};
use lifeworks_layer::{Layer, Pace, Selection, Series, Work};
use lifeworks_pattern::states;
use lifeworks_rule::Parts;
use num_traits::Zero;

use crate::command::{PasteMode, Reply, Stroke, Subject, Texts, TimeAction};
use crate::drawing::Drawing;
use crate::floating::Floating;
use crate::opening::{Source, UNTITLED};
use crate::wire::{Outcome, Refusal, refuse};
use crate::wiring::Wiring;

/// The time slider has at most this many notches after its first.
const NOTCHES: u32 = 1000;
/// Steps a second: as many as a screen shows.
const TOP_RATE: u32 = 60;

pub(crate) struct Tab {
    pub(crate) title: String,
    pub(crate) source: Source,
    /// Where its rule's file may be, other than in the folders that all tabs have.
    pub(crate) rule_folders: Vec<PathBuf>,
    pub(crate) layer: Layer,
    pub(crate) floating: Option<Floating>,
    pub(crate) paste_mode: PasteMode,
    /// How far ahead the ghost is, if there is one.
    pub(crate) ghost: Option<BigUint>,
    drawing: Option<Drawing>,
    /// While a cut is on its way to the clipboard, the pattern and the area that it was copied from.
    pub(crate) cutting: Option<(Pattern, Selection)>,
    pub(crate) wiring: Option<Wiring>,
    /// How many edits there have been.
    pub(crate) edits: u64,
    /// These hold for the whole timeline, so they are kept beside it.
    pub(crate) texts: Texts,
    /// How often they have changed.
    pub(crate) rewordings: u64,
    /// Whether it was pasted and set running, and the user has since done nothing but pace or stop it.
    pub(crate) runs_unasked: bool,
}

/// What is built from a pattern of the catalogue is not that pattern, nor its finder's. A user's own comments stay.
fn without_credit(document: Document) -> Document {
    let entry = document.name().and_then(Entry::named);
    if !entry.is_some_and(|entry| entry.document().comments().eq(document.comments())) {
        return document;
    }
    about::with_comments(about::with_author(about::with_name(document, ""), ""), "")
}

impl Tab {
    pub(crate) fn new(title: String, mut layer: Layer, source: Source, rule_folders: Vec<PathBuf>) -> Self {
        layer.set_pace(Pace::up_to(TOP_RATE).changed(1));
        Self {
            title,
            source,
            rule_folders,
            layer,
            floating: None,
            paste_mode: PasteMode::Or,
            ghost: None,
            drawing: None,
            cutting: None,
            wiring: None,
            edits: 0,
            texts: Texts::default(),
            rewordings: 0,
            runs_unasked: false,
        }
    }

    pub(crate) fn pattern(&self) -> &Pattern {
        &self.layer.now().pattern
    }

    /// Rises with each change to what would be saved.
    pub(crate) fn revision(&self) -> u64 {
        self.layer.revision() + self.rewordings
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.edits + self.rewordings > 0
    }

    /// Whether the user more likely means the start than the generation that is shown.
    pub(crate) fn prefers_start(&self) -> bool {
        let has_died = self.pattern().is_empty() && !self.layer.last_edit().pattern().is_empty();
        self.runs_unasked || has_died && !self.layer.start().pattern().is_empty()
    }

    /// Whether nobody would miss it.
    pub(crate) fn is_blank(&self) -> bool {
        !self.is_edited() && self.layer.last_edit().pattern().is_empty() && self.floating.is_none()
    }

    /// The notch that the time slider is at, and its last.
    pub(crate) fn slider(&self) -> (u32, u32) {
        let ((first, furthest), now) = (self.layer.span(), self.layer.generation());
        let last = u32::try_from(furthest - first).map_or(NOTCHES, |span| span.min(NOTCHES));
        let notch = if last == 0 { BigUint::ZERO } else { (now - first) * last / (furthest - first) };
        (notch.try_into().unwrap_or(last), last)
    }

    pub(crate) fn selected(&self) -> Outcome<Selection> {
        self.layer.selection().cloned().ok_or_else(|| Refusal("select something first".to_owned()))
    }

    /// A selected part has no name or comments.
    pub(crate) fn document(&self, Subject { selection, start }: Subject) -> Outcome<Document> {
        let whole = if start { self.layer.start().clone() } else { self.layer.document() };
        if !selection {
            return Ok(self.texts.written_on(whole));
        }
        let part = Document::default().with_rule(whole.rule().clone());
        Ok(part.with_state(self.selected()?.inside(whole.pattern()), whole.generation().clone()))
    }

    /// The cells inside the selection and those outside it, or the other way round.
    pub(crate) fn parts(&self, outside_first: bool) -> Outcome<(Pattern, Pattern)> {
        let inside = self.selected()?.inside(self.pattern());
        let outside = self.pattern() - &inside;
        Ok(if outside_first { (outside, inside) } else { (inside, outside) })
    }

    pub(crate) fn describe(&mut self, Texts { name, author, comments }: Texts) {
        if let Some(name) = &name {
            self.title = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(UNTITLED).to_owned();
        }
        let old = std::mem::take(&mut self.texts);
        self.texts = Texts {
            name: name.or(old.name),
            author: author.or(old.author),
            comments: comments.or(old.comments),
        };
        self.rewordings += 1;
    }

    /// Replaces the cells, and says how many did not fit on the grid.
    pub(crate) fn edit(&mut self, cells: Pattern, series: Option<Series>) -> Outcome<Reply> {
        self.edit_document(without_credit(self.layer.with_cells(cells)), series)
    }

    fn edit_document(&mut self, document: Document, series: Option<Series>) -> Outcome<Reply> {
        let lost = self.layer.edit(document, series)?;
        (self.floating, self.runs_unasked) = (None, false);
        self.edits += 1;
        Ok(Reply::saying(
            (!lost.is_zero()).then(|| format!("Left out {} beyond the grid's edge", counted(lost, "cell"))),
        ))
    }

    pub(crate) fn draw(&mut self, stroke: &Stroke) -> Outcome {
        let continued = Drawing::continued(self.drawing.as_ref(), stroke, self.pattern(), self.layer.rule())?;
        let Some((cells, drawing)) = continued else { return Ok(()) };
        self.edit(cells, Some(Series::Stroke(stroke.stroke)))?;
        self.drawing = Some(drawing);
        Ok(())
    }

    pub(crate) fn end_stroke(&mut self) {
        self.drawing = None;
        self.layer.end_series();
    }

    pub(crate) fn cancel_stroke(&mut self) {
        let was_playing = self.layer.is_playing();
        if self.drawing.take().is_some() && self.layer.undo() && was_playing {
            self.layer.play_on(Duration::ZERO);
        }
    }

    /// `with_file` adds the rule's file to a document, if that is to carry it.
    pub(crate) fn set_rule(
        &mut self,
        rule: Rule,
        with_file: impl Fn(Document) -> Document,
    ) -> Outcome<Reply> {
        if rule == *self.layer.rule() {
            return Ok(Reply::default());
        }
        let (mut cells, old_transition) = (self.pattern().clone(), Parts::of(self.layer.rule()).transition);
        let is_reduced = u16::from(cells.highest_state()) >= rule.states();
        if is_reduced {
            cells = states::changed(&cells, |state| old_transition.is_alive(state).into());
        }
        let mut reply = self.edit_document(with_file(self.layer.with_cells(cells).with_rule(rule)), None)?;
        reply.notes.extend(
            is_reduced.then(|| "This rule has fewer states, so only the live cells were kept".into()),
        );
        Ok(reply)
    }

    /// Puts the eaters of a circuit's inputs in or takes them out, and runs again from the start.
    pub(crate) fn change_inputs(
        &mut self,
        change: impl FnOnce(&Wiring, &Pattern) -> Outcome<Pattern>,
    ) -> Outcome {
        let Some(wiring) = &self.wiring else { return refuse("there is no such input") };
        let start = self.layer.start().clone();
        let (cells, generation) = (change(wiring, start.pattern())?, start.generation().clone());
        let was_example = self.source == Source::Example && self.edits == 0;
        self.edit_document(start.with_state(cells, generation), None)?;
        // Trying an example's inputs is no work to keep.
        self.edits *= u64::from(!was_example);
        self.layer.play_on(Duration::ZERO);
        Ok(())
    }

    /// Takes a step of undo or of redo, unless there is something floating to put back first.
    pub(crate) fn step_through_history(&mut self, step: fn(&mut Layer) -> bool) {
        if self.floating.take().is_none() && step(&mut self.layer) {
            self.drawing = None;
            self.edits += u64::from(self.edits > 0);
        }
    }

    pub(crate) fn move_in_time(&mut self, action: TimeAction) -> Outcome {
        let (revision, last_notch) = (self.layer.revision(), self.slider().1.max(1));
        self.runs_unasked &= matches!(action, TimeAction::Speed { .. } | TimeAction::Stop);
        let layer = &mut self.layer;
        let (first, furthest) = layer.span();
        match action {
            TimeAction::Run => layer.play(),
            // A run stays on the generation that is shown, but a long way that was asked for is not wasted.
            TimeAction::Stop if layer.is_playing() => layer.freeze(),
            TimeAction::Stop => layer.stop(),
            TimeAction::Speed { notch } => {
                layer.set_pace(layer.pace().at(notch));
                // The wait or the step under way belongs to the old speed.
                if layer.is_playing() {
                    layer.stop();
                    layer.play_on(Duration::ZERO);
                }
            }
            TimeAction::Reset => layer.reset(),
            TimeAction::Step { back, leaps } => {
                let from = if layer.is_playing() { layer.generation() } else { layer.target() };
                let step = if leaps { layer.pace().step() } else { BigUint::from(1u8) };
                let target = if back { from - step.min(from - first) } else { from + step };
                layer.go_to(target, Some(Series::Steps))?;
            }
            TimeAction::GoTo { generation } => {
                let target = match generation.trim().strip_prefix('+') {
                    Some(more) => layer.generation() + count::generations(more).map_err(Refusal)?,
                    None => count::generations(&generation).map_err(Refusal)?,
                };
                layer.go_to(target, None)?;
            }
            TimeAction::Scrub { notch } => {
                let target = first + (furthest - first) * notch.min(last_notch) / last_notch;
                layer.visit(target, Some(Series::Scrubs))?;
            }
        }
        // What floats was lifted out of the generation that is now being left.
        self.floating.take_if(|_| self.layer.revision() != revision);
        Ok(())
    }

    /// Starts the next step if it is due, or else tells how long until it is.
    pub(crate) fn tick(&mut self) -> Option<Duration> {
        // A pen that is down holds the run, or its cells would die as they were drawn.
        self.drawing.take_if(|drawing| drawing.is_abandoned());
        if self.drawing.is_some() { None } else { self.layer.tick() }
    }

    /// Its own, and the ghost's.
    fn layers(&mut self) -> impl Iterator<Item = &mut Layer> {
        let foresight = self.floating.as_mut().and_then(|floating| floating.foresight.as_mut());
        std::iter::once(&mut self.layer).chain(foresight)
    }

    pub(crate) fn has_work(&mut self) -> bool {
        self.layers().any(|layer| layer.has_work())
    }

    pub(crate) fn lend(&mut self) -> Option<Work> {
        self.layers().find_map(Layer::lend)
    }

    pub(crate) fn take_back(&mut self, work: Work) {
        // The ghost may be gone by now.
        if let Some(layer) = self.layers().find(|layer| layer.owns(&work)) {
            layer.take_back(work);
        }
        self.floating.iter_mut().for_each(Floating::take_in_ghost);
    }
}
