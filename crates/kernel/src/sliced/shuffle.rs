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

/// The 64 bytes that a pair of triples picks from, with a bit set where the cell dies.
#[derive(Clone)]
pub(crate) struct Tables {
    /// For the cell in the pair's lower row, and for that in its upper row, whose third triple is above.
    lower: LongTable,
    upper: LongTable,
}

/// 255 in each byte where the table gives life.
#[inline(always)]
fn lives_by<V: Vector>(table: &LongTable, pair: V, third: V) -> V {
    (pair.look_up_long(table) & third.look_up(&BIT_OF_TRIPLE)).zero_bytes()
}

/// The triples around one column of each byte, moved up by some bits.
#[inline(always)]
fn triples_at<V: Vector>(row: V, column: u32, raised: u32) -> V {
    let moved = if column <= raised { row.shl(raised + 1 - column) } else { row.shr(column - raised - 1) };
    moved & V::splat((7 * EACH_BYTE) << raised)
}

impl Tables {
    pub(super) fn new(transitions: &Transitions) -> Self {
        // A triple has its leftmost cell lowest, and a table index has it highest.
        let reversed = |triple: usize| (triple as u16).reverse_bits() >> 13;
        let table = |[first, second, third]: [u32; 3]| {
            LongTable::new(std::array::from_fn(|pair| {
                let rows = reversed(pair % 8) << first | reversed(pair / 8) << second;
                (0..8).fold(0, |byte, bit| {
                    byte | u8::from(!transitions.get(rows | reversed(bit) << third)) << bit
                })
            }))
        };
        Self { lower: table([6, 3, 0]), upper: table([3, 0, 6]) }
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
            next = next.with_bit(column, self.lives(triples));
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
        lives_by(&self.lower, pair, under)
    }

    /// Writes the rows of `next` that have a bit in `rows`, which may not be the first or the last. Tells which of them
    /// that changed in the `columns`.
    #[inline(always)]
    pub(super) fn step_some_rows<V: Vector>(
        &self,
        now: &Square,
        next: &mut Square,
        mut rows: u32,
        columns: u32,
    ) -> u32 {
        let mut changed = 0;
        while rows != 0 {
            // A run of rows shares its triples.
            let first = rows.trailing_zeros() as usize;
            let end = first + (rows >> first).trailing_ones() as usize;
            rows &= u32::MAX << end;
            let (mut over, mut own) = (V::triples(now[first - 1]), V::triples(now[first]));
            for y in first..end.min(SQUARE_SIDE - 1) {
                let under = V::triples(now[y + 1]);
                // A triple starts one column left of its cell.
                let new = V::bytes_to_bits(&bytemuck::cast(self.lives([over, own, under]).group(0))) << 1;
                changed |= u32::from((new ^ next[y]) & columns != 0) << y;
                (next[y], over, own) = (new, own, under);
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
        let mut next = [V::splat(0); 4];
        // Two rows at a time, since one pair serves both.
        for v in [0, 2] {
            macro_rules! each_column {
                ($($column:literal)+) => {$(
                    let pair = triples_at(alive[v], $column, 0) | triples_at(alive[v + 1], $column, 3);
                    let upper = lives_by(&self.upper, pair, triples_at(over[v], $column, 0));
                    let lower = lives_by(&self.lower, pair, triples_at(under[v + 1], $column, 0));
                    next[v] = next[v].with_bit($column, upper);
                    next[v + 1] = next[v + 1].with_bit($column, lower);
                )+};
            }
            each_column!(0 1 2 3 4 5 6 7);
        }
        next
    }
}
