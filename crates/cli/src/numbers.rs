//! Numbers as people type them and like to read them.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;
use std::time::Duration;

pub use lifeworks::internal::numbers::{brief, counted, generations, grouped};
use lifeworks::{BigInt, BigUint, Bounds};

const NOT_ZERO: &str = "it must be at least 1";

/// Every whole number is written as a number of generations is.
fn whole(text: &str) -> Result<BigUint, String> {
    if text.trim().starts_with('-') { Err("it cannot be negative".to_owned()) } else { generations(text) }
}

/// A whole number that fits an unsigned type, which may be one without 0.
pub fn count<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, String> {
    whole(text)?.to_string().parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::Zero => NOT_ZERO.to_owned(),
        _ => format!("it is too large: the limit is {}", grouped(u64::MAX >> (64 - 8 * size_of::<T>()))),
    })
}

/// A whole number, perhaps after a sign.
pub fn signed(text: &str) -> Result<BigInt, String> {
    match text.trim().strip_prefix('-') {
        Some(flag) if flag.starts_with('-') => Err("it needs a number, such as 1000".to_owned()),
        Some(magnitude) => generations(magnitude).map(|count| -BigInt::from(count)),
        None => generations(text.trim().trim_start_matches('+')).map(BigInt::from),
    }
}

/// `X,Y`, each a [`signed`] number without commas.
pub fn pair(text: &str) -> Result<(BigInt, BigInt), String> {
    let both = text.split_once(',').filter(|(_, y)| !y.contains(','));
    both.and_then(|(x, y)| signed(x).ok().zip(signed(y).ok()))
        .ok_or_else(|| "write x and y, as in 20,-5".to_owned())
}

pub fn positive_generations(text: &str) -> Result<BigUint, String> {
    Some(whole(text)?).filter(|number| *number != BigUint::ZERO).ok_or_else(|| NOT_ZERO.to_owned())
}

/// A number, and the letters after it in lower case.
fn with_unit(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim().parse().ok().filter(|&number| number > 0.0)?, unit.trim().to_ascii_lowercase()))
}

/// `500M`, `4G` or `1.5GiB`, in powers of 1024.
pub fn memory(text: &str) -> Result<u64, String> {
    let bytes = with_unit(text).and_then(|(number, unit)| {
        let power = ["", "k", "m", "g", "t"]
            .iter()
            .position(|prefix| unit.trim_end_matches('b').trim_end_matches('i') == *prefix)?;
        // A small bare number is surely meant in some larger unit.
        (power > 0 || number >= 1e6).then(|| (number * 1024f64.powi(power as i32)) as u64)
    });
    bytes.ok_or_else(|| "write a size with its unit, such as 500M or 4G".to_owned())
}

/// `90`, `500ms`, `90s`, `5m` or `2h`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = with_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "" | "s" => Some(number),
        "m" | "min" => Some(number * 60.0),
        "h" => Some(number * 3600.0),
        _ => None,
    });
    seconds
        .filter(|&seconds| seconds < 1e9)
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "write a time such as 30s, 5m or 2h".to_owned())
}

/// `19x19`, or `19` for a square.
pub fn size(text: &str) -> Result<(usize, usize), String> {
    let sides = text.split_once(['x', 'X', '×']).or_else(|| text.split_once(','));
    let (width, height) = sides.unwrap_or((text, text));
    let side = |text| signed(text).ok()?.try_into().ok();
    side(width).zip(side(height)).ok_or_else(|| "write the width and the height, as in 30x20".to_owned())
}

/// `LEFT,TOP,WIDTH,HEIGHT`, each written as a number of generations is, but without commas.
pub fn region(text: &str) -> Result<Bounds, String> {
    let unclear = || "write left, top, width and height, as in -20,-10,40,30".to_owned();
    let [left, top, width, height] = text.split(',').collect::<Vec<_>>()[..] else { return Err(unclear()) };
    let ((left, top), width, height) = (
        signed(left).ok().zip(signed(top).ok()).ok_or_else(unclear)?,
        positive_generations(width),
        positive_generations(height),
    );
    width
        .and_then(|width| Ok(Bounds::new(left, top, width, height?)))
        .map_err(|_| "the width and the height must be whole numbers from 1 up".to_owned())
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU32;

    use super::*;

    #[test]
    fn any_count_is_written_as_generations_are() {
        assert_eq!(
            ["1e3", "1,000", "2^10"].map(count::<NonZeroU32>).map(|n| n.unwrap().get()),
            [1000, 1000, 1024]
        );
        assert!(["0", "-1", "2^32", "1.5"].iter().all(|text| count::<NonZeroU32>(text).is_err()));
    }

    #[test]
    fn so_is_each_of_two_numbers() {
        assert_eq!(["1e3x2^4", "1,000x16", "1000, 16", " +1000 × 016"].map(size), [(1000, 16); 4].map(Ok));
        assert_eq!(pair("1e3, -2^4"), Ok((1000.into(), (-16).into())));
        assert!(["1", "1,000,5", "1,", "--1,2"].iter().all(|text| pair(text).is_err()));
    }

    #[test]
    fn memory_needs_a_unit() {
        assert_eq!(
            ["500M", "4g", "1.5GiB", "64 MB"].map(memory),
            [500 << 20, 4 << 30, 3 << 29, 64 << 20].map(Ok)
        );
        assert!(["500", "0M", "-1G", "4X", "nanG"].iter().all(|text| memory(text).is_err()));
    }
}
