//! A square of cells, advanced only where it changes: for one small pattern after another.
//!
//! A *pass* is six generations. A cell can change in a pass only if one within six of it changed in the pass before,
//! so ash of period 1, 2, 3 or 6 costs nothing. There is no grid of tiles: a *window* of 64×64 cells is laid over
//! each patch of changes, wherever that is, and stays in registers for the whole pass. Its middle 52×52 come out
//! right, which covers a patch of 40×40 and all that the patch can reach.

mod aging;
mod area;
mod window;
mod work;

use lifeworks_rule::transition::TransitionFunction;
use lifeworks_rule::{Parts, Rule};

use self::aging::{Aging, Use};
pub use self::area::Area;
use self::window::{row_index, strip_words};
use self::work::{Advance, Bounds, OnWindows, Slot, Trace, run};
use super::Core;
use crate::{MAX_PLANES, Simd};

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

/// Which bit of a field's cells is meant.
#[derive(Clone, Copy)]
pub struct Layer(usize);

impl Layer {
    /// The cells that [`Field::trace`] has seen occupied.
    pub const ENVELOPE: Self = Self(0);
    /// The cells that are not in state 0. Under Generations, the layers after it hold the state less one, lowest bit first.
    pub const CELLS: Self = Self(1);

    /// Whether one of [`Field::planes`] has a cell in this state, which is not 0.
    #[inline]
    pub fn has(self, state: u8) -> bool {
        (u16::from(state - 1) << 1 | 1) >> (self.0 - Self::CELLS.0) & 1 == 1
    }
}

/// The cells, and a rule for them.
pub struct Field {
    simd: Simd,
    core: Core,
    /// How many vectors a window takes.
    runs: usize,
    /// By [`Layer`], strips of 64 columns from left to right.
    layers: [Vec<u64>; 2 + MAX_PLANES],
    /// How many of them the rule needs.
    used_layers: usize,
    /// The highest state less one.
    last_age: u16,
    slots: Vec<Slot>,
}

impl Field {
    /// An empty field. `None` unless the rule has two states or is of Generations, with a 3×3 block, and one table for
    /// all generations.
    pub fn new(rule: &Rule, simd: Simd) -> Option<Self> {
        let transition = Parts::of(rule).transition;
        let (TransitionFunction::Binary([transitions, _])
        | TransitionFunction::Generations { cores: [transitions, _], .. }) = transition
        else {
            return None;
        };
        let (runs, last_age) = (2 * WINDOW / simd.lanes(), rule.states() - 2);
        let used_layers = 2 + last_age.checked_ilog2().map_or(0, |highest| highest as usize + 1);
        let words = |layer| if layer < used_layers { SIDE as usize / WINDOW * strip_words(runs) } else { 0 };
        (!transition.alternates()).then(|| Self {
            simd,
            core: Core::new(transitions),
            runs,
            layers: std::array::from_fn(|layer| vec![0; words(layer)]),
            used_layers,
            last_age,
            slots: Vec::new(),
        })
    }

    /// The layers that hold the cells' states, [`Layer::CELLS`] first.
    #[inline]
    pub fn planes(&self) -> impl ExactSizeIterator<Item = Layer> + use<> {
        (Layer::CELLS.0..self.used_layers).map(Layer)
    }

    #[inline(always)]
    fn index(&self, x: i32, y: i32) -> usize {
        x as usize / WINDOW * strip_words(self.runs) + row_index(y as usize, self.runs)
    }

    /// The 64 cells from (`x`, `y`) rightward, the leftmost lowest.
    #[inline]
    pub fn row(&self, layer: Layer, x: i32, y: i32) -> u64 {
        let (words, index) = (&self.layers[layer.0], self.index(x, y));
        ((u128::from(words[index + strip_words(self.runs)]) << 64 | u128::from(words[index])) >> (x & 63))
            as u64
    }

    /// Flips those of them that `bits` marks.
    #[inline]
    pub fn toggle(&mut self, layer: Layer, x: i32, y: i32, bits: u64) {
        let (index, spread) = (self.index(x, y), u128::from(bits) << (x & 63));
        self.layers[layer.0][index] ^= spread as u64;
        self.layers[layer.0][index + strip_words(self.runs)] ^= (spread >> 64) as u64;
    }

    /// Empties every layer within an area, and perhaps beyond it.
    pub fn clear(&mut self, area: Area) {
        let runs = self.runs as i32;
        for x in (area.left & !63..area.right).step_by(WINDOW) {
            for y in area.top..area.top + runs {
                let (start, length) = (self.index(x, y), (area.height() / runs + 1) as usize);
                self.layers[..self.used_layers].iter_mut().for_each(|words| words[start..][..length].fill(0));
            }
        }
    }

    /// The bounds of a layer's cells within an area, whose sides are at most 64.
    #[inline]
    pub fn bounds(&self, layer: Layer, area: Area) -> Option<Area> {
        self.simd.run(OnWindows(Bounds(&self.layers[layer.0], area)))
    }

    /// Makes a pass. `patches` must hold every cell that changed in the pass before, or has been toggled since.
    /// Areas that hold what this pass changes are added to `changes`. None of either is larger than [`PATCH`].
    #[inline]
    pub fn advance(&mut self, patches: &[Area], changes: &mut Vec<Area>) {
        if self.last_age > 0 {
            return self.age(patches, Some(changes));
        }
        if self.slots.len() < patches.len() {
            self.slots.resize(patches.len(), Slot::EMPTY);
        }
        let work =
            Advance { words: &mut self.layers[Layer::CELLS.0], slots: &mut self.slots, patches, changes };
        run(self.simd, &self.core, work);
    }

    /// Adds to the envelope every cell within [`PASS`] of a patch that is occupied at any time in the next pass.
    pub fn trace(&mut self, patches: &[Area]) {
        if self.last_age > 0 {
            return self.age(patches, None);
        }
        let [envelope, cells, ..] = &mut self.layers;
        run(self.simd, &self.core, Trace { cells, envelope, patches });
    }

    /// Under Generations, advances if there are `changes` to add to, and otherwise traces.
    fn age(&mut self, patches: &[Area], changes: Option<&mut Vec<Area>>) {
        let slots = self.slots.len().max(patches.len() * self.planes().len());
        self.slots.resize(slots, Slot::EMPTY);
        let (envelope, planes) = self.layers[..self.used_layers].split_at_mut(Layer::CELLS.0);
        let purpose = changes.map_or(Use::Trace(&mut envelope[0]), Use::Advance);
        let work = Aging { planes, last_age: self.last_age, slots: &mut self.slots, patches, purpose };
        run(self.simd, &self.core, work);
    }
}
