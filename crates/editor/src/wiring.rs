//! The labels on a pattern that is a circuit. Every value shown is read from the cells, so undo and edits
//! need no bookkeeping here.

use lifeworks::circuit::{Circuit, Example, Number, Site, examples};
use lifeworks::internal::circuit_view as view;
use lifeworks::{BigUint, Document, Pattern};
use lifeworks_format::numbers::grouped;
use lifeworks_layer::{Layer, Pace, Snapshot};
use lifeworks_pattern::areas;
use serde_json::{Value, json};

use crate::wire::{Outcome, Refusal, corners, refuse};

/// A new circuit runs at a speed that gives its answer, or one tick, in about this many steps.
const STEPS_TO_ANSWER: u64 = 120;
/// With more gates than this, none is labelled.
const MAX_GATES_SHOWN: usize = 200;
/// With more wires than this, only those are drawn that have a glider on them.
const MAX_WIRES_SHOWN: usize = 1000;

pub(crate) struct Wiring {
    pub(crate) source: String,
    circuit: Circuit,
    /// What gets a label: each bit of a circuit of streams, and otherwise each word.
    inputs: Vec<Number>,
    registers: Vec<Number>,
    /// Without those that are registers.
    outputs: Vec<Number>,
    has_word_labels: bool,
}

/// A label for the page. `values` are those of all the sites.
fn label(field: &Number, sites: &[Site], values: Option<&[bool]>) -> Value {
    let [first, last] = [0, field.bits().len() - 1].map(|bit| sites[field.bits()[bit]].bounds());
    let value = values.map(|values| match *field.bits() {
        [bit] => Value::from(values[bit]),
        _ => field.value(values).to_string().into(),
    });
    json!({"label": field.name(), "area": corners(&areas::joined(first, last)), "value": value})
}

impl Wiring {
    pub(crate) fn compile(source: &str) -> Outcome<Self> {
        let circuit = Circuit::compile(source).map_err(|error| Refusal(format!("{error:#}")))?;
        let has_word_labels = view::wires(&circuit, &BigUint::ZERO, &Pattern::default()).len() > 0;
        let fields =
            |sites, numbers: Vec<Number>| view::fields(sites, if has_word_labels { &numbers } else { &[] });
        let inputs = fields(circuit.inputs(), circuit.input_numbers());
        let registers = circuit.register_numbers();
        let mut outputs = fields(circuit.outputs(), circuit.output_numbers());
        outputs.retain(|output| registers.iter().all(|register| register.name() != output.name()));
        Ok(Self { source: source.to_owned(), circuit, inputs, registers, outputs, has_word_labels })
    }

    fn open(&self) -> Document {
        self.circuit.document(&vec![true; self.circuit.inputs().len()])
    }

    /// Whether the labels belong on these cells. Another version may lay the same circuit out differently.
    pub(crate) fn suits(&self, start: &Document) -> bool {
        (self.open().pattern() - start.pattern()).is_empty()
    }

    /// The circuit with all its inputs true, but for those that an example sets.
    pub(crate) fn document(&self, example: Option<&Example>) -> Outcome<Document> {
        let setting = self.setting(example.map_or("", Example::setting))?;
        Ok(self.circuit.document(&setting.iter().map(|value| value.unwrap_or(true)).collect::<Vec<_>>()))
    }

    /// A pace, no slower than this one, at which the answer comes soon.
    pub(crate) fn brisk(&self, mut pace: Pace) -> Pace {
        while pace.step() * STEPS_TO_ANSWER < self.circuit.generation().into() {
            pace = pace.changed(1);
        }
        pace
    }

    fn setting(&self, text: &str) -> Outcome<Vec<Option<bool>>> {
        self.circuit.parse_setting(text).map_err(|error| Refusal(error.cause().to_owned()))
    }

    fn with_input(&self, input: usize, value: bool, cells: &Pattern) -> Pattern {
        let switch = view::switch(&self.circuit, input);
        if value { cells - &switch } else { cells | &switch }
    }

    /// The cells with an input's eater put in or taken out.
    pub(crate) fn flipped(&self, input: usize, cells: &Pattern) -> Outcome<Pattern> {
        if input >= self.circuit.inputs().len() {
            return refuse("there is no such input");
        }
        Ok(self.with_input(input, !view::is_open(&self.circuit, input, cells), cells))
    }

