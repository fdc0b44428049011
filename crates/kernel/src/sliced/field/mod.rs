//! A square of two-state cells, advanced only where it changes: for one small pattern after another.
//!
//! A *pass* is six generations. A cell can change in a pass only if one within six of it changed in the pass before,
//! so ash of period 1, 2, 3 or 6 costs nothing. There is no grid of tiles: a *window* of 64×64 cells is laid over
//! each patch of changes, wherever that is, and stays in registers for the whole pass. Its middle 52×52 come out
//! right, which covers a patch of 40×40 and all that the patch can reach.

mod area;
mod window;

use lifeworks_rule::law::{HEXAGONAL, Law, MOORE, VON_NEUMANN};
use lifeworks_rule::{Parts, Rule};

pub use self::area::Area;
use self::window::{Counted, Step, Stored, Window, row_index, strip_words};
use super::{Conway, Core};
use crate::Simd;
use crate::simd::{Job, Vector};

/// Cells along a side.
pub const SIDE: i32 = 2048;
/// The generations in a pass.
pub const PASS: i32 = 6;
/// The longest side of a patch.
pub const PATCH: i32 = WINDOW as i32 - 4 * PASS;
/// Where patches may be, so that every window is within the field.
pub const USABLE: Area = Area { left: 128, top: 128, right: SIDE - 128, bottom: SIDE - 128 };

const WINDOW: usize = 64;
/// The columns, or the rows, of a window that come out right.
const MIDDLE: u64 = u64::MAX << (2 * PASS) >> PASS;

/// Which cells of a field are meant.
#[derive(Clone, Copy)]
pub enum Layer {
    /// Those that are alive.
    Cells,
    /// Those that [`Field::trace`] has seen alive.
    Envelope,
}

/// The cells, and a rule for them.
pub struct Field {
    simd: Simd,
    core: Core,
    /// How many vectors a window takes.
    runs: usize,
    /// By [`Layer`], strips of 64 columns from left to right.
    layers: [Vec<u64>; 2],
    slots: Vec<Slot>,
}

/// A window's cells before a pass, and afterwards what changed.
#[derive(Clone)]
struct Slot {
    window: Stored,
    shadows: (u64, u64),
}

/// The top-left cell of the window that has a patch in its middle.
#[inline(always)]
fn corner(patch: Area) -> (i32, i32) {
    ((patch.left + patch.right - WINDOW as i32) >> 1, (patch.top + patch.bottom - WINDOW as i32) >> 1)
}

/// The lowest 1 to 64 bits.
#[inline(always)]
fn low_bits(count: i32) -> u64 {
    u64::MAX >> (64 - count)
}

impl Field {
    /// An empty field. `None` unless the rule has two states, a 3×3 block, and one law for all generations.
    pub fn new(rule: &Rule, simd: Simd) -> Option<Self> {
        let law @ Law::Binary([transitions, _]) = Parts::of(rule).law else { return None };
        let runs = 2 * WINDOW / simd.lanes();
        let layers = std::array::from_fn(|_| vec![0; SIDE as usize / WINDOW * strip_words(runs)]);
        (!law.alternates()).then(|| Self {
            simd,
            core: Core::new(transitions),
            runs,
            layers,
            slots: Vec::new(),
        })
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        x as usize / WINDOW * strip_words(self.runs) + row_index(y as usize, self.runs)
    }

    /// The 64 cells from (`x`, `y`) rightward, the leftmost lowest.
    #[inline]
    pub fn row(&self, layer: Layer, x: i32, y: i32) -> u64 {
        let (words, index) = (&self.layers[layer as usize], self.index(x, y));
        ((u128::from(words[index + strip_words(self.runs)]) << 64 | u128::from(words[index])) >> (x & 63))
            as u64
    }

    /// Flips those of them that `bits` marks.
    #[inline]
    pub fn toggle(&mut self, layer: Layer, x: i32, y: i32, bits: u64) {
        let (index, spread) = (self.index(x, y), u128::from(bits) << (x & 63));
        self.layers[layer as usize][index] ^= spread as u64;
        self.layers[layer as usize][index + strip_words(self.runs)] ^= (spread >> 64) as u64;
    }

    /// Empties both layers within an area, and perhaps beyond it.
    pub fn clear(&mut self, area: Area) {
        let runs = self.runs as i32;
        for x in (area.left & !63..area.right).step_by(WINDOW) {
            for y in area.top..area.top + runs {
                let (start, length) = (self.index(x, y), (area.height() / runs + 1) as usize);
                self.layers.iter_mut().for_each(|words| words[start..][..length].fill(0));
            }
        }
    }

    /// The bounds of a layer's cells within an area, whose sides are at most 64.
    #[inline]
    pub fn bounds(&self, layer: Layer, area: Area) -> Option<Area> {
        self.simd.run(Sized(Bounds(&self.layers[layer as usize], area)))
    }

