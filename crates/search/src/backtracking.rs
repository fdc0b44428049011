//! Backtracking with propagation: decide the first unknown cell, draw the consequences, and go back on a conflict.
//!
//! Each block keeps its *case*, a number that says what is known of its ten cells. Deciding a cell adds to the cases
//! of the ten blocks that it is in, and one look-up for each says which other cells must follow. At the end of a band
//! the future depends only on the frontier, so that is the state that the walk remembers.

use std::ops::Range;

use crate::Method;
use crate::local_rule::{ALIVE, Consequence, DEAD, LocalRule, PLACE_VALUES, UNKNOWN};
use crate::model::{Cell, Demand, Literal, Model, NEVER, Variable};
use crate::numbers::mix;
use crate::solver::Context;
use crate::walk::{Arrival, Choice, Tree, Walker};

/// How many variables at most say which part of a search an answer is in.
const OPENING: u32 = 48;

/// A list of items for each number, all in one allocation.
struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    fn new(lists: usize, entries: &[(u32, T)]) -> Self {
        let mut starts = vec![0; lists + 1];
        for &(list, _) in entries {
            starts[list as usize] += 1;
        }
        for list in 0..lists {
            starts[list + 1] += starts[list];
        }
        let mut items = vec![T::default(); entries.len()];
        for &(list, item) in entries {
            starts[list as usize] -= 1;
            items[starts[list as usize] as usize] = item;
        }
        Self { starts, items }
    }

    fn get(&self, list: u32) -> &[T] {
        &self.items[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

/// A model, indexed for propagation.
pub(crate) struct Network<'a> {
    model: &'a Model,
    consequences: Vec<Consequence>,
    /// For each variable, its blocks and its place value in each.
    blocks_of: Lists<(u32, u16)>,
    /// For each literal, the clauses that it takes a literal from.
    clauses_against: Lists<u32>,
    /// For each literal.
    costs: Vec<u32>,
}

impl<'a> Network<'a> {
    pub fn new(model: &'a Model, rule: &LocalRule) -> Self {
        let variables = model.variables as usize;
        let mut places = Vec::new();
        for (block, number) in model.blocks.iter().zip(0..) {
            for (slot, &variable) in block.iter().enumerate() {
                if !block[..slot].contains(&variable) {
                    let same = (slot..block.len()).filter(|&other| block[other] == variable);
                    places.push((variable, (number, same.map(|other| PLACE_VALUES[other]).sum())));
                }
            }
        }
        let mut denials = Vec::new();
        for (clause, number) in model.clauses.iter().zip(0..) {
            denials.extend(clause.iter().map(|&literal| ((!literal).0, number)));
        }
        let mut costs = vec![0; 2 * variables];
        for literal in &model.costs {
            costs[literal.index()] += 1;
        }
        Self {
            model,
            consequences: rule.consequences(),
            blocks_of: Lists::new(variables, &places),
            clauses_against: Lists::new(2 * variables, &denials),
            costs,
        }
    }
}

impl Tree for Network<'_> {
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
            cases: vec![0; self.model.blocks.len()],
            trail: Vec::new(),
            pending: Vec::new(),
            ties,
            level: root,
            earlier: Vec::new(),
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
    cases: Vec<u16>,
    /// What has been decided, in order.
    trail: Vec<Literal>,
    /// Blocks from which something follows.
    pending: Vec<u32>,
    ties: Vec<Tie>,
    level: Level,
    earlier: Vec<Level>,
}

fn digit(literal: Literal) -> u8 {
    DEAD + u8::from(literal.value())
}

impl Backtracker<'_> {
    fn value(&self, variable: Variable) -> u8 {
        self.values[variable as usize]
    }

    #[inline]
    fn assign(&mut self, literal: Literal) {
        let network = self.network;
        self.values[literal.variable() as usize] = digit(literal);
        self.trail.push(literal);
        for &(block, place) in network.blocks_of.get(literal.variable()) {
            let case = &mut self.cases[block as usize];
            *case += place * u16::from(digit(literal));
            if network.consequences[usize::from(*case)].forced != 0 {
                self.pending.push(block);
            }
        }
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
        let (mut block_head, mut trail_head) = (0, self.level.trail);
        loop {
            while let Some(&block) = self.pending.get(block_head) {
                block_head += 1;
                let consequence = consequences[usize::from(self.cases[block as usize])];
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

    /// Whether an excluded ship ends among these variables.
    fn holds_excluded_ship(&self, variables: Range<Variable>) -> bool {
        let exclusions = &self.network.model.exclusions;
        let ending_before = |end: Variable| {
            exclusions.partition_point(|clause| clause.last().is_none_or(|last| last.variable() < end))
        };
        let is_false = |literal: &Literal| self.value(literal.variable()) != digit(*literal);
        let ending_here = &exclusions[ending_before(variables.start)..ending_before(variables.end)];
        ending_here.iter().any(|clause| clause.iter().all(is_false))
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
        let is_costly = |value: bool| self.network.costs[Literal::new(next, value).index()] > 0;
        let is_shuffled = order != 0 && mix(order, next.into()).is_multiple_of(4);
        let first = Choice::from(is_costly(false) || is_shuffled && !is_costly(true));
        choices.extend([first, 1 - first]);
    }

    fn take(&mut self, choice: Choice) -> Arrival {
        let model = self.network.model;
        let decided = self.level.next;
        self.earlier.push(self.level.clone());
        self.pending.clear();
        self.assign(Literal::new(decided, choice == 1));
        if decided == NEVER {
            self.pending.extend(0..model.blocks.len() as u32);
            if !model.clauses.iter().all(|clause| self.uphold(clause)) {
                return Arrival::DeadEnd;
            }
        }
        if !self.propagate() || !self.compare() {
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
            (decided..model.choices).find(|&next| self.value(next) == UNKNOWN).unwrap_or(model.choices);
        self.level.next = next;
        while model.boundaries.get(self.level.boundaries).is_some_and(|boundary| boundary.next <= next) {
            self.level.boundaries += 1;
        }
        if !model.exclusions.is_empty() && self.holds_excluded_ship(decided..next) {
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
            for &(block, place) in self.network.blocks_of.get(literal.variable()) {
                self.cases[block as usize] -= place * u16::from(digit(literal));
            }
        }
        self.ties.truncate(level.ties.end);
        self.level = level;
    }

    fn state(&self, words: &mut [u64]) -> Option<u32> {
        if !self.has_just_passed_a_boundary() {
            return None;
        }
        let boundary = &self.network.model.boundaries[self.level.boundaries - 1];
        let ties = self.ties[self.level.ties.clone()].iter().map(|tie| 1 << tie.comparison);
        words[0] = u64::from(boundary.class) << 32 | ties.sum::<u64>();
        for (index, &variable) in boundary.frontier.iter().enumerate() {
            words[1 + index / 64] |= u64::from(self.value(variable) == ALIVE) << (index % 64);
        }
        Some(self.level.cost)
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
