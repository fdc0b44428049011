//! The comment that keeps position, generation and rule in formats that have no place for them:
//! `Lifeworks 1 Pos=-3,4 Gen=100 Pop=5 Rule=B36/S23`. The number is the version of this line. These formats have no
//! mark at their end either, so the population is there to show up a file that was cut short.
//!
//! Life 1.06 takes version 2, `Lifeworks:2;Gen=100;Pop=5`, in which LifeViewer finds no cell. It says that the
//! comments after it are [disguised](crate::list_comments), and leaves the rule to a `#R` line.

use num_bigint::{BigInt, BigUint};

use crate::{Document, limits};

const VERSION: &str = "1";
const LIST_VERSION: &str = "2";

#[derive(Default)]
pub(crate) struct Stamp {
    pub(crate) position: Option<(BigInt, BigInt)>,
    pub(crate) generation: Option<BigUint>,
    pub(crate) population: Option<BigUint>,
    pub(crate) rule: Option<String>,
}

pub(crate) fn big_number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
    if text.strip_prefix('-').unwrap_or(text).len() > limits::DIGITS {
        return Err(format!("{what} has more digits than the limit of {}", limits::DIGITS));
    }
    text.parse().map_err(|_| format!("{what} is not a whole number"))
}

fn too_new(version: &str) -> String {
    format!("the file was saved by a later Lifeworks, in version {version} of this format")
}

impl Stamp {
    /// The comment's text in Life 1.06, without its `#D`.
    pub(crate) fn list_text(document: &Document) -> String {
        format!("Lifeworks:{LIST_VERSION};Gen={};Pop={}", document.generation, document.pattern.population())
    }

    /// `None` for any comment but one from [`Self::list_text`].
    pub(crate) fn parse_list_text(comment: &str) -> Option<Result<Self, String>> {
        let (version, fields) = comment.strip_prefix("Lifeworks:")?.split_once(';')?;
        version.parse::<u32>().ok()?;
        Some(if version == LIST_VERSION {
            Self::fields(&fields.replace(';', " "))
        } else {
            Err(too_new(version))
        })
    }

    /// The comment's text, without its `!`.
    pub(crate) fn text(document: &Document, (x, y): (&BigInt, &BigInt)) -> String {
        let Document { generation, pattern, rule, .. } = document;
        format!("Lifeworks {VERSION} Pos={x},{y} Gen={generation} Pop={} Rule={rule}", pattern.population())
    }

    /// `None` for any other comment.
    pub(crate) fn parse(comment: &str) -> Option<Result<Self, String>> {
        let (version, fields) = comment.strip_prefix("Lifeworks ")?.split_once(' ')?;
        if version.parse::<u32>().is_err() || !fields.contains('=') {
            return None;
        }
        if version != VERSION {
            return Some(Err(too_new(version)));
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
