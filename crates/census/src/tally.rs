//! What some soups left.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::{Census, CensusError, Outcome, Ranges};

/// As many sample soups as apgsearch keeps.
pub(crate) const SAMPLES: usize = 10;
/// How many of the longest-lived soups are kept, and how long one must live to count.
pub(crate) const LONGEST: usize = 5;
pub(crate) const SHORTEST_LIFESPAN: u64 = 100;
/// What a database's integers hold.
const MAX_COUNT: u64 = i64::MAX as u64;

/// Each outcome, and the word for it in files.
pub const OUTCOMES: [(Outcome, &str); 5] = [
    (Outcome::Dies, "dies"),
    (Outcome::Settles, "settles"),
    (Outcome::Grows, "grows"),
    (Outcome::Explodes, "explodes"),
    (Outcome::Unsettled, "unsettled"),
];

/// What some of the soups of a [`Census`] left. It displays as versioned text, which parses back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    census: Census,
    pub(crate) contents: Contents,
}

/// The inside of a [`Tally`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// The soups.
    pub ranges: Ranges,
    /// How many ended in each way, leaving out the ways that none did.
    pub outcomes: BTreeMap<Outcome, u64>,
    /// By apgcode.
    pub objects: BTreeMap<String, Count>,
    /// The lifespans and numbers of the longest-lived soups, in order.
    pub longest: Vec<(Reverse<u64>, u64)>,
}

/// How often an object was found, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    /// In all soups together.
    pub count: u64,
    /// The lowest-numbered soups with it, in order.
    pub samples: Vec<u64>,
}

/// A soup that took long to die or settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongLived {
    /// Its number.
    pub soup: u64,
    /// The first generation at which only periodic objects that never meet were left.
    pub lifespan: u64,
}

/// Keeps the least of both lists.
pub(crate) fn keep_least<T: Ord + Copy>(list: &mut Vec<T>, more: &[T], most: usize) {
    list.extend(more);
    list.sort();
    list.truncate(most);
}

impl Contents {
    fn object_count(&self) -> Option<u64> {
        let total = self.objects.values().try_fold(0u64, |total, found| total.checked_add(found.count));
        total.filter(|&total| total <= MAX_COUNT)
    }

    pub(crate) fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        if self.object_count().zip(other.object_count()).is_none_or(|(own, more)| own + more > MAX_COUNT) {
            return Err(CensusError::Malformed("there are more than 2^63 objects".to_owned()));
        }
        self.ranges = self.ranges.joined(&other.ranges)?;
        other
            .outcomes
            .iter()
            .for_each(|(&outcome, soups)| *self.outcomes.entry(outcome).or_default() += soups);
        for (apgcode, more) in &other.objects {
            let found = self.objects.entry(apgcode.clone()).or_default();
            found.count += more.count;
            keep_least(&mut found.samples, &more.samples, SAMPLES);
        }
        keep_least(&mut self.longest, &other.longest, LONGEST);
        Ok(())
    }

    /// What is wrong with them, if they came from outside.
    fn fault(&self) -> Option<&'static str> {
        let soups = self.outcomes.values().try_fold(0u64, |total, &soups| total.checked_add(soups));
        let is_code = |code: &String| {
            code.starts_with(|c: char| c.is_ascii_alphabetic())
                && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let are_samples = |found: &Count| {
            (1..=found.count.min(SAMPLES as u64)).contains(&(found.samples.len() as u64))
                && found.samples.is_sorted_by(|a, b| a < b)
                && found.samples.iter().all(|&soup| self.ranges.contains(soup))
        };
        let are_longest = self.longest.len() <= LONGEST
            && self.longest.is_sorted_by(|a, b| a < b)
            && self
                .longest
                .iter()
                .all(|&(Reverse(lifespan), soup)| lifespan <= MAX_COUNT && self.ranges.contains(soup));
        [
            (soups == Some(self.ranges.count()), "its outcomes do not add up to its soups"),
            (self.object_count().is_some(), "it has more than 2^63 objects"),
            (self.objects.keys().all(is_code), "it counts something that is not an apgcode"),
            (self.objects.values().all(are_samples), "its samples are not among its soups"),
            (are_longest, "its longest-lived soups are not among its soups"),
        ]
        .into_iter()
        .find_map(|(holds, fault)| (!holds).then_some(fault))
    }
}

/// Opens a tally up.
pub fn contents(tally: &Tally) -> &Contents {
    &tally.contents
}

/// Puts a tally together from what was stored, if that is consistent.
pub fn tally_of(census: &Census, contents: Contents) -> Result<Tally, CensusError> {
    match contents.fault() {
        Some(fault) => Err(CensusError::Malformed(format!("it is damaged: {fault}"))),
        None => Ok(Tally { census: census.clone(), contents }),
    }
}

impl Tally {
    /// A tally of no soups.
    pub fn new(census: &Census) -> Self {
        Self { census: census.clone(), contents: Contents::default() }
    }

    /// Its rule, symmetry and seed.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// How many soups it counts.
    pub fn soups(&self) -> u64 {
        self.contents.ranges.count()
    }

    /// Their numbers, in order.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.contents.ranges
    }

    /// How many of them ended in this way.
    pub fn soups_that(&self, outcome: Outcome) -> u64 {
        self.contents.outcomes.get(&outcome).copied().unwrap_or(0)
    }

    /// Each apgcode and how often it was found, the commonest first.
    pub fn objects(&self) -> Vec<(&str, u64)> {
        let mut objects: Vec<_> =
            self.contents.objects.iter().map(|(apgcode, found)| (apgcode.as_str(), found.count)).collect();
        objects.sort_by_key(|&(_, count)| Reverse(count));
        objects
    }

    /// The numbers of the first ten soups that left an object.
    pub fn samples(&self, apgcode: &str) -> &[u64] {
        self.contents.objects.get(apgcode).map_or(&[], |found| &found.samples)
    }

    /// The five soups that took longest to die or settle, of those that took 100 generations or more.
    pub fn longest_lived(&self) -> impl Iterator<Item = LongLived> {
        self.contents.longest.iter().map(|&(Reverse(lifespan), soup)| LongLived { soup, lifespan })
    }

    /// Adds other soups of the same census. If they cannot be added, nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<(), CensusError> {
        if self.census != other.census {
            let [expected, found] = [&self.census, &other.census].map(Census::to_string);
            return Err(CensusError::Mismatch { expected, found });
        }
        self.contents.merge(&other.contents)
    }
}
