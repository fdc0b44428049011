//! Every method against every pattern of a small box, in random rules. `CASES=N` tries N rules for each test.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use fastrand::Rng;
use lifeworks_engine::Control;
use lifeworks_pattern::Pattern;
use lifeworks_search::{
    Answers, Completion, Densest, Extent, Method, Options, Outcome, Outside, Parent, Part, Problem,
    SearchError, Ship, Symmetry, Verdict, search,
};

use crate::reference::{Cells, Orbit, Vector, World, cells_of, every_pattern, is_within, places, sorted};
use crate::{options, oscillator, ship};

const LONGEST_PERIOD: usize = 6;
/// Each find is identified, so longer lists are not asked for whole.
const LONGEST_LIST: usize = 16;
const IN_A_BOX: [Method; 3] = [Method::Backtracking, Method::Learning, Method::Sat];
const SYMMETRIES: [Symmetry; 8] = {
    use Symmetry::*;
    [None, Odd, Even, Gutter, Glide, Diagonal, HalfTurn, QuarterTurn]
};

/// Runs `test` in random rules. It counts the problems with no answer and with some, and there must be plenty of both.
fn in_random_rules(usual_cases: u64, test: impl Fn(&World, &mut Rng, &mut [u64; 2])) {
    let cases = std::env::var("CASES").map_or(usual_cases, |cases| cases.parse().unwrap());
    let mut verdicts = [0; 2];
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        let world = if seed % 2 == 0 { World::random(&mut random) } else { world_with_ships(&mut random) };
        test(&world, &mut random, &mut verdicts);
    }
    assert!(verdicts.iter().all(|&count| count > cases / 20), "{verdicts:?}");
}

/// The outcome of each part, in a random order of search. `None` if the rule has no such symmetry, or the method does
/// not apply.
fn in_parts(
    world: &World,
    problem: &Problem,
    method: Method,
    answers: Answers,
    random: &mut Rng,
) -> Option<Vec<Outcome>> {
    let (count, order) = ([1, 1, 1, 3][random.usize(..4)], random.u64(..3));
    let mut options = options(method, answers);
    options.resources = options.resources.threads(NonZeroUsize::new(random.usize(1..3)));
    let one_part = |index| {
        let options = Options { part: Part { index, count }, order, ..options.clone() };
        match search(&world.rule, problem, &options, &Control::new()) {
            Ok(outcome) => {
                assert!(
                    outcome.verdict == Verdict::Found
                        || outcome.verdict == Verdict::None && outcome.ruled_out.is_some()
                );
                Some(outcome)
            }
            Err(SearchError::Problem(_)) => None,
            Err(error) => panic!("{} {problem:?} {method:?}: {error}", world.name),
        }
    };
    (0..count).map(one_part).collect()
}

fn finds(outcomes: &[Outcome]) -> impl Iterator<Item = Cells> {
    outcomes.iter().flat_map(|outcome| &outcome.finds).map(|find| cells_of(&find.pattern))
}

/// Each method gives one of the answers if there is any, and all of them if asked. Says whether it took the problem.
fn check(
    world: &World,
    problem: &Problem,
    expected: &BTreeSet<Cells>,
    name: &dyn Fn(Cells) -> Cells,
    random: &mut Rng,
) -> bool {
    let mut was_taken = false;
    for method in IN_A_BOX.into_iter().chain([Method::Rows]) {
        let answers =
            if expected.len() <= LONGEST_LIST && random.bool() { Answers::All } else { Answers::First };
        let Some(outcomes) = in_parts(world, problem, method, answers, random) else {
            assert!(method == Method::Rows || expected.is_empty(), "{} {problem:?} was refused", world.name);
            continue;
        };
        let found: BTreeSet<Cells> = finds(&outcomes).map(name).collect();
        let context =
            format!("{} {problem:?} {method:?} {answers:?} in {} parts", world.name, outcomes.len());
        assert!(
            found.is_subset(expected) && found.is_empty() == expected.is_empty(),
            "{context}: {found:?}, {expected:?}"
        );
        if answers == Answers::All {
            assert_eq!(&found, expected, "{context}");
            assert!(
                outcomes.len() > 1 || outcomes[0].finds.len() == found.len(),
                "{context}: one is listed twice"
            );
        }
        was_taken = true;
    }
    was_taken
}

/// Each method ends on this population.
fn check_best(world: &World, problem: &Problem, best: Option<usize>, random: &mut Rng) {
    for method in IN_A_BOX {
        let Some(outcomes) = in_parts(world, problem, method, Answers::First, random) else {
            return assert_eq!(best, None);
        };
        let populations = finds(&outcomes).map(|cells| cells.len());
        let found =
            if matches!(problem, Problem::Densest(_)) { populations.max() } else { populations.min() };
        assert_eq!(found, best, "{} {problem:?} {method:?}", world.name);
        assert!(outcomes.iter().all(|outcome| outcome.ruled_out.is_some()));
    }
}

