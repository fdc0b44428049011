//! A compiled circuit: its cells, and the places that a person wants to find in them.

use lifeworks_format::Document;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Rule;

use crate::cells::{self, Cells};
use crate::netlist::{Labelled, Netlist};
use crate::numbers::{self, Grouping, Number};
use crate::pulses::{Clock, Wire};
use crate::{CircuitError, aiger, language, pulses, setting, streams};

/// A Life pattern that computes. With registers, it carries its own state from one tick to the next.
///
/// Values are given and returned in the order of [`Self::inputs`], [`Self::outputs`] and [`Self::registers`].
#[derive(Clone, Debug)]
pub struct Circuit {
    /// With every input true.
    pattern: Pattern,
    /// For each input, the eater that makes it false.
    pub(crate) switches: Vec<Cells>,
    inputs: Vec<Site>,
    /// For each input, whether anything reads it. Nothing reads the clock of a design in AIGER.
    pub(crate) is_read: Vec<bool>,
    gates: Vec<Site>,
    outputs: Vec<Site>,
    registers: Vec<Site>,
    grouping: Grouping,
    notes: Vec<String>,
    generation: u64,
    pub(crate) clock: Option<Clock>,
    pub(crate) wires: Vec<Wire>,
}

/// An input, a gate, an output or a bit of a register, and where it is in the pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    label: String,
    bounds: Bounds,
}

impl Site {
    /// The name of an input, an output or a register's bit. For a gate it is `and`, `or`, `xor` or `not`, after
    /// the name of its value if that has one: `carry: or`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// An input's switch, a gate, or the probe of an output or a register.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }
}

fn read(probes: &[Site], advanced: &Pattern) -> Vec<bool> {
    probes.iter().map(|probe| cells::any_within(advanced, &probe.bounds)).collect()
}

fn comment(kind: &str, label: &str, bounds: &Bounds) -> String {
    let (width, height) = (bounds.width(), bounds.height());
    format!("{kind} {label}: {width}x{height} cells from ({}, {})", bounds.left(), bounds.top())
}

impl Circuit {
    /// A description of this many Boolean operators is never too large. The limit is [`Self::GATE_LIMIT`].
    pub const MAX_GATES: usize = 500;
    /// The most gates, once simplified. It also limits the bits of the inputs, the outputs and the registers.
    pub const GATE_LIMIT: usize = 20_000;

    /// Compiles a description such as `sum = a xor b; carry = a and b`, or
    /// `input n:4; register i:4 = 0; next i = if i < n then i + 1 else i`.
    ///
    /// `not` binds tightest, then arithmetic and comparisons, and then `and`, `xor` and `or`. A name that is not
    /// defined is an input. The outputs are the registers and the values that nothing uses, unless a line such
    /// as `output x, y` lists them. With registers, a bit named `done` is always one. A bare expression is named `out`, and `#` starts a comment.
    pub fn compile(description: &str) -> Result<Self, CircuitError> {
        Self::build(language::read(description)?)
    }

    /// Compiles a file in the AIGER format, ASCII or binary. Its latches become registers, and names such as
    /// `count[0]` the bits of a number.
    pub fn from_aiger(bytes: &[u8]) -> Result<Self, CircuitError> {
        Self::build(aiger::read(bytes)?)
    }

    fn build(netlist: Netlist) -> Result<Self, CircuitError> {
        let mut netlist = netlist.swept().map_err(|cause| CircuitError::general(cause).past_limit())?;
        netlist.inputs.sort_by(|(a, _), (b, _)| numbers::natural_order(a, b));
        let mut plan =
            if streams::suits(&netlist) { streams::plan(&netlist) } else { pulses::plan(&netlist) };
        let is_needed = netlist.needed();
        let is_read = netlist.inputs.iter().map(|(_, value)| is_needed[value.node]).collect();
        let input = |(label, value): Labelled| {
            let (bounds, switch) = plan.inputs.remove(&value.node).expect("every input is built");
            (Site { label, bounds }, switch)
        };
        let (inputs, switches) = netlist.inputs.into_iter().map(input).unzip();
        let gate = |(word, value, bounds): (&str, _, _)| {
            let label =
                netlist.names.get(&value).map_or_else(|| word.to_owned(), |name| format!("{name}: {word}"));
            Site { label, bounds }
        };
        let probes = |bits: Vec<Labelled>| {
            bits.into_iter()
                .map(|(label, value)| Site { label, bounds: plan.probes[&value].clone() })
                .collect()
        };
        Ok(Self {
            pattern: plan.pattern,
            switches,
            inputs,
            is_read,
            gates: plan.gates.into_iter().map(gate).collect(),
            outputs: probes(netlist.outputs),
            registers: probes(netlist.state),
            grouping: netlist.grouping,
            notes: netlist.notes,
            generation: plan.generation,
            clock: plan.clock,
            wires: plan.wires,
        })
    }

