//! Every engine, at every SIMD level and thread count, gives the cells that the reference gives.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use lifeworks_engine::{
    Control, Engine, Halt, RewindError, SetupError, Universe, UniverseBuilder, restless, with_simd,
};
use lifeworks_kernel::Simd;
use lifeworks_pattern::{Builder, Pattern};
use lifeworks_rule::{Parts, Rule, RuleFiles};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::strategies::*;

const FAST_ENGINES: [Engine; 4] = [Engine::Tiles, Engine::HashLife, Engine::StreamLife, Engine::Auto];

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn threads(count: usize) -> NonZeroUsize {
    count.try_into().unwrap()
}

fn drawn(rows: &[&str]) -> Pattern {
    let cells =
        rows.iter().zip(0..).flat_map(|(row, y)| row.match_indices('O').map(move |(x, _)| (x as i64, y)));
    Pattern::from_cells(cells)
}

fn glider() -> Pattern {
    drawn(&[".O.", "..O", "OOO"])
}

fn gosper_gun() -> Pattern {
    drawn(&[
        "........................O...........",
        "......................O.O...........",
        "............OO......OO............OO",
        "...........O...O....OO............OO",
        "OO........O.....O...OO..............",
        "OO........O...O.OO....O.O...........",
        "..........O.....O.......O...........",
        "...........O...O....................",
        "............OO......................",
    ])
}

/// Random cells, half of them in state 0 and most of the rest in state 1, from the grid's corner or `corner`.
fn soup(rule: &Rule, side: i64, corner: (i64, i64), mut seed: u64) -> Pattern {
    let grid = Parts::of(rule).grid;
    let mut builder = Builder::default();
    let start =
        |length: Option<u32>, first: i64, otherwise: i64| if length.is_some() { first } else { otherwise };
    let (left, top) =
        (start(grid.width, grid.corner().0, corner.0), start(grid.height, grid.corner().1, corner.1));
    let span = |length: Option<u32>| 0..length.map_or(side, |length| side.min(length.into()));
    for (x, y) in span(grid.width).flat_map(|x| span(grid.height).map(move |y| (x, y))) {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let state = [0, 0, 1, (seed >> 40) % u64::from(rule.states())][(seed >> 62) as usize];
        builder.put_cell(left + x, top + y, state as u8);
    }
    builder.finish()
}

fn after(builder: UniverseBuilder, generations: impl Into<BigUint>) -> Universe {
    let mut universe = builder.build().unwrap();
    universe.advance(generations).unwrap();
    universe
}

/// Takes `steps` in turn in every way there is, and compares each result with the reference. Patterns this small
/// would never be shared out or change engine, so the runs with several threads are made to.
fn check(rule: &Rule, pattern: &Pattern, first_generation: u32, steps: &[u32]) -> Result<(), TestCaseError> {
    let start =
        |engine| Universe::builder(pattern.clone(), rule.clone()).generation(first_generation).engine(engine);
    let mut reference = start(Engine::Reference).build().unwrap();
    let expected: Vec<Pattern> =
        steps.iter().map(|&step| reference.advance(step).map(|()| reference.pattern()).unwrap()).collect();
    for (engine, simd, count) in
        FAST_ENGINES.iter().flat_map(|&e| Simd::available().flat_map(move |s| [1, 3].map(|t| (e, s, t))))
    {
        let builder = with_simd(start(engine).threads(threads(count)), simd);
        let mut universe = match if count > 1 { restless(builder) } else { builder }.build() {
            Err(SetupError::Unsupported { .. }) => continue,
            built => built.unwrap(),
        };
        for (&step, expected) in steps.iter().zip(&expected) {
            universe.advance(step).unwrap();
            prop_assert_eq!(
                &universe.pattern(),
                expected,
                "{} {} {:?} {} threads",
                rule,
                engine,
                simd,
                count
            );
            prop_assert_eq!(
                (universe.population(), universe.bounds().cloned()),
                (&expected.population(), expected.bounds())
            );
        }
    }
    Ok(())
}

/// Tries some properties on so many cases from each of three seeds. `PROPTEST_RNG_SEED` gives another.
macro_rules! properties {
    ($group:ident, $cases:literal cases, $($tests:tt)+) => {
        mod $group {
            properties!(seed_1 = 1, $cases, $($tests)+);
            properties!(seed_2 = 2, $cases, $($tests)+);
            properties!(seed_3 = 3, $cases, $($tests)+);
        }
    };
    ($name:ident = $seed:literal, $cases:literal, $($tests:tt)+) => {
        mod $name {
            use super::super::*;
            proptest! {
                #![proptest_config(ProptestConfig {
                    cases: $cases,
                    rng_seed: RngSeed::Fixed($seed),
                    failure_persistence: None,
                    max_shrink_iters: 50,
                    ..Default::default()
                })]
                $($tests)+
            }
        }
    };
}

// After the macro, which they use.
mod cells;
mod control;
mod strategies;
mod sweep;
