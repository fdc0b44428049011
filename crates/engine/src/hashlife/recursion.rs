//! The plain recursion, on one thread or a few.
//!
//! It takes a third of the instructions that tasks do, but has only the four or five look-ups of one node under way
//! at a time. That is the better bargain while the tables fit the cache, or where each result waits for the last.
//!
//! It makes no claims, and keeps nothing when it is stopped: the results are in the memos, so it soon finds its way
//! back.
//!
//! The threads of a *team* all start at the root. Each marks the nodes that it begins, and puts off those that it
//! finds marked. When only such are left, it goes into them too, and so finds whatever part of them is still free.
//! Nobody ever waits. At worst two work out the same small node, and get the same result.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

use lifeworks_kernel::Kernel;
use web_time::Instant;

use super::node::{BEGUN, EMPTY, Id, MEMO_WORD, NODE_WORDS, Quadrants, memo_of, pack, tag_of, unpack};
use super::squares::{fourths, ninths};
use super::store::Store;
use super::table::{Full, View};
use super::worker::{Local, Pause, Step};
use crate::control::{Deadline, Halt};

/// Any stack has room for a recursion from this level.
pub(super) const HIGHEST_LEVEL: u32 = 128;
/// A node takes a hundred times as long under some rules as under others, so the number between two looks at the
/// deadline follows the clock.
const FEWEST_BETWEEN_CHECKS: u32 = 8;
const MOST_BETWEEN_CHECKS: u32 = 512;
const TIME_BETWEEN_CHECKS: Duration = Duration::from_micros(100);
/// Nodes no further than this above the base level are too small to share.
const UNSHARED_LEVELS: u32 = 2;

/// A thread's place in its team.
#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub(super) number: usize,
    pub(super) team_size: usize,
    /// Set by the first that ends, for the others to follow.
    pub(super) outcome: &'a OnceLock<Result<Id, Pause>>,
}

pub(super) struct Recursion<'a> {
    nodes: View<'a, NODE_WORDS>,
    store: &'a Store,
    kernel: &'a Kernel,
    step: Step,
    full_tag: u32,
    base_level: u32,
    /// Up to this level, full results are worked out with no regard for other threads.
    unshared_level: u32,
    member: Member<'a>,
    local: &'a mut Local,
    deadline: Deadline<'a>,
    until_check: u32,
    last_check: Instant,
    /// Why it gave up, if not for a full table. One empty error for both keeps results in registers.
    halt: Option<Halt>,
}

/// Works with the team on the result of a node that no task has a claim on or under.
pub(super) fn take_part(
    (root, level): (Id, u32),
    store: &Store,
    kernel: &Kernel,
    step: Step,
    (local, member): (&mut Local, Member),
    deadline: Deadline,
) {
    let (full_tag, base_level) = (step.tag(0), store.base_level());
    // The empty square is then no special case.
    store.memo(EMPTY).store(memo_of(full_tag, EMPTY), Relaxed);
    local.inserter.shared = member.team_size > 1;
    let unshared_level = if local.inserter.shared { base_level + UNSHARED_LEVELS } else { HIGHEST_LEVEL };
    let mut recursion = Recursion {
        nodes: store.nodes.view(),
        store,
        kernel,
        step,
        full_tag,
        base_level,
        unshared_level: unshared_level.min(step.full_level),
        member,
        until_check: local.between_checks.max(FEWEST_BETWEEN_CHECKS),
        last_check: Instant::now(),
        local,
        deadline,
        halt: None,
    };
    let result = recursion.any_result(root, level);
    _ = member.outcome.set(result.map_err(|Full| recursion.halt.map_or(Pause::Full, Pause::Halt)));
}

