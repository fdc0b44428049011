//! What only Lifeworks' own front ends need. It is no part of the public API, and may change in any release.
//!
//! The command and Python depend on no crate below this one. A job that they share is written here or below, once. The
//! rest of this module lends them the few types and functions with which they read arguments and lay results out.

#[cfg(feature = "sqlite")]
mod census_store;
#[cfg(feature = "fs")]
mod checkpoint;
pub mod chores;
mod given_soups;
#[cfg(feature = "fs")]
mod video;

#[cfg(feature = "fs")]
pub use checkpoint::{Checkpoint, CheckpointError};
pub use lifeworks_analysis::{Description, Detail, IdentityReport, shortfall};
pub use lifeworks_circuit::view as circuit_view;
pub use lifeworks_gliders::words as glider_words;

/// Searching the entries, each in a line, and the name that was probably meant.
pub mod catalog {
    pub use lifeworks_analysis::{is_described_by, suggestion, summary};
}

/// A census under way, and the forms in which its tally is shown.
pub mod census {
    pub use lifeworks_analysis::ash::Classifier;
    pub use lifeworks_census::{MAX_SOUPS, OUTCOMES, Ranges, soups_at_hand, write_csv, write_haul};
    pub use lifeworks_format::density::Density;
    pub use lifeworks_format::hashsoup::GIVEN;
    pub use lifeworks_rule::peers::lifelib_name;

    #[cfg(feature = "sqlite")]
    pub use super::census_store::{CensusStore, StoreError};
    pub use super::given_soups::read_census;
}

/// Cells and charts, for a front end that draws them itself; animations and videos.
pub mod drawing {
    pub use lifeworks_pattern::raster::{Window, sample};
    pub use lifeworks_render::chart::{Axis, Chart, Panel};
    pub use lifeworks_render::{Animation, Comparison, Ink, Palette};

    #[cfg(feature = "fs")]
    pub use super::video::{VideoFormat, write_video};
}

/// Streams that are not opened by a [`Reader`](crate::Reader) or saved by [`save`](crate::save).
pub mod files {
    pub use lifeworks_format::about::with_name;
    pub use lifeworks_format::read::{named, plain_text};
    pub use lifeworks_format::write::gzipped;

    pub use crate::reader::{keeping_position, with_rule_text};
}

/// Searches as requests and reports in JSON, their progress and their parts.
pub mod find {
    pub use crate::find::internal::*;
}

/// One pattern through time, for a front end that plays it.
pub mod layer {
    pub use lifeworks_layer::{
        Driver, Layer, LayerError, Pace, Snapshot, Threads, Trouble, Workspace, work_for,
    };
}

/// More names for patterns, from folders and zip files.
pub mod names {
    pub use lifeworks_analysis::{Names, with_names};

    #[cfg(feature = "fs")]
    pub use crate::learning::{LearnError, Learnt, NameLearner};
}

/// Numbers as people type them and like to read them, and as JSON has them.
pub mod numbers {
    pub use lifeworks_format::count::generations;
    pub use lifeworks_format::numbers::{brief, counted, grouped};
    pub use lifeworks_render::bounds_json;
}

/// What patterns and rules are made of, and what there is to say of how a rule was spelled.
pub mod parts {
    pub use lifeworks_pattern::frame::Frame;
    pub use lifeworks_rule::peers::bgolly_steps_singly;
    pub use lifeworks_rule::{Parts, Shape, on_plane, spelling_note};
}

/// The questions of the quiz.
pub mod quiz {
    pub use lifeworks_classroom::quiz::{Level, Question, Quiz};
}

/// The homework check in words, in colour and for a whole class.
pub mod classroom {
    pub use lifeworks_classroom::{class, drawing, report};
}
