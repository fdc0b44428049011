//! The solvers, held to brute force and to known answers.

mod brute_force;
mod known_answers;
mod long_searches;
mod reference;
mod refusals;

use std::num::NonZeroUsize;

use lifeworks_engine::{Control, Resources};
use lifeworks_pattern::Pattern;
use lifeworks_search::{
    Answers, Extent, Method, Options, Oscillator, Outcome, Problem, Ship, Symmetry, search,
};

/// Rows are parted by `/`. An `o` is alive.
fn picture(rows: &str) -> Pattern {
    let cells =
        rows.split('/').zip(0..).flat_map(|(row, y)| row.chars().zip(0..).map(move |(cell, x)| (cell, x, y)));
    Pattern::from_cells(cells.filter(|(cell, ..)| *cell == 'o').map(|(_, x, y)| (x, y)))
}

fn ship(period: u32, cells: (u32, u32), extent: Extent, symmetry: Symmetry) -> Ship {
    Ship { period, cells, extent, symmetry, excluded: Vec::new() }
}

fn oscillator(period: u32, size: (u32, u32), symmetry: Symmetry) -> Problem {
    Problem::Oscillator(Oscillator { period, size, symmetry })
}

fn options(method: impl Into<Option<Method>>, answers: Answers) -> Options {
    let resources = Resources::new().threads(NonZeroUsize::MIN).memory(1 << 28);
    Options { resources, method: method.into(), answers, ..Options::default() }
}

fn solve(rule: &str, problem: &Problem, options: &Options) -> Outcome {
    search(&rule.parse().unwrap(), problem, options, &Control::new())
        .unwrap_or_else(|error| panic!("{rule} {problem:?}: {error}"))
}
