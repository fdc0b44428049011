//! Patterns are known by name, however they are given.

use std::time::Duration;

use lifeworks_analysis::{Identifier, Identity, Names, name_record};
use lifeworks_engine::{Control, Universe};
use lifeworks_format::Document;
use lifeworks_format::read::{Options, from_argument};

fn read(text: &str, rule: &str) -> Document {
    from_argument(text, &Options { rule: Some(rule), ..Options::default() }).unwrap().unwrap().into_document()
}

/// Some generations later, turned and moved, and with no word of its generation.
fn disguised(document: &Document, generations: u64) -> Document {
    let mut universe = Universe::new(document.pattern().clone(), document.rule().clone()).unwrap();
    universe.advance(generations).unwrap();
    let turned = universe.pattern().flipped_left_right().rotated((generations % 4) as i32);
    Document::new(turned.translated(1001, -77), document.rule().clone())
}

fn identify(document: &Document, names: &Names) -> Identity {
    Identifier::new().timeout(Duration::from_secs(3600)).names(names.clone()).identify(document).unwrap()
}

#[test]
fn a_record_names_its_pattern_in_its_own_rule() {
    let pair = read("3o5b2o$8b2o!", "B3/S23");
    let line = name_record(&pair, &["odd\tcouple\n", "pair"], &Control::new()).unwrap();
    let names = Names::from_records(["", "not a record", &line]);
    let found = identify(&disguised(&pair, 1), &names);
    assert_eq!((names.len(), found.name.as_deref()), (1, Some("odd couple")));
    let code = found.apgcode.unwrap();
    let by_code = |rule: &str| names.of_apgcode(&code, &rule.parse().unwrap());
    assert_eq!(["B3/S23:T50,50", "B36/S23"].map(by_code), [Some("odd couple"), None]);
    assert_eq!(name_record(&pair, &[" "], &Control::new()), None);
    assert_eq!(name_record(&Document::default(), &["nothing"], &Control::new()), None);
}
