//! One thread's unfinished nodes: which can go on, and which wait for which.

use super::node::{EMPTY, Id};

/// Tasks this many levels above the lowest that is ready are left for later.
const LEVELS_IN_SIGHT: usize = 24;
/// With more tasks than this, only the lowest level goes on, which starts the fewest new ones.
const MANY_TASKS: usize = 1 << 15;

/// What a task does next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// First for four leaves: run the kernel.
    Leaves,
    /// First for a node that goes twice as far as its children: ask for its nine overlapping halves.
    Ninths,
    /// First for a node that goes only as far: take the middles of those nine as they are.
    Middles,
    /// With nine results, ask for the four squares that they make.
    Fourths,
    /// With four results, join them.
    Last,
    /// First for a pair of layers: choose between `Apart` and the two stages after it.
    Pair,
    /// Ask for the result of each layer alone.
    Apart,
    PairNinths,
    PairMiddles,
    PairFourths,
    PairLast,
    /// With the result of each layer, pair them.
    ApartLast,
    /// Another thread works on the node.
    Elsewhere,
}

pub(super) const STAGES: usize = Stage::Elsewhere as usize + 1;

/// A task's number times 16, plus a place in its `parts`. 0 is nobody, so task 0 is never used.
type Waiter = u32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Task {
    /// [`EMPTY`] while the task is not in use.
    pub(super) node: Id,
    pub(super) level: u32,
    pub(super) stage: Stage,
    /// The results that it asked for. A place that still waits holds the next waiter for the same task.
    pub(super) parts: [Id; 9],
    /// A bit for each such place.
    waiting: u16,
    first_waiter: Waiter,
}

const UNUSED: Task =
    Task { node: EMPTY, level: 0, stage: Stage::Elsewhere, parts: [EMPTY; 9], waiting: 0, first_waiter: 0 };

pub(super) struct TaskQueue {
    pub(super) tasks: Vec<Task>,
    unused: Vec<u32>,
    /// By level, the tasks that can go on.
    ready: Vec<Vec<u32>>,
    ready_count: usize,
    /// No lower level has a task that is ready.
    lowest: usize,
    /// The tasks at [`Stage::Elsewhere`].
    pub(super) elsewhere: Vec<u32>,
}

impl Default for TaskQueue {
    fn default() -> Self {
        Self {
            tasks: vec![UNUSED],
            unused: Vec::new(),
            ready: Vec::new(),
            ready_count: 0,
            lowest: 0,
            elsewhere: Vec::new(),
        }
    }
}

impl TaskQueue {
    pub(super) fn ready_count(&self) -> usize {
        self.ready_count
    }

    pub(super) fn is_empty(&self) -> bool {
        self.unused.len() + 1 == self.tasks.len()
    }

    /// Makes room for tasks up to this level.
    pub(super) fn reach(&mut self, level: u32) {
        self.ready.resize_with(self.ready.len().max(level as usize + 1), Vec::new);
    }

    /// The number that the next task will get.
    #[inline(always)]
    pub(super) fn next_number(&self) -> u32 {
        self.unused.last().copied().unwrap_or(self.tasks.len() as u32)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, node: Id, level: u32, stage: Stage) -> u32 {
        let number = self.unused.pop().unwrap_or_else(|| {
            self.tasks.push(UNUSED);
            self.tasks.len() as u32 - 1
        });
        self.tasks[number as usize] = Task { node, level, stage, ..UNUSED };
        if stage == Stage::Elsewhere {
            self.elsewhere.push(number);
        } else {
            self.make_ready(number);
        }
        number
    }

    #[inline(always)]
    pub(super) fn make_ready(&mut self, number: u32) {
        let level = self.tasks[number as usize].level as usize;
        self.ready[level].push(number);
        self.lowest = if self.ready_count == 0 { level } else { self.lowest.min(level) };
        self.ready_count += 1;
    }

    /// Makes one place of a task wait for the result of another.
    #[inline(always)]
    pub(super) fn wait(&mut self, number: u32, place: usize, awaited: u32) {
        let next =
            std::mem::replace(&mut self.tasks[awaited as usize].first_waiter, number << 4 | place as u32);
        let task = &mut self.tasks[number as usize];
        task.parts[place] = next;
        task.waiting |= 1 << place;
    }

    #[inline(always)]
    pub(super) fn make_ready_unless_waiting(&mut self, number: u32) {
        if self.tasks[number as usize].waiting == 0 {
            self.make_ready(number);
        }
    }

    /// Ends a task, and hands its result to all that wait for it.
    #[inline(always)]
    pub(super) fn finish(&mut self, number: u32, result: Id) {
        let finished = &mut self.tasks[number as usize];
        let mut waiter = finished.first_waiter;
        finished.node = EMPTY;
        self.unused.push(number);
        while waiter != 0 {
            let (number, place) = (waiter >> 4, waiter as usize % 16);
            let task = &mut self.tasks[number as usize];
            waiter = std::mem::replace(&mut task.parts[place], result);
            task.waiting &= !(1 << place);
            self.make_ready_unless_waiting(number);
        }
    }

    /// Sorts up to `most` ready tasks by stage. The lowest levels come first, which keeps the tasks few.
    pub(super) fn take_ready(&mut self, mut most: usize, by_stage: &mut [Vec<u32>; STAGES]) {
        most = most.min(self.ready_count);
        while most > 0 && self.ready[self.lowest].is_empty() {
            self.lowest += 1;
        }
        let levels = if self.tasks.len() - self.unused.len() > MANY_TASKS { 1 } else { LEVELS_IN_SIGHT };
        for ready in self.ready[self.lowest..].iter_mut().take(levels) {
            while most > 0
                && let Some(number) = ready.pop()
            {
                by_stage[self.tasks[number as usize].stage as usize].push(number);
                (most, self.ready_count) = (most - 1, self.ready_count - 1);
            }
            if most == 0 {
                break;
            }
        }
    }

    /// Gives up to `most` tasks that have not been started to another thread, highest levels first.
    pub(super) fn give_away(&mut self, most: usize, given: &mut Vec<(Id, u32)>) {
        for ready in self.ready[self.lowest..].iter_mut().take(LEVELS_IN_SIGHT).rev() {
            // Half of each level stays, so that both threads have large tasks left.
            let most = most.min(given.len() + ready.len().div_ceil(2));
            ready.retain(|&number| {
                let task = &mut self.tasks[number as usize];
                let goes =
                    given.len() < most && matches!(task.stage, Stage::Ninths | Stage::Middles | Stage::Pair);
                if goes {
                    given.push((task.node, task.level));
                    task.stage = Stage::Elsewhere;
                    self.elsewhere.push(number);
                    self.ready_count -= 1;
                }
                !goes
            });
        }
    }

    /// Every node and result that the tasks hold, for the collector to keep and renumber.
    pub(super) fn ids(&mut self) -> impl Iterator<Item = &mut Id> {
        self.tasks.iter_mut().filter(|task| task.node != EMPTY).flat_map(|task| {
            let waiting = task.waiting;
            let parts = task.parts.iter_mut().enumerate().filter(move |(place, _)| waiting >> place & 1 == 0);
            parts.map(|(_, id)| id).chain([&mut task.node])
        })
    }
}
