//! Logic, arithmetic and machines as patterns that compute them.
//!
//! A [`Circuit`] is a plain Life pattern of gliders, reflectors and eaters. A [`Runner`] advances it and reads
//! each output from the cells:
//!
//! ```
//! use lifeworks::circuit::{Circuit, Runner};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let circuit = Circuit::compile("sum = a xor b; carry = a and b")?;
//! assert_eq!(Runner::new(&circuit).run(&[true, true])?, [false, true]);
//!
//! // The same, by hand.
//! let document = circuit.document(&[true, true]);
//! let mut universe = lifeworks::Universe::new(document.pattern().clone(), document.rule().clone())?;
//! universe.advance(circuit.generation())?;
//! assert_eq!(circuit.read(&universe.pattern()), [false, true]);
//!
//! // Registers carry a state from tick to tick.
//! let counter = Circuit::compile("register count:4 = 0; next count = count + 3")?;
//! let outputs = Runner::new(&counter).ticks(4).run(&[])?;
//! assert_eq!(counter.output_numbers()[0].value(&outputs), 12u8.into());
//! # Ok(())
//! # }
//! ```

pub use lifeworks_circuit::{Circuit, CircuitError, Example, Number, Row, Runner, Site, Tick, examples};
