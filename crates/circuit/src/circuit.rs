//! A compiled circuit: its cells, and the places that a person wants to find in them.

use std::collections::HashMap;

use lifeworks_format::Document;
use lifeworks_pattern::{Bounds, Pattern, areas};
use lifeworks_rule::Rule;

use crate::blocks::{Placed, SWITCH};
use crate::devices::{Device, Lane, LatticePoint, PERIOD, PITCH, SLOWNESS, middle};
use crate::layout::{Role, lay_out};
use crate::netlist::{Netlist, Node, Value};
use crate::numbers::{self, Number};
use crate::{CircuitError, parser, setting};

/// Half the side of a probe, which is long enough to hold a whole glider of a stream at all times.
const PROBE_REACH: i64 = 15;

/// A Life pattern that computes Boolean functions.
///
/// Values are given and returned in the order of [`Self::inputs`] and [`Self::outputs`].
#[derive(Clone, Debug)]
pub struct Circuit {
    /// With every input true.
    pattern: Pattern,
    /// For each input, the eater that makes it false.
    switches: Vec<Pattern>,
    inputs: Vec<Site>,
    gates: Vec<Site>,
    outputs: Vec<Site>,
    generation: u64,
}

/// An input, a gate or an output, and where it is in the pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    label: String,
    bounds: Bounds,
}

impl Site {
    /// The name of an input or output. For a gate it is `and`, `or`, `xor` or `not`, after the name of its
    /// value if that has one: `carry: or`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// An input's gun and switch, all of a gate, or an output's probe.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }
}

fn around(place: LatticePoint, reach: i64) -> Bounds {
    let ((x, y), side) = (middle(place), 2 * reach as u64);
    Bounds::new(x - reach, y - reach, side, side)
}

/// The rectangle that holds a block in every generation.
fn extent(block: Placed) -> Bounds {
    let places = block.places().map(|place| around(place, PITCH - 4));
    places.reduce(|a, b| areas::joined(&a, &b)).expect("a block has places")
}

fn switch(source: Placed) -> impl Iterator<Item = (i64, i64)> {
    Device::Eater(Lane::Down).cells(source.offset(SWITCH))
}

fn gate_site(netlist: &Netlist, word: &str, value: Value, block: Placed) -> Site {
    let label = netlist.name_of(value).map_or_else(|| word.to_owned(), |name| format!("{name}: {word}"));
    Site { label, bounds: extent(block) }
}

/// No block delays its signal, so everything is final once a glider has had time to cross it all.
fn settling_time(blocks: &[(Placed, Role)]) -> u64 {
    let xs = || blocks.iter().flat_map(|(block, _)| block.places()).map(|place| middle(place).0);
    let width = xs().max().unwrap_or(0) - xs().min().unwrap_or(0) + PITCH;
    ((SLOWNESS * width) as u64).next_multiple_of(PERIOD as u64)
}

impl Circuit {
    /// The most operators in a description, counting each `not`. It also limits names and nested brackets.
    pub const MAX_GATES: usize = 500;

