//! Something periodic: all of its phases, and how far it moves.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::cells::Cells;
use crate::geometry::{Rectangle, Track, Vector};
use crate::identity::Object;

pub(crate) struct Orbit {
    /// One for each generation of the least period, none of them empty.
    pub(crate) phases: Vec<Cells>,
    pub(crate) displacement: Vector,
    /// Whether the first phase is at an odd generation, which matters to a rule with B0.
    pub(crate) starts_odd: bool,
    /// Moving evenly with it, this always holds it.
    hull: Rectangle,
    /// The objects that it is made of, unless it is only one.
    pub(crate) parts: OnceCell<Vec<Placed>>,
    pub(crate) object: OnceCell<Object>,
    /// Its apgcode alone, which is all that a census needs.
    pub(crate) code: OnceCell<Rc<str>>,
}

impl Orbit {
    pub(crate) fn new(phases: Vec<Cells>, displacement: Vector, starts_odd: bool) -> Self {
        let period = phases.len() as i64;
        let hulls = (0..).zip(&phases).filter_map(|(time, phase)| {
            let (rectangle, (dx, dy)) =
                (phase.rectangle()?, (-displacement.0 * time, -displacement.1 * time));
            let rounded =
                |up: i64| rectangle.moved(((dx + up).div_euclid(period), (dy + up).div_euclid(period)));
            Some(rounded(0).joined(rounded(period - 1)))
        });
        let hull = hulls.reduce(Rectangle::joined).expect("an orbit has cells");
        Self {
            phases,
            displacement,
            starts_odd,
            hull,
            parts: OnceCell::new(),
            object: OnceCell::new(),
            code: OnceCell::new(),
        }
    }

    pub(crate) fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub(crate) fn moves(&self) -> bool {
        self.displacement != (0, 0)
    }

    /// Its cells at any time, which may be negative.
    pub(crate) fn at(&self, time: i64) -> Cells {
        let period = self.phases.len() as i64;
        let laps = time.div_euclid(period);
        self.phases[time.rem_euclid(period) as usize]
            .moved((laps * self.displacement.0, laps * self.displacement.1))
    }

    /// Cells in all its phases together.
    pub(crate) fn weight(&self) -> usize {
        self.phases.iter().map(|phase| phase.len()).sum()
    }
}

/// An orbit at a place. Equal objects share one orbit, and so all that has been worked out about it.
#[derive(Clone)]
pub(crate) struct Placed {
    pub(crate) orbit: Rc<Orbit>,
    pub(crate) offset: Vector,
}

impl Placed {
    pub(crate) fn at(&self, time: i64) -> Cells {
        self.orbit.at(time).moved(self.offset)
    }

    pub(crate) fn moved(&self, (dx, dy): Vector) -> Self {
        Self { orbit: self.orbit.clone(), offset: (self.offset.0 + dx, self.offset.1 + dy) }
    }

    pub(crate) fn track(&self) -> Track {
        Track {
            start: self.orbit.hull.moved(self.offset),
            displacement: self.orbit.displacement,
            period: self.orbit.period() as i64,
        }
    }
}

/// The cells that some objects would have at a time, each as if it were alone.
pub(crate) fn all_at<'a>(objects: impl IntoIterator<Item = &'a Placed>, time: i64) -> Cells {
    objects.into_iter().flat_map(|object| object.at(time).to_vec()).collect()
}
