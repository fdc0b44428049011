//! A square of two-state cells, advanced only where it changes: for one small pattern after another.
//!
//! A *pass* is six generations. A cell can change in a pass only if one within six of it changed in the pass before,
//! so ash of period 1, 2, 3 or 6 costs nothing. There is no grid of tiles: a *window* of 64×64 cells is laid over
//! each patch of changes, wherever that is, and stays in registers for the whole pass. Its middle 52×52 come out
//! right, which covers a patch of 40×40 and all that the patch can reach.

mod area;
mod window;
mod work;

use lifeworks_rule::transition::TransitionFunction;
use lifeworks_rule::{Parts, Rule};

pub use self::area::Area;
use self::window::{row_index, strip_words};
use self::work::{Advance, Bounds, OnWindows, Slot, Trace, run};
use super::Core;
use crate::Simd;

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

impl Field {
    /// An empty field. `None` unless the rule has two states, a 3×3 block, and one table for all generations.
    pub fn new(rule: &Rule, simd: Simd) -> Option<Self> {
        let transition @ TransitionFunction::Binary([transitions, _]) = Parts::of(rule).transition else {
            return None;
        };
        let runs = 2 * WINDOW / simd.lanes();
        let layers = std::array::from_fn(|_| vec![0; SIDE as usize / WINDOW * strip_words(runs)]);
        (!transition.alternates()).then(|| Self {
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
        self.simd.run(OnWindows(Bounds(&self.layers[layer as usize], area)))
    }

    /// Makes a pass. `patches` must hold every cell that changed in the pass before, or has been toggled since.
    /// Areas that hold what this pass changes are added to `changes`. None of either is larger than [`PATCH`].
    #[inline]
    pub fn advance(&mut self, patches: &[Area], changes: &mut Vec<Area>) {
        if self.slots.len() < patches.len() {
            self.slots.resize(patches.len(), Slot::EMPTY);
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
