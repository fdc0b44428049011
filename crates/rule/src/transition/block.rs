//! Two-state rules on a 3×3 block, as a table of 512 bits.

/// The states of a cell and its eight neighbours in reading order: NW, N, NE, W, the cell, E, SW, S, SE.
pub type Block = [u8; 9];

/// The bit of a table index that stands for a place in a [`Block`]. NW is the highest, as in MAP rules.
pub(crate) const fn bit_at(place: usize) -> u16 {
    256 >> place
}

const CENTRE: u16 = bit_at(4);
/// The index bits of all eight neighbours.
pub const MOORE: u16 = 0b111_101_111;
/// All but NE and SW.
pub const HEXAGONAL: u16 = 0b110_101_011;
/// N, W, E and S.
pub const VON_NEUMANN: u16 = 0b010_101_010;
/// N, W and SE: every other neighbour of a hexagon.
pub const TRIPOD: u16 = 0b010_100_001;

/// Whether a cell is alive next, for each way its block can be filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transitions([u64; 8]);

impl Transitions {
    /// The table of a function of the index.
    pub fn from_fn(mut lives: impl FnMut(u16) -> bool) -> Self {
        let mut words = [0; 8];
        (0..512u16)
            .for_each(|index| words[usize::from(index / 64)] |= u64::from(lives(index)) << (index % 64));
        Self(words)
    }

    /// The table of `lives(is alive, live neighbours)`, where neighbours are given as index bits.
    pub(crate) fn from_neighbours(lives: impl Fn(bool, u16) -> bool) -> Self {
        Self::from_fn(|index| lives(index & CENTRE != 0, index & MOORE))
    }

    /// The entry at an index, whose highest of nine bits is NW and whose lowest is SE.
    pub fn get(&self, index: u16) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }

    /// The entry for a block, given which states count as alive.
    pub(crate) fn applied(&self, block: &Block, alive: impl Fn(u8) -> bool) -> bool {
        self.get(block.iter().fold(0, |index, &state| index << 1 | u16::from(alive(state))))
    }

    /// Bit `n` of the first says that a cell is born with `n` of the `counted` neighbours, and of the second
    /// that it survives. `None` if more than the count matters.
    pub fn totals(&self, counted: u16) -> Option<[u16; 2]> {
        let mut totals = [0; 2];
        for index in (0..512).filter(|&index| self.get(index)) {
            totals[usize::from(index & CENTRE != 0)] |= 1 << (index & counted).count_ones();
        }
        let rebuilt = Self::from_neighbours(|alive, around| {
            totals[usize::from(alive)] >> (around & counted).count_ones() & 1 == 1
        });
        (rebuilt == *self).then_some(totals)
    }

    /// The tables for even and odd generations, on cells that differ from the background.
    pub(crate) fn against_background(&self) -> [Self; 2] {
        super::backgrounds(self.get(0), self.get(511)).map(|(before, after)| {
            Self::from_fn(|index| self.get(if before { index ^ 511 } else { index }) ^ after)
        })
    }
}
