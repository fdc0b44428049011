//! A netlist as collisions, each of which gives `a and not b` and `b and not a`.

use rustc_hash::FxHashMap;

use crate::netlist::{Netlist, Node, Operator, Value};

/// A glider that is there or not, once in each tick.
pub type Signal = usize;

/// The signal that is always there.
pub const CLOCK: Signal = 0;

pub struct Collision {
    pub meeting: [Signal; 2],
    /// Each of the two, when the other is missing.
    pub survivors: [Signal; 2],
}

pub struct Stored {
    pub signal: Signal,
    pub start: bool,
    pub next: Signal,
}

#[derive(Default)]
pub struct Collisions {
    /// Each comes after those that it reads.
    pub list: Vec<Collision>,
    /// The clock, and then the netlist's.
    pub registers: Vec<Stored>,
    /// The node of each, and its signal.
    pub inputs: Vec<(usize, Signal)>,
    /// What the lamps show.
    pub shown: Vec<(Value, Signal)>,
    /// The operator and the value of each gate, and the collision that completes it.
    pub gates: Vec<(&'static str, Value, usize)>,
    signal_count: usize,
    /// By node: the signal of its value, and that of the opposite.
    signals: Vec<[Option<Signal>; 2]>,
    /// The place in the list of each pair that has met, the lower signal first.
    met: FxHashMap<[Signal; 2], usize>,
}

impl Collisions {
    pub fn of(netlist: &Netlist) -> Self {
        let mut this = Self { signals: vec![[None; 2]; netlist.nodes.len()], ..Self::default() };
        let clock = Stored { signal: this.new_signal(), start: true, next: CLOCK };
        this.registers.push(clock);
        let mut readers = vec![0; netlist.nodes.len()];
        for node in &netlist.nodes {
            if let Node::Gate(_, operands) = node {
                operands.iter().for_each(|operand| readers[operand.node] += 1);
            }
        }
        for (node, &kind) in netlist.nodes.iter().enumerate() {
            let value = Value::of(node);
            let (value, signal) = match kind {
                Node::False => (!value, CLOCK),
                Node::Input | Node::Register => (value, this.new_signal()),
                Node::Gate(operator, mut operands) => {
                    // An inverter is best spent on the operand that most others read.
                    operands.sort_by_key(|operand| readers[operand.node]);
                    let (negated, (signal, collision)) = this.gate(operator, operands);
                    this.gates.push((operator.word(), value, collision));
                    (value.negated_if(negated), signal)
                }
            };
            *this.slot(value) = Some(signal);
        }
        for (_, value) in &netlist.inputs {
            let signal = this.signal(*value);
            this.inputs.push((value.node, signal));
        }
        let mut is_shown = vec![[false; 2]; netlist.nodes.len()];
        for &(_, value) in netlist.state.iter().chain(&netlist.outputs) {
            if !std::mem::replace(&mut is_shown[value.node][usize::from(value.negated)], true) {
                let signal = this.signal(value);
                this.shown.push((value, signal));
            }
        }
        for register in &netlist.registers {
            let (signal, next) = (this.signal(Value::of(register.node)), this.signal(register.next));
            this.registers.push(Stored { signal, start: register.start, next });
        }
        this
    }

    /// How many times each signal is read.
    pub fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.signal_count];
        uses[CLOCK] = self.inputs.len();
        // Without another register, the clock need not come round again.
        let stored = self.registers.iter().filter(|_| self.registers.len() > 1).map(|register| register.next);
        let shown = self.shown.iter().map(|&(_, signal)| signal);
        let meeting = self.list.iter().flat_map(|collision| collision.meeting);
        meeting.chain(shown).chain(stored).for_each(|signal| uses[signal] += 1);
        uses
    }

    fn new_signal(&mut self) -> Signal {
        self.signal_count += 1;
        self.signal_count - 1
    }

    fn slot(&mut self, value: Value) -> &mut Option<Signal> {
        &mut self.signals[value.node][usize::from(value.negated)]
    }

    /// `a and not b`, and the collision that gives it.
    fn unless(&mut self, a: Signal, b: Signal) -> (Signal, usize) {
        let meeting = [a.min(b), a.max(b)];
        let index = *self.met.entry(meeting).or_insert(self.list.len());
        if index == self.list.len() {
            let survivors = [self.new_signal(), self.new_signal()];
            self.list.push(Collision { meeting, survivors });
        }
        (self.list[index].survivors[usize::from(a > b)], index)
    }

    /// The signal of a value. If only the opposite exists so far, that meets the clock.
    fn signal(&mut self, value: Value) -> Signal {
        self.slot(value).unwrap_or_else(|| {
            let opposite = self.slot(!value).expect("a gate comes after its operands");
            let signal = self.unless(CLOCK, opposite).0;
            *self.slot(value).insert(signal)
        })
    }

    fn and(&mut self, [a, b]: [Value; 2]) -> (Signal, usize) {
        let mut missing = |values: [Value; 2]| values.map(|value| self.slot(value).is_none());
        let (plain, swapped) = (missing([a, !b]), missing([!a, b]));
        let cost =
            |[first, second]: [bool; 2]| 2 * (usize::from(first) + usize::from(second)) + usize::from(first);
        let (kept, stopping) = if cost(plain) <= cost(swapped) { (a, !b) } else { (b, !a) };
        let (kept, stopping) = (self.signal(kept), self.signal(stopping));
        self.unless(kept, stopping)
    }

    /// Whether the signal is the opposite of the gate's value, and the signal with its collision.
    fn gate(&mut self, operator: Operator, operands: [Value; 2]) -> (bool, (Signal, usize)) {
        match operator {
            Operator::And => (false, self.and(operands)),
            Operator::Or => (true, self.and(operands.map(|operand| !operand))),
            // The clock gets past both survivors of a collision just when the two that met were alike.
            Operator::Xor => {
                let [a, b] = operands.map(|operand| operand.negated_if(self.slot(operand).is_none()));
                let is_negated = (a == operands[0]) == (b == operands[1]);
                let (a, b) = (self.signal(a), self.signal(b));
                let (only_a, only_b) = (self.unless(a, b).0, self.unless(b, a).0);
                let past_one = self.unless(CLOCK, only_a).0;
                (is_negated, self.unless(past_one, only_b))
            }
        }
    }
}
