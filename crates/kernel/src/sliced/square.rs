//! Moving squares and tiles in and out of the interleaved form.

use lifeworks_rule::transition::Parity;

use super::{Parts, Rows, Stepper, Workspace};
use crate::layout::{SMALL_MARGIN, SMALL_SIDE, TileBatch, direction};
use crate::simd::{Job, MAX_LANES, Vector};
use crate::{MAX_PLANES, Square};

// Rows come in eight blocks of four. Blocks 1 to 6, a tile's own, are loaded as three whole groups of lanes,
// and blocks 0 and 7 share the fourth. After the transposition the lanes hold blocks 1 3 5 0 2 4 6 7.
const LANE_ABOVE: [u32; MAX_LANES] = [3, 4, 5, 7, 0, 1, 2, 6, 11, 12, 13, 15, 8, 9, 10, 14];
const LANE_BELOW: [u32; MAX_LANES] = [4, 5, 6, 0, 1, 2, 7, 3, 12, 13, 14, 8, 9, 10, 15, 11];

/// What each cell sees above it.
#[inline(always)]
pub(super) fn above<V: Vector>([a, b, c, d]: Rows<V>) -> Rows<V> {
    [d.permute(&LANE_ABOVE), a, b, c]
}

/// What each cell sees below it.
#[inline(always)]
pub(super) fn below<V: Vector>([a, b, c, d]: Rows<V>) -> Rows<V> {
    [b, c, d, a.permute(&LANE_BELOW)]
}

#[inline(always)]
fn words_at<const N: usize>(words: &[u32], start: usize) -> &[u32; N] {
    words[start..].first_chunk().expect("the tile or square is long enough")
}

/// Eight words from the same place in each of two squares or tiles.
#[inline(always)]
fn rows_at<V: Vector>([first, second]: [&[u32]; 2], start: usize) -> V {
    V::from_groups([words_at(first, start), words_at(second, start)])
}

/// Four words from `low` in each of `lows`, and four from `high` in each of `highs`.
#[inline(always)]
fn ends_at<V: Vector>(lows: [&[u32]; 2], low: usize, highs: [&[u32]; 2], high: usize) -> V {
    V::from_halves([
        [words_at(lows[0], low), words_at(highs[0], high)],
        [words_at(lows[1], low), words_at(highs[1], high)],
    ])
}

/// A square for each group, as [`Stepper::steps`] takes it.
#[inline(always)]
pub(super) fn split_rows<V: Vector>(squares: [&[u32]; 2]) -> Parts<V> {
    [rows_at(squares, 4), rows_at(squares, 12), rows_at(squares, 20), ends_at(squares, 0, squares, 28)]
}

/// The inverse, for one group.
#[inline(always)]
pub(super) fn join_rows<V: Vector>(
    [first, second, third, ends]: Parts<V>,
    group: usize,
    square: &mut Square,
) {
    square[4..12].copy_from_slice(&first.group(group));
    square[12..20].copy_from_slice(&second.group(group));
    square[20..28].copy_from_slice(&third.group(group));
    square[..4].copy_from_slice(&ends.group(group)[..4]);
    square[28..].copy_from_slice(&ends.group(group)[4..]);
}

/// A bit for each row of one group that is not empty.
#[inline(always)]
pub(super) fn occupied_rows<V: Vector>(parts: Parts<V>, group: usize) -> u32 {
    let mut lanes = [0; 4];
    for (lanes, part) in lanes.iter_mut().zip(parts) {
        *lanes = part.nonzero_lanes() >> (8 * group) & 255;
    }
    let [first, second, third, ends] = lanes;
    ends & 15 | first << 4 | second << 12 | third << 20 | ends >> 4 << 28
}

/// The items that fill a vector's groups, from `first` on. An odd one out is done twice over.
#[inline(always)]
fn partners<V: Vector>(first: usize, count: usize) -> [usize; 2] {
    [first, (first + V::GROUPS - 1).min(count - 1)]
}

/// Some generations of a rule.
pub(crate) struct Steps<'a, S> {
    pub(crate) stepper: &'a S,
    pub(crate) generations: u32,
    pub(crate) parity: Parity,
    pub(crate) workspace: &'a mut Workspace,
}

impl<S: Stepper> Steps<'_, S> {
    #[inline(always)]
    fn run<V: Vector>(&mut self, planes: &mut [Parts<V>]) {
        self.stepper.steps(planes, self.generations, self.parity, self.workspace);
    }
}

/// The planes of one square after another.
pub(crate) struct AdvanceSquares<'a, S>(pub(crate) Steps<'a, S>, pub(crate) &'a mut [Square]);

impl<S: Stepper> Job for AdvanceSquares<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(mut steps, squares) = self;
        let depth = steps.stepper.planes();
        let (planes, count) = (&mut [[V::splat(0); 4]; MAX_PLANES + 1][..depth], squares.len() / depth);
        for first in (0..count).step_by(V::GROUPS) {
            let both = partners::<V>(first, count);
            for (plane, rows) in planes.iter_mut().enumerate() {
                *rows = split_rows([&squares[both[0] * depth + plane], &squares[both[1] * depth + plane]]);
            }
            steps.run(planes);
            for (plane, rows) in planes.iter().enumerate() {
                for (group, item) in both.into_iter().enumerate().take(V::GROUPS) {
                    join_rows(*rows, group, &mut squares[item * depth + plane]);
                }
            }
        }
    }
}

/// [`Layout::gather`](crate::Layout::gather), the steps and [`Layout::extract`](crate::Layout::extract)
/// in one go, without leaving the registers.
pub(crate) struct AdvanceTiles<'a, S>(pub(crate) Steps<'a, S>, pub(crate) TileBatch<'a>);

