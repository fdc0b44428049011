//! A pattern that is being advanced, for `run` and `bgolly`.

use lifeworks::{Document, Halt, Pattern, Resources, Universe};

use crate::failure::Failure;
use crate::numbers::grouped;
use crate::output::Destination;

/// A universe, and the rule and comments to save it with.
pub struct Job {
    pub universe: Universe,
    /// Holds no cells, so that the first pattern can be freed once an engine has loaded it.
    about: Document,
}

impl Job {
    pub fn new(start: Document, resources: Resources) -> Result<Self, Failure> {
        let builder = Universe::builder(start.pattern().clone(), start.rule().clone());
        let universe = builder.generation(start.generation().clone()).resources(resources).build()?;
        Ok(Self { universe, about: start.with_state(Pattern::default(), 0u8) })
    }

    pub fn document(&self) -> Document {
        self.about.clone().with_state(self.universe.pattern(), self.universe.generation().clone())
    }

    /// What to tell the user about a run that ended early, and perhaps was saved.
    pub fn halted(&self, halt: Halt, saved_to: Option<&Destination>) -> Failure {
        let saved = saved_to
            .and_then(Destination::path)
            .map(|path| format!(", which is saved in {}", path.display()));
        let reached = format!(
            "stopped at generation {}{}",
            grouped(self.universe.generation()),
            saved.unwrap_or_default()
        );
        match halt {
            Halt::Cancelled => Failure::Interrupted(reached),
            Halt::OutOfMemory => Failure::Limit(format!("{halt}; {reached}; allow more with --memory")),
            _ => Failure::Limit(format!("{halt}; {reached}; try --engine auto")),
        }
    }

    /// Ends the program's use of the job without freeing it: the system does that far more quickly.
    pub fn abandon(self) {
        std::mem::forget(self);
    }
}
