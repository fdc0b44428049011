//! Birth and survival on triangles, on the tripod, and on hexagons whose neighbours' arrangement matters.

use lifeworks_rule::transition::{HEXAGONAL, Parity, RangeRule, TRIPOD, Transitions, TriangleGroups};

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
    groups: TriangleGroups,
    verdict: Polynomial,
    /// Whether they point down where x + y is odd.
    is_turned: bool,
}

impl Triangles {
    /// `None` for any other neighbourhood, or if any state but 1 counts.
    fn new(range_rule: &RangeRule, odd_generation: bool) -> Option<Self> {
        let [even, odd] = range_rule.orientations() else { return None };
        let (groups, is_turned) = [(even, false), (odd, true)]
            .into_iter()
            .find_map(|(weights, is_turned)| Some((TriangleGroups::of(weights)?, is_turned)))?;
        let totals = range_rule.verdicts(odd_generation).each_ref().map(|counts| {
            (0..=groups.count()).filter(|&count| counts.contains(count.into())).map(|count| 1 << count).sum()
        });
        crate::range::is_plain(range_rule).then(|| Self {
            groups,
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
        let from_eight = verdict.of_low_bits(8, planes, ones, twos) ^ fours & verdict.factor(12, planes);
        verdict.of_three_bits(planes, ones, twos, fours) ^ eights & from_eight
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

/// Any isotropic rule on hexagons: a verdict on the count, which two kinds of arrangement may overturn.
pub(crate) struct Hexagons {
    by_count: Polynomial,
    /// By the count's two low bits.
    if_on_a_tripod: Polynomial,
    if_facing: Polynomial,
}

/// What tells the arrangements of six neighbours apart. Of 2, 3 or 4 that are not side by side, just one of the last
/// two is true.
struct Arrangement<B> {
    ones: B,
    twos: B,
    fours: B,
    /// One tripod is empty or full: 2m, 3p and 4m.
    on_a_tripod: B,
    /// At least two of the three opposite pairs agree: 2p, 3m and 4p.
    facing: B,
}

impl<B: Bits> Arrangement<B> {
    /// The neighbours go clockwise.
    #[inline(always)]
    fn of([a, b, c, d, e, f]: [B; 6]) -> Self {
        let (first, second) = (full_add(a, c, e), full_add(b, d, f));
        let (ones, carry) = half_add(first.0, second.0);
        let (twos, fours) = full_add(first.1, second.1, carry);
        // Of the other counts this leaves in only 5, whose low bits those three do not have.
        let has_letters = twos ^ fours;
        let on_a_tripod = has_letters.without((first.0 ^ first.1) & (second.0 ^ second.1));
        Self { ones, twos, fours, on_a_tripod, facing: has_letters.without(full_add(a ^ d, b ^ e, c ^ f).1) }
    }
}

impl Hexagons {
    /// The bits of a table index for N, E, SE, S, W and NW, and for the cell itself.
    const RING: [u16; 6] = [128, 8, 1, 2, 32, 256];
    const OWN: u16 = 16;

    /// `None` unless the rule is isotropic on hexagons.
    fn new(transitions: &Transitions) -> Option<Self> {
        let arrangement = |index: u16| Arrangement::of(Self::RING.map(|bit| u32::from(index & bit != 0)));
        let (mut by_count, mut overturned) = ([0u16; 2], [[0u16; 2]; 2]);
        for index in 0..512u16 {
            let (count, own) = ((index & HEXAGONAL).count_ones(), usize::from(index & Self::OWN != 0));
            let side_by_side: u16 = Self::RING[..count as usize].iter().sum();
            let usual = transitions.get(side_by_side | index & Self::OWN);
            by_count[own] |= u16::from(usual) << count;
            let kind = usize::from(arrangement(index).facing != 0);
            overturned[kind][own] |= u16::from(transitions.get(index) != usual) << (count % 4);
        }
        let [if_on_a_tripod, if_facing] = overturned.map(Polynomial::new);
        let rule = Self { by_count: Polynomial::new(by_count), if_on_a_tripod, if_facing };
        let rebuilt = Transitions::from_fn(|index| {
            rule.decide(u32::from(index & Self::OWN != 0), arrangement(index)) & 1 == 1
        });
        (rebuilt == *transitions).then_some(rule)
    }

    #[inline(always)]
    fn decide<B: Bits>(
        &self,
        own: B,
        Arrangement { ones, twos, fours, on_a_tripod, facing }: Arrangement<B>,
    ) -> B {
        let planes = &factor_planes(own);
        self.by_count.of_three_bits(planes, ones, twos, fours)
            ^ on_a_tripod & self.if_on_a_tripod.of_low_bits(0, planes, ones, twos)
            ^ facing & self.if_facing.of_low_bits(0, planes, ones, twos)
    }

    #[inline(always)]
    fn lives<V: Vector>(&self, alive: Plane<V>) -> Plane<V> {
        let (over, under) = (alive.north(), alive.south());
        self.decide(
            alive,
            Arrangement::of([over, alive.east(1), under.east(1), under, alive.west(1), over.west(1)]),
        )
    }
}
