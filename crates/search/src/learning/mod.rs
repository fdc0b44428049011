//! Backtracking that learns: each conflict is traced to a few earlier choices, which a new clause then forbids.
//!
//! This is a SAT solver's method (see the chapter on conflict-driven clause learning in the Handbook of
//! Satisfiability), but the rule is not turned into clauses. A general solver visits some hundreds of clauses for
//! each cell that it decides. Here that is ten look-ups in the [`Network`], and a block is only spelled as a clause
//! when a conflict leads back to it.

mod activity;
mod analysis;
mod clauses;

use self::activity::Activity;
use self::analysis::Mark;
use self::clauses::{Clauses, Watch};
use crate::local_rule::{ALIVE, Consequence, PLACE_VALUES, UNKNOWN};
use crate::model::{Clause, Literal, Variable};
use crate::network::{Cases, Network, digit};
use crate::numbers::{bits, mix};
use crate::sat::{Formula, Instance, LONGEST_LEMMA, Setup};
use crate::solver::Turn;

const BYTES_PER_VARIABLE: u64 = 120;
const DECISIONS_BETWEEN_LOOKS: u64 = 256;

/// Why a variable has its value, or why there is a conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Decision,
    Clause(u32),
    /// A block, and the case that is a conflict, or would be with the other value.
    Case(u32, u16),
    /// A block, and the slots of that case that matter.
    Slots(u32, u16),
}

#[derive(Clone, Copy)]
struct Origin {
    reason: Reason,
    /// How many decisions came before it.
    level: u32,
    /// On the trail.
    place: u32,
}

pub(crate) struct Learner<'a> {
    network: &'a Network<'a>,
    cases: Cases,
    clauses: Clauses,
    activity: Activity,
    values: Vec<u8>,
    /// The value that each variable last had, which is the one tried first.
    habits: Vec<bool>,
    origins: Vec<Origin>,
    trail: Vec<Literal>,
    /// How much of the trail the clauses have been shown.
    watched: usize,
    /// Where each decision is on the trail.
    level_starts: Vec<usize>,
    is_refuted: bool,
    conflicts: u64,
    decisions: u64,
    /// The conflicts between restarts follow Luby's sequence, by Knuth's "reluctant doubling".
    luby: (u64, u64),
    restart_unit: u64,
    next_restart: u64,
    last_forgetting: u64,
    seed: u64,
    memory: u64,
    lemmas: Vec<Clause>,
    // For analysis.
    marks: Vec<Mark>,
    marked: Vec<Variable>,
    stack: Vec<Variable>,
    /// For each level, the last conflict whose clause had a literal from it.
    level_stamps: Vec<u64>,
}

impl Learner<'_> {
    pub fn instance<'a>(Setup { network, seed, number, memory }: Setup<'a>) -> Box<dyn Instance + 'a> {
        let mut learner = Learner {
            network,
            cases: Cases::new(network.model.blocks.len()),
            clauses: Clauses::default(),
            activity: Activity::new([0.98, 0.95][number / 2 % 2]),
            values: Vec::new(),
            habits: Vec::new(),
            origins: Vec::new(),
            trail: Vec::new(),
            watched: 0,
            level_starts: Vec::new(),
            is_refuted: false,
            conflicts: 0,
            decisions: 0,
            luby: (1, 1),
            restart_unit: [400, 100][number % 2],
            next_restart: 0,
            last_forgetting: 0,
            seed,
            memory,
            lemmas: Vec::new(),
            marks: Vec::new(),
            marked: Vec::new(),
            stack: Vec::new(),
            level_stamps: vec![0],
        };
        for _ in 0..network.model.variables {
            learner.new_variable();
        }
        Box::new(learner)
    }

    fn holds(&self, literal: Literal) -> bool {
        self.values[literal.variable() as usize] == digit(literal)
    }

    #[inline]
    fn assign(&mut self, literal: Literal, reason: Reason) {
        let variable = literal.variable();
        self.values[variable as usize] = digit(literal);
        self.origins[variable as usize] =
            Origin { reason, level: self.level_starts.len() as u32, place: self.trail.len() as u32 };
        self.trail.push(literal);
        if variable < self.network.model.variables {
            self.cases.add(self.network, literal);
        }
    }

    fn back_to(&mut self, level: usize) {
        let Some(&start) = self.level_starts.get(level) else { return };
        for literal in self.trail.drain(start..) {
            let variable = literal.variable();
            self.values[variable as usize] = UNKNOWN;
            self.habits[variable as usize] = literal.value();
            self.activity.insert(variable);
            if variable < self.network.model.variables {
                self.cases.remove(self.network, literal);
            }
        }
        self.level_starts.truncate(level);
        self.watched = start;
        self.cases.clear_pending();
    }

    /// Gives a conflict, if there is one.
    fn propagate(&mut self) -> Option<Reason> {
        loop {
            while let Some((block, case)) = self.cases.next_pending() {
                let consequence = self.network.consequences[usize::from(case)];
                if consequence == Consequence::CONFLICT {
                    return Some(Reason::Case(block, case));
                }
                for slot in bits(consequence.forced.into()) {
                    let variable = self.network.model.blocks[block as usize][slot];
                    let literal = Literal::new(variable, consequence.alive >> slot & 1 == 1);
                    if self.values[variable as usize] == UNKNOWN {
                        self.assign(
                            literal,
                            Reason::Case(block, case + PLACE_VALUES[slot] * u16::from(digit(!literal))),
                        );
                    }
                }
            }
            self.cases.clear_pending();
            let &literal = self.trail.get(self.watched)?;
            self.watched += 1;
            if let Some(clause) = self.visit_watches(!literal) {
                return Some(Reason::Clause(clause));
            }
        }
    }

    /// Finds other literals to watch for one that is now false. Gives a clause that has none left.
    fn visit_watches(&mut self, failed: Literal) -> Option<u32> {
        let mut watches = std::mem::take(&mut self.clauses.watches[failed.index()]);
        let mut conflict = None;
        watches.retain_mut(|watch| {
            if self.holds(watch.blocker) || conflict.is_some() {
                return true;
            }
            let (span, values) = (self.clauses.span(watch.clause), &self.values);
            let is_false = |literal: Literal| values[literal.variable() as usize] == digit(!literal);
            let literals = &mut self.clauses.literals[span];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ failed.0);
            watch.blocker = other;
            if is_false(!other) {
                return true;
            }
            if let Some(index) = (2..literals.len()).find(|&index| !is_false(literals[index])) {
                (literals[0], literals[1], literals[index]) = (other, literals[index], failed);
                self.clauses.watches[literals[1].index()]
                    .push(Watch { clause: watch.clause, blocker: other });
                return false;
            }
            if is_false(other) {
                conflict = Some(watch.clause);
            } else {
                self.assign(other, Reason::Clause(watch.clause));
            }
            true
        });
        self.clauses.watches[failed.index()] = watches;
        conflict
    }

    fn learn(&mut self, conflict: Reason, clause: &mut Clause) {
        self.conflicts += 1;
        self.analyse(conflict, clause);
        self.activity.fade();
        let level = |literal: &Literal| self.origins[literal.variable() as usize].level;
        let levels = clause.chunk_by(|one, other| level(one) == level(other)).count() as u32;
        self.back_to(clause.get(1).map_or(0, level) as usize);
        let reason = if clause.len() == 1 {
            Reason::Decision
        } else {
            Reason::Clause(self.clauses.add(clause, levels, self.conflicts))
        };
        self.assign(clause[0], reason);
        if clause.len() <= LONGEST_LEMMA {
            self.lemmas.push(clause.clone());
        }
    }

    fn restart(&mut self) {
        self.back_to(0);
        let (count, length) = self.luby;
        self.luby = if count & count.wrapping_neg() == length { (count + 1, 1) } else { (count, 2 * length) };
        self.next_restart = self.conflicts + self.restart_unit * length;
    }

    /// Forgets what has been of no use for a while, which grows with the search.
    fn forget_if_due(&mut self) {
        let interval = 4000 + 8 * self.conflicts.isqrt();
        let is_short_of_room = 2 * self.bytes() > self.memory;
        if self.conflicts >= self.last_forgetting + if is_short_of_room { 100 } else { interval } {
            self.back_to(0);
            let is_true = |literal: Literal| self.values[literal.variable() as usize] == digit(literal);
            self.clauses.forget(self.last_forgetting + interval / 2, is_short_of_room, is_true);
            self.last_forgetting = self.conflicts;
        }
    }
}

