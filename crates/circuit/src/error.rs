//! Why a description or a setting was refused, and where.

use std::fmt;

/// Characters that are shown on either side of a fault.
const CONTEXT: usize = 36;

/// A fault in the description of a circuit, or in a setting of its inputs. It displays as the place and the
/// cause, and with `{:#}` also the [excerpt](Self::excerpt).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct CircuitError {
    cause: String,
    line: usize,
    column: usize,
    excerpt: String,
    is_past_limit: bool,
}

fn printable(text: impl Iterator<Item = char>) -> String {
    let safe = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.map(safe).collect()
}

impl CircuitError {
    /// A fault at byte `at` of `text`.
    pub(crate) fn new(text: &str, at: usize, cause: impl AsRef<str>) -> Self {
        let (before, after) = text.split_at(at);
        let start_of_line = before.rsplit('\n').next().unwrap_or_default();
        let column = start_of_line.chars().count();
        let shown = start_of_line.chars().skip(column.saturating_sub(CONTEXT));
        let rest = after.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(CONTEXT);
        Self {
            cause: printable(cause.as_ref().chars()),
            line: before.matches('\n').count() + 1,
            column: column + 1,
            excerpt: format!("{}\n{}^", printable(shown.chain(rest)), " ".repeat(column.min(CONTEXT))),
            is_past_limit: false,
        }
    }

    /// A fault that has no place in a text.
    pub(crate) fn general(cause: impl AsRef<str>) -> Self {
        let cause = printable(cause.as_ref().chars());
        Self { cause, line: 0, column: 0, excerpt: String::new(), is_past_limit: false }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { line, column, ..self }
    }

    pub(crate) fn past_limit(self) -> Self {
        Self { is_past_limit: true, ..self }
    }

    /// What is wrong, without its place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The line of the fault, counting from 1. It is 0 for a fault of the whole.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character of that line, counting from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// Two lines of text: the part of the input around the fault, and a caret under it. It is empty for AIGER.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// Whether the description is refused only for its size.
    pub fn is_past_limit(&self) -> bool {
        self.is_past_limit
    }
}

impl fmt::Display for CircuitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 0 {
            write!(f, "line {}, column {}: ", self.line, self.column)?;
        }
        f.write_str(&self.cause)?;
        let excerpt = if f.alternate() { self.excerpt() } else { "" };
        excerpt.lines().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
