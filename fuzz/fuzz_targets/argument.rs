//! Apgcodes, RLE bodies and soups, as typed on the command line.
#![no_main]

use lifeworks_format::read::{Options, from_argument};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A large soup is right, but slow.
    let is_large_soup = text.starts_with("soup:") && text.len() > 13;
    if !is_large_soup && let Some(Ok(reading)) = from_argument(text, &Options::default()) {
        lifeworks_fuzz::round_trip(&reading);
    }
});
