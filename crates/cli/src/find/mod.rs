//! `lifeworks find`

mod cluster;
mod examples;
mod goals;
mod text;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueHint;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifeworks::find::{FindError, Finder, Findings, Verdict};
use lifeworks::internal::files::with_name;
use lifeworks::internal::find::{News, listening, to_json};
use lifeworks::{Halt, save_with};

use self::goals::Goal;
use crate::builder::Builder;
use crate::failure::{Failure, note};
use crate::output::{
    Destination, check_checkpoint, check_distinct, check_writable, is_standard_output, unwritten,
};
use crate::pattern_file::PatternFile;
use crate::resources::Limits;
use crate::{help, interrupt, numbers, progress};

const EXAMPLES: &str = "\
Examples:
  lifeworks find ship --speed 2c/5 --width 15 --symmetry odd
  lifeworks find oscillator --period 3 --box 7x7
  lifeworks find still-life --cells 12 --all
  lifeworks find parent --word Hello -o hello.rle
  lifeworks find completion '2o3?$obo2?$5?$5?!'
  lifeworks find collision --gliders 3 --makes pulsar
  lifeworks find catalyst r-pentomino

The result is found, none or unknown. None is a proof, and has exit status 0.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true, disable_help_subcommand = true)]
#[command(subcommand_value_name = "GOAL", subcommand_help_heading = "Goals")]
pub struct Arguments {
    #[command(subcommand)]
    goal: Goal,
}

// What every search takes. A doc comment here would replace the search's own in the help.
#[derive(clap::Args)]
pub struct Common {
    /// List every answer, each once; -o saves the first
    #[arg(long)]
    all: bool,
    /// Go on until there are this many answers
    #[arg(long, value_name = "N", conflicts_with = "all", value_parser = numbers::count::<NonZeroUsize>)]
    at_most: Option<NonZeroUsize>,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    file: PatternFile,
    #[command(flatten)]
    limits: Limits,
    /// Give up after this long: 30s, 5m or 2h [default: never]
    #[arg(long, value_name = "TIME", value_parser = numbers::duration, help_heading = "Long searches")]
    timeout: Option<Duration>,
    /// Keep the progress in this file; the same command then resumes from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Long searches")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints: 30s, 5m or 2h
    #[arg(long, value_name = "TIME", requires = "checkpoint", default_value = "10s", value_parser = numbers::duration, help_heading = "Long searches")]
    checkpoint_every: Duration,
    /// Do only one of the parts that together cover the search, such as 3/16
    #[arg(long, value_name = "I/N", value_parser = part, help_heading = "Long searches")]
    part: Option<(u32, u32)>,
    /// Run the parts on the workers of this Dask scheduler, such as tcp://HOST:8786
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["part", "threads", "memory"], help_heading = "Long searches")]
    scheduler: Option<String>,
    /// How many parts the scheduler gets [default: 64]
    #[arg(long, value_name = "N", requires = "scheduler", value_parser = numbers::count::<u32>, help_heading = "Long searches")]
    parts: Option<u32>,
}

fn part(text: &str) -> Result<(u32, u32), String> {
    let (number, count) =
        text.split_once('/').ok_or("a part is written as its number and how many, such as 3/16")?;
    Ok((numbers::count(number)?, numbers::count(count)?))
}

impl From<FindError> for Failure {
    fn from(error: FindError) -> Self {
        match error {
            FindError::Unsuitable(cause) => Self::Input(cause),
            FindError::Unwritten(path, cause) => unwritten(&path, &cause),
            _ => Self::Limit(error.to_string()),
        }
    }
}

fn write_dimacs(finder: &Finder, path: &Path) -> Result<(), Failure> {
    if is_standard_output(path) {
        return Ok(std::io::stdout().write_all(finder.dimacs()?.as_bytes())?);
    }
    check_writable(path)?;
    let formula = finder.dimacs()?;
    save_with(path, |file| file.write_all(formula.as_bytes())).map_err(|error| unwritten(path, &error))
}

