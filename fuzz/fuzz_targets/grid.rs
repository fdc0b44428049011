//! Plaintext, classroom grids and a student's output.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    lifeworks_fuzz::read_as("", data);
    let _ = lifeworks_format::read::rows(&mut &*data, None);
});
