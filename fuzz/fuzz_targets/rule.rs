//! Rule notations and grids.
#![no_main]

#[path = "../../crates/rule/tests/laws/mod.rs"]
mod laws;

use lifeworks_rule::{NoFiles, RuleFiles, parse_with};

/// Ends the search for a name before the suggestions, which take a hundred times as long as all else.
struct NoSuggestions;

impl RuleFiles for NoSuggestions {
    fn own(&self, _: &str) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn installed(&self, _: &str) -> Result<Option<String>, String> {
        Err(String::new())
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files: &dyn RuleFiles =
        if lifeworks_fuzz::hash(&text).is_multiple_of(32) { &NoFiles } else { &NoSuggestions };
    if let Ok(rule) = parse_with(text, files) {
        laws::check(&rule);
    }
});
