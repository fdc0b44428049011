//! The plain recursion, on one thread.
//!
//! It takes a third of the instructions that tasks do, but has only the four or five look-ups of one node under way
//! at a time. That is the better bargain while the tables fit the cache, or where each result waits for the last.
//!
//! It makes no claims, and keeps nothing when it is stopped: the results are in the memos, so it soon finds its way
//! back.

use std::sync::atomic::Ordering::Relaxed;

use lifeworks_kernel::Kernel;

use super::node::{EMPTY, Id, MEMO_WORD, NODE_WORDS, Quadrants, memo_of, pack, tag_of, unpack};
use super::squares::{fourths, ninths};
use super::store::Store;
use super::table::{Full, View};
use super::worker::{Local, Pause, Step};
use crate::control::{Deadline, Halt};

/// Any stack has room for a recursion from this level.
pub(super) const HIGHEST_LEVEL: u32 = 128;
const NODES_BETWEEN_CHECKS: u32 = 512;

pub(super) struct Recursion<'a> {
    nodes: View<'a, NODE_WORDS>,
    store: &'a Store,
    kernel: &'a Kernel,
    step: Step,
    full_tag: u32,
    base_level: u32,
    local: &'a mut Local,
    deadline: Deadline<'a>,
    until_check: u32,
    /// Why it gave up, if not for a full table. One empty error for both keeps results in registers.
    halt: Option<Halt>,
}

/// Works out the result of a node that no task has a claim on or under.
pub(super) fn result(
    (root, level): (Id, u32),
    store: &Store,
    kernel: &Kernel,
    step: Step,
    local: &mut Local,
    deadline: Deadline,
) -> Result<Id, Pause> {
    let (nodes, full_tag, base_level) = (store.nodes.view(), step.tag(0), store.base_level());
    // The empty square is then no special case.
    store.memo(EMPTY).store(memo_of(full_tag, EMPTY), Relaxed);
    local.inserter.shared = false;
    let (until_check, halt) = (NODES_BETWEEN_CHECKS, None);
    let mut recursion =
        Recursion { nodes, store, kernel, step, full_tag, base_level, local, deadline, until_check, halt };
    recursion.any_result(root, level).map_err(|Full| recursion.halt.map_or(Pause::Full, Pause::Halt))
}

