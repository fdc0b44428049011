//! The still lifes that turn, copy, keep and eat a glider, each for any place and heading.
//!
//! Places are measured along the two diagonals, in the distance that a glider flies in one generation. So
//! a length is also a time. The cell (x, y) is at `along` = 2(x + y) and `up` = 2(x − y), and a glider's
//! lane, which runs between the cells, has an odd number.

use std::sync::LazyLock;

use lifeworks_pattern::Bounds;

use crate::cells::{self, Cells};

/// A place, or a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    /// Along the spine, which runs down to the right.
    pub along: i64,
    /// Away from it, up to the right.
    pub up: i64,
}

pub const FORWARD: Point = Point { along: 1, up: 0 };
pub const BACK: Point = Point { along: -1, up: 0 };
pub const UP: Point = Point { along: 0, up: 1 };
pub const DOWN: Point = Point { along: 0, up: -1 };

/// What a Snark adds to the time that a glider would take to fly round the corner.
pub const TURN_DELAY: i64 = 4;

impl Point {
    pub fn moved(self, step: Self, times: i64) -> Self {
        Self { along: self.along + step.along * times, up: self.up + step.up * times }
    }

    /// The cell that is here, or next to here.
    pub fn cell(self) -> (i64, i64) {
        ((self.along + self.up).div_euclid(4), (self.along - self.up).div_euclid(4))
    }

    /// The square of cells that reaches this far from here.
    pub fn around(self, reach: i64) -> Bounds {
        let ((x, y), side) = (self.cell(), 2 * reach as u64 + 1);
        Bounds::new(x - reach, y - reach, side, side)
    }
}

/// Where a glider is at some time, if it is there at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glider {
    pub at: Point,
    pub heading: Point,
    pub time: i64,
}

impl Glider {
    pub fn after(self, generations: i64) -> Self {
        Self { at: self.at.moved(self.heading, generations), time: self.time + generations, ..self }
    }

    /// What stays the same while it flies up or forward. Two such gliders can meet only if theirs are close.
    pub fn phase(self) -> i64 {
        self.time - self.at.along - self.at.up
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Glider,
    Eater,
    /// Mike Playle's reflector, which turns a glider to the side.
    Snark,
    /// Tanner Jacobi's syringe makes a Herschel of a glider, and the conduit NW31 makes two gliders of that.
    Splitter,
    /// One glider leaves a boat beside it, and the next takes the boat away.
    Snake,
    Boat,
}

/// Each kind, for a glider that flies forward through [`ORIGIN`], with its side up.
static SHAPES: LazyLock<[Cells; 6]> = LazyLock::new(|| {
    let splitter = "27b2o$28bo$28bobo$18bo10b2o$16b3o$15bo$15b2o$2o48b2o$bo48b2o$bob2o$2bo2bo$3b2o$18b2o$\
        18b2o4$27bo3b2o$26bobo3bo$25bobo3bo$21b2obobo3bo$21b2obo2b4obo5b2o$25bobo3bobo5bo$\
        21b2ob2o2bo2bobo2b3o$22bobo2b2o3bo3bo$10b2o10bobo$10b2o11bo!";
    let shapes = [
        ("bo$2bo$3o!", (0, -1)),
        (cells::EATER, (0, 0)),
        (cells::SNARK, (-12, -10)),
        (splitter, (-14, -12)),
        ("ob2o$2obo!", (3, 0)),
        ("bo$obo$b2o!", (-1, -1)),
    ];
    shapes.map(|(rle, corner)| cells::from_rle(rle, corner))
});
const ORIGIN: Point = Point { along: 3, up: 1 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Device {
    kind: Kind,
    /// As it passes the device's origin.
    pub glider: Glider,
    side: Point,
}

impl Device {
    /// A device in the way of a glider, at least `distance` ahead. Its cells fit the grid at one place in four.
    pub fn ahead(kind: Kind, glider: Glider, distance: i64, side: Point) -> Self {
        let both = glider.heading.moved(side, 1);
        let fits =
            |glider: &Glider| (both.along * glider.at.along - both.up * glider.at.up).rem_euclid(4) == 2;
        let glider = (distance..distance + 4).map(|distance| glider.after(distance)).find(fits);
        Self { kind, glider: glider.expect("a lane is odd"), side }
    }

    /// The glider that leaves a Snark.
    pub fn turned(self) -> Glider {
        Glider { heading: self.side, time: self.glider.time + TURN_DELAY, ..self.glider }
    }

    /// The gliders that leave a splitter, as if from beside its origin: one goes on, and one goes back.
    pub fn copies(self) -> [Glider; 2] {
        let Glider { at, heading, time } = self.glider;
        let reversed = Point { along: -heading.along, up: -heading.up };
        [
            Glider { at: at.moved(self.side, 44), heading, time: time + 81 },
            Glider { at: at.moved(self.side, 94), heading: reversed, time: time + 169 },
        ]
    }

    /// No cell is further than this from its origin, across or down.
    fn radius(self) -> i64 {
        if self.kind == Kind::Splitter { 40 } else { 16 }
    }

    /// No cell is further than this from (0, 0).
    pub fn reach(self) -> i64 {
        let (x, y) = self.glider.at.cell();
        x.abs().max(y.abs()) + self.radius()
    }

    /// Whether it may have a cell in the square of this side that has its corner at (0, 0).
    pub fn may_touch(self, side: i64) -> bool {
        let ((x, y), near) = (self.glider.at.cell(), -self.radius()..side + self.radius());
        near.contains(&x) && near.contains(&y)
    }

    /// Its place as measured from another cell, without its time, which its cells do not depend on.
    pub fn seen_from(self, x: i64, y: i64) -> Self {
        let at = self.glider.at.moved(FORWARD, -2 * (x + y)).moved(UP, -2 * (x - y));
        Self { glider: Glider { at, time: 0, ..self.glider }, ..self }
    }

    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        SHAPES[self.kind as usize].iter().map(move |(x, y)| {
            let (ahead, aside) = (2 * (x + y) - ORIGIN.along, 2 * (x - y) - ORIGIN.up);
            self.glider.at.moved(self.glider.heading, ahead).moved(self.side, aside).cell()
        })
    }
}
