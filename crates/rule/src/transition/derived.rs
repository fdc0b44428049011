//! Transition functions that are made from others: in turns, backwards, or laid on a grid.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{Margolus, Partitioned, TransitionFunction};
use crate::error::Parsed;
use crate::grid::{Grid, Joins};

/// Whether the Margolus blocks of an even generation start at odd x, and whether at odd y. As in LifeViewer they
/// start at (0, 0); but on a torus, where that is only a matter of naming, at the corner, so that any pattern fits.
pub(crate) fn block_origin(grid: &Grid) -> (bool, bool) {
    let (left, top) = if grid.joins == Joins::Plane { (0, 0) } else { grid.corner() };
    (left % 2 != 0, top % 2 != 0)
}

impl TransitionFunction {
    /// This in even generations, and the other in odd ones. Neither may have a live background.
    pub(crate) fn alternating_with(&self, odd: &Self) -> Parsed<Self> {
        if self.states() != odd.states() {
            return Err("rules that take turns need the same number of states".to_owned());
        }
        match (self, odd) {
            (Self::Binary([even, _]), Self::Binary([_, odd])) => Ok(Self::Binary([*even, *odd])),
            (Self::Generations { cores: [even, _], states }, Self::Generations { cores: [_, odd], .. }) => {
                Ok(Self::Generations { cores: [*even, *odd], states: *states })
            }
            (Self::Range(even), Self::Range(odd)) => even
                .alternating_with(odd)
                .map(Self::Range)
                .ok_or_else(|| "rules that take turns need the same range and neighbourhood".to_owned()),
            (Self::Margolus(even), Self::Margolus(odd)) => {
                Ok(Self::Margolus(Margolus { tables: [even.tables[0], odd.tables[1]], ..*even }))
            }
            (Self::Partitioned(even), Self::Partitioned(odd)) => {
                Ok(Self::Partitioned(Partitioned { tables: [even.tables[0], odd.tables[1]], ..*even }))
            }
            _ => Err("rules that take turns are both of one kind: birth and survival, Generations, higher range, Margolus or partitioned".to_owned()),
        }
    }

    /// What leads from each generation to the one before, if that is known. Its own generations count up, from one
    /// of the same parity.
    pub(crate) fn reversed(&self) -> Option<Self> {
        match self {
            Self::Margolus(margolus) => margolus.reversed().map(Self::Margolus),
            Self::Partitioned(partitioned) => partitioned.reversed().map(Self::Partitioned),
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Multistate(_)
            | Self::Lookup(_) => None,
        }
    }

    /// Turns the tiles to face as they do on a grid.
    pub(crate) fn lay_on(&mut self, grid: &Grid) {
        let (left, top) = grid.corner();
        match self {
            // As in Golly, the top-left triangle of a bounded grid points down.
            Self::Range(range_rule) if range_rule.orientations().len() == 2 && (left + top) % 2 != 0 => {
                range_rule.swap_triangles();
            }
            Self::Margolus(margolus) => margolus.origin = block_origin(grid),
            Self::Binary(_)
            | Self::Generations { .. }
            | Self::History { .. }
            | Self::Range(_)
            | Self::Partitioned(_)
            | Self::Multistate(_)
            | Self::Lookup(_) => {}
        }
    }
}
