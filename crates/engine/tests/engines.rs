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

fn two_state_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("B3/S23".to_owned()),
        "B[0-8]{0,4}/S[0-8]{0,5}",
        "B[0-6]{0,3}/S[0-6]{0,4}H",
        "B[0-4]{0,2}/S[0-4]{0,3}V",
        "B0?2-?[aceikn]{1,3}3-?[aceijknqry]{1,4}/S1e2-?[aceikn]3?4[aqtwz]5[ry]6-c",
        "MAP[A-Za-z0-9+/]{86}",
        "MAP[A-Za-z0-9+/]{22}",
        "W(30|90|110|184|129|225)",
        "B0?2-?[omp]3[omp]?4?/S[01]2-?[omp]3-?[omp]4[omp][56]H",
        "B[0-3]{1,2}/S[0-3]{0,3}HT",
        "B[1-8]{1,3}/S[0-8]{0,4}\\|B2(-?[aceikn])?3?/S[0-8]{0,4}",
        "B2[omp]?/S[0-6]{2}H\\|B[1-3]/S[0-3]{2}HT?",
    ]
}

fn many_state_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "[0-8]{0,4}/[1-8]{1,3}/(3|4|5|8|9|17|256)",
        "12/2-a3/6",
        "B3[4-8]?/S[1-5]{2}(History|Super|Investigator)",
        "B2/S34HHistory",
        "[01]2-?[omp]3[omp]/2[omp]3-?[omp]/(3|6|256)H",
        "[0-3]{2}/[1-3]/[34]HT",
        "[0-8]{3}/2/4\\|[0-8]{3}/[1-4]{2}/4",
        "B3/S23\\|B[2-8]/S[0-8]{3}History",
        "W(1|45|73|105)",
        "b[1-4]{1,2}s[0-8]{0,4}f0?[0-8]{1,3}k[0-8]{0,3}l[0-8]{0,4}",
        "b1?2-?[aceikn]{1,3}3?4?5?6?7?8?s[0-8]{0,4}dp?",
        "b2a?3s[0-8]{1,4}d[0-3](-[1-3]){2,4}(-200)?",
        "WireWorld|JvN29|Nobili32|Hutton32",
    ]
}

fn range_rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "R[23],C[0347],S[0-2]-[3-6],B[1-3],[5-6],N[MNC2BD+X*#HA3LG]",
        "R2,C0,S[12],[3-5]-(6|8),B0,[2-4],N[MX]",
        "R2,C0,S2-4,B3-4,N@[7DEF][3-9A-F]{5}[HL]?",
        "R1,C0,S[0-3]-9,B[01],[3-5],NW77[0-9A-F]{7}L?",
        "R1,C3,S2-30,B4-12,NW77[0-9A-F]{7},0[1-9A-F]{2}",
        "R3,C[03],S[0-3],B[1-3],NF(C[12])?(E[12])?",
        "Bosco",
        "R[1-4],C[035],M[01],S[1-4]\\.\\.[5-8],B[1-3]\\.\\.[3-8],NM",
        "R[23],C0,S[0-3],6-9,12-(13|24),B[02],5-7,11",
        "R9,C[03],S60-140,B70-110,N[MC]",
        "B[3-6]{1,2}/S[2-7XYZ]{1,4}L",
        "B[2-6]{1,3}/S[0-7]{1,3}P",
        "23/34/4[LP]",
        "B[0-3]{1,2}/S[0-3]{0,3}L[EVIOBR]",
        "B0?[2-6]{1,2}/S[0-6]{1,4}L[IO]",
        "B0?[2-9]{1,3}/S[0-9]{1,4}L[VB]?",
        "[0-3]{2}/[1-3]/(3|9)L[EVIOBR]",
        "B[2-4]/S[0-6]{3}LO\\|B[1-3]/S[0-6]{2}LO",
        "R2,C0,S5-9,B7-8\\|R2,C0,S[2-4]-10,B[3-6]-7",
    ]
}

