//! MAP rules: a whole transition table in base 64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{on_block, state_count};
use crate::describe::Family;
use crate::error::Parsed;
use crate::rule::{Definition, Shape};
use crate::transition::{Transitions, bit_at};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone),
);

/// The length of a table, and the places in a block that make up its index, from the highest bit down.
const FORMS: [(usize, &[usize], Shape); 3] = [
    (86, &[0, 1, 2, 3, 4, 5, 6, 7, 8], Shape::Square),
    (22, &[0, 1, 3, 4, 5, 7, 8], Shape::Hexagon),
    (6, &[1, 3, 4, 5, 7], Shape::Square),
];

/// The order in which Golly runs a hexagonal table that has neither a number of states nor marks.
const PLAIN_HEXAGONAL: &[usize] = &[7, 8, 3, 4, 5, 0, 1];

/// `text` is what follows `MAP`.
pub(super) fn parse(text: &str, before_marks: bool) -> Parsed<Definition> {
    // A slash is also a digit of base 64, so only the length tells where the table ends.
    let (table, states, places, shape) = FORMS
        .into_iter()
        .find_map(|(length, places, shape)| {
            let (table, rest) = text.split_at_checked(length)?;
            let rest = rest.trim_start_matches('=');
            let states = rest.strip_prefix('/').filter(|states| states.len() <= 4);
            (rest.is_empty() || states.is_some()).then_some((table, states, places, shape))
        })
        .ok_or_else(|| format!("a MAP table has 86, 22 or 6 characters, not {}", text.chars().count()))?;
    let bytes = BASE64.decode(table).map_err(|_| "a MAP table holds only letters, digits, + and /")?;
    let states = states.map(state_count).transpose()?;
    let is_plain = states.is_none() && !before_marks;
    let places = if shape == Shape::Hexagon && is_plain { PLAIN_HEXAGONAL } else { places };
    let core = Transitions::from_fn(|index| {
        let entry =
            places.iter().fold(0, |entry, &place| entry << 1 | usize::from(index & bit_at(place) != 0));
        bytes[entry / 8] << (entry % 8) & 0x80 != 0
    });
    let spelling = format!("MAP{table}{}", states.map(|states| format!("/{states}")).unwrap_or_default());
    let summary = format!(
        "A table gives the fate of a cell for every arrangement of itself and its {} neighbours.",
        places.len() - 1
    );
    on_block(spelling, core, states, shape, Family::Map, summary)
}