fn small_box(world: &World, random: &mut Rng) -> Vector {
    let sizes: &[Vector] = match world.rule.states() {
        2 => &[(4, 3), (3, 4), (3, 4), (2, 6), (6, 2), (3, 3), (5, 3), (3, 5)],
        3 => &[(3, 3), (2, 4), (4, 2)],
        _ => &[(2, 3), (3, 2)],
    };
    sizes[random.usize(..sizes.len())]
}

/// All that comes back within a box, by period and displacement.
fn orbits_in(world: &World, size: Vector) -> BTreeMap<(u32, Vector), Vec<Orbit>> {
    let mut orbits = BTreeMap::<_, Vec<_>>::new();
    for cells in every_pattern(&places((0, 0), size), world.rule.states()) {
        if let Some(orbit) = world.orbit(cells, LONGEST_PERIOD, |phase, _| is_within(phase, (0, 0), size)) {
            orbits.entry((orbit.phases.len() as u32, orbit.displacement)).or_default().push(orbit);
        }
    }
    orbits
}

/// How a speed is written, if it is up and no further to the left than up.
fn speed(world: &World, (dx, dy): Vector) -> Option<(u32, u32)> {
    let more = if world.is_hexagonal { dx - dy } else { -dy };
    (dx <= 0 && -dx <= more && more > 0).then_some((more as u32, -dx as u32))
}

/// Few rules have a small ship, so this looks for one that does.
fn world_with_ships(random: &mut Rng) -> World {
    let has_ships = |world: &World| {
        let size = if world.rule.states() == 2 { (3, 3) } else { (2, 2) };
        orbits_in(world, size).keys().any(|&(_, displacement)| speed(world, displacement).is_some())
    };
    std::iter::repeat_with(|| World::random(random)).find(has_ships).unwrap()
}

/// Those that something has, and one more at random.
fn motions_to_try(orbits: &BTreeMap<(u32, Vector), Vec<Orbit>>, random: &mut Rng) -> BTreeSet<(u32, Vector)> {
    let displacement = [(0, 0), (0, -1), (0, -1), (-1, -1), (0, -2), (-1, -2)][random.usize(..6)];
    orbits.keys().copied().chain([(random.u32(2..5), displacement)]).collect()
}

/// None, one that some orbit has, and one more at random.
fn symmetries_to_try(world: &World, orbits: &[Orbit], random: &mut Rng) -> Vec<Symmetry> {
    let mut all = SYMMETRIES[1..].to_vec();
    random.shuffle(&mut all);
    let present =
        all[1..].iter().find(|&&symmetry| orbits.iter().any(|orbit| world.has_symmetry(orbit, symmetry)));
    [Symmetry::None, all[0]].into_iter().chain(present.copied()).collect()
}

#[test]
fn ships_oscillators_and_still_lifes_in_a_box() {
    in_random_rules(20, |world, random, verdicts| {
        let (width, height) = small_box(world, random);
        let (orbits, size) = (orbits_in(world, (width, height)), (width as u32, height as u32));
        let name = |cells| world.canonical(&world.orbit(cells, LONGEST_PERIOD, |_, _| true).unwrap());
        for (period, displacement) in motions_to_try(&orbits, random) {
            let orbits = orbits.get(&(period, displacement)).map_or(&[][..], Vec::as_slice);
            for symmetry in symmetries_to_try(world, orbits, random) {
                let problem = match speed(world, displacement) {
                    Some(cells) => Problem::Ship(ship(period, cells, Extent::Box(size.0, size.1), symmetry)),
                    None if displacement == (0, 0) => oscillator(period, size, symmetry),
                    None => continue,
                };
                let symmetric = orbits.iter().filter(|orbit| world.has_symmetry(orbit, symmetry));
                let expected: BTreeSet<Cells> = symmetric.map(|orbit| world.canonical(orbit)).collect();
                verdicts[usize::from(expected.is_empty())] +=
                    u64::from(check(world, &problem, &expected, &name, random));
                if (period, displacement) == (1, (0, 0)) {
                    let most = expected.iter().map(Vec::len).max();
                    check_best(world, &Problem::Densest(Densest { size, symmetry }), most, random);
                }
            }
        }
    });
}

/// The cells in each row of the narrowest strip that holds a ship.
fn strip_width(Orbit { phases, displacement: (dx, dy) }: &Orbit) -> u32 {
    let across = || phases.iter().flatten().map(|&(x, y, _)| y * dx - x * dy);
    ((across().max().unwrap() - across().min().unwrap()) / -dy + 1) as u32
}

