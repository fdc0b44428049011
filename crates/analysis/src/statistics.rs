//! Figures about one period of a still life, an oscillator or a spaceship.

use lifeworks_engine::Halt;
use lifeworks_rule::{Isometry, RuleRange};
use rustc_hash::FxHashMap;

use crate::allowance::BYTES_PER_CELL;
use crate::cells::{CELLS_BETWEEN_CHECKS, Cell, Cells};
use crate::lab::Lab;
use crate::orbit::Orbit;

/// Cells in all phases, past which the range of rules is not worked out.
const MAX_RANGE_WEIGHT: usize = 1 << 19;

/// Figures about one period of a still life, an oscillator or a spaceship.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The lowest and the highest population.
    pub population: (u64, u64),
    /// Width and height: of all that it touches if it stays in place, and the greatest of any phase if it moves.
    pub bounding_box: (u64, u64),
    /// How many cells change in a generation, on average.
    pub heat: f64,
    /// For what stays in place, how many cells change at some time.
    pub rotor: Option<u64>,
    /// For what stays in place, how many live cells never change.
    pub stator: Option<u64>,
    /// The rotor's share of those two.
    pub volatility: Option<f64>,
    /// The share of them that go through the full period, and not a fraction of it.
    pub strict_volatility: Option<f64>,
    /// The generations until it first comes back turned, mirrored or as it was.
    pub modulus: u64,
    /// The symmetry of its first phase: `C1` for none, `Cn` for n turns, and `Dn` for n turns and reflections.
    pub symmetry: String,
    /// The least and the greatest rule in which it evolves just the same, by counts of neighbours alone.
    pub totalistic_rules: Option<(String, String)>,
    /// The same among isotropic rules, which also tell arrangements of neighbours apart.
    pub isotropic_rules: Option<(String, String)>,
}

/// How many cells are ever alive, how many of those take the full period to repeat, and how many never change.
fn cell_counts(orbit: &Orbit, lab: &Lab) -> Result<(u64, u64, u64), Halt> {
    let mut histories: FxHashMap<(i64, i64), Vec<(usize, u8)>> = FxHashMap::default();
    for (time, phase) in orbit.phases.iter().enumerate() {
        for cells in phase.chunks(CELLS_BETWEEN_CHECKS) {
            lab.check()?;
            cells.iter().for_each(|cell| histories.entry(cell.at()).or_default().push((time, cell.state)));
        }
        lab.allowance.check_lists(histories.len() as u64 * BYTES_PER_CELL)?;
    }
    let period = orbit.phases.len();
    let divisors: Vec<usize> = (1..=period).filter(|&divisor| period.is_multiple_of(divisor)).collect();
    let own_period = |history: &Vec<(usize, u8)>| {
        let repeats = |&shift: &usize| {
            history
                .iter()
                .all(|&(time, state)| history.binary_search(&((time + shift) % period, state)).is_ok())
        };
        divisors.iter().copied().find(repeats).unwrap_or(period)
    };
    let periods = histories.values().map(|history| lab.check().map(|()| own_period(history)));
    let periods = periods.collect::<Result<Vec<usize>, Halt>>()?;
    let count = |wanted: usize| periods.iter().filter(|&&own| own == wanted).count() as u64;
    Ok((periods.len() as u64, if period > 1 { count(period) } else { 0 }, count(1)))
}

fn rule_range(orbit: &Orbit, lab: &Lab) -> Result<Option<RuleRange>, Halt> {
    let Some(mut range) = RuleRange::new(&lab.on_plane).filter(|_| orbit.weight() <= MAX_RANGE_WEIGHT) else {
        return Ok(None);
    };
    let around = |cell: &Cell| {
        let Cell { x, y, .. } = *cell;
        (-1..=1).flat_map(move |dy| (-2..=2).map(move |dx| Cell { x: x + dx, y: y + dy, state: 1 }))
    };
    for phase in &orbit.phases {
        // A place that is near two of these parts is noted twice, which changes nothing.
        for part in phase.chunks(CELLS_BETWEEN_CHECKS) {
            lab.check()?;
            for cell in part.iter().flat_map(around).collect::<Cells>().iter() {
                range.note(cell.at(), |dx, dy| {
                    phase.state_at((cell.x + i64::from(dx), cell.y + i64::from(dy)))
                });
            }
        }
    }
    Ok(Some(range))
}

/// The turns that make one phase into another.
fn turns_onto(from: &Cells, to: &Cells, isometries: &[Isometry], lab: &Lab) -> Result<Vec<Isometry>, Halt> {
    let mut found = Vec::new();
    for &isometry in isometries {
        lab.check()?;
        found.extend(from.has_image(isometry, to, lab.transition()).then_some(isometry));
    }
    Ok(found)
}

fn modulus(phases: &[Cells], isometries: &[Isometry], lab: &Lab) -> Result<u64, Halt> {
    for time in (1..phases.len()).filter(|&time| phases.len().is_multiple_of(time)) {
        let fits_rule = time.is_multiple_of(2) || !lab.transition().alternates();
        if fits_rule && !turns_onto(&phases[0], &phases[time], isometries, lab)?.is_empty() {
            return Ok(time as u64);
        }
    }
    Ok(phases.len() as u64)
}

pub(crate) fn of_orbit(orbit: &Orbit, isometries: &[Isometry], lab: &Lab) -> Result<Statistics, Halt> {
    let phases = &orbit.phases;
    let populations = || phases.iter().map(|phase| phase.len() as u64);
    let areas = || phases.iter().filter_map(|phase| phase.rectangle());
    let bounding_box = match orbit.moves() {
        true => areas().map(|area| area.size()).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))),
        false => areas().reduce(|a, b| a.joined(b)).map(|area| area.size()),
    };
    let changes = (1..).zip(phases).map(|(next, now)| {
        let next = orbit.at(next);
        lab.check().map(|()| Cells::envelope([&now.without(&next), &next.without(now)]).len())
    });
    let changes = changes.sum::<Result<usize, Halt>>()?;
    let cells = (!orbit.moves()).then(|| cell_counts(orbit, lab)).transpose()?;
    let own = turns_onto(&phases[0], &phases[0], isometries, lab)?;
    let range = rule_range(orbit, lab)?;
    Ok(Statistics {
        population: (populations().min().unwrap_or(0), populations().max().unwrap_or(0)),
        bounding_box: bounding_box.unwrap_or_default(),
        heat: changes as f64 / phases.len() as f64,
        rotor: cells.map(|(all, _, constant)| all - constant),
        stator: cells.map(|(_, _, constant)| constant),
        volatility: cells.map(|(all, _, constant)| (all - constant) as f64 / all as f64),
        strict_volatility: cells.map(|(all, full, _)| full as f64 / all as f64),
        modulus: modulus(phases, isometries, lab)?,
        symmetry: format!(
            "{}{}",
            if own.iter().any(|isometry| isometry.is_reflection()) { 'D' } else { 'C' },
            own.len()
        ),
        totalistic_rules: range.as_ref().and_then(RuleRange::totalistic),
        isotropic_rules: range.as_ref().and_then(RuleRange::isotropic),
    })
}