/// Margolus and partitioned rules. Those that are reversible are permutations.
fn partition_rules(is_reversible: bool) -> impl Strategy<Value = String> {
    let middle = move || match is_reversible {
        true => Just((1..15).collect::<Vec<u8>>()).prop_shuffle().boxed(),
        false => prop::collection::vec(0..16u8, 14).boxed(),
    };
    (0..6, middle(), middle()).prop_map(move |(kind, first, second)| {
        let [first, second] =
            [first, second].map(|list| list.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
        match kind {
            0 => format!("M0,{first},15"),
            1 => format!("M15,{first},0"),
            2 => format!("M0,{first},15|M0,15,{second}"),
            3 if !is_reversible => format!("M15,{first},15"),
            3 | 4 => format!("2PCA4,0,15,{first}"),
            _ => format!("2PCA4,0,{first},15|2PCA4,0,15,{second}"),
        }
    })
}

/// None, or a plane or torus of the kinds given, with even sides.
fn even_grids(kinds: &'static str) -> impl Strategy<Value = String> {
    let grid = (kinds, 1..30u32, 1..30u32).prop_map(|(kind, w, h)| format!(":{kind}{},{}", 2 * w, 2 * h));
    prop_oneof![Just(String::new()), grid]
}

fn grids() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1u32..9, 20u32..54, Just(64), Just(128)];
    (select(&["P", "T", "T+", "T-", "K", "K*", "K+", "K*+", "C", "S", "P0", "T0"][..]), side(), side())
        .prop_map(|(kind, w, h)| match kind {
            "T+" => format!(":T{w}+5,{h}"),
            "T-" => format!(":T{w},{h}-30"),
            "K*" => format!(":K{w}*,{h}"),
            "K+" => format!(":K{w},{h}*+1"),
            "K*+" => format!(":K{w}*+1,{h}"),
            "S" => format!(":S{w}"),
            "P0" => format!(":P0,{h}"),
            "T0" => format!(":T{w},0"),
            _ => format!(":{kind}{w},{h}"),
        })
}

fn steps(longest: u32) -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(prop_oneof![1..4u32, 1..longest], 1..4)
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
            use crate::*;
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

properties! { small_soups, 32 cases,
    #[test]
    fn rules_on_a_block(text in prop_oneof![two_state_rules(), many_state_rules()], side in 1..36i64, corner in (-40..40i64, -40..40i64), seed: u64, first in 0..2u32, steps in steps(30)) {
        check(&rule(&text), &soup(&rule(&text), side, corner, seed), first, &steps)?;
    }

    #[test]
    fn rules_that_count(text in range_rules(), side in 8..36i64, corner in (-40..40i64, -40..40i64), seed: u64, first in 0..2u32, steps in steps(6)) {
        check(&rule(&text), &soup(&rule(&text), side, corner, seed), first, &steps)?;
    }

    #[test]
    fn rules_that_count_on_a_plane_or_torus(text in range_rules(), kind in "[PT]", half in (1..45u32, 1..45u32), seed: u64, steps in steps(6)) {
        let rule = rule(&format!("{text}:{kind}{},{}", 2 * half.0, 2 * half.1));
        check(&rule, &soup(&rule, 30, (0, 0), seed), 0, &steps)?;
    }
}

properties! { blocks_and_particles, 24 cases,
    #[test]
    fn any_table(text in partition_rules(false), grid in even_grids("[PT]"), side in 1..36i64, corner in (-40..40i64, -40..40i64), seed: u64, first in 0..2u32, steps in steps(16)) {
        let rule = rule(&format!("{text}{grid}"));
        check(&rule, &soup(&rule, side, corner, seed), first, &steps)?;
    }

    #[test]
    fn forward_and_back(text in partition_rules(true), grid in even_grids("T"), side in 1..30i64, corner in (-40..40i64, -40..40i64), seed: u64, first in 0..2u32, there in 0..14u32, back in 0..14u32) {
        let rule = rule(&format!("{text}{grid}"));
        let pattern = soup(&rule, side, corner, seed);
        check(&lifeworks_rule::reversed(&rule).unwrap(), &pattern, first, &[back])?;
        for engine in [Engine::Reference, Engine::Tiles, Engine::HashLife, Engine::Auto] {
            let Ok(mut universe) = Universe::builder(pattern.clone(), rule.clone()).generation(first).engine(engine).build() else { continue };
            universe.advance(there).unwrap();
            universe.rewind(there).unwrap();
            prop_assert_eq!((&universe.pattern(), universe.generation()), (&pattern, &first.into()));

            // Past generation 0 only the parity is kept.
            universe.rewind(back).unwrap();
            prop_assert_eq!(universe.generation(), &((first + back) % 2).into());
            universe.advance(back).unwrap();
            prop_assert_eq!(&universe.pattern(), &pattern);
        }
    }
}

