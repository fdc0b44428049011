//! The state from which a search resumes.

use serde::{Deserialize, Serialize};

use crate::model::Cell;
use crate::walk::Task;

/// The state from which a search resumes. Whoever stores it must guard it, and tie it to its search.
///
/// Paths and lemmas mean nothing under another numbering of variables or rows, or another choice of method, so any
/// change to those needs a new version of the checkpoint.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    pub(crate) results: Results,
    pub(crate) work: Work,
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
