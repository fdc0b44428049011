//! Outer-totalistic rules: add up the neighbours in binary, then decide from the bits of the count.

use lifeworks_rule::transition::{HEXAGONAL, MOORE};

use super::square::{above, below};
use super::{Conway, Rows};
use crate::simd::{Bits, Vector};

/// A number from 0 to 3 in each cell: its ones and its twos.
pub(crate) type Sum<B> = (B, B);

#[inline(always)]
pub(crate) fn half_add<B: Bits>(a: B, b: B) -> Sum<B> {
    (a ^ b, a & b)
}

#[inline(always)]
pub(crate) fn full_add<B: Bits>(a: B, b: B, c: B) -> Sum<B> {
    if B::HAS_TERNARY {
        return (B::ternary::<0x96>(a, b, c), B::ternary::<0xE8>(a, b, c));
    }
    // By way of the half sum, which callers often need as well.
    let (ones, twos) = half_add(a, b);
    (ones ^ c, twos | ones & c)
}

/// Three cells in a line through the one being decided.
#[derive(Clone, Copy)]
pub(crate) struct Line<B> {
    pub(crate) middle: B,
    /// The sum of the outer two.
    pub(crate) ends: Sum<B>,
    pub(crate) all: Sum<B>,
}

impl<B: Bits> Line<B> {
    #[inline(always)]
    pub(crate) fn new(first: B, middle: B, last: B) -> Self {
        Self { middle, ends: half_add(first, last), all: full_add(first, last, middle) }
    }
}

/// Decides a cell's fate from its own line, and its live neighbours in the lines on either side.
pub(crate) trait Verdict {
    fn lives<B: Bits>(&self, before: Sum<B>, own: Line<B>, after: Sum<B>) -> B;
}

impl Verdict for Conway {
    #[inline(always)]
    fn lives<B: Bits>(&self, before: Sum<B>, own: Line<B>, after: Sum<B>) -> B {
        if B::HAS_TERNARY {
            // All nine cells add up to 3, or to 4 with a live one. The two tables come from a search.
            let (ones, carry) = full_add(before.0, after.0, own.all.0);
            let (twos, fours) = full_add(before.1, after.1, own.all.1);
            let three_or_four = B::ternary::<0x61>(B::ternary::<0x16>(fours, carry, ones), fours, twos);
            return three_or_four & (own.middle | ones);
        }
        // The count is 2 or 3 exactly when one of its four twos is set.
        let (ones, carry) = full_add(before.0, after.0, own.ends.0);
        let odd_twos = (before.1 ^ after.1) ^ (own.ends.1 ^ carry);
        let one_pair_has_any = (before.1 | after.1) ^ (own.ends.1 | carry);
        (ones | own.middle) & odd_twos & one_pair_has_any
    }
}

/// Any verdict, as an exclusive or of products of the bits of the count, each with a factor that depends on the cell.
#[derive(Clone, Copy)]
pub(crate) struct Polynomial {
    /// For each product, bit 0 is its factor for a dead cell and bit 1 that for a live one.
    pub(super) factors: [u8; 13],
}

impl Polynomial {
    /// `totals` has a bit for each count that gives birth, then for each that gives survival.
    pub(super) fn new(totals: [u16; 2]) -> Self {
        let lives = |count: usize| (totals[0] >> count & 1 | (totals[1] >> count & 1) << 1) as u8;
        let factor = |product: usize| {
            (0..=product).filter(|subset| subset & !product == 0).fold(0, |sum, count| sum ^ lives(count))
        };
        Self { factors: std::array::from_fn(factor) }
    }

    /// A factor is one of the [`factor_planes`]. Loading it by index leaves the logic units free for the rest.
    #[inline(always)]
    pub(super) fn factor<B: Bits>(&self, product: usize, planes: &[B; 4]) -> B {
        planes[usize::from(self.factors[product] % 4)]
    }

    /// The part for the counts from `count` to `count + 3`.
    #[inline(always)]
    pub(super) fn of_low_bits<B: Bits>(&self, count: usize, planes: &[B; 4], ones: B, twos: B) -> B {
        let low = self.factor(count, planes) ^ ones & self.factor(count + 1, planes);
        low ^ twos & (self.factor(count + 2, planes) ^ ones & self.factor(count + 3, planes))
    }

    /// The part for the counts up to 7.
    #[inline(always)]
    pub(super) fn of_three_bits<B: Bits>(&self, planes: &[B; 4], ones: B, twos: B, fours: B) -> B {
        self.of_low_bits(0, planes, ones, twos) ^ fours & self.of_low_bits(4, planes, ones, twos)
    }

    /// The whole of it, for counts up to 12.
    #[inline(always)]
    pub(super) fn of_four_bits<B: Bits>(&self, planes: &[B; 4], [ones, twos, fours, eights]: [B; 4]) -> B {
        let from_eight = self.of_low_bits(8, planes, ones, twos) ^ fours & self.factor(12, planes);
        self.of_three_bits(planes, ones, twos, fours) ^ eights & from_eight
    }
}

/// No cells, the dead ones, the live ones, and all.
#[inline(always)]
pub(super) fn factor_planes<B: Bits>(alive: B) -> [B; 4] {
    let all = B::splat(u32::MAX);
    [B::splat(0), alive ^ all, alive, all]
}

/// Makes them those of other cells. In a loop this spares storing the two that never change.
#[inline(always)]
pub(super) fn refresh_factor_planes<B: Bits>(planes: &mut [B; 4], alive: B) {
    [_, planes[1], planes[2], _] = factor_planes(alive);
}

impl Verdict for Polynomial {
    #[inline(always)]
    fn lives<B: Bits>(&self, before: Sum<B>, own: Line<B>, after: Sum<B>) -> B {
        let planes = &factor_planes(own.middle);
        let (ones, carry) = full_add(before.0, after.0, own.ends.0);
        let (some_twos, some_fours) = full_add(before.1, after.1, own.ends.1);
        let (twos, more_fours) = half_add(some_twos, carry);
        let (fours, eights) = half_add(some_fours, more_fours);
        self.of_three_bits(planes, ones, twos, fours) ^ eights & self.factor(8, planes)
    }
}

#[inline(always)]
pub(super) fn step<V: Vector, const NEIGHBOURS: u16>(alive: Rows<V>, verdict: &impl Verdict) -> Rows<V> {
    let zero = V::splat(0);
    let mut lines = [Line::new(zero, zero, zero); 4];
    // What each row adds to the count of the row below it, and of the row above it.
    let [mut downward, mut upward] = [[[zero; 4]; 2]; 2];
    for (v, row) in alive.into_iter().enumerate() {
        let (west, east) = (row.shl(1), row.shr(1));
        lines[v] = Line::new(west, row, east);
        ((downward[0][v], downward[1][v]), (upward[0][v], upward[1][v])) = match NEIGHBOURS {
            MOORE => (lines[v].all, lines[v].all),
            HEXAGONAL => (half_add(west, row), half_add(row, east)),
            _ => ((row, zero), (row, zero)),
        };
    }
    let (over, under) = ([above(downward[0]), above(downward[1])], [below(upward[0]), below(upward[1])]);
    let mut next = alive;
    for v in 0..4 {
        next[v] = verdict.lives((over[0][v], over[1][v]), lines[v], (under[0][v], under[1][v]));
    }
    next
}
