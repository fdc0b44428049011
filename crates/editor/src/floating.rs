//! Cells that follow the pointer until they are placed: a paste, a moved selection or an object picked up.
//!
//! The pattern itself changes only when they land, so dropping them, or a crash, leaves it as it was.

use lifeworks::{Document, Pattern, Rule};
use lifeworks_layer::{Layer, Selection};

use crate::command::PasteMode;
use crate::orientation::{AreaIsometry, Reorientation, snapped};
use crate::wire::{Outcome, Point};

#[derive(PartialEq)]
pub(crate) enum Origin {
    Paste,
    Selection,
    Object,
}

pub(crate) struct Floating {
    /// As it came, but flipped and turned.
    pub(crate) original: Document,
    /// How many generations on from there it has been stepped, and what that gave.
    pub(crate) phase: i64,
    phased: Pattern,
    /// What it covers, dead cells included.
    area: Selection,
    /// The pointer's cell when the cells were at their own coordinates, and now.
    grip: Point,
    pub(crate) pointer: Point,
    /// The pattern without what was lifted out of it.
    pub(crate) rest: Pattern,
    pub(crate) origin: Origin,
    /// How it will combine with the cells under it.
    pub(crate) mode: PasteMode,
    /// What it is called.
    pub(crate) label: String,
    /// Works out the ghost. The last one stays until the next is ready, or it would flicker.
    pub(crate) foresight: Option<Layer>,
    pub(crate) ghost: Option<Pattern>,
}

impl Floating {
    pub(crate) fn new(
        original: Document,
        area: Selection,
        grip: Point,
        rest: Pattern,
        label: String,
    ) -> Self {
        let (phased, pointer) = (original.pattern().clone(), grip.clone());
        Self {
            original,
            phase: 0,
            phased,
            area,
            grip,
            pointer,
            rest,
            origin: Origin::Paste,
            mode: PasteMode::Or,
            label,
            foresight: None,
            ghost: None,
        }
    }

    /// The cells and what they cover, where they now float.
    pub(crate) fn placed(&self, rule: &Rule) -> (Pattern, Selection) {
        let (dx, dy) = snapped(rule, (&self.pointer.0 - &self.grip.0, &self.pointer.1 - &self.grip.1));
        let area = self.area.moved(&dx, &dy);
        (self.phased.translated(dx, dy), area)
    }

    pub(crate) fn landed(&self, rule: &Rule) -> Pattern {
        let ((cells, area), rest) = (self.placed(rule), &self.rest);
        let cleared = || area.outside(rest);
        match self.mode {
            PasteMode::Or => rest | &cells,
            PasteMode::Xor => rest ^ &cells,
            PasteMode::Copy => &cleared() | &cells,
            PasteMode::And => &cleared() | &(rest & &cells),
        }
    }

    /// What is shown under it: the rest, without the cells that its dead ones would wipe out.
    pub(crate) fn backdrop(&self, rule: &Rule) -> Pattern {
        match self.mode {
            PasteMode::Or | PasteMode::Xor => self.rest.clone(),
            PasteMode::Copy | PasteMode::And => self.placed(rule).1.outside(&self.rest),
        }
    }

    pub(crate) fn is_foreseeing(&self) -> bool {
        self.foresight.as_ref().is_some_and(Layer::is_busy)
    }

    /// Shows the ghost, if it has been worked out.
    pub(crate) fn take_in_ghost(&mut self) {
        if let Some(done) = self.foresight.as_ref().filter(|layer| !layer.is_busy()) {
            self.ghost = done.trouble().is_none().then(|| done.now().pattern.clone());
        }
    }

    pub(crate) fn nudge(&mut self, dx: i32, dy: i32) {
        self.grip = (&self.grip.0 - dx, &self.grip.1 - dy);
    }

    /// `phased` is the original, so many generations on.
    pub(crate) fn set_phase(&mut self, phase: i64, phased: Pattern) {
        self.area = phased.bounds().map_or_else(|| self.area.clone(), Selection::from);
        (self.phase, self.phased) = (phase, phased);
    }

    pub(crate) fn turn(&mut self, reorientation: Reorientation, rule: &Rule) -> Outcome {
        let isometry = AreaIsometry::new(reorientation, rule, &self.area.area)?;
        let turned = isometry.of_selection(&self.area)?;
        let (original, phased) = (isometry.of(self.original.pattern())?, isometry.of(&self.phased)?);
        self.original = self.original.clone().with_state(original, self.original.generation().clone());
        // The box around turned hexagons would grow with every turn.
        let keeps_margin = self.origin == Origin::Selection || isometry.fills_area();
        self.area = phased.bounds().filter(|_| !keeps_margin).map_or(turned, Selection::from);
        self.phased = phased;
        Ok(())
    }
}
