//! Circuits are run as Life patterns, and compared with what their sources say.

mod aiger;
mod logic;
mod machines;
mod words;

use lifeworks_circuit::{Circuit, Number, Runner, Tick};
use lifeworks_engine::{Engine, Universe};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

fn advanced(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe =
        Universe::builder(pattern.clone(), Rule::default()).engine(Engine::HashLife).build().unwrap();
    universe.advance(generations).unwrap();
    universe.pattern()
}

fn setting(circuit: &Circuit, text: &str) -> Vec<bool> {
    circuit.parse_setting(text).unwrap().into_iter().map(Option::unwrap_or_default).collect()
}

/// `a=1 b=2`
fn spelled(numbers: &[Number], values: &[bool]) -> String {
    numbers
        .iter()
        .map(|number| format!("{}={}", number.name(), number.value(values)))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The outputs after each tick from 0 on.
fn outputs(circuit: &Circuit, text: &str, ticks: u32) -> Vec<String> {
    let spell = |tick: Result<Tick, _>| spelled(&circuit.output_numbers(), &tick.unwrap().outputs);
    Runner::new(circuit).ticks(ticks).trace(&setting(circuit, text)).map(spell).collect()
}
