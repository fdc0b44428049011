//! Cells and rectangles as scripts hold them: flat lists of numbers.
//!
//! A list of even length is `x, y` for each cell, all in state 1. One of odd length is `x, y, state`, with a 0 at
//! the end where that is needed to make it odd.

use lifeworks::{Bounds, Pattern, TooLarge};
use lifeworks_format::numbers::grouped;

use crate::error::{Result, Stop, fail};

/// No coordinate is further from 0, so that sums and differences of a few cannot overflow.
const FURTHEST: i64 = 1 << 60;
/// A longer list would take gigabytes in either language.
pub(crate) const MOST_CELLS: u64 = 100_000_000;

pub(crate) fn coordinate(number: impl TryInto<i64>) -> Result<i64> {
    let near = number.try_into().ok().filter(|number| (-FURTHEST..=FURTHEST).contains(number));
    near.ok_or_else(|| Stop::Limit("a coordinate is beyond 2^60, the limit for scripts".to_owned()))
}

/// What a cell takes on its way into a list of either language.
const BYTES_PER_CELL: u64 = 100;

/// The most cells in a list.
#[derive(Clone, Copy)]
pub(crate) struct Room(pub(crate) u64);

impl Room {
    pub(crate) fn within(memory: Option<u64>) -> Self {
        Self(memory.map_or(MOST_CELLS, |bytes| MOST_CELLS.min(bytes / BYTES_PER_CELL)))
    }

    pub(crate) fn refusal(self) -> Stop {
        let advice = if self.0 < MOST_CELLS { "; allow more with --memory" } else { "" };
        Stop::Limit(format!("a list would have more than the limit of {} cells{advice}", grouped(self.0)))
    }
}

/// The order is that of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub(crate) y: i64,
    pub(crate) x: i64,
    pub(crate) state: u8,
}

pub(crate) fn pattern_of(cells: &[Cell]) -> Pattern {
    Pattern::from_coordinates(cells.iter().map(|cell| (cell.x, cell.y, cell.state)))
}

/// In reading order.
pub(crate) fn cells_of(pattern: &Pattern, room: Room) -> Result<Vec<Cell>> {
    let cells = pattern.coordinates(room.0).map_err(|error| match error {
        TooLarge::Population { .. } => room.refusal(),
        _ => Stop::Limit(error.to_string()),
    })?;
    cells.into_iter().map(|(x, y, state)| Ok(Cell { x: coordinate(x)?, y: coordinate(y)?, state })).collect()
}

pub(crate) struct CellList {
    pub(crate) cells: Vec<Cell>,
    pub(crate) has_states: bool,
}

impl CellList {
    pub(crate) fn from_numbers(numbers: &[i64]) -> Result<Self> {
        let has_states = numbers.len() % 2 == 1;
        if has_states && numbers.len() % 3 == 2 {
            return fail(format!("a list of {} numbers is neither pairs nor triples", numbers.len()));
        }
        let entries = numbers.chunks_exact(if has_states { 3 } else { 2 });
        let mut cells = Vec::with_capacity(entries.len());
        for entry in entries {
            let state = entry.get(2).copied().unwrap_or(1);
            let Ok(state) = state.try_into() else {
                return fail(format!(
                    "there is no state {state}; a list of odd length is read as x, y, state"
                ));
            };
            cells.push(Cell { x: coordinate(entry[0])?, y: coordinate(entry[1])?, state });
        }
        Ok(Self { cells, has_states })
    }

    pub(crate) fn numbers(&self) -> Vec<i64> {
        if !self.has_states {
            return self.cells.iter().flat_map(|cell| [cell.x, cell.y]).collect();
        }
        let padding = (!self.cells.is_empty() && self.cells.len().is_multiple_of(2)).then_some(0);
        self.cells.iter().flat_map(|cell| [cell.x, cell.y, cell.state.into()]).chain(padding).collect()
    }

    pub(crate) fn transformed(mut self, affine: Affine) -> Result<Self> {
        for cell in &mut self.cells {
            let along = |[shift, of_x, of_y]: [i64; 3]| {
                let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
                coordinate(i128::from(shift) + product(of_x, cell.x) + product(of_y, cell.y))
            };
            (cell.x, cell.y) = (along(affine.x)?, along(affine.y)?);
        }
        Ok(self)
    }
}

/// Each new coordinate is a constant, plus multiples of x and of y.
#[derive(Clone, Copy)]
pub(crate) struct Affine {
    pub(crate) x: [i64; 3],
    pub(crate) y: [i64; 3],
}

/// Never empty. `right` and `bottom` are its last column and row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
}

impl Rect {
    pub(crate) const PLANE: Self =
        Self { left: -FURTHEST, top: -FURTHEST, right: FURTHEST, bottom: FURTHEST };

    pub(crate) fn new(left: i64, top: i64, width: i64, height: i64) -> Result<Self> {
        if width <= 0 || height <= 0 {
            return fail(format!(
                "a rectangle's width and height must be above 0, but are {width} and {height}"
            ));
        }
        let last = |first: i64, length: i64| coordinate(first.saturating_add(length - 1));
        let (right, bottom) = (last(left, width)?, last(top, height)?);
        Ok(Self { left: coordinate(left)?, top: coordinate(top)?, right, bottom })
    }

    pub(crate) fn of(bounds: &Bounds) -> Result<Self> {
        let (right, bottom) = (coordinate(bounds.right() - 1u8)?, coordinate(bounds.bottom() - 1u8)?);
        Ok(Self { left: coordinate(bounds.left())?, top: coordinate(bounds.top())?, right, bottom })
    }

    /// The cells are in reading order.
    pub(crate) fn around(cells: &[Cell]) -> Option<Self> {
        let columns = cells.iter().map(|cell| cell.x);
        let (top, bottom) = (cells.first()?.y, cells.last()?.y);
        Some(Self { left: columns.clone().min()?, top, right: columns.max()?, bottom })
    }

    pub(crate) fn width(self) -> i64 {
        self.right - self.left + 1
    }

    pub(crate) fn height(self) -> i64 {
        self.bottom - self.top + 1
    }

    pub(crate) fn bounds(self) -> Bounds {
        Bounds::new(self.left, self.top, self.width() as u64, self.height() as u64)
    }

    pub(crate) fn numbers(self) -> Vec<i64> {
        vec![self.left, self.top, self.width(), self.height()]
    }

    pub(crate) fn contains(self, x: i64, y: i64) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(crate) fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }
}
