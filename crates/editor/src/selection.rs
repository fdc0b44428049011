//! What can be done with the selection.

use lifeworks::Pattern;
use lifeworks_format::read::on_grid;
use lifeworks_layer::Selection;
use lifeworks_rule::Parts;

use crate::command::Reply;
use crate::drawing::Fill;
use crate::orientation::{AreaIsometry, Reorientation};
use crate::symmetry::Symmetry;
use crate::tab::Tab;
use crate::wire::{Outcome, refuse};

impl Tab {
    pub(crate) fn clear(&mut self, outside: bool) -> Outcome<Reply> {
        self.edit(self.parts(outside)?.1, None)
    }

    /// Stops the run, so that the generation that is copied is the one that will be deleted.
    pub(crate) fn begin_cut(&mut self) -> Outcome {
        self.cutting = Some((self.pattern().clone(), self.selected()?));
        self.layer.freeze();
        Ok(())
    }

    pub(crate) fn finish_cut(&mut self) -> Outcome<Reply> {
        match self.cutting.take().filter(|(copied, _)| copied == self.pattern()) {
            Some((copied, selection)) => self.edit(selection.outside(&copied), None),
            None => refuse("the pattern changed after it was copied, so nothing was deleted"),
        }
    }

    pub(crate) fn fill(&mut self, percent: u8, state: u8, symmetry: Symmetry) -> Outcome<Reply> {
        let (selection, fill) =
            (self.selected()?, Fill { percent, state: state.max(1), symmetry, seed: fastrand::u64(..) });
        let cells = selection.inside(&fill.of(&selection.area, self.layer.rule())?);
        self.edit(&self.parts(false)?.1 | &cells, None)
    }

    /// Puts the cells that were inside the `selection`, or else `outside` it, back as they are a generation `later`.
    /// Births across its edge are dropped.
    pub(crate) fn put_advanced(
        &mut self,
        still: &Pattern,
        later: &Pattern,
        selection: &Selection,
        outside: bool,
    ) -> Outcome<Reply> {
        let kept = if outside { selection.outside(later) } else { selection.inside(later) };
        self.edit(still | &kept, None)
    }

    /// Turns what floats, or else the selection.
    pub(crate) fn turn(&mut self, reorientation: Reorientation) -> Outcome<Reply> {
        if let Some(floating) = &mut self.floating {
            floating.turn(reorientation, self.layer.rule())?;
            return self.foresee().map(|()| Reply::default());
        }
        let (inside, mut outside) = self.parts(false)?;
        let selection = self.selected()?;
        let isometry = AreaIsometry::new(reorientation, self.layer.rule(), &selection.area)?;
        let turned = isometry.of_selection(&selection)?;
        if isometry.fills_area() || turned.mask.is_some() {
            outside = turned.outside(&outside);
        }
        let cells = isometry.of(&inside)?;
        if on_grid(&cells, &Parts::of(self.layer.rule()).grid) != cells {
            return refuse("that would turn some cells off the grid");
        }
        let reply = self.edit(&outside | &cells, None)?;
        self.layer.select(Some(turned));
        Ok(reply)
    }
}
