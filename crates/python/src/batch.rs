//! Many small boards, straight from one NumPy array into another.

use lifeworks::{Batch, BatchError, Control, Resources};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::errors::{input, limit};
use crate::rule::Rule;
use crate::waiting::wait_while_lent;

/// Cells times generations that are done before Ctrl-C is missed, under any rule.
const BRIEF_WORK: u64 = 1 << 24;

/// `settings` are the boards' width and height, whether they wrap, and the threads.
#[pyfunction]
pub fn step(
    rule: &Bound<'_, Rule>,
    settings: (usize, usize, bool, Option<std::num::NonZeroUsize>),
    boards: PyReadonlyArray1<'_, u8>,
    generations: u64,
    mut later: PyReadwriteArray1<'_, u8>,
    mut populations: Option<PyReadwriteArray1<'_, u64>>,
) -> PyResult<()> {
    let (width, height, wraps, threads) = settings;
    let batch =
        Batch::new(&rule.get().0, width, height).wrap(wraps).resources(Resources::new().threads(threads));
    let (boards, later) = (boards.as_slice()?, later.as_slice_mut()?);
    let populations = populations.as_mut().map(|array| array.as_slice_mut()).transpose()?;
    let work = |control: &Control| {
        batch.step_into(boards, generations, later, populations, control).map_err(|error| match error {
            BatchError::Halted(halt) => limit(halt),
            _ => input(error),
        })
    };
    match (boards.len() as u64).saturating_add(1 << 10).saturating_mul(generations) {
        ..BRIEF_WORK => rule.py().detach(|| work(&Control::new())),
        _ => wait_while_lent(rule.py(), work),
    }
}