/// Says so if the file does not then hold all that was found, or still holds what it did before.
fn save_first(findings: &Findings, destination: &Destination) -> Result<(), Failure> {
    if let Some(first) = findings.finds.first() {
        destination.save(&with_name(first.document.clone(), first.name.as_deref().unwrap_or_default()))?;
    }
    match (findings.finds.len(), destination.path()) {
        (0, Some(path)) => note(&format!("there is no find, so {} is not written", path.display())),
        (2.., _) => note("-o saves only the first find; --json has the RLE of each"),
        _ => {}
    }
    Ok(())
}

impl Common {
    fn search(&self, finder: Finder) -> Result<Findings, Failure> {
        let style = ProgressStyle::with_template("{elapsed:>3}  {msg}").expect("the template is valid");
        let line = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        let show = move |news| match news {
            News::Progress(progress) if !line.is_hidden() && line.elapsed() >= progress::DELAY => {
                line.set_message(format!("{progress}; Ctrl-C stops"))
            }
            News::Progress(_) => {}
            News::Note(text) if line.message().is_empty() => note(&text),
            News::Note(text) => line.suspend(|| note(&text)),
        };
        let finder = listening(finder, show)
            .given(self.all.then_some(()), |finder, ()| finder.all())
            .given(self.at_most, |finder, most| finder.at_most(most.get()))
            .given(self.part, |finder, (number, count)| finder.part(number, count))
            .given(self.checkpoint.clone(), |finder, path| finder.checkpoint(path, self.checkpoint_every))
            .resources(self.limits.resources());
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let control = interrupt::control().given(deadline, lifeworks::Control::with_deadline);
        match &self.scheduler {
            Some(address) => cluster::find(address, finder, self.parts, &control, deadline),
            None => Ok(finder.find_with(&control)?),
        }
    }

    /// How the command ends after a search that was cut short.
    fn stopped(&self, halt: Halt) -> Failure {
        let resuming = match &self.checkpoint {
            Some(path) => format!("the same command resumes from {}", path.display()),
            None => "with --checkpoint FILE a search can be resumed".to_owned(),
        };
        match halt {
            Halt::Cancelled => Failure::Interrupted(resuming),
            Halt::Deadline => Failure::Limit(format!("out of time; allow more with --timeout; {resuming}")),
            _ => Failure::Limit(format!("out of memory; allow more with --memory; {resuming}")),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let (common, dimacs) = (arguments.goal.common(), arguments.goal.dimacs());
    if let Some(path) = dimacs {
        return write_dimacs(&arguments.goal.finder()?, path);
    }
    let destination = common.file.destination(common.json)?;
    let saved_to = destination.as_ref().and_then(|destination| destination.path());
    check_distinct(saved_to.into_iter().chain(common.checkpoint.as_deref()))?;
    common.checkpoint.as_deref().map_or(Ok(()), check_checkpoint)?;
    let finder = arguments.goal.finder()?;

    let search_and_report = || {
        let findings = common.search(finder)?;
        let saved = destination.as_ref().map_or(Ok(()), |destination| save_first(&findings, destination));
        let reported = match (common.json, common.file.is_standard_output()) {
            (true, _) => writeln!(std::io::stdout(), "{}", to_json(&findings)),
            (false, false) => writeln!(std::io::stdout(), "{}", text::report(&findings)),
            (false, true) => {
                note(&findings.to_string());
                Ok(())
            }
        };
        if matches!(arguments.goal, Goal::Ship(_)) && findings.verdict == Verdict::None && !common.json {
            note("the same speed with a longer period is another search, as 2c/4 is beside c/2");
        }
        let ended = findings.halt.map_or(Ok(()), |halt| Err(common.stopped(halt)));
        Failure::first_of([saved, reported.map_err(Failure::from), ended])
    };
    // A job scheduler's polite request to end leaves time for a last checkpoint.
    if common.checkpoint.is_some() {
        interrupt::deferring_termination(search_and_report)
    } else {
        search_and_report()
    }
}
