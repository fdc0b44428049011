//! What can be done with the selected rectangle.

use std::time::{Duration, Instant};

use lifeworks::{Bounds, Control, Halt, Pattern, Rule, Universe};
use lifeworks_pattern::areas;
use lifeworks_rule::Parts;

use crate::command::Reply;
use crate::drawing::random;
use crate::tab::Tab;
use crate::turning::{Turner, Turning};
use crate::wire::{Outcome, Refusal, refuse};

/// Commands are answered in turn, so none may take longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// Some cells by themselves, that many generations later.
pub(crate) fn advanced(cells: &Pattern, rule: &Rule, generations: u64) -> Outcome<Pattern> {
    if Parts::of(rule).law.alternates() {
        return refuse(
            "under this rule the background flashes, so a part cannot get out of step with the rest",
        );
    }
    let mut universe = Universe::new(cells.clone(), rule.clone())?;
    match universe.advance_with(generations, &Control::new().with_deadline(Instant::now() + LONGEST_WAIT)) {
        Err(Halt::Deadline) => refuse("this part is too large to advance by itself"),
        outcome => Ok(outcome.map(|()| universe.pattern())?),
    }
}

impl Tab {
    pub(crate) fn selected(&self) -> Outcome<Bounds> {
        self.selection.clone().ok_or_else(|| Refusal("select something first".to_owned()))
    }

    /// The cells inside the selection and those outside it, or the other way round.
    pub(crate) fn parts(&self, outside_first: bool) -> Outcome<(Pattern, Pattern)> {
        let inside = self.pattern().cropped(&self.selected()?);
        let outside = self.pattern() - &inside;
        Ok(if outside_first { (outside, inside) } else { (inside, outside) })
    }

    pub(crate) fn clear(&mut self, outside: bool) -> Outcome<Reply> {
        self.edit(self.parts(outside)?.1, None)
    }

    pub(crate) fn fill(&mut self, percent: u8, state: u8) -> Outcome<Reply> {
        let cells = random(&self.selected()?, percent, state.max(1), fastrand::u64(..))?;
        self.edit(&self.parts(false)?.1 | &cells, None)
    }

    pub(crate) fn advance_part(&mut self, outside: bool) -> Outcome<Reply> {
        let ((moving, still), area) = (self.parts(outside)?, self.selected()?);
        let later = advanced(&moving, self.timeline.rule(), 1)?;
        self.freeze();
        let reply = self.edit(&still | &later, None)?;
        // The selection grows with its cells, so that the next step takes them all again.
        self.selection = Some(
            later.bounds().filter(|_| !outside).map_or(area.clone(), |grown| areas::joined(&area, &grown)),
        );
        Ok(reply)
    }

    pub(crate) fn turn(&mut self, turning: Turning) -> Outcome<Reply> {
        if self.floating.is_some() {
            return self.turn_floating(turning).map(|()| Reply::default());
        }
        let (inside, outside) = self.parts(false)?;
        let turner = Turner::new(turning, self.timeline.rule(), &self.selected()?)?;
        let reply = self.edit(&outside | &turner.of(&inside)?, None)?;
        self.selection = Some(turner.area);
        Ok(reply)
    }
}
