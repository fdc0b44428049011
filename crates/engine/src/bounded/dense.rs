//! A plane or torus stored whole, for the dense kernel.
//!
//! The grid is cut into bands of one even height. Each thread has a block with as many bands as fit side by
//! side in a vector, and each band has a margin of rows copied from its neighbours before every sweep.

use lifeworks_kernel::{DenseKernel, Lanes, bits_at, column_mask, or_bits};
use lifeworks_pattern::bands::Bands;
use lifeworks_pattern::{Bounds, Builder, LEAF_SIDE, Pattern};
use lifeworks_rule::grid::{Grid, Joins};
use lifeworks_rule::transition::Parity;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::control::{Deadline, Halt};
use crate::engine::{Engine, Running, Setting};
use crate::pages::Pages;

const MARGIN: usize = DenseKernel::MARGIN;
/// Smaller grids are mostly margin and ghosts.
const MIN_SIDE: u32 = 256;
/// Less than this for a thread is not worth waking it.
const MIN_BLOCK_CELLS: usize = 1 << 18;
/// Activity is measured in squares of this side, which is about that of a tile with its margin.
const SAMPLE_SIDE: usize = 32;

struct Block {
    /// The rings, and then the rows.
    vectors: Pages<u32>,
    dead: Vec<(usize, Lanes)>,
}

pub(super) struct Dense {
    setting: Setting,
    kernel: DenseKernel,
    grid: Grid,
    size: (usize, usize),
    band_height: usize,
    blocks: Vec<Block>,
    /// The part of the grid that changed in a recent sweep.
    activity: f64,
}

/// The kernel for a rule and its grid, if there is one.
pub(super) fn kernel_for(setting: &Setting) -> Option<DenseKernel> {
    let rule = setting.rule();
    let (width, height) = (rule.grid.width?, rule.grid.height?);
    let plain = matches!(rule.grid.joins, Joins::Plane | Joins::Torus { x_shift: 0, y_shift: 0 });
    let fits = width.min(height) >= MIN_SIDE && u64::from(width) * u64::from(height) / 6 < setting.memory;
    // Across the seam of such a torus, a cell's place is not what counting on from the other side would make it.
    let breaks_tiling =
        rule.grid.joins != Joins::Plane && (width | height) % 2 == 1 && rule.transition.depends_on_position();
    let (left, top) = rule.grid.corner();
    (plain && fits && !breaks_tiling)
        .then(|| {
            DenseKernel::new(
                rule.transition,
                Parity::default().moved(left, top),
                width as usize,
                rule.grid.joins != Joins::Plane,
                setting.kernel.simd(),
            )
        })
        .flatten()
}

