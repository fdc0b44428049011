//! Von Neumann's 29-state automaton, and Nobili's and Hutton's variants of it.
//!
//! | States | Meaning |
//! |---|---|
//! | 0 | Ground |
//! | 1–8 | Sensitised: the pulses received so far choose what the cell becomes |
//! | 9–24 | Arrows that carry pulses east, north, west or south: ordinary, ordinary excited, special, special excited |
//! | 25–28 | Confluent, a two-step delay: holding nothing, a new pulse, a pulse that is leaving, or both |
//! | 29–31 | Confluent as a crossing: holding a horizontal pulse, a vertical pulse, or both |
//!
//! An excited arrow destroys an arrow of the other kind, and a special one also destroys a confluent.

use super::Block;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constructor {
    JvN29,
    /// Adds crossings, and lets a confluent with no output keep its pulse.
    Nobili32,
    /// Has crossings, and lets a single line of ordinary arrows build and retract.
    Hutton32,
}

const GROUND: u8 = 0;
const CONFLUENT: u8 = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Arrow {
    /// Quarter turns anticlockwise from east.
    direction: u8,
    special: bool,
    excited: bool,
}

impl Arrow {
    fn from_state(state: u8) -> Option<Self> {
        let index = state.checked_sub(9).filter(|&index| index < 16)?;
        Some(Self { direction: index % 4, excited: index & 4 != 0, special: index & 8 != 0 })
    }

    fn state(self) -> u8 {
        quiet_arrow(self.special, self.direction) + 4 * u8::from(self.excited)
    }
}

fn quiet_arrow(special: bool, direction: u8) -> u8 {
    9 + 8 * u8::from(special) + direction % 4
}

/// The neighbours to the east, north, west and south.
struct Around([u8; 4]);

impl Around {
    /// The arrows that point at the cell, in the order of their directions.
    fn inputs(&self) -> impl Iterator<Item = Arrow> + Clone {
        (0..4).filter_map(|d| {
            Arrow::from_state(self.0[(d + 2) % 4]).filter(|arrow| usize::from(arrow.direction) == d)
        })
    }

    fn outputs(&self) -> usize {
        self.0.iter().filter_map(|&state| Arrow::from_state(state)).count() - self.inputs().count()
    }

    /// The direction of the first pulse of one kind that arrives.
    fn pulse(&self, special: bool) -> Option<u8> {
        self.inputs().find(|arrow| arrow.excited && arrow.special == special).map(|arrow| arrow.direction)
    }

    /// Whether an arrow receives a pulse, which it cannot do through its own tip.
    fn feeds(&self, arrow: Arrow) -> bool {
        (0..4).filter(|&side| side != arrow.direction).any(|side| match self.0[usize::from(side)] {
            27 | 28 | 31 => true,
            29 => side % 2 == 0,
            30 => side % 2 == 1,
            state => state == Arrow { direction: (side + 2) % 4, excited: true, ..arrow }.state(),
        })
    }

    fn crossing(&self) -> u8 {
        let carries = |axis: u8| self.inputs().any(|arrow| arrow.excited && arrow.direction % 2 == axis);
        [CONFLUENT, 29, 30, 31][usize::from(carries(0)) + 2 * usize::from(carries(1))]
    }
}

impl Constructor {
    pub(super) fn next(self, block: &Block) -> u8 {
        let (state, around) = (block[4], Around([block[5], block[1], block[3], block[7]]));
        let hutton = self == Self::Hutton32;
        match Arrow::from_state(state) {
            Some(arrow) if hutton => hutton_arrow(arrow, &around),
            Some(arrow) => plain_arrow(arrow, &around),
            None if state >= CONFLUENT => self.confluent(state, &around),
            None if hutton => hutton_growth(state, &around),
            None => growth(state, around.inputs().any(|arrow| arrow.excited)),
        }
    }

    fn confluent(self, state: u8, around: &Around) -> u8 {
        let ordinary = || around.inputs().filter(|arrow| !arrow.special);
        let arriving = ordinary().count() > 0 && ordinary().all(|arrow| arrow.excited);
        let two_by_two = around.outputs() == 2 && around.inputs().count() == 2;
        let crosses = [0, 1].iter().all(|&axis| ordinary().any(|arrow| arrow.direction % 2 == axis));
        match self {
            _ if around.pulse(true).is_some() => GROUND,
            Self::Nobili32 if two_by_two && crosses => around.crossing(),
            Self::Nobili32 if around.outputs() == 0 && !arriving && state <= 28 => state,
            Self::Hutton32 if state > 28 || state == CONFLUENT && two_by_two => around.crossing(),
            _ => CONFLUENT + u8::from(arriving) + 2 * u8::from(matches!(state, 26 | 28)),
        }
    }
}

/// Von Neumann's construction tree: the next state without and with a pulse.
fn growth(state: u8, pulse: bool) -> u8 {
    const TREE: [[u8; 2]; 9] =
        [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];
    TREE[usize::from(state)][usize::from(pulse)]
}

fn plain_arrow(arrow: Arrow, around: &Around) -> u8 {
    match around.pulse(!arrow.special) {
        Some(_) => GROUND,
        None => Arrow { excited: around.feeds(arrow), ..arrow }.state(),
    }
}

/// What is built is turned to suit the direction that the pulse came in.
fn hutton_growth(state: u8, around: &Around) -> u8 {
    let ordinary = around.pulse(false);
    let Some(heading) = around.inputs().find(|arrow| arrow.excited).map(|arrow| arrow.direction) else {
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(state)];
    };
    let turned = |special: bool, turns: u8| quiet_arrow(special, heading + turns);
    match (state, ordinary) {
        (GROUND, None) | (8, None) => turned(false, 0),
        (0..=3, _) | (4, None) => growth(state, ordinary.is_some()),
        (4, Some(_)) => turned(false, 2),
        (5, None) => turned(false, 3),
        (5, Some(direction)) if direction == heading => turned(true, 0),
        (5, Some(_)) => CONFLUENT + heading,
        (6, None) => turned(true, 1),
        (6, Some(_)) => turned(true, 2),
        (7, None) => turned(true, 3),
        (7, Some(_)) => CONFLUENT,
        _ => turned(false, 1),
    }
}

/// An arrow at the tip of a line also watches the cell that it is building.
fn hutton_arrow(arrow: Arrow, around: &Around) -> u8 {
    let ahead = around.0[usize::from(arrow.direction)];
    let becomes = |special: bool, excited: bool| Arrow { special, excited, ..arrow }.state();
    if arrow.special {
        let ordinary_input = around.inputs().any(|input| !input.special);
        return match (arrow.excited, ahead) {
            (true, GROUND) => becomes(true, around.pulse(true).is_some()),
            (true, 1..=4) if around.pulse(false).is_some() => becomes(false, true),
            (true, 1..=4) if ordinary_input => arrow.state(),
            (true, 5..=8) if ordinary_input && around.pulse(false).is_none() => becomes(false, false),
            _ => plain_arrow(arrow, around),
        };
    }
    match (arrow.excited, around.feeds(arrow), ahead) {
        _ if around.pulse(true).is_some() => GROUND,
        (_, true, 8 | 17..=20) | (false, true, 5) | (true, true, 4) | (true, false, 7) => GROUND,
        (true, true, 7) => 1,
        (true, false, 0..=3) => becomes(true, true),
        (_, fed, _) => becomes(false, fed),
    }
}
