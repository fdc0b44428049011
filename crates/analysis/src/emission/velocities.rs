//! Guessing how far the parts of a pattern have moved between two generations.

use std::cmp::Reverse;

use lifeworks_engine::Halt;
use rustc_hash::FxHashMap;

use crate::cells::{Cell, Cells};
use crate::geometry::{Vector, difference, dot};
use crate::lab::Lab;

const MOST_GUESSES: usize = 6;
/// The lowest bit of each row of an 8×8 square that is held in a word, a byte to a row.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Each cell's place, sorted by the 8×8 cells around it and then in reading order.
fn by_surroundings(cells: &Cells) -> Vec<(u64, Cell)> {
    let mut squares: FxHashMap<Vector, u64> = FxHashMap::default();
    for cell in cells.iter() {
        *squares.entry((cell.x >> 3, cell.y >> 3)).or_default() |= 1 << (8 * (cell.y & 7) + (cell.x & 7));
    }
    let surroundings = |x: i64, y: i64| {
        let kept = FIRST_COLUMN * (0xff >> (x & 7));
        let [upper, lower] = [y >> 3, (y >> 3) + 1].map(|row| {
            let [west, east] =
                [x >> 3, (x >> 3) + 1].map(|column| *squares.get(&(column, row)).unwrap_or(&0));
            u128::from(west >> (x & 7) & kept | east << (8 - (x & 7)) & !kept)
        });
        ((upper | lower << 64) >> (8 * (y & 7))) as u64
    };
    let mut all: Vec<_> = cells.iter().map(|&cell| (surroundings(cell.x - 3, cell.y - 3), cell)).collect();
    all.sort_unstable();
    all
}

/// The moves of up to `radius` that most cells vote for.
///
/// Surroundings that occur equally often in both generations are no part of a stream, which would have grown. Their
/// copies are paired off in order, and each pair has a vote.
pub(super) fn likeliest(before: &Cells, after: &Cells, radius: i64, lab: &Lab) -> Result<Vec<Vector>, Halt> {
    let before = by_surroundings(before);
    lab.check()?;
    let after = by_surroundings(after);
    let later: FxHashMap<u64, _> =
        after.chunk_by(|a, b| a.0 == b.0).map(|copies| (copies[0].0, copies)).collect();
    let mut votes: FxHashMap<Vector, usize> = FxHashMap::default();
    for copies in before.chunk_by(|a, b| a.0 == b.0) {
        let partners = later.get(&copies[0].0).filter(|partners| partners.len() == copies.len());
        for (from, to) in copies.iter().zip(partners.copied().unwrap_or_default()) {
            *votes.entry(difference(to.1.at(), from.1.at())).or_default() += 1;
        }
    }
    let mut moves: Vec<Vector> =
        votes.keys().copied().filter(|(dx, dy)| dx.abs().max(dy.abs()) <= radius).collect();
    moves.sort_by_key(|moved| (Reverse(votes[moved]), *moved));
    moves.truncate(MOST_GUESSES);
    Ok(moves)
}

/// How far the outermost cell has moved, in each of four directions. One of them is at the end of a stream.
pub(super) fn end_to_end(before: &Cells, after: &Cells) -> Vec<Vector> {
    let moved = |direction: Vector| {
        let end = |cells: &Cells| cells.iter().map(|cell| cell.at()).max_by_key(|&at| dot(at, direction));
        Some(difference(end(after)?, end(before)?))
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(moved).collect()
}
