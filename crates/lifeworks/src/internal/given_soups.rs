//! The census of a file of patterns.

use std::io::Read;

use crate::census::Census;
use crate::{Reader, Rule};

/// A fault in a generated file is likely to be in every pattern of it.
const MAX_NOTES: usize = 3;

/// Without `rule`, the patterns must agree on their own. `note` hears the first things that the reader has to say.
pub fn read_census(
    input: &mut dyn Read,
    reader: Reader,
    rule: Option<&Rule>,
    note: &mut dyn FnMut(&str),
) -> Result<Census, String> {
    let reader = match rule {
        Some(rule) => reader.rule(&rule.to_string()),
        None => reader,
    };
    let readings = reader.read_all(input).map_err(|error| error.to_string())?;
    let numbered = || (1u64..).zip(&readings);
    let notes = numbered().flat_map(|(number, reading)| reading.notes().map(move |text| (number, text)));
    notes.take(MAX_NOTES).for_each(|(number, text)| note(&format!("pattern {number}: {text}")));
    let rule = readings[0].document().rule();
    if let Some((number, other)) = numbered().find(|(_, reading)| reading.document().rule() != rule) {
        let other = other.document().rule();
        return Err(format!(
            "pattern 1 is in {rule}, and pattern {number} in {other}; give one rule for all"
        ));
    }
    Census::of_patterns(rule, readings.iter().map(|reading| reading.document().pattern()))
        .map_err(|error| error.to_string())
}
