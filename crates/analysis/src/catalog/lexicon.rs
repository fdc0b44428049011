//! The Life Lexicon's patterns as entries, so that their names work wherever a pattern does.

use std::sync::{LazyLock, OnceLock};

use lifeworks_format::Document;
use lifeworks_format::write::{Format, to_writer};
use lifeworks_rule::{Parts, Rule};

use super::Entry;
use super::facts::Facts;
use crate::names::{Record, lexicon};

/// The first entry with a name that is wanted. Only that one is unpacked.
pub(super) fn entry(is_wanted: impl Fn(&str) -> bool) -> Option<&'static Entry> {
    static ENTRIES: LazyLock<Vec<(Record, OnceLock<Entry>)>> =
        LazyLock::new(|| lexicon().map(|record| (record, OnceLock::new())).collect());
    let (record, entry) = ENTRIES.iter().find(|(record, _)| record.names().any(&is_wanted))?;
    Some(entry.get_or_init(|| Entry { facts: facts(*record), parsed: OnceLock::new() }))
}

fn facts(record: Record) -> Facts {
    let (life, verdict, mut names) = (Rule::default(), record.verdict(), record.names().map(str::to_owned));
    let cells = record.cells(Parts::of(&life).transition).unwrap_or_default();
    let mut rle = Vec::new();
    to_writer(&Document::new(cells.pattern(), life), Format::Rle, &|| Ok(String::new()), &mut rle)
        .expect("a few cells fit in memory");
    let rle = String::from_utf8_lossy(&rle);
    Facts {
        name: names.next().unwrap_or_default(),
        also: names.collect(),
        rule: None,
        kind: verdict.kind,
        period: verdict.period,
        speed: verdict.speed.map(str::to_owned),
        lifespan: verdict.lifespan,
        growth: verdict.growth,
        finder: Some(record.finder.to_owned()).filter(|finder| !finder.is_empty()),
        year: record.year.parse().ok(),
        about: "As pictured in Stephen Silver's Life Lexicon.".to_owned(),
        cells: rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect::<Vec<_>>().join("\n"),
    }
}
