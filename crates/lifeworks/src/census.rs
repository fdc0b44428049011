//! Random soups, and what they leave.
//!
//! A [`Census`] numbers the same soups as apgsearch does. Ranges of them can be run anywhere, and merge exactly:
//!
//! ```
//! use lifeworks::census::{Census, Symmetry, Tally};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let census = Census::new(&"B3/S23".parse()?, Symmetry::default(), "alpha")?;
//! let mut tally = census.run(0..20);
//! let sent = census.run(20..50).to_string();
//! tally.merge(&sent.parse::<Tally>()?)?;
//! assert_eq!(tally, census.run(0..50));
//!
//! let (commonest, _) = tally.objects()[0];
//! assert!(census.specimen(commonest).is_some_and(|specimen| specimen.name.is_some()));
//! # Ok(())
//! # }
//! ```
//!
//! [`Symmetry::with_density`] makes the soups sparser or denser, and [`Census::of_patterns`] takes given ones, such as
//! those of [`Reader::read_all`](crate::Reader::read_all).
//!
//! A [`Ledger`] keeps a census in a SQLite file, and knows which soups are still to be run.

#[cfg(feature = "sqlite")]
pub use lifeworks_census::database::{Ledger, LedgerError};
pub use lifeworks_census::{
    Census, CensusError, LongLived, Outcome, Specimen, Symmetry, Tally, UnknownSymmetry,
};
