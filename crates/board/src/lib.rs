//! The classroom exercise: a small board, the reason for each cell's fate, and a check of a student's own
//! output. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.

mod board;
pub mod check;
mod mistakes;
pub mod transcript;

pub use board::{Board, BoardError, Fate};