    /// Compiles a description such as `a xor b`, or `sum = a xor b; carry = a and b`.
    ///
    /// `not` binds tightest, and then `and`, `xor` and `or`. A name that is not defined is an input. The
    /// outputs are the values that nothing uses, unless a line such as `output x, y` lists them. A bare
    /// expression is named `out`, and `#` starts a comment.
    pub fn compile(description: &str) -> Result<Self, CircuitError> {
        let netlist = parser::parse(description)?;
        let blocks = lay_out(&netlist);
        let mut cells: Vec<_> = blocks.iter().flat_map(|(block, _)| block.cells()).collect();
        let (mut inputs, mut gates, mut probes) = (Vec::new(), Vec::new(), HashMap::new());
        for &(block, role) in &blocks {
            match role {
                Role::Node(node) => match &netlist.nodes[node] {
                    Node::Input(name) => {
                        let site = Site { label: name.clone(), bounds: extent(block) };
                        inputs.push((site, Pattern::from_cells(switch(block))));
                    }
                    Node::Constant(true) => {}
                    Node::Constant(false) => cells.extend(switch(block)),
                    Node::Gate(operator, _) => {
                        gates.push(gate_site(
                            &netlist,
                            operator.word(),
                            Value { node, negated: false },
                            block,
                        ));
                    }
                },
                Role::Not(value) => gates.push(gate_site(&netlist, "not", value, block)),
                Role::Probe(value) => _ = probes.insert(value, around(block.1, PROBE_REACH)),
                Role::Wiring => {}
            }
        }
        inputs.sort_by(|(a, _), (b, _)| numbers::natural_order(&a.label, &b.label));
        let (inputs, switches) = inputs.into_iter().unzip();
        let outputs =
            netlist.outputs.into_iter().map(|(label, value)| Site { label, bounds: probes[&value].clone() });
        let (pattern, generation) = (Pattern::from_cells(cells), settling_time(&blocks));
        Ok(Self { pattern, switches, inputs, gates, outputs: outputs.collect(), generation })
    }

    /// The inputs, in the order of their names.
    pub fn inputs(&self) -> &[Site] {
        &self.inputs
    }

    /// The gates that were built. An expression that occurs twice is built once, and a `not` wherever a
    /// wire has to change.
    pub fn gates(&self) -> &[Site] {
        &self.gates
    }

    /// The outputs with their probes, in the order of the description.
    pub fn outputs(&self) -> &[Site] {
        &self.outputs
    }

    /// The inputs that are the bits of a number, as `a0`, `a1` and `a2` are of `a`.
    pub fn input_numbers(&self) -> Vec<Number> {
        numbers::among(&self.inputs)
    }

    /// The outputs that are the bits of a number.
    pub fn output_numbers(&self) -> Vec<Number> {
        numbers::among(&self.outputs)
    }

    /// Reads text such as `a=1,b=0`, or `a=9` for a number. An input that it leaves out is `None`.
    pub fn parse_setting(&self, text: &str) -> Result<Vec<Option<bool>>, CircuitError> {
        setting::parse(self, text)
    }

    /// The generation from which on the probes hold the answer.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub(crate) fn pattern(&self, inputs: &[bool]) -> Pattern {
        assert_eq!(inputs.len(), self.inputs.len(), "each input needs one value");
        let closed = self.switches.iter().zip(inputs).filter(|(_, value)| !**value);
        closed.fold(self.pattern.clone(), |pattern, (switch, _)| &pattern | switch)
    }

    /// The pattern at generation 0. An input that is false has an eater in front of its gun, and nothing
    /// else depends on the inputs. The comments say where and when to read the outputs.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each input.
    pub fn document(&self, inputs: &[bool]) -> Document {
        let mut lines = vec!["A circuit. An input is 0 when an eater stands in front of its gun.".to_owned()];
        let place = |bounds: &Bounds| {
            format!("{}x{} cells from ({}, {})", bounds.width(), bounds.height(), bounds.left(), bounds.top())
        };
        let sites = self.inputs.iter().zip(&self.switches);
        lines.extend(
            sites.filter_map(|(site, eater)| {
                Some(format!("Input {}: {}", site.label, place(&eater.bounds()?)))
            }),
        );
        lines.push(format!(
            "From generation {} on, an output is 1 when its probe holds a live cell.",
            self.generation
        ));
        lines.extend(
            self.outputs.iter().map(|site| format!("Output {}: {}", site.label, place(&site.bounds))),
        );
        Document::new(self.pattern(inputs), Rule::default()).with_comment(&lines.join("\n"))
    }

    /// For each output, whether its probe holds a live cell. That is its value once the pattern has reached
    /// [`Self::generation`].
    pub fn read(&self, advanced: &Pattern) -> Vec<bool> {
        self.outputs.iter().map(|output| !advanced.cropped(&output.bounds).is_empty()).collect()
    }
}