    /// The cells with the inputs that text such as `a=9` sets.
    pub(crate) fn with_setting(&self, text: &str, cells: &Pattern) -> Outcome<Pattern> {
        let given =
            self.setting(text)?.into_iter().enumerate().filter_map(|(input, value)| Some((input, value?)));
        Ok(given.fold(cells.clone(), |cells, (input, value)| self.with_input(input, value, &cells)))
    }

    /// The tick that is shown, and the generations of those on either side of where the layer is going.
    fn clock(&self, layer: &Layer, shown: Option<&BigUint>) -> Option<Value> {
        let period = self.circuit.period()?;
        let bound_for = if layer.is_playing() { layer.generation() } else { layer.target() };
        // Tick N is read at generation (N + 1) periods.
        let tick = view::latest_tick(&self.circuit, bound_for).map(|(tick, _)| tick);
        let (before, next) =
            tick.map_or((BigUint::ZERO, period.into()), |tick| (&tick * period, (tick + 2u8) * period));
        Some(json!({
            "tick": shown.map(grouped),
            "period": grouped(period),
            "before": before.to_string(),
            "next": next.to_string(),
        }))
    }

    fn wires(&self, now: &Snapshot) -> Vec<Vec<i64>> {
        let wires = view::wires(&self.circuit, &now.generation, &now.pattern);
        let shows_all = wires.len() <= MAX_WIRES_SHOWN;
        let shown = wires.filter(|(_, glider)| shows_all || glider.is_some()).take(MAX_WIRES_SHOWN);
        shown
            .map(|(corners, glider)| corners.into_iter().chain(glider).flat_map(|(x, y)| [x, y]).collect())
            .collect()
    }

    pub(crate) fn status(&self, layer: &Layer, now: &Snapshot) -> Value {
        let circuit = &self.circuit;
        let is_open = |input| view::is_open(circuit, input, layer.start().pattern());
        let inputs: Vec<bool> = (0..circuit.inputs().len()).map(is_open).collect();
        let tick = view::latest_tick(circuit, &now.generation);
        let outputs = tick.as_ref().filter(|(_, is_steady)| *is_steady).map(|_| circuit.read(&now.pattern));
        let registers = outputs.as_ref().map(|_| circuit.read_registers(&now.pattern));

        let labels = |fields: &[Number], sites, values| -> Value {
            fields.iter().map(|field| label(field, sites, values)).collect()
        };
        let switch = |field: &Number| {
            let mut label = label(field, circuit.inputs(), Some(&inputs));
            if let [input] = *field.bits() {
                label["input"] = input.into();
            }
            label
        };
        let gates = if circuit.gates().len() <= MAX_GATES_SHOWN { circuit.gates() } else { &[] };
        let gate =
            |site: &Site| json!({"label": site.label(), "area": corners(site.bounds()), "value": null});
        // What the labels give only as bits.
        let numbers = |numbers: fn(&Circuit) -> Vec<Number>, values: Option<&[bool]>| -> Vec<String> {
            let Some(values) = values.filter(|_| !self.has_word_labels) else { return Vec::new() };
            let words = numbers(circuit).into_iter().filter(|number| number.bits().len() > 1);
            words.map(|number| format!("{} = {}", number.name(), number.value(values))).collect()
        };
        json!({
            "source": self.source,
            "generation": grouped(circuit.generation()),
            "clock": self.clock(layer, tick.as_ref().map(|(tick, _)| tick)),
            "inputs": self.inputs.iter().map(switch).collect::<Value>(),
            "gates": gates.iter().map(gate).collect::<Value>(),
            "registers": labels(&self.registers, circuit.registers(), registers.as_deref()),
            "outputs": labels(&self.outputs, circuit.outputs(), outputs.as_deref()),
            "wires": self.wires(now),
            "inputNumbers": numbers(Circuit::input_numbers, Some(&inputs)),
            "outputNumbers": numbers(Circuit::output_numbers, outputs.as_deref()),
        })
    }
}

pub(crate) fn example_circuits() -> Value {
    examples()
        .iter()
        .map(|example| json!({"name": example.name(), "description": example.description()}))
        .collect()
}
