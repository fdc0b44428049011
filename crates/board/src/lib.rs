//! The classroom exercise: a small board, the reason for each cell's fate, and a check of a student's own
//! output. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.

mod board;
pub mod check;
mod mistakes;

pub use board::{Board, BoardError, Fate};
