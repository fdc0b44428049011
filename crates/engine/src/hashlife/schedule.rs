//! Choosing the length of each step.
//!
//! Steps are powers of two that start small and double, each length taken once or twice so that what
//! remains is always a multiple of the next. That reaches any generation with no short steps at the end,
//! costs little more than one giant step, and leaves whole generations on the way to stop at.

use std::time::Duration;

use num_bigint::BigUint;

/// Steps are not made longer than this for a small gain, so that an interruption loses little.
const SLOW_STEP: Duration = Duration::from_secs(1);
/// Steps to take at a length that memory forced, before trying a longer one.
const STEPS_AFTER_HALVING: u32 = 8;

pub(super) struct StepSchedule {
    /// The kernel can go 2 to this power, and any number less, in one go.
    base_exponent: u32,
    /// Steps are 2 to this power, once what remains allows.
    exponent: u32,
    steps_before_doubling: u32,
}

/// The length of a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Length {
    /// Less than the kernel's most.
    Short(u32),
    /// The kernel's most, doubled this many times.
    Doubled(u32),
}

impl StepSchedule {
    pub(super) fn new(base_generations: u32, first_doublings: u32) -> Self {
        let base_exponent = base_generations.ilog2();
        Self { base_exponent, exponent: base_exponent + first_doublings, steps_before_doubling: 0 }
    }

    /// `remaining` must not be 0.
    pub(super) fn next(&self, remaining: &BigUint) -> Length {
        let lowest_bit = remaining.trailing_zeros().unwrap_or(0).min(self.exponent.into()) as u32;
        match lowest_bit.checked_sub(self.base_exponent) {
            Some(doublings) => Length::Doubled(doublings),
            None => {
                Length::Short(remaining.iter_u32_digits().next().unwrap_or(0) % (1 << self.base_exponent))
            }
        }
    }

    pub(super) fn generations(&self, length: Length) -> BigUint {
        match length {
            Length::Short(generations) => generations.into(),
            Length::Doubled(doublings) => BigUint::from(1u8) << (self.base_exponent + doublings),
        }
    }

    /// Records a finished step. `avoidable` is the part of its work that was done above the full level,
    /// which is all that a longer step would save.
    pub(super) fn finished(&mut self, length: Length, remaining: &BigUint, time: Duration, avoidable: f64) {
        if length != Length::Doubled(self.exponent - self.base_exponent) {
            return;
        }
        self.steps_before_doubling = self.steps_before_doubling.saturating_sub(1);
        let worthwhile = time < SLOW_STEP || avoidable > 0.01;
        if worthwhile && self.steps_before_doubling == 0 && !remaining.bit(self.exponent.into()) {
            self.exponent += 1;
        }
    }

    /// Makes steps shorter than `length`, if they can be.
    pub(super) fn halve(&mut self, length: Length) -> bool {
        let Length::Doubled(doublings @ 1..) = length else { return false };
        self.exponent = self.base_exponent + doublings - 1;
        self.steps_before_doubling = STEPS_AFTER_HALVING;
        true
    }
}
