//! What is kept of a named pattern: one line of text, whose fields are separated by tabs.

use std::fmt;

use lifeworks_rule::transition::TransitionFunction;

use super::key::{Key, Sort};
use crate::cells::{Cell, Cells};
use crate::identity::{Growth, Identity, Kind};

/// The fields, in their order. Any but the names may be empty.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Record<'a> {
    /// Separated by `|`.
    pub(super) names: &'a str,
    pub(crate) finder: &'a str,
    pub(crate) year: &'a str,
    /// Spelled as in an apgcode.
    pub(super) cells: &'a str,
    /// Kind, period, speed, lifespan and growth, separated by `;`.
    pub(super) verdict: &'a str,
    /// Separated by spaces.
    pub(super) keys: &'a str,
}

/// What was found when a record was made.
pub(crate) struct Verdict<'a> {
    pub(crate) kind: Kind,
    pub(crate) period: Option<u64>,
    pub(crate) speed: Option<&'a str>,
    pub(crate) lifespan: Option<u64>,
    pub(crate) growth: Option<Growth>,
}

impl<'a> Record<'a> {
    /// `None` for a comment, which starts with `#`, and for a line that is cut short.
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.split('\t');
        Some(Self {
            names: fields.next().filter(|names| !names.is_empty() && !names.starts_with('#'))?,
            finder: fields.next()?,
            year: fields.next()?,
            cells: fields.next()?,
            verdict: fields.next()?,
            keys: fields.next()?,
        })
    }

    /// The chief one comes first.
    pub(crate) fn names(self) -> impl Iterator<Item = &'a str> {
        self.names.split('|')
    }

    pub(super) fn keys(self) -> impl Iterator<Item = Key> {
        self.keys.split(' ').filter_map(Key::parse)
    }

    pub(super) fn keys_of(self, sort: Sort) -> impl Iterator<Item = Key> {
        self.keys().filter(move |key| key.is(sort))
    }

    pub(crate) fn cells(self, transition: &TransitionFunction) -> Option<Cells> {
        let cells = lifeworks_format::apgcode::decode(self.cells, transition).ok()?;
        (!cells.is_empty()).then(|| cells.into_iter().map(|(x, y, state)| Cell { x, y, state }).collect())
    }

    pub(crate) fn verdict(self) -> Verdict<'a> {
        use Kind::{Dies, Grows, Gun, Oscillator, Puffer, Settles, Spaceship, StillLife};
        fn spelled<T: ToString, const N: usize>(text: &str, all: [T; N]) -> Option<T> {
            all.into_iter().find(|each| each.to_string() == text)
        }
        let mut fields = self.verdict.split(';');
        let [kind, period, speed, lifespan, growth] = std::array::from_fn(|_| fields.next().unwrap_or(""));
        let kinds = [StillLife, Oscillator, Spaceship, Dies, Settles, Gun, Puffer, Grows];
        Verdict {
            kind: spelled(kind, kinds).unwrap_or_default(),
            period: period.parse().ok(),
            speed: Some(speed).filter(|speed| !speed.is_empty()),
            lifespan: lifespan.parse().ok(),
            growth: spelled(growth, [Growth::Linear, Growth::Quadratic, Growth::Other]),
        }
    }
}

/// The field that [`Record::verdict`] reads.
pub(super) fn verdict_of(identity: &Identity) -> String {
    fn text(value: &Option<impl ToString>) -> String {
        value.as_ref().map(ToString::to_string).unwrap_or_default()
    }
    let Identity { kind, period, speed, lifespan, growth, .. } = identity;
    format!("{kind};{};{};{};{}", text(period), text(speed), text(lifespan), text(growth))
        .trim_end_matches(';')
        .to_owned()
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&[self.names, self.finder, self.year, self.cells, self.verdict, self.keys].join("\t"))
    }
}
