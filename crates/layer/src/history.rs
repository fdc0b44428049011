//! The steps of undo and redo. A step holds no cells but those of its edits, which it shares with other steps.

use std::collections::VecDeque;

use crate::selection::Selection;
use crate::size::{Charge, Meter, bytes_of};
use crate::timeline::Position;

/// Changes of one of these sorts that follow one another are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    /// Single steps, forward or back.
    Steps,
    /// Moves of a time slider.
    Scrubs,
    /// The parts of the stroke with this number.
    Stroke(u32),
    /// Writes of single cells.
    Writes,
}

pub(crate) struct Step {
    pub(crate) position: Position,
    pub(crate) selection: Option<Selection>,
    _charge: Charge,
}

impl Step {
    pub(crate) fn new(position: Position, selection: Option<Selection>, meter: &Meter) -> Self {
        let bytes = size_of::<Self>() + size_of_val(&position.edits[..]);
        let mask_bytes = selection.as_ref().and_then(|selection| selection.mask.as_ref()).map_or(0, bytes_of);
        Self { position, selection, _charge: meter.charge(bytes as u64 + mask_bytes) }
    }
}

#[derive(Default)]
pub(crate) struct History {
    /// In both, the nearest is last.
    undo: VecDeque<Step>,
    redo: VecDeque<Step>,
    /// That of the latest change, until something ends it.
    pub(crate) series: Option<Series>,
}

impl History {
    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Notes how things were before a change.
    pub(crate) fn push(&mut self, before: Step) {
        self.undo.push_back(before);
        self.redo.clear();
    }

    /// The step to go to, for which the present is kept.
    pub(crate) fn undo(&mut self, present: Step) -> Option<Step> {
        self.undo.pop_back().inspect(|_| self.redo.push_back(present))
    }

    pub(crate) fn redo(&mut self, present: Step) -> Option<Step> {
        self.redo.pop_back().inspect(|_| self.undo.push_back(present))
    }

    /// Forgets the step that is furthest off, and tells whether one could go. The nearest each way always stay.
    pub(crate) fn forget_furthest(&mut self) -> bool {
        let longer = if self.undo.len() >= self.redo.len() { &mut self.undo } else { &mut self.redo };
        longer.len() > 1 && longer.pop_front().is_some()
    }
}
