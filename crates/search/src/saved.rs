//! The state from which a search resumes.

use serde::{Deserialize, Serialize};

/// The state from which a search resumes. It holds its own version and checksum, and knows which search it is of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    version: u32,
}
