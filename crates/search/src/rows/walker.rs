//! One path through the sequence of rows, with the supports of each. The parent module explains the letters.

use std::ops::Range;

use super::sets::{Row, Sets, place, rows_in};
use super::{Rows, STATE_HEAD, Shape};
use crate::Symmetry;
use crate::model::Cell;
use crate::numbers::{bits, mix};
use crate::solver::Context;
use crate::walk::{Arrival, Choice, Walker};

/// What holds of all the rows so far.
const IS_EMPTY: u8 = 1;
const IS_OWN_IMAGE: u8 = 2;
/// The lowest of a bit for each way to come back early.
const RETURNS_EARLY: u8 = 4;

/// One state in this many is remembered, and all those at every so many places.
const SAMPLED: u64 = 4;
const ALWAYS_SAMPLED: usize = 64;

/// A row that has been chosen.
#[derive(Clone)]
struct Node {
    row: Row,
    phase: u16,
    ties: u8,
    /// How many empty rows end here.
    empty_run: u32,
    groups: Range<u32>,
}

/// The supports of a row that have the same `X`. Before the first row there are none, and any `W` is possible.
#[derive(Clone)]
struct Group {
    row: Row,
    supports: Range<u32>,
}

/// A `Y`, and one word of the set of `W` that go with it.
#[derive(Clone, Copy)]
struct Support {
    upper: Row,
    /// Which of the groups of `C` that is.
    upper_group: u16,
    index: u16,
    lower: u64,
}

/// The rows that may come at a place, and where their groups and supports end.
struct Fork {
    children: Range<usize>,
    groups: usize,
    supports: usize,
}

pub(super) struct RowWalker<'a> {
    rows: &'a Rows,
    order: u64,
    wants_every_answer: bool,
    path: Vec<Node>,
    /// After a first that stands for the lead, one for each place on the path. These four are stacks.
    forks: Vec<Fork>,
    children: Vec<(Row, Range<u32>)>,
    groups: Vec<Group>,
    supports: Vec<Support>,
    /// The groups of `C` that are still possible.
    earlier: Vec<Earlier>,
    /// Every `X` that any `Y` can become; then for each `Y`, the `X` that it can become and the `W` below it.
    scratch: Vec<u64>,
    candidates: Vec<(Row, u64)>,
    /// For the groups along a chain of generations, a bit for each candidate that they are possible with.
    backers: Vec<u64>,
}

