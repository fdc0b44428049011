//! A whole plane or torus at once, with no shifts in the inner loop.
//!
//! A row is `columns` vectors. The row's cells are cut into segments of that length, and each segment runs
//! along one bit of one lane. So a cell's left and right neighbours are the same bit of the vectors beside
//! it, and only the two ends of a row need bits moved: each has a ghost vector or two. Lanes that a row does
//! not need hold other bands of rows. Several generations are made in one sweep, through rings of three rows
//! that stay in the cache.
//!
//! The sweep knows nothing of the rule but that it makes a row from three. Where a cell's place matters, segments
//! and bands have even lengths, so that all the cells of a vector lie the same way.

mod ends;
mod look_up;
mod moore;
mod passes;
mod plan;
mod triangles;

use lifeworks_rule::transition::{MOORE, Parity, TransitionFunction};

use self::ends::{Ends, Shape, close};
use self::plan::Plan;
use super::adder::Polynomial;
use super::{CONWAY_TOTALS, Conway};
use crate::Simd;
use crate::simd::{Job, MAX_LANES, Vector};

/// A word for each lane of the widest vector.
pub type Lanes = [u32; MAX_LANES];

/// Shorter rows spend too long on their ends, and longer ones push the rings out of the cache.
const IDEAL_ROW_WORDS: usize = 512;

/// A two-state rule on rows of one width.
pub struct DenseKernel {
    simd: Simd,
    method: Method,
    /// For each ghost.
    ends: Vec<Ends>,
    /// Words in a vector.
    pub lanes: usize,
    /// How many lanes one row takes: a power of two.
    pub row_lanes: usize,
    /// Vectors in a row, without its ghosts.
    pub columns: usize,
}

/// Each has a sweep of its own, since on a narrow grid a call for every row would cost the first two a quarter more.
enum Method {
    Conway,
    /// For even and odd generations.
    Moore([Polynomial; 2]),
    Plan(Plan),
}

/// What a browser fetches must be small, so there the other rules are left to the tiles.
const HAS_PLANS: bool = !cfg!(target_family = "wasm");

impl Method {
    fn new(transition: &TransitionFunction, corner: Parity, simd: Simd) -> Option<Self> {
        if let TransitionFunction::Binary([even, odd]) = transition
            && let Some(totals) = even.totals(MOORE).zip(odd.totals(MOORE)).map(<[_; 2]>::from)
        {
            Some(if totals == [CONWAY_TOTALS; 2] {
                Self::Conway
            } else {
                Self::Moore(totals.map(Polynomial::new))
            })
        } else if HAS_PLANS {
            Plan::new(transition, corner, simd).map(Self::Plan)
        } else {
            None
        }
    }
}

impl DenseKernel {
    /// The most generations in a sweep, and so the rows that a band needs above and below it. It is even.
    pub const MARGIN: usize = 6;

    /// `None` unless the transition function has two states and is bit-sliced. `corner` is the parity of the
    /// grid's top-left cell, in any generation.
    pub fn new(
        transition: &TransitionFunction,
        corner: Parity,
        width: usize,
        wraps: bool,
        simd: Simd,
    ) -> Option<Self> {
        let method = Method::new(transition, corner, simd)?;
        let (ghosts, period) =
            if let Method::Plan(plan) = &method { (plan.ghosts, plan.period) } else { (1, 1) };
        let lanes = simd.lanes();
        let row_lanes = 1 << (width * lanes / (32 * IDEAL_ROW_WORDS)).clamp(1, lanes).ilog2();
        let columns = width.div_ceil(32 * row_lanes).next_multiple_of(period);
        let shape = Shape { width, wraps, row_lanes, columns, ghosts };
        let ends = (0..ghosts).map(|depth| Ends::new(shape, depth)).collect();
        Some(Self { simd, method, ends, lanes, row_lanes, columns })
    }

    /// Vectors before a row's first column, and after its last.
    pub fn ghosts(&self) -> usize {
        self.ends.len()
    }

    /// Words in a row, with its ghosts.
    pub fn stride(&self) -> usize {
        (self.columns + 2 * self.ghosts()) * self.lanes
    }

    /// Words of working space that a sweep needs.
    pub fn ring_size(&self) -> usize {
        3 * Self::MARGIN * self.stride()
    }

    /// Advances `rows` in place, but for [`Self::MARGIN`] rows at the top and the bottom, which it only
    /// reads. Each band must start an even number of rows below the corner. `dead` lists rows, each with lanes
    /// of it that are outside the grid and stay empty.
    pub fn sweep(
        &self,
        rows: &mut [u32],
        rings: &mut [u32],
        dead: &[(usize, Lanes)],
        generations: usize,
        odd_generation: bool,
    ) {
        let kernel = self;
        match &self.method {
            Method::Conway => {
                self.simd.run(Sweep { kernel, step: &Conway, rows, rings, dead, generations, odd_generation })
            }
            Method::Moore(step) => {
                self.simd.run(Sweep { kernel, step, rows, rings, dead, generations, odd_generation })
            }
            Method::Plan(step) if HAS_PLANS => {
                self.simd.run(Sweep { kernel, step, rows, rings, dead, generations, odd_generation })
            }
            Method::Plan(_) => unreachable!(),
        }
    }
}

/// A rule as the sweep sees it.
trait Step {
    /// As [`DenseKernel::ghosts`]. A constant where it can be.
    #[inline(always)]
    fn ghosts(&self) -> usize {
        1
    }

    /// Writes the next generation of the middle row, without its ghosts.
    fn row<V: Vector>(&self, rows: [&[u32]; 3], target: &mut [u32], odd_generation: bool, odd_row: bool);
}

impl Step for Conway {
    #[inline(always)]
    fn row<V: Vector>(&self, rows: [&[u32]; 3], target: &mut [u32], _: bool, _: bool) {
        moore::count_row::<V>(rows, target, self);
    }
}

impl Step for [Polynomial; 2] {
    #[inline(always)]
    fn row<V: Vector>(&self, rows: [&[u32]; 3], target: &mut [u32], odd_generation: bool, _: bool) {
        moore::count_row::<V>(rows, target, &self[usize::from(odd_generation)]);
    }
}

struct Sweep<'a, S> {
    kernel: &'a DenseKernel,
    step: &'a S,
    rows: &'a mut [u32],
    rings: &'a mut [u32],
    dead: &'a [(usize, Lanes)],
    generations: usize,
    odd_generation: bool,
}

impl<S: Step> Job for Sweep<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (stride, ends) = (self.kernel.stride(), &self.kernel.ends[..self.step.ghosts()]);
        // A row cannot be overwritten until two more have been read, so one generation goes by a ring too.
        let stages = self.generations.max(2);
        let (first, end) =
            (DenseKernel::MARGIN - stages, self.rows.len() / stride - DenseKernel::MARGIN + stages);
        for newest in first..end {
            close::<V>(ends, &mut self.rows[newest * stride..][..stride]);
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
                self.step.row::<V>(
                    [up, middle, down],
                    target,
                    self.odd_generation ^ (stage % 2 == 0),
                    y % 2 == 1,
                );
                for (_, lanes) in self.dead.iter().filter(|dead| dead.0 == y) {
                    for vector in target.chunks_exact_mut(V::LANES) {
                        V::load(vector).without(V::load(lanes)).store(vector);
                    }
                }
                close::<V>(ends, target);
            }
        }
    }
}