    /// What was assumed where the source left it open.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// The inputs, in the order of their names.
    pub fn inputs(&self) -> &[Site] {
        &self.inputs
    }

    /// The gates that were built, once the logic was simplified. A small circuit without registers also has a
    /// `not` wherever a wire has to change.
    pub fn gates(&self) -> &[Site] {
        &self.gates
    }

    /// The outputs with their probes, in the order of the description.
    pub fn outputs(&self) -> &[Site] {
        &self.outputs
    }

    /// The bits of the registers with their probes, in the order of the description.
    pub fn registers(&self) -> &[Site] {
        &self.registers
    }

    /// The inputs that are the bits of a number, as `a0`, `a1` and `a2` are of `a`.
    pub fn input_numbers(&self) -> Vec<Number> {
        numbers::among(&self.inputs, &self.grouping)
    }

    /// The outputs that are the bits of a number.
    pub fn output_numbers(&self) -> Vec<Number> {
        numbers::among(&self.outputs, &self.grouping)
    }

    /// The registers, each with its bits.
    pub fn register_numbers(&self) -> Vec<Number> {
        numbers::among(&self.registers, &self.grouping)
    }

    /// Reads text such as `a=1,b=0`, or `a=9` for a number. An input that it leaves out is `None`.
    pub fn parse_setting(&self, text: &str) -> Result<Vec<Option<bool>>, CircuitError> {
        setting::parse(self, text)
    }

    /// The generation from which on the probes hold the answer. With registers, it is when they show tick 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The generations in a tick, if there are registers.
    pub fn period(&self) -> Option<u64> {
        self.clock.map(|clock| clock.period)
    }

    /// The generation at which the probes show what holds after this many ticks.
    pub fn generation_after(&self, ticks: u32) -> u64 {
        self.generation + u64::from(ticks) * self.period().unwrap_or(0)
    }

    pub(crate) fn pattern(&self, inputs: &[bool]) -> Pattern {
        assert_eq!(inputs.len(), self.inputs.len(), "each input needs one value");
        let closed = self.switches.iter().zip(inputs).filter(|(_, value)| !**value);
        &self.pattern | &Pattern::from_cells(closed.flat_map(|(switch, _)| switch).copied())
    }

    /// The pattern at generation 0. An input that is false has an eater in the way of its gliders, and nothing
    /// else depends on the inputs. The comments say where and when to read the outputs.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each input.
    pub fn document(&self, inputs: &[bool]) -> Document {
        let mut lines =
            vec!["A circuit. An input is 0 when an eater stands in the way of its gliders.".to_owned()];
        for (site, switch) in self.inputs.iter().zip(&self.switches) {
            let eater = Pattern::from_cells(switch.iter().copied()).bounds();
            lines.extend(eater.map(|bounds| comment("Input", &site.label, &bounds)));
        }
        lines.push(match self.period() {
            None => format!("From generation {} on, an output is 1 when its probe holds a live cell.", self.generation),
            Some(period) => {
                format!("After N ticks, at generation (N + 1) * {period}, a bit is 1 when its probe holds a live cell.")
            }
        });
        lines.extend(self.outputs.iter().map(|site| comment("Output", &site.label, &site.bounds)));
        lines.extend(self.registers.iter().map(|site| comment("Register", &site.label, &site.bounds)));
        Document::new(self.pattern(inputs), Rule::default()).with_comment(&lines.join("\n"))
    }

    /// For each output, whether its probe holds a live cell. That is its value once the pattern has reached
    /// [`Self::generation`], or with registers when it is at [`Self::generation_after`] some ticks.
    pub fn read(&self, advanced: &Pattern) -> Vec<bool> {
        read(&self.outputs, advanced)
    }

    /// The same for each bit of the registers.
    pub fn read_registers(&self, advanced: &Pattern) -> Vec<bool> {
        read(&self.registers, advanced)
    }
}
