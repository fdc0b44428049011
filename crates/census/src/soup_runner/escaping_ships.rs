//! Ships, taken out of the field for as long as nothing is near them.
//!
//! Before each pass, a ship in flight needs a *berth* of empty cells around it, so wide that nothing outside can reach
//! it within the pass. If a cell is in the berth, the ship lands. It takes off only if it can never meet another
//! in flight.

use std::hash::BuildHasher;
use std::rc::Rc;

use lifeworks_analysis::ash::{Cycle, Path};
use lifeworks_kernel::field::{Area, Field, Layer, PASS, PATCH, USABLE};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{CodeFinder, cover, shape};
use crate::codes::Code;

/// Cells further apart than this share no neighbour.
const GAP: i32 = 2;
/// What must be empty around a patch before it is looked at: about a berth.
const CLEARANCE: i32 = PASS + GAP + 2;
/// Patches no larger than this are looked at every other pass, and the rest at the longer interval.
const SMALL_PATCH: i32 = 12;
const LARGE_PATCH_INTERVAL: i32 = 8;
const MAX_SHIP_PERIOD: u64 = 64;
/// More ships than this come from a gun.
const MAX_FLIGHTS: usize = 400;
const MAX_KNOWN: usize = 1024;

/// A ship's shape at the start of one pass.
struct Stage {
    shape: Vec<u64>,
    area: Area,
    berth: Area,
}

/// All that a ship does, from a start with its top-left corner at (0, 0).
struct Trajectory {
    /// As many passes as make whole periods.
    stages: Vec<Stage>,
    /// How far it moves in those.
    lap: (i32, i32),
    path: Path,
    codes: Vec<Code>,
}

struct Flight {
    trajectory: Rc<Trajectory>,
    start: (i32, i32),
    since: i32,
    /// Until this pass it is too far from the hull to need a look.
    next_look: i32,
}

#[derive(Default)]
pub(super) struct EscapingShips {
    flights: Vec<Flight>,
    /// The earliest of their next looks.
    next_look: i32,
    /// How often a ship has left or landed.
    moves: u32,
    /// Hashes of the latest lone shapes in this soup, and how many there have been. A ship is soon seen twice.
    seen: ([u32; 32], usize),
    shape: Vec<u64>,
    /// `None` for a shape that is no ship.
    known: FxHashMap<Vec<u64>, Option<Rc<Trajectory>>>,
}

impl Trajectory {
    /// `None` unless it moves, and is always small enough for a patch.
    fn of(cycle: Cycle, field: &Field, finder: &mut CodeFinder) -> Option<Self> {
        let (period, (dx, dy)) = (cycle.phases.len() as i32, cycle.displacement);
        let after = |laps: i32| (laps * dx as i32, laps * dy as i32);
        let cells_at = |time: i32| {
            let laps = i64::from(time / period);
            cycle.phases[(time % period) as usize]
                .iter()
                .map(move |&(x, y, state)| (x + laps * dx, y + laps * dy, state))
        };
        let bounds_at = |time: i32| {
            let cell = |(x, y, _)| Area { left: 0, top: 0, right: 1, bottom: 1 }.moved((x as i32, y as i32));
            cells_at(time).map(cell).fold(Area::NONE, Area::joined)
        };
        let stage = |time: i32| {
            let area = bounds_at(time);
            let berth = (time..=time + PASS).map(bounds_at).fold(area, Area::joined).widened(PASS + GAP);
            (area.side() <= PATCH && berth.side() <= 64).then(|| Stage {
                shape: shape::of(cells_at(time), area, field),
                area,
                berth,
            })
        };
        let passes =
            (1..=period).find(|passes| passes * PASS % period == 0).filter(|_| (dx, dy) != (0, 0))?;
        let stages = (0..passes).map(|pass| stage(pass * PASS)).collect::<Option<_>>()?;
        let (lap, codes) = (after(passes * PASS / period), finder.codes.numbered(cycle.codes));
        Some(Self { stages, lap, path: cycle.path, codes })
    }
}

impl Flight {
    /// Its stage, and how far that is moved.
    #[inline]
    fn at(&self, now: i32) -> (&Stage, (i32, i32)) {
        let (Trajectory { stages, lap, .. }, passes) = (&*self.trajectory, now - self.since);
        let laps = passes / stages.len() as i32;
        (
            &stages[(passes % stages.len() as i32) as usize],
            (self.start.0 + laps * lap.0, self.start.1 + laps * lap.1),
        )
    }

    fn path(&self, now: i32) -> Path {
        self.trajectory
            .path
            .later(((now - self.since) * PASS).into(), (self.start.0.into(), self.start.1.into()))
    }

    /// Puts its cells into the field, or takes them out, and gives their bounds.
    fn toggle(&self, field: &mut Field, now: i32) -> Area {
        let (stage, offset) = self.at(now);
        let area = stage.area.moved(offset);
        shape::toggle(&stage.shape, field, (area.left, area.top));
        area
    }
}

