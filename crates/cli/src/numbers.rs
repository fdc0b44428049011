//! Numbers as people type them and like to read them.

use std::time::Duration;

use lifeworks::{BigInt, BigUint, Bounds};
pub use lifeworks_analysis::{brief, counted, grouped};

/// A count of generations has at most this many bits.
const MAX_BITS: u64 = 100_001;

/// Digits, perhaps in groups of three.
fn digits(text: &str) -> Option<BigUint> {
    let mut groups = text.split([',', ' ', '\'', '\u{a0}', '\u{202f}']);
    let first = groups.next()?.replace('_', "");
    let rest: Vec<&str> = groups.collect();
    let all = first.clone() + &rest.concat();
    let grouped =
        rest.is_empty() || (1..=3).contains(&first.len()) && rest.iter().all(|group| group.len() == 3);
    (grouped && all.bytes().all(|c| c.is_ascii_digit())).then(|| all.parse().ok()).flatten()
}

/// `1000`, `1,000`, `1_000`, `1e9`, `2.5e6` or `2^100`.
pub fn generations(text: &str) -> Result<BigUint, String> {
    let text = text.trim().to_ascii_lowercase().replace("**", "^");
    let unclear = || match text.starts_with('-') {
        true => "a pattern cannot be run backwards".to_owned(),
        false => "write a whole number such as 1000, 1,000, 1e9 or 2^100".to_owned(),
    };
    let too_large = || "the limit is 2^100000".to_owned();
    let power = |base: BigUint, exponent: &str| {
        let exponent = digits(exponent.trim_start_matches('+')).ok_or_else(unclear)?;
        let small = u32::try_from(exponent)
            .ok()
            .filter(|&exponent| base.bits().saturating_sub(1) * u64::from(exponent) < MAX_BITS);
        small.map(|exponent| base.pow(exponent)).ok_or_else(too_large)
    };
    let number = if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base).ok_or_else(unclear)?, exponent)?
    } else if let Some((mantissa, exponent)) = text.split_once('e') {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let scaled =
            digits(&format!("{whole}{fraction}")).ok_or_else(unclear)? * power(10u8.into(), exponent)?;
        let divisor = BigUint::from(10u8).pow(fraction.len() as u32);
        (&scaled % &divisor == BigUint::ZERO).then(|| scaled / divisor).ok_or_else(unclear)?
    } else {
        digits(&text).ok_or_else(unclear)?
    };
    if number > BigUint::from(1u8) << (MAX_BITS - 1) { Err(too_large()) } else { Ok(number) }
}

pub fn positive_generations(text: &str) -> Result<BigUint, String> {
    Some(generations(text)?)
        .filter(|number| *number != BigUint::ZERO)
        .ok_or_else(|| "it must be at least 1".to_owned())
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

/// `90`, `90s`, `5m` or `2h`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = with_unit(text).and_then(|(number, unit)| match unit.as_str() {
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
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    width
        .trim()
        .parse()
        .ok()
        .zip(height.trim().parse().ok())
        .ok_or_else(|| "write the width and the height, as in 30x20".to_owned())
}

/// `LEFT,TOP,WIDTH,HEIGHT`, each written as a number of generations is, but without commas.
pub fn region(text: &str) -> Result<Bounds, String> {
    let unclear = || "write left, top, width and height, as in -20,-10,40,30".to_owned();
    let signed = |text: &str| {
        let size = BigInt::from(generations(text.trim().strip_prefix('-').unwrap_or(text)).ok()?);
        Some(if text.trim().starts_with('-') { -size } else { size })
    };
    let [left, top, width, height] = text.split(',').collect::<Vec<_>>()[..] else { return Err(unclear()) };
    let ((left, top), width, height) = (
        signed(left).zip(signed(top)).ok_or_else(unclear)?,
        positive_generations(width),
        positive_generations(height),
    );
    width
        .and_then(|width| Ok(Bounds::new(left, top, width, height?)))
        .map_err(|_| "the width and the height must be whole numbers from 1 up".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_are_read_in_every_form() {
        for text in ["1000", "1,000", "1_000", "1 000", "1e3", "1E+3", "0.1e4", "10^3", "10**3"] {
            assert_eq!(generations(text), Ok(1000u32.into()), "{text}");
        }
        assert_eq!(generations("2^100000").unwrap().bits(), 100_001);
    }

    #[test]
    fn unclear_generations_are_refused() {
        for text in [
            "",
            "-1",
            "1,5",
            "1.000",
            "1.5",
            "1.55e1",
            "1e",
            "2^",
            "2^-1",
            "ten",
            "2^100001",
            "9e99999999999",
        ] {
            assert!(generations(text).is_err(), "{text}");
        }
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
