//! The labels on a pattern that is a circuit. Every value shown is read from the cells, so undo and edits
//! need no bookkeeping here.

use lifeworks::circuit::{Circuit, Example, Number, Site, examples};
use lifeworks::{Document, Pattern};
use lifeworks_analysis::grouped;
use lifeworks_film::Snapshot;
use serde_json::{Value, json};

use crate::command::{Reply, TimeAction};
use crate::editor::Editor;
use crate::opening::Opening;
use crate::tab::{Source, Tab};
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

impl Tab {
    /// Puts an input's eater in or takes it out, and runs again from the start.
    pub(crate) fn flip_input(&mut self, input: usize) -> Outcome {
        let Some(switch) = self.wiring.as_ref().and_then(|wiring| wiring.switches.get(input)) else {
            return refuse("there is no such input");
        };
        let (start, was_example) =
            (self.timeline.start().clone(), self.source == Source::Example && self.edits == 0);
        let cells = if (switch & start.pattern()).is_empty() {
            start.pattern() | switch
        } else {
            start.pattern() - switch
        };
        let generation = start.generation().clone();
        self.edit_document(start.with_state(cells, generation), None)?;
        // Trying an example's inputs is no work to keep.
        self.edits *= u64::from(!was_example);
        self.run_on();
        Ok(())
    }
}

impl Editor {
    /// Opens a circuit with all its inputs true, running. The text may be the name of an example.
    pub(crate) fn open_circuit(&self, text: &str, from: u64) -> Outcome<Reply> {
        let example = Example::named(text.trim());
        let wiring = Wiring::compile(example.map_or(text, |example| example.source()))?;
        let document = wiring.circuit.document(&vec![true; wiring.switches.len()]);
        let mut tab = self.tab_for(Opening::new(document, example.map_or("Circuit", Example::name)))?;
        tab.source = if example.is_some() { Source::Example } else { Source::Fleeting };
        while tab.pace.step() * STEPS_TO_ANSWER < wiring.circuit.generation().into() {
            tab.pace = tab.pace.changed(1);
        }
        tab.wiring = Some(wiring);
        tab.move_in_time(TimeAction::Run)?;
        self.change(|tabs| Ok(Reply { tab: Some(tabs.add(tab, Some(from)).id), notes: Vec::new() }))
    }
}
