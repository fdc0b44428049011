//! Noticing that a field comes back after more than one pass.
//!
//! This is Brent's method, with a cheap test first: the bounds of what changed must be as they were at the last
//! checkpoint. Only then are the cells copied, or compared with that copy.

use lifeworks_analysis::ash::MAX_PERIOD;
use lifeworks_kernel::field::{Area, Field, PASS};

const FIRST_CHECKPOINT: i32 = 32;

#[derive(Default)]
pub(super) struct Repeats {
    next_checkpoint: i32,
    /// What changed in the pass before the last checkpoint.
    changed: Option<Area>,
    /// When `words` were copied, the hull then, and how often ships had left or landed.
    copied: Option<(i32, Area, u32)>,
    words: Vec<u64>,
}

fn words(field: &Field, area: Area) -> impl Iterator<Item = u64> {
    let planes = move |x, y| field.planes().map(move |plane| field.row(plane, x, y));
    let row = move |y| (area.left..area.right).step_by(64).flat_map(move |x| planes(x, y));
    (area.top..area.bottom).flat_map(row)
}

impl Repeats {
    pub(super) fn clear(&mut self) {
        (self.next_checkpoint, self.changed, self.copied) = (FIRST_CHECKPOINT, None, None);
    }

    /// Whether the field, in the rows of an area, is as it was copied within the hull.
    pub(super) fn is_copy_of(&self, field: &Field, hull: Area, rows: Area) -> bool {
        let row_words = (hull.width() as usize).div_ceil(64) * field.planes().len();
        let copy = &self.words[(rows.top - hull.top) as usize * row_words..];
        words(field, Area { left: hull.left, right: hull.right, ..rows }).zip(copy).all(|(a, &b)| a == b)
    }

    /// Called after each pass that changes anything. Gives a number of passes in which the field has come back.
    #[inline]
    pub(super) fn period(
        &mut self,
        field: &Field,
        hull: Area,
        changed: Area,
        now: i32,
        moves: u32,
    ) -> Option<i32> {
        if now >= self.next_checkpoint {
            (self.next_checkpoint, self.changed, self.copied) = (now + now / 2, Some(changed), None);
            return None;
        }
        if self.changed != Some(changed) {
            return None;
        }
        match self.copied {
            Some((then, copied_hull, copied_moves)) if (copied_hull, copied_moves) == (hull, moves) => {
                let is_short = ((now - then) * PASS) as u64 <= MAX_PERIOD;
                // Whatever differs is most likely to be where the changes are.
                (is_short && self.is_copy_of(field, hull, changed) && self.is_copy_of(field, hull, hull))
                    .then_some(now - then)
            }
            _ => {
                self.copied = Some((now, hull, moves));
                self.words.clear();
                self.words.extend(words(field, hull));
                None
            }
        }
    }
}
