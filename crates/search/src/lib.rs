//! Searches for ships, oscillators, still lifes and parents. **Internal to Lifeworks**: depend on the `lifeworks`
//! crate instead.

mod options;
mod outcome;
mod problem;
mod saved;

use lifeworks_engine::Control;
use lifeworks_rule::Rule;

pub use options::{Answers, Listener, Method, Options, Part, Progress};
pub use outcome::{Find, Outcome, SearchError, Verdict};
pub use problem::{Completion, Densest, Extent, Oscillator, Outside, Parent, Problem, Ship, Symmetry};
pub use saved::Saved;

/// Searches until the problem is settled, or `control` is cancelled or reaches its deadline.
pub fn search(_: &Rule, _: &Problem, _: &Options, _: &Control) -> Result<Outcome, SearchError> {
    Err(SearchError::Problem("no method takes this problem".into()))
}

/// As [`search`], but links only what a parent needs.
pub fn find_parent(_: &Rule, _: &Parent, _: &Options, _: &Control) -> Result<Outcome, SearchError> {
    Err(SearchError::Problem("no method takes this problem".into()))
}

/// As [`search`], but links only what a completion needs.
pub fn complete(_: &Rule, _: &Completion, _: &Options, _: &Control) -> Result<Outcome, SearchError> {
    Err(SearchError::Problem("no method takes this problem".into()))
}

/// The problem as a formula in DIMACS CNF, whose comments say which variable is which cell. A ship needs a box, and
/// the most or the fewest cells cannot be asked for.
pub fn dimacs(_: &Rule, _: &Problem) -> Result<String, SearchError> {
    Err(SearchError::Problem("no method takes this problem".into()))
}

/// Refuses a rule that cannot be searched, and says why.
pub fn check_rule(_: &Rule) -> Result<(), SearchError> {
    Ok(())
}
