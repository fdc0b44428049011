//! What comes of a search.

use std::fmt;

use lifeworks_format::numbers::{counted, grouped};
use lifeworks_search::SearchError;
use lifeworks_search::listing::Refusal;
use serde::{Deserialize, Serialize};

use crate::{Document, Halt};

/// The answer in a word, which it displays as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is at least one find.
    Found,
    /// The search is complete, and there is no such thing.
    None,
    /// It was stopped with no find.
    Unknown,
}

/// An answer, which has been run on the ordinary engine and does what was asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Find {
    /// A parent, a completion or a catalyst lies where the given cells do.
    pub document: Document,
    /// What it is or does, in a sentence.
    pub description: String,
    /// For something periodic that is known.
    pub name: Option<String>,
    /// For something periodic.
    pub apgcode: Option<String>,
    /// For a collision or a catalyst, each sort of object that is left, the commonest first.
    pub leaves: Option<Vec<Leftover>>,
}

/// A sort of object that a reaction leaves.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Leftover {
    /// What it is.
    pub apgcode: String,
    /// If it is known.
    pub name: Option<String>,
    /// How many there are.
    pub count: u64,
}

/// What came of a search. It displays as a few sentences.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The answer in a word.
    pub verdict: Verdict,
    /// The answers.
    pub finds: Vec<Find>,
    /// After a complete search, exactly what does not exist: any answer, any other, or any better one.
    pub ruled_out: Option<String>,
    /// Why it ended before it had done what was asked. The finds are then right, but perhaps not all or not the best.
    pub halt: Option<Halt>,
    /// With [`Verdict::Unknown`], the attempt that got furthest, where the method has one. It is no answer.
    pub partial: Option<Document>,
    /// The method that did the work. Later releases may have others.
    pub method: String,
}

/// Why a search was not made. A budget that runs out is no error: [`Findings::halt`] then says so.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// The rule cannot be searched, what was asked makes no sense, or the checkpoint is not of this search.
    #[error("{0}")]
    Unsuitable(String),
    /// It is too large to state.
    #[error("{0}")]
    TooLarge(String),
    /// The checkpoint cannot be written.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritten(std::path::PathBuf, std::io::Error),
    /// A find failed its check on the ordinary engine.
    #[error("{0}")]
    Bug(String),
}

impl FindError {
    pub(super) fn of(error: SearchError) -> Self {
        match error {
            SearchError::TooLarge(cause) => Self::TooLarge(cause),
            SearchError::Unconfirmed(_) => Self::Bug(error.to_string()),
            _ => Self::Unsuitable(error.to_string()),
        }
    }
}

impl Findings {
    pub(super) fn new(finds: Vec<Find>, ruled_out: Option<String>, halt: Option<Halt>, method: &str) -> Self {
        let verdict = match (finds.is_empty(), &ruled_out, halt) {
            (false, ..) => Verdict::Found,
            (true, Some(_), None) => Verdict::None,
            _ => Verdict::Unknown,
        };
        Self { verdict, finds, ruled_out, halt, partial: None, method: method.to_owned() }
    }

    /// For a search that did not begin.
    pub(super) fn refused(refusal: Refusal, method: &str) -> Result<Self, FindError> {
        match refusal {
            Refusal::Unsuitable(cause) => Err(FindError::Unsuitable(cause)),
            Refusal::TooLarge(cause) => Err(FindError::TooLarge(cause)),
            Refusal::Halted(halt) => Ok(Self::new(Vec::new(), None, Some(halt), method)),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

/// What a reaction leaves, as a sentence.
pub(super) fn leaving(objects: &[Leftover]) -> String {
    let object = |Leftover { apgcode, name, count }: &Leftover| {
        let name = name.as_ref().unwrap_or(apgcode);
        if *count == 1 { name.clone() } else { format!("{} × {name}", grouped(count)) }
    };
    let list = objects.iter().map(object).collect::<Vec<_>>().join(", ");
    format!("Leaves {}.", if list.is_empty() { "nothing" } else { &list })
}

pub(super) fn parent_description(parent: &Document, generations: u32) -> String {
    let cells = counted(parent.pattern().population(), "cell");
    format!("A pattern of {cells} that gives the target after {}.", counted(generations, "generation"))
}

/// The verdict, with what was ruled out or why it is open.
fn summary(findings: &Findings) -> String {
    let cause = findings.halt.map(|halt| match halt {
        Halt::Cancelled => "was interrupted",
        Halt::Deadline => "ran out of time",
        _ => "ran out of memory",
    });
    let opening = match (findings.finds.len(), cause) {
        (0, Some(cause)) => format!("Unknown: the search {cause}, so nothing is ruled out."),
        (0, None) => "None.".to_owned(),
        (count, None) => format!("Found {}.", grouped(count)),
        (count, Some(cause)) => {
            format!("Found {} before the search {cause}, so there may be others, or better.", grouped(count))
        }
    };
    [opening].into_iter().chain(findings.ruled_out.clone()).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&summary(self))
    }
}
