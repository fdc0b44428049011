//! A model of a student's program, with a setting for each thing that tends to go wrong.

use crate::Board;

/// What an index past the board leads to, along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Dead,
    Wrapped,
    /// Only -1 wraps.
    NegativeWrapped,
    Clamped,
    Live,
    /// Index 0 is taken to be off the board too.
    FirstUnseen,
    LastUnseen,
    /// The index is used as it is, in one array that holds row after row.
    Unchecked,
    /// The same, modulo the array's length.
    UncheckedModulo,
}

/// How the middle of the 3×3 block is kept out of the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Middle {
    SkippedByOffset,
    /// By comparing indices, which differs where an edge leads back to the cell.
    SkippedByIndex,
    /// Counted and then taken off, which differs where the cell cannot be seen.
    Subtracted,
    Counted,
}

/// Which cells have their new state already when a neighbour looks at them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Update {
    Together,
    RowByRow,
    ColumnByColumn,
    Never,
}

/// What becomes of the outermost cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rim {
    Updated,
    Kept,
    Cleared,
}

/// Where row and column change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Swap {
    Nowhere,
    InResult,
    InCount,
}

/// The offsets `(dx, dy)` of the eight neighbours.
pub(crate) const NEIGHBOURS: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Program {
    /// Left and right, then top and bottom.
    pub(crate) edges: [Edge; 2],
    pub(crate) middle: Middle,
    /// How many times each of [`NEIGHBOURS`] is counted.
    pub(crate) weights: [u8; 8],
    /// As in [`Board`].
    pub(crate) totals: [u16; 2],
    pub(crate) update: Update,
    pub(crate) rim: Rim,
    pub(crate) swap: Swap,
}

/// The index that a program uses for `index`, if it uses any.
fn resolve(edge: Edge, index: isize, side: isize) -> Option<isize> {
    let within = |first, end| (first..end).contains(&index).then_some(index);
    match edge {
        Edge::Dead | Edge::Live => within(0, side),
        Edge::Wrapped => Some(index.rem_euclid(side)),
        Edge::NegativeWrapped => (index < side).then(|| index.rem_euclid(side)),
        Edge::Clamped => Some(index.clamp(0, side - 1)),
        Edge::FirstUnseen => within(1, side),
        Edge::LastUnseen => within(0, side - 1),
        Edge::Unchecked | Edge::UncheckedModulo => Some(index),
    }
}

impl Program {
    /// The program without a bug, for the rule and edges of a board.
    pub(crate) fn correct(board: &Board) -> Self {
        Self {
            edges: [if board.wraps { Edge::Wrapped } else { Edge::Dead }; 2],
            middle: Middle::SkippedByOffset,
            weights: [1; 8],
            totals: board.totals,
            update: Update::Together,
            rim: Rim::Updated,
            swap: Swap::Nowhere,
        }
    }

    /// Whether a cell away from the edges depends on nothing but its 3×3 block as it was.
    pub(crate) fn is_local(&self) -> bool {
        matches!(self.update, Update::Together | Update::Never) && self.swap == Swap::Nowhere
    }

    /// Where in the board's cells the program looks for the cell at `(x, y)`, which may be just off the board.
    fn look_up(&self, board: &Board, x: isize, y: isize) -> Option<usize> {
        let (width, height) = (board.width as isize, board.height as isize);
        let index = resolve(self.edges[1], y, height)? * width + resolve(self.edges[0], x, width)?;
        match self.edges[0] {
            Edge::UncheckedModulo => Some(index.rem_euclid(width * height) as usize),
            _ => (0..width * height).contains(&index).then_some(index as usize),
        }
    }

    /// The next state of the cell at `(x, y)`. `after` need only hold the cells that are updated before it.
    pub(crate) fn next_state(&self, before: &Board, after: &[bool], x: usize, y: usize) -> bool {
        let width = before.width;
        let (own_x, own_y) = if self.swap == Swap::InResult { (y, x) } else { (x, y) };
        let own = own_y * width + own_x;
        let alive = before.cells[own];
        match self.rim {
            _ if self.update == Update::Never => return alive,
            Rim::Kept if before.is_on_edge(x, y) => return alive,
            Rim::Cleared if before.is_on_edge(x, y) => return false,
            _ => {}
        }
        let is_updated = |index: usize| match self.update {
            Update::RowByRow => index < y * width + x,
            Update::ColumnByColumn => (index % width, index / width) < (x, y),
            Update::Together | Update::Never => false,
        };
        let (middle_x, middle_y) = if self.swap == Swap::Nowhere { (x, y) } else { (y, x) };
        let sees = |(dx, dy): (isize, isize)| match self.look_up(
            before,
            middle_x as isize + dx,
            middle_y as isize + dy,
        ) {
            Some(index) if index == own && self.middle == Middle::SkippedByIndex => false,
            Some(index) if is_updated(index) => after[index],
            Some(index) => before.cells[index],
            None => self.edges[0] == Edge::Live,
        };
        let around = NEIGHBOURS.into_iter().zip(self.weights).filter(|&(offset, _)| sees(offset));
        let middle = match self.middle {
            Middle::SkippedByOffset | Middle::SkippedByIndex => 0,
            Middle::Subtracted => i32::from(sees((0, 0))) - i32::from(alive),
            Middle::Counted => i32::from(sees((0, 0))),
        };
        let count = around.map(|(_, weight)| i32::from(weight)).sum::<i32>() + middle;
        count >= 0 && self.totals[usize::from(alive)] >> count & 1 == 1
    }

    /// The board that the program makes of `before`.
    pub(crate) fn step(&self, before: &Board) -> Board {
        let (width, height) = before.size();
        let mut after = before.clone();
        for turn in 0..width * height {
            let (x, y) = match self.update {
                Update::ColumnByColumn => (turn / height, turn % height),
                _ => (turn % width, turn / width),
            };
            after.cells[y * width + x] = self.next_state(before, &after.cells, x, y);
        }
        after
    }
}
