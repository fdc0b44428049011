//! The site's links and saved pages, as the command opens them.
#![no_main]

use lifeworks_format::read::shared::{text_in_link, text_in_page};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let found = text_in_link(text);
    if found.is_some() {
        assert!(found == text_in_link(&format!("See <{text}>.")), "a sentence around it changes it");
    }
    _ = text_in_page(text);
    let file = format!("[M2]{text}");
    let escaped = file.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let page = format!("<body><lifeworks-viewer autoplay>{escaped}</lifeworks-viewer><script>");
    assert!(text_in_page(&page) == Some(file), "the page does not give its file back");
});