#[test]
fn one_rule_of_each_family_that_golly_lacks() {
    let triangles =
        ["B2/S12LE", "B23/S34LV", "B2/S135LI", "B235/S12LO", "B34/S2359LB", "B1/S03LR", "23/34/5LV"];
    let hexagons = ["B2o3-p/S12-p3-m56H", "14mp5/2o3o4mp5/4H", "B13/S01HT", "1/2/3HT"];
    let alternating = ["B3/S23|B2-a/S1", "23/3/4|1/2/4", "B3/S23|B2/S1History", "B45/S34L|B3/S2L"];
    let others =
        ["b23s23f012k456l23", "b2s23d", "b2-a38s23dp", "b8s23d", "b2s23d0-1-2", "b3s23d1", "W45", "W225"];
    for text in [&triangles[..], &hexagons, &alternating, &others].concat() {
        for (grid, first) in [("", 0), (":T30,28", 1), (":P29,31", 1)] {
            let rule = rule(&format!("{text}{grid}"));
            check(&rule, &soup(&rule, 26, (-7, 4), 5), first, &[1, 8]).unwrap();
        }
    }
}

#[test]
fn billiard_balls_come_back_from_any_distance() {
    let (rule, far) = (rule("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"), BigUint::from(10u8).pow(30) + 1u8);
    let pattern = soup(&rule, 10, (0, 0), 3);
    let mut universe = after(Universe::builder(pattern.clone(), rule), far.clone());
    assert!(*universe.bounds().unwrap().width() > far);
    universe.rewind(far).unwrap();
    assert_eq!((universe.pattern(), universe.generation()), (pattern, &BigUint::ZERO));
}

#[test]
fn going_back_is_refused_or_stopped_with_the_universe_whole() {
    let mut life = after(Universe::builder(glider(), Rule::default()), 4u8);
    assert!(matches!(life.rewind(1u8), Err(RewindError::Irreversible(_))));
    assert_eq!((life.pattern(), life.generation()), (glider().translated(1, 1), &4u8.into()));

    let rule = rule("M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0:T100,100");
    let (pattern, present) = (soup(&rule, 100, (0, 0), 1), BigUint::from(u64::MAX));
    let mut critters = Universe::builder(pattern.clone(), rule).generation(present.clone()).build().unwrap();
    let control = Control::new().with_deadline(Instant::now() + Duration::from_millis(20));
    assert_eq!(critters.rewind_with(1u64 << 60, &control), Err(Halt::Deadline.into()));
    critters.advance(present - critters.generation()).unwrap();
    assert_eq!(critters.pattern(), pattern);
}

properties! { bounded_grids, 80 cases,
    #[test]
    fn every_grid(text in prop_oneof![3 => two_state_rules(), 1 => many_state_rules()], grid in grids(), side in 1..60i64, seed: u64, first in 0..2u32, steps in steps(30)) {
        let rule = rule(&format!("{text}{grid}"));
        check(&rule, &soup(&rule, side, (-7, 5), seed), first, &steps)?;
    }
}

#[test]
fn tiles_fall_asleep_and_wake_over_a_long_run() {
    for text in [
        "B3/S23",
        "B3/S23:T50,75",
        "B3/S23:P50,75",
        "B3/S23:K50*,49",
        "B3/S23:S49",
        "B026/S1",
        "B3/S23:T600,600",
        "B3-q/S2-i34q",
        "WireWorld:T50,75",
        "B3/S23Super:P50,75",
        "Hutton32",
        "B45/S34L",
        "B4/S125LO:T50,74",
        "B2o/S2m34H",
        "B3/S23|B/S12345678",
        "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
        "b3s23dp",
    ] {
        check(&rule(text), &soup(&rule(text), 20, (3, -9), 7), 0, &[150, 1, 1, 1, 150]).unwrap();
    }
}

#[test]
fn a_small_pattern_under_a_large_range_grows_only_where_enough_of_it_is_seen() {
    for text in [
        "R20,C3,S90-300,B120-190",
        "R33,C0,S150-400,B200-290",
        "R33,C0,S1-400,B1,NN",
        "R12,C0,S40-99,B70-99,NC",
    ] {
        check(&rule(text), &soup(&rule(text), 34, (-7, 5), 3), 0, &[1, 1]).unwrap();
    }
}

