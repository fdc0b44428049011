//! Something periodic at a place, whose cells are known at any time.

use std::cell::OnceCell;
use std::rc::Rc;

use lifeworks_pattern::Pattern;
use lifeworks_pattern::islands::union;
use num_integer::Integer;

use crate::bench::Bench;
use crate::course::Sort;
use crate::error::{GliderError, Outcome};

/// Generations since the pattern as it was given.
pub(crate) type Time = i128;
/// x and y.
pub(crate) type Vector = [i128; 2];
/// x, y and state, in reading order.
pub(crate) type Cells = Vec<(i64, i64, u8)>;

/// Cells in all the phases of one thing.
const MAX_WEIGHT: u64 = 1 << 24;

pub(crate) fn cells_of(pattern: &Pattern) -> Outcome<Cells> {
    pattern.coordinates(MAX_WEIGHT).map_err(|error| GliderError::TooLarge(error.to_string()))
}

/// Whether every cell of `part` is in `whole`, in the same state.
pub(crate) fn holds(whole: &Pattern, part: &Pattern) -> bool {
    (whole & part) == *part
}

pub(crate) struct Phase {
    pub(crate) cells: Cells,
    pattern: Pattern,
    /// The first and the last cell of its bounds.
    pub(crate) corners: [Vector; 2],
}

pub(crate) struct Orbit {
    /// One for each generation of the period.
    pub(crate) phases: Vec<Phase>,
    pub(crate) displacement: Vector,
    /// The corners of a rectangle that holds every phase, if it moves evenly with them.
    hull: [Vector; 2],
    pub(crate) sort: OnceCell<Sort>,
}

impl Orbit {
    /// `cells` lie near the origin, and are known to repeat from `time` on.
    pub(crate) fn of(
        cells: Pattern,
        time: Time,
        period: u64,
        displacement: Vector,
        bench: &Bench,
    ) -> Outcome<Self> {
        if cells.population() * period > MAX_WEIGHT.into() {
            let cause =
                format!("a periodic part has more than the limit of {MAX_WEIGHT} cells in all its phases");
            return Err(GliderError::TooLarge(cause));
        }
        let (mut run, period) = (bench.run(cells, time)?, Time::from(period));
        let (mut phases, mut hull) = (Vec::new(), [[i128::MAX; 2], [i128::MIN; 2]]);
        for age in 0..period {
            let pattern = run.cells_at(time + age)?;
            let cells = cells_of(&pattern)?;
            let along = |axis: usize| cells.iter().map(move |&(x, y, _)| i128::from([x, y][axis]));
            let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
            let last = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
            for axis in 0..2 {
                let back = -displacement[axis] * age;
                hull[0][axis] = hull[0][axis].min(first[axis] + Integer::div_floor(&back, &period));
                hull[1][axis] = hull[1][axis].max(last[axis] + Integer::div_ceil(&back, &period));
            }
            phases.push(Phase { cells, pattern, corners: [first, last] });
        }
        Ok(Self { phases, displacement, hull, sort: OnceCell::new() })
    }
}

/// An orbit whose first phase is moved by `offset` at the time `epoch`.
#[derive(Clone)]
pub(crate) struct Body {
    pub(crate) orbit: Rc<Orbit>,
    pub(crate) offset: Vector,
    pub(crate) epoch: Time,
}

impl Body {
    pub(crate) fn period(&self) -> Time {
        self.orbit.phases.len() as Time
    }

    pub(crate) fn moves(&self) -> bool {
        self.orbit.displacement != [0, 0]
    }

    /// The same body, `generations` behind.
    pub(crate) fn delayed(&self, generations: Time) -> Self {
        Self { epoch: self.epoch + generations, ..self.clone() }
    }

    /// Its phase at a time, and how far that is moved.
    pub(crate) fn phase_at(&self, time: Time) -> (&Phase, Vector) {
        let (laps, age) = (time - self.epoch).div_mod_floor(&self.period());
        let offset = [0, 1].map(|axis| self.offset[axis] + laps * self.orbit.displacement[axis]);
        (&self.orbit.phases[age as usize], offset)
    }

    pub(crate) fn at(&self, time: Time) -> Pattern {
        let (phase, [dx, dy]) = self.phase_at(time);
        phase.pattern.translated(dx, dy)
    }

    /// The corners at time 0 of a rectangle that moves evenly and always holds it.
    pub(crate) fn hull(&self) -> [Vector; 2] {
        let corner = |which: usize, round: fn(&i128, &i128) -> i128| {
            [0, 1].map(|axis| {
                let back = round(&(-self.orbit.displacement[axis] * self.epoch), &self.period());
                self.orbit.hull[which][axis] + self.offset[axis] + back
            })
        };
        [corner(0, Integer::div_floor), corner(1, Integer::div_ceil)]
    }
}

/// The cells that some bodies would have at a time, each as if it were alone.
pub(crate) fn all_at<'a>(bodies: impl IntoIterator<Item = &'a Body>, time: Time) -> Pattern {
    union(bodies.into_iter().map(|body| body.at(time)))
}
