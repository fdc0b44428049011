//! `lifeworks diff`

use std::ffi::OsString;
use std::io::Write;
use std::time::{Duration, Instant};

use clap::{ValueEnum, ValueHint};
use lifeworks::internal::chores::{Change, Comparison, Ignored, Mismatch, compare};
use lifeworks::internal::numbers::bounds_json;
use lifeworks::{BigInt, BigUint, Document};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::input::Input;
use crate::layout::{Facts, paragraph};
use crate::numbers::{counted, grouped};
use crate::progress::spinner;
use crate::resources::EngineAndLimits;
use crate::{help, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks diff mine.rle theirs.mc
  lifeworks diff found.rle glider --ignore all
  lifeworks diff before.rle after.rle --ignore position,phase

The exit status is 0 if they are the same, and 1 if they differ. Comments and generation numbers never count.";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Aspect {
    Position,
    Orientation,
    Phase,
    All,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    first: OsString,
    /// The pattern to compare it with
    #[arg(value_hint = ValueHint::FilePath)]
    second: OsString,
    /// What may differ, with commas between; orientation includes position
    #[arg(long, value_name = "WHAT", value_delimiter = ',', ignore_case = true)]
    ignore: Vec<Aspect>,
    /// Follow a pattern no further than this many generations
    #[arg(long, value_name = "N", default_value = "1000", value_parser = numbers::count::<u64>)]
    max_generations: u64,
    /// Give up after this long: 30s, 5m or 2h
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = numbers::duration)]
    timeout: Duration,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    running: EngineAndLimits,
    #[command(flatten)]
    input: Input,
}

fn change_text(Change { generations, turning, moved: (dx, dy) }: &Change) -> String {
    let time = if *generations < BigInt::ZERO { "rewound" } else { "advanced" };
    let steps = [
        (*generations != BigInt::ZERO)
            .then(|| format!("{time} by {}", counted(generations.magnitude(), "generation"))),
        turning.flipped.then(|| "flipped left-right".to_owned()),
        (turning.degrees > 0).then(|| format!("turned by {}°", turning.degrees)),
        ([dx, dy] != [&BigInt::ZERO; 2]).then(|| format!("shifted by {dx},{dy}")),
    ];
    let steps: Vec<String> = steps.into_iter().flatten().collect();
    match steps.is_empty() {
        true => "The same.".to_owned(),
        false => paragraph(&format!("The same: the second is the first {}.", steps.join(", then "))),
    }
}

fn mismatch_text(mismatch: &Mismatch, ignored: Ignored) -> String {
    let Some(bounds) = &mismatch.bounds else {
        return paragraph(
            "They differ: the background flashes, and one is at an odd generation and one at an even.",
        );
    };
    let horizon = ignored
        .phase
        .map(|limit| format!(", and neither becomes the other within {}", counted(limit, "generation")));
    let mut facts = Facts::default();
    for (label, cells) in [
        ("Only in the first", &mismatch.only_in_first),
        ("Only in the second", &mismatch.only_in_second),
        ("In other states", &mismatch.in_other_states),
    ] {
        facts.add(label, if *cells == BigUint::ZERO { String::new() } else { counted(cells, "cell") });
    }
    let (width, height) = (grouped(bounds.width()), grouped(bounds.height()));
    facts.add("Within", format!("{width} × {height}, top left ({}, {})", bounds.left(), bounds.top()));
    format!("{}\n\n{facts}", paragraph(&format!("They differ{}. As they lie:", horizon.unwrap_or_default())))
}

fn comparison_json(comparison: &Comparison, given: &[Document]) -> Value {
    let rules: Vec<String> = given.iter().map(|document| document.rule().to_string()).collect();
    let mut report = json!({"same": matches!(comparison, Comparison::Same(_)), "rules": rules, "change": null, "difference": null});
    match comparison {
        Comparison::Same(Change { generations, turning, moved: (dx, dy) }) => {
            report["change"] = json!({
                "generations": generations.to_string(),
                "flipped": turning.flipped,
                "degrees": turning.degrees,
                "dx": dx.to_string(),
                "dy": dy.to_string(),
            });
        }
        Comparison::OtherCells(mismatch) => {
            report["difference"] = json!({
                "only_in_first": mismatch.only_in_first.to_string(),
                "only_in_second": mismatch.only_in_second.to_string(),
                "in_other_states": mismatch.in_other_states.to_string(),
                "bounds": mismatch.bounds.as_ref().map(bounds_json),
            });
        }
        Comparison::OtherRules => {}
    }
    report
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let given = arguments.input.open_all(&[&arguments.first, &arguments.second])?;
    let ignores = |aspect| arguments.ignore.iter().any(|&named| named == aspect || named == Aspect::All);
    let ignored = Ignored {
        position: ignores(Aspect::Position),
        orientation: ignores(Aspect::Orientation),
        phase: ignores(Aspect::Phase).then_some(arguments.max_generations),
    };
    let comparison = {
        let _spinner = spinner("comparing them; Ctrl-C stops");
        let control = interrupt::control().with_deadline(Instant::now() + arguments.timeout);
        compare(&given[0], &given[1], ignored, arguments.running.resources(), &control)?
    };
    let report = match &comparison {
        _ if arguments.json => comparison_json(&comparison, &given).to_string(),
        Comparison::Same(change) => change_text(change),
        Comparison::OtherRules => paragraph(&format!(
            "They differ: the rules are {} and {}. To compare only the cells, give one with --rule.",
            given[0].rule(),
            given[1].rule()
        )),
        Comparison::OtherCells(mismatch) => mismatch_text(mismatch, ignored),
    };
    let verdict = if matches!(comparison, Comparison::Same(_)) { Ok(()) } else { Err(Failure::Difference) };
    Failure::first_of([writeln!(std::io::stdout(), "{report}").map_err(Failure::from), verdict])
}
