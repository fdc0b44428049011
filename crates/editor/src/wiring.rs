//! The labels on a pattern that is a circuit. Every value shown is read from the cells, so undo and edits
//! need no bookkeeping here.

use lifeworks::circuit::{Circuit, Number, Site, examples};
use lifeworks::{Document, Pattern};
use lifeworks_format::numbers::grouped;
use lifeworks_layer::{Pace, Snapshot};
use serde_json::{Value, json};

use crate::wire::{Outcome, Refusal, corners, refuse};

/// A new circuit runs at a speed that gives its answer in about this many steps.
const STEPS_TO_ANSWER: u64 = 120;

pub(crate) struct Wiring {
    pub(crate) source: String,
    circuit: Circuit,
    /// The cells with every input true, and for each input the eater that makes it false.
    open: Pattern,
    switches: Vec<Pattern>,
}

impl Wiring {
    pub(crate) fn compile(source: &str) -> Outcome<Self> {
        let circuit = Circuit::compile(source).map_err(|error| Refusal(format!("{error:#}")))?;
        let count = circuit.inputs().len();
        let [closed, open] =
            [false, true].map(|value| circuit.document(&vec![value; count]).pattern().clone());
        let eaters = &closed - &open;
        let switches = circuit.inputs().iter().map(|input| eaters.cropped(input.bounds())).collect();
        Ok(Self { source: source.to_owned(), circuit, open, switches })
    }

    /// Whether the labels belong on these cells. Another version may lay the same circuit out differently.
    pub(crate) fn suits(&self, start: &Document) -> bool {
        (&self.open - start.pattern()).is_empty()
    }

    /// The circuit with all its inputs true.
    pub(crate) fn document(&self) -> Document {
        self.circuit.document(&vec![true; self.switches.len()])
    }

    /// A pace, no slower than this one, at which the answer comes soon.
    pub(crate) fn brisk(&self, mut pace: Pace) -> Pace {
        while pace.step() * STEPS_TO_ANSWER < self.circuit.generation().into() {
            pace = pace.changed(1);
        }
        pace
    }

    /// The cells with an input's eater put in or taken out.
    pub(crate) fn flipped(&self, input: usize, cells: &Pattern) -> Outcome<Pattern> {
        let Some(switch) = self.switches.get(input) else { return refuse("there is no such input") };
        Ok(if (switch & cells).is_empty() { cells | switch } else { cells - switch })
    }

    pub(crate) fn status(&self, start: &Document, now: &Snapshot) -> Value {
        let Self { circuit, switches, .. } = self;
        let inputs: Vec<bool> = switches.iter().map(|switch| (switch & start.pattern()).is_empty()).collect();
        let outputs = (now.generation >= circuit.generation().into()).then(|| circuit.read(&now.pattern));
        let sites = |sites: &[Site], values: Option<&[bool]>| -> Value {
            let site = |(at, site): (usize, &Site)| json!({"label": site.label(), "area": corners(site.bounds()), "value": values.map(|values| values[at])});
            sites.iter().enumerate().map(site).collect()
        };
        let numbers = |numbers: Vec<Number>, values: Option<&[bool]>| -> Vec<String> {
            numbers
                .iter()
                .filter_map(|number| Some(format!("{} = {}", number.name(), number.value(values?))))
                .collect()
        };
        json!({
            "source": self.source,
            "generation": grouped(circuit.generation()),
            "inputs": sites(circuit.inputs(), Some(&inputs)),
            "gates": sites(circuit.gates(), None),
            "outputs": sites(circuit.outputs(), outputs.as_deref()),
            "inputNumbers": numbers(circuit.input_numbers(), Some(&inputs)),
            "outputNumbers": numbers(circuit.output_numbers(), outputs.as_deref()),
        })
    }
}

pub(crate) fn example_circuits() -> Value {
    examples()
        .iter()
        .map(|example| json!({"name": example.name(), "description": example.description()}))
        .collect()
}
