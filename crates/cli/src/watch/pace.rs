//! One control for speed: first more generations a second, and then more generations a step.

use std::fmt;
use std::time::Duration;

use lifeworks::BigUint;

use crate::numbers::brief;

/// Steps a second. More would be too much for a terminal over SSH.
const RATES: [u32; 6] = [1, 2, 4, 8, 15, 30];
const FASTEST: u32 = 10_000;

#[derive(Clone, Copy)]
pub struct Pace(u32);

impl Default for Pace {
    fn default() -> Self {
        Self(3)
    }
}

impl Pace {
    pub fn changed(self, by: i32) -> Self {
        Self(self.0.saturating_add_signed(by).min(FASTEST))
    }

    fn exponent(self) -> u32 {
        self.0.saturating_sub(RATES.len() as u32 - 1)
    }

    fn rate(self) -> u32 {
        RATES[(self.0 - self.exponent()) as usize]
    }

    pub fn step(self) -> BigUint {
        BigUint::from(1u8) << self.exponent()
    }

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
