//! Larger than Life's usual square neighbourhood, counted on whole bit planes.
//!
//! A count is a binary number with a plane for each bit. First each cell adds up the cells beside it. Then
//! those sums are added down the rows by doubling: the sum of 2n rows is that of n rows, plus the same n rows
//! further down. Rows lie one after another in memory, so a row further down is just a later address.

use lifeworks_rule::transition::RangeRule;

use super::crop::{Block, Crop, Tallies};
use super::step::age_word;
use crate::MAX_PLANES;
use crate::simd::{Job, MAX_LANES, Vector};
use crate::sliced::{age, full_add, half_add, in_state_one};

/// The cells beside a word must lie in the next word.
const MAX_REACH: usize = 31;
/// Bits in the count of a row, and of the whole square.
const ROW_BITS: usize = 6;
const COUNT_BITS: usize = 12;
/// Words in the tallest window, and room for the last vectors to overhang.
const STRIP: usize = 2 * 128 + 4 * MAX_LANES;

/// One bit of a number for each cell, a row after another.
type Strip = [u32; STRIP];

/// Where things are among the strips. The last is never written.
const ROW_SUMS: usize = COUNT_BITS;
const ZERO: usize = ROW_SUMS + ROW_BITS;

#[repr(align(64))]
pub(crate) struct Strips {
    /// The live cells of each word, and of the words to its left and right.
    left: Strip,
    middle: Strip,
    right: Strip,
    numbers: [Strip; ZERO + 1],
    /// With more than two states, the cells in state 1, laid out as they came.
    live: [u32; 2 * STRIP],
    tallies: Tallies,
}

impl Default for Strips {
    fn default() -> Self {
        Self {
            left: [0; STRIP],
            middle: [0; STRIP],
            right: [0; STRIP],
            numbers: [[0; STRIP]; ZERO + 1],
            live: [0; 2 * STRIP],
            tallies: Tallies::default(),
        }
    }
}

pub(crate) struct Moore {
    reach: usize,
    states: u16,
    crop: Crop,
    /// For even and odd generations, birth and survival: the counts at which the verdict flips.
    flips: [[Vec<u32>; 2]; 2],
}

/// The strips that hold a number: the first, and how many.
type Number = (usize, usize);

fn bits_in(most: usize) -> usize {
    most.ilog2() as usize + 1
}

impl Moore {
    /// `None` unless every cell of the square counts once if it is in state 1, the middle perhaps aside.
    pub(crate) fn new(range_rule: &RangeRule, reach: usize) -> Option<Self> {
        let [weights] = range_rule.orientations() else { return None };
        let own = weights.iter().find(|&(dx, dy, _)| (dx, dy) == (0, 0)).map_or(0, |(.., weight)| weight);
        let others = weights.iter().filter(|&(dx, dy, weight)| (dx, dy) != (0, 0) && weight == 1).count();
        let cells = (2 * reach + 1).pow(2);
        let flips = |odd: bool| {
            [0, 1].map(|state| {
                let ends = range_rule.verdicts(odd)[state]
                    .ranges()
                    .iter()
                    .flat_map(|range| [*range.start(), range.end() + 1]);
                // Here a live cell always counts itself once.
                let counts = ends.map(|count| count + state as i64 * (1 - i64::from(own)));
                counts.filter(|&count| count <= cells as i64).map(|count| count.max(0) as u32).collect()
            })
        };
        (super::is_plain(range_rule) && reach <= MAX_REACH && others + 1 == cells).then(|| Self {
            reach,
            states: range_rule.state_weights().len() as u16,
            crop: Crop::new(range_rule, reach),
            flips: [false, true].map(flips),
        })
    }
}

/// One generation of a square, with `WORDS` 1; or with 2, of a window whose rows have a word more on each side.
pub(crate) struct Step<'a, const WORDS: usize> {
    pub(crate) rule: &'a Moore,
    pub(crate) cells: &'a mut [u32],
    pub(crate) planes: usize,
    pub(crate) odd_generation: bool,
    pub(crate) strips: &'a mut Strips,
}

