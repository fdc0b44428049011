//! Gzip, zip, pictures and UTF-16, given a corpus of those.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifeworks_fuzz::read_as("", data));
