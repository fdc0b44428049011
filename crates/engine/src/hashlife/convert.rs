//! Between the hashed tree and patterns. The two have the same shape, so each node is converted once.

use std::sync::Arc;

use lifeworks_pattern::tree::{self, Content, Node, Tree, address, descend};
use lifeworks_pattern::{LEAF_LEVEL, Leaf};
use rustc_hash::FxHashMap;

use super::store::{Adder, EMPTY, Id, Store};
use super::stream::Layers;
use super::table::Full;
use crate::control::Halt;
use crate::resources::Crew;

pub(super) struct Import<'a> {
    pub(super) store: &'a mut Store,
    pub(super) adder: &'a mut Adder,
    pub(super) crew: &'a Crew,
    pub(super) done: FxHashMap<usize, Id>,
}

impl Import<'_> {
    pub(super) fn tree(&mut self, tree: Option<&Arc<Node>>) -> Result<Id, Halt> {
        let Some(node) = tree else { return Ok(EMPTY) };
        let shared = Arc::strong_count(node) > 1;
        if let Some(&id) = shared.then(|| self.done.get(&address(node))).flatten() {
            return Ok(id);
        }
        let id = match node.content() {
            Content::Leaf(leaf) => self.with_room(|store, adder| store.leaf(adder, |p| *leaf.plane(p)))?,
            Content::Branch(children) => {
                let mut quadrants = [EMPTY; 4];
                for (quadrant, child) in quadrants.iter_mut().zip(children) {
                    *quadrant = descend(node.level(), || self.tree(child.as_ref()))?;
                }
                self.with_room(|store, adder| store.join(quadrants, adder))?
            }
        };
        if shared {
            self.done.insert(address(node), id);
        }
        Ok(id)
    }

    fn with_room(&mut self, add: impl Fn(&Store, &mut Adder) -> Result<Id, Full>) -> Result<Id, Halt> {
        loop {
            match add(self.store, self.adder) {
                Ok(id) => return Ok(id),
                Err(Full) => self.store.grow(self.crew)?,
            }
        }
    }
}

/// The cells of both layers.
pub(super) fn export(store: &Store, layers: Layers, level: u32, done: &mut FxHashMap<Layers, Tree>) -> Tree {
    if layers == [EMPTY; 2] {
        return None;
    }
    if let Some(known) = done.get(&layers) {
        return known.clone();
    }
    let tree = if level == LEAF_LEVEL {
        tree::leaf(Leaf::from_planes(store.planes, |p| {
            let [a, b] = layers.map(|leaf| store.plane(leaf, p));
            std::array::from_fn(|y| a[y] | b[y])
        }))
    } else {
        let [a, b] = layers.map(|node| store.quadrants(node));
        a.into_iter().for_each(|child| store.prefetch(child));
        tree::branch(std::array::from_fn(|q| descend(level, || export(store, [a[q], b[q]], level - 1, done))))
    };
    done.insert(layers, tree.clone());
    tree
}
