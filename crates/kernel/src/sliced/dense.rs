//! A whole plane or torus at once, with no shifts in the inner loop.
//!
//! A row is `columns` vectors. The row's cells are cut into segments of that length, and each segment runs
//! along one bit of one lane. So a cell's left and right neighbours are the same bit of the vectors beside
//! it, and only the two ends of a row need bits moved: each has a ghost vector. Lanes that a row does not
//! need hold other bands of rows. Several generations are made in one sweep, through rings of three rows
//! that stay in the cache.

use lifeworks_rule::transition::{MOORE, TransitionFunction};

use super::adder::{Line, Polynomial, Verdict};
use super::{CONWAY_TOTALS, Conway};
use crate::Simd;
use crate::simd::{Job, MAX_LANES, Vector};

/// A word for each lane of the widest vector.
pub type Lanes = [u32; MAX_LANES];

/// Shorter rows spend too long on their ends, and longer ones push the rings out of the cache.
const IDEAL_ROW_WORDS: usize = 512;

/// An outer-totalistic rule on rows of one width.
pub struct DenseKernel {
    simd: Simd,
    /// For even and odd generations; `None` for Life.
    verdicts: Option<Box<[Polynomial; 2]>>,
    width: usize,
    wraps: bool,
    /// Words in a vector.
    pub lanes: usize,
    /// How many lanes one row takes: a power of two.
    pub row_lanes: usize,
    /// Vectors in a row, without the ghost at either end.
    pub columns: usize,
}

impl DenseKernel {
    /// The most generations in a sweep, and so the rows that a band needs above and below it.
    pub const MARGIN: usize = 6;

    /// `None` unless the transition function has two states and only counts the eight neighbours.
    pub fn new(transition: &TransitionFunction, width: usize, wraps: bool, simd: Simd) -> Option<Self> {
        let TransitionFunction::Binary([even, odd]) = transition else { return None };
        let totals = [even.totals(MOORE)?, odd.totals(MOORE)?];
        let verdicts = (totals != [CONWAY_TOTALS; 2]).then(|| Box::new(totals.map(Polynomial::new)));
        let lanes = simd.lanes();
        let row_lanes = 1 << (width * lanes / (32 * IDEAL_ROW_WORDS)).clamp(1, lanes).ilog2();
        Some(Self { simd, verdicts, width, wraps, lanes, row_lanes, columns: width.div_ceil(32 * row_lanes) })
    }

    /// Words in a row, with its ghosts.
    pub fn stride(&self) -> usize {
        (self.columns + 2) * self.lanes
    }

    /// Words of working space that a sweep needs.
    pub fn ring_size(&self) -> usize {
        3 * Self::MARGIN * self.stride()
    }

    /// Advances `rows` in place, but for [`Self::MARGIN`] rows at the top and the bottom, which it only
    /// reads. `dead` lists rows, each with lanes of it that are outside the grid and stay empty.
    pub fn sweep(
        &self,
        rows: &mut [u32],
        rings: &mut [u32],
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
    /// The grid's last cell: its column's first word, lanes and bit; and where it goes, which is nowhere on a plane.
    last: (usize, Lanes, u32),
    wrapped_left: V,
    /// The cell just past the grid: its column's first word and bit, where it is, and where the first cell goes.
    past: (usize, u32),
    past_mask: V,
    wrapped_right: V,
}

impl<V: Vector> Ends<V> {
    #[inline(always)]
    fn new(&DenseKernel { width, wraps, row_lanes, columns, .. }: &DenseKernel) -> Self {
        let from = |lane: &dyn Fn(usize) -> usize| -> Lanes {
            std::array::from_fn(|i| (i - i % row_lanes + lane(i % row_lanes) % row_lanes) as u32)
        };
        let mask = |word: u32, chosen: &dyn Fn(usize) -> bool| -> Lanes {
            std::array::from_fn(|i| if chosen(i % row_lanes) { word } else { 0 })
        };
        let (last, past) = ((width - 1) / columns, width / columns);
        Self {
            previous_lane: from(&|lane| lane + row_lanes - 1),
            next_lane: from(&|lane| lane + 1),
            first_lane: from(&|_| 0),
            inner_left: V::load(&mask(u32::MAX, &|lane| lane > 0)),
            inner_right: V::load(&mask(u32::MAX, &|lane| wraps || lane < row_lanes - 1)),
            last: (((width - 1) % columns + 1) * V::LANES, from(&|_| last / 32), last as u32 % 32),
            wrapped_left: V::load(&mask(1, &|lane| wraps && lane == 0)),
            past: ((width % columns + 1) * V::LANES, past as u32 % 32),
            past_mask: V::load(&mask(1 << (past % 32), &|lane| lane == past / 32)),
            wrapped_right: V::splat(if wraps { u32::MAX } else { 0 }),
        }
    }

    #[inline(always)]
    fn close(&self, row: &mut [u32]) {
        let (end, (past, bit)) = (row.len() - V::LANES, self.past);
        let first_cell = V::load(&row[V::LANES..]).permute(&self.first_lane).shl(bit) & self.wrapped_right;
        (V::load(&row[past..]).without(self.past_mask) | first_cell & self.past_mask).store(&mut row[past..]);
        let (left, right) = (V::load(&row[V::LANES..]), V::load(&row[end - V::LANES..]));
        let last_cell =
            V::load(&row[self.last.0..]).permute(&self.last.1).shr(self.last.2) & self.wrapped_left;
        (right.shl(1) | right.permute(&self.previous_lane).shr(31) & self.inner_left | last_cell).store(row);
        (left.shr(1) | left.permute(&self.next_lane).shl(31) & self.inner_right).store(&mut row[end..]);
    }
}

struct Sweep<'a, R> {
    kernel: &'a DenseKernel,
    /// For the first generation and the second.
    verdicts: [&'a R; 2],
    rows: &'a mut [u32],
    rings: &'a mut [u32],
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
                let (source, target): (&[u32], _) = match stage {
                    1 => (self.rows, &mut later[y % 3 * stride..]),
                    _ if stage < stages => {
                        (&earlier[3 * (stage - 2) * stride..], &mut later[y % 3 * stride..])
                    }
                    _ => (&earlier[3 * (stage - 2) * stride..], &mut self.rows[y * stride..]),
                };
                let row = |y: usize| &source[if stage == 1 { y } else { y % 3 } * stride..][..stride];
                let (up, middle, down) = (row(y - 1), row(y), row(y + 1));
                let target = &mut target[..stride];
                if stage > self.generations {
                    target.copy_from_slice(middle);
                    continue;
                }
                step_row::<V>([up, middle, down], target, self.verdicts[(stage - 1) % 2]);
                for (_, lanes) in self.dead.iter().filter(|dead| dead.0 == y) {
                    for vector in target.chunks_exact_mut(V::LANES) {
                        V::load(vector).without(V::load(lanes)).store(vector);
                    }
                }
                ends.close(target);
            }
        }
    }
}

#[inline(always)]
fn column<V: Vector>([up, middle, down]: [&[u32]; 3], at: usize) -> Line<V> {
    Line::new(V::load(&up[at..]), V::load(&middle[at..]), V::load(&down[at..]))
}

#[inline(always)]
fn step_row<V: Vector>(rows: [&[u32]; 3], target: &mut [u32], verdict: &impl Verdict) {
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
