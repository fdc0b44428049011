//! Pieces of sentences.

/// `1 cell` or `2 cells`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Text without line breaks, or anything else that a terminal would obey.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A little of a student's text, in quotes, and safe to show on a terminal.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 70;
    let shown = one_line(&text.chars().take(LONGEST).collect::<String>());
    format!("\"{shown}{}\"", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
