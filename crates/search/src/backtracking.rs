//! Backtracking with propagation: decide a cell, draw the consequences, and go back on a conflict.
//!
//! Cells are decided a band at a time. Within a band the cell whose choice failed last comes first, which halves the
//! work: an obstacle is then not found afresh under every filling of the cells that have nothing to do with it.
//! At the end of a band the future depends only on the frontier, so that is the state that the walk remembers.

use std::ops::Range;

use crate::Method;
use crate::local_rule::{ALIVE, Consequence, DEAD, NEXT, UNKNOWN};
use crate::model::{Cell, Demand, Exclusion, Literal, NEVER, Variable};
use crate::network::{Cases, Network, digit};
use crate::numbers::mix;
use crate::solver::Context;
use crate::walk::{Arrival, Choice, Tree, Walker};

/// How many variables at most say which part of a search an answer is in.
const OPENING: u32 = 48;
/// How far past the first unknown variable one may be chosen. A choice is twice that distance, and the value.
const WINDOW: u32 = 128;

impl Tree for &Network<'_> {
    fn method(&self) -> Method {
        Method::Backtracking
    }

    fn state_words(&self) -> usize {
        let widest = self.model.boundaries.iter().map(|boundary| boundary.frontier.len()).max();
        1 + widest.unwrap_or(0).div_ceil(64)
    }

    fn walker<'a>(&'a self, context: &'a Context) -> Box<dyn Walker + 'a> {
        let ties: Vec<Tie> =
            (0..self.model.comparisons.len() as u32).map(|comparison| Tie { comparison, pair: 0 }).collect();
        let root = Level { trail: 0, ties: 0..ties.len(), next: NEVER, boundaries: 0, cost: 0 };
        Box::new(Backtracker {
            network: self,
            context,
            values: vec![UNKNOWN; self.model.variables as usize],
            cases: Cases::new(self.model.blocks.len()),
            trail: Vec::new(),
            ties,
            level: root,
            earlier: Vec::new(),
            failures: 0,
            last_failures: vec![0; self.model.variables as usize],
        })
    }
}

/// A comparison whose pairs are equal up to this one.
#[derive(Clone, Copy)]
struct Tie {
    comparison: u32,
    pair: u32,
}

/// Where things stand after a choice and its consequences.
#[derive(Clone)]
struct Level {
    /// The length of the trail.
    trail: usize,
    ties: Range<usize>,
    /// The first variable that is unknown. At the root that is [`NEVER`], so that the first choice is no choice.
    next: Variable,
    /// How many have been passed.
    boundaries: usize,
    cost: u32,
}

struct Backtracker<'a> {
    network: &'a Network<'a>,
    context: &'a Context<'a>,
    values: Vec<u8>,
    cases: Cases,
    /// What has been decided, in order.
    trail: Vec<Literal>,
    ties: Vec<Tie>,
    level: Level,
    earlier: Vec<Level>,
    /// How many choices have failed at once, and for each variable the last that was of it.
    failures: u64,
    last_failures: Vec<u64>,
}

