//! The ways in which a command ends badly, their exit statuses, and messages on standard error.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use lifeworks::internal::CheckpointError;
use lifeworks::{BoardError, IdentifyError, ReadError, RuleError, SetupError, WriteError};

use crate::output::unwritten;

pub enum Failure {
    /// A comparison found a difference, which has been shown.
    Difference,
    /// Some of the input was bad, which has been said.
    SomeInput,
    /// Bad usage or input.
    Input(String),
    /// A limit was reached, or a file could not be written.
    Limit(String),
    Interrupted(String),
    /// Whoever was reading the output has seen enough.
    ClosedPipe,
}

impl Failure {
    /// The first failure among some outcomes. A closed pipe, which is no fault, hides none of the others.
    pub fn first_of(outcomes: impl IntoIterator<Item = Result<(), Self>>) -> Result<(), Self> {
        let failures = outcomes.into_iter().filter_map(Result::err);
        failures.min_by_key(|failure| matches!(failure, Self::ClosedPipe)).map_or(Ok(()), Err)
    }

    /// Says what went wrong, and returns the exit status.
    pub fn report(self) -> u8 {
        let error = AnsiColor::Red.on_default().bold();
        let (status, message) = match self {
            Self::ClosedPipe => (0, None),
            Self::Difference => (1, None),
            Self::SomeInput => (2, None),
            Self::Input(message) => (2, Some(("error", error, message))),
            Self::Limit(message) => (3, Some(("error", error, message))),
            Self::Interrupted(message) => (130, Some(("interrupted", Style::new().bold(), message))),
        };
        if let Some((label, style, message)) = message {
            say(label, style, &message);
        }
        status
    }
}

pub fn note(message: &str) {
    say("note", AnsiColor::Cyan.on_default().bold(), message);
}

/// File names and input may hold control characters, which a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn say(label: &str, style: Style, message: &str) {
    let message = printable(message);
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::Input(format!("{error:#}"))
    }
}

impl From<IdentifyError> for Failure {
    fn from(error: IdentifyError) -> Self {
        match error {
            IdentifyError::Cancelled => Self::Interrupted("there is no answer yet".to_owned()),
            _ => Self::Input(error.to_string()),
        }
    }
}

impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Self {
        match &error {
            CheckpointError::Refused(..) => Self::Input(error.to_string()),
            CheckpointError::Unwritten(path, WriteError::Io(cause)) => unwritten(path, cause),
            CheckpointError::Unwritten(..) => Self::Limit(error.to_string()),
        }
    }
}

/// From writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Limit(format!("cannot write the output: {error}")),
        }
    }
}

macro_rules! bad_input {
    ($($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Input(error.to_string())
            }
        }
    )+};
}
bad_input!(BoardError, RuleError, SetupError);
