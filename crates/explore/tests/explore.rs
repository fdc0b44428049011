//! The rule lab, on rules whose nature is known.

use std::num::NonZeroUsize;
use std::time::Duration;

use lifeworks_engine::{Control, Engine, Universe};
use lifeworks_explore::Verdict::{Disproved, Likely, Proved, Unknown, Unlikely};
use lifeworks_explore::{ExploreError, Explorer, Report, comparison, ranking, ranks};

/// Tests must not depend on the machine's speed.
fn explorer(soups: u64) -> Explorer {
    Explorer::new().timeout(Duration::from_secs(3600)).soups(soups)
}

fn explore(rule: &str, soups: u64) -> Report {
    explorer(soups).explore(&rule.parse().unwrap()).unwrap()
}

/// Only what can be known without running anything.
fn at_a_glance(rule: &str) -> Report {
    Explorer::new().timeout(Duration::ZERO).explore(&rule.parse().unwrap()).unwrap()
}

#[test]
fn bays_games_of_life_have_their_gliders_on_every_grid() {
    for (rule, period) in [("2,3/3", 4), ("2,4,5/3", 7), ("4644L", 3), ("2,3/3,4,6P", 48)] {
        let report = explore(rule, 100);
        let glider = &report.gliders.exhibits[0];
        assert_eq!((report.verdict, glider.period, glider.count > 0), (Likely, period, true), "{rule}");
        assert_eq!(report.growth.verdict, Some(Likely));
        for exhibit in report.sections().flat_map(|section| &section.exhibits) {
            let (start, (dx, dy)) = (exhibit.document.pattern(), exhibit.displacement);
            let builder = Universe::builder(start.clone(), exhibit.document.rule().clone());
            let mut universe = builder.engine(Engine::Reference).build().unwrap();
            universe.advance(exhibit.period).unwrap();
            assert_eq!(universe.pattern(), start.translated(dx, dy), "{} in {rule}", exhibit.apgcode);
        }
    }
}

#[test]
fn a_rule_that_explodes_still_gives_up_its_gliders() {
    let report = explore("3,4/3,4", 25);
    let (fills, soups) = (&report.trials[2], &report.trials[6]);
    assert_eq!((fills.density, fills.boiled, soups.runs(), soups.exploded), (35, 1, 25, 25));
    assert_eq!((report.verdict, report.gliders.verdict), (Unlikely, Some(Proved)));
    assert_eq!(report.gliders.exhibits[0].apgcode, "xq3_6f");
    assert_eq!(comparison(&[report]).rows[0][..3], ["B34/S34", "yes", "p3"]);
}

#[test]
fn a_single_soup_gives_no_verdict() {
    for (rule, exploded) in [("B3/S23", 0), ("B3/S012345678", 1), ("B34/S34", 1)] {
        let report = explore(rule, 1);
        assert_eq!((report.trials[6].runs(), report.trials[6].exploded), (1, exploded), "{rule}");
        assert_eq!((report.verdict, report.growth.verdict), (Unknown, Some(Unknown)), "{rule}");
    }
}

#[test]
fn rules_are_ranked_by_verdict_and_then_by_their_gliders() {
    let rules = ["B4/S4", "B34/S34", "B3/S245", "B3/S", "B3/S23", "B4/S4"];
    let reports = rules.map(|rule| explore(rule, 100));
    assert_eq!(ranks(&reports), [5, 4, 2, 3, 1, 5]);
    let best: Vec<_> = ranking(&reports).rows.iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(best, ["1 B3/S23", "2 B3/S245", "3 B3/S", "4 B34/S34", "5 B4/S4", "5 B4/S4"]);
    assert_eq!(comparison(&reports).rows[0][0], "B4/S4");
}

#[test]
fn neighbours_are_judged_by_what_the_rule_does() {
    let life_as_a_table =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let cases = [
        (life_as_a_table, Proved, "square touches 8 others, and only the number"),
        ("B2/S34H", Proved, "hexagon touches 6 others, and only the number"),
        ("R1,C2,S3-4,B2,NH", Proved, "only the number"),
        ("R1,C2,S4-6,B4,NL", Proved, "triangle touches 12 others, and only the number"),
        ("B346/S23P", Proved, "pentagon touches 7 others, and only the number"),
        ("B013/S2", Proved, "only the number"),
        ("/2/3", Proved, "only the number"),
        ("Bosco", Proved, "further off"),
        ("B2-a/S12", Disproved, "which of them"),
        ("R1,C2,S5-8,B6,NW121202121", Disproved, "which of them"),
        ("B2/S013V", Disproved, "ignores 4"),
        ("R2,C2,S3,B3,NX", Disproved, "ignores 4"),
        ("W110", Disproved, "ignores 5"),
        ("B/S", Disproved, "none of them"),
    ];
    for (rule, verdict, words) in cases {
        let section = at_a_glance(rule).neighbors;
        assert!(
            section.verdict == Some(verdict) && section.sentences[0].contains(words),
            "{rule}: {section:?}"
        );
    }
}

#[test]
fn no_glider_found_is_not_none_exists() {
    let cases = [
        ("B45678/S2345", Disproved),
        ("B3/S23H", Disproved),
        ("B6/S23L", Disproved),
        ("B1/S1", Disproved),
        ("B1/S12H", Disproved),
        ("B1e/S", Unknown),
        ("B3/S", Unknown),
        ("B2/S3H", Unknown),
        ("B5/S23L", Unknown),
        ("B013/S2", Unknown),
    ];
    for (rule, verdict) in cases {
        assert_eq!(at_a_glance(rule).gliders.verdict, Some(verdict), "{rule}");
    }
    let barren = explore("B3/S", 100);
    assert_eq!((barren.verdict, barren.growth.verdict), (Unknown, Some(Likely)));
    assert_eq!(barren.gliders.sentences[0], "No glider was found in 100 soups and 2,000 smaller patterns.");
}

#[test]
fn without_time_there_is_no_evidence_but_the_catalogue_still_counts() {
    let report = at_a_glance("3,5/2H:T10,10");
    assert_eq!((report.verdict, report.growth.verdict), (Unknown, Some(Unknown)));
    let glider = &report.gliders.exhibits[0];
    assert_eq!((report.rule.to_string().as_str(), glider.period, glider.count), ("B2/S35H", 5, 0));
}

#[test]
fn a_finished_report_does_not_depend_on_the_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let explorer =
            explorer(30).resources(lifeworks_engine::Resources::new().threads(NonZeroUsize::new(threads)));
        format!("{:?}", explorer.explore(&"B3/S245".parse().unwrap()).unwrap())
    });
    assert_eq!(one, three);
}

#[test]
fn it_can_be_cancelled_and_refuses_what_it_cannot_judge() {
    let control = Control::new();
    let outcome = std::thread::scope(|scope| {
        let endless = scope.spawn(|| explorer(u64::MAX).explore_with(&"/2/3".parse().unwrap(), &control));
        std::thread::sleep(Duration::from_millis(20));
        control.cancel();
        endless.join().unwrap()
    });
    assert_eq!(outcome.unwrap_err(), ExploreError::Cancelled);
    for rule in ["WireWorld", "LifeHistory", "R9,C2,S1,B1"] {
        assert!(matches!(Explorer::new().explore(&rule.parse().unwrap()), Err(ExploreError::Unsuitable(_))));
    }
}
