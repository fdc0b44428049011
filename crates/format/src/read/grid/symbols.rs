//! The symbols that people draw cells with, and which of them mean alive.

use std::collections::BTreeMap;

use crate::read::ReadError;

const DEAD: &str = ".-_~·□⬜░○◦☐▫◻▢⚪";
const LIVE: &str = "Oo*Xx#@+█■⬛●▓•◼▪⚫🟩🟦🟥🟨";
const DEAD_WORDS: [&str; 4] = ["false", "dead", "off", "no"];
const LIVE_WORDS: [&str; 5] = ["true", "alive", "live", "on", "yes"];
/// Symbols that are also the first letter of a word, and count only as one of these pairs: dead, then alive.
const INITIALS: [[&str; 2]; 4] = [["b", "o"], ["F", "T"], ["D", "A"], ["D", "L"]];
/// The same, but too common in prose to be signs of a row.
const SMALL_INITIALS: [[&str; 2]; 4] = [["f", "t"], ["d", "a"], ["d", "l"], ["n", "y"]];
/// Those that plaintext files mix freely.
const INTERCHANGEABLE: [&str; 3] = ["O", "o", "*"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Blank,
    Dead,
    Live,
    Number(u8),
    Initial,
}

pub(super) fn meaning(symbol: &str) -> Option<Meaning> {
    let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(symbol));
    Some(match symbol {
        "." => Meaning::Dead,
        "O" => Meaning::Live,
        _ if symbol.trim().is_empty() => Meaning::Blank,
        // Spreadsheets and NumPy write 1 as 1.0, 1. or 1,0.
        _ if symbol.starts_with(|c: char| c.is_ascii_digit()) => {
            let number = symbol.replace(',', ".").parse::<f64>().ok()?;
            (number.fract() == 0.0 && number < 256.0).then_some(Meaning::Number(number as u8))?
        }
        _ if symbol.chars().count() == 1 && DEAD.contains(symbol) || among(&DEAD_WORDS) => Meaning::Dead,
        _ if symbol.chars().count() == 1 && LIVE.contains(symbol) || among(&LIVE_WORDS) => Meaning::Live,
        _ => INITIALS.as_flattened().contains(&symbol).then_some(Meaning::Initial)?,
    })
}

/// Whether people usually draw a live cell with this symbol, or a dead one. `None` if it is usual for neither.
pub fn looks_alive(symbol: &str) -> Option<bool> {
    match meaning(symbol)? {
        Meaning::Blank | Meaning::Dead | Meaning::Number(0) => Some(false),
        Meaning::Live | Meaning::Number(1) => Some(true),
        Meaning::Initial => Some(INITIALS.iter().any(|[_, live]| *live == symbol)),
        Meaning::Number(_) => None,
    }
}

/// The state that each symbol of one grid stands for.
pub(super) struct Key<'a>(BTreeMap<&'a str, u8>);

impl<'a> Key<'a> {
    /// `seen` holds each symbol that is not blank, with the first line that it is on. Only
    /// plaintext may have two symbols for a live cell.
    pub(super) fn new(
        seen: &BTreeMap<&'a str, usize>,
        live: Option<&str>,
        is_plaintext: bool,
    ) -> Result<Self, ReadError> {
        let with = |wanted: fn(Meaning) -> bool| -> Vec<&str> {
            seen.keys().copied().filter(|s| meaning(s).is_some_and(wanted)).collect()
        };
        let only_live = |live: &[&str]| {
            Ok(Self(seen.keys().map(|&symbol| (symbol, live.contains(&symbol).into())).collect()))
        };
        if let Some(live) = live {
            let several: Vec<&str> = live.matches(|_| true).collect();
            if !seen.contains_key(live) && several.iter().all(|symbol| seen.contains_key(symbol)) {
                return only_live(&several);
            }
            if seen.len() > 1 && !seen.contains_key(live) {
                return Err(ReadError::new(format!(
                    "the grid has no {live:?}; its symbols are {}",
                    listed(seen.keys())
                )));
            }
            return only_live(&[live]);
        }
        if let Some([_, live]) = INITIALS.iter().find(|pair| seen.keys().all(|symbol| pair.contains(symbol)))
        {
            return only_live(&[live]);
        }
        if let Some([_, live]) = SMALL_INITIALS
            .iter()
            .find(|pair| seen.len() == 2 && pair.iter().all(|symbol| seen.contains_key(symbol)))
        {
            return only_live(&[live]);
        }
        let (dead, alive) = (with(|m| m == Meaning::Dead), with(|m| m == Meaning::Live));
        let (zeros, numbers) =
            (with(|m| m == Meaning::Number(0)), with(|m| matches!(m, Meaning::Number(1..))));
        let alike = |symbols: &[&str]| {
            symbols.len() < 2
                || symbols.iter().all(|word| word.len() > 1 && word.eq_ignore_ascii_case(symbols[0]))
        };
        let interchangeable =
            is_plaintext && !dead.is_empty() && alive.iter().all(|symbol| INTERCHANGEABLE.contains(symbol));
        let all_known = dead.len() + alive.len() + zeros.len() + numbers.len() == seen.len();
        let unusual: Vec<&str> = seen
            .keys()
            .copied()
            .filter(|symbol| meaning(symbol).is_none_or(|m| m == Meaning::Initial))
            .collect();
        match (dead.len(), zeros.len(), alive.len(), numbers.len()) {
            // Beside dots, a zero is drawn for its shape.
            (1, 1, 0, 0) if all_known => only_live(&zeros),
            // Beside the mark of a dead cell, any one other character is a live one.
            (1, 0, 0, 0) | (0, 1, 0, 0)
                if seen.len() == 2 && unusual.iter().all(|symbol| symbol.chars().count() == 1) =>
            {
                only_live(&unusual)
            }
            (0 | 1, 0, 0, 1..) | (0, _, 0, _) if all_known => {
                let state =
                    |symbol| if let Some(Meaning::Number(state)) = meaning(symbol) { state } else { 0 };
                Ok(Self(seen.keys().map(|&symbol| (symbol, state(symbol))).collect()))
            }
            (_, 0, _, 0) | (0, _, _, 0)
                if all_known
                    && alike(&dead)
                    && (alike(&alive) || interchangeable)
                    && !(zeros.len() == 1 && alive == ["O"]) =>
            {
                only_live(&alive)
            }
            _ => {
                let cause = format!(
                    "it is not clear which of the symbols {} mean alive; say which with --live",
                    listed(seen.keys())
                );
                Err(ReadError::on_line(seen.values().copied().max().unwrap_or(1), cause))
            }
        }
    }

    pub(super) fn state(&self, symbol: &str) -> u8 {
        self.0.get(symbol).copied().unwrap_or(0)
    }

    /// Whether it is plaintext's own, which needs no remark.
    pub(super) fn is_standard(&self) -> bool {
        ["O", "*"].into_iter().any(|live| self.0.keys().all(|symbol| [".", live].contains(symbol)))
    }

    pub(super) fn describe(&self) -> String {
        let alive: Vec<&&str> = self.0.iter().filter(|entry| *entry.1 != 0).map(|entry| entry.0).collect();
        match self.0.values().max() {
            None | Some(0) => "no cell alive".to_owned(),
            Some(1) => format!("{} alive", listed(alive.into_iter())),
            Some(_) => "numbers as states".to_owned(),
        }
    }
}

fn listed<'a>(symbols: impl Iterator<Item = &'a &'a str>) -> String {
    symbols.take(8).map(|symbol| format!("'{symbol}'")).collect::<Vec<_>>().join(" and ")
}
