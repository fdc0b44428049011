//! Rules that count eight neighbours. The sum of a column of three cells serves three cells in turn.

use super::passes::{Columns, Pass};
use crate::simd::Vector;
use crate::sliced::adder::{Line, Polynomial, Verdict};

impl Pass for Polynomial {
    #[inline(always)]
    fn run<V: Vector>(&self, rows: [&[u32]; 3], target: &mut [u32], _: Columns) {
        count_row::<V>(rows, target, self);
    }
}

#[inline(always)]
fn column<V: Vector>([up, middle, down]: [&[u32]; 3], at: usize) -> Line<V> {
    Line::new(V::load(&up[at..]), V::load(&middle[at..]), V::load(&down[at..]))
}

/// An outer-totalistic rule, on rows with one ghost.
#[inline(always)]
pub(super) fn count_row<V: Vector>(rows: [&[u32]; 3], target: &mut [u32], verdict: &impl Verdict) {
    // Unrolled, because the compiler would otherwise move the columns from register to register.
    const UNROLL: usize = 4;
    let mut last = (column::<V>(rows, 0), column::<V>(rows, V::LANES));
    let words = target.len() - 2 * V::LANES;
    let (target, unrolled) = (&mut target[V::LANES..][..words], words - words % (UNROLL * V::LANES));
    step_columns::<V, UNROLL>(rows, 2 * V::LANES, &mut target[..unrolled], &mut last, verdict);
    step_columns::<V, 1>(rows, 2 * V::LANES + unrolled, &mut target[unrolled..], &mut last, verdict);
}

/// `left` and `here` are the two columns before word `start` of the rows.
#[inline(always)]
fn step_columns<V: Vector, const UNROLL: usize>(
    [up, middle, down]: [&[u32]; 3],
    start: usize,
    target: &mut [u32],
    (left, here): &mut (Line<V>, Line<V>),
    verdict: &impl Verdict,
) {
    let words = UNROLL * V::LANES;
    let rows = up[start..]
        .chunks_exact(words)
        .zip(middle[start..].chunks_exact(words))
        .zip(down[start..].chunks_exact(words));
    for (target, ((up, middle), down)) in target.chunks_exact_mut(words).zip(rows) {
        for i in 0..UNROLL {
            let right = column::<V>([up, middle, down], i * V::LANES);
            verdict.lives(left.all, *here, right.all).store(&mut target[i * V::LANES..]);
            (*left, *here) = (*here, right);
        }
    }
}
