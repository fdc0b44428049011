//! Between the hashed tree and patterns. The two have the same shape, so each node is converted once.

use lifeworks_pattern::levels::Levels;
use lifeworks_pattern::tree::{self, Node, Tree, descend};
use lifeworks_pattern::{LEAF_LEVEL, Leaf};
use rustc_hash::FxHashMap;

use super::store::{Adder, EMPTY, Id, Quadrants, Store};
use super::stream::Layers;
use super::table::Full;
use crate::control::{Halt, Watch};
use crate::resources::Crew;

/// Nodes between two looks at the cancel flag.
const BATCH: usize = 4096;

pub(super) fn import(
    root: &Node,
    store: &mut Store,
    adder: &mut Adder,
    crew: &Crew,
    watch: Watch,
) -> Result<Id, Halt> {
    let mut with_room = |add: &mut dyn FnMut(&Store, &mut Adder) -> Result<(), Full>| {
        while add(store, adder).is_err() {
            store.grow(crew)?;
        }
        watch.check_cancel()
    };
    // The id of each node of a level, after the empty one.
    let (levels, mut below, mut found) = (Levels::of(root), vec![EMPTY], Vec::new());
    for leaves in levels.leaves.chunks(BATCH) {
        with_room(&mut |store, adder| store.add_leaves(leaves, &mut found, adder))?;
        below.append(&mut found);
    }
    for branches in levels.branches {
        let mut ids = vec![EMPTY];
        for batch in branches.chunks(BATCH) {
            let squares: Vec<Quadrants> =
                batch.iter().map(|places| std::array::from_fn(|q| below[places[q] as usize])).collect();
            with_room(&mut |store, adder| store.join_all(&squares, &mut found, adder))?;
            ids.append(&mut found);
        }
        below = ids;
    }
    Ok(below[1])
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