/// Langton's ant. States 2 to 5 are the ant on white, facing north, east, south and west, and 6 to 9 on black.
/// State 10 and 11 blink, until the ant comes.
const ANT: &str = "@RULE Ant\n@TABLE\nn_states:12\nneighborhood:vonNeumann\nsymmetries:none
var a={0,1,2,3,4,5,6,7,8,9,10,11}\nvar b={a}\nvar c={a}\nvar d={a}\nvar white={0,10,11}
var north={5,7}\nvar east={2,8}\nvar south={3,9}\nvar west={4,6}\nvar on_white={2,3,4,5}\nvar on_black={6,7,8,9}
white,a,b,north,d,2\nwhite,a,b,c,east,3\nwhite,south,b,c,d,4\nwhite,a,west,c,d,5
1,a,b,north,d,6\n1,a,b,c,east,7\n1,south,b,c,d,8\n1,a,west,c,d,9
on_white,a,b,c,d,1\non_black,a,b,c,d,0\n10,a,b,c,d,11\n11,a,b,c,d,10\n";

#[test]
fn ants_are_followed_past_sleepers_and_edges() {
    for (grid, ants) in
        [("", &[(0, 0)][..]), ("", &[(0, 0), (9, -30)]), (":T250,260", &[(3, 5)]), ("", &[(0, 0), (400, 0)])]
    {
        let rule = lifeworks_rule::parse_with(&format!("Ant{grid}"), &OneFile(ANT.to_owned())).unwrap();
        let mut builder = Builder::default();
        ants.iter().for_each(|&(x, y)| builder.put_cell(x, y, 2));
        [(-12, 7), (-110, 100), (-90, 64), (120, -120)].iter().for_each(|&(x, y)| builder.put_cell(x, y, 10));
        let pattern = builder.finish();
        let start = |engine| Universe::builder(pattern.clone(), rule.clone()).engine(engine);
        let mut universes =
            [start(Engine::Tiles), restless(start(Engine::Tiles))].map(|builder| builder.build().unwrap());
        let mut expected =
            start(if grid.is_empty() { Engine::HashLife } else { Engine::Tiles }).build().unwrap();
        for step in [5000u32, 3, 9001, 12_000] {
            // Steps this short leave no room for a close-up.
            (0..step).step_by(7).for_each(|done| expected.advance((step - done).min(7)).unwrap());
            for universe in &mut universes {
                universe.advance(step).unwrap();
                assert_eq!(universe.pattern(), expected.pattern(), "{grid} {ants:?}");
            }
        }
        assert!(*expected.population() > 1000u32.into());
    }
}

/// These grids are too large for the reference, so the sweep is held to the tiles.
fn check_sweep(rule: &Rule, seed: u64, first: u32, steps: &[u32]) -> Result<(), TestCaseError> {
    let pattern = soup(rule, 1 << 20, (0, 0), seed);
    let start = || Universe::builder(pattern.clone(), rule.clone()).generation(first);
    let expected = after(lifeworks_engine::without_dense_sweep(start()), steps.iter().sum::<u32>());
    for (simd, count) in Simd::available().flat_map(|simd| [(simd, 1), (simd, 3)]) {
        let builder = with_simd(start().engine(Engine::Tiles).threads(threads(count)), simd);
        let mut universe = if count > 1 { restless(builder) } else { builder }.build().unwrap();
        steps.iter().for_each(|&step| universe.advance(step).unwrap());
        prop_assert!(universe.pattern() == expected.pattern(), "{rule} {simd:?} {count} threads");
        prop_assert_eq!(
            (universe.population(), universe.bounds()),
            (expected.population(), expected.bounds())
        );
    }
    Ok(())
}

