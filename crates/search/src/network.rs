//! Propagation through the rule's table, which backtracking and learning share.
//!
//! Each block keeps its *case*, a number that says what is known of its ten cells. Deciding a cell adds to the cases
//! of the ten blocks that it is in, and one look-up for each says which other cells must follow.

use crate::local_rule::{Consequence, DEAD, LocalRule, PLACE_VALUES};
use crate::model::{Literal, Model};

/// What is known of a variable once this holds.
pub(crate) fn digit(literal: Literal) -> u8 {
    DEAD + u8::from(literal.value())
}

/// A list of items for each number, all in one allocation.
pub(crate) struct Lists<T> {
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

    pub fn get(&self, list: u32) -> &[T] {
        &self.items[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}

/// A model, indexed for propagation.
pub(crate) struct Network<'a> {
    pub rule: &'a LocalRule,
    pub model: &'a Model,
    pub consequences: Vec<Consequence>,
    /// A bit for each case from which anything follows. Unlike the consequences, these fit the fastest cache.
    is_telling: Box<[u64; 1 << 10]>,
    /// For each variable, its blocks and its place value in each.
    pub blocks_of: Lists<(u32, u16)>,
    /// For each literal, the clauses that it takes a literal from.
    pub clauses_against: Lists<u32>,
    /// For each literal.
    pub costs: Vec<u32>,
}

impl<'a> Network<'a> {
    pub fn new(model: &'a Model, rule: &'a LocalRule) -> Self {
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
        let consequences = rule.consequences();
        let mut is_telling = Box::new([0; 1 << 10]);
        for (case, consequence) in consequences.iter().enumerate() {
            is_telling[case / 64] |= u64::from(consequence.forced != 0) << (case % 64);
        }
        Self {
            rule,
            is_telling,
            model,
            consequences,
            blocks_of: Lists::new(variables, &places),
            clauses_against: Lists::new(2 * variables, &denials),
            costs,
        }
    }
}

/// The case of each block.
pub(crate) struct Cases {
    cases: Vec<u16>,
    /// Blocks from which something follows, from `settled` to `end`.
    pending: Vec<u32>,
    settled: usize,
    end: usize,
}

impl Cases {
    /// With nothing known, and every block pending.
    pub fn new(blocks: usize) -> Self {
        Self { cases: vec![0; blocks], pending: (0..blocks as u32).collect(), settled: 0, end: blocks }
    }

    #[inline]
    pub fn add(&mut self, network: &Network, literal: Literal) {
        let blocks = network.blocks_of.get(literal.variable());
        if self.pending.len() < self.end + blocks.len() {
            self.pending.resize(2 * (self.end + blocks.len()), 0);
        }
        // Whether a block is pending cannot be predicted, so it is written down either way.
        let (cases, pending, mut end) = (&mut self.cases[..], &mut self.pending[..], self.end);
        for &(block, place) in blocks {
            let case = cases[block as usize] + place * u16::from(digit(literal));
            cases[block as usize] = case;
            pending[end] = block;
            end += (network.is_telling[usize::from(case / 64)] >> (case % 64) & 1) as usize;
        }
        self.end = end;
    }

    #[inline]
    pub fn remove(&mut self, network: &Network, literal: Literal) {
        for &(block, place) in network.blocks_of.get(literal.variable()) {
            self.cases[block as usize] -= place * u16::from(digit(literal));
        }
    }

    /// The next block to see to, and its case.
    #[inline]
    pub fn next_pending(&mut self) -> Option<(u32, u16)> {
        let block = *self.pending[..self.end].get(self.settled)?;
        self.settled += 1;
        Some((block, self.cases[block as usize]))
    }

    pub fn clear_pending(&mut self) {
        (self.settled, self.end) = (0, 0);
    }
}
