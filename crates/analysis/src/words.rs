//! Answers in plain words.

use std::fmt::{self, Display};

use lifeworks_engine::Halt;
use num_bigint::BigUint;

use crate::catalog::Entry;
use crate::identity::{Growth, Identity, Kind, Object};

/// A longer code is cut short in a sentence.
const LONGEST_CODE: usize = 40;

/// `1,103`
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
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

/// `8 blocks, 6 gliders and 1 boat`, up to `most` sorts.
pub(crate) fn listed(objects: &[(Object, u64)], most: usize) -> String {
    let shown = if objects.len() > most { most - 1 } else { objects.len() };
    let mut items: Vec<String> =
        objects[..shown].iter().map(|(object, count)| counted(count, object)).collect();
    let others: u64 = objects[shown..].iter().map(|(_, count)| count).sum();
    items.extend((others > 0).then(|| counted(others, "other object")));
    joined(&items)
}

/// `a, b and c`
fn joined(items: &[String]) -> String {
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// What there was too little of.
pub(crate) fn lacking(halt: Halt) -> &'static str {
    match halt {
        Halt::OutOfMemory => "memory",
        Halt::TooWide => "width",
        _ => "time",
    }
}

/// `too little time for the search and the scene`, if anything was cut short.
pub fn shortfall(identity: &Identity) -> Option<String> {
    let part = |&(field, _): &(&str, Halt)| match field {
        "emits" => "what it emits".to_owned(),
        "statistics" => "the figures".to_owned(),
        _ => format!("the {field}"),
    };
    let clause = |alike: &[(&str, Halt)]| {
        let parts: Vec<String> = alike.iter().map(part).collect();
        format!("too little {} for {}", lacking(alike[0].1), joined(&parts))
    };
    let clauses: Vec<String> = identity.cut_short.chunk_by(|a, b| a.1 == b.1).map(clause).collect();
    (!clauses.is_empty()).then(|| clauses.join("; "))
}

/// `spaceship, period 4, c/4 diagonal`
pub fn summary(entry: &Entry) -> String {
    let kind = match (entry.kind(), entry.lifespan(), entry.growth()) {
        (kind, Some(lifespan), _) => format!("{kind} at generation {}", grouped(lifespan)),
        (Kind::Grows, _, Some(growth)) if growth != Growth::Other => format!("{growth} growth"),
        (kind, ..) => kind.to_string(),
    };
    let period = entry
        .period()
        .filter(|_| entry.kind() != Kind::StillLife)
        .map(|period| format!("period {}", grouped(period)));
    let rule = Some(format!("in {}", entry.rule())).filter(|_| entry.rule() != "B3/S23");
    [Some(kind), period, entry.speed().map(str::to_owned), rule]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, &self.apgcode) {
            (Some(name), _) => f.pad(name),
            (_, Some(code)) if code.len() > LONGEST_CODE => f.pad(&format!("{}…", &code[..LONGEST_CODE / 2])),
            (_, Some(code)) => f.pad(code),
            _ => f.pad(if self.kind == Kind::Dies { "cells that die" } else { "cells that change" }),
        }
    }
}

impl Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [period, lifespan] =
            [&self.period, &self.lifespan].map(|number| number.as_ref().map(grouped).unwrap_or_default());
        let speed = self.speed.as_ref().map(ToString::to_string).unwrap_or_default();
        let after = |lead: &str, objects: &[(Object, u64)], end: &str| match objects {
            [] => String::new(),
            _ => format!("{lead}{}{end}", listed(objects, 4)),
        };
        let parts = match &self.objects[..] {
            [(_, 1)] => String::new(),
            objects => after(", made of ", objects, ""),
        };
        let verdict = match (self.kind, self.growth) {
            (Kind::Empty, _) => "empty".to_owned(),
            (Kind::StillLife, _) => format!("a still life{parts}"),
            (Kind::Oscillator, _) => format!("an oscillator of period {period}{parts}"),
            (Kind::Spaceship, _) => format!("a spaceship of period {period}, {speed}{parts}"),
            (Kind::Dies, _) => format!("dies at generation {lifespan}"),
            (Kind::Settles, _) => {
                format!("settles at generation {lifespan}{}", after(", leaving ", &self.objects, ""))
            }
            (Kind::Gun, _) => {
                format!("a gun of period {period}{}", after(", emitting ", &self.emits, " each period"))
            }
            (Kind::Puffer, _) => format!(
                "a puffer of period {period}, {speed}{}",
                after(", leaving ", &self.emits, " each period")
            ),
            (Kind::Grows, Some(Growth::Linear)) => "grows linearly".to_owned(),
            (Kind::Grows, Some(Growth::Quadratic)) => "grows quadratically".to_owned(),
            (Kind::Grows, _) => "grows, neither linearly nor quadratically".to_owned(),
            (Kind::Unknown, _) => {
                format!("unknown after {}", counted(self.generations_watched, "generation"))
            }
        };
        match &self.name {
            Some(name) => write!(f, "{name}: {verdict}"),
            None => f.write_str(&verdict),
        }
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
