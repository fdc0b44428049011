//! Known results, which are too large for brute force.

use std::collections::BTreeSet;

use batsat::{BasicSolver, SolverInterface, Var, lbool};
use lifeworks_pattern::Pattern;
use lifeworks_search::{
    Answers, Completion, Densest, Extent, Method, Problem, Ship, Symmetry, Verdict, dimacs,
};

use crate::{options, oscillator, picture, ship, solve};

const GLIDER: &str = ".o/..o/ooo";

fn codes(
    rule: &str,
    problem: Problem,
    method: impl Into<Option<Method>>,
    answers: Answers,
) -> BTreeSet<String> {
    let finds = solve(rule, &problem, &options(method, answers)).finds;
    finds.into_iter().map(|find| find.identity.unwrap().apgcode.unwrap()).collect()
}

#[test]
fn the_glider_and_the_lightweight_ship_are_found_only_where_they_fit() {
    for (cells, (width, height), code) in [((1, 1), (4, 4), "xq4_153"), ((2, 0), (5, 7), "xq4_6frc")] {
        for symmetry in [Symmetry::None, Symmetry::Glide] {
            let found = |extent, answers| {
                codes("Life", Problem::Ship(ship(4, cells, extent, symmetry)), None, answers)
            };
            assert_eq!(found(Extent::Width(5), Answers::First).len(), 1);
            assert_eq!(found(Extent::Width(3), Answers::First), BTreeSet::new());
            assert_eq!(found(Extent::Box(width, height), Answers::All), [code.to_owned()].into());
        }
    }
}

#[test]
fn a_diagonal_strip_holds_nothing_but_gliders() {
    let problem =
        Ship { excluded: vec![picture(GLIDER)], ..ship(4, (1, 1), Extent::Width(6), Symmetry::None) };
    let outcome = solve("Life", &Problem::Ship(problem), &options(None, Answers::First));
    assert_eq!(outcome.verdict, Verdict::None);
    assert!(outcome.ruled_out.unwrap().contains("other than those excluded"));
}

/// These are wide enough to reach the row search's tables for the high columns.
#[test]
fn both_methods_agree_on_the_narrowest_symmetric_ships() {
    for (period, symmetry, narrowest) in
        [(2, Symmetry::Odd, 21), (3, Symmetry::Even, 12), (3, Symmetry::Odd, 15)]
    {
        for (width, verdict) in [(narrowest - 2, Verdict::None), (narrowest, Verdict::Found)] {
            let problem = Problem::Ship(ship(period, (1, 0), Extent::Width(width), symmetry));
            for method in [Method::Rows, Method::Backtracking] {
                assert_eq!(
                    solve("Life", &problem, &options(method, Answers::First)).verdict,
                    verdict,
                    "{problem:?} {method:?}"
                );
            }
        }
    }
}

#[test]
fn none_says_what_was_ruled_out() {
    let problem = Problem::Ship(ship(5, (2, 0), Extent::Width(10), Symmetry::Even));
    assert_eq!(
        solve("Life", &problem, &options(None, Answers::First)).ruled_out.unwrap(),
        "In B3/S23 there is no ship of period 5 that moves 2 cells up and whose track is at most 10 cells wide, at \
         any length, with even symmetry."
    );
}

/// OEIS A055397.
#[test]
fn the_densest_still_lifes() {
    let most = |side| {
        let problem = Problem::Densest(Densest { size: (side, side), symmetry: Symmetry::None });
        solve("Life", &problem, &options(None, Answers::First))
            .finds
            .first()
            .map_or(0u8.into(), |find| find.pattern.population())
    };
    assert_eq!([1, 2, 3, 4, 5, 6, 7].map(most), [0u8, 4, 6, 8, 16, 18, 28].map(Into::into));
}

/// OEIS A136278, less the empty board.
#[test]
fn the_stable_boards() {
    for (side, boards) in [(2, 1), (3, 11), (4, 82), (5, 416)] {
        let unknown = Pattern::from_array(&vec![1; side * side], side);
        let completion = Completion {
            known: Pattern::default(),
            unknown,
            period: 1,
            displacement: (0, 0),
            margin: 0,
            fewest_cells: false,
        };
        assert_eq!(
            solve("Life", &Problem::Completion(completion), &options(None, Answers::All)).finds.len(),
            boards
        );
    }
}

/// The cells of an answer, read as the formula's comments say.
fn through_dimacs(problem: &Problem) -> Option<Pattern> {
    let text = dimacs(&"Life".parse().unwrap(), problem).unwrap();
    let mut solver = BasicSolver::default();
    batsat::dimacs::parse(&mut text.as_bytes(), &mut solver, true, false).unwrap();
    let numbers = |line: &str| line.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<i64>>();
    (solver.solve_limited(&[]) == lbool::TRUE).then(|| {
        let cells = text.lines().filter_map(|line| line.strip_prefix("c cell ")).map(numbers);
        let is_true =
            |cell: &Vec<i64>| solver.value_var(Var::unsafe_from_idx(cell[0] as u32 - 1)) == lbool::TRUE;
        Pattern::from_cells(cells.filter(is_true).map(|cell| (cell[1], cell[2])))
    })
}

#[test]
fn a_formula_has_the_same_answers() {
    let blinkers = [picture("/ooo"), picture(".o/.o/.o")];
    assert!(blinkers.contains(&through_dimacs(&oscillator(2, (3, 3), Symmetry::None)).unwrap()));
    // This symmetry has four placings, and the blinker is in one.
    assert!(blinkers.contains(&through_dimacs(&oscillator(2, (3, 3), Symmetry::HalfTurn)).unwrap()));
    assert_eq!(through_dimacs(&oscillator(2, (3, 3), Symmetry::Even)), None);
    assert_eq!(through_dimacs(&oscillator(3, (4, 4), Symmetry::HalfTurn)), None);
}
