//! The language of descriptions: `tokens`, then the `parser`'s statements, and then their `meaning` as
//! gates, for which `words` does the arithmetic.

mod meaning;
mod parser;
mod tokens;
mod words;

pub use tokens::{number, quoted};

use crate::CircuitError;
use crate::netlist::Netlist;

pub fn read(source: &str) -> Result<Netlist, CircuitError> {
    meaning::of(source, &parser::parse(source)?)
}