const SIDE: u32 = SMALL_SIDE as u32;
const MARGIN: u32 = SMALL_MARGIN as u32;

/// One plane of a column of three tiles, not yet interleaved. `tiles` gives that plane by direction.
#[inline(always)]
fn column<'a, V: Vector>(tiles: &impl Fn(usize) -> [&'a [u32]; 2], dx: i64) -> [V; 4] {
    let (north, middle, south) = (tiles(direction(dx, -1)), tiles(direction(dx, 0)), tiles(direction(dx, 1)));
    [
        rows_at(middle, 0),
        rows_at(middle, 8),
        rows_at(middle, 16),
        ends_at(north, SMALL_SIDE - SMALL_MARGIN, south, 0),
    ]
}

/// One plane of the window of a tile for each group. Each tile has `depth` planes in `cells`.
#[inline(always)]
pub(super) fn gather<V: Vector>(
    cells: &[u32],
    around: [&[u32; 9]; 2],
    depth: usize,
    plane: usize,
) -> Parts<V> {
    let cells = cells.as_chunks::<SMALL_SIDE>().0;
    let tiles = |direction: usize| -> [&[u32]; 2] {
        [
            &cells[around[0][direction] as usize * depth + plane],
            &cells[around[1][direction] as usize * depth + plane],
        ]
    };
    let (west, mut rows, east) = (column::<V>(&tiles, -1), column::<V>(&tiles, 0), column::<V>(&tiles, 1));
    for v in 0..4 {
        rows[v] = west[v].shr(SIDE - MARGIN) | rows[v].shl(MARGIN) | east[v].shl(SIDE + MARGIN);
    }
    rows
}

/// Writes the middle of each group's window over one of the batch's tiles, and notes what that changed.
#[inline(always)]
pub(super) fn extract<V: Vector>(planes: &[Parts<V>], items: [usize; 2], batch: &mut TileBatch) {
    let next = batch.next.as_chunks_mut::<SMALL_SIDE>().0;
    let target =
        |item: usize| (batch.arounds[item][direction(0, 0)] - batch.first_next) as usize * planes.len();
    let (targets, mut changed) = ([target(items[0]), target(items[1])], [V::splat(0); 3]);
    for (plane, rows) in planes.iter().enumerate() {
        for v in 0..3 {
            let new = rows[v].shr(MARGIN) & V::splat((1 << SIDE) - 1);
            changed[v] =
                changed[v] | new ^ rows_at([&next[targets[0] + plane], &next[targets[1] + plane]], 8 * v);
            for (group, target) in targets.into_iter().enumerate().take(V::GROUPS) {
                next[target + plane][8 * v..][..8].copy_from_slice(&new.group(group));
            }
        }
    }
    // Fold each block of four rows into a lane: the top in lane 0, all in 1 and 5, the bottom in 6.
    let [a, b, c, d] =
        V::transpose([changed[0], changed[0] | changed[1] | changed[2], changed[2], changed[2]]);
    let columns = a | b | c | d;
    let left = columns.shl(32 - MARGIN).nonzero_lanes();
    let (any, right) = (columns.nonzero_lanes(), columns.shr(SIDE - MARGIN).nonzero_lanes());
    for (group, item) in items.into_iter().enumerate().take(V::GROUPS) {
        let shift = 8 * group;
        let lanes = left >> shift & 255 | (any >> shift & 255) << 8 | right >> shift << 16;
        let by_column = lanes & 0x03_0303 | lanes >> 4 & 0x06_0606;
        batch.changes[item] = by_column & 0o7 | by_column >> 5 & 0o70 | by_column >> 10 & 0o700;
    }
}

impl<S: Stepper> Job for AdvanceTiles<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(mut steps, mut batch) = self;
        let (depth, arounds) = (steps.stepper.planes(), batch.arounds);
        let planes = &mut [[V::splat(0); 4]; MAX_PLANES + 1][..depth];
        for first in (0..arounds.len()).step_by(V::GROUPS) {
            let both = partners::<V>(first, arounds.len());
            for (plane, rows) in planes.iter_mut().enumerate() {
                *rows = gather(batch.cells, [&arounds[both[0]], &arounds[both[1]]], depth, plane);
            }
            steps.run(planes);
            extract(planes, both, &mut batch);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kernel, Scratch, Simd};

    /// Too many would give the right cells, and be slow.
    #[test]
    fn a_change_wakes_exactly_the_tiles_that_can_see_it() {
        for (rule, simd) in ["B3/S23", "B3/S2-i34q"]
            .into_iter()
            .flat_map(|rule| Simd::available().map(move |simd| (rule, simd)))
        {
            let kernel = Kernel::new(&rule.parse().unwrap(), simd);
            for (x, y) in (0..SMALL_SIDE).flat_map(|x| (0..SMALL_SIDE).map(move |y| (x, y))) {
                // One cell is written over with empty space.
                let (mut next, mut changes) = ([0; SMALL_SIDE], [0]);
                next[y] = 1 << x;
                let expected = kernel.layout().occupied(&next);
                let batch = TileBatch {
                    cells: &[0; SMALL_SIDE],
                    arounds: &[[0; 9]],
                    next: &mut next,
                    first_next: 0,
                    changes: &mut changes,
                };
                kernel.advance_tiles(batch, 4, Parity::default(), &mut Scratch::default());
                assert_eq!(changes, [expected], "{rule} at {x}, {y} with {simd:?}");
            }
        }
    }
}
