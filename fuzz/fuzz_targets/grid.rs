//! Start files: plaintext, grids and lists of cells.
#![no_main]

use std::num::NonZeroUsize;

use lifeworks_format::read::{Options, bare_grid_size, from_bytes};
use lifeworks_fuzz::{drawn, is_drawing};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let options = match data.len() % 16 {
        0 => Options { live: Some("X"), ..Options::default() },
        1 => Options { pick: NonZeroUsize::new(2), ..Options::default() },
        _ => Options::default(),
    };
    let reading = from_bytes(&mut &data[..], &options);
    if let Ok(reading) = &reading {
        lifeworks_fuzz::round_trip(reading);
    }
    let Some(text) = str::from_utf8(data).ok().filter(|text| lifeworks_fuzz::is_plain_text(text)) else {
        return;
    };
    let reading = reading.ok();
    if is_drawing(text, ".O") && options.live.is_none() && options.pick.is_none() {
        assert_eq!(reading.as_ref().expect("a drawing").document().pattern(), &drawn(text, 'O'));
    }
    let resaved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let again = from_bytes(&mut resaved.as_bytes(), &options).ok();
    let [reading, again] = [&reading, &again].map(|reading| {
        reading.as_ref().map(|reading| (reading.document().pattern(), bare_grid_size(reading)))
    });
    assert!(reading == again, "it reads otherwise once saved on Windows");
});
