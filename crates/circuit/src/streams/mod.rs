//! Small circuits without registers, as streams of gliders from guns.
//!
//! A wire is a lane, and it is true while a glider passes every 60 generations. All gliders move to the
//! right, up or down, at one speed. So whether two streams hit or miss each other does not depend on where
//! they meet, only on their *phases*, and a wire may have any length. That takes timing out of the
//! layout: what is left is to put a few fixed blocks on a lattice so that they do not overlap.
//!
//! A gate is small and can be watched at work. But every gun starts at once, and each sends its own wave
//! of wrong values through all that lies to its right, so the work grows with the cube of the width.

mod blocks;
mod devices;
mod floor;
mod layout;

use lifeworks_pattern::{Bounds, Pattern, areas};

use self::blocks::{Placed, SWITCH};
use self::devices::{Device, Lane, LatticePoint, PERIOD, PITCH, SLOWNESS, middle};
use self::layout::{Role, lay_out};
use crate::netlist::{Netlist, Node, Value};
use crate::plan::Plan;

/// The most inputs, gates and outputs together. Larger circuits run much sooner as pulses.
const MAX_PARTS: usize = 100;
/// Half the side of a probe, which is long enough to hold a whole glider of a stream at all times.
const PROBE_REACH: i64 = 15;

pub fn suits(netlist: &Netlist) -> bool {
    netlist.registers.is_empty() && netlist.nodes.len() + netlist.outputs.len() <= MAX_PARTS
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

/// No block delays its signal, so everything is final once a glider has had time to cross it all.
fn settling_time(blocks: &[(Placed, Role)]) -> u64 {
    let xs = || blocks.iter().flat_map(|(block, _)| block.places()).map(|place| middle(place).0);
    let width = xs().max().unwrap_or(0) - xs().min().unwrap_or(0) + PITCH;
    ((SLOWNESS * width) as u64).next_multiple_of(PERIOD as u64)
}

pub fn plan(netlist: &Netlist) -> Plan {
    let blocks = lay_out(netlist);
    let mut cells: Vec<_> = blocks.iter().flat_map(|(block, _)| block.cells()).collect();
    let mut plan = Plan { generation: settling_time(&blocks), ..Plan::default() };
    for (block, role) in blocks {
        match role {
            Role::Node(node) => match netlist.nodes[node] {
                Node::Input => _ = plan.inputs.insert(node, (extent(block), switch(block).collect())),
                Node::False => cells.extend(switch(block)),
                Node::Register => unreachable!("streams have no registers"),
                Node::Gate(operator, _) => plan.gates.push((operator.word(), Value::of(node), extent(block))),
            },
            Role::Not(value) => plan.gates.push(("not", value, extent(block))),
            Role::Probe(value) => _ = plan.probes.insert(value, around(block.1, PROBE_REACH)),
            Role::Wiring => {}
        }
    }
    Plan { pattern: Pattern::from_cells(cells), ..plan }
}
