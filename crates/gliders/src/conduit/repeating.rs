//! How closely one input can follow another.
//!
//! No formula gives that: a second input may cross the first one's output, or arrive while a catalyst is away and
//! still be in time. So each spacing is run, from one that is surely wide enough down to 1.

use lifeworks_pattern::Pattern;

use super::passage::Passage;
use super::setups::{Input, Setup};
use crate::bench::Bench;
use crate::body::{Body, Time, all_at, holds};
use crate::error::Outcome;
use crate::meeting::{Search, nearest_meeting};

/// The most inputs in a row. More than two show what only goes wrong when several are inside at once.
const LONGEST_TRAIN: Time = 6;

pub(super) struct Trial<'a> {
    setup: &'a Setup,
    passage: &'a Passage,
    bench: &'a Bench,
    /// The input, if it is ships that can fly in from any distance. Any other is put in place when its time comes.
    from_afar: Option<&'a [Body]>,
    /// Inputs that are further apart cannot affect one another.
    widest: Time,
}

impl<'a> Trial<'a> {
    pub(super) fn new(setup: &'a Setup, passage: &'a Passage, bench: &'a Bench) -> Outcome<Self> {
        let ships = if let Input::Ships(ships) = &setup.input { &ships[..] } else { &[] };
        let mechanism = std::slice::from_ref(&setup.mechanism);
        let is_clear = !ships.is_empty()
            && nearest_meeting(ships, mechanism, Search::Before(setup.start), bench)?.is_none();

        // A ship on its way out may yet cross the lane of one on its way in, anywhere near the mechanism.
        let [first, last] = setup.mechanism.hull();
        let side = (last[0] - first[0]).max(last[1] - first[1]);
        let crossing = |ship: &Body| {
            let [dx, dy] = ship.orbit.displacement;
            side * ship.period() / dx.abs().max(dy.abs())
        };
        let slowest = ships.iter().chain(&passage.ships).map(crossing).max().unwrap_or(0);
        let widest = 2 * (passage.end - setup.start + slowest);
        Ok(Self { setup, passage, bench, from_afar: is_clear.then_some(ships), widest })
    }

    /// Whether inputs at this spacing each give the output that one gives alone, and leave the mechanism whole.
    fn works(&self, spacing: Time) -> Outcome<bool> {
        // Inputs may undo one another in pairs, so an odd number is tried as well as an even.
        let longest = (self.widest / spacing).clamp(2, LONGEST_TRAIN);
        Ok(self.train_works(longest, spacing)? && (longest == 2 || self.train_works(longest - 1, spacing)?))
    }

    fn train_works(&self, length: Time, spacing: Time) -> Outcome<bool> {
        let Self { setup, passage, bench, .. } = *self;
        let delays: Vec<Time> = (0..length).map(|number| number * spacing).collect();
        let train = |ships: &[Body]| -> Vec<Body> {
            delays.iter().flat_map(|&delay| ships.iter().map(move |ship| ship.delayed(delay))).collect()
        };

        if nearest_meeting(
            &train(self.from_afar.unwrap_or_default()),
            &[],
            Search::Before(setup.start + 1),
            bench,
        )?
        .is_some()
        {
            return Ok(false);
        }

        // Each is a time, some cells, and whether they come or go.
        let mut events: Vec<(Time, Pattern, bool)> = match self.from_afar {
            Some(ships) => {
                train(ships).iter().map(|ship| (setup.start, ship.at(setup.start), true)).collect()
            }
            None => delays.iter().map(|delay| (setup.start + delay, setup.input_at_start(), true)).collect(),
        };
        for removal in passage.removal.iter() {
            events.extend(delays.iter().map(|delay| (removal.time + delay, removal.cells.clone(), false)));
        }
        events.sort_by_key(|&(time, _, comes)| (time, comes));

        let mut run = bench.run(setup.mechanism.at(setup.start), setup.start)?;
        for (time, part, comes) in events {
            let cells = run.cells_at(time)?;
            if !(if comes { (&cells & &part).is_empty() } else { holds(&cells, &part) }) {
                return Ok(false);
            }
            run = bench.run(&cells ^ &part, time)?;
        }
        let (end, outputs) = (passage.end + delays[delays.len() - 1], train(&passage.ships));
        Ok(run.cells_at(end)? == all_at(outputs.iter().chain([&setup.mechanism]), end)
            && nearest_meeting(&outputs, std::slice::from_ref(&setup.mechanism), Search::From(end), bench)?
                .is_none())
    }

    /// The least multiple of the mechanism's period from which every multiple works, if there is one.
    pub(super) fn repeat_time(&self) -> Outcome<Option<Time>> {
        let (period, mut least) = (self.setup.mechanism.period(), None);
        for spacing in (1..=self.widest / period + 1).rev().map(|periods| periods * period) {
            if !self.works(spacing)? {
                break;
            }
            least = Some(spacing);
        }
        Ok(least)
    }

    /// The spacings that work, among those below `limit`.
    pub(super) fn working_below(&self, limit: Time) -> Outcome<Vec<Time>> {
        (1..limit)
            .filter_map(|spacing| self.works(spacing).map(|works| works.then_some(spacing)).transpose())
            .collect()
    }
}
