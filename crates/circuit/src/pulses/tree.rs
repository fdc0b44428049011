//! The cells of many devices as a quadtree in which equal squares are stored once.
//!
//! A large circuit has tens of millions of cells, but few squares that differ.

use std::sync::Arc;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::tree::{self, Node, Tree, address};
use lifeworks_pattern::{LEAF_LEVEL, LEAF_SIDE, Leaf, Pattern, Plane};
use rustc_hash::FxHashMap;

use super::devices::Device;

/// Up to this level, a square is looked up by the devices in it, before its cells are worked out.
const LOOKED_UP: u32 = 7;

#[derive(Default)]
struct Squares {
    leaves: FxHashMap<Plane, Tree>,
    branches: FxHashMap<[usize; 4], Tree>,
    /// By level, and by its devices as they lie from its corner.
    by_devices: FxHashMap<(u32, Vec<Device>), Tree>,
}

impl Squares {
    /// The square of this level that has its corner at (0, 0).
    fn square(&mut self, level: u32, devices: Vec<Device>) -> Tree {
        devices.first()?;
        if level > LOOKED_UP {
            return self.branch(level, &devices);
        }
        let key = (level, devices);
        self.by_devices.get(&key).cloned().unwrap_or_else(|| {
            let square = if level == LEAF_LEVEL { self.leaf(&key.1) } else { self.branch(level, &key.1) };
            self.by_devices.entry(key).or_insert(square).clone()
        })
    }

    fn leaf(&mut self, devices: &[Device]) -> Tree {
        let (mut rows, side) = ([0; LEAF_SIDE], 0..LEAF_SIDE as i64);
        let cells = devices.iter().flat_map(|device| device.cells());
        cells
            .filter(|(x, y)| side.contains(x) && side.contains(y))
            .for_each(|(x, y)| rows[y as usize] |= 1 << x);
        self.leaves.entry(rows).or_insert_with(|| tree::leaf(Leaf::from_planes(1, |_| rows))).clone()
    }

    fn branch(&mut self, level: u32, devices: &[Device]) -> Tree {
        let half = 1 << (level - 1);
        let quadrants = [(0, 0), (half, 0), (0, half), (half, half)].map(|(left, top)| {
            let moved = devices.iter().map(|device| device.seen_from(left, top));
            self.square(level - 1, moved.filter(|device| device.may_touch(half)).collect())
        });
        let key = quadrants
            .each_ref()
            .map(|quadrant| quadrant.as_ref().map_or(0, |node: &Arc<Node>| address(node)));
        self.branches.entry(key).or_insert_with(|| tree::branch(quadrants)).clone()
    }
}

pub fn pattern(devices: &[Device]) -> Pattern {
    let reach = devices.iter().map(|device| device.reach()).max().unwrap_or(0) as u64;
    let half = reach.next_power_of_two().max(LEAF_SIDE as u64) as i64;
    let devices = devices.iter().map(|device| device.seen_from(-half, -half)).collect();
    let root = Squares::default().square(half.ilog2() + 1, devices);
    Frame { root, left: (-half).into(), top: (-half).into() }.into_pattern()
}