/// No brute force covers a strip. So what is found must fit, both methods must agree, and where they find nothing
/// there must be nothing that fits in a small box, nor in a long one.
#[test]
fn ships_in_a_strip() {
    in_random_rules(40, |world, random, verdicts| {
        let orbits = orbits_in(world, small_box(world, random));
        for (period, displacement) in motions_to_try(&orbits, random) {
            let Some(cells) = speed(world, displacement).filter(|_| period <= 4) else { continue };
            let orbits = orbits.get(&(period, displacement)).map_or(&[][..], Vec::as_slice);
            for symmetry in symmetries_to_try(world, orbits, random) {
                let most = if matches!(symmetry, Symmetry::None | Symmetry::Glide) { 4 } else { 7 };
                let width =
                    orbits.first().filter(|_| random.bool()).map_or(random.u32(2..=most), strip_width);
                let fits = |orbit: &Orbit| strip_width(orbit) <= width && world.has_symmetry(orbit, symmetry);
                let problem = Problem::Ship(ship(period, cells, Extent::Width(width), symmetry));
                let context = format!("{} {problem:?}", world.name);
                let mut says_none = BTreeSet::new();
                for method in [Method::Backtracking, Method::Rows] {
                    let Some(outcomes) = in_parts(world, &problem, method, Answers::First, random) else {
                        continue;
                    };
                    assert!(
                        finds(&outcomes).all(|cells| fits(&world.orbit(cells, 4, |_, _| true).unwrap())),
                        "{context}"
                    );
                    says_none.insert(finds(&outcomes).next().is_none());
                }
                assert!(says_none.len() < 2, "{context}: the methods disagree");
                assert!(
                    says_none.contains(&false) || !orbits.iter().any(fits),
                    "{context}: a ship was missed"
                );
                if says_none.contains(&true) && displacement.0 == 0 {
                    let boxed = Problem::Ship(ship(period, cells, Extent::Box(width, 10), symmetry));
                    let outcomes = in_parts(world, &boxed, Method::Learning, Answers::First, random).unwrap();
                    assert_eq!(finds(&outcomes).next(), None, "{context}");
                }
                says_none.into_iter().for_each(|is_none| verdicts[usize::from(is_none)] += 1);
            }
        }
    });
}

/// Long boxes have states that recur, and wide ones reach all of the row search's tables. Both are beyond brute force,
/// but learning has no part in either.
#[test]
fn the_methods_agree_in_long_and_wide_boxes() {
    in_random_rules(40, |world, random, verdicts| {
        for _ in 0..4 {
            let (period, cells) = [(2, 1), (2, 1), (3, 1), (3, 2), (4, 2), (2, 0)][random.usize(..6)];
            let (long, short) = (random.u32(7..=12), random.u32(2..=3));
            let symmetry = [Symmetry::None, SYMMETRIES[random.usize(..5)]][random.usize(..2)];
            let halves = if matches!(symmetry, Symmetry::None | Symmetry::Glide) { 1 } else { 2 };
            let size = if random.bool() && period == 2 {
                (long * halves, short)
            } else {
                (short * halves + 1, long + 2)
            };
            let problem = match cells {
                0 => oscillator(period, size, symmetry),
                _ => Problem::Ship(ship(period, (cells, 0), Extent::Box(size.0, size.1), symmetry)),
            };
            let says_none = |method| {
                Some(finds(&in_parts(world, &problem, method, Answers::First, random)?).next().is_none())
            };
            let says_none: BTreeSet<bool> = [Method::Learning, Method::Backtracking, Method::Rows]
                .into_iter()
                .filter_map(says_none)
                .collect();
            assert!(says_none.len() < 2, "{} {problem:?}", world.name);
            says_none.into_iter().for_each(|is_none| verdicts[usize::from(is_none)] += 1);
        }
    });
}

#[test]
fn excluding_a_ship_loses_no_other() {
    in_random_rules(40, |world, random, verdicts| {
        let (width, height) = small_box(world, random);
        for ((period, displacement), orbits) in orbits_in(world, (width, height)) {
            let Some(cells) = speed(world, displacement) else { continue };
            // The largest cannot be a part of a fleet.
            let excluded = orbits.iter().max_by_key(|orbit| orbit.phases.concat().len()).unwrap();
            let mut expected: BTreeSet<Cells> = orbits.iter().map(|orbit| world.canonical(orbit)).collect();
            expected.remove(&world.canonical(excluded));
            let excluded = vec![Pattern::from_coordinates(excluded.phases[0].iter().copied())];
            let problem = Ship {
                excluded,
                ..ship(period, cells, Extent::Box(width as u32, height as u32), Symmetry::None)
            };
            let name = |cells| world.canonical(&world.orbit(cells, LONGEST_PERIOD, |_, _| true).unwrap());
            verdicts[usize::from(expected.is_empty())] +=
                u64::from(check(world, &Problem::Ship(problem), &expected, &name, random));
        }
    });
}

