//! Periodic objects that can be put anywhere, and the moment at which each would first meet a reaction.
//!
//! Until it meets something, a ship or a still life is known at every time without running it. So there is no need to
//! try each position in turn: one pass over the reaction's generations finds, for each, the bodies that would clash
//! with it then and have not done so before.

use rustc_hash::FxHashSet;

use super::field::{Cell, Cells, Field, Spot, Table, corners, moved, normalised};

pub(crate) const LONGEST_PERIOD: usize = 64;

/// One phase of an object.
pub(crate) struct Phase {
    pub(crate) cells: Cells,
    /// What each cell in and around it sees of it.
    pub(crate) halo: Vec<((i32, i32), Spot)>,
}

/// An object in one orientation.
struct Course {
    phases: Vec<Phase>,
    displacement: (i32, i32),
}

/// An object on its course, as it is at time 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Body {
    course: usize,
    phase: i32,
    offset: (i32, i32),
}

/// Some objects, in all their orientations.
#[derive(Default)]
pub(crate) struct Fleet(Vec<Course>);

impl Course {
    fn of(start: &[Cell], table: &Table) -> Option<Self> {
        let (mut field, mut phases, mut cells) = (Field::default(), Vec::new(), start.to_vec());
        while phases.len() < LONGEST_PERIOD {
            field.load(&cells, table);
            phases.push(Phase { cells, halo: field.spots().collect() });
            cells = field.next(table);
            if normalised(cells.clone()) == start {
                return Some(Self { phases, displacement: corners(&cells)[0] });
            }
        }
        None
    }
}

impl Fleet {
    /// Adds an object, and gives its period and whether it moves. `None` if it does not repeat soon enough.
    pub(crate) fn add(&mut self, object: &[Cell], table: &Table) -> Option<(usize, bool)> {
        for image in table.images(object) {
            if self.phases().all(|phase| normalised(phase.cells.clone()) != image) {
                self.0.push(Course::of(&image, table)?);
            }
        }
        let course = Course::of(&normalised(object.to_vec()), table)?;
        Some((course.phases.len(), course.displacement != (0, 0)))
    }

    pub(crate) fn phases(&self) -> impl Iterator<Item = &Phase> {
        self.0.iter().flat_map(|course| &course.phases)
    }

    /// The first object in each of its phases, in one place and orientation.
    pub(crate) fn leaders(&self) -> impl Iterator<Item = Body> {
        (0..self.0[0].phases.len() as i32).map(|phase| Body { course: 0, phase, offset: (0, 0) })
    }

    /// Its phase at a time, which may be negative, and how far that is moved.
    pub(crate) fn at(&self, body: Body, time: i32) -> (&Phase, (i32, i32)) {
        let Course { phases, displacement: (dx, dy) } = &self.0[body.course];
        let (age, period) = (body.phase + time, phases.len() as i32);
        let laps = age.div_euclid(period);
        (&phases[age.rem_euclid(period) as usize], (body.offset.0 + laps * dx, body.offset.1 + laps * dy))
    }

    /// The cells of some bodies at a time, if nothing has disturbed them.
    pub(crate) fn cells(&self, bodies: &[Body], time: i32) -> Cells {
        let placed = bodies.iter().map(|&body| self.at(body, time));
        placed.flat_map(|(phase, offset)| moved(&phase.cells, offset)).collect()
    }

    /// For each cell in and around a body, what it sees of the body and of the field.
    pub(crate) fn views(&self, body: Body, time: i32, field: &Field) -> impl Iterator<Item = (Spot, Spot)> {
        let (phase, (dx, dy)) = self.at(body, time);
        phase.halo.iter().map(move |&((x, y), spot)| (spot, field.at((x + dx, y + dy))))
    }

    /// The bodies, other than those `seen`, which at this time share a cell with the field at which `meet` holds.
    pub(crate) fn meeting(
        &self,
        field: &Field,
        time: i32,
        seen: &mut FxHashSet<Body>,
        meet: impl Fn(Spot, Spot) -> bool,
    ) -> Vec<Body> {
        let mut bodies = Vec::new();
        for (number, course) in self.0.iter().enumerate() {
            for phase in 0..course.phases.len() as i32 {
                let unmoved = Body { course: number, phase, offset: (0, 0) };
                let (now, (dx, dy)) = self.at(unmoved, time);
                for ((x, y), spot) in field.spots() {
                    let places = now.halo.iter().filter(|&&(_, own)| meet(own, spot));
                    let placed =
                        places.map(|(at, _)| Body { offset: (x - at.0 - dx, y - at.1 - dy), ..unmoved });
                    bodies.extend(placed.filter(|&body| seen.insert(body)));
                }
            }
        }
        bodies
    }
}
