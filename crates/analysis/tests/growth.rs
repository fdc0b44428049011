//! Guns, puffers and stretchers: what is proved of them, and from when.

use std::time::Duration;

use lifeworks_analysis::{Certainty, Entry, Identifier, Identity, Kind};
use lifeworks_engine::Universe;
use lifeworks_format::Document;
use lifeworks_format::read::{Options, from_argument};
use lifeworks_pattern::Pattern;
use num_bigint::BigUint;

fn identifier() -> Identifier {
    Identifier::new().timeout(Duration::from_secs(3600))
}

fn named(name: &str) -> Pattern {
    Entry::named(name).unwrap().document().pattern().clone()
}

fn identify(pattern: &Pattern) -> Identity {
    identifier().identify(&Document::new(pattern.clone(), Default::default())).unwrap()
}

fn number(value: u64) -> Option<BigUint> {
    Some(value.into())
}

#[test]
fn a_claim_says_from_when_it_holds() {
    let gun = named("Gosper glider gun");
    let clear = identify(&gun);
    assert_eq!((clear.holds_from, clear.core_population, clear.core_box), (None, Some(36), Some((36, 9))));
    let blocked = identify(&(&gun | &named("block").translated(312, 300)));
    assert_eq!(
        (blocked.kind, blocked.certainty, blocked.holds_from),
        (Kind::Gun, Certainty::Proved, number(1181))
    );
    // Its smoke is published to settle then.
    assert_eq!(identify(&named("puffer train")).holds_from, number(5533));
}

#[test]
fn the_output_may_repeat_sooner_than_the_gun() {
    let found = identify(&named("p256 gun"));
    assert_eq!((found.period, found.apparent_period), (number(512), number(256)));
}

#[test]
fn rakes_and_stretchers_say_which_way_they_work() {
    let ways = ["space rake", "backrake", "time bomb"].map(|name| identify(&named(name)).rake);
    assert_eq!(ways, [vec!["forward"], vec!["backward"], vec![]]);
    let ship = identify(&named("blinker ship"));
    assert_eq!(
        (ship.to_string(), ship.certainty),
        (
            "blinker ship: grows linearly, with fronts that move at c/2 orthogonal and 6c/13 orthogonal"
                .into(),
            Certainty::Proved
        )
    );
}

#[test]
fn a_hint_reaches_past_the_budget_and_a_wrong_one_changes_nothing() {
    let document = Entry::named("60P312").unwrap().document();
    let brief = identifier().max_generations(64);
    assert_eq!(brief.identify(&document).unwrap().kind, Kind::Unknown);
    assert_eq!(brief.period(3 * 312).identify(&document).unwrap().period, number(312));
    let gun = Entry::named("new gun").unwrap().document();
    assert_eq!(identifier().period(7).identify(&gun).unwrap().period, number(46));
}

#[test]
fn what_is_proved_among_random_debris_goes_on_as_was_said() {
    let machines = ["Gosper glider gun", "space rake", "backrake", "blinker puffer", "tubstretcher"];
    let mut proved = 0;
    for seed in 0..20 {
        let soup = from_argument(&format!("soup:6x6:{seed}"), &Options::default()).unwrap().unwrap();
        let debris = soup.document().pattern().translated(40 + 7 * (seed % 7), 31 * (seed % 3));
        let start = &named(machines[seed % machines.len()]) | &debris;
        let found =
            identifier().max_generations(1 << 13).identify(&Document::new(start.clone(), Default::default()));
        let found = found.unwrap();
        if found.certainty != Certainty::Proved || found.growth.is_none() {
            continue;
        }
        proved += 1;
        // Every period that can be expected here divides the step.
        let mut universe = Universe::new(start, Default::default()).unwrap();
        let mut after =
            |generations: u64| universe.advance(generations).map(|()| universe.population().clone()).unwrap();
        let (first, second, last) = (after(found.generations_watched), after(1680), after(1680 * 1000));
        assert_eq!(last - &second, (second - first) * 1000u32, "{seed}: {found}");
    }
    assert!(proved >= 10, "{proved}");
}
