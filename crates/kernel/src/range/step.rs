//! One generation of a range rule. The loops are plain, and the compiler turns them into vector code.

use std::ops::Range;

use lifeworks_rule::transition::Parity;
use num_traits::{PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::crop::{Block, Tallies};
use super::{Area, Counter};
use crate::simd::{Job, Vector};
use crate::sliced::{age, in_state_one};
use crate::{MAX_PLANES, bits_at};

/// An integer wide enough to tell all of a rule's counts apart.
pub(super) trait Count: PrimInt + WrappingAdd + WrappingSub + WrappingMul + 'static {
    /// The running sums of the bits of each byte.
    const BIT_SUMS: &[[Self; 8]; 256];

    fn wrapped(value: u32) -> Self;
}

macro_rules! counts {
    ($($integer:ty),+) => {$(
        impl Count for $integer {
            const BIT_SUMS: &[[Self; 8]; 256] = &{
                let (mut sums, mut at) = ([[0; 8]; 256], 0usize);
                while at < 8 * 256 {
                    sums[at / 8][at % 8] = ((at / 8) & ((2 << (at % 8)) - 1)).count_ones() as Self;
                    at += 1;
                }
                sums
            };

            #[inline(always)]
            fn wrapped(value: u32) -> Self {
                value as Self
            }
        }
    )+};
}
counts!(u8, u16, u32);

pub(super) struct Step<'a, T> {
    pub(super) counter: &'a Counter,
    pub(super) area: &'a Area,
    pub(super) cells: &'a mut [u32],
    /// That of the area's top-left cell.
    pub(super) parity: Parity,
    pub(super) sums: &'a mut Vec<T>,
    pub(super) tallies: &'a mut Tallies,
}

impl<T: Count> Job for Step<'_, T> {
    type Output = ();

    /// Advances each stretch of rows that can see a cell. Each loop that unrolls when a number is known has its own
    /// choice of that number, so that the copies add up and do not multiply.
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let (area, reach, planes) = (self.area, self.counter.reach(), self.counter.layout.planes);
        let Area { plane_words, row_words, .. } = *area;
        let block = Block { cells: self.cells, plane_words, row_words, margin_words: area.words.start };
        let Some(cropped) = self.counter.crop.rows(block, self.parity.odd_generation, self.tallies) else {
            return;
        };
        let mut stretch: Option<Range<usize>> = None;
        let rows = cropped.end + reach;
        for y in cropped.start - reach..=rows {
            // Only a stretch out of sight of all later rows may be written, since they are still to be read.
            if let Some(done) = stretch.take_if(|stretch| y == rows || y >= stretch.end + 2 * reach) {
                let done = done.start.max(cropped.start)..done.end.min(cropped.end);
                if !done.is_empty() {
                    self.advance_rows::<V>(done);
                }
            }
            if y < rows && (self.is_occupied(y, 0) || (1..planes).any(|plane| self.is_occupied(y, plane))) {
                stretch =
                    Some(stretch.map_or(y.saturating_sub(reach), |stretch| stretch.start)..y + reach + 1);
            }
        }
    }
}

