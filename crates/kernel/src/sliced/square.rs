//! Moving squares and tiles in and out of the interleaved form.

use lifeworks_rule::law::Phase;

use super::{Rows, Stepper};
use crate::layout::{Changes, SMALL_MARGIN, SMALL_SIDE, direction};
use crate::simd::{Job, Vector};
use crate::{MAX_PLANES, Square};

// Rows come in eight groups of four. Groups 1 to 6, a tile's own, are loaded as three whole vectors and
// groups 0 and 7 share the fourth. After the transposition the lanes hold groups 1 3 5 0 2 4 6 7.
const LANE_OF_GROUP_ABOVE: [u32; 8] = [3, 4, 5, 7, 0, 1, 2, 6];
const LANE_OF_GROUP_BELOW: [u32; 8] = [4, 5, 6, 0, 1, 2, 7, 3];

/// What each cell sees above it.
#[inline(always)]
pub(super) fn above<V: Vector>([a, b, c, d]: Rows<V>) -> Rows<V> {
    [d.permute(&LANE_OF_GROUP_ABOVE), a, b, c]
}

/// What each cell sees below it.
#[inline(always)]
pub(super) fn below<V: Vector>([a, b, c, d]: Rows<V>) -> Rows<V> {
    [b, c, d, a.permute(&LANE_OF_GROUP_BELOW)]
}

#[inline(always)]
fn words_at<const N: usize>(words: &[u32], start: usize) -> &[u32; N] {
    words[start..].first_chunk().expect("the tile or square is long enough")
}

#[inline(always)]
fn run<V: Vector>(stepper: &impl Stepper, planes: &mut [Rows<V>], generations: u32, phase: Phase) {
    for done in 0..generations {
        stepper.step(planes, phase.after(done.into()).odd_generation);
    }
}

pub(crate) struct AdvanceSquare<'a, S> {
    pub(crate) stepper: &'a S,
    pub(crate) planes: &'a mut [Square],
    pub(crate) generations: u32,
    pub(crate) phase: Phase,
}

impl<S: Stepper> Job for AdvanceSquare<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let count = self.stepper.planes();
        let planes = &mut [[V::splat(0); 4]; MAX_PLANES][..count];
        for (rows, square) in planes.iter_mut().zip(&self.planes[..count]) {
            *rows = V::transpose([
                V::load(words_at(square, 4)),
                V::load(words_at(square, 12)),
                V::load(words_at(square, 20)),
                V::load_halves(words_at(square, 0), words_at(square, 28)),
            ]);
        }
        run(self.stepper, planes, self.generations, self.phase);
        for (rows, square) in planes.iter().zip(&mut self.planes[..count]) {
            let [first, second, third, ends] = V::transpose(*rows);
            square[4..12].copy_from_slice(&first.words());
            square[12..20].copy_from_slice(&second.words());
            square[20..28].copy_from_slice(&third.words());
            square[..4].copy_from_slice(&ends.words()[..4]);
            square[28..].copy_from_slice(&ends.words()[4..]);
        }
    }
}

/// [`Layout::gather`](crate::Layout::gather), the steps and [`Layout::extract`](crate::Layout::extract)
/// in one go, without leaving the registers.
pub(crate) struct AdvanceTile<'a, S> {
    pub(crate) stepper: &'a S,
    pub(crate) cells: &'a [u32],
    pub(crate) around: &'a [u32; 9],
    pub(crate) tile: &'a mut [u32],
    pub(crate) generations: u32,
    pub(crate) phase: Phase,
}

impl<S: Stepper> AdvanceTile<'_, S> {
    /// One plane of a column of three tiles, not yet interleaved.
    #[inline(always)]
    fn column<V: Vector>(&self, dx: i64, plane: usize) -> [V; 4] {
        let tiles = self.cells.as_chunks::<SMALL_SIDE>().0;
        let tile = |dy: i64| &tiles[self.around[direction(dx, dy)] as usize * self.stepper.planes() + plane];
        let (north, middle, south) = (tile(-1), tile(0), tile(1));
        [
            V::load(words_at(middle, 0)),
            V::load(words_at(middle, 8)),
            V::load(words_at(middle, 16)),
            V::load_halves(words_at(north, SMALL_SIDE - SMALL_MARGIN), words_at(south, 0)),
        ]
    }
}

impl<S: Stepper> Job for AdvanceTile<'_, S> {
    type Output = Changes;

    #[inline(always)]
    fn run<V: Vector>(self) -> Changes {
        const SIDE: u32 = SMALL_SIDE as u32;
        const MARGIN: u32 = SMALL_MARGIN as u32;
        let count = self.stepper.planes();
        let planes = &mut [[V::splat(0); 4]; MAX_PLANES][..count];
        for (plane, rows) in planes.iter_mut().enumerate() {
            let (west, middle, east) =
                (self.column::<V>(-1, plane), self.column::<V>(0, plane), self.column::<V>(1, plane));
            for v in 0..4 {
                rows[v] = west[v].shr(SIDE - MARGIN) | middle[v].shl(MARGIN) | east[v].shl(SIDE + MARGIN);
            }
            *rows = V::transpose(*rows);
        }
        run(self.stepper, planes, self.generations, self.phase);

        let mut changed = [V::splat(0); 3];
        for (rows, tile) in planes.iter().zip(&mut self.tile.as_chunks_mut::<SMALL_SIDE>().0[..count]) {
            let rows = V::transpose(*rows);
            for (v, old) in tile.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let new = rows[v].shr(MARGIN) & V::splat((1 << SIDE) - 1);
                changed[v] = changed[v] | new ^ V::load(old);
                *old = new.words();
            }
        }
        // Fold each group of four rows into a lane: the top in lane 0, all in 1 and 5, the bottom in 6.
        let [a, b, c, d] =
            V::transpose([changed[0], changed[0] | changed[1] | changed[2], changed[2], changed[2]]);
        let columns = a | b | c | d;
        let lanes = columns.shl(32 - MARGIN).nonzero_lanes()
            | columns.nonzero_lanes() << 8
            | columns.shr(SIDE - MARGIN).nonzero_lanes() << 16;
        let by_column = lanes & 0x03_0303 | lanes >> 4 & 0x06_0606;
        (by_column | by_column >> 5 | by_column >> 10) & 0x1ff
    }
}
