//! Random soups, and what they leave. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Census`] is a rule, a symmetry and a seed, which between them number an endless list of soups. Running a
//! range of those gives a [`Tally`]. That is a pure function: no limit is a time, a sample is one of the
//! lowest-numbered soups, and so tallies merge into exactly what one run would have given.
//!
//! A `worker` tries each soup in the `soup_runner`, which is quick but knows only the commonest rules and endings, and
//! otherwise leaves it to `lifeworks_analysis::ash`.

mod census;
mod checksum;
mod codes;
#[cfg(feature = "sqlite")]
pub mod database;
mod export;
mod given;
mod longest;
mod ranges;
mod soup_runner;
mod survey;
mod tally;
mod text;
mod worker;

pub use census::{Census, CensusError, MAX_SOUPS, soups_at_hand};
pub use export::{write_csv, write_haul};
pub use lifeworks_analysis::ash::{Outcome, Specimen};
pub use lifeworks_format::hashsoup::{Symmetry, UnknownSymmetry};
pub use ranges::Ranges;
pub use survey::{Event, survey};
pub use tally::{Contents, Count, LongLived, OUTCOMES, Tally, contents, tally_of};
