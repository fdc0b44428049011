//! Finding every copy of a small pattern in a large one.
//!
//! A [`Template`] lists the state that each of some cells must have. Every cell of a leaf is a candidate for
//! the first of them, and each further one strikes out candidates, 256 at a time, until none is left.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bands::Bands;
use crate::frame::Frame;
use crate::{LEAF_LEVEL, LEAF_SIDE, Leaf, Pattern, Plane, TooLarge};

/// Shared leaves are searched as often as they occur.
const MAX_LEAVES: u32 = 1 << 24;

/// Cells and their states, in any order, with at least one that is not 0.
pub struct Template(Vec<(i64, i64, u8)>);

impl Template {
    /// These cells, and dead ones up to `margin` away from each. `None` if there are no cells.
    pub fn new(cells: &[(i64, i64, u8)], margin: u8) -> Option<Self> {
        let reach = -i64::from(margin)..=i64::from(margin);
        let across: FxHashSet<_> =
            cells.iter().flat_map(|&(x, y, _)| reach.clone().map(move |dx| (x + dx, y))).collect();
        let mut around: FxHashSet<_> =
            across.into_iter().flat_map(|(x, y)| reach.clone().map(move |dy| (x, y + dy))).collect();
        cells.iter().for_each(|&(x, y, _)| _ = around.remove(&(x, y)));
        // Live cells strike out most candidates in a sparse area and dead ones in a full area, so they take turns.
        let (mut dead, mut all) = (around.into_iter().map(|(x, y)| (x, y, 0)), Vec::new());
        for &cell in cells {
            all.push(cell);
            all.extend(dead.next());
        }
        all.extend(dead);
        (!cells.is_empty()).then_some(Self(all))
    }
}

/// A pattern laid out for searching. Places count from the corner of its [`Bands`].
pub struct Field<'a> {
    /// By column and row.
    leaves: FxHashMap<(i64, i64), &'a Leaf>,
    in_order: Vec<(i64, i64)>,
}

/// The bands of a pattern that is small enough to search.
pub fn searchable(pattern: &Pattern) -> Result<Bands, TooLarge> {
    match Frame::of(pattern).leaf_count() > MAX_LEAVES {
        true => Err(TooLarge::Population { limit: MAX_LEAVES.into() }),
        false => Bands::of(pattern),
    }
}

fn cells_in_state(leaf: Option<&Leaf>, state: u8) -> Plane {
    let Some(leaf) = leaf else { return [if state == 0 { u16::MAX } else { 0 }; LEAF_SIDE] };
    let planes = leaf.plane_count().max((u8::BITS - state.leading_zeros()) as usize);
    (0..planes).fold([u16::MAX; LEAF_SIDE], |cells, p| {
        let (plane, flip) = (leaf.plane(p), if state >> p & 1 == 1 { 0 } else { u16::MAX });
        std::array::from_fn(|y| cells[y] & (plane[y] ^ flip))
    })
}

impl<'a> Field<'a> {
    /// Indexes the leaves.
    pub fn of(bands: &'a Bands) -> Self {
        let mut field = Self { leaves: FxHashMap::default(), in_order: Vec::new() };
        bands.for_each(|top, leaves| {
            for &(left, leaf) in leaves {
                let place = (left >> LEAF_LEVEL, top >> LEAF_LEVEL);
                field.leaves.insert(place, leaf);
                field.in_order.push(place);
            }
        });
        field
    }

    /// Gives `visit` each move that puts the template on cells like its own. `check` is called often.
    pub fn search<E>(
        &self,
        Template(cells): &Template,
        mut check: impl FnMut() -> Result<(), E>,
        mut visit: impl FnMut(i64, i64) -> Result<(), E>,
    ) -> Result<(), E> {
        let (first_x, first_y, _) = cells[0];
        for &(column, row) in &self.in_order {
            check()?;
            let (dx, dy) = ((column << LEAF_LEVEL) - first_x, (row << LEAF_LEVEL) - first_y);
            let survivors = cells.iter().try_fold([u16::MAX; LEAF_SIDE], |candidates, &(x, y, state)| {
                let fitting = self.square_in_state(x + dx, y + dy, state);
                Some(std::array::from_fn(|y| candidates[y] & fitting[y]))
                    .filter(|left| *left != [0; LEAF_SIDE])
            });
            for (y, mut bits) in (0..).zip(survivors.into_iter().flatten()) {
                while bits != 0 {
                    visit(dx + i64::from(bits.trailing_zeros()), dy + y)?;
                    bits &= bits - 1;
                }
            }
        }
        Ok(())
    }

    /// Which of the 16×16 cells from (`x`, `y`) on are in a state.
    fn square_in_state(&self, x: i64, y: i64, state: u8) -> Plane {
        let (column, row) = (x >> LEAF_LEVEL, y >> LEAF_LEVEL);
        let block = [0, 1, 2, 3]
            .map(|q| cells_in_state(self.leaves.get(&(column + q % 2, row + q / 2)).copied(), state));
        let (dx, dy) = (x as usize % LEAF_SIDE, y as usize % LEAF_SIDE);
        std::array::from_fn(|y| {
            let (west, row) = ((y + dy) / LEAF_SIDE * 2, (y + dy) % LEAF_SIDE);
            ((u32::from(block[west][row]) | u32::from(block[west + 1][row]) << LEAF_SIDE) >> dx) as u16
        })
    }
}
