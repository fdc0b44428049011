//! The pattern as users see it.

use std::fmt;
use std::hash::{Hash, Hasher};

use num_bigint::{BigInt, BigUint};

use crate::bands::Bands;
use crate::frame::{self, Frame};
use crate::isometry::Isometry;
use crate::{Bounds, Builder, crop, measure};

/// Cells on an unbounded square grid, each in a state from 0 (dead) to 255.
///
/// A pattern never changes. Cloning one costs nothing, and it can be shared between threads.
/// References to patterns combine with `|`, `&`, `-` and `^`.
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) frame: Frame,
}

/// A cell whose state is not 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The column, growing to the right.
    pub x: BigInt,
    /// The row, growing downward.
    pub y: BigInt,
    /// 1 for a live cell; rules with more states go up to 255.
    pub state: u8,
}

/// A pattern has too many cells, or spreads too far, to be laid out cell by cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// It has more cells than the limit.
    #[error("the pattern has more than {limit} cells")]
    Population {
        /// The most cells allowed.
        limit: u64,
    },
    /// It is more than 2^60 cells across.
    #[error("the pattern is more than 2^60 cells across")]
    Extent,
    /// Its coordinates do not fit in 64 bits.
    #[error("the pattern lies too far from the origin for 64-bit coordinates")]
    Position,
}

impl Pattern {
    /// The pattern with live cells at these `(x, y)` positions.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut builder = Builder::default();
        cells.into_iter().for_each(|(x, y)| builder.put_cell(x, y, 1));
        builder.finish()
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.frame.root.is_none()
    }

    /// How many cells are in a state other than 0.
    pub fn population(&self) -> BigUint {
        self.frame.root.as_deref().map(measure::population).unwrap_or_default()
    }

    /// The smallest rectangle around those cells, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        measure::bounds(&self.frame)
    }

    /// The highest state of any cell.
    pub fn highest_state(&self) -> u8 {
        self.frame.root.as_ref().map_or(0, |root| root.highest_state())
    }

    /// The pattern moved `dx` cells to the right and `dy` cells down.
    pub fn translated(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Self {
        let Frame { root, left, top } = &self.frame;
        Frame { root: root.clone(), left: left + dx.into(), top: top + dy.into() }.into_pattern()
    }

    /// The mirror image in which each x becomes -x.
    pub fn flipped_left_right(&self) -> Self {
        Isometry { swap: false, negate_x: true, negate_y: false }.of(&self.frame).into_pattern()
    }

    /// The mirror image in which each y becomes -y.
    pub fn flipped_top_bottom(&self) -> Self {
        Isometry { swap: false, negate_x: false, negate_y: true }.of(&self.frame).into_pattern()
    }

    /// The pattern turned clockwise about the cell (0, 0), or anticlockwise if `quarter_turns` is negative.
    pub fn rotated(&self, quarter_turns: i32) -> Self {
        let turns = quarter_turns.rem_euclid(4);
        Isometry { swap: turns % 2 == 1, negate_x: matches!(turns, 1 | 2), negate_y: turns >= 2 }
            .of(&self.frame)
            .into_pattern()
    }

    /// The cells that lie inside `area`, where they are.
    pub fn cropped(&self, area: &Bounds) -> Self {
        crop::crop(&self.frame, area).into_pattern()
    }

    /// The cells in reading order, unless there are more than `limit`.
    pub fn cells(&self, limit: u64) -> Result<Vec<Cell>, TooLarge> {
        if self.population() > limit.into() {
            return Err(TooLarge::Population { limit });
        }
        let bands = Bands::of(self)?;
        let mut cells = Vec::new();
        bands
            .for_each_cell(|x, y, state| cells.push(Cell { x: bands.left() + x, y: bands.top() + y, state }));
        Ok(cells)
    }
}

/// Patterns are equal when the same cells are in the same places and states.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.bounds() == other.bounds() && frame::same_cells(&self.frame, &other.frame)
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bounds(), self.frame.fingerprint()).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}
