//! One thread of a [`Walk`].

use std::sync::atomic::Ordering::Relaxed;

use lifeworks_engine::Halt;

use super::unsettled::Unsettled;
use super::{Arrival, Branch, Choice, Task, Walk, Walker};
use crate::solver::Turn;

const STEPS_BETWEEN_LOOKS: u64 = 128;

pub(super) struct Worker<'w, 'a> {
    walk: &'w Walk<'a>,
    walker: Box<dyn Walker + 'w>,
    path: Vec<Choice>,
    open: Vec<Branch>,
    /// The length of path at which it was found to lie in this part of the search.
    owned_from: Option<usize>,
    /// Used when every answer matters.
    unsettled: Unsettled,
    /// Forks up to this length of path may lead to an answer, even if this thread finds no more below them.
    fruitful: usize,
    reach: u32,
    state: Vec<u64>,
    choices: Vec<Choice>,
}

impl<'w, 'a> Worker<'w, 'a> {
    pub fn new(walk: &'w Walk<'a>) -> Self {
        Self {
            walk,
            walker: walk.tree.walker(walk.context),
            path: Vec::new(),
            open: Vec::new(),
            owned_from: (walk.context.part.count == 1).then_some(0),
            unsettled: Unsettled::default(),
            fruitful: 0,
            reach: walk.context.tally.reach(),
            state: vec![0; walk.tree.state_words()],
            choices: Vec::new(),
        }
    }

    /// Works on a task until it is done or the turn is over.
    pub fn follow(&mut self, task: Task, turn: &Turn) {
        let context = self.walk.context;
        self.retrace(task);
        let mut steps = 0;
        while let Some(Branch(depth, choice, share)) = self.open.pop() {
            self.back_to(depth as usize);
            let has_answered = self.step(choice, share);
            steps += 1;
            if steps % STEPS_BETWEEN_LOOKS != 0 && !has_answered {
                continue;
            }
            if (self.walker.bytes() + self.unsettled.bytes()) as u64
                > context.memory / 4 / context.thread_count as u64
            {
                context.tally.halt(Halt::OutOfMemory);
            }
            if turn.is_over() {
                break;
            }
            if self.walk.is_hungry.load(Relaxed) && self.open.len() > 1 {
                let gift = self.open.remove(0);
                self.fruitful = self.fruitful.max(gift.0 as usize);
                self.walk.put(Task { path: self.path[..gift.0 as usize].to_vec(), open: vec![gift] });
            }
        }
        context.tally.count_steps(steps);
        if let Some(&Branch(depth, ..)) = self.open.last() {
            let path = self.path[..depth as usize].to_vec();
            self.walk.put(Task { path, open: std::mem::take(&mut self.open) });
            self.fruitful = self.path.len();
        }
        self.back_to(0);
    }

    fn retrace(&mut self, task: Task) {
        self.open = task.open;
        for choice in task.path {
            self.list_choices();
            self.path.push(choice);
            // A better answer may have been found since it was last taken.
            if self.walker.take(choice) != Arrival::Fork {
                self.open.retain(|branch| (branch.0 as usize) < self.path.len());
                self.fruitful = self.path.len();
                return;
            }
            self.is_in_this_part();
            if self.walk.context.wants_every_answer && self.read_state().is_some() {
                self.unsettled.enter(self.path.len(), &self.state);
            }
        }
        self.list_choices();
        self.fruitful = self.path.len();
    }

    fn list_choices(&mut self) {
        self.choices.clear();
        self.walker.list_choices(&mut self.choices);
    }

    fn back_to(&mut self, depth: usize) {
        while self.path.len() > depth {
            let length = self.path.len();
            self.unsettled.leave(length, length <= self.fruitful, &self.walk.memo);
            self.owned_from.take_if(|from| *from == length);
            self.walker.undo();
            self.path.pop();
        }
        self.fruitful = self.fruitful.min(depth);
    }

    /// Whether it led to an answer.
    fn step(&mut self, choice: Choice, share: u32) -> bool {
        let tally = &self.walk.context.tally;
        self.path.push(choice);
        let arrival = self.walker.take(choice);
        if arrival == Arrival::DeadEnd || !self.is_in_this_part() {
            return false;
        }
        match arrival {
            Arrival::Fork => self.fork(share),
            Arrival::Answer => tally.offer(self.walker.cells()),
            Arrival::Beyond => self.walk.went_beyond.store(true, Relaxed),
            Arrival::Excluded | Arrival::DeadEnd => {}
        }
        if matches!(arrival, Arrival::Answer | Arrival::Excluded) {
            self.fruitful = self.path.len();
        }
        arrival == Arrival::Answer
    }

    fn fork(&mut self, share: u32) {
        if !self.is_worth_entering() {
            return;
        }
        let reach = self.walker.reach();
        if reach > self.reach {
            // Listing the cells takes time in proportion to the reach.
            self.reach = reach + reach / 128;
            self.walk.context.tally.offer_partial(reach, self.walker.cells());
        }
        self.list_choices();
        let (depth, share) = (self.path.len() as u32, share / self.choices.len().max(1) as u32);
        self.open.extend(self.choices.iter().rev().map(|&choice| Branch(depth, choice, share)));
    }

    /// False once it is known to be in another.
    fn is_in_this_part(&mut self) -> bool {
        let part = self.walk.context.part;
        if self.owned_from.is_none()
            && let Some(opening) = self.walker.opening()
        {
            self.owned_from =
                (opening % u64::from(part.count) == u64::from(part.index)).then_some(self.path.len());
            return self.owned_from.is_some();
        }
        true
    }

    /// The cost, if there is a state. A fork that is shared with other parts has none, as it is not searched whole.
    fn read_state(&mut self) -> Option<u32> {
        self.owned_from?;
        self.state.fill(0);
        self.walker.state(&mut self.state)
    }

    fn is_worth_entering(&mut self) -> bool {
        let Some(cost) = self.read_state() else { return true };
        if !self.walk.context.wants_every_answer {
            return self.walk.memo.insert(&self.state, cost);
        }
        if self.unsettled.is_loop(&self.state) {
            self.walk.context.tally.note_loop();
            return false;
        }
        let is_new = !self.walk.memo.contains(&self.state);
        if is_new {
            self.unsettled.enter(self.path.len(), &self.state);
        }
        is_new
    }
}
