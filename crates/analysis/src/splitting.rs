//! A pattern as a list of separate patterns.

use lifeworks_engine::{Control, Halt, Resources, SetupError, Universe};
use lifeworks_format::Document;
use lifeworks_pattern::Pattern;
use lifeworks_rule::Parts;
use lifeworks_rule::grid::Joins;
use petgraph::unionfind::UnionFind;

use crate::cells::{Cells, MAX_CELLS};
use crate::lab::Lab;
use crate::separation::{Pieces, pieces};

/// What has a longer period is split like anything else that changes.
const LONGEST_PERIOD: u64 = 320;

/// Why a pattern was not split.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// The pattern does not go with its rule.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// It has too many cells, or they are too far apart.
    #[error(
        "a pattern can be split only if it has at most {MAX_CELLS} cells, within about 2^35 of one another"
    )]
    TooLarge,
    /// The control stopped it, or the memory that is free is too little.
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// Splits a pattern into objects, each where it lies, in the reading order of their first cells.
///
/// A still life, an oscillator or a spaceship is split as far as each part works alone: a traffic light is four
/// blinkers, and a pulsar is one object. Other cells are grouped with those that they share a neighbour with, and
/// so is whatever faces other cells across a joined edge. Every cell is in exactly one part.
pub fn split(document: &Document, control: &Control) -> Result<Vec<Pattern>, SplitError> {
    Universe::new(document.pattern().clone(), document.rule().clone())?;
    let mut lab = Lab::new(document.rule(), control.clone(), Resources::new());
    let (dx, dy) = lab.homeward(document.pattern());
    let cells =
        lab.cells(&document.pattern().translated(dx.clone(), dy.clone()))?.ok_or(SplitError::TooLarge)?;
    let Pieces { periodic, dying, changing } =
        pieces(&cells, document.generation().bit(0).into(), LONGEST_PERIOD, &mut lab)?;

    let mut groups = UnionFind::new(cells.len());
    for piece in periodic.iter().map(|placed| placed.at(0)).chain(dying).chain(changing) {
        let numbers: Vec<usize> = piece.iter().filter_map(|cell| cells.find(cell.at())).collect();
        numbers.windows(2).for_each(|pair| _ = groups.union(pair[0], pair[1]));
    }
    join_across_edges(&cells, &lab, &mut groups)?;
    Ok(cells
        .grouped(groups.into_labeling())
        .iter()
        .map(|part| part.pattern().translated(-&dx, -&dy))
        .collect())
}

fn join_across_edges(cells: &Cells, lab: &Lab, groups: &mut UnionFind<usize>) -> Result<(), Halt> {
    let (grid, gap) = (Parts::of(&lab.rule).grid, lab.gap());
    let (left, top) = grid.corner();
    for (number, cell) in cells.iter().enumerate().filter(|_| grid.joins != Joins::Plane) {
        let (x, y) = (cell.x - left, cell.y - top);
        if grid.contains(x - gap, y - gap) && grid.contains(x + gap, y + gap) {
            continue;
        }
        lab.check()?;
        let around = (y - gap..=y + gap).flat_map(|y| (x - gap..=x + gap).map(move |x| (x, y)));
        let across = around.filter(|&(x, y)| !grid.contains(x, y)).filter_map(|(x, y)| grid.resolve(x, y));
        across
            .filter_map(|(x, y)| cells.find((x + left, y + top)))
            .for_each(|other| _ = groups.union(number, other));
    }
    Ok(())
}
