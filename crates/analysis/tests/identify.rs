//! Verdicts whose right answers are published, or follow from how the pattern was put together.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use lifeworks_analysis::{
    Certainty, Entry, Growth, Identifier, Identity, Kind, catalog, is_described_by, suggestion,
};
use lifeworks_engine::{Engine, Universe};
use lifeworks_format::Document;
use lifeworks_format::read::{Options, from_argument};
use lifeworks_pattern::Pattern;
use num_bigint::{BigInt, BigUint};

/// Tests must not depend on the machine's speed.
fn identifier() -> Identifier {
    Identifier::new().timeout(Duration::from_secs(3600))
}

fn read(text: &str, rule: &str) -> Document {
    from_argument(text, &Options { rule: Some(rule), ..Options::default() }).unwrap().unwrap().into_document()
}

fn identify(document: &Document) -> Identity {
    identifier().identify(document).unwrap()
}

/// Catalogue entries at these places, in Life.
fn scene(placed: &[(&str, i64, i64)]) -> Document {
    let cells = placed.iter().flat_map(|&(name, dx, dy)| {
        let cells = Entry::named(name).unwrap().document().pattern().translated(dx, dy).cells(1000).unwrap();
        cells.into_iter().map(|cell| (cell.x.try_into().unwrap(), cell.y.try_into().unwrap()))
    });
    Document::new(Pattern::from_cells(cells), Default::default())
}

fn codes(identity: &Identity) -> BTreeMap<&str, u64> {
    identity.objects.iter().map(|(object, count)| (object.apgcode.as_deref().unwrap(), *count)).collect()
}

fn number(value: u64) -> Option<BigUint> {
    Some(value.into())
}

#[test]
fn every_entry_is_what_it_claims() {
    assert!(catalog().len() >= 150);
    for entry in catalog() {
        let budget = match (entry.kind(), entry.growth()) {
            (_, Some(Growth::Other)) => 1 << 15,
            (Kind::Grows, _) if entry.name().contains("breeder") => 1 << 15,
            (Kind::Grows, _) => 1 << 12,
            _ => 1 << 24,
        };
        let found = identifier().max_generations(budget).identify(&entry.document()).unwrap();
        assert_eq!(
            (
                found.name.as_deref(),
                found.kind,
                found.period,
                found.speed.map(|speed| speed.to_string()),
                found.lifespan,
                found.growth
            ),
            (
                Some(entry.name()),
                entry.kind(),
                entry.period().map(Into::into),
                entry.speed().map(Into::into),
                entry.lifespan().map(Into::into),
                entry.growth()
            )
        );
        assert_eq!(entry.document().rule().to_string(), entry.rule());
        assert!(
            entry.names().all(|name| Entry::named(&name.to_uppercase()).unwrap().name() == entry.name()),
            "{}",
            entry.name()
        );
    }
    let periods: HashSet<_> =
        catalog().iter().filter(|entry| entry.kind() == Kind::Oscillator).map(Entry::period).collect();
    assert!(periods.len() >= 20);
    assert_eq!(
        ["glidr", "penta-decathalon", "zzzzzz"].map(suggestion),
        [Some("glider"), Some("pentadecathlon"), None]
    );
}

