//! Rules answer questions, and no other crate but the kernels asks what kind they are.

use std::fs;
use std::path::{Path, PathBuf};

use lifeworks_rule::transition::{HEXAGONAL, Parity};
use lifeworks_rule::{Parts, Rule, Totals};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn only_rules_and_kernels_name_a_kind_of_rule() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let names_a_variant = |path: &PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        text.split("TransitionFunction::").skip(1).any(|rest| !rest.starts_with(char::is_lowercase))
    };
    let is_allowed =
        |path: &PathBuf| ["rule", "kernel"].iter().any(|name| path.starts_with(crates.join(name)));
    let (allowed, others): (Vec<_>, Vec<_>) =
        sources(crates).into_iter().filter(names_a_variant).partition(is_allowed);
    assert!(allowed.iter().any(|path| path.starts_with(crates.join("kernel"))), "the search is out of date");
    assert!(others.is_empty(), "ask the rule a question instead, in {others:?}");
}

#[test]
fn each_family_says_which_states_are_alive() {
    let alive = |text: &str| {
        let rule = rule(text);
        (0..rule.states() as u8)
            .filter(|&state| Parts::of(&rule).transition.is_alive(state))
            .collect::<Vec<_>>()
    };
    let rules = ["Life", "/2/4", "R2,C4,S2,B3", "LifeHistory", "WireWorld"];
    assert_eq!(rules.map(alive), [&[1][..], &[1], &[1], &[1, 3, 5], &[1, 2, 3]]);
}

#[test]
fn a_neighbourhood_holds_the_cells_that_can_give_birth() {
    for text in [
        "B1/S",
        "B1/SH",
        "B1/SV",
        "/1/3",
        "B1/SHistory",
        "B1/SL",
        "B1/SP",
        "R2,C0,S,B1,NN",
        "B1/SHT",
        "B1/SLE",
        "B1/SLB",
    ] {
        let rule = rule(text);
        let parts = Parts::of(&rule);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let parity = Parity::default().moved(x, y);
            let weights = &parts.neighbourhoods()[parts.transition.orientation(parity)];
            for (dx, dy) in
                (-3..=3).flat_map(|dy| (-3..=3).map(move |dx| (dx, dy))).filter(|&at| at != (0, 0))
            {
                let is_born = parts.transition.next(parity, |x, y| ((x, y) == (dx, dy)).into()) == 1;
                assert_eq!(weights.at(dx, dy) != 0, is_born, "{text} {dx} {dy}");
            }
        }
    }
}

#[test]
fn totals_and_the_background_are_known() {
    let hexagonal = Totals { neighbours: HEXAGONAL, birth: 0b100, survival: 0b11000 };
    assert_eq!(Parts::of(&rule("B2/S34H")).totals(), Some(hexagonal));
    assert_eq!(Parts::of(&rule("Life")).life_like(), Some([0b1000, 0b1100]));
    for text in ["B2/S34H", "B2-a/S12", "/2/3", "LifeHistory", "AntiLife", "B03/S23"] {
        assert_eq!(Parts::of(&rule(text)).life_like(), None, "{text}");
    }
    let rules = ["AntiLife", "AntiLifeHistory", "B03/S23", "B0/SL", "R2,C0,S2,B0", "Life", "Bosco"];
    let is_alive = rules.map(|text| Parts::of(&rule(text)).has_live_background);
    assert_eq!(is_alive, [true, true, true, true, true, false, false]);
}
