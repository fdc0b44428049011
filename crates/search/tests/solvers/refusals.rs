//! What cannot be searched is refused, with the reason.

use lifeworks_engine::Control;
use lifeworks_pattern::Pattern;
use lifeworks_search::{Answers, Extent, Options, Outside, Parent, Problem, Ship, Symmetry, search};

use crate::{options, oscillator, picture, ship};

fn assert_refused(rule: &str, problem: Problem, options: &Options, cause: &str) {
    let error = search(&rule.parse().unwrap(), &problem, options, &Control::new()).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn other_rules() {
    for (rule, cause) in [
        ("Bosco", "further than their nearest"),
        ("WireWorld", "not a rule of birth and survival"),
        ("LifeHistory", "not a rule of birth and survival"),
        ("B4/S456L", "neither squares nor hexagons"),
        ("B013/S2", "background flashes"),
        ("B3/S23|B2/S", "every place and generation"),
        ("B3/S23:T20,20", "bounded"),
    ] {
        assert_refused(rule, oscillator(2, (4, 4), Symmetry::None), &Options::default(), cause);
    }
}

#[test]
fn problems_that_make_no_sense_or_are_too_large() {
    let in_strip = |period, cells, symmetry| Problem::Ship(ship(period, cells, Extent::Width(8), symmetry));
    let parent = |target, generations| {
        Problem::Parent(Parent { target, generations, outside: Outside::Free, fewest_cells: false })
    };
    let without_blocks =
        Ship { excluded: vec![picture("oo/oo")], ..ship(4, (1, 1), Extent::Width(8), Symmetry::None) };
    for (problem, cause) in [
        (oscillator(0, (4, 4), Symmetry::None), "at least 1"),
        (oscillator(2, (0, 4), Symmetry::None), "at least 1"),
        (oscillator(u32::MAX, (4, 4), Symmetry::None), "at most 1000 generations"),
        (oscillator(2, (u32::MAX, u32::MAX), Symmetry::None), "too large"),
        (oscillator(1000, (10_000, 10_000), Symmetry::Glide), "too large"),
        (oscillator(3, (4, 4), Symmetry::Glide), "even period"),
        (in_strip(4, (0, 0), Symmetry::None), "must move"),
        (in_strip(4, (u32::MAX, 1), Symmetry::None), "more than one cell in a generation"),
        (in_strip(4, (1, 0), Symmetry::Glide), "half the displacement"),
        (in_strip(4, (1, 1), Symmetry::Even), "between cells"),
        (in_strip(6, (2, 1), Symmetry::Odd), "no mirror"),
        (in_strip(4, (1, 0), Symmetry::HalfTurn), "change its direction"),
        (in_strip(1000, (999, 998), Symmetry::None), "too large"),
        (Problem::Ship(without_blocks), "must be a spaceship"),
        (parent(Pattern::default(), 1), "no cells"),
        (parent(Pattern::from_coordinates([(0, 0, 2)]), 1), "no state 2"),
        (parent(Pattern::from_cells([(0, 0), (1 << 60, 0)]), 1), "too large"),
        (parent(picture("ooo"), 1000), "too large"),
    ] {
        assert_refused("Life", problem, &Options::default(), cause);
    }
    let mut cramped = options(None, Answers::First);
    cramped.resources = cramped.resources.memory(1 << 20);
    assert_refused(
        "Life",
        oscillator(5, (100, 100), Symmetry::None),
        &cramped,
        "more than the memory allowed",
    );
}
