//! What holds of every rule that parses. The fuzz target `rule` checks the same.

use lifeworks_rule::peers::{InGolly, in_golly, lifelib_name};
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule, isometries, on_plane, reversed};

type Cells<'a> = &'a dyn Fn(i64, i64) -> u8;

/// Wider rules take too long, one cell at a time.
const WIDEST: u32 = 7;

/// The state of a cell of an endless soup, whose density depends on its seed.
fn soup(rule: &Rule, seed: u64, x: i64, y: i64) -> u8 {
    let mix = |hash: u64, word: u64| (hash ^ hash >> 29 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = [x as u64, y as u64, 1].into_iter().fold(seed + 1, mix) >> 32;
    let state = if hash & 8 == 0 { 1 } else { (hash >> 4) % u64::from(rule.states()) };
    if hash % 8 <= seed % 8 { state as u8 } else { 0 }
}

fn next(rule: &Rule, generation: u64, cells: Cells, (x, y): (i64, i64)) -> u8 {
    let parity = Parity::default().moved(x, y).after(generation);
    Parts::of(rule).transition.next(parity, |dx, dy| cells(x + i64::from(dx), y + i64::from(dy)))
}

/// Each kind of place in each kind of generation, with a seed of its own.
fn trials() -> impl Iterator<Item = (u64, u64, (i64, i64))> {
    (0..24).map(|trial| (trial / 3, trial / 4 % 2, (trial as i64 % 2, trial as i64 / 2 % 2)))
}

fn sample(rule: &Rule) -> Vec<u8> {
    trials().map(|(seed, time, at)| next(rule, time, &|x, y| soup(rule, seed, x, y), at)).collect()
}

pub fn check(rule: &Rule) {
    let parse = |text: &str| text.parse::<Rule>().unwrap_or_else(|error| panic!("{rule}: {error}"));
    let again = parse(&rule.to_string());
    assert_eq!(again, *rule);
    assert_eq!(again.states(), rule.states(), "{rule}");
    assert!(!rule.description().is_empty());
    if Parts::of(rule).transition.reach() > WIDEST {
        return;
    }
    assert!(trials().all(|(_, time, at)| next(rule, time, &|_, _| 0, at) == 0), "{rule} fills empty space");
    let states = sample(rule);
    assert!(states.iter().all(|&state| u16::from(state) < rule.states()), "{rule}");
    assert_eq!(sample(&again), states, "{rule} is not what its canonical spelling is");

    let plane = parse(&on_plane(rule).to_string());
    let golly = if let InGolly::Spelled(text) = in_golly(&plane) { Some(text) } else { None };
    for text in golly.as_deref().into_iter().chain(lifelib_name(&plane)) {
        assert_eq!(sample(&parse(text)), sample(&plane), "{rule} is not {text}");
    }
    for (isometry, (seed, time, at)) in isometries(rule).into_iter().cycle().zip(trials()) {
        let cells = |x, y| soup(rule, seed, x, y);
        let turned = |x, y| {
            let (x, y) = isometry.apply((x, y));
            cells(x, y)
        };
        assert_eq!(
            next(rule, time, &turned, at),
            next(rule, time, &cells, isometry.apply(at)),
            "{rule} turned"
        );
    }
    if let Ok(back) = reversed(rule) {
        for (seed, time, at) in trials() {
            let cells = |x, y| soup(rule, seed, x, y);
            let later = |x, y| next(rule, time, &cells, (x, y));
            assert_eq!(next(&back, time + 1, &later, at), cells(at.0, at.1), "{rule} backwards");
        }
    }
}
