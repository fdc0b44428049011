//! Giving the cells of a pattern other states.

use rustc_hash::FxHashMap;

use crate::Pattern;
use crate::frame::Frame;
use crate::leaf::{LEAF_SIDE, Leaf};
use crate::tree::{self, Content, Node, Tree, address, descend};

/// Each cell takes the state that `change` gives for its own. Cells in state 0 stay so.
pub fn changed(pattern: &Pattern, change: impl Fn(u8) -> u8) -> Pattern {
    let table = std::array::from_fn(|state| if state == 0 { 0 } else { change(state as u8) });
    let Frame { root, left, top } = Frame::of(pattern).clone();
    Frame { root: root.and_then(|root| apply(&root, &table, &mut FxHashMap::default())), left, top }
        .into_pattern()
}

fn apply(node: &Node, table: &[u8; 256], done: &mut FxHashMap<usize, Tree>) -> Tree {
    if let Some(known) = done.get(&address(node)) {
        return known.clone();
    }
    let changed = match node.content() {
        Content::Leaf(leaf) => {
            let states: [[u8; LEAF_SIDE]; LEAF_SIDE] =
                std::array::from_fn(|y| std::array::from_fn(|x| table[usize::from(leaf.state(x, y))]));
            tree::leaf(Leaf::from_planes(8, |p| {
                states
                    .map(|row| row.iter().rev().fold(0, |bits, state| bits << 1 | u16::from(state >> p & 1)))
            }))
        }
        Content::Branch(_) => tree::branch(std::array::from_fn(|q| {
            descend(node.level(), || apply(node.child(q)?, table, done))
        })),
    };
    done.insert(address(node), changed.clone());
    changed
}
