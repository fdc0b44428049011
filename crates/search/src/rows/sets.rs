//! Sets of rows as bit sets, and the two that the rule defines: the rows that can go below two others, and the rows
//! that those two can become.
//!
//! Bit 0 of a row is the column at the mirror, or at one edge. A set has a bit for each row: the row's low six
//! cells choose the bit in a word, and its other cells choose the word. The rule looks only one column aside, so
//! each set is put together from small tables for the low and the high columns, and none is stored whole.

use std::ops::RangeInclusive;

use crate::Symmetry;
use crate::local_rule::LocalRule;
use crate::numbers::bits;

pub(super) type Row = u16;

/// The words of a set are then the bits of one word.
pub(crate) const MAX_COLUMNS: u32 = 12;
/// The columns that choose a bit in a word.
const LOW: u32 = 6;

/// The rows in one word of a set.
pub(super) fn rows_in(index: usize, word: u64) -> impl Iterator<Item = Row> {
    bits(word).map(move |bit| (index << LOW | bit) as Row)
}

/// The word that a row is in, and its bit.
pub(super) fn place(row: Row) -> (usize, u64) {
    (usize::from(row >> LOW), 1 << (row % 64))
}

/// `count` cells of a row, from column `first`.
#[inline(always)]
fn field(row: Row, first: u32, count: u32) -> usize {
    usize::from(row) >> first & ((1 << count) - 1)
}

/// The rule on three rows, a column at a time.
struct Stepper {
    /// By three cells from each row, the top row's lowest.
    lives: [bool; 512],
    symmetry: Symmetry,
    columns: u32,
}

impl Stepper {
    /// The next generation of the middle row in these columns. `None` if a cell is born beyond an edge.
    fn step(&self, rows: [usize; 3], columns: RangeInclusive<i32>) -> Option<usize> {
        // Columns -2 and -1 come first.
        let [above, middle, below] = rows.map(|row| match self.symmetry {
            Symmetry::Odd => row << 2 | row & 2,
            Symmetry::Even => row << 2 | (row & 1) << 1,
            Symmetry::Gutter => row << 2 | row & 1,
            _ => row << 2,
        });
        let is_mirrored = matches!(self.symmetry, Symmetry::Odd | Symmetry::Even);
        let mut next = 0;
        for column in columns.filter(|&column| column >= 0 || !is_mirrored) {
            let three = |row: usize| row >> (column + 1) & 7;
            if self.lives[three(above) | three(middle) << 3 | three(below) << 6] {
                next |= (0..self.columns as i32).contains(&column).then(|| 1 << column)?;
            }
        }
        Some(next)
    }

    /// For `count` cells of two rows from column `first`, and each outcome in `columns`, the rows below that give it.
    /// Each of 64 rows is `below(bit)`.
    fn sources(
        &self,
        (first, count): (u32, u32),
        columns: RangeInclusive<i32>,
        outcomes: u32,
        below: impl Fn(usize) -> usize,
    ) -> Vec<u64> {
        let mut sets = vec![0; 1 << (2 * count + outcomes)];
        for pair in 0..1 << (2 * count) {
            let (above, middle) = (pair >> count << first, (pair % (1 << count)) << first);
            for bit in (0..64).filter(|&bit| below(bit) >> self.columns == 0) {
                if let Some(next) = self.step([above, middle, below(bit)], columns.clone()) {
                    sets[pair << outcomes | next >> (*columns.start()).max(0)] |= 1 << bit;
                }
            }
        }
        sets
    }
}

pub(super) struct Sets {
    /// In a set.
    pub words: usize,
    /// The columns from the seventh on.
    high: u32,
    /// The low cells of the rows below that give the right cells in columns up to 2, and in 3 and 4.
    sources_up_to_2: Vec<u64>,
    sources_3_and_4: Vec<u64>,
    /// The same for columns 5 and 6, for each way that the row below can have columns 6 and 7.
    sources_5_and_6: Vec<[u64; 4]>,
    /// The words whose rows give the right cells from column 7 on.
    sources_from_7: Vec<u64>,
    /// What two rows can become in the low columns, for each way that the row below can have columns 5 and 6.
    low_images: Vec<[u64; 4]>,
    /// And in the high ones.
    high_images: Vec<[u64; 4]>,
}

