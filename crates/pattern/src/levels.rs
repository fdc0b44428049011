//! A tree laid out flat, a level at a time, with each stored node once.
//!
//! The nodes of one level do not depend on one another. So a loop over them keeps many cache misses under
//! way, where a recursion would wait for each in turn.

use rustc_hash::FxHashMap;

use crate::leaf::Leaf;
use crate::tree::{Content, Node, address};

/// The stored nodes of a tree. Equal squares that are not shared are listed again.
pub struct Levels<'a> {
    /// The lowest level.
    pub leaves: Vec<&'a Leaf>,
    /// From the level above the leaves up to the root, each node's quadrants: 0 for an empty one, and
    /// otherwise its place in the level below, counting from 1.
    pub branches: Vec<Vec<[u32; 4]>>,
}

impl<'a> Levels<'a> {
    /// Lays out the tree under `root`.
    pub fn of(root: &'a Node) -> Self {
        let (mut level, mut branches, mut places) = (vec![root], Vec::new(), FxHashMap::default());
        while let Content::Branch(_) = level[0].content() {
            let mut below = Vec::with_capacity(2 * level.len());
            places.clear();
            places.reserve(2 * level.len());
            let children: Vec<Option<&Node>> = level
                .iter()
                .flat_map(|node| (0..4).map(|quadrant| node.child(quadrant).map(|child| &**child)))
                .collect();
            let mut quadrants = vec![[0; 4]; level.len()];
            for (child, place) in children.into_iter().zip(quadrants.as_flattened_mut()) {
                *place = child.map_or(0, |child| {
                    *places.entry(address(child)).or_insert_with(|| {
                        below.push(child);
                        below.len() as u32
                    })
                });
            }
            branches.push(quadrants);
            level = below;
        }
        branches.reverse();
        Self { leaves: level.into_iter().filter_map(Node::as_leaf).collect(), branches }
    }

    /// How many nodes there are, leaves included.
    pub fn node_count(&self) -> usize {
        self.leaves.len() + self.branches.iter().map(Vec::len).sum::<usize>()
    }
}
