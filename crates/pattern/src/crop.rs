//! Cutting a pattern down to a rectangle, one straight cut at a time.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::Bounds;
use crate::frame::{Frame, offset_in_leaf};
use crate::leaf::Leaf;
use crate::measure::Axis;
use crate::tree::{self, Content, Node, Tree, address, descend};

pub(crate) fn crop(frame: &Frame, area: &Bounds) -> Frame {
    let cuts = [
        (Axis::X, area.left() - &frame.left, true),
        (Axis::X, area.right() - &frame.left, false),
        (Axis::Y, area.top() - &frame.top, true),
        (Axis::Y, area.bottom() - &frame.top, false),
    ];
    let root = cuts
        .into_iter()
        .fold(frame.root.clone(), |root, (axis, at, keep_far)| cut(root?, axis, &at, keep_far));
    Frame { root, left: frame.left.clone(), top: frame.top.clone() }
}

fn cut(root: Arc<Node>, axis: Axis, at: &BigInt, keep_far: bool) -> Tree {
    match at.to_biguint() {
        None => keep_far.then_some(root),
        Some(at) if at.bits() > root.level().into() => (!keep_far).then_some(root),
        Some(at) => Cut { axis, at, keep_far, done: FxHashMap::default() }.apply(&root),
    }
}

/// Keeps the cells from offset `at` onward, or those before it.
struct Cut {
    axis: Axis,
    at: BigUint,
    keep_far: bool,
    done: FxHashMap<usize, Tree>,
}

impl Cut {
    fn apply(&mut self, node: &Node) -> Tree {
        if let Some(known) = self.done.get(&address(node)) {
            return known.clone();
        }
        let kept = match node.content() {
            Content::Leaf(leaf) => tree::leaf(self.apply_to_leaf(leaf)),
            Content::Branch(quadrants) => {
                let cuts_far_half = self.at.bit((node.level() - 1).into());
                tree::branch(std::array::from_fn(|quadrant| {
                    let child = quadrants[quadrant].as_ref()?;
                    let far = self.axis.in_far_half(quadrant);
                    if far == cuts_far_half {
                        descend(child.level(), || self.apply(child))
                    } else {
                        (far == self.keep_far).then(|| child.clone())
                    }
                }))
            }
        };
        self.done.insert(address(node), kept.clone());
        kept
    }

    fn apply_to_leaf(&self, leaf: &Leaf) -> Leaf {
        let far_lines = u16::MAX << offset_in_leaf(&self.at);
        let kept = if self.keep_far { far_lines } else { !far_lines };
        Leaf::from_planes(leaf.plane_count(), |p| {
            std::array::from_fn(|y| match self.axis {
                Axis::X => leaf.plane(p)[y] & kept,
                Axis::Y => leaf.plane(p)[y] * (kept >> y & 1),
            })
        })
    }
}
