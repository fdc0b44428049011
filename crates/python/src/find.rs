//! Searches. A request crosses as JSON, and the findings as their sentences and the command's JSON.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use lifeworks::find::{self as library, FindError, Findings};
use lifeworks::internal::find::{self, News};
use lifeworks::{Control, Halt, Reader, Resources};
use pyo3::prelude::*;

use crate::document::Document;
use crate::errors::{cannot_write, input, limit};
use crate::rule::Rule;
use crate::waiting::{UNTIL_SAVED, wait_and_look, wait_for};

/// The file, and the seconds between saves.
type Checkpoint = Option<(PathBuf, f64)>;

fn exception(error: FindError) -> PyErr {
    match error {
        // The advice after a semicolon is about a flag.
        FindError::Unsuitable(cause) => input(cause.replace("--ship", "ship=").replace("--using", "using=")),
        FindError::Unwritten(path, cause) => cannot_write(&path, &cause),
        _ => limit(error),
    }
}

fn crossing(findings: &Findings) -> (String, String) {
    (findings.to_string(), find::to_json(findings).to_string())
}

/// Calls `hear` with the notes that have come, and the latest progress as its line, its fraction and its finds.
fn pass_on(news: &Receiver<News>, hear: &Bound<'_, PyAny>) -> PyResult<()> {
    let (mut notes, mut latest) = (Vec::new(), None);
    for item in news.try_iter() {
        match item {
            News::Note(text) => notes.push(text),
            News::Progress(progress) => {
                latest = Some((progress.to_string(), progress.fraction, progress.found))
            }
        }
    }
    hear.call1((notes, latest)).map(drop)
}

#[pyclass(frozen, module = "lifeworks._native")]
pub struct Finder(library::Finder);

impl Finder {
    fn heard(&self, checkpoint: Checkpoint) -> PyResult<(library::Finder, Receiver<News>)> {
        let (sender, news) = channel();
        let mut finder = find::listening(self.0.clone(), move |item| _ = sender.send(item));
        if let Some((path, every)) = checkpoint {
            finder = finder.checkpoint(path, Duration::try_from_secs_f64(every).map_err(input)?);
        }
        Ok((finder, news))
    }
}

#[pymethods]
impl Finder {
    /// `rule` takes the place of the request's own.
    #[new]
    fn new(request: &str, rule: Option<&Rule>) -> PyResult<Self> {
        let finder = find::from_request(request).map_err(exception)?;
        let finder = rule.into_iter().fold(finder, |finder, rule| finder.rule(rule.0.clone()));
        find::check(&finder).map_err(exception)?;
        Ok(Self(finder))
    }

    fn request(&self) -> String {
        find::request(&self.0)
    }

    fn dimacs(&self, py: Python<'_>) -> PyResult<String> {
        let finder = self.0.clone();
        wait_for(py, move |_| finder.dimacs().map_err(exception))
    }

    fn find(
        &self,
        threads: Option<NonZeroUsize>,
        memory: Option<u64>,
        timeout: Option<f64>,
        checkpoint: Checkpoint,
        hear: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String)> {
        let (finder, news) = self.heard(checkpoint)?;
        let finder = finder.resources(Resources::new().threads(threads).memory(memory));
        let timeout = timeout.map(Duration::try_from_secs_f64).transpose().map_err(input)?;
        let search = move |control: &Control| {
            let deadline = timeout.map(|timeout| Instant::now() + timeout);
            let control = deadline.into_iter().fold(control.clone(), Control::with_deadline);
            Ok(crossing(&finder.find_with(&control).map_err(exception)?))
        };
        let findings = wait_and_look(hear.py(), search, UNTIL_SAVED, || pass_on(&news, hear))?;
        pass_on(&news, hear).map(|()| findings)
    }
}

/// The parts of a search on a cluster.
#[pyclass(module = "lifeworks._native")]
pub struct Parts {
    parts: find::Parts,
    news: Mutex<Receiver<News>>,
}

#[pymethods]
impl Parts {
    #[new]
    fn new(finder: &Finder, count: Option<u32>, checkpoint: Checkpoint) -> PyResult<Self> {
        let (finder, news) = finder.heard(checkpoint)?;
        let parts = find::Parts::new(finder, count.unwrap_or(find::DEFAULT_PARTS)).map_err(exception)?;
        Ok(Self { parts, news: news.into() })
    }

    fn count(&self) -> u32 {
        self.parts.count()
    }

    fn missing(&self) -> Vec<u32> {
        self.parts.missing()
    }

    fn add(&mut self, number: u32, findings: &str) -> bool {
        serde_json::from_str(findings).is_ok_and(|findings| self.parts.add(number, &findings))
    }

    fn tell(&self, hear: &Bound<'_, PyAny>) -> PyResult<()> {
        pass_on(&self.news.lock().unwrap_or_else(PoisonError::into_inner), hear)
    }

    /// Also saves the checkpoint. Any parts that are missing are taken to have run out of time.
    fn findings(&self) -> (String, String) {
        crossing(&self.parts.findings(Halt::Deadline))
    }
}

/// The pattern, its unknown cells, and the reader's notes.
#[pyfunction]
pub fn read_with_unknown(pattern: OsString) -> PyResult<(Document, Document, Vec<String>)> {
    let (reading, unknown) =
        Reader::new().open_with_unknown(pattern).map_err(|error| input(format!("{error:#}")))?;
    let (notes, known) = (reading.notes().map(str::to_owned).collect(), Document(reading.into_document()));
    let unknown = known.part(unknown);
    Ok((known, unknown, notes))
}

#[pyfunction]
pub fn word(text: &str) -> PyResult<Document> {
    Ok(Document(lifeworks::Document::new(find::word(text).map_err(exception)?, Default::default())))
}

#[pyfunction]
pub fn shrunk(picture: &Document, side: u32) -> PyResult<Document> {
    Ok(picture.part(find::shrunk(picture.0.pattern(), side).map_err(exception)?))
}
