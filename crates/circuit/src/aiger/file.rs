//! The sections of an AIGER file, as version 1.9 of the format has them.
//!
//! A *literal* is twice a variable, plus one for its opposite. Variable 0 is false. The binary form leaves out the
//! literals that inputs, latches and gates define, since they count upward, and packs the gates' operands.
//!
//! The crate flussab-aiger is not used: it refuses the format's own examples of bad-state properties.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::language::quoted;
use crate::netlist::too_many;
use crate::{Circuit, CircuitError};

/// Gates in a file, before it is simplified.
const MAX_UNSIMPLIFIED: usize = 15 * Circuit::GATE_LIMIT;
/// What a symbol can name: inputs, latches, outputs, bad states, constraints, justice and fairness.
const LETTERS: &str = "ilobcjf";

pub type Literal = usize;

pub struct Latch {
    pub literal: Literal,
    pub next: Literal,
    /// `None` where the file leaves it open.
    pub start: Option<bool>,
}

#[derive(Default)]
pub struct File {
    pub inputs: Vec<Literal>,
    pub latches: Vec<Latch>,
    /// Each kind of output with its letter: plain ones, bad states and constraints.
    pub outputs: Vec<(char, Vec<Literal>)>,
    /// What each defines, and its operands.
    pub gates: Vec<(Literal, [Literal; 2])>,
    /// By letter and position.
    pub symbols: FxHashMap<(char, usize), String>,
    pub has_liveness: bool,
    pub is_from_yosys: bool,
}

struct Reader<'a> {
    rest: &'a [u8],
    /// Of the last line that was read.
    line: usize,
}

type Read<T> = Result<T, CircuitError>;

impl Reader<'_> {
    fn fault(&self, cause: &str) -> CircuitError {
        CircuitError::general(format!("bad AIGER: {cause}")).at(self.line, 1)
    }

    /// The next that is not blank.
    fn line(&mut self) -> Option<String> {
        while !self.rest.is_empty() {
            let line = self.rest.split_inclusive(|&byte| byte == b'\n').next()?;
            (self.rest, self.line) = (&self.rest[line.len()..], self.line + 1);
            if !line.trim_ascii().is_empty() {
                return Some(String::from_utf8_lossy(line.trim_ascii()).into_owned());
            }
        }
        None
    }

    fn numbers(&mut self, count: RangeInclusive<usize>, what: &str) -> Read<Vec<usize>> {
        let line = self.line().ok_or_else(|| self.fault(&format!("the file ends before {what}")))?;
        let numbers =
            line.split_whitespace().map(|word| word.parse::<u32>().ok().map(|number| number as usize));
        let numbers = numbers.collect::<Option<Vec<_>>>().filter(|numbers| count.contains(&numbers.len()));
        numbers.ok_or_else(|| self.fault(&format!("expected {what}, but found {}", quoted(&line))))
    }

    fn column(&mut self, count: usize, what: &str) -> Read<Vec<usize>> {
        (0..count).map(|_| Ok(self.numbers(1..=1, what)?[0])).collect()
    }

    /// A literal as its distance below another: seven bits to a byte, lowest first.
    fn packed_below(&mut self, literal: Literal) -> Read<Literal> {
        let length = self.rest.iter().take(5).position(|byte| byte & 0x80 == 0);
        let (bytes, rest) =
            self.rest.split_at(length.ok_or_else(|| self.fault("the gates are cut short"))? + 1);
        self.rest = rest;
        let distance = bytes.iter().rev().fold(0, |higher: u64, byte| higher << 7 | u64::from(byte & 0x7f));
        let below = usize::try_from(distance).ok().and_then(|distance| literal.checked_sub(distance));
        below.ok_or_else(|| self.fault("a gate has an operand below 0"))
    }

    /// With its literal, if that is not in the file.
    fn latch(&mut self, implied: Option<Literal>) -> Read<Latch> {
        let written = if implied.is_some() { 1..=2 } else { 2..=3 };
        let numbers = [implied.as_slice(), &self.numbers(written, "a latch")?].concat();
        let start = match numbers.get(2) {
            None | Some(0) => Some(false),
            Some(1) => Some(true),
            Some(&own) if own == numbers[0] => None,
            Some(_) => return Err(self.fault("a latch starts as 0, as 1, or as itself")),
        };
        Ok(Latch { literal: numbers[0], next: numbers[1], start })
    }

    /// The symbols, and the comment after them. `counts` has a number for each of [`LETTERS`].
    fn trailer(&mut self, file: &mut File, counts: [usize; 7]) -> Read<()> {
        while let Some(line) = self.line() {
            if line == "c" {
                file.is_from_yosys = self.line().is_some_and(|comment| comment.contains("Yosys"));
                break;
            }
            let symbol = line.split_once(char::is_whitespace).and_then(|(key, name)| {
                let letter = key.chars().next().filter(|&letter| LETTERS.contains(letter))?;
                Some(((letter, key[1..].parse().ok()?), name.trim().replace(char::is_control, " ")))
            });
            let cause = || format!("expected a name or a comment, but found {}", quoted(&line));
            let (key, name) = symbol.ok_or_else(|| self.fault(&cause()))?;
            if key.1 >= counts[LETTERS.find(key.0).unwrap_or_default()] {
                return Err(self.fault(&format!("{} names what the file does not have", quoted(&line))));
            }
            file.symbols.insert(key, name);
        }
        Ok(())
    }
}

