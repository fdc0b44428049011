//! Running a reversible rule backwards, which is running its reverse forwards.

use lifeworks_rule::{RuleError, reversed};
use num_bigint::BigUint;

use super::{Universe, UniverseBuilder, reuse};
use crate::control::{Control, Halt};

/// Why a universe did not go back as far as it was asked to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RewindError {
    /// The rule is not reversible, and nothing was done.
    #[error(transparent)]
    Irreversible(#[from] RuleError),
    /// It was stopped on the way.
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl Universe {
    /// Goes back by a number of generations, under a rule that [is reversible](lifeworks_rule::Rule::is_reversible).
    ///
    /// Generations are never negative. To go back past 0, the present is first renumbered so that the run ends at
    /// generation 0 or 1, whichever keeps odd generations odd.
    pub fn rewind(&mut self, generations: impl Into<BigUint>) -> Result<(), RewindError> {
        self.rewind_with(generations, &Control::new())
    }

    /// The same, unless `control` stops it first.
    pub fn rewind_with(
        &mut self,
        generations: impl Into<BigUint>,
        control: &Control,
    ) -> Result<(), RewindError> {
        let (rule, generations) = (reversed(self.rule())?, generations.into());
        let is_odd = self.generation().bit(0) != generations.bit(0);
        let present = self.generation().max(&(&generations + u8::from(is_odd))).clone();
        let start = UniverseBuilder {
            pattern: self.pattern(),
            rule,
            generation: present.clone(),
            kernel: None,
            pool: self.start.pool.clone(),
            ..self.start
        };
        reuse::unload(self);
        let mut backwards =
            Self { grace: self.grace, ..start.build().expect("the reverse takes what the rule does") };

        // It counts up from the present, as far as we count down.
        let mirrored = move |generation: &BigUint| 2u8 * &present - generation;
        let outcome = backwards.advance_with(generations, &control.renumbered(mirrored.clone()));
        (self.start.pool, self.grace) = (backwards.start.pool.clone(), backwards.grace);
        reuse::replace(self, backwards.pattern(), mirrored(backwards.generation()))
            .expect("it stayed on its grid");
        Ok(outcome?)
    }
}
