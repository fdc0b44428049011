//! Ships and their past, held to plain runs.

mod patterns;

use lifeworks_engine::Control;
use lifeworks_format::Document;
use lifeworks_gliders::{GliderError, ShipList, rewind, ships};
use lifeworks_pattern::Pattern;
use lifeworks_pattern::islands::union;
use num_bigint::{BigInt, BigUint};

use patterns::{GLIDER, after, cells, life, orientations, under};

const LWSS: &str = ".O..O O.... O...O OOOO.";
const HWSS: &str = "...OO.. .O....O O...... O.....O OOOOOO.";

fn listed(document: &Document) -> ShipList {
    ships(document, &Control::new()).unwrap()
}

/// Four phases of a periodic thing, and how far it moves in that time.
struct Flyer(Vec<Pattern>, (i64, i64));

impl Flyer {
    fn random(random: &mut fastrand::Rng, sorts: &[&str]) -> Self {
        let ways = orientations(&cells(random.choice(sorts).unwrap()));
        let shape = life(random.choice(ways).unwrap().translated(random.i64(-12..12), random.i64(-12..12)));
        let first = random.u32(..4);
        let phases: Vec<Pattern> = (first..=first + 4).map(|age| after(&shape, age)).collect();
        let [old, new] = [0, 4].map(|age| phases[age].bounds().unwrap());
        let moved = [new.left() - old.left(), new.top() - old.top()].map(|by| i64::try_from(by).unwrap());
        Self(phases, moved.into())
    }

    fn at(&self, time: i64) -> Pattern {
        let (Self(phases, (dx, dy)), laps) = (self, time.div_euclid(4));
        phases[time.rem_euclid(4) as usize].translated(laps * dx, laps * dy)
    }
}

/// Whether they go through the step at `time` as if each were alone.
fn are_apart(flyers: &[Flyer], time: i64) -> bool {
    let [now, next] = [time, time + 1].map(|time| {
        let each: Vec<Pattern> = flyers.iter().map(|flyer| flyer.at(time)).collect();
        let (weight, all) = (each.iter().map(Pattern::population).sum::<BigUint>(), union(each));
        (all.population() == weight).then_some(all)
    });
    now.zip(next).is_some_and(|(now, next)| after(&life(now), 1) == next)
}

