//! Rule notations and grids.
#![no_main]

use lifeworks_rule::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        lifeworks_fuzz::use_rule(&rule);
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
});
