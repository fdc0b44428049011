//! Stepping only the rows of a tile that differ from its last visit.
//!
//! A visit that starts afresh must step every occupied row, and twice on a background of period 2. So where small
//! changes cross a dense background, it pays to keep every generation of each tile's last visit. Elsewhere that takes
//! more rows, since those where a ship was must be stepped too. The two ways are compared now and then.

use std::ops::Range;

use super::Parts;
use super::shuffle::Tables;
use super::square::{extract, gather, join_rows, occupied_rows, split_rows};
use crate::Square;
use crate::layout::{SMALL_MARGIN, SMALL_SIDE, TileBatch, direction, unspoiled_after, widened};
use crate::simd::Vector;

/// The visits of more tiles would not stay in the cache.
const MOST_TILES: usize = 1024;
/// In each cycle of batches, those that revisit and so fill the memory, those that then show what that costs, and
/// those that show what starting afresh costs. The rest go the cheaper way.
const CYCLE: u32 = 512;
const FILLING: Range<u32> = 64..80;
const REVISITING: Range<u32> = 80..96;
const AFRESH: Range<u32> = 96..112;
/// Keeping a visit costs as much as stepping this many rows.
const UPKEEP: u64 = 4;

/// A window in each generation of a visit, and the rows in which the latest differs from the visit before.
///
/// Each generation follows from the one before it, whichever tile they were of, so none is ever outdated.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Visit {
    generations: [Square; SMALL_MARGIN + 1],
    differing: u32,
}

/// Rows that have been stepped, and the visits that they were in.
#[derive(Clone, Copy, Default)]
struct Cost {
    rows: u64,
    visits: u64,
}

/// One thread's last visits, by the tiles' numbers.
#[derive(Default)]
pub(crate) struct Revisits {
    visits: Vec<Visit>,
    /// The place in the cycle.
    batch: u32,
    afresh: Cost,
    revisiting: Cost,
    is_cheaper: bool,
}

impl Revisits {
    /// Whether a batch is one that [`Self::advance`] can do. A page does without it, to be quicker to fetch.
    #[inline(always)]
    pub(super) fn can_do(batch: &TileBatch, generations: u32) -> bool {
        !cfg!(target_family = "wasm")
            && generations as usize == SMALL_MARGIN
            && batch.cells.len() <= MOST_TILES * SMALL_SIDE
    }

    /// Whether it should do the next such batch.
    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        (FILLING.start..REVISITING.end).contains(&self.batch)
            || self.is_cheaper && !AFRESH.contains(&self.batch)
    }

    /// Records such a batch, whichever way it was done.
    #[inline(always)]
    pub(super) fn record(&mut self, visits: usize, rows: u32) {
        for (batches, cost) in [(REVISITING, &mut self.revisiting), (AFRESH, &mut self.afresh)] {
            if batches.contains(&self.batch) {
                *cost = Cost { rows: cost.rows + u64::from(rows), visits: cost.visits + visits as u64 };
            }
        }
        self.batch = (self.batch + 1) % CYCLE;
        if self.batch == AFRESH.end {
            let (afresh, own) = (std::mem::take(&mut self.afresh), std::mem::take(&mut self.revisiting));
            self.is_cheaper = (own.rows + UPKEEP * own.visits) * afresh.visits < afresh.rows * own.visits;
        }
    }

    /// Tells how many rows it stepped.
    #[inline(always)]
    pub(super) fn advance<V: Vector>(&mut self, tables: &Tables, batch: &mut TileBatch) -> u32 {
        self.visits.resize(self.visits.len().max(batch.cells.len() / SMALL_SIDE), Visit::default());
        let (visits, arounds, mut row_count) = (&mut self.visits[..], batch.arounds, 0);
        let tile = |around: &[u32; 9]| around[direction(0, 0)] as usize;
        for around in arounds {
            let Visit { generations: [first, ..], differing } = &mut visits[tile(around)];
            let (window, mut difference): (Parts<V>, Parts<V>) =
                (gather(batch.cells, [around; 2], 1, 0), split_rows([&first[..]; 2]));
            for v in 0..4 {
                difference[v] = difference[v] ^ window[v];
            }
            *differing = occupied_rows(difference, 0);
            join_rows(window, 0, first);
        }
        for done in 0..SMALL_MARGIN {
            let unspoiled = unspoiled_after(done as u32 + 1);
            for around in arounds {
                let Visit { generations, differing } = &mut visits[tile(around)];
                let ((earlier, later), beside) =
                    (generations.split_at_mut(done + 1), widened(*differing) & unspoiled);
                *differing = tables.step_some_rows::<V>(&earlier[done], &mut later[0], beside, unspoiled);
                row_count += beside.count_ones();
            }
        }
        for (item, around) in arounds.iter().enumerate() {
            let last = &visits[tile(around)].generations[SMALL_MARGIN];
            extract(&[split_rows::<V>([last, last])], [item; 2], batch);
        }
        row_count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_with_fewer_rows_gets_most_of_the_batches() {
        let mut revisits = Revisits::default();
        let mut share = |afresh: u32, revisiting: u32| {
            let mut one_batch = |_: &u32| {
                let is_due = revisits.is_due();
                revisits.record(10, 10 * if is_due { revisiting } else { afresh });
                is_due
            };
            (0..10 * CYCLE).filter(&mut one_batch).count() as f64 / f64::from(10 * CYCLE)
        };
        assert!(share(20, 18) < 0.07);
        assert!(share(80, 50) > 0.9);
        assert!(share(20, 30) < 0.1);
    }
}
