//! Circuits.

use std::sync::Arc;

use lifeworks::BigUint;
use lifeworks::circuit::{self, CircuitError, Example, Runner, Site, Tick};
use pyo3::prelude::*;

use crate::document::{Area, Document, area_of};
use crate::errors::{input, limit};
use crate::waiting::wait_for;

/// The inputs, or the registers, and the outputs.
type Row = (Vec<bool>, Vec<bool>);

#[pyclass(frozen, module = "lifeworks._native")]
pub struct Circuit(Arc<circuit::Circuit>);

fn refusal(error: CircuitError) -> PyErr {
    let message = format!("{error:#}");
    if error.is_past_limit() { limit(message) } else { input(message) }
}

fn sites(sites: &[Site]) -> Vec<(&str, Area)> {
    sites.iter().map(|site| (site.label(), area_of(site.bounds()))).collect()
}

#[pymethods]
impl Circuit {
    #[new]
    fn new(py: Python<'_>, description: String) -> PyResult<Self> {
        wait_for(py, move |_| {
            let source = Example::named(&description).map_or(&*description, |example| example.source());
            Ok(Self(Arc::new(circuit::Circuit::compile(source).map_err(refusal)?)))
        })
    }

    #[staticmethod]
    fn from_aiger(py: Python<'_>, data: Vec<u8>) -> PyResult<Self> {
        wait_for(py, move |_| Ok(Self(Arc::new(circuit::Circuit::from_aiger(&data).map_err(refusal)?))))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().map(str::to_owned).collect()
    }

    fn registers(&self) -> Vec<(&str, Area)> {
        sites(self.0.registers())
    }

    fn period(&self) -> Option<u64> {
        self.0.period()
    }

    /// The value of each register, given its bits.
    fn state(&self, bits: Vec<bool>) -> Vec<(String, BigUint)> {
        self.0
            .register_numbers()
            .iter()
            .map(|number| (number.name().to_owned(), number.value(&bits)))
            .collect()
    }

    /// Every tick of a run, or only the last.
    fn ticks(
        &self,
        py: Python<'_>,
        inputs: Vec<bool>,
        end: (Option<u32>, Option<usize>),
        is_traced: bool,
    ) -> PyResult<Vec<Row>> {
        let circuit = self.0.clone();
        wait_for(py, move |control| {
            let runner = Runner::new(&circuit).control(control.clone());
            let runner = end.1.into_iter().fold(end.0.into_iter().fold(runner, Runner::ticks), Runner::until);
            let row = |tick: Result<Tick, _>| tick.map(|tick| (tick.registers, tick.outputs)).map_err(limit);
            if is_traced {
                runner.trace(&inputs).map(row).collect()
            } else {
                Ok(vec![row(runner.last_tick(&inputs))?])
            }
        })
    }

    fn inputs(&self) -> Vec<(&str, Area)> {
        sites(self.0.inputs())
    }

    fn outputs(&self) -> Vec<(&str, Area)> {
        sites(self.0.outputs())
    }

    fn generation(&self) -> u64 {
        self.0.generation()
    }

    fn parse_setting(&self, text: &str) -> PyResult<Vec<Option<bool>>> {
        self.0.parse_setting(text).map_err(|error| input(error.cause()))
    }

    /// The numbers that these values of the inputs, or of the outputs, spell.
    fn numbers(&self, values: Vec<bool>, of_outputs: bool) -> Vec<(String, BigUint)> {
        let numbers = if of_outputs { self.0.output_numbers() } else { self.0.input_numbers() };
        numbers.iter().map(|number| (number.name().to_owned(), number.value(&values))).collect()
    }

    fn document(&self, py: Python<'_>, inputs: Vec<bool>) -> Document {
        Document(py.detach(|| self.0.document(&inputs)))
    }

    fn run(&self, py: Python<'_>, inputs: Vec<bool>) -> PyResult<Vec<bool>> {
        let circuit = self.0.clone();
        wait_for(py, move |control| {
            Runner::new(&circuit).control(control.clone()).run(&inputs).map_err(limit)
        })
    }

    fn table(&self, py: Python<'_>) -> PyResult<Vec<Row>> {
        let circuit = self.0.clone();
        wait_for(py, move |control| {
            let runner = Runner::new(&circuit).control(control.clone());
            let rows = runner.table().ok_or_else(|| {
                let (most, count) = (Runner::MAX_TABLE_INPUTS, circuit.inputs().len());
                limit(format!("a table may have at most {most} inputs, and this has {count}; use run"))
            })?;
            rows.map(|row| row.map(|row| (row.inputs, row.outputs)).map_err(limit)).collect()
        })
    }
}
