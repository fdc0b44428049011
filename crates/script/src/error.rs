//! The ways in which a call, and a whole script, end early.

use std::fmt;

/// Why a call gives no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The script is to end, since it has called `g.exit` or the user has stopped it.
    Abort,
    /// The call was refused, for this reason.
    Failed(String),
    /// The same, but more memory or a smaller pattern would have done.
    Limit(String),
}

impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, Stop>;

pub(crate) fn fail<T>(cause: impl Into<String>) -> Result<T> {
    Err(Stop::Failed(cause.into()))
}

/// Why a script has no outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    /// It starts with the file and the line, where there are any.
    pub message: String,
    /// Whether a limit on size or memory was reached.
    pub is_limit: bool,
}

impl From<Stop> for ScriptError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Abort => Self { message: "the script was stopped".to_owned(), is_limit: false },
            Stop::Failed(message) => Self { message, is_limit: false },
            Stop::Limit(message) => Self { message, is_limit: true },
        }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
