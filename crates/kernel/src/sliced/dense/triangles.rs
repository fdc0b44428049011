//! Triangles that count all twelve that touch them. Each shares two sums with the next that points the same way.

use super::passes::{Columns, Pass};
use crate::simd::Vector;
use crate::sliced::adder::{Polynomial, factor_planes, full_add, half_add};

/// For every other column of a row with two ghosts.
pub(super) struct AllTriangles {
    verdict: Polynomial,
    /// Most rules let nothing live with eight or more neighbours, which spares a third of the verdict.
    lives_in_a_crowd: bool,
    points_down: bool,
}

impl AllTriangles {
    pub(super) fn new(totals: [u16; 2], points_down: bool) -> Self {
        Self {
            verdict: Polynomial::new(totals),
            lives_in_a_crowd: (totals[0] | totals[1]) >> 8 != 0,
            points_down,
        }
    }
}

impl Pass for AllTriangles {
    #[inline(always)]
    fn run<V: Vector>(&self, [up, own, down]: [&[u32]; 3], target: &mut [u32], columns: Columns) {
        let Self { verdict, lives_in_a_crowd, points_down } = *self;
        // The rows beyond the triangle's base and beyond its tip.
        let (base, tip) = if points_down { (up, down) } else { (down, up) };
        let at = columns.first * V::LANES;
        let [far, near] = [at - 2 * V::LANES, at - V::LANES];
        let mut far_left = half_add(V::load(&own[far..]), V::load(&base[far..]));
        let mut left = full_add(V::load(&own[near..]), V::load(&base[near..]), V::load(&tip[near..]));
        let mut here = half_add(V::load(&own[at..]), V::load(&base[at..]));

        let words = target.len() - at;
        let (own, base, tip) = (&own[at..][..words], &base[at..][..words], &tip[at..][..words]);
        let (target, mut at) = (&mut target[at..], 0);
        while at + 3 * V::LANES <= words {
            let [near, far] = [at + V::LANES, at + 2 * V::LANES];
            let (own_cells, base_cells, tip_cells) =
                (&own[at..far + V::LANES], &base[at..far + V::LANES], &tip[at..far + V::LANES]);
            let (near, far) = (near - at, far - at);
            let right = full_add(
                V::load(&own_cells[near..]),
                V::load(&base_cells[near..]),
                V::load(&tip_cells[near..]),
            );
            let (near_ones, carry) = full_add(left.0, right.0, V::load(base_cells));
            let near_twos = full_add(left.1, right.1, carry);
            let far_right = half_add(V::load(&own_cells[far..]), V::load(&base_cells[far..]));
            let (far_ones, carry) = full_add(far_left.0, far_right.0, V::load(tip_cells));
            let far_twos = full_add(far_left.1, far_right.1, carry);
            let (ones, carry) = half_add(near_ones, far_ones);
            let (twos, carry) = full_add(near_twos.0, far_twos.0, carry);
            let (fours, eights) = full_add(near_twos.1, far_twos.1, carry);
            let planes = &factor_planes(V::load(own_cells));
            let next = if lives_in_a_crowd {
                verdict.of_four_bits(planes, [ones, twos, fours, eights])
            } else {
                verdict.of_three_bits(planes, ones, twos, fours).without(eights)
            };
            next.store(&mut target[at..]);
            (far_left, here, left) = (here, far_right, right);
            at += 2 * V::LANES;
        }
    }
}
