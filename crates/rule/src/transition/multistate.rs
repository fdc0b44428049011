//! Birth and survival among eight neighbours, with further states that take part: three families from Catagolue.

use super::{Block, Transitions, bit_at};

/// A rule of birth and survival whose further states do more than die away.
pub enum Multistate {
    /// Brian Prentice's BSFKL. State 1 is alive, and state 2 is destructive.
    Bsfkl {
        /// B and S, on the live cells.
        core: Transitions,
        /// On the destructive cells, whatever the middle one is. F: a birth is allowed.
        forcing: Transitions,
        /// K, likewise: a live cell is killed.
        killing: Transitions,
        /// L, on the live cells: a destructive cell dies.
        living: Transitions,
    },
    /// A newborn cell's state tells which arrangement of neighbours bore it, and it then cannot be part of another
    /// birth by that arrangement. Every state but 0 is alive.
    Deficient {
        /// Birth and survival.
        core: Transitions,
        /// The state that is born, for each index of a [`Transitions`]. State 1 prevents nothing.
        newborn: Box<[u8; 512]>,
        /// Whether a survivor keeps its state. Otherwise it goes to state 1.
        is_permanent: bool,
    },
    /// Extended Generations. A cell that does not survive goes to the next state, and some stretches of states are
    /// alive.
    Extended {
        /// Birth and survival.
        core: Transitions,
        /// For each state.
        is_alive: Vec<bool>,
    },
}

impl Multistate {
    /// How many states a cell can be in.
    pub(super) fn states(&self) -> u16 {
        match self {
            Self::Bsfkl { .. } => 3,
            Self::Deficient { newborn, .. } => u16::from(newborn.iter().copied().fold(1, u8::max)) + 1,
            Self::Extended { is_alive, .. } => is_alive.len() as u16,
        }
    }

    pub(super) fn is_alive(&self, state: u8) -> bool {
        match self {
            Self::Bsfkl { .. } => state == 1,
            Self::Deficient { .. } => state != 0,
            Self::Extended { is_alive, .. } => is_alive.get(usize::from(state)) == Some(&true),
        }
    }

    pub(super) fn next(&self, block: &Block) -> u8 {
        let (Self::Bsfkl { core, .. } | Self::Deficient { core, .. } | Self::Extended { core, .. }) = self;
        let (state, lives) = (block[4], core.applied(block, |state| self.is_alive(state)));
        match self {
            Self::Bsfkl { forcing, killing, living, .. } => match state {
                0 => u8::from(lives && forcing.applied(block, |state| state == 2)),
                1 if killing.applied(block, |state| state == 2) => 0,
                1 if lives => 1,
                2 if living.applied(block, |state| state == 1) => 0,
                _ => 2,
            },
            Self::Deficient { newborn, is_permanent, .. } => match state {
                _ if !lives => 0,
                0 => {
                    let index: u16 = (0..9).filter(|&place| block[place] != 0).map(bit_at).sum();
                    let born = newborn[usize::from(index)];
                    if born > 1 && block.contains(&born) { 0 } else { born }
                }
                _ if *is_permanent => state,
                _ => 1,
            },
            Self::Extended { .. } => match state {
                0 => lives.into(),
                _ if lives && self.is_alive(state) => state,
                _ => ((u16::from(state) + 1) % self.states()) as u8,
            },
        }
    }
}
