//! How to search, and how to hear of it meanwhile.

use std::sync::Arc;
use std::time::Duration;

use lifeworks_engine::Resources;
use lifeworks_pattern::Pattern;
use serde::{Deserialize, Serialize};

use crate::Saved;

/// Is called on the thread that called the search, while the others wait.
pub type Listener<T> = Arc<dyn Fn(&T) + Send + Sync>;

/// How to search. The default finds one answer, on every core.
#[derive(Clone, Default)]
pub struct Options {
    /// The threads and the memory.
    pub resources: Resources,
    /// How many answers are wanted.
    pub answers: Answers,
    /// The share of the search to do. There is no answer if no part has one.
    pub part: Part,
    /// Each number tries the choices in another order, which changes only which answer comes first, and when.
    pub order: u64,
    /// `None` chooses the method that suits the problem.
    pub method: Option<Method>,
    /// Goes on from here. The rule, the problem, `answers`, `part`, `order` and `method` must be as they were.
    pub resume: Option<Saved>,
    /// Hears how far the search has got, a few times a second.
    pub on_progress: Option<Listener<Progress>>,
    /// Is given the state to resume from, each time that this long has passed.
    pub on_checkpoint: Option<(Duration, Listener<Saved>)>,
}

/// How many answers are wanted. A search for the most or the fewest cells gives one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    /// One.
    #[default]
    First,
    /// No more than this many.
    AtMost(usize),
    /// Every one. Ships and oscillators come once each, whatever their position, orientation or phase.
    All,
}

/// One of several shares of a search, which together cover it. Two may find the same answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Which, from 0.
    pub index: u32,
    /// Of how many.
    pub count: u32,
}

impl Default for Part {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Row by row with look-ahead, for narrow orthogonal ships in rules of two states.
    Rows,
    /// Cell by cell, drawing the consequences of each choice. It takes any problem.
    Backtracking,
    /// Backtracking that learns from each conflict. It takes any problem but a ship of free length.
    Learning,
    /// A general SAT solver, for the same problems.
    Sat,
}

impl Method {
    /// `rows`, `backtracking`, `learning` or `sat`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Backtracking => "backtracking",
            Self::Learning => "learning",
            Self::Sat => "sat",
        }
    }
}

/// How far a search has got.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The method at work.
    pub method: Method,
    /// The choices tried, those before a checkpoint included.
    pub steps: u64,
    /// A rough guess at the share that is done, from 0 to 1, where the method has one. There is none while
    /// lesser widths are being tried, as they are first when one answer will do.
    pub fraction: Option<f64>,
    /// The answers so far.
    pub found: usize,
    /// As [`Outcome::partial`](crate::Outcome::partial).
    pub partial: Option<Pattern>,
}
