//! What can be done with the selected rectangle.

use lifeworks::{Bounds, Pattern};

use crate::command::Reply;
use crate::drawing::random;
use crate::orientation::{AreaIsometry, Reorientation};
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
            Some((copied, area)) => self.edit(&copied - &copied.cropped(&area), None),
            None => refuse("the pattern changed after it was copied, so nothing was deleted"),
        }
    }

    pub(crate) fn fill(&mut self, percent: u8, state: u8) -> Outcome<Reply> {
        let cells = random(&self.selected()?, percent, state.max(1), fastrand::u64(..))?;
        self.edit(&self.parts(false)?.1 | &cells, None)
    }

    /// Puts the cells that were inside `area`, or else `outside` it, back as they are a generation `later`.
    /// Births across its edge are dropped.
    pub(crate) fn put_advanced(
        &mut self,
        still: &Pattern,
        later: &Pattern,
        area: &Bounds,
        outside: bool,
    ) -> Outcome<Reply> {
        let inside = later.cropped(area);
        let kept = if outside { later - &inside } else { inside };
        self.edit(still | &kept, None)
    }

    /// Turns what floats, or else the selection.
    pub(crate) fn turn(&mut self, reorientation: Reorientation) -> Outcome<Reply> {
        if let Some(floating) = &mut self.floating {
            floating.turn(reorientation, self.layer.rule())?;
            return self.foresee().map(|()| Reply::default());
        }
        let (inside, mut outside) = self.parts(false)?;
        let isometry = AreaIsometry::new(reorientation, self.layer.rule(), &self.selected()?)?;
        if isometry.fills_area() {
            outside = &outside - &outside.cropped(&isometry.area);
        }
        let reply = self.edit(&outside | &isometry.of(&inside)?, None)?;
        self.layer.select(Some(isometry.area));
        Ok(reply)
    }
}
