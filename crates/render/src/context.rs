//! What pictures and plots have in common: a pattern to run, the resources to run it with, and what can go wrong.

use std::io;
use std::time::Duration;

use lifeworks_analysis::{Identifier, IdentifyError, Identity, Kind};
use lifeworks_engine::{Control, Halt, Resources, SetupError, Universe, default_memory};
use lifeworks_format::Document;
use lifeworks_format::numbers::grouped;
use lifeworks_pattern::Bounds;
use lifeworks_pattern::areas::joined;
use num_bigint::BigUint;

/// Defaults follow from what a pattern is, but are not worth waiting long for.
const GLANCE: (u64, Duration) = (1 << 16, Duration::from_secs(3));
/// Generations for a pattern that gives no hint.
const USUAL_RUN: u32 = 1000;
/// Like the program itself, this much is not counted, so that a picture of the usual size fits under any limit.
const UNCOUNTED_BYTES: u64 = 8 << 20;

/// Why a picture or a plot was not made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The cells are too large, or too many, for the limits on a picture's size.
    #[error("the picture would be {0}")]
    TooLarge(String),
    /// There are more frames, panels or samples than the limit.
    #[error("there would be {0}")]
    TooLong(String),
    /// The pixels or the samples would not fit in the memory that is allowed.
    #[error("{0}")]
    TooLittleMemory(String),
    /// The settings do not go together.
    #[error("{0}")]
    Unsuitable(String),
    /// The pattern does not go with its rule.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The run ended early.
    #[error(transparent)]
    Halted(#[from] Halt),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub(crate) document: Document,
    pub(crate) resources: Resources,
}

impl Context {
    pub(crate) fn new(document: &Document) -> Self {
        Self { document: document.clone(), resources: Resources::new() }
    }

    pub(crate) fn universe(&self) -> Result<Universe, SetupError> {
        let builder = Universe::builder(self.document.pattern().clone(), self.document.rule().clone());
        builder.resources(self.resources).generation(self.document.generation().clone()).build()
    }

    /// A universe in the memory that is left once `what` has taken so many bytes.
    pub(crate) fn universe_beside(&self, what: &str, bytes: u64) -> Result<Universe, PictureError> {
        if bytes <= UNCOUNTED_BYTES {
            return Ok(self.universe()?);
        }
        let allowed = self.resources.memory.unwrap_or_else(default_memory);
        let Some(left) = allowed.checked_sub(bytes - UNCOUNTED_BYTES) else {
            let [needed, allowed] = [bytes, allowed].map(|bytes| grouped(bytes.div_ceil(1 << 20)));
            let cause =
                format!("{what} would take about {needed} MiB of memory, and the limit is {allowed} MiB");
            return Err(PictureError::TooLittleMemory(cause));
        };
        // Even a tiny pattern needs some room.
        let resources = self.resources.memory(left.max(allowed.min(UNCOUNTED_BYTES)));
        Ok(Self { resources, ..self.clone() }.universe()?)
    }

    /// The same with the pattern where a universe has got to.
    pub(crate) fn at(&self, universe: &Universe) -> Self {
        Self {
            document: self.document.clone().with_state(universe.pattern(), universe.generation().clone()),
            ..self.clone()
        }
    }

    pub(crate) fn later(&self, generations: &BigUint, control: &Control) -> Result<Self, PictureError> {
        let mut universe = self.universe()?;
        universe.advance_with(generations.clone(), control)?;
        Ok(self.at(&universe))
    }

    pub(crate) fn glance(&self, control: &Control) -> Result<Identity, PictureError> {
        self.identify(GLANCE.0, control)
    }

    /// How many generations tell its story: a little more than its lifespan, or a few periods.
    pub(crate) fn natural_run(&self, control: &Control) -> Result<BigUint, PictureError> {
        let identity = self.glance(control)?;
        Ok(match (identity.kind, identity.lifespan, identity.period) {
            (_, Some(end), _) => (end - self.document.generation()) * 9u8 / 8u8 + 10u8,
            (Kind::Gun | Kind::Puffer, _, Some(period)) => period * 10u8,
            (_, _, Some(period)) => (period * 3u8).max(12u8.into()),
            _ => USUAL_RUN.into(),
        })
    }

    /// The rectangle around those of its parts that are of a chosen kind.
    pub(crate) fn area_of(
        &self,
        is_chosen: impl Fn(Kind) -> bool,
        control: &Control,
    ) -> Result<Option<Bounds>, PictureError> {
        let chosen = self.identify(0, control)?.scene.into_iter().filter(|seen| is_chosen(seen.object.kind));
        Ok(chosen.map(|seen| seen.bounds).reduce(|all, bounds| joined(&all, &bounds)))
    }

    fn identify(&self, generations: u64, control: &Control) -> Result<Identity, PictureError> {
        let identifier =
            Identifier::new().max_generations(generations).timeout(GLANCE.1).resources(self.resources);
        identifier.identify_with(&self.document, control).map_err(|error| match error {
            IdentifyError::Setup(error) => error.into(),
            _ => Halt::Cancelled.into(),
        })
    }
}
