//! RLE and grids with unknown cells, as a search reads them.
#![no_main]

use lifeworks_format::read::{Options, with_unknown};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok((reading, unknown)) = with_unknown(text, &Options::default()) {
        assert!((reading.document().pattern() & &unknown).is_empty());
        lifeworks_fuzz::round_trip(&reading);
    }
});
