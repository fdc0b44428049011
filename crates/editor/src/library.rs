//! What there is to choose from: patterns, rules and quiz questions.

use lifeworks::explore::{Exhibit, Report, Section};
use lifeworks::internal::quiz::{Level, Quiz};
use lifeworks::{Format, Rule, Theme, catalog};
use lifeworks_analysis::{is_described_by, summary};
use lifeworks_render::{Ink, Palette};
use lifeworks_rule::{Parts, Shape, well_known_names};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::rule_form::form_of;
use crate::wire::{Outcome, refuse, text_of};

/// Shown first, for someone who knows no names yet.
const FAVOURITES: [&str; 6] = ["Life", "HighLife", "Day & Night", "Maze", "Brian's Brain", "WireWorld"];
/// Rules on other tiles, which have no well-known names.
const ON_OTHER_TILES: [(&str, &str); 3] = [
    ("Bays' hexagonal 3,5/2", "B2/S35H"),
    ("Bays' triangular 4644", "B4/S456L"),
    ("Bays' pentagonal 2,3/3,4,6", "B346/S23P"),
];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LevelName {
    Easy,
    Medium,
    Hard,
}

/// The entries that mention every word, those that are named by them first.
pub(crate) fn entries(words: &str) -> Value {
    let mut found: Vec<_> = catalog().iter().filter(|entry| is_described_by(entry, words)).collect();
    let wanted = words.trim().to_lowercase();
    found.sort_by_key(|entry| {
        entry.names().map(str::to_lowercase).map(|name| (name != wanted, !name.contains(&wanted))).min()
    });
    let listed = |entry: &&lifeworks::Entry| json!({"name": entry.name(), "kind": entry.kind().to_string(), "summary": summary(entry), "description": entry.description()});
    found.iter().map(listed).collect()
}

/// `tables` are the names of the rule files that have been handed in.
pub(crate) fn rules(tables: &[String]) -> Value {
    let listed = |(name, text): (&str, &str)| {
        let rule: Rule = text.parse().ok()?;
        let group = match Parts::of(&rule).shape {
            _ if FAVOURITES.contains(&name) => "Start with these",
            Shape::Square => rule.family(),
            _ => "Other tiles",
        };
        Some(
            json!({"name": name, "rule": rule.to_string(), "group": group, "description": rule.description()}),
        )
    };
    let others = well_known_names().filter(|name| !FAVOURITES.contains(name)).map(|name| (name, name));
    let known = FAVOURITES.map(|name| (name, name)).into_iter().chain(ON_OTHER_TILES).chain(others);
    let own = tables.iter().map(|name| json!({"name": name, "rule": name, "group": "Your tables"}));
    own.chain(known.filter_map(listed)).collect()
}

/// A rule in plain words, with the name and the colour of each state, and as the form shows it.
pub(crate) fn rule(rule: &Rule, theme: Theme) -> Value {
    let palette = Palette::new(theme, Ink::States(rule));
    let state =
        |state: u16| json!({"name": rule.state_name(state as u8), "color": palette.color(state as u8)});
    json!({
        "text": rule.to_string(),
        "name": rule.name(),
        "family": rule.family(),
        "description": rule.description(),
        "form": form_of(rule),
        "states": (0..rule.states()).map(state).collect::<Vec<_>>(),
    })
}

pub(crate) fn lab_report(report: &Report) -> Outcome<Value> {
    let exhibit = |exhibit: &Exhibit| {
        Ok(
            json!({"label": exhibit.label, "caption": exhibit.caption, "pattern": text_of(&exhibit.document, Format::Rle)?}),
        )
    };
    let section = |section: &Section| {
        Ok(json!({
            "heading": section.heading,
            "verdict": section.verdict.map(|verdict| verdict.to_string()),
            "text": section.sentences.join(" "),
            "table": section.table.as_ref().map(|table| std::iter::once(&table.columns).chain(&table.rows).collect::<Vec<_>>()),
            "exhibits": section.exhibits.iter().map(exhibit).collect::<Outcome<Value>>()?,
        }))
    };
    Ok(
        json!({"summary": report.summary, "sections": report.sections().map(section).collect::<Outcome<Value>>()?}),
    )
}

pub(crate) fn question(level: LevelName, seed: u32, number: u8) -> Outcome<Value> {
    let level = match level {
        LevelName::Easy => Level::Easy,
        LevelName::Medium => Level::Medium,
        LevelName::Hard => Level::Hard,
    };
    let Some(question) = Quiz::new(level, seed.into()).nth(number.into()) else {
        return refuse("the quiz is over");
    };
    Ok(json!({
        "pattern": text_of(&question.document, Format::Rle)?,
        "prompt": question.prompt,
        "choices": question.choices,
        "answer": question.answer,
        "explanation": question.explanation,
    }))
}
