//! Inputs or outputs that are the bits of a number.

use std::cmp::Ordering;

use num_bigint::BigUint;

use crate::Site;

/// Two or more inputs, or outputs, whose names are one stem followed by 0, 1, 2 and so on. Bit 0 is the lowest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    name: String,
    bits: Vec<usize>,
}

impl Number {
    /// The stem.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where its bits are among the inputs or outputs, lowest first.
    pub fn bits(&self) -> &[usize] {
        &self.bits
    }

    /// What it is when the inputs or outputs have these values.
    pub fn value(&self, values: &[bool]) -> BigUint {
        self.bits.iter().rev().fold(BigUint::ZERO, |higher, &bit| higher * 2u8 + u8::from(values[bit]))
    }
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// Alphabetical, but with `a2` before `a10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    (stem(a), a.len(), a).cmp(&(stem(b), b.len(), b))
}

pub fn among(sites: &[Site]) -> Vec<Number> {
    let number = |name: &str| {
        let count = sites.iter().filter(|site| stem(site.label()) == name).count();
        let bits = (0..count).map(|bit| format!("{name}{bit}"));
        let bits =
            bits.map(|label| sites.iter().position(|site| site.label() == label)).collect::<Option<_>>()?;
        (count > 1).then(|| Number { name: name.to_owned(), bits })
    };
    sites.iter().filter_map(|site| number(site.label().strip_suffix('0')?)).collect()
}
