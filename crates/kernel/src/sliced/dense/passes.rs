//! One trip along a row, and the rules that take their neighbours straight from it.

use crate::Simd;
use crate::simd::{Job, Vector};
use crate::sliced::adder::{Polynomial, factor_planes, full_add, half_add, refresh_factor_planes};
use crate::sliced::tilings::Hexagons;

/// The columns that a pass writes: each `period`th from `first`, up to the ghosts at the far end.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) first: usize,
    pub(super) period: usize,
    pub(super) ghosts: usize,
}

/// Writes some columns of the next generation of the middle row.
pub(super) trait Pass: Send + Sync {
    fn run<V: Vector>(&self, rows: [&[u32]; 3], target: &mut [u32], columns: Columns);
}

/// A [`Pass`] of any type. Each is compiled apart from the sweep, and linked only where a plan can hold it.
pub(super) trait AnyPass: Send + Sync {
    fn run_with(&self, simd: Simd, rows: &[&[u32]; 3], target: &mut [u32], columns: Columns);
}

impl<P: Pass> AnyPass for P {
    fn run_with(&self, simd: Simd, rows: &[&[u32]; 3], target: &mut [u32], columns: Columns) {
        simd.run(Trip(self, rows, target, columns));
    }
}

struct Trip<'a, P>(&'a P, &'a [&'a [u32]; 3], &'a mut [u32], Columns);

impl<P: Pass> Job for Trip<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.0.run::<V>(*self.1, self.2, self.3);
    }
}

/// How far a neighbour is to the right, and how far down.
pub(super) type Offset = (isize, isize);

/// A cell's fate from its [`factor_planes`] and `N` neighbours.
pub(super) trait Formula<const N: usize>: Copy + Send + Sync {
    fn lives<V: Vector>(&self, planes: &[V; 4], neighbours: [V; N]) -> V;
}

/// A formula, and where its neighbours are.
pub(super) struct Gather<F, const N: usize>(pub(super) F, pub(super) [Offset; N]);

impl<F: Formula<N>, const N: usize> Pass for Gather<F, N> {
    #[inline(always)]
    fn run<V: Vector>(
        &self,
        rows: [&[u32]; 3],
        target: &mut [u32],
        Columns { first, period, ghosts }: Columns,
    ) {
        // With slices of one length, one check of the bounds does for all.
        let (formula, words) = (self.0, target.len() - (first + ghosts) * V::LANES);
        let (own, target) = (&rows[1][first * V::LANES..][..words], &mut target[first * V::LANES..][..words]);
        let mut sources = [own; N];
        for (source, (dx, dy)) in sources.iter_mut().zip(self.1) {
            *source = &rows[(1 + dy) as usize][first.wrapping_add_signed(dx) * V::LANES..][..words];
        }
        let (mut at, mut planes) = (0, factor_planes(V::splat(0)));
        while at < words {
            let own = V::load(&own[at..]);
            refresh_factor_planes(&mut planes, own);
            let mut neighbours = [own; N];
            for i in 0..N {
                neighbours[i] = V::load(&sources[i][at..]);
            }
            formula.lives(&planes, neighbours).store(&mut target[at..]);
            at += period * V::LANES;
        }
    }
}

/// Any function of three neighbours, which stand for the bits of a count.
#[derive(Clone, Copy)]
pub(super) struct AnyThree(pub(super) Polynomial);

impl Formula<3> for AnyThree {
    #[inline(always)]
    fn lives<V: Vector>(&self, planes: &[V; 4], [a, b, c]: [V; 3]) -> V {
        self.0.of_three_bits(planes, a, b, c)
    }
}

impl Formula<6> for Polynomial {
    #[inline(always)]
    fn lives<V: Vector>(&self, planes: &[V; 4], [a, b, c, d, e, f]: [V; 6]) -> V {
        let (first, second) = (full_add(a, b, c), full_add(d, e, f));
        let (ones, carry) = half_add(first.0, second.0);
        let (twos, fours) = full_add(first.1, second.1, carry);
        self.of_three_bits(planes, ones, twos, fours)
    }
}

impl Pass for Hexagons {
    #[inline(always)]
    fn run<V: Vector>(&self, [up, middle, down]: [&[u32]; 3], target: &mut [u32], _: Columns) {
        let (rule, mut planes, words) = (*self, factor_planes(V::splat(0)), target.len());
        let (up, middle, down) = (&up[..words], &middle[..words], &down[..words]);
        let (here, right) = (V::LANES, 2 * V::LANES);
        for left in (0..words - right).step_by(V::LANES) {
            let end = left + 3 * V::LANES;
            let (up, middle, down) = (&up[left..end], &middle[left..end], &down[left..end]);
            refresh_factor_planes(&mut planes, V::load(&middle[here..]));
            let ring = [
                V::load(&up[here..]),
                V::load(&middle[right..]),
                V::load(&down[right..]),
                V::load(&down[here..]),
                V::load(middle),
                V::load(up),
            ];
            rule.decide(&planes, ring).store(&mut target[left..end][here..]);
        }
    }
}
