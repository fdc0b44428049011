//! The row-by-row search for orthogonal ships, after Eppstein's "Searching for Spaceships".
//!
//! A ship that moves up `k` cells in `p` generations has row `y` of generation `t` at place `y·p + t·k` in one
//! sequence. The row below is then `p` places on, and the same row a generation later is `k` places on. Each new row
//! must turn the row above it into one that is already there, so the last `2p` rows are the whole state, and a ship is
//! a path from the empty state back to it. Where `p` and `k` share a factor, that many rows share a place and take turns.
//!
//! Most rows that fit lead nowhere, so the search looks ahead. Take the new row `R`, and the generations before it:
//!
//! ```text
//!     t-2     t-1     t
//!      .       A      .
//!      B       C      R
//!      Y       X
//!      W
//! ```
//!
//! `A`, `B` and `C` are known. `R` needs an `X` such that `A C X` gives `R`, and that needs a `Y` and a `W` such that
//! `B Y W` gives `X`. These are the *supports* of `R`, and they are kept. `C` was chosen the same way, so its supports
//! say which `Y` are possible, and which `W` below each. One step thus looks two rows ahead through every earlier
//! generation at once, at the price of one. The `X` of the supports are also the only rows to try when their place comes.

mod sets;

use std::ops::Range;

use num_integer::gcd;

pub(crate) use self::sets::MAX_COLUMNS;
use self::sets::{Row, Sets, place, rows_in};
use crate::local_rule::LocalRule;
use crate::model::Cell;
use crate::numbers::{mix, prime_factors};
use crate::solver::Context;
use crate::walk::{Arrival, Choice, Tree, Walker};
use crate::{Method, Symmetry};

/// What the row search is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub period: usize,
    /// How far it moves up, which is less than the period.
    pub cells: usize,
    /// Those that are not mirror images of others.
    pub columns: u32,
    pub height: Option<usize>,
    /// None, odd, even or a gutter.
    pub symmetry: Symmetry,
    /// Whether it has no symmetry, and its mirror image is as good an answer.
    pub may_be_flipped: bool,
}

/// One of the `p` places that repeat along the sequence.
#[derive(Clone, Copy, Default)]
struct Phase {
    generation: usize,
    /// How many places back the same row is a generation earlier.
    back: usize,
    /// And how many on, a generation later.
    on: usize,
}

pub(crate) struct Rows {
    shape: Shape,
    sets: Sets,
    phases: Vec<Phase>,
    /// How many rows share a place.
    sharing: usize,
    /// For each way to come back early, how far apart the rows are that would then be equal.
    early_returns: Vec<usize>,
    /// The empty rows before the first: whole periods, and as many as anything looks back.
    lead: usize,
}

impl Rows {
    pub fn new(rule: &LocalRule, shape: Shape) -> Self {
        let Shape { period, cells, .. } = shape;
        let sharing = gcd(period, cells);
        let place = |t: usize| t * cells + t / (period / sharing) % sharing;
        let mut phases = vec![Phase::default(); period];
        for generation in 0..period {
            let t = generation + period;
            phases[place(t) % period] =
                Phase { generation, back: place(t) - place(t - 1), on: place(t + 1) - place(t) };
        }
        Self {
            shape,
            sets: Sets::new(rule, shape.columns, shape.symmetry),
            phases,
            sharing,
            early_returns: prime_factors(sharing as i64)
                .iter()
                .map(|&prime| sharing / prime as usize)
                .collect(),
            lead: 4 * period,
        }
    }

    /// The row of the pattern that a place is, counted from the first.
    fn y(&self, place: usize) -> i64 {
        let Shape { period, cells, .. } = self.shape;
        let ahead = self.lead + self.phases[place % period].generation * cells;
        (place as i64 - ahead as i64).div_euclid(period as i64)
    }

    fn must_be_empty(&self, place: usize) -> bool {
        self.shape.height.is_some_and(|height| !(0..height as i64).contains(&self.y(place)))
    }

    /// The first place from which every row is below the first `rows`.
    fn past(&self, rows: usize) -> usize {
        self.lead + (rows + self.shape.cells) * self.shape.period
    }
}

impl Tree for Rows {
    fn method(&self) -> Method {
        Method::Rows
    }

    fn state_words(&self) -> usize {
        (STATE_HEAD + 2 * self.shape.period * self.shape.columns as usize).div_ceil(64)
    }

    fn walker<'a>(&'a self, context: &'a Context) -> Box<dyn Walker + 'a> {
        let early = ((1 << self.early_returns.len()) - 1) * RETURNS_EARLY;
        let ties = early | if self.shape.may_be_flipped { IS_OWN_IMAGE } else { 0 } | IS_EMPTY;
        // Before the first row, anything that leaves the rows above it empty may come.
        let harmless = self.sets.sources(0, 0, 0).flat_map(|(index, word)| rows_in(index, word));
        let groups: Vec<Group> = harmless.map(|row| Group { row, supports: 0..0 }).collect();
        let start = Node { row: 0, phase: 0, ties, empty_run: 0, groups: 0..groups.len() as u32 };
        let phased = |place: usize| Node { phase: (place % self.shape.period) as u16, ..start.clone() };
        Box::new(RowWalker {
            rows: self,
            order: context.order,
            path: (0..self.lead).map(phased).collect(),
            forks: vec![Fork { children: 0..0, groups: groups.len(), supports: 0 }],
            children: Vec::new(),
            groups,
            supports: Vec::new(),
            earlier: Vec::new(),
            scratch: Vec::new(),
            candidates: Vec::new(),
        })
    }
}

