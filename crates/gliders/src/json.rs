//! How the reports' fields are serialised. Whole numbers are decimal strings, since they can be large.

use std::fmt::Display;

use lifeworks_pattern::Bounds;
use serde::Serializer;

pub(crate) fn decimal<S: Serializer>(number: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

pub(crate) fn optional<S: Serializer>(
    number: &Option<impl Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => decimal(number, serializer),
        None => serializer.serialize_none(),
    }
}

pub(crate) fn decimals<S: Serializer>(numbers: &[u64], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(numbers.iter().map(u64::to_string))
}

pub(crate) fn rectangle<S: Serializer>(bounds: &Bounds, serializer: S) -> Result<S::Ok, S::Error> {
    let sides: [&dyn Display; 4] = [bounds.left(), bounds.top(), bounds.width(), bounds.height()];
    serializer.collect_map(["left", "top", "width", "height"].into_iter().zip(sides.map(ToString::to_string)))
}
