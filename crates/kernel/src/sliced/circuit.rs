//! A small rule table, as a circuit of two-way choices on the bits of a 3×3 block.
//!
//! The table's decision tree becomes a binary decision diagram for each bit of the next state. Equal parts
//! are shared, and each choice is then three logic operations on whole planes. WireWorld needs about forty.

use std::collections::HashMap;

use lifeworks_rule::transition::{Parity, TransitionFunction, Tree};

use super::square::{above, below};
use super::{Logic, Register, Rows};
use crate::simd::{MAX_LANES, Vector};

/// With more choices, or more states, looking up the cells beside a change is quicker.
const MAX_CHOICES: usize = 200;
const MAX_TABLE_PLANES: usize = 4;

/// A register. The first two hold 0 and 1, then come the bits of the block by plane and place, and then the
/// result of each choice.
type Wire = usize;
const CONSTANTS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Choice {
    bit: Wire,
    if_clear: Wire,
    if_set: Wire,
}

pub(crate) struct Circuit {
    choices: Vec<Choice>,
    /// One for each plane.
    outputs: Vec<Wire>,
}

struct Builder<'a> {
    tree: &'a Tree,
    states: usize,
    planes: usize,
    choices: Vec<Choice>,
    shared: HashMap<Choice, Wire>,
    /// By node of the tree, and bit of the next state.
    done: HashMap<(u32, usize), Wire>,
}

impl Builder<'_> {
    /// Bit `output` of the next state, once the first `depth` places have led to `node`.
    fn wire(&mut self, node: u32, depth: usize, output: usize) -> Option<Wire> {
        let Some(&place) = self.tree.places.get(depth) else { return Some(node as usize >> output & 1) };
        if let Some(&wire) = self.done.get(&(node, output)) {
            return Some(wire);
        }
        let children = &self.tree.entries[node as usize..][..self.states];
        let mut wires =
            children.iter().map(|&child| self.wire(child, depth + 1, output)).collect::<Option<Vec<_>>>()?;
        for plane in 0..self.planes {
            let bit = CONSTANTS + 9 * plane + place;
            // A state that does not exist may go the way of its partner.
            let choose =
                |pair: &[Wire]| self.choose(Choice { bit, if_clear: pair[0], if_set: pair[pair.len() - 1] });
            wires = wires.chunks(2).map(choose).collect();
        }
        self.done.insert((node, output), wires[0]);
        (self.choices.len() <= MAX_CHOICES).then_some(wires[0])
    }

    fn choose(&mut self, choice: Choice) -> Wire {
        match (choice.if_clear, choice.if_set) {
            (clear, set) if clear == set => clear,
            (0, 1) => choice.bit,
            _ => *self.shared.entry(choice).or_insert_with(|| {
                self.choices.push(choice);
                CONSTANTS + 9 * self.planes + self.choices.len() - 1
            }),
        }
    }
}

impl Circuit {
    /// `None` if it would be too large to gain anything.
    pub(crate) fn new(transition: &TransitionFunction, planes: usize) -> Option<Self> {
        let TransitionFunction::Lookup(lookup) = transition else { return None };
        let tree = (planes <= MAX_TABLE_PLANES).then(|| lookup.tree()).flatten()?;
        let mut builder = Builder {
            tree: &tree,
            states: transition.states().into(),
            planes,
            choices: Vec::new(),
            shared: HashMap::new(),
            done: HashMap::new(),
        };
        let outputs = (0..planes).map(|output| builder.wire(tree.root, 0, output)).collect::<Option<_>>()?;
        Some(Self { choices: builder.choices, outputs })
    }

    /// What a generation costs, in choices.
    pub(super) fn cost(&self) -> usize {
        self.choices.len() + 9 * self.outputs.len()
    }
}

impl Logic for Circuit {
    #[inline(always)]
    fn planes(&self) -> usize {
        self.outputs.len()
    }

    #[inline(always)]
    fn step<V: Vector>(&self, planes: &mut [Rows<V>], _: Parity, registers: &mut Vec<Register>) {
        let first_choice = CONSTANTS + 9 * planes.len();
        if registers.is_empty() {
            registers.resize(first_choice + self.choices.len(), Register([0; 4 * MAX_LANES]));
            registers[1].0.fill(u32::MAX);
        }
        let registers = &mut registers[..];
        for (plane, block) in planes.iter().zip(registers[CONSTANTS..].as_chunks_mut::<9>().0) {
            for (y, [a, b, c, d]) in [above(*plane), *plane, below(*plane)].into_iter().enumerate() {
                block[3 * y].set([a.shl(1), b.shl(1), c.shl(1), d.shl(1)]);
                block[3 * y + 1].set([a, b, c, d]);
                block[3 * y + 2].set([a.shr(1), b.shr(1), c.shr(1), d.shr(1)]);
            }
        }
        for (wire, choice) in (first_choice..).zip(&self.choices) {
            let (bit, clear) = (registers[choice.bit].get::<V>(), registers[choice.if_clear].get::<V>());
            let mut chosen = registers[choice.if_set].get::<V>();
            for v in 0..4 {
                chosen[v] = chosen[v] & bit[v] | clear[v].without(bit[v]);
            }
            registers[wire].set(chosen);
        }
        for (plane, &wire) in planes.iter_mut().zip(&self.outputs) {
            *plane = registers[wire].get();
        }
    }
}