#[test]
fn meetings_are_those_of_a_plain_run() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(22), [0; 3]);
    for _ in 0..100 {
        let mut flyers =
            vec![Flyer::random(&mut random, &[GLIDER]), Flyer::random(&mut random, &[GLIDER, LWSS, HWSS])];
        flyers.push(Flyer::random(&mut random, &[GLIDER, "OO OO", "OOO", ".OO. O..O .OO."]));
        if !are_apart(&flyers, -1) {
            continue;
        }
        // Just before a collision, they are as close as they can be.
        let now = (0..120).find(|&time| !are_apart(&flyers, time));
        let start = now.unwrap_or(0);
        let document = life(union(flyers.iter().map(|flyer| flyer.at(start))));
        let list = listed(&document);
        let expected = flyers.iter().filter(|flyer| flyer.1 != (0, 0)).map(|flyer| flyer.at(start));
        assert_eq!(list.ships.len(), expected.clone().count(), "{document:?}");
        assert!(expected.into_iter().all(|cells| list.ships.iter().any(|ship| ship.cells == cells)));
        assert_eq!(list.first_collision, now.map(|_| 1.into()));

        let past = (1..240).find(|&back| !are_apart(&flyers, start - back)).map(|back| back as u32 - 1);
        assert_eq!((list.from_infinity, list.max_rewind), (Some(past.is_none()), past.map(Into::into)));
        let far = past.unwrap_or(201);
        let [just, beyond] = [far, far + 1].map(|by| rewind(&document, by, &Control::new()).unwrap());
        assert_eq!((just.is_exact, beyond.is_exact), (true, past.is_none()));
        assert_eq!(after(&just.document, far), *document.pattern());
        seen[if past.is_some() { 0 } else { 1 + usize::from(now.is_some()) }] += 1;
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

#[test]
fn lane_and_timing_hold_in_every_phase_and_after_a_turn() {
    let course = |cells: Pattern, generation: u32| {
        let ship = listed(&life(Pattern::default()).with_state(cells, generation)).ships.remove(0);
        (ship.lane, ship.timing, (ship.phase + 4 - u64::from(generation % 4)) % 4)
    };
    for ship in [GLIDER, LWSS, HWSS].map(|rows| cells(rows).translated(17, -40)) {
        for generation in 1..8 {
            let later = after(&life(ship.clone()), generation).rotated(generation as i32);
            assert_eq!(course(later, generation), course(ship.clone(), 0));
        }
    }
    let (lane, timing, _) = course(cells(GLIDER), 0);
    let (next_lane, next_timing, _) = course(cells(GLIDER).translated(-3, -2), 0);
    assert_eq!((next_lane - lane, next_timing - timing), (1.into(), 10.into()));
}

#[test]
fn directions_are_points_of_the_compass() {
    let directions =
        |rows| (0..4).map(move |turns| listed(&life(cells(rows).rotated(turns))).ships.remove(0).direction);
    assert!(directions(GLIDER).eq(["SE", "SW", "NW", "NE"]) && directions(LWSS).eq(["W", "N", "E", "S"]));
}

#[test]
fn ships_meet_however_far_apart_they_are() {
    let far = BigInt::from(1) << 70u8;
    let oncoming = cells(GLIDER).rotated(2);
    let pair = |by: &BigInt| {
        life((&cells(GLIDER) | &oncoming.translated(by + 10, by + 10)).translated(-&far * &far, 3))
    };
    let [near, distant] = [BigInt::ZERO, far.clone()].map(|by| listed(&pair(&by)).first_collision.unwrap());
    assert_eq!(distant - near, 2 * &far);
    assert!(matches!(ships(&pair(&(&far << 20u8)), &Control::new()), Err(GliderError::TooLarge(_))));
}

#[test]
fn what_is_not_periodic_leaves_the_past_open() {
    let document = life(&cells(GLIDER) | &cells(".OO OO. .O.").translated(50, 0));
    let list = listed(&document);
    assert_eq!((list.ships.len(), list.from_infinity, list.rest_is_periodic), (1, None, false));
    assert!(!rewind(&document, 4u8, &Control::new()).unwrap().is_exact);
    // Each of these blinkers is periodic alone, but they touch in the next generation.
    assert!(!listed(&life(cells("O..O O..O O..O"))).rest_is_periodic);
}

#[test]
fn marks_stay_where_they_are() {
    let trail = Pattern::from_coordinates([(-5, -5, 2), (0, 0, 4)]);
    let rewound = rewind(&under("LifeHistory", &cells(GLIDER) | &trail), 40u8, &Control::new()).unwrap();
    assert_eq!(*rewound.document.pattern(), &cells(GLIDER).translated(-10, -10) | &trail);
}

#[test]
fn other_rules_have_their_own_ships() {
    let moon = cells(".O O. O. .O");
    let document = under("B2/S", &moon | &moon.rotated(2).translated(-20, 3));
    let list = listed(&document);
    assert_eq!((list.ships[0].speed.as_str(), list.from_infinity), ("c orthogonal", Some(true)));
    assert_eq!(after(&rewind(&document, 77u8, &Control::new()).unwrap().document, 77), *document.pattern());

    let on_torus = under("B3/S23:T20,20", cells(GLIDER));
    assert_eq!((listed(&on_torus).ships.len(), listed(&on_torus).from_infinity), (1, None));
    assert!(matches!(rewind(&on_torus, 1u8, &Control::new()), Err(GliderError::Unsuitable(_))));
}
