//! Two rules that take turns: `B3/S23|B/S15`.

use crate::describe::Family;
use crate::error::{Parsed, quoted};
use crate::names;
use crate::rule::Definition;
use crate::transition::Marks;

/// Either rule may be given by its name. `before_marks` says that History or the like was taken off the end.
pub(super) fn parse(first: &str, second: &str, before_marks: Option<Marks>) -> Parsed<Definition> {
    if second.contains('|') {
        return Err("only two rules can take turns".to_owned());
    }
    // LifeViewer writes the suffix after both.
    let first = before_marks.and_then(|marks| super::without_marks(first, marks)).unwrap_or(first);
    let (first, second) = (turn(first, before_marks.is_some())?, turn(second, before_marks.is_some())?);
    if first.spelling == second.spelling {
        return Ok(first);
    }
    if first.shape != second.shape {
        return Err("rules that take turns need cells of the same shape".to_owned());
    }
    // LifeViewer, whose notation this is, starts with the second of two rules that are spelled with a range.
    let (even, odd) = if first.family.range().is_some() { (&second, &first) } else { (&first, &second) };
    let transition = even.transition.alternating_with(&odd.transition)?;
    let summary = match first.family {
        // The words would be the same twice.
        Family::Margolus | Family::Partitioned => {
            format!("{} The first list is for even generations, and the second for odd ones.", first.summary)
        }
        _ => format!(
            "Two rules take turns. From an even generation: {} From an odd one: {}",
            even.summary, odd.summary
        ),
    };
    let spelling = format!("{}|{}", first.spelling, second.spelling);
    let family = Family::Alternating { range: first.family.range() };
    let definition = Definition::new(spelling, transition, first.shape, family, summary);
    Ok(Definition { legend: first.legend, ..definition }.beyond_golly())
}

fn turn(text: &str, before_marks: bool) -> Parsed<Definition> {
    let named = || names::definition(text).or_else(|| names::alias(text));
    let definition = match super::parse_unmarked(text, before_marks) {
        Some(Ok(definition)) => Ok(definition),
        fault => named().or(fault).unwrap_or_else(|| {
            Err(format!("each side of | is a rule such as B3/S23, and {} is not", quoted(text)))
        }),
    }?;
    match definition.family {
        _ if definition.has_live_background => {
            Err("a rule that brings empty space to life (B0) cannot take turns with another".to_owned())
        }
        Family::Alternating { .. } => Err("only two rules can take turns".to_owned()),
        Family::Wolfram => {
            Err("Wolfram's rules cannot take turns, since each would redraw the other's rows".to_owned())
        }
        _ => Ok(definition),
    }
}
