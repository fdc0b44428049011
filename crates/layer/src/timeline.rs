//! The edits that were made on the way, and the generation that is shown.
//!
//! Going back shows what did happen, edits included. Running on from there leaves the later edits behind,
//! so that a run is always what the rule makes of the cells that were on the screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use lifeworks_format::Document;
use lifeworks_pattern::Pattern;
use num_bigint::BigUint;

use crate::edit::{Edit, state_in};
use crate::size::{Meter, bytes_of};
use crate::snapshot::Snapshot;

/// When the population graph has this many points, every other one goes.
const MOST_POPULATIONS: usize = 1200;

/// A place on a timeline, without its cells, which follow from the edits.
#[derive(Clone)]
pub(crate) struct Position {
    /// In order of generation, and never empty. The first is the start.
    pub(crate) edits: Arc<Vec<Arc<Edit>>>,
    pub(crate) generation: BigUint,
    furthest: BigUint,
}

impl Position {
    pub(crate) fn new(edits: Vec<Arc<Edit>>, generation: BigUint, furthest: BigUint) -> Self {
        Self { edits: Arc::new(edits), generation, furthest }
    }

    /// The edit that its cells follow from.
    pub(crate) fn base(&self) -> &Arc<Edit> {
        &self.edits[last_up_to(&self.edits, &self.generation)]
    }
}

fn last_up_to(edits: &[Arc<Edit>], generation: &BigUint) -> usize {
    edits.partition_point(|edit| edit.generation <= *generation).saturating_sub(1)
}

/// A copy of a layer's whole timeline, which costs almost nothing to take.
#[derive(Clone)]
pub struct Moment {
    pub(crate) position: Position,
    pub(crate) pattern: Pattern,
}

impl Moment {
    /// The document just after each edit, also those later than the present. The first is the start.
    pub fn edits(&self) -> impl Iterator<Item = &Document> {
        self.position.edits.iter().map(|edit| edit.document())
    }

    /// The pattern that was shown.
    pub fn document(&self) -> Document {
        let base = self.position.base().document().clone();
        base.with_state(self.pattern.clone(), self.position.generation.clone())
    }

    /// The last generation that had run.
    pub fn furthest(&self) -> &BigUint {
        &self.position.furthest
    }
}

pub(crate) struct Timeline {
    edits: Arc<Vec<Arc<Edit>>>,
    /// The place in `edits` of the one that the present follows from.
    base: usize,
    /// The present, unless that is the base itself.
    reached: Option<Snapshot>,
    furthest: BigUint,
    populations: BTreeMap<BigUint, BigUint>,
    pub(crate) meter: Meter,
}

impl Timeline {
    pub(crate) fn new(start: Document) -> Self {
        let (meter, furthest) = (Meter::default(), start.generation().clone());
        let edits = Arc::new(vec![first_edit(start, &meter)]);
        let mut timeline = Self { edits, base: 0, reached: None, furthest, populations: [].into(), meter };
        timeline.record_population();
        timeline
    }

    pub(crate) fn base(&self) -> &Arc<Edit> {
        &self.edits[self.base]
    }

    pub(crate) fn start(&self) -> &Arc<Edit> {
        &self.edits[0]
    }

    pub(crate) fn now(&self) -> &Snapshot {
        self.reached.as_ref().unwrap_or_else(|| self.base().snapshot())
    }

    pub(crate) fn generation(&self) -> &BigUint {
        self.reached.as_ref().map_or(&self.base().generation, |reached| &reached.generation)
    }

    pub(crate) fn state(&self, x: i64, y: i64) -> u8 {
        self.reached.as_ref().map_or_else(|| self.base().state(x, y), |now| state_in(&now.pattern, x, y))
    }

    pub(crate) fn furthest(&self) -> &BigUint {
        &self.furthest
    }

    pub(crate) fn populations(&self) -> &BTreeMap<BigUint, BigUint> {
        &self.populations
    }

    /// The bytes on the meter that are there only for the sake of undo.
    pub(crate) fn undo_bytes(&self) -> u64 {
        self.meter.total().saturating_sub(self.edits.iter().map(|edit| edit.bytes()).sum())
    }

