//! Rules that count a weighted neighbourhood: Larger than Life, HROT, triangles and pentagons.

use std::ops::RangeInclusive;

use super::{Neighbourhood, Parity, Weights, aged, backgrounds};
use crate::error::Parsed;

/// A set of counts, as sorted ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CountSet(Vec<RangeInclusive<i64>>);

impl FromIterator<RangeInclusive<i64>> for CountSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(ranges: I) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }
}

impl CountSet {
    /// The ranges, in order.
    pub fn ranges(&self) -> &[RangeInclusive<i64>] {
        &self.0
    }

    /// Whether a count is in the set.
    pub fn contains(&self, count: i64) -> bool {
        self.0
            .get(self.0.partition_point(|range| *range.end() < count))
            .is_some_and(|range| range.contains(&count))
    }

    fn subtracted_from(&self, total: i64) -> Self {
        self.0.iter().map(|range| total - range.end()..=total - range.start()).collect()
    }

    fn complement(&self, all: &RangeInclusive<i64>) -> Self {
        let starts = std::iter::once(*all.start()).chain(self.0.iter().map(|range| range.end() + 1));
        let ends = self.0.iter().map(|range| range.start() - 1).chain([*all.end()]);
        starts.zip(ends).map(|(start, end)| start..=end).collect()
    }
}

/// The counts at which a cell is born and survives, as a rule states them.
#[derive(Clone)]
pub(crate) struct Counts {
    pub(crate) birth: CountSet,
    pub(crate) survival: CountSet,
}

/// Birth and survival by a weighted count. With more than two states, cells age as in Generations.
pub struct RangeRule {
    orientations: Vec<Weights>,
    /// Birth and survival, for even and for odd generations.
    verdicts: [[CountSet; 2]; 2],
    state_weights: Vec<u8>,
    /// Whether empty space is born, and whether full space survives, as the rule states it.
    pub(crate) background: (bool, bool),
}

impl RangeRule {
    /// `state_weights` has an entry for each state, and 0 for state 0.
    pub(crate) fn new(neighbourhood: Neighbourhood, counts: &Counts, state_weights: Vec<u8>) -> Parsed<Self> {
        let stated = [&counts.birth, &counts.survival];
        if counts.birth.contains(0) && state_weights.len() > 2 {
            return Err("birth on 0 neighbours (B0) needs a rule of two states".to_owned());
        }
        let mut range_rule = Self {
            orientations: neighbourhood.0,
            verdicts: Default::default(),
            state_weights,
            background: (false, false),
        };
        let all = range_rule.possible_counts();
        let full = all.start() + all.end();
        range_rule.background = (counts.birth.contains(0), counts.survival.contains(full));
        range_rule.verdicts =
            backgrounds(range_rule.background.0, range_rule.background.1).map(|(before, after)| {
                [0, 1].map(|state| {
                    let lives =
                        if before { stated[1 - state].subtracted_from(full) } else { stated[state].clone() };
                    if after { lives.complement(&all) } else { lives }
                })
            });
        Ok(range_rule)
    }

    /// What each state counts for when only state 1 is alive.
    pub(crate) fn plain_state_weights(states: u16) -> Vec<u8> {
        (0..states).map(|state| (state == 1).into()).collect()
    }

    /// `None` unless both count alike. Neither may alternate already.
    pub(super) fn alternating_with(&self, odd: &Self) -> Option<Self> {
        (self.orientations == odd.orientations && self.state_weights == odd.state_weights).then(|| Self {
            orientations: self.orientations.clone(),
            verdicts: [self.verdicts[0].clone(), odd.verdicts[1].clone()],
            state_weights: self.state_weights.clone(),
            background: self.background,
        })
    }

    pub(super) fn swap_triangles(&mut self) {
        self.orientations.reverse();
    }

    /// The weights for each orientation that a cell can have.
    pub fn orientations(&self) -> &[Weights] {
        &self.orientations
    }

    /// Which of [`Self::orientations`] a cell has.
    pub fn orientation(&self, parity: Parity) -> usize {
        match self.orientations.len() {
            1 => 0,
            2 => usize::from(parity.odd_x ^ parity.odd_y),
            _ => usize::from(parity.odd_x) + 2 * usize::from(parity.odd_y),
        }
    }

    /// What a cell in each state counts for, before its place's weight.
    pub fn state_weights(&self) -> &[u8] {
        &self.state_weights
    }

    /// The counts at which a cell in state 0 is born, and those at which one in state 1 survives.
    pub fn verdicts(&self, odd_generation: bool) -> &[CountSet; 2] {
        &self.verdicts[usize::from(odd_generation)]
    }

    /// The lowest to the highest count that can occur.
    pub fn possible_counts(&self) -> RangeInclusive<i64> {
        let heaviest = i64::from(self.state_weights.iter().copied().max().unwrap_or(0));
        let weights = || self.orientations[0].iter().map(|(_, _, weight)| i64::from(weight) * heaviest);
        weights().filter(|&weight| weight < 0).sum()..=weights().filter(|&weight| weight > 0).sum()
    }

    pub(super) fn states(&self) -> u16 {
        self.state_weights.len() as u16
    }

    pub(super) fn reach(&self) -> u32 {
        let (x, y) = self.orientations[0].reach();
        x.max(y) as u32
    }

    pub(super) fn alternates(&self) -> bool {
        self.verdicts[0] != self.verdicts[1]
    }

    pub(super) fn next(&self, parity: Parity, at: impl Fn(i32, i32) -> u8) -> u8 {
        let weights = self.orientations[self.orientation(parity)].iter();
        let count = weights
            .map(|(dx, dy, w)| i64::from(w) * i64::from(self.state_weights[usize::from(at(dx, dy))]))
            .sum();
        let state = at(0, 0);
        aged(
            state,
            self.verdicts(parity.odd_generation)[usize::from(state != 0)].contains(count),
            self.states(),
        )
    }
}
