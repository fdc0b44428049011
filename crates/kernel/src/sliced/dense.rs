//! A whole plane or torus at once, with no shifts in the inner loop.
//!
//! A row is `columns` vectors. The row's cells are cut into segments of that length, and each segment runs
//! along one bit of one lane. So a cell's left and right neighbours are the same bit of the vectors beside
//! it, and only the two ends of a row need bits moved: each has a ghost vector. Lanes that a row does not
//! need hold other bands of rows. Several generations are made in one sweep, through rings of three rows
//! that stay in the cache.

use lifeworks_rule::law::{Law, MOORE};

use super::adder::{Polynomial, Sum, Verdict, add_third, half_add};
use super::{CONWAY_TOTALS, Conway};
use crate::Simd;
use crate::simd::{Job, Vector};

/// A vector in memory.
pub type Lanes = [u32; 8];

/// Shorter rows spend too long on their ends, and longer ones push the rings out of the cache.
const IDEAL_COLUMNS: usize = 64;

/// An outer-totalistic rule on rows of one width.
pub struct DenseKernel {
    simd: Simd,
    /// For even and odd generations; `None` for Life.
    verdicts: Option<Box<[Polynomial; 2]>>,
    width: usize,
    wraps: bool,
    /// How many lanes one row takes: 1, 2, 4 or 8.
    pub row_lanes: usize,
    /// Vectors in a row, without the ghost at either end.
    pub columns: usize,
}

impl DenseKernel {
    /// The most generations in a sweep, and so the rows that a band needs above and below it.
    pub const MARGIN: usize = 8;

    /// `None` unless the law has two states and only counts the eight neighbours.
    pub fn new(law: &Law, width: usize, wraps: bool, simd: Simd) -> Option<Self> {
        let Law::Binary([even, odd]) = law else { return None };
        let totals = [even.totals(MOORE)?, odd.totals(MOORE)?];
        let verdicts = (totals != [CONWAY_TOTALS; 2]).then(|| Box::new(totals.map(Polynomial::new)));
        let row_lanes = 1 << (width / (32 * IDEAL_COLUMNS)).clamp(1, 8).ilog2();
        Some(Self { simd, verdicts, width, wraps, row_lanes, columns: width.div_ceil(32 * row_lanes) })
    }

    /// Vectors in a row, with its ghosts.
    pub fn stride(&self) -> usize {
        self.columns + 2
    }

    /// Vectors of working space that a sweep needs.
    pub fn ring_size(&self) -> usize {
        3 * Self::MARGIN * self.stride()
    }

    /// Advances `rows` in place, but for [`Self::MARGIN`] rows at the top and the bottom, which it only
    /// reads. `dead` lists rows, each with lanes of it that are outside the grid and stay empty.
    pub fn sweep(
        &self,
        rows: &mut [Lanes],
        rings: &mut [Lanes],
        dead: &[(usize, Lanes)],
        generations: usize,
        odd_generation: bool,
    ) {
        let first = usize::from(odd_generation);
        match &self.verdicts {
            None => {
                self.simd.run(Sweep { kernel: self, verdicts: [&Conway; 2], rows, rings, dead, generations })
            }
            Some(both) => self.simd.run(Sweep {
                kernel: self,
                verdicts: [&both[first], &both[1 - first]],
                rows,
                rings,
                dead,
                generations,
            }),
        }
    }
}

/// The lane moves and masks that close the ends of a row.
struct Ends<V> {
    previous_lane: Lanes,
    next_lane: Lanes,
    first_lane: Lanes,
    inner_left: V,
    inner_right: V,
    /// The grid's last cell: its column, lanes and bit; and where it goes, which is nowhere on a plane.
    last: (usize, Lanes, u32),
    wrapped_left: V,
    /// The cell just past the grid: its column and bit, where it is, and where the first cell goes.
    past: (usize, u32),
    past_mask: V,
    wrapped_right: V,
}

impl<V: Vector> Ends<V> {
    #[inline(always)]
    fn new(&DenseKernel { width, wraps, row_lanes, columns, .. }: &DenseKernel) -> Self {
        let from = |lane: &dyn Fn(usize) -> usize| {
            std::array::from_fn(|i| (i - i % row_lanes + lane(i % row_lanes) % row_lanes) as u32)
        };
        let mask = |word: u32, chosen: &dyn Fn(usize) -> bool| {
            std::array::from_fn(|i| if chosen(i % row_lanes) { word } else { 0 })
        };
        let (last, past) = ((width - 1) / columns, width / columns);
        Self {
            previous_lane: from(&|lane| lane + row_lanes - 1),
            next_lane: from(&|lane| lane + 1),
            first_lane: from(&|_| 0),
            inner_left: V::load(&mask(u32::MAX, &|lane| lane > 0)),
            inner_right: V::load(&mask(u32::MAX, &|lane| wraps || lane < row_lanes - 1)),
            last: ((width - 1) % columns + 1, from(&|_| last / 32), last as u32 % 32),
            wrapped_left: V::load(&mask(1, &|lane| wraps && lane == 0)),
            past: (width % columns + 1, past as u32 % 32),
            past_mask: V::load(&mask(1 << (past % 32), &|lane| lane == past / 32)),
            wrapped_right: V::splat(if wraps { u32::MAX } else { 0 }),
        }
    }

