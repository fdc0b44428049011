//! The canonical apgcode of a still life, an oscillator or a spaceship.

use std::rc::Rc;

use lifeworks_engine::{Control, Halt, Resources};
use lifeworks_format::Document;
use lifeworks_format::apgcode::{decode, encode};
use lifeworks_rule::transition::TransitionFunction;
use lifeworks_rule::{Isometry, Parts, isometries};

use crate::cells::{Cell, Cells};
use crate::geometry::Vector;
use crate::lab::{Alone, Lab};
use crate::orbit::Orbit;

/// Cells in all phases together.
const MAX_WEIGHT: usize = 1 << 21;
const MAX_PERIOD: u64 = 100_000;
/// A code spells out the gaps between cells, so it grows with the pattern's size.
const MAX_SIDE: u64 = 10_000;

/// `xs4`, `xp2` or `xq4`.
fn prefix(orbit: &Orbit) -> String {
    match (orbit.moves(), orbit.period()) {
        (false, 1) => format!("xs{}", orbit.phases[0].len()),
        (false, period) => format!("xp{period}"),
        (true, period) => format!("xq{period}"),
    }
}

/// Where to count from, for cells with this corner. Where tiles face different ways, a blank row or column may have to
/// come first.
pub(crate) fn origin((left, top): Vector, transition: &TransitionFunction) -> Vector {
    let origins = [(left, top), (left - 1, top), (left, top - 1), (left - 1, top - 1)];
    origins.into_iter().find(|&origin| transition.keeps_tiles(origin)).unwrap_or((left, top))
}

pub(crate) fn spelled(cells: &Cells, transition: &TransitionFunction) -> String {
    let (left, top) = origin(cells.corner(), transition);
    encode(cells.iter().map(|cell| (cell.x - left, cell.y - top, cell.state)), transition)
}

/// The shortest code over all phases and orientations, and of those the first in ASCII order.
/// `None` past the limits.
pub(crate) fn of_orbit(orbit: &Orbit, isometries: &[Isometry], lab: &Lab) -> Result<Option<String>, Halt> {
    let transition = lab.transition();
    let is_small =
        |phase: &Cells| phase.rectangle().is_some_and(|area| area.size().0.max(area.size().1) <= MAX_SIDE);
    if orbit.weight() > MAX_WEIGHT || !orbit.phases.iter().all(is_small) {
        return Ok(None);
    }
    // Under a rule that alternates, only even generations show the pattern itself.
    let phases = orbit.phases.iter().skip(orbit.starts_odd.into()).step_by(if transition.alternates() {
        2
    } else {
        1
    });
    let mut best = None;
    for (phase, isometry) in phases.flat_map(|phase| isometries.iter().map(move |isometry| (phase, isometry)))
    {
        lab.check()?;
        let code = spelled(&phase.image(*isometry), transition);
        best = best.into_iter().chain([(code.len(), code)]).min();
    }
    Ok(best.map(|(_, code)| format!("{}_{code}", prefix(orbit))))
}

/// The code, or for what is too large to spell out `ov_` and its prefix.
pub(crate) fn or_oversized<'a>(
    orbit: &'a Orbit,
    isometries: &[Isometry],
    lab: &Lab,
) -> Result<&'a Rc<str>, Halt> {
    if let Some(code) = orbit.code.get() {
        return Ok(code);
    }
    let code = of_orbit(orbit, isometries, lab)?.unwrap_or_else(|| prefix(orbit).replacen('x', "ov_", 1));
    Ok(orbit.code.get_or_init(|| code.into()))
}

/// The cells that a code spells under a transition function, if it spells any.
pub(crate) fn cells_of(code: &str, transition: &TransitionFunction) -> Option<Cells> {
    let (_, body) = code.strip_prefix('x')?.split_once('_')?;
    Some(decode(body, transition).ok()?.into_iter().map(|(x, y, state)| Cell { x, y, state }).collect())
}

/// The apgcode to save a document as. It is refused where it would not read back as the same pattern.
pub fn apgcode(document: &Document) -> Result<String, String> {
    let rule = Parts::of(document.rule());
    if rule.transition.states() > 2 || rule.grid.is_bounded() || document.pattern().highest_state() > 1 {
        return Err("an apgcode needs a two-state rule on an unbounded grid".to_owned());
    }
    if document.pattern().is_empty() {
        return Ok("xs0_0".to_owned());
    }
    let mut lab = Lab::new(document.rule(), Control::new(), Resources::new());
    let (dx, dy) = lab.homeward(document.pattern());
    let cells = Cells::of(&document.pattern().translated(dx, dy)).filter(|cells| cells.len() <= MAX_WEIGHT);
    let alone = cells.map(|cells| {
        let limit = MAX_PERIOD.min((MAX_WEIGHT / cells.len()) as u64);
        lab.alone(&cells, document.generation().bit(0).into(), limit)
    });
    match alone.transpose().map_err(|halt| halt.to_string())? {
        Some(Alone::Repeats(placed)) => {
            of_orbit(&placed.orbit, &isometries(document.rule()), &lab).map_err(|halt| halt.to_string())?
        }
        _ => None,
    }
    .ok_or_else(|| {
        format!(
            "only a still life, oscillator or spaceship has an apgcode, and this pattern did not repeat within the limits \
             ({MAX_PERIOD} generations, {MAX_WEIGHT} cells in all, {MAX_SIDE} cells across)"
        )
    })
}
