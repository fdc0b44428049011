//! Where each block goes.
//!
//! Every node starts a rail. A gate taps the rails of its operands, and sits above them where the two
//! risers end. A rail climbs one row at each tap and each `not`, so it claims the rows that it will need,
//! all the way to the right, until its last reader is placed. Only risers may enter another's claim.
//! There is therefore always room for the next gate, beyond everything and above everything; it takes
//! the leftmost room that it finds.

use std::ops::RangeInclusive;

use super::blocks::{self, Block, END, NOT, PROBE, Placed, RISERS, SOURCE, TAP};
use super::devices::LatticePoint;
use super::floor::Floor;
use crate::netlist::{Netlist, Node, Value};

/// Columns that are tried for a gate after the first that has room, in the hope of shorter risers.
const LOOKAHEAD: i64 = 12;

/// What a block is there for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It starts the rail of this node.
    Node(usize),
    /// It is a `not` that gives this value.
    Not(Value),
    Probe(Value),
    Wiring,
}

/// The open end of a rail.
#[derive(Clone, Copy)]
struct Rail {
    value: Value,
    end: LatticePoint,
    /// 0 or 1.
    phase: usize,
    /// The highest row that it will reach.
    top: i64,
    taps_left: usize,
}

impl Rail {
    fn rows(&self) -> RangeInclusive<i64> {
        self.end.1 - 1..=self.top
    }

    /// Puts a block in the rail, on paper.
    fn pass(&mut self, block: &'static Block, column: i64) -> Option<Placed> {
        let placed = (column >= self.end.0).then_some(Placed(block, (column, self.end.1)))?;
        self.end = placed.exit();
        Some(placed)
    }

    /// The blocks that send the opposite of `wanted` up a column: a `not` if need be, and a tap.
    fn tap(&mut self, wanted: Value, column: i64) -> Option<Vec<(Placed, Role)>> {
        let mut blocks = Vec::new();
        if std::mem::replace(&mut self.value, wanted) != wanted {
            blocks.push((self.pass(&NOT[self.phase], column - 1)?, Role::Not(wanted)));
        }
        blocks.push((self.pass(&TAP[self.phase], column)?, Role::Wiring));
        (self.phase, self.taps_left) = (1 - self.phase, self.taps_left - 1);
        Some(blocks)
    }
}

/// The blocks that read one operand, and its rail after them.
type Reading = (Vec<(Placed, Role)>, Rail);

struct Layout<'a> {
    netlist: &'a Netlist,
    floor: Floor,
    /// By node.
    rails: Vec<Option<Rail>>,
    blocks: Vec<(Placed, Role)>,
}

pub fn lay_out(netlist: &Netlist) -> Vec<(Placed, Role)> {
    let rails = vec![None; netlist.nodes.len()];
    let mut layout = Layout { netlist, floor: Floor::default(), rails, blocks: Vec::new() };
    // The inputs that are read first are highest, nearest to the gates.
    let mut row = 1;
    for (node, _) in
        netlist.nodes.iter().enumerate().rev().filter(|(_, kind)| !matches!(kind, Node::Gate(..)))
    {
        let source = Placed(&SOURCE, (0, row));
        let rail = layout.rail_from(node, source.exit());
        layout.start(source, rail);
        row = rail.top + 2;
    }
    for (node, kind) in netlist.nodes.iter().enumerate() {
        if let Node::Gate(operator, operands) = kind {
            layout.add_gate(node, blocks::gate(*operator), *operands);
        }
    }
    layout.blocks
}

