//! Applying a local function to a pattern of any size, as HashLife applies a rule.
//!
//! A function is local if what it gives at a cell depends only on the cells within some reach. So a block of 2×2
//! nodes decides one square of the result, which is as large as a node and lies a margin in from the block's corner.
//! The quadrants of that square are decided by four overlapping blocks of the nodes' children, and so on down to blocks
//! that are small enough to hand to the function. Each distinct block is worked out once.

use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::frame::Frame;
use crate::tree::{self, Node, Tree, address, descend};
use crate::{Bounds, LEAF_SIDE, Pattern};

/// Smaller squares would be mostly margin.
const LOWEST_LEVEL: u32 = 8;

type Block<'a> = [Option<&'a Arc<Node>>; 4];

/// What `function` would give for the whole pattern, if it looks no further than `reach` (below 2^60) and gives
/// nothing for nothing. It is handed parts of the pattern, moved near the origin by an even distance along each axis.
pub fn mapped<E>(
    pattern: &Pattern,
    reach: u64,
    function: impl FnMut(&Pattern) -> Result<Pattern, E>,
) -> Result<Pattern, E> {
    let Frame { root: Some(mut root), left, top } = Frame::of(pattern).tight() else {
        return Ok(Pattern::default());
    };
    let margin = reach.next_multiple_of(LEAF_SIDE as u64);
    let level = (2 * margin).next_power_of_two().ilog2().max(LOWEST_LEVEL);
    while root.level() < level {
        root = tree::branch([Some(root), None, None, None]).expect("it has cells");
    }
    let corner = [&left, &top].map(|at| u64::from(at.bit(0)));
    let mut mapping = Mapping { function, margin, level, corner, done: FxHashMap::default() };

    // The result reaches past the root on every side, so it takes the four blocks that hold the root.
    let mut quadrants = [None, None, None, None];
    for (q, quadrant) in quadrants.iter_mut().enumerate() {
        *quadrant =
            mapping.apply(std::array::from_fn(|place| (place == 3 - q).then_some(&root)), root.level())?;
    }
    let back = (BigInt::from(1) << root.level()) - margin;
    Ok(Frame { root: tree::branch(quadrants), left: left - &back, top: top - &back }.into_pattern())
}

struct Mapping<F> {
    function: F,
    margin: u64,
    /// Of the nodes that the function is handed.
    level: u32,
    /// Where it sees the first cell of a block.
    corner: [u64; 2],
    done: FxHashMap<[usize; 4], Tree>,
}

impl<E, F: FnMut(&Pattern) -> Result<Pattern, E>> Mapping<F> {
    fn apply(&mut self, block: Block<'_>, level: u32) -> Result<Tree, E> {
        if block.iter().all(Option::is_none) {
            return Ok(None);
        }
        let key = block.map(|node| node.map_or(0, |node| address(node)));
        if let Some(known) = self.done.get(&key) {
            return Ok(known.clone());
        }
        let square = if level == self.level {
            self.apply_function(block)?
        } else {
            let child = |x: usize, y: usize| block[x / 2 + y / 2 * 2]?.child(x % 2 + y % 2 * 2);
            let mut quadrants = [None, None, None, None];
            for (q, quadrant) in quadrants.iter_mut().enumerate() {
                let (x, y) = (q % 2, q / 2);
                let block = [child(x, y), child(x + 1, y), child(x, y + 1), child(x + 1, y + 1)];
                *quadrant = descend(level, || self.apply(block, level - 1))?;
            }
            tree::branch(quadrants)
        };
        self.done.insert(key, square.clone());
        Ok(square)
    }

    fn apply_function(&mut self, block: Block<'_>) -> Result<Tree, E> {
        let [left, top] = self.corner;
        let whole =
            Frame { root: tree::branch(block.map(|node| node.cloned())), left: left.into(), top: top.into() };
        let seen = (1 << self.level) + 2 * self.margin;
        let result = (self.function)(&whole.into_pattern().cropped(&Bounds::new(left, top, seen, seen)))?;
        let [left, top] = self.corner.map(|at| BigInt::from(at + self.margin));
        Ok(Frame::of(&result).square(&left, &top, self.level))
    }
}
