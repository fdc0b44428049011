//! Wolfram's one-dimensional rules, which draw their history down the plane.

use super::on_block;
use crate::describe::Family;
use crate::error::{Parsed, number};
use crate::rule::{Definition, Shape};
use crate::transition::{Lookup, Source, Table, TransitionFunction, Transitions, bit_at};

/// The cell itself, the three above it, and the others, which under an odd rule must be empty for a new row to form.
const PLACES: &[usize] = &[4, 0, 1, 2, 3, 5, 6, 7, 8];

/// `digits` is what follows the W.
pub(super) fn parse(digits: &str) -> Parsed<Definition> {
    let code = number(digits, "a Wolfram rule's number", 0..=255)?;
    let is_alive = |above: u16| code >> above & 1 == 1;
    let spelling = format!("W{code}");
    let mut summary = format!(
        "Wolfram's one-dimensional rule {code}. Each generation adds a row, worked out from the three cells above each cell, and keeps the old rows."
    );
    let two_states = |is_born: &dyn Fn(u16) -> bool, summary: String| {
        let core = Transitions::from_fn(|index| index & bit_at(4) != 0 || is_born(index >> 6));
        on_block(spelling.clone(), core, None, Shape::Square, Family::Wolfram, summary)
    };
    if !is_alive(0) {
        return two_states(&is_alive, summary);
    }
    // An odd rule fills an empty row. As in LifeViewer, a row then holds the cells that differ from the rest of it.
    if is_alive(7) {
        summary += " An empty row fills up and stays full, so a pattern holds the dead cells.";
        return Ok(two_states(&|above| !is_alive(above ^ 7), summary)?.beyond_golly());
    }
    summary += " Empty and full rows take turns: state 1 is a live cell in an empty row, and state 2 a dead cell in a full one.";
    let mut table = Table::new(PLACES, 3);
    for above in 1..8 {
        for (state, next, is_born) in [(1, 2, !is_alive(above)), (2, 1, is_alive(above ^ 7))] {
            let inputs =
                [0, above >> 2, above >> 1 & 1, above & 1, 0, 0, 0, 0, 0].map(|bit| bit as u8 * state);
            table.push(
                inputs.into_iter().map(|state| [state].into_iter().collect()),
                next * u8::from(is_born),
            );
        }
    }
    let lookup = Lookup { states: 3, cells: PLACES, source: Source::Table(table) };
    let definition = Definition::new(
        spelling,
        TransitionFunction::Lookup(lookup),
        Shape::Square,
        Family::Wolfram,
        summary,
    );
    Ok(definition.beyond_golly().with_state_names([(1, "alive in an empty row"), (2, "dead in a full row")]))
}
