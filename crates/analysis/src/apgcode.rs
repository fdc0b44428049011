//! The canonical apgcode of a still life, an oscillator or a spaceship.

use lifeworks_engine::{Engine, Universe};
use lifeworks_format::{Document, apgcode::encode};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Parts;
use lifeworks_rule::law::{Law, Transitions};

/// Cells looked at, over all generations, before the search for a period is given up.
const MAX_WORK: u64 = 1 << 21;
const MAX_PERIOD: u64 = 100_000;
/// A code spells out the gaps between cells, so it grows with the pattern's size.
const MAX_SIDE: u32 = 10_000;

type Cells = Vec<(i64, i64)>;

/// The eight ways to turn and flip a square: x and y are swapped if bit 0 is set, then negated by bits 1 and 2.
fn turned(way: u8, (x, y): (i64, i64)) -> (i64, i64) {
    let (x, y) = if way & 1 == 0 { (x, y) } else { (y, x) };
    (if way & 2 == 0 { x } else { -x }, if way & 4 == 0 { y } else { -y })
}

/// Whether a turned pattern evolves as the original does.
fn respects(law: &Law, way: u8) -> bool {
    let bit = |(x, y): (i64, i64)| 256u16 >> (3 * y + x + 4);
    let block = || (-1..=1).flat_map(|y| (-1..=1).map(move |x| (x, y)));
    let turned_index =
        |index: u16| block().filter(|&at| index & bit(at) != 0).map(|at| bit(turned(way, at))).sum();
    match law {
        Law::Binary(laws) => {
            laws.iter().all(|law| Transitions::from_fn(|index| law.get(turned_index(index))) == *law)
        }
        Law::Counting(counting) => counting.orientations()[0].iter().all(|(dx, dy, weight)| {
            let (x, y) = turned(way, (dx.into(), dy.into()));
            counting.orientations()[0].at(x as i32, y as i32) == weight
        }),
        _ => way == 0,
    }
}

/// The cells from the corner of their bounds, if the pattern is within the limits.
fn shape(pattern: &Pattern, work: &mut u64) -> Option<Cells> {
    let Some(bounds) = pattern.bounds() else { return Some(Vec::new()) };
    let cells = pattern.translated(-bounds.left(), -bounds.top()).cells(*work).ok()?;
    *work -= cells.len() as u64;
    let small = *bounds.width().max(bounds.height()) <= MAX_SIDE.into();
    cells
        .iter()
        .map(|cell| Some((i64::try_from(&cell.x).ok().filter(|_| small)?, i64::try_from(&cell.y).ok()?)))
        .collect()
}

/// The shortest code over all phases and orientations, and of those the first in ASCII order.
pub fn apgcode(document: &Document) -> Result<String, String> {
    let rule = Parts::of(document.rule());
    if rule.law.states() > 2 || rule.grid.is_bounded() || rule.law.depends_on_position() {
        return Err(
            "an apgcode needs a two-state rule on the unbounded plane of squares or hexagons".to_owned()
        );
    }
    let not_periodic = || {
        format!(
            "only a still life, oscillator or spaceship has an apgcode, and this pattern did not repeat within the limits \
             ({MAX_PERIOD} generations, {MAX_WORK} cells in all, {MAX_SIDE} cells across)"
        )
    };
    let builder = Universe::builder(document.pattern().clone(), document.rule().clone());
    let mut universe = builder
        .generation(document.generation().clone())
        .engine(Engine::Tiles)
        .build()
        .map_err(|error| error.to_string())?;
    // Under a rule that alternates, only even generations show the pattern itself.
    let stride = if rule.law.alternates() { 2 } else { 1 };
    let mut advance = |generations: u64| {
        universe.advance(generations).map(|()| universe.pattern()).map_err(|halt| halt.to_string())
    };
    let (start, mut work) = (advance(u64::from(document.generation().bit(0)) % stride)?, MAX_WORK);
    let mut phases = vec![shape(&start, &mut work).ok_or_else(not_periodic)?];
    let moved = loop {
        let pattern = advance(stride)?;
        let cells = shape(&pattern, &mut work).ok_or_else(not_periodic)?;
        if cells == phases[0] {
            break pattern.bounds() != start.bounds();
        }
        if cells.is_empty() || phases.len() as u64 * stride >= MAX_PERIOD {
            return Err(not_periodic());
        }
        phases.push(cells);
    };
    let prefix = match (moved, phases.len() as u64 * stride) {
        (false, 1) => format!("xs{}", phases[0].len()),
        (false, period) => format!("xp{period}"),
        (true, period) => format!("xq{period}"),
    };
    let ways: Vec<u8> = (0..8).filter(|&way| respects(rule.law, way)).collect();
    let codes = phases.iter().flat_map(|cells| {
        ways.iter().map(|&way| encode(&cells.iter().map(|&at| turned(way, at)).collect::<Cells>()))
    });
    Ok(format!("{prefix}_{}", codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default()))
}
