//! A rectangle of cells that knows why each lives or dies.

use std::fmt;

use lifeworks_rule::grid::Joins;
use lifeworks_rule::{Parts, Rule};

/// A board is for reading, so this is far more than anyone prints.
pub(crate) const MAX_SIDE: usize = 2000;
/// Birth with three neighbours, and survival with two or three.
pub(crate) const LIFE: [u16; 2] = [1 << 3, 1 << 2 | 1 << 3];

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
    /// A board of dead cells, under Life's rule and with dead edges. Each side is from 1 to 2000 cells.
    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return refuse(format!(
                "a board is from 1 to {MAX_SIDE} cells across, not {width}×{height}; `lifeworks run` has no such limit"
            ));
        }
        Ok(Self { width, height, wraps: false, totals: LIFE, cells: vec![false; width * height] })
    }

    /// A board from its rows, top first, in which `true` is alive. They must be equally long.
    pub fn from_rows<Row: AsRef<[bool]>>(rows: &[Row]) -> Result<Self, BoardError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let blank = Self::new(width, rows.len())?;
        if let Some(y) = rows.iter().position(|row| row.as_ref().len() != width) {
            return refuse(format!("row {y} has {} cells, but row 0 has {width}", rows[y].as_ref().len()));
        }
        Ok(Self { cells: rows.iter().flat_map(|row| row.as_ref()).copied().collect(), ..blank })
    }

    /// The same board with opposite edges joined, or with dead cells outside.
    pub fn with_wrap(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// The same board under another rule, which must count the eight neighbours of a square, like `B36/S23`.
    /// A rule on a torus also joins the edges.
    pub fn with_rule(self, rule: &Rule) -> Result<Self, BoardError> {
        let parts @ Parts { grid, .. } = Parts::of(rule);
        let plain_grid = matches!(grid.joins, Joins::Plane | Joins::Torus { x_shift: 0, y_shift: 0 })
            && grid.width.is_some() == grid.height.is_some();
        let Some(totals) = parts.life_like().filter(|_| plain_grid) else {
            return refuse(format!(
                "a board runs only rules like B3/S23, without B0, on a plane or a torus; use `lifeworks run` for {rule}"
            ));
        };
        Ok(Self { totals, wraps: self.wraps || grid.joins != Joins::Plane, ..self })
    }

    /// Whether opposite edges are joined.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// The rule for a cell, without the board's size and edges.
    pub fn rule(&self) -> Rule {
        let digits = |totals: u16| -> String {
            (0..=8).filter(|count| totals >> count & 1 == 1).map(|count| count.to_string()).collect()
        };
        let spelling = format!("B{}/S{}", digits(self.totals[0]), digits(self.totals[1]));
        spelling.parse().expect("any counts make a rule")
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

    /// The same, or `None` off the board.
    pub fn get(&self, x: usize, y: usize) -> Option<bool> {
        (x < self.width && y < self.height).then(|| self.is_alive(x, y))
    }

    /// Makes the cell in column `x` and row `y` alive or dead. It must be on the board.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) -> Result<(), BoardError> {
        if self.get(x, y).is_none() {
            return refuse(format!("column {x}, row {y} is off the {}×{} board", self.width, self.height));
        }
        self.cells[y * self.width + x] = alive;
        Ok(())
    }

    /// The number of live cells.
    pub fn population(&self) -> usize {
        self.cells.iter().filter(|&&alive| alive).count()
    }

    /// How many of a cell's eight neighbours are alive.
    pub fn live_neighbors(&self, x: usize, y: usize) -> u8 {
        let block = self.near(y, self.height).flat_map(|y| self.near(x, self.width).map(move |x| (x, y)));
        block.filter(|&(x, y)| self.is_alive(x, y)).count() as u8 - u8::from(self.is_alive(x, y))
    }

    /// A row or column, and the two beside it.
    fn near(&self, at: usize, side: usize) -> impl Iterator<Item = usize> + use<> {
        let before = at.checked_sub(1).or(self.wraps.then_some(side - 1));
        let after = if at == side - 1 { self.wraps.then_some(0) } else { at.checked_add(1) };
        [before, Some(at), after].into_iter().flatten()
    }

    fn lives(&self, alive: bool, neighbours: u8) -> bool {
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
        let (width, mut cells) = (self.width, Vec::with_capacity(self.cells.len()));
        // The live cells in each column of three rows, with one more column at either end.
        let mut columns = vec![0; width + 2];
        for y in 0..self.height {
            columns.fill(0);
            for near in self.near(y, self.height) {
                columns[1..].iter_mut().zip(self.row(near)).for_each(|(sum, &alive)| *sum += u8::from(alive));
            }
            if self.wraps {
                (columns[0], columns[width + 1]) = (columns[width], columns[1]);
            }
            for (block, &alive) in columns.windows(3).zip(self.row(y)) {
                cells.push(self.lives(alive, block[0] + block[1] + block[2] - u8::from(alive)));
            }
        }
        Self { cells, ..*self }
    }

    fn row(&self, y: usize) -> &[bool] {
        &self.cells[y * self.width..][..self.width]
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// In how many cells it differs from a board of the same size.
    pub(crate) fn distance(&self, other: &Self) -> usize {
        self.cells.iter().zip(&other.cells).filter(|(own, other)| own != other).count()
    }

    pub(crate) fn is_on_edge(&self, x: usize, y: usize) -> bool {
        x == 0 || y == 0 || x == self.width - 1 || y == self.height - 1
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
