//! Combining two patterns cell by cell.

use std::ops::{BitAnd, BitOr, BitXor, Sub};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::frame::Frame;
use crate::leaf::Leaf;
use crate::tree::{self, Node, Tree, address, descend};
use crate::{Pattern, areas};

/// What is kept of the cells that only the first pattern has, that only the second has, and that both have.
#[derive(Clone, Copy)]
struct Kept {
    first: bool,
    second: bool,
    shared: Option<Side>,
}

/// Whose state a shared cell takes.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    First,
    Second,
}

fn combine(first: &Pattern, second: &Pattern, kept: Kept) -> Pattern {
    let only = |pattern: &Pattern, keep: bool| if keep { pattern.clone() } else { Pattern::default() };
    let Some(first_bounds) = first.bounds() else { return only(second, kept.second) };
    let Some(second_bounds) = second.bounds() else { return only(first, kept.first) };
    let frames = [&first.frame, &second.frame];
    // The larger tree keeps its alignment, so that a small edit shares almost all of its nodes.
    let larger = if frames[0].leaf_count() >= frames[1].leaf_count() { frames[0] } else { frames[1] };
    let (left, top, level) = larger.square_around(&areas::joined(&first_bounds, &second_bounds));
    let [a, b] = frames.map(|frame| frame.square(&left, &top, level));
    let root = Merge { kept, done: FxHashMap::default() }.apply(a.as_ref(), b.as_ref());
    Frame { root, left, top }.into_pattern()
}

struct Merge {
    kept: Kept,
    done: FxHashMap<[usize; 2], Tree>,
}

impl Merge {
    fn apply(&mut self, first: Option<&Arc<Node>>, second: Option<&Arc<Node>>) -> Tree {
        let (a, b) = match (first, second) {
            (Some(a), Some(b)) if Arc::ptr_eq(a, b) => return self.kept.shared.map(|_| a.clone()),
            (Some(a), Some(b)) => (a, b),
            (a, b) => return a.filter(|_| self.kept.first).or(b.filter(|_| self.kept.second)).cloned(),
        };
        let key = [address(a), address(b)];
        if let Some(known) = self.done.get(&key) {
            return known.clone();
        }
        let merged = match a.as_leaf().zip(b.as_leaf()) {
            Some((a, b)) => tree::leaf(self.apply_to_leaves(a, b)),
            None => tree::branch(std::array::from_fn(|q| {
                descend(a.level(), || self.apply(a.child(q), b.child(q)))
            })),
        };
        self.done.insert(key, merged.clone());
        merged
    }

    fn apply_to_leaves(&self, a: &Leaf, b: &Leaf) -> Leaf {
        let Kept { first, second, shared } = self.kept;
        let (in_a, in_b) = (a.occupied(), b.occupied());
        let mask = |others: u16, alone: bool, side: Side| {
            (if alone { !others } else { 0 }) | (if shared == Some(side) { others } else { 0 })
        };
        Leaf::from_planes(a.plane_count().max(b.plane_count()), |p| {
            std::array::from_fn(|y| {
                a.plane(p)[y] & mask(in_b[y], first, Side::First)
                    | b.plane(p)[y] & mask(in_a[y], second, Side::Second)
            })
        })
    }
}

/// The cells of either pattern. Where both have one, it takes its state from the right-hand pattern.
impl BitOr for &Pattern {
    type Output = Pattern;

    fn bitor(self, other: Self) -> Pattern {
        combine(self, other, Kept { first: true, second: true, shared: Some(Side::Second) })
    }
}

/// The cells of the left-hand pattern at the places where the other has one.
impl BitAnd for &Pattern {
    type Output = Pattern;

    fn bitand(self, other: Self) -> Pattern {
        combine(self, other, Kept { first: false, second: false, shared: Some(Side::First) })
    }
}

/// The cells of the left-hand pattern at the places where the other has none.
impl Sub for &Pattern {
    type Output = Pattern;

    fn sub(self, other: Self) -> Pattern {
        combine(self, other, Kept { first: true, second: false, shared: None })
    }
}

/// The cells at the places where exactly one pattern has one.
impl BitXor for &Pattern {
    type Output = Pattern;

    fn bitxor(self, other: Self) -> Pattern {
        combine(self, other, Kept { first: true, second: true, shared: None })
    }
}
