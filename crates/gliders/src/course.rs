//! Where a ship is heading, in which lane, and when it passes.
//!
//! Averaged over a period, the middle of a ship's bounds moves evenly along a straight line. Lane and timing are
//! measured on that line, so they are the same in every phase, and do not change if everything turns about (0, 0).

use std::cmp::Ordering;
use std::num::NonZeroUsize;

use lifeworks_analysis::{Identifier, IdentifyError};
use lifeworks_engine::{Halt, Resources};
use num_bigint::BigInt;
use num_integer::Integer;

use crate::bench::Bench;
use crate::body::{Body, Cells, Phase, Time, Vector};
use crate::error::Outcome;

pub(crate) const GLIDER: &str = "xq4_153";

/// What holds for every ship on one orbit.
pub(crate) struct Sort {
    pub(crate) name: Option<String>,
    pub(crate) apgcode: Option<String>,
    pub(crate) speed: String,
    /// Which of the orbit's phases is called phase 0.
    phase_zero: Time,
}

/// The compass point nearest in kind: `E`, `SE`, or `ESE` for anything between them.
pub(crate) fn compass([dx, dy]: Vector) -> String {
    let letter = |steps: i128, back: &'static str, on: &'static str| match steps.cmp(&0) {
        Ordering::Less => back,
        Ordering::Equal => "",
        Ordering::Greater => on,
    };
    let (across, down) = (letter(dx, "W", "E"), letter(dy, "N", "S"));
    let is_oblique = dx != 0 && dy != 0 && dx.abs() != dy.abs();
    let mostly = if dx.abs() > dy.abs() { across } else { down };
    format!("{}{down}{across}", if is_oblique { mostly } else { "" })
}

/// Positive if `other` points to the right of `one`.
fn cross(one: Vector, other: &[BigInt; 2]) -> BigInt {
    one[0] * &other[1] - one[1] * &other[0]
}

fn dot(one: Vector, other: &[BigInt; 2]) -> BigInt {
    one[0] * &other[0] + one[1] * &other[1]
}

/// Which way something that was heading along `before` has turned.
pub(crate) fn turn(before: Vector, after: Vector) -> &'static str {
    let after = after.map(BigInt::from);
    match cross(before, &after).cmp(&BigInt::ZERO) {
        Ordering::Less => "left",
        Ordering::Greater => "right",
        Ordering::Equal if dot(before, &after) > BigInt::ZERO => "straight",
        Ordering::Equal => "back",
    }
}

/// A phase's shape once the ship is turned to head east, or south of that.
fn turned_shape(phase: &Phase, mut heading: Vector) -> (usize, Cells) {
    let mut cells = phase.cells.clone();
    while heading[0] <= 0 || heading[1] < 0 {
        heading = [-heading[1], heading[0]];
        cells.iter_mut().for_each(|cell| (cell.0, cell.1) = (-cell.1, cell.0));
    }
    cells.sort_unstable();
    let (first_x, first_y, _) = cells[0];
    (cells.len(), cells.into_iter().map(|(x, y, state)| (x - first_x, y - first_y, state)).collect())
}

impl Body {
    pub(crate) fn sort(&self, bench: &Bench) -> Outcome<&Sort> {
        if let Some(known) = self.orbit.sort.get() {
            return Ok(known);
        }
        let identifier = Identifier::new().resources(Resources::new().threads(NonZeroUsize::MIN));
        let identity = match identifier
            .identify_with(&bench.document(&self.at(self.epoch), self.epoch), &bench.control)
        {
            Err(IdentifyError::Setup(error)) => Err(error)?,
            outcome => outcome.map_err(|_| Halt::Cancelled)?,
        };
        let shapes = self.orbit.phases.iter().map(|phase| turned_shape(phase, self.orbit.displacement));
        let phase_zero = shapes.zip(0..).min().map_or(0, |(_, number)| number);
        let speed = identity.speed.map(|speed| speed.to_string()).unwrap_or_default();
        Ok(self.orbit.sort.get_or_init(|| Sort {
            name: identity.name,
            apgcode: identity.apgcode,
            speed,
            phase_zero,
        }))
    }

    /// How many generations past its phase 0 it is at time 0.
    pub(crate) fn phase(&self, bench: &Bench) -> Outcome<Time> {
        Ok((-self.epoch - self.sort(bench)?.phase_zero).rem_euclid(self.period()))
    }

    /// Where its middle is at generation 0, in units of a cell divided by twice the period.
    fn middle(&self, bench: &Bench) -> [BigInt; 2] {
        let (period, origin) = (self.period(), [&bench.origin.0, &bench.origin.1]);
        let twice_mean_generation = 2 * bench.generation(self.epoch) + (period - 1);
        [0, 1].map(|axis| {
            let ends = self.orbit.phases.iter().map(|phase| phase.corners[0][axis] + phase.corners[1][axis]);
            let mean = (origin[axis] + self.offset[axis]) * 2 * period + ends.sum::<i128>();
            mean - &twice_mean_generation * self.orbit.displacement[axis]
        })
    }

    /// How many lanes to its right of (0, 0) it flies. Lanes are as close as lines of cells in its direction.
    pub(crate) fn lane(&self, bench: &Bench) -> BigInt {
        let heading @ [dx, dy] = self.orbit.displacement;
        cross(heading, &self.middle(bench)).div_floor(&(2 * self.period() * dx.gcd(&dy)).into())
    }

    /// The generation in which it is level with (0, 0).
    pub(crate) fn timing(&self, bench: &Bench) -> BigInt {
        let heading @ [dx, dy] = self.orbit.displacement;
        (-dot(heading, &self.middle(bench))).div_floor(&(2 * (dx * dx + dy * dy)).into())
    }

    /// How far it is behind a ship like it that had flown on, or had turned at once where their lanes cross.
    pub(crate) fn lag_behind(&self, input: &Self, bench: &Bench) -> Option<BigInt> {
        let (before, after) = (input.orbit.displacement, self.orbit.displacement);
        if before == after {
            return Some(self.timing(bench) - input.timing(bench));
        }
        let ([x, y], [input_x, input_y]) = (self.middle(bench), input.middle(bench));
        let (swerve, apart) = ([after[0] - before[0], after[1] - before[1]], [x - input_x, y - input_y]);
        let angle = cross(before, &after.map(BigInt::from));
        (angle != BigInt::ZERO).then(|| cross(swerve, &apart).div_floor(&(2 * angle)))
    }
}