impl Layout<'_> {
    /// The values of a node that are outputs, with `first` first.
    fn outputs(&self, first: Value) -> impl Iterator<Item = Value> + use<> {
        let wanted =
            |value: Value| self.netlist.outputs.iter().any(|output| output.1 == value).then_some(value);
        [wanted(first), wanted(!first)].into_iter().flatten()
    }

    fn rail_from(&self, node: usize, end: LatticePoint) -> Rail {
        let value = Value { node, negated: false };
        let operands = self.netlist.nodes.iter().flat_map(|kind| match kind {
            Node::Gate(_, operands) => &operands[..],
            _ => &[],
        });
        let mut values = vec![value];
        values.extend(operands.filter(|operand| operand.node == node));
        let taps_left = values.len() - 1;
        values.extend(self.outputs(values[taps_left]));
        let nots = values.windows(2).filter(|pair| pair[0] != pair[1]).count();
        Rail { value, end, phase: 0, top: end.1 + (taps_left + nots) as i64, taps_left }
    }

    fn rail(&self, node: usize) -> Rail {
        self.rails[node].expect("a gate comes after its operands")
    }

    fn start(&mut self, block: Placed, rail: Rail) {
        self.floor.build(block);
        self.blocks.push((block, Role::Node(rail.value.node)));
        self.keep(rail);
    }

    /// Holds the rows that a rail still needs, or after its last tap ends it.
    fn keep(&mut self, mut rail: Rail) {
        let node = rail.value.node;
        if rail.taps_left > 0 {
            self.floor.set_claim(rail.rows(), Some((node, rail.end.0)));
            self.rails[node] = Some(rail);
            return;
        }
        for output in self.outputs(rail.value) {
            if output != rail.value {
                let not = &NOT[rail.phase];
                self.append(&mut rail, not, Role::Not(output));
            }
            self.append(&mut rail, &PROBE, Role::Probe(output));
        }
        self.append(&mut rail, &END, Role::Wiring);
    }

    /// Builds a block at the first place along a rail where it fits.
    fn append(&mut self, rail: &mut Rail, block: &'static Block, role: Role) {
        let mut placed = Placed(block, rail.end);
        while !self.floor.fits(placed, rail.value.node) {
            placed.1.0 += 1;
        }
        rail.end = self.build_on(rail.end, placed, role);
    }

    /// Leads a rail from `end` into a block, and gives its new end.
    fn build_on(&mut self, end: LatticePoint, block: Placed, role: Role) -> LatticePoint {
        self.floor.lay_rail(end, block.1.0);
        self.floor.build(block);
        self.blocks.push((block, role));
        block.exit()
    }

    /// How both operands are read for a gate in this column, if there is room.
    fn readings(&self, operands: [Value; 2], column: i64) -> Option<[Reading; 2]> {
        let read = |mut rail: Rail, side: usize| {
            let blocks = rail.tap(operands[side], column + RISERS[side])?;
            blocks.iter().all(|&(block, _)| self.floor.fits(block, rail.value.node)).then_some((blocks, rail))
        };
        let first = read(self.rail(operands[0].node), 0)?;
        let second = if operands[0].node == operands[1].node { first.1 } else { self.rail(operands[1].node) };
        Some([first, read(second, 1)?])
    }

    /// The lowest row in which a gate fits above these readings, with a claim for `rail`, which is as if
    /// it started in row 0.
    fn room_above(
        &self,
        readings: &[Reading; 2],
        block: &'static Block,
        column: i64,
        rail: Rail,
    ) -> Option<Placed> {
        let tap_rows = readings.each_ref().map(|reading| reading.1.end.1);
        let is_open = |row: &i64| {
            (0..2).all(|side| {
                *row <= tap_rows[side] || self.floor.lets_riser_through((column + RISERS[side], *row))
            })
        };
        let rows = (tap_rows[0].min(tap_rows[1])..).take_while(is_open);
        let candidates = rows.filter(|row| *row >= tap_rows[0].max(tap_rows[1]) + 2);
        candidates.map(|row| Placed(block, (column, row))).find(|&gate| {
            let (from, row) = gate.exit();
            self.floor.can_claim(row - 1..=row + rail.top, from) && self.floor.fits(gate, rail.value.node)
        })
    }

    fn add_gate(&mut self, node: usize, block: &'static Block, mut operands: [Value; 2]) {
        operands.sort_by_key(|operand| self.rail(operand.node).end.0);
        let rail = self.rail_from(node, (0, 0));
        let room = |column| {
            let readings = self.readings(operands, column)?;
            Some((self.room_above(&readings, block, column, rail)?, readings))
        };
        let leftmost =
            (self.rail(operands[1].node).end.0 - RISERS[1]..).find_map(room).expect("there is always room");
        let first = leftmost.0.1.0;
        let others = (first + 1..=first + LOOKAHEAD).filter_map(room);
        let x = |(gate, _): &(Placed, _)| gate.1.0 + gate.1.1;
        let (gate, readings) =
            others.fold(leftmost, |best, other| if x(&other) < x(&best) { other } else { best });

        let mut tapped = Vec::new();
        for ((blocks, after), riser) in readings.into_iter().zip(RISERS) {
            let before = self.rail(after.value.node);
            self.floor.set_claim(before.rows(), None);
            blocks.into_iter().fold(before.end, |end, (block, role)| self.build_on(end, block, role));
            self.floor.lay_riser((gate.1.0 + riser, after.end.1), gate.1.1);
            self.rails[after.value.node] = Some(after);
            tapped.retain(|earlier: &Rail| earlier.value.node != after.value.node);
            tapped.push(after);
        }
        // Only now that both risers stand can a rail be ended without running into one.
        tapped.into_iter().for_each(|rail| self.keep(rail));
        self.start(gate, self.rail_from(node, gate.exit()));
    }
}
