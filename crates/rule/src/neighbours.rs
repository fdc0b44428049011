//! Which cells a cell counts, and how.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::borrow::Cow;

use crate::rule::{Parts, Shape};
use crate::transition::{
    HEXAGONAL, MOORE, Parity, RangeRule, TRIPOD, TransitionFunction, Transitions, VON_NEUMANN, Weights,
    bit_at,
};

/// A rule on a 3×3 block in which only the number of live neighbours matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// Which are counted: [`MOORE`], [`HEXAGONAL`], [`VON_NEUMANN`] or [`TRIPOD`].
    pub neighbours: u16,
    /// Bit `n` says that a cell is born with `n` of them alive.
    pub birth: u16,
    /// And that it survives.
    pub survival: u16,
}

/// How a rule treats the cells that touch a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    /// They all count the same, and no other cell does.
    Alike,
    /// Alike, and cells further off count too.
    AlikeWithOthers,
    /// This many of them never matter.
    Ignored(usize),
    /// They all matter, but so does which of them are alive.
    Unlike,
}

impl<'a> Parts<'a> {
    /// The cells of a block that touch its middle one.
    fn touching(&self) -> u16 {
        if self.shape == Shape::Hexagon { HEXAGONAL } else { MOORE }
    }

    /// The tables for even and odd generations, if birth and survival are all that a 3×3 block decides.
    fn cores(&self) -> Option<&'a [Transitions; 2]> {
        match self.transition {
            TransitionFunction::Binary(cores)
            | TransitionFunction::Generations { cores, .. }
            | TransitionFunction::History { cores, .. } => Some(cores),
            TransitionFunction::Range(_)
            | TransitionFunction::Lookup(_)
            | TransitionFunction::Margolus(_)
            | TransitionFunction::Partitioned(_)
            | TransitionFunction::Multistate(_) => None,
        }
    }

    /// The counts for birth and survival in even or in odd generations, if a 3×3 block's count is all that matters.
    /// With B0 they are about cells that differ from the background.
    pub fn totals_in(&self, odd_generation: bool) -> Option<Totals> {
        let table = &self.cores()?[usize::from(odd_generation)];
        let smaller = if self.shape == Shape::Hexagon { TRIPOD } else { VON_NEUMANN };
        [self.touching(), smaller].into_iter().find_map(|neighbours| {
            table.totals(neighbours).map(|[birth, survival]| Totals { neighbours, birth, survival })
        })
    }

    /// The same for an even generation, unless odd ones follow another rule altogether.
    pub fn totals(&self) -> Option<Totals> {
        self.totals_in(false).filter(|_| self.has_live_background || !self.transition.alternates())
    }

    /// Birth and survival as in [`Totals`], if the rule is Life-like: two states, eight neighbours and no B0.
    pub fn life_like(&self) -> Option<[u16; 2]> {
        let is_plain = self.transition.is_one_binary_table() && !self.has_live_background;
        self.cores().filter(|_| is_plain)?[0].totals(MOORE)
    }

    /// What a cell looks at, for each [orientation](TransitionFunction::orientation). It may hold the cell itself.
    pub fn neighbourhoods(&self) -> Cow<'a, [Weights]> {
        let block = match self.transition {
            TransitionFunction::Range(range_rule) => return Cow::Borrowed(range_rule.orientations()),
            TransitionFunction::Lookup(lookup) => lookup.cells.iter().map(|&place| bit_at(place)).sum(),
            TransitionFunction::Binary(_)
            | TransitionFunction::Generations { .. }
            | TransitionFunction::History { .. } => {
                let counted =
                    |odd: bool| self.totals_in(odd).map_or(self.touching(), |totals| totals.neighbours);
                counted(false) | counted(true)
            }
            // A cell's two blocks lie on one diagonal or the other.
            TransitionFunction::Margolus(_) | TransitionFunction::Multistate(_) => MOORE,
            TransitionFunction::Partitioned(_) => VON_NEUMANN,
        };
        let is_counted = |dx: i32, dy: i32| block & bit_at((3 * dy + dx + 4) as usize) != 0;
        let orientations = self.transition.orientation(Parity::default().moved(1, 1)) + 1;
        Cow::Owned(vec![Weights::from_fn(1, 1, |dx, dy| is_counted(dx, dy).into()); orientations])
    }

    /// `None` unless the rule is one of [birth and survival](TransitionFunction::is_birth_and_survival).
    pub fn treatment(&self) -> Option<Treatment> {
        match self.transition {
            TransitionFunction::Binary(cores) | TransitionFunction::Generations { cores, .. } => {
                Some(of_tables(cores, self.touching()))
            }
            TransitionFunction::Range(range_rule) => Some(of_weights(range_rule, self.shape)),
            TransitionFunction::History { .. }
            | TransitionFunction::Lookup(_)
            | TransitionFunction::Margolus(_)
            | TransitionFunction::Partitioned(_)
            | TransitionFunction::Multistate(_) => None,
        }
    }
}

fn of_tables(tables: &[Transitions; 2], touching: u16) -> Treatment {
    let bits = (0..9).map(|place| 1 << place).filter(|bit| touching & bit != 0);
    let ignores =
        |table: &Transitions, bit: u16| (0..512).all(|index| table.get(index) == table.get(index ^ bit));
    match bits.filter(|&bit| tables.iter().all(|table| ignores(table, bit))).count() {
        0 if tables.iter().all(|table| table.totals(touching).is_some()) => Treatment::Alike,
        0 => Treatment::Unlike,
        ignored => Treatment::Ignored(ignored),
    }
}

/// One orientation is enough, since the others are its images.
fn of_weights(range_rule: &RangeRule, shape: Shape) -> Treatment {
    let touches = |&(dx, dy): &(i32, i32)| match shape {
        Shape::Square => dx.abs() <= 1,
        Shape::Hexagon => dx.abs() <= 1 && dx != -dy || dx == 0,
        // It points down, so the row below has only three that touch it.
        Shape::Triangle => dx.abs() <= 1 || dy <= 0,
        Shape::Pentagon => dx.abs() <= 1 && (dx, dy) != (1, -1),
    };
    let near = (-1..=1).flat_map(|dy| (-2..=2).map(move |dx| (dx, dy)));
    let weights = &range_rule.orientations()[0];
    let touching: Vec<_> =
        near.filter(|at| *at != (0, 0) && touches(at)).map(|(dx, dy)| weights.at(dx, dy)).collect();
    let counted = weights.iter().filter(|&(dx, dy, _)| (dx, dy) != (0, 0)).count();
    match touching.iter().filter(|&&weight| weight == 0).count() {
        0 if touching.iter().any(|&weight| weight != touching[0]) => Treatment::Unlike,
        0 if counted > touching.len() => Treatment::AlikeWithOthers,
        0 => Treatment::Alike,
        ignored => Treatment::Ignored(ignored),
    }
}
