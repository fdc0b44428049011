//! Reading a pattern out in bulk: its leaves, a row of them at a time.

use std::convert::Infallible;

use num_bigint::BigInt;

use crate::frame::Frame;
use crate::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use crate::tree::Node;
use crate::{Pattern, TooLarge};

/// Offsets stay below 2^62, which leaves room to add to them in an `i64`.
const MAX_LEVEL: u32 = 62;

/// A pattern small enough across for 64-bit offsets from one corner.
///
/// Shared leaves are visited as often as they occur, so check [`Frame::leaf_count`] first.
pub struct Bands {
    frame: Frame,
}

impl Bands {
    /// Fails for a pattern that is too far across.
    pub fn of(pattern: &Pattern) -> Result<Self, TooLarge> {
        let frame = Frame::of(pattern).tight();
        match &frame.root {
            Some(root) if root.level() > MAX_LEVEL => Err(TooLarge::Extent),
            _ => Ok(Self { frame }),
        }
    }

    /// The x from which offsets count.
    pub fn left(&self) -> &BigInt {
        &self.frame.left
    }

    /// The y from which offsets count.
    pub fn top(&self) -> &BigInt {
        &self.frame.top
    }

    /// Visits each band from the top down: its y offset, and its leaves from the left with their x offsets.
    pub fn for_each<'a>(&'a self, mut visit: impl FnMut(i64, &[(i64, &'a Leaf)])) {
        let Ok(()) = self.try_for_each(|top, leaves| {
            visit(top, leaves);
            Ok::<(), Infallible>(())
        });
    }

    /// Visits each cell in reading order, with its offsets and its state.
    pub fn for_each_cell(&self, mut visit: impl FnMut(i64, i64, u8)) {
        self.for_each(|top, leaves| {
            let occupied: Vec<_> = leaves.iter().map(|(_, leaf)| leaf.occupied()).collect();
            for (row, y) in (top..).take(LEAF_SIDE).enumerate() {
                for (&(left, leaf), rows) in leaves.iter().zip(&occupied) {
                    let mut bits = rows[row];
                    while bits != 0 {
                        let column = bits.trailing_zeros();
                        visit(left + i64::from(column), y, leaf.state(column as usize, row));
                        bits &= bits - 1;
                    }
                }
            }
        });
    }

    /// Like [`Self::for_each`], but stops at the first error.
    pub fn try_for_each<'a, E>(
        &'a self,
        mut visit: impl FnMut(i64, &[(i64, &'a Leaf)]) -> Result<(), E>,
    ) -> Result<(), E> {
        match &self.frame.root {
            Some(root) => split(&[(0, root)], 0, root.level(), &mut visit),
            None => Ok(()),
        }
    }
}

fn split<'a, E>(
    band: &[(i64, &'a Node)],
    top: i64,
    level: u32,
    visit: &mut impl FnMut(i64, &[(i64, &'a Leaf)]) -> Result<(), E>,
) -> Result<(), E> {
    if level == LEAF_LEVEL {
        let leaves: Vec<_> = band.iter().filter_map(|&(x, node)| Some((x, node.as_leaf()?))).collect();
        return visit(top, &leaves);
    }
    let half = 1 << (level - 1);
    for (west, top) in [(0, top), (2, top + half)] {
        let mut narrower = Vec::with_capacity(2 * band.len());
        for &(x, node) in band {
            narrower.extend(node.child(west).map(|child| (x, &**child)));
            narrower.extend(node.child(west + 1).map(|child| (x + half, &**child)));
        }
        if !narrower.is_empty() {
            split(&narrower, top, level - 1, visit)?;
        }
    }
    Ok(())
}
