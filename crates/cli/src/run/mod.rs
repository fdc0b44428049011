//! `lifeworks run`

mod backwards;
pub mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use lifeworks::internal::Checkpoint;
use lifeworks::{BigInt, BigUint, Document};

use self::report::Reporter;
use crate::failure::{Failure, note};
use crate::input::Input;
use crate::job::Job;
use crate::output::check_checkpoint;
use crate::pattern_file::PatternFile;
use crate::progress::Progress;
use crate::resources::EngineAndLimits;
use crate::{help, interrupt, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks run glider -g 4
  lifeworks run 'b2o$2o$bo!' -g 1103 -o ash.rle
  lifeworks run gosper-gun -g 1e30 -o far.mc
  lifeworks run soup:256x256 --rule B36/S23:T256,256 -g 1000 --every 100
  lifeworks run critters.rle -g -1000                  # backwards
  lifeworks run post.txt -o - --format cells           # convert it
  lifeworks run big.mc -g 2^40 --checkpoint so-far.mc  # again, to resume";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// Advance by this many generations: 1000, 1,000, 1e9 or 2^100; a negative number goes back, if the rule is reversible
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::signed, allow_hyphen_values = true)]
    generations: BigInt,
    /// Also report every N generations on the way
    #[arg(long, value_name = "N", value_parser = numbers::positive_generations)]
    every: Option<BigUint>,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    file: PatternFile,
    /// Keep the progress in this file; the same command then resumes from it
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints: 30s, 5m or 2h
    #[arg(long, value_name = "TIME", requires = "checkpoint", default_value = "10s", value_parser = numbers::duration, help_heading = "Saving")]
    checkpoint_every: Duration,
    #[command(flatten)]
    running: EngineAndLimits,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    /// Moves `start` on to the generation of the checkpoint, if there is one.
    fn resume(&self, start: &mut Document, last: &BigUint) -> Result<Option<Checkpoint>, Failure> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        check_checkpoint(path)?;
        let checkpoint = Checkpoint::resume(path, self.checkpoint_every, start, last)?;
        checkpoint.resumption().as_deref().into_iter().for_each(note);
        Ok(Some(checkpoint))
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let destination = arguments.file.destination(arguments.json)?;
    let pattern_on_stdout = arguments.file.is_standard_output();
    let mut start = arguments.input.open(&arguments.pattern)?.into_document();
    let distance = arguments.generations.magnitude();
    let is_backwards = arguments.generations < BigInt::ZERO;
    if is_backwards {
        start = backwards::prepared(start, distance, arguments.checkpoint.is_some())?;
    }
    let first = start.generation().clone();
    let at = |done: &BigUint| if is_backwards { &first - done } else { &first + done };
    let last = at(distance);
    let mut checkpoint = arguments.resume(&mut start, &last)?;
    let mut job = Job::new(start, arguments.running.resources())?;

    let progress = Progress::new(&first, &last);
    let control = progress.follow(interrupt::control());
    let mut reporter = Reporter::new(arguments.json, pattern_on_stdout);
    let has_something_to_save = destination.is_some() || checkpoint.is_some();
    let (mut halt, mut reported) = (None, Ok(()));
    while halt.is_none() {
        let now = job.universe.generation();
        let (done, mut goal) = (now.max(&first) - now.min(&first), distance.clone());
        if let Some(every) = arguments.every.as_ref().filter(|_| reported.is_ok()) {
            let past = &done % every;
            if past == BigUint::ZERO {
                reported = progress.pause(|| reporter.on_the_way(&job.universe));
            }
            goal = goal.min(&done + every - past);
        }
        // Reports that nobody takes are no reason to lose the result.
        if *job.universe.generation() == last || reported.is_err() && !has_something_to_save {
            break;
        }
        halt = match &mut checkpoint {
            Some(checkpoint) => checkpoint.advance(&mut job.universe, &at(&goal), &control)?,
            None if is_backwards => backwards::rewind(&mut job.universe, goal - done, &control)?,
            None => job.universe.advance_with(goal - done, &control).err(),
        };
    }
    drop(progress);

    let checkpointed = checkpoint.as_mut().map_or(Ok(()), |checkpoint| Ok(checkpoint.save(&job.universe)?));
    let saved = destination.as_ref().map_or(Ok(()), |destination| destination.save(&job.document()));
    if !pattern_on_stdout {
        reported = reported.and_then(|()| reporter.at_the_end(&job.universe));
    }
    let halted = halt.map_or(Ok(()), |halt| Err(job.halted(halt, destination.as_ref())));
    job.abandon();
    Failure::first_of([saved, checkpointed, halted, reported.map_err(Failure::from)])
}
