//! MAP rules: a whole transition table in base 64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{on_block, state_count};
use crate::describe::Family;
use crate::error::Parsed;
use crate::law::{HEXAGONAL, MOORE, Transitions, VON_NEUMANN, bit_at};
use crate::rule::{Definition, Shape};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone),
);

/// `text` is what follows `MAP`.
pub(super) fn parse(text: &str) -> Parsed<Definition> {
    // A slash is also a digit of base 64, so only the length tells where the table ends.
    let forms =
        [(86, MOORE, Shape::Square), (22, HEXAGONAL, Shape::Hexagon), (6, VON_NEUMANN, Shape::Square)];
    let (table, states, neighbours, shape) = forms
        .into_iter()
        .find_map(|(length, neighbours, shape)| {
            let (table, rest) = text.split_at_checked(length)?;
            let rest = rest.trim_start_matches('=');
            let states = rest.strip_prefix('/').filter(|states| states.len() <= 4);
            (rest.is_empty() || states.is_some()).then_some((table, states, neighbours, shape))
        })
        .ok_or_else(|| format!("a MAP table has 86, 22 or 6 characters, not {}", text.chars().count()))?;
    let bytes = BASE64.decode(table).map_err(|_| "a MAP table holds only letters, digits, + and /")?;
    let states = states.map(state_count).transpose()?;
    let core = Transitions::from_fn(|index| {
        let used = (0..9).map(bit_at).filter(|bit| bit & (neighbours | bit_at(4)) != 0);
        let entry = used.fold(0, |entry, bit| entry << 1 | usize::from(index & bit != 0));
        bytes[entry / 8] << (entry % 8) & 0x80 != 0
    });
    let spelling = format!("MAP{table}{}", states.map(|states| format!("/{states}")).unwrap_or_default());
    let summary = format!(
        "A table gives the fate of a cell for every arrangement of itself and its {} neighbours.",
        neighbours.count_ones()
    );
    on_block(spelling, core, states, shape, Family::Map, summary)
}
