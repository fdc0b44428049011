//! The row-by-row search for orthogonal ships, after Eppstein's "Searching for Spaceships".
//!
//! A ship that moves up `k` cells in `p` generations has row `y` of generation `t` at place `y·p + t·k` in one
//! sequence. The row below is then `p` places on, and the same row a generation later is `k` places on. Each new row
//! must turn the row above it into one that is already there, so the last `2p` rows are the whole state, and a ship is
//! a path from the empty state back to it. Where `p` and `k` share a factor, that many rows share a place
//! and take turns.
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
//! generation at once, at the price of one. The `X` of the supports are also the only rows to try when their place
//! comes.
//!
//! That chain of supports was built while its first rows were still open. So before each step it is traced again from
//! the rows that are known by now, and from each candidate, and only the links that are reached count.

mod sets;
mod walker;

use num_integer::gcd;

pub(crate) use self::sets::MAX_COLUMNS;
use self::sets::Sets;
use self::walker::RowWalker;
use crate::local_rule::LocalRule;
use crate::numbers::prime_factors;
use crate::solver::Context;
use crate::walk::{Tree, Walker};
use crate::{Method, Symmetry};

/// The bits of a state that hold what is true of all its rows, and its place.
const STATE_HEAD: usize = 28;
/// In a box.
pub(crate) const MAX_PLACES: usize = 1 << (STATE_HEAD - u8::BITS as usize);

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

impl Shape {
    /// Whether its room is an unbroken run of places, so that a ship can be moved to begin at the first.
    fn is_even_at_the_front(self) -> bool {
        self.height.is_none() || self.cells == 1
    }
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
        Box::new(RowWalker::new(self, context))
    }
}
