//! Speeds, as fractions of the speed of light.

use std::fmt;

use lifeworks_rule::{Parts, Rule, Shape};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use lifeworks_format::numbers::{counted, grouped};

/// How fast something moves, as a fraction of the speed of light c, which is one cell a generation.
///
/// It displays in lowest terms: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speed {
    /// Cells along the two nearest axes, the larger first.
    moved: [BigUint; 2],
    period: BigUint,
}

impl Speed {
    /// `None` for what stays in place.
    pub(crate) fn new((dx, dy): &(BigInt, BigInt), period: &BigUint, rule: &Rule) -> Option<Self> {
        // Hexagons have a third axis, and a move is the sum of steps along the two that it lies between.
        let mut steps = vec![dx.magnitude().clone(), dy.magnitude().clone()];
        steps.extend((Parts::of(rule).shape == Shape::Hexagon).then(|| (dx - dy).into_parts().1));
        steps.sort();
        (!steps[1].is_zero())
            .then(|| Self { moved: [steps[1].clone(), steps[0].clone()], period: period.clone() })
    }

    fn direction(&self) -> &'static str {
        match &self.moved {
            [_, less] if less.is_zero() => "orthogonal",
            [more, less] if more == less => "diagonal",
            _ => "oblique",
        }
    }

    /// `2c/4`, with all of it divided by `divisor`.
    fn fraction(&self, divisor: &BigUint) -> String {
        let [more, less, period] =
            [&self.moved[0], &self.moved[1], &self.period].map(|number| number / divisor);
        let cells = match self.direction() {
            "oblique" => format!("({more},{less})"),
            _ if more.is_one() => String::new(),
            _ => more.to_string(),
        };
        if period.is_one() { format!("{cells}c") } else { format!("{cells}c/{period}") }
    }

    fn reduced(&self) -> String {
        self.fraction(&self.moved[0].gcd(&self.moved[1]).gcd(&self.period))
    }

    /// How the speed is worked out: `2 cells in 4 generations is 2c/4 = c/2`.
    pub fn working(&self) -> String {
        let cells = match self.direction() {
            "oblique" => format!(
                "{} one way and {} the other",
                counted(&self.moved[0], "cell"),
                grouped(&self.moved[1])
            ),
            "diagonal" => format!("{} diagonally", counted(&self.moved[0], "cell")),
            _ => counted(&self.moved[0], "cell"),
        };
        let mut fractions = vec![self.fraction(&BigUint::one()), self.reduced()];
        fractions.dedup();
        format!("{cells} in {} is {}", counted(&self.period, "generation"), fractions.join(" = "))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.reduced(), self.direction())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_in_lowest_terms() {
        let speed = |dx: i32, dy: i32, period: u32, rule: &str| {
            Speed::new(&(dx.into(), dy.into()), &period.into(), &rule.parse().unwrap()).unwrap()
        };
        assert_eq!(speed(-2, 0, 4, "Life").working(), "2 cells in 4 generations is 2c/4 = c/2");
        let speeds = [
            speed(8, -8, 96, "Life"),
            speed(0, 4, 14, "Life"),
            speed(-2, 4, 12, "Life"),
            speed(1, 0, 1, "Seeds"),
            speed(1, 1, 5, "B2/S35H"),
            speed(2, 1, 5, "B2/S35H"),
        ];
        assert_eq!(
            speeds.map(|speed| speed.to_string()),
            [
                "c/12 diagonal",
                "2c/7 orthogonal",
                "(2,1)c/6 oblique",
                "c orthogonal",
                "c/5 orthogonal",
                "c/5 diagonal"
            ]
        );
    }
}
