//! A circuit as a list of gates, with no thought of where they lie.

use std::ops::Not;

use rustc_hash::FxHashMap;

use crate::Circuit;
use crate::numbers::Grouping;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    And,
    Or,
    Xor,
}

impl Operator {
    pub fn word(self) -> &'static str {
        match self {
            Self::And => "and",
            Self::Or => "or",
            Self::Xor => "xor",
        }
    }
}

/// What a node gives, or the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value {
    pub node: usize,
    pub negated: bool,
}

impl Value {
    pub const fn of(node: usize) -> Self {
        Self { node, negated: false }
    }

    pub fn negated_if(self, condition: bool) -> Self {
        Self { negated: self.negated != condition, ..self }
    }
}

impl Not for Value {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    False,
    Input,
    Register,
    Gate(Operator, [Value; 2]),
}

/// One stored bit.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    pub node: usize,
    pub start: bool,
    pub next: Value,
}

/// A bit that has a name.
pub type Labelled = (String, Value);

#[derive(Debug, Default)]
pub struct Netlist {
    /// A gate comes after the nodes that it reads.
    pub nodes: Vec<Node>,
    pub registers: Vec<Register>,
    pub inputs: Vec<Labelled>,
    pub outputs: Vec<Labelled>,
    /// The registers as the user knows them. One that starts from an input is shown from behind a gate.
    pub state: Vec<Labelled>,
    /// The first name that each value was given.
    pub names: FxHashMap<Value, String>,
    pub grouping: Grouping,
    /// What the user should know about how the source was read.
    pub notes: Vec<String>,
}

/// The cause for a count that is past [`Circuit::GATE_LIMIT`].
pub fn too_many(what: &str) -> String {
    format!("a circuit may have at most {} {what}", lifeworks_format::numbers::grouped(Circuit::GATE_LIMIT))
}

impl Netlist {
    /// For each node, whether an output or a register depends on it.
    pub fn needed(&self) -> Vec<bool> {
        let mut is_needed = vec![false; self.nodes.len()];
        let shown = self.outputs.iter().chain(&self.state).map(|(_, value)| *value);
        shown
            .chain(self.registers.iter().map(|register| register.next))
            .for_each(|v| is_needed[v.node] = true);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if let (true, Node::Gate(_, operands)) = (is_needed[index], node) {
                operands.iter().for_each(|operand| is_needed[operand.node] = true);
            }
        }
        is_needed
    }

    /// The same without the gates on which nothing depends, or else the limit that it is past.
    pub fn swept(mut self) -> Result<Self, String> {
        let is_kept = |(node, is_needed)| is_needed || matches!(node, &Node::Input | &Node::Register);
        let is_kept: Vec<_> = self.nodes.iter().zip(self.needed()).map(is_kept).collect();
        let (mut nodes, mut places) = (Vec::new(), Vec::new());
        let moved = |places: &[usize], value: Value| Value { node: places[value.node], ..value };
        for (&node, &is_kept) in self.nodes.iter().zip(&is_kept) {
            places.push(nodes.len());
            nodes.extend(is_kept.then(|| match node {
                Node::Gate(operator, operands) => Node::Gate(operator, operands.map(|v| moved(&places, v))),
                source => source,
            }));
        }
        let gates = nodes.iter().filter(|node| matches!(node, Node::Gate(..))).count();
        if gates > Circuit::GATE_LIMIT {
            let count = lifeworks_format::numbers::grouped(gates);
            return Err(format!("{}, and this has {count} once simplified", too_many("gates")));
        }

        for (_, value) in self.inputs.iter_mut().chain(&mut self.outputs).chain(&mut self.state) {
            *value = moved(&places, *value);
        }
        for register in &mut self.registers {
            (register.node, register.next) = (places[register.node], moved(&places, register.next));
        }
        let names = self.names.into_iter().filter(|(value, _)| is_kept[value.node]);
        let names = names.map(|(value, name)| (moved(&places, value), name)).collect();
        Ok(Self { nodes, names, ..self })
    }
}
