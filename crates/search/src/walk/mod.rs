//! Depth-first search of a tree of choices on every thread, for the row search and for backtracking.
//!
//! All that is left to do is a list of [`Task`]s, each a path from the root and the choices still open beside it. A
//! thread takes one and follows it, gives its shallowest choice away when another thread is idle, and puts the rest
//! back when the turn is over. That list is also the checkpoint.
//!
//! Many paths lead to the same *state*, which is all that the future depends on. If any one answer will do, a state
//! is entered only once. That also ends the loops of a strip, so that an endless search is a finite one. If every
//! answer matters, a state is skipped only when it is known to lead to none, or is already on the path.

mod memo;
mod unsettled;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use self::memo::Memo;
use crate::Method;
use crate::model::Cell;
use crate::saved::Work;
use crate::solver::{Context, Solver, Status, Turn};

pub(crate) type Choice = u16;

/// Where a choice leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// To more choices.
    Fork,
    Answer,
    /// Nowhere, as its state alone shows.
    DeadEnd,
    /// To an excluded ship. Another path to the same state may be worth following.
    Excluded,
    /// Past the end of the strip that was laid out.
    Beyond,
}

/// What the walkers of one search share.
pub(crate) trait Tree: Sync {
    fn method(&self) -> Method;
    /// The length of a state.
    fn state_words(&self) -> usize;
    /// A walker at the root.
    fn walker<'a>(&'a self, context: &'a Context) -> Box<dyn Walker + 'a>;
}

/// A place in a tree.
pub(crate) trait Walker {
    /// Adds the choices here, the most promising first. Any that was ever listed at this place can be taken.
    fn list_choices(&mut self, choices: &mut Vec<Choice>);
    /// The choices here must have been listed first.
    fn take(&mut self, choice: Choice) -> Arrival;
    /// Goes back on the last choice, wherever it led.
    fn undo(&mut self);
    /// If this fork is worth remembering, writes its state over zeros, and gives the cost so far.
    fn state(&self, words: &mut [u64]) -> Option<u32>;
    /// A hash of the first few cells, once they are decided. It says which part an answer belongs to.
    fn opening(&self) -> Option<u64>;
    /// How far it has got, in any unit.
    fn reach(&self) -> u32;
    /// Generation 0, as far as it is decided.
    fn cells(&self) -> Vec<Cell>;
    /// The memory that grows with the path.
    fn bytes(&self) -> usize;
}

/// A choice that has yet to be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Branch(
    /// How much of the path comes before it.
    pub u32,
    pub Choice,
    /// Its share of the whole tree, out of `u32::MAX`, if siblings were equal.
    pub u32,
);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub path: Vec<Choice>,
    /// The deepest last.
    pub open: Vec<Branch>,
}

#[derive(Default)]
struct Pool {
    tasks: Vec<Task>,
    /// The threads that have a task.
    busy: usize,
}

pub(crate) struct Walk<'a> {
    tree: Box<dyn Tree + 'a>,
    context: &'a Context<'a>,
    memo: Memo,
    pool: Mutex<Pool>,
    pool_changed: Condvar,
    /// A thread is waiting for a task.
    is_hungry: AtomicBool,
    went_beyond: AtomicBool,
}

impl<'a> Walk<'a> {
    pub fn new(tree: Box<dyn Tree + 'a>, context: &'a Context<'a>, work: &Work) -> Self {
        let tasks = work.tasks.clone().unwrap_or_else(|| {
            let mut choices = Vec::new();
            tree.walker(context).list_choices(&mut choices);
            let share = u32::MAX / choices.len().max(1) as u32;
            let open = choices.iter().rev().map(|&choice| Branch(0, choice, share)).collect();
            vec![Task { path: Vec::new(), open }]
        });
        Self {
            memo: Memo::new(tree.state_words(), context.memory / 2),
            tree,
            context,
            pool: Mutex::new(Pool { tasks, busy: 0 }),
            pool_changed: Condvar::new(),
            is_hungry: AtomicBool::new(false),
            went_beyond: AtomicBool::new(work.went_beyond),
        }
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a task. `None` when there is no more to do in this turn.
    fn next_task(&self, turn: &Turn, is_first: bool) -> Option<(Task, Busy<'_, 'a>)> {
        let mut pool = self.pool();
        // However short the turn, some work gets done.
        while is_first || !turn.is_over() {
            if let Some(task) = pool.tasks.pop() {
                pool.busy += 1;
                return Some((task, Busy(self)));
            }
            if pool.busy == 0 {
                break;
            }
            self.is_hungry.store(true, Relaxed);
            pool = self.pool_changed.wait(pool).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn put(&self, task: Task) {
        self.pool().tasks.push(task);
        self.is_hungry.store(false, Relaxed);
        self.pool_changed.notify_all();
    }
}

/// Counts a thread as busy, and wakes the others however it ends.
struct Busy<'w, 'a>(&'w Walk<'a>);

impl Drop for Busy<'_, '_> {
    fn drop(&mut self) {
        self.0.pool().busy -= 1;
        self.0.pool_changed.notify_all();
    }
}

impl Solver for Walk<'_> {
    fn method(&self) -> Method {
        self.tree.method()
    }

    fn work(&mut self, turn: &Turn) -> Status {
        let walk = &*self;
        self.context.threads.on_each_thread(|| {
            let mut worker = worker::Worker::new(walk);
            let mut is_first = true;
            while let Some((task, _busy)) = walk.next_task(turn, std::mem::take(&mut is_first)) {
                worker.follow(task, turn);
            }
        });
        match (self.pool().tasks.is_empty(), self.went_beyond.load(Relaxed)) {
            (false, _) => Status::Paused,
            (true, false) => Status::Complete,
            (true, true) => Status::NeedsLength,
        }
    }

    fn save(&self, work: &mut Work) {
        work.tasks = Some(self.pool().tasks.clone());
        work.went_beyond = self.went_beyond.load(Relaxed);
    }

    fn fraction(&self) -> Option<f64> {
        let pool = self.pool();
        let left: f64 = pool.tasks.iter().flat_map(|task| &task.open).map(|branch| f64::from(branch.2)).sum();
        Some((1.0 - left / f64::from(u32::MAX)).max(0.0))
    }
}