impl Sets {
    pub fn new(rule: &LocalRule, columns: u32, symmetry: Symmetry) -> Self {
        let stepper = Stepper { lives: rule.lives, symmetry, columns };
        let high = columns.saturating_sub(LOW);
        let last = MAX_COLUMNS as i32;
        let by_word = [0, 1, 2, 3].map(|word| stepper.sources((4, 4), 5..=6, 2, |bit| word << LOW | bit));
        let mut sets = Self {
            words: 1 << high,
            high,
            sources_up_to_2: stepper.sources((0, 4), -1..=2, 3, |bit| bit),
            sources_3_and_4: stepper.sources((2, 4), 3..=4, 2, |bit| bit),
            sources_5_and_6: (0..1 << 10).map(|index| by_word.each_ref().map(|sets| sets[index])).collect(),
            sources_from_7: stepper.sources((LOW, high), 7..=last, high, |word| word << LOW),
            low_images: vec![[0; 4]; 1 << 14],
            high_images: vec![[0; 4]; 1 << (2 * high + 2)],
        };
        sets.fill_low_images(columns.min(LOW + 1), &stepper);
        for (pair, images) in sets.high_images.iter_mut().enumerate() {
            let (above, middle) = (pair >> (high + 1) << 5, (pair % (2 << high)) << 5);
            for below in (0..2 << high).map(|cells| cells << 5) {
                if let Some(next) = stepper.step([above, middle, below], 6..=last) {
                    images[below >> 5 & 3] |= 1 << (next >> LOW);
                }
            }
        }
        sets
    }

    fn fill_low_images(&mut self, columns: u32, stepper: &Stepper) {
        // There are two million cases, so each is two look-ups: columns up to 2, and 3 to 5.
        let table = |first: u32, count: u32, columns: RangeInclusive<i32>| -> Vec<u8> {
            let rows = |index: usize| [2, 1, 0].map(|row| ((index >> (row * count)) % (1 << count)) << first);
            let next = |index| stepper.step(rows(index), columns.clone()).map_or(64, |next| next as u8);
            (0..1 << (3 * count)).map(next).collect()
        };
        let (inner, outer) = (table(0, 4, -1..=2), table(2, 5, 3..=5));
        for above in 0..1 << columns {
            for middle in 0..1 << columns {
                let inner = &inner[(field(above, 0, 4) << 4 | field(middle, 0, 4)) << 4..][..16];
                let outer = &outer[(field(above, 2, 5) << 5 | field(middle, 2, 5)) << 5..][..32];
                let images = &mut self.low_images[usize::from(above << 7 | middle)];
                for below in 0..1 << columns {
                    let next = inner[field(below, 0, 4)] | outer[field(below, 2, 5)];
                    images[field(below, 5, 2)] |= 1u64.unbounded_shl(next.into());
                }
            }
        }
    }

    /// The rows below `above` and `middle` that turn `middle` into `next`: the words that may hold any.
    #[inline(always)]
    pub fn sources(&self, above: Row, middle: Row, next: Row) -> impl Iterator<Item = (usize, u64)> {
        let pair = |first: u32, count: u32| field(above, first, count) << count | field(middle, first, count);
        let low = self.sources_up_to_2[pair(0, 4) << 3 | field(next, 0, 3)]
            & self.sources_3_and_4[pair(2, 4) << 2 | field(next, 3, 2)];
        let seam = &self.sources_5_and_6[pair(4, 4) << 2 | field(next, 5, 2)];
        let words = self.sources_from_7[pair(LOW, self.high) << self.high | usize::from(next >> 7)];
        bits(words).map(move |word| (word, low & seam[word % 4]))
    }

    /// Adds to a set all that `middle` can become below `above`.
    #[inline(always)]
    pub fn add_images(&self, above: Row, middle: Row, set: &mut [u64]) {
        let low = &self.low_images[field(above, 0, 7) << 7 | field(middle, 0, 7)];
        let high = &self.high_images[usize::from(above >> 5) << (self.high + 1) | usize::from(middle >> 5)];
        for (index, word) in set.iter_mut().enumerate() {
            for seam in 0..4 {
                *word |= low[seam] & (high[seam] >> index & 1).wrapping_neg();
            }
        }
    }
}