impl<const WORDS: usize> Job for Step<'_, WORDS> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let (reach, plane_words) = (self.rule.reach, self.cells.len() / self.planes);
        let (row_words, margin_words) = (Self::ROW_WORDS, Self::MARGIN_WORDS);
        let block = Block { cells: self.cells, plane_words, row_words, margin_words };
        let Some(rows) = self.rule.crop.rows(block, self.odd_generation, &mut self.strips.tallies) else {
            return;
        };
        let (top, height, side) = (rows.start, rows.len(), 2 * reach + 1);
        self.unpack(top - reach, height + 2 * reach, plane_words);

        let (words, row_sums) = ((height + 2 * reach) * WORDS, (ROW_SUMS, bits_in(side)));
        if row_sums.1 <= 4 {
            add_across::<V, 4>(self.strips, reach, words);
        } else {
            add_across::<V, ROW_BITS>(self.strips, reach, words);
        }
        let (mut sum, mut summed) = (row_sums, 1);
        for bit in (0..side.ilog2()).rev() {
            for (addend, more) in [(sum, summed), (row_sums, side >> bit & 1)] {
                if more > 0 {
                    let (bits, words) =
                        (bits_in((summed + more) * side), (height + side - summed - more) * WORDS);
                    add_down::<V>(&mut self.strips.numbers, sum, addend, summed * WORDS, bits, words);
                    (sum, summed) = ((0, bits), summed + more);
                }
            }
        }
        let flips = &self.rule.flips[usize::from(self.odd_generation)];
        decide::<V>(self.strips, flips, sum.1, reach * WORDS, height * WORDS);
        self.write::<V>(top, height, plane_words);
    }
}

impl<const WORDS: usize> Step<'_, WORDS> {
    const MARGIN_WORDS: usize = WORDS - 1;
    const ROW_WORDS: usize = WORDS + 2 * Self::MARGIN_WORDS;

    #[inline(always)]
    fn unpack(&mut self, top: usize, rows: usize, plane_words: usize) {
        let span = top * Self::ROW_WORDS..(top + rows) * Self::ROW_WORDS;
        let mut live = &self.cells[span.clone()];
        if self.planes > 1 {
            let masked = &mut self.strips.live[..span.len()];
            masked.copy_from_slice(live);
            for plane in self.cells.chunks_exact(plane_words).skip(1) {
                masked
                    .iter_mut()
                    .zip(&plane[span.clone()])
                    .for_each(|(live, &higher)| *live = in_state_one(&[*live, higher]));
            }
            live = masked;
        }
        if WORDS == 1 {
            // Nothing writes the sides of a square, and garbage there spoils only its border.
            return self.strips.middle[..rows].copy_from_slice(live);
        }
        for (offset, strip) in
            [&mut self.strips.left, &mut self.strips.middle, &mut self.strips.right].into_iter().enumerate()
        {
            for (words, row) in strip.chunks_exact_mut(WORDS).zip(live.chunks_exact(Self::ROW_WORDS)) {
                words.copy_from_slice(&row[offset..offset + WORDS]);
            }
        }
    }

    #[inline(always)]
    fn write<V: Vector>(&mut self, top: usize, height: usize, plane_words: usize) {
        let span = top * Self::ROW_WORDS..(top + height) * Self::ROW_WORDS;
        let lives = self.strips.numbers[0][..height * WORDS].chunks_exact(WORDS);
        let rows = if self.planes == 1 { &mut self.cells[span.clone()] } else { &mut self.strips.live[..] };
        for (row, lives) in rows.chunks_exact_mut(Self::ROW_WORDS).zip(lives) {
            row[Self::MARGIN_WORDS..][..WORDS].copy_from_slice(lives);
        }
        if self.planes == 1 {
            return;
        }
        // Whole rows are aged, since the margins are of no more use.
        let in_vectors = span.len() / V::LANES * V::LANES;
        for at in (0..in_vectors).step_by(V::LANES) {
            let state = &mut [V::splat(0); MAX_PLANES][..self.planes];
            for (p, bits) in state.iter_mut().enumerate() {
                *bits = V::load(&self.cells[p * plane_words + span.start + at..]);
            }
            age(state, V::load(&self.strips.live[at..]), self.rule.states);
            for (p, bits) in state.iter().enumerate() {
                bits.store(&mut self.cells[p * plane_words + span.start + at..]);
            }
        }
        for at in in_vectors..span.len() {
            let cells = &mut self.cells[span.start + at..];
            age_word(cells, plane_words, self.planes, self.strips.live[at], self.rule.states);
        }
    }
}

