//! What a field does with windows, compiled for each instruction set and each sort of rule.

use lifeworks_rule::transition::{HEXAGONAL, MOORE, VON_NEUMANN};

use super::window::{Counted, Step, Stored, Window};
use super::{Area, PASS, PATCH, WINDOW};
use crate::Simd;
use crate::simd::{Job, Vector};
use crate::sliced::{Conway, Core};

/// A window's cells before a pass, and afterwards what changed.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) window: Stored,
    pub(super) shadows: (u64, u64),
}

impl Slot {
    pub(super) const EMPTY: Self = Self { window: Stored([0; WINDOW]), shadows: (0, 0) };
}

/// The top-left cell of the window that has a patch in its middle.
#[inline(always)]
pub(super) fn corner(patch: Area) -> (i32, i32) {
    ((patch.left + patch.right - WINDOW as i32) >> 1, (patch.top + patch.bottom - WINDOW as i32) >> 1)
}

/// The lowest 1 to 64 bits.
#[inline(always)]
fn low_bits(count: i32) -> u64 {
    u64::MAX >> (64 - count)
}

/// Work on windows, of `R` vectors each.
pub(super) trait WindowJob {
    type Output;

    fn run<V: Vector, const R: usize>(self) -> Self::Output;
}

pub(super) struct OnWindows<J>(pub(super) J);

impl<J: WindowJob> Job for OnWindows<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> J::Output {
        if V::LANES == 16 { self.0.run::<V, 8>() } else { self.0.run::<V, 16>() }
    }
}

/// Compiles some work once for each sort of rule.
#[inline(always)]
pub(super) fn run(simd: Simd, core: &Core, work: impl Stepping) {
    match core {
        Core::Conway => simd.run(OnWindows((work, Conway))),
        Core::Moore(rule) => simd.run(OnWindows((work, Counted::<_, MOORE>(rule)))),
        Core::Hexagonal(rule) => simd.run(OnWindows((work, Counted::<_, HEXAGONAL>(rule)))),
        Core::VonNeumann(rule) => simd.run(OnWindows((work, Counted::<_, VON_NEUMANN>(rule)))),
        Core::Any(tables) => simd.run(OnWindows((work, tables))),
    }
}

/// Work that needs a rule.
pub(super) trait Stepping {
    fn run<V: Vector, const R: usize>(self, rule: impl Step);
}

impl<W: Stepping, S: Step> WindowJob for (W, S) {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const R: usize>(self) {
        self.0.run::<V, R>(self.1);
    }
}

pub(super) struct Bounds<'a>(pub(super) &'a [u64], pub(super) Area);

impl WindowJob for Bounds<'_> {
    type Output = Option<Area>;

    #[inline(always)]
    fn run<V: Vector, const R: usize>(self) -> Option<Area> {
        let Self(words, area) = self;
        let (corner, mask) =
            ((area.left, area.top), Window::mask(low_bits(area.width()), low_bits(area.height())));
        let (columns, rows) = Window::<V, R>::load(words, corner, false).and(&mask).shadows();
        (rows != 0).then(|| Area::of(corner, columns, rows))
    }
}

pub(super) struct Advance<'a> {
    pub(super) words: &'a mut [u64],
    pub(super) slots: &'a mut [Slot],
    pub(super) patches: &'a [Area],
    pub(super) changes: &'a mut Vec<Area>,
}

/// The set bits as one mask if a patch is long enough for them, or else as two.
#[inline(always)]
fn halves(shadow: u64) -> impl Iterator<Item = u64> {
    let fits = shadow >> shadow.trailing_zeros() >> PATCH == 0;
    let low = if fits { u64::MAX } else { u32::MAX.into() };
    [low, !low].into_iter().take(if fits { 1 } else { 2 })
}

impl Stepping for Advance<'_> {
    #[inline(always)]
    fn run<V: Vector, const R: usize>(self, rule: impl Step) {
        let rotated = rule.rotates::<V>();
        // Windows overlap, so none is written until all have been read.
        for number in 1..self.patches.len() {
            Window::<V, R>::load(self.words, corner(self.patches[number]), rotated)
                .store(&mut self.slots[number].window);
        }
        // No branch here depends on the cells, so one window's writing overlaps the next one's steps.
        for (number, (&patch, slot)) in self.patches.iter().zip(&mut *self.slots).enumerate() {
            let mut window = match number {
                0 => Window::<V, R>::load(self.words, corner(patch), rotated),
                _ => Window::restore(&slot.window),
            };
            for _ in 0..PASS {
                rule.step(&mut window);
            }
            let changed = window.write(self.words, corner(patch), rotated, false);
            changed.store(&mut slot.window);
            slot.shadows = changed.shadows();
        }
        for (&patch, slot) in self.patches.iter().zip(&*self.slots) {
            note_changes::<V, R>(patch, slot, self.changes);
        }
    }
}

/// Adds areas that hold the changes in a patch's slot.
#[inline(always)]
pub(super) fn note_changes<V: Vector, const R: usize>(patch: Area, slot: &Slot, changes: &mut Vec<Area>) {
    let (corner, (columns, rows)) = (corner(patch), slot.shadows);
    if rows == 0 {
        return;
    }
    let (turn, whole) = (corner.0 as u32, Area::of(corner, columns.rotate_right(corner.0 as u32), rows));
    if whole.side() <= PATCH {
        return changes.push(whole);
    }
    for some_rows in halves(rows) {
        for some_columns in halves(columns.rotate_right(turn)) {
            let part = Window::<V, R>::mask(some_columns.rotate_left(turn), some_rows);
            let (columns, rows) = Window::restore(&slot.window).and(&part).shadows();
            if rows != 0 {
                changes.push(Area::of(corner, columns.rotate_right(turn), rows));
            }
        }
    }
}

pub(super) struct Trace<'a> {
    pub(super) cells: &'a [u64],
    pub(super) envelope: &'a mut [u64],
    pub(super) patches: &'a [Area],
}

impl Stepping for Trace<'_> {
    #[inline(always)]
    fn run<V: Vector, const R: usize>(self, rule: impl Step) {
        for &patch in self.patches {
            let mut window = Window::<V, R>::load(self.cells, corner(patch), rule.rotates::<V>());
            if window.shadows().0 == 0 {
                continue;
            }
            let mut seen = window;
            for _ in 1..PASS {
                rule.step(&mut window);
                seen = seen.or(&window);
            }
            seen.write(self.envelope, corner(patch), rule.rotates::<V>(), true);
        }
    }
}
