//! The canonical apgcode of a still life, an oscillator or a spaceship.

use std::collections::BTreeMap;
use std::rc::Rc;

use lifeworks_engine::{Control, Halt, Resources};
use lifeworks_format::Document;
use lifeworks_format::apgcode::{encode, layer};
use lifeworks_rule::Parts;
use lifeworks_rule::law::Law;

use crate::cells::{Cell, Cells};
use crate::lab::{Alone, Lab};
use crate::orbit::Orbit;
use crate::symmetry::{Turn, keeps_tiles, turns};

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

/// The bits that say in which layers of a code a cell appears.
fn layers(law: &Law, state: u8) -> u16 {
    match law {
        // Catagolue's way: a layer of live cells, one of dying cells, and then the time that those have left.
        Law::Ageing { .. } | Law::Counting(_) if state > 1 => 2 + 4 * (law.states() - 1 - u16::from(state)),
        _ => state.into(),
    }
}

fn spelled(cells: &Cells, law: &Law) -> String {
    // Where tiles face different ways, a blank row or column may have to come first.
    let (left, top) = cells.corner();
    let origins = [(left, top), (left - 1, top), (left, top - 1), (left - 1, top - 1)];
    let (left, top) = origins.into_iter().find(|&origin| keeps_tiles(law, origin)).unwrap_or((left, top));
    let all = (0..law.states()).fold(0, |all, state| all | layers(law, state as u8));
    let layer = |bit: u32| {
        let cells = cells.iter().filter(|cell| layers(law, cell.state) >> bit & 1 == 1);
        encode(&cells.map(|cell| (cell.x - left, cell.y - top)).collect::<Vec<_>>())
    };
    let mut codes: Vec<String> = (0..=all.ilog2()).map(layer).collect();
    while codes.len() > 1 && codes.pop_if(|last| last == "0").is_some() {}
    codes.join("_")
}

/// The shortest code over all phases and orientations, and of those the first in ASCII order.
/// `None` past the limits.
pub(crate) fn of_orbit(orbit: &Orbit, turns: &[Turn], lab: &Lab) -> Result<Option<String>, Halt> {
    let law = lab.law();
    let is_small =
        |phase: &Cells| phase.rectangle().is_some_and(|area| area.size().0.max(area.size().1) <= MAX_SIDE);
    if orbit.weight() > MAX_WEIGHT || !orbit.phases.iter().all(is_small) {
        return Ok(None);
    }
    // Under a rule that alternates, only even generations show the pattern itself.
    let phases =
        orbit.phases.iter().skip(orbit.starts_odd.into()).step_by(if law.alternates() { 2 } else { 1 });
    let mut best = None;
    for (phase, turn) in phases.flat_map(|phase| turns.iter().map(move |turn| (phase, turn))) {
        lab.check()?;
        let code = spelled(&turn.of(phase), law);
        best = best.into_iter().chain([(code.len(), code)]).min();
    }
    Ok(best.map(|(_, code)| format!("{}_{code}", prefix(orbit))))
}

/// The code, or for what is too large to spell out `ov_` and its prefix.
pub(crate) fn or_oversized<'a>(orbit: &'a Orbit, turns: &[Turn], lab: &Lab) -> Result<&'a Rc<str>, Halt> {
    if let Some(code) = orbit.code.get() {
        return Ok(code);
    }
    let code = of_orbit(orbit, turns, lab)?.unwrap_or_else(|| prefix(orbit).replacen('x', "ov_", 1));
    Ok(orbit.code.get_or_init(|| code.into()))
}

/// The cells that a code spells under a law, if it spells any.
pub(crate) fn cells_of(code: &str, law: &Law) -> Option<Cells> {
    let mut bits = BTreeMap::<_, u16>::new();
    for (bit, body) in code.strip_prefix('x')?.split('_').skip(1).enumerate() {
        for at in layer(body).ok()? {
            *bits.entry(at).or_default() |= 1u16.checked_shl(bit as u32)?;
        }
    }
    let state =
        |bits: u16| (1..law.states()).map(|state| state as u8).find(|&state| layers(law, state) == bits);
    bits.into_iter().map(|((x, y), bits)| Some(Cell { x, y, state: state(bits)? })).collect()
}

/// The apgcode to save a document as. It is refused where it would not read back as the same pattern.
pub fn apgcode(document: &Document) -> Result<String, String> {
    let rule = Parts::of(document.rule());
    if rule.law.states() > 2 || rule.grid.is_bounded() || document.pattern().highest_state() > 1 {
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
            of_orbit(&placed.orbit, &turns(document.rule()), &lab).map_err(|halt| halt.to_string())?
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
