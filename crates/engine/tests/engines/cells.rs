//! The cells that the engines give, under each family of rule and on each grid.

use crate::*;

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

/// State 1 flies east and state 2 south, a cell in each generation, and each leaves a trail of state 3. States 4 and 5
/// blink, until one turns whatever flies into it.
const DART: &str = "@RULE Dart\n@TABLE\nn_states:6\nneighborhood:vonNeumann\nsymmetries:none
var a={0,1,2,3,4,5}\nvar b={a}\nvar c={a}\nvar d={a}\nvar blinking={4,5}\nvar flying={1,2}
0,a,b,c,1,1\n0,2,b,c,d,2\nblinking,a,b,c,1,2\nblinking,2,b,c,d,1\nflying,a,b,c,d,3\n4,a,b,c,d,5\n5,a,b,c,d,4\n";

#[test]
fn a_dart_is_followed_out_of_the_close_up_and_into_sleepers() {
    let rule = lifeworks_rule::parse_with("Dart", &OneFile(DART.to_owned())).unwrap();
    for turn in (300..700).step_by(23) {
        let mut builder = Builder::default();
        builder.put_cell(0, 0, 1);
        let beside_the_path = (1..20).map(|n| (61 * n % turn, n - 30));
        beside_the_path.chain([(turn, 0), (turn, turn / 2)]).for_each(|(x, y)| builder.put_cell(x, y, 4));
        let pattern = builder.finish();
        let result = |engine| {
            after(Universe::builder(pattern.clone(), rule.clone()).engine(engine), 1501u32).pattern()
        };
        let tiles = result(Engine::Tiles);
        assert_eq!(tiles, result(Engine::HashLife), "turning at {turn}");
        assert_eq!(*tiles.bounds().unwrap().height(), (30 + turn as u32 / 2).into());
    }
}

/// Long enough for visits that start afresh and those that do not to take turns, with tiles made and removed.
#[test]
fn chaos_in_a_dense_background_is_stepped_either_way() {
    for text in ["B2e3-nqry4ejkry5ck6cn/S2aik3aen4jwz6c7c8", "B3/S2-i34q"] {
        let (rule, corners) = (rule(text), (0..60).flat_map(|y| (0..60).map(move |x| (x, y))));
        let agar = Pattern::from_cells(corners.filter(|(x, y)| (x + y) % 2 == 0));
        let start =
            |engine| Universe::builder(&agar | &soup(&rule, 12, (20, 20), 7), rule.clone()).engine(engine);
        let builders = [start(Engine::HashLife), start(Engine::Tiles), restless(start(Engine::Tiles))];
        let mut universes = builders.map(|builder| builder.build().unwrap());
        for step in [301u32, 50, 2200] {
            universes.iter_mut().for_each(|universe| universe.advance(step).unwrap());
            let [expected, others @ ..] = universes.each_ref().map(Universe::pattern);
            assert!(others.iter().all(|other| *other == expected && !other.is_empty()), "{text}, {step} on");
        }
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

/// It goes 5 cells in a period of 10, and so leaves the middle of the square in which it flies.
#[test]
fn a_lone_ship_of_a_long_period_is_whole_in_every_phase() {
    let rule = rule("B2en3ijn4cenrz5-aekr6kn7e/S1c2-ai3-ejny4-ejrw5ejnqy6ek78");
    let (up, down) = ([".O.", "O.O", "O.O", "OOO", "O.O"], ["O.O", "OOO", "O.O", "O.O", ".O."]);
    for ship in [drawn(&up), drawn(&down), drawn(&["OOOO.", ".O..O", "OOOO."])] {
        // By then it has taken off, at one review or another.
        let steps: Vec<u32> = [256].into_iter().chain([1; 10]).collect();
        check(&rule, &ship, 0, &steps).unwrap();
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
