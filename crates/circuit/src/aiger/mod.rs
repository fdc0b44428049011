//! AIGER, the format in which Yosys, ABC and model checkers exchange and-inverter graphs with latches.

mod file;

use lifeworks_format::numbers::{counted, grouped};
use rustc_hash::{FxHashMap, FxHashSet};

use self::file::{File, Literal};
use crate::logic::{FALSE, Logic};
use crate::netlist::{Labelled, Netlist, Value, too_many};
use crate::numbers::Grouping;
use crate::{Circuit, CircuitError};

/// A latch has a name in each module that it passes through.
const MAX_NAMES: usize = 5 * Circuit::GATE_LIMIT;

/// Whether these bytes start as AIGER does, and as no description can.
pub fn is_aiger(bytes: &[u8]) -> bool {
    matches!(bytes, [b'a', b'a' | b'i', b'g', b' ', b'0'..=b'9', ..])
}

#[derive(Clone, Copy)]
enum Definition {
    Built(Value),
    Gate([Literal; 2]),
    /// A gate that waits for its operands.
    Open([Literal; 2]),
}

struct Graph {
    logic: Logic,
    /// By variable.
    definitions: FxHashMap<usize, Definition>,
}

fn fault(literal: Literal, cause: &str) -> CircuitError {
    CircuitError::general(format!("bad AIGER: literal {literal} {cause}"))
}

impl Graph {
    fn define(&mut self, literal: Literal, definition: Definition) -> Result<(), CircuitError> {
        match self.definitions.insert(literal / 2, definition) {
            _ if literal % 2 == 1 => Err(fault(literal, "is odd, and cannot be defined")),
            Some(_) => Err(fault(literal, "is defined twice")),
            None => Ok(()),
        }
    }

    fn built(&self, literal: Literal) -> Option<Value> {
        match self.definitions.get(&(literal / 2))? {
            Definition::Built(value) => Some(value.negated_if(literal % 2 == 1)),
            _ => None,
        }
    }

    /// Builds what it depends on. The text form may list gates in any order, and a chain may be very long.
    fn value(&mut self, wanted: Literal) -> Result<Value, CircuitError> {
        let mut path = vec![(wanted, true)];
        while let Some((literal, is_new)) = path.pop() {
            let definition = match self.definitions.get(&(literal / 2)).copied() {
                None => return Err(fault(literal, "is used, but not defined")),
                Some(Definition::Built(_)) => continue,
                Some(Definition::Gate(operands)) => {
                    path.extend([(literal, false), (operands[0], true), (operands[1], true)]);
                    Definition::Open(operands)
                }
                Some(Definition::Open(_)) if is_new => return Err(fault(literal, "depends on itself")),
                Some(Definition::Open(operands)) => {
                    let [a, b] = operands.map(|operand| self.built(operand).expect("it came first"));
                    Definition::Built(self.logic.and(a, b))
                }
            };
            self.definitions.insert(literal / 2, definition);
        }
        Ok(self.built(wanted).expect("it was just built"))
    }

    /// Each with its name from the file, or else with the letter and its position.
    fn labelled(
        &mut self,
        file: &File,
        letter: char,
        literals: &[Literal],
    ) -> Result<Vec<Labelled>, CircuitError> {
        let label =
            |index| file.symbols.get(&(letter, index)).cloned().unwrap_or_else(|| format!("{letter}{index}"));
        literals
            .iter()
            .enumerate()
            .map(|(index, &literal)| Ok((label(index), self.value(literal)?)))
            .collect()
    }
}

/// Yosys names a latch by every wire that it drives, with `!` before one that is its opposite. A bit goes under
/// each of those names, so that every word is whole. Latches without a name are the bits of one more word.
fn state(file: &File, latches: &[Value]) -> Result<Vec<Labelled>, CircuitError> {
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for (index, &value) in latches.iter().enumerate() {
        match file.symbols.get(&('l', index)) {
            None => unnamed.push((format!("latches[{}]", unnamed.len()), value)),
            Some(names) if file.is_from_yosys => {
                named.extend(names.split_whitespace().take(MAX_NAMES + 1).map(|name| {
                    (name.trim_start_matches('!').to_owned(), value.negated_if(name.starts_with('!')))
                }))
            }
            Some(name) => named.push((name.clone(), value)),
        }
        if named.len() > MAX_NAMES {
            let cause = format!("the latches may have at most {} names", grouped(MAX_NAMES));
            return Err(CircuitError::general(cause).past_limit());
        }
    }
    Ok([named, unnamed].concat())
}

/// The same, with its place after any label that has come before.
fn distinct(mut bits: Vec<Labelled>) -> Vec<Labelled> {
    let mut seen = FxHashSet::default();
    for (index, (label, _)) in bits.iter_mut().enumerate() {
        while !seen.insert(label.clone()) {
            *label = format!("{label}#{index}");
        }
    }
    bits
}

fn notes(file: &File) -> Vec<String> {
    let undefined = file.latches.iter().filter(|latch| latch.start.is_none()).count();
    let undefined = (undefined > 0)
        .then(|| format!("taken as 0, since the file gives no start: {}", counted(undefined, "latch bit")));
    let liveness = "the file's justice and fairness properties are left out, since no run can decide them";
    undefined.into_iter().chain(file.has_liveness.then(|| liveness.to_owned())).collect()
}

pub fn read(bytes: &[u8]) -> Result<Netlist, CircuitError> {
    let file = file::parse(bytes)?;
    let mut graph = Graph { logic: Logic::new(), definitions: FxHashMap::default() };
    graph.define(0, Definition::Built(FALSE))?;
    for &literal in &file.inputs {
        let input = graph.logic.input();
        graph.define(literal, Definition::Built(input))?;
    }
    let latches: Vec<_> =
        file.latches.iter().map(|latch| graph.logic.register(latch.start == Some(true))).collect();
    for (latch, &register) in file.latches.iter().zip(&latches) {
        graph.define(latch.literal, Definition::Built(register))?;
    }
    file.gates
        .iter()
        .try_for_each(|&(literal, operands)| graph.define(literal, Definition::Gate(operands)))?;

    for (index, latch) in file.latches.iter().enumerate() {
        graph.logic.netlist.registers[index].next = graph.value(latch.next)?;
    }
    let (state, mut outputs) = (distinct(state(&file, &latches)?), Vec::new());
    for (letter, literals) in &file.outputs {
        outputs.extend(graph.labelled(&file, *letter, literals)?);
    }
    let outputs = if outputs.is_empty() { state.clone() } else { distinct(outputs) };
    if outputs.is_empty() {
        return Err(CircuitError::general("the circuit has no output"));
    }
    if graph.logic.is_exhausted() {
        return Err(CircuitError::general(too_many("gates")).past_limit());
    }
    let inputs = distinct(graph.labelled(&file, 'i', &file.inputs)?);
    let grouping = Grouping { has_words: true, ..Grouping::default() };
    Ok(Netlist { inputs, outputs, state, grouping, notes: notes(&file), ..graph.logic.netlist })
}
