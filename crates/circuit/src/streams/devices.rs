//! The cells of guns, eaters and reflectors, each for any place, heading and timing.
//!
//! Devices stand on a lattice that is turned by 45°: a *column* is a track that runs up to the right,
//! and a *row* one that runs down to the right. Each device is written for gliders that go down through
//! the origin, and is mirrored for those that go up.

use std::sync::LazyLock;

use lifeworks_engine::{Engine, Universe};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

use crate::cells::{self, Cells};

/// Generations between the gliders of a stream that stands for true.
pub const PERIOD: i64 = 60;
/// Cells in x from one place of the lattice to the next. A power of two lets HashLife reuse its work.
pub const PITCH: i64 = 32;
/// Generations that a glider takes to move one cell in x.
pub const SLOWNESS: i64 = 4;

/// A column and a row of the lattice.
pub type LatticePoint = (i64, i64);

/// The cell in the middle of a place.
pub fn middle((column, row): LatticePoint) -> (i64, i64) {
    (PITCH * (column + row), PITCH * (column - row))
}

/// The path of a stream through a place. An odd lane is one cell off the middle, which gives its
/// gliders the other colour on a chessboard, and so other collisions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    Down,
    OddDown,
    Up,
    OddUp,
}

/// The *phase* of a stream is the generation, modulo the period, at which its gliders pass x = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    /// Gosper's gun of period 60, and its phase.
    Gun(Lane, i64),
    /// Gosper's gun of period 30, and either of its two phases.
    FastGun(Lane, i64),
    Eater(Lane),
    /// An eater far enough along the lane to leave room for a collision in the middle.
    LateEater(Lane),
    /// Mike Playle's reflector. It takes an odd lane to an even one, and adds 4 to the phase.
    Snark(Lane),
}

/// A device in each generation of its period, with the phase of the stream that the first one gives.
struct Stages(Vec<Cells>, i64);

impl Stages {
    fn new(rle: &str, corner: (i64, i64), period: i64, phase: i64) -> Self {
        let start = Pattern::from_cells(cells::from_rle(rle, corner));
        let builder = Universe::builder(start, Rule::default()).engine(Engine::Reference);
        let mut universe = builder.build().expect("it has two states");
        let stage = |_| {
            let cells = cells::of(&universe.pattern());
            universe.advance(1u32).expect("nothing stops it");
            cells
        };
        Self((0..period).map(stage).collect(), phase)
    }

    fn in_phase(&self, phase: i64) -> &Cells {
        &self.0[(self.1 - phase).rem_euclid(self.0.len() as i64) as usize]
    }
}

static GUN: LazyLock<Stages> = LazyLock::new(|| {
    let cells = "27bo$27b4o$11bo16b4o$10bobo5b2o8bo2bo5b2o$3b2o3b2o3bo14b4o5b2o$3b2o3b2o3bo4bobob2o3b4o$\
        8b2o3bo5b2o3bo2bo$10bobo10bo$11bo8bo2bo2$26bobo$28bo$24bo$26bo$25bo2$11b2o$11b2o4bo$2o6b2o6b5ob2o$\
        2o5b3o5bo2b2o4bo$8b2o5b2o8bo$11b2o4bo7bo$11b2o12bo$24bo8b2o$22b2o9bobo$35bo$35b2o!";
    Stages::new(cells, (-26, -9), PERIOD, 14)
});
static FAST_GUN: LazyLock<Stages> = LazyLock::new(|| {
    let cells = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
        11bo3bo$12b2o!";
    Stages::new(cells, (-18, -4), PERIOD / 2, 7)
});
static EATER: LazyLock<Stages> = LazyLock::new(|| Stages::new(cells::EATER, (0, 1), 1, 0));
static SNARK: LazyLock<Stages> = LazyLock::new(|| Stages::new(cells::SNARK, (-14, -11), 1, 0));

impl Device {
    /// Its cells in generation 0, when it stands at `place`.
    pub fn cells(self, place: LatticePoint) -> impl Iterator<Item = (i64, i64)> {
        let (stages, lane, phase, along): (&Stages, _, _, _) = match self {
            Self::Gun(lane, phase) => (&GUN, lane, phase, 0),
            Self::FastGun(lane, phase) => (&FAST_GUN, lane, phase, 0),
            Self::Eater(lane) => (&EATER, lane, 0, 0),
            Self::LateEater(lane) => (&EATER, lane, 0, 10),
            Self::Snark(lane) => (&SNARK, lane, 0, 0),
        };
        let aside = i64::from(matches!(lane, Lane::OddDown | Lane::OddUp));
        let mirror = if matches!(lane, Lane::Up | Lane::OddUp) { -1 } else { 1 };
        let (x0, y0) = middle(place);
        let cells = stages.in_phase(phase + SLOWNESS * x0).iter();
        cells.map(move |(x, y)| (x0 + x + along, y0 + mirror * (y + along + aside)))
    }
}
