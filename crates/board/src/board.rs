//! A rectangle of cells that knows why each lives or dies.

use std::fmt;

use lifeworks_format::read::{Reading, bare_grid_size};
use lifeworks_pattern::Pattern;
use lifeworks_rule::grid::Joins;
use lifeworks_rule::law::{Law, MOORE};
use lifeworks_rule::{Parts, Rule};
use num_bigint::BigInt;

const CLASSROOM_SIDE: usize = 19;
/// A board is for reading, so this is far more than anyone prints.
pub(crate) const MAX_SIDE: usize = 2000;

/// Two cells that die, a block, a beehive, a glider and a blinker.
#[rustfmt::skip]
const CLASSROOM_CELLS: [(usize, usize); 20] = [
    (0, 0), (1, 0),
    (8, 2), (9, 2), (8, 3), (9, 3),
    (13, 6), (14, 6), (12, 7), (15, 7), (13, 8), (14, 8),
    (2, 11), (3, 12), (1, 13), (2, 13), (3, 13),
    (14, 15), (15, 15), (16, 15),
];

/// A small rectangle of live and dead cells. It displays as rows of `.` and `O`, with a space between cells.
///
/// Columns and rows count from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) wraps: bool,
    /// A bit for each number of neighbours that gives birth, then for each that gives survival.
    pub(crate) totals: [u16; 2],
    pub(crate) cells: Vec<bool>,
}

/// What happens to a cell in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It is dead, and stays so.
    StaysDead,
    /// It is dead, and comes alive.
    Birth,
    /// It is alive, and stays so.
    Survival,
    /// It dies with too few neighbours.
    Loneliness,
    /// It dies with too many neighbours.
    Overcrowding,
}

/// Why a board cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BoardError {
    pub(crate) message: String,
}

pub(crate) fn refuse<T>(message: String) -> Result<T, BoardError> {
    Err(BoardError { message })
}

impl Board {
    /// The 19×19 board of the exercise, with dead edges. It has two cells that die in the upper left, a
    /// block, a beehive, a glider in the lower left and a blinker in the lower right.
    pub fn classroom() -> Self {
        let mut board = Self::blank(CLASSROOM_SIDE, CLASSROOM_SIDE);
        CLASSROOM_CELLS.iter().for_each(|&(x, y)| board.cells[y * CLASSROOM_SIDE + x] = true);
        board
    }

