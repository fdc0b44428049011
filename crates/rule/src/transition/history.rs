//! Two-state rules with extra states that mark, colour or disturb them.

use super::{Block, Transitions, bit_at};

/// The meaning of the extra states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    /// Odd states are alive. 2 was once alive, 3 to 5 are marked, and 6 is a wall that kills.
    History,
    /// History, plus colours that births inherit and labels that change when touched.
    Super,
    /// Life-like cells (0 and 1) among fixed or blinking cells that force births and deaths.
    Investigator,
}

/// States from 0 to 31, one to a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct States(u32);

impl States {
    const fn of(states: &[u8]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first | Self::of(rest).0),
        }
    }

    fn around(block: &Block, neighbours: u16) -> Self {
        Self(
            (0..9)
                .filter(|&place| neighbours & bit_at(place) != 0)
                .fold(0, |all, place| all | 1 << block[place]),
        )
    }

    fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn without(self, state: u8) -> Self {
        Self(self.0 & !(1 << state))
    }

    fn only(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8)
    }
}

const ODD: States = States(0xAAAA_AAAA);
const WALL: u8 = 6;

impl Marks {
    pub(crate) const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub(super) fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    pub(super) fn next(self, core: &Transitions, neighbours: u16, block: &Block) -> u8 {
        let (state, around) = (block[4], States::around(block, neighbours));
        match self {
            // History is Super held to its first seven states.
            Self::History | Self::Super => super_next(state, around, core.applied(block, |s| ODD.has(s))),
            Self::Investigator => investigator_next(core, block, around),
        }
    }
}

fn super_next(state: u8, around: States, lives: bool) -> u8 {
    let walled = around.has(WALL);
    match state {
        WALL => WALL,
        7 | 8 | 13.. if walled => 0,
        _ if ODD.has(state) => match state {
            _ if lives && !walled => state,
            1 => 2,
            3 | 5 => 4,
            7 | 9 | 11 => state + 1,
            _ => 0,
        },
        4 | 8 if lives => state - 1,
        _ if lives => inherited_colour(States(around.0 & ODD.0)),
        14 => 0,
        16 if around.meets(ODD) || around.has(14) => 14,
        18 if around.has(22) => 22,
        20 if around.has(18) => 18,
        22 if around.has(20) => 20,
        24 if around.meets(ODD) || around.has(14) || around.has(18) => 18,
        _ => state,
    }
}

/// The state of a newborn cell whose live neighbours are in the states `parents`.
fn inherited_colour(parents: States) -> u8 {
    const WITH_TRAIL: States = States::of(&[1, 3, 5, 9, 11]);
    match (parents.without(7).only(), parents.without(3).only()) {
        (Some(trail @ (9 | 11)), _) => trail,
        (_, Some(colour @ 13..)) => colour,
        _ if parents.meets(WITH_TRAIL) || parents.0 == 0 => 1,
        _ => 13,
    }
}

fn investigator_next(core: &Transitions, block: &Block, around: States) -> u8 {
    const EGGS: States = States::of(&[8, 9, 12, 13, 14]);
    const KILLERS: States = States::of(&[2, 3, 6, 7, 14, 16]);
    const COUNT_FOR_BIRTH: States = States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]);
    const COUNT_FOR_SURVIVAL: States = States::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]);
    /// Beside one of these, a birth also needs a neighbour in state 1.
    const CATALYSTS: States = States::of(&[15, 16]);
    let may_be_born = !around.meets(CATALYSTS) || around.has(1);
    match block[4] {
        0 => u8::from(
            around.meets(EGGS) || may_be_born && core.applied(block, |state| COUNT_FOR_BIRTH.has(state)),
        ),
        1 => u8::from(!around.meets(KILLERS) && core.applied(block, |state| COUNT_FOR_SURVIVAL.has(state))),
        state @ (6 | 10 | 12 | 19) => state + 1,
        state @ (7 | 11 | 13 | 20) => state - 1,
        state => state,
    }
}
