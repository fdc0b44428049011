//! Birth and survival on triangles, on the tripod, and on hexagons whose neighbours' arrangement matters.

use lifeworks_rule::transition::{Parity, RangeRule, TRIPOD, Transitions, TriangleGroups};

use super::adder::{Polynomial, factor_planes, full_add, half_add};
use super::plane::Plane;
use super::{Core, EVEN_COLUMNS};
use crate::simd::{Bits, Vector};

/// Birth and survival on one of these.
pub(crate) enum Tiling {
    Triangles(Triangles),
    Tripod(Tripod),
    Hexagons(Hexagons),
}

impl Tiling {
    /// For even and odd generations. `None` unless both are a tripod's or isotropic on hexagons, and one has no [`Core`]
    /// that counts.
    pub(crate) fn of_hexagons(cores: &[Transitions; 2]) -> Option<[Self; 2]> {
        let tiling =
            |core| Tripod::new(core).map(Self::Tripod).or_else(|| Hexagons::new(core).map(Self::Hexagons));
        cores.iter().find(|core| matches!(Core::new(core), Core::Any(_)))?;
        Some([tiling(&cores[0])?, tiling(&cores[1])?])
    }

    /// The same, if the rule counts triangles that touch.
    pub(crate) fn of_triangles(range_rule: &RangeRule) -> Option<[Self; 2]> {
        Some([Triangles::new(range_rule, false)?, Triangles::new(range_rule, true)?].map(Self::Triangles))
    }

    /// Plain arrays need no instruction set from their callers, so there this is compiled once.
    #[inline(always)]
    pub(super) fn lives<V: Vector>(&self, alive: Plane<V>, parity: Parity) -> Plane<V> {
        if V::HAS_SHUFFLE { self.lives_inline(alive, parity) } else { self.lives_apart(alive, parity) }
    }

    #[inline(never)]
    fn lives_apart<V: Vector>(&self, alive: Plane<V>, parity: Parity) -> Plane<V> {
        self.lives_inline(alive, parity)
    }

    #[inline(always)]
    fn lives_inline<V: Vector>(&self, alive: Plane<V>, parity: Parity) -> Plane<V> {
        match self {
            Self::Triangles(triangles) => triangles.lives(alive, parity),
            Self::Tripod(tripod) => tripod.lives(alive),
            Self::Hexagons(hexagons) => hexagons.lives(alive),
        }
    }
}

/// Triangles that count some of those that touch them.
pub(crate) struct Triangles {
    pub(super) groups: TriangleGroups,
    /// As [`Polynomial::new`] takes them.
    pub(super) totals: [u16; 2],
    verdict: Polynomial,
    /// Whether they point down where x + y is odd.
    pub(super) is_turned: bool,
}

impl Triangles {
    /// `None` for any other neighbourhood, or if any state but 1 counts.
    pub(super) fn new(range_rule: &RangeRule, odd_generation: bool) -> Option<Self> {
        let [even, odd] = range_rule.orientations() else { return None };
        let (groups, is_turned) = [(even, false), (odd, true)]
            .into_iter()
            .find_map(|(weights, is_turned)| Some((TriangleGroups::of(weights)?, is_turned)))?;
        let totals = range_rule.verdicts(odd_generation).each_ref().map(|counts| {
            (0..=groups.count()).filter(|&count| counts.contains(count.into())).map(|count| 1 << count).sum()
        });
        crate::range::is_plain(range_rule).then(|| Self {
            groups,
            totals,
            verdict: Polynomial::new(totals),
            is_turned,
        })
    }

    #[inline(always)]
    fn lives<V: Vector>(&self, alive: Plane<V>, parity: Parity) -> Plane<V> {
        let first_row = EVEN_COLUMNS << u32::from(parity.odd_x ^ parity.odd_y ^ self.is_turned);
        let (even_rows, odd_rows) = (V::splat(first_row), V::splat(!first_row));
        let points_down = Plane([even_rows, odd_rows, even_rows, odd_rows]);
        let (over, under, none) = (alive.north(), alive.south(), (Plane::splat(0), Plane::splat(0)));
        let (odd, both) = half_add(over, under);
        // The row beyond a triangle's base is above it if it points down, and the one beyond its tip below.
        let (base, tip) = (under ^ odd & points_down, over ^ odd & points_down);
        let edges = if self.groups.edges { full_add(alive.west(1), alive.east(1), base) } else { none };
        let opposite = if self.groups.opposite { full_add(base.west(2), base.east(2), tip) } else { none };
        let (verdict, planes) = (&self.verdict, &factor_planes(alive));
        if !self.groups.outer {
            let (ones, carry) = half_add(edges.0, opposite.0);
            let (twos, fours) = full_add(edges.1, opposite.1, carry);
            return verdict.of_three_bits(planes, ones, twos, fours);
        }
        let (ones, first_carry) = full_add(odd.west(1), odd.east(1), alive.west(2));
        let (ones, second_carry) = full_add(ones, alive.east(2), edges.0);
        let (ones, third_carry) = half_add(ones, opposite.0);
        let outer = full_add(both.west(1), both.east(1), first_carry);
        let inner = full_add(edges.1, opposite.1, second_carry);
        let (twos, carry) = full_add(outer.0, inner.0, third_carry);
        let (fours, eights) = full_add(outer.1, inner.1, carry);
        verdict.of_four_bits(planes, [ones, twos, fours, eights])
    }
}

