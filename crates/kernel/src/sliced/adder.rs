//! Outer-totalistic rules: add up the neighbours in binary, then decide from the bits of the count.

use lifeworks_rule::law::{HEXAGONAL, MOORE};

use super::square::{above, below};
use super::{Conway, Rows};
use crate::simd::{Bits, Vector};

/// A number from 0 to 3 in each cell: its ones and its twos.
pub(crate) type Sum<B> = (B, B);

#[inline(always)]
pub(crate) fn half_add<B: Bits>(a: B, b: B) -> Sum<B> {
    (a ^ b, a & b)
}

/// Adds one bit to the result of [`half_add`].
#[inline(always)]
pub(crate) fn add_third<B: Bits>((ones, twos): Sum<B>, c: B) -> Sum<B> {
    (ones ^ c, twos | ones & c)
}

/// Decides a cell's fate from its live neighbours in the row above, its own row and the row below.
pub(crate) trait Verdict {
    fn lives<B: Bits>(&self, alive: B, above: Sum<B>, beside: Sum<B>, below: Sum<B>) -> B;
}

impl Verdict for Conway {
    /// The count is 2 or 3 exactly when one of its four twos is set.
    #[inline(always)]
    fn lives<B: Bits>(&self, alive: B, above: Sum<B>, beside: Sum<B>, below: Sum<B>) -> B {
        let (ones, carry) = add_third(half_add(above.0, below.0), beside.0);
        let odd_twos = (above.1 ^ below.1) ^ (beside.1 ^ carry);
        let one_pair_has_any = (above.1 | below.1) ^ (beside.1 | carry);
        (ones | alive) & odd_twos & one_pair_has_any
    }
}

/// Any verdict, as an exclusive or of products of the cell and the bits of its count.
pub(crate) struct Polynomial {
    /// All ones where the product is present. Index bit 0 is the cell, and bits 1 to 4 are the count.
    coefficients: [u32; 18],
}

impl Polynomial {
    /// `totals` has a bit for each count that gives birth, then for each that gives survival.
    pub(super) fn new(totals: [u16; 2]) -> Self {
        let lives = |inputs: usize| u32::from(totals[inputs % 2] >> (inputs / 2) & 1);
        let coefficient = |product: usize| {
            (0..=product).filter(|subset| subset & !product == 0).map(lives).sum::<u32>() % 2
        };
        Self { coefficients: std::array::from_fn(|product| coefficient(product).wrapping_neg()) }
    }

    /// The part whose products hold the bits of `count`, and perhaps the cell.
    #[inline(always)]
    fn of_cell<B: Bits>(&self, count: usize, alive: B) -> B {
        B::splat(self.coefficients[2 * count]) ^ alive & B::splat(self.coefficients[2 * count + 1])
    }

    /// The part for the counts from `count` to `count + 3`.
    #[inline(always)]
    fn of_low_bits<B: Bits>(&self, count: usize, alive: B, ones: B, twos: B) -> B {
        let low = self.of_cell(count, alive) ^ ones & self.of_cell(count + 1, alive);
        low ^ twos & (self.of_cell(count + 2, alive) ^ ones & self.of_cell(count + 3, alive))
    }
}

impl Verdict for Polynomial {
    #[inline(always)]
    fn lives<B: Bits>(&self, alive: B, above: Sum<B>, beside: Sum<B>, below: Sum<B>) -> B {
        let (ones, carry) = add_third(half_add(above.0, below.0), beside.0);
        let (some_twos, some_fours) = add_third(half_add(above.1, below.1), beside.1);
        let (twos, more_fours) = half_add(some_twos, carry);
        let (fours, eights) = half_add(some_fours, more_fours);
        self.of_low_bits(0, alive, ones, twos)
            ^ fours & self.of_low_bits(4, alive, ones, twos)
            ^ eights & self.of_cell(8, alive)
    }
}

#[inline(always)]
pub(super) fn step<V: Vector, const NEIGHBOURS: u16>(alive: Rows<V>, verdict: &impl Verdict) -> Rows<V> {
    let zero = V::splat(0);
    // What each row adds to the count of the row below it, of itself, and of the row above it.
    let [mut downward, mut beside, mut upward] = [[[zero; 4]; 2]; 3];
    for (v, row) in alive.into_iter().enumerate() {
        let (west, east) = (row.shl(1), row.shr(1));
        let sides = half_add(west, east);
        (beside[0][v], beside[1][v]) = sides;
        ((downward[0][v], downward[1][v]), (upward[0][v], upward[1][v])) = match NEIGHBOURS {
            MOORE => (add_third(sides, row), add_third(sides, row)),
            HEXAGONAL => (half_add(west, row), half_add(row, east)),
            _ => ((row, zero), (row, zero)),
        };
    }
    let (over, under) = ([above(downward[0]), above(downward[1])], [below(upward[0]), below(upward[1])]);
    let mut next = alive;
    for v in 0..4 {
        next[v] = verdict.lives(
            alive[v],
            (over[0][v], over[1][v]),
            (beside[0][v], beside[1][v]),
            (under[0][v], under[1][v]),
        );
    }
    next
}
