//! Search by a SAT solver, batsat, with one instance on each thread.
//!
//! The instances differ in their order of search, and between turns they swap the short clauses that they have
//! learnt. Those are also what a checkpoint keeps.

mod dimacs;
mod formula;

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};
use lifeworks_engine::Halt;

pub use self::dimacs::dimacs;
use self::formula::{Formula, add_block, add_counter, add_demands};
use crate::local_rule::{LocalRule, SLOTS};
use crate::model::{Clause, Literal, Model, Variable};
use crate::numbers::mix;
use crate::saved::Work;
use crate::solver::{Context, Solver, Status, Turn};
use crate::{Method, Part, SearchError};

/// With its share of those that are learnt.
const BYTES_PER_CLAUSE: u64 = 120;
const LONGEST_LEMMA: usize = 8;
const MAX_LEMMAS: usize = 1 << 16;

pub(crate) struct Portfolio<'a> {
    model: &'a Model,
    context: &'a Context<'a>,
    /// Empty until the first turn.
    instances: Vec<Mutex<Instance>>,
    conflicts: Vec<[u8; SLOTS]>,
    /// The clauses that fit in one instance's share of the memory.
    room: u64,
    count: usize,
    lemmas: Vec<Clause>,
}

impl<'a> Portfolio<'a> {
    pub fn new(
        model: &'a Model,
        rule: &LocalRule,
        context: &'a Context<'a>,
        work: &Work,
    ) -> Result<Self, SearchError> {
        let conflicts = rule.least_conflicts();
        let bytes = BYTES_PER_CLAUSE
            * (model.blocks.len() as u64 * conflicts.len() as u64 + model.clauses.len() as u64);
        let count = (context.memory / bytes.max(1)).min(context.thread_count as u64);
        if count == 0 {
            let megabytes = bytes.div_ceil(1 << 20);
            let cause =
                format!("its formula needs about {megabytes} MB, which is more than the memory allowed");
            return Err(SearchError::TooLarge(format!("the search is too large to state: {cause}")));
        }
        let lemmas = work.lemmas.iter().map(|codes| codes.iter().copied().map(Literal).collect()).collect();
        let room = context.memory / count / BYTES_PER_CLAUSE;
        Ok(Self { model, context, instances: Vec::new(), conflicts, room, count: count as usize, lemmas })
    }

    /// Whether it has shown that there are no more answers.
    fn run(&self, instance: &mut Instance, turn: &Turn) -> bool {
        let Self { model, context, .. } = self;
        for block in &model.blocks[instance.blocks..] {
            add_block(instance, block, &self.conflicts);
            instance.blocks += 1;
            if instance.blocks.is_multiple_of(256) && turn.is_over() {
                return false;
            }
        }
        self.lemmas[instance.lemmas..].iter().for_each(|lemma| instance.add_clause(lemma));
        instance.lemmas = self.lemmas.len();
        instance.solver.cb_mut().turn = Some(turn.clone());
        loop {
            let cost_to_beat = context.tally.cost_to_beat();
            if cost_to_beat != u32::MAX
                && !instance.bound_cost(&model.costs, cost_to_beat as usize, self.room)
            {
                context.tally.halt(Halt::OutOfMemory);
                return false;
            }
            let decisions = instance.solver.num_decisions();
            let verdict = instance.solver.solve_limited(&[]);
            context.tally.count_steps(instance.solver.num_decisions() - decisions);
            if verdict != lbool::TRUE {
                return verdict == lbool::FALSE;
            }
            let is_true =
                |variable: Variable| instance.solver.value_var(Var::unsafe_from_idx(variable)) == lbool::TRUE;
            context.tally.offer(model.cells_where(&is_true));
            let another: Clause =
                model.cells.iter().map(|&(_, variable)| Literal::new(variable, !is_true(variable))).collect();
            instance.add_clause(&another);
            if turn.is_over() {
                return false;
            }
        }
    }
}