    pub(crate) fn blank(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            wraps: false,
            totals: [1 << 3, 1 << 2 | 1 << 3],
            cells: vec![false; width * height],
        }
    }

    /// A board with a pattern in its middle, under Life's rule and with dead edges.
    pub fn centered(pattern: &Pattern, width: usize, height: usize) -> Result<Self, BoardError> {
        let Some(bounds) = pattern.bounds() else {
            return Self::showing(pattern, (0.into(), 0.into()), width, height);
        };
        let [needed_width, needed_height] =
            [bounds.width(), bounds.height()].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        Self::check_fit((needed_width, needed_height), (width, height))?;
        let corner =
            (bounds.left() - (width - needed_width) / 2, bounds.top() - (height - needed_height) / 2);
        Self::showing(pattern, corner, width, height)
    }

    /// The board for a file. A bare grid keeps its own size, and so does a rule's plane or torus; any other
    /// pattern is centred on 19×19 cells. With a `size`, it is centred on that.
    pub fn from_reading(reading: &Reading, size: Option<(usize, usize)>) -> Result<Self, BoardError> {
        let (pattern, rule) = (reading.document().pattern(), reading.document().rule());
        let grid = Parts::of(rule).grid;
        let own_frame = match (grid.width, grid.height) {
            (Some(width), Some(height)) => Some((grid.corner(), (width as usize, height as usize))),
            _ => bare_grid_size(reading).map(|(width, height)| ((0, 0), (width as usize, height as usize))),
        };
        let board = match (
            own_frame,
            size.or(own_frame.map(|frame| frame.1)).unwrap_or((CLASSROOM_SIDE, CLASSROOM_SIDE)),
        ) {
            (Some(((left, top), own)), (width, height)) if own.0 <= width && own.1 <= height => {
                let corner =
                    (BigInt::from(left) - (width - own.0) / 2, BigInt::from(top) - (height - own.1) / 2);
                Self::showing(pattern, corner, width, height)
            }
            (_, (width, height)) => Self::centered(pattern, width, height),
        };
        board?.with_rule(rule)
    }

    /// The same cells in the middle of a board of another size.
    pub fn resized(&self, width: usize, height: usize) -> Result<Self, BoardError> {
        let live = self.positions().filter(|&(x, y)| self.is_alive(x, y));
        let pattern = Pattern::from_cells(live.map(|(x, y)| (x as i64, y as i64)));
        let board = match (width.checked_sub(self.width), height.checked_sub(self.height)) {
            (Some(wider), Some(higher)) => {
                Self::showing(&pattern, (-BigInt::from(wider / 2), -BigInt::from(higher / 2)), width, height)
            }
            _ => Self::centered(&pattern, width, height),
        };
        Ok(Self { wraps: self.wraps, totals: self.totals, ..board? })
    }

    fn check_fit(needed: (usize, usize), (width, height): (usize, usize)) -> Result<(), BoardError> {
        if needed.0.max(needed.1) > MAX_SIDE {
            return refuse(format!(
                "the pattern is too large for a board, which is at most {MAX_SIDE} cells across; use `lifeworks run`"
            ));
        }
        if needed.0 > width || needed.1 > height {
            let enough = format!("{}x{}", needed.0.max(width), needed.1.max(height));
            return refuse(format!(
                "the pattern is {}×{} and does not fit on a {width}×{height} board; --size {enough} would do",
                needed.0, needed.1
            ));
        }
        Ok(())
    }

    /// The part of the plane from `corner` on, which must hold all of the pattern.
    fn showing(
        pattern: &Pattern,
        corner: (BigInt, BigInt),
        width: usize,
        height: usize,
    ) -> Result<Self, BoardError> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return refuse(format!(
                "a board is from 1 to {MAX_SIDE} cells across, not {width}×{height}; `lifeworks run` has no such limit"
            ));
        }
        let mut board = Self::blank(width, height);
        for cell in pattern
            .cells(board.cells.len() as u64)
            .map_err(|error| BoardError { message: error.to_string() })?
        {
            if cell.state > 1 {
                return refuse(
                    "a board holds only live and dead cells; use `lifeworks run` for more states".to_owned(),
                );
            }
            let [x, y] =
                [cell.x - &corner.0, cell.y - &corner.1].map(|offset| usize::try_from(offset).unwrap_or(0));
            board.cells[y * width + x] = true;
        }
        Ok(board)
    }

    /// The same board with opposite edges joined, or with dead cells outside.
    pub fn with_wrap(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// The same board under another rule, which must count the eight neighbours of a square, like `B36/S23`.
    /// A rule on a torus also joins the edges.
    pub fn with_rule(self, rule: &Rule) -> Result<Self, BoardError> {
        let Parts { law, grid, .. } = Parts::of(rule);
        let plain_grid = matches!(grid.joins, Joins::Plane | Joins::Torus { x_shift: 0, y_shift: 0 })
            && grid.width.is_some() == grid.height.is_some();
        let totals = match law {
            // With B0, the law is about cells that differ from a live background.
            Law::Binary([even, _])
                if plain_grid && !rule.to_string().starts_with("B0") && !law.alternates() =>
            {
                even.totals(MOORE)
            }
            _ => None,
        };
        let Some(totals) = totals else {
            return refuse(format!(
                "a board runs only rules like B3/S23, without B0, on a plane or a torus; use `lifeworks run` for {rule}"
            ));
        };
        Ok(Self { totals, wraps: self.wraps || grid.joins != Joins::Plane, ..self })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the cell in column `x` and row `y` is alive. No cell off the board is.
    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && self.cells[y * self.width + x]
    }

    /// How many of a cell's eight neighbours are alive.
    pub fn live_neighbors(&self, x: usize, y: usize) -> u8 {
        self.count_around(x, y, [self.wraps; 2]) - u8::from(self.is_alive(x, y))
    }

    /// The live cells in a 3×3 block. `wraps` says whether it wraps at the top and left, and at the bottom and right.
    pub(crate) fn count_around(&self, x: usize, y: usize, wraps: [bool; 2]) -> u8 {
        let near = |at: usize, side: usize| {
            let before = at.checked_sub(1).or(wraps[0].then_some(side - 1));
            let after = if wraps[1] && at == side - 1 { Some(0) } else { at.checked_add(1) };
            [before, Some(at), after].into_iter().flatten()
        };
        near(y, self.height).map(|y| near(x, self.width).filter(|&x| self.is_alive(x, y)).count() as u8).sum()
    }

    pub(crate) fn lives(&self, alive: bool, neighbours: u8) -> bool {
        self.totals[usize::from(alive)] >> neighbours & 1 == 1
    }

    /// What happens to a cell in the next generation.
    pub fn fate(&self, x: usize, y: usize) -> Fate {
        let (alive, neighbours) = (self.is_alive(x, y), self.live_neighbors(x, y));
        match (alive, self.lives(alive, neighbours)) {
            (false, false) => Fate::StaysDead,
            (false, true) => Fate::Birth,
            (true, true) => Fate::Survival,
            (true, false) if u32::from(neighbours) < self.totals[1].trailing_zeros() => Fate::Loneliness,
            (true, false) => Fate::Overcrowding,
        }
    }

    /// The board one generation later.
    pub fn next_generation(&self) -> Self {
        let cells =
            self.positions().map(|(x, y)| matches!(self.fate(x, y), Fate::Birth | Fate::Survival)).collect();
        Self { cells, ..*self }
    }

    /// Every `(x, y)` in reading order.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }
}

/// The last row has no line break after it, so `println!("{board}")` prints just the rows.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (x, y) in self.positions() {
            let separator = if x > 0 {
                " "
            } else if y > 0 {
                "\n"
            } else {
                ""
            };
            write!(f, "{separator}{}", if self.is_alive(x, y) { 'O' } else { '.' })?;
        }
        Ok(())
    }
}
