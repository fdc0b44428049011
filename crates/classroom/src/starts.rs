//! The two built-in starts.

use crate::Board;
use crate::board::LIFE;

/// The width and height of the exercise's board.
pub(crate) const SIDE: usize = 19;

#[rustfmt::skip]
const CLASSROOM_CELLS: [(usize, usize); 20] = [
    (0, 0), (1, 0),
    (8, 2), (9, 2), (8, 3), (9, 3),
    (13, 6), (14, 6), (12, 7), (15, 7), (13, 8), (14, 8),
    (2, 11), (3, 12), (1, 13), (2, 13), (3, 13),
    (14, 15), (15, 15), (16, 15),
];

/// A soup that reaches every edge, and has a dead and a live cell with each number of neighbours.
const EXAM: [&str; SIDE] = [
    "O..O....OO...O..O..",
    "OO...O.OO..OOO.OO..",
    ".O..O.......O.....O",
    "O..OOOO.....OOOO...",
    ".O.O.OOO....OOOO...",
    "...OOOO.O...OOO..OO",
    "O.....O..OOO.OO..OO",
    ".OO..O.O..OO..O..OO",
    "O.O...O...O...O.OO.",
    ".O.O...OO.O...O....",
    "..O..OO.O.O..OOO...",
    "O........O.OO.O....",
    ".O......OOO........",
    "OOO..O....O....OO..",
    "OOO......OO....O.O.",
    ".OO...OO.....O.OOOO",
    "......OOO..O....OOO",
    "O.OO.O...O..O.O...O",
    "O..O.O.OO......O.O.",
];

fn start(is_alive: impl Fn(usize, usize) -> bool) -> Board {
    let cells = (0..SIDE * SIDE).map(|at| is_alive(at % SIDE, at / SIDE)).collect();
    Board { width: SIDE, height: SIDE, wraps: false, totals: LIFE, cells }
}

impl Board {
    /// The 19×19 board of the exercise, with dead edges. It has two cells that die in the upper left, a
    /// block, a beehive, a glider in the lower left and a blinker in the lower right.
    pub fn classroom() -> Self {
        start(|x, y| CLASSROOM_CELLS.contains(&(x, y)))
    }

    /// A 19×19 board on which every bug that a [`BoardChecker`](crate::BoardChecker) knows shows in the first
    /// generation, each differently.
    pub fn exam() -> Self {
        start(|x, y| EXAM[y].as_bytes()[x] == b'O')
    }
}