/// A group of `C`.
struct Earlier {
    row: Row,
    number: u16,
    supports: Range<u32>,
    backers: u64,
    /// Whether its set of `W` has been worked out.
    is_ready: bool,
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<'a> RowWalker<'a> {
    pub fn new(rows: &'a Rows, context: &Context) -> Self {
        let early = ((1 << rows.early_returns.len()) - 1) * RETURNS_EARLY;
        let ties = early | if rows.shape.may_be_flipped { IS_OWN_IMAGE } else { 0 } | IS_EMPTY;
        // Before the first row, anything that leaves the rows above it empty may come.
        let harmless = rows.sets.sources(0, 0, 0).flat_map(|(index, word)| rows_in(index, word));
        let groups: Vec<Group> = harmless.map(|row| Group { row, supports: 0..0 }).collect();
        let start = Node { row: 0, phase: 0, ties, empty_run: 0, groups: 0..groups.len() as u32 };
        let phased = |place: usize| Node { phase: (place % rows.shape.period) as u16, ..start.clone() };
        Self {
            rows,
            order: context.order,
            wants_every_answer: context.wants_every_answer,
            path: (0..rows.lead).map(phased).collect(),
            forks: vec![Fork { children: 0..0, groups: groups.len(), supports: 0 }],
            children: Vec::new(),
            groups,
            supports: Vec::new(),
            earlier: Vec::new(),
            scratch: Vec::new(),
            candidates: Vec::new(),
            backers: Vec::new(),
        }
    }

    fn next_phase(&self) -> usize {
        let after = usize::from(self.path[self.path.len() - 1].phase) + 1;
        if after == self.rows.shape.period { 0 } else { after }
    }

    /// The place of the same row a generation earlier.
    fn before(&self, place: usize) -> usize {
        place - self.rows.phases[usize::from(self.path[place].phase)].back
    }

    /// The row at a place, if it is chosen or must be empty.
    fn known(&self, place: usize) -> Option<Row> {
        self.path.get(place).map(|node| node.row).or_else(|| self.rows.must_be_empty(place).then_some(0))
    }

    /// Adds to `backers` a word for each group at a place. Its `X` rests on a `Y`, which was a group a generation
    /// earlier, and so on back to a row that is known by now, or is the one being chosen. Most such chains are broken
    /// by then. Gives where the words of the generation before begin, unless the chain starts here, and where these do.
    fn trace(&mut self, place: usize) -> (Option<usize>, usize) {
        let (here, x_place) = (self.path.len(), self.before(place) + self.rows.shape.period);
        let upper = (x_place > here && place >= self.rows.lead).then(|| self.trace(self.before(place)).1);
        let (first, known) = (self.backers.len(), self.known(x_place));
        for (number, group) in self.groups[span(&self.path[place].groups)].iter().enumerate() {
            let supports = self.supports[span(&group.supports)].iter();
            let backers = match upper {
                _ if known.is_some_and(|known| known != group.row) => 0,
                Some(upper) => supports
                    .fold(0, |all, support| all | self.backers[upper + usize::from(support.upper_group)]),
                None if x_place == here => 1 << (number % 64),
                None => u64::MAX,
            };
            self.backers.push(backers);
        }
        (upper, first)
    }

    /// The rows that may come next, each with its bit among the backers.
    fn find_candidates(&mut self, backed: u64) {
        let Rows { shape, phases, .. } = self.rows;
        let (here, ties) = (self.path.len(), self.path[self.path.len() - 1].ties);
        // A ship can be moved to the top of its box, and in a strip any phase can come first.
        let may_be_empty =
            ties & IS_EMPTY == 0 || !shape.is_even_at_the_front() && here + 1 < self.rows.past(0);
        let must_be_empty = self.rows.must_be_empty(here);
        self.candidates.clear();
        let source = &self.path[here + phases[self.next_phase()].on - shape.period];
        for (number, &Group { row, .. }) in self.groups[span(&source.groups)].iter().enumerate() {
            let bit = 1 << (number % 64);
            let fits = if row == 0 { may_be_empty } else { !must_be_empty };
            if backed & bit != 0 && fits && (ties & IS_OWN_IMAGE == 0 || row <= self.flipped(row)) {
                self.candidates.push((row, bit));
            }
        }
    }

    fn flipped(&self, row: Row) -> Row {
        row.reverse_bits() >> (Row::BITS - self.rows.shape.columns)
    }

    /// Adds each candidate that has supports to the children.
    fn look_ahead(&mut self) {
        let Rows { shape: Shape { period, .. }, sets, phases, .. } = self.rows;
        let (here, words) = (self.path.len(), sets.words);
        let c_place = here - phases[self.next_phase()].back;
        let b_place = self.before(c_place);
        let [a, b, c] = [c_place - period, b_place, c_place].map(|place| self.path[place].row);
        let known_x = self.known(c_place + period);

        // The chain through the new row ends at `C` if the ship moves one cell, and otherwise at another late row.
        self.backers.clear();
        let mut last = here + phases[self.next_phase()].on - period;
        while let Some(later) =
            Some(last + phases[usize::from(self.path[last].phase)].on).filter(|&later| later < here)
        {
            last = later;
        }
        let mut traced = self.trace(last);
        self.find_candidates(self.backers[traced.1..].iter().fold(0, |all, backers| all | backers));
        let wanted = self.candidates.iter().fold(0, |all, (_, bit)| all | bit);
        if wanted == 0 {
            return;
        }
        if last != c_place {
            traced = self.trace(c_place);
        }
        let upper_backers = traced.0.map(|first| &self.backers[first..]);
        let mut earlier = std::mem::take(&mut self.earlier);
        earlier.clear();
        let groups = self.groups[span(&self.path[c_place].groups)].iter().zip(&self.backers[traced.1..]);
        for ((group, &backers), number) in groups.zip(0..).filter(|((_, backers), _)| *backers & wanted != 0)
        {
            earlier.push(Earlier {
                row: group.row,
                number,
                supports: group.supports.clone(),
                backers,
                is_ready: false,
            });
        }
        self.scratch.clear();
        self.scratch.resize((1 + 2 * earlier.len()) * words, 0);
        let (any_image, by_group) = self.scratch.split_at_mut(words);
        for (group, sets_of_y) in earlier.iter().zip(by_group.chunks_exact_mut(2 * words)) {
            sets.add_images(b, group.row, &mut sets_of_y[..words]);
            any_image.iter_mut().zip(sets_of_y).for_each(|(any, own)| *any |= *own);
        }

        for &(row, bit) in &self.candidates {
            let first_group = self.groups.len() as u32;
            for (index, word) in sets.sources(a, c, row) {
                for x in rows_in(index, word & any_image[index])
                    .filter(|&x| known_x.is_none_or(|known| known == x))
                {
                    let (first_support, (x_index, x_bit)) = (self.supports.len() as u32, place(x));
                    for (group, sets_of_y) in earlier.iter_mut().zip(by_group.chunks_exact_mut(2 * words)) {
                        if sets_of_y[x_index] & x_bit == 0 || group.backers & bit == 0 {
                            continue;
                        }
                        let below = &mut sets_of_y[words..];
                        if !std::mem::replace(&mut group.is_ready, true) {
                            let is_backed = |support: &Support| {
                                upper_backers.is_none_or(|backers| {
                                    backers[usize::from(support.upper_group)] & wanted != 0
                                })
                            };
                            add_rows_below(sets, &self.supports[span(&group.supports)], is_backed, below);
                        }
                        for (index, word) in sets.sources(b, group.row, x) {
                            let lower = word & below[index];
                            if lower != 0 {
                                self.supports.push(Support {
                                    upper: group.row,
                                    upper_group: group.number,
                                    index: index as u16,
                                    lower,
                                });
                            }
                        }
                    }
                    if self.supports.len() as u32 > first_support {
                        self.groups
                            .push(Group { row: x, supports: first_support..self.supports.len() as u32 });
                    }
                }
            }
            if self.groups.len() as u32 > first_group {
                self.children.push((row, first_group..self.groups.len() as u32));
            }
        }
        self.earlier = earlier;
    }

    /// What still holds of all the rows, now that the last has come.
    fn ties(&self, mut ties: u8) -> u8 {
        let Rows { sharing, early_returns, .. } = self.rows;
        let last = &self.path[self.path.len() - 1];
        if last.row != 0 {
            ties &= !IS_EMPTY;
        }
        if last.row != self.flipped(last.row) {
            ties &= !IS_OWN_IMAGE;
        }
        for (way, &apart) in early_returns.iter().enumerate() {
            if usize::from(last.phase) % sharing >= apart
                && self.path[self.path.len() - 1 - apart].row != last.row
            {
                ties &= !(RETURNS_EARLY << way);
            }
        }
        ties
    }
}

/// Adds the rows that can lie below a group's `X`, which are all that its `W` can become.
fn add_rows_below(sets: &Sets, supports: &[Support], is_backed: impl Fn(&Support) -> bool, set: &mut [u64]) {
    if supports.is_empty() {
        set.fill(u64::MAX);
    }
    for support in supports.iter().filter(|support| is_backed(support)) {
        for lower in rows_in(support.index.into(), support.lower) {
            sets.add_images(support.upper, lower, set);
        }
    }
}

impl Walker for RowWalker<'_> {
    fn list_choices(&mut self, choices: &mut Vec<Choice>) {
        self.forks.truncate(self.path.len() - self.rows.lead + 1);
        let last = &self.forks[self.forks.len() - 1];
        let first = last.children.end;
        self.children.truncate(first);
        self.groups.truncate(last.groups);
        self.supports.truncate(last.supports);
        self.look_ahead();
        let (groups, supports) = (self.groups.len(), self.supports.len());
        self.forks.push(Fork { children: first..self.children.len(), groups, supports });
        choices.extend(self.children[first..].iter().map(|(row, _)| row));
        // Sparse rows are likelier to end a ship.
        let luck = |row: Row| if self.order == 0 { 0 } else { mix(self.order, row.into()) % 32 };
        choices.sort_unstable_by_key(|&row| (8 * u64::from(row.count_ones()) + luck(row), row));
    }

