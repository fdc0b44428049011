//! The general SAT solver, batsat, which is given each block of the rule as clauses.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::formula::{Formula, add_block};
use super::{Instance, LONGEST_LEMMA, Setup};
use crate::local_rule::SLOTS;
use crate::model::{Clause, Literal, Variable};
use crate::solver::Turn;

/// With its share of those that are learnt.
const BYTES_PER_CLAUSE: u64 = 120;

pub(crate) struct Batsat<'a> {
    solver: batsat::Solver<Watcher>,
    /// Those that it has yet to be given.
    blocks: &'a [[Variable; SLOTS]],
    conflicts: Vec<[u8; SLOTS]>,
    clause: Vec<Lit>,
}

/// What batsat calls back.
struct Watcher {
    turn: Option<Turn>,
    calls: Cell<u32>,
    lemmas: Vec<Clause>,
}

impl Callbacks for Watcher {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        if clause.len() <= LONGEST_LEMMA {
            self.lemmas.push(
                clause.iter().map(|literal| Literal::new(literal.var().idx(), literal.sign())).collect(),
            );
        }
    }

    fn stop(&self) -> bool {
        // The clock is read at every 64th call, and the answer must hold once it is yes.
        let is_over = self.calls.get().is_multiple_of(64) && self.turn.as_ref().is_some_and(Turn::is_over);
        self.calls.set(self.calls.get().wrapping_add(u32::from(!is_over)));
        is_over
    }
}

impl Batsat<'_> {
    pub fn instance<'a>(Setup { network, seed, .. }: Setup<'a>) -> Box<dyn Instance + 'a> {
        let random_seed = (seed >> 34) as f64 + 1.0;
        let options = SolverOpts { random_seed, rnd_init_act: seed != 0, ..SolverOpts::default() };
        let mut solver =
            batsat::Solver::new(options, Watcher { turn: None, calls: Cell::new(1), lemmas: Vec::new() });
        solver.var_of_int(network.model.variables - 1);
        Box::new(Batsat {
            solver,
            blocks: &network.model.blocks,
            conflicts: network.rule.least_conflicts(),
            clause: Vec::new(),
        })
    }
}

impl Formula for Batsat<'_> {
    fn new_variable(&mut self) -> Variable {
        self.solver.new_var_default().idx()
    }

    fn add_clause(&mut self, clause: &[Literal]) {
        let theirs = |literal: &Literal| Lit::new(Var::unsafe_from_idx(literal.variable()), literal.value());
        self.clause.clear();
        self.clause.extend(clause.iter().map(theirs));
        self.solver.add_clause_reuse(&mut self.clause);
    }
}

impl Instance for Batsat<'_> {
    fn solve(&mut self, turn: &Turn) -> Option<bool> {
        let conflicts = self.conflicts.clone();
        while let Some(block) = self.blocks.split_off_first() {
            add_block(self, block, &conflicts);
            if self.blocks.len() % 256 == 255 && turn.is_over() {
                return None;
            }
        }
        let watcher = self.solver.cb_mut();
        (watcher.turn, watcher.calls) = (Some(turn.clone()), Cell::new(1));
        let verdict = self.solver.solve_limited(&[]);
        (verdict != lbool::UNDEF).then_some(verdict == lbool::TRUE)
    }

    fn is_true(&self, variable: Variable) -> bool {
        self.solver.value_var(Var::unsafe_from_idx(variable)) == lbool::TRUE
    }

    fn decisions(&self) -> u64 {
        self.solver.num_decisions()
    }

    fn take_lemmas(&mut self) -> Vec<Clause> {
        std::mem::take(&mut self.solver.cb_mut().lemmas)
    }

    fn bytes(&self) -> u64 {
        BYTES_PER_CLAUSE
            * (self.solver.num_clauses() + self.blocks.len() as u64 * self.conflicts.len() as u64)
    }
}
