//! Which faulty programs would have printed the same boards.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::program::Program;
use super::{Bug, Fault};
use crate::Board;

/// Cells that faulty programs may step in all, where generations were left out between two boards.
const MAX_WORK: u64 = 1 << 24;

/// Two boards that were printed, of which the second should come from the first.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub(crate) before: &'a Board,
    pub(crate) after: &'a Board,
    pub(crate) generations: u64,
}

/// One cell of one step.
#[derive(Clone, Copy)]
struct Probe<'a> {
    step: Step<'a>,
    x: usize,
    y: usize,
}

/// The steps of a run, arranged so that a program which does not fit is found out within a few cells.
pub(crate) struct Evidence<'a> {
    model: &'a Board,
    /// Each different step of one generation.
    steps: Vec<Step<'a>>,
    /// Enough of their cells to test any local program, with the wrong ones first.
    probes: Vec<Probe<'a>>,
    wrong_probes: usize,
    /// The steps of more generations.
    leaps: Vec<Step<'a>>,
    work_left: Cell<u64>,
}

/// The cell's 3×3 block and what became of the cell, as ten bits. `None` where an edge may matter.
fn situation(step: &Step, x: usize, y: usize) -> Option<usize> {
    let (width, height) = step.before.size();
    // An edge that is unseen is missed by the cells next to it too.
    if x < 2 || y < 2 || x + 2 >= width || y + 2 >= height {
        return None;
    }
    let block = (y - 1..=y + 1).flat_map(|y| &step.before.cells[y * width + x - 1..][..3]);
    Some(block.fold(usize::from(step.after.is_alive(x, y)), |bits, &alive| bits << 1 | usize::from(alive)))
}

impl<'a> Evidence<'a> {
    /// `model` has the size, rule and edges of the boards.
    pub(crate) fn new(model: &'a Board, steps: impl Iterator<Item = Step<'a>>) -> Self {
        let mut seen = FxHashSet::default();
        let (steps, leaps): (Vec<Step>, Vec<Step>) = steps
            .filter(|step| seen.insert((&step.before.cells, &step.after.cells, step.generations)))
            .partition(|step| step.generations == 1);
        let (mut wrong, mut right, mut met) = (Vec::new(), Vec::new(), [false; 1 << 10]);
        for &step in &steps {
            let expected = step.before.next_generation();
            for (x, y) in model.positions() {
                if situation(&step, x, y).is_none_or(|bits| !std::mem::replace(&mut met[bits], true)) {
                    let is_right = expected.is_alive(x, y) == step.after.is_alive(x, y);
                    if is_right { &mut right } else { &mut wrong }.push(Probe { step, x, y });
                }
            }
        }
        let wrong_probes = wrong.len();
        wrong.append(&mut right);
        Self { model, steps, probes: wrong, wrong_probes, leaps, work_left: Cell::new(MAX_WORK) }
    }

    /// Whether the program prints these boards. `None` if it is too much work to tell.
    fn fits(&self, program: &Program) -> Option<bool> {
        let agrees = |&Probe { step, x, y }: &Probe| {
            program.next_state(step.before, &step.after.cells, x, y) == step.after.is_alive(x, y)
        };
        let agrees_everywhere =
            |&step: &Step| self.model.positions().all(|(x, y)| agrees(&Probe { step, x, y }));
        if !self.probes.iter().all(agrees) || !program.is_local() && !self.steps.iter().all(agrees_everywhere)
        {
            return Some(false);
        }
        for leap in &self.leaps {
            let work = leap.generations.saturating_mul(self.model.cells.len() as u64);
            self.work_left.set(self.work_left.get().checked_sub(work)?);
            if (0..leap.generations).fold(leap.before.clone(), |board, _| program.step(&board)) != *leap.after
            {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The usual faults, and the counts for birth and for survival that the wrong cells themselves suggest.
    fn suspects(&self) -> Vec<Fault> {
        let mut misjudged = [0; 2];
        for &Probe { step, x, y } in &self.probes[..self.wrong_probes] {
            misjudged[usize::from(step.before.is_alive(x, y))] |= 1 << step.before.live_neighbors(x, y);
        }
        let correct = Program::correct(self.model);
        let suggested = (0..2)
            .filter(|&state| misjudged[state] != 0)
            .filter_map(|state| Fault::counts(correct, state == 1, correct.totals[state] ^ misjudged[state]));
        Fault::all(self.model).into_iter().chain(suggested).collect()
    }

    /// The faults that alone give just these boards.
    pub(crate) fn single_faults(&self) -> Vec<Vec<Fault>> {
        let fitting = self.suspects().into_iter().filter(|fault| self.fits(&fault.program) == Some(true));
        fitting.map(|fault| vec![fault]).collect()
    }

    /// The pairs of faults that together do.
    pub(crate) fn fault_pairs(&self) -> Vec<Vec<Fault>> {
        let (suspects, correct) = (self.suspects(), Program::correct(self.model));
        let mut pairs = Vec::new();
        for (at, first) in suspects.iter().enumerate() {
            for second in &suspects[at + 1..] {
                if first.with(second, &correct).is_some_and(|program| self.fits(&program) == Some(true)) {
                    pairs.push(vec![*first, *second]);
                }
            }
        }
        pairs
    }

    /// The bugs that these boards do not rule out, in one form or another.
    pub(crate) fn untested(&self) -> Vec<Bug> {
        let mut bugs = Vec::new();
        for fault in Fault::all(self.model) {
            if !bugs.contains(&fault.bug) && self.fits(&fault.program) != Some(false) {
                bugs.push(fault.bug);
            }
        }
        bugs.sort();
        bugs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_the_exam_every_bug_shows_at_once_and_differently() {
        for wraps in [false, true] {
            let exam = Board::exam().with_wrap(wraps);
            let right = exam.next_generation();
            assert_eq!(Program::correct(&exam).step(&exam), right);
            for fault in Fault::all(&exam) {
                let after = fault.program.step(&exam);
                assert_ne!(after, right, "{fault:?}");
                let step = Step { before: &exam, after: &after, generations: 1 };
                let fitting = Evidence::new(&exam, [step].into_iter()).single_faults();
                assert!(
                    !fitting.is_empty() && fitting.iter().all(|found| found[0].bug == fault.bug),
                    "{fault:?}"
                );
            }
        }
    }
}
