//! Bit-sliced steppers: every bit of a vector is a cell, and a rule is a few logic operations.
//!
//! A 32×32 square is four vectors. Vector `v` holds the rows whose number is `v` modulo 4, one to a lane,
//! so the rows above and below are simply the neighbouring vectors, and only the first and last need their
//! lanes moved. Left and right neighbours are shifts within a lane. A vector with two groups of lanes
//! holds two squares side by side.

mod adder;
pub mod boards;
mod circuit;
mod composite;
mod dense;
pub mod field;
mod many_states;
mod partition;
mod plane;
mod revisit;
mod rows;
mod shuffle;
mod square;
mod table;
mod tilings;
mod uncommon;

use lifeworks_rule::transition::{HEXAGONAL, MOORE, Parity, Transitions, VON_NEUMANN};

use self::adder::Polynomial;
pub(crate) use self::adder::{full_add, half_add};
pub(crate) use self::composite::Composite;
pub use self::dense::{DenseKernel, Lanes};
pub(crate) use self::many_states::{Generations, History, age, in_state_one};
pub(crate) use self::partition::{Blocks, Particles};
pub(crate) use self::rows::{AdvanceRows, Cells, RowByRow};
use self::shuffle::Tables;
pub(crate) use self::square::{AdvanceSquares, AdvanceTiles, Steps};
pub(crate) use self::table::Table;
pub(crate) use self::tilings::Tiling;
pub(crate) use self::uncommon::{ManyPlanes, ManyStates, OnePlane};
use crate::lookup::{BlockCache, States};
use crate::simd::{MAX_LANES, Vector};
use crate::{MAX_PLANES, Square};

/// Birth on 3, and survival on 2 or 3.
const CONWAY_TOTALS: [u16; 2] = [0b1000, 0b1100];

const EVEN_COLUMNS: u32 = 0x5555_5555;

/// One plane of a square, with its rows interleaved.
type Rows<V> = [V; 4];

/// Room for one [`Rows`], for a stepper that needs more of them than the processor holds.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Register([u32; 4 * MAX_LANES]);

impl Register {
    #[inline(always)]
    fn get<V: Vector>(&self) -> Rows<V> {
        let words = &self.0;
        [
            V::load(words),
            V::load(&words[V::LANES..]),
            V::load(&words[2 * V::LANES..]),
            V::load(&words[3 * V::LANES..]),
        ]
    }

    #[inline(always)]
    fn set<V: Vector>(&mut self, rows: Rows<V>) {
        for (v, row) in rows.into_iter().enumerate() {
            row.store(&mut self.0[v * V::LANES..]);
        }
    }
}

/// A plane of a square before it is interleaved: rows 4 to 11, 12 to 19, 20 to 27, and the rest.
pub(crate) type Parts<V> = [V; 4];

/// What steppers keep for one thread.
#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) registers: Vec<Register>,
    pub(crate) blocks: BlockCache,
    pairs: Vec<rows::Pair>,
    revisits: revisit::Revisits,
    pub(crate) states: Option<Box<States>>,
    /// The planes of a square for each group of lanes.
    squares: Option<Box<[[Square; MAX_PLANES + 1]; 2]>>,
}

/// Some generations of a rule on the planes of a square.
pub(crate) trait Stepper {
    /// How many bit planes it uses. A constant where it can be, so that they stay in registers.
    fn planes(&self) -> usize;

    fn steps<V: Vector>(
        &self,
        planes: &mut [Parts<V>],
        generations: u32,
        parity: Parity,
        workspace: &mut Workspace,
    );
}

/// One generation of a rule, as logic on interleaved rows.
pub(crate) trait Logic {
    /// As [`Stepper::planes`].
    fn planes(&self) -> usize;

    /// `parity` is that of the square's top-left cell.
    fn step<V: Vector>(&self, planes: &mut [Rows<V>], parity: Parity, registers: &mut Vec<Register>);
}