impl<T: Count> Step<'_, T> {
    #[inline(always)]
    fn advance_rows<V: Vector>(&mut self, rows: Range<usize>) {
        let (area, reach, planes) = (self.area, self.counter.reach(), self.counter.layout.planes);
        let seen = rows.start - reach..rows.end + reach;
        match planes {
            1 => self.unpack::<V>(seen, 1),
            _ => self.unpack::<V>(seen, planes),
        }
        for &stride in &area.plan.strides[usize::from(area.sums_as_it_unpacks)..] {
            running_sums(self.sums, stride);
        }
        match area.words.len() {
            1 => self.decide::<V, 32>(rows, planes),
            _ => self.decide::<V, 64>(rows, planes),
        }
    }

    #[inline(always)]
    fn is_occupied(&self, y: usize, plane: usize) -> bool {
        let Area { row_words, plane_words, ref seen, .. } = *self.area;
        let row = &self.cells[plane * plane_words + y * row_words..];
        row.iter().zip(seen).any(|(cells, seen)| cells & seen != 0)
    }

    /// Fills `sums` with what each cell of some rows counts for, or with the running sums of that.
    #[inline(always)]
    fn unpack<V: Vector>(&mut self, rows: Range<usize>, planes: usize) {
        let Area { row_words, plane_words, row_length, .. } = *self.area;
        let padding = self.area.plan.padding;
        // The last word of a row overhangs into the next row, which is written later.
        self.sums.resize(padding + rows.len() * row_length + 32, T::zero());
        self.sums[..padding].fill(T::zero());
        let left = 32 * self.area.words.start as isize - self.counter.reach() as isize;
        let (cells, sums, weights) =
            (&*self.cells, &mut self.sums[padding..], &self.counter.state_weights[..]);
        let (plain, mut sum) = (self.counter.is_plain, T::zero());
        for (row, y) in rows.enumerate() {
            for word in 0..row_length.div_ceil(32) {
                let state = &mut [0; MAX_PLANES][..planes];
                for (p, bits) in state.iter_mut().enumerate() {
                    *bits = bits_at(
                        &cells[p * plane_words + y * row_words..][..row_words],
                        left + 32 * word as isize,
                    );
                }
                let target = &mut sums[row * row_length + 32 * word..][..32];
                if self.area.sums_as_it_unpacks {
                    let in_row = u32::MAX >> (32 - (row_length - 32 * word).min(32));
                    sum = sum_along(in_state_one(state) & in_row, sum, target);
                } else if plain {
                    widen(V::bits_to_bytes(in_state_one(state)), target);
                } else {
                    widen(weigh(state, weights), target);
                }
            }
        }
    }

    /// Counts the cells of some rows, and writes their next states.
    #[inline(always)]
    fn decide<V: Vector, const N: usize>(&mut self, rows: Range<usize>, planes: usize) {
        let (area, counter, cells, sums) = (self.area, self.counter, &mut *self.cells, &self.sums[..]);
        let [birth, survival] = &counter.verdicts[usize::from(self.parity.odd_generation)];
        for (row, y) in rows.enumerate() {
            let by_x = counter.orientation_at[usize::from(self.parity.odd_y) ^ ((y - area.rows.start) % 2)];
            let [even, odd] = [by_x[usize::from(self.parity.odd_x)], by_x[usize::from(!self.parity.odd_x)]];
            for chunk in 0..32 * area.words.len() / N {
                let sums = &sums[row * area.row_length + chunk * N..];
                let mut counts = count::<T, N>(sums, &area.plan.terms[even]);
                if odd != even {
                    let others = count::<T, N>(sums, &area.plan.terms[odd]);
                    for i in 0..N {
                        counts[i] = if i % 2 == 0 { counts[i] } else { others[i] };
                    }
                }
                for (word, counts) in counts.as_chunks().0.iter().enumerate() {
                    let (born, survives) = (within::<T, V>(counts, birth), within::<T, V>(counts, survival));
                    let at = y * area.row_words + area.words.start + chunk * N / 32 + word;
                    let lives = born & !cells[at] | survives & cells[at];
                    match planes {
                        1 => cells[at] = lives,
                        _ => age_word(
                            &mut cells[at..],
                            area.plane_words,
                            planes,
                            lives,
                            counter.state_weights.len() as u16,
                        ),
                    }
                }
            }
        }
    }
}

/// Applies the verdict to the first word of each plane. It has no use for vectors, so all kernels share one copy.
#[inline(never)]
pub(super) fn age_word(cells: &mut [u32], plane_words: usize, planes: usize, lives: u32, states: u16) {
    let state = &mut [0; MAX_PLANES][..planes];
    state.iter_mut().enumerate().for_each(|(p, bits)| *bits = cells[p * plane_words]);
    age(state, lives, states);
    state.iter().enumerate().for_each(|(p, bits)| cells[p * plane_words] = *bits);
}

#[inline(always)]
fn widen<T: Count>(values: [u8; 32], target: &mut [T]) {
    for (wide, value) in target.iter_mut().zip(values) {
        *wide = T::wrapped(value.into());
    }
}

/// Fills `target` with the running sums of `bits`, from `sum` on, and gives the last.
#[inline(always)]
fn sum_along<T: Count>(bits: u32, sum: T, target: &mut [T]) -> T {
    if bits == 0 {
        target.fill(sum);
        return sum;
    }
    for (byte, target) in target.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let before = sum.wrapping_add(&T::wrapped((bits & ((1 << (8 * byte)) - 1)).count_ones()));
        *target = T::BIT_SUMS[usize::from((bits >> (8 * byte)) as u8)];
        for sum in target {
            *sum = sum.wrapping_add(&before);
        }
    }
    sum.wrapping_add(&T::wrapped(bits.count_ones()))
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
        let offsets = offsets.iter().map(|&offset| &sums[offset..offset + N]);
        match *weight {
            1 => add_all(&mut counts, offsets, |count, sum| count.wrapping_add(sum)),
            -1 => add_all(&mut counts, offsets, |count, sum| count.wrapping_sub(sum)),
            weight => add_all(&mut counts, offsets, |count, sum| {
                count.wrapping_add(&sum.wrapping_mul(&T::wrapped(weight as u32)))
            }),
        }
    }
    counts
}

#[inline(always)]
fn add_all<'a, T: Count, const N: usize>(
    counts: &mut [T; N],
    terms: impl Iterator<Item = &'a [T]>,
    add: impl Fn(T, &T) -> T,
) {
    for term in terms {
        for (count, sum) in counts.iter_mut().zip(term) {
            *count = add(*count, sum);
        }
    }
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