pub fn parse(bytes: &[u8]) -> Read<File> {
    let is_binary = bytes.starts_with(b"aig ");
    let rest = bytes.strip_prefix(b"aig ").or(bytes.strip_prefix(b"aag "));
    let rest = rest.ok_or_else(|| CircuitError::general("AIGER starts with `aag` or `aig`"))?;
    let mut reader = Reader { rest, line: 0 };
    let header = reader.numbers(5..=9, "five to nine counts")?;
    let [_, inputs, latches, outputs, gates, bad_states, constraints, justice, fairness] =
        std::array::from_fn(|field| header.get(field).copied().unwrap_or(0));
    let sizes = [
        (inputs > Circuit::GATE_LIMIT, "bits of input"),
        (latches > Circuit::GATE_LIMIT, "bits in registers"),
        (
            outputs.saturating_add(bad_states).saturating_add(constraints) > Circuit::GATE_LIMIT,
            "bits of output",
        ),
        (gates > MAX_UNSIMPLIFIED, "gates, and 300,000 before they are simplified"),
    ];
    if let Some((_, what)) = sizes.into_iter().find(|&(is_past, _)| is_past) {
        return Err(CircuitError::general(too_many(what)).past_limit());
    }

    let mut file = File { has_liveness: justice > 0 || fairness > 0, ..File::default() };
    let mut implied = (2..).step_by(2).take_while(|_| is_binary);
    file.inputs = if is_binary {
        implied.by_ref().take(inputs).collect()
    } else {
        reader.column(inputs, "an input")?
    };
    file.latches = (0..latches).map(|_| reader.latch(implied.next())).collect::<Read<_>>()?;
    for (letter, count) in [('o', outputs), ('b', bad_states), ('c', constraints)] {
        file.outputs.push((letter, reader.column(count, "an output")?));
    }
    for count in reader.column(justice, "the size of a property")?.into_iter().chain([fairness]) {
        reader.column(count, "a property")?;
    }
    for _ in 0..gates {
        file.gates.push(match implied.next() {
            Some(literal) => {
                let first = reader.packed_below(literal)?;
                (literal, [first, reader.packed_below(first)?])
            }
            None => reader.numbers(3..=3, "a gate").map(|numbers| (numbers[0], [numbers[1], numbers[2]]))?,
        });
    }
    reader.trailer(&mut file, [inputs, latches, outputs, bad_states, constraints, justice, fairness])?;
    Ok(file)
}
