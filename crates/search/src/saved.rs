//! The state from which a search resumes.

use serde::{Deserialize, Serialize};

use crate::SearchError;
use crate::model::Cell;
use crate::numbers::mix;
use crate::walk::Task;

/// Paths and lemmas mean nothing under another numbering of variables or rows, so any change to those is a new version.
const VERSION: u32 = 1;

/// The state from which a search resumes. It holds its own version and checksum, and knows which search it is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    version: u32,
    /// A hash of the rule, the problem and the options that shape the search.
    search: u64,
    checksum: u64,
    results: Results,
    work: Work,
}

/// What has come of a search so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Results {
    pub finds: Vec<Vec<Cell>>,
    pub partial: Vec<Cell>,
    /// How far the partial result got.
    pub reach: u32,
    pub steps: u64,
    pub has_loops: bool,
}

/// What is left of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Work {
    /// How many of the narrower questions have been settled.
    pub widenings: u32,
    /// Which placing of the symmetry is being searched.
    pub stage: u32,
    /// How often a strip's length has been doubled.
    pub doublings: u32,
    /// `None` before a walk has begun.
    pub tasks: Option<Vec<Task>>,
    pub went_beyond: bool,
    /// Short clauses that were learnt.
    pub lemmas: Vec<Vec<u32>>,
}

/// A hash of numbers and of lists of them.
#[derive(Default)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn add(&mut self, words: &[u64]) {
        self.0 = words.iter().fold(self.0, |hash, &word| mix(hash, word));
    }

    pub fn add_list<T>(&mut self, items: &[T], add: impl Fn(&mut Self, &T)) {
        self.add(&[items.len() as u64]);
        items.iter().for_each(|item| add(self, item));
    }

    pub fn add_cells(&mut self, cells: &[Cell]) {
        self.add_list(cells, |digest, &(x, y, state)| digest.add(&[x as u64, y as u64, state.into()]));
    }
}

fn checksum(results: &Results, work: &Work) -> u64 {
    let Results { finds, partial, reach, steps, has_loops } = results;
    let Work { widenings, stage, doublings, tasks, went_beyond, lemmas } = work;
    let mut digest = Digest::default();
    digest.add(&[(*reach).into(), *steps, (*widenings).into(), (*stage).into(), (*doublings).into()]);
    digest.add(&[*has_loops, *went_beyond, tasks.is_some()].map(u64::from));
    digest.add_list(finds, |digest, cells| digest.add_cells(cells));
    digest.add_cells(partial);
    digest.add_list(tasks.as_deref().unwrap_or_default(), |digest, task| {
        digest.add_list(&task.path, |digest, &choice| digest.add(&[choice.into()]));
        digest.add_list(&task.open, |digest, branch| digest.add(&[branch.0.into(), branch.1.into()]));
    });
    digest
        .add_list(lemmas, |digest, lemma| digest.add_list(lemma, |digest, &code| digest.add(&[code.into()])));
    digest.0
}

impl Saved {
    pub(crate) fn new(search: u64, results: Results, work: Work) -> Self {
        Self { version: VERSION, search, checksum: checksum(&results, &work), results, work }
    }

    pub(crate) fn open(&self, search: u64) -> Result<(Results, Work), SearchError> {
        let cause = if self.version != VERSION {
            "was written by another version of Lifeworks"
        } else if self.checksum != checksum(&self.results, &self.work) {
            "is damaged"
        } else if self.search != search {
            "is of another search: the rule, the problem, the answers wanted, the part, the order or the method differs"
        } else {
            return Ok((self.results.clone(), self.work.clone()));
        };
        Err(SearchError::Checkpoint(format!("the checkpoint {cause}")))
    }
}
