//! Where and when each station acts, and how high each arch must then be.
//!
//! Stations follow one another along the spine, and each takes its gliders in a later phase than any glider
//! that has left so far. So no two wires share a phase on their way up or on their way down, and none can
//! collide where they cross. The exception is the pair that goes into one collision: the older has the
//! higher arch, and comes down further on, so those two do not cross.

use std::collections::BTreeMap;

use lifeworks_pattern::Bounds;

use super::collisions::{Collision, Signal};
use super::devices::{FORWARD, Glider, Kind, Point, TURN_DELAY, UP};
use super::stations::{Board, COLUMN};

/// Stations lie and act at multiples of this, so that HashLife meets the same squares again.
const GRID: i64 = 128;
/// The least distance between the tops of two arches that overlap.
const TRACK: i64 = 64;
/// The lowest arch, which clears the stations and the eaters on the spine.
const LOWEST: i64 = 96;
/// What puts a station's first lane, and the phase of its gliders, in step with the Snarks.
const LANE_OFFSET: i64 = 1;
const PHASE_OFFSET: i64 = 2;
/// Where the glider of a register is in generation 0, from the start of its station.
const START: Point = Point { along: 3, up: -35 };

pub struct Layout {
    board: Board,
    /// By signal: its spare copy as that leaves the spine, and how many more are wanted.
    signals: Vec<(Option<Glider>, usize)>,
    /// Where the next station may start.
    free_from: i64,
    /// The earliest phase in which it may take a glider.
    ready: i64,
    /// For each height that an arch has had, where the last such arch ends.
    arches: BTreeMap<i64, i64>,
}

fn on_grid(distance: i64) -> i64 {
    (distance + GRID - 1).div_euclid(GRID) * GRID
}

impl Layout {
    /// For signals that are read this many times each.
    pub fn new(uses: Vec<usize>) -> Self {
        let signals = uses.into_iter().map(|uses| (None, uses)).collect();
        Self { board: Board::default(), signals, free_from: 0, ready: 0, arches: BTreeMap::new() }
    }

    pub fn finish(self) -> Board {
        self.board
    }

    /// Notes a glider that leaves the spine as a signal.
    pub fn offer(&mut self, signal: Signal, glider: Glider) {
        self.free_from = self.free_from.max(glider.at.along + COLUMN);
        self.ready = self.ready.max(glider.phase());
        match &mut self.signals[signal] {
            // Beyond the place of an input's switch.
            (_, 0) => self.board.eat(glider, LOWEST / 2),
            (spare, _) => *spare = Some(glider),
        }
    }

    /// Adds the start of a register, and gives its glider in generation 0.
    pub fn start(&mut self, signal: Signal, is_set: bool) -> Glider {
        let glider = Glider { at: START.moved(FORWARD, on_grid(self.free_from)), heading: UP, time: 0 };
        if is_set {
            self.board.put(Kind::Glider, glider, 0, FORWARD);
        }
        self.offer(signal, glider.after(-START.up));
        glider
    }

    /// A signal's glider for one reader. It is copied if others are still to come.
    pub fn take(&mut self, signal: Signal) -> Glider {
        let (spare, uses) = &mut self.signals[signal];
        let glider = spare.take().expect("a signal is made before it is read");
        *uses -= 1;
        if *uses == 0 {
            return glider;
        }
        let arrival = self.deliver(glider, COLUMN);
        let [copy, spare] = self.board.copy(arrival);
        self.offer(signal, spare);
        copy
    }

    /// Leads a glider down into a new station of this width.
    pub fn deliver(&mut self, glider: Glider, width: i64) -> Glider {
        let [arrival] = self.deliver_together([glider]);
        self.free_from += width - COLUMN;
        arrival
    }

    /// Leads gliders, the youngest first, into a new station, one column apart and in one phase.
    fn deliver_together<const N: usize>(&mut self, gliders: [Glider; N]) -> [Glider; N] {
        let height = |glider: Glider, phase: i64| (phase + PHASE_OFFSET - glider.phase()) / 2 - TURN_DELAY;
        let has_room = |glider: Glider, height: i64| {
            let mut near = self.arches.range(height - TRACK + 1..height + TRACK);
            height >= LOWEST && near.all(|(_, &end)| end < glider.at.along)
        };
        let mut phase = on_grid(self.ready);
        while !gliders.iter().all(|&glider| has_room(glider, height(glider, phase))) {
            phase += GRID;
        }
        self.ready = phase + GRID;
        self.free_from = on_grid(self.free_from);
        gliders.map(|glider| {
            let (height, lane) = (height(glider, phase), self.free_from + LANE_OFFSET);
            self.free_from += COLUMN;
            self.arches.insert(height, lane);
            let arrival = self.board.arch(glider, height, lane);
            debug_assert_eq!(arrival.phase(), phase + PHASE_OFFSET);
            arrival
        })
    }

    /// Adds the station of a collision, and gives its place.
    pub fn collide(&mut self, collision: &Collision) -> Bounds {
        let (mut gliders, mut survivors) =
            (collision.meeting.map(|signal| self.take(signal)), collision.survivors);
        if gliders[0].phase() < gliders[1].phase() {
            gliders.reverse();
            survivors.reverse();
        }
        let arrivals = self.deliver_together(gliders);
        let (place, leaving) =
            self.board.collide(arrivals, survivors.map(|signal| self.signals[signal].1 > 0));
        for (signal, glider) in survivors.into_iter().zip(leaving) {
            glider.into_iter().for_each(|glider| self.offer(signal, glider));
        }
        place.around(COLUMN / 2)
    }
}