properties! { large_grids, 12 cases,
    #[test]
    fn the_dense_sweep(text in "B3/S23|B[0-8]{1,3}/S[0-8]{0,4}", size in prop_oneof![(256..700u32, 256..700u32), select(&[(512, 256), (4096, 256), (4099, 257), (16_500, 300)][..])], wraps: bool, seed: u64, steps in steps(30)) {
        check_sweep(&rule(&format!("{text}:{}{},{}", if wraps { 'T' } else { 'P' }, size.0, size.1)), seed, 0, &steps)?;
    }

    #[test]
    fn any_rule_on_a_block_is_swept(text in two_state_rules(), kind in "[PT]", size in (256..400u32, 256..400u32), seed: u64, first in 0..2u32, steps in steps(16)) {
        check_sweep(&rule(&format!("{text}:{kind}{},{}", size.0, size.1)), seed, first, &steps)?;
    }

    #[test]
    fn blocks_and_triangles_are_swept(text in prop_oneof![partition_rules(false).prop_filter("two states", |text| text.starts_with('M')), "B0?[1-3]/S[0-3]{0,3}L[ER]", "B0?[1-6]{1,3}/S[0-6]{1,4}L[IO]", "B0?[1-9]{1,3}/S[0-9]{1,4}L[VB]", "B0?[2-9XYZ]{1,4}/S[0-9XYZ]{1,5}L"], wraps: bool, size in (256..400u32, 256..400u32), seed: u64, first in 0..2u32, steps in steps(16)) {
        let grid = if wraps { format!("T{},{}", size.0 & !1, size.1 & !1) } else { format!("P{},{}", size.0, size.1) };
        check_sweep(&rule(&format!("{text}:{grid}")), seed, first, &steps)?;
    }
}

/// The widths fill a row exactly, or all but a cell or two, or end just before a segment does. The corners have every
/// parity, and the last two grids are large enough for rows of several lanes and for several threads.
#[test]
fn every_kind_of_pass_meets_every_kind_of_edge() {
    let critters = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
    let triangles = [
        "B1/S12LE",
        "B235/S1234LO",
        "B345/S23459LB",
        "B34/S2345LB|B348/S259LB",
        "B345/S2345LV|B359/S348LV",
        "B45/S3456L",
        "B458Y/S3469XZL",
        "B2/S13LI|B34/S25LI",
    ];
    let others = ["B13/S01HT", "B13/S012V", "B2o3-p/S12-p3-m56H", "B2-a3/S12-k4|B2e3-q/S23-a", critters];
    let grids = [
        "T256,258",
        "T318,256",
        "T290,262",
        "P319,257",
        "P320,259",
        "P259,256",
        "P258,258",
        "T4098,256",
        "P1025,771",
    ];
    for (first, grid) in (0..).zip(grids) {
        for text in [&triangles[..], &others].concat() {
            check_sweep(&rule(&format!("{text}:{grid}")), 9, first % 2, &[1, 8]).unwrap();
        }
        if grid.starts_with('T') {
            let backwards = lifeworks_rule::reversed(&rule(&format!("{critters}:{grid}"))).unwrap();
            check_sweep(&backwards, 9, first % 2, &[7]).unwrap();
        }
    }
}

/// Only the spelling with a range allows that.
#[test]
fn triangles_that_do_not_fit_their_torus() {
    for size in ["319,256", "256,257", "256,256"] {
        check_sweep(&rule(&format!("R1,C0,S3-6,B4-5,NL:T{size}")), 9, 0, &[7]).unwrap();
    }
}

