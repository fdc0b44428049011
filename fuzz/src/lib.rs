//! What every fuzz target checks: no panic, and whatever is accepted survives being written and read again.

pub mod aiger;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use lifeworks_format::Document;
use lifeworks_format::read::{self, Options, Reading};
use lifeworks_format::write::{Format, to_writer};
use lifeworks_pattern::Pattern;
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule};

/// Reads `data` after a prefix that leads it to one format's reader.
pub fn read_as(prefix: &str, data: &[u8]) {
    let bytes = [prefix.as_bytes(), data].concat();
    if let Ok(reading) = read::from_bytes(&mut &bytes[..], &Options::default()) {
        round_trip(&reading);
    }
}

/// Checks the formats that keep everything.
pub fn round_trip(reading: &Reading) {
    round_trip_of(reading.document());
}

/// The same for a document that was not read.
pub fn round_trip_of(document: &Document) {
    let pattern = document.pattern();
    let size = pattern.bounds().map_or(0, |bounds| (bounds.width() * bounds.height()).bits());
    if pattern.population().bits() > 12 {
        return;
    }
    let drawn = [Format::Plaintext, Format::Grid].into_iter().filter(|_| size < 14);
    for format in [Format::Rle, Format::Macrocell, Format::Life106].into_iter().chain(drawn) {
        let mut bytes = Vec::new();
        if to_writer(document, format, &|| unreachable!(), &mut bytes).is_ok() {
            let again = read::from_bytes(&mut &bytes[..], &Options::default());
            let again = again.unwrap_or_else(|error| panic!("{format:?}: {error}")).into_document();
            assert_eq!(again.pattern(), pattern, "{format:?}");
            assert_eq!(
                (again.rule(), again.generation()),
                (document.rule(), document.generation()),
                "{format:?}"
            );
        }
    }
}

/// Checks that a rule can be described and applied.
pub fn use_rule(rule: &Rule) {
    assert!(!rule.description().is_empty());
    let transition = Parts::of(rule).transition;
    assert_eq!(transition.next(Parity::default(), |_, _| 0), 0);
    let highest = (transition.states() - 1) as u8;
    assert!(transition.next(Parity::default(), |dx, dy| if dx > dy { highest } else { 1 }) <= highest);
}

/// A number for making choices that are the same whenever the input is.
pub fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Whether text has Unix's line endings, and cannot be taken for another encoding or a binary format.
pub fn is_plain_text(text: &str) -> bool {
    let is_odd = |c: char| c.is_control() && !"\n\t\x1b".contains(c) || c == '\u{feff}';
    !text.contains(is_odd) && !["BM", "BZh9", "GIF8", "%PDF"].iter().any(|start| text.starts_with(start))
}

/// Whether text is a rectangle of these symbols, with at least two rows and two columns.
pub fn is_drawing(text: &str, symbols: &str) -> bool {
    let width = text.find('\n').unwrap_or(0);
    let is_row = |row: &str| row.len() == width && row.chars().all(|c| symbols.contains(c));
    width > 1 && text.lines().count() > 1 && text.split_terminator('\n').all(is_row)
}

/// The cells of a drawing that have a symbol.
pub fn drawn(text: &str, symbol: char) -> Pattern {
    let rows = text.lines().zip(0..);
    Pattern::from_cells(rows.flat_map(|(row, y)| row.match_indices(symbol).map(move |(x, _)| (x as i64, y))))
}
