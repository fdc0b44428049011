//! `lifeworks identify`

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::num::NonZeroU64;
use std::time::Duration;

use clap::ValueHint;
use lifeworks::internal::names::{Names, with_names};
use lifeworks::internal::{Description, Detail, IdentityReport, shortfall};
use lifeworks::{BigUint, Certainty, Identifier, Identity, Rule};
use serde_json::json;

use crate::failure::{Failure, note, printable};
use crate::input::Input;
use crate::layout::{Facts, paragraph, rule_with_name};
use crate::name_folders::NameFolders;
use crate::progress::spinner;
use crate::resources::EngineAndLimits;
use crate::{help, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks identify r-pentomino
  lifeworks identify 'classroom board'
  lifeworks identify -                    # paste a forum post, then Ctrl-D
  lifeworks identify *.rle --timeout 2s   # one line for each
  lifeworks identify soup:20x20:7 --rule HighLife --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(required = true, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    #[arg(help = format!("{}; with several, each gets one line", help::PATTERN))]
    patterns: Vec<OsString>,
    /// Follow a pattern no further than this many generations
    #[arg(long, value_name = "N", default_value = "2^24", value_parser = numbers::generations, allow_negative_numbers = true)]
    max_generations: BigUint,
    /// Give up on a pattern after this long: 30s, 5m or 2h
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = numbers::duration)]
    timeout: Duration,
    /// A period to try first, for a large gun, puffer, oscillator or spaceship
    #[arg(long, value_name = "N", value_parser = numbers::count::<NonZeroU64>)]
    period: Option<NonZeroU64>,
    /// List every object, not only the first few
    #[arg(long)]
    all: bool,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    names: NameFolders,
    #[command(flatten)]
    running: EngineAndLimits,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    fn identify(&self, pattern: &OsStr, names: &Names) -> Result<(Identity, Rule), Failure> {
        let document = self.input.open_among(pattern, self.patterns.len())?.into_document();
        let identifier = Identifier::new()
            .timeout(self.timeout)
            .max_generations(u64::try_from(&self.max_generations).unwrap_or(u64::MAX));
        let identifier = with_names(identifier.resources(self.running.resources()), names.clone());
        let identifier = self.period.into_iter().map(NonZeroU64::get).fold(identifier, Identifier::period);
        let _spinner = spinner("watching it; Ctrl-C stops");
        Ok((identifier.identify(&document)?, document.rule().clone()))
    }
}

fn text(identity: &Identity, rule: &Rule, detail: Detail) -> String {
    let Description { mut sentence, facts, .. } = IdentityReport::new(identity, rule).description(detail);
    if identity.name.is_none() {
        sentence[..1].make_ascii_uppercase();
    }
    let mut table = Facts::default();
    table.add("Rule", rule_with_name(rule));
    facts.iter().for_each(|(label, lines)| table.add(label, lines.join("\n")));
    format!("{}.\n\n{table}", paragraph(&sentence))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    crate::interrupt::install();
    let names = arguments.names.learn(arguments.running.resources())?;
    let mut out = std::io::stdout().lock();
    if let [pattern] = &arguments.patterns[..] {
        let (identity, rule) = arguments.identify(pattern, &names)?;
        let report = if arguments.json {
            json!(IdentityReport::new(&identity, &rule)).to_string()
        } else {
            text(&identity, &rule, if arguments.all { Detail::Complete } else { Detail::Usual })
        };
        return Ok(writeln!(out, "{report}")?);
    }
    let (mut results, mut outcome) = (Vec::new(), Ok(()));
    for pattern in &arguments.patterns {
        let name = pattern.to_string_lossy();
        let mut result = match arguments.identify(pattern, &names) {
            Ok((identity, rule)) if arguments.json => json!(IdentityReport::new(&identity, &rule)),
            Ok((identity, _)) => {
                let doubt = if identity.certainty == Certainty::Proved { "" } else { " (observed)" };
                let live = identity.live_cells.iter().map(|verdict| format!("; its live cells: {verdict}"));
                let live: String = live.collect();
                writeln!(out, "{}: {identity}{doubt}{live}", printable(&name).replace('\n', " "))?;
                shortfall(&identity).inspect(|lack| note(&format!("{name}: {lack}")));
                continue;
            }
            Err(Failure::Input(cause)) => {
                let named =
                    if cause.starts_with(&*name) { cause.clone() } else { format!("{name}: {cause}") };
                Failure::Input(named).report();
                outcome = Err(Failure::SomeInput);
                json!({"error": cause})
            }
            Err(failure) => return Err(failure),
        };
        result["pattern"] = json!(name);
        results.push(result);
    }
    if arguments.json {
        writeln!(out, "{}", json!({"results": results}))?;
    }
    outcome
}
