//! The small jobs on patterns that a shell needs. Each keeps the rule, the generation and the comments.

mod combining;
mod comparing;
mod finding;
mod moving;
mod objects;
mod orientation;
pub(crate) mod torus;

pub use combining::{Mode, combined};
pub use comparing::{Change, Comparison, Ignored, Mismatch, compare};
pub use finding::{copies, replaced};
pub use moving::{derived, shifted, turned};
pub use objects::{Found, objects};
pub use orientation::Turning;

pub use crate::search::Copies;
use crate::{SearchError, TooLarge};

/// A chore fails in the same ways as a question about ships does.
pub type ChoreError = lifeworks_gliders::GliderError;

fn too_many_cells(error: TooLarge) -> ChoreError {
    ChoreError::TooLarge(format!("{error}, and on this grid its cells must be taken one by one"))
}

/// For the errors of [`Copies`].
pub fn failed_search(error: SearchError) -> ChoreError {
    match error {
        SearchError::EmptyTarget => ChoreError::Unsuitable(error.to_string()),
        SearchError::Halted(halt) => halt.into(),
        SearchError::TooLarge(_) | SearchError::TooMuch(_) => ChoreError::TooLarge(error.to_string()),
    }
}
