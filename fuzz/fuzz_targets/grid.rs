//! Plaintext, grids and lists of cells.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    lifeworks_fuzz::read_as("", data);
});
