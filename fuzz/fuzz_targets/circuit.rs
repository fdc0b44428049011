//! Descriptions of circuits, and AIGER in both forms.
#![no_main]

use lifeworks_circuit::simulation::Gates;
use lifeworks_circuit::view::is_aiger;
use lifeworks_circuit::{Circuit, Runner};
use lifeworks_fuzz::{aiger, hash};

const TICKS: usize = 3;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let gates = match Gates::read(bytes) {
        Ok(gates) => gates,
        Err(error) => return assert!(!format!("{error:#}").is_empty()),
    };
    let (inputs, text) = (gates.inputs(), String::from_utf8_lossy(bytes));
    let value_of = |label: &str| hash(&(label, bytes.len())) % 2 == 1;
    let setting: Vec<_> = inputs.iter().map(|label| value_of(label)).collect();
    let ticks = gates.run(&setting, TICKS);
    if is_aiger(bytes) {
        for (plain, [registers, outputs]) in aiger::run(bytes, &setting, TICKS).iter().zip(&ticks) {
            assert_eq!(outputs, if plain.is_empty() { registers } else { plain });
        }
    } else {
        let retyped = format!("# é\n{}\n", text.replace('\n', " \r\n"));
        assert_eq!(Gates::read(retyped.as_bytes()).expect("retyped").run(&setting, TICKS), ticks);
    }

    // Laying out takes a hundred times as long as reading, and running the cells longer still.
    if gates.size() < 40 && hash(&bytes).is_multiple_of(64) {
        let circuit =
            if is_aiger(bytes) { Circuit::from_aiger(bytes) } else { Circuit::compile(&text) }.unwrap();
        let setting: Vec<_> = circuit.inputs().iter().map(|input| value_of(input.label())).collect();
        lifeworks_fuzz::round_trip_of(&circuit.document(&setting));
        drop((circuit.input_numbers(), circuit.output_numbers(), circuit.register_numbers()));
        if gates.size() < 12 && hash(&bytes).is_multiple_of(256) {
            let last = Runner::new(&circuit).ticks(TICKS as u32 - 1).last_tick(&setting).unwrap();
            assert_eq!([last.registers, last.outputs], ticks[TICKS - 1]);
        }
    }
});
