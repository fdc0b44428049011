//! Many small boards at once. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! The boards are dealt out to the threads in groups that fit the cache, and a group goes through all the generations
//! before the next is touched. The usual rules have a kernel for that, `lifeworks_kernel::boards`. The others go by
//! way of a `mosaic`.

mod mosaic;
mod stepper;

use std::sync::{Mutex, PoisonError};

use lifeworks_engine::{Control, Halt, Resources, ThreadPool, check, threads_for_soups};
use lifeworks_kernel::Simd;
use lifeworks_rule::{Parts, Rule};

use self::stepper::Stepper;

/// A group has about this many cells, with those that they see past the edges, or else one board.
const GROUP_CELLS: usize = 1 << 16;
/// With fewer cells times generations, starting a thread takes longer than the work.
const WORK_TO_SHARE: u64 = 1 << 22;

/// A rule for any number of boards of one size. Cells off a board are dead, unless it [wraps](Self::wrap).
///
/// Boards are bytes: one state for each cell, row by row and board by board. They hold the cells themselves, also under
/// a rule with B0. Each call starts at an even generation, which matters to Margolus and alternating rules.
#[derive(Clone, Debug)]
#[must_use]
pub struct Batch {
    rule: Rule,
    width: usize,
    height: usize,
    wraps: bool,
    resources: Resources,
    simd: Simd,
}

/// Why boards could not be stepped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The rule, the sizes and the states do not go together.
    #[error("{0}")]
    Unsuitable(String),
    /// It was stopped.
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// Holds a batch to one instruction set, so that tests can cover each.
pub fn with_simd(batch: Batch, simd: Simd) -> Batch {
    Batch { simd, ..batch }
}

impl Batch {
    /// The rule must have no grid of its own.
    pub fn new(rule: &Rule, width: usize, height: usize) -> Self {
        Self {
            rule: rule.clone(),
            width,
            height,
            wraps: false,
            resources: Resources::new(),
            simd: Simd::best(),
        }
    }

    /// Whether opposite edges are joined, as on a torus. By default they are not.
    pub fn wrap(self, wraps: bool) -> Self {
        Self { wraps, ..self }
    }

    /// The threads to use, or as many as fit the memory at 16 MiB each. The engine is not used.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// The boards, so many generations later.
    pub fn step(&self, boards: &[u8], generations: u64) -> Result<Vec<u8>, BatchError> {
        let mut later = vec![0; boards.len()];
        self.step_into(boards, generations, &mut later, None, &Control::new()).map(|()| later)
    }

    /// The same into `later`, unless `control` stops it. `populations` gets `generations + 1` numbers for each board:
    /// its cells that are not in state 0, from the start on. After an error, neither means anything.
    pub fn step_into(
        &self,
        boards: &[u8],
        generations: u64,
        later: &mut [u8],
        populations: Option<&mut [u64]>,
        control: &Control,
    ) -> Result<(), BatchError> {
        if let Some(fault) = self.fault(boards, generations, later, populations.as_deref()) {
            return Err(BatchError::Unsuitable(fault));
        }
        if boards.is_empty() {
            return Ok(());
        }
        let area = self.width * self.height;
        let margins = 2 * Parts::of(&self.rule).transition.reach() as usize;
        let group = (GROUP_CELLS / (self.width + margins).saturating_mul(self.height + margins)).max(1);
        let series = populations.map(|all| all.chunks_mut(group.saturating_mul(generations as usize + 1)));
        let series = series.into_iter().flatten().map(Some).chain(std::iter::repeat_with(|| None));
        let groups = boards.chunks(group * area).zip(later.chunks_mut(group * area));
        let threads = match (boards.len() as u64).saturating_mul(generations) {
            ..WORK_TO_SHARE => 1,
            _ => threads_for_soups(self.resources).min(groups.len()),
        };

        let shared = Mutex::new((groups.zip(series), Ok(())));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let (groups, outcome) = &mut *lock();
            groups.next().filter(|_| outcome.is_ok())
        };
        let work = || {
            let mut stepper = stepper::best(self);
            while let Some(((boards, later), series)) = next() {
                match self.step_group(&mut *stepper, boards, generations, series, control) {
                    Ok(()) => stepper.store(later),
                    Err(error) => lock().1 = Err(error),
                }
            }
        };
        // The caller works too, so that nothing waits for a thread to start.
        if threads == 1 || ThreadPool::new(threads - 1).in_background(work, work).is_none() {
            work();
        }
        lock().1.clone()
    }

    fn fault(
        &self,
        boards: &[u8],
        generations: u64,
        later: &[u8],
        populations: Option<&[u64]>,
    ) -> Option<String> {
        let (Self { rule, width, height, .. }, cells) = (self, boards.len());
        let Parts { transition, grid, .. } = Parts::of(rule);
        let Some(area) = width.checked_mul(*height).filter(|&area| area > 0 && cells.is_multiple_of(area))
        else {
            return Some(format!("{cells} cells are not a whole number of boards of {width}×{height}"));
        };
        let numbers = (cells / area) as u128 * (u128::from(generations) + 1);
        if grid.is_bounded() {
            Some(format!("the boards' size and wrap give the grid, so leave {grid} out of the rule"))
        } else if self.wraps && transition.depends_on_position() && (width | height) % 2 == 1 {
            Some(
                "triangles, pentagons and blocks of 2×2 cells only wrap round a board whose sides are even"
                    .to_owned(),
            )
        } else if later.len() != cells {
            Some(format!("there is room for {} cells, not for {cells}", later.len()))
        } else {
            let room = populations.map(<[u64]>::len).filter(|&room| room as u128 != numbers)?;
            Some(format!("there is room for {room} populations, not for {numbers}"))
        }
    }

    fn step_group(
        &self,
        stepper: &mut dyn Stepper,
        boards: &[u8],
        generations: u64,
        mut series: Option<&mut [u64]>,
        control: &Control,
    ) -> Result<(), BatchError> {
        let (state, last) = (stepper.load(boards), self.rule.states() - 1);
        if u16::from(state) > last {
            return Err(BatchError::Unsuitable(format!(
                "a board has a cell in state {state}, but the rule {} has only states 0 to {last}",
                self.rule
            )));
        }
        let mut populations = vec![0; boards.len() / (self.width * self.height)];
        for generation in 0..=generations {
            check(control)?;
            if generation > 0 {
                stepper.step(control)?;
            }
            if let Some(series) = &mut series {
                stepper.count(&mut populations);
                for (own, population) in series.chunks_mut(generations as usize + 1).zip(&mut populations) {
                    own[generation as usize] = std::mem::take(population);
                }
            }
        }
        Ok(())
    }
}
