//! The notations that spell a rule out.

mod alternating;
mod hensel;
mod hexagonal;
mod larger;
mod lattice;
mod lifelike;
mod map;
mod multistate;
mod partition;
pub(crate) mod range;
mod wolfram;

use self::lattice::Lattice;
pub(crate) use self::lifelike::three_dimensional_note;
use crate::describe::{BACKGROUND, Family};
use crate::error::{Parsed, number};
use crate::names;
use crate::rule::{Definition, Shape};
use crate::transition::{HEXAGONAL, MOORE, Marks, TransitionFunction, Transitions, VON_NEUMANN};

/// The suffixes of lifelib's isotropic rules beyond a 3×3 block, and their neighbourhoods.
const WIDER_ISOTROPIC: [(&str, &str); 3] =
    [("fc", "far corners"), ("fe", "far edges"), ("v2", "range-2 von Neumann")];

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
    let suffixed = Marks::ALL.into_iter().find_map(|marks| Some((without_marks(&text, marks)?, marks)));
    let (base, marks) = suffixed.map_or((text.as_str(), None), |(base, marks)| (base, Some(marks)));
    let base = if marks.is_some() { names::spelling_of(base).unwrap_or(base) } else { base };
    let definition = match base.split_once('|') {
        Some((first, second)) => alternating::parse(first, second, marks),
        None => parse_unmarked(base, marks.is_some())?,
    };
    Some(match marks {
        Some(marks) => definition.and_then(|base| marked(base, marks)),
        None => definition,
    })
}

/// Life with the marks that are named alone, as `History` is in LifeViewer.
pub(crate) fn bare_marks(name: &str) -> Option<Parsed<Definition>> {
    let marks = Marks::ALL.into_iter().find(|marks| name.eq_ignore_ascii_case(marks.suffix()))?;
    parse(&format!("B3/S23{}", marks.suffix()))
}

fn without_marks(text: &str, marks: Marks) -> Option<&str> {
    let (base, suffix) = text.split_at_checked(text.len().checked_sub(marks.suffix().len())?)?;
    suffix.eq_ignore_ascii_case(marks.suffix()).then_some(base)
}

/// `before_marks` says that History or the like was taken off the end.
fn parse_unmarked(text: &str, before_marks: bool) -> Option<Parsed<Definition>> {
    let lower = text.to_ascii_lowercase();
    let digit_after = |prefix: char| {
        lower.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_triangular = Lattice::split(&lower).1.shape == Shape::Triangle;
    let body =
        lower.trim_start_matches(['b', 's']).trim_start_matches(|c| is_triangular && "xyz".contains(c));
    Some(if lower.starts_with("map") && lower.len() >= 9 {
        map::parse(&text[3..], before_marks)
    } else if let Some(definition) = partition::parse(&lower) {
        definition
    } else if digit_after('w') {
        wolfram::parse(&lower[1..])
    } else if digit_after('r') || digit_after('g') && larger::is_catagolue(&lower) || larger::is_evans(&lower)
    {
        larger::parse(&lower)
    } else if digit_after('g')
        || body.starts_with(|c: char| c.is_ascii_digit() || "/_".contains(c))
        || body.is_empty() && !lower.is_empty()
    {
        match WIDER_ISOTROPIC.into_iter().find(|(suffix, _)| lower.ends_with(suffix)) {
            Some((_, name)) => {
                Err(format!("Lifeworks does not run isotropic rules on the {name} neighbourhood"))
            }
            None => multistate::parse(&lower).unwrap_or_else(|| lifelike::parse(&lower)),
        }
    } else if lower.starts_with("bs") {
        // A rule without birth or survival, such as `bsd`, looks like a name.
        Ok(multistate::parse(&lower).unwrap_or_else(|| lifelike::parse(&lower)).ok()?)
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
        Some(states @ 3..) => TransitionFunction::Generations { cores: [core; 2], states },
        _ => TransitionFunction::Binary(core.against_background()),
    };
    if core.get(0) {
        summary += BACKGROUND;
    }
    let family = if states.is_some() { Family::Generations } else { family };
    Ok(Definition::new(spelling, transition, shape, family, summary)
        .with_background((core.get(0), core.get(511))))
}

fn state_count(text: &str) -> Parsed<u16> {
    Ok(number(text, "the number of states", 2..=256)? as u16)
}

fn marked(base: Definition, marks: Marks) -> Parsed<Definition> {
    let suffix = marks.suffix();
    let cores = match (base.family, base.transition) {
        (
            Family::OuterTotalistic | Family::Isotropic | Family::Map | Family::Alternating { .. },
            TransitionFunction::Binary(cores),
        ) => cores,
        _ => {
            return Err(format!(
                "{suffix} follows only a two-state rule on squares or hexagons, such as B36/S23"
            ));
        }
    };
    let is_von_neumann = |spelling: &str| match spelling.strip_prefix("MAP") {
        Some(table) => table.len() == 6,
        None => spelling.ends_with('V'),
    };
    let neighbours = match base.shape {
        Shape::Hexagon => HEXAGONAL,
        _ if base.spelling.split('|').all(is_von_neumann) => VON_NEUMANN,
        _ => MOORE,
    };
    if cores[0] != cores[1] && base.has_live_background {
        return Err(format!(
            "{suffix} cannot follow a rule whose background flashes (B0 without survival on all neighbours)"
        ));
    }
    if cores[0] != cores[1] && (marks, neighbours) != (Marks::History, MOORE) {
        return Err("rules that take turns can be followed only by History, and only with eight neighbours"
            .to_owned());
    }
    let spelling = format!("{}{suffix}", if base.spelling == "B3/S23" { "Life" } else { &base.spelling });
    let (transition, family) =
        (TransitionFunction::History { cores, marks, neighbours }, Family::History(marks));
    let mut definition = Definition::new(spelling, transition, base.shape, family, base.summary);
    definition.other_names.is_beyond_golly = base.other_names.is_beyond_golly;
    Ok(definition.with_background((base.has_live_background, !base.background_flashes)))
}
