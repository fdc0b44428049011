//! `run` with a negative number of generations.

use lifeworks::{BigUint, Control, Document, Halt, RewindError, Universe};

use crate::failure::{Failure, note};
use crate::numbers::grouped;

/// Checks that it can go back, and renumbers a start that would otherwise go back past generation 0.
pub fn prepared(start: Document, distance: &BigUint, has_checkpoint: bool) -> Result<Document, Failure> {
    // Going nowhere finds out whether the rule is reversible.
    rewind(&mut Universe::new(Default::default(), start.rule().clone())?, BigUint::ZERO, &Control::new())?;
    if has_checkpoint {
        return Err(Failure::Input("a run that goes backwards cannot keep a checkpoint".to_owned()));
    }
    if start.generation() >= distance {
        return Ok(start);
    }
    let last = u8::from(start.generation().bit(0) != distance.bit(0));
    let first = distance + last;
    note(&format!(
        "generations are never negative, so generation {} is renumbered as {}, and the run ends at {last}",
        grouped(start.generation()),
        grouped(&first)
    ));
    let pattern = start.pattern().clone();
    Ok(start.with_state(pattern, first))
}

/// Tells what stopped it early, if anything did.
pub fn rewind(
    universe: &mut Universe,
    generations: BigUint,
    control: &Control,
) -> Result<Option<Halt>, Failure> {
    match universe.rewind_with(generations, control) {
        Ok(()) => Ok(None),
        Err(RewindError::Halted(halt)) => Ok(Some(halt)),
        Err(refusal) => Err(Failure::Input(refusal.to_string())),
    }
}
