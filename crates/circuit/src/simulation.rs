//! What the gates give without any cells, for the tests and the fuzzer. No product has it.

use crate::netlist::{Netlist, Node, Operator, Value};
use crate::{CircuitError, aiger, language};

/// A source that has been read and simplified, but not laid out.
pub struct Gates(Netlist);

impl Gates {
    /// Reads a description or AIGER.
    pub fn read(bytes: &[u8]) -> Result<Self, CircuitError> {
        let netlist = match aiger::is_aiger(bytes) {
            true => aiger::read(bytes),
            false => language::read(&String::from_utf8_lossy(bytes)),
        };
        netlist?.swept().map(Self).map_err(CircuitError::general)
    }

    /// The labels of the inputs, in the order of the source.
    pub fn inputs(&self) -> Vec<&str> {
        self.0.inputs.iter().map(|(label, _)| label.as_str()).collect()
    }

    /// The inputs, registers, gates and outputs together.
    pub fn size(&self) -> usize {
        self.0.nodes.len() + self.0.outputs.len() + self.0.state.len()
    }

    /// The registers and the outputs in each tick.
    pub fn run(&self, setting: &[bool], ticks: usize) -> Vec<[Vec<bool>; 2]> {
        let netlist = &self.0;
        let mut nodes = vec![false; netlist.nodes.len()];
        let read = |nodes: &[bool], value: Value| nodes[value.node] != value.negated;
        netlist.inputs.iter().zip(setting).for_each(|((_, input), &value)| nodes[input.node] = value);
        netlist.registers.iter().for_each(|register| nodes[register.node] = register.start);
        let tick = |_| {
            for (index, node) in netlist.nodes.iter().enumerate() {
                if let Node::Gate(operator, operands) = node {
                    let [a, b] = operands.map(|operand| read(&nodes, operand));
                    nodes[index] = match operator {
                        Operator::And => a && b,
                        Operator::Or => a || b,
                        Operator::Xor => a != b,
                    };
                }
            }
            let before = nodes.clone();
            netlist.registers.iter().for_each(|register| nodes[register.node] = read(&before, register.next));
            [&netlist.state, &netlist.outputs]
                .map(|bits| bits.iter().map(|(_, bit)| read(&before, *bit)).collect())
        };
        (0..ticks).map(tick).collect()
    }
}
