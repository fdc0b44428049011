//! The stations, each built of devices below the spine. Gliders come down into one, and leave it going up.

use lifeworks_pattern::{Bounds, Pattern};

use super::devices::{BACK, DOWN, Device, FORWARD, Glider, Kind, Point, TURN_DELAY, UP};
use super::wire::Wire;
use crate::cells::Cells;

/// Between lanes that go up or down, so that a Snark on one is clear of a Snark on the next.
pub const COLUMN: i64 = 96;
pub const LAMP_WIDTH: i64 = 256;
/// No station reaches this far below the spine, but for a lamp's loop.
const DEPTH: i64 = 640;
/// From a collision to the eater of a glider that is not wanted.
const PAST_COLLISION: i64 = 40;
/// From the origin of a splitter to where its gliders are clear of it.
const PAST_SPLITTER: i64 = 88;
/// From a glider's arrival at a lamp until its boat is finished.
const LIGHTING: i64 = 448;
/// How long a lamp is dark between two ticks in which it is lit.
const BLINK: i64 = 384;

/// All that has been built.
#[derive(Default)]
pub struct Board {
    pub devices: Vec<Device>,
    pub wires: Vec<Wire>,
}

/// The same glider where it crosses the spine, going up.
fn at_spine(glider: Glider) -> Glider {
    glider.after(-glider.at.up)
}

/// Where an input is, and the eater that keeps this glider, which is rising from the spine, from being that input.
pub fn switch(glider: Glider) -> (Bounds, Cells) {
    let eater = Device::ahead(Kind::Eater, glider, 12, FORWARD);
    (eater.glider.at.around(10), eater.cells().collect())
}

/// When the lamps start to change, and when they are steady, given the first and the last glider to arrive.
pub fn lamp_times(first: Glider, last: Glider) -> (u64, u64) {
    ((first.time - BLINK / 4) as u64, (last.time + LIGHTING) as u64)
}

/// The least time in which a glider that is at `start` in generation 0 can be there again by way of `end`.
pub fn shortest_loop(end: Glider, start: Glider) -> i64 {
    end.time + 2 * DEPTH + (end.at.along - start.at.along)
}

impl Board {
    pub fn put(&mut self, kind: Kind, glider: Glider, distance: i64, side: Point) -> Device {
        let device = Device::ahead(kind, glider, distance, side);
        self.devices.push(device);
        device
    }

    pub fn eat(&mut self, glider: Glider, distance: i64) {
        let side = if glider.heading.along == 0 { FORWARD } else { UP };
        self.put(Kind::Eater, glider, distance, side);
    }

    fn turn(&mut self, glider: Glider, distance: i64, side: Point) -> Glider {
        self.put(Kind::Snark, glider, distance, side).turned()
    }

    fn split(&mut self, glider: Glider, distance: i64) -> [Glider; 2] {
        self.put(Kind::Splitter, glider, distance, FORWARD).copies()
    }

    /// Leads a glider out by `height`, sideways to the lane `along`, and back to the spine.
    pub fn arch(&mut self, glider: Glider, height: i64, along: i64) -> Glider {
        let width = along - glider.at.along;
        let across = self.turn(glider, height, if width > 0 { FORWARD } else { BACK });
        let back = self.turn(across, width.abs(), if glider.heading == UP { DOWN } else { UP });
        let end = back.after(back.at.up.abs());
        self.wires.push(Wire::new([glider, across, back, end]));
        end
    }

    /// Two copies of a glider, the earlier first.
    ///
    /// Snarks and arches change the time of a glider only by multiples of 8, so all that are to collide must
    /// keep in step modulo 8. A splitter puts one glider out by 5 and the other by 3. So each goes through
    /// a second splitter, and leaves it the other way.
    pub fn copy(&mut self, glider: Glider) -> [Glider; 2] {
        let [onward, back] = self.split(glider, 196);
        let [first, spare] = self.split(back, 116);
        self.eat(spare, 60);
        let across = self.turn(onward, 100, FORWARD);
        let onward = self.turn(across, COLUMN, DOWN);
        let [spare, second] = self.split(onward, 100);
        self.eat(spare, PAST_SPLITTER);
        [first, second].map(at_spine)
    }

    /// Has two gliders meet, which come down one column apart and in one phase. It gives the place, and each
    /// glider that is wanted for when the other is missing.
    pub fn collide(&mut self, [left, right]: [Glider; 2], wanted: [bool; 2]) -> (Point, [Option<Glider>; 2]) {
        let left = self.turn(left, 60, FORWARD).after(COLUMN);
        let right = right.after(-left.at.up);
        debug_assert_eq!((left.at, left.time), (right.at, right.time + TURN_DELAY));
        for (glider, _) in [left, right].into_iter().zip(wanted).filter(|(_, is_wanted)| !is_wanted) {
            self.eat(glider, PAST_COLLISION);
        }
        let first = wanted[0].then(|| self.turn(left, COLUMN, UP));
        let second = wanted[1].then(|| {
            let across = self.turn(right, COLUMN, FORWARD);
            self.turn(across, if wanted[0] { 2 * COLUMN } else { COLUMN }, UP)
        });
        (left.at, [first, second].map(|glider| glider.map(at_spine)))
    }

    /// Keeps a glider as a boat, and gives the cells of that boat.
    ///
    /// With a clock, a copy of the glider flies a loop of almost one tick. It comes back on the lane of the
    /// first, which passes the splitter by, and takes the boat away just before the next value arrives.
    pub fn lamp(&mut self, glider: Glider, period: Option<i64>) -> Bounds {
        let lighting = period.map_or(glider, |period| {
            let [onward, back] = self.split(glider, 96);
            let lighting = at_spine(back);
            // Its two lanes are too close for a turn from one to the other.
            let across = self.turn(onward, 96, BACK);
            let clearing = self.turn(across, COLUMN, DOWN);
            let width = lighting.at.along - clearing.at.along;
            let flight = lighting.time + period - BLINK - clearing.time;
            self.arch(clearing, (flight - width + clearing.at.up) / 2, lighting.at.along);
            lighting
        });
        self.put(Kind::Snake, lighting, 0, FORWARD);
        let boat = Device::ahead(Kind::Boat, lighting, 0, FORWARD);
        Pattern::from_cells(boat.cells()).bounds().expect("a boat has cells")
    }

    /// Leads a register's next value back to its start, where it is one tick after generation 0.
    pub fn close_loop(&mut self, end: Glider, start: Glider, period: i64) {
        let again = at_spine(Glider { time: period, ..start });
        let flight = again.time - end.time - 2 * TURN_DELAY;
        let arrival = self.arch(end, (flight - (end.at.along - start.at.along)) / 2, start.at.along);
        debug_assert_eq!(arrival, again);
    }
}
