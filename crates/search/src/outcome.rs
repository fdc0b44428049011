//! What comes of a search.

use lifeworks_analysis::Identity;
use lifeworks_engine::Halt;
use lifeworks_pattern::Pattern;

use crate::{Method, Saved};

/// What came of a search.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The answer in a word.
    pub verdict: Verdict,
    /// The answers, in the order in which they were found.
    pub finds: Vec<Find>,
    /// After a complete search, exactly what does not exist, as a sentence: any answer at all, any other than those
    /// listed, or any with more or fewer cells.
    pub ruled_out: Option<String>,
    /// Why it ended before it had done what was asked. Any finds are then right, but perhaps not all or not the best.
    pub halt: Option<Halt>,
    /// With [`Verdict::Unknown`], the attempt that got furthest. It is not an answer.
    pub partial: Option<Pattern>,
    /// With a `halt`, the state to resume from.
    pub saved: Option<Saved>,
    /// The method that was at work last.
    pub method: Method,
    /// The choices tried.
    pub steps: u64,
}

/// The answer in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is at least one find.
    Found,
    /// The search, or the part that was asked for, is complete and has no answer.
    None,
    /// It was stopped with no answer.
    Unknown,
}

impl Verdict {
    /// `found`, `none` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

/// An answer, which has been run on the ordinary engine and does what was asked.
#[derive(Clone, Debug)]
pub struct Find {
    /// A parent or a completion lies where the given cells do. Anything else has its top left corner at (0, 0).
    pub pattern: Pattern,
    /// What it is. A parent has none, since it is only run as far as its target.
    pub identity: Option<Identity>,
}

/// Why a search was not made. Each message is a whole clause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    /// The rule is not of a kind that can be searched.
    #[error("{0}")]
    Rule(String),
    /// The problem makes no sense, or the options do not suit it.
    #[error("{0}")]
    Problem(String),
    /// It is too large to state, at all or in the memory allowed.
    #[error("{0}")]
    TooLarge(String),
    /// A find failed its check on the ordinary engine, which is a bug.
    #[error("a find failed its check, which is a bug in Lifeworks: {0}")]
    Unconfirmed(String),
}
