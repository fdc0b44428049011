//! Whether a rule is a game of life. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! Carter Bays asks three things of a rule, and each can be known in a different way:
//!
//! | Criterion | Module | Method | Gives |
//! |---|---|---|---|
//! | A. All touching neighbours count alike | `judging` | Reads the transition function | Proof either way |
//! | B. A glider exists | `seeds`, `soups` | Runs small random patterns | Proof, if one turns up |
//! | | `barriers` | Looks at the edge of any pattern | For some rules, proof that none exists |
//! | C. Growth is bounded | `fills`, `soups` | Runs random fills of a torus, and soups | Only evidence |
//!
//! `explorer` shares out the time, and `judging` turns what was seen into the words of a [`Report`]. `ranking` puts
//! several reports in order.

mod barriers;
mod budget;
mod explorer;
mod fills;
mod judging;
mod ranking;
mod report;
mod seeds;
mod soups;

pub use explorer::{ExploreError, Explorer};
pub use ranking::{comparison, ranking, ranks};
pub use report::{Exhibit, Report, Section, Table, Trial, Verdict};
