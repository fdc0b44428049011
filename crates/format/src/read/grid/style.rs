//! How the cells of a row are set apart.

use super::symbols::{Meaning, meaning};

const DELIMITERS: [char; 4] = [';', '\t', '|', ','];
/// Invisible marks that follow an emoji.
const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Each character is a cell, spaces too.
    Packed,
    /// Every other character is a cell, spaces too.
    Alternate,
    /// Any number of spaces between cells.
    Spaced,
    /// An empty field is a dead cell.
    Delimited(char),
}

/// A row without the bars of a frame or a Markdown table at its ends.
pub(super) fn unframed(line: &str) -> &str {
    let inner =
        line.trim().strip_prefix(['|', '│', '║']).and_then(|inner| inner.strip_suffix(['|', '│', '║']));
    inner.unwrap_or(line)
}

/// The top or bottom of a frame, or the rule under a heading.
pub(super) fn is_ruling(line: &str) -> bool {
    let line = line.trim();
    let drawn = line.chars().all(|c| "+-|=: ".contains(c) || ('─'..='╿').contains(&c));
    drawn
        && (line.contains(['=', '─', '═'])
            || line.starts_with('|')
                && line.contains("--")
                && line.matches('|').count() > 2
                && !line.contains('+'))
}

/// `+---+`, which is a row of cells unless the other rows are framed.
pub(super) fn is_frame_edge(line: &str) -> bool {
    let line = line.trim();
    line.len() > 2 && line.starts_with('+') && line.ends_with('+') && line.chars().all(|c| "+- ".contains(c))
}

impl Style {
    /// The style of a line taken alone.
    pub(super) fn of_line(line: &str) -> Self {
        // Tabs that only indent are the Life Lexicon's.
        let inner = |delimiter: char| if delimiter == '\t' { line.trim() } else { line }.contains(delimiter);
        match DELIMITERS.into_iter().find(|&delimiter| inner(delimiter)) {
            Some(delimiter) => Self::Delimited(delimiter),
            None if line.split_whitespace().nth(1).is_some()
                && line.split_whitespace().all(|word| {
                    word.chars().count() == 1 || meaning(word).is_some() && !is_packed_number(word)
                }) =>
            {
                Self::Spaced
            }
            None => Self::Packed,
        }
    }

    /// The style of several rows.
    pub(super) fn of_rows<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let rows = rows.filter(|row| !row.is_empty());
        let styles = rows.clone().map(Self::of_line);
        if let Some(delimited) = styles.clone().find(|style| matches!(style, Self::Delimited(_))) {
            return delimited;
        }
        let single = |row: &str| row.trim().chars().nth(1).is_none();
        if rows.clone().any(|row| Self::of_line(row) == Self::Packed && !single(row)) {
            return Self::Packed;
        }
        let mut symbols = rows.clone().flat_map(str::split_whitespace);
        let first = symbols.next();
        let blanks_are_cells =
            symbols.all(|symbol| Some(symbol) == first) && first.and_then(meaning) == Some(Meaning::Live);
        let columns = rows.flat_map(|row| {
            row.chars().enumerate().filter(|(_, c)| !c.is_whitespace()).map(|(column, _)| column % 2)
        });
        match columns.clone().min() == columns.max() {
            _ if !blanks_are_cells => Self::Spaced,
            true if styles.clone().any(|style| style == Self::Spaced) => Self::Alternate,
            _ => Self::Packed,
        }
    }

    pub(super) fn cells<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let characters = || row.trim_end().matches(|c| !SELECTORS.contains(&c));
        match self {
            Self::Packed => Box::new(characters()),
            Self::Alternate => Box::new(characters().step_by(2)),
            Self::Spaced => Box::new(row.split_whitespace().map(|word| word.trim_end_matches(SELECTORS))),
            Self::Delimited(delimiter) => {
                Box::new(row.split(delimiter).map(|field| field.trim().trim_matches(['"', '\'']).trim()))
            }
        }
    }
}

/// `0110` is four cells, not a number.
fn is_packed_number(word: &str) -> bool {
    word.len() > 1 && word.starts_with('0') && word.bytes().all(|c| c.is_ascii_digit())
}
