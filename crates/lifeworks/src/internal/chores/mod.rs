//! The small jobs on patterns that a shell needs. Each keeps the rule, the generation and the comments.

mod combining;
mod comparing;
mod finding;
mod moving;
mod objects;
mod orientation;
pub(crate) mod torus;

pub use combining::{Mode, combined};
pub use comparing::{Change, Comparison, Ignored, Mismatch, compare};
pub use finding::{copies, replaced};
pub use moving::{derived, shifted, turned};
pub use objects::{Found, objects};
pub use orientation::Turning;

pub use crate::search::Copies;
use crate::{Halt, SearchError, SetupError, SplitError, TooLarge};

/// Why a chore was not done.
#[derive(Debug, thiserror::Error)]
pub enum ChoreError {
    /// It makes no sense for this pattern.
    #[error("{0}")]
    Unsuitable(String),
    /// The pattern is past a limit.
    #[error("{0}")]
    TooLarge(String),
    /// The control stopped it, or the memory is too little.
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl From<SetupError> for ChoreError {
    fn from(error: SetupError) -> Self {
        Self::Unsuitable(error.to_string())
    }
}

impl From<TooLarge> for ChoreError {
    fn from(error: TooLarge) -> Self {
        Self::TooLarge(format!("{error}, and on this grid its cells must be taken one by one"))
    }
}

impl From<SplitError> for ChoreError {
    fn from(error: SplitError) -> Self {
        match error {
            SplitError::Setup(error) => error.into(),
            SplitError::Halted(halt) => halt.into(),
            _ => Self::TooLarge(error.to_string()),
        }
    }
}

impl From<SearchError> for ChoreError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::EmptyTarget => Self::Unsuitable(error.to_string()),
            SearchError::Halted(halt) => halt.into(),
            SearchError::TooLarge(_) | SearchError::TooMuch(_) => Self::TooLarge(error.to_string()),
        }
    }
}
