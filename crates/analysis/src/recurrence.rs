//! Noticing that the whole pattern has come back, by baby steps and giant steps.
//!
//! A [`Record`] holds the outline of every generation in a short stretch. Another universe may then leap ahead
//! by the length of that stretch at a time, which HashLife does quickly: if the pattern is periodic, one of
//! its leaps must land on a recorded generation, a whole period later.

use std::collections::hash_map::Entry;

use lifeworks_engine::{Halt, Universe};
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Parts;
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::lab::{Lab, Moment, moment_of, time_of};

/// After going through the stretch this often for a few fingerprints, take them all.
const SELECTIVE_REPLAYS: u32 = 2;

/// From `time` on, the pattern repeats. `period` may be a multiple of the least.
pub(crate) struct Recurrence {
    pub(crate) time: u64,
    pub(crate) period: u64,
}

/// What an engine can tell cheaply, and must be the same when a pattern comes back.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Outline {
    population: BigUint,
    /// Width, height and parity.
    shape: Option<(BigUint, BigUint, (bool, usize))>,
    /// Along a bounded side, a pattern that has moved has not come back.
    corner: [Option<BigInt>; 2],
}

fn outline(population: BigUint, bounds: Option<&Bounds>, time: u64, lab: &Lab) -> Outline {
    let grid = Parts::of(&lab.rule).grid;
    Outline {
        population,
        shape: bounds
            .map(|bounds| (bounds.width().clone(), bounds.height().clone(), lab.parity(bounds, time))),
        corner: [
            bounds.filter(|_| grid.width.is_some()).map(|bounds| bounds.left().clone()),
            bounds.filter(|_| grid.height.is_some()).map(|bounds| bounds.top().clone()),
        ],
    }
}

fn outline_of(universe: &Universe, lab: &Lab) -> Outline {
    outline(universe.population().clone(), universe.bounds(), time_of(universe), lab)
}

/// How far the pattern has moved, if `later` is `earlier` come back.
pub(crate) fn displacement(earlier: &Moment, later: &Moment, lab: &Lab) -> Option<(BigInt, BigInt)> {
    let [from, to] = [earlier, later].map(|moment| moment.pattern.bounds());
    if outline(earlier.pattern.population(), from.as_ref(), earlier.time, lab)
        != outline(later.pattern.population(), to.as_ref(), later.time, lab)
    {
        return None;
    }
    let (dx, dy) = from
        .zip(to)
        .map_or_else(Default::default, |(from, to)| (to.left() - from.left(), to.top() - from.top()));
    (earlier.pattern.translated(dx.clone(), dy.clone()) == later.pattern).then_some((dx, dy))
}

pub(crate) struct Record {
    pub(crate) start: Moment,
    universe: Universe,
    /// Of each generation from the start on. They saturate.
    pub(crate) populations: Vec<i64>,
    /// Generations after the start, by outline.
    offsets: FxHashMap<Outline, Vec<u64>>,
    /// Taken only where an outline has matched, since they cost much more.
    fingerprints: FxHashMap<u64, u64>,
    replays: u32,
}

fn fingerprint(pattern: &Pattern) -> u64 {
    Frame::of(pattern).fingerprint()
}

impl Record {
    pub(crate) fn new(start: Moment, lab: &Lab) -> Self {
        let universe = lab.universe(&start);
        Self {
            start,
            universe,
            populations: Vec::new(),
            offsets: FxHashMap::default(),
            fingerprints: FxHashMap::default(),
            replays: 0,
        }
    }

    pub(crate) fn length(&self) -> u64 {
        self.populations.len() as u64
    }

    /// Records more generations, and stops if the start comes back among them.
    pub(crate) fn extend_to(&mut self, length: u64, lab: &Lab) -> Result<Option<Recurrence>, Halt> {
        for offset in self.length()..length {
            lab.advance(&mut self.universe, u64::from(offset > 0))?;
            self.populations.push(i64::try_from(self.universe.population()).unwrap_or(i64::MAX));
            let alike = self.offsets.entry(outline_of(&self.universe, lab)).or_default();
            alike.push(offset);
            if offset > 0
                && alike[0] == 0
                && displacement(&self.start, &moment_of(&self.universe), lab).is_some()
            {
                return Ok(Some(Recurrence { time: self.start.time, period: offset }));
            }
        }
        Ok(None)
    }

    /// Whether a universe is at one of the recorded generations again.
    pub(crate) fn recognise(&mut self, universe: &Universe, lab: &Lab) -> Result<Option<Recurrence>, Halt> {
        let elapsed = time_of(universe).saturating_sub(self.start.time);
        let alike = self.offsets.get(&outline_of(universe, lab)).into_iter().flatten();
        let alike: Vec<u64> = alike.copied().filter(|&offset| offset < elapsed).collect();
        if alike.is_empty() {
            return Ok(None);
        }
        self.take_fingerprints(&alike, lab)?;
        let now = moment_of(universe);
        let wanted = fingerprint(&now.pattern);
        for &offset in alike.iter().rev().filter(|offset| self.fingerprints[offset] == wanted) {
            let then = lab.later(&self.start, offset)?;
            if displacement(&then, &now, lab).is_some() {
                return Ok(Some(Recurrence { time: then.time, period: elapsed - offset }));
            }
        }
        Ok(None)
    }

    fn take_fingerprints(&mut self, offsets: &[u64], lab: &Lab) -> Result<(), Halt> {
        if offsets.iter().all(|offset| self.fingerprints.contains_key(offset)) {
            return Ok(());
        }
        self.replays += 1;
        let wanted =
            if self.replays > SELECTIVE_REPLAYS { (0..self.length()).collect() } else { offsets.to_vec() };
        let mut universe = lab.universe(&self.start);
        for offset in wanted {
            if let Entry::Vacant(place) = self.fingerprints.entry(offset) {
                let ahead = self.start.time + offset - time_of(&universe);
                lab.advance(&mut universe, ahead)?;
                place.insert(fingerprint(&universe.pattern()));
            }
        }
        Ok(())
    }
}

/// Divides a number by each of its prime factors for as long as `still_holds` for the quotient.
pub(crate) fn reduced(
    mut number: u64,
    mut still_holds: impl FnMut(u64) -> Result<bool, Halt>,
) -> Result<u64, Halt> {
    let (mut rest, mut prime) = (number, 1);
    while rest > 1 {
        prime = (prime + 1..)
            .take_while(|factor| factor * factor <= rest)
            .find(|&factor| rest.is_multiple_of(factor))
            .unwrap_or(rest);
        let mut holds = true;
        while rest.is_multiple_of(prime) {
            rest /= prime;
            holds = holds && still_holds(number / prime)?;
            number /= if holds { prime } else { 1 };
        }
    }
    Ok(number)
}

pub(crate) fn least_period(start: &Moment, multiple: u64, lab: &Lab) -> Result<u64, Halt> {
    reduced(multiple, |period| Ok(displacement(start, &lab.later(start, period)?, lab).is_some()))
}
