//! A problem as Boolean variables and constraints, which is all that backtracking and SAT need to know of it.
//!
//! A [`Spacetime`] lists the *sites*, each a cell in a generation, that are not simply dead. Each site has a
//! variable for each state but 0. Sites that a symmetry or the period makes equal share their variables, so neither
//! needs a constraint. Variables are numbered in the order of a sweep across the pattern, in *bands* of about a row.

mod building;
mod spacetime;

use std::ops::Not;

pub(crate) use building::build;
pub(crate) use spacetime::{Filled, Goal, Motion, Site, Spacetime, Sweep, Vector};

use crate::local_rule::SLOTS;

/// A cell's place and its state.
pub(crate) type Cell = (i64, i64, u8);

/// The index of a variable.
pub(crate) type Variable = u32;

/// The variable that is always false.
pub(crate) const NEVER: Variable = 0;

/// Says that a variable is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    pub fn new(variable: Variable, value: bool) -> Self {
        Self(2 * variable + u32::from(value))
    }

    pub fn of(variable: Variable) -> Self {
        Self::new(variable, true)
    }

    pub fn variable(self) -> Variable {
        self.0 / 2
    }

    pub fn value(self) -> bool {
        self.0 % 2 == 1
    }

    /// For tables with an entry for each literal.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// At least one of these holds.
pub(crate) type Clause = Vec<Literal>;

/// A demand on two rows of variables, of which the first pair that differs decides.
pub(crate) struct Comparison {
    pub pairs: Vec<(Variable, Variable)>,
    pub demand: Demand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Demand {
    /// Some pair differs: the pattern is not empty, or does not come back early.
    Differ,
    /// The first row is not the greater. This picks one of a pattern's phases and mirror images, and a solver may
    /// ignore it.
    NotGreater,
}

/// An excluded ship in one place. If it can be taken away and leave an answer, none is lost by forbidding it.
pub(crate) struct Exclusion {
    /// It is not there, or some other cell touches it.
    pub absent: Clause,
    /// It is not there, or some other cell is within two of it. If none is, it can always be taken away.
    pub not_alone: Clause,
    /// The last variable that shares a constraint with it.
    pub last: Variable,
}

/// The end of a band.
pub(crate) struct Boundary {
    /// The first variable beyond it.
    pub next: Variable,
    /// The variables before it that share a constraint with one beyond it.
    pub frontier: Vec<Variable>,
    /// Whether it is like all other such boundaries, but for the room that is left beyond it.
    pub is_regular: bool,
}

#[derive(Default)]
pub(crate) struct Model {
    /// How many variables there are, with [`NEVER`].
    pub variables: u32,
    /// How many of them are states of cells. The rest follow from those.
    pub choices: u32,
    /// Blocks that obey the rule's table.
    pub blocks: Vec<[Variable; SLOTS]>,
    pub clauses: Vec<Clause>,
    /// There are at most [`MAX_COMPARISONS`].
    pub comparisons: Vec<Comparison>,
    /// Sorted by their last variables.
    pub exclusions: Vec<Exclusion>,
    pub boundaries: Vec<Boundary>,
    /// Whether it is the front of an endless strip. Its last boundary is then as far as it can be trusted, and a
    /// pattern ends at any boundary whose frontier is dead.
    pub is_endless: bool,
    /// Generation 0: each cell that a variable stands for.
    pub cells: Vec<(Cell, Variable)>,
    /// The best answer makes the fewest of these true.
    pub costs: Vec<Literal>,
}

/// One bit each in half a word of a remembered state.
pub(crate) const MAX_COMPARISONS: usize = 32;

impl Model {
    /// Generation 0 of an assignment.
    pub fn cells_where(&self, is_true: &dyn Fn(Variable) -> bool) -> Vec<Cell> {
        self.cells.iter().filter(|(_, variable)| is_true(*variable)).map(|(cell, _)| *cell).collect()
    }
}
