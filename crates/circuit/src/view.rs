//! What a front end needs in order to show a circuit at any generation. It is no part of the public API.

use lifeworks_pattern::Pattern;
use num_bigint::BigUint;

use crate::Circuit;
pub use crate::aiger::is_aiger;
use crate::cells::any_within;
pub use crate::numbers::fields;

/// The output that ends a machine's run, unless the user says what does.
pub const DONE: &str = "done";

type Place = (i64, i64);

/// The cells of the eater that makes an input false.
pub fn switch(circuit: &Circuit, input: usize) -> Pattern {
    Pattern::from_cells(circuit.switches[input].iter().copied())
}

/// Whether an output or a register depends on an input.
pub fn is_read(circuit: &Circuit, input: usize) -> bool {
    circuit.is_read[input]
}

/// Whether these cells of generation 0 are without an input's eater.
pub fn is_open(circuit: &Circuit, input: usize, start: &Pattern) -> bool {
    !switch(circuit, input).bounds().is_some_and(|eater| any_within(start, &eater))
}

/// The last tick that the probes have shown by this generation, and whether they still do. For a moment in each
/// tick they change, one after another.
pub fn latest_tick(circuit: &Circuit, generation: &BigUint) -> Option<(BigUint, bool)> {
    let Some(clock) = circuit.clock else {
        return (*generation >= circuit.generation().into()).then_some((BigUint::ZERO, true));
    };
    let (from, until) = clock.changing;
    let since = Some(generation).filter(|&generation| *generation >= until.into())? - until;
    Some((&since / clock.period, since % clock.period < (clock.period - (until - from)).into()))
}

/// For each wire of a circuit of single gliders: its corners, and its glider if these cells have one on it.
pub fn wires<'a>(
    circuit: &'a Circuit,
    generation: &BigUint,
    cells: &'a Pattern,
) -> impl ExactSizeIterator<Item = ([Place; 4], Option<Place>)> + use<'a> {
    // Without a clock the gliders pass once, and any long period serves.
    let period = circuit.period().unwrap_or(circuit.generation());
    let time = u64::try_from(generation % period).expect("it is less than the period");
    circuit.wires.iter().map(move |wire| (wire.corners(), wire.glider(time, period, cells)))
}