impl Solver for Portfolio<'_> {
    fn method(&self) -> Method {
        Method::Sat
    }

    fn work(&mut self, turn: &Turn) -> Status {
        for index in self.instances.len()..self.count {
            self.instances.push(Mutex::new(Instance::new(self.model, self.context, index as u64)));
        }
        let taken = AtomicUsize::new(0);
        self.context.threads.on_each_thread(|| {
            if let Some(instance) = self.instances.get(taken.fetch_add(1, Relaxed))
                && self.run(&mut instance.lock().unwrap_or_else(PoisonError::into_inner), turn)
            {
                turn.is_decided.store(true, Relaxed);
            }
        });
        for instance in &mut self.instances {
            let learnt =
                &mut instance.get_mut().unwrap_or_else(PoisonError::into_inner).solver.cb_mut().lemmas;
            self.lemmas.extend(learnt.drain(..).take(MAX_LEMMAS.saturating_sub(self.lemmas.len())));
        }
        if turn.is_decided.load(Relaxed) { Status::Complete } else { Status::Paused }
    }

    fn save(&self, work: &mut Work) {
        work.lemmas =
            self.lemmas.iter().map(|lemma| lemma.iter().map(|literal| literal.0).collect()).collect();
    }

    fn fraction(&self) -> Option<f64> {
        None
    }
}

/// What batsat calls back.
struct Watcher {
    turn: Option<Turn>,
    calls: Cell<u32>,
    /// Those of the model, which mean the same in every instance.
    variables: u32,
    lemmas: Vec<Clause>,
}

impl Callbacks for Watcher {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        if clause.len() <= LONGEST_LEMMA && clause.iter().all(|literal| literal.var().idx() < self.variables)
        {
            self.lemmas.push(
                clause.iter().map(|literal| Literal::new(literal.var().idx(), literal.sign())).collect(),
            );
        }
    }

    fn stop(&self) -> bool {
        // The clock is read at every 64th call, and the answer must hold once it is yes.
        let must_look = self.calls.get().is_multiple_of(64);
        let is_over = must_look && self.turn.as_ref().is_some_and(Turn::is_over);
        self.calls.set(self.calls.get().wrapping_add(u32::from(!is_over)));
        is_over
    }
}

struct Instance {
    solver: batsat::Solver<Watcher>,
    /// How many of the model's blocks, and of the shared lemmas, it has been given.
    blocks: usize,
    lemmas: usize,
    /// Literal `n` says that the cost is more than `n`.
    counter: Option<Vec<Literal>>,
    clause: Vec<Lit>,
}

impl Instance {
    fn new(model: &Model, context: &Context, index: u64) -> Self {
        let seed = mix(context.order, index) >> 34;
        let is_shuffled = context.order != 0 || index != 0;
        let options =
            SolverOpts { random_seed: seed as f64 + 1.0, rnd_init_act: is_shuffled, ..SolverOpts::default() };
        let watcher =
            Watcher { turn: None, calls: Cell::new(1), variables: model.variables, lemmas: Vec::new() };
        let solver = batsat::Solver::new(options, watcher);
        let mut instance = Self { solver, blocks: 0, lemmas: 0, counter: None, clause: Vec::new() };
        for _ in 0..model.variables {
            instance.new_variable();
        }
        add_demands(&mut instance, model);
        instance.keep_to_part(model, context.part);
        instance
    }

    /// Some variables from the middle are read as a number, and each part has every so many of its values.
    fn keep_to_part(&mut self, model: &Model, part: Part) {
        const MAX_DIGITS: u32 = 16;
        let digits =
            if part.count == 1 { 0 } else { (part.count.ilog2() + 4).min(MAX_DIGITS).min(model.choices - 1) };
        let first = (model.choices - digits).div_ceil(2);
        for value in
            (0..1 << digits).filter(|&value| mix(0, value) % u64::from(part.count) != u64::from(part.index))
        {
            let other: Clause =
                (0..digits).map(|digit| Literal::new(first + digit, value >> digit & 1 == 0)).collect();
            self.add_clause(&other);
        }
    }

    /// Demands that fewer than `limit` of the costs are true. False if the counter would not fit in `room` clauses.
    fn bound_cost(&mut self, costs: &[Literal], limit: usize, room: u64) -> bool {
        if self.counter.is_none() {
            if self.solver.num_clauses() + 2 * costs.len() as u64 * limit as u64 > room {
                return false;
            }
            self.counter = Some(add_counter(self, costs, limit.max(1)));
        }
        let too_many =
            self.counter.as_ref().zip(limit.checked_sub(1)).map(|(counter, count)| !counter[count]);
        self.add_clause(too_many.as_slice());
        true
    }
}

impl Formula for Instance {
    fn new_variable(&mut self) -> Variable {
        self.solver.new_var_default().idx()
    }

    fn add_clause(&mut self, clause: &[Literal]) {
        self.clause.clear();
        self.clause.extend(
            clause.iter().map(|literal| Lit::new(Var::unsafe_from_idx(literal.variable()), literal.value())),
        );
        self.solver.add_clause_reuse(&mut self.clause);
    }
}
