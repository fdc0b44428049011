//! Logic, arithmetic and machines as Life patterns. **Internal to Lifeworks**: depend on the `lifeworks` crate
//! instead.
//!
//! `language` and `aiger` read a source into a `netlist`, which `logic` simplifies as it grows. One of two
//! constructions then makes a `plan` of cells. `streams` uses guns, and is the better to look at; it builds
//! small circuits without registers. `pulses` sends single gliders through still lifes, and builds all others.
//!
//! Nothing here evaluates a circuit for its inputs; values are only ever read from cells that have been run.

mod aiger;
mod cells;
mod circuit;
mod error;
mod examples;
mod language;
mod logic;
mod netlist;
mod numbers;
mod plan;
mod pulses;
#[cfg(test)]
mod random_tests;
mod running;
mod setting;
#[cfg(any(test, feature = "simulation"))]
pub mod simulation;
mod streams;
pub mod view;

pub use circuit::{Circuit, Site};
pub use error::CircuitError;
pub use examples::{Example, examples};
pub use numbers::Number;
pub use running::{Row, Runner, Tick};
