//! Finding the records of a whole pattern.

use std::sync::LazyLock;

use lifeworks_engine::Halt;
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule, Shape};
use num_bigint::BigUint;

use super::key::{Key, Shapes, Sort};
use super::record::Record;
use super::{Names, STRIDE, built_in};
use crate::cells::{Cell, Cells};
use crate::emission::Emission;
use crate::identity::{Identity, Kind};
use crate::lab::{Lab, Moment, moment_of};
use crate::orbit::Orbit;

/// How long after its start something that grows is known, unless the document says how long that is, and if it does.
const MAX_UNSTATED_AGE: u64 = 4096;
const MAX_STATED_AGE: u64 = 1 << 20;
/// The last few cells of a methuselah could be anyone's: it must have this many left, or live twice as long.
const MIN_REMAINS: u64 = 16;

/// The built-in names, and then the user's, under one rule.
pub(crate) struct Recogniser {
    names: Names,
    pub(super) shapes: Shapes,
}

/// What a pattern has in common with all its later generations, if it is not periodic.
pub(super) fn fate(identity: &Identity) -> Option<String> {
    let mut facts: Vec<String> = match identity.kind {
        Kind::Dies | Kind::Settles => identity
            .objects
            .iter()
            .map(|(object, count)| format!("{count} {}", object.apgcode.as_deref().unwrap_or_default()))
            .collect(),
        Kind::Gun | Kind::Puffer => identity.period.iter().map(ToString::to_string).collect(),
        Kind::Grows => identity
            .front
            .iter()
            .map(ToString::to_string)
            .chain(identity.growth.map(|law| law.to_string()))
            .collect(),
        _ => return None,
    };
    facts.sort();
    Some(format!("{}: {}", identity.kind, facts.join(", ")))
}

impl Recogniser {
    pub(crate) fn new(rule: &Rule, names: Names) -> Self {
        Self { names, shapes: Shapes::new(rule) }
    }

