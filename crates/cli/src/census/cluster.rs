//! Running soups on a Dask cluster.

use lifeworks::Control;
use lifeworks::census::{Census, Tally};
use lifeworks::internal::census::Ranges;
use serde_json::json;

use crate::failure::Failure;
use crate::relay;

/// Runs soups on the workers of the scheduler at `address`. `listener` gets each soup once, in parts of any size and order.
pub fn survey(
    address: &str,
    census: &Census,
    soups: &Ranges,
    control: &Control,
    mut listener: impl FnMut(&Tally) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if soups.is_empty() {
        return Ok(());
    }
    let request = json!({
        "scheduler": address,
        "rule": census.rule().to_string(),
        "symmetry": census.symmetry().to_string(),
        "seed": census.seed(),
        "ranges": soups.iter().map(|range| [range.start, range.end]).collect::<Vec<_>>(),
    });
    let take = |text: &str| {
        listener(&text.parse().map_err(|error| Failure::Limit(format!("a worker's tally: {error}")))?)
    };
    relay::ask(request, "with --db, the same command resumes", || !control.is_cancelled(), take)
}
