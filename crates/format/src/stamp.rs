//! The comment that keeps position, generation and rule in formats that have no place for them:
//! `Lifeworks 1 Pos=-3,4 Gen=100 Pop=5 Rule=B36/S23`. The number is the version of this line. These formats have no
//! mark at their end either, so the population is there to show up a file that was cut short.

use num_bigint::{BigInt, BigUint};

use crate::{Document, limits};

const VERSION: &str = "1";

#[derive(Default)]
pub(crate) struct Stamp {
    pub(crate) position: Option<(BigInt, BigInt)>,
    pub(crate) generation: Option<BigUint>,
    pub(crate) population: Option<BigUint>,
    pub(crate) rule: Option<String>,
}

pub(crate) fn big_number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
    if text.len() > limits::DIGITS {
        return Err(format!("{what} has more digits than the limit of {}", limits::DIGITS));
    }
    text.parse().map_err(|_| format!("{what} is not a whole number"))
}

impl Stamp {
    /// The comment's text, without its `!` or `#D`.
    pub(crate) fn text(document: &Document, position: Option<(&BigInt, &BigInt)>) -> String {
        let position = position.map(|(x, y)| format!(" Pos={x},{y}")).unwrap_or_default();
        let Document { generation, pattern, rule, .. } = document;
        format!("Lifeworks {VERSION}{position} Gen={generation} Pop={} Rule={rule}", pattern.population())
    }

    /// `None` for any other comment.
    pub(crate) fn parse(comment: &str) -> Option<Result<Self, String>> {
        let (version, fields) = comment.strip_prefix("Lifeworks ")?.split_once(' ')?;
        if version.parse::<u32>().is_err() || !fields.contains('=') {
            return None;
        }
        if version != VERSION {
            return Some(Err(format!(
                "the file was saved by a later Lifeworks, in version {version} of this format"
            )));
        }
        let (fields, rule) = fields
            .split_once("Rule=")
            .map_or((fields, None), |(fields, rule)| (fields, Some(rule.trim().to_owned())));
        Some(Self::fields(fields).map(|stamp| Self { rule, ..stamp }))
    }

    /// Reads `Pos=x,y Gen=n`, as also found after `#CXRLE`.
    pub(crate) fn fields(text: &str) -> Result<Self, String> {
        let mut stamp = Self::default();
        let text = text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" =", "=")
            .replace("= ", "=")
            .replace(", ", ",");
        for (key, value) in text.split(' ').filter_map(|field| field.split_once('=')) {
            if key.eq_ignore_ascii_case("Pos") {
                let (x, y) = value.split_once(',').ok_or("Pos should be two numbers, as in Pos=-3,4")?;
                stamp.position = Some((big_number(x, "the x of Pos")?, big_number(y, "the y of Pos")?));
            } else if key.eq_ignore_ascii_case("Gen") {
                stamp.generation = Some(big_number(&value.replace(',', ""), "Gen")?);
            } else if key.eq_ignore_ascii_case("Pop") {
                stamp.population = value.parse::<u64>().ok().map(BigUint::from);
            }
        }
        Ok(stamp)
    }
}