impl Backtracker<'_> {
    fn value(&self, variable: Variable) -> u8 {
        self.values[variable as usize]
    }

    #[inline]
    fn assign(&mut self, literal: Literal) {
        self.values[literal.variable() as usize] = digit(literal);
        self.trail.push(literal);
        self.cases.add(self.network, literal);
    }

    /// Makes a clause's last literal true. False if it has none left.
    fn uphold(&mut self, clause: &[Literal]) -> bool {
        let mut open = clause.iter().filter(|&&literal| self.value(literal.variable()) != digit(!literal));
        match (open.next(), open.next()) {
            (None, _) => return false,
            (Some(&last), None) if self.value(last.variable()) == UNKNOWN => self.assign(last),
            _ => {}
        }
        true
    }

    /// False on a conflict.
    fn propagate(&mut self) -> bool {
        let Network { model, consequences, clauses_against, .. } = self.network;
        let mut trail_head = self.level.trail;
        loop {
            while let Some((block, case)) = self.cases.next_pending() {
                let consequence = consequences[usize::from(case)];
                if consequence == Consequence::CONFLICT {
                    return false;
                }
                let mut forced = consequence.forced;
                while forced != 0 {
                    let slot = forced.trailing_zeros();
                    forced &= forced - 1;
                    // Under a symmetry one variable may fill two slots.
                    let variable = model.blocks[block as usize][slot as usize];
                    if self.value(variable) == UNKNOWN {
                        self.assign(Literal::new(variable, consequence.alive >> slot & 1 == 1));
                    }
                }
            }
            let Some(&literal) = self.trail.get(trail_head).filter(|_| !model.clauses.is_empty()) else {
                return true;
            };
            trail_head += 1;
            if !clauses_against
                .get(literal.0)
                .iter()
                .all(|&clause| self.uphold(&model.clauses[clause as usize]))
            {
                return false;
            }
        }
    }

    /// Carries the comparisons that are still tied as far as they go. False if one fails.
    fn compare(&mut self) -> bool {
        let first = self.ties.len();
        'ties: for index in self.level.ties.clone() {
            let mut tie = self.ties[index];
            let comparison = &self.network.model.comparisons[tie.comparison as usize];
            while let Some(&(one, other)) = comparison.pairs.get(tie.pair as usize) {
                match (self.value(one), self.value(other)) {
                    (UNKNOWN, _) | (_, UNKNOWN) => {
                        self.ties.push(tie);
                        continue 'ties;
                    }
                    (ALIVE, DEAD) if comparison.demand == Demand::NotGreater => return false,
                    (ALIVE, DEAD) | (DEAD, ALIVE) => continue 'ties,
                    _ => tie.pair += 1,
                }
            }
            if comparison.demand == Demand::Differ {
                return false;
            }
        }
        self.level.ties = first..self.ties.len();
        true
    }

    /// Whether an excluded ship that can be taken away ends among these variables.
    fn holds_excluded_ship(&self, variables: Range<Variable>) -> bool {
        let exclusions = &self.network.model.exclusions;
        let ending_before = |end: Variable| exclusions.partition_point(|exclusion| exclusion.last < end);
        exclusions[ending_before(variables.start)..ending_before(variables.end)].iter().any(
            |Exclusion { absent, .. }| {
                let own = absent.iter().filter(|literal| !literal.value());
                absent.iter().all(|&literal| self.value(literal.variable()) == digit(!literal))
                    && self.still_holds_with(own.copied().collect())
            },
        )
    }

    /// Whether every constraint would hold after these changes.
    fn still_holds_with(&self, mut changes: Vec<Literal>) -> bool {
        let Network { model, rule, blocks_of, clauses_against, .. } = self.network;
        let holds = |literal: Literal, changes: &[Literal]| {
            changes.contains(&literal)
                || self.value(literal.variable()) == digit(literal) && !changes.contains(&!literal)
        };
        for change in changes.clone() {
            for &(block, _) in blocks_of.get(change.variable()) {
                let block = &model.blocks[block as usize];
                let cells =
                    (0..NEXT).map(|slot| usize::from(holds(Literal::of(block[slot]), &changes)) << slot);
                let next = Literal::new(block[NEXT], rule.lives[cells.sum::<usize>()]);
                if !holds(next, &changes) {
                    // What is not the state of a cell may change too.
                    if next.variable() < model.choices {
                        return false;
                    }
                    changes.push(next);
                }
            }
        }
        let mut clauses = changes.iter().flat_map(|change| clauses_against.get(change.0));
        clauses.all(|&clause| model.clauses[clause as usize].iter().any(|&literal| holds(literal, &changes)))
    }

    fn has_just_passed_a_boundary(&self) -> bool {
        self.earlier.last().is_some_and(|before| before.boundaries < self.level.boundaries)
    }

    /// What comes of the boundary of a strip that has just been passed.
    fn arrival_in_strip(&self) -> Arrival {
        let model = self.network.model;
        let frontier = &model.boundaries[self.level.boundaries - 1].frontier;
        if frontier.iter().all(|&variable| self.value(variable) == DEAD) {
            let demand = |tie: &Tie| model.comparisons[tie.comparison as usize].demand;
            let comes_back_early =
                self.ties[self.level.ties.clone()].iter().any(|tie| demand(tie) == Demand::Differ);
            if comes_back_early { Arrival::DeadEnd } else { Arrival::Answer }
        } else if self.level.boundaries == model.boundaries.len() {
            Arrival::Beyond
        } else {
            Arrival::Fork
        }
    }
}

