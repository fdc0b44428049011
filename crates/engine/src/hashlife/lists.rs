//! The lists that a round fills and empties.

use super::node::{Id, Quadrants};

/// Kept from round to round, to spare the allocator.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) squares: Vec<Vec<Quadrants>>,
    pub(super) ids: Vec<Vec<Id>>,
}

/// An empty list, which may have been used before.
pub(super) fn reuse<T>(spare: &mut Vec<Vec<T>>) -> Vec<T> {
    let mut list = spare.pop().unwrap_or_default();
    list.clear();
    list
}

/// The next `N` of the nodes that were looked up.
#[inline(always)]
pub(super) fn next<const N: usize>(found: &mut &[Id]) -> [Id; N] {
    let (ids, rest) = found.split_first_chunk().expect("each square has its node");
    *found = rest;
    *ids
}
