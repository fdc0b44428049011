//! Macrocell.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifeworks_fuzz::read_as("[M2]\n", data));
