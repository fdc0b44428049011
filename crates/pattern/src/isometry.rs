//! Flips and quarter turns about the cell (0, 0).

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::frame::Frame;
use crate::leaf::{LEAF_SIDE, Leaf, Plane};
use crate::tree::{self, Content, Node, Tree, address, descend};

/// x and y change places if `swap`, and then each is negated if asked.
#[derive(Clone, Copy)]
pub(crate) struct Isometry {
    pub(crate) swap: bool,
    pub(crate) negate_x: bool,
    pub(crate) negate_y: bool,
}

impl Isometry {
    pub(crate) fn of(self, frame: &Frame) -> Frame {
        let Some(root) = &frame.root else { return Frame::default() };
        let (left, top) = if self.swap { (&frame.top, &frame.left) } else { (&frame.left, &frame.top) };
        let start = |first: &BigInt, negate: bool| {
            if negate { 1 - first - (BigInt::from(1) << root.level()) } else { first.clone() }
        };
        let root = self.node(root, &mut FxHashMap::default());
        Frame { root, left: start(left, self.negate_x), top: start(top, self.negate_y) }
    }

    fn node(self, node: &Node, done: &mut FxHashMap<usize, Tree>) -> Tree {
        if let Some(known) = done.get(&address(node)) {
            return known.clone();
        }
        let image = match node.content() {
            Content::Leaf(leaf) => {
                tree::leaf(Leaf::from_planes(leaf.plane_count(), |p| self.plane(*leaf.plane(p))))
            }
            Content::Branch(quadrants) => tree::branch(std::array::from_fn(|q| {
                let (x, y) = ((q % 2) ^ usize::from(self.negate_x), (q / 2) ^ usize::from(self.negate_y));
                let source = quadrants[if self.swap { y + 2 * x } else { x + 2 * y }].as_ref()?;
                descend(node.level(), || self.node(source, done))
            })),
        };
        done.insert(address(node), image.clone());
        image
    }

    fn plane(self, mut rows: Plane) -> Plane {
        if self.swap {
            rows = std::array::from_fn(|x| (0..LEAF_SIDE).fold(0, |row, y| row | (rows[y] >> x & 1) << y));
        }
        if self.negate_x {
            rows = rows.map(u16::reverse_bits);
        }
        if self.negate_y {
            rows.reverse();
        }
        rows
    }
}