/// Fills the row sums.
#[inline(always)]
fn add_across<V: Vector, const BITS: usize>(strips: &mut Strips, reach: usize, words: usize) {
    for at in (0..words).step_by(V::LANES) {
        let (left, right) = (V::load(&strips.left[at..]), V::load(&strips.right[at..]));
        let middle = V::load(&strips.middle[at..]);
        let mut sum = [V::splat(0); BITS];
        sum[0] = middle;
        for by in 1..reach as u32 + 1 {
            let mut carry;
            (sum[0], carry) =
                full_add(middle.shl(by) | left.shr(32 - by), middle.shr(by) | right.shl(32 - by), sum[0]);
            for bit in &mut sum[1..] {
                (*bit, carry) = half_add(*bit, carry);
            }
        }
        for (bit, strip) in sum.into_iter().zip(&mut strips.numbers[ROW_SUMS..]) {
            bit.store(&mut strip[at..]);
        }
    }
}

/// Makes the first `bits` strips the sum of `upper`, and `lower` from `offset` words on. Going forward, it can
/// overwrite either. Two vectors at a time, since each carry waits for the last.
#[inline(always)]
fn add_down<V: Vector>(
    numbers: &mut [Strip; ZERO + 1],
    upper: Number,
    lower: Number,
    offset: usize,
    bits: usize,
    words: usize,
) {
    for at in (0..words).step_by(2 * V::LANES) {
        let mut carry = [V::splat(0); 2];
        for bit in 0..bits.min(COUNT_BITS) {
            let strip = |(first, count): Number| if bit < count { (first + bit).min(ZERO) } else { ZERO };
            let upper = &numbers[strip(upper)][at..][..2 * V::LANES];
            let lower = &numbers[strip(lower)][at + offset..][..2 * V::LANES];
            let first = full_add(V::load(upper), V::load(lower), carry[0]);
            let second = full_add(V::load(&upper[V::LANES..]), V::load(&lower[V::LANES..]), carry[1]);
            carry = [first.1, second.1];
            first.0.store(&mut numbers[bit][at..]);
            second.0.store(&mut numbers[bit][at + V::LANES..]);
        }
    }
}

/// Replaces the lowest bit of each count by the verdict. The cells start `offset` words on.
#[inline(always)]
fn decide<V: Vector>(strips: &mut Strips, flips: &[Vec<u32>; 2], bits: usize, offset: usize, words: usize) {
    for at in (0..words).step_by(2 * V::LANES) {
        let mut verdicts = [[V::splat(0); 2]; 2];
        for (verdict, flips) in verdicts.iter_mut().zip(flips) {
            for &flip in flips {
                let mut at_least = [V::splat(u32::MAX); 2];
                for (bit, strip) in strips.numbers[..bits].iter().enumerate() {
                    // The carry out of the count, plus the complement of the threshold, plus one.
                    let complement = V::splat((flip >> bit & 1).wrapping_sub(1));
                    for (v, at_least) in at_least.iter_mut().enumerate() {
                        *at_least = full_add(V::load(&strip[at + v * V::LANES..]), complement, *at_least).1;
                    }
                }
                *verdict = [verdict[0] ^ at_least[0], verdict[1] ^ at_least[1]];
            }
        }
        for (v, at) in [at, at + V::LANES].into_iter().enumerate() {
            let alive = V::load(&strips.middle[at + offset..]);
            (verdicts[0][v].without(alive) | verdicts[1][v] & alive).store(&mut strips.numbers[0][at..]);
        }
    }
}
