//! Two-state rules that have to be looked up, a row at a time, and only beside rows that have changed.
//!
//! Generations are written to two squares in turn. As with sleeping tiles, a row that sees the same cells as two
//! generations ago is then already right, so still lifes and period 2 cost nothing after the first two.

use lifeworks_rule::transition::Transitions;

use super::Parts;
use super::revisit::Revisits;
use super::shuffle::Tables;
use super::square::{Steps, extract, gather, join_rows, occupied_rows, split_rows};
use crate::Square;
use crate::layout::{TileBatch, unspoiled_after, widened};
use crate::simd::{Job, Vector};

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

/// A square in even and in odd steps, and the rows that the last step changed.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Pair {
    squares: [Square; 2],
    changed: u32,
}

/// What is to be advanced.
pub(crate) enum Cells<'a> {
    Squares(&'a mut [Square]),
    Tiles(TileBatch<'a>),
}

/// All the squares go one generation before any goes the next. Which rows are due is then known well ahead, and the
/// processor soon recovers from a wrong guess.
pub(crate) struct AdvanceRows<'a>(pub(crate) Steps<'a, RowByRow>, pub(crate) Cells<'a>);

impl Job for AdvanceRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        assert!(V::GROUPS == 1, "wider vectors step whole squares");
        let Self(Steps { stepper: rule, generations, parity, workspace }, mut cells) = self;
        let count = match &cells {
            Cells::Squares(squares) => squares.len(),
            Cells::Tiles(batch) => batch.arounds.len(),
        };
        let mut may_revisit = false;
        if let Cells::Tiles(batch) = &mut cells {
            may_revisit = !rule.alternates && Revisits::can_do(batch, generations);
            if may_revisit && workspace.revisits.is_due() {
                let row_count = workspace.revisits.advance::<V>(&rule.tables[0], batch);
                return workspace.revisits.record(count, row_count);
            }
        }
        workspace.pairs.resize(workspace.pairs.len().max(count), Pair::default());
        let (pairs, mut row_count) = (&mut workspace.pairs[..count], 0);
        for (item, pair) in pairs.iter_mut().enumerate() {
            let parts: Parts<V> = match &cells {
                Cells::Squares(squares) => split_rows([&squares[item]; 2]),
                Cells::Tiles(batch) => gather(batch.cells, [&batch.arounds[item]; 2], 1, 0),
            };
            join_rows(parts, 0, &mut pair.squares[0]);
            join_rows(parts, 0, &mut pair.squares[1]);
            pair.changed = occupied_rows(parts, 0);
        }
        for done in 0..generations {
            let unspoiled = unspoiled_after(done + 1);
            let tables = &rule.tables[usize::from(parity.after(done.into()).odd_generation)];
            for Pair { squares: [even, odd], changed } in &mut *pairs {
                let (now, next) = if done % 2 == 0 { (even, odd) } else { (odd, even) };
                let beside = widened(*changed) & unspoiled;
                *changed = tables.step_some_rows::<V>(now, next, beside, unspoiled);
                row_count += beside.count_ones();
                if rule.alternates && done == 0 {
                    // What stood still under one table may not under the other.
                    *changed = beside;
                }
            }
        }
        if may_revisit {
            workspace.revisits.record(count, row_count);
        }
        for (item, pair) in pairs.iter().enumerate() {
            let last = &pair.squares[generations as usize % 2];
            match &mut cells {
                Cells::Squares(squares) => squares[item] = *last,
                Cells::Tiles(batch) => extract(&[split_rows::<V>([last, last])], [item; 2], batch),
            }
        }
    }
}