/// Hexagons that count N, W and SE.
pub(crate) struct Tripod(Polynomial);

impl Tripod {
    fn new(transitions: &Transitions) -> Option<Self> {
        transitions.totals(TRIPOD).map(Polynomial::new).map(Self)
    }

    #[inline(always)]
    fn lives<V: Vector>(&self, alive: Plane<V>) -> Plane<V> {
        let (ones, twos) = full_add(alive.north(), alive.west(1), alive.south().east(1));
        self.0.of_low_bits(0, &factor_planes(alive), ones, twos)
    }
}

/// Any isotropic rule on hexagons, as a sum of thirteen terms: one for each arrangement of six neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Hexagons(Polynomial);

impl Hexagons {
    /// The bits of a table index for N, E, SE, S, W and NW, and for the cell itself.
    const RING: [u16; 6] = [128, 8, 1, 2, 32, 256];
    const OWN: u16 = 16;
    /// For each term, a ring that has it and none of those after it: 0, 1, 2p, 2o, 4p, 5, 6, 4o, 2m, 3p, 4m, 3o and 3m.
    const ARRANGEMENTS: [u8; 13] = [
        0b000000, 0b000001, 0b001001, 0b000011, 0b011011, 0b011111, 0b111111, 0b001111, 0b000101, 0b010101,
        0b010111, 0b000111, 0b001011,
    ];

    /// `None` unless the rule is isotropic on hexagons.
    pub(super) fn new(transitions: &Transitions) -> Option<Self> {
        let mut rule = Self(Polynomial::new([0; 2]));
        for (term, ring) in Self::ARRANGEMENTS.into_iter().enumerate() {
            let around: u16 =
                (0..6).filter(|place| ring >> place & 1 == 1).map(|place| Self::RING[place]).sum();
            for (own, index) in [around, around | Self::OWN].into_iter().enumerate() {
                rule.0.factors[term] |= u8::from(rule.get(index) != transitions.get(index)) << own;
            }
        }
        (Transitions::from_fn(|index| rule.get(index)) == *transitions).then_some(rule)
    }

    fn get(&self, index: u16) -> bool {
        let cell = |bit| u32::from(index & bit != 0);
        self.decide(&factor_planes(cell(Self::OWN)), Self::RING.map(cell)) & 1 == 1
    }

    /// From a cell's [`factor_planes`], and its neighbours clockwise from N.
    #[inline(always)]
    pub(super) fn decide<B: Bits>(&self, planes: &[B; 4], [a, b, c, d, e, f]: [B; 6]) -> B {
        let terms = &self.0;
        // The counts of the two tripods tell all apart but 2o from 2p, 3o from 3m, and 4o from 4p.
        let (first, second) = (full_add(a, c, e), full_add(b, d, f));
        let ((one_odd, both_odd), (one_high, both_high)) =
            (half_add(first.0, second.0), half_add(first.1, second.1));
        // Those differ in this: at least two of the three opposite pairs disagree.
        let (one_pair, two_pairs) = half_add(a ^ d, b ^ e);
        let lopsided = two_pairs | one_pair.without(one_odd);
        let mut sums = [a; 3];
        for (sum, term) in sums.iter_mut().zip([0, 4, 8]) {
            *sum = terms.factor(term, planes)
                ^ one_odd & terms.factor(term + 1, planes)
                ^ both_odd & terms.factor(term + 2, planes);
        }
        let on_both_tripods = one_odd & (first.0 ^ first.1);
        let if_one_high =
            sums[2] ^ on_both_tripods & terms.factor(11, planes) ^ terms.factor(12, planes).without(lopsided);
        sums[0]
            ^ lopsided & terms.factor(3, planes)
            ^ both_high & (sums[1] ^ lopsided & terms.factor(7, planes))
            ^ one_high & if_one_high
    }

    #[inline(always)]
    fn lives<V: Vector>(&self, alive: Plane<V>) -> Plane<V> {
        let (over, under) = (alive.north(), alive.south());
        self.decide(
            &factor_planes(alive),
            [over, alive.east(1), under.east(1), under, alive.west(1), over.west(1)],
        )
    }
}

#[cfg(test)]
mod tests {
    use lifeworks_rule::transition::TransitionFunction;
    use lifeworks_rule::{Parts, Rule};

    use super::*;

    /// Every isotropic rule is a sum of these, so none falls back to being looked up.
    #[test]
    fn each_arrangement_of_hexagons_has_its_terms() {
        for arrangement in "0 1 2o 2m 2p 3o 3m 3p 4o 4m 4p 5 6".split(' ') {
            for text in [format!("B{arrangement}/SH"), format!("B/S{arrangement}H")] {
                let rule: Rule = text.parse().unwrap();
                let TransitionFunction::Binary(cores) = Parts::of(&rule).transition else { panic!("{text}") };
                assert!(cores.iter().all(|core| Hexagons::new(core).is_some()), "{text}");
            }
        }
    }
}
