//! Population and bounds. Both sweep down the tree a level at a time, so that a shared node is visited once.

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::Bounds;
use crate::frame::Frame;
use crate::leaf::{LEAF_LEVEL, LEAF_SIDE};
use crate::tree::{Node, address};

pub(crate) fn population(root: &Node) -> BigUint {
    let mut total = BigUint::ZERO;
    let mut level = vec![(root, BigUint::from(1u8))];
    while !level.is_empty() {
        let mut below: FxHashMap<usize, (&Node, BigUint)> = FxHashMap::default();
        for (node, occurrences) in level {
            match node.small_population() {
                Some(population) => total += occurrences * population,
                None => (0..4).filter_map(|quadrant| node.child(quadrant)).for_each(|child| {
                    below.entry(address(child)).or_insert((child, BigUint::ZERO)).1 += &occurrences;
                }),
            }
        }
        level = below.into_values().collect();
    }
    total
}

pub(crate) fn bounds(frame: &Frame) -> Option<Bounds> {
    let root = frame.root.as_deref()?;
    let [left, right] = [false, true].map(|last| outermost(root, Axis::X, last));
    let [top, bottom] = [false, true].map(|last| outermost(root, Axis::Y, last));
    let (width, height) = (right + 1u8 - &left, bottom + 1u8 - &top);
    Some(Bounds::new(&frame.left + BigInt::from(left), &frame.top + BigInt::from(top), width, height))
}

/// The value is the bit of a quadrant's index that tells the halves along this axis apart.
#[derive(Clone, Copy)]
pub(crate) enum Axis {
    X = 1,
    Y = 2,
}

impl Axis {
    pub(crate) fn in_far_half(self, quadrant: usize) -> bool {
        quadrant & self as usize != 0
    }
}

/// The offset of the first or the `last` occupied column or row, found from its highest bit down.
fn outermost(root: &Node, axis: Axis, last: bool) -> BigUint {
    let mut offset = BigUint::ZERO;
    let mut edge = vec![root];
    for level in (LEAF_LEVEL..root.level()).rev() {
        let half = |far: bool| -> Vec<&Node> {
            let quadrants = || (0..4).filter(|&quadrant| axis.in_far_half(quadrant) == far);
            edge.iter()
                .flat_map(|node| quadrants().filter_map(|q| node.child(q).map(|child| &**child)))
                .collect()
        };
        let outer = half(last);
        let far = last != outer.is_empty();
        edge = if outer.is_empty() { half(far) } else { outer };
        edge.sort_unstable_by_key(|node| address(node));
        edge.dedup_by_key(|node| address(node));
        offset.set_bit(level.into(), far);
    }
    let mut lines = 0u16;
    for rows in edge.iter().filter_map(|node| node.as_leaf()).map(|leaf| leaf.occupied()) {
        for (y, row) in rows.into_iter().enumerate() {
            lines |= match axis {
                Axis::X => row,
                Axis::Y => u16::from(row != 0) << y,
            };
        }
    }
    offset + if last { LEAF_SIDE as u32 - 1 - lines.leading_zeros() } else { lines.trailing_zeros() }
}
