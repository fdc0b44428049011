//! The bits of a node: two words of quadrants, and a memo.
//!
//! | The memo of a node that is | High half: the tag | Low half |
//! |---|---|---|
//! | New | 0 | 0 |
//! | Begun by a recursion | [`BEGUN`] | 0 |
//! | Held by a task | [`CLAIMED`], plus the thread's number | The task's number |
//! | Finished | For which step it holds: `Step::tag` | The result |

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use lifeworks_pattern::LEAF_LEVEL;

/// The level of a node of four leaves, which the kernel advances.
pub(super) const BASE_LEVEL: u32 = LEAF_LEVEL + 1;

/// A node, or with [`LEAF`] set a leaf. [`EMPTY`] is the empty square of every level.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
pub(super) const LEAF: Id = 1 << 31;

/// NW, NE, SW, SE.
pub(super) type Quadrants = [Id; 4];

pub(super) const NODE_WORDS: usize = 3;
/// The words before this one are the key by which a node is found.
pub(super) const MEMO_WORD: usize = 2;

/// The bit of a tag that marks a claim.
pub(super) const CLAIMED: u32 = 1 << 31;
/// A tag that no step has. It is only a hint: to all else the node is as good as new.
pub(super) const BEGUN: u32 = 1;

#[inline(always)]
pub(super) fn memo_of(tag: u32, result_or_task: u32) -> u64 {
    u64::from(tag) << u32::BITS | u64::from(result_or_task)
}

#[inline(always)]
pub(super) fn tag_of(memo: u64) -> u32 {
    (memo >> u32::BITS) as u32
}

#[inline(always)]
pub(super) fn is_claimed(memo: u64) -> bool {
    tag_of(memo) & CLAIMED != 0
}

#[inline(always)]
pub(super) fn pack([nw, ne, sw, se]: Quadrants) -> [u64; 2] {
    [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32]
}

#[inline(always)]
pub(super) fn unpack(record: &[AtomicU64]) -> Quadrants {
    let (north, south) = (record[0].load(Relaxed), record[1].load(Relaxed));
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

/// StreamLife's two layers: all else, then the gliders going up.
pub(super) type Layers = [Id; 2];

/// A pair of layers is stored as a node. No plain node has the empty leaf marked as a leaf.
pub(super) fn pair(layers: Layers) -> Quadrants {
    [layers[0], layers[1], if layers == [EMPTY; 2] { EMPTY } else { LEAF }, EMPTY]
}

#[inline(always)]
pub(super) fn is_pair(quadrants: Quadrants) -> bool {
    quadrants[2] == LEAF
}
