//! Rules, rule files and grids. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A [`Rule`] is a canonical spelling, a [`transition::TransitionFunction`] that says what each cell becomes,
//! and a [`grid::Grid`] that says how the edges are joined. The function is written to be plainly right, one
//! cell at a time; making it fast is the kernel crate's job.
//!
//! The methods of [`Rule`] are re-exported to users. What only the other crates need is in [`Parts`]. They
//! ask it questions, such as which states are alive, and never match on its kind.

mod describe;
mod error;
mod file;
pub mod grid;
mod isometry;
mod names;
mod neighbours;
mod notation;
pub mod peers;
mod rule;
pub mod transition;

pub use error::RuleError;
pub use file::{rule_file_has_transitions, rule_file_name};
pub use isometry::{Isometry, isometries};
pub use names::well_known_names;
pub use neighbours::{Totals, Treatment};
pub use notation::range::RuleRange;
pub use rule::{NoFiles, Parts, Rule, RuleFiles, Shape, on_plane, parse_with, reversed, spelling_note};
