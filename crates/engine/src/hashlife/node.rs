//! The bits of a node.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lifeworks_pattern::LEAF_LEVEL;

/// The level of a node of four leaves, which the kernel advances.
pub(super) const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// A node, or with [`LEAF`] set a leaf. [`EMPTY`] is the empty square of every level.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
pub(super) const LEAF: Id = 1 << 31;

/// Marks a memo that holds no result, but the thread and the task that are working it out.
pub(super) const CLAIMED: u64 = 1 << 63;

/// NW, NE, SW, SE.
pub(super) type Quadrants = [Id; 4];

pub(super) const NODE_WORDS: usize = 3;

#[inline(always)]
pub(super) fn pack([nw, ne, sw, se]: Quadrants) -> [u64; 2] {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

#[inline(always)]
pub(super) fn unpack(record: &[AtomicU64]) -> Quadrants {
    let (north, south) = (record[0].load(Relaxed), record[1].load(Relaxed));
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

/// All else, then the gliders going up.
pub(super) type Layers = [Id; 2];

/// No plain node has the empty leaf marked as a leaf.
pub(super) fn pair(layers: Layers) -> Quadrants {
    [layers[0], layers[1], if layers == [EMPTY; 2] { EMPTY } else { LEAF }, EMPTY]
}

#[inline(always)]
pub(super) fn is_pair(quadrants: Quadrants) -> bool {
    quadrants[2] == LEAF
}
