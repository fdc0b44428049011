//! The public face of identification: its budget, and its errors.

use std::time::Duration;

use lifeworks_engine::{Control, Resources, SetupError, Universe};
use lifeworks_format::Document;
use web_time::Instant;

use crate::details::Details;
use crate::identity::{Certainty, Identity};
use crate::inquiry::inquire;
use crate::lab::{Lab, Moment};
use crate::marks::{Unmarked, unmarked};
use crate::names::Names;

/// Times count in 64 bits, with room to spare.
const MOST_GENERATIONS: u64 = 1 << 60;
/// A proof takes some hundred periods.
const LONGEST_HINT: u64 = 1 << 50;

/// Says what patterns are and what becomes of them, within a budget.
#[derive(Clone, Debug)]
#[must_use]
pub struct Identifier {
    max_generations: u64,
    timeout: Duration,
    resources: Resources,
    names: Names,
    period: Option<u64>,
}

/// Why there is no answer. A budget that runs out is no error: [`Identity::cut_short`] then says so.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdentifyError {
    /// The pattern does not go with its rule.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// [`Control::cancel`] was called.
    #[error("interrupted")]
    Cancelled,
}

/// An identifier that knows these names besides the built-in ones, which come first.
pub fn with_names(identifier: Identifier, names: Names) -> Identifier {
    Identifier { names, ..identifier }
}

impl Default for Identifier {
    fn default() -> Self {
        Self {
            max_generations: 1 << 24,
            timeout: Duration::from_secs(20),
            resources: Resources::new(),
            names: Names::default(),
            period: None,
        }
    }
}

impl Identifier {
    /// One with the default budget: 2^24 generations and 20 seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// How far a pattern is followed. Testing an answer may look a little further.
    pub fn max_generations(self, generations: u64) -> Self {
        Self { max_generations: generations.min(MOST_GENERATIONS), ..self }
    }

    /// The time allowed for each pattern. The details of an answer may take a quarter as long again.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The engine, the threads and the memory to use. Small parts of a pattern always run on tiles.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// A period to try first: that of an oscillator or a spaceship, a gun or a puffer. A wrong one only costs time.
    pub fn period(self, period: u64) -> Self {
        Self { period: Some(period).filter(|period| (1..=LONGEST_HINT).contains(period)), ..self }
    }

    /// Identifies a pattern.
    pub fn identify(&self, document: &Document) -> Result<Identity, IdentifyError> {
        self.identify_with(document, &Control::new())
    }

    /// The same, unless `control` is cancelled first. The timeout takes the place of its deadline.
    pub fn identify_with(&self, document: &Document, control: &Control) -> Result<Identity, IdentifyError> {
        let Unmarked::LiveCells(live) = unmarked(document) else {
            return Ok(self.examine(document, control)?.identity);
        };
        let started = Instant::now();
        let live = self.clone().timeout(self.timeout / 2).examine(&live, control)?.identity;
        let doubt = if live.certainty == Certainty::Proved { "" } else { " (observed)" };
        let time_left = self.timeout.saturating_sub(started.elapsed());
        let whole = self.clone().timeout(time_left).examine(document, control)?.identity;
        Ok(Identity { live_cells: Some(format!("{live}{doubt}")), ..whole })
    }

    pub(crate) fn examine(&self, document: &Document, control: &Control) -> Result<Details, IdentifyError> {
        Universe::builder(document.pattern().clone(), document.rule().clone())
            .resources(self.resources)
            .build()?;
        let within = |time: Duration| {
            Instant::now()
                .checked_add(time)
                .map_or_else(|| control.clone(), |end| control.clone().with_deadline(end))
        };
        let mut lab = Lab::new(document.rule(), within(self.timeout), self.resources);
        let homeward = lab.homeward(document.pattern());
        let pattern = document.pattern().translated(homeward.0.clone(), homeward.1.clone());
        let start = Moment { pattern, time: document.generation().bit(0).into() };

        let outcome = inquire(&start, self.max_generations, self.period, &mut lab);
        // The details of an answer get time of their own, so that a late verdict is not left bare.
        lab.control = within(self.timeout / 4);
        let details = Details::new(document, start, homeward, lab, &self.names).of(outcome);
        if control.is_cancelled() { Err(IdentifyError::Cancelled) } else { Ok(details) }
    }
}
