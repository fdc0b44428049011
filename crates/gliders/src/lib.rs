//! Ships, their past, and what conduits do with them. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! A pattern is split into a `scene`. Whatever is periodic in it becomes a `body`, whose cells are known at any time,
//! past or future, without running anything. That holds until its first `meeting` with another body.
//!
//! | Job | Method |
//! |---|---|
//! | [`ships`] | Measures the `course` of each body that moves, and looks for meetings both ways in time |
//! | [`rewind`] | Takes each body at an earlier time |
//! | [`conduit`] | Runs the input through the mechanism until only bodies are left, and then again with others behind it |

mod bench;
mod body;
mod conduit;
mod course;
mod error;
mod json;
mod meeting;
mod rewinding;
mod scene;
mod ships;
pub mod words;

pub use conduit::{Conduit, ConduitOptions, Output, Signal, conduit};
pub use error::GliderError;
pub use rewinding::{Rewound, rewind};
pub use ships::{Ship, ShipList, ships};