    #[inline(always)]
    fn close(&self, row: &mut [Lanes]) {
        let (end, (column, bit)) = (row.len() - 1, self.past);
        let first_cell = V::load(&row[1]).permute(&self.first_lane).shl(bit) & self.wrapped_right;
        row[column] = (V::load(&row[column]).without(self.past_mask) | first_cell & self.past_mask).words();
        let (left, right) = (V::load(&row[1]), V::load(&row[end - 1]));
        let last_cell = V::load(&row[self.last.0]).permute(&self.last.1).shr(self.last.2) & self.wrapped_left;
        row[0] =
            (right.shl(1) | right.permute(&self.previous_lane).shr(31) & self.inner_left | last_cell).words();
        row[end] = (left.shr(1) | left.permute(&self.next_lane).shl(31) & self.inner_right).words();
    }
}

struct Sweep<'a, R> {
    kernel: &'a DenseKernel,
    /// For the first generation and the second.
    verdicts: [&'a R; 2],
    rows: &'a mut [Lanes],
    rings: &'a mut [Lanes],
    dead: &'a [(usize, Lanes)],
    generations: usize,
}

impl<R: Verdict> Job for Sweep<'_, R> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (stride, ends) = (self.kernel.stride(), Ends::<V>::new(self.kernel));
        // A row cannot be overwritten until two more have been read, so one generation goes by a ring too.
        let stages = self.generations.max(2);
        let (first, end) =
            (DenseKernel::MARGIN - stages, self.rows.len() / stride - DenseKernel::MARGIN + stages);
        for newest in first..end {
            ends.close(&mut self.rows[newest * stride..][..stride]);
            for stage in 1..=stages.min((newest - first) / 2) {
                let y = newest - stage;
                let (earlier, later) = self.rings.split_at_mut(3 * (stage - 1) * stride);
                let (source, target): (&[Lanes], _) = match stage {
                    1 => (self.rows, &mut later[y % 3 * stride..]),
                    _ if stage < stages => {
                        (&earlier[3 * (stage - 2) * stride..], &mut later[y % 3 * stride..])
                    }
                    _ => (&earlier[3 * (stage - 2) * stride..], &mut self.rows[y * stride..]),
                };
                let [up, middle, down] = [y - 1, y, y + 1]
                    .map(|y| &source[if stage == 1 { y } else { y % 3 } * stride..][..stride]);
                let target = &mut target[..stride];
                if stage > self.generations {
                    target.copy_from_slice(middle);
                    continue;
                }
                step_row::<V>([up, middle, down], target, self.verdicts[(stage - 1) % 2]);
                for (_, lanes) in self.dead.iter().filter(|dead| dead.0 == y) {
                    for vector in &mut *target {
                        *vector = V::load(vector).without(V::load(lanes)).words();
                    }
                }
                ends.close(target);
            }
        }
    }
}

/// A column of three cells: the middle one, the sum of the outer two, and the sum of all.
#[derive(Clone, Copy)]
struct Column<V>(V, Sum<V>, Sum<V>);

#[inline(always)]
fn column<V: Vector>(up: &Lanes, middle: &Lanes, down: &Lanes) -> Column<V> {
    let (alive, outer) = (V::load(middle), half_add(V::load(up), V::load(down)));
    Column(alive, outer, add_third(outer, alive))
}

#[inline(always)]
fn step_row<V: Vector>([up, middle, down]: [&[Lanes]; 3], target: &mut [Lanes], verdict: &impl Verdict) {
    // Unrolled, because the compiler would otherwise move the columns from register to register.
    const UNROLL: usize = 4;
    let (mut left, mut here) =
        (column::<V>(&up[0], &middle[0], &down[0]), column::<V>(&up[1], &middle[1], &down[1]));
    let end = target.len() - 1;
    let (targets, last_targets) = target[1..end].as_chunks_mut::<UNROLL>();
    let [(ups, last_ups), (middles, last_middles), (downs, last_downs)] =
        [up, middle, down].map(|row| row[2..].as_chunks::<UNROLL>());
    for (((target, up), middle), down) in targets.iter_mut().zip(ups).zip(middles).zip(downs) {
        for i in 0..UNROLL {
            let right = column::<V>(&up[i], &middle[i], &down[i]);
            target[i] = verdict.lives(here.0, left.2, here.1, right.2).words();
            (left, here) = (here, right);
        }
    }
    for (((target, up), middle), down) in
        last_targets.iter_mut().zip(last_ups).zip(last_middles).zip(last_downs)
    {
        let right = column::<V>(up, middle, down);
        *target = verdict.lives(here.0, left.2, here.1, right.2).words();
        (left, here) = (here, right);
    }
}
