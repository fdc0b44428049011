//! Descriptions of circuits, and AIGER.
#![no_main]

use lifeworks_circuit::Circuit;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(circuit) =
        Circuit::from_aiger(bytes).or_else(|_| Circuit::compile(&String::from_utf8_lossy(bytes)))
    {
        assert!(!circuit.outputs().is_empty());
    }
});
