//! What a pattern is, and what becomes of it. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! [`Identifier`] runs the pattern for twice as long again and again, and meanwhile tries four things:
//!
//! | Module | Looks for | Verdict |
//! |---|---|---|
//! | `recurrence` | The whole pattern coming back | Still life, oscillator or spaceship, perhaps after a while |
//! | `settling` | Periodic objects that can never meet | Dies or settles |
//! | `emission` | A core that comes back with more around it | Gun, puffer or stretcher |
//! | `growth` | A power law in the population | Grows |
//!
//! Large things stay in the engines. Small ones are lists of `cells`, which the `lab` runs alone to find their
//! `orbit`. `names` then says what it is called. For a census, `ash` puts the same parts together in a way that never looks at a clock.

mod allowance;
mod apgcode;
pub mod ash;
mod catalog;
mod cells;
mod description;
mod details;
mod emission;
mod geometry;
mod growth;
mod identifier;
mod identity;
mod inquiry;
mod lab;
pub mod marks;
mod names;
mod orbit;
mod recurrence;
mod report;
mod separation;
mod settling;
mod speed;
mod splitting;
mod statistics;
mod words;

pub use apgcode::apgcode;
pub use catalog::{Entry, catalog, is_described_by, suggestion};
pub use description::{Description, Detail};
pub use identifier::{Identifier, IdentifyError, with_names};
pub use identity::{Certainty, Growth, Identity, Kind, Object, Sighting};
pub use names::{NAME_RECORD_VERSION, Names, name_record};
pub use report::IdentityReport;
pub use speed::Speed;
pub use splitting::{Part, SplitError, parts, split};
pub use statistics::Statistics;
pub use words::{shortfall, summary};
