//! A pattern as a list of separate patterns.

mod crowded;

use lifeworks_engine::{Control, Halt, Resources, SetupError, Universe};
use lifeworks_format::Document;
use lifeworks_pattern::Pattern;
use lifeworks_pattern::islands::islands;
use lifeworks_rule::Parts;
use lifeworks_rule::grid::Joins;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use self::crowded::crowded_ships;
use crate::cells::{Cells, MAX_CELLS};
use crate::lab::Lab;
use crate::orbit::{Placed, all_at};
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
    /// It has too many cells.
    #[error("a pattern can be split only if it has at most {MAX_CELLS} cells; crop it first")]
    TooLarge,
    /// The control stopped it, or the memory that is free is too little.
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// One of the objects that a pattern is split into.
pub struct Part {
    /// Where they lie.
    pub cells: Pattern,
    /// If it repeats when it is alone on the plane: its period, and how far right and down it moves in that time.
    pub repeats: Option<(u64, (i64, i64))>,
}

/// Splits a pattern into objects, each where it lies, in the reading order of their first cells.
///
/// A still life, an oscillator or a spaceship is split as far as each part works alone: a traffic light is four
/// blinkers, and a pulsar is one object. A small ship is an object until it has been disturbed, however near it is to
/// a collision. Other cells are grouped with those that they share a neighbour with, and so is whatever faces other
/// cells across a joined edge. Every cell is in exactly one part.
pub fn split(document: &Document, control: &Control) -> Result<Vec<Pattern>, SplitError> {
    Ok(parts(document, control)?.into_iter().map(|part| part.cells).collect())
}

/// As [`split`], with what each part does.
pub fn parts(document: &Document, control: &Control) -> Result<Vec<Part>, SplitError> {
    Universe::new(document.pattern().clone(), document.rule().clone())?;
    let mut lab = Lab::new(document.rule(), control.clone(), Resources::new());
    let (time, mut parts) = (document.generation().bit(0).into(), Vec::new());
    for island in islands(document.pattern()).map_err(|_| SplitError::TooLarge)? {
        let (dx, dy) = lab.homeward(&island);
        let cells = lab.cells(&island.translated(dx.clone(), dy.clone()))?.ok_or(SplitError::TooLarge)?;
        let Pieces { periodic, dying, changing } = with_crowded_ships(&cells, time, &mut lab)?;
        let orbits: FxHashMap<Cells, _> = periodic
            .iter()
            .map(|placed| (placed.at(0), (placed.orbit.period(), placed.orbit.displacement)))
            .collect();

        let mut groups = UnionFind::new(cells.len());
        for piece in orbits.keys().chain(&dying).chain(&changing) {
            let numbers: Vec<usize> = piece.iter().filter_map(|cell| cells.find(cell.at())).collect();
            numbers.windows(2).for_each(|pair| _ = groups.union(pair[0], pair[1]));
        }
        join_across_edges(&cells, &lab, &mut groups)?;
        for group in cells.grouped(groups.into_labeling()) {
            let part =
                Part { cells: group.pattern().translated(-&dx, -&dy), repeats: orbits.get(&group).copied() };
            parts.push(((group[0].y - &dy, group[0].x - &dx), part));
        }
    }
    parts.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(parts.into_iter().map(|(_, part)| part).collect())
}

/// The pieces, after taking out the ships that are too near something else to be pieces by themselves.
fn with_crowded_ships(cells: &Cells, time: u64, lab: &mut Lab) -> Result<Pieces, Halt> {
    let found = pieces(cells, time, LONGEST_PERIOD, lab)?;
    let active = found.active();
    if active.is_empty() {
        return Ok(found);
    }
    let mut ships: Vec<Placed> =
        found.periodic.iter().filter(|placed| placed.orbit.moves()).cloned().collect();
    ships.extend(crowded_ships(&active, &ships, time, lab)?);
    if ships.is_empty() {
        return Ok(found);
    }
    // What a ship was near may be periodic without it.
    let mut rest = pieces(&cells.without(&all_at(&ships, 0)), time, LONGEST_PERIOD, lab)?;
    rest.periodic.extend(ships);
    Ok(rest)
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
