//! Finding and replacing what behaves like the target under the pattern's own rule, on its own grid.

use lifeworks_rule::{Parts, on_plane};

use super::orientation::own_isometries;
use super::{ChoreError, derived, failed_search};
use crate::search::{Copies, Scope};
use crate::{BigUint, Control, Document, Pattern, Search, Universe};

const LONGEST_PERIOD: u64 = 1024;

/// Cells that run alone under the rule of the pattern that is searched.
fn alone(cells: &Document, within: &Document) -> Result<Universe, ChoreError> {
    let builder = Universe::builder(cells.pattern().clone(), on_plane(within.rule()));
    Ok(builder.generation(cells.generation().clone()).build()?)
}

/// Those that can be seen in the pattern's generation, each with its age.
fn phases(
    target: &Document,
    within: &Document,
    control: &Control,
) -> Result<Vec<(u64, Pattern)>, ChoreError> {
    let transition = Parts::of(within.rule()).transition;
    let is_like = |one: &BigUint, other: &BigUint| !transition.alternates() || one.bit(0) == other.bit(0);
    let (mut universe, mut phases) = (alone(target, within)?, Vec::new());
    for age in 0..LONGEST_PERIOD {
        phases.extend(is_like(universe.generation(), within.generation()).then(|| (age, universe.pattern())));
        universe.advance_with(1u8, control)?;
        let Some((old, new)) = target.pattern().bounds().zip(universe.bounds()) else { break };
        let (dx, dy) = (new.left() - old.left(), new.top() - old.top());
        if is_like(universe.generation(), target.generation())
            && super::moving::keeps_tiles(within.rule(), &dx, &dy)
            && target.pattern().translated(dx, dy) == universe.pattern()
        {
            return Ok(phases);
        }
    }
    Err(ChoreError::Unsuitable(format!(
        "the target has no phases: it does not repeat within {LONGEST_PERIOD} generations"
    )))
}

/// In the orientations that the rule cannot tell apart, and across the edges of a torus. If the search's target is
/// given as `any_phase_of`, its other phases count too.
pub fn copies(
    search: &Search,
    any_phase_of: Option<&Document>,
    within: &Document,
    control: &Control,
) -> Result<Copies, ChoreError> {
    let phases = any_phase_of.map(|target| phases(target, within, control)).transpose()?;
    let scope =
        Scope { isometries: own_isometries(within.rule()), phases, grid: Parts::of(within.rule()).grid };
    Copies::of(search, &scope, within, control).map_err(failed_search)
}

/// The pattern with each copy replaced, and how many were. The replacement is advanced as far as the target was.
pub fn replaced(
    copies: Copies,
    replacement: &Document,
    within: &Document,
    control: &Control,
) -> Result<(Document, BigUint), ChoreError> {
    let (mut universe, mut phases) = (alone(replacement, within)?, Vec::new());
    for age in 0..=copies.greatest_age() {
        universe.advance_with(age.min(1), control)?;
        phases.push(universe.pattern());
    }
    let (cells, count) = copies.replaced(&phases, control).map_err(failed_search)?;
    Ok((derived(within, cells)?, count))
}
