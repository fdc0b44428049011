//! Margolus blocks and partitioned automata: bring the four bits of each group to one place in four planes, and
//! replace them all at once.

use lifeworks_rule::transition::{Margolus, Parity, Partitioned, Replacements};

use super::square::{above, below};
use super::{EVEN_COLUMNS, Rows};
use crate::simd::Vector;

/// A table from four bits `a`, `b`, `c` and `d` to four others. Each of those is `w ^ c·x ^ d·y ^ c·d·z`, where `w`
/// to `z` are among the sixteen functions of `a` and `b`. These are their numbers.
struct Replacer([[u8; 4]; 4]);

impl Replacer {
    fn new(table: &Replacements) -> Self {
        // Whether an output has the product of these inputs among its terms.
        let has_term = |output: usize, inputs: usize| {
            (0..16)
                .filter(|subset| subset & !inputs == 0)
                .fold(0, |sum, value| sum ^ table[value] >> output & 1)
        };
        let function =
            |output: usize, high: usize| (0..4).map(|low| has_term(output, 4 * high + low) << low).sum();
        Self(std::array::from_fn(|output| std::array::from_fn(|high| function(output, high))))
    }

    #[inline(always)]
    fn apply<V: Vector>(&self, [a, b, c, d]: [V; 4]) -> [V; 4] {
        let mut functions = [V::splat(0); 16];
        for (bit, term) in [V::splat(u32::MAX), a, b, a & b].into_iter().enumerate() {
            for lower in 0..1 << bit {
                functions[lower | 1 << bit] = functions[lower] ^ term;
            }
        }
        let mut outputs = [a; 4];
        for (output, &[w, x, y, z]) in outputs.iter_mut().zip(&self.0) {
            let without_d = functions[usize::from(w % 16)] ^ c & functions[usize::from(x % 16)];
            *output = without_d ^ d & (functions[usize::from(y % 16)] ^ c & functions[usize::from(z % 16)]);
        }
        outputs
    }
}

pub(crate) struct Blocks {
    rule: Margolus,
    replacers: [Replacer; 2],
}

/// Takes the top and bottom rows of two rows of blocks to the planes of NW, SW, NE and SE, or back. The first row of
/// blocks is then in the even columns, and the second in the odd ones.
#[inline(always)]
fn regrouped<V: Vector>([top, bottom, next_top, next_bottom]: [V; 4]) -> [V; 4] {
    let upper = (top.shr(1) ^ next_top) & V::splat(EVEN_COLUMNS);
    let lower = (bottom.shr(1) ^ next_bottom) & V::splat(EVEN_COLUMNS);
    [top ^ upper.shl(1), bottom ^ lower.shl(1), next_top ^ upper, next_bottom ^ lower]
}

impl Blocks {
    pub(crate) fn new(rule: &Margolus) -> Self {
        Self { rule: rule.clone(), replacers: rule.tables.each_ref().map(Replacer::new) }
    }

    #[inline(always)]
    pub(super) fn step<V: Vector>(&self, cells: Rows<V>, parity: Parity) -> Rows<V> {
        // Where the square starts in the middle of a block, its first column or row is left out.
        let (skips_column, skips_row) = self.rule.place(parity);
        let mut rows = if skips_row { below(cells) } else { cells };
        if skips_column {
            rows = [rows[0].shr(1), rows[1].shr(1), rows[2].shr(1), rows[3].shr(1)];
        }
        let [nw, sw, ne, se] = regrouped(rows);
        let [nw, ne, sw, se] = self.replacers[usize::from(parity.odd_generation)].apply([nw, ne, sw, se]);
        rows = regrouped([nw, sw, ne, se]);
        if skips_column {
            rows = [rows[0].shl(1), rows[1].shl(1), rows[2].shl(1), rows[3].shl(1)];
        }
        if skips_row { above(rows) } else { rows }
    }
}

pub(crate) struct Particles {
    replacers: [Replacer; 2],
    replaces_first: bool,
}

impl Particles {
    pub(crate) fn new(rule: &Partitioned) -> Self {
        Self { replacers: rule.tables.each_ref().map(Replacer::new), replaces_first: rule.replaces_first }
    }

    #[inline(always)]
    pub(super) fn step<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity) {
        let [south, west, north, east] = planes else { return };
        for is_replacing in [self.replaces_first, !self.replaces_first] {
            if is_replacing {
                let replacer = &self.replacers[usize::from(parity.odd_generation)];
                for v in 0..4 {
                    [south[v], west[v], north[v], east[v]] =
                        replacer.apply([south[v], west[v], north[v], east[v]]);
                }
            } else {
                (*south, *north) = (below(*north), above(*south));
                for v in 0..4 {
                    (west[v], east[v]) = (east[v].shl(1), west[v].shr(1));
                }
            }
        }
    }
}