#[test]
fn the_pulsar_has_its_published_figures() {
    let pulsar = identify(&scene(&[("pulsar", 0, 0)]));
    assert_eq!(pulsar.apgcode.unwrap(), "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
    let figures = pulsar.statistics.unwrap();
    assert_eq!(
        (figures.population, figures.bounding_box, figures.rotor, figures.stator),
        ((48, 72), (15, 15), Some(64), Some(24))
    );
    assert_eq!((figures.heat, figures.modulus, &*figures.symmetry), (128.0 / 3.0, 3, "D8"));
}

#[test]
fn a_pattern_works_at_both_ends_of_its_range_of_rules() {
    let glider = identify(&scene(&[("glider", 0, 0)])).statistics.unwrap();
    assert_eq!(
        (glider.modulus, glider.totalistic_rules),
        (2, Some(("B3/S23".into(), "B3678/S0235678".into())))
    );
    for name in [
        "glider",
        "pulsar",
        "Cairo glider",
        "hexagonal glider",
        "triangular glider 3446",
        "Brian's Brain glider",
        "tlife T",
    ] {
        let document = Entry::named(name).unwrap().document();
        let after_a_while = |rule: &str| {
            let mut universe = Universe::new(document.pattern().clone(), rule.parse().unwrap()).unwrap();
            universe.advance(49u8).map(|()| universe.pattern()).unwrap()
        };
        let figures = identify(&document).statistics.unwrap();
        let ranges: Vec<_> = figures.totalistic_rules.into_iter().chain(figures.isotropic_rules).collect();
        assert!(!ranges.is_empty(), "{name}");
        for rule in ranges.iter().flat_map(|(least, greatest)| [least, greatest]) {
            assert_eq!(after_a_while(rule), after_a_while(&document.rule().to_string()), "{name} in {rule}");
        }
    }
}

#[test]
fn the_r_pentomino_leaves_what_is_published() {
    let found = identify(&scene(&[("R-pentomino", 0, 0)]));
    assert_eq!(
        (&found.lifespan, &found.final_population, found.certainty),
        (&number(1103), &number(116), Certainty::Proved)
    );
    let expected = [
        ("xs4_33", 8),
        ("xq4_153", 6),
        ("xs6_696", 4),
        ("xp2_7", 4),
        ("xs5_253", 1),
        ("xs7_2596", 1),
        ("xs6_356", 1),
    ];
    assert_eq!(codes(&found), expected.into());
}

#[test]
fn a_scene_is_named_and_located_however_far_away() {
    let board = Entry::named("classroom board").unwrap().document();
    let board = lifeworks_format::Document::new(board.pattern().translated(9, 9), Default::default());
    let far = BigInt::from(10).pow(50);
    let found = identify(&board.clone().with_state(board.pattern().translated(far.clone(), -7), 1000u32));
    let seen = found.scene.iter().map(|seen| {
        format!("{} {} {},{}", seen.population, seen.object, seen.bounds.left() - &far, seen.bounds.top())
    });
    assert_eq!(
        seen.collect::<Vec<_>>(),
        ["2 cells that die 0,-7", "4 block 8,-5", "6 beehive 12,-1", "5 glider 1,4", "3 blinker 14,8"]
    );
    assert_eq!(found.lifespan, number(1001));
}

#[test]
fn a_ship_with_loose_sparks_is_one_object() {
    let found = identify(&scene(&[("Cordership", 0, 0), ("LWSS", 0, 200), ("block", 200, -200)]));
    assert_eq!((found.lifespan, found.objects.len()), (number(0), 3));
}

#[test]
fn only_what_is_stable_alone_is_split_off() {
    let count = |name: &str| codes(&identify(&scene(&[(name, 0, 0)]))).into_values().sum::<u64>();
    assert_eq!(
        ["bi-block", "traffic light", "bakery", "block on table", "aircraft carrier", "queen bee shuttle"]
            .map(count),
        [2, 4, 2, 1, 1, 1]
    );
}

#[test]
fn a_collection_has_the_least_common_multiple_of_its_periods() {
    let names = [
        "Beluchenko's p37",
        "rattlesnake",
        "p29 pentadecathlon hassler",
        "twin bees shuttle",
        "Beluchenko's p51",
        "airforce",
    ];
    let found =
        identify(&scene(&(0..).zip(names).map(|(place, name)| (name, 100 * place, 0)).collect::<Vec<_>>()));
    assert_eq!(
        (found.kind, found.period, found.objects.len()),
        (Kind::Oscillator, number(37 * 11 * 29 * 46 * 51 * 7), 6)
    );
}

#[test]
fn nothing_is_proved_of_what_will_be_hit_later() {
    // The catalogue's glider flies up and to the left, and the gun fires down and to the right.
    let doomed = scene(&[("glider", 50_000, 50_000), ("block", 0, 0)]);
    assert_eq!(identifier().max_generations(100_000).identify(&doomed).unwrap().kind, Kind::Unknown);
    assert!(identify(&doomed).lifespan > number(199_000));

    let blocked = scene(&[("Gosper glider gun", 0, 0), ("pond", 5014, 5000)]);
    let early = identifier().max_generations(1 << 14).identify(&blocked).unwrap();
    assert_eq!(
        (early.kind, early.growth, early.certainty),
        (Kind::Grows, Some(Growth::Linear), Certainty::Observed)
    );
    let clear = identify(&scene(&[("Gosper glider gun", 0, 0), ("pulsar", 5000, 0)]));
    assert_eq!(
        (clear.to_string(), clear.certainty),
        ("a gun of period 30, emitting 1 glider each period".into(), Certainty::Proved)
    );
}

#[test]
fn a_long_period_is_found_by_leaps() {
    // A glider and a block on a torus come back together when the glider has gone round both ways.
    let lone = identify(&read("bo$2bo$3o!", "B3/S23:T300,200"));
    assert_eq!((lone.kind, lone.name.as_deref()), (Kind::Spaceship, Some("glider")));
    let pair = identify(&read("bo46b2o$2bo45b2o$3o!", "B3/S23:T30100,100"));
    assert_eq!((pair.kind, &pair.period), (Kind::Oscillator, &number(4 * 30_100)));
    assert_eq!(codes(&pair), [("xq4_153", 1), ("xs4_33", 1)].into());
}

/// The first generation whose cells come again, and after how long, by keeping them all.
fn first_repeat(document: &Document) -> (usize, usize) {
    let mut universe = Universe::builder(document.pattern().clone(), document.rule().clone())
        .engine(Engine::Reference)
        .build()
        .unwrap();
    let (mut seen, flashes) = (Vec::new(), document.rule().to_string().starts_with("B0"));
    loop {
        let now = (
            universe.pattern().cells(1000).unwrap(),
            flashes && seen.len() % 2 == 1 && !universe.pattern().is_empty(),
        );
        if let Some(first) = seen.iter().position(|earlier| *earlier == now) {
            return (first, seen.len() - first);
        }
        seen.push(now);
        universe.advance(1u8).unwrap();
    }
}

#[test]
fn on_a_bounded_grid_the_lifespan_ends_at_the_first_repeat() {
    let rules = [
        "B3/S23:T9,9",
        "B3/S23:P12,12",
        "B36/S23:K9*,10",
        "B3/S23:S9",
        "12/34/3:T8,8",
        "B2/S34H:T10,10",
        "B346/S23P:T10,10",
        "B017/S1:T8,8",
    ];
    for (rule, seed) in rules.into_iter().flat_map(|rule| (1..6).map(move |seed| (rule, seed))) {
        let document = read(&format!("soup:8x8:{seed}"), rule);
        let (found, (first, _)) = (identify(&document), first_repeat(&document));
        assert_eq!(found.lifespan, number(first as u64), "{rule} {seed}: {found}");
    }
}

#[test]
fn what_is_said_to_have_settled_goes_on_as_its_objects() {
    for (rule, seed) in ["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "B346/S23P", "B456/S34L"]
        .into_iter()
        .flat_map(|rule| (1..9).map(move |seed| (rule, seed)))
    {
        let document = read(&format!("soup:12x12:{seed}"), rule);
        let found = identify(&document);
        let mut universe = Universe::new(document.pattern().clone(), document.rule().clone()).unwrap();
        universe.advance(found.lifespan.clone().unwrap()).unwrap();
        assert_eq!(Some(universe.population()), found.final_population.as_ref(), "{rule} {seed}");
        // Every period that can be expected here divides this.
        universe.advance(BigUint::from(720_720u32).pow(2)).unwrap();
        assert_eq!(Some(universe.population()), found.final_population.as_ref(), "{rule} {seed}");
    }
}

#[test]
fn a_budget_that_runs_out_gives_no_verdict() {
    let acorn = scene(&[("acorn", 0, 0)]);
    let short = identifier().max_generations(1000).identify(&acorn).unwrap();
    assert_eq!(
        (short.kind, short.certainty, short.generations_watched),
        (Kind::Unknown, Certainty::Observed, 1000)
    );
    assert_eq!(identifier().timeout(Duration::ZERO).identify(&acorn).unwrap().kind, Kind::Unknown);
    let filling = read("soup:16x16", "B2/S:T4000,4000");
    assert_eq!(identifier().max_generations(512).identify(&filling).unwrap().kind, Kind::Unknown);
    assert_eq!(identify(&Document::default()).kind, Kind::Empty);
}

#[test]
fn dying_cells_are_spelled_as_lifelib_spells_them() {
    for (cells, code) in [("2A$2B$2C!", "xq1_11_66_22"), (".2A$.2B$A2C$B$C!", "xq1_114_66o_228")] {
        assert_eq!(identify(&read(cells, "345/2/4")).apgcode.unwrap(), code);
    }
}

#[test]
fn a_search_for_a_period_finds_just_that() {
    let found = |phrase| catalog().iter().filter(|entry| is_described_by(entry, phrase)).collect::<Vec<_>>();
    let of_three = catalog().iter().filter(|entry| entry.period() == Some(3)).count();
    assert_eq!(["period 3", "Period-3"].map(|phrase| found(phrase).len()), [of_three; 2]);
    assert!(found("p3 oscillator").iter().any(|entry| entry.name() == "pulsar"));
    assert!(found("gun period 30").iter().all(|entry| entry.period() == Some(30)));
}