impl Recursion<'_> {
    #[inline(always)]
    fn quadrants(&self, node: Id) -> Quadrants {
        unpack(self.nodes.record(node))
    }

    #[inline(always)]
    fn memo(&self, node: Id) -> u64 {
        self.nodes.record(node)[MEMO_WORD].load(Relaxed)
    }

    /// The node of each square. All are guessed before any guess is tested, so that their cache misses overlap.
    #[inline(always)]
    fn join<const N: usize>(&mut self, squares: [Quadrants; N]) -> Result<[Id; N], Full> {
        let mut ids = [EMPTY; N];
        for place in 0..N {
            ids[place] = self.nodes.guess(pack(squares[place]));
        }
        for place in 0..N {
            let [north, south] = pack(squares[place]);
            if !self.nodes.holds(ids[place], [north, south]) {
                ids[place] = self.search(north, south)?;
            }
        }
        Ok(ids)
    }

    #[cold]
    #[inline(never)]
    fn search(&mut self, north: u64, south: u64) -> Result<Id, Full> {
        self.store.node_with_key([north, south], &mut self.local.inserter)
    }

    /// The nine overlapping halves of a node.
    #[inline(always)]
    fn halves(&mut self, node: Id) -> Result<[Id; 9], Full> {
        let [nw, ne, sw, se] = self.quadrants(node);
        let [_, north, _, west, middle, east, _, south, _] =
            ninths([self.quadrants(nw), self.quadrants(ne), self.quadrants(sw), self.quadrants(se)]);
        let [north, west, middle, east, south] = self.join([north, west, middle, east, south])?;
        Ok([nw, north, ne, west, middle, east, sw, south, se])
    }

    #[inline(always)]
    fn finish(&mut self, node: Id, tag: u32, result: Id) -> Result<Id, Full> {
        self.nodes.record(node)[MEMO_WORD].store(memo_of(tag, result), Relaxed);
        self.local.counts.nodes += 1;
        self.until_check -= 1;
        if self.until_check == 0 {
            self.check()?;
        }
        Ok(result)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Full> {
        (self.until_check, self.halt) = (NODES_BETWEEN_CHECKS, self.deadline.check().err());
        self.halt.map_or(Ok(()), |_| Err(Full))
    }

    /// The result of a node above the base level, and at most at the full level.
    #[inline(always)]
    fn full_result(&mut self, node: Id, level: u32) -> Result<Id, Full> {
        let memo = self.memo(node);
        if tag_of(memo) == self.full_tag {
            Ok(memo as Id)
        } else if level == self.base_level + 1 {
            self.work_out_above_base(node)
        } else {
            self.work_out(node, level)
        }
    }

    /// Written out, since the processor learns the habits of each of the thirteen apart.
    #[inline(never)]
    fn work_out(&mut self, node: Id, level: u32) -> Result<Id, Full> {
        let ([a, b, c, d, e, f, g, h, i], below) = (self.halves(node)?, level - 1);
        #[rustfmt::skip]
        let nine = [
            self.full_result(a, below)?, self.full_result(b, below)?, self.full_result(c, below)?,
            self.full_result(d, below)?, self.full_result(e, below)?, self.full_result(f, below)?,
            self.full_result(g, below)?, self.full_result(h, below)?, self.full_result(i, below)?,
        ];
        let [w, x, y, z] = self.join(fourths(nine))?;
        #[rustfmt::skip]
        let four = [
            self.full_result(w, below)?, self.full_result(x, below)?,
            self.full_result(y, below)?, self.full_result(z, below)?,
        ];
        let [result] = self.join([four])?;
        self.finish(node, self.full_tag, result)
    }

    #[inline(never)]
    fn work_out_above_base(&mut self, node: Id) -> Result<Id, Full> {
        let halves = self.halves(node)?;
        let nine = self.base_results(halves, self.full_tag)?;
        let squares = self.join(fourths(nine))?;
        let four = self.base_results(squares, self.full_tag)?;
        let [result] = self.join([four])?;
        self.finish(node, self.full_tag, result)
    }

    /// The results of nodes of four leaves. Those that are new go to the kernel together.
    #[inline(always)]
    fn base_results<const N: usize>(&mut self, nodes: [Id; N], tag: u32) -> Result<[Id; N], Full> {
        let (mut results, mut new, mut count) = ([EMPTY; N], [EMPTY; N], 0);
        for place in 0..N {
            let memo = self.memo(nodes[place]);
            (results[place], new[count]) = (memo as Id, nodes[place]);
            count += usize::from(tag_of(memo) != tag);
        }
        if count > 0 {
            self.advance_leaves(&new[..count], tag)?;
            for place in 0..N {
                results[place] = self.memo(nodes[place]) as Id;
            }
        }
        Ok(results)
    }

    #[inline(never)]
    fn advance_leaves(&mut self, nodes: &[Id], tag: u32) -> Result<(), Full> {
        let (mut squares, mut leaves) = ([[EMPTY; 4]; 9], [EMPTY; 9]);
        let (squares, leaves) = (&mut squares[..nodes.len()], &mut leaves[..nodes.len()]);
        squares.iter_mut().zip(nodes).for_each(|(square, &node)| *square = self.quadrants(node));
        self.middle_leaves(squares, leaves, self.step.base_generations)?;
        for (&node, &leaf) in nodes.iter().zip(&*leaves) {
            self.nodes.record(node)[MEMO_WORD].store(memo_of(tag, leaf), Relaxed);
        }
        self.local.counts.nodes += nodes.len() as u64;
        Ok(())
    }

    fn middle_leaves(&mut self, squares: &[Quadrants], ids: &mut [Id], generations: u32) -> Result<(), Full> {
        self.local.middle_leaves(self.store, self.kernel, squares, ids, generations, self.step.parity)
    }

    /// The result of a node of any level above the base.
    fn any_result(&mut self, node: Id, level: u32) -> Result<Id, Full> {
        if level <= self.step.full_level {
            return self.full_result(node, level);
        }
        let (memo, tag, store) = (self.memo(node), self.step.tag(level), self.store);
        if tag_of(memo) == tag || node == EMPTY {
            return Ok(memo as Id);
        }
        let halves = ninths(store.sixteenths(node));
        let four = if level == self.base_level + 1 {
            let mut middles = [EMPTY; 9];
            self.middle_leaves(&halves, &mut middles, 0)?;
            let squares = self.join(fourths(middles))?;
            self.base_results(squares, self.step.tag(self.base_level))?
        } else {
            let mut middles = halves;
            middles.iter_mut().for_each(|half| *half = store.middle(*half));
            let middles = self.join(middles)?;
            let mut four = self.join(fourths(middles))?;
            for node in &mut four {
                *node = self.any_result(*node, level - 1)?;
            }
            four
        };
        let [result] = self.join([four])?;
        self.local.counts.above += 1;
        self.finish(node, tag, result)
    }
}
