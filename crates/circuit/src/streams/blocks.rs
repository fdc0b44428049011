//! The building blocks of a circuit, as devices on the lattice.
//!
//! Two streams that meet behave by the difference of their phases, up minus down, and by whether their
//! lanes are alike (both odd or both even):
//!
//! | Lanes | Difference | Outcome |
//! |---|---|---|
//! | any | 19 to 41 | They cross untouched |
//! | alike | ±6, ±15 | Both gliders vanish |
//! | unlike | ±4, ±11 | Both gliders vanish |
//! | unlike | ±10 | They leave a block, which vanishes with a glider that comes 30 generations later |
//!
//! A *rail* goes down on an even lane in phase 0 or 1. A *riser* goes up on an odd lane in phase 20 or
//! 41. So every riser crosses every rail, and streams meet only where a block has them meet.

use super::devices::Device::{self, Eater, FastGun, Gun, LateEater, Snark};
use super::devices::Lane::{Down, OddDown, OddUp, Up};
use super::devices::LatticePoint;
use crate::netlist::Operator;

pub struct Block {
    /// Every place that it takes up. One without a device has a stream or a collision.
    pub places: &'static [(LatticePoint, Option<Device>)],
    /// Where its rail goes on.
    pub exit: LatticePoint,
}

/// A stream of true, with room after the gun for the eater that switches it off.
pub const SOURCE: Block = Block { places: &[((0, 0), Some(Gun(Down, 0))), (SWITCH, None)], exit: (2, 0) };
pub const SWITCH: LatticePoint = (1, 0);
pub const PROBE: Block = Block { places: &[((0, 0), None)], exit: (1, 0) };
pub const END: Block = Block { places: &[((0, 0), Some(Eater(Down)))], exit: (1, 0) };

/// For a rail in each phase. A gun's stream gets past only where the rail has no glider, and a
/// reflector turns it back into a rail.
pub const NOT: [Block; 2] = [
    Block {
        places: &[((0, -1), Some(Gun(OddUp, -4))), ((0, 0), None), ((0, 1), Some(Snark(OddUp)))],
        exit: (1, 1),
    },
    Block {
        places: &[((0, -1), Some(Gun(OddUp, -3))), ((0, 0), None), ((0, 1), Some(Snark(OddUp)))],
        exit: (1, 1),
    },
];

/// Fan-out, for a rail in each phase; it leaves in the other. Each glider of the rail takes two out of
/// a fast stream, which then holds `not a` twice. One copy meets a gun and so renews the rail, and the
/// other leaves column 0 as a riser.
pub const TAP: [Block; 2] = [
    Block {
        places: &[
            ((0, -1), Some(FastGun(OddUp, -10))),
            ((0, 0), None),
            ((-1, 1), Some(Gun(Down, 1))),
            ((0, 1), None),
        ],
        exit: (1, 1),
    },
    Block {
        places: &[
            ((0, -1), Some(FastGun(OddUp, 11))),
            ((0, 0), None),
            ((-1, 1), Some(Gun(Down, 0))),
            ((0, 1), None),
        ],
        exit: (1, 1),
    },
];

/// The columns in which `not a` and `not b` rise into a gate.
pub const RISERS: [i64; 2] = [0, 2];

/// A gun whose stream is stopped by a riser in either phase.
const READER: Option<Device> = Some(Gun(OddDown, 26));
/// Two guns that invert a reader's stream twice, which makes it a rail.
const FIRST_TURN: Option<Device> = Some(Gun(OddUp, 11));
const SECOND_TURN: Option<Device> = Some(Gun(Down, 0));

/// One reader has to get past both risers.
const AND: Block = Block {
    places: &[
        ((-1, 0), READER),
        ((0, 0), None),
        ((1, 0), None),
        ((2, 0), Some(LateEater(OddUp))),
        ((3, -1), FIRST_TURN),
        ((3, 0), None),
        ((2, 1), SECOND_TURN),
        ((3, 1), None),
    ],
    exit: (4, 1),
};

/// Two readers give `a` and `b`, and the first turn has to get past both.
const OR: Block = Block {
    places: &[
        ((0, 0), None),
        ((-1, 1), READER),
        ((0, 1), None),
        ((1, 1), None),
        ((2, 1), None),
        ((1, 0), READER),
        ((2, 0), None),
        ((3, -1), FIRST_TURN),
        ((3, 0), None),
        ((3, 1), Some(LateEater(OddDown))),
        ((2, 2), SECOND_TURN),
        ((3, 2), None),
    ],
    exit: (4, 2),
};

/// `a` meets `not b`. What goes on down is `a and b`, and what goes on up is inverted to `a or b`. The
/// first is reflected into the second, and stops it.
const XOR: Block = Block {
    places: &[
        ((-1, 0), READER),
        ((0, 0), None),
        ((1, 0), None),
        ((2, 0), None),
        ((1, 1), READER),
        ((2, 1), None),
        ((3, 0), Some(Snark(OddDown))),
        ((3, 1), Some(LateEater(Up))),
        ((4, 0), FIRST_TURN),
        ((4, 1), None),
        ((3, 2), SECOND_TURN),
        ((4, 2), None),
    ],
    exit: (5, 2),
};

pub fn gate(operator: Operator) -> &'static Block {
    match operator {
        Operator::And => &AND,
        Operator::Or => &OR,
        Operator::Xor => &XOR,
    }
}

/// A block at a place.
#[derive(Clone, Copy)]
pub struct Placed(pub &'static Block, pub LatticePoint);

impl Placed {
    pub fn offset(self, (columns, rows): LatticePoint) -> LatticePoint {
        (self.1.0 + columns, self.1.1 + rows)
    }

    pub fn places(self) -> impl Iterator<Item = LatticePoint> {
        self.0.places.iter().map(move |&(place, _)| self.offset(place))
    }

    pub fn exit(self) -> LatticePoint {
        self.offset(self.0.exit)
    }

    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        let devices =
            self.0.places.iter().filter_map(move |&(place, device)| Some((self.offset(place), device?)));
        devices.flat_map(|(place, device)| device.cells(place))
    }
}
