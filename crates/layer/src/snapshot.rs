//! The pattern at one generation.

use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigUint;

/// The pattern at one generation, with what a status line says about it.
#[derive(Clone)]
pub struct Snapshot {
    /// The cells.
    pub pattern: Pattern,
    /// When.
    pub generation: BigUint,
    /// How many cells.
    pub population: BigUint,
    /// Where they are.
    pub bounds: Option<Bounds>,
    /// The generations just before it, the latest first, if they were asked for.
    pub past: Vec<Pattern>,
    /// About what the cells take up in memory.
    pub(crate) bytes: u64,
}

impl Snapshot {
    pub(crate) fn new(pattern: Pattern, generation: BigUint, bytes: u64) -> Self {
        let (population, bounds) = (pattern.population(), pattern.bounds());
        Self { pattern, generation, population, bounds, past: Vec::new(), bytes }
    }
}