    pub(super) fn with_key(&self, key: Key) -> impl Iterator<Item = Record<'_>> {
        built_in::names().with_key(key).chain(self.names.with_key(key))
    }

    /// Of just these cells.
    pub(crate) fn of_start(&self, cells: &Cells, time: u64) -> Vec<Record<'_>> {
        self.with_key(self.shapes.key(Sort::Start, cells, time)).collect()
    }

    /// Of any phase. Life's objects keep their names in other rules where they work.
    pub(crate) fn of_orbit(&self, orbit: &Orbit) -> Vec<Record<'_>> {
        static LIFE: LazyLock<Shapes> = LazyLock::new(|| Shapes::new(&Rule::default()));
        let mut found = self.of_phases(orbit, &self.shapes);
        if Parts::of(&self.shapes.rule).shape == Shape::Square && self.shapes.rule != LIFE.rule {
            let in_life = self.of_phases(orbit, &LIFE);
            if !in_life.is_empty() && also_works_in_life(orbit) {
                found.extend(in_life);
            }
        }
        found
    }

    /// In the order of the records, so that the chief name does not depend on the phase.
    fn of_phases(&self, orbit: &Orbit, shapes: &Shapes) -> Vec<Record<'_>> {
        let phases = (orbit.starts_odd.into()..).zip(&orbit.phases);
        let keys: Vec<Key> = phases.map(|(time, phase)| shapes.key(Sort::Start, phase, time)).collect();
        [built_in::names(), &self.names].into_iter().flat_map(|names| names.with_any_key(&keys)).collect()
    }

    /// Of a pattern that is not periodic, from a later generation of it. With its age, unless a core gave it away.
    /// `generation` is the document's.
    pub(crate) fn of_descendant(
        &self,
        (start, generation): (&Moment, &BigUint),
        identity: &Identity,
        emission: Option<&Emission>,
        lab: &Lab,
    ) -> Result<Option<(Record<'_>, Option<u64>)>, Halt> {
        let Some(fate) = fate(identity) else { return Ok(None) };
        let mut alike: Vec<Record> = self.with_key(self.shapes.key_of_text(Sort::Fate, &fate)).collect();
        let mut by_core = None;
        if let Some(emission) = emission.filter(|_| identity.period.is_some() && !alike.is_empty()) {
            let mut keys = Vec::new();
            emission.each_core(start.time, (STRIDE, 1), lab, |core, time| {
                keys.push(self.shapes.key(Sort::Core, core, time));
            })?;
            alike.retain(|record| record.keys().any(|key| keys.contains(&key)));
            // Any others are ways to make the first, as the time bomb makes a switch engine.
            by_core = (!alike.is_empty()).then(|| (alike.remove(0), None));
        }
        let Some(cells) = (!alike.is_empty()).then(|| lab.cells(&start.pattern)).transpose()?.flatten()
        else {
            return Ok(by_core);
        };
        let (stated, mut found) = (u64::try_from(generation).ok().filter(|&age| age > 0), Vec::new());
        let remaining = identity.lifespan.as_ref().and_then(|end| u64::try_from(end - generation).ok());
        if remaining
            .is_some_and(|remaining| remaining < 2 * MIN_REMAINS && (cells.len() as u64) < MIN_REMAINS)
        {
            return Ok(None);
        }
        for record in alike {
            let ages = match (remaining, record.verdict().lifespan) {
                (Some(remaining @ 1..), Some(lifespan)) => {
                    lifespan.checked_sub(remaining).map(|age| age..=age)
                }
                (Some(_), _) => stated.map(|age| age..=age),
                (None, _) => Some(
                    stated.filter(|&age| age <= MAX_STATED_AGE).map_or(1..=MAX_UNSTATED_AGE, |age| age..=age),
                ),
            };
            let age = ages.map(|ages| self.age(record, ages, (&cells, start.time), lab)).transpose()?;
            found.extend(age.flatten().map(|age| (record, Some(age))));
        }
        // Rabbits and bunnies soon become the same, and then only the document's generation tells them apart.
        Ok(found.into_iter().min_by_key(|&(_, age)| age != stated).or(by_core))
    }

    /// At which of these ages a record's pattern is these cells.
    fn age(
        &self,
        record: Record,
        ages: std::ops::RangeInclusive<u64>,
        (cells, time): (&Cells, u64),
        lab: &Lab,
    ) -> Result<Option<u64>, Halt> {
        let Some(first) = record.cells(self.shapes.transition()) else { return Ok(None) };
        let wanted = self.shapes.key(Sort::Start, cells, time);
        let mut universe =
            if ages.start() == ages.end() { lab.hashlife(&first, 0) } else { lab.bench(&first, 0) };
        for age in ages.clone() {
            lab.advance(&mut universe, if age == *ages.start() { age } else { 1 })?;
            if *universe.population() == cells.len().into()
                && lab
                    .cells(&moment_of(&universe).pattern)?
                    .is_some_and(|now| self.shapes.key(Sort::Start, &now, age) == wanted)
            {
                return Ok(Some(age));
            }
            if *universe.population() > (4 * cells.len() + 1000).into() {
                break;
            }
        }
        Ok(None)
    }
}

/// Whether an orbit of another rule goes through the very same phases in Life.
fn also_works_in_life(orbit: &Orbit) -> bool {
    let life = Rule::default();
    (1..).zip(&orbit.phases).all(|(time, phase)| {
        let around = |&Cell { x, y, state }| {
            (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| Cell { x: x + dx, y: y + dy, state }))
        };
        let lives = |cell: &Cell| {
            Parts::of(&life).transition.next(Parity::default(), |dx, dy| {
                phase.state_at((cell.x + i64::from(dx), cell.y + i64::from(dy)))
            }) == 1
        };
        phase.iter().flat_map(around).filter(lives).collect::<Cells>() == orbit.at(time)
    })
}
