//! Any rule on a 3×3 block. A square has one more plane than its states need, of the cells that have just changed.
//!
//! Only cells beside those can change next, so a visit costs what happens in it and not what is there: a turmite on
//! its own trail is a few cells among hundreds. A busy square under a small table is quicker as a [`Circuit`].

use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts as RuleParts, Rule};

use super::circuit::Circuit;
use super::square::{join_rows, occupied_rows, split_rows};
use super::{Logic, Parts, Stepper, Workspace, transpose_all};
use crate::MAX_PLANES;
use crate::lookup::Changing;
use crate::simd::Vector;

/// Looking up the cells around one that has changed takes as long as this many choices of a circuit.
const CHOICES_PER_CHANGE: usize = 8;

pub(crate) struct Table {
    rule: Rule,
    state_planes: usize,
    circuit: Option<Circuit>,
}

impl Table {
    pub(crate) fn new(rule: &Rule, state_planes: usize) -> Self {
        let circuit = Circuit::new(RuleParts::of(rule).transition, state_planes);
        Self { rule: rule.clone(), state_planes, circuit }
    }
}

#[inline(always)]
fn population<V: Vector>(parts: Parts<V>) -> usize {
    let mut count = 0;
    for part in parts {
        for group in 0..V::GROUPS {
            for words in bytemuck::cast::<_, [u64; 4]>(part.group(group)) {
                count += words.count_ones();
            }
        }
    }
    count as usize
}

impl Stepper for Table {
    #[inline(always)]
    fn planes(&self) -> usize {
        self.state_planes + 1
    }

    #[inline(always)]
    fn steps<V: Vector>(
        &self,
        planes: &mut [Parts<V>],
        generations: u32,
        _: Parity,
        workspace: &mut Workspace,
    ) {
        let changed = planes[self.state_planes];
        let change_count = population(changed);
        if change_count == 0 {
            return;
        }
        if let Some(circuit) = &self.circuit
            && change_count * CHOICES_PER_CHANGE > circuit.cost()
        {
            transpose_all(planes);
            let (states, changed) = planes.split_at_mut(self.state_planes);
            let before = &mut [[V::splat(0); 4]; MAX_PLANES][..states.len()];
            for left in (0..generations).rev() {
                if left == 0 {
                    before.copy_from_slice(states);
                }
                circuit.step(states, Parity::default(), &mut workspace.registers);
            }
            changed[0] = [V::splat(0); 4];
            for (now, before) in states.iter().zip(before) {
                for v in 0..4 {
                    changed[0][v] = changed[0][v] | now[v] ^ before[v];
                }
            }
            return transpose_all(planes);
        }
        let (transition, states) =
            (RuleParts::of(&self.rule).transition, workspace.states.get_or_insert_default());
        let squares = workspace.squares.get_or_insert_default();
        for (group, squares) in squares.iter_mut().enumerate().take(V::GROUPS) {
            let squares = &mut squares[..planes.len()];
            for (parts, square) in planes.iter().zip(&mut *squares) {
                join_rows(*parts, group, square);
            }
            let (changed_rows, cache) = (occupied_rows(changed, group), &mut workspace.blocks);
            Changing { transition, planes: squares, changed_rows, cache, states }.advance::<V>(generations);
        }
        for (plane, parts) in planes.iter_mut().enumerate() {
            *parts = split_rows([&squares[0][plane], &squares[V::GROUPS - 1][plane]]);
        }
    }
}
