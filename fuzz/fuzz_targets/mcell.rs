//! MCell.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifeworks_fuzz::read_as("#MCell 4.20\n", data));
