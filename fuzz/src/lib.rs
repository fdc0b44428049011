//! What every fuzz target checks: no panic, and whatever is accepted survives being written and read again.

use lifeworks_format::read::{self, Options, Reading};
use lifeworks_format::write::{Format, to_writer};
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
    let document = reading.document();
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
