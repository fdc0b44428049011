//! Changing the cells. A layer that is playing plays on from the edit.

use lifeworks_engine::SetupError;
use lifeworks_format::Document;
use lifeworks_format::read::on_grid;
use lifeworks_rule::Parts;
use num_bigint::BigUint;

use super::Layer;
use crate::checkpoints::Checkpoints;
use crate::edit::Edit;
use crate::error::LayerError;
use crate::history::{History, Series};
use crate::runner::check;
use crate::timeline::Timeline;

impl Layer {
    /// Goes on from this document, in place of all that was at its generation or later. Tells how many of its
    /// cells were left out, because they lie beyond the edge of its grid.
    pub fn edit(&mut self, document: Document, series: Option<Series>) -> Result<BigUint, LayerError> {
        let fitted = on_grid(document.pattern(), &Parts::of(document.rule()).grid);
        let lost = document.pattern().population() - fitted.population();
        let generation = document.generation().clone();
        let document = document.with_state(fitted, generation);
        check(&document, self.workspace().resources())?;
        let edit = self.timeline.draft(document);
        // Measures the cells, which is the last thing that could go wrong.
        edit.snapshot();
        self.push(edit, series);
        self.timeline.record_population();
        Ok(lost)
    }

    /// Starts afresh from this document, with no past and nothing to undo. The engine keeps its results.
    pub fn restart(&mut self, start: Document) -> Result<(), LayerError> {
        check(&start, self.workspace().resources())?;
        self.timeline = Timeline::new(start);
        self.freeze();
        self.leave_run();
        self.history.iter_mut().for_each(|history| *history = History::default());
        self.savepoints.clear();
        self.checkpoints = Checkpoints::default();
        self.revision += 1;
        self.trim();
        Ok(())
    }

    /// Sets one cell. Writes collect until something reads the pattern or runs it, and are undone together.
    pub fn set_cell(&mut self, x: i64, y: i64, state: u8) -> Result<(), LayerError> {
        let rule = self.rule();
        if u16::from(state) >= rule.states() {
            return Err(LayerError::UnknownState(state, rule.clone()));
        }
        let grid = Parts::of(rule).grid;
        let (left, top) = grid.corner();
        if !grid.contains(x.saturating_sub(left), y.saturating_sub(top)) {
            return Err(SetupError::OutsideGrid.into());
        }
        let is_new_step = self.history.as_ref().is_some_and(|history| history.series != Some(Series::Writes));
        let is_own_step = is_new_step && self.savepoints.is_empty();
        let may_join = !self.is_busy() && !is_own_step;
        if may_join && self.timeline.write(x, y, state) {
            self.revision += 1;
        } else {
            let mut edit = self.timeline.draft(self.document());
            edit.write(x, y, state);
            self.push(edit, Some(Series::Writes));
        }
        Ok(())
    }

    fn push(&mut self, edit: Edit, series: Option<Series>) {
        self.remember(series);
        self.leave_run();
        self.timeline.push(edit);
        self.trim();
    }
}
