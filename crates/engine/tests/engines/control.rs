//! Threads, memory, deadlines and settings, none of which may change the cells.

use crate::*;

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
