//! A tree at a position, and the same cells seen through another square.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use crate::levels::Levels;
use crate::tree::{self, Node, Tree, address, descend};
use crate::{Bounds, Pattern};

/// The inside of a [`Pattern`].
#[derive(Clone, Default)]
pub struct Frame {
    /// The cells.
    pub root: Tree,
    /// The x of the root's first column.
    pub left: BigInt,
    /// The y of the root's first row.
    pub top: BigInt,
}

impl Frame {
    /// The pattern with these cells.
    pub fn into_pattern(self) -> Pattern {
        Pattern { frame: self }
    }

    /// The frame that a pattern happens to have.
    pub fn of(pattern: &Pattern) -> &Self {
        &pattern.frame
    }

    /// How many leaves the cells take up when nothing is shared, or `u32::MAX` if more.
    pub fn leaf_count(&self) -> u32 {
        self.root.as_ref().map_or(0, |root| root.leaf_count())
    }

    /// How many nodes are stored, counting a shared one once.
    pub fn distinct_nodes(&self) -> usize {
        self.root.as_deref().map_or(0, |root| Levels::of(root).node_count())
    }

    /// A hash of the cells that does not depend on where they are, or on how they are stored.
    pub fn fingerprint(&self) -> u64 {
        let Some(bounds) = crate::measure::bounds(self) else { return 0 };
        let level = ((bounds.width().max(bounds.height()) - 1u8).bits() as u32).max(LEAF_LEVEL);
        let Some(root) = self.square(bounds.left(), bounds.top(), level) else { return 0 };
        let (levels, hasher) = (Levels::of(&root), BuildHasherDefault::<DefaultHasher>::default());
        let mut below: Vec<u64> =
            [0].into_iter().chain(levels.leaves.iter().map(|leaf| hasher.hash_one(leaf))).collect();
        for branches in &levels.branches {
            let hashes =
                branches.iter().map(|places| hasher.hash_one(places.map(|place| below[place as usize])));
            below = [0].into_iter().chain(hashes).collect();
        }
        below[1]
    }

    /// The same cells under a root less than four times as wide as they are, or a few leaves wide.
    /// Nodes keep their alignment, so almost all are shared with `self`.
    pub fn tight(&self) -> Self {
        let (Some(root), Some(bounds)) = (&self.root, crate::measure::bounds(self)) else {
            return Self::default();
        };
        let (left, top, level) = self.square_around(&bounds);
        if level >= root.level() {
            return self.clone();
        }
        Self { root: self.square(&left, &top, level), left, top }
    }

    /// The corner and level of a square around `area` whose quadrants line up with this tree's nodes.
    pub(crate) fn square_around(&self, area: &Bounds) -> (BigInt, BigInt, u32) {
        let half = ((area.width().max(area.height()) - 1u8).bits() as u32).max(LEAF_LEVEL);
        let align = |start: &BigInt, origin: &BigInt| origin + ((start - origin) >> half << half);
        (align(area.left(), &self.left), align(area.top(), &self.top), half + 1)
    }

    /// The cells in the square of side 2^`level` whose top-left cell is (`left`, `top`).
    pub fn square(&self, left: &BigInt, top: &BigInt, level: u32) -> Tree {
        let mut root = self.root.clone()?;
        while root.level() < level {
            root = tree::branch([Some(root), None, None, None])?;
        }
        // The square overlaps at most four of the tree's own squares of that level.
        let (dx, dy) = (left - &self.left, top - &self.top);
        let (column, row) = (&dx >> level, &dy >> level);
        let overlapped = [0, 1, 2, 3].map(|q| node_at(&root, &(&column + q % 2), &(&row + q / 2), level));
        let within = |offset: BigInt, index: BigInt| (offset - (index << level)).into_parts().1;
        Shift::new(within(dx, column), within(dy, row)).apply(overlapped, level)
    }
}

