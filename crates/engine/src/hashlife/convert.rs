//! Between the hashed tree and patterns. The two have the same shape, so each node is converted once.

use std::sync::Arc;

use lifeworks_pattern::Leaf;
use lifeworks_pattern::tree::{self, Content, Node, Tree, address, descend};
use rustc_hash::FxHashMap;

use super::store::{Batches, EMPTY, Id, LEAF, Store};
use super::table::Full;
use crate::control::Halt;
use crate::resources::Crew;

pub(super) struct Import<'a> {
    pub(super) store: &'a mut Store,
    pub(super) batches: &'a mut Batches,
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
            Content::Leaf(leaf) => {
                self.with_room(|store, batches| store.leaf(batches, |p| *leaf.plane(p)))?
            }
            Content::Branch(children) => {
                let mut quadrants = [EMPTY; 4];
                for (quadrant, child) in quadrants.iter_mut().zip(children) {
                    *quadrant = descend(node.level(), || self.tree(child.as_ref()))?;
                }
                self.with_room(|store, batches| Ok(store.join([quadrants], batches)?[0]))?
            }
        };
        if shared {
            self.done.insert(address(node), id);
        }
        Ok(id)
    }

    fn with_room(&mut self, add: impl Fn(&Store, &mut Batches) -> Result<Id, Full>) -> Result<Id, Halt> {
        loop {
            match add(self.store, self.batches) {
                Ok(id) => return Ok(id),
                Err(Full) => self.store.grow(self.crew)?,
            }
        }
    }
}

pub(super) fn export(store: &Store, id: Id, level: u32, done: &mut FxHashMap<Id, Tree>) -> Tree {
    if id == EMPTY {
        return None;
    }
    if let Some(known) = done.get(&id) {
        return known.clone();
    }
    let tree = if id & LEAF != 0 {
        tree::leaf(Leaf::from_planes(store.planes, |p| store.plane(id, p)))
    } else {
        tree::branch(
            store.quadrants(id).map(|child| descend(level, || export(store, child, level - 1, done))),
        )
    };
    done.insert(id, tree.clone());
    tree
}
