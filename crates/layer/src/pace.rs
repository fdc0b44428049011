//! One control for speed: first more generations a second, and then more generations a step.

use std::fmt;
use std::time::Duration;

use lifeworks_format::numbers::brief;
use num_bigint::BigUint;

/// Steps a second.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const FASTEST: u32 = 10_000;

/// A notch of the control. It displays as `8/s` or `step 2^20`.
#[derive(Clone, Copy)]
pub struct Pace {
    notch: u32,
    /// The last notch at which a step is one generation.
    top: u32,
}

impl Pace {
    /// Eight generations a second, on a control that never goes past this many steps a second.
    pub fn up_to(rate: u32) -> Self {
        Self { notch: 3, top: RATES.iter().rposition(|&known| known <= rate).unwrap_or(0) as u32 }
    }

    /// Where the control stands, from 0 up.
    pub fn notch(self) -> u32 {
        self.notch
    }

    /// The control at another notch.
    pub fn at(self, notch: u32) -> Self {
        Self { notch: notch.min(FASTEST), ..self }
    }

    /// The control some notches faster or slower.
    pub fn changed(self, by: i32) -> Self {
        self.at(self.notch.saturating_add_signed(by))
    }

    fn exponent(self) -> u32 {
        self.notch.saturating_sub(self.top)
    }

    fn rate(self) -> u32 {
        RATES[self.notch.min(self.top) as usize]
    }

    /// The generations in a step.
    pub fn step(self) -> BigUint {
        BigUint::from(1u8) << self.exponent()
    }

    /// The time from one step to the next.
    pub fn interval(self) -> Duration {
        Duration::from_secs(1) / self.rate()
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(f, "{}/s", self.rate()),
            1..14 => write!(f, "step {}", brief(&self.step())),
            exponent => write!(f, "step 2^{exponent}"),
        }
    }
}
