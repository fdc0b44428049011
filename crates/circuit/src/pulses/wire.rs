//! The way that a glider takes from one station to another, for showing it.

use lifeworks_pattern::Pattern;

use super::devices::Glider;
use crate::cells::any_within;

/// A glider that is nearer than this to a corner or an end cannot be told from the device there.
const CLEARANCE: i64 = 48;

/// Three straight legs.
#[derive(Clone, Copy, Debug)]
pub struct Wire {
    /// Its glider in the first tick: at the start of each leg, and at the end.
    stages: [Glider; 4],
}

impl Wire {
    pub(super) fn new(stages: [Glider; 4]) -> Self {
        Self { stages }
    }

    /// The cells at its start, its two corners and its end.
    pub fn corners(&self) -> [(i64, i64); 4] {
        self.stages.map(|glider| glider.at.cell())
    }

    /// Where its glider is, if one is due in this generation of a tick and these cells have it.
    pub(crate) fn glider(&self, time: u64, period: u64, cells: &Pattern) -> Option<(i64, i64)> {
        let departure = self.stages[0].time;
        let time = departure + (time as i64 - departure).rem_euclid(period as i64);
        let is_due = |leg: &&[Glider]| (leg[0].time + CLEARANCE..leg[1].time - CLEARANCE).contains(&time);
        let leg = self.stages.windows(2).find(is_due)?[0];
        let place = leg.after(time - leg.time).at;
        any_within(cells, &place.around(2)).then(|| place.cell())
    }
}
