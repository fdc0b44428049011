//! Adds gates to a netlist, and simplifies as it goes.
//!
//! Constants are folded, and a gate that exists is used again, also in its De Morgan form. Each new gate is
//! compared with the two that feed it, which finds absorption, contradiction and a spelled-out `xor`.

use std::ops::Not;

use rustc_hash::FxHashMap;

use crate::netlist::{Netlist, Node, Operator, Register, Value};

pub const FALSE: Value = Value::of(0);
pub const TRUE: Value = Value { node: 0, negated: true };

/// Steps of work, most of which add no gate, after which a source is refused.
const MAX_WORK: usize = 3_000_000;

pub struct Logic {
    pub netlist: Netlist,
    /// Only `and` and `xor` are keys.
    known: FxHashMap<(Operator, [Value; 2]), Value>,
    work: usize,
}

impl Logic {
    pub fn new() -> Self {
        let netlist = Netlist { nodes: vec![Node::False], ..Netlist::default() };
        Self { netlist, known: FxHashMap::default(), work: 0 }
    }

    pub fn spend(&mut self, work: usize) {
        self.work += work;
    }

    /// From then on gates are not built, and the netlist must be thrown away.
    pub fn is_exhausted(&self) -> bool {
        self.work > MAX_WORK
    }

    fn add(&mut self, node: Node) -> Value {
        // A gate may be swept away later, but it takes up memory until then.
        self.spend(8);
        self.netlist.nodes.push(node);
        Value::of(self.netlist.nodes.len() - 1)
    }

    pub fn input(&mut self) -> Value {
        self.add(Node::Input)
    }

    /// A new register, which keeps its value until its `next` is replaced.
    pub fn register(&mut self, start: bool) -> Value {
        let value = self.add(Node::Register);
        self.netlist.registers.push(Register { node: value.node, start, next: value });
        value
    }

    /// The two values whose `and` this is.
    fn factors(&self, value: Value) -> Option<[Value; 2]> {
        match (self.netlist.nodes[value.node], value.negated) {
            (Node::Gate(Operator::And, operands), false) => Some(operands),
            (Node::Gate(Operator::Or, operands), true) => Some(operands.map(Value::not)),
            _ => None,
        }
    }

    /// `a and b` without a gate of its own, if what `a` is made of allows that.
    fn simpler_and(&mut self, a: Value, b: Value) -> Option<Value> {
        if a == FALSE || a == !b {
            return Some(FALSE);
        }
        if a == TRUE || a == b {
            return Some(b);
        }
        let implied_by_b = self.factors(b).map_or([b; 3], |[p, q]| [b, p, q]);
        if let Some(factors) = self.factors(a) {
            let contradicts = factors.iter().any(|&factor| implied_by_b.contains(&!factor));
            return if contradicts { Some(FALSE) } else { factors.contains(&b).then_some(a) };
        }
        let [p, q] = self.factors(!a)?;
        for (p, q) in [(p, q), (q, p)] {
            let excluded_by_b = self.factors(!b);
            let b_excludes = |r, s| excluded_by_b == Some([r, s]) || excluded_by_b == Some([s, r]);
            if implied_by_b.contains(&!p) {
                return Some(b);
            } else if b == p {
                return Some(self.and(b, !q));
            } else if b_excludes(p, !q) {
                return Some(!p);
            } else if b_excludes(!p, !q) {
                return Some(self.xor(p, q));
            }
        }
        None
    }

    /// `a and b`. A new gate is written as an `and`, or as the opposite of an `or`.
    fn conjunction(&mut self, a: Value, b: Value, written: Operator) -> Value {
        self.spend(1);
        if self.is_exhausted() {
            return FALSE;
        }
        let operands = [a.min(b), a.max(b)];
        let key = (Operator::And, operands);
        let known = self.simpler_and(a, b).or_else(|| self.simpler_and(b, a));
        known.or_else(|| self.known.get(&key).copied()).unwrap_or_else(|| {
            let is_or = written == Operator::Or;
            let gate = Node::Gate(written, operands.map(|operand| operand.negated_if(is_or)));
            let value = self.add(gate).negated_if(is_or);
            self.known.insert(key, value);
            value
        })
    }

    pub fn and(&mut self, a: Value, b: Value) -> Value {
        self.conjunction(a, b, Operator::And)
    }

    pub fn or(&mut self, a: Value, b: Value) -> Value {
        !self.conjunction(!a, !b, Operator::Or)
    }

    pub fn xor(&mut self, a: Value, b: Value) -> Value {
        self.spend(1);
        let [older, newer] = [a.node.min(b.node), a.node.max(b.node)].map(Value::of);
        let key = (Operator::Xor, [older, newer]);
        let value = match self.netlist.nodes[newer.node] {
            _ if older == newer || self.is_exhausted() => FALSE,
            _ if older == FALSE => newer,
            Node::Gate(Operator::Xor, [p, q] | [q, p]) if p == older => q,
            _ => self.known.get(&key).copied().unwrap_or_else(|| {
                let value = self.add(Node::Gate(key.0, key.1));
                self.known.insert(key, value);
                value
            }),
        };
        value.negated_if(a.negated != b.negated)
    }

    pub fn gate(&mut self, operator: Operator, a: Value, b: Value) -> Value {
        match operator {
            Operator::And => self.and(a, b),
            Operator::Or => self.or(a, b),
            Operator::Xor => self.xor(a, b),
        }
    }

    pub fn choose(&mut self, condition: Value, when_true: Value, when_false: Value) -> Value {
        if when_true == when_false {
            return when_true;
        }
        let (first, second) = (self.and(condition, when_true), self.and(!condition, when_false));
        self.or(first, second)
    }
}
