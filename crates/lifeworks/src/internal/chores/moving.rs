//! Shifting, turning and flipping. No cell is ever lost over the edge of a grid.

use lifeworks_format::about::{with_author, with_name};
use lifeworks_format::numbers::counted;
use lifeworks_format::read::on_grid;
use lifeworks_rule::grid::Joins;
use lifeworks_rule::{Parts, Shape};

use super::orientation::{Orientation, Turning};
use super::torus;
use super::{ChoreError, too_many_cells};
use crate::{BigInt, Document, Pattern, Rule, Universe};

/// The document with other cells. On a torus they wrap round; they must fit any other grid.
pub(super) fn with_cells(document: &Document, cells: Pattern) -> Result<Document, ChoreError> {
    let (rule, grid) = (document.rule(), Parts::of(document.rule()).grid);
    let population = cells.population();
    let (cells, is_torus) =
        (on_grid(&torus::wrapped(&cells, &grid), &grid), matches!(grid.joins, Joins::Torus { .. }));
    if cells.population() != population {
        let lost = counted(population - cells.population(), "cell");
        let fate = if is_torus { "would not fit on" } else { "would fall off" };
        return Err(ChoreError::Unsuitable(format!("{lost} {fate} the grid of {rule}")));
    }
    Universe::new(cells.clone(), rule.clone())?;
    Ok(document.clone().with_state(cells, document.generation().clone()))
}

/// The document with cells that are more than its own moved, fitted to its grid. They are no longer what the name and
/// the author stood for, so those become a comment.
pub fn derived(document: &Document, cells: Pattern) -> Result<Document, ChoreError> {
    let result = with_cells(document, cells)?;
    let credit: Vec<&str> = document.name().into_iter().chain(document.author()).collect();
    if credit.is_empty() || result.pattern() == document.pattern() {
        return Ok(result);
    }
    Ok(with_author(with_name(result, ""), "").with_comment(&format!("Made from: {}", credit.join(", "))))
}

/// Whether a move puts every tile on one that faces the same way.
pub(super) fn keeps_tiles(rule: &Rule, dx: &BigInt, dy: &BigInt) -> bool {
    Parts::of(rule).transition.keeps_tiles((dx.bit(0).into(), dy.bit(0).into()))
}

/// Moved right and down.
pub fn shifted(document: &Document, dx: &BigInt, dy: &BigInt) -> Result<Document, ChoreError> {
    if !keeps_tiles(document.rule(), dx, dy) {
        return Err(ChoreError::Unsuitable(format!(
            "a move by {dx},{dy} would put each cell on a tile that faces another way; a move by even numbers never does"
        )));
    }
    with_cells(document, document.pattern().translated(dx.clone(), dy.clone()))
}

/// Turned about the cell (0, 0) or the middle of a bounded grid, or else so that the top left corner of its bounds
/// stays `in_place`. There is a note if it may now evolve otherwise.
pub fn turned(
    document: &Document,
    turning: Turning,
    in_place: bool,
) -> Result<(Document, Option<String>), ChoreError> {
    let rule = document.rule();
    let Some(way) = Orientation::all(rule).into_iter().find(|way| way.turning == turning) else {
        let (tiles, step) = match Parts::of(rule).shape {
            Shape::Square => ("square", 90),
            Shape::Hexagon => ("hexagonal", 60),
            Shape::Triangle => ("triangular", 60),
            Shape::Pentagon => ("pentagonal", 90),
        };
        return Err(ChoreError::Unsuitable(match turning.flipped {
            true => {
                format!("{tiles} cells have no diagonal to flip about; flip them left-right, and turn them")
            }
            false => format!("{tiles} cells turn only by multiples of {step} degrees"),
        }));
    };
    let mut cells = way.of(document.pattern()).map_err(too_many_cells)?;
    if let Some((old, new)) = document.pattern().bounds().zip(cells.bounds()).filter(|_| in_place) {
        let near = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(x, y)| (old.left() - new.left() + x, old.top() - new.top() + y));
        let (dx, dy) = near.into_iter().find(|(dx, dy)| keeps_tiles(rule, dx, dy)).unwrap_or_default();
        cells = cells.translated(dx, dy);
    }
    let culprit =
        if way.keeps_rule(rule) { (!way.keeps_grid()).then_some("the grid of") } else { Some("the rule") };
    let note = culprit.map(|culprit| {
        format!("{culprit} {rule} is not known to have this symmetry, so the result may evolve differently")
    });
    Ok((with_cells(document, cells)?, note))
}
