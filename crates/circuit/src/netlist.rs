//! A circuit as a list of gates, with no thought of where they lie.

use std::ops::Not;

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

impl Not for Value {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Input(String),
    Constant(bool),
    Gate(Operator, [Value; 2]),
}

#[derive(Debug, Default)]
pub struct Netlist {
    /// A gate comes after the nodes that it reads.
    pub nodes: Vec<Node>,
    /// Every value that was given a name, in the order of the description.
    pub names: Vec<(String, Value)>,
    pub outputs: Vec<(String, Value)>,
}

impl Netlist {
    /// Adds a node, unless the same is there already.
    pub fn add(&mut self, node: Node) -> Value {
        let index = self.nodes.iter().position(|known| *known == node).unwrap_or_else(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        });
        Value { node: index, negated: false }
    }

    pub fn named(&self, name: &str) -> Option<Value> {
        self.names.iter().find(|(known, _)| known == name).map(|&(_, value)| value)
    }

    pub fn name_of(&self, value: Value) -> Option<&str> {
        self.names.iter().find(|&&(_, known)| known == value).map(|(name, _)| name.as_str())
    }
}
