//! Finding and replacing a pattern within another, whichever way it faces.

mod copies;

use lifeworks_rule::{Isometry, Parts};

pub use self::copies::{Copies, Scope};
use crate::{Control, Document, Halt, Pattern, Rule, TooLarge};

/// Cells in a target or a replacement, and the bits of their distance from one another.
const MAX_CELLS: u64 = 1 << 20;
const MAX_SPREAD_BITS: u32 = 40;
/// Cells of a target times the area around each.
const MAX_TEMPLATE_WORK: u64 = 1 << 26;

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

/// One way that the target can face, in one phase.
struct Facing {
    isometry: Isometry,
    /// How many generations later than as it was given.
    age: u64,
    cells: Cells,
}

impl Facing {
    /// Cells that lie beside the target as it faces, counted from its first cell.
    fn around_anchor(&self, cells: &Cells) -> Cells {
        let (first_x, first_y, _) = self.cells[0];
        cells.iter().map(|&(x, y, state)| (x - first_x, y - first_y, state)).collect()
    }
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
        Copies::of(self, &Scope::as_it_lies(within.rule()), within, control)?.listed()
    }

    /// The pattern with each copy replaced. The replacement is turned and moved just as the target was, so place
    /// it relative to the target. Of copies that share a cell, the first is replaced.
    pub fn replace(
        &self,
        within: &Document,
        replacement: &Pattern,
        control: &Control,
    ) -> Result<Pattern, SearchError> {
        let copies = Copies::of(self, &Scope::as_it_lies(within.rule()), within, control)?;
        Ok(copies.replaced(std::slice::from_ref(replacement), control)?.0)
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
    fn facings(&self, scope: &Scope, rule: &Rule) -> Result<Vec<Facing>, SearchError> {
        let transition = Parts::of(rule).transition;
        let ways = &scope.isometries[..if self.any_orientation { scope.isometries.len() } else { 1 }];
        let mut facings: Vec<Facing> = Vec::new();
        for (age, phase) in scope.phases.as_deref().unwrap_or(&[(0, self.target.clone())]) {
            let target = self.beside_target(phase)?;
            if target.len() as u64 * (2 * u64::from(self.margin) + 1).pow(2) > MAX_TEMPLATE_WORK {
                return Err(SearchError::TooMuch(
                    "the margin is too wide for a target this large".to_owned(),
                ));
            }
            for &isometry in ways {
                let mut cells = image(&target, isometry);
                cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
                let is_the_same = |other: &Facing| {
                    let (dx, dy) = (other.cells[0].0 - cells[0].0, other.cells[0].1 - cells[0].1);
                    let moved = cells.iter().map(|&(x, y, state)| (x + dx, y + dy, state));
                    transition.keeps_tiles((dx, dy)) && moved.eq(other.cells.iter().copied())
                };
                if !facings.iter().any(is_the_same) {
                    facings.push(Facing { isometry, age: *age, cells });
                }
            }
        }
        Ok(facings)
    }
}
