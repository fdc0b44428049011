//! `lifeworks rule`

mod json;
mod text;

use std::io::Write;
use std::num::NonZeroU64;
use std::time::Duration;

use clap::ValueHint;
use lifeworks::Rule;
use lifeworks::explore::{ExploreError, Explorer, Report, ranking, ranks};
use lifeworks::internal::parts::{Parts, spelling_note};
use serde_json::{Value, json};

use crate::builder::Builder;
use crate::failure::{Failure, note};
use crate::input::RuleFolders;
use crate::numbers::counted;
use crate::resources::Limits;
use crate::{help, interrupt, numbers, progress};

const EXAMPLES: &str = "\
Examples:
  lifeworks rule 23/36
  lifeworks rule \"Brian's Brain\"
  lifeworks rule B2-a/S12:T64,64 --json
  lifeworks rule 3,5/2H --explore                       # a game of life?
  lifeworks rule Life 3,4/3,4 --explore --timeout 3s    # a ranking";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    /// Rules in any notation, well-known names, or .rule files
    #[arg(required = true, value_name = "RULE", value_hint = ValueHint::FilePath)]
    spellings: Vec<String>,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    folders: RuleFolders,
    /// Test the rule against Bays' criteria for a game of life; several rules are ranked
    #[arg(long, help_heading = "Exploring")]
    explore: bool,
    /// About how long to spend on each rule: 30s, 5m or 2h [default: 10s]
    #[arg(long, requires = "explore", value_name = "TIME", value_parser = numbers::duration, help_heading = "Exploring")]
    timeout: Option<Duration>,
    /// Stop after this many soups, with the other experiments in proportion [default: 1e6]
    #[arg(long, value_parser = numbers::count::<NonZeroU64>, requires = "explore", value_name = "N", help_heading = "Exploring")]
    soups: Option<NonZeroU64>,
    #[command(flatten)]
    limits: Limits,
}

impl From<ExploreError> for Failure {
    fn from(error: ExploreError) -> Self {
        match error {
            ExploreError::Cancelled => Self::Interrupted("there is no report yet".to_owned()),
            _ => Self::Input(error.to_string()),
        }
    }
}

fn one_object(objects: Vec<Value>) -> String {
    <[Value; 1]>::try_from(objects)
        .map_or_else(|several| json!({"results": several}), |[only]| only)
        .to_string()
}

impl Arguments {
    /// After Ctrl-C, the reports of the rules that were finished.
    fn explore(&self, rules: &[Rule]) -> Result<Vec<Report>, Failure> {
        rules.iter().try_for_each(Explorer::check)?;
        if rules.iter().any(|rule| Parts::of(rule).grid.is_bounded()) {
            note("the criteria are about a rule alone, so its grid is left out");
        }
        let explorer = Explorer::new()
            .given(self.timeout, Explorer::timeout)
            .given(self.soups.map(NonZeroU64::get), Explorer::soups)
            .resources(self.limits.resources());
        interrupt::install();
        let progress = match rules.len() {
            1 => progress::spinner("running random patterns; Ctrl-C stops"),
            many => progress::bar(many as u64, "{pos} of {len} rules; Ctrl-C ranks those that are done"),
        };
        let mut reports = Vec::new();
        for rule in rules {
            progress.set_position(reports.len() as u64);
            match explorer.explore_with(rule, &interrupt::control()) {
                Err(ExploreError::Cancelled) if !reports.is_empty() => break,
                report => reports.push(report?),
            }
        }
        Ok(reports)
    }

    fn show_reports(&self, rules: &[Rule]) -> Result<(), Failure> {
        let reports = self.explore(rules)?;
        let answer = match (rules, self.json) {
            ([_], false) => text::report(&reports[0]),
            ([_], true) => json::report(&reports[0])?.to_string(),
            (_, false) => text::table(&ranking(&reports)),
            (_, true) => {
                let mut results = reports.iter().map(json::report).collect::<Result<Vec<_>, _>>()?;
                for (result, rank) in results.iter_mut().zip(ranks(&reports)) {
                    result["rank"] = rank.into();
                }
                json!({"results": results}).to_string()
            }
        };
        let finished = match rules.len() - reports.len() {
            0 => Ok(()),
            left => Err(Failure::Interrupted(format!("{} not explored", counted(left, "rule")))),
        };
        Failure::first_of([print(&answer), finished])
    }
}

fn print(answer: &str) -> Result<(), Failure> {
    Ok(writeln!(std::io::stdout().lock(), "{answer}")?)
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let reader = arguments.folders.reader()?;
    let rules =
        arguments.spellings.iter().map(|text| reader.parse_rule(text)).collect::<Result<Vec<_>, _>>()?;
    for (text, rule) in arguments.spellings.iter().zip(&rules) {
        spelling_note(text, rule).iter().for_each(|text| note(text));
    }
    match (arguments.explore, arguments.json) {
        (true, _) => arguments.show_reports(&rules),
        (false, false) => print(&rules.iter().map(text::rule).collect::<Vec<_>>().join("\n\n")),
        (false, true) => print(&one_object(rules.iter().map(json::rule).collect())),
    }
}
