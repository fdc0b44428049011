//! While HashLife runs, it is asked now and then whether the pattern has glider streams that pass each other. If so it
//! goes on as StreamLife, for as long as that is quicker.

use super::plan::Progress;
use crate::control::Deadline;
use crate::hashlife::HashLife;

/// Times are in HashLife's own seconds. Asking takes about as long as two steps from a cold start.
const FIRST_REVIEW: f64 = 0.05;
const FIRST_REVIEW_PER_NODE: f64 = 24e-6;
/// Each review waits until the time is this many times as long. StreamLife needs less to show its pace.
const WAIT: f64 = 6.0;
const WAIT_FOR_STREAMLIFE: f64 = 3.0;

pub(super) struct Streams {
    next_review: f64,
    /// The pace at which it changed to StreamLife.
    pace_without: Option<f64>,
}

impl Streams {
    pub(super) fn new(nodes: f64) -> Self {
        Self { next_review: FIRST_REVIEW.max(nodes * FIRST_REVIEW_PER_NODE), pace_without: None }
    }

    /// Whether StreamLife has proved the slower, so that the cells should be loaded again.
    pub(super) fn review(
        &mut self,
        hashlife: &mut HashLife,
        progress: Progress,
        remaining: f64,
        deadline: Deadline,
    ) -> bool {
        if progress.seconds < self.next_review {
            return false;
        }
        self.next_review = WAIT * progress.seconds;
        if self.pace_without.is_none()
            && remaining > 2.0 * progress.generations
            && hashlife.has_passing_streams(deadline.for_trial())
            && hashlife.start_streaming().is_ok()
        {
            (self.pace_without, self.next_review) =
                (Some(progress.pace), WAIT_FOR_STREAMLIFE * progress.seconds);
            return false;
        }
        self.pace_without.take_if(|without| progress.pace > *without).is_some()
    }

    /// For a HashLife that has been loaded anew, whose seconds start from 0.
    pub(super) fn restart(&mut self) {
        self.pace_without = None;
    }
}
