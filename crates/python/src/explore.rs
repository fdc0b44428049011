//! The rule lab.

use std::num::NonZeroUsize;
use std::time::Duration;

use lifeworks::Resources;
use lifeworks::explore::{Explorer, Section, Verdict};
use pyo3::prelude::*;

use crate::document::Document;
use crate::errors::input;
use crate::fields::{Fields, fields};
use crate::rule::Rule;
use crate::waiting::wait_for;

fn criterion<'py>(py: Python<'py>, section: &Section) -> Fields<'py> {
    fields!(py, { verdict: section.verdict.map(Verdict::key), reason: section.sentences.join(" ") })
}

fn found(section: &Section) -> Vec<(Document, u64)> {
    section.exhibits.iter().map(|exhibit| (Document(exhibit.document.clone()), exhibit.count)).collect()
}

#[pyfunction]
pub fn explore<'py>(
    py: Python<'py>,
    rule: &Rule,
    timeout: f64,
    soups: u64,
    threads: Option<NonZeroUsize>,
) -> Fields<'py> {
    let timeout = Duration::try_from_secs_f64(timeout).map_err(input)?;
    let explorer = Explorer::new().timeout(timeout).soups(soups).resources(Resources::new().threads(threads));
    let rule = rule.0.clone();
    let report = wait_for(py, move |control| explorer.explore_with(&rule, control).map_err(input))?;
    fields!(py, {
        rule: report.rule.to_string(),
        summary: &report.summary,
        verdict: report.verdict.key(),
        criteria: [
            ("neighbors", criterion(py, &report.neighbors)?),
            ("glider", criterion(py, &report.gliders)?),
            ("bounded_growth", criterion(py, &report.growth)?),
        ],
        gliders: found(&report.gliders),
        objects: found(&report.objects),
    })
}
