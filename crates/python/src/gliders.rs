//! Ships and conduits. Each report crosses as its sentences and its JSON.

use lifeworks::BigUint;
use lifeworks::gliders::{self, ConduitOptions, GliderError};
use pyo3::prelude::*;
use serde_json::json;

use crate::document::Document;
use crate::errors::{input, limit};
use crate::waiting::wait_for;

fn exception(error: GliderError) -> PyErr {
    // The advice after a semicolon is about a flag.
    let message =
        error.to_string().replace("--max-generations", "max_generations=").replace("--input", "input=");
    match error {
        GliderError::Setup(_) | GliderError::Unsuitable(_) => {
            input(message.replace("give --rule", "use with_rule for"))
        }
        _ => limit(message),
    }
}

/// Also gives each ship's cells.
#[pyfunction]
pub fn ships(py: Python<'_>, document: &Document) -> PyResult<(String, String, Vec<Document>)> {
    let whole = document.0.clone();
    let list = wait_for(py, move |control| gliders::ships(&whole, control).map_err(exception))?;
    let cells = list.ships.iter().map(|ship| document.part(ship.cells.clone())).collect();
    Ok((list.to_string(), json!(list).to_string(), cells))
}

/// The earlier pattern, and what to say if it may not lead back.
#[pyfunction]
pub fn rewind(
    py: Python<'_>,
    document: &Document,
    generations: BigUint,
) -> PyResult<(Document, Option<String>)> {
    let whole = document.0.clone();
    let rewound =
        wait_for(py, move |control| gliders::rewind(&whole, generations, control).map_err(exception))?;
    let doubt = (!rewound.is_exact).then(|| rewound.to_string());
    Ok((Document(rewound.document), doubt))
}

#[pyfunction]
pub fn conduit(
    py: Python<'_>,
    document: &Document,
    input: Option<&Document>,
    max_generations: u64,
) -> PyResult<(String, String)> {
    let (whole, mut options) = (document.0.clone(), ConduitOptions::new().max_generations(max_generations));
    if let Some(input) = input {
        options = options.input(input.0.pattern().clone());
    }
    let measured =
        wait_for(py, move |control| gliders::conduit(&whole, &options, control).map_err(exception))?;
    Ok((measured.to_string(), json!(measured).to_string()))
}
