//! Circuits of any size, and those with registers, as single gliders among still lifes.
//!
//! A bit is one glider or none. There is one gate: two gliders that meet vanish, so what flies on is
//! `a and not b` one way and `b and not a` the other. `collisions` rewrites a netlist in those terms, with a
//! *clock* glider for the constant 1.
//!
//! `layout` puts a *station* for each collision, and for each copy of a glider, along a diagonal *spine*,
//! in the order in which they act. A wire is an arch on one side of the spine:
//!
//! ```text
//!              ┌─────────────────┐
//!        ┌─────┼───┐ ┌─────────┐ │ ┌─────┐
//!   start│  ...│   │ │   ...   │ │ │     │ ...      the spine, here drawn level
//!        │     └copy─┘        collide    │
//!        └───────────────────────────────┘          a register's way back
//! ```
//!
//! The higher the arch, the later its glider arrives, so any two can be made to meet. Wires cross for
//! nothing, since no two gliders are ever due at one place. A register is a wire that goes back under the
//! spine, and all such loops take the same time: one tick.
//!
//! This suits HashLife. Nothing moves but a few gliders, most of them far from everything else. Stations of
//! one kind are alike, lie on a grid of a power of two, and act at multiples of a power of two, so each
//! reaction is worked out a few times and then remembered.

mod collisions;
mod devices;
mod layout;
mod stations;
mod tree;
mod wire;

use self::collisions::{CLOCK, Collisions};
use self::layout::Layout;
pub use self::wire::Wire;
use crate::netlist::Netlist;
use crate::plan::Plan;

/// When the lamps of a circuit with registers can be read.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Generations in a tick.
    pub period: u64,
    /// In each tick the lamps start to change this many generations in, and are steady again from here.
    pub changing: (u64, u64),
}

pub fn plan(netlist: &Netlist) -> Plan {
    let collisions = Collisions::of(netlist);
    let mut layout = Layout::new(collisions.uses());
    let mut plan = Plan::default();

    let starts = collisions.registers.iter().map(|register| layout.start(register.signal, register.start));
    let starts: Vec<_> = starts.collect();
    for &(node, signal) in &collisions.inputs {
        let glider = layout.take(CLOCK);
        plan.inputs.insert(node, stations::switch(glider));
        layout.offer(signal, glider);
    }
    let places: Vec<_> = collisions.list.iter().map(|collision| layout.collide(collision)).collect();
    let gates = collisions.gates.iter();
    plan.gates = gates.map(|&(word, value, collision)| (word, value, places[collision].clone())).collect();

    // With all the copying done first, the lamps change at almost the same time.
    let shown: Vec<_> = collisions.shown.iter().map(|&(_, signal)| layout.take(signal)).collect();
    let loops = if netlist.registers.is_empty() { &[][..] } else { &collisions.registers };
    let stored: Vec<_> = loops.iter().rev().map(|register| layout.take(register.next)).collect();
    let lamps: Vec<_> =
        shown.into_iter().map(|glider| layout.deliver(glider, stations::LAMP_WIDTH)).collect();
    let changing = stations::lamp_times(lamps[0], lamps[lamps.len() - 1]);
    // The first register returns last, so that the loops nest.
    let returns = stored.into_iter().map(|glider| layout.deliver(glider, stations::COLUMN));
    let loops: Vec<_> = returns.zip(starts.into_iter().rev()).collect();

    let mut board = layout.finish();
    let period = loops.iter().map(|&(end, start)| stations::shortest_loop(end, start)).max().map(rounded_up);
    for (&(value, _), glider) in collisions.shown.iter().zip(lamps) {
        plan.probes.insert(value, board.lamp(glider, period));
    }
    if let Some(period) = period {
        loops.into_iter().for_each(|(end, start)| board.close_loop(end, start, period));
    }
    Plan {
        pattern: tree::pattern(&board.devices),
        generation: period.unwrap_or_else(|| rounded_up(changing.1 as i64)) as u64,
        clock: period.map(|period| Clock { period: period as u64, changing }),
        wires: board.wires,
        ..plan
    }
}

/// A time that is a little longer and has at most three binary ones, so that HashLife goes it in three steps.
fn rounded_up(generations: i64) -> i64 {
    let generations = generations as u64;
    generations.next_multiple_of(generations.next_power_of_two() / 8) as i64
}