#[test]
fn glider_streams_pass_or_collide_at_every_distance() {
    let stream = |dx: i64, turn: i64| {
        (0..6).flat_map(move |n| {
            [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
                .map(|(x, y)| (dx + turn * (x - 40 - 23 * n), turn * (y - 40 - 23 * n)))
        })
    };
    for (lane, mirror) in (-24..=24).flat_map(|lane| [(lane, 1), (lane, -1)]) {
        let pattern = Pattern::from_cells(stream(0, 1).chain(stream(lane, -1)).map(|(x, y)| (mirror * x, y)));
        let result = |engine| {
            after(Universe::builder(pattern.clone(), Rule::default()).engine(engine), 1001u32).pattern()
        };
        assert_eq!(result(Engine::StreamLife), result(Engine::Tiles), "lane {lane}, mirror {mirror}");
    }
}

#[test]
fn a_wide_neighbourhood_needs_wide_counts() {
    let rule = rule("R40,C0,S20-3000,B300-340,NG");
    check(&rule, &soup(&rule, 5, (-30, -30), 3), 0, &[1]).unwrap();
}

#[test]
fn a_square_neighbourhood_is_counted_at_every_size_of_count() {
    for range in [7, 8, 15, 16, 31, 32] {
        let (low, high) = (range * range / 4, range * range / 2);
        let rule = rule(&format!("R{range},C0,M1,S{low}..{},B{low}..{high},NM", high + range));
        check(&rule, &soup(&rule, range + 4, (-9, -5), 3), 0, &[1]).unwrap();
    }
}

struct OneFile(String);

impl RuleFiles for OneFile {
    fn own(&self, _: &str) -> Result<Option<String>, String> {
        Ok(Some(self.0.clone()))
    }
}

properties! { tables_and_ships, 16 cases,
    #[test]
    fn small_tables_run_as_circuits(states in 3..7u8, symmetry in "none|rotate4|permute", lines in prop::collection::vec(prop::collection::vec(0..9u8, 6), 1..7), seed: u64, steps in steps(20)) {
        let all = (0..states).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
        let mut text = format!("@RULE Small\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:{symmetry}\n");
        (0..5).for_each(|input| text += &format!("var any{input}={{{all}}}\n"));
        text += "0,0,0,0,0,0\n";
        for line in lines {
            let input = |i: usize| if line[i] < states { line[i].to_string() } else { format!("any{i}") };
            text += &format!("{},{}\n", (0..5).map(input).collect::<Vec<_>>().join(","), line[5] % states);
        }
        let rule = lifeworks_rule::parse_with("Small", &OneFile(text)).unwrap();
        check(&rule, &soup(&rule, 20, (-3, 4), seed), 0, &steps)?;
    }

    /// Too wide and too long for the reference, so the tiles, which take lone ships out, are held to HashLife.
    #[test]
    fn lone_ships_fly_land_and_collide(text in "B3/S23|B3/S2-i34q", placed in prop::collection::vec((0..5usize, 0..8u8, -250..250i64, -250..250i64), 1..50), steps in steps(900)) {
        let shapes: [&[&str]; 5] = [&[".O.", "..O", "OOO"], &[".O..O", "O....", "O...O", "OOOO."], &["OOO", ".O."], &[".OO", "OO.", ".O."], &["OO", "OO"]];
        let cells = placed.iter().flat_map(|&(shape, way, left, top)| {
            drawn(shapes[shape]).cells(99).unwrap().into_iter().map(move |cell| {
                let [x, y] = [cell.x, cell.y].map(|at| i64::try_from(at).unwrap());
                let (x, y) = if way & 1 == 0 { (x, y) } else { (y, x) };
                (left + if way & 2 == 0 { x } else { -x }, top + if way & 4 == 0 { y } else { -y })
            })
        });
        let pattern = Pattern::from_cells(cells);
        let [mut tiles, mut hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| restless(Universe::builder(pattern.clone(), rule(&text))).threads(threads(1 + placed.len() % 2)).engine(engine).build().unwrap());
        for step in steps.into_iter().chain([1500]) {
            tiles.advance(step).and(hashlife.advance(step)).unwrap();
            prop_assert_eq!(tiles.pattern(), hashlife.pattern());
            prop_assert_eq!((tiles.population(), tiles.bounds()), (hashlife.population(), hashlife.bounds()));
        }
    }
}

#[test]
fn many_threads_share_a_step_of_hashlife_without_a_hang() {
    let start = || Universe::builder(soup(&Rule::default(), 160, (0, 0), 9), Rule::default());
    let expected = after(start().engine(Engine::Tiles), 700u32).pattern();
    for (engine, count, memory) in [2, 3, 5, 16, 64].into_iter().flat_map(|count| {
        [
            (Engine::HashLife, count, 1 << 30),
            (Engine::HashLife, count, 2 << 20),
            (Engine::StreamLife, count, 8 << 20),
        ]
    }) {
        let universe = after(restless(start()).engine(engine).threads(threads(count)).memory(memory), 700u32);
        assert_eq!(universe.pattern(), expected, "{engine} {count} {memory}");
    }
}

#[test]
fn known_populations() {
    let (r_pentomino, acorn) = (drawn(&[".OO", "OO.", ".O."]), drawn(&[".O.....", "...O...", "OO..OOO"]));
    for engine in FAST_ENGINES {
        let population = |pattern: &Pattern, generations: u32| {
            after(Universe::builder(pattern.clone(), Rule::default()).engine(engine), generations)
                .population()
                .to_string()
        };
        assert_eq!([population(&r_pentomino, 1103), population(&acorn, 5206)], ["116", "633"]);
    }
}

#[test]
fn the_gosper_gun_goes_to_ten_to_the_thirty() {
    // It adds a glider of five cells every 30 generations, and 10^30 is 40 more than a multiple of 30.
    let far = BigUint::from(10u8).pow(30);
    let start = || Universe::builder(gosper_gun(), Rule::default());
    let expected = after(start().engine(Engine::Reference), 40u8).population() + (&far - 40u8) / 30u8 * 5u8;
    for engine in [Engine::Auto, Engine::HashLife, Engine::StreamLife] {
        assert_eq!(*after(start().engine(engine), far.clone()).population(), expected);
    }
}

#[test]
fn a_glider_goes_further_than_any_stack_is_deep() {
    let distance = BigUint::from(3u8).pow(9000);
    let universe = after(Universe::builder(glider(), Rule::default()), &distance * 4u8);
    assert_eq!(
        universe.pattern(),
        glider().translated(BigInt::from(distance.clone()), BigInt::from(distance))
    );
}

#[test]
fn a_bounded_grid_skips_whole_periods() {
    // A glider is back in place after 4 × 300 generations.
    for (text, turns) in [("B3/S23:T20,30", 60u32), ("B3/S23:T300,100", 300)] {
        let generations = BigUint::from(10u8).pow(40) * turns * 4u8 + 8u8;
        assert_eq!(
            after(Universe::builder(glider(), rule(text)), generations).pattern(),
            glider().translated(2, 2)
        );
    }
}

#[test]
fn large_soups_agree_across_threads_memory_and_interruptions() {
    for text in ["B3/S23", "B3/S23:T640,500", "B36/S23:P700,333", "345/2/4"] {
        let start = || Universe::builder(soup(&rule(text), 500, (0, 0), 11), rule(text));
        let expected = after(start().engine(Engine::Tiles).threads(threads(1)), 203u8).pattern();
        for (engine, count, memory) in FAST_ENGINES
            .iter()
            .flat_map(|&e| [(e, 2, 1 << 30), (e, 9, 1 << 30), (e, 1, 3 << 20), (e, 4, 3 << 20)])
        {
            let Ok(mut universe) = start().engine(engine).threads(threads(count)).memory(memory).build()
            else {
                continue;
            };
            while *universe.generation() < 203u8.into() {
                let control = Control::new().with_deadline(Instant::now() + Duration::from_micros(700));
                let outcome = universe.advance_with(203u8 - universe.generation(), &control);
                assert!(
                    matches!(outcome, Ok(()) | Err(Halt::Deadline)),
                    "{text} {engine} {count} {memory}: {outcome:?}"
                );
            }
            assert_eq!(universe.pattern(), expected, "{text} {engine} {count} {memory}");
        }
    }
}

#[test]
fn a_cancelled_run_stops_on_a_whole_generation_and_can_go_on() {
    for (text, engine) in
        FAST_ENGINES.map(|engine| ("B3/S23", engine)).into_iter().chain([("B34/S34:T256,256", Engine::Tiles)])
    {
        let start = || Universe::builder(soup(&rule(text), 400, (0, 0), 5), rule(text));
        let (mut universe, control) = (start().engine(engine).build().unwrap(), Control::new());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(15));
                control.cancel();
            });
            assert_eq!(
                universe.advance_with(BigUint::from(1u8) << 90_000u32, &control),
                Err(Halt::Cancelled)
            );
        });
        universe.advance(9u8).unwrap();
        assert_eq!(universe.pattern(), after(start(), universe.generation().clone()).pattern(), "{engine}");
    }
}

