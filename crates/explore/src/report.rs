//! What was found, in a form that a front end shows as it is.

use std::fmt;

use lifeworks_analysis::{Kind, Speed};
use lifeworks_format::Document;
use lifeworks_rule::Rule;

/// An answer, and how it is known. It displays in a few words, such as `yes, proved`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is certainly so.
    Proved,
    /// Random trials say that it is so.
    Likely,
    /// Nothing that was tried decides it.
    Unknown,
    /// Random trials say that it is not so.
    Unlikely,
    /// It is certainly not so.
    Disproved,
}

impl Verdict {
    /// The name of the variant in lower case, as in the command's JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Likely => "likely",
            Self::Unknown => "unknown",
            Self::Unlikely => "unlikely",
            Self::Disproved => "disproved",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Proved => "yes, proved",
            Self::Likely => "yes, by the evidence",
            Self::Unknown => "not known",
            Self::Unlikely => "no, by the evidence",
            Self::Disproved => "no, proved",
        })
    }
}

/// Whether a rule is a game of life by Carter Bays' three criteria.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The rule, without any bounded grid.
    pub rule: Rule,
    /// For the three together. It is never [`Verdict::Proved`], since the third cannot be.
    pub verdict: Verdict,
    /// That verdict and its reason, as a sentence.
    pub summary: String,
    /// Criterion A: all touching neighbours count, and count alike.
    pub neighbors: Section,
    /// Criterion B: a glider exists. Any spaceship is one.
    pub gliders: Section,
    /// Criterion C: random fills die out or settle.
    pub growth: Section,
    /// The commonest objects that soups left.
    pub objects: Section,
    /// The numbers in the table of [`Self::growth`].
    pub trials: Vec<Trial>,
    /// How many small patterns were tried for gliders, besides the soups.
    pub small_patterns: u64,
    pub(crate) gliders_in_soups: u64,
}

impl Report {
    /// All the sections, in the order to show them in.
    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        [&self.neighbors, &self.gliders, &self.growth, &self.objects].into_iter()
    }
}

/// A part of a [`Report`]. Its fields are in the order to show them in.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Section {
    /// For a criterion, a question.
    pub heading: String,
    /// The answer to that.
    pub verdict: Option<Verdict>,
    /// One paragraph of plain text.
    pub sentences: Vec<String>,
    /// The numbers behind them.
    pub table: Option<Table>,
    /// Patterns to draw, the commonest first.
    pub exhibits: Vec<Exhibit>,
}

/// Text in rows and columns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The headings.
    pub columns: Vec<String>,
    /// Each has an entry for each column.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new<const N: usize>(columns: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Self {
        Self { columns: columns.map(str::to_owned).into(), rows: rows.map(Vec::from).collect() }
    }
}

/// A glider, or another object that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exhibit {
    /// Its name, or else its apgcode, cut short if that is long.
    pub label: String,
    /// What it is and how often it was found, on one line.
    pub caption: String,
    /// Its cells under the rule, ready to run.
    pub document: Document,
    /// Its name in the catalogue.
    pub name: Option<String>,
    /// Its canonical code.
    pub apgcode: String,
    /// A still life, an oscillator or a spaceship.
    pub kind: Kind,
    /// Its least period.
    pub period: u64,
    /// How far right and down it moves in that period.
    pub displacement: (i64, i64),
    /// For a spaceship.
    pub speed: Option<Speed>,
    /// How often it was found. It is 0 for a glider that only the catalogue had.
    pub count: u64,
}

/// How random starts of one sort ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The side of the square that was filled.
    pub side: u32,
    /// Whether that square was a whole torus, and not a soup on the endless plane.
    pub is_torus: bool,
    /// The percentage of it that was alive.
    pub density: u8,
    /// No cell was left.
    pub died: u64,
    /// Only periodic things were left.
    pub settled: u64,
    /// It was still in turmoil when it was given up.
    pub boiled: u64,
    /// It made a gun or a puffer.
    pub grew: u64,
    /// It passed 10,000 cells, and was not seen to be either of those.
    pub exploded: u64,
    /// It was under way when the time ran out, and is not among the [`Self::runs`].
    pub cut_short: u64,
}

impl Trial {
    /// How many were run to an end.
    pub fn runs(&self) -> u64 {
        self.died + self.settled + self.boiled + self.grew + self.exploded
    }

    pub(crate) fn unsettled(&self) -> u64 {
        self.boiled + self.grew + self.exploded
    }
}

/// The runs that did not settle, and all runs, on the torus or on the plane.
pub(crate) fn unsettled(trials: &[Trial], on_torus: bool) -> (u64, u64) {
    let trials = || trials.iter().filter(|trial| trial.is_torus == on_torus);
    (trials().map(Trial::unsettled).sum(), trials().map(Trial::runs).sum())
}
