//! Which soups: a rule, a symmetry and a seed.

use std::borrow::Cow;
use std::convert::Infallible;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use lifeworks_analysis::ash::Classifier;
use lifeworks_engine::{Control, Resources};
use lifeworks_format::Document;
use lifeworks_format::hashsoup::{self, Word};
use lifeworks_format::numbers::grouped;
use lifeworks_pattern::Pattern;
use lifeworks_rule::{Parts, Rule};

use crate::{Event, Ranges, Specimen, Symmetry, Tally, given, survey};

/// Soups are numbered below this, so that their numbers and counts fit a database's integers.
pub const MAX_SOUPS: u64 = 1_000_000_000_000_000;
const MAX_SEED_BYTES: usize = 256;

/// An endless list of random soups under a rule, numbered from 0. They are the same as apgsearch's.
/// Or a list of [given patterns](Self::of_patterns).
#[derive(Clone, Debug)]
#[must_use]
pub struct Census {
    rule: Rule,
    symmetry: Symmetry,
    seed: String,
    /// The soups, if they were given. A stored census has only their digest, as its seed.
    given: Arc<[Box<[Word]>]>,
    pub(crate) resources: Resources,
}

/// Why there is no such census, or tallies cannot be read or merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The rule, the symmetry or the seed will not do.
    #[error("{0}")]
    Unsuitable(String),
    /// A tally is of other soups.
    #[error("it is a census of {found}, not of {expected}")]
    #[non_exhaustive]
    Mismatch {
        /// The census that it was to join, in words.
        expected: String,
        /// Its own.
        found: String,
    },
    /// These soups, at least, are in both tallies.
    #[error("soups {} to {} would be counted twice", grouped(.0.start), grouped(.0.end - 1))]
    Overlap(Range<u64>),
    /// What was read is not a whole tally, or is of a later version.
    #[error("{0}")]
    Malformed(String),
}

impl Census {
    /// The seed is one line of text, of up to 256 bytes. The rule must be on the unbounded plane.
    pub fn new(rule: &Rule, symmetry: Symmetry, seed: &str) -> Result<Self, CensusError> {
        let Parts { transition, grid, .. } = Parts::of(rule);
        let fault = if grid.is_bounded() {
            format!("a census runs on the unbounded plane, so leave out the grid {grid}")
        } else if !transition.suits_a_census()
            || !rule.to_string().parse().is_ok_and(|spelled: Rule| spelled == *rule)
        {
            format!(
                "a census needs a rule of birth and survival, and {rule} has marks, moves blocks or particles, or is a table"
            )
        } else if !hashsoup::suits(symmetry, rule) {
            let suited: Vec<_> = hashsoup::suited_to(rule).map(|other| other.to_string()).collect();
            format!("the tiles of {rule} do not have the symmetry {symmetry}; use {}", suited.join(", "))
        } else if seed.strip_prefix('@').unwrap_or(seed).len() > MAX_SEED_BYTES
            || seed.contains(char::is_control)
        {
            format!("a seed is one line of at most {MAX_SEED_BYTES} bytes, without control characters")
        } else {
            return Ok(Self {
                rule: rule.clone(),
                symmetry,
                seed: seed.to_owned(),
                given: Arc::default(),
                resources: Resources::new(),
            });
        };
        Err(CensusError::Unsuitable(fault))
    }

    /// A census whose soups are these patterns, of up to 50,000 cells each. Its symmetry is `stdin`, as on Catagolue,
    /// and its seed is a digest of them. A stored tally keeps only that, so it can be merged but cannot give its soups.
    pub fn of_patterns<'a>(
        rule: &Rule,
        patterns: impl IntoIterator<Item = &'a Pattern>,
    ) -> Result<Self, CensusError> {
        let census = Self::new(rule, hashsoup::GIVEN, "")?;
        let soup = |(number, pattern): (u64, _)| {
            given::soup_of(pattern, rule)
                .map_err(|fault| CensusError::Unsuitable(format!("pattern {} {fault}", grouped(number))))
        };
        let given: Arc<[_]> = (1..).zip(patterns).map(soup).collect::<Result<_, _>>()?;
        Ok(Self { seed: given::digest(&given), given, ..census })
    }

    /// The threads to use, or as many as fit the memory at 16 MiB each. The engine is not used,
    /// and none of them makes a difference to a tally.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The symmetry of the soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The seed.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// Runs a range of the soups. Any from number 10^15 on, or past the given patterns, are left out.
    pub fn run(&self, soups: Range<u64>) -> Tally {
        self.run_with(soups, &Control::new())
    }

    /// The same, until `control` is cancelled or its deadline passes. The tally says which soups were finished.
    pub fn run_with(&self, soups: Range<u64>, control: &Control) -> Tally {
        let mut tally = Tally::new(self);
        let Ok(()) = survey::<Infallible>(self, &Ranges::from(soups), control, |event| {
            if let Event::Part(part) = event {
                tally.merge(&part).expect("the parts of a survey do not overlap");
            }
            Ok(())
        });
        tally
    }

    /// One of the soups. It is empty if it is a given pattern that the census does not have.
    pub fn soup(&self, number: u64) -> Document {
        Document::new(hashsoup::pattern(&self.words(number)), self.rule.clone())
    }

    /// How to write one of the soups where a pattern is wanted: `hashsoup:C1:alpha17`. It names no rule.
    /// A given pattern has only its place in the list, counted from 1: `pattern 18`.
    pub fn spelling(&self, number: u64) -> String {
        if self.symmetry == hashsoup::GIVEN {
            return format!("pattern {}", u128::from(number) + 1);
        }
        format!("{}{}:{}{number}", hashsoup::PREFIX, self.symmetry, self.seed)
    }

    /// The object that an apgcode in a tally stands for. `None` for growth and the like, which hold no cells.
    pub fn specimen(&self, apgcode: &str) -> Option<Specimen> {
        Classifier::new(&self.rule, Control::new()).specimen(apgcode)
    }

    pub(crate) fn words(&self, number: u64) -> Cow<'_, [Word]> {
        match usize::try_from(number).ok().and_then(|number| self.given.get(number)) {
            Some(soup) => Cow::Borrowed(soup),
            None => hashsoup::words(&format!("{}{number}", self.seed), self.symmetry, &self.rule).into(),
        }
    }
}

/// How many soups a census can run: [`MAX_SOUPS`] if they are random, and none if they were given to an earlier run.
pub fn soups_at_hand(census: &Census) -> u64 {
    if census.symmetry == hashsoup::GIVEN { census.given.len() as u64 } else { MAX_SOUPS }
}

/// A seed of version 1 of a tally or a database, as it is spelled today. That version hashed a leading `@`, where
/// apgsearch drops one.
pub(crate) fn seed_of_version_1(seed: &str) -> String {
    if seed.starts_with('@') { format!("@{seed}") } else { seed.to_owned() }
}

/// Two are equal when they have the same soups under the same rule.
impl PartialEq for Census {
    fn eq(&self, other: &Self) -> bool {
        (&self.rule, self.symmetry, &self.seed) == (&other.rule, other.symmetry, &other.seed)
    }
}

impl Eq for Census {}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in symmetry {} with seed \"{}\"", self.rule, self.symmetry, self.seed)
    }
}
