//! What only Lifeworks' own front ends need. It is no part of the public API, and may change in any release.

#[cfg(feature = "sqlite")]
mod census_store;
mod checkpoint;

#[cfg(feature = "sqlite")]
pub use census_store::{CensusStore, StoreError};
pub use checkpoint::{Checkpoint, CheckpointError};
pub use lifeworks_analysis::{Description, Detail, IdentityReport, shortfall};

/// The homework check in words, in colour and for a whole class.
pub mod classroom {
    pub use lifeworks_classroom::{class, drawing, report};
}
