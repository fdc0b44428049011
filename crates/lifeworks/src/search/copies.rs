//! All the copies of a target, however many there are.
//!
//! The copies that face one way are kept as a pattern too, with a cell where the first cell of each lies: its anchor.
//! Finding anchors, and putting cells beside them, are local functions. So both work at any size.

use std::collections::HashSet;

use lifeworks_format::read::on_grid;
use lifeworks_pattern::islands::{self, islands, union};
use lifeworks_pattern::matching::{Field, Template, searchable};
use lifeworks_pattern::{Builder, local};
use lifeworks_rule::grid::{Grid, Joins};
use lifeworks_rule::{Isometry, Parts, Shape, isometries, on_plane};

use super::{Cells, Facing, Search, SearchError, image};
use crate::internal::chores::torus;
use crate::{BigInt, BigUint, Control, Document, Pattern, Rule, TooLarge};

/// Cells that are handled one by one: in copies that overlap, or in one part of the pattern.
const MAX_CHANGED_CELLS: usize = 1 << 26;

/// What counts as a copy.
pub struct Scope {
    /// The first changes nothing.
    pub(crate) isometries: Vec<Isometry>,
    /// The target at each of some ages, in place of the target as it is.
    pub(crate) phases: Option<Vec<(u64, Pattern)>>,
    /// Copies may lie across its edges, if it is a torus.
    pub(crate) grid: Grid,
}

impl Scope {
    /// What [`Search`] promises.
    pub(super) fn as_it_lies(rule: &Rule) -> Self {
        let plain = if Parts::of(rule).shape == Shape::Square { Rule::default() } else { on_plane(rule) };
        Self { isometries: isometries(&plain), phases: None, grid: Grid::default() }
    }
}

/// The copies of a target in one pattern.
pub struct Copies {
    search: Search,
    within: Pattern,
    grid: Grid,
    /// Each facing, with the anchors of the copies that face so.
    anchors: Vec<(Facing, Pattern)>,
}

/// How far the cells lie from the origin.
fn reach(cells: &Cells) -> u64 {
    cells.iter().map(|&(x, y, _)| x.unsigned_abs().max(y.unsigned_abs())).max().unwrap_or(0)
}

fn too_many_changes() -> SearchError {
    SearchError::TooMuch(format!(
        "it would change more than the limit of {MAX_CHANGED_CELLS} cells one by one"
    ))
}

fn anchors(
    facing: &Facing,
    margin: u8,
    within: &Document,
    grid: &Grid,
    control: &Control,
) -> Result<Pattern, SearchError> {
    let (cells, transition) = (facing.around_anchor(&facing.cells), Parts::of(within.rule()).transition);
    let template = Template::new(&cells, margin).ok_or(SearchError::EmptyTarget)?;
    let ((first_x, first_y, _), reach) = (facing.cells[0], reach(&cells) + u64::from(margin));
    let anchors = local::mapped(&torus::unrolled(within.pattern(), grid, reach), reach, |part| {
        let (bands, mut anchors) = (searchable(part)?, Builder::default());
        let [odd_x, odd_y] = [bands.left(), bands.top()].map(|at| i64::from(at.bit(0)));
        let check = || lifeworks_engine::check(control);
        Field::of(&bands).search(&template, check, |x, y| {
            if transition.keeps_tiles((x + odd_x - first_x, y + odd_y - first_y)) {
                anchors.put_cell(x, y, 1);
            }
            Ok(())
        })?;
        Ok::<_, SearchError>(anchors.finish().translated(bands.left().clone(), bands.top().clone()))
    })?;
    Ok(on_grid(&anchors, grid))
}

/// The cells, put down once at each anchor.
fn stamped(anchors: &Pattern, cells: &Cells, control: &Control) -> Result<Pattern, SearchError> {
    let Some(&(first_x, first_y, _)) = cells.first() else { return Ok(Pattern::default()) };
    // A replacement may lie far from its target, which need not add to the reach.
    let near: Cells = cells.iter().map(|&(x, y, state)| (x - first_x, y - first_y, state)).collect();
    let stamps = local::mapped(anchors, reach(&near), |part| {
        lifeworks_engine::check(control)?;
        let places =
            part.coordinates((MAX_CHANGED_CELLS / near.len()) as u64).map_err(|_| too_many_changes())?;
        let stamp = |(left, top, _): (i64, i64, u8)| {
            near.iter().map(move |&(x, y, state)| (left + x, top + y, state))
        };
        Ok::<_, SearchError>(Pattern::from_coordinates(places.into_iter().flat_map(stamp)))
    })?;
    Ok(stamps.translated(first_x, first_y))
}

impl Copies {
    pub(crate) fn of(
        search: &Search,
        scope: &Scope,
        within: &Document,
        control: &Control,
    ) -> Result<Self, SearchError> {
        let grid = scope.grid;
        let with_anchors =
            |facing| anchors(&facing, search.margin, within, &grid, control).map(|anchors| (facing, anchors));
        let anchors =
            search.facings(scope, within.rule())?.into_iter().map(with_anchors).collect::<Result<_, _>>()?;
        Ok(Self { search: search.clone(), within: within.pattern().clone(), grid, anchors })
    }

