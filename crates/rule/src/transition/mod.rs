//! What a cell becomes, given the cells around it. Under every transition function, empty space stays empty.

mod block;
mod derived;
mod history;
mod multistate;
mod neighbourhood;
mod partition;
mod questions;
mod range;
mod table;
mod von_neumann;

use std::borrow::Cow;

pub(crate) use block::bit_at;
pub use block::{Block, HEXAGONAL, MOORE, TRIPOD, Transitions, VON_NEUMANN};
pub(crate) use derived::block_origin;
pub use history::Marks;
pub use multistate::Multistate;
pub(crate) use neighbourhood::{NAMED_NEIGHBOURHOODS, Neighbourhood};
pub use neighbourhood::{TriangleGroups, Weights};
pub use partition::{Margolus, Partitioned, Replacements};
pub(crate) use range::Counts;
pub use range::{CountSet, RangeRule};
pub use table::Tree;
pub(crate) use table::{StateSet, Table};
pub(crate) use von_neumann::Constructor;

/// The parities that a transition function may depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parity {
    /// Some rules, such as those with B0, alternate between two functions.
    pub odd_generation: bool,
    /// With `odd_y`, gives a triangle or pentagon its orientation, and a cell its place in a block.
    pub odd_x: bool,
    /// See `odd_x`.
    pub odd_y: bool,
}

impl Parity {
    /// The parity of the cell `dx` to the right and `dy` down.
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { odd_x: self.odd_x ^ (dx % 2 != 0), odd_y: self.odd_y ^ (dy % 2 != 0), ..self }
    }

    /// The parity some generations on.
    pub fn after(self, generations: u64) -> Self {
        Self { odd_generation: self.odd_generation ^ (generations % 2 == 1), ..self }
    }
}

/// A rule's behaviour, without its spelling or its grid. Only this crate and the kernels name its variants; the
/// others ask it questions.
pub enum TransitionFunction {
    /// Two states in a 3×3 block, for even and for odd generations.
    Binary([Transitions; 2]),
    /// Generations: a cell that fails to survive ages through the higher states.
    Generations {
        /// Birth and survival, where only state 1 is alive, for even and for odd generations.
        cores: [Transitions; 2],
        /// From 3 to 256.
        states: u16,
    },
    /// History, Super and Investigator.
    History {
        /// The two-state rule underneath, for even and for odd generations.
        cores: [Transitions; 2],
        /// What the other states do.
        marks: Marks,
        /// The neighbours that they act on: [`MOORE`], [`HEXAGONAL`] or [`VON_NEUMANN`].
        neighbours: u16,
    },
    /// A weighted count of a neighbourhood of any shape.
    Range(RangeRule),
    /// Blocks of 2×2 cells, each replaced as a whole.
    Margolus(Margolus),
    /// Particles that move between the four parts of cells.
    Partitioned(Partitioned),
    /// BSFKL, deficient and extended Generations rules.
    Multistate(Multistate),
    /// Any function of a 3×3 block.
    Lookup(Lookup),
}

/// A transition function that is only a list of cases.
pub struct Lookup {
    pub(crate) states: u16,
    pub(crate) cells: &'static [usize],
    pub(crate) source: Source,
}

pub(crate) enum Source {
    Table(Table),
    Tree(Tree),
    Constructor(Constructor),
}

impl Lookup {
    /// The transition function as a decision tree, unless that would take long to work out.
    pub fn tree(&self) -> Option<Cow<'_, Tree>> {
        match &self.source {
            Source::Table(table) => table.to_tree().map(Cow::Owned),
            Source::Tree(tree) => Some(Cow::Borrowed(tree)),
            Source::Constructor(_) => None,
        }
    }
}

impl TransitionFunction {
    /// The next state of a cell, where `at(dx, dy)` is the state at that offset from it.
    pub fn next(&self, parity: Parity, at: impl Fn(i32, i32) -> u8) -> u8 {
        let block = || -> Block { std::array::from_fn(|i| at(i as i32 % 3 - 1, i as i32 / 3 - 1)) };
        let turn = usize::from(parity.odd_generation);
        match self {
            Self::Binary(tables) => tables[turn].applied(&block(), |s| s == 1).into(),
            Self::Generations { cores, states } => {
                aged(at(0, 0), cores[turn].applied(&block(), |s| s == 1), *states)
            }
            Self::History { cores, marks, neighbours } => marks.next(&cores[turn], *neighbours, &block()),
            Self::Margolus(margolus) => margolus.next(parity, at),
            Self::Partitioned(partitioned) => partitioned.next(parity, at),
            Self::Multistate(multistate) => multistate.next(&block()),
            Self::Range(range_rule) => range_rule.next(parity, at),
            Self::Lookup(Lookup { source, .. }) => match source {
                Source::Table(table) => table.next(&block()),
                Source::Tree(tree) => tree.next(&block()),
                Source::Constructor(constructor) => constructor.next(&block()),
            },
        }
    }
}

/// The next state under Generations, where `lives` is the verdict on birth or survival.
fn aged(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

/// Whether the background is alive before and after an even and an odd generation.
///
/// With B0, empty space comes alive. As in Golly, a pattern then holds the cells that differ from the
/// background, which stays alive if a full neighbourhood survives and flashes if not.
fn backgrounds(empty_is_born: bool, full_survives: bool) -> [(bool, bool); 2] {
    match (empty_is_born, full_survives) {
        (false, _) => [(false, false); 2],
        (true, true) => [(true, true); 2],
        (true, false) => [(false, true), (true, false)],
    }
}
