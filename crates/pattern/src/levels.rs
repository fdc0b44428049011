//! A tree laid out flat, a level at a time, with each stored node once.
//!
//! The nodes of one level do not depend on one another. So a loop over them keeps many cache misses under
//! way, where a recursion would wait for each in turn.

use std::sync::Arc;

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
            places.reserve(level.len());
            let children: Vec<_> =
                level.iter().flat_map(|node| (0..4).map(|quadrant| node.child(quadrant))).collect();
            let shared: Vec<bool> = children
                .iter()
                .map(|child| child.is_some_and(|child| Arc::strong_count(child) > 1))
                .collect();
            let mut quadrants = vec![[0; 4]; level.len()];
            for ((child, shared), place) in children.into_iter().zip(shared).zip(quadrants.as_flattened_mut())
            {
                let Some(child) = child else { continue };
                let next = below.len() as u32 + 1;
                *place = if shared { *places.entry(address(child)).or_insert(next) } else { next };
                if *place == next {
                    below.push(&**child);
                }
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
