//! From a conflict to the clause that is learnt from it.

use super::{Learner, Reason};
use crate::local_rule::{ALIVE, Consequence, DEAD, PLACE_VALUES, SLOTS, UNKNOWN};
use crate::model::{Literal, Variable};
use crate::numbers::bits;

/// What an analysis has found out about a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Covered,
    Uncovered,
}

/// How far back a literal is followed to show that the others imply it.
const MAX_DEPTH: u32 = 200;

impl Learner<'_> {
    /// Enough of the slots of a case to make its conflict. The latest cells are the first to be left out, so that the
    /// clause reaches as far back as it can.
    fn core(&self, block: u32, mut case: u16) -> u16 {
        let variables = &self.network.model.blocks[block as usize];
        let digits = PLACE_VALUES.map(|place| case / place % 3);
        let is_conflict = |case: u16| self.network.consequences[usize::from(case)] == Consequence::CONFLICT;
        let (mut core, mut spare) = (0, 0);
        for slot in (0..SLOTS).filter(|&slot| digits[slot] != u16::from(UNKNOWN)) {
            core |= 1 << slot;
            spare |= u64::from(is_conflict(case - digits[slot] * PLACE_VALUES[slot])) << slot;
        }
        while let Some(slot) = bits(spare).max_by_key(|&slot| self.origins[variables[slot] as usize].place) {
            spare ^= 1 << slot;
            if is_conflict(case - digits[slot] * PLACE_VALUES[slot]) {
                case -= digits[slot] * PLACE_VALUES[slot];
                core ^= 1 << slot;
            }
        }
        core
    }

    /// Pushes the variables of a reason on the stack, and gives it in a form that is quicker next time.
    fn push_causes(&mut self, reason: Reason) -> Reason {
        match reason {
            Reason::Decision => {}
            Reason::Clause(clause) => {
                let literals = &self.clauses.literals[self.clauses.span(clause)];
                self.stack.extend(literals.iter().map(|literal| literal.variable()));
            }
            Reason::Case(block, case) => {
                return self.push_causes(Reason::Slots(block, self.core(block, case)));
            }
            Reason::Slots(block, slots) => {
                let variables = &self.network.model.blocks[block as usize];
                self.stack.extend(bits(slots.into()).map(|slot| variables[slot]));
            }
        }
        reason
    }

    fn mark(&mut self, variable: Variable, mark: Mark) {
        self.marks[variable as usize] = mark;
        self.marked.push(variable);
    }

    /// Whether a variable's value follows from the others in the clause.
    fn is_implied(&mut self, variable: Variable, depth: u32) -> bool {
        let origin = self.origins[variable as usize];
        if origin.reason == Reason::Decision || depth > MAX_DEPTH {
            return false;
        }
        let first = self.stack.len();
        self.origins[variable as usize].reason = self.push_causes(origin.reason);
        let is_implied = (first..self.stack.len()).all(|index| {
            let cause = self.stack[index];
            let level = self.origins[cause as usize].level;
            match self.marks[cause as usize] {
                _ if cause == variable || level == 0 => true,
                Mark::None if self.level_stamps[level as usize] == self.conflicts => {
                    let is_implied = self.is_implied(cause, depth + 1);
                    self.mark(cause, if is_implied { Mark::Covered } else { Mark::Uncovered });
                    is_implied
                }
                mark => mark == Mark::Covered,
            }
        });
        self.stack.truncate(first);
        is_implied
    }

    /// The literal of a variable that is now false.
    fn denial(&self, variable: Variable) -> Literal {
        debug_assert!([DEAD, ALIVE].contains(&self.values[variable as usize]));
        Literal::new(variable, self.values[variable as usize] == DEAD)
    }

    /// Resolves back to the first literal through which all of this level's part in the conflict passes. That comes
    /// first in the clause, and the latest of the others second.
    pub(super) fn analyse(&mut self, conflict: Reason, clause: &mut Vec<Literal>) {
        let level = self.level_starts.len() as u32;
        let (mut reason, mut unresolved, mut place) = (conflict, 0, self.trail.len());
        clause.clear();
        let last = loop {
            if let Reason::Clause(used) = reason {
                self.clauses.headers[used as usize].last_used = self.conflicts;
            }
            self.push_causes(reason);
            while let Some(cause) = self.stack.pop() {
                let cause_level = self.origins[cause as usize].level;
                if cause_level == 0 || self.marks[cause as usize] != Mark::None {
                    continue;
                }
                self.mark(cause, Mark::Covered);
                self.activity.bump(cause);
                if cause_level == level {
                    unresolved += 1;
                } else {
                    self.level_stamps[cause_level as usize] = self.conflicts;
                    clause.push(self.denial(cause));
                }
            }
            place -= 1;
            while self.marks[self.trail[place].variable() as usize] == Mark::None {
                place -= 1;
            }
            unresolved -= 1;
            if unresolved == 0 {
                break self.trail[place];
            }
            reason = self.origins[self.trail[place].variable() as usize].reason;
        };
        clause.retain(|literal| !self.is_implied(literal.variable(), 0));
        for variable in self.marked.drain(..) {
            self.marks[variable as usize] = Mark::None;
        }
        clause.sort_unstable_by_key(|literal| !self.origins[literal.variable() as usize].place);
        clause.insert(0, !last);
    }
}
