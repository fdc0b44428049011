//! Triangles that count nine or twelve of those that touch them. Each shares two sums with the next that points the
//! same way.

use super::passes::{Columns, Pass};
use crate::simd::Vector;
use crate::sliced::adder::{Polynomial, Sum, factor_planes, full_add, half_add, refresh_factor_planes};

/// For every other column of a row with two ghosts. It counts the outer six, and one or both of the other groups.
#[derive(Clone, Copy)]
pub(super) struct ManyTriangles<const EDGES: bool, const OPPOSITE: bool> {
    verdict: Polynomial,
    /// Most rules let nothing live with eight or more neighbours, which spares part of the verdict.
    lives_in_a_crowd: bool,
    points_down: bool,
}

/// The row beyond a triangle's base, its own, and that beyond its tip.
type Rows<'a> = [&'a [u32]; 3];

impl<const EDGES: bool, const OPPOSITE: bool> ManyTriangles<EDGES, OPPOSITE> {
    pub(super) fn new(totals: [u16; 2], points_down: bool) -> Self {
        let lives_in_a_crowd = (totals[0] | totals[1]) >> 8 != 0;
        Self { verdict: Polynomial::new(totals), lives_in_a_crowd, points_down }
    }

    /// What a column adds to the count of a triangle beside it.
    #[inline(always)]
    fn near<V: Vector>([base, own, tip]: Rows, column: usize) -> Sum<V> {
        let at = column * V::LANES;
        let (base, tip) = (V::load(&base[at..]), V::load(&tip[at..]));
        if EDGES { full_add(base, tip, V::load(&own[at..])) } else { half_add(base, tip) }
    }

    /// The same, for a triangle two columns away.
    #[inline(always)]
    fn far<V: Vector>([base, own, _]: Rows, column: usize) -> Sum<V> {
        let at = column * V::LANES;
        half_add(V::load(&own[at..]), if OPPOSITE { V::load(&base[at..]) } else { V::splat(0) })
    }

    #[inline(always)]
    fn decide<V: Vector>(&self, planes: &[V; 4], count @ [ones, twos, fours, eights]: [V; 4]) -> V {
        let verdict = &self.verdict;
        if !self.lives_in_a_crowd {
            verdict.of_three_bits(planes, ones, twos, fours).without(eights)
        } else if EDGES && OPPOSITE {
            verdict.of_four_bits(planes, count)
        } else {
            verdict.of_three_bits(planes, ones, twos, fours)
                ^ eights & (verdict.factor(8, planes) ^ ones & verdict.factor(9, planes))
        }
    }
}

impl<const EDGES: bool, const OPPOSITE: bool> Pass for ManyTriangles<EDGES, OPPOSITE> {
    #[inline(always)]
    fn run<V: Vector>(
        &self,
        [up, own, down]: [&[u32]; 3],
        target: &mut [u32],
        Columns { first, .. }: Columns,
    ) {
        let (rule, zero, words) = (*self, V::splat(0), target.len());
        let (base, tip) = if rule.points_down { (up, down) } else { (down, up) };
        let rows @ [base, own, tip] = [&base[..words], &own[..words], &tip[..words]];
        let (mut far_left, mut left) = (Self::far::<V>(rows, first - 2), Self::near::<V>(rows, first - 1));
        let (mut here, mut planes) = (Self::far::<V>(rows, first), factor_planes(zero));
        for at in (first * V::LANES..words - 2 * V::LANES).step_by(2 * V::LANES) {
            let end = at + 3 * V::LANES;
            let rows @ [base, own, tip] = [&base[at..end], &own[at..end], &tip[at..end]];
            refresh_factor_planes(&mut planes, V::load(own));
            let (right, far_right) = (Self::near::<V>(rows, 1), Self::far::<V>(rows, 2));
            let (near_ones, near_carry) = full_add(left.0, right.0, V::load(if EDGES { base } else { tip }));
            let (ones, far_carry, carry) = if EDGES && OPPOSITE {
                let (far_ones, far_carry) = full_add(far_left.0, far_right.0, V::load(tip));
                (near_ones ^ far_ones, far_carry, near_ones & far_ones)
            } else {
                let (ones, far_carry) = full_add(far_left.0, far_right.0, near_ones);
                (ones, far_carry, zero)
            };
            let near_twos = full_add(left.1, right.1, near_carry);
            let far_twos =
                if OPPOSITE { full_add(far_left.1, far_right.1, far_carry) } else { (far_carry, zero) };
            let (twos, carry) = full_add(near_twos.0, carry, far_twos.0);
            let (fours, eights) = full_add(near_twos.1, far_twos.1, carry);
            rule.decide(&planes, [ones, twos, fours, eights]).store(&mut target[at..end]);
            (far_left, here, left) = (here, far_right, right);
        }
    }
}
