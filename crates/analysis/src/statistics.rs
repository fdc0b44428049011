//! Figures about one period of a still life, an oscillator or a spaceship.

use lifeworks_rule::{Rule, RuleRange};
use rustc_hash::FxHashMap;

use crate::cells::{Cell, Cells};
use crate::lab::Lab;
use crate::orbit::Orbit;
use crate::symmetry::{Turn, is_image};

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
fn cell_counts(orbit: &Orbit) -> (u64, u64, u64) {
    let mut histories: FxHashMap<(i64, i64), Vec<(usize, u8)>> = FxHashMap::default();
    for (time, phase) in orbit.phases.iter().enumerate() {
        phase.iter().for_each(|cell| histories.entry(cell.at()).or_default().push((time, cell.state)));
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
    let periods: Vec<usize> = histories.values().map(own_period).collect();
    let count = |wanted: usize| periods.iter().filter(|&&own| own == wanted).count() as u64;
    (periods.len() as u64, if period > 1 { count(period) } else { 0 }, count(1))
}

fn rule_range(orbit: &Orbit, rule: &Rule) -> Option<RuleRange> {
    let mut range = RuleRange::new(rule).filter(|_| orbit.weight() <= MAX_RANGE_WEIGHT)?;
    let around = |cell: &Cell| {
        let Cell { x, y, .. } = *cell;
        (-1..=1).flat_map(move |dy| (-2..=2).map(move |dx| Cell { x: x + dx, y: y + dy, state: 1 }))
    };
    for phase in &orbit.phases {
        for cell in phase.iter().flat_map(around).collect::<Cells>().iter() {
            range.note(cell.at(), |dx, dy| phase.state_at((cell.x + i64::from(dx), cell.y + i64::from(dy))));
        }
    }
    Some(range)
}

pub(crate) fn of_orbit(orbit: &Orbit, turns: &[Turn], lab: &Lab) -> Statistics {
    let (phases, law) = (&orbit.phases, lab.law());
    let populations = || phases.iter().map(|phase| phase.len() as u64);
    let areas = || phases.iter().filter_map(|phase| phase.rectangle());
    let bounding_box = match orbit.moves() {
        true => areas().map(|area| area.size()).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))),
        false => areas().reduce(|a, b| a.joined(b)).map(|area| area.size()),
    };
    let changes = (1..).zip(phases).map(|(next, now)| {
        let next = orbit.at(next);
        Cells::envelope([&now.without(&next), &next.without(now)]).len()
    });
    let cells = (!orbit.moves()).then(|| cell_counts(orbit));
    let comes_back = |&time: &usize| {
        (time.is_multiple_of(2) || !law.alternates())
            && turns.iter().any(|&turn| is_image(&phases[0], turn, &phases[time], law))
    };
    let own: Vec<&Turn> = turns.iter().filter(|&&turn| is_image(&phases[0], turn, &phases[0], law)).collect();
    let range = rule_range(orbit, &lab.on_plane);
    Statistics {
        population: (populations().min().unwrap_or(0), populations().max().unwrap_or(0)),
        bounding_box: bounding_box.unwrap_or_default(),
        heat: changes.sum::<usize>() as f64 / phases.len() as f64,
        rotor: cells.map(|(all, _, constant)| all - constant),
        stator: cells.map(|(_, _, constant)| constant),
        volatility: cells.map(|(all, _, constant)| (all - constant) as f64 / all as f64),
        strict_volatility: cells.map(|(all, full, _)| full as f64 / all as f64),
        modulus: (1..phases.len())
            .filter(|&time| phases.len().is_multiple_of(time))
            .find(comes_back)
            .unwrap_or(phases.len()) as u64,
        symmetry: format!(
            "{}{}",
            if own.iter().any(|turn| turn.is_reflection()) { 'D' } else { 'C' },
            own.len()
        ),
        totalistic_rules: range.as_ref().and_then(RuleRange::totalistic),
        isotropic_rules: range.as_ref().and_then(RuleRange::isotropic),
    }
}