    fn take(&mut self, row: Choice) -> Arrival {
        let Rows { shape, lead, .. } = self.rows;
        let children = &self.children[self.forks[self.path.len() - lead + 1].children.clone()];
        let groups = children.iter().find(|child| child.0 == row).map_or(0..0, |child| child.1.clone());
        let Node { ties, empty_run, .. } = self.path[self.path.len() - 1];
        let empty_run = if row == 0 { empty_run + 1 } else { 0 };
        self.path.push(Node { row, phase: self.next_phase() as u16, ties, empty_run, groups });
        let ties = self.ties(ties);
        let length = self.path.len();
        self.path[length - 1].ties = ties;
        let is_clear = empty_run as usize >= 2 * shape.period;
        let has_ended = match shape.height {
            Some(_)
                if is_clear && ties < RETURNS_EARLY && ties & IS_EMPTY == 0 && !self.wants_every_answer =>
            {
                true
            }
            Some(height) => length >= self.rows.past(height + 2),
            None => is_clear,
        };
        match (has_ended, ties >= RETURNS_EARLY) {
            (false, _) => Arrival::Fork,
            (true, false) => Arrival::Answer,
            (true, true) => Arrival::DeadEnd,
        }
    }

    fn undo(&mut self) {
        self.path.pop();
    }

