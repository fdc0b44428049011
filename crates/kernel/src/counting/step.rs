//! One generation of a counting rule. The loops are plain, and the compiler turns them into vector code.

use lifeworks_rule::law::Phase;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::{Area, Counter};
use crate::simd::{Job, Vector};
use crate::sliced::{age, in_state_one};
use crate::{MAX_PLANES, bits_at};

/// An integer wide enough to tell all of a rule's counts apart.
pub(super) trait Count: PrimInt + WrappingAdd + WrappingSub + WrappingMul + 'static {
    fn wrapped(value: u32) -> Self;
}

impl<T: PrimInt + WrappingAdd + WrappingSub + WrappingMul + 'static> Count for T
where
    u32: AsPrimitive<T>,
{
    #[inline(always)]
    fn wrapped(value: u32) -> Self {
        value.as_()
    }
}

pub(super) struct Step<'a, T> {
    pub(super) counter: &'a Counter,
    pub(super) area: &'a Area,
    pub(super) cells: &'a mut [u32],
    /// That of the area's top-left cell.
    pub(super) phase: Phase,
    pub(super) sums: &'a mut Vec<T>,
}

impl<T: Count> Job for Step<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        self.unpack::<V>();
        for &stride in &self.area.plan.strides {
            running_sums(self.sums, stride);
        }
        if self.area.words.len() == 1 { self.decide::<V, 32>() } else { self.decide::<V, 64>() }
    }
}

impl<T: Count> Step<'_, T> {
    /// Fills `sums` with what each cell counts for.
    #[inline(always)]
    fn unpack<V: Vector>(&mut self) {
        let Area { row_words, plane_words, row_length, .. } = *self.area;
        let (padding, rows) = (self.area.plan.padding, plane_words / row_words);
        // The last word of a row overhangs into the next row, which is written later.
        self.sums.resize(padding + rows * row_length + 32, T::zero());
        self.sums[..padding].fill(T::zero());
        let left = 32 * self.area.words.start as isize - self.counter.reach() as isize;
        let (planes, weights) = (self.counter.layout.planes, &self.counter.state_weights);
        let plain = weights[1] == 1 && weights[2..].iter().all(|&weight| weight == 0);
        for y in 0..rows {
            for x in (0..row_length).step_by(32) {
                let state = &mut [0; MAX_PLANES][..planes];
                for (p, bits) in state.iter_mut().enumerate() {
                    *bits = bits_at(
                        &self.cells[p * plane_words + y * row_words..][..row_words],
                        left + x as isize,
                    );
                }
                let values =
                    if plain { V::bits_to_bytes(in_state_one(state)) } else { weigh(state, weights) };
                for (sum, value) in self.sums[padding + y * row_length + x..][..32].iter_mut().zip(values) {
                    *sum = T::wrapped(value.into());
                }
            }
        }
    }

    /// Counts `N` cells at a time, and writes their next states.
    #[inline(always)]
    fn decide<V: Vector, const N: usize>(&mut self) {
        let (area, counter) = (self.area, self.counter);
        let [birth, survival] = &counter.verdicts[usize::from(self.phase.odd_generation)];
        for (row, y) in area.rows.clone().enumerate() {
            let by_x = counter.orientation_at[usize::from(self.phase.odd_y) ^ (row % 2)];
            let [even, odd] = [by_x[usize::from(self.phase.odd_x)], by_x[usize::from(!self.phase.odd_x)]];
            for x in (0..32 * area.words.len()).step_by(N) {
                let sums = &self.sums[row * area.row_length + x..];
                let mut counts = count::<T, N>(sums, &area.plan.terms[even]);
                if odd != even {
                    let others = count::<T, N>(sums, &area.plan.terms[odd]);
                    for i in 0..N {
                        counts[i] = if i % 2 == 0 { counts[i] } else { others[i] };
                    }
                }
                for (word, counts) in counts.as_chunks().0.iter().enumerate() {
                    let (born, survives) = (within::<T, V>(counts, birth), within::<T, V>(counts, survival));
                    let at = y * area.row_words + area.words.start + x / 32 + word;
                    let lives = born & !self.cells[at] | survives & self.cells[at];
                    if counter.layout.planes == 1 {
                        self.cells[at] = lives;
                        continue;
                    }
                    let state = &mut [0; MAX_PLANES][..counter.layout.planes];
                    state
                        .iter_mut()
                        .enumerate()
                        .for_each(|(p, bits)| *bits = self.cells[p * area.plane_words + at]);
                    age(state, lives, counter.state_weights.len() as u16);
                    state
                        .iter()
                        .enumerate()
                        .for_each(|(p, bits)| self.cells[p * area.plane_words + at] = *bits);
                }
            }
        }
    }
}

fn weigh(state: &[u32], weights: &[u8]) -> [u8; 32] {
    let state_at = |x: usize| state.iter().rev().fold(0, |high, bits| high << 1 | (bits >> x & 1) as usize);
    std::array::from_fn(|x| weights[state_at(x)])
}

#[inline(always)]
fn running_sums<T: Count>(values: &mut [T], stride: usize) {
    if stride <= 2 {
        for first in 0..stride {
            let mut sum = T::zero();
            for value in values[first..].iter_mut().step_by(stride) {
                sum = sum.wrapping_add(value);
                *value = sum;
            }
        }
        return;
    }
    // Whole vectors at a time, since a stride is at least a row of a square.
    for start in (stride..values.len() - 31).step_by(32) {
        let before = *values[start - stride..].first_chunk::<32>().expect("in range");
        for (value, before) in values[start..start + 32].iter_mut().zip(before) {
            *value = value.wrapping_add(&before);
        }
    }
}

#[inline(always)]
fn count<T: Count, const N: usize>(sums: &[T], terms: &[(i32, Vec<usize>)]) -> [T; N] {
    let mut counts = [T::zero(); N];
    for (weight, offsets) in terms {
        let mut group = [T::zero(); N];
        for &offset in offsets {
            for (total, sum) in group.iter_mut().zip(&sums[offset..offset + N]) {
                *total = total.wrapping_add(sum);
            }
        }
        for (count, total) in counts.iter_mut().zip(group) {
            *count = count.wrapping_add(&total.wrapping_mul(&T::wrapped(*weight as u32)));
        }
    }
    counts
}

#[inline(always)]
fn within<T: Count, V: Vector>(counts: &[T; 32], ranges: &[(u32, u32)]) -> u32 {
    let mut bits = 0;
    for &(start, extent) in ranges {
        let mut flags = [0; 32];
        for (flag, count) in flags.iter_mut().zip(counts) {
            *flag = if count.wrapping_sub(&T::wrapped(start)) <= T::wrapped(extent) { u8::MAX } else { 0 };
        }
        bits |= V::bytes_to_bits(&flags);
    }
    bits
}
