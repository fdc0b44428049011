//! Single clusters, for a caller that has run the soup itself.

use std::rc::Rc;

use lifeworks_engine::Halt;

use super::{Classifier, REMEMBERED_CELLS};
use crate::cells::{Cell, Cells};
use crate::geometry::{Rectangle, Track, Vector};
use crate::lab::Alone;

/// A cell's `x`, `y` and state.
pub type CellState = (i64, i64, u8);

/// Some cells that come back by themselves.
pub struct Cycle {
    /// The cells in each generation of the period.
    pub phases: Vec<Vec<CellState>>,
    /// How far they move in it.
    pub displacement: Vector,
    /// An apgcode for each object among them.
    pub codes: Vec<Rc<str>>,
    /// Where they go.
    pub path: Path,
}

/// A rectangle that moves evenly and always holds something.
#[derive(Clone, Copy)]
pub struct Path(Track);

impl Path {
    /// Staying on the cells from a top-left to a bottom-right one.
    pub fn fixed(first: Vector, last: Vector) -> Self {
        Self(Track::fixed(Rectangle { first, last }))
    }

    /// As seen from some generations on, if it had started that much further right and down.
    pub fn later(self, generations: i64, (dx, dy): Vector) -> Self {
        let Track { start, displacement, period } = self.0;
        let moved = |up: i64| {
            let along = |step: i64| (step * generations + up).div_euclid(period);
            start.moved((dx + along(displacement.0), dy + along(displacement.1)))
        };
        Self(Track { start: moved(0).joined(moved(period - 1)), ..self.0 })
    }

    /// Whether the two are more than `gap` apart at every moment.
    pub fn never_meets(self, other: Self, gap: i64) -> bool {
        self.0.never_meets(other.0, gap)
    }
}

impl Classifier {
    /// `None` unless these cells come back within `limit` generations of an even one.
    pub fn cycle(
        &mut self,
        cells: impl Iterator<Item = CellState>,
        limit: u64,
    ) -> Result<Option<Cycle>, Halt> {
        self.lab.forget_beyond(REMEMBERED_CELLS);
        let cells: Cells = cells.map(|(x, y, state)| Cell { x, y, state }).collect();
        let placed = match self.lab.alone(&cells, 0, limit)? {
            Alone::Repeats(placed) if placed.orbit.period() <= limit => placed,
            _ => return Ok(None),
        };
        let phase =
            |time: u64| placed.at(time as i64).iter().map(|cell| (cell.x, cell.y, cell.state)).collect();
        Ok(Some(Cycle {
            phases: (0..placed.orbit.period()).map(phase).collect(),
            displacement: placed.orbit.displacement,
            path: Path(placed.track()),
            codes: self.codes(&[placed])?,
        }))
    }
}
