//! RLE and grids with unknown cells, as a search reads them.
#![no_main]

use lifeworks_format::read::{Options, from_bytes, with_unknown};
use lifeworks_fuzz::{drawn, is_drawing, is_plain_text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = |text: &str| {
        let (reading, unknown) = with_unknown(text, &Options::default()).ok()?;
        Some((reading.into_document(), unknown))
    };
    let cells = |text: &str| read(text).map(|(document, unknown)| (document.pattern().clone(), unknown));
    let found = read(text).map(|(document, unknown)| {
        assert!((document.pattern() & &unknown).is_empty());
        lifeworks_fuzz::round_trip_of(&document);
        (document.pattern().clone(), unknown)
    });
    if !text.contains('?') {
        let plain = from_bytes(&mut text.as_bytes(), &Options::default()).ok();
        assert!(found == plain.map(|reading| (reading.document().pattern().clone(), Default::default())));
    } else if is_drawing(text, ".O?") {
        assert!(found == Some((drawn(text, 'O'), drawn(text, '?'))), "it is not as drawn");
    } else if is_plain_text(text) {
        for ending in ["\r\n", "\r"] {
            let resaved = format!("\u{feff}{}", text.replace('\n', ending));
            assert!(found == cells(&resaved), "it reads otherwise with {ending:?}");
        }
    }
});
