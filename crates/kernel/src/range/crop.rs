//! Finding the rows of a block in which anything can be alive a generation later.
//!
//! Under a large range, a small pattern is in sight of many times its own area. But a birth takes many neighbours, so
//! a row with no cells of its own stays empty unless the rows around it hold that many in all.

use std::ops::Range;

use lifeworks_rule::transition::RangeRule;

pub(crate) struct Crop {
    reach: usize,
    /// For even and odd generations, the fewest cells that can cause a birth.
    fewest: [u32; 2],
}

/// Planes of rows of words, of which the middle is to be advanced.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) cells: &'a [u32],
    pub(crate) plane_words: usize,
    pub(crate) row_words: usize,
    /// The words on either side of the middle. With any, a row has an even number.
    pub(crate) margin_words: usize,
}

/// Working memory.
#[derive(Default)]
pub(crate) struct Tallies {
    any_plane: Vec<u32>,
    /// The cells in sight above each row.
    above: Vec<u32>,
}

impl Crop {
    pub(crate) fn new(range_rule: &RangeRule, reach: usize) -> Self {
        let weights = range_rule.orientations().iter().flat_map(|weights| weights.iter());
        let heaviest_place = weights.map(|(.., weight)| i64::from(weight)).max().unwrap_or(0);
        let heaviest_state = range_rule.state_weights().iter().max().map_or(0, |&weight| i64::from(weight));
        let most_for_a_cell = (heaviest_place * heaviest_state).max(1);
        let fewest = |odd: bool| {
            let [birth, _] = range_rule.verdicts(odd);
            let lowest = birth.ranges().iter().map(|range| *range.start()).min().unwrap_or(i64::MAX);
            (lowest / most_for_a_cell).clamp(1, u32::MAX.into()) as u32
        };
        Self { reach, fewest: [false, true].map(fewest) }
    }

    /// From the first to the last row of the middle that need not stay empty.
    #[inline(always)]
    pub(crate) fn rows(
        &self,
        block: Block,
        odd_generation: bool,
        tallies: &mut Tallies,
    ) -> Option<Range<usize>> {
        let (Block { cells, plane_words, row_words, margin_words }, reach) = (block, self.reach);
        let Tallies { any_plane, above } = tallies;
        let (mut occupied, higher) = cells.split_at(plane_words);
        if !higher.is_empty() {
            any_plane.clear();
            any_plane.extend_from_slice(occupied);
            for plane in higher.chunks_exact(plane_words) {
                any_plane.iter_mut().zip(plane).for_each(|(any, bits)| *any |= bits);
            }
            occupied = any_plane;
        }
        let mut rows = reach..plane_words / row_words - reach;
        let has_own_cells = |y: usize| {
            let own = &occupied[y * row_words + margin_words..(y + 1) * row_words - margin_words];
            own.iter().fold(0, |any, bits| any | bits) != 0
        };
        if has_own_cells(rows.start) && has_own_cells(rows.end - 1) {
            return Some(rows);
        }
        let unseen = (32 * margin_words).saturating_sub(reach) as u32;
        above.resize(rows.end + reach + 1, 0);
        let mut total = 0;
        for (row, above_next) in occupied.chunks_exact(row_words).zip(&mut above[1..]) {
            if let [west, middle @ .., east] = row {
                total += (west >> unseen).count_ones() + (east << unseen).count_ones();
                for [left, right] in middle.as_chunks().0 {
                    total += (u64::from(*left) | u64::from(*right) << 32).count_ones();
                }
            } else {
                total += row[0].count_ones();
            }
            *above_next = total;
        }
        let fewest = self.fewest[usize::from(odd_generation)];
        let may_live = |&y: &usize| {
            above[y + reach + 1] - above[y - reach] >= fewest || above[y + 1] > above[y] && has_own_cells(y)
        };
        let first = rows.find(may_live)?;
        Some(first..rows.rfind(may_live).unwrap_or(first) + 1)
    }
}
