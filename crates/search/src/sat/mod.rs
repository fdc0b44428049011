//! Solvers that take clauses, and the formula that they are given.

mod batsat;
mod dimacs;
mod formula;
mod portfolio;

pub(crate) use self::batsat::Batsat;
pub use self::dimacs::dimacs;
pub(crate) use self::formula::Formula;
pub(crate) use self::portfolio::{Instance, LONGEST_LEMMA, NewInstance, Portfolio, Setup};
