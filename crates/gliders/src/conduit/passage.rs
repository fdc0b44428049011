//! Following one input through a mechanism.
//!
//! If ships alone come out, the run ends as the mechanism and those ships. A reaction that comes out would go on to
//! wreck the mechanism, where in use the next conduit would carry it off. So each reaction that is seen on the way is
//! taken out, on trial, and the output is the last one without which the mechanism recovers.

use std::cmp::Reverse;

use lifeworks_pattern::Pattern;
use rustc_hash::FxHashMap;

use super::reactions::{Reaction, Reactions};
use super::setups::Setup;
use crate::bench::Bench;
use crate::body::{Body, Time, holds};
use crate::error::Outcome;
use crate::meeting::{Search, nearest_meeting};
use crate::scene::Scene;

/// The run is first looked at after this long, and then after a quarter as long again each time.
const FIRST_LOOK: Time = 16;
/// With more cells than this besides the mechanism's, it is not about to recover.
const MAX_ACTIVE_CELLS: u32 = 400;
/// How long the mechanism may take to recover once a reaction has been taken out.
const LONGEST_AFTERMATH: Time = 1024;

/// A reaction that has come out, with its cells at the time when it is taken away.
pub(super) struct Removal {
    pub(super) reaction: Reaction,
    pub(super) cells: Pattern,
    pub(super) time: Time,
}

pub(super) struct Passage {
    /// Those that leave.
    pub(super) ships: Vec<Body>,
    pub(super) removal: Option<Removal>,
    /// Whether what stays is the mechanism, in the phase that it would have had anyway.
    pub(super) recovers: bool,
    /// From this time on, nothing meets anything.
    pub(super) end: Time,
}

/// Runs cells from `start` until they are only bodies that will never meet, but not past `horizon`. If `must_recover`,
/// those that stay must be the mechanism.
fn settled(
    cells: Pattern,
    [start, horizon]: [Time; 2],
    mechanism: &Body,
    must_recover: bool,
    bench: &Bench,
) -> Outcome<Option<Passage>> {
    let (mut run, mut end) = (bench.run(cells, start)?, start);
    while end < horizon {
        end = horizon.min(end + FIRST_LOOK.max((end - start) / 4));
        let (cells, own) = (run.cells_at(end)?, mechanism.at(end));
        let others = &cells - &own;
        if holds(&cells, &own) && others.population() <= MAX_ACTIVE_CELLS.into() {
            let Scene { ships, standing, changing } = Scene::of(&others, end, bench)?;
            if standing.is_empty()
                && changing.is_empty()
                && nearest_meeting(&ships, std::slice::from_ref(mechanism), Search::From(end), bench)?
                    .is_none()
            {
                return Ok(Some(Passage { ships, removal: None, recovers: true, end }));
            }
        }
    }
    if must_recover {
        return Ok(None);
    }
    let Scene { ships, standing, changing } = Scene::of(&run.universe.pattern(), end, bench)?;
    let bodies = [&ships[..], &standing].concat();
    let has_settled =
        changing.is_empty() && nearest_meeting(&bodies, &[], Search::From(end), bench)?.is_none();
    Ok(has_settled.then_some(Passage { ships, removal: None, recovers: false, end }))
}

impl Passage {
    /// The same with the ship that the reaction has sent out taken away too, if there is one that would leave.
    pub(super) fn with_its_ship_eaten(&self, reactions: &Reactions) -> Option<Self> {
        let Removal { reaction, ref cells, time } = *self.removal.as_ref()?;
        let (sent_out, mut ships) = (reactions.sent_out(reaction, time), self.ships.clone());
        ships.remove(ships.iter().position(|ship| ship.at(time) == sent_out)?);
        Some(Self { ships, removal: Some(Removal { reaction, cells: cells | &sent_out, time }), ..*self })
    }
}

impl Setup {
    pub(super) fn cells_at_start(&self) -> Pattern {
        &self.mechanism.at(self.start) | &self.input_at_start()
    }

    /// Each reaction that appears, the latest first, with the last and the first time at which it is seen.
    fn sightings(
        &self,
        horizon: Time,
        reactions: &Reactions,
        bench: &Bench,
    ) -> Outcome<Vec<(Reaction, [Time; 2])>> {
        let (mut run, mut seen) = (bench.run(self.cells_at_start(), self.start)?, FxHashMap::default());
        for time in self.start + 1..=horizon {
            let others = &run.cells_at(time)? - &self.mechanism.at(time);
            if others.population() > MAX_ACTIVE_CELLS.into() {
                continue;
            }
            for reaction in
                reactions.among(&others, time)?.into_iter().filter(|reaction| reaction.born > self.start)
            {
                seen.entry(reaction).or_insert([time; 2])[0] = time;
            }
        }
        let mut sightings: Vec<_> = seen.into_iter().collect();
        sightings.sort_by_key(|&(reaction, times)| Reverse((reaction.born, times)));
        Ok(sightings)
    }

    /// What comes out within so many generations. `None` if it has not settled by then.
    pub(super) fn passage(
        &self,
        generations: Time,
        reactions: &Reactions,
        bench: &Bench,
    ) -> Outcome<Option<Passage>> {
        let horizon = self.start + generations;
        let unaided = settled(self.cells_at_start(), [self.start, horizon], &self.mechanism, false, bench)?;
        if unaided.as_ref().is_some_and(|passage| passage.recovers) {
            return Ok(unaided);
        }
        for (reaction, times) in self.sightings(horizon, reactions, bench)? {
            for time in times {
                let cells = reactions.cells(reaction, time);
                let rest = &bench.run(self.cells_at_start(), self.start)?.cells_at(time)? - &cells;
                if let Some(passage) =
                    settled(rest, [time, time + LONGEST_AFTERMATH], &self.mechanism, true, bench)?
                {
                    return Ok(Some(Passage { removal: Some(Removal { reaction, cells, time }), ..passage }));
                }
            }
        }
        Ok(unaided)
    }

    /// Whether the mechanism has a part in it. A reaction may turn into another all by itself.
    pub(super) fn is_touched_in(&self, passage: &Passage, bench: &Bench) -> Outcome<bool> {
        let time = passage.removal.as_ref().map_or(passage.end, |removal| removal.time);
        let [alone, together] = [self.input_at_start(), self.cells_at_start()]
            .map(|cells| bench.run(cells, self.start)?.cells_at(time));
        Ok(&alone? | &self.mechanism.at(time) != together?)
    }

    /// For each ship that leaves, the time from which it is whole.
    pub(super) fn departures(&self, passage: &Passage, bench: &Bench) -> Outcome<Vec<Time>> {
        let mut run = bench.run(self.cells_at_start(), self.start)?;
        let mut departures = vec![self.start; passage.ships.len()];
        for time in self.start..passage.end {
            let mut cells = run.cells_at(time)?;
            if let Some(removal) = passage.removal.as_ref().filter(|removal| removal.time == time) {
                cells = &cells - &removal.cells;
                run = bench.run(cells.clone(), time)?;
            }
            for (ship, departure) in passage.ships.iter().zip(&mut departures) {
                *departure = if holds(&cells, &ship.at(time)) { *departure } else { time + 1 };
            }
        }
        Ok(departures)
    }
}