    /// Makes a pass. `patches` must hold every cell that changed in the pass before, or has been toggled since.
    /// Areas that hold what this pass changes are added to `changes`. None of either is larger than [`PATCH`].
    #[inline]
    pub fn advance(&mut self, patches: &[Area], changes: &mut Vec<Area>) {
        if self.slots.len() < patches.len() {
            self.slots.resize(patches.len(), Slot { window: Stored([0; WINDOW]), shadows: (0, 0) });
        }
        let work = Advance { words: &mut self.layers[0], slots: &mut self.slots, patches, changes };
        run(self.simd, &self.core, work);
    }

    /// Adds to the envelope every cell within [`PASS`] of a patch that is alive at any time in the next pass.
    pub fn trace(&mut self, patches: &[Area]) {
        let [cells, envelope] = &mut self.layers;
        run(self.simd, &self.core, Trace { cells, envelope, patches });
    }
}

/// Work on windows, of `R` vectors each.
trait WindowJob {
    type Output;

    fn run<V: Vector, const R: usize>(self) -> Self::Output;
}

struct Sized<J>(J);

impl<J: WindowJob> Job for Sized<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<V: Vector>(self) -> J::Output {
        if V::LANES == 16 { self.0.run::<V, 8>() } else { self.0.run::<V, 16>() }
    }
}

/// Compiles some work once for each sort of rule.
#[inline(always)]
fn run<W>(simd: Simd, core: &Core, work: W)
where
    W: Stepping,
{
    match core {
        Core::Conway => simd.run(Sized((work, Conway))),
        Core::Moore(rule) => simd.run(Sized((work, Counted::<_, MOORE>(rule)))),
        Core::Hexagonal(rule) => simd.run(Sized((work, Counted::<_, HEXAGONAL>(rule)))),
        Core::VonNeumann(rule) => simd.run(Sized((work, Counted::<_, VON_NEUMANN>(rule)))),
        Core::Any(tables) => simd.run(Sized((work, tables))),
    }
}

/// Work that needs a rule.
trait Stepping {
    fn run<V: Vector, const R: usize>(self, rule: impl Step);
}

impl<W: Stepping, S: Step> WindowJob for (W, S) {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const R: usize>(self) {
        self.0.run::<V, R>(self.1);
    }
}

struct Bounds<'a>(&'a [u64], Area);

impl WindowJob for Bounds<'_> {
    type Output = Option<Area>;

    #[inline(always)]
    fn run<V: Vector, const R: usize>(self) -> Option<Area> {
        let Self(words, area) = self;
        let (corner, mask) =
            ((area.left, area.top), Window::mask(low_bits(area.width()), low_bits(area.height())));
        let (columns, rows) = Window::<V, R>::load(words, corner).and(&mask).shadows();
        (rows != 0).then(|| Area::of(corner, columns, rows))
    }
}

struct Advance<'a> {
    words: &'a mut [u64],
    slots: &'a mut [Slot],
    patches: &'a [Area],
    changes: &'a mut Vec<Area>,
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
        // Windows overlap, so none is written until all have been read.
        for (&patch, slot) in self.patches.iter().zip(&mut *self.slots) {
            Window::<V, R>::load(self.words, corner(patch)).store(&mut slot.window);
        }
        // No branch here depends on the cells, so one window's writing overlaps the next one's steps.
        for (&patch, slot) in self.patches.iter().zip(&mut *self.slots) {
            let mut window = Window::<V, R>::restore(&slot.window);
            for _ in 0..PASS {
                rule.step(&mut window);
            }
            let changed = window.write(self.words, corner(patch), false);
            changed.store(&mut slot.window);
            slot.shadows = changed.shadows();
        }
        for (&patch, slot) in self.patches.iter().zip(&*self.slots).filter(|(_, slot)| slot.shadows.1 != 0) {
            let (corner, (columns, rows)) = (corner(patch), slot.shadows);
            let (turn, whole) =
                (corner.0 as u32, Area::of(corner, columns.rotate_right(corner.0 as u32), rows));
            if whole.side() <= PATCH {
                self.changes.push(whole);
                continue;
            }
            for some_rows in halves(rows) {
                for some_columns in halves(columns.rotate_right(turn)) {
                    let part = Window::<V, R>::mask(some_columns.rotate_left(turn), some_rows);
                    let (columns, rows) = Window::restore(&slot.window).and(&part).shadows();
                    if rows != 0 {
                        self.changes.push(Area::of(corner, columns.rotate_right(turn), rows));
                    }
                }
            }
        }
    }
}

struct Trace<'a> {
    cells: &'a [u64],
    envelope: &'a mut [u64],
    patches: &'a [Area],
}

impl Stepping for Trace<'_> {
    #[inline(always)]
    fn run<V: Vector, const R: usize>(self, rule: impl Step) {
        for &patch in self.patches {
            let mut window = Window::<V, R>::load(self.cells, corner(patch));
            if window.shadows().0 == 0 {
                continue;
            }
            let mut seen = window;
            for _ in 1..PASS {
                rule.step(&mut window);
                seen = seen.or(&window);
            }
            seen.write(self.envelope, corner(patch), true);
        }
    }
}
