//! A circuit's results for people, with the bits of a number shown as that number.

use lifeworks::Pattern;
use lifeworks::circuit::{Circuit, Number, Row, Site, Tick};
use lifeworks::internal::circuit_view::fields;

use super::Outcome;
use crate::layout::{Facts, padding};
use crate::numbers::{counted, grouped};

/// A wider number is not also shown in binary.
const MAX_BITS_SHOWN: usize = 32;
const TICK_HEADING: &str = "tick";

pub fn examples() -> String {
    let examples = lifeworks::circuit::examples();
    let width = examples.iter().map(|example| example.name().len() + 2).max().unwrap_or(0);
    let lines: String = examples
        .iter()
        .map(|example| format!("{:width$}{}\n", example.name(), example.description()))
        .collect();
    format!(
        "{lines}\nTry: lifeworks circuit 4-bit-adder --set a=9,b=5\n     lifeworks circuit 'a and not b' --table\n     \
         lifeworks circuit euclid-gcd --set a=1071,b=462 --trace"
    )
}

/// Its value, followed by its bits, highest first.
fn with_bits(number: &Number, values: &[bool]) -> String {
    match number.bits().len() {
        width @ 2..=MAX_BITS_SHOWN => format!("{0} ({0:01$b})", number.value(values), width),
        _ => plain(number, values),
    }
}

fn plain(number: &Number, values: &[bool]) -> String {
    number.value(values).to_string()
}

fn input_fields(circuit: &Circuit) -> Vec<Number> {
    fields(circuit.inputs(), &circuit.input_numbers())
}

pub fn output_fields(circuit: &Circuit) -> Vec<Number> {
    fields(circuit.outputs(), &circuit.output_numbers())
}

pub struct Table {
    /// The columns left and right of the bar, each with its width.
    sides: [Vec<(Number, usize)>; 2],
    cell: fn(&Number, &[bool]) -> String,
    /// What stands before the columns' names.
    corner: String,
}

impl Table {
    fn new(sides: [Vec<Number>; 2], cell: fn(&Number, &[bool]) -> String, corner: String) -> Self {
        let with_width = |number: Number| {
            let largest = vec![true; number.bits().iter().max().map_or(0, |last| last + 1)];
            let width = number.name().chars().count().max(cell(&number, &largest).len());
            (number, width)
        };
        Self { sides: sides.map(|side| side.into_iter().map(with_width).collect()), cell, corner }
    }

    /// Inputs and outputs.
    pub fn of_settings(circuit: &Circuit) -> Self {
        Self::new([input_fields(circuit), output_fields(circuit)], with_bits, String::new())
    }

    /// Registers, and the outputs that are not registers.
    pub fn of_ticks(circuit: &Circuit) -> Self {
        let (registers, mut outputs) = (circuit.register_numbers(), output_fields(circuit));
        let probes = |number: &Number, sites: &[Site]| -> Vec<_> {
            number.bits().iter().map(|&bit| sites[bit].bounds().clone()).collect()
        };
        outputs.retain(|output| {
            let namesake = registers.iter().find(|register| register.name() == output.name());
            namesake.is_none_or(|register| {
                probes(register, circuit.registers()) != probes(output, circuit.outputs())
            })
        });
        Self::new([registers, outputs], plain, format!("{TICK_HEADING} | "))
    }

    fn joined(&self, cell: impl Fn(usize, &Number) -> String) -> String {
        let side = |side: usize| {
            let cells = self.sides[side].iter().map(|(number, width)| {
                let text = cell(side, number);
                padding(&text, *width) + &text
            });
            cells.collect::<Vec<_>>().join("  ")
        };
        if self.sides[1].is_empty() { side(0) } else { format!("{} | {}", side(0), side(1)) }
    }

    pub fn heading(&self) -> String {
        self.corner.clone() + &self.joined(|_, number| number.name().to_owned())
    }

    pub fn line(&self, row: &Row) -> String {
        self.joined(|side, number| (self.cell)(number, [&row.inputs, &row.outputs][side]))
    }

    pub fn tick_line(&self, tick: &Tick) -> String {
        let cells = self.joined(|side, number| (self.cell)(number, [&tick.registers, &tick.outputs][side]));
        format!("{:1$} | {cells}", tick.number, TICK_HEADING.len())
    }
}

pub fn result(circuit: &Circuit, pattern: &Pattern, Outcome { inputs, last, .. }: &Outcome) -> String {
    let equations = |numbers: Vec<Number>, values, shown: fn(&Number, &[bool]) -> String| {
        let equations: Vec<_> =
            numbers.iter().map(|number| format!("{} = {}", number.name(), shown(number, values))).collect();
        if equations.is_empty() { "none".to_owned() } else { equations.join(", ") }
    };
    let size =
        pattern.bounds().map(|bounds| format!("{} × {}", grouped(bounds.width()), grouped(bounds.height())));
    let (gates, cells) = (counted(circuit.gates().len(), "gate"), counted(pattern.population(), "cell"));
    let mut facts = Facts::default();
    facts.add("Circuit", format!("{gates}, {cells} in {}", size.unwrap_or_default()));
    facts.add("Inputs", equations(input_fields(circuit), inputs, with_bits));
    if let Some(period) = circuit.period() {
        facts.add("Ticks", format!("{}, of {} generations each", grouped(last.number), grouped(period)));
        facts.add("Registers", equations(circuit.register_numbers(), &last.registers, plain));
    }
    facts.add("Outputs", equations(output_fields(circuit), &last.outputs, with_bits));
    facts.add("Read at", format!("generation {}", grouped(circuit.generation_after(last.number))));
    facts.to_string()
}
