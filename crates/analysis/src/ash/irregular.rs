//! Catagolue's `zz_` codes, for growth that has no rhythm.
//!
//! They name the power of time that fits the running total of the population: 1 for a level population, and 2 for a
//! steadily rising one.
//!
//! A replicator is known early, by the *tip* of its line of copies: all that is near the outermost cell. If that part
//! copies itself when it is run alone, the line will grow for ever, whatever chaos its other end feeds. A ship, a puffer or
//! an oscillator that is made of replicators is short, so its tip also has whatever eats the copies, and fails the test.

use lifeworks_engine::{Halt, Universe};
use num_traits::ToPrimitive;

use super::{DEBRIS_PERIOD, MACHINE_GAP};
use crate::cells::{Cell, Cells};
use crate::lab::{Alone, Lab, moment_of};

pub(super) const EXPLOSIVE: &str = "zz_EXPLOSIVE";
/// Under this power, the population is taken to be level.
const LEAST_POWER: f64 = 1.15;
/// Each code, and the power below which it is given. Past them all, it is `zz_QUADRATIC`.
const CODES: [(f64, &str); 3] = [(1.65, "zz_REPLICATOR"), (2.1, "zz_LINEAR"), (2.9, EXPLOSIVE)];

/// apgsearch fits 8,000 populations, 128 generations apart, as if the first were at generation 4,800. So its power for
/// a replicator is too high by this factor, and HighLife's, at 1.585, is `zz_LINEAR`.
const APGSEARCH_BIAS: f64 = 1.066;
/// A replicator's own power is measured over this many of its copying times.
const MEASURED_ROUNDS: usize = 128;

/// A tip is cut off where there is a gap this wide, in units of the lab's. The narrow cut may go through a copy, and
/// a crowded line may have no place for the wide one.
const CUT_GAPS: [i64; 2] = [3, 1];
/// How many tips are tried at one look, the most cells in one, and how long it has to copy itself.
const MAX_TRIES: usize = 8;
const MAX_TIP_CELLS: usize = 1000;
const MAX_COPYING_TIME: u64 = 2048;
/// What has grown this many times over without copying itself is given up.
const MAX_COPIES: usize = 64;
/// Life's pre-pulsar copies itself once, so a replicator must do so at this many multiples of its time.
const ROUNDS: u64 = 4;

/// The power of time by which the running total of evenly spaced populations grows, as that time doubles. The first
/// quarter is left out, since it owes most to how they began.
fn power(populations: &[f64]) -> f64 {
    let later_half = |count: usize| populations[count / 2..count].iter().sum::<f64>();
    let count = populations.len() / 4 * 4;
    (later_half(count) / later_half(count / 2)).log2()
}

fn code(power: f64) -> Option<&'static str> {
    let code = CODES.into_iter().find(|&(limit, _)| power < limit).map_or("zz_QUADRATIC", |(_, code)| code);
    (power >= LEAST_POWER).then_some(code)
}

/// Whether a code is of a population that rises no faster than the time.
pub(super) fn is_at_most_linear(code: &str) -> bool {
    CODES[..2].iter().any(|&(_, known)| known == code)
}

/// The code for a soup's own populations, from its start. `None` if they are level.
pub(super) fn code_of_history(populations: &[i64]) -> Option<&'static str> {
    code(power(&populations.iter().map(|&population| population as f64).collect::<Vec<_>>()))
}

/// The code of a replicator that has got clear of the other cells, if there is one.
pub(super) fn code_of_replicator(
    cells: &Cells,
    time: u64,
    lab: &mut Lab,
) -> Result<Option<&'static str>, Halt> {
    let mut tried: Vec<Cells> = Vec::new();
    for tip in tips(cells, lab)? {
        if tried.len() == MAX_TRIES {
            break;
        }
        // A longer period may be remembered, which must make no difference.
        let is_object = match lab.alone(&tip, time, DEBRIS_PERIOD)? {
            Alone::Repeats(placed) => placed.orbit.period() <= DEBRIS_PERIOD,
            _ => false,
        };
        if is_object || tried.iter().any(|earlier| earlier.offset_to(&tip).is_some()) {
            continue;
        }
        if let Some(period) = copying_time(&tip, time, lab)? {
            return Ok(power_alone(&tip, time, period, lab)?.and_then(|power| code(APGSEARCH_BIAS * power)));
        }
        tried.push(tip);
    }
    Ok(None)
}

/// What lies near the top, bottom, leftmost or rightmost cell of each machine, the smallest first.
fn tips(cells: &Cells, lab: &Lab) -> Result<Vec<Cells>, Halt> {
    let mut tips = Vec::new();
    let machines = cells.clusters(MACHINE_GAP, &lab.control)?;
    for (machine, cut) in machines.iter().flat_map(|machine| CUT_GAPS.map(|cut| (machine, cut))) {
        let parts = machine.clusters(cut * lab.gap(), &lab.control)?;
        let by_column = || machine.iter().map(|cell| cell.at());
        let by_row = [machine.first(), machine.last()].map(|cell| cell.map(|cell| cell.at()));
        for (x, y) in [by_column().min(), by_column().max()].into_iter().chain(by_row).flatten() {
            let is_near = |cell: &Cell| (cell.x - x).abs().max((cell.y - y).abs()) <= MACHINE_GAP;
            let near = parts.iter().filter(|part| part.iter().any(is_near));
            if near.clone().map(|part| part.len()).sum::<usize>() <= MAX_TIP_CELLS {
                tips.push(near.flat_map(|part| part.iter().copied()).collect::<Cells>());
            }
        }
    }
    tips.dedup();
    tips.sort_by_key(|tip| tip.len());
    Ok(tips)
}

