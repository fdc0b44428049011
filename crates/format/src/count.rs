//! Counts of generations, as people type them.

use num_bigint::BigUint;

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
        true => "this count cannot go backwards; write 0 or more".to_owned(),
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
}
