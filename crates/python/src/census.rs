//! Tallies of soups, and the books in which they are added up.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use lifeworks::census::{self, Census, LedgerError};
use lifeworks::internal::census::{CensusStore, OUTCOMES, StoreError, read_census, soups_at_hand};
use lifeworks::{Control, Reader};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::document::Document;
use crate::errors::input;
use crate::rule::Rule;
use crate::waiting::{wait_and_look, wait_for};

/// After Ctrl-C, the soups that have been run are still to be counted and committed.
const TIME_TO_COMMIT: Duration = Duration::from_secs(30);

/// The first soup, and the one after the last.
type Span = (u64, u64);

fn spans(ranges: &[std::ops::Range<u64>]) -> Vec<Span> {
    ranges.iter().map(|range| (range.start, range.end)).collect()
}

#[pyclass(frozen, module = "lifeworks._native")]
pub struct Tally(census::Tally);

#[pymethods]
impl Tally {
    /// A tally of no soups, which stands for their census.
    #[new]
    #[pyo3(signature = (rule, symmetry, seed, density=None))]
    fn new(rule: &Rule, symmetry: &str, seed: &str, density: Option<f64>) -> PyResult<Self> {
        let symmetry: census::Symmetry =
            symmetry.parse().map_err(|known| input(format!("bad symmetry {symmetry:?}: {known}")))?;
        let symmetry = density.map_or(Some(symmetry), |density| symmetry.with_density(density));
        let symmetry = symmetry.ok_or_else(|| input("a density is from 0 to 1, and is for random soups"))?;
        Ok(Self(census::Tally::new(&Census::new(&rule.0, symmetry, seed).map_err(input)?)))
    }

    /// The same for a census of given patterns.
    #[staticmethod]
    fn of_patterns(py: Python<'_>, rule: &Rule, documents: Vec<PyRef<'_, Document>>) -> PyResult<Self> {
        let patterns: Vec<_> = documents.iter().map(|document| document.0.pattern().clone()).collect();
        let rule = rule.0.clone();
        wait_for(py, move |_| {
            Ok(Self(census::Tally::new(&Census::of_patterns(&rule, &patterns).map_err(input)?)))
        })
    }

    /// The same for the patterns in the content of a file, with the reader's notes.
    #[staticmethod]
    fn of_file(
        py: Python<'_>,
        rule: Option<PyRef<'_, Rule>>,
        content: &[u8],
    ) -> PyResult<(Self, Vec<String>)> {
        let (rule, content) = (rule.map(|rule| rule.0.clone()), content.to_vec());
        wait_for(py, move |_| {
            let mut notes = Vec::new();
            let census = read_census(&mut &content[..], Reader::new(), rule.as_ref(), &mut |note| {
                notes.push(note.to_owned())
            });
            Ok((Self(census::Tally::new(&census.map_err(input)?)), notes))
        })
    }

    fn soups_at_hand(&self) -> u64 {
        soups_at_hand(self.0.census())
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| text.parse()).map(Self).map_err(input)
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn merged(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        let mut sum = self.0.clone();
        py.detach(|| sum.merge(&other.0)).map_err(|error| input(format!("cannot merge: {error}")))?;
        Ok(Self(sum))
    }

    /// Rule, symmetry and seed.
    fn census(&self) -> (String, String, &str) {
        let census = self.0.census();
        (census.rule().to_string(), census.symmetry().to_string(), census.seed())
    }

    fn soups(&self) -> u64 {
        self.0.soups()
    }

    fn ranges(&self) -> Vec<Span> {
        spans(self.0.ranges())
    }

    fn outcomes(&self) -> [(&str, u64); OUTCOMES.len()] {
        OUTCOMES.map(|(outcome, word)| (word, self.0.soups_that(outcome)))
    }

    fn objects(&self) -> Vec<(&str, u64)> {
        self.0.objects()
    }

    fn samples(&self, apgcode: &str) -> Vec<u64> {
        self.0.samples(apgcode).to_vec()
    }

    fn longest_lived(&self) -> Vec<(u64, u64)> {
        self.0.longest_lived().map(|found| (found.soup, found.lifespan)).collect()
    }

    fn soup(&self, number: u64) -> Document {
        Document(self.0.census().soup(number))
    }

    /// An object's cells, and its name.
    fn specimen(&self, py: Python<'_>, apgcode: String) -> PyResult<Option<(Document, Option<String>)>> {
        let census = self.0.census().clone();
        wait_for(py, move |_| {
            let document = |cells| Document(lifeworks::Document::new(cells, census.rule().clone()));
            Ok(census.specimen(&apgcode).map(|specimen| (document(specimen.pattern), specimen.name)))
        })
    }
}

fn unusable(error: StoreError) -> PyErr {
    match error {
        StoreError::Database(_, LedgerError::Storage(_)) => PyOSError::new_err(error.to_string()),
        _ => input(error),
    }
}

/// A blank tally of the census in a database, if there is one.
#[pyfunction]
pub fn census_in(py: Python<'_>, path: PathBuf) -> PyResult<Option<Tally>> {
    let census = wait_for(py, move |_| CensusStore::census_in(&path).map_err(unusable))?;
    Ok(census.map(|census| Tally(census::Tally::new(&census))))
}

/// A census under way, in memory or in a database. Either refuses to count a soup twice.
#[pyclass(frozen, module = "lifeworks._native")]
pub struct Books {
    store: Arc<Mutex<CensusStore>>,
}

impl Books {
    /// Work on the store, for another thread to do.
    fn job<T, F>(&self, work: F) -> impl FnOnce(&Control) -> PyResult<T> + use<T, F>
    where
        F: FnOnce(&mut CensusStore, &Control) -> Result<T, StoreError>,
    {
        let store = self.store.clone();
        move |control| {
            work(&mut store.lock().unwrap_or_else(PoisonError::into_inner), control).map_err(unusable)
        }
    }
}

#[pymethods]
impl Books {
    #[new]
    fn new(py: Python<'_>, blank: &Tally, database: Option<PathBuf>) -> PyResult<Self> {
        let census = blank.0.census().clone();
        wait_for(py, move |_| {
            let store = CensusStore::open(&census, database.as_deref()).map_err(unusable)?;
            Ok(Self { store: Arc::new(Mutex::new(store)) })
        })
    }

    fn missing(&self, py: Python<'_>, wanted: Span) -> PyResult<Vec<Span>> {
        wait_for(py, self.job(move |store, _| Ok(spans(&store.missing(wanted.0..wanted.1)?))))
    }

    fn add(&self, py: Python<'_>, more: &Tally) -> PyResult<()> {
        let more = more.0.clone();
        wait_and_look(py, self.job(move |store, _| store.add(&more)), TIME_TO_COMMIT, || Ok(()))
    }

    /// Runs the missing soups here, and now and then tells `progress` how many of them are done.
    fn survey(
        &self,
        wanted: Span,
        threads: Option<NonZeroUsize>,
        progress: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let resources = lifeworks::Resources::new().threads(threads);
        let done = Arc::new(AtomicU64::new(0));
        let counted = done.clone();
        let work = self.job(move |store, control| {
            let soups = store.missing(wanted.0..wanted.1)?;
            store.run(&soups, resources, control, &mut |done| counted.store(done, Relaxed))
        });
        wait_and_look(progress.py(), work, TIME_TO_COMMIT, || progress.call1((done.load(Relaxed),)).map(drop))
    }

    fn tally(&self, py: Python<'_>) -> PyResult<Tally> {
        wait_for(py, self.job(|store, _| store.tally())).map(Tally)
    }
}