/// What holds of all the rows so far.
const IS_EMPTY: u8 = 1;
const IS_OWN_IMAGE: u8 = 2;
/// The lowest of a bit for each way to come back early.
const RETURNS_EARLY: u8 = 4;
/// The bits of a state that hold those, and its place.
const STATE_HEAD: usize = 28;
/// In a box.
pub(crate) const MAX_PLACES: usize = 1 << (STATE_HEAD - u8::BITS as usize);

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
    index: u16,
    lower: u64,
}

/// The rows that may come at a place, and where their groups and supports end.
struct Fork {
    children: Range<usize>,
    groups: usize,
    supports: usize,
}

struct RowWalker<'a> {
    rows: &'a Rows,
    order: u64,
    path: Vec<Node>,
    /// After a first that stands for the lead, one for each place on the path. These four are stacks.
    forks: Vec<Fork>,
    children: Vec<(Row, Range<u32>)>,
    groups: Vec<Group>,
    supports: Vec<Support>,
    /// The groups of `C` that are still possible, and whether their set of `W` has been worked out.
    earlier: Vec<(Group, bool)>,
    /// Every `X` that any `Y` can become; then for each `Y`, the `X` that it can become and the `W` below it.
    scratch: Vec<u64>,
    candidates: Vec<Row>,
}

fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl RowWalker<'_> {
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

    /// The groups of the row at a place that agree with what is now known of their `X` and `Y`.
    fn live_groups(&self, place: usize) -> impl Iterator<Item = &Group> {
        let period = self.rows.shape.period;
        let (x, y) =
            (self.known(self.before(place) + period), self.known(self.before(self.before(place)) + period));
        self.groups[span(&self.path[place].groups)].iter().filter(move |group| {
            let supports = &self.supports[span(&group.supports)];
            x.is_none_or(|x| x == group.row)
                && y.is_none_or(|y| supports.is_empty() || supports.iter().any(|support| support.upper == y))
        })
    }

    fn find_candidates(&mut self) {
        let Rows { shape, phases, .. } = self.rows;
        let (here, ties) = (self.path.len(), self.path[self.path.len() - 1].ties);
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        candidates.extend(
            self.live_groups(here + phases[self.next_phase()].on - shape.period).map(|group| group.row),
        );
        if ties & IS_OWN_IMAGE != 0 {
            candidates.retain(|&row| row <= self.flipped(row));
        }
        // A ship can be moved to the top of its box, and in a strip any phase can come first.
        let is_last_chance = shape.height.is_none() || here + 1 >= self.rows.past(0);
        if ties & IS_EMPTY != 0 && is_last_chance {
            candidates.retain(|&row| row != 0);
        }
        self.candidates = candidates;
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
        let (known_x, above_y) = (self.known(c_place + period), self.known(self.before(b_place) + period));
        let y_is_the_new_row = b_place + period == here;

        let mut earlier = std::mem::take(&mut self.earlier);
        earlier.clear();
        earlier.extend(self.live_groups(c_place).map(|group| (group.clone(), false)));
        self.scratch.clear();
        self.scratch.resize((1 + 2 * earlier.len()) * words, 0);
        let (any_image, by_group) = self.scratch.split_at_mut(words);
        for ((group, _), sets_of_y) in earlier.iter().zip(by_group.chunks_exact_mut(2 * words)) {
            sets.add_images(b, group.row, &mut sets_of_y[..words]);
            any_image.iter_mut().zip(sets_of_y).for_each(|(any, own)| *any |= *own);
        }

        for &row in &self.candidates {
            let first_group = self.groups.len() as u32;
            for (index, word) in sets.sources(a, c, row) {
                for x in rows_in(index, word & any_image[index])
                    .filter(|&x| known_x.is_none_or(|known| known == x))
                {
                    let (first_support, (x_index, x_bit)) = (self.supports.len() as u32, place(x));
                    for ((group, is_ready), sets_of_y) in
                        earlier.iter_mut().zip(by_group.chunks_exact_mut(2 * words))
                    {
                        if sets_of_y[x_index] & x_bit == 0 || y_is_the_new_row && group.row != row {
                            continue;
                        }
                        let below = &mut sets_of_y[words..];
                        if !std::mem::replace(is_ready, true) {
                            add_rows_below(sets, &self.supports[span(&group.supports)], above_y, below);
                        }
                        for (index, word) in sets.sources(b, group.row, x) {
                            let lower = word & below[index];
                            if lower != 0 {
                                self.supports.push(Support { upper: group.row, index: index as u16, lower });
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
fn add_rows_below(sets: &Sets, supports: &[Support], known_upper: Option<Row>, set: &mut [u64]) {
    if supports.is_empty() {
        set.fill(u64::MAX);
    }
    for support in supports.iter().filter(|support| known_upper.is_none_or(|known| known == support.upper)) {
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
        self.find_candidates();
        if !self.candidates.is_empty() {
            self.look_ahead();
        }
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
        let has_ended = match shape.height {
            Some(height) => length >= self.rows.past(height + 2),
            None => empty_run as usize >= 2 * shape.period,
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
        let place = match (shape.height, sharing) {
            (Some(_), _) => self.path.len(),
            (None, 1) => 0,
            (None, _) => last.phase.into(),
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
        Some(0)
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
            for x in sets::bits(node.row.into()).map(|column| column as i64) {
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
