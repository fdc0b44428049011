//! One entry in a list of cells: `3 4`, `(3, 4)`, `3,4,1` or `{"row": 4, "col": 3}`.

use super::stated::{is_among, is_word, tokens, without_remark};
use crate::limits;
use crate::read::ReadError;

const ACROSS: &str = "x xpos posx col cols column c j";
const DOWN: &str = "y ypos posy row rows line r i";
const STATE: &str = "alive live state status value";
const DEAD: &str = "false dead off";
/// Words that may stand beside a position without changing its meaning.
const HARMLESS: &str = "cell point set add a alive live true on";
/// An entry with more words and numbers than this is something else.
const MAX_TOKENS: usize = 16;

/// Which number of a position comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    XFirst,
    RowFirst,
}

impl Order {
    /// The order that a heading such as `x,y` or `# row col` names.
    pub(super) fn named_in(heading: &str) -> Option<Self> {
        let names = |word: &str| (is_among(word, ACROSS), is_among(word, DOWN));
        let mut axes = tokens(heading).map(names).filter(|&(across, down)| across || down);
        match [axes.next()?, axes.next()?] {
            _ if axes.next().is_some() => None,
            [(true, _), (_, true)] => Some(Self::XFirst),
            [(_, true), (true, _)] => Some(Self::RowFirst),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// As written, unless the entry names its axes: then x and y.
    pub(super) at: [i64; 2],
    pub(super) line: usize,
    pub(super) is_alive: bool,
    pub(super) form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Pair,
    /// A pair and a state.
    Triple,
    Named,
}

pub(super) fn coordinate(token: &str) -> Option<i64> {
    let whole = token.strip_suffix(".0").unwrap_or(token);
    // `010` is a row of cells.
    let is_padded = whole.len() > 2 && whole.starts_with('0');
    whole
        .replace('−', "-")
        .parse::<i64>()
        .ok()
        .filter(|number| number.unsigned_abs() <= limits::EXTENT && !is_padded)
}

pub(super) fn fault((line, text): super::Line) -> ReadError {
    ReadError::at(line, text.as_bytes(), 0, "a cell is two whole numbers, x and y, each at most 2^62")
}

impl Entry {
    pub(super) fn parse(text: &str, line: usize) -> Option<Self> {
        let tokens: Vec<&str> = tokens(text).take(MAX_TOKENS + 1).collect();
        if tokens.len() > MAX_TOKENS {
            return None;
        }
        let (words, numbers): (Vec<&str>, Vec<&str>) = tokens.iter().partition(|token| is_word(token));
        let says_dead = words.iter().any(|word| is_among(word, DEAD));
        let field = |names| {
            tokens
                .windows(2)
                .find(|pair| is_word(pair[0]) && !is_word(pair[1]) && is_among(pair[0], names))
                .map(|pair| pair[1])
        };
        // "rows 5 cols 8" is a size.
        let is_size = words.iter().any(|word| is_among(word, "rows cols size"));
        if let (Some(x), Some(y), false) = (field(ACROSS), field(DOWN), is_size) {
            let is_alive = !says_dead && field(STATE) != Some("0");
            return Some(Self { at: [coordinate(x)?, coordinate(y)?], line, is_alive, form: Form::Named });
        }

        let is_plain =
            |c: char| c.is_alphanumeric() || c.is_whitespace() || ",;:|()[]{}<>\"'+-−.".contains(c);
        let has_cells =
            text.matches('.').count() > text.split('.').skip(1).filter(|rest| rest.starts_with('0')).count();
        if !words.iter().all(|word| is_among(word, HARMLESS) || is_among(word, DEAD))
            || !text.chars().all(is_plain)
            || has_cells
        {
            return None;
        }
        let (form, is_alive) = match numbers[..] {
            [_, _] => (Form::Pair, !says_dead),
            [_, _, state @ ("0" | "1")] => (Form::Triple, state == "1"),
            _ => return None,
        };
        Some(Self { at: [coordinate(numbers[0])?, coordinate(numbers[1])?], line, is_alive, form })
    }

    /// The one or several entries that make up a line.
    pub(super) fn all_on((line, text): super::Line) -> Option<Vec<Self>> {
        let text = without_remark(text).0;
        if let Some(pair) = Self::parse(text, line).filter(|entry| entry.form == Form::Pair) {
            return Some(vec![pair]);
        }
        let parted_by = |separator: char| {
            let parts = text.split(separator).filter(|part| part.contains(char::is_alphanumeric));
            parts
                .map(|part| Self::parse(part, line))
                .collect::<Option<Vec<_>>>()
                .filter(|entries| entries.len() > 1)
        };
        [')', ']', '}', ';', '|', '\t', ' ', ',']
            .into_iter()
            .find_map(parted_by)
            .or_else(|| Some(vec![Self::parse(text, line)?]))
    }

    pub(super) fn is_bits(&self) -> bool {
        self.at.iter().all(|&number| number == 0 || number == 1)
    }
}
