//! Finding and replacing a pattern within another, whichever way it faces.

use std::collections::HashSet;

use lifeworks_pattern::Builder;
use lifeworks_pattern::matching::{Field, Template, searchable};
use lifeworks_rule::{Isometry, Parts, Shape, isometries};

use crate::{BigInt, Control, Document, Halt, Pattern, Rule, TooLarge};

/// Cells in a target or a replacement, and the bits of their distance from one another.
const MAX_CELLS: u64 = 1 << 20;
const MAX_SPREAD_BITS: u32 = 40;
/// Cells of a target times the area around each.
const MAX_TEMPLATE_WORK: u64 = 1 << 26;
const MAX_COPIES: usize = 1 << 22;
/// Cells in all copies together, and in all replacements.
const MAX_CHANGED_CELLS: usize = 1 << 26;

type Cells = Vec<(i64, i64, u8)>;

/// Looks for copies of a target. A bounded grid is searched as it lies, not across its joined edges.
///
/// ```
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let open = |name| lifeworks::Reader::new().open(name).map(lifeworks::Reading::into_document);
/// let (gun, block) = (open("gosper-gun")?, open("block")?);
/// let (search, control) = (lifeworks::Search::new(block.pattern()), lifeworks::Control::new());
/// assert_eq!(search.find(&gun, &control)?.len(), 2);
/// let bare = search.replace(&gun, &lifeworks::Pattern::default(), &control)?;
/// assert_eq!(bare.population(), 28u8.into());
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    target: Pattern,
    margin: u8,
    any_orientation: bool,
}

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The target has no cells.
    #[error("the pattern to look for is empty")]
    EmptyTarget,
    /// The pattern to be searched is past a limit.
    #[error("{0}, too large to search; crop it first")]
    TooLarge(#[from] TooLarge),
    /// The target, the replacement or the number of copies is past a limit.
    #[error("{0}")]
    TooMuch(String),
    /// The control stopped it.
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// One way that the target can face.
struct Facing {
    isometry: Isometry,
    cells: Cells,
}

/// Each copy is a facing and its move, which counts from `origin`.
struct Found {
    facings: Vec<Facing>,
    copies: Vec<(usize, i64, i64)>,
    origin: (BigInt, BigInt),
}

fn image(cells: &Cells, isometry: Isometry) -> Cells {
    cells
        .iter()
        .map(|&(x, y, state)| (isometry.apply((x, y)), state))
        .map(|((x, y), state)| (x, y, state))
        .collect()
}

impl Search {
    /// A search in any orientation, with a margin of 1.
    pub fn new(target: &Pattern) -> Self {
        Self { target: target.clone(), margin: 1, any_orientation: true }
    }

    /// A copy must have no other cell within this many rows and columns of any of its own.
    pub fn margin(self, margin: u8) -> Self {
        Self { margin, ..self }
    }

    /// Whether turned and mirrored copies count: eight ways for square cells, and the rule's own for other shapes.
    pub fn any_orientation(self, any_orientation: bool) -> Self {
        Self { any_orientation, ..self }
    }

    /// Each copy where it lies, in the reading order of their first cells. Copies may overlap.
    pub fn find(&self, within: &Document, control: &Control) -> Result<Vec<Pattern>, SearchError> {
        let Found { facings, copies, origin: (left, top) } = self.run(within, control)?;
        let shapes: Vec<_> =
            facings.into_iter().map(|facing| Pattern::from_coordinates(facing.cells)).collect();
        Ok(copies.into_iter().map(|(way, dx, dy)| shapes[way].translated(&left + dx, &top + dy)).collect())
    }

    /// The pattern with each copy replaced. The replacement is turned and moved just as the target was, so place
    /// it relative to the target. Of copies that share a cell, the first is replaced.
    pub fn replace(
        &self,
        within: &Document,
        replacement: &Pattern,
        control: &Control,
    ) -> Result<Pattern, SearchError> {
        let replacement = self.beside_target(replacement)?;
        let Found { facings, copies, origin: (left, top) } = self.run(within, control)?;
        let replacements: Vec<Cells> =
            facings.iter().map(|facing| image(&replacement, facing.isometry)).collect();
        let (mut taken, mut added) = (HashSet::new(), Cells::new());
        for (way, dx, dy) in copies {
            lifeworks_engine::check(control)?;
            let places = || facings[way].cells.iter().map(|&(x, y, _)| (x + dx, y + dy));
            if !places().any(|place| taken.contains(&place)) {
                taken.extend(places());
                added.extend(replacements[way].iter().map(|&(x, y, state)| (x + dx, y + dy, state)));
            }
            if taken.len().max(added.len()) > MAX_CHANGED_CELLS {
                return Err(SearchError::TooMuch(format!(
                    "it would change more than the limit of {MAX_CHANGED_CELLS} cells"
                )));
            }
        }
        let mut removed = Builder::default();
        taken.into_iter().for_each(|(x, y)| removed.put_cell(x, y, 1));
        let [removed, added] = [removed.finish(), Pattern::from_coordinates(added)]
            .map(|cells| cells.translated(left.clone(), top.clone()));
        Ok(&(within.pattern() - &removed) | &added)
    }

    /// The cells, after a move that brings the target to the origin and keeps each tile facing as it did.
    fn beside_target(&self, pattern: &Pattern) -> Result<Cells, SearchError> {
        let corner = self.target.bounds().ok_or(SearchError::EmptyTarget)?;
        let [dx, dy] = [corner.left(), corner.top()].map(|at| -(at >> 1u8 << 1u8));
        let is_near =
            |&(x, y, _): &(i64, i64, u8)| (x.unsigned_abs() | y.unsigned_abs()) >> MAX_SPREAD_BITS == 0;
        let cells = pattern.translated(dx, dy).coordinates(MAX_CELLS).ok();
        cells.filter(|cells| cells.iter().all(is_near)).ok_or_else(|| {
            SearchError::TooMuch(format!(
                "a target or a replacement may have at most {MAX_CELLS} cells, \
                 within 2^{MAX_SPREAD_BITS} of the target's corner"
            ))
        })
    }

    /// The distinct ways that the target can face, each with its cells in reading order.
    fn facings(&self, rule: &Rule) -> Result<Vec<Facing>, SearchError> {
        let (target, Parts { transition, shape, .. }) = (self.beside_target(&self.target)?, Parts::of(rule));
        if target.len() as u64 * (2 * u64::from(self.margin) + 1).pow(2) > MAX_TEMPLATE_WORK {
            return Err(SearchError::TooMuch("the margin is too wide for a target this large".to_owned()));
        }
        let all = isometries(&if shape == Shape::Square {
            Rule::default()
        } else {
            lifeworks_rule::on_plane(rule)
        });
        let mut facings: Vec<Facing> = Vec::new();
        for isometry in all.into_iter().take(if self.any_orientation { usize::MAX } else { 1 }) {
            let mut cells = image(&target, isometry);
            cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
            let is_the_same = |other: &Facing| {
                let (dx, dy) = (other.cells[0].0 - cells[0].0, other.cells[0].1 - cells[0].1);
                let moved = cells.iter().map(|&(x, y, state)| (x + dx, y + dy, state));
                transition.keeps_tiles((dx, dy)) && moved.eq(other.cells.iter().copied())
            };
            if !facings.iter().any(is_the_same) {
                facings.push(Facing { isometry, cells });
            }
        }
        Ok(facings)
    }

    fn run(&self, within: &Document, control: &Control) -> Result<Found, SearchError> {
        let (facings, bands) = (self.facings(within.rule())?, searchable(within.pattern())?);
        let (field, transition, mut copies) =
            (Field::of(&bands), Parts::of(within.rule()).transition, Vec::new());
        let [odd_x, odd_y] = [bands.left(), bands.top()].map(|at| i64::from(at.bit(0)));
        for (way, facing) in facings.iter().enumerate() {
            let template = Template::new(&facing.cells, self.margin).ok_or(SearchError::EmptyTarget)?;
            let check = || Ok(lifeworks_engine::check(control)?);
            field.search(&template, check, |dx, dy| {
                copies.extend(transition.keeps_tiles((dx + odd_x, dy + odd_y)).then_some((way, dx, dy)));
                match copies.len() > MAX_COPIES {
                    true => Err(SearchError::TooMuch(format!(
                        "there are more than the limit of {MAX_COPIES} copies"
                    ))),
                    false => Ok(()),
                }
            })?;
        }
        copies.sort_by_key(|&(way, dx, dy)| (facings[way].cells[0].1 + dy, facings[way].cells[0].0 + dx));
        Ok(Found { facings, copies, origin: (bands.left().clone(), bands.top().clone()) })
    }
}
