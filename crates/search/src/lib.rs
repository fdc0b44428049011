//! Searches for ships, oscillators, still lifes and parents. **Internal to Lifeworks**: depend on the `lifeworks`
//! crate instead.
//!
//! A [`Problem`] is checked and laid out in space and time by `questions`, and becomes variables and constraints in
//! `model`. No one method wins, so `running` gives turns to the one or two that suit it:
//!
//! | Module | Method | Wins at |
//! |---|---|---|
//! | `rows` | Row by row, with look-ahead | Narrow orthogonal ships |
//! | `backtracking` | Cell by cell, with propagation | Small boxes, and all other strips |
//! | `learning` | The same propagation, learning from each conflict | Parents, completions and large boxes |
//! | `sat` | A general SAT solver, here or through DIMACS | A second opinion |
//!
//! If one answer will do, lesser widths are searched first.
//!
//! The first two methods are trees, which `walk` searches on every thread. Whatever any method finds goes to the
//! `tally`, which runs it on the ordinary engine before it counts.

mod backtracking;
mod learning;
mod local_rule;
mod model;
mod network;
mod numbers;
mod options;
mod outcome;
mod problem;
mod questions;
mod rows;
mod running;
mod sat;
mod saved;
mod solver;
mod tally;
mod walk;

use lifeworks_engine::Control;
use lifeworks_rule::Rule;

pub use local_rule::check_rule;
pub use options::{Answers, Listener, Method, Options, Part, Progress};
pub use outcome::{Find, Outcome, SearchError, Verdict};
pub use problem::{Completion, Densest, Extent, Oscillator, Outside, Parent, Problem, Ship, Symmetry};
pub use sat::dimacs;
pub use saved::Saved;

/// Searches until the problem is settled, or `control` is cancelled or reaches its deadline.
pub fn search(
    rule: &Rule,
    problem: &Problem,
    options: &Options,
    control: &Control,
) -> Result<Outcome, SearchError> {
    running::run(&*questions::pose(rule, problem)?, Some(sat::Batsat::instance), options, control)
}

/// As [`search`], but links only what a parent needs. Learning stands in for the SAT solver.
pub fn find_parent(
    rule: &Rule,
    parent: &Parent,
    options: &Options,
    control: &Control,
) -> Result<Outcome, SearchError> {
    running::run(&questions::ParentQuestion::new(rule, parent)?, None, options, control)
}

/// As [`search`], but links only what a completion needs.
pub fn complete(
    rule: &Rule,
    completion: &Completion,
    options: &Options,
    control: &Control,
) -> Result<Outcome, SearchError> {
    running::run(&questions::CompletionQuestion::new(rule, completion)?, None, options, control)
}

pub mod catalyst;
pub mod collision;
pub mod listing;
pub mod still_life;
