//! The scripts' `g.parse`. Its modules are built in, since their crate would bring Lua and the whole library.
#![no_main]
#![allow(dead_code)]

extern crate lifeworks_pattern as lifeworks;

#[path = "../../crates/script/src/error.rs"]
mod error;
#[path = "../../crates/script/src/lists.rs"]
mod lists;
#[path = "../../crates/script/src/parse.rs"]
mod parse;

use lifeworks_format::read::{Options, from_bytes};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(list) = parse::parse(text, lists::Room(10_000)) else { return };
    assert!(list.cells.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x)));
    assert!(list.cells.iter().all(|cell| cell.state == 1 || list.has_states && cell.state > 1));
    let file = format!("x = 0, y = 0, rule = /2/256\n{text}!");
    if text
        .bytes()
        .all(|byte| matches!(byte, b'1'..=b'9' | b'b' | b'o' | b'$' | b'.' | b'A'..=b'X' | b'p'..=b'y'))
        && let Ok(reading) = from_bytes(&mut file.as_bytes(), &Options::default())
    {
        assert!(*reading.document().pattern() == lists::pattern_of(&list.cells), "a file reads otherwise");
    }
});