/// The node in a given column and row of the squares of side 2^`level` that make up `root`.
pub(crate) fn node_at<'a>(
    root: &'a Arc<Node>,
    column: &BigInt,
    row: &BigInt,
    level: u32,
) -> Option<&'a Arc<Node>> {
    let depth = u64::from(root.level() - level);
    if [column, row].iter().any(|index| index.is_negative() || index.bits() > depth) {
        return None;
    }
    let quadrant = |bit| usize::from(column.bit(bit)) + 2 * usize::from(row.bit(bit));
    (0..depth).rev().try_fold(root, |node, bit| node.child(quadrant(bit)))
}

pub(crate) fn offset_in_leaf(offset: &BigUint) -> usize {
    offset.iter_u32_digits().next().unwrap_or(0) as usize % LEAF_SIDE
}

type Block<'a> = [Option<&'a Arc<Node>>; 4];

/// Reads one square out of a 2×2 block of squares, at an offset. Each level uses one bit of the offset.
struct Shift {
    dx: BigUint,
    dy: BigUint,
    /// Along each axis, the highest level at which nodes already line up.
    aligned: [u64; 2],
    done: FxHashMap<[usize; 4], Tree>,
}

impl Shift {
    fn new(dx: BigUint, dy: BigUint) -> Self {
        let aligned = [&dx, &dy].map(|offset| offset.trailing_zeros().unwrap_or(u64::MAX));
        Self { dx, dy, aligned, done: FxHashMap::default() }
    }

    fn apply(&mut self, mut block: Block<'_>, level: u32) -> Tree {
        let [x_aligned, y_aligned] = self.aligned.map(|aligned| aligned >= level.into());
        if x_aligned {
            (block[1], block[3]) = (None, None);
        }
        if y_aligned {
            (block[2], block[3]) = (None, None);
        }
        if x_aligned && y_aligned || block.iter().all(Option::is_none) {
            return block[0].cloned();
        }
        let key = block.map(|node| node.map_or(0, |node| address(node)));
        if let Some(known) = self.done.get(&key) {
            return known.clone();
        }
        let shifted = if level == LEAF_LEVEL {
            tree::leaf(self.apply_to_leaves(block.map(|node| node?.as_leaf())))
        } else {
            let [left, top] = [&self.dx, &self.dy].map(|offset| usize::from(offset.bit((level - 1).into())));
            let child = |x: usize, y: usize| block[x / 2 + y / 2 * 2]?.child(x % 2 + y % 2 * 2);
            tree::branch(std::array::from_fn(|q| {
                let (x, y) = (left + q % 2, top + q / 2);
                let block = [child(x, y), child(x + 1, y), child(x, y + 1), child(x + 1, y + 1)];
                descend(level, || self.apply(block, level - 1))
            }))
        };
        self.done.insert(key, shifted.clone());
        shifted
    }

    fn apply_to_leaves(&self, block: [Option<&Leaf>; 4]) -> Leaf {
        let (dx, dy) = (offset_in_leaf(&self.dx), offset_in_leaf(&self.dy));
        let planes = block.iter().flatten().map(|leaf| leaf.plane_count()).max().unwrap_or(1);
        Leaf::from_planes(planes, |p| {
            std::array::from_fn(|y| {
                let (west, row) = ((y + dy) / LEAF_SIDE * 2, (y + dy) % LEAF_SIDE);
                let bits = |q: usize| block[q].map_or(0, |leaf| u32::from(leaf.plane(p)[row]));
                ((bits(west) | bits(west + 1) << LEAF_SIDE) >> dx) as u16
            })
        })
    }
}

/// Whether two frames with the same bounds hold the same cells.
pub(crate) fn same_cells(a: &Frame, b: &Frame) -> bool {
    fn same(a: Option<&Arc<Node>>, b: Option<&Arc<Node>>, seen: &mut FxHashSet<[usize; 2]>) -> bool {
        let (Some(a), Some(b)) = (a, b) else { return a.is_none() && b.is_none() };
        // A pair seen before was equal, or the comparison would have ended there.
        Arc::ptr_eq(a, b)
            || !seen.insert([address(a), address(b)])
            || a.as_leaf() == b.as_leaf()
                && descend(a.level(), || (0..4).all(|q| same(a.child(q), b.child(q), seen)))
    }
    let Some(root) = &a.root else { return b.root.is_none() };
    same(Some(root), b.square(&a.left, &a.top, root.level()).as_ref(), &mut FxHashSet::default())
}
