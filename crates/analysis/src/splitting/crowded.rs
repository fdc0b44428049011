//! Ships that are still whole, but share a neighbour with other cells or even touch them.
//!
//! They are known by their shapes. A shape that touches nothing is a ship. One that touches other cells is a ship only
//! if those are periodic too, and the two were side by side a generation earlier, so that chaos is not full of gliders.

use lifeworks_engine::Halt;
use lifeworks_format::apgcode::decode;
use lifeworks_rule::{Parts, Rule, isometries};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cells::{Cell, Cells};
use crate::geometry::Vector;
use crate::lab::{Alone, Lab};
use crate::orbit::{Placed, all_at};

/// The glider and the three standard ships, for the rules in which they fly. Some of their phases are in several bits.
const USUAL_SHIPS: [&str; 4] = ["153", "6frc", "27dee6", "27deee6"];
/// The most cells in a ship that is looked for, and in all that it touches.
const MAX_CELLS: usize = 64;
const MAX_PERIOD: u64 = 32;

/// The cells that no ship has been found for.
struct Crowd {
    states: FxHashMap<Vector, u8>,
    /// Cells this near touch.
    reach: i64,
}

impl Crowd {
    fn has(&self, cell: &Cell) -> bool {
        self.states.get(&cell.at()) == Some(&cell.state)
    }

    /// The other cells that a chain of steps up to `gap` leads to, unless they are too many.
    fn joined_to(&self, ship: &Cells, gap: i64) -> Option<Cells> {
        let (mut seen, mut unvisited): (FxHashSet<Vector>, _) =
            (ship.iter().map(|cell| cell.at()).collect(), ship.to_vec());
        let mut joined = Vec::new();
        while let Some(Cell { x, y, .. }) = unvisited.pop() {
            for (x, y) in (y - gap..=y + gap).flat_map(|y| (x - gap..=x + gap).map(move |x| (x, y))) {
                if let Some(&state) = self.states.get(&(x, y)).filter(|_| seen.insert((x, y))) {
                    joined.push(Cell { x, y, state });
                    unvisited.push(Cell { x, y, state });
                }
            }
            if joined.len() > MAX_CELLS {
                return None;
            }
        }
        Some(joined.into_iter().collect())
    }

    /// Whether cells that have the shape of a ship are one.
    fn is_whole(&self, ship: &Placed, time: u64, lab: &mut Lab) -> Result<bool, Halt> {
        // What it touches may have sparks of its own, which lie a little further off.
        for gap in [self.reach, 2 * self.reach] {
            let Some(others) = self.joined_to(&ship.at(0), gap) else { break };
            if others.is_empty() {
                return Ok(true);
            }
            if let Alone::Repeats(other) = lab.alone(&others, time, MAX_PERIOD)? {
                let mut earlier = lab.bench(&all_at([ship, &other], -1), time + 1);
                lab.advance(&mut earlier, 1)?;
                return Ok(all_at([ship, &other], 0).are(&earlier.pattern()));
            }
        }
        Ok(false)
    }
}

fn as_ship(cells: &Cells, time: u64, lab: &mut Lab) -> Result<Option<Placed>, Halt> {
    lab.check()?;
    Ok(match lab.alone(cells, time, MAX_PERIOD)? {
        Alone::Repeats(placed) if placed.orbit.moves() => Some(placed),
        _ => None,
    })
}

/// Every phase and orientation of the usual ships, of the `free` ones, and of the `active` cells' bits that are ships.
/// The largest come first, since a small ship may be part of a large one.
fn shapes(active: &Cells, free: &[Placed], time: u64, lab: &mut Lab) -> Result<Vec<(Cells, Placed)>, Halt> {
    let life = Rule::default();
    let usual = USUAL_SHIPS.iter().filter_map(|code| decode(code, Parts::of(&life).transition).ok());
    let mut examples: Vec<Cells> =
        usual.map(|cells| cells.into_iter().map(|(x, y, state)| Cell { x, y, state }).collect()).collect();
    examples.extend(free.iter().map(|ship| ship.at(0)));
    examples.extend(active.clusters(lab.gap() / 2, &lab.control)?);

    let (ways, mut seen, mut shapes) = (isometries(&lab.on_plane), FxHashSet::default(), Vec::new());
    let keep_tiles = if lab.transition().depends_on_position() { !1 } else { !0 };
    let at_origin = |cells: &Cells| cells.moved((-(cells[0].x & keep_tiles), -(cells[0].y & keep_tiles)));
    for example in examples.iter().filter(|example| example.len() <= MAX_CELLS) {
        if seen.contains(&at_origin(example)) {
            continue;
        }
        let Some(ship) = as_ship(example, time, lab)? else { continue };
        for (phase, &way) in
            ship.orbit.phases.iter().flat_map(|phase| ways.iter().map(move |way| (phase, way)))
        {
            let shape = at_origin(&phase.image(way));
            if seen.insert(shape.clone()) {
                shapes.extend(as_ship(&shape, time, lab)?.map(|placed| (shape, placed)));
            }
        }
    }
    shapes.sort_by_key(|(shape, _)| std::cmp::Reverse(shape.len()));
    Ok(shapes)
}

/// The ships among the `active` cells. `free` are those that have been found elsewhere.
pub(super) fn crowded_ships(
    active: &Cells,
    free: &[Placed],
    time: u64,
    lab: &mut Lab,
) -> Result<Vec<Placed>, Halt> {
    let mut crowd =
        Crowd { states: active.iter().map(|cell| (cell.at(), cell.state)).collect(), reach: lab.gap() / 2 };
    let (shapes, mut ships) = (shapes(active, free, time, lab)?, Vec::new());
    // Taking one ship out may free another, which came earlier.
    loop {
        let found_before = ships.len();
        for (shape, placed) in &shapes {
            lab.check()?;
            for first in active.iter() {
                let (dx, dy) = (first.x - shape[0].x, first.y - shape[0].y);
                let is_there = shape
                    .iter()
                    .rev()
                    .all(|cell| crowd.has(&Cell { x: cell.x + dx, y: cell.y + dy, ..*cell }));
                if is_there
                    && lab.transition().keeps_tiles((dx, dy))
                    && crowd.is_whole(&placed.moved((dx, dy)), time, lab)?
                {
                    shape.iter().for_each(|cell| _ = crowd.states.remove(&(cell.x + dx, cell.y + dy)));
                    ships.push(placed.moved((dx, dy)));
                }
            }
        }
        if ships.len() == found_before {
            return Ok(ships);
        }
    }
}