    pub(crate) fn position(&self) -> Position {
        let (generation, furthest) = (self.generation().clone(), self.furthest.clone());
        Position { edits: self.edits.clone(), generation, furthest }
    }

    /// Takes on a position's edits, and shows the one that it follows from.
    pub(crate) fn return_to(&mut self, position: &Position) {
        let alike = self.edits.iter().zip(&*position.edits).take_while(|(a, b)| a.id == b.id).count();
        let first_unlike = [&self.edits, &position.edits].into_iter().filter_map(|edits| edits.get(alike));
        let past_the_end = &position.furthest + 1u8;
        self.populations.split_off(first_unlike.map(|edit| &edit.generation).fold(&past_the_end, Ord::min));
        (self.edits, self.furthest) = (position.edits.clone(), position.furthest.clone());
        self.show_edit_before(&position.generation);
    }

    /// An edit of the present, which is not yet on the timeline.
    pub(crate) fn draft(&self, document: Document) -> Edit {
        let inherited = match &self.reached {
            Some(reached) => Arc::new(self.meter.charge(reached.bytes)),
            None => self.base().inherited.clone(),
        };
        Edit::new(document, self.now().pattern.clone(), inherited)
    }

    /// Goes on from this edit, in place of all that was at its generation or later.
    pub(crate) fn push(&mut self, edit: Edit) {
        // What is drawn on a board that has always been empty is a new start.
        let is_new_start =
            self.edits[..=self.base].iter().all(|earlier| earlier.snapshot().pattern.is_empty());
        let first_lost = if is_new_start { &BigUint::ZERO } else { &edit.generation };
        self.populations.split_off(first_lost);
        let edits = Arc::make_mut(&mut self.edits);
        edits.truncate(edits.partition_point(|earlier| earlier.generation < *first_lost));
        (self.base, self.reached, self.furthest) = (edits.len(), None, edit.generation.clone());
        edits.push(Arc::new(edit));
    }

    /// Adds a write to the present, if that is a draft that nobody else has. Tells whether it was.
    pub(crate) fn write(&mut self, x: i64, y: i64, state: u8) -> bool {
        let edits = Arc::get_mut(&mut self.edits).filter(|_| self.reached.is_none());
        edits
            .and_then(|edits| Arc::get_mut(&mut edits[self.base]))
            .is_some_and(|edit| edit.write(x, y, state))
    }

    /// Whether a generation follows from the same edit as the present.
    pub(crate) fn has_base_of(&self, generation: &BigUint) -> bool {
        last_up_to(&self.edits, generation) == self.base
    }

    /// Shows the last edit up to a generation.
    pub(crate) fn show_edit_before(&mut self, generation: &BigUint) {
        (self.base, self.reached) = (last_up_to(&self.edits, generation), None);
        self.record_population();
    }

    /// Shows a generation that follows from the base.
    pub(crate) fn show(&mut self, snapshot: Snapshot) {
        self.reached = (snapshot.generation != self.base().generation).then_some(snapshot);
        self.record_population();
    }

    pub(crate) fn forget_later_edits(&mut self) {
        if let Some(first_lost) = self.edits.get(self.base + 1) {
            self.furthest = &first_lost.generation - 1u8;
            self.populations.split_off(&first_lost.generation);
            Arc::make_mut(&mut self.edits).truncate(self.base + 1);
        }
    }

    pub(crate) fn record_population(&mut self) {
        let (generation, population) = (self.now().generation.clone(), self.now().population.clone());
        self.furthest = (&generation).max(&self.furthest).clone();
        if self.populations.len() >= MOST_POPULATIONS {
            let mut is_kept = false;
            self.populations.retain(|_, _| {
                is_kept = !is_kept;
                is_kept
            });
        }
        self.populations.insert(generation, population);
    }
}

/// An edit whose cells share nothing with any other's.
pub(crate) fn first_edit(document: Document, meter: &Meter) -> Arc<Edit> {
    let cells = document.pattern().clone();
    let inherited = Arc::new(meter.charge(bytes_of(&cells)));
    Arc::new(Edit::new(document, cells, inherited))
}
