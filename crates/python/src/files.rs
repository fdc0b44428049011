//! Reading and writing patterns.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use lifeworks::internal::files::gzipped;
use lifeworks::{Control, Format, Reader, Reading, WriteError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::document::Document;
use crate::errors::{cannot_write, choice, input, limit};
use crate::rule::reader;
use crate::waiting::wait_for;

/// The names that `--format` takes, which are also the extensions.
const FORMATS: &[(&str, Format)] = &[
    ("rle", Format::Rle),
    ("mc", Format::Macrocell),
    ("macrocell", Format::Macrocell),
    ("cells", Format::Plaintext),
    ("plaintext", Format::Plaintext),
    ("grid", Format::Grid),
    ("txt", Format::Grid),
    ("lif", Format::Life106),
    ("life", Format::Life106),
    ("life106", Format::Life106),
    ("csv", Format::Csv),
    ("apgcode", Format::Apgcode),
    ("apg", Format::Apgcode),
];

#[derive(FromPyObject)]
pub enum Source {
    Content(PyBackedBytes),
    Argument(std::ffi::OsString),
}

impl Source {
    pub fn read(&self, reader: &Reader) -> PyResult<Reading> {
        let reading = match self {
            Self::Content(bytes) => reader.read(&bytes[..]),
            Self::Argument(text) => reader.open(text),
        };
        reading.map_err(|error| input(format!("{error:#}")))
    }
}

/// The document, and the reader's notes.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    source: Source,
    rule: Option<String>,
    folders: Vec<PathBuf>,
    pick: Option<NonZeroUsize>,
    live: Option<String>,
) -> PyResult<(Document, Vec<String>)> {
    let reader = rule.iter().fold(reader(folders)?, |reader, rule| reader.rule(rule));
    let reader = pick.into_iter().fold(reader, |reader, number| reader.pick(number));
    let reader = live.iter().fold(reader, |reader, symbol| reader.live_symbol(symbol));
    let reading = wait_for(py, move |_| source.read(&reader))?;
    let notes = reading.notes().map(str::to_owned).collect();
    Ok((Document(reading.into_document()), notes))
}

/// An output that fails once its control is cancelled, which leaves an old file as it was.
struct Heeding<'a, W>(W, &'a Control);

impl<W: Write> Write for Heeding<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_cancelled() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn refusal(error: WriteError) -> PyErr {
    if matches!(error, WriteError::Unsuitable(_)) { input(error) } else { limit(error) }
}

#[pyfunction]
pub fn write(py: Python<'_>, document: &Document, format: &str) -> PyResult<Vec<u8>> {
    let (document, format) = (document.0.clone(), choice("format", format, FORMATS)?);
    wait_for(py, move |control| {
        let mut bytes = Vec::new();
        lifeworks::write(&document, Heeding(&mut bytes, control), format).map_err(refusal)?;
        Ok(bytes)
    })
}

/// What the document will not mean to other programs, in this format.
#[pyfunction]
pub fn save_notes(document: &Document, format: &str) -> PyResult<Vec<String>> {
    Ok(choice("format", format, FORMATS)?.notes(&document.0))
}

#[pyfunction]
pub fn save(py: Python<'_>, document: &Document, path: PathBuf, format: &str, gzip: bool) -> PyResult<()> {
    let (document, format) = (document.0.clone(), choice("format", format, FORMATS)?);
    wait_for(py, move |control| {
        let saved = lifeworks::save_with(&path, |file| match gzip {
            true => gzipped(file, |packer| lifeworks::write(&document, Heeding(packer, control), format)),
            false => lifeworks::write(&document, Heeding(file, control), format),
        });
        saved.map_err(|error| match error {
            WriteError::Io(error) => cannot_write(&path, &error),
            _ => refusal(error),
        })
    })
}