    fn state(&self, words: &mut [u64]) -> Option<u32> {
        let Rows { shape, sharing, .. } = self.rows;
        let last = &self.path[self.path.len() - 1];
        // Looking a state up costs as much as a step, and most branches die within a few. So only some are
        // remembered: those that a hash picks, which is the same on every path, and enough others to end any loop.
        let length = self.path.len();
        let sample = mix(last.row.into(), self.path[length - 1 - shape.period].row.into());
        if !self.wants_every_answer
            && !sample.is_multiple_of(SAMPLED)
            && !length.is_multiple_of(ALWAYS_SAMPLED)
        {
            return None;
        }
        // In a box of unbroken places, the same rows are only better for coming sooner.
        let (place, cost) = match (shape.height, sharing) {
            (Some(_), _) if shape.cells == 1 && !self.wants_every_answer => (0, self.path.len() as u32),
            (Some(_), _) => (self.path.len(), 0),
            (None, 1) => (0, 0),
            (None, _) => (last.phase.into(), 0),
        };
        words[0] = u64::from(last.ties) | (place as u64) << u8::BITS;
        let mut bit = STATE_HEAD;
        for node in &self.path[self.path.len() - 2 * shape.period..] {
            words[bit / 64] |= u64::from(node.row) << (bit % 64);
            if bit % 64 + shape.columns as usize > 64 {
                words[bit / 64 + 1] |= u64::from(node.row) >> (64 - bit % 64);
            }
            bit += shape.columns as usize;
        }
        Some(cost)
    }

    fn opening(&self) -> Option<u64> {
        let Rows { shape, lead, .. } = self.rows;
        // No ship ends before this.
        let first_rows = self.path.get(*lead..lead + 2 * shape.period)?;
        Some(first_rows.iter().fold(0, |hash, node| mix(hash, node.row.into())))
    }

    fn reach(&self) -> u32 {
        self.path.len() as u32 - self.path[self.path.len() - 1].empty_run
    }

    fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (node, y) in self.path.iter().step_by(self.rows.shape.period).zip(0..) {
            for x in bits(node.row.into()).map(|column| column as i64) {
                let image = match self.rows.shape.symmetry {
                    Symmetry::Odd if x > 0 => Some(-x),
                    Symmetry::Even => Some(-1 - x),
                    Symmetry::Gutter => Some(-2 - x),
                    _ => None,
                };
                cells.extend([x].into_iter().chain(image).map(|x| (x, y, 1)));
            }
        }
        cells
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.path[..]) + size_of_val(&self.groups[..]) + size_of_val(&self.supports[..])
    }
}
