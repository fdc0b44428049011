//! A pass under a Generations rule.
//!
//! A field keeps whether a cell is *occupied*, which is any state but 0, and on further planes its *age*, which is its
//! state less one. So whatever only asks where the cells are needs one plane, as with two states.

use super::window::{Step, Window};
use super::work::{Slot, Stepping, corner, note_changes};
use super::{Area, PASS};
use crate::simd::Vector;

/// What becomes of the windows.
pub(super) enum Use<'a> {
    /// They are written back, and what changed is added to these.
    Advance(&'a mut Vec<Area>),
    /// What they occupied on the way is added to this envelope.
    Trace(&'a mut [u64]),
}

pub(super) struct Aging<'a> {
    /// The occupied cells, and then the bits of their age.
    pub(super) planes: &'a mut [Vec<u64>],
    pub(super) last_age: u16,
    /// One for each plane of each patch.
    pub(super) slots: &'a mut [Slot],
    pub(super) patches: &'a [Area],
    pub(super) purpose: Use<'a>,
}

/// One generation. Gives the cells that are occupied after it.
#[inline(always)]
fn step<V: Vector, const R: usize>(
    occupied: Window<V, R>,
    ages: &mut [Slot],
    last_age: u16,
    rule: &impl Step,
) -> Window<V, R> {
    // No age is higher than the last, so one that has all its bits is the last.
    let (mut dying, mut oldest) = (Window([V::splat(0); R]), occupied);
    for (bit, slot) in ages.iter().enumerate() {
        let plane = Window::restore(&slot.window);
        dying = dying.or(&plane);
        if last_age >> bit & 1 == 1 {
            oldest = oldest.and(&plane);
        }
    }
    let mut alive = occupied.without(&dying);
    rule.step(&mut alive);
    let alive = alive.without(&dying);
    let mut carry = occupied.without(&alive);
    for slot in ages {
        let plane = Window::restore(&slot.window);
        plane.xor(&carry).without(&oldest).store(&mut slot.window);
        carry = carry.and(&plane);
    }
    occupied.without(&oldest).or(&alive)
}

impl Stepping for Aging<'_> {
    #[inline(always)]
    fn run<V: Vector, const R: usize>(mut self, rule: impl Step) {
        let depth = self.planes.len();
        // Windows overlap, so none is written until all have been read.
        for (&patch, slots) in self.patches.iter().zip(self.slots.chunks_mut(depth)) {
            for (words, slot) in self.planes.iter().zip(slots) {
                Window::<V, R>::load(words, corner(patch), false).store(&mut slot.window);
            }
        }
        for (&patch, slots) in self.patches.iter().zip(self.slots.chunks_mut(depth)) {
            let mut occupied = Window::<V, R>::restore(&slots[0].window);
            let mut seen = occupied;
            for _ in 0..PASS {
                seen = seen.or(&occupied);
                occupied = step(occupied, &mut slots[1..], self.last_age, &rule);
            }
            match &mut self.purpose {
                Use::Trace(envelope) => _ = seen.write(envelope, corner(patch), false, true),
                Use::Advance(changes) => {
                    occupied.store(&mut slots[0].window);
                    let mut changed = Window([V::splat(0); R]);
                    for (words, slot) in self.planes.iter_mut().zip(&*slots) {
                        let plane = Window::<V, R>::restore(&slot.window);
                        changed = changed.or(&plane.write(words, corner(patch), false, false));
                    }
                    changed.store(&mut slots[0].window);
                    slots[0].shadows = changed.shadows();
                    note_changes::<V, R>(patch, &slots[0], changes);
                }
            }
        }
    }
}
