//! Users' text, made fit for a picture.

/// Text without the control characters that XML forbids and terminals obey.
pub(crate) fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// The same on one line, and cut to so many characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let text = plain(text).replace('\n', " ");
    if text.chars().count() > most { text.chars().take(most - 1).chain(['…']).collect() } else { text }
}
