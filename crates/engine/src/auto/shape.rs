//! What can be told from the cells alone.

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::tree::Node;
use lifeworks_pattern::{Leaf, Pattern};
use rustc_hash::FxHashSet;

use super::plan::Shape;

/// So many leaves are compared. A pattern with fewer is too small to call random.
const SAMPLE: u32 = 256;
const MOST_TWINS_IN_RANDOM: u32 = 2;
/// In a leaf, on average. The leaves of a sparse machine may all differ too.
const FEWEST_CELLS_IN_RANDOM: u32 = 48;

/// A leaf by its number, counting each as often as it occurs.
fn nth_leaf(mut node: &Node, mut number: u32) -> Option<&Leaf> {
    while node.as_leaf().is_none() {
        let mut quadrants = (0..4).filter_map(|quadrant| node.child(quadrant));
        node = quadrants
            .find(|child| number.checked_sub(child.leaf_count()).map(|rest| number = rest).is_none())?;
    }
    node.as_leaf()
}

impl Shape {
    /// Counting nodes takes as long as a short run, so it has those of a dense pattern that shares none.
    pub(super) fn at_a_glance(pattern: &Pattern) -> Self {
        let (root, leaves) = (Frame::of(pattern).root.as_deref(), Frame::of(pattern).leaf_count());
        let is_random = root.filter(|_| (SAMPLE..u32::MAX).contains(&leaves)).is_some_and(|root| {
            let sample: FxHashSet<_> =
                (0..SAMPLE).filter_map(|n| nth_leaf(root, leaves / SAMPLE * n)).collect();
            let cells: u32 = sample.iter().flat_map(|leaf| leaf.occupied()).map(|row| row.count_ones()).sum();
            sample.len() as u32 + MOST_TWINS_IN_RANDOM >= SAMPLE && cells >= FEWEST_CELLS_IN_RANDOM * SAMPLE
        });
        Self { leaves: leaves.into(), nodes: f64::from(leaves) * 4.0 / 3.0, is_random }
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
        assert_eq!(patterns.map(|pattern| Shape::at_a_glance(&pattern).is_random), [true, false, false]);
    }
}
