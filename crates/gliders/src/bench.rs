//! The rule, the origin and the clock that one job works with.
//!
//! Places count from an even cell beside the pattern, and times from its generation, so both fit in 128 bits.

use std::num::NonZeroUsize;

use lifeworks_analysis::marks::{Unmarked, WALL, unmarked};
use lifeworks_engine::{Control, Engine, Prepared, Resources, Universe, default_memory};
use lifeworks_format::Document;
use lifeworks_pattern::Pattern;
use lifeworks_rule::transition::TransitionFunction;
use lifeworks_rule::{Parts, Rule, on_plane};
use num_bigint::BigInt;

use crate::body::Time;
use crate::error::{GliderError, Outcome, unsuitable};

/// A pattern may be 2 to this power across, which leaves room to multiply a place by two periods.
const MAX_SIDE_BITS: u64 = 80;

pub(crate) struct Bench {
    /// On the plane, and without marks.
    pub(crate) rule: Rule,
    /// The live cells at time 0.
    pub(crate) start: Pattern,
    pub(crate) origin: (BigInt, BigInt),
    pub(crate) is_bounded: bool,
    pub(crate) control: Control,
    generation: BigInt,
    prepared: Prepared,
    resources: Resources,
}

fn without_marks(document: &Document) -> Outcome<(Pattern, Rule)> {
    match unmarked(document) {
        Unmarked::Same => Ok((document.pattern().clone(), on_plane(document.rule()))),
        Unmarked::LiveCells(live) => Ok((live.pattern().clone(), on_plane(live.rule()))),
        Unmarked::Walled => {
            unsuitable(format!("the pattern has walls (state {WALL}), which ships cannot be followed among"))
        }
    }
}

impl Bench {
    pub(crate) fn new(document: &Document, control: &Control) -> Outcome<Self> {
        Universe::new(document.pattern().clone(), document.rule().clone())?;
        let (pattern, rule) = without_marks(document)?;
        let bounds = pattern.bounds();
        if bounds.as_ref().is_some_and(|bounds| bounds.width().max(bounds.height()).bits() > MAX_SIDE_BITS) {
            return Err(GliderError::TooLarge(format!(
                "ships are followed only in a pattern up to 2^{MAX_SIDE_BITS} cells across; crop it first"
            )));
        }
        let even = |at: &BigInt| at >> 1u8 << 1u8;
        let origin = bounds.map_or_else(Default::default, |bounds| (even(bounds.left()), even(bounds.top())));
        Ok(Self {
            start: pattern.translated(-&origin.0, -&origin.1),
            origin,
            is_bounded: Parts::of(document.rule()).grid.is_bounded(),
            control: control.clone(),
            generation: document.generation().clone().into(),
            prepared: Prepared::new(&rule),
            resources: Resources::new()
                .engine(Engine::Tiles)
                .threads(NonZeroUsize::MIN)
                .memory(default_memory()),
            rule,
        })
    }

    /// For the jobs in which ships come from afar.
    pub(crate) fn on_open_plane(document: &Document, control: &Control) -> Outcome<Self> {
        if Parts::of(document.rule()).grid.is_bounded() {
            let plane = on_plane(document.rule());
            return unsuitable(format!("this needs an unbounded grid; give --rule {plane}"));
        }
        Self::new(document, control)
    }

    pub(crate) fn transition(&self) -> &TransitionFunction {
        Parts::of(&self.rule).transition
    }

    pub(crate) fn check(&self) -> Outcome<()> {
        Ok(lifeworks_engine::check(&self.control)?)
    }

    pub(crate) fn is_odd(&self, time: Time) -> bool {
        self.generation.bit(0) != (time & 1 == 1)
    }

    /// The generation at a time, which may come before 0.
    pub(crate) fn generation(&self, time: Time) -> BigInt {
        &self.generation + time
    }

    /// The cells where they are in the pattern as it was given.
    pub(crate) fn in_place(&self, cells: &Pattern) -> Pattern {
        cells.translated(self.origin.0.clone(), self.origin.1.clone())
    }

    pub(crate) fn document(&self, cells: &Pattern, time: Time) -> Document {
        Document::new(Pattern::default(), self.rule.clone()).with_state(cells.clone(), self.is_odd(time))
    }

    pub(crate) fn run(&self, cells: Pattern, time: Time) -> Outcome<Run<'_>> {
        let builder = self.prepared.builder(cells).generation(self.is_odd(time)).resources(self.resources);
        Ok(Run { bench: self, universe: builder.build()?, time })
    }
}

/// Some cells on their way through time.
pub(crate) struct Run<'a> {
    bench: &'a Bench,
    pub(crate) universe: Universe,
    time: Time,
}

impl Run<'_> {
    /// Times that have passed change nothing.
    pub(crate) fn advance_to(&mut self, time: Time) -> Outcome<()> {
        self.universe.advance_with((time - self.time).max(0).unsigned_abs(), &self.bench.control)?;
        self.time = self.time.max(time);
        Ok(())
    }

    pub(crate) fn cells_at(&mut self, time: Time) -> Outcome<Pattern> {
        self.advance_to(time).map(|()| self.universe.pattern())
    }
}