/// Whether some cells are nothing but moved copies of `original`.
fn are_copies(cells: &Cells, original: &Cells) -> bool {
    let mut is_explained = vec![false; cells.len()];
    (0..cells.len()).all(|first| {
        // The first cell that is left can only be the first of a copy.
        let (dx, dy) = (cells[first].x - original[0].x, cells[first].y - original[0].y);
        is_explained[first]
            || original.iter().all(|cell| {
                let index =
                    cells.find((cell.x + dx, cell.y + dy)).filter(|&at| cells[at].state == cell.state);
                index.is_some_and(|index| !std::mem::replace(&mut is_explained[index], true))
            })
    })
}

/// A time in which the cells become several copies of themselves, as they are again after each further such time.
fn copying_time(cells: &Cells, time: u64, lab: &Lab) -> Result<Option<u64>, Halt> {
    let mut universe = lab.bench(cells, time);
    let is_copied = |universe: &Universe| {
        let population = universe.population().to_usize().unwrap_or(0);
        population > cells.len()
            && population.is_multiple_of(cells.len())
            && Cells::of(&universe.pattern()).is_some_and(|now| are_copies(&now, cells))
    };
    for period in 1..=MAX_COPYING_TIME {
        lab.advance(&mut universe, 1)?;
        if universe.population().to_usize().is_none_or(|count| count == 0 || count > MAX_COPIES * cells.len())
        {
            break;
        }
        if is_copied(&universe) {
            let (mut later, mut rounds) = (lab.tiles(&moment_of(&universe)), 1);
            while rounds < ROUNDS && lab.advance(&mut later, period).map(|()| is_copied(&later))? {
                rounds += 1;
            }
            if rounds == ROUNDS {
                return Ok(Some(period));
            }
        }
    }
    Ok(None)
}

/// `None` if it stops copying itself after all. Chaos could take any time to follow, so that is left to the soup's own limits.
fn power_alone(cells: &Cells, time: u64, period: u64, lab: &Lab) -> Result<Option<f64>, Halt> {
    let (mut universe, mut populations) = (lab.hashlife(cells, time), Vec::new());
    for _ in 0..MEASURED_ROUNDS {
        let population = universe.population().to_usize().unwrap_or(usize::MAX);
        if population == 0 || !population.is_multiple_of(cells.len()) {
            return Ok(None);
        }
        populations.push(population as f64);
        lab.advance(&mut universe, period)?;
    }
    Ok(Some(power(&populations)))
}

#[cfg(test)]
mod tests {
    use lifeworks_engine::Control;
    use lifeworks_format::read::{Options, from_argument};

    use super::*;
    use crate::ash::{Classifier, FIRST_LOOK_FOR_REPLICATORS, Outcome};

    fn opened(rule: &str, text: &str) -> (Classifier, Cells) {
        let options = Options { rule: Some(rule), ..Options::default() };
        let document = from_argument(text, &options).unwrap().unwrap().into_document();
        (Classifier::new(document.rule(), Control::new()), Cells::of(document.pattern()).unwrap())
    }

    /// apgsearch 5.2 has `zz_LINEAR` for the soup. In soup 1826 the copies feed a fire.
    #[test]
    fn a_replicator_is_known_at_the_first_looks() {
        for text in ["2b3o$bo2bo$o3bo$o2bo$3o!", "hashsoup:C1:w542", "hashsoup:C1:w1826"] {
            let (mut classifier, cells) = opened("HighLife", text);
            let fate = classifier.fate(&cells.pattern()).unwrap();
            let growth: Vec<&str> =
                fate.codes.iter().map(|code| &**code).filter(|code| !code.starts_with('x')).collect();
            assert_eq!((fate.outcome, growth), (Outcome::Grows, vec!["zz_LINEAR"]), "{text}");
            assert!(fate.generation < 2 * FIRST_LOOK_FOR_REPLICATORS, "{text}");
        }
    }

    /// The bomber is a replicator and a blinker, and the pre-pulsar copies itself once.
    #[test]
    fn what_only_holds_a_replicator_or_copies_itself_once_is_none() {
        for (rule, text) in [("HighLife", "xq48_07z8ca7zy1e531"), ("Life", "3o3b3o$obo3bobo$3o3b3o!")] {
            let (mut classifier, cells) = opened(rule, text);
            assert_eq!(copying_time(&cells, 0, &classifier.lab), Ok(None), "{text}");
            assert_eq!(code_of_replicator(&cells, 0, &mut classifier.lab), Ok(None), "{text}");
        }
    }

    #[test]
    fn a_history_is_named_for_its_power() {
        let code = |power: f64| {
            let populations: Vec<i64> =
                (1..2000).map(|time| (50.0 * f64::from(time).powf(power)) as i64).collect();
            code_of_history(&populations)
        };
        assert_eq!(code(0.0), None);
        assert_eq!(code_of_history(&(0..2000).map(|time| time.min(300)).collect::<Vec<_>>()), None);
        assert_eq!(
            [0.5, 1.0, 1.5, 2.0].map(|power| code(power).unwrap()),
            ["zz_REPLICATOR", "zz_LINEAR", EXPLOSIVE, "zz_QUADRATIC"]
        );
    }
}
