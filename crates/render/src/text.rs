//! Users' text, made fit for a picture.

/// Text without the control characters that XML forbids and terminals obey.
pub(crate) fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
