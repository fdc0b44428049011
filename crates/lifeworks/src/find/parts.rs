//! A search whose parts are done elsewhere, and come back in any order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use lifeworks_search::Problem;
use lifeworks_search::listing::first_of_its_kind;
use serde_json::Value;

use super::checkpoint::Checkpoint;
use super::json::{from_json, to_json};
use super::plan::Plan;
use super::progress::{News, Progress};
use super::running::{State, cut_otherwise};
use super::{Find, FindError, Finder, Findings};
use crate::Halt;

const MOST_PARTS: u32 = 1 << 16;

/// Enough that a few dozen threads finish together, and that little is lost with a worker.
pub const DEFAULT_PARTS: u32 = 64;

/// The parts of one search, and what has come of them.
pub struct Parts {
    finder: Finder,
    plan: Plan,
    count: u32,
    done: BTreeMap<u32, Findings>,
    checkpoint: Checkpoint,
}

impl Parts {
    /// Cuts a search into `count` parts, and takes in those that its checkpoint has.
    pub fn new(finder: Finder, count: u32) -> Result<Self, FindError> {
        if !(1..=MOST_PARTS).contains(&count) || finder.request.part != (1, 1) {
            let cause = format!("a cluster does a whole search, in 1 to {MOST_PARTS} parts");
            return Err(FindError::Unsuitable(cause));
        }
        let plan = Plan::of(&finder.request)?;
        let (checkpoint, state) = Checkpoint::open(&finder)?;
        let done = match state {
            State::Unbegun => Some(BTreeMap::new()),
            State::Parts(saved_count, done) if saved_count == count => {
                done.iter().map(|(number, findings)| Some((*number, from_json(findings)?))).collect()
            }
            _ => None,
        };
        Ok(Self { finder, plan, count, done: done.ok_or_else(cut_otherwise)?, checkpoint })
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The numbers, from 1, of the parts that are still needed.
    pub fn missing(&self) -> Vec<u32> {
        if self.has_enough() {
            return Vec::new();
        }
        (1..=self.count).filter(|number| !self.done.contains_key(number)).collect()
    }

    /// Takes in a part's findings, as JSON. False if they are not that.
    pub fn add(&mut self, number: u32, findings: &Value) -> bool {
        let Some(findings) = from_json(findings).filter(|_| (1..=self.count).contains(&number)) else {
            return false;
        };
        self.done.insert(number, findings);
        self.checkpoint.save_if_due(|| self.state());
        let (done, found) = (self.done.len(), self.finds().len());
        let fraction = Some(done as f64 / f64::from(self.count));
        (self.finder.listener)(News::Progress(Progress { fraction, steps: (done as u64, "part"), found }));
        true
    }

    fn state(&self) -> State {
        let whole = self.done.iter().filter(|(_, findings)| findings.halt.is_none());
        State::Parts(self.count, whole.map(|(&number, findings)| (number, to_json(findings))).collect())
    }

    /// Whether only the best find is wanted, and if so whether that has the most cells.
    fn wants_most_cells(&self) -> Option<bool> {
        match &self.plan {
            Plan::Solve(Problem::Densest(_)) => Some(true),
            _ => self.finder.request.settings.fewest_cells.filter(|&fewest| fewest).map(|_| false),
        }
    }

    fn has_enough(&self) -> bool {
        self.wants_most_cells().is_none() && Some(self.finds().len()) == self.finder.request.most
    }

    /// The finds that are wanted, each once.
    fn finds(&self) -> Vec<&Find> {
        let all = self.done.values().flat_map(|findings| &findings.finds);
        let population = |find: &&Find| find.document.pattern().population();
        let most = self.finder.request.most.unwrap_or(usize::MAX);
        let (mut is_first, mut seen) = (first_of_its_kind(&self.finder.request.rule.0), HashSet::new());
        let is_new = |find: &&Find| match (&self.plan, &find.apgcode) {
            (Plan::Solve(Problem::Parent(_) | Problem::Completion(_)), _) => {
                seen.insert(format!("{:?}", find.document.pattern().cells(u64::MAX).ok()))
            }
            (_, Some(apgcode)) => seen.insert(apgcode.clone()),
            (_, None) => is_first(find.document.pattern()),
        };
        match self.wants_most_cells() {
            Some(true) => all.min_by_key(|find| Reverse(population(find))).into_iter().collect(),
            Some(false) => all.min_by_key(population).into_iter().collect(),
            None => all.filter(is_new).take(most).collect(),
        }
    }

    /// What the parts so far come to. `halt` is why the rest will not be done.
    pub fn findings(&self, halt: Halt) -> Findings {
        self.checkpoint.save(|| self.state());
        let finds: Vec<Find> = self.finds().into_iter().cloned().collect();
        let part_halt = self.done.values().find_map(|findings| findings.halt);
        let halt = (self.done.len() < self.count as usize)
            .then_some(halt)
            .or(part_halt)
            .filter(|_| !self.has_enough());
        let is_complete = halt.is_none() && !self.has_enough();
        let ruled_out = is_complete.then(|| self.ruled_out(&finds)).flatten();
        let method = self.done.values().next().map_or("", |findings| &findings.method);
        let partial =
            self.done.values().find_map(|findings| findings.partial.clone()).filter(|_| finds.is_empty());
        Findings { partial, ..Findings::new(finds, ruled_out, halt, method) }
    }

    /// What a part ruled out holds of them all, if it has the best find, or any where all are wanted, or there is none.
    fn ruled_out(&self, finds: &[Find]) -> Option<String> {
        let is_kept = |find: &Find| self.wants_most_cells().is_none() || find.document == finds[0].document;
        let speakers =
            self.done.iter().filter(|(_, part)| finds.is_empty() || part.finds.iter().any(is_kept));
        let of_whole = |(number, part): (&u32, &Findings)| {
            let subject = format!("part {number} of {} of the search has", self.count);
            Some(part.ruled_out.as_ref()?.replace(&subject, "there is"))
        };
        // The longest has every proviso.
        speakers.filter_map(of_whole).max_by_key(String::len)
    }
}
