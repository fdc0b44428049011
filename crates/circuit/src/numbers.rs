//! Inputs, outputs or registers that are the bits of a number.

use std::cmp::Ordering;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Site;

/// Inputs, outputs or registers whose labels are one stem followed by 0, 1, 2 and so on, or by `[0]`, `[1]` and so
/// on. Bit 0 is the lowest. In a circuit that has words, any other bit is a number by itself.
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

    /// Where its bits are among the inputs, outputs or registers, lowest first.
    pub fn bits(&self) -> &[usize] {
        &self.bits
    }

    /// What it is when the inputs, outputs or registers have these values.
    pub fn value(&self, values: &[bool]) -> BigUint {
        self.bits.iter().rev().fold(BigUint::ZERO, |higher, &bit| higher * 2u8 + u8::from(values[bit]))
    }
}

/// A label without the number at its end.
pub fn stem(label: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let bracketed =
        label.strip_suffix(']').and_then(|rest| rest.trim_end_matches(is_digit).strip_suffix('['));
    bracketed.unwrap_or_else(|| label.trim_end_matches(is_digit))
}

/// Alphabetical, but with `a2` before `a10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    (stem(a), a.len(), a).cmp(&(stem(b), b.len(), b))
}

/// How a source's bits form numbers, beyond what their labels say.
#[derive(Clone, Debug, Default)]
pub struct Grouping {
    /// Whether it has words, so that any bit that is in no number is a number by itself.
    pub has_words: bool,
    /// Words that were declared with one bit. Such an `r0` and `r1` are not the bits of an `r`.
    pub lone_bits: FxHashSet<String>,
}

pub fn among(sites: &[Site], grouping: &Grouping) -> Vec<Number> {
    let labels =
        sites.iter().map(Site::label).zip(0..).filter(|(label, _)| !grouping.lone_bits.contains(*label));
    let places: FxHashMap<_, _> = labels.collect();
    let mut counts = FxHashMap::<_, usize>::default();
    places.keys().for_each(|label| *counts.entry((stem(label), label.ends_with(']'))).or_default() += 1);
    let number = |site: &Site| {
        let (name, is_bracketed) = (stem(site.label()), site.label().ends_with(']'));
        let label = |bit| if is_bracketed { format!("{name}[{bit}]") } else { format!("{name}{bit}") };
        let count = *counts.get(&(name, is_bracketed)).filter(|_| site.label() == label(0))?;
        let is_number = is_bracketed || count > 1 && !counts.contains_key(&(name, true));
        let bits = (0..count).map(|bit| places.get(label(bit).as_str()).copied()).collect::<Option<_>>()?;
        is_number.then(|| Number { name: name.to_owned(), bits })
    };
    let numbers: Vec<_> = sites.iter().filter_map(number).collect();
    if grouping.has_words { fields(sites, &numbers) } else { numbers }
}

/// These numbers, and each other site as a number of one bit, in the order of the sites.
pub fn fields(sites: &[Site], numbers: &[Number]) -> Vec<Number> {
    let alone =
        |(site, index): (&Site, usize)| Some(Number { name: site.label().to_owned(), bits: vec![index] });
    let mut fields: Vec<_> = sites.iter().zip(0..).map(alone).collect();
    for number in numbers {
        number.bits.iter().for_each(|&bit| fields[bit] = None);
        fields[number.bits[0]] = Some(number.clone());
    }
    fields.into_iter().flatten().collect()
}
