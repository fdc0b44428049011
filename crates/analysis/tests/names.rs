//! Patterns are known by name, however they are given.

use std::time::Duration;

use lifeworks_analysis::{Entry, Identifier, Identity, Names, name_record, with_names};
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
    with_names(Identifier::new().timeout(Duration::from_secs(3600)), names.clone())
        .identify(document)
        .unwrap()
}

fn named(name: &str) -> Document {
    Entry::named(name).unwrap().document()
}

#[test]
fn a_name_outlasts_any_turn_and_phase() {
    let names =
        ["snake dance", "wasp", "p45 gun", "B-52 bomber", "Simkin glider gun", "pufferfish", "backrake"];
    for (name, generations) in names.into_iter().flat_map(|name| [1, 47, 1002].map(|later| (name, later))) {
        let found = identify(&disguised(&named(name), generations), &Names::default());
        assert_eq!((found.name.as_deref(), found.age), (Some(name), None), "after {generations}");
    }
    assert_eq!(identify(&named("eater 1"), &Names::default()).other_names, ["eater", "fishhook"]);
}

#[test]
fn a_later_generation_is_named_with_its_age() {
    for (name, age) in
        [("R-pentomino", 47), ("diehard", 30), ("acorn", 3001), ("time bomb", 99), ("tubstretcher", 402)]
    {
        let found = identify(&disguised(&named(name), age), &Names::default());
        assert_eq!((found.name.as_deref(), found.age), (Some(name), Some(age)));
    }
    assert_eq!(identify(&disguised(&named("diehard"), 129), &Names::default()).name, None);
    let ash = disguised(&named("R-pentomino"), 2000);
    let found = identify(&ash.clone().with_state(ash.pattern().clone(), 2000u32), &Names::default());
    assert!(
        found
            .to_string()
            .starts_with("R-pentomino, 2,000 generations on: had already settled by generation 2,000")
    );
    assert!(!identify(&ash, &Names::default()).already_settled);
}

#[test]
fn known_parts_are_named_in_a_scene() {
    for generations in [0, 7, 47, 200] {
        let parts = [("Gosper glider gun", 0), ("Snark", 300), ("eater 1", 600), ("Simkin glider gun", 900)];
        let placed = parts.map(|(name, x)| disguised(&named(name), generations).pattern().translated(x, 0));
        let scene = Document::new(
            placed.iter().fold(Default::default(), |all, part| &all | part),
            Default::default(),
        );
        let found =
            Identifier::new().max_generations(0).timeout(Duration::from_secs(3600)).identify(&scene).unwrap();
        let mut seen: Vec<_> =
            found.scene.iter().filter(|seen| seen.object.name.as_deref() != Some("glider")).collect();
        seen.sort_by_key(|seen| seen.bounds.left().clone());
        let names: Vec<String> = seen.iter().map(|seen| seen.object.to_string()).collect();
        assert_eq!(names, parts.map(|(name, _)| name), "after {generations}");
        assert_eq!(
            scene.pattern().population(),
            found.scene.iter().map(|seen| seen.population).sum::<u64>().into()
        );
    }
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
