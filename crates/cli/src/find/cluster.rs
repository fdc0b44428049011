//! Running the parts of a search on a Dask cluster.

use std::cell::Cell;
use std::time::Instant;

use lifeworks::find::{Finder, Findings};
use lifeworks::internal::find::{DEFAULT_PARTS, Parts, request};
use lifeworks::{Control, Halt};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::relay;

pub fn find(
    address: &str,
    finder: Finder,
    count: Option<u32>,
    control: &Control,
    deadline: Option<Instant>,
) -> Result<Findings, Failure> {
    let (search, count) = (request(&finder), count.unwrap_or(DEFAULT_PARTS));
    let mut parts = Parts::new(finder, count)?;
    let request = json!({"scheduler": address, "search": search, "count": count, "parts": parts.missing()});
    let is_settled = Cell::new(parts.missing().is_empty());
    let goes_on =
        || !is_settled.get() && !control.is_cancelled() && deadline.is_none_or(|end| Instant::now() < end);
    let take = |text: &str| {
        let part = serde_json::from_str::<(u32, Value)>(text);
        if !part.is_ok_and(|(number, findings)| parts.add(number, &findings)) {
            return Err(Failure::Limit("a worker sent something other than findings".to_owned()));
        }
        is_settled.set(parts.missing().is_empty());
        Ok(())
    };
    let resuming = "with --checkpoint, the same command resumes";
    let asked = if is_settled.get() { Ok(()) } else { relay::ask(request, resuming, goes_on, take) };
    // This also saves the checkpoint, which a failure must not lose.
    let findings = parts.findings(if control.is_cancelled() { Halt::Cancelled } else { Halt::Deadline });
    asked.map(|()| findings)
}