#[test]
fn running_out_of_memory_leaves_a_whole_generation() {
    let start = || Universe::builder(soup(&rule("B34/S34"), 30, (0, 0), 2), rule("B34/S34"));
    for engine in [Engine::Reference, Engine::Tiles, Engine::HashLife, Engine::Auto] {
        let mut universe = start().engine(engine).memory(200 << 10).build().unwrap();
        assert_eq!(universe.advance(1_000_000u32), Err(Halt::OutOfMemory), "{engine}");
        assert!(*universe.generation() > BigUint::ZERO);
        assert_eq!(universe.pattern(), after(start(), universe.generation().clone()).pattern(), "{engine}");
    }
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    let error = |pattern: Pattern, text: &str, engine| {
        Universe::builder(pattern, rule(text)).engine(engine).build().err().unwrap().to_string()
    };
    assert!(error(glider(), "B3/S23:T20,20", Engine::HashLife).contains("bounded grid"));
    assert!(error(glider(), "/2/3", Engine::StreamLife).contains("two states"));
    assert!(error(glider().translated(8, 0), "B3/S23:T20,20", Engine::Auto).contains("outside"));
    assert!(error(soup(&rule("/2/3"), 9, (0, 0), 1), "B3/S23", Engine::Auto).contains("state 2"));
}

