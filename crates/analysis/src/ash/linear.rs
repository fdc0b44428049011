//! Catagolue's codes for guns and puffers, which describe the population and hold no cells.
//!
//! In `yl144_1_16_afb5…`, the rise over 144 generations repeats every 144. It repeats every 1 too. The rises over
//! that shorter time add up to 16 in 144 generations, and the MD5 is of the sums of their squares and their cubes.

use std::rc::Rc;

use lifeworks_engine::Halt;
use md5::{Digest, Md5};
use num_traits::ToPrimitive;

use super::{Classifier, MACHINE_GAP, MAX_POPULATION};
use crate::cells::Cells;
use crate::emission::period_of;
use crate::geometry::Rectangle;
use crate::lab::{Lab, Moment};
use crate::orbit::all_at;

/// The periods that are looked for in turn. The last is apgsearch's limit.
const MAX_PERIODS: [usize; 3] = [200, 1200, 4800];
/// A soup with more is chaos.
const MAX_MACHINES: usize = 64;

/// The codes of the objects and the machines, unless something is neither.
pub(super) fn codes(moment: &Moment, classifier: &mut Classifier) -> Result<Option<Vec<Rc<str>>>, Halt> {
    let Some(cells) = Cells::of(&moment.pattern) else { return Ok(None) };
    let mut found = classifier.pieces(&cells, moment.time)?;
    let (machines, mut codes) = (found.active().clusters(MACHINE_GAP, &classifier.lab.control)?, Vec::new());
    if machines.len() > MAX_MACHINES {
        return Ok(None);
    }
    for machine in machines {
        let Some(Rectangle { first, last }) = machine.rectangle().map(|area| area.widened(MACHINE_GAP))
        else {
            continue;
        };
        let is_near = |cells: &Cells| {
            cells
                .iter()
                .any(|cell| (first.0..=last.0).contains(&cell.x) && (first.1..=last.1).contains(&cell.y))
        };
        let parts: Vec<_> = found.periodic.iter().filter(|object| is_near(&object.at(0))).cloned().collect();
        let whole: Cells = machine.iter().chain(all_at(&parts, 0).iter()).copied().collect();
        match code(&whole, moment.time, &classifier.lab)? {
            Some(code) => codes.push(code.into()),
            None => return Ok(None),
        }
    }
    if codes.is_empty() {
        return Ok(None);
    }
    codes.append(&mut classifier.codes(&std::mem::take(&mut found.periodic))?);
    Ok(Some(codes))
}

fn code(cells: &Cells, time: u64, lab: &Lab) -> Result<Option<String>, Halt> {
    let (mut universe, mut populations) = (lab.bench(cells, time), Vec::new());
    for max_period in MAX_PERIODS {
        while populations.len() < 3 * max_period {
            populations.push(universe.population().to_i64().unwrap_or(i64::MAX));
            lab.advance(&mut universe, 1)?;
            if *universe.population() > (4 * MAX_POPULATION).into() {
                return Ok(None);
            }
        }
        if let Some(code) = spelled(&populations, max_period) {
            return Ok(Some(code));
        }
    }
    Ok(None)
}

fn spelled(populations: &[i64], max_period: usize) -> Option<String> {
    let rises =
        |lag: usize| populations.iter().zip(&populations[lag..]).map(|(before, after)| after - before);
    let period = (1..max_period).find(|&lag| rises(lag).zip(rises(lag).skip(lag)).all(|(a, b)| a == b))?;
    let shorter = period_of(&rises(period).collect::<Vec<_>>()).unwrap_or(period);
    // apgsearch adds these up in 32 bits.
    let sum = |power: u32| {
        rises(shorter)
            .take(period)
            .fold(0i32, |sum, rise| sum.wrapping_add((rise as i32).wrapping_pow(power)))
    };
    let hash = Md5::digest(format!("{}#{}", sum(2), sum(3)));
    (sum(1) > 0).then(|| format!("yl{period}_{shorter}_{}_{hash:x}", sum(1)))
}

#[cfg(test)]
mod tests {
    use lifeworks_engine::Control;
    use lifeworks_format::read::{Options, from_argument};

    use crate::ash::{Classifier, Outcome};

    #[test]
    fn a_switch_engine_has_its_code_from_catagolue() {
        let soup = from_argument("6bo$4bob2o$4bobo$4bo$2bo$obo!", &Options::default())
            .unwrap()
            .unwrap()
            .into_document();
        let fate = Classifier::new(soup.rule(), Control::new()).fate(soup.pattern()).unwrap();
        let machines: Vec<_> =
            fate.codes.iter().filter(|code| !code.starts_with('x')).map(|code| &**code).collect();
        assert_eq!(
            (fate.outcome, machines),
            (Outcome::Grows, vec!["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"])
        );
    }
}
