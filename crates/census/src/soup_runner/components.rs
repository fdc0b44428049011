//! Counting ash by the connected components of its envelope, which is every cell that is ever alive.
//!
//! Components do not touch, so one that has the same envelope when it is run alone owes nothing to the others.
//! Nearly all do, and have been seen before. One that does not, such as half an aircraft carrier, is taken together
//! with all that is near enough to share a neighbour.

use lifeworks_kernel::field::{Area, Field, Layer, PASS};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{CodeFinder, shape};
use crate::codes::Code;

/// The rows that a component may have, and where its first cell is put in the top one.
const ROWS: usize = 60;
const FIRST_COLUMN: i32 = 32;
const MAX_KNOWN: usize = 4096;

#[derive(Default)]
pub(super) struct Components {
    /// A component's cells, and then its rows of envelope.
    shape: Vec<u64>,
    /// `None` for a shape that cannot stand alone.
    known: FxHashMap<Box<[u64]>, Option<Box<[Code]>>>,
    /// The rows of envelope that have been taken out of the field, each with its `x` and `y`.
    taken: Vec<(i32, i32, u64)>,
}

/// The cells within `GAP` along a row.
#[inline]
fn spread<const GAP: usize>(row: u64) -> u64 {
    (0..GAP).fold(row, |row, _| row | row << 1 | row >> 1)
}

/// The next cell of the envelope in reading order, from row `y` on.
#[inline]
fn next_cell(field: &Field, area: Area, y: i32) -> Option<(i32, i32)> {
    for y in y..area.bottom {
        for x in (area.left / 64..=area.right / 64).map(|strip| 64 * strip) {
            let row = field.row(Layer::ENVELOPE, x, y);
            if row != 0 {
                return Some((x + row.trailing_zeros() as i32, y));
            }
        }
    }
    None
}

impl Components {
    /// Adds the objects of ash whose period divides `period`. `None` if a component is too large, or the classifier
    /// was stopped.
    pub(super) fn count(
        &mut self,
        field: &mut Field,
        hull: Area,
        period: u64,
        finder: &mut CodeFinder,
        found: &mut Vec<Code>,
    ) -> Option<()> {
        let (area, before) = (hull.widened(PASS), found.len());
        let dependent = self.take_all(field, area, period, finder, found)?;
        if dependent.is_empty() {
            return Some(());
        }
        found.truncate(before);
        self.taken.iter().for_each(|&(x, y, row)| field.toggle(Layer::ENVELOPE, x, y, row));
        for (x, y) in dependent {
            if field.row(Layer::ENVELOPE, x, y) & 1 == 1 {
                self.take::<2>(field, (x, y), ROWS / 2)?;
                self.add(field, period, finder, found)?.then_some(())?;
            }
        }
        self.take_all(field, area, period, finder, found)?.is_empty().then_some(())
    }

    /// Adds the components that stand alone, and gives a cell of each of the others.
    fn take_all(
        &mut self,
        field: &mut Field,
        area: Area,
        period: u64,
        finder: &mut CodeFinder,
        found: &mut Vec<Code>,
    ) -> Option<Vec<(i32, i32)>> {
        let (mut dependent, mut y) = (Vec::new(), area.top);
        self.taken.clear();
        while let Some(cell) = next_cell(field, area, y) {
            self.take::<1>(field, cell, 0)?;
            if !self.add(field, period, finder, found)? {
                dependent.push(cell);
            }
            y = cell.1;
        }
        Some(dependent)
    }

    /// Moves to `shape` all that chains of cells at most `GAP` apart lead to from a cell, looking `above` rows up.
    #[inline]
    fn take<const GAP: usize>(&mut self, field: &mut Field, (x, y): (i32, i32), above: usize) -> Option<()> {
        // There are empty rows at both ends, so that every row has neighbours.
        let (left, top, mut component) = (x - FIRST_COLUMN, y - (above + GAP) as i32, [0u64; ROWS + 4]);
        component[above + GAP] = 1 << FIRST_COLUMN;
        let (mut first, mut last, mut has_grown) = (above + GAP, above + GAP, true);
        while has_grown {
            has_grown = false;
            let mut row =
                if above == 0 { first } else { first.checked_sub(GAP).filter(|&row| row >= GAP)? };
            while row <= last + GAP {
                let near = component.get(row - GAP..=row + GAP)?.iter().fold(0, |near, row| near | row);
                let envelope = field.row(Layer::ENVELOPE, left, top + row as i32);
                let mut cells = envelope & spread::<GAP>(near);
                while cells != envelope & spread::<GAP>(cells) {
                    cells = envelope & spread::<GAP>(cells);
                }
                if cells != component[row] {
                    (component[row], first, last, has_grown) = (cells, first.min(row), last.max(row), true);
                }
                row += 1;
            }
        }
        let component = &component[first..=last];
        let columns = component.iter().fold(0, |columns, row| columns | row);
        if columns.trailing_zeros().min(columns.leading_zeros()) < GAP as u32 {
            return None;
        }
        let rows = || (top + first as i32..).zip(component);
        self.shape.clear();
        rows().for_each(|(y, &row)| {
            shape::push_row(&mut self.shape, field, (left, y), row, columns.trailing_zeros())
        });
        for (y, &row) in rows() {
            self.shape.push(row >> columns.trailing_zeros());
            field.toggle(Layer::ENVELOPE, left, y, row);
            self.taken.push((left, y, row));
        }
        Some(())
    }

    /// Adds the objects of `shape`, and says whether it stands alone.
    #[inline]
    fn add(
        &mut self,
        field: &Field,
        period: u64,
        finder: &mut CodeFinder,
        found: &mut Vec<Code>,
    ) -> Option<bool> {
        let codes = match self.known.get(&self.shape[..]) {
            Some(codes) => codes,
            None => self.learn(field, period, finder)?,
        };
        Some(codes.as_ref().map(|codes| found.extend(codes)).is_some())
    }

    #[cold]
    fn learn(&mut self, field: &Field, period: u64, finder: &mut CodeFinder) -> Option<&Option<Box<[Code]>>> {
        let height = self.shape.len() / (field.planes().len() + 1);
        let (cells, envelope) = self.shape.split_at(self.shape.len() - height);
        let cycle = finder.classifier.cycle(shape::cells(cells, field), period).ok()?.filter(|cycle| {
            let own: FxHashSet<_> = cycle.phases.iter().flatten().map(|&(x, y, _)| (x, y)).collect();
            let is_in_envelope = |&(x, y): &(i64, i64)| {
                (0..64).contains(&x) && envelope.get(y as usize).is_some_and(|row| row >> x & 1 == 1)
            };
            let area: u32 = envelope.iter().map(|row| row.count_ones()).sum();
            cycle.displacement == (0, 0) && own.len() == area as usize && own.iter().all(is_in_envelope)
        });
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        let (phases, codes): (Option<_>, Option<Box<[Code]>>) =
            cycle.map(|cycle| (cycle.phases, finder.codes.numbered(cycle.codes).into())).unzip();
        // Learning an object takes time in proportion to its period, so that is not done again for each phase.
        let area = Area { left: 0, top: 0, right: 64, bottom: height as i32 };
        for phase in phases.into_iter().flatten() {
            let key = [&shape::of(phase.into_iter(), area, field), envelope].concat();
            self.known.insert(key.into(), codes.clone());
        }
        Some(self.known.entry(self.shape[..].into()).or_insert(codes))
    }
}