impl Recursion<'_> {
    #[inline(always)]
    fn quadrants(&self, node: Id) -> Quadrants {
        unpack(self.nodes.record(node))
    }

    #[inline(always)]
    fn memo(&self, node: Id) -> u64 {
        self.nodes.record(node)[MEMO_WORD].load(Acquire)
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

    /// A node that another thread has finished meanwhile is not counted again.
    #[inline(always)]
    fn note_result(&mut self, node: Id, tag: u32, result: Id) {
        self.local.counts.nodes += u64::from(tag_of(self.memo(node)) != tag);
        self.nodes.record(node)[MEMO_WORD].store(memo_of(tag, result), Release);
    }

    #[inline(always)]
    fn finish(&mut self, node: Id, tag: u32, result: Id) -> Result<Id, Full> {
        self.note_result(node, tag, result);
        self.until_check -= 1;
        if self.until_check == 0 {
            self.check()?;
        }
        Ok(result)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Full> {
        let (now, nodes) = (Instant::now(), self.local.between_checks);
        let is_late = now - std::mem::replace(&mut self.last_check, now) > TIME_BETWEEN_CHECKS;
        let nodes = if is_late { nodes / 2 } else { 2 * nodes };
        self.local.between_checks = nodes.clamp(FEWEST_BETWEEN_CHECKS, MOST_BETWEEN_CHECKS);
        (self.until_check, self.halt) = (self.local.between_checks, self.deadline.check().err());
        if self.halt.is_some() || self.member.outcome.get().is_some() { Err(Full) } else { Ok(()) }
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
        nodes.iter().zip(&*leaves).for_each(|(&node, &leaf)| self.note_result(node, tag, leaf));
        Ok(())
    }

    fn middle_leaves(&mut self, squares: &[Quadrants], ids: &mut [Id], generations: u32) -> Result<(), Full> {
        self.local.middle_leaves(self.store, self.kernel, squares, ids, generations, self.step.parity)
    }

    /// The results of nodes above the base level, those that another thread has begun last.
    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Result<[Id; N], Full> {
        let (tag, mut results, mut missing, mut put_off) = (self.step.tag(level), [EMPTY; N], 0u32, 0u32);
        for place in 0..N {
            let memo = self.memo(nodes[place]);
            results[place] = memo as Id;
            missing |= u32::from((tag_of(memo) != tag) & (nodes[place] != EMPTY)) << place;
        }
        while missing != 0 {
            let choice = if missing == put_off { missing } else { missing & !put_off };
            // Every other member starts from the far corner, which keeps them apart for longer.
            let place =
                if self.member.number % 2 == 1 { choice.ilog2() } else { choice.trailing_zeros() } as usize;
            if missing == put_off || self.begin(nodes[place], tag) {
                results[place] = self.any_result(nodes[place], level)?;
                missing ^= 1 << place;
                put_off &= missing;
            } else {
                put_off |= 1 << place;
            }
        }
        Ok(results)
    }

    /// Marks a node, unless it has been begun or finished already.
    #[inline(always)]
    fn begin(&self, node: Id, tag: u32) -> bool {
        let if_new = |memo| (tag_of(memo) != tag && tag_of(memo) != BEGUN).then_some(memo_of(BEGUN, EMPTY));
        !self.local.inserter.shared
            || self.nodes.record(node)[MEMO_WORD].fetch_update(Relaxed, Relaxed, if_new).is_ok()
    }

    /// The result of a node of any level above the base.
    fn any_result(&mut self, node: Id, level: u32) -> Result<Id, Full> {
        if level <= self.unshared_level {
            return self.full_result(node, level);
        }
        let (memo, tag, store) = (self.memo(node), self.step.tag(level), self.store);
        if tag_of(memo) == tag || node == EMPTY {
            return Ok(memo as Id);
        }
        let is_above_base = level == self.base_level + 1;
        let mut nine = [EMPTY; 9];
        if level <= self.step.full_level {
            let halves = self.halves(node)?;
            nine = self.results(halves, level - 1)?;
        } else if is_above_base {
            self.middle_leaves(&ninths(store.sixteenths(node)), &mut nine, 0)?;
        } else {
            let mut middles = ninths(store.sixteenths(node));
            middles.iter_mut().for_each(|half| *half = store.middle(*half));
            nine = self.join(middles)?;
        }
        let squares = self.join(fourths(nine))?;
        let four = if is_above_base {
            self.base_results(squares, self.step.tag(self.base_level))?
        } else {
            self.results(squares, level - 1)?
        };
        let [result] = self.join([four])?;
        self.local.counts.above += u64::from(level > self.step.full_level);
        self.finish(node, tag, result)
    }
}
