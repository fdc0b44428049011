//! Rules that count a neighbourhood of any shape, by running sums in wrapping integers. The usual square
//! has a quicker way, in `moore`.

mod crop;
pub(crate) mod moore;
mod plan;
mod step;

use std::ops::Range;
use std::sync::OnceLock;

use lifeworks_rule::transition::{CountSet, Parity, RangeRule, Weights};

use self::crop::{Crop, Tallies};
use self::plan::Plan;
use self::step::Step;
use crate::{Layout, SQUARE_SIDE, Simd, Square, column_mask};

/// The running sums, in whichever width the rule needs.
#[derive(Default)]
pub(crate) struct Buffers(Vec<u8>, Vec<u16>, Vec<u32>, Tallies);

pub(crate) struct Counter {
    orientations: Vec<Weights>,
    /// The orientation of a cell, by whether its y and its x are odd.
    orientation_at: [[usize; 2]; 2],
    /// For even and odd generations, birth and survival: the start of each range and its length less one.
    verdicts: [[Vec<(u32, u32)>; 2]; 2],
    state_weights: Vec<u8>,
    is_plain: bool,
    crop: Crop,
    /// The highest count less the lowest.
    spread: i64,
    layout: Layout,
    square: OnceLock<Area>,
    window: OnceLock<Area>,
}

/// The part of a block of words that is to be advanced, and how to count there.
struct Area {
    row_words: usize,
    plane_words: usize,
    words: Range<usize>,
    rows: Range<usize>,
    /// The columns of `words`, and the reach on either side.
    row_length: usize,
    /// Those columns, as a mask for each word of a row.
    seen: Vec<u32>,
    plan: Plan,
    /// Whether the first running sum is along the rows, and is taken straight from the bits.
    sums_as_it_unpacks: bool,
}

/// Whether state 1 counts once, and no other counts.
pub(crate) fn is_plain(range_rule: &RangeRule) -> bool {
    range_rule.state_weights().iter().enumerate().all(|(state, &weight)| weight == u8::from(state == 1))
}

impl Counter {
    pub(crate) fn new(range_rule: &RangeRule, layout: Layout) -> Self {
        let (lowest, highest) = range_rule.possible_counts().into_inner();
        let ranges = |set: &CountSet| {
            let clipped =
                set.ranges().iter().map(|range| (lowest.max(*range.start()), highest.min(*range.end())));
            clipped
                .filter(|(start, end)| start <= end)
                .map(|(start, end)| (start as u32, (end - start) as u32))
                .collect()
        };
        let parities = [false, true];
        Self {
            orientations: range_rule.orientations().to_vec(),
            orientation_at: parities.map(|odd_y| {
                parities.map(|odd_x| range_rule.orientation(Parity { odd_x, odd_y, odd_generation: false }))
            }),
            verdicts: parities.map(|odd| range_rule.verdicts(odd).each_ref().map(ranges)),
            state_weights: range_rule.state_weights().to_vec(),
            is_plain: is_plain(range_rule),
            crop: Crop::new(range_rule, layout.margin),
            spread: highest - lowest,
            layout,
            square: OnceLock::new(),
            window: OnceLock::new(),
        }
    }

    /// `parity` is that of the square's top-left cell.
    pub(crate) fn step_square(
        &self,
        simd: Simd,
        planes: &mut [Square],
        parity: Parity,
        buffers: &mut Buffers,
    ) {
        let area = self.square.get_or_init(|| self.area(1, SQUARE_SIDE, 0..1));
        self.step(simd, area, planes.as_flattened_mut(), parity.moved(0, area.rows.start as i64), buffers);
    }

    /// `parity` is that of the top-left cell of the tile in the window.
    pub(crate) fn step_window(&self, simd: Simd, window: &mut [u32], parity: Parity, buffers: &mut Buffers) {
        let area = self.window.get_or_init(|| {
            let first = self.layout.margin_columns / 32;
            self.area(
                self.layout.window_row_words(),
                self.layout.window_rows(),
                first..first + self.layout.row_words(),
            )
        });
        self.step(simd, area, window, parity, buffers);
    }

    fn reach(&self) -> usize {
        self.layout.margin
    }

    fn area(&self, row_words: usize, rows: usize, words: Range<usize>) -> Area {
        let (reach, row_length) = (self.reach(), 32 * words.len() + 2 * self.reach());
        let plan = Plan::new(&self.orientations, reach, row_length);
        let columns = (32 * words.start).saturating_sub(reach)..32 * words.end + reach;
        let seen = (0..row_words).map(|word| column_mask(&columns, word)).collect();
        Area {
            seen,
            row_words,
            plane_words: row_words * rows,
            words,
            rows: reach..rows - reach,
            row_length,
            sums_as_it_unpacks: self.is_plain && plan.strides.first() == Some(&1),
            plan,
        }
    }

    fn step(&self, simd: Simd, area: &Area, cells: &mut [u32], parity: Parity, buffers: &mut Buffers) {
        let (counter, tallies) = (self, &mut buffers.3);
        match self.spread {
            ..0x100 => simd.run(Step { counter, area, cells, parity, tallies, sums: &mut buffers.0 }),
            0x100..0x1_0000 => simd.run(Step { counter, area, cells, parity, tallies, sums: &mut buffers.1 }),
            _ => simd.run(Step { counter, area, cells, parity, tallies, sums: &mut buffers.2 }),
        }
    }
}
