//! Runs a search: chooses its methods, gives them turns, and says what came of it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use lifeworks_engine::{Control, Halt, ThreadPool, check, default_memory, threads_for_soups};
use lifeworks_format::numbers::{counted, grouped};
use web_time::Instant;

use crate::learning::Learner;
use crate::model::{Goal, Model, build};
use crate::network::Network;
use crate::questions::Question;
use crate::sat::{NewInstance, Portfolio};
use crate::saved::Work;
use crate::solver::{Context, Solver, Status, Turn};
use crate::tally::Tally;
use crate::walk::Walk;
use crate::{Answers, Method, Options, Outcome, Progress, Saved, SearchError, Verdict};

/// The first method's first turn. Turns double from here, so that a small problem meets only the one method.
const FIRST_TURN: Duration = Duration::from_millis(100);
const LONGEST_TURN: Duration = Duration::from_millis(400);
/// A second method is insurance, and has turns this many times shorter.
const INSURANCE: u32 = 8;

/// A variable is a cell in a generation and a state. No method gets anywhere with more.
const MAX_VARIABLES: u64 = 1 << 20;
/// About what one takes in a model and its index, and then for each thread.
const BYTES_PER_VARIABLE: u64 = 600;
const BYTES_PER_VARIABLE_AND_THREAD: u64 = 60;

/// The bytes that a model takes, or a refusal.
pub(crate) fn model_bytes(
    question: &dyn Question,
    doublings: u32,
    threads: usize,
    memory: u64,
) -> Result<u64, SearchError> {
    let variables = question.sites(doublings).saturating_mul(question.rule().local.states as u64 - 1);
    let bytes = variables.saturating_mul(BYTES_PER_VARIABLE + threads as u64 * BYTES_PER_VARIABLE_AND_THREAD);
    let cause = if variables > MAX_VARIABLES {
        let [variables, limit] = [variables, MAX_VARIABLES].map(grouped);
        format!("its generations have {variables} cells and states to decide, and the limit is {limit}")
    } else if bytes > memory / 2 {
        format!("it needs about {} MB, which is more than the memory allowed", (2 * bytes).div_ceil(1 << 20))
    } else {
        return Ok(bytes);
    };
    Err(SearchError::TooLarge(format!("the search is too large to state: {cause}")))
}

/// The likelier first.
fn methods_for(
    question: &dyn Question,
    has_sat: bool,
    options: &Options,
) -> Result<Vec<Method>, SearchError> {
    let asked_for = options
        .method
        .map(|method| if method == Method::Sat && !has_sat { Method::Learning } else { method });
    let mut methods = question.methods(asked_for)?;
    // Each method cuts a search into parts in its own way.
    methods.truncate(if options.part.count > 1 { 1 } else { 2 });
    Ok(methods)
}

/// Without `sat`, that solver is not linked, and learning stands in for it.
pub(crate) fn run(
    question: &dyn Question,
    sat: Option<NewInstance>,
    options: &Options,
    control: &Control,
) -> Result<Outcome, SearchError> {
    let part = options.part;
    if part.index >= part.count {
        return Err(SearchError::Problem(format!(
            "there is no part {} of {}",
            u64::from(part.index) + 1,
            part.count
        )));
    }
    let is_optimising = question.goal() != Goal::Any;
    let wanted = match options.answers {
        Answers::AtMost(0) => return Err(SearchError::Problem("at least one answer must be wanted".into())),
        _ if is_optimising => usize::MAX,
        Answers::First => 1,
        Answers::AtMost(count) => count,
        Answers::All => usize::MAX,
    };
    let methods = methods_for(question, sat.is_some(), options)?;
    let Saved { results, work } = options.resume.clone().unwrap_or_default();

    let memory = options.resources.memory.unwrap_or_else(default_memory);
    let thread_count = threads_for_soups(options.resources);
    let fixed = if methods[0] == Method::Rows { 0 } else { model_bytes(question, 0, thread_count, memory)? };
    let context = Context {
        tally: Tally::new(question, wanted, memory / 4, results),
        threads: ThreadPool::new(thread_count),
        thread_count,
        memory: (memory - fixed) / methods.len() as u64,
        part,
        order: options.order,
        wants_every_answer: !is_optimising && wanted > 1 || question.has_exclusions(),
    };
    let method = methods[0];
    let mut run = Run {
        question,
        sat,
        options,
        control,
        context: &context,
        memory,
        method,
        is_at_full_width: false,
        work,
        last_saved: Instant::now(),
    };
    let narrower = if wanted == 1 { question.narrower() } else { Vec::new() };
    let widths: Vec<&dyn Question> = narrower.iter().map(AsRef::as_ref).chain([question]).collect();
    let is_complete = run.through_widths(&widths)?;
    run.outcome(is_complete)
}