/// Swaps the rows and columns of 32×32 bits.
fn transpose(words: &mut [u32; 32]) {
    for (distance, mask) in
        [(16, 0x0000_ffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
    {
        for pair in words.chunks_exact_mut(2 * distance) {
            let (low, high) = pair.split_at_mut(distance);
            for (low, high) in low.iter_mut().zip(high) {
                let swapped = (*low >> distance ^ *high) & mask;
                (*low, *high) = (*low ^ swapped << distance, *high ^ swapped);
            }
        }
    }
}

impl Dense {
    pub(super) fn load(pattern: &Pattern, setting: Setting, deadline: Deadline) -> Result<Self, Halt> {
        let (kernel, grid) = (kernel_for(&setting).ok_or(Halt::OutOfMemory)?, setting.rule().grid);
        let (width, height) = (grid.width.unwrap_or(0) as usize, grid.height.unwrap_or(0) as usize);
        let bands_in_block = kernel.lanes / kernel.row_lanes;
        let count = (width * height / MIN_BLOCK_CELLS)
            .min(height / (bands_in_block * 4 * MARGIN))
            .clamp(1, setting.pool.threads());
        let band_height = height.div_ceil(count * bands_in_block).next_multiple_of(2);
        let block = |_| {
            Ok(Block {
                vectors: Pages::zeroed(kernel.ring_size() + (band_height + 2 * MARGIN) * kernel.stride())?,
                dead: Vec::new(),
            })
        };
        let blocks = (0..count).map(block).collect::<Result<_, Halt>>()?;
        let mut dense =
            Self { setting, kernel, grid, size: (width, height), band_height, blocks, activity: 1.0 };
        for (band, row, _) in dense
            .borrowed_rows()
            .filter(|&(_, _, y)| grid.joins == Joins::Plane && (y == -1 || y == height as i64))
        {
            let lanes =
                std::array::from_fn(|lane| if dense.lanes(band).contains(&lane) { u32::MAX } else { 0 });
            dense.blocks[band / bands_in_block].dead.push((row, lanes));
        }

        let bands = Bands::of(pattern).map_err(|_| Halt::TooWide)?;
        let [left, top] = [bands.left() - grid.corner().0, bands.top() - grid.corner().1]
            .map(|offset| offset.to_i64().unwrap_or(0));
        let mut bits = vec![0; width.div_ceil(32)];
        bands.try_for_each(|band_top, leaves| {
            for (row, y) in (0..LEAF_SIDE).zip(top + band_top..).filter(|&(_, y)| grid.contains(0, y)) {
                bits.fill(0);
                for &(x, leaf) in leaves {
                    or_bits(
                        &mut bits,
                        (left + x).max(0) as usize,
                        u32::from(leaf.plane(0)[row]) >> (-left - x).max(0),
                    );
                }
                dense.put_row(y as usize, &bits);
            }
            deadline.check_last_moment()
        })?;
        Ok(dense)
    }

    pub(super) fn activity(&self) -> f64 {
        self.activity
    }

    fn lanes(&self, band: usize) -> std::ops::Range<usize> {
        let first = band * self.kernel.row_lanes % self.kernel.lanes;
        first..first + self.kernel.row_lanes
    }

    /// The block that holds a row of a band, margin included, and the row's words without its ghosts.
    fn locate(&self, band: usize, row: usize) -> (usize, std::ops::Range<usize>) {
        let start =
            self.kernel.ring_size() + row * self.kernel.stride() + self.kernel.ghosts() * self.kernel.lanes;
        (
            band * self.kernel.row_lanes / self.kernel.lanes,
            start..start + self.kernel.columns * self.kernel.lanes,
        )
    }

    /// The band and row where row `y` of the grid is at home.
    fn home(&self, y: usize) -> (usize, usize) {
        (y / self.band_height, y % self.band_height + MARGIN)
    }

    /// The band, the row and the y of each row that is in a margin or past the bottom of the grid.
    fn borrowed_rows(&self) -> impl Iterator<Item = (usize, usize, i64)> + use<> {
        let (band_height, height) = (self.band_height, self.size.1);
        (0..self.blocks.len() * self.kernel.lanes / self.kernel.row_lanes).flat_map(move |band| {
            let at_home = height.saturating_sub(band * band_height).min(band_height);
            let rows = (0..MARGIN).chain(MARGIN + at_home..band_height + 2 * MARGIN);
            rows.map(move |row| (band, row, (band * band_height + row) as i64 - MARGIN as i64))
        })
    }

    fn put_row(&mut self, y: usize, bits: &[u32]) {
        let ((band, row), columns, width) = (self.home(y), self.kernel.columns, self.kernel.lanes);
        let ((block, span), lanes) = (self.locate(band, row), self.lanes(band));
        for (chunk, vectors) in self.blocks[block].vectors[span].chunks_mut(32 * width).enumerate() {
            for (part, lane) in lanes.clone().enumerate() {
                let mut words = std::array::from_fn(|bit| {
                    bits_at(bits, ((32 * part + bit) * columns + 32 * chunk) as isize)
                });
                transpose(&mut words);
                vectors.chunks_exact_mut(width).zip(words).for_each(|(vector, word)| vector[lane] = word);
            }
        }
    }

    /// Calls `visit` with each row's y and its cells as bits.
    fn for_each_row(&self, mut visit: impl FnMut(usize, &[u32])) {
        let (columns, words_in_row) = (self.kernel.columns, self.size.0.div_ceil(32));
        let mut bits = vec![0; self.kernel.row_lanes * columns + 1];
        for y in 0..self.size.1 {
            let (band, row) = self.home(y);
            let (block, span) = self.locate(band, row);
            bits.fill(0);
            for (chunk, vectors) in
                self.blocks[block].vectors[span].chunks(32 * self.kernel.lanes).enumerate()
            {
                for (part, lane) in self.lanes(band).enumerate() {
                    let mut words = std::array::from_fn(|column| {
                        vectors.get(column * self.kernel.lanes + lane).copied().unwrap_or(0)
                    });
                    transpose(&mut words);
                    words.iter().enumerate().for_each(|(bit, &word)| {
                        or_bits(&mut bits, (32 * part + bit) * columns + 32 * chunk, word)
                    });
                }
            }
            bits[words_in_row - 1] &= column_mask(&(0..self.size.0), words_in_row - 1);
            visit(y, &bits[..words_in_row]);
        }
    }

    fn fill_margins(&mut self) {
        let width = self.kernel.lanes;
        let mut copy = vec![0; self.kernel.columns * width];
        for (band, row, y) in self.borrowed_rows() {
            let mut from = 0;
            match self.grid.resolve(0, y).map(|(_, y)| self.home(y as usize)) {
                Some((band, row)) => {
                    let (block, span) = self.locate(band, row);
                    copy.copy_from_slice(&self.blocks[block].vectors[span]);
                    from = self.lanes(band).start;
                }
                None => copy.fill(0),
            }
            let ((block, span), lanes) = (self.locate(band, row), self.lanes(band));
            for (to, from) in lanes.zip(from..width) {
                self.blocks[block].vectors[span.clone()]
                    .chunks_exact_mut(width)
                    .zip(copy.chunks_exact(width))
                    .for_each(|(vector, source)| vector[to] = source[from]);
            }
        }
    }

    fn sweep(&mut self, generations: usize) {
        self.fill_margins();
        let (kernel, odd) = (&self.kernel, self.setting.odd_generation);
        self.setting.pool.each(&mut self.blocks, |Block { vectors, dead }| {
            let (rings, rows) = vectors.split_at_mut(kernel.ring_size());
            kernel.sweep(rows, rings, dead, generations, odd);
        });
        self.setting.odd_generation ^= generations % 2 == 1;
    }

    /// A full sweep that also looks at a stripe through the middle of each band.
    fn measuring_sweep(&mut self) {
        let (stride, rows) = (self.kernel.stride(), self.band_height.min(SAMPLE_SIDE));
        let start = self.kernel.ring_size() + (MARGIN + (self.band_height - rows) / 2) * stride;
        let stripes = |blocks: &[Block]| {
            blocks
                .iter()
                .map(|block| block.vectors[start..start + rows * stride].to_vec())
                .collect::<Vec<_>>()
        };
        let before = stripes(&self.blocks);
        self.sweep(MARGIN);
        let (lanes, squares) = (self.kernel.lanes, self.kernel.columns.div_ceil(SAMPLE_SIDE));
        // Where the tiles would skip quiet rows, each row of a square counts by itself.
        let sample_rows = if self.setting.kernel.skips_quiet_rows() { 1 } else { rows };
        let (mut changed, mut active, mut samples) = (vec![0u32; squares * lanes], 0, 0);
        for (before, after) in before.iter().zip(stripes(&self.blocks)) {
            for (before, after) in before.chunks(sample_rows * stride).zip(after.chunks(sample_rows * stride))
            {
                changed.fill(0);
                for (before, after) in before.chunks(stride).zip(after.chunks(stride)) {
                    let columns = before.chunks(lanes).zip(after.chunks(lanes));
                    for (column, (before, after)) in
                        columns.skip(self.kernel.ghosts()).take(self.kernel.columns).enumerate()
                    {
                        let changed = changed[column / SAMPLE_SIDE * lanes..].iter_mut();
                        changed
                            .zip(before)
                            .zip(after)
                            .for_each(|((changed, before), after)| *changed |= before ^ after);
                    }
                }
                active += changed.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
                samples += 32 * changed.len() as u64;
            }
        }
        self.activity = active as f64 / samples as f64;
    }
}

impl Running for Dense {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt> {
        let mut first = true;
        while !remaining.is_zero() {
            let generations = remaining.to_usize().unwrap_or(MARGIN).min(MARGIN);
            if std::mem::take(&mut first) && generations == MARGIN {
                self.measuring_sweep()
            } else {
                self.sweep(generations)
            }
            *remaining -= generations;
            deadline.check()?;
        }
        Ok(())
    }

    fn snapshot(&self) -> Pattern {
        let mut builder = Builder::default();
        self.for_each_row(|y, bits| {
            for (x, pair) in (0..).step_by(64).zip(bits.chunks(2)) {
                builder.put_bits(
                    x,
                    y as i64,
                    0,
                    pair.iter().rev().fold(0, |high, &low| high << 32 | u64::from(low)),
                );
            }
        });
        builder.finish().translated(self.grid.corner().0, self.grid.corner().1)
    }

    fn summary(&self) -> (BigUint, Option<Bounds>) {
        let (mut population, mut rows, mut columns) = (0, None, vec![0; self.size.0.div_ceil(32)]);
        self.for_each_row(|y, bits| {
            let count: u32 = bits.iter().map(|word| word.count_ones()).sum();
            population += u64::from(count);
            columns.iter_mut().zip(bits).for_each(|(any, word)| *any |= word);
            if count > 0 {
                rows = Some((rows.map_or(y, |(first, _)| first), y));
            }
        });
        let mut occupied = (0..self.size.0).filter(|x| columns[x / 32] >> (x % 32) & 1 == 1);
        let bounds = rows.zip(occupied.next()).map(|((top, bottom), left)| {
            let (corner, right) = (self.grid.corner(), occupied.next_back().unwrap_or(left));
            Bounds::new(corner.0 + left as i64, corner.1 + top as i64, right - left + 1, bottom - top + 1)
        });
        (population.into(), bounds)
    }
}