/// Interleaves the rows of a square, or undoes that.
#[inline(always)]
fn transpose_all<V: Vector>(planes: &mut [[V; 4]]) {
    for rows in planes {
        *rows = V::transpose(*rows);
    }
}

impl<L: Logic> Stepper for L {
    #[inline(always)]
    fn planes(&self) -> usize {
        Logic::planes(self)
    }

    #[inline(always)]
    fn steps<V: Vector>(
        &self,
        planes: &mut [Parts<V>],
        generations: u32,
        parity: Parity,
        workspace: &mut Workspace,
    ) {
        transpose_all(planes);
        for done in 0..generations {
            self.step(planes, parity.after(done.into()), &mut workspace.registers);
        }
        transpose_all(planes);
    }
}

/// A two-state rule in the fastest form that fits it.
#[allow(clippy::large_enum_variant, reason = "a kernel has only two")]
pub(crate) enum Core {
    Conway,
    Moore(Polynomial),
    Hexagonal(Polynomial),
    VonNeumann(Polynomial),
    Any(Tables),
}

impl Core {
    pub(crate) fn new(transitions: &Transitions) -> Self {
        let totals = |counted| Some((counted, transitions.totals(counted)?));
        match [MOORE, HEXAGONAL, VON_NEUMANN].into_iter().find_map(totals) {
            Some((MOORE, CONWAY_TOTALS)) => Self::Conway,
            Some((MOORE, totals)) => Self::Moore(Polynomial::new(totals)),
            Some((HEXAGONAL, totals)) => Self::Hexagonal(Polynomial::new(totals)),
            Some((_, totals)) => Self::VonNeumann(Polynomial::new(totals)),
            None => Self::Any(Tables::new(transitions)),
        }
    }

    #[inline(always)]
    fn lives<V: Vector>(&self, alive: Rows<V>) -> Rows<V> {
        self.after(alive, 1)
    }

    /// Each form has a loop of its own, in which the rows stay in registers.
    #[inline(always)]
    fn after<V: Vector>(&self, mut rows: Rows<V>, generations: u32) -> Rows<V> {
        macro_rules! repeat {
            ($step:expr) => {
                for _ in 0..generations {
                    rows = $step;
                }
            };
        }
        match self {
            Self::Conway => repeat!(adder::step::<V, MOORE>(rows, &Conway)),
            Self::Moore(polynomial) => repeat!(adder::step::<V, MOORE>(rows, polynomial)),
            Self::Hexagonal(polynomial) => repeat!(adder::step::<V, HEXAGONAL>(rows, polynomial)),
            Self::VonNeumann(polynomial) => repeat!(adder::step::<V, VON_NEUMANN>(rows, polynomial)),
            Self::Any(tables) => repeat!(tables.step(rows)),
        }
        rows
    }
}

/// B3/S23, hard-wired.
pub(crate) struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn planes(&self) -> usize {
        1
    }

    #[inline(always)]
    fn step<V: Vector>(&self, planes: &mut [Rows<V>], _: Parity, _: &mut Vec<Register>) {
        planes[0] = adder::step::<V, MOORE>(planes[0], self);
    }
}

/// Any two-state rule.
pub(crate) struct TwoState {
    /// For even and odd generations.
    pub(crate) cores: Box<[Core; 2]>,
    pub(crate) alternates: bool,
}

impl Stepper for TwoState {
    #[inline(always)]
    fn planes(&self) -> usize {
        1
    }

    #[inline(always)]
    fn steps<V: Vector>(&self, planes: &mut [Parts<V>], generations: u32, parity: Parity, _: &mut Workspace) {
        let mut rows = V::transpose(planes[0]);
        let (turns, at_once) = if self.alternates { (generations, 1) } else { (1, generations) };
        for done in 0..turns {
            rows = self.cores[usize::from(parity.after(done.into()).odd_generation)].after(rows, at_once);
        }
        planes[0] = V::transpose(rows);
    }
}