struct Run<'a> {
    question: &'a dyn Question,
    sat: Option<NewInstance>,
    options: &'a Options,
    control: &'a Control,
    context: &'a Context<'a>,
    memory: u64,
    is_at_full_width: bool,
    /// The method that had the last turn.
    method: Method,
    work: Work,
    last_saved: Instant,
}

impl Run<'_> {
    fn must_stop(&self) -> bool {
        let tally = &self.context.tally;
        if let Err(halt) = check(self.control) {
            tally.halt(halt);
        }
        tally.is_cut_short.load(Relaxed)
    }

    /// Whether the search is complete.
    fn through_widths(&mut self, questions: &[&dyn Question]) -> Result<bool, SearchError> {
        for (index, &question) in questions.iter().enumerate().skip(self.work.widenings as usize) {
            self.is_at_full_width = index + 1 == questions.len();
            if !self.through_stages(question, &methods_for(question, self.sat.is_some(), self.options)?) {
                return Ok(false);
            }
            self.work = Work { widenings: index as u32 + 1, ..Work::default() };
            // Each question measures reach in its own way.
            self.context.tally.record().results.reach = 0;
            if !self.is_at_full_width && self.must_stop() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn through_stages(&mut self, question: &dyn Question, methods: &[Method]) -> bool {
        while (self.work.stage as usize) < question.stages() {
            let Work { widenings, stage, doublings, .. } = self.work;
            if self.context.tally.is_satisfied() {
                return false;
            }
            let model = if methods[0] == Method::Rows {
                Model::default()
            } else if model_bytes(question, doublings, self.context.thread_count, self.memory).is_ok() {
                build(question.spacetime(stage as usize, doublings), &question.rule().local)
            } else {
                self.context.tally.halt(Halt::OutOfMemory);
                return false;
            };
            self.work = match self.take_turns(question, methods, &model) {
                Status::Paused | Status::OutOfMemory => return false,
                Status::Complete => Work { widenings, stage: stage + 1, ..Work::default() },
                Status::NeedsLength => Work { widenings, stage, doublings: doublings + 1, ..Work::default() },
            };
            if (self.work.stage as usize) < question.stages() && self.must_stop() {
                return false;
            }
        }
        true
    }

    fn take_turns(&mut self, question: &dyn Question, methods: &[Method], model: &Model) -> Status {
        let context = self.context;
        let network = Network::new(model, &question.rule().local);
        let mut solvers: Vec<Box<dyn Solver>> = Vec::new();
        for &method in methods {
            let walk = |tree| Box::new(Walk::new(tree, context, &self.work)) as Box<dyn Solver>;
            let portfolio =
                |new| Box::new(Portfolio::new(method, new, &network, context, &self.work)) as Box<dyn Solver>;
            solvers.extend(match method {
                Method::Rows => question.rows().map(walk),
                Method::Backtracking => Some(walk(Box::new(&network))),
                Method::Learning => Some(portfolio(Learner::instance)),
                Method::Sat => self.sat.map(portfolio),
            });
        }
        let mut length = FIRST_TURN;
        loop {
            for index in 0..solvers.len() {
                let end = Instant::now() + if index == 0 { length } else { length / INSURANCE };
                let turn = Turn {
                    end,
                    control: self.control.clone(),
                    is_cut_short: context.tally.is_cut_short.clone(),
                    is_decided: Arc::default(),
                };
                self.method = solvers[index].method();
                let status = solvers[index].work(&turn);
                match status {
                    Status::Complete | Status::NeedsLength => return status,
                    // The other method may yet do without it.
                    Status::OutOfMemory if solvers.len() > 1 => {
                        solvers.remove(index);
                        break;
                    }
                    Status::OutOfMemory => context.tally.halt(Halt::OutOfMemory),
                    Status::Paused => {}
                }
                if self.must_stop() {
                    solvers.iter().for_each(|solver| solver.save(&mut self.work));
                    return Status::Paused;
                }
            }
            self.report(&solvers);
            length = LONGEST_TURN.min(2 * length);
        }
    }

    fn saved(&self) -> Saved {
        Saved { results: self.context.tally.record().results.clone(), work: self.work.clone() }
    }

    fn report(&mut self, solvers: &[Box<dyn Solver + '_>]) {
        if let Some(listener) = &self.options.on_progress {
            let record = self.context.tally.record();
            let partial = &record.results.partial;
            let progress = Progress {
                method: solvers[0].method(),
                steps: record.results.steps,
                fraction: solvers[0]
                    .fraction()
                    .filter(|_| self.is_at_full_width)
                    .map(|done| (f64::from(self.work.stage) + done) / self.question.stages() as f64),
                found: record.finds.len(),
                partial: (!partial.is_empty()).then(|| self.question.pattern(partial)),
            };
            drop(record);
            listener(&progress);
        }
        if let Some((interval, listener)) = &self.options.on_checkpoint
            && self.last_saved.elapsed() >= *interval
        {
            solvers.iter().for_each(|solver| solver.save(&mut self.work));
            listener(&self.saved());
            self.last_saved = Instant::now();
        }
    }

    /// What a complete search has shown, given the cells of its last find.
    fn ruled_out(&self, population: Option<usize>, has_loops: bool) -> String {
        let (question, part) = (self.question, self.options.part);
        let subject = match part.count {
            1 => "there is".to_owned(),
            count => format!("part {} of {count} of the search has", part.index + 1),
        };
        let (other, bound) = match (population, question.goal()) {
            (None, _) => ("", String::new()),
            (Some(_), Goal::Any) => (" other", String::new()),
            (Some(cells), Goal::FewestCells) => ("", format!(", with fewer than {}", counted(cells, "cell"))),
            (Some(cells), Goal::MostCells) => ("", format!(", with more than {}", counted(cells, "cell"))),
        };
        let may_stretch = has_loops && (population.is_some() || question.has_exclusions());
        let stretched = if may_stretch {
            ", unless it is one of those made longer by a section that can repeat"
        } else {
            ""
        };
        format!("In {} {subject} no{other} {}{bound}{stretched}.", question.rule().rule, question.sought())
    }

    fn outcome(&self, is_complete: bool) -> Result<Outcome, SearchError> {
        let is_settled = is_complete || self.context.tally.is_satisfied();
        let saved = (!is_settled).then(|| self.saved());
        // Once enough answers are in, later ones are dropped, so nothing can be said of the rest.
        let is_proof = is_complete && !self.context.tally.is_satisfied();
        let record = std::mem::take(&mut *self.context.tally.record());
        if let Some(error) = record.error {
            return Err(error);
        }
        let results = record.results;
        let verdict = match (record.finds.is_empty(), is_complete) {
            (false, _) => Verdict::Found,
            (true, true) => Verdict::None,
            (true, false) => Verdict::Unknown,
        };
        let has_partial = verdict == Verdict::Unknown && !results.partial.is_empty();
        Ok(Outcome {
            verdict,
            finds: record.finds,
            ruled_out: is_proof
                .then(|| self.ruled_out(results.finds.last().map(Vec::len), results.has_loops)),
            halt: record.halt.filter(|_| !is_settled),
            partial: has_partial.then(|| self.question.pattern(&results.partial)),
            saved,
            method: self.method,
            steps: results.steps,
        })
    }
}
