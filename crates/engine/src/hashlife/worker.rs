//! The recursion that works out a node's result, as one thread runs it.
//!
//! All threads start at the root and run the same recursion. A thread marks a node as claimed while it
//! works on it. Another that needs the node does its other nodes first, and then joins in, so that the two
//! divide its parts between them. No thread ever waits, so none can deadlock; at worst two work out the
//! same small node, and get the same id.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use lifeworks_kernel::{Kernel, MAX_PLANES, SQUARE_SIDE, Scratch, Square};
use lifeworks_pattern::tree::descend;
use lifeworks_pattern::{LEAF_LEVEL, LEAF_SIDE, Plane};
use lifeworks_rule::law::Phase;

use super::store::{Batches, EMPTY, Id, Quadrants, Store};
use super::table::Full;
use crate::control::{Halt, Watch};

/// The level of a node of four leaves, which the kernel advances.
pub(super) const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
/// Below this level a node is too quick to be worth claiming.
const CLAIM_LEVEL: u32 = 7;
/// A tag that no step has.
const CLAIMED: u64 = 1 << 32;
/// Nodes between two looks at the clock.
const CHECK_INTERVAL: u64 = 128;

/// How far one step goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    /// Nodes up to this level go twice as far as their children; those above go only as far.
    pub(super) full_level: u32,
    /// How far a node of four leaves goes.
    pub(super) base_generations: u32,
    /// That of the top-left cell of any node.
    pub(super) phase: Phase,
}

impl Step {
    /// Tells apart the results that a node of this level can have.
    #[inline(always)]
    fn tag(&self, level: u32) -> u64 {
        let distance =
            if level <= self.full_level { 1 } else { self.full_level << 4 | self.base_generations };
        u64::from(distance << 1 | u32::from(self.phase.odd_generation))
    }
}

/// Why the recursion stopped. Finished results stay in the table, so trying again picks up from there.
#[derive(Clone, Copy)]
pub(super) enum Pause {
    Full,
    Halt(Halt),
}

impl From<Full> for Pause {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// What one thread keeps between attempts.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Local {
    pub(super) batches: Batches,
    scratch: Scratch,
    /// The nodes that the recursion was using when it stopped, for the collector to keep.
    pub(super) in_use: Vec<Id>,
    /// Results worked out, and how many of those were above the full level.
    pub(super) computed: u64,
    pub(super) computed_above: u64,
}

pub(super) struct Worker<'a> {
    pub(super) store: &'a Store,
    pub(super) kernel: &'a Kernel,
    pub(super) step: Step,
    pub(super) watch: Watch<'a>,
    /// Set by the first thread that has to stop, for the others to follow.
    pub(super) pause: &'a OnceLock<Pause>,
    pub(super) local: &'a mut Local,
    /// Half the threads go through a node's parts from the other end, and so meet the rest less often.
    pub(super) backward: bool,
}

/// The nine overlapping squares of half the side within a square, given its quadrants' quadrants.
#[inline(always)]
pub(super) fn ninths<T: Copy>([nw, ne, sw, se]: [[T; 4]; 4]) -> [[T; 4]; 9] {
    [
        nw,
        [nw[1], ne[0], nw[3], ne[2]],
        ne,
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        sw,
        [sw[1], se[0], sw[3], se[2]],
        se,
    ]
}

/// The four overlapping 2×2 blocks of a 3×3 block.
#[inline(always)]
pub(super) fn fourths<T: Copy>([a, b, c, d, e, f, g, h, i]: [T; 9]) -> [[T; 4]; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}

