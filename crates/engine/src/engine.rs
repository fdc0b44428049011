//! What all engines have in common.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use lifeworks_kernel::Kernel;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Parts;
use lifeworks_rule::transition::Parity;
use num_bigint::{BigInt, BigUint};

use crate::control::{Deadline, Halt};
use crate::pool::ThreadPool;

/// A method of advancing a pattern. All give the same cells; they differ in speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Picks among the others by their measured speed, and changes its mind as the pattern changes.
    #[default]
    Auto,
    /// One cell at a time. Slow, and plainly right.
    Reference,
    /// Steps every cell that may change, many at once. Best for chaos.
    Tiles,
    /// Remembers what each square becomes. Best for regular patterns and long runs.
    HashLife,
    /// HashLife that keeps opposite glider streams apart. Best for machines built on such streams.
    StreamLife,
}

/// The name that `--engine` takes.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Reference => "reference",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::StreamLife => "streamlife",
        })
    }
}

/// What an engine is loaded with, besides the cells.
#[derive(Clone)]
pub(crate) struct Setting {
    pub(crate) kernel: Arc<Kernel>,
    pub(crate) pool: Arc<ThreadPool>,
    /// The most bytes that the engine's own storage may take.
    pub(crate) memory: u64,
    pub(crate) odd_generation: bool,
    /// See [`crate::restless`].
    pub(crate) is_restless: bool,
    /// See [`crate::reuse::keeping_results`].
    pub(crate) keeps_results: bool,
}

impl Setting {
    pub(crate) fn rule(&self) -> Parts<'_> {
        Parts::of(self.kernel.rule())
    }

    pub(crate) fn parity_at(&self, x: &BigInt, y: &BigInt) -> Parity {
        Parity { odd_generation: self.odd_generation, odd_x: x.bit(0), odd_y: y.bit(0) }
    }

    /// The point that an engine with 64-bit offsets counts from: the grid's corner, or on an endless side
    /// the given coordinate.
    pub(crate) fn origin(&self, left: &BigInt, top: &BigInt) -> (BigInt, BigInt) {
        let grid = self.rule().grid;
        let (x, y) = grid.corner();
        (
            grid.width.map_or_else(|| left.clone(), |_| x.into()),
            grid.height.map_or_else(|| top.clone(), |_| y.into()),
        )
    }
}

/// A pattern loaded into an engine.
pub(crate) trait Running: Send {
    /// The engine that is doing the work.
    fn engine(&self) -> Engine;

    /// Advances until `remaining` is 0, taking off what was done also when it fails.
    /// However near the deadline is, repeated calls make progress.
    fn advance(&mut self, remaining: &mut BigUint, deadline: Deadline) -> Result<(), Halt>;

    fn snapshot(&self) -> Pattern;

    /// Population and bounds.
    fn summary(&self) -> (BigUint, Option<Bounds>) {
        let pattern = self.snapshot();
        (pattern.population(), pattern.bounds())
    }

    /// The bytes in its HashLife tables, which unlike tiles grow to fill whatever they are allowed.
    fn table_bytes(&self) -> u64 {
        0
    }

    /// A limit for whatever it loads or enlarges from now on, in place of [`Setting::memory`].
    fn limit_memory(&mut self, _bytes: u64) {}

    /// What it knows that would also serve other cells under the same rule, if anything.
    fn into_results(self: Box<Self>) -> Option<Box<dyn Any + Send>> {
        None
    }
}
