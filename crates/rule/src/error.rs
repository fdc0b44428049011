//! Why a rule was refused.

/// Text that is not a rule, or a rule file with a fault in it. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RuleError {
    message: String,
}

impl RuleError {
    pub(crate) fn new(message: String) -> Self {
        Self { message }
    }
}

/// What the parsers inside this crate return. The caller adds the rule or the file and line.
pub(crate) type Parsed<T> = Result<T, String>;

/// User text for a message: in quotes, cut short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let shown: String = text.chars().take(LONGEST).map(escape).collect();
    format!("\"{shown}{}\"", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// A whole number written in decimal digits alone, which must lie in `allowed`.
pub(crate) fn number(text: &str, what: &str, allowed: std::ops::RangeInclusive<u32>) -> Parsed<u32> {
    if text.is_empty() || !text.bytes().all(|c| c.is_ascii_digit()) {
        return Err(format!("{what} should be a whole number, not {}", quoted(text)));
    }
    text.parse().ok().filter(|value| allowed.contains(value)).ok_or_else(|| {
        format!(
            "{what} must be from {} to {}, not {}",
            allowed.start(),
            allowed.end(),
            quoted(text).trim_matches('"')
        )
    })
}