impl Worker<'_> {
    /// The middle half of each node, one step on.
    #[inline(always)]
    pub(super) fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Result<[Id; N], Pause> {
        let (store, tag) = (self.store, self.step.tag(level));
        let (mut results, mut missing) = ([EMPTY; N], 0u32);
        for (i, &node) in nodes.iter().enumerate() {
            let memo = store.memo(node).load(Acquire);
            results[i] = memo as Id;
            missing |= u32::from((memo >> 32 != tag) & (node != EMPTY)) << i;
        }
        if missing != 0 {
            self.fill_in(&nodes, &mut results, missing, level)
                .inspect_err(|_| self.local.in_use.extend(nodes))?;
        }
        Ok(results)
    }

    /// Works out the results that `missing` has a bit for.
    #[inline(always)]
    fn fill_in(
        &mut self,
        nodes: &[Id],
        results: &mut [Id],
        mut missing: u32,
        level: u32,
    ) -> Result<(), Pause> {
        let (store, tag) = (self.store, self.step.tag(level));
        let mut rest = missing;
        while rest != 0 {
            store
                .quadrants(nodes[rest.trailing_zeros() as usize])
                .into_iter()
                .for_each(|child| store.prefetch(child));
            rest &= rest - 1;
        }
        let claims = self.local.batches.shared && level >= CLAIM_LEVEL;
        let mut untried = missing;
        while missing != 0 {
            let choices = if untried != 0 { untried } else { missing };
            let i = if self.backward { choices.ilog2() } else { choices.trailing_zeros() } as usize;
            let (first_try, memo) = (untried != 0, store.memo(nodes[i]));
            untried &= !(1 << i);
            let known = memo.load(Acquire);
            if known >> 32 == tag {
                results[i] = known as Id;
            } else if claims && known == CLAIMED && first_try {
                continue;
            } else {
                if claims && known != CLAIMED {
                    memo.store(CLAIMED, Relaxed);
                }
                results[i] = descend(level, || self.compute(nodes[i], level))?;
                memo.store(tag << 32 | u64::from(results[i]), Release);
            }
            missing &= !(1 << i);
        }
        Ok(())
    }

    #[inline(never)]
    fn compute(&mut self, node: Id, level: u32) -> Result<Id, Pause> {
        let store = self.store;
        let [nw, ne, sw, se] = store.quadrants(node);
        if level == BASE_LEVEL {
            self.count()?;
            return Ok(self.advance_leaves([nw, ne, sw, se])?);
        }
        let squares = ninths([nw, ne, sw, se].map(|quadrant| store.quadrants(quadrant)));
        let (mut overlaps, mut halfway) = ([EMPTY; 5], [EMPTY; 9]);
        if level <= self.step.full_level {
            overlaps = store.join([1, 3, 4, 5, 7].map(|i| squares[i]), &mut self.local.batches)?;
            let [north, west, middle, east, south] = overlaps;
            halfway = self.results([nw, north, ne, west, middle, east, sw, south, se], level - 1)?;
        } else {
            self.local.computed_above += 1;
            self.middles(&squares, level - 1, &mut halfway)?;
        }
        self.second_half(halfway, level).inspect_err(|_| self.local.in_use.extend(overlaps))
    }

    #[inline(always)]
    fn second_half(&mut self, halfway: [Id; 9], level: u32) -> Result<Id, Pause> {
        let nodes = self.store.join(fourths(halfway), &mut self.local.batches)?;
        let quadrants = self.results(nodes, level - 1)?;
        let result =
            self.count().and_then(|()| Ok(self.store.join([quadrants], &mut self.local.batches)?[0]));
        result.inspect_err(|_| self.local.in_use.extend(nodes))
    }

    /// The middle half of each square of this level, as it is now.
    #[inline(never)]
    pub(super) fn middles(
        &mut self,
        squares: &[Quadrants; 9],
        level: u32,
        middles: &mut [Id; 9],
    ) -> Result<(), Full> {
        if level > BASE_LEVEL {
            *middles =
                self.store.join(squares.map(|square| self.store.middle(square)), &mut self.local.batches)?;
            return Ok(());
        }
        for (middle, &leaves) in middles.iter_mut().zip(squares) {
            *middle =
                self.store.leaf(&mut self.local.batches, |p| middle_of(&self.store.square(leaves, p)))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn advance_leaves(&mut self, leaves: Quadrants) -> Result<Id, Full> {
        let store = self.store;
        let mut advance = |planes: &mut [Square]| {
            self.kernel.advance_square(
                planes,
                self.step.base_generations,
                self.step.phase,
                &mut self.local.scratch,
            );
            store.leaf(&mut self.local.batches, |p| middle_of(&planes[p]))
        };
        if store.planes == 1 {
            return advance(&mut [store.square(leaves, 0)]);
        }
        let planes = &mut [[0; SQUARE_SIDE]; MAX_PLANES][..store.planes];
        planes.iter_mut().enumerate().for_each(|(p, plane)| *plane = store.square(leaves, p));
        advance(planes)
    }

    /// Counts a node, and now and then asks whether to stop.
    #[inline(always)]
    fn count(&mut self) -> Result<(), Pause> {
        self.local.computed += 1;
        if !self.local.computed.is_multiple_of(CHECK_INTERVAL) {
            return Ok(());
        }
        self.pause.get().map_or_else(|| self.watch.check().map_err(Pause::Halt), |&pause| Err(pause))
    }
}

impl Store {
    /// The quadrants of the middle half of a square of nodes.
    #[inline(always)]
    pub(super) fn middle(&self, square: Quadrants) -> Quadrants {
        std::array::from_fn(|q| self.quadrants(square[q])[3 - q])
    }

    /// One plane of four leaves.
    #[inline(always)]
    pub(super) fn square(&self, leaves: Quadrants, plane: usize) -> Square {
        let mut square = [0; SQUARE_SIDE];
        for (rows, pair) in square.chunks_exact_mut(LEAF_SIDE).zip(leaves.chunks_exact(2)) {
            let (west, east) = (self.plane(pair[0], plane), self.plane(pair[1], plane));
            for y in 0..LEAF_SIDE {
                rows[y] = u32::from(west[y]) | u32::from(east[y]) << LEAF_SIDE;
            }
        }
        square
    }
}

#[inline(always)]
pub(super) fn middle_of(square: &Square) -> Plane {
    std::array::from_fn(|y| (square[y + LEAF_SIDE / 2] >> (LEAF_SIDE / 2)) as u16)
}
