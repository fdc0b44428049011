//! Searches that go through a list of cases: still lifes, collisions and catalysts.
//!
//! Each is cut into numbered tasks. Threads take them in turn, and their finds are put together in that order, so the
//! answer does not depend on the threads. A part of a search is every n-th task, and a search that was stopped goes on
//! from the first task that it had not finished.

pub(crate) mod field;
pub(crate) mod fleet;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use lifeworks_analysis::ash::{Classifier, Fate};
use lifeworks_engine::{
    Control, Halt, Resources, ThreadPool, Universe, check, default_memory, threads_for_soups,
};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use self::field::{Cell, Cells, Field, Table, pattern_of, small_cells};

/// About what a find takes by the time that it has been reported, and what each of its cells adds.
const BYTES_FOR_FIND: u64 = 2048;
const BYTES_FOR_CELL: u64 = 64;

/// A search that is cut into tasks.
pub trait Listing: Sync {
    /// The rule.
    fn rule(&self) -> &Rule;
    /// Exactly what is looked for, as a noun without its article.
    fn scope(&self) -> String;
    /// How many tasks there are.
    fn tasks(&self) -> usize;
    /// Does one, and has the bench keep what it finds.
    fn run(&self, task: usize, bench: &mut Bench) -> Result<(), Stop>;
}

/// Why a search was not begun.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// What was asked makes no sense.
    #[error("{0}")]
    Unsuitable(String),
    /// It is past a limit.
    #[error("{0}")]
    TooLarge(String),
    /// It was stopped while the tasks were being listed.
    #[error(transparent)]
    Halted(#[from] Halt),
}

/// One answer.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Listed {
    cells: Cells,
    /// For a reaction, an apgcode for each object that it leaves, in order.
    pub leaves: Option<Vec<String>>,
}

impl Listed {
    /// Its cells.
    pub fn pattern(&self) -> Pattern {
        pattern_of(&self.cells)
    }
}

/// How far a search has got. It is all that is needed to go on.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Standing {
    /// How many of the part's tasks are done.
    pub done: usize,
    /// What has been found, each once.
    pub finds: Vec<Listed>,
}

/// How much of a search to do, and with what.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// It ends with this many finds.
    pub most: usize,
    /// Which part, from 0, of how many.
    pub part: (usize, usize),
    /// The threads and the memory.
    pub resources: Resources,
}

/// Why a task ends early.
pub enum Stop {
    /// No more finds are wanted of it.
    Enough,
    /// It was stopped.
    Halted(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// Finds, each once whatever its position and orientation.
#[derive(Default)]
struct Distinct(FxHashSet<Cells>);

impl Distinct {
    fn is_new(&mut self, cells: &[Cell], table: &Table) -> bool {
        self.0.insert(table.canonical(cells))
    }
}

/// What all the threads of a search heed.
struct Limits<'a> {
    control: &'a Control,
    is_over: AtomicBool,
    most: usize,
    /// In KiB, so that it fits 32 bits.
    memory_left: AtomicUsize,
}

/// What one thread works with.
pub struct Bench<'a> {
    pub(crate) field: Field,
    table: &'a Table,
    rule: &'a Rule,
    limits: &'a Limits<'a>,
    classifier: Classifier,
    finds: Vec<Listed>,
    distinct: Distinct,
}

impl Bench<'_> {
    pub(crate) fn check(&self) -> Result<(), Stop> {
        check(self.limits.control)?;
        if self.limits.is_over.load(Relaxed) { Err(Stop::Enough) } else { Ok(()) }
    }

    /// Runs cells to their end, on the ordinary engine.
    pub(crate) fn fate(&mut self, cells: &[Cell]) -> Result<Fate, Halt> {
        self.classifier.fate(&pattern_of(cells))
    }

    /// Some cells, so many generations later on the ordinary engine.
    pub(crate) fn after(&self, cells: &[Cell], generations: u64) -> Result<Pattern, Halt> {
        let resources = Resources::new().engine(lifeworks_engine::Engine::Tiles);
        let builder = Universe::builder(pattern_of(cells), self.rule.clone());
        let builder = builder.resources(resources.threads(std::num::NonZeroUsize::MIN).memory(u64::MAX / 2));
        let mut universe = builder.build().expect("tiles run any cells that a search of the rule gives");
        universe.advance_with(generations, self.limits.control)?;
        Ok(universe.pattern())
    }

    pub(crate) fn keep(&mut self, cells: Cells, fate: Option<&Fate>) -> Result<(), Stop> {
        if !self.distinct.is_new(&cells, self.table) {
            return Ok(());
        }
        let size = (BYTES_FOR_FIND + BYTES_FOR_CELL * cells.len() as u64).div_ceil(1024) as usize;
        let memory = &self.limits.memory_left;
        memory
            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(size))
            .map_err(|_| Halt::OutOfMemory)?;
        self.finds.push(Listed { cells, leaves: fate.map(codes_of) });
        if self.finds.len() < self.limits.most { Ok(()) } else { Err(Stop::Enough) }
    }
}

