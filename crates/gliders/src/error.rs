//! Why there is no answer.

use lifeworks_analysis::SplitError;
use lifeworks_engine::{Halt, SetupError};

/// Why a question about ships or a conduit has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GliderError {
    /// The pattern does not go with its rule.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The question does not apply to this pattern.
    #[error("{0}")]
    Unsuitable(String),
    /// The pattern is past a limit.
    #[error("{0}")]
    TooLarge(String),
    /// The control stopped it, or the memory is too little.
    #[error(transparent)]
    Halted(#[from] Halt),
}

pub(crate) type Outcome<T> = Result<T, GliderError>;

pub(crate) fn unsuitable<T>(cause: impl Into<String>) -> Outcome<T> {
    Err(GliderError::Unsuitable(cause.into()))
}

impl From<SplitError> for GliderError {
    fn from(error: SplitError) -> Self {
        match error {
            SplitError::Setup(error) => Self::Setup(error),
            SplitError::Halted(halt) => Self::Halted(halt),
            _ => Self::TooLarge(error.to_string()),
        }
    }
}
