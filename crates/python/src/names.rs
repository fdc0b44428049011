//! More names for patterns.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use lifeworks::internal::names::{self, NameLearner};
use pyo3::prelude::*;

use crate::errors::input;
use crate::rule::Rule;
use crate::waiting::{UNTIL_SAVED, wait_and_look};

#[pyclass(frozen, module = "lifeworks._native")]
pub struct Names(pub names::Names);

#[pymethods]
impl Names {
    /// Also gives the notes. Now and then it tells `progress` how many patterns are indexed, and of how many.
    #[staticmethod]
    fn learn(collections: Vec<PathBuf>, progress: &Bound<'_, PyAny>) -> PyResult<(Self, Vec<String>)> {
        let counts = Arc::new(Mutex::new((0, 0)));
        let counted = counts.clone();
        let work = move |control: &lifeworks::Control| {
            let progress =
                |done, total| *counted.lock().unwrap_or_else(PoisonError::into_inner) = (done, total);
            let learner = NameLearner { progress: &progress, ..NameLearner::default() };
            let learnt = learner.learn(&collections, control).map_err(input)?;
            Ok((Self(learnt.names), learnt.notes))
        };
        let look = || {
            let so_far: (u64, u64) = *counts.lock().unwrap_or_else(PoisonError::into_inner);
            progress.call1(so_far).map(drop)
        };
        let learnt = wait_and_look(progress.py(), work, UNTIL_SAVED, look)?;
        look().map(|()| learnt)
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn of_apgcode(&self, apgcode: &str, rule: &Rule) -> Option<&str> {
        self.0.of_apgcode(apgcode, &rule.0)
    }
}

/// None stands for no further names.
pub fn given(names: Option<&Names>) -> names::Names {
    names.map(|names| names.0.clone()).unwrap_or_default()
}