pub(crate) fn codes_of(fate: &Fate) -> Vec<String> {
    let mut codes: Vec<String> = fate.codes.iter().map(|code| code.to_string()).collect();
    codes.sort();
    codes
}

/// Puts the tasks' finds together in order.
struct Collector<'a> {
    standing: &'a mut Standing,
    distinct: Distinct,
    /// The finds of tasks that ended before an earlier one, and whether each was done to its end.
    waiting: BTreeMap<usize, (Vec<Listed>, bool)>,
    halt: Option<Halt>,
}

impl Collector<'_> {
    fn take_in(&mut self, table: &Table) {
        while let Some((finds, is_whole)) = self.waiting.remove(&self.standing.done) {
            self.standing
                .finds
                .extend(finds.into_iter().filter(|find| self.distinct.is_new(&find.cells, table)));
            self.standing.done += usize::from(is_whole);
        }
    }
}

impl Share {
    /// How many tasks the part has.
    pub fn tasks(&self, listing: &dyn Listing) -> usize {
        listing.tasks().saturating_sub(self.part.0).div_ceil(self.part.1)
    }
}

/// Goes on with a search until all its tasks are done or it has enough finds, which may be more than were asked for.
/// `watch` is called after each task.
pub fn list(
    listing: &dyn Listing,
    share: Share,
    standing: &mut Standing,
    control: &Control,
    watch: &(dyn Fn(&Standing) + Sync),
) -> Result<(), Halt> {
    let (rule, tasks) = (listing.rule(), share.tasks(listing));
    let (table, mut distinct) = (Table::new(rule), Distinct::default());
    standing.finds.retain(|find| distinct.is_new(&find.cells, &table));
    let memory = share.resources.memory.unwrap_or_else(default_memory);
    let memory_left = memory.saturating_sub(BYTES_FOR_FIND * standing.finds.len() as u64) / 1024;
    let limits = Limits {
        control,
        is_over: AtomicBool::new(standing.finds.len() >= share.most),
        most: share.most,
        memory_left: AtomicUsize::new(usize::try_from(memory_left).unwrap_or(usize::MAX)),
    };
    let next = AtomicUsize::new(standing.done);
    let collector = Mutex::new(Collector { standing, distinct, waiting: BTreeMap::new(), halt: None });

    ThreadPool::new(threads_for_soups(share.resources)).on_each_thread(|| {
        let mut bench = Bench {
            field: Field::default(),
            table: &table,
            rule,
            limits: &limits,
            classifier: Classifier::new(rule, control.clone()),
            finds: Vec::new(),
            distinct: Distinct::default(),
        };
        while let (number, false) = (next.fetch_add(1, Relaxed), limits.is_over.load(Relaxed))
            && number < tasks
        {
            bench.distinct.0.clear();
            let end =
                bench.check().and_then(|()| listing.run(share.part.0 + number * share.part.1, &mut bench));
            let mut collector = collector.lock().unwrap_or_else(PoisonError::into_inner);
            collector.waiting.insert(number, (std::mem::take(&mut bench.finds), end.is_ok()));
            collector.take_in(&table);
            if let Err(Stop::Halted(halt)) = end {
                collector.halt.get_or_insert(halt);
            }
            if collector.halt.is_some() || collector.standing.finds.len() >= share.most {
                limits.is_over.store(true, Relaxed);
            }
            watch(collector.standing);
        }
    });
    let Collector { standing, halt, .. } = collector.into_inner().unwrap_or_else(PoisonError::into_inner);
    halt.filter(|_| standing.finds.len() < share.most).map_or(Ok(()), Err)
}

/// Says of each small pattern in turn whether it is the first with its cells, in any position and orientation.
pub fn first_of_its_kind(rule: &Rule) -> impl FnMut(&Pattern) -> bool + use<> {
    let (table, mut distinct) = (Table::new(rule), Distinct::default());
    move |pattern| distinct.is_new(&small_cells(pattern, u32::MAX >> 2).unwrap_or_default(), &table)
}

#[cfg(test)]
pub(crate) mod tests;
