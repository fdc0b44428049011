//! What takes up each place of the lattice, and which rows are held for rails that have not ended.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::blocks::Placed;
use super::devices::LatticePoint;

#[derive(Clone, Copy, Default)]
struct Row {
    /// The column after the last block or rail.
    used_until: i64,
    /// The node that may build here, from a column on for ever.
    claim: Option<(usize, i64)>,
}

#[derive(Default)]
pub struct Floor {
    /// The places of blocks and risers.
    closed: FxHashSet<LatticePoint>,
    rails: FxHashSet<LatticePoint>,
    rows: Vec<Row>,
}

impl Floor {
    fn row(&self, row: i64) -> Row {
        self.rows.get(row as usize).copied().unwrap_or_default()
    }

    fn row_mut(&mut self, row: i64) -> &mut Row {
        self.rows.resize(self.rows.len().max(row as usize + 1), Row::default());
        &mut self.rows[row as usize]
    }

    fn use_row(&mut self, (column, row): LatticePoint) {
        let row = self.row_mut(row);
        row.used_until = row.used_until.max(column + 1);
    }

    pub fn lets_riser_through(&self, place: LatticePoint) -> bool {
        !self.closed.contains(&place)
    }

    /// Whether `node` may build this block.
    pub fn fits(&self, block: Placed, node: usize) -> bool {
        block.places().all(|place| {
            self.row(place.1).claim.is_none_or(|(owner, from)| owner == node || place.0 < from)
                && !self.closed.contains(&place)
                && !self.rails.contains(&place)
        })
    }

    pub fn can_claim(&self, rows: RangeInclusive<i64>, from: i64) -> bool {
        rows.map(|row| self.row(row)).all(|row| row.claim.is_none() && row.used_until <= from)
    }

    pub fn set_claim(&mut self, rows: RangeInclusive<i64>, claim: Option<(usize, i64)>) {
        rows.for_each(|row| self.row_mut(row).claim = claim);
    }

    pub fn build(&mut self, block: Placed) {
        for place in block.places() {
            self.closed.insert(place);
            self.use_row(place);
        }
    }

    pub fn lay_rail(&mut self, (from, row): LatticePoint, until: i64) {
        self.rails.extend((from..until).map(|column| (column, row)));
        self.use_row((until, row));
    }

    pub fn lay_riser(&mut self, (column, from): LatticePoint, until: i64) {
        self.closed.extend((from..until).map(|row| (column, row)));
    }
}
