//! Rule tables and trees.
#![no_main]

use lifeworks_rule::{RuleFiles, parse_with};

struct OneFile<'a>(&'a str);

impl RuleFiles for OneFile<'_> {
    fn own(&self, _: &str) -> Result<Option<String>, String> {
        Ok(Some(self.0.to_owned()))
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = parse_with("Fuzzed", &OneFile(text)) {
        lifeworks_fuzz::use_rule(&rule);
    }
});