#[test]
fn a_restless_universe_goes_through_every_engine() {
    let start = || Universe::builder(soup(&Rule::default(), 40, (0, 0), 4), Rule::default());
    let (mut universe, mut engines) = (restless(start()).threads(threads(1)).build().unwrap(), Vec::new());
    for _ in 0..7 {
        universe.advance(4u8).unwrap();
        engines.push(universe.engine());
    }
    engines.dedup();
    let round = [Engine::Tiles, Engine::HashLife, Engine::StreamLife, Engine::Tiles];
    assert!(engines.windows(4).any(|turns| turns == round), "{engines:?}");
    assert_eq!(universe.pattern(), after(start().engine(Engine::Reference), 28u8).pattern());
}

/// Calls with a deadline that is all but past, until there have been `generations`. Tells how many there were.
fn in_slices(universe: &mut Universe, generations: u32) -> u32 {
    let (goal, mut calls) = (universe.generation() + generations, 0);
    while *universe.generation() < goal {
        let control = Control::new().with_deadline(Instant::now() + Duration::from_micros(50));
        let outcome = universe.advance_with(&goal - universe.generation(), &control);
        assert!(matches!(outcome, Ok(()) | Err(Halt::Deadline)), "{outcome:?}");
        calls += 1;
    }
    calls
}

#[test]
fn a_deadline_is_seen_within_a_generation_which_is_then_resumed_or_given_up() {
    for (text, side, count) in [
        ("R30,C0,S900-1700,B600-1000,NC", 900, 1),
        ("R30,C0,S900-1700,B600-1000,NC:T1500,1500", 1500, 3),
        ("B3/S23", 1700, 1),
        ("345/2/4:K1300*,1300", 1300, 2),
    ] {
        let pattern = soup(&rule(text), side, (0, 0), 8);
        let start = || Universe::builder(pattern.clone(), rule(text)).engine(Engine::Tiles);
        let mut universe = restless(start()).threads(threads(count)).build().unwrap();
        universe.advance(1u8).unwrap();
        assert!(in_slices(&mut universe, 1) > 1, "{text}");
        assert_eq!(universe.pattern(), after(start(), 2u8).pattern(), "{text}");

        // A pass that was begun for four generations is of no use for three.
        let control = Control::new().with_deadline(Instant::now() + Duration::from_micros(50));
        assert_eq!(universe.advance_with(4u8, &control), Err(Halt::Deadline), "{text}");
        let reached = universe.generation().clone();
        assert_eq!(universe.pattern(), after(start(), reached.clone()).pattern(), "{text}");
        in_slices(&mut universe, 3);
        assert_eq!(universe.pattern(), after(start(), reached + 3u8).pattern(), "{text}");
    }
}

#[test]
fn work_that_cannot_be_resumed_sees_a_deadline_and_still_gets_done() {
    for (text, engine, side) in [
        ("B3/S23", Engine::Reference, 60),
        ("B3/S23", Engine::Tiles, 600),
        ("B3/S23", Engine::HashLife, 600),
        ("B3/S23", Engine::Auto, 600),
        ("B3/S23:T600,600", Engine::Auto, 600),
    ] {
        let start = || Universe::builder(soup(&rule(text), side, (0, 0), 6), rule(text));
        let mut universe = start().engine(engine).build().unwrap();
        assert!(in_slices(&mut universe, 1) > 1, "{text} {engine}");
        assert_eq!(universe.pattern(), after(start(), 1u8).pattern(), "{text} {engine}");
    }
}
