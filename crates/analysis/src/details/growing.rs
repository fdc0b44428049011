//! The details of a gun, a puffer or a stretcher.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::Details;
use crate::Speed;
use crate::emission::{Emission, Machine};
use crate::geometry::{Vector, dot};
use crate::identity::{Certainty, Growth, Kind};
use crate::lab::Moment;

impl Details {
    /// `trail` has some moments from the start on.
    pub(super) fn describe_growth(&mut self, emission: &Emission, trail: &[Moment]) {
        (self.identity.certainty, self.identity.growth) = (Certainty::Proved, Some(Growth::Linear));
        let watched = &mut self.identity.generations_watched;
        *watched = (*watched).max(emission.moment.time - self.start.time);
        // Without the time to look further back, the proof's own moment is still a true answer.
        let onset = self.attempt(&["holds_from"], |this| Ok(emission.onset(trail, &this.lab)?.time));
        let onset = Some(onset.unwrap_or(emission.moment.time)).filter(|&time| time > self.start.time);
        self.identity.holds_from = onset.map(|time| &self.epoch + time);
        match &emission.machine {
            Machine::Stretcher { ends } => {
                let mut ends = ends.clone();
                ends.sort_by_key(|(dx, dy)| {
                    std::cmp::Reverse((dx.abs().max(dy.abs()), dx.abs().min(dy.abs())))
                });
                let speed = |&(dx, dy): &Vector| {
                    Speed::new(&(dx.into(), dy.into()), &emission.cycle.into(), &self.lab.rule)
                };
                (self.identity.kind, self.identity.front) =
                    (Kind::Grows, ends.iter().filter_map(speed).collect());
            }
            &Machine::Emitter {
                period,
                apparent_period,
                displacement,
                ref streams,
                objects: [ref before, ref after],
            } => {
                self.identity.kind = if displacement == (0, 0) { Kind::Gun } else { Kind::Puffer };
                self.set_motion(period.into(), (displacement.0.into(), displacement.1.into()));
                self.identity.apparent_period = Some(BigUint::from(apparent_period));
                self.identity.rake = rake_directions(displacement, streams);
                self.identity.emits =
                    self.attempt(&["emits"], |this| this.census(after, before)).unwrap_or_default();
                self.identity.emits.iter_mut().for_each(|(_, count)| *count /= emission.cycle / period);
                self.attempt(&["core"], |Details { identity, lab, start, .. }| {
                    emission.each_core(start.time, (1, 1), lab, |core, _| {
                        identity.core_population = Some(core.len() as u64);
                        identity.core_box = core.rectangle().map(|area| area.size());
                    })
                });
            }
        }
    }
}

/// Which ways a puffer sends its ships, if it leaves nothing else.
fn rake_directions(own: Vector, streams: &[Vector]) -> Vec<&'static str> {
    if own == (0, 0) || streams.contains(&(0, 0)) {
        return Vec::new();
    }
    [(Ordering::Greater, "forward"), (Ordering::Equal, "sideways"), (Ordering::Less, "backward")]
        .into_iter()
        .filter(|&(way, _)| streams.iter().any(|&stream| dot(stream, own).cmp(&0) == way))
        .map(|(_, word)| word)
        .collect()
}
