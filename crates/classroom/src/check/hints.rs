//! What can be said of a wrong board that no known bug explains.

use super::Difference;
use super::run::{Run, generations_between};
use crate::Board;
use crate::bugs::Bug;

pub(super) fn transposed(board: &Board) -> Board {
    let cells = (0..board.width).flat_map(|x| (0..board.height).map(move |y| board.is_alive(x, y))).collect();
    Board { width: board.height, height: board.width, cells, ..*board }
}

pub(super) fn has_like_rows(board: &Board) -> bool {
    board.cells.chunks(board.width).all(|row| *row == board.cells[..board.width])
}

/// Where to look for the cause of the `difference`, which is in entry `at` of the run.
pub(super) fn hint(run: &Run, at: usize, difference: &Difference) -> Option<String> {
    let (before, printed) = (&run.entries[at - 1].printed.board, &difference.printed);
    if difference.before.is_none() {
        let is_mirrored = *printed == transposed(before);
        return is_mirrored
            .then(|| "The start is mirrored along its diagonal: rows and columns change places.".to_owned());
    }
    let later_faults = || run.from(at - 1).evidence().single_faults();
    let hint = if before == printed {
        "This board is the same as the one before. Check that each step starts from the latest board, and that no \
         board is printed twice under different numbers."
    } else if at > 1 && later_faults().iter().any(|faults| faults[0].bug == Bug::InPlace) {
        "From this generation on, cells are updated in place. After `board = next` the two are one array: make a new \
         one for each generation, or swap them."
    } else if generations_between(&difference.expected, printed).is_some() {
        "This is the right board for a later generation. Check that the program takes one step for each board."
    } else if printed.population() > 0 && has_like_rows(printed) {
        "Every row is the same. Check that each row is an array of its own: in Python, [[0] * n] * n is one row, n times."
    } else if difference.wrong_cells().all(|(x, y)| printed.is_on_edge(x, y)) {
        "Every wrong cell is on an edge. Check what the cells off the board count as."
    } else {
        return None;
    };
    Some(hint.to_owned())
}
