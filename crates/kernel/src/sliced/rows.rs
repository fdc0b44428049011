//! Two-state rules that have to be looked up, a row at a time, and only beside rows that have changed.

use lifeworks_rule::transition::{Parity, Transitions};

use super::shuffle::Tables;
use super::square::{join_rows, occupied_rows, split_rows};
use super::{Parts, Stepper, Workspace};
use crate::layout::{unspoiled_after, widened};
use crate::simd::Vector;
use crate::{SQUARE_SIDE, Square};

/// More rows than this take longer one by one than the whole square does.
const MOST_ROWS: u32 = 20;

/// For vectors of one group. Those of two have a quicker look-up, and step a whole square sooner than a few rows.
pub(crate) struct RowByRow {
    /// For even and odd generations.
    tables: Box<[Tables; 2]>,
    alternates: bool,
}

impl RowByRow {
    pub(crate) fn new(transitions: [&Transitions; 2]) -> Self {
        Self { tables: transitions.map(Tables::new).into(), alternates: transitions[0] != transitions[1] }
    }
}

/// Tells which rows changed in the `columns`.
#[inline(always)]
fn step_whole<V: Vector>(tables: &Tables, square: &mut Square, columns: u32) -> u32 {
    let mut parts = split_rows::<V>([square, square]);
    let next = V::transpose(tables.step(V::transpose(parts)));
    join_rows(next, 0, square);
    for (part, next) in parts.iter_mut().zip(next) {
        *part = (*part ^ next) & V::splat(columns);
    }
    occupied_rows(parts, 0)
}

impl Stepper for RowByRow {
    #[inline(always)]
    fn planes(&self) -> usize {
        1
    }

    #[inline(always)]
    fn steps<V: Vector>(&self, planes: &mut [Parts<V>], generations: u32, parity: Parity, _: &mut Workspace) {
        let mut square = [0; SQUARE_SIDE];
        join_rows(planes[0], 0, &mut square);
        let mut changed = occupied_rows(planes[0], 0);
        for done in 0..generations {
            let unspoiled = unspoiled_after(done + 1);
            let tables = &self.tables[usize::from(parity.after(done.into()).odd_generation)];
            let beside = widened(changed) & unspoiled;
            changed = if V::HAS_SHUFFLE && beside.count_ones() > MOST_ROWS {
                step_whole::<V>(tables, &mut square, unspoiled) & unspoiled
            } else {
                tables.step_some_rows::<V>(&mut square, beside, unspoiled)
            };
            if self.alternates {
                // What stood still under one table may not under the other.
                changed = beside;
            }
        }
        planes[0] = split_rows([&square, &square]);
    }
}
