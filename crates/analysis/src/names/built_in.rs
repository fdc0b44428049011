//! The records of the catalogue, and after them those of the Life Lexicon.
//!
//! In `built-in.tsv` the Lexicon's names, finders, years and cells are the facts. Everything else follows from them and
//! from the catalogue: after a change to either, run this module's test with `REWRITE_NAMES=1`.

use std::sync::LazyLock;

use super::Names;
use super::record::Record;

const RECORDS: &str = include_str!("built-in.tsv");
const LEXICON_HEADING: &str = "# From Stephen Silver's Life Lexicon, release 29.\n";

pub(super) fn names() -> &'static Names {
    static NAMES: LazyLock<Names> = LazyLock::new(|| Names::from_records(RECORDS.lines()));
    &NAMES
}

/// The Lexicon's records, which are all of patterns in Life.
pub(crate) fn lexicon() -> impl Iterator<Item = Record<'static>> {
    let heading = LEXICON_HEADING.trim_end();
    RECORDS.lines().skip_while(move |&line| line != heading).filter_map(Record::parse)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use lifeworks_engine::Control;
    use lifeworks_format::Document;
    use lifeworks_rule::{Parts, Rule};

    use super::super::key::Sort;
    use super::super::recording::record;
    use super::*;
    use crate::{Identifier, Kind, catalog};

    fn line(document: &Document, names: &[&str], found: [&str; 2], kind: Kind) -> String {
        // What follows no simple law would be run to the end of any budget.
        let generations = if matches!(kind, Kind::Grows | Kind::Unknown) { 1 << 15 } else { 1 << 17 };
        let identifier = Identifier::new().max_generations(generations).timeout(Duration::from_secs(3600));
        let line = record(document, names, found, &identifier, &Control::new()).unwrap();
        // The census finds these by their cells.
        let record = Record::parse(&line).unwrap();
        let keys: Vec<String> =
            record.keys().filter(|key| !key.is(Sort::Code)).map(|key| key.to_string()).collect();
        format!("{}\n", Record { keys: &keys.join(" "), ..record })
    }

    #[test]
    fn the_records_are_up_to_date() {
        let mut text = "# From the catalogue.\n".to_owned();
        for entry in catalog() {
            let year = entry.year().map(|year| year.to_string()).unwrap_or_default();
            let (names, finder) = (entry.names().collect::<Vec<_>>(), entry.finder().unwrap_or_default());
            text += &line(&entry.document(), &names, [finder, &year], entry.kind());
        }
        text += LEXICON_HEADING;
        for known in lexicon() {
            let life = Rule::default();
            let document = Document::new(known.cells(Parts::of(&life).transition).unwrap().pattern(), life);
            let names: Vec<&str> = known.names().collect();
            text += &line(&document, &names, [known.finder, known.year], known.verdict().kind);
        }
        if std::env::var_os("REWRITE_NAMES").is_some() {
            return std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/names/built-in.tsv"), text)
                .unwrap();
        }
        for (made, stored) in text.lines().zip(RECORDS.lines()) {
            // How closely a pattern without a proof is watched depends on the clock, so its verdict may too.
            let is_open = Record::parse(stored)
                .is_some_and(|known| matches!(known.verdict().kind, Kind::Grows | Kind::Unknown));
            let fields = if is_open { 4 } else { usize::MAX };
            assert!(made.split('\t').take(fields).eq(stored.split('\t').take(fields)), "{made}\n{stored}");
        }
        assert_eq!(text.lines().count(), RECORDS.lines().count());
    }
}
