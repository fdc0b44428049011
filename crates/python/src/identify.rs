//! What a pattern is, and the catalogue.

use std::num::NonZeroUsize;
use std::time::Duration;

use lifeworks::internal::IdentityReport;
use lifeworks::internal::catalog::is_described_by;
use lifeworks::internal::names::with_names;
use lifeworks::{Entry, Identifier, Resources};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::document::Document;
use crate::errors::input;
use crate::fields::fields;
use crate::names::{Names, given};
use crate::waiting::wait_for;

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

/// The sentence, and the report as JSON.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of the Python function")]
pub fn identify(
    py: Python<'_>,
    document: &Document,
    max_generations: u64,
    timeout: f64,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    names: Option<&Names>,
    period: Option<u64>,
) -> PyResult<(String, String)> {
    let timeout = Duration::try_from_secs_f64(timeout).map_err(input)?;
    let identifier = with_names(Identifier::new(), given(names))
        .max_generations(max_generations)
        .timeout(timeout)
        .resources(Resources::new().threads(threads).memory(memory));
    let identifier = period.into_iter().fold(identifier, Identifier::period);
    let document = document.0.clone();
    wait_for(py, move |control| {
        let identity = identifier.identify_with(&document, control).map_err(input)?;
        let report =
            serde_json::to_string(&IdentityReport::new(&identity, document.rule())).map_err(input)?;
        Ok((identity.to_string(), report))
    })
}

/// The entry of that name if there is one, and then all others that mention every word.
#[pyfunction]
pub fn catalog<'py>(py: Python<'py>, words: &str) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let named = Entry::named(words);
    let others = lifeworks::catalog().iter().filter(|entry| {
        named.is_none_or(|named| named.name() != entry.name()) && is_described_by(entry, words)
    });
    let fields = |entry: &Entry| {
        fields!(py, {
            name: entry.name(),
            other_names: entry.names().skip(1).collect::<Vec<_>>(),
            rule: entry.rule(),
            kind: entry.kind().to_string(),
            period: entry.period(),
            speed: entry.speed(),
            lifespan: entry.lifespan(),
            growth: text(entry.growth()),
            finder: entry.finder(),
            year: entry.year(),
            description: entry.description(),
            rle: entry.rle(),
        })
    };
    named.into_iter().chain(others).map(fields).collect()
}
