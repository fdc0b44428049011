//! Boolean expressions as glider logic. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A wire is a lane, and it is true while a glider passes every 60 generations. All gliders move to the
//! right, up or down, at one speed. So whether two streams hit or miss each other does not depend on where
//! they meet, only on their *phases*, and a wire may have any length. That takes timing out of the
//! layout: what is left is to put a few fixed blocks on a lattice so that they do not overlap.
//!
//! `parser` makes a `netlist`, `layout` places `blocks` for it, and `devices` gives their cells. Nothing
//! here evaluates an expression; the outputs are only ever read from cells that have been run.

mod blocks;
mod circuit;
mod devices;
mod error;
mod examples;
mod floor;
mod layout;
mod netlist;
mod numbers;
mod parser;
mod running;
mod setting;
mod tokens;

pub use circuit::{Circuit, Site};
pub use error::CircuitError;
pub use examples::{Example, examples};
pub use numbers::Number;
pub use running::{Row, Runner};
