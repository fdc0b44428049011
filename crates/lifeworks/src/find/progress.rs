//! What a search tells of itself while it runs.

use std::fmt;

use lifeworks_format::numbers::{counted, grouped};

/// Something to show.
pub enum News {
    /// How far it has got.
    Progress(Progress),
    /// A sentence about its checkpoint.
    Note(String),
}

/// How far a search has got. It displays as a short line.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// A rough guess at the share that is done, where there is one.
    pub fraction: Option<f64>,
    /// How many of some unit of work are done.
    pub steps: (u64, &'static str),
    /// The finds so far.
    pub found: usize,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(fraction) = self.fraction {
            write!(f, "about {:.1}%, ", 100.0 * fraction)?;
        }
        write!(f, "{}, {} found", counted(self.steps.0, self.steps.1), grouped(self.found))
    }
}
