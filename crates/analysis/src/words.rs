//! Answers in plain words.

use std::fmt::{self, Display};

use lifeworks_engine::Halt;
use lifeworks_format::numbers::{counted, grouped};

use crate::catalog::Entry;
use crate::identity::{Growth, Identity, Kind, Object};

/// A longer code is cut short in a sentence.
const LONGEST_CODE: usize = 40;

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
        "holds_from" => "finding the first generation of which this holds".to_owned(),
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
            (Kind::Settles, _) if self.already_settled => {
                format!(
                    "had already settled by generation {lifespan}{}",
                    after(", leaving ", &self.objects, "")
                )
            }
            (Kind::Settles, _) => {
                format!("settles at generation {lifespan}{}", after(", leaving ", &self.objects, ""))
            }
            (Kind::Gun, _) => {
                format!("a gun of period {period}{}", after(", emitting ", &self.emits, " each period"))
            }
            (Kind::Puffer, _) if !self.rake.is_empty() => format!(
                "a {} rake of period {period}, {speed}{}",
                joined(&self.rake.iter().map(ToString::to_string).collect::<Vec<_>>()),
                after(", emitting ", &self.emits, " each period")
            ),
            (Kind::Puffer, _) => format!(
                "a puffer of period {period}, {speed}{}",
                after(", leaving ", &self.emits, " each period")
            ),
            (Kind::Grows, Some(Growth::Linear)) => {
                match &self.front.iter().map(ToString::to_string).collect::<Vec<_>>()[..] {
                    [] => "grows linearly".to_owned(),
                    [speed] => format!("grows linearly, with a front that moves at {speed}"),
                    speeds => format!("grows linearly, with fronts that move at {}", joined(speeds)),
                }
            }
            (Kind::Grows, Some(Growth::Quadratic)) => "grows quadratically".to_owned(),
            (Kind::Grows, _) => "grows, by no law that was found".to_owned(),
            (Kind::Unknown, _) => {
                format!("unknown after {}", counted(self.generations_watched, "generation"))
            }
        };
        match (&self.name, self.age) {
            (Some(name), Some(age)) => write!(f, "{name}, {} on: ", counted(age, "generation"))?,
            (Some(name), None) => write!(f, "{name}: ")?,
            (None, _) => {}
        }
        f.write_str(&verdict)?;
        self.holds_from.iter().try_for_each(|onset| write!(f, ", from generation {} on", grouped(onset)))
    }
}
