//! The classroom exercise: a small board, the reason for each cell's fate, a check of a student's own
//! output, and a quiz. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! Nobody tells the check how a program prints, so it works in three steps:
//!
//! 1. `transcript` lists the ways in which the text could be boards, each with a *doubt*: a few points for
//!    each unusual thing that it has to assume.
//! 2. `check` holds each of those to the rules, and failing that to the faulty programs in `bugs`. A bug adds
//!    doubt too, and boards that nothing explains add much.
//! 3. The reading with the least doubt gives the verdict, unless another disagrees and is nearly as good.
//!
//! Life is what makes this safe: cells that are misread almost never happen to follow its rules.

mod board;
mod bugs;
mod check;
pub mod class;
pub mod drawing;
mod placing;
pub mod quiz;
mod starts;
mod transcript;
mod words;

pub use board::{Board, BoardError, Fate};
pub use check::{BoardCheck, BoardChecker, Difference, report};
