//! Sets of soups.

use std::ops::Range;

use crate::{CensusError, MAX_SOUPS};

/// The numbers of some soups, as ranges that are in order and neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranges(Vec<Range<u64>>);

/// Soups past the limit are left out.
impl From<Range<u64>> for Ranges {
    fn from(range: Range<u64>) -> Self {
        Self(
            Some(range.start..range.end.min(MAX_SOUPS))
                .into_iter()
                .filter(|range| !range.is_empty())
                .collect(),
        )
    }
}

impl std::ops::Deref for Ranges {
    type Target = [Range<u64>];

    fn deref(&self) -> &[Range<u64>] {
        &self.0
    }
}

impl Ranges {
    /// How many soups there are.
    pub fn count(&self) -> u64 {
        self.iter().map(|range| range.end - range.start).sum()
    }

    /// All of some ranges, which must not overlap.
    pub fn of(ranges: impl IntoIterator<Item = Range<u64>>) -> Result<Self, CensusError> {
        let mut ranges: Vec<_> = ranges.into_iter().collect();
        ranges.sort_by_key(|range| range.start);
        let mut joined = Vec::<Range<u64>>::new();
        for range in ranges {
            match joined.last_mut() {
                _ if range.is_empty() || range.end > MAX_SOUPS => {
                    return Err(CensusError::Malformed(format!("{range:?} is not a range of soups")));
                }
                Some(last) if range.start < last.end => {
                    return Err(CensusError::Overlap(range.start..range.end.min(last.end)));
                }
                Some(last) if range.start == last.end => last.end = range.end,
                _ => joined.push(range),
            }
        }
        Ok(Self(joined))
    }

    /// The soups of both, which must not overlap.
    pub fn joined(&self, other: &Self) -> Result<Self, CensusError> {
        Self::of(self.iter().chain(other.iter()).cloned())
    }

    /// Those of `wanted` that are not here.
    pub fn missing(&self, wanted: Range<u64>) -> Self {
        let starts = [0].into_iter().chain(self.iter().map(|range| range.end));
        let gaps = starts.zip(self.iter().map(|range| range.start).chain([MAX_SOUPS]));
        let gaps = gaps.map(|(start, end)| start.max(wanted.start)..end.min(wanted.end));
        Self(gaps.filter(|gap| !gap.is_empty()).collect())
    }

    /// Takes away up to `most` of the first soups, all from one range.
    pub fn take(&mut self, most: u64) -> Option<Range<u64>> {
        let first = self.0.first_mut()?;
        let taken = first.start..first.end.min(first.start.saturating_add(most.max(1)));
        first.start = taken.end;
        if first.is_empty() {
            self.0.remove(0);
        }
        Some(taken)
    }

    pub(crate) fn below(&self, end: u64) -> Self {
        Self(
            self.iter()
                .map(|range| range.start..range.end.min(end))
                .filter(|range| !range.is_empty())
                .collect(),
        )
    }

    pub(crate) fn contains(&self, soup: u64) -> bool {
        self.get(self.partition_point(|range| range.end <= soup)).is_some_and(|range| range.contains(&soup))
    }
}
