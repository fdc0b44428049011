//! The less common rules. They share two steppers, since each stepper is compiled for every job and instruction set.

use lifeworks_rule::transition::Parity;

use super::plane::Plane;
use super::{Blocks, Composite, Logic, Particles, Register, Rows, Tiling};
use crate::simd::Vector;

/// Two states, whose one plane stays in registers.
pub(crate) enum OnePlane {
    Blocks(Blocks),
    /// For even and odd generations.
    Tiling([Tiling; 2]),
}

impl Logic for OnePlane {
    #[inline(always)]
    fn planes(&self) -> usize {
        1
    }

    #[inline(always)]
    fn step<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity, _: &mut Vec<Register>) {
        planes[0] = match self {
            Self::Blocks(blocks) => blocks.step(planes[0], parity),
            Self::Tiling(tilings) => {
                tilings[usize::from(parity.odd_generation)].lives(Plane(planes[0]), parity).0
            }
        };
    }
}

/// A rule, and how many planes its states take.
pub(crate) struct ManyPlanes(pub(crate) ManyStates, pub(crate) usize);

pub(crate) enum ManyStates {
    Particles(Particles),
    Composite(Composite),
}

impl ManyStates {
    #[inline(never)]
    fn step_apart<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity, registers: &mut Vec<Register>) {
        self.step_inline(planes, parity, registers);
    }

    #[inline(always)]
    fn step_inline<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity, registers: &mut Vec<Register>) {
        match self {
            Self::Particles(particles) => particles.step(planes, parity),
            Self::Composite(composite) => composite.step(planes, parity, registers),
        }
    }
}

impl Logic for ManyPlanes {
    #[inline(always)]
    fn planes(&self) -> usize {
        self.1
    }

    /// Plain arrays need no instruction set from their callers, so there this is compiled once.
    #[inline(always)]
    fn step<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity, registers: &mut Vec<Register>) {
        if V::HAS_SHUFFLE {
            self.0.step_inline(planes, parity, registers)
        } else {
            self.0.step_apart(planes, parity, registers)
        }
    }
}
