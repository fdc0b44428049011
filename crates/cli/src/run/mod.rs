//! `lifeworks run`

mod checkpoint;
mod progress;
mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use lifeworks::{BigUint, Control, Document, Engine, Halt, Pattern, Universe};

use self::checkpoint::Checkpoint;
use self::progress::Progress;
pub use self::progress::spinner;
use self::report::Reporter;
pub use self::report::bounds_json;
use crate::failure::Failure;
use crate::input::Input;
use crate::interrupt;
use crate::numbers::{self, grouped};
use crate::output::{Destination, FormatName};
use crate::resources::Resources;

const EXAMPLES: &str = "\
Examples:
lifeworks run glider -g 4
  lifeworks run 'b2o$2o$bo!' -g 1103
  lifeworks run gun.rle -g 1e30 -o far.mc
  lifeworks run soup:256x256 --rule B36/S23:T256,256 -g 1000 --every 100
  lifeworks run post.txt -o - --format cells";

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Reference,
    Tiles,
    Hashlife,
    Streamlife,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, - for standard input, a catalogue name, an apgcode, an RLE body in single quotes, or soup:WxH[:SEED]
    #[allow(rustdoc::broken_intra_doc_links)]
    pattern: OsString,
    /// Advance by this many generations: 1000, 1,000, 1e9 or 2^100
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::generations, allow_negative_numbers = true)]
    generations: BigUint,
    /// Also report every N generations on the way
    #[arg(long, value_name = "N", value_parser = numbers::positive_generations)]
    every: Option<BigUint>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Save the result, in the format that the extension names; - is standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Saving")]
    output: Option<PathBuf>,
    /// Save in this format, whatever the extension
    #[arg(long, requires = "output", ignore_case = true, help_heading = "Saving")]
    format: Option<FormatName>,
    /// Keep the progress in this file; the same command then resumes from it
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    checkpoint: Option<PathBuf>,
    /// The time between checkpoints: 30s, 5m or 2h
    #[arg(long, value_name = "TIME", requires = "checkpoint", default_value = "10s", value_parser = numbers::duration, help_heading = "Saving")]
    checkpoint_every: Duration,
    /// The method; all give the same cells
    #[arg(long, default_value = "auto", ignore_case = true, help_heading = "Resources")]
    engine: EngineName,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    fn universe(&self, start: &Document) -> Result<Universe, Failure> {
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Reference => Engine::Reference,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
            EngineName::Streamlife => Engine::StreamLife,
        };
        let mut builder = Universe::builder(start.pattern().clone(), start.rule().clone())
            .generation(start.generation().clone())
            .engine(engine);
        if let Some(threads) = self.resources.threads {
            builder = builder.threads(threads);
        }
        if let Some(bytes) = self.resources.memory {
            builder = builder.memory(bytes);
        }
        Ok(builder.build()?)
    }
}

/// A universe, and the rule and comments to save it with.
pub struct Job {
    pub universe: Universe,
    /// Holds no cells, so that the first pattern can be freed once an engine has loaded it.
    about: Document,
}

impl Job {
    pub fn new(universe: Universe, start: Document) -> Self {
        Self { universe, about: start.with_state(Pattern::default(), 0u8) }
    }

    pub fn document(&self) -> Document {
        self.about.clone().with_state(self.universe.pattern(), self.universe.generation().clone())
    }

    /// What to tell the user about a run that ended early, and perhaps was saved.
    pub fn halted(&self, halt: Halt, saved_to: Option<&Destination>) -> Failure {
        let saved = saved_to
            .and_then(Destination::path)
            .map(|path| format!(", which is saved in {}", path.display()));
        let reached = format!(
            "stopped at generation {}{}",
            grouped(self.universe.generation()),
            saved.unwrap_or_default()
        );
        match halt {
            Halt::Cancelled => Failure::Interrupted(reached),
            Halt::OutOfMemory => Failure::Limit(format!("{halt}; {reached}; allow more with --memory")),
            _ => Failure::Limit(format!("{halt}; {reached}; try --engine auto")),
        }
    }

    /// Ends the program's use of the job without freeing it: the system does that far more quickly.
    pub fn abandon(self) {
        std::mem::forget(self);
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let destination =
        arguments.output.as_deref().map(|path| Destination::new(path, arguments.format)).transpose()?;
    let pattern_on_stdout = destination.as_ref().is_some_and(|destination| destination.path().is_none());
    if arguments.json && pattern_on_stdout {
        return Err(Failure::Input(
            "--json and -o - both need standard output; save the pattern to a file".to_owned(),
        ));
    }
    let mut start = arguments.input.open(&arguments.pattern)?.into_document();
    let (first, last) = (start.generation().clone(), start.generation() + &arguments.generations);
    let mut checkpoint = None;
    if let Some(path) = &arguments.checkpoint {
        checkpoint = Some(Checkpoint::resume(path, arguments.checkpoint_every, &mut start, &last)?);
    }
    let mut job = Job::new(arguments.universe(&start)?, start);

    let progress = Progress::new(&first, &last);
    let control = progress.follow(interrupt::control());
    let mut reporter = Reporter::new(arguments.json, pattern_on_stdout);
    let mut halt = None;
    while halt.is_none() {
        let mut target = last.clone();
        if let Some(every) = &arguments.every {
            let past = (job.universe.generation() - &first) % every;
            if past == BigUint::ZERO {
                progress.pause(|| reporter.on_the_way(&job.universe))?;
            }
            target = target.min(job.universe.generation() + every - past);
        }
        if *job.universe.generation() == last {
            break;
        }
        halt = advance_to(&mut job, &target, &control, checkpoint.as_mut())?;
    }
    drop(progress);

    let checkpointed = checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.save(&job));
    let saved = destination.as_ref().map_or(Ok(()), |destination| destination.save(&job.document()));
    let reported = if pattern_on_stdout { Ok(()) } else { reporter.at_the_end(&job.universe) };
    let halted = halt.map_or(Ok(()), |halt| Err(job.halted(halt, destination.as_ref())));
    job.abandon();
    saved.and(checkpointed).and(halted).and(reported.map_err(Failure::from))
}

/// Advances, saving checkpoints on the way, and tells why if it stopped short.
fn advance_to(
    job: &mut Job,
    target: &BigUint,
    control: &Control,
    mut checkpoint: Option<&mut Checkpoint>,
) -> Result<Option<Halt>, Failure> {
    loop {
        let control = checkpoint
            .iter()
            .fold(control.clone(), |control, checkpoint| control.with_deadline(checkpoint.due()));
        match (job.universe.advance_with(target - job.universe.generation(), &control), &mut checkpoint) {
            (Err(Halt::Deadline), Some(checkpoint)) => checkpoint.save(job)?,
            (outcome, _) => return Ok(outcome.err()),
        }
    }
}
