//! Whether a rule is a game of life, by Carter Bays' criteria.
//!
//! An [`Explorer`] runs random patterns for a while. Its [`Report`] is ready to show, and keeps what is proved
//! apart from what is only likely:
//!
//! ```
//! use lifeworks::explore::{Explorer, Verdict};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let report = Explorer::new().soups(20).explore(&"HighLife".parse()?)?;
//! assert_eq!(report.neighbors.verdict, Some(Verdict::Proved));
//! println!("{}", report.summary);
//! for section in report.sections() {
//!     println!("{}\n{}", section.heading, section.sentences.join(" "));
//!     for exhibit in &section.exhibits {
//!         println!("{}: {}", exhibit.label, exhibit.caption);
//!     }
//! }
//! # Ok(())
//! # }
//! ```

pub use lifeworks_explore::{
    Exhibit, ExploreError, Explorer, Report, Section, Table, Trial, Verdict, comparison, ranking, ranks,
};