impl Formula for Learner<'_> {
    fn new_variable(&mut self) -> Variable {
        let variable = self.values.len() as Variable;
        // Until there are conflicts, the sweep's order holds, from a place that the seed chooses.
        let count = self.network.model.variables;
        let start = if self.seed == 0 { 0 } else { (mix(0, self.seed) % u64::from(count)) as u32 };
        let rank = if variable < count { variable.abs_diff(start) } else { variable };
        self.activity.add_variable(1.0 / (2.0 + rank as f32));
        self.values.push(UNKNOWN);
        self.habits.push(false);
        self.origins.push(Origin { reason: Reason::Decision, level: 0, place: 0 });
        self.marks.push(Mark::None);
        self.level_stamps.push(0);
        self.clauses.watches.extend([Vec::new(), Vec::new()]);
        variable
    }

    fn add_clause(&mut self, clause: &[Literal]) {
        self.back_to(0);
        let mut open: Clause = clause.iter().copied().filter(|&literal| !self.holds(!literal)).collect();
        open.sort_unstable();
        open.dedup();
        match open[..] {
            _ if open.iter().any(|&literal| self.holds(literal)) => {}
            [] => self.is_refuted = true,
            [only] => self.assign(only, Reason::Decision),
            _ => drop(self.clauses.add(&open, 0, 0)),
        }
    }
}

impl Instance for Learner<'_> {
    fn solve(&mut self, turn: &Turn) -> Option<bool> {
        let mut clause = Clause::new();
        while !self.is_refuted {
            match self.propagate() {
                Some(_) if self.level_starts.is_empty() => self.is_refuted = true,
                Some(conflict) => self.learn(conflict, &mut clause),
                None => {
                    if self.conflicts >= self.next_restart {
                        self.restart();
                    }
                    self.forget_if_due();
                    self.decisions += 1;
                    if self.decisions.is_multiple_of(DECISIONS_BETWEEN_LOOKS) && turn.is_over() {
                        return None;
                    }
                    let mut candidates = std::iter::from_fn(|| self.activity.pop());
                    let Some(variable) =
                        candidates.find(|&variable| self.values[variable as usize] == UNKNOWN)
                    else {
                        return Some(true);
                    };
                    self.level_starts.push(self.trail.len());
                    self.assign(Literal::new(variable, self.habits[variable as usize]), Reason::Decision);
                }
            }
        }
        Some(false)
    }

    fn is_true(&self, variable: Variable) -> bool {
        self.values[variable as usize] == ALIVE
    }

    fn decisions(&self) -> u64 {
        self.decisions
    }

    fn take_lemmas(&mut self) -> Vec<Clause> {
        std::mem::take(&mut self.lemmas)
    }

    fn bytes(&self) -> u64 {
        self.clauses.bytes() + BYTES_PER_VARIABLE * self.values.len() as u64
    }
}
