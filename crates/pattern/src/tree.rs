//! The quadtree's nodes.

use std::sync::Arc;

use crate::leaf::{LEAF_LEVEL, Leaf};

/// A square of cells whose side is 2 to the power of its level. `None` is an empty square of any size.
pub type Tree = Option<Arc<Node>>;

/// A square that holds at least one cell.
pub struct Node {
    content: Content,
    /// Saturates, and is then worked out from the children.
    population: u64,
    /// Leaves below, counted as often as they occur. Saturates.
    leaves: u32,
    level: u32,
    highest_state: u8,
}

/// What a node holds.
pub enum Content {
    /// The cells themselves.
    Leaf(Leaf),
    /// The quadrants, in reading order: NW, NE, SW, SE.
    Branch([Tree; 4]),
}

/// The tree of one leaf.
pub fn leaf(leaf: Leaf) -> Tree {
    let population = u64::from(leaf.population());
    (population > 0).then(|| {
        let highest_state = leaf.highest_state();
        let content = Content::Leaf(leaf);
        Arc::new(Node { content, population, leaves: 1, level: LEAF_LEVEL, highest_state })
    })
}

/// The tree of four quadrants, which must be of one level.
pub fn branch(quadrants: [Tree; 4]) -> Tree {
    let present = || quadrants.iter().flatten();
    let level = present().next()?.level + 1;
    debug_assert!(present().all(|child| child.level + 1 == level));
    Some(Arc::new(Node {
        population: present().fold(0, |sum, child| child.population.saturating_add(sum)),
        leaves: present().fold(0, |sum, child| child.leaves.saturating_add(sum)),
        highest_state: present().fold(0, |highest, child| child.highest_state.max(highest)),
        level,
        content: Content::Branch(quadrants),
    }))
}

/// Runs one step of a recursion over levels. Trees can be deeper than any fixed stack allows.
#[inline]
pub fn descend<R>(level: u32, step: impl FnOnce() -> R) -> R {
    if level.is_multiple_of(64) { stacker::maybe_grow(512 << 10, 4 << 20, step) } else { step() }
}

/// Identifies a node for as long as it lives, for memo tables.
pub fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

impl Node {
    /// The cells or the quadrants.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The side is 2 to this power.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// How many leaves lie below, counted as often as they occur, or `u32::MAX` if more.
    pub fn leaf_count(&self) -> u32 {
        self.leaves
    }

    /// One quadrant; a leaf has none.
    pub fn child(&self, quadrant: usize) -> Option<&Arc<Node>> {
        match &self.content {
            Content::Branch(quadrants) => quadrants[quadrant].as_ref(),
            Content::Leaf(_) => None,
        }
    }

    /// The cells, if this is a leaf.
    pub fn as_leaf(&self) -> Option<&Leaf> {
        match &self.content {
            Content::Leaf(leaf) => Some(leaf),
            Content::Branch(_) => None,
        }
    }

    pub(crate) fn small_population(&self) -> Option<u64> {
        (self.population < u64::MAX).then_some(self.population)
    }

    pub(crate) fn highest_state(&self) -> u8 {
        self.highest_state
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if let Content::Branch(quadrants) = &mut self.content {
            descend(self.level, || drop(std::mem::take(quadrants)));
        }
    }
}
