//! Rules that cut the plane into groups of four bits, and replace each group by a table: Margolus' blocks of 2×2
//! cells, and partitioned automata. Either can be run backwards if its table is a permutation.

use super::{Parity, backgrounds};

/// What each of the sixteen values of four bits becomes.
pub type Replacements = [u8; 16];

/// `None` unless no two values become the same.
fn inverse(table: &Replacements) -> Option<Replacements> {
    let mut inverse = [0; 16];
    for (value, source) in (0..).zip(&mut inverse) {
        *source = table.iter().position(|&result| result == value)? as u8;
    }
    Some(inverse)
}

/// The tables that lead back from an even and from an odd generation.
fn inverses([even, odd]: &[Replacements; 2]) -> Option<[Replacements; 2]> {
    Some([inverse(odd)?, inverse(even)?])
}

/// Margolus' blocks. In a block NW counts 1, NE 2, SW 4 and SE 8. Those of an odd generation lie one cell right
/// and down from those of an even one.
#[derive(Clone, PartialEq, Eq)]
pub struct Margolus {
    /// For even and odd generations, on cells that differ from the background.
    pub tables: [Replacements; 2],
    /// Whether the blocks of an even generation start at odd x, and whether at odd y.
    pub(crate) origin: (bool, bool),
}

impl Margolus {
    /// An empty block must stay empty, or fill up; and in that case a full one must stay full, or empty.
    pub(crate) fn new(table: &Replacements) -> Self {
        let all = |is_alive: bool| if is_alive { 15 } else { 0 };
        let tables = backgrounds(table[0] == 15, table[15] == 15).map(|(before, after)| {
            std::array::from_fn(|block| table[block ^ usize::from(all(before))] ^ all(after))
        });
        Self { tables, origin: (false, false) }
    }

    /// Whether a cell is in the right column of its block, and whether in the lower row.
    pub fn place(&self, parity: Parity) -> (bool, bool) {
        let Parity { odd_generation, odd_x, odd_y } = parity;
        (odd_x ^ self.origin.0 ^ odd_generation, odd_y ^ self.origin.1 ^ odd_generation)
    }

    pub(super) fn next(&self, parity: Parity, at: impl Fn(i32, i32) -> u8) -> u8 {
        let (column, row) = self.place(parity);
        let (column, row) = (i32::from(column), i32::from(row));
        let block: u8 = (0..4).map(|bit| at(bit % 2 - column, bit / 2 - row) << bit).sum();
        self.tables[usize::from(parity.odd_generation)][usize::from(block)] >> (2 * row + column) & 1
    }

    /// A step back undoes the blocks of the generation before.
    pub(super) fn reversed(&self) -> Option<Self> {
        Some(Self { tables: inverses(&self.tables)?, origin: (!self.origin.0, !self.origin.1) })
    }
}

/// A partitioned automaton. A cell has four parts, each with room for a particle: south counts 1, west 2, north 4
/// and east 8. Each particle crosses to the facing part of the next cell, and then the table replaces each cell.
#[derive(Clone, PartialEq, Eq)]
pub struct Partitioned {
    /// For even and odd generations.
    pub tables: [Replacements; 2],
    /// Whether the table comes before the crossing, as it does on the way back.
    pub replaces_first: bool,
}

impl Partitioned {
    /// The step to the neighbour that each part faces, from the lowest bit up.
    const FACING: [(i32, i32); 4] = [(0, 1), (-1, 0), (0, -1), (1, 0)];

    pub(super) fn next(&self, parity: Parity, at: impl Fn(i32, i32) -> u8) -> u8 {
        let table = &self.tables[usize::from(parity.odd_generation)];
        let replaced = |state: u8, is_due: bool| if is_due { table[usize::from(state)] } else { state };
        let arriving = |(part, (dx, dy)): (usize, (i32, i32))| {
            (replaced(at(dx, dy), self.replaces_first) >> (part ^ 2) & 1) << part
        };
        replaced(Self::FACING.into_iter().enumerate().map(arriving).sum(), !self.replaces_first)
    }

    pub(super) fn turned(state: u8, turn: impl Fn((i32, i32)) -> (i32, i32)) -> u8 {
        let held = (0..4).filter(|part| state >> part & 1 == 1).map(|part| turn(Self::FACING[part]));
        held.filter_map(|step| Self::FACING.iter().position(|&facing| facing == step))
            .map(|part| 1 << part)
            .sum()
    }

    /// Crossing undoes itself.
    pub(super) fn reversed(&self) -> Option<Self> {
        Some(Self { tables: inverses(&self.tables)?, replaces_first: !self.replaces_first })
    }
}