/// The bounds of the cells of an area that chains of near ones lead to from its first. Those further apart can each
/// have a berth.
fn first_cluster(field: &Field, area: Area) -> Area {
    let left = area.left + field.row(Layer::CELLS, area.left, area.top).trailing_zeros() as i32;
    let mut cluster = Area { left, top: area.top, right: left + 1, bottom: area.top + 1 };
    loop {
        match field.bounds(Layer::CELLS, cluster.widened(2 * PASS)) {
            Some(wider) if wider == cluster => return cluster,
            Some(wider) if area.holds(wider) => cluster = wider,
            _ => return area,
        }
    }
}

impl EscapingShips {
    pub(super) fn clear(&mut self) {
        self.flights.clear();
        (self.next_look, self.moves, self.seen) = (i32::MAX, 0, Default::default());
    }

    pub(super) fn moves(&self) -> u32 {
        self.moves
    }

    pub(super) fn count(&self, found: &mut Vec<Code>) {
        self.flights.iter().for_each(|flight| found.extend(&flight.trajectory.codes));
    }

    /// Whether no ship will ever come near anything that stays within the hull between passes.
    pub(super) fn is_clear_of(&self, hull: Area, now: i32) -> bool {
        let Area { left, top, right, bottom } = hull;
        let hull = Path::fixed((left.into(), top.into()), ((right - 1).into(), (bottom - 1).into()));
        self.flights.iter().rev().all(|flight| flight.path(now).never_meets(hull, (PASS + GAP).into()))
    }

    fn read_shape(&mut self, field: &Field, area: Area) {
        let mask = u64::MAX >> (64 - area.width());
        self.shape.clear();
        (area.top..area.bottom)
            .for_each(|y| shape::push_row(&mut self.shape, field, (area.left, y), mask, 0));
    }

    /// Takes out ships that have a patch to themselves. `None` if there are too many, or the classifier was stopped.
    #[inline]
    pub(super) fn lift(
        &mut self,
        field: &mut Field,
        patches: &mut [Area],
        now: i32,
        finder: &mut CodeFinder,
    ) -> Option<()> {
        let largest = match now {
            _ if now % LARGE_PATCH_INTERVAL == 0 => PATCH,
            _ if now % 2 == 0 => SMALL_PATCH,
            _ => return Some(()),
        };
        for patch in patches.iter_mut().filter(|patch| patch.side() <= largest) {
            let Some(area) = field.bounds(Layer::CELLS, patch.widened(CLEARANCE)) else { continue };
            if !patch.widened(1).holds(area) || patch.joined(area).side() > PATCH {
                continue;
            }
            self.read_shape(field, area);
            let (hash, (seen, count)) = (FxBuildHasher.hash_one(&self.shape) as u32, &mut self.seen);
            let is_repeat = seen.contains(&hash);
            (seen[*count % seen.len()], *count) = (hash, *count + 1);
            if is_repeat {
                *patch = patch.joined(area);
                self.take_off(field, first_cluster(field, area), now, finder)?;
            }
        }
        (self.flights.len() <= MAX_FLIGHTS).then_some(())
    }

    fn take_off(&mut self, field: &mut Field, area: Area, now: i32, finder: &mut CodeFinder) -> Option<()> {
        self.read_shape(field, area);
        if !self.known.contains_key(&self.shape) {
            if self.known.len() == MAX_KNOWN {
                self.known.clear();
            }
            let cycle = finder.classifier.cycle(shape::cells(&self.shape, field), MAX_SHIP_PERIOD).ok()?;
            self.known.insert(
                self.shape.clone(),
                cycle.and_then(|cycle| Trajectory::of(cycle, field, finder)).map(Rc::new),
            );
        }
        if let Some(trajectory) = self.known[&self.shape].clone() {
            let flight = Flight { trajectory, start: (area.left, area.top), since: now, next_look: now };
            let path = flight.path(now);
            if self.flights.iter().all(|other| other.path(now).never_meets(path, GAP.into())) {
                flight.toggle(field, now);
                self.flights.push(flight);
                (self.next_look, self.moves) = (now, self.moves + 1);
            }
        }
        Some(())
    }

    /// Puts back the ships that have no berth. `None` if one is off the field.
    #[inline]
    pub(super) fn land(
        &mut self,
        field: &mut Field,
        hull: &mut Area,
        patches: &mut Vec<Area>,
        now: i32,
    ) -> Option<()> {
        while self.next_look <= now {
            let has_no_berth = |flight: &mut Flight| {
                flight.next_look <= now && {
                    let (stage, offset) = flight.at(now);
                    let berth = stage.berth.moved(offset);
                    let gap = berth.gap_to(*hull);
                    // Neither a berth nor the hull moves faster than light.
                    flight.next_look = now + 1 + gap.max(0) / (2 * PASS);
                    gap < 0 && field.bounds(Layer::CELLS, berth).is_some()
                }
            };
            let Some(number) = self.flights.iter_mut().position(has_no_berth) else {
                self.next_look = self.flights.iter().map(|flight| flight.next_look).min().unwrap_or(i32::MAX);
                break;
            };
            let area = self.flights.remove(number).toggle(field, now);
            *hull = hull.joined(area);
            USABLE.holds(*hull).then_some(())?;
            cover(patches, area);
            // Its cells may be in another's berth.
            self.flights.iter_mut().for_each(|flight| flight.next_look = now);
            self.moves += 1;
        }
        Some(())
    }
}