impl Walker for Backtracker<'_> {
    fn list_choices(&mut self, choices: &mut Vec<Choice>) {
        let (next, order) = (self.level.next, self.context.order);
        if next == NEVER {
            return choices.push(0);
        }
        let model = self.network.model;
        let band_end =
            model.boundaries.get(self.level.boundaries).map_or(model.choices, |boundary| boundary.next);
        let (mut chosen, mut latest) = (next, 0);
        for variable in next..band_end.min(next + WINDOW) {
            let failure =
                if self.value(variable) == UNKNOWN { self.last_failures[variable as usize] } else { 0 };
            if failure > latest {
                (chosen, latest) = (variable, failure);
            }
        }
        let is_costly = |value: bool| self.network.costs[Literal::new(chosen, value).index()] > 0;
        // Order 0 tries dead cells first and order 1 live ones. Later orders change a quarter of those choices.
        let is_shuffled = order > 1 && mix(order, chosen.into()).is_multiple_of(4);
        let is_alive_first = is_shuffled != (order % 2 == 1);
        let first = Choice::from(is_costly(false) || is_alive_first && !is_costly(true));
        choices.extend([first, 1 - first].map(|value| 2 * (chosen - next) as Choice + value));
    }

    fn take(&mut self, choice: Choice) -> Arrival {
        let model = self.network.model;
        let first_unknown = self.level.next;
        let chosen = first_unknown + u32::from(choice / 2);
        self.earlier.push(self.level.clone());
        if first_unknown == NEVER {
            self.cases = Cases::new(model.blocks.len());
        } else {
            self.cases.clear_pending();
        }
        self.assign(Literal::new(chosen, choice % 2 == 1));
        if first_unknown == NEVER && !model.clauses.iter().all(|clause| self.uphold(clause)) {
            return Arrival::DeadEnd;
        }
        if !self.propagate() || !self.compare() {
            self.failures += 1;
            self.last_failures[chosen as usize] = self.failures;
            return Arrival::DeadEnd;
        }
        if !model.costs.is_empty() {
            let added =
                self.trail[self.level.trail..].iter().map(|literal| self.network.costs[literal.index()]);
            self.level.cost += added.sum::<u32>();
            if self.level.cost >= self.context.tally.cost_to_beat() {
                return Arrival::DeadEnd;
            }
        }
        self.level.trail = self.trail.len();
        let next =
            (first_unknown..model.choices).find(|&next| self.value(next) == UNKNOWN).unwrap_or(model.choices);
        self.level.next = next;
        while model.boundaries.get(self.level.boundaries).is_some_and(|boundary| boundary.next <= next) {
            self.level.boundaries += 1;
        }
        if !model.exclusions.is_empty() && self.holds_excluded_ship(first_unknown..next) {
            Arrival::Excluded
        } else if model.is_endless && self.has_just_passed_a_boundary() {
            self.arrival_in_strip()
        } else if next == model.choices {
            Arrival::Answer
        } else {
            Arrival::Fork
        }
    }

    fn undo(&mut self) {
        let Some(level) = self.earlier.pop() else { return };
        for literal in self.trail.drain(level.trail..) {
            self.values[literal.variable() as usize] = UNKNOWN;
            self.cases.remove(self.network, literal);
        }
        self.ties.truncate(level.ties.end);
        self.level = level;
    }

    fn state(&self, words: &mut [u64]) -> Option<u32> {
        if !self.has_just_passed_a_boundary() {
            return None;
        }
        let model = self.network.model;
        let boundary = &model.boundaries[self.level.boundaries - 1];
        let ties = self.ties[self.level.ties.clone()].iter().map(|tie| 1 << tie.comparison);
        // In a strip the place does not matter. In a box the same frontier is only better for coming sooner.
        let place = self.level.boundaries as u32;
        let (class, cost) = match boundary.is_regular {
            true if model.is_endless => (0, 0),
            true if model.costs.is_empty() && !self.context.wants_every_answer => (0, place),
            _ => (place, self.level.cost),
        };
        words[0] = u64::from(class) << 32 | ties.sum::<u64>();
        for (index, &variable) in boundary.frontier.iter().enumerate() {
            words[1 + index / 64] |= u64::from(self.value(variable) == ALIVE) << (index % 64);
        }
        Some(cost)
    }

    fn opening(&self) -> Option<u64> {
        let model = self.network.model;
        // A strip's length must not matter, since parts may lay out different lengths.
        let end = if model.is_endless { OPENING } else { OPENING.min(model.choices / 2) };
        let alive = (1..end.min(model.choices)).filter(|&variable| self.value(variable) == ALIVE);
        (self.level.next >= end).then(|| alive.fold(0, |hash, variable| mix(hash, variable.into())))
    }

    fn reach(&self) -> u32 {
        self.level.next
    }

    fn cells(&self) -> Vec<Cell> {
        self.network.model.cells_where(&|variable| self.value(variable) == ALIVE)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.earlier[..]) + size_of_val(&self.ties[..])
    }
}
