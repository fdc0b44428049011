//! How much memory patterns take, given that they share nodes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::tree::{Node, address, descend};
use lifeworks_pattern::{Pattern, Plane};
use rustc_hash::FxHashSet;

/// A node, its two reference counts, and the allocator's header and rounding.
const NODE_BYTES: u64 = (size_of::<Node>() + 4 * size_of::<usize>()) as u64;

pub(crate) fn bytes_of(pattern: &Pattern) -> u64 {
    bytes_apart(pattern, &Pattern::default())
}

/// The bytes in those nodes of `new` that `old` does not have in the same place. A small edit costs little.
pub(crate) fn bytes_apart(new: &Pattern, old: &Pattern) -> u64 {
    let Frame { root: Some(root), left, top } = Frame::of(new) else { return 0 };
    let old_root = Frame::of(old).square(left, top, root.level());
    count(root, old_root.as_ref(), &mut FxHashSet::default())
}

fn count(node: &Arc<Node>, old: Option<&Arc<Node>>, seen: &mut FxHashSet<usize>) -> u64 {
    let is_shared_with_old = old.is_some_and(|old| Arc::ptr_eq(node, old));
    // A node with a single owner cannot be met twice.
    if is_shared_with_old || Arc::strong_count(node) > 1 && !seen.insert(address(node)) {
        return 0;
    }
    if let Some(leaf) = node.as_leaf() {
        return NODE_BYTES + ((leaf.plane_count() - 1) * size_of::<Plane>()) as u64;
    }
    let below = |quadrant| Some(count(node.child(quadrant)?, old.and_then(|old| old.child(quadrant)), seen));
    NODE_BYTES + descend(node.level(), || (0..4).filter_map(below).sum::<u64>())
}

/// Adds up the charges that are alive.
#[derive(Clone, Default)]
pub(crate) struct Meter(Arc<AtomicU64>);

/// Some bytes, which count on a meter until this is dropped.
pub(crate) struct Charge {
    meter: Meter,
    bytes: u64,
}

impl Meter {
    pub(crate) fn charge(&self, bytes: u64) -> Charge {
        self.0.fetch_add(bytes, Ordering::Relaxed);
        Charge { meter: self.clone(), bytes }
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

impl Charge {
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn meter(&self) -> &Meter {
        &self.meter
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.meter.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
