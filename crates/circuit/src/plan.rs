//! What a construction makes of a netlist.

use lifeworks_pattern::{Bounds, Pattern};
use rustc_hash::FxHashMap;

use crate::cells::Cells;
use crate::netlist::Value;
use crate::pulses::{Clock, Wire};

#[derive(Default)]
pub struct Plan {
    /// With every input true.
    pub pattern: Pattern,
    /// By node: where the input is, and the eater that makes it false.
    pub inputs: FxHashMap<usize, (Bounds, Cells)>,
    /// The operator of each, what it gives, and where it is.
    pub gates: Vec<(&'static str, Value, Bounds)>,
    /// For each output and each register.
    pub probes: FxHashMap<Value, Bounds>,
    /// When the probes can first be read.
    pub generation: u64,
    pub clock: Option<Clock>,
    pub wires: Vec<Wire>,
}
