//! Which cells a cell counts, and how.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::borrow::Cow;

use crate::rule::{Parts, Shape};
use crate::transition::{
    HEXAGONAL, MOORE, RangeRule, TransitionFunction, Transitions, VON_NEUMANN, Weights, bit_at,
};

/// A rule on a 3×3 block in which only the number of live neighbours matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// Which are counted: [`MOORE`], [`HEXAGONAL`] or [`VON_NEUMANN`].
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

    /// The counts for birth and survival in an even generation, if a 3×3 block's count is all that matters. With B0
    /// they are about cells that differ from the background.
    pub fn totals(&self) -> Option<Totals> {
        let table = match self.transition {
            TransitionFunction::Binary([core, _])
            | TransitionFunction::Generations { core, .. }
            | TransitionFunction::History { core, .. } => core,
            TransitionFunction::Range(_) | TransitionFunction::Lookup(_) => return None,
        };
        [self.touching(), VON_NEUMANN].into_iter().find_map(|neighbours| {
            table.totals(neighbours).map(|[birth, survival]| Totals { neighbours, birth, survival })
        })
    }

    /// Birth and survival as in [`Totals`], if the rule is Life-like: two states, eight neighbours and no B0.
    pub fn life_like(&self) -> Option<[u16; 2]> {
        match self.transition {
            TransitionFunction::Binary([even, _]) => even.totals(MOORE).filter(|_| !self.has_live_background),
            TransitionFunction::Generations { .. }
            | TransitionFunction::History { .. }
            | TransitionFunction::Range(_)
            | TransitionFunction::Lookup(_) => None,
        }
    }

    /// What a cell looks at, for each [orientation](TransitionFunction::orientation). It may hold the cell itself.
    pub fn neighbourhoods(&self) -> Cow<'a, [Weights]> {
        let block = match self.transition {
            TransitionFunction::Range(range_rule) => return Cow::Borrowed(range_rule.orientations()),
            TransitionFunction::Lookup(lookup) => lookup.cells.iter().map(|&place| bit_at(place)).sum(),
            TransitionFunction::Binary(_)
            | TransitionFunction::Generations { .. }
            | TransitionFunction::History { .. } => {
                self.totals().map_or(self.touching(), |totals| totals.neighbours)
            }
        };
        let is_counted = |dx: i32, dy: i32| block & bit_at((3 * dy + dx + 4) as usize) != 0;
        Cow::Owned(vec![Weights::from_fn(1, 1, |dx, dy| is_counted(dx, dy).into())])
    }

    /// `None` unless the rule is one of [birth and survival](TransitionFunction::is_birth_and_survival).
    pub fn treatment(&self) -> Option<Treatment> {
        match self.transition {
            // With B0 both tables are the rule's own, but for inversions, which change nothing here.
            TransitionFunction::Binary([core, _]) | TransitionFunction::Generations { core, .. } => {
                Some(of_table(core, self.touching()))
            }
            TransitionFunction::Range(range_rule) => Some(of_weights(range_rule, self.shape)),
            TransitionFunction::History { .. } | TransitionFunction::Lookup(_) => None,
        }
    }
}

fn of_table(table: &Transitions, touching: u16) -> Treatment {
    let bits = (0..9).map(|place| 1 << place).filter(|bit| touching & bit != 0);
    match bits.filter(|bit| (0..512).all(|index| table.get(index) == table.get(index ^ bit))).count() {
        0 if table.totals(touching).is_some() => Treatment::Alike,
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
