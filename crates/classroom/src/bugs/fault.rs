//! The forms that each bug takes.

use super::Bug;
use super::program::{Edge, Middle, NEIGHBOURS, Program, Rim, Swap, Update};
use crate::Board;

/// A bit for each count from 0 to 8.
const ANY_COUNT: u16 = (1 << 9) - 1;

/// One form of a bug: a program that differs from the correct one in one respect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
    pub(crate) bug: Bug,
    pub(crate) program: Program,
}

impl Fault {
    /// Every fault that a program for this board can have, the commonest first.
    pub(crate) fn all(board: &Board) -> Vec<Self> {
        let correct = Program::correct(board);
        let mut faults = Vec::new();
        let mut add = |bug, program| faults.push(Self { bug, program });

        add(Bug::NeverUpdated, Program { update: Update::Never, ..correct });
        for update in [Update::RowByRow, Update::ColumnByColumn] {
            add(Bug::InPlace, Program { update, ..correct });
        }
        add(Bug::CountsItself, Program { middle: Middle::Counted, ..correct });
        add(Bug::EdgesKept, Program { rim: Rim::Kept, ..correct });
        add(Bug::EdgesCleared, Program { rim: Rim::Cleared, ..correct });
        for (bug, edges, middle) in edge_faults(board.wraps) {
            add(bug, Program { edges, middle, ..correct });
        }
        for (bug, weights) in neighbour_faults() {
            add(bug, Program { weights, ..correct });
        }
        if board.width == board.height {
            for swap in [Swap::InResult, Swap::InCount] {
                add(Bug::Transposed, Program { swap, ..correct });
            }
        }
        for alive in [false, true] {
            let counts = mistaken_counts(correct.totals[usize::from(alive)]);
            faults.extend(counts.filter_map(|counts| Self::counts(correct, alive, counts)));
        }
        faults.retain(|fault| fault.program != correct);
        faults
    }

    /// The fault of letting a cell that is dead, or `alive`, live with these numbers of neighbours.
    pub(crate) fn counts(mut program: Program, alive: bool, counts: u16) -> Option<Self> {
        let right = std::mem::replace(&mut program.totals[usize::from(alive)], counts);
        // Surviving with one neighbour fewer is the same program as counting itself, which is the likelier slip.
        let counts_itself = alive && counts == right >> 1;
        (!counts_itself)
            .then_some(Self { bug: if alive { Bug::WrongSurvival } else { Bug::WrongBirth }, program })
    }

    /// The program with both faults, unless they change the same thing.
    pub(crate) fn with(&self, other: &Self, correct: &Program) -> Option<Program> {
        fn either<T: PartialEq>(correct: T, first: T, second: T) -> Option<T> {
            if first == correct { Some(second) } else { (second == correct).then_some(first) }
        }
        let (first, second) = (self.program, other.program);
        Some(Program {
            edges: either(correct.edges, first.edges, second.edges)?,
            middle: either(correct.middle, first.middle, second.middle)?,
            weights: either(correct.weights, first.weights, second.weights)?,
            totals: [
                either(correct.totals[0], first.totals[0], second.totals[0])?,
                either(correct.totals[1], first.totals[1], second.totals[1])?,
            ],
            update: either(correct.update, first.update, second.update)?,
            rim: either(correct.rim, first.rim, second.rim)?,
            swap: either(correct.swap, first.swap, second.swap)?,
        })
    }
}

fn edge_faults(wraps: bool) -> Vec<(Bug, [Edge; 2], Middle)> {
    use Edge::*;
    let opposite = if wraps { (Bug::NotWrapped, [Dead; 2]) } else { (Bug::Wrapped, [Wrapped; 2]) };
    let simple = [
        opposite,
        (Bug::NegativeIndex, [NegativeWrapped; 2]),
        (Bug::WrappedOneAxis, [Wrapped, Dead]),
        (Bug::WrappedOneAxis, [Dead, Wrapped]),
        (Bug::FlatArray, [Unchecked; 2]),
        (Bug::FlatArray, [Unchecked, Dead]),
        (Bug::FlatArray, [UncheckedModulo, Unchecked]),
        (Bug::LiveBorder, [Live; 2]),
        (Bug::Clamped, [Clamped; 2]),
    ];
    let mut faults = simple.map(|(bug, edges)| (bug, edges, Middle::SkippedByOffset)).to_vec();
    faults.push((Bug::Clamped, [Clamped; 2], Middle::SkippedByIndex));
    for (bug, unseen) in [(Bug::FirstEdgeUnseen, FirstUnseen), (Bug::LastEdgeUnseen, LastUnseen)] {
        for edges in [[unseen; 2], [unseen, Dead], [Dead, unseen]] {
            faults.extend([Middle::SkippedByOffset, Middle::Subtracted].map(|middle| (bug, edges, middle)));
        }
    }
    faults
}

fn neighbour_faults() -> Vec<(Bug, [u8; 8])> {
    let is_side = NEIGHBOURS.map(|(dx, dy)| dx == 0 || dy == 0);
    let mut faults = vec![
        (Bug::FourNeighbours, is_side.map(u8::from)),
        (Bug::DiagonalsOnly, is_side.map(|is_side| u8::from(!is_side))),
    ];
    for missing in 0..NEIGHBOURS.len() {
        let mut weights = [1; 8];
        weights[missing] = 0;
        faults.push((Bug::MissingNeighbour, weights));
        for twice in (0..NEIGHBOURS.len()).filter(|&twice| twice != missing) {
            let mut weights = weights;
            weights[twice] = 2;
            faults.push((Bug::DoubledNeighbour, weights));
        }
    }
    faults
}

/// What a set of counts becomes through a wrong number, a wrong comparison or a missing test.
fn mistaken_counts(right: u16) -> impl Iterator<Item = u16> {
    let one_changed = (0..=8).map(move |count| right ^ 1 << count);
    let without_most = ANY_COUNT << right.trailing_zeros().min(9) & ANY_COUNT;
    let without_least = (1 << (u16::BITS - right.leading_zeros())) - 1;
    one_changed.chain([without_most, without_least, right << 1 & ANY_COUNT, right >> 1, 0, ANY_COUNT])
}
