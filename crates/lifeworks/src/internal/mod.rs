//! What only Lifeworks' own front ends need. It is no part of the public API, and may change in any release.

#[cfg(feature = "sqlite")]
mod census_store;
mod checkpoint;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use lifeworks_analysis::{Description, Detail, IdentityReport, shortfall};

/// A census under way, and the forms in which its tally is shown.
pub mod census {
    pub use lifeworks_analysis::ash::Classifier;
    pub use lifeworks_census::{MAX_SOUPS, OUTCOMES, Ranges, write_csv, write_haul};

    #[cfg(feature = "sqlite")]
    pub use super::census_store::{CensusStore, StoreError};
}

/// Numbers as people type them and like to read them.
pub mod numbers {
    pub use lifeworks_format::count::generations;
    pub use lifeworks_format::numbers::{brief, counted, grouped};
}

/// The homework check in words, in colour and for a whole class.
pub mod classroom {
    pub use lifeworks_classroom::{class, drawing, report};
}
