//! A few cells as words, to be hashed and put into a field: for each row in turn, a word for each of the field's planes.

use lifeworks_analysis::ash::CellState;
use lifeworks_kernel::field::{Area, Field};

/// Adds a row: the cells from (`x`, `y`) rightward that `mask` marks, moved left by `shift`.
#[inline]
pub(super) fn push_row(shape: &mut Vec<u64>, field: &Field, (x, y): (i32, i32), mask: u64, shift: u32) {
    shape.extend(field.planes().map(|plane| (field.row(plane, x, y) & mask) >> shift));
}

/// The shape of some cells within an area, which is at most 64 wide.
pub(super) fn of(cells: impl Iterator<Item = CellState>, area: Area, field: &Field) -> Vec<u64> {
    let depth = field.planes().len();
    let mut shape = vec![0; area.height() as usize * depth];
    for (x, y, state) in cells {
        let row = &mut shape[(y as i32 - area.top) as usize * depth..][..depth];
        for (word, plane) in row.iter_mut().zip(field.planes()) {
            *word |= u64::from(plane.has(state)) << (x as i32 - area.left);
        }
    }
    shape
}

/// The cells of a shape that has its top-left corner at (0, 0).
pub(super) fn cells<'a>(shape: &'a [u64], field: &Field) -> impl Iterator<Item = CellState> + use<'a> {
    (0..).zip(shape.chunks(field.planes().len())).flat_map(|(y, row)| {
        let age = |x: i64| row[1..].iter().rev().fold(0, |age, word| 2 * age + (word >> x & 1) as u8);
        (0..64).filter(|x| row[0] >> x & 1 == 1).map(move |x| (x, y, 1 + age(x)))
    })
}

/// Puts a shape into an empty part of the field, or takes it out again.
pub(super) fn toggle(shape: &[u64], field: &mut Field, (left, top): (i32, i32)) {
    for (y, row) in (top..).zip(shape.chunks(field.planes().len())) {
        field.planes().zip(row).for_each(|(plane, &word)| field.toggle(plane, left, y, word));
    }
}