    /// How many there are.
    pub fn count(&self) -> BigUint {
        self.anchors.iter().map(|(_, anchors)| anchors.population()).sum()
    }

    pub(crate) fn greatest_age(&self) -> u64 {
        self.anchors.iter().map(|(facing, _)| facing.age).max().unwrap_or(0)
    }

    /// The cells of them all.
    pub fn cells(&self, control: &Control) -> Result<Pattern, SearchError> {
        self.stamped(|facing| Ok(facing.cells.clone()), control)
    }

    /// Each by itself, in the reading order of their first cells. One that crosses an edge sticks out past it.
    pub fn listed(&self) -> Result<Vec<Pattern>, SearchError> {
        let shapes: Vec<Pattern> = self.shapes().into_iter().map(Pattern::from_coordinates).collect();
        Ok(self.places()?.into_iter().map(|(y, x, way)| shapes[way].translated(x, y)).collect())
    }

    /// The pattern with the copies replaced, and how many were. The replacement is given at each age of the target.
    pub(crate) fn replaced(
        mut self,
        replacement: &[Pattern],
        control: &Control,
    ) -> Result<(Pattern, BigUint), SearchError> {
        let mut removed = self.cells(control)?;
        let weights = self.anchors.iter().map(|(facing, anchors)| anchors.population() * facing.cells.len());
        if removed.population() != weights.sum() {
            self.drop_overlapping(control)?;
            removed = self.cells(control)?;
        }
        let turned = |facing: &Facing| {
            Ok(image(&self.search.beside_target(&replacement[facing.age as usize])?, facing.isometry))
        };
        Ok((&(&self.within - &removed) | &self.stamped(turned, control)?, self.count()))
    }

    fn shapes(&self) -> Vec<Cells> {
        self.anchors.iter().map(|(facing, _)| facing.around_anchor(&facing.cells)).collect()
    }

    fn stamped(
        &self,
        cells: impl Fn(&Facing) -> Result<Cells, SearchError>,
        control: &Control,
    ) -> Result<Pattern, SearchError> {
        let stamps = self
            .anchors
            .iter()
            .map(|(facing, anchors)| stamped(anchors, &facing.around_anchor(&cells(facing)?), control));
        Ok(torus::wrapped(&union(stamps.collect::<Result<Vec<_>, _>>()?), &self.grid))
    }

    /// The y and x of each anchor and the number of its facing, in order.
    fn places(&self) -> Result<Vec<(BigInt, BigInt, usize)>, SearchError> {
        if self.count() > islands::MAX_CELLS.into() {
            let limit = islands::MAX_CELLS;
            return Err(SearchError::TooMuch(format!(
                "there are more than the limit of {limit} copies to go through"
            )));
        }
        let mut places = Vec::new();
        for (way, (_, anchors)) in self.anchors.iter().enumerate() {
            for island in islands(anchors)? {
                places.extend(island.cells(u64::MAX)?.into_iter().map(|cell| (cell.y, cell.x, way)));
            }
        }
        places.sort();
        Ok(places)
    }

    /// Of copies that share a cell, keeps the first.
    fn drop_overlapping(&mut self, control: &Control) -> Result<(), SearchError> {
        let (places, shapes, grid) = (self.places()?, self.shapes(), self.grid);
        let Some((first_y, first_x, _)) = places.first().cloned() else { return Ok(()) };
        let left = if grid.width.is_some() { grid.corner().0.into() } else { first_x };
        let top = if grid.height.is_some() { grid.corner().1.into() } else { first_y };
        let near = |offset: BigInt| {
            i64::try_from(offset).ok().filter(|at| at.unsigned_abs() < 1 << 60).ok_or(TooLarge::Extent)
        };
        let is_torus = matches!(grid.joins, Joins::Torus { .. });
        let place = |x: i64, y: i64| grid.resolve(x, y).filter(|_| is_torus).unwrap_or((x, y));

        let (mut taken, mut kept) = (HashSet::new(), vec![Vec::new(); shapes.len()]);
        for (y, x, way) in places {
            lifeworks_engine::check(control)?;
            let (dx, dy) = (near(x - &left)?, near(y - &top)?);
            let cells = || shapes[way].iter().map(|&(x, y, _)| place(x + dx, y + dy));
            if !cells().any(|cell| taken.contains(&cell)) {
                taken.extend(cells());
                kept[way].push((dx, dy));
            }
            if taken.len() > MAX_CHANGED_CELLS {
                return Err(too_many_changes());
            }
        }
        for ((_, anchors), kept) in self.anchors.iter_mut().zip(kept) {
            *anchors = Pattern::from_cells(kept).translated(left.clone(), top.clone());
        }
        Ok(())
    }
}
