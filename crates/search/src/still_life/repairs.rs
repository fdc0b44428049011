//! What it would take to make one cell stable, for each partly known block around it.
//!
//! A block is a number in base 3, with a digit for each place: 0 for unknown, [`DEAD`] or [`ALIVE`].

use crate::listing::field::{Spot, Table};
use crate::local_rule::MIDDLE;

pub(super) const DEAD: u16 = 1;
pub(super) const ALIVE: u16 = 2;
pub(super) const WEIGHTS: [u16; 9] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];
const BLOCKS: u16 = 19_683;
const HOPELESS: u8 = u8::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Repair {
    /// The fewest unknown cells that must be alive.
    pub(super) needed: u8,
    /// How many of the unknown cells could be among them.
    pub(super) choices: u8,
    /// One of the fewest, or if none is needed any unknown cell.
    pub(super) place: Option<u8>,
}

pub(super) struct Repairs(Vec<Repair>);

impl Repairs {
    pub(super) fn new(table: &Table) -> Self {
        let mut repairs = vec![Repair::default(); BLOCKS.into()];
        // Deciding a cell raises the number, so those of the two outcomes are done first.
        for block in (0..BLOCKS).rev() {
            let digit = |place: usize| block / WEIGHTS[place] % 3;
            let with = |place: usize, value: u16| repairs[usize::from(block + WEIGHTS[place] * value)];
            let unknown = || table.places.iter().copied().filter(|&place| digit(place) == 0);
            let live = (0..9).filter(|&place| digit(place) == ALIVE).map(|place| 1 << place).sum();
            let state = u8::from(digit(MIDDLE) == ALIVE);
            repairs[usize::from(block)] = if table.next(Spot { state, live }) == state {
                Repair { needed: 0, choices: 0, place: unknown().next().map(|place| place as u8) }
            } else {
                let after = |place: &usize| with(*place, ALIVE).needed;
                let best = unknown().min_by_key(after);
                Repair {
                    needed: best.map_or(HOPELESS, |place| after(&place).saturating_add(1)),
                    choices: unknown().filter(|place| after(place) < HOPELESS).count() as u8,
                    place: best.map(|place| place as u8),
                }
            };
        }
        Self(repairs)
    }

    pub(super) fn of(&self, block: u16) -> Repair {
        self.0[usize::from(block)]
    }
}
