//! Any two-state rule on a 3×3 block, by byte shuffles. Every rule costs the same.
//!
//! A shift and a mask leave in each byte the three cells around one of its eight columns. The triples of
//! the row above and of a cell's own row pick one of 64 bytes, and that of the row below picks a bit of it.
//!
//! That is a dozen times the work of Life's adders. But a vector of 32 bytes can as well be one row as a part of
//! many, so where rows are worth as much as vectors, only those beside a change are stepped.
//!
//! Without a shuffle instruction a step is thousands of instructions, so it is then compiled once, apart from its
//! callers. A call costs nothing beside that, and the build is shorter.

use lifeworks_rule::transition::Transitions;

use super::Rows;
use super::square::{above, below};
use crate::simd::{LongTable, Vector};
use crate::{SQUARE_SIDE, Square};

pub(super) const EACH_BYTE: u32 = 0x0101_0101;
const BIT_OF_TRIPLE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// The 64 bytes, with a bit set where the cell dies.
#[derive(Clone)]
pub(crate) struct Tables(LongTable);

impl Tables {
    pub(super) fn new(transitions: &Transitions) -> Self {
        // A triple has its leftmost cell lowest, and a table index has it highest.
        let reversed = |triple: usize| (triple as u16).reverse_bits() >> 13;
        Self(LongTable::new(std::array::from_fn(|index| {
            let rows = reversed(index % 8) << 6 | reversed(index / 8) << 3;
            (0..8).fold(0, |byte, below| byte | u8::from(!transitions.get(rows | reversed(below))) << below)
        })))
    }

    /// The next state of the middle one of three rows, in wide lanes.
    #[inline(always)]
    pub(super) fn step_row<V: Vector>(&self, rows: [V; 3]) -> V {
        if V::HAS_SHUFFLE { self.step_row_inline(rows) } else { self.step_row_apart(rows) }
    }

    #[inline(never)]
    fn step_row_apart<V: Vector>(&self, rows: [V; 3]) -> V {
        self.step_row_inline(rows)
    }

    #[inline(always)]
    fn step_row_inline<V: Vector>(&self, rows: [V; 3]) -> V {
        let mut next = V::splat(0);
        for column in 0..8 {
            let mut triples = rows;
            for triple in &mut triples {
                *triple = if column == 0 { triple.shl_wide(1) } else { triple.shr_wide(column - 1) }
                    & V::splat(7 * EACH_BYTE);
            }
            next = next | self.lives(triples) & V::splat(EACH_BYTE << column);
        }
        next
    }

    /// 255 in each byte whose three triples give life.
    #[inline(always)]
    fn lives<V: Vector>(&self, [over, own, under]: [V; 3]) -> V {
        self.lives_by_pair(over | own.shl(3), under)
    }

    /// The same, with the first two triples side by side in each byte.
    #[inline(always)]
    pub(super) fn lives_by_pair<V: Vector>(&self, pair: V, under: V) -> V {
        (pair.look_up_long(&self.0) & under.look_up(&BIT_OF_TRIPLE)).zero_bytes()
    }

    /// Advances the rows of a square that have a bit in `rows`, which may not be the first or the last. Tells which
    /// of them changed in the `columns`.
    #[inline(always)]
    pub(super) fn step_some_rows<V: Vector>(&self, square: &mut Square, mut rows: u32, columns: u32) -> u32 {
        let mut changed = 0;
        while rows != 0 {
            // A run of rows shares its triples, and nothing that it reads lies in another run.
            let first = rows.trailing_zeros() as usize;
            let end = first + (rows >> first).trailing_ones() as usize;
            rows &= u32::MAX << end;
            let (mut over, mut own) = (V::triples(square[first - 1]), V::triples(square[first]));
            for y in first..end.min(SQUARE_SIDE - 1) {
                let under = V::triples(square[y + 1]);
                // A triple starts one column left of its cell.
                let next = V::bytes_to_bits(&bytemuck::cast(self.lives([over, own, under]).group(0))) << 1;
                changed |= u32::from((next ^ square[y]) & columns != 0) << y;
                (square[y], over, own) = (next, own, under);
            }
        }
        changed
    }

    #[inline(always)]
    pub(super) fn step<V: Vector>(&self, alive: Rows<V>) -> Rows<V> {
        if V::HAS_SHUFFLE { self.step_inline(alive) } else { self.step_apart(alive) }
    }

    #[inline(never)]
    fn step_apart<V: Vector>(&self, alive: Rows<V>) -> Rows<V> {
        self.step_inline(alive)
    }

    #[inline(always)]
    fn step_inline<V: Vector>(&self, alive: Rows<V>) -> Rows<V> {
        let (over, under) = (above(alive), below(alive));
        let rows = [over[0], alive[0], alive[1], alive[2], alive[3], under[3]];
        let mut next = [V::splat(0); 4];
        for column in 0..8 {
            let mut triples = rows;
            for triple in &mut triples {
                *triple = if column == 0 { triple.shl(1) } else { triple.shr(column - 1) }
                    & V::splat(7 * EACH_BYTE);
            }
            for v in 0..4 {
                let lives = self.lives([triples[v], triples[v + 1], triples[v + 2]]);
                next[v] = next[v] | lives & V::splat(EACH_BYTE << column);
            }
        }
        next
    }
}
