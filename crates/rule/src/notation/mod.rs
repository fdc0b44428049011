//! The notations that spell a rule out.

mod hensel;
mod larger;
mod lifelike;
mod map;
pub(crate) mod range;

pub(crate) use self::lifelike::three_dimensional_note;
use crate::describe::{BACKGROUND, Family};
use crate::error::{Parsed, number};
use crate::names;
use crate::rule::{Definition, Shape};
use crate::transition::{HEXAGONAL, MOORE, Marks, TransitionFunction, Transitions, VON_NEUMANN, bit_at};

/// `None` if the text does not look like any notation, and may be a name.
pub(crate) fn parse(text: &str) -> Option<Parsed<Definition>> {
    // Word processors and chat programs turn a hyphen into a dash.
    let text = text.replace(char::is_whitespace, "").replace(['–', '—', '−'], "-");
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("3d") && lower.contains('/') {
        return Some(Err("it is a rule in three dimensions, and Lifeworks runs only two".to_owned()));
    }
    // The letters of a MAP table may happen to spell a suffix.
    if lower.starts_with("map")
        && let Ok(definition) = map::parse(&text[3..], false)
    {
        return Some(Ok(definition));
    }
    if let Some(marks) = Marks::ALL.into_iter().find(|marks| lower.ends_with(&marks.suffix().to_lowercase()))
    {
        let base = &text[..text.len() - marks.suffix().len()];
        return Some(
            parse_unmarked(names::spelling_of(base).unwrap_or(base), true)?
                .and_then(|base| marked(base, marks)),
        );
    }
    parse_unmarked(&text, false)
}

/// `before_marks` says that History or the like was taken off the end.
fn parse_unmarked(text: &str, before_marks: bool) -> Option<Parsed<Definition>> {
    let lower = text.to_ascii_lowercase();
    let digit_after = |prefix: char| {
        lower.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let body = lower
        .trim_start_matches(['b', 's'])
        .trim_start_matches(|c| lower.ends_with('l') && "xyz".contains(c));
    Some(if lower.starts_with("map") && lower.len() >= 9 {
        map::parse(&text[3..], before_marks)
    } else if digit_after('w') {
        wolfram(&lower[1..])
    } else if digit_after('r') || digit_after('g') && larger::is_catagolue(&lower) || larger::is_evans(&lower)
    {
        larger::parse(&lower)
    } else if digit_after('g')
        || body.starts_with(|c: char| c.is_ascii_digit() || "/_".contains(c))
        || body.is_empty() && !lower.is_empty()
    {
        lifelike::parse(&lower)
    } else {
        return None;
    })
}

/// A rule on a 3×3 block, with Generations' ageing if the notation gave a number of states.
fn on_block(
    spelling: String,
    core: Transitions,
    states: Option<u16>,
    shape: Shape,
    family: Family,
    mut summary: String,
) -> Parsed<Definition> {
    let transition = match states {
        Some(3..) if core.get(0) => {
            return Err("birth on 0 neighbours (B0) needs a rule of two states".to_owned());
        }
        Some(states @ 3..) => TransitionFunction::Generations { core, states },
        _ => TransitionFunction::Binary(core.against_background()),
    };
    if core.get(0) {
        summary += BACKGROUND;
    }
    let family = if states.is_some() { Family::Generations } else { family };
    Ok(Definition {
        has_live_background: core.get(0),
        ..Definition::new(spelling, transition, shape, family, summary)
    })
}

fn state_count(text: &str) -> Parsed<u16> {
    Ok(number(text, "the number of states", 2..=256)? as u16)
}

fn marked(base: Definition, marks: Marks) -> Parsed<Definition> {
    let suffix = marks.suffix();
    let core = match (base.family, base.transition) {
        (Family::OuterTotalistic | Family::Isotropic | Family::Map, TransitionFunction::Binary([even, odd])) => (even == odd)
            .then_some(even)
            .ok_or_else(|| format!("{suffix} cannot follow a rule whose background flashes (B0 without survival on all neighbours)"))?,
        _ => return Err(format!("{suffix} follows only a two-state rule on squares or hexagons, such as B36/S23")),
    };
    let neighbours = match (base.shape, base.family) {
        (Shape::Hexagon, _) => HEXAGONAL,
        (_, Family::Map) if base.spelling.len() == "MAP".len() + 6 => VON_NEUMANN,
        (_, Family::OuterTotalistic) if base.spelling.ends_with('V') => VON_NEUMANN,
        _ => MOORE,
    };
    let spelling = format!("{}{suffix}", if base.spelling == "B3/S23" { "Life" } else { &base.spelling });
    let (transition, family) =
        (TransitionFunction::History { core, marks, neighbours }, Family::History(marks));
    let definition = Definition::new(spelling, transition, base.shape, family, base.summary);
    Ok(Definition { has_live_background: base.has_live_background, ..definition })
}

fn wolfram(digits: &str) -> Parsed<Definition> {
    let code = number(digits, "a Wolfram rule's number", 0..=254)?;
    if code % 2 == 1 {
        return Err(format!("a Wolfram rule's number must be even; {code} would fill an endless empty row"));
    }
    let core = Transitions::from_fn(|index| index & bit_at(4) != 0 || code >> (index >> 6) & 1 == 1);
    let summary = format!(
        "Wolfram's one-dimensional rule {code}. Each generation adds a row, worked out from the three cells above each cell, and keeps the old rows."
    );
    on_block(format!("W{code}"), core, None, Shape::Square, Family::Wolfram, summary)
}
