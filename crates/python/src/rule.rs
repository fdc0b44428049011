//! Rules.

use std::path::PathBuf;

use lifeworks::Reader;
use lifeworks::internal::parts::{Parts, spelling_note};
use pyo3::prelude::*;

use crate::errors::input;
use crate::waiting::wait_for;

#[pyclass(frozen, module = "lifeworks._native")]
pub struct Rule(pub lifeworks::Rule);

pub fn reader(folders: Vec<PathBuf>) -> PyResult<Reader> {
    match folders.iter().find(|folder| !folder.is_dir()) {
        Some(missing) => Err(input(format!("there is no folder of rules at {}", missing.display()))),
        None => Ok(folders.into_iter().fold(Reader::new(), Reader::rule_folder)),
    }
}

#[pymethods]
impl Rule {
    #[new]
    fn new(py: Python<'_>, text: String, folders: Vec<PathBuf>) -> PyResult<Self> {
        wait_for(py, move |_| reader(folders)?.parse_rule(&text).map(Self).map_err(input))
    }

    /// What to tell a user who wrote this rule as `text`.
    fn spelling_note(&self, text: &str) -> Option<String> {
        spelling_note(text, &self.0)
    }

    fn spelling(&self) -> String {
        self.0.to_string()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn family(&self) -> &str {
        self.0.family()
    }

    fn description(&self) -> String {
        self.0.description()
    }

    fn states(&self) -> u16 {
        self.0.states()
    }

    /// Whether the same cells do different things in odd and in even generations.
    fn alternates(&self) -> bool {
        Parts::of(&self.0).transition.alternates()
    }

    /// Left, top, width and height. An endless side has no length.
    fn grid(&self) -> (i64, i64, Option<u32>, Option<u32>) {
        let grid = Parts::of(&self.0).grid;
        (grid.corner().0, grid.corner().1, grid.width, grid.height)
    }
}
