//! Why input was refused, and where.

use std::fmt;

/// Characters of a faulty line that are shown on either side of the fault.
const CONTEXT: usize = 36;

/// Input that is not a pattern, or has a fault in it. It displays as the file, the line and the cause,
/// and with `{:#}` also the [excerpt](Self::excerpt).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    cause: String,
    line: Option<usize>,
    excerpt: Option<String>,
    origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    Unnamed,
    Named(String),
    /// The fault is not the input's.
    Options,
}

/// The error with the name of the input that it is about.
pub fn named(error: ReadError, name: &str) -> ReadError {
    match error.origin {
        Origin::Unnamed => ReadError { origin: Origin::Named(printable(name)), ..error },
        _ => error,
    }
}

/// An error about an input as a whole.
pub fn fault_in(name: &str, cause: &str) -> ReadError {
    named(ReadError::new(cause), name)
}

/// Text that is safe to show on a terminal, with one character for each of the original's.
pub(crate) fn printable(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(safe).collect()
}

impl ReadError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: printable(&cause.into()), line: None, excerpt: None, origin: Origin::Unnamed }
    }

    pub(crate) fn in_options(cause: String) -> Self {
        Self { origin: Origin::Options, ..Self::new(cause) }
    }

    pub(crate) fn on_line(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// A fault at byte `at` of a line.
    pub(crate) fn at(line: usize, text: &[u8], at: usize, cause: impl Into<String>) -> Self {
        let (before, after) = text.split_at(at.min(text.len()));
        let before = String::from_utf8_lossy(&before[before.len().saturating_sub(CONTEXT)..]);
        let after = String::from_utf8_lossy(&after[..after.len().min(CONTEXT)]);
        let excerpt =
            format!("{}\n{}^", printable(&format!("{before}{after}")), " ".repeat(before.chars().count()));
        Self { excerpt: Some(excerpt), ..Self::on_line(line, cause) }
    }

    pub(crate) fn inside(self, entry: &str) -> Self {
        Self { cause: format!("{} (in {})", self.cause, printable(entry)), ..self }
    }

    /// The number of the faulty line, counting from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Two lines of text: the part of the input around the fault, and a caret under it.
    pub fn excerpt(&self) -> Option<&str> {
        self.excerpt.as_deref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.origin, self.line) {
            (Origin::Named(name), Some(line)) => write!(f, "{name}, line {line}: ")?,
            (Origin::Named(name), None) => write!(f, "{name}: ")?,
            (_, Some(line)) => write!(f, "line {line}: ")?,
            (_, None) => {}
        }
        f.write_str(&self.cause)?;
        let excerpt = self.excerpt().filter(|_| f.alternate());
        excerpt.into_iter().flat_map(str::lines).try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::IsADirectory => Self::new("this is a folder, not a file"),
            _ => Self::new(error.to_string()),
        }
    }
}
