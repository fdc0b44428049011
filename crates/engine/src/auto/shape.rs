//! What can be told from the cells alone.

use lifeworks_pattern::Pattern;
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::levels::Levels;
use rustc_hash::FxHashSet;

use super::plan::Shape;

/// So many leaves are compared. A pattern with fewer is too small to call random.
const SAMPLE: usize = 256;
const MOST_TWINS_IN_RANDOM: usize = 2;
/// In a leaf, on average. The leaves of a sparse machine may all differ too.
const FEWEST_CELLS_IN_RANDOM: u32 = 48;

impl Shape {
    pub(super) fn of(pattern: &Pattern) -> Self {
        let frame = Frame::of(pattern);
        let levels = frame.root.as_deref().map(Levels::of);
        let (nodes, stored) = levels.as_ref().map_or((0, &[][..]), |all| (all.node_count(), &all.leaves));
        let is_random = stored.len() >= SAMPLE && stored.len() == frame.leaf_count() as usize && {
            let sample: FxHashSet<_> = stored.iter().step_by(stored.len() / SAMPLE).take(SAMPLE).collect();
            let cells: u32 = sample.iter().flat_map(|leaf| leaf.occupied()).map(|row| row.count_ones()).sum();
            sample.len() + MOST_TWINS_IN_RANDOM >= SAMPLE && cells >= FEWEST_CELLS_IN_RANDOM * SAMPLE as u32
        };
        Self { leaves: frame.leaf_count().into(), nodes: nodes as f64, is_random }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 400×400 cells, of which about one in `rarity` is alive. It repeats itself after `period`.
    fn scattered(rarity: u64, period: u64) -> Pattern {
        let is_alive = |&(x, y): &(u64, u64)| {
            let mixed = (x % period + 1000 * (y % period) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40).is_multiple_of(rarity)
        };
        let cells = (0..400).flat_map(|y| (0..400).map(move |x| (x, y))).filter(is_alive);
        Pattern::from_cells(cells.map(|(x, y)| (x as i64, y as i64)))
    }

    #[test]
    fn only_a_dense_pattern_without_repeats_is_random() {
        let patterns = [scattered(2, 400), scattered(20, 400), scattered(2, 48)];
        assert_eq!(patterns.map(|pattern| Shape::of(&pattern).is_random), [true, false, false]);
    }
}
