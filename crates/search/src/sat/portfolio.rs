//! One solver of clauses on each thread, in search of one answer, all of them or the cheapest.
//!
//! The instances differ in their order of search, and between turns they swap the short clauses that they have
//! learnt. Those are also what a checkpoint keeps.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use lifeworks_engine::Halt;

use super::formula::{Formula, add_counter, add_demands};
use crate::model::{Clause, Literal, Model, Variable};
use crate::network::Network;
use crate::numbers::mix;
use crate::saved::Work;
use crate::solver::{Context, Solver, Status, Turn};
use crate::{Method, Part};

pub(crate) const LONGEST_LEMMA: usize = 8;
const MAX_LEMMAS: usize = 1 << 16;
/// Of a counter, for each of its inputs and outputs.
const COUNTER_BYTES: u64 = 100;

/// A solver that starts with a model's variables and blocks.
pub(crate) trait Instance: Formula + Send {
    /// Whether the clauses can be satisfied, unless the turn ends first.
    fn solve(&mut self, turn: &Turn) -> Option<bool>;
    /// In the answer that was just found.
    fn is_true(&self, variable: Variable) -> bool;
    fn decisions(&self) -> u64;
    /// The clauses of up to [`LONGEST_LEMMA`] literals that it has learnt since the last call.
    fn take_lemmas(&mut self) -> Vec<Clause>;
    /// About what it needs.
    fn bytes(&self) -> u64;
}

pub(crate) struct Setup<'a> {
    pub network: &'a Network<'a>,
    /// 0 for the usual order.
    pub seed: u64,
    /// Which of the portfolio it is.
    pub number: usize,
    pub memory: u64,
}

pub(crate) type NewInstance = for<'a> fn(Setup<'a>) -> Box<dyn Instance + 'a>;

struct Member<'a> {
    instance: Box<dyn Instance + 'a>,
    /// How many of the shared lemmas it has had.
    lemmas: usize,
    /// Literal `n` says that the cost is more than `n`.
    counter: Option<Vec<Literal>>,
}

pub(crate) struct Portfolio<'a> {
    method: Method,
    new_instance: NewInstance,
    network: &'a Network<'a>,
    context: &'a Context<'a>,
    /// Empty until the first turn.
    members: Vec<Mutex<Member<'a>>>,
    lemmas: Vec<Clause>,
}

/// Some variables from the middle are read as a number, and each part has its share of the values.
fn keep_to_part(formula: &mut dyn Formula, model: &Model, part: Part) {
    const MAX_DIGITS: u32 = 16;
    let digits =
        if part.count == 1 { 0 } else { (part.count.ilog2() + 4).min(MAX_DIGITS).min(model.choices - 1) };
    let first = (model.choices - digits).div_ceil(2);
    for value in
        (0..1 << digits).filter(|&value| mix(0, value) % u64::from(part.count) != u64::from(part.index))
    {
        let other: Clause =
            (0..digits).map(|digit| Literal::new(first + digit, value >> digit & 1 == 0)).collect();
        formula.add_clause(&other);
    }
}

impl<'a> Portfolio<'a> {
    pub fn new(
        method: Method,
        new_instance: NewInstance,
        network: &'a Network<'a>,
        context: &'a Context<'a>,
        work: &Work,
    ) -> Self {
        let lemmas = work.lemmas.iter().map(|codes| codes.iter().copied().map(Literal).collect()).collect();
        Self { method, new_instance, network, context, members: Vec::new(), lemmas }
    }

    /// As many as there are threads and memory for, and at least one.
    fn enrol(&mut self) {
        let Self { network, context, .. } = *self;
        let mut bytes = 0;
        for number in 0..context.thread_count {
            let seed =
                if context.order == 0 && number == 0 { 0 } else { mix(mix(0, context.order), number as u64) };
            let memory = context.memory / context.thread_count as u64;
            let mut instance = (self.new_instance)(Setup { network, seed, number, memory });
            bytes += 2 * instance.bytes();
            if number > 0 && bytes > context.memory {
                break;
            }
            add_demands(&mut *instance, network.model);
            keep_to_part(&mut *instance, network.model, context.part);
            self.members.push(Mutex::new(Member { instance, lemmas: 0, counter: None }));
        }
    }

    /// Whether it has shown that there are no more answers.
    fn run(&self, member: &mut Member, turn: &Turn) -> Result<bool, Halt> {
        let (model, tally) = (self.network.model, &self.context.tally);
        let Member { instance, lemmas, counter } = member;
        let memory = self.context.memory / self.members.len() as u64;
        self.lemmas[*lemmas..].iter().for_each(|lemma| instance.add_clause(lemma));
        *lemmas = self.lemmas.len();
        loop {
            let limit = (tally.cost_to_beat() != u32::MAX).then(|| tally.cost_to_beat() as usize);
            let counted = limit.filter(|_| counter.is_none()).unwrap_or(0);
            if instance.bytes() + COUNTER_BYTES * model.costs.len() as u64 * counted as u64 > memory {
                return Err(Halt::OutOfMemory);
            }
            if let Some(limit) = limit {
                let counter =
                    counter.get_or_insert_with(|| add_counter(&mut **instance, &model.costs, limit.max(1)));
                instance.add_clause(limit.checked_sub(1).map(|count| !counter[count]).as_slice());
            }
            let decisions = instance.decisions();
            let verdict = instance.solve(turn);
            tally.count_steps(instance.decisions() - decisions);
            if verdict != Some(true) {
                return Ok(verdict.is_some());
            }
            tally.offer(model.cells_where(&|variable| instance.is_true(variable)));
            let changes =
                model.cells.iter().map(|&(_, variable)| Literal::new(variable, !instance.is_true(variable)));
            let another: Clause = changes.collect();
            instance.add_clause(&another);
            if turn.is_over() {
                return Ok(false);
            }
        }
    }
}

impl Solver for Portfolio<'_> {
    fn method(&self) -> Method {
        self.method
    }

    fn work(&mut self, turn: &Turn) -> Status {
        if self.members.is_empty() {
            self.enrol();
        }
        let (taken, out_of_memory) = (AtomicUsize::new(0), AtomicUsize::new(0));
        self.context.threads.on_each_thread(|| {
            let Some(member) = self.members.get(taken.fetch_add(1, Relaxed)) else { return };
            match self.run(&mut member.lock().unwrap_or_else(PoisonError::into_inner), turn) {
                Ok(true) => turn.is_decided.store(true, Relaxed),
                Ok(false) => {}
                Err(_) => drop(out_of_memory.fetch_add(1, Relaxed)),
            }
        });
        // Other variables mean different things to each instance.
        let is_shared =
            |lemma: &Clause| lemma.iter().all(|literal| literal.variable() < self.network.model.variables);
        for member in &mut self.members {
            let learnt = member.get_mut().unwrap_or_else(PoisonError::into_inner).instance.take_lemmas();
            self.lemmas.extend(
                learnt.into_iter().filter(is_shared).take(MAX_LEMMAS.saturating_sub(self.lemmas.len())),
            );
        }
        match (turn.is_decided.load(Relaxed), out_of_memory.into_inner() > 0) {
            (true, _) => Status::Complete,
            (false, true) => Status::OutOfMemory,
            (false, false) => Status::Paused,
        }
    }

    fn save(&self, work: &mut Work) {
        work.lemmas =
            self.lemmas.iter().map(|lemma| lemma.iter().map(|literal| literal.0).collect()).collect();
    }

    fn fraction(&self) -> Option<f64> {
        None
    }
}