fn random_cells(places: &[Vector], states: u16, random: &mut Rng) -> Cells {
    sorted(places.iter().map(|&(x, y)| (x, y, random.u16(..states) as u8)).filter(|cell| cell.2 != 0))
}

#[test]
fn parents() {
    in_random_rules(40, |world, random, verdicts| {
        let states = world.rule.states();
        let (size, generations, outside) = match (states, random.u8(..3)) {
            (2, 0) => ((2, 1), 1, Outside::Free),
            (2, 1) => ((1, 2), random.u32(1..4), Outside::Margin(1)),
            (3, 0) => ((1, 1), 1, Outside::Free),
            (3, 1) => ((1, 1), random.u32(1..4), Outside::Margin(1)),
            _ => (if states == 2 { (4, 3) } else { (3, 2) }, random.u32(1..3), Outside::Margin(0)),
        };
        let margin = if outside == Outside::Margin(0) { 0 } else { 1 };
        let (corner, room) = ((5 - margin, -7 - margin), (size.0 + 2 * margin, size.1 + 2 * margin));
        let child = |cells: &Cells| {
            let mut last = (0..generations).try_fold(cells.clone(), |cells, _| {
                is_within(&cells, corner, room).then(|| world.step(&cells))
            })?;
            last.retain(|&cell| outside != Outside::Free || is_within(&vec![cell], (5, -7), size));
            Some(last)
        };
        let all: Vec<(Option<Cells>, Cells)> =
            every_pattern(&places(corner, room), states).map(|cells| (child(&cells), cells)).collect();
        let fills_the_box = |cells: &Cells| {
            let frame = Pattern::from_coordinates(cells.iter().copied()).bounds();
            frame == Some(lifeworks_pattern::Bounds::new(5, -7, size.0 as u32, size.1 as u32))
        };
        let children = all.iter().filter_map(|(child, _)| child.clone());
        let at_random = std::iter::repeat_with(|| random_cells(&places((5, -7), size), states, random))
            .find(fills_the_box);
        for target in children.filter(fills_the_box).take(1).chain(at_random) {
            let parents = all.iter().filter(|(child, _)| child.as_ref() == Some(&target));
            let expected: BTreeSet<Cells> = parents.map(|(_, cells)| cells.clone()).collect();
            let parent = Parent {
                target: Pattern::from_coordinates(target),
                generations,
                outside,
                fewest_cells: false,
            };
            check(world, &Problem::Parent(parent.clone()), &expected, &|cells| cells, random);
            let fewest = expected.iter().map(Vec::len).min();
            check_best(world, &Problem::Parent(Parent { fewest_cells: true, ..parent }), fewest, random);
            verdicts[usize::from(expected.is_empty())] += 1;
        }
    });
}

#[test]
fn completions() {
    in_random_rules(20, |world, random, verdicts| {
        let size = small_box(world, random);
        let orbits = orbits_in(world, size);
        let motions = motions_to_try(&orbits, random);
        for &(period, displacement) in random.choose_multiple(motions.iter(), 3) {
            // Some of an answer's cells are given, where there is one.
            let unknown: Vec<Vector> =
                places((0, 0), size).into_iter().filter(|_| random.u8(..3) > 0).take(9).collect();
            let answer = orbits.get(&(period, displacement)).map(|orbits| orbits[0].phases[0].clone());
            let given =
                answer.unwrap_or_else(|| random_cells(&places((0, 0), size), world.rule.states(), random));
            let known: Cells =
                given.iter().copied().filter(|&(x, y, _)| !unknown.contains(&(x, y))).collect();
            let patterns = every_pattern(&unknown, world.rule.states())
                .map(|cells| sorted([cells, known.clone()].concat()));
            let orbits = patterns.filter_map(|cells| world.orbit(cells, period as usize, |_, _| true));
            let orbits = orbits
                .filter(|orbit| (orbit.phases.len() as u32, orbit.displacement) == (period, displacement));
            let expected: BTreeSet<Cells> = orbits.map(|orbit| orbit.phases[0].clone()).collect();
            let completion = Completion {
                known: Pattern::from_coordinates(given),
                unknown: Pattern::from_cells(unknown),
                period,
                displacement: (displacement.0 as i32, displacement.1 as i32),
                margin: 2 * period,
                fewest_cells: false,
            };
            check(world, &Problem::Completion(completion.clone()), &expected, &|cells| cells, random);
            let fewest = expected.iter().map(Vec::len).min();
            check_best(
                world,
                &Problem::Completion(Completion { fewest_cells: true, ..completion }),
                fewest,
                random,
            );
            verdicts[usize::from(expected.is_empty())] += 1;
        }
    });
}
