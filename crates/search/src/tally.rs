//! What a search has found so far. Every answer passes through here, and is confirmed before it counts.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lifeworks_engine::Halt;
use rustc_hash::FxHashSet;

use crate::model::{Cell, Goal};
use crate::questions::Question;
use crate::saved::Results;
use crate::{Find, SearchError};

/// About what a find takes, and what each of its cells adds.
const BYTES_PER_FIND: u64 = 4096;
const BYTES_PER_CELL: u64 = 64;

pub(crate) struct Tally<'a> {
    question: &'a dyn Question,
    wanted: usize,
    memory: u64,
    cost_to_beat: AtomicU32,
    /// Ends the turn.
    pub is_cut_short: Arc<AtomicBool>,
    record: Mutex<Record>,
}

#[derive(Default)]
pub(crate) struct Record {
    pub results: Results,
    pub finds: Vec<Find>,
    pub halt: Option<Halt>,
    pub error: Option<SearchError>,
    names: FxHashSet<String>,
    bytes: u64,
}

impl<'a> Tally<'a> {
    /// Starts from earlier results, whose finds are confirmed again.
    pub fn new(question: &'a dyn Question, wanted: usize, memory: u64, mut results: Results) -> Self {
        let finds = std::mem::take(&mut results.finds);
        let tally = Self {
            question,
            wanted,
            memory,
            cost_to_beat: AtomicU32::new(u32::MAX),
            is_cut_short: Arc::default(),
            record: Mutex::new(Record { results, ..Record::default() }),
        };
        finds.into_iter().for_each(|cells| tally.offer(cells));
        tally
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn cost_to_beat(&self) -> u32 {
        self.cost_to_beat.load(Relaxed)
    }

    pub fn is_satisfied(&self) -> bool {
        self.record().finds.len() >= self.wanted
    }

    /// Takes generation 0 of what a solver holds to be an answer.
    pub fn offer(&self, cells: Vec<Cell>) {
        let confirmed = self.question.confirm(&cells);
        let mut record = self.record();
        match confirmed {
            Ok(Some((find, name))) if record.finds.len() < self.wanted => {
                self.add(&mut record, cells, find, name)
            }
            Ok(_) => {}
            Err(error) => record.error = Some(error),
        }
        if record.finds.len() >= self.wanted || record.error.is_some() || record.halt.is_some() {
            self.is_cut_short.store(true, Relaxed);
        }
    }

    fn add(&self, record: &mut Record, cells: Vec<Cell>, find: Find, name: String) {
        if self.question.goal() != Goal::Any {
            let cost = self.question.cost(cells.len() as u32);
            if self.cost_to_beat.fetch_min(cost, Relaxed) <= cost {
                return;
            }
            record.finds.clear();
            record.results.finds.clear();
        } else if record.names.insert(name) {
            record.bytes += BYTES_PER_FIND + BYTES_PER_CELL * cells.len() as u64;
            if record.bytes > self.memory {
                record.halt = Some(Halt::OutOfMemory);
            }
        } else {
            return;
        }
        record.finds.push(find);
        record.results.finds.push(cells);
    }

    pub fn reach(&self) -> u32 {
        self.record().results.reach
    }

    pub fn offer_partial(&self, reach: u32, cells: Vec<Cell>) {
        let results = &mut self.record().results;
        if reach > results.reach && !cells.is_empty() {
            (results.reach, results.partial) = (reach, cells);
        }
    }

    pub fn count_steps(&self, steps: u64) {
        self.record().results.steps += steps;
    }

    /// A path came back to a state that was on it, and was not followed round again.
    pub fn note_loop(&self) {
        self.record().results.has_loops = true;
    }

    pub fn halt(&self, halt: Halt) {
        self.record().halt = Some(halt);
        self.is_cut_short.store(true, Relaxed);
    }
}
