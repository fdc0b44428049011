//! Numbers as people like to read them.

use std::fmt::Display;

use num_bigint::BigUint;

/// `1,103`
pub fn grouped(number: impl Display) -> String {
    with_commas(&number.to_string())
}

fn with_commas(text: &str) -> String {
    let digits = text.trim_start_matches('-');
    let mut result = text[..text.len() - digits.len()].to_owned();
    for (at, digit) in digits.chars().enumerate() {
        result.extend((at > 0 && (digits.len() - at).is_multiple_of(3)).then_some(','));
        result.push(digit);
    }
    result
}

/// `1,103`, or `1.26e30` where the digits would not fit.
pub fn brief(number: &BigUint) -> String {
    let digits = number.to_string();
    if digits.len() <= 15 {
        grouped(digits)
    } else {
        format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
    }
}

/// `1 cell`, `2 loaves` or `3 × xs9_31ego`.
pub fn counted(number: impl Display, noun: impl Display) -> String {
    let (number, noun) = (grouped(number), noun.to_string());
    let is_word = noun.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
    let is_plain = is_word && ![" with ", " on ", " in ", " by "].iter().any(|joint| noun.contains(joint));
    match noun.strip_suffix("loaf") {
        _ if number == "1" && is_word => format!("1 {noun}"),
        _ if !is_plain || noun.ends_with(['s', 'x', 'y', 'h']) || noun.ends_with(char::is_uppercase) => {
            format!("{number} × {noun}")
        }
        Some(stem) => format!("{number} {stem}loaves"),
        _ => format!("{number} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, -123_456, -1_234_567].map(grouped),
            ["0", "999", "1,000", "-123,456", "-1,234,567"]
        );
    }

    #[test]
    fn only_plain_nouns_take_a_plural() {
        let nouns = ["block", "loaf", "tub with tail", "cross", "xs9_31ego"];
        assert_eq!(
            nouns.map(|noun| counted(2, noun)),
            ["2 blocks", "2 loaves", "2 × tub with tail", "2 × cross", "2 × xs9_31ego"]
        );
    }
}
