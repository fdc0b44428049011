//! Runs that can be resumed.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use lifeworks::internal::{Checkpoint, CheckpointError};
use lifeworks::{BigUint, Control};
use pyo3::prelude::*;

use crate::document::Document;
use crate::errors::{input, limit};
use crate::universe::{halted, resources, universe_of};
use crate::waiting::{UNTIL_SAVED, wait_and_look, wait_for};

fn refusal(error: CheckpointError) -> PyErr {
    if matches!(error, CheckpointError::Refused(..)) { input(error) } else { limit(error) }
}

/// Advances from wherever the file has got to, of which it tells `note` first.
#[pyfunction]
pub fn advance_with_checkpoint(
    start: &Document,
    generations: BigUint,
    path: PathBuf,
    every: f64,
    settings: (String, Option<NonZeroUsize>, Option<u64>),
    note: &Bound<'_, PyAny>,
) -> PyResult<Document> {
    let (engine, threads, memory) = settings;
    let (resources, interval) =
        (resources(&engine, threads, memory)?, Duration::try_from_secs_f64(every).map_err(input)?);
    let (mut start, last) = (start.0.clone(), start.0.generation() + generations);
    let (mut checkpoint, start, last) = wait_for(note.py(), move |_| {
        let checkpoint = Checkpoint::resume(&path, interval, &mut start, &last).map_err(refusal)?;
        Ok((checkpoint, start, last))
    })?;
    checkpoint.resumption().map(|text| note.call1((text,))).transpose()?;
    let finish = move |control: &Control| {
        let mut universe = universe_of(&start, resources)?;
        let halt = checkpoint.advance(&mut universe, &last, control).map_err(refusal)?;
        checkpoint.save(&universe).map_err(refusal)?;
        match halt {
            Some(halt) => Err(halted(halt, &universe)),
            None => Ok(Document(start.with_state(universe.pattern(), last))),
        }
    };
    wait_and_look(note.py(), finish, UNTIL_SAVED, || Ok(()))
}
