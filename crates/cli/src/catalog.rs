//! `lifeworks catalog`

use std::io::Write;

use clap::ValueEnum;
use lifeworks::internal::catalog::{is_described_by, suggestion, summary};
use lifeworks::{Entry, Kind, catalog};
use serde_json::{Value, json};

use crate::drawing::{compact_drawing, drawing};
use crate::failure::{Failure, note};
use crate::help;
use crate::layout::{Facts, columns, paragraph, rule_with_name};
use crate::numbers::{self, counted, grouped};

const EXAMPLES: &str = "\
Examples:
  lifeworks catalog
  lifeworks catalog weekender
  lifeworks catalog methuselah Corderman
  lifeworks catalog --kind oscillator --period 3
  lifeworks catalog --speed 'c/5 diagonal'

A name from the catalogue, or from the Life Lexicon, works wherever a pattern does.";

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    #[value(aliases = ["still life", "still_life", "still"])]
    StillLife,
    Oscillator,
    #[value(alias = "ship")]
    Spaceship,
    Gun,
    #[value(alias = "rake")]
    Puffer,
    Grows,
    #[value(alias = "methuselah")]
    Settles,
    Dies,
}

impl KindName {
    fn kind(self) -> Kind {
        match self {
            Self::StillLife => Kind::StillLife,
            Self::Oscillator => Kind::Oscillator,
            Self::Spaceship => Kind::Spaceship,
            Self::Gun => Kind::Gun,
            Self::Puffer => Kind::Puffer,
            Self::Grows => Kind::Grows,
            Self::Settles => Kind::Settles,
            Self::Dies => Kind::Dies,
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A name to draw, or words to look for in names, kinds, finders, rules and descriptions
    words: Vec<String>,
    /// Only patterns of this kind
    #[arg(long, ignore_case = true)]
    kind: Option<KindName>,
    /// Only patterns of this period
    #[arg(long, value_name = "N", value_parser = numbers::count::<u64>)]
    period: Option<u64>,
    /// Only patterns of this speed: c/4, or 'c/4 diagonal'
    #[arg(long)]
    speed: Option<String>,
    #[arg(long, help = help::JSON)]
    json: bool,
}

impl Arguments {
    fn passes_filters(&self, entry: &Entry) -> bool {
        let has_speed = |wanted: &String| {
            let own: Vec<&str> = entry.speed().unwrap_or_default().split(' ').collect();
            let is_own = |word: &str| {
                own[0] == word
                    || own.get(1).is_some_and(|direction| direction.starts_with(word) && word != "c")
            };
            wanted.to_lowercase().split_whitespace().all(is_own)
        };
        self.kind.is_none_or(|kind| kind.kind() == entry.kind())
            && self.period.is_none_or(|period| entry.period() == Some(period))
            && self.speed.as_ref().is_none_or(has_speed)
    }
}

fn as_json(entry: &Entry) -> Value {
    json!({
        "name": entry.name(),
        "other_names": entry.names().skip(1).collect::<Vec<_>>(),
        "rule": entry.rule(),
        "kind": entry.kind().to_string(),
        "period": entry.period().map(|period| period.to_string()),
        "speed": entry.speed(),
        "lifespan": entry.lifespan().map(|lifespan| lifespan.to_string()),
        "growth": entry.growth().map(|growth| growth.to_string()),
        "finder": entry.finder(),
        "year": entry.year(),
        "description": entry.description(),
        "rle": entry.rle(),
    })
}

fn page(entry: &Entry) -> String {
    let (document, others) = (entry.document(), entry.names().skip(1).collect::<Vec<_>>());
    let found: Vec<String> = entry
        .finder()
        .map(str::to_owned)
        .into_iter()
        .chain(entry.year().map(|year| year.to_string()))
        .collect();
    let mut facts = Facts::default();
    facts.add("Also", others.join(", "));
    facts.add("Rule", rule_with_name(document.rule()));
    facts.add("Population", grouped(document.pattern().population()));
    facts.add("Found", found.join(", "));
    let picture = drawing(document.pattern(), document.rule())
        .or_else(|| compact_drawing(document.pattern()))
        .unwrap_or_default();
    let about = paragraph(entry.description());
    format!("{}: {}\n\n{about}\n\n{facts}\n\n{picture}", entry.name(), summary(entry))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (phrase, mut out) = (arguments.words.join(" "), std::io::stdout().lock());
    let named = Entry::named(&phrase).filter(|entry| arguments.passes_filters(entry));
    let is_wanted = |entry: &&Entry| arguments.passes_filters(entry) && is_described_by(entry, &phrase);
    let others = catalog()
        .iter()
        .filter(is_wanted)
        .filter(|entry| named.is_none_or(|named| named.name() != entry.name()));
    let found: Vec<&Entry> = named.into_iter().chain(others).collect();
    if arguments.json {
        return Ok(writeln!(
            out,
            "{}",
            json!({"entries": found.into_iter().map(as_json).collect::<Vec<_>>()})
        )?);
    }
    match &found[..] {
        [] => {
            let hint = suggestion(&phrase).filter(|_| Entry::named(&phrase).is_none());
            note(&format!(
                "nothing in the catalogue matches{}",
                hint.map(|known| format!("; did you mean \"{known}\"?")).unwrap_or_default()
            ));
        }
        [entry, others @ ..] if named.is_some() || others.is_empty() => {
            writeln!(out, "{}", page(entry))?;
            if !others.is_empty() {
                let names: Vec<&str> = others.iter().map(|other| other.name()).collect();
                writeln!(out, "\n{}", paragraph(&format!("See also: {}", names.join(", "))))?;
            }
        }
        _ => {
            let rows: Vec<_> = found.iter().map(|entry| [entry.name().to_owned(), summary(entry)]).collect();
            writeln!(out, "{}", columns(&rows, |_| false))?;
            writeln!(out, "\n{}. `lifeworks catalog NAME` draws one.", counted(found.len(), "pattern"))?;
        }
    }
    Ok(())
}
