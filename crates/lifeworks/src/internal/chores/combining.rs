//! Putting patterns together.

use std::collections::HashSet;

use lifeworks_rule::{Parts, on_plane};

use super::ChoreError;
use super::moving::{derived, keeps_tiles, with_cells};
use crate::{BigInt, Document, Pattern};

/// Which cells are kept, as with the operators of [`Pattern`].
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    /// `|`
    Or,
    /// `&`
    And,
    /// `^`
    Xor,
    /// `-`
    Minus,
}

/// The first with the second, which is moved first. It has the grid, the generation and the name of the first, and the
/// comments of both.
pub fn combined(
    first: &Document,
    second: &Document,
    (dx, dy): &(BigInt, BigInt),
    mode: Mode,
) -> Result<Document, ChoreError> {
    let (rule, other_rule) = (first.rule(), second.rule());
    let refuse = |cause: String| Err(ChoreError::Unsuitable(cause));
    if on_plane(rule) != on_plane(other_rule) {
        return refuse(format!("the rules {rule} and {other_rule} differ; give one for all with --rule"));
    }
    if Parts::of(rule).transition.alternates() && first.generation().bit(0) != second.generation().bit(0) {
        return refuse(format!(
            "under {rule} the background flashes, so odd and even generations cannot be put together"
        ));
    }
    if !keeps_tiles(rule, dx, dy) {
        return refuse(format!("a move by {dx},{dy} would put each cell on a tile that faces another way"));
    }
    let moved = second.pattern().translated(dx.clone(), dy.clone());
    let placed = with_cells(first, moved)?;
    let (one, other): (&Pattern, _) = (first.pattern(), placed.pattern());
    let cells = match mode {
        Mode::Or => one | other,
        Mode::And => one & other,
        Mode::Xor => one ^ other,
        Mode::Minus => one - other,
    };
    let known: HashSet<&str> = texts(first).collect();
    let added = texts(second).filter(|line| !known.contains(line));
    derived(&added.fold(first.clone(), Document::with_comment), cells)
}

fn texts(document: &Document) -> impl Iterator<Item = &str> {
    [document.name(), document.author()].into_iter().flatten().chain(document.comments())
}
