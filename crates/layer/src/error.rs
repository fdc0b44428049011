//! What can go wrong with a change, and with a run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lifeworks_engine::{Halt, SetupError};
use lifeworks_rule::Rule;
use num_bigint::BigUint;

/// Why a change was not made. The layer is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayerError {
    /// The cells, the rule and the engine do not go together.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A cell was to get a state that the rule lacks.
    #[error("the rule {1} has no state {0}")]
    UnknownState(u8, Rule),
    /// The generation is before this one, the first.
    #[error("this pattern starts at generation {0}, and its timeline goes no further back")]
    BeforeStart(BigUint),
    /// A stored timeline has no start, or its generations are out of order.
    #[error("it is damaged")]
    Damaged,
}

/// Why a run stopped short. The layer is whole, at the generation that it shows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// The engine reached a limit.
    #[error(transparent)]
    Halted(Halt),
    /// Something panicked, with this message.
    #[error("a bug in Lifeworks ({0})")]
    Panicked(String),
}

/// Runs `job`, and turns a panic in it into an error. The caller must not trust what the job left half done.
pub fn catching<T>(job: impl FnOnce() -> T) -> Result<T, Trouble> {
    catch_unwind(AssertUnwindSafe(job)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let message = literal.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        Trouble::Panicked(message.unwrap_or("no message").to_owned())
    })
}
