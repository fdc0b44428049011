//! What the other crates ask of a transition function, so that none needs to know its kind.
//!
//! Every match here names every kind: a new one does not compile until it has answered each question.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{Lookup, Marks, Multistate, Parity, Partitioned, Source, TransitionFunction};

/// The states.
impl TransitionFunction {
    /// How many states a cell can be in.
    pub fn states(&self) -> u16 {
        match self {
            Self::Binary(_) | Self::Margolus(_) => 2,
            Self::Partitioned(_) => 16,
            Self::Multistate(multistate) => multistate.states(),
            Self::Generations { states, .. } | Self::Lookup(Lookup { states, .. }) => *states,
            Self::History { marks, .. } => marks.states(),
            Self::Range(range_rule) => range_rule.states(),
        }
    }

    /// Whether a state is a live cell, and not a trail, a mark or a cell that is dying. A table does not say, so
    /// there every state but 0 is.
    pub fn is_alive(&self, state: u8) -> bool {
        match self {
            Self::Generations { .. } | Self::Range(_) => state == 1,
            Self::History { .. } => state % 2 == 1,
            Self::Multistate(multistate) => multistate.is_alive(state),
            Self::Binary(_) | Self::Margolus(_) | Self::Partitioned(_) | Self::Lookup(_) => state != 0,
        }
    }

    /// Whether 0 and 1 are a dead and a live cell. In a table they are only names.
    pub fn has_life_and_death(&self) -> bool {
        match self {
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Margolus(_) => true,
            Self::Multistate(multistate) => multistate.is_alive(1),
            Self::Partitioned(_) | Self::Lookup(_) => false,
        }
    }

    /// Whether cells are only born, survive and die, at once or in stages.
    pub fn is_birth_and_survival(&self) -> bool {
        match self {
            Self::Binary(_) | Self::Generations { .. } | Self::Range(_) => true,
            Self::History { .. }
            | Self::Lookup(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_) => false,
        }
    }

    /// Whether a soup of states 0 and 1 can be expected to leave objects worth counting. Blocks and particles mostly
    /// keep all that they are given, and in a table the states could mean anything.
    pub fn suits_a_census(&self) -> bool {
        match self {
            Self::Binary(_) | Self::Generations { .. } | Self::Range(_) | Self::Multistate(_) => true,
            Self::History { .. } | Self::Margolus(_) | Self::Partitioned(_) | Self::Lookup(_) => false,
        }
    }

    /// Whether a cell's fate has to do with how many cells around it are alive. It has not where blocks are replaced,
    /// or particles move.
    pub fn has_neighbours(&self) -> bool {
        match self {
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Multistate(_)
            | Self::Lookup(_) => true,
            Self::Margolus(_) | Self::Partitioned(_) => false,
        }
    }

    /// Whether states from 2 up are the stages of dying, as in Generations.
    pub fn ages(&self) -> bool {
        self.is_birth_and_survival() && self.states() > 2
    }

    /// Whether a cell in this state only waits to go on to the next, among states of which several may be alive.
    pub fn is_dormant(&self, state: u8) -> bool {
        match self {
            Self::Multistate(extended @ Multistate::Extended { .. }) => {
                state != 0 && !extended.is_alive(state)
            }
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_)
            | Self::Lookup(_) => false,
        }
    }

    /// The state to draw faintly, as History's trail.
    pub fn trail_state(&self) -> Option<u8> {
        match self {
            Self::History { .. } => Some(2),
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::Range(_)
            | Self::Lookup(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_) => None,
        }
    }

    /// Whether the even states are marks that a birth passes through, as in History and Super.
    pub fn odd_states_are_alive(&self) -> bool {
        match self {
            Self::History { marks: Marks::History | Marks::Super, .. } => true,
            Self::History { marks: Marks::Investigator, .. } => false,
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::Range(_)
            | Self::Lookup(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_) => false,
        }
    }

    /// What a state becomes in a pattern that is turned or reflected, where `turn` says what becomes of a step. Only
    /// a partitioned rule is known to have states that face a way.
    pub fn turned_state(&self, state: u8, turn: impl Fn((i32, i32)) -> (i32, i32)) -> u8 {
        match self {
            Self::Partitioned(_) => Partitioned::turned(state, turn),
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Margolus(_)
            | Self::Multistate(_)
            | Self::Lookup(_) => state,
        }
    }

    /// Whether it is known that to its neighbours every state but 1 is the same as 0.
    pub fn only_state_one_counts(&self) -> bool {
        match self {
            Self::Binary(_) | Self::Generations { .. } | Self::Margolus(_) => true,
            Self::Range(range_rule) => range_rule.state_weights()[2..].iter().all(|&weight| weight == 0),
            Self::History { .. } | Self::Partitioned(_) | Self::Multistate(_) | Self::Lookup(_) => false,
        }
    }

    /// Whether it is known that a cell in state 0 stays so whatever is around it, as in WireWorld.
    pub fn zero_is_inert(&self) -> bool {
        match self {
            Self::Lookup(Lookup { source: Source::Table(table), .. }) => !table.changes_zero(),
            Self::Lookup(Lookup { source: Source::Tree(_) | Source::Constructor(_), .. }) => false,
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_) => false,
        }
    }
}

/// What a cell looks at.
impl TransitionFunction {
    /// How far a cell looks, along either axis.
    pub fn reach(&self) -> u32 {
        match self {
            Self::Range(range_rule) => range_rule.reach(),
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Lookup(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_) => 1,
        }
    }

    /// The places in a [`Block`](super::Block) that can matter.
    pub fn block_cells(&self) -> &'static [usize] {
        match self {
            Self::Lookup(lookup) => lookup.cells,
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_) => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        }
    }

    /// Whether it is one table of two states on a 3×3 block, the same in every generation.
    pub fn is_one_binary_table(&self) -> bool {
        match self {
            Self::Binary([even, odd]) => even == odd,
            Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Lookup(_)
            | Self::Margolus(_)
            | Self::Partitioned(_)
            | Self::Multistate(_) => false,
        }
    }
}

/// The period in time and in space, which is at most 2 along each.
impl TransitionFunction {
    /// Whether even and odd generations differ.
    pub fn alternates(&self) -> bool {
        match self {
            Self::Binary([even, odd])
            | Self::Generations { cores: [even, odd], .. }
            | Self::History { cores: [even, odd], .. } => even != odd,
            Self::Margolus(_) => true,
            Self::Partitioned(partitioned) => partitioned.tables[0] != partitioned.tables[1],
            Self::Range(range_rule) => range_rule.alternates(),
            Self::Multistate(_) | Self::Lookup(_) => false,
        }
    }

    /// Which way a tile faces: 0 at (0, 0), and up to 1 for triangles or 3 for pentagons and the cells of a block.
    pub fn orientation(&self, parity: Parity) -> usize {
        match self {
            Self::Range(range_rule) => range_rule.orientation(parity),
            Self::Margolus(_) => usize::from(parity.odd_x) + 2 * usize::from(parity.odd_y),
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Partitioned(_)
            | Self::Multistate(_)
            | Self::Lookup(_) => 0,
        }
    }

    /// Whether moving by this much puts every tile on one that faces the same way.
    pub fn keeps_tiles(&self, (dx, dy): (i64, i64)) -> bool {
        self.orientation(Parity::default().moved(dx, dy)) == 0
    }

    /// Whether a cell's neighbourhood depends on where it is.
    pub fn depends_on_position(&self) -> bool {
        !(self.keeps_tiles((1, 0)) && self.keeps_tiles((0, 1)))
    }
}
