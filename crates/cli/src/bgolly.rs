//! `lifeworks bgolly`: the flags and the output lines of Golly's batch program.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{ArgAction, ValueHint};
use lifeworks::internal::files::keeping_position;
use lifeworks::internal::parts::bgolly_steps_singly;
use lifeworks::{BigUint, Document, Halt, Reader, Resources, Universe};

use crate::builder::Builder;
use crate::failure::Failure;
use crate::job::Job;
use crate::numbers::{self, grouped};
use crate::output::Destination;
use crate::{input, interrupt};

const ALGORITHMS: [&str; 9] = [
    "QuickLife",
    "HashLife",
    "Generations",
    "Larger than Life",
    "JvN",
    "Super",
    "RuleLoader",
    "RuleTable",
    "RuleTree",
];

/// Where bgolly looks for a rule after the folder that it is given.
const SUPPLIED_RULES: &str = "Rules";

/// The generation to stop at, if any.
#[derive(Clone)]
struct Goal(Option<BigUint>);

fn goal(text: &str) -> Result<Goal, String> {
    match text.strip_prefix('-') {
        Some(magnitude) => {
            Ok(Goal(Some(numbers::generations(magnitude)?).filter(|zero| *zero == BigUint::ZERO)))
        }
        None => Ok(Goal(Some(numbers::generations(text)?))),
    }
}

const EXAMPLES: &str = "\
Examples:
  lifeworks bgolly -m 1103 -i 1103 r-pentomino.rle
  lifeworks bgolly -q -q -m 2^20 -o later.mc gun.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, disable_help_flag = true, args_override_self = true)]
pub struct Arguments {
    /// The pattern file
    #[arg(value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// Stop at the first step that reaches this generation; -1 is never
    #[arg(short = 'm', long, value_name = "N", value_parser = goal, allow_negative_numbers = true)]
    generation: Option<Goal>,
    /// Generations in a step
    #[arg(short = 'i', long, value_name = "N", value_parser = numbers::generations)]
    stepsize: Option<BigUint>,
    /// Make each step as long as the generation reached
    #[arg(short = '2', long)]
    exponential: bool,
    /// Leave out the population; twice, print nothing
    #[arg(short, long, action = ArgAction::Count)]
    quiet: u8,
    /// Replace the pattern's rule, without moving its cells
    #[arg(short, long)]
    rule: Option<String>,
    /// Also look for .rule files in this folder, if there is one
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    search: Option<OsString>,
    /// Accepted and ignored: the engine is chosen by its speed
    #[arg(short, long, value_parser = ALGORITHMS, ignore_case = true, hide_possible_values = true)]
    algorithm: Option<String>,
    /// Accepted and ignored, like --algorithm
    #[arg(short, long)]
    hashlife: bool,
    /// The most memory for the engine, in megabytes
    #[arg(short = 'M', long, value_name = "MB")]
    maxmemory: Option<u32>,
    /// Stop after this many seconds
    #[arg(short = 'T', long, value_name = "SECONDS")]
    maxtime: Option<u32>,
    /// Put the time before each line
    #[arg(short, long)]
    benchmark: bool,
    /// Save the last generation: .rle, .mc, .rle.gz or .mc.gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    _diagnostics: Diagnostics,
    /// Print help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,
}

// bgolly's flags for debugging and timing its own code. None changes a result.
#[derive(clap::Args)]
struct Diagnostics {
    /// Accepted and ignored
    #[arg(short, long)]
    verbose: bool,
    /// Accepted and ignored
    #[arg(long)]
    progress: bool,
    /// Accepted and ignored
    #[arg(long)]
    popcount: bool,
    /// Accepted and ignored
    #[arg(long)]
    render: bool,
    /// Accepted and ignored
    #[arg(long, allow_negative_numbers = true)]
    scale: Option<String>,
    /// Accepted and ignored
    #[arg(long)]
    autofit: bool,
}

impl Arguments {
    fn open(&self) -> Result<Document, Failure> {
        let folders = self.search.iter().map(PathBuf::from).chain([SUPPLIED_RULES.into()]);
        let reader =
            folders.fold(Reader::new(), Reader::rule_folder).given(self.rule.as_deref(), Reader::rule);
        Ok(input::open(&keeping_position(reader), &self.pattern)?.into_document())
    }

    fn print(&self, universe: &Universe, start: Instant) -> io::Result<()> {
        let (mut out, generation) = (io::stdout().lock(), grouped(universe.generation()));
        let seconds = || start.elapsed().as_secs_f64();
        match (self.quiet, self.benchmark) {
            (0, false) => writeln!(out, "{generation}: {}", grouped(universe.population())),
            (0, true) => writeln!(
                out,
                "{:.6} {generation}\n{:.6} pop {}",
                seconds(),
                seconds(),
                grouped(universe.population())
            ),
            (1, false) => writeln!(out, "{generation}"),
            (1, true) => writeln!(out, "{:.6} {generation}", seconds()),
            _ => Ok(()),
        }
    }

    /// The length of the next step, or `None` at the end.
    fn step(&self, universe: &Universe, is_first: bool) -> Option<BigUint> {
        let (one, now) = (BigUint::from(1u8), universe.generation());
        let left = match self.generation.as_ref().and_then(|goal| goal.0.as_ref()) {
            Some(last) if last <= now => return None,
            last => last.map(|last| last - now),
        };
        let chosen = self.stepsize.clone().filter(|size| *size != BigUint::ZERO);
        let bounded = bgolly_steps_singly(universe.rule());
        Some(match (chosen, left) {
            (chosen, Some(left)) if self.quiet > 1 && (bounded || chosen.is_none() && !self.exponential) => {
                left
            }
            _ if bounded => one,
            _ if self.exponential && !is_first => now.clone(),
            (Some(size), _) => size,
            (None, Some(left)) if !self.exponential => one << left.trailing_zeros().unwrap_or(0),
            (None, _) => one,
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    interrupt::install();
    let start = Instant::now();
    let destination = arguments.output.as_deref().map(|path| Destination::new(path, None)).transpose()?;
    let destination = destination.map(Destination::noting);
    let document = arguments.open()?;
    let megabytes = arguments.maxmemory.filter(|&megabytes| megabytes > 0);
    let resources = Resources::new().memory(megabytes.map(|megabytes| u64::from(megabytes) << 20));
    let mut job = Job::new(document, resources)?;
    let mut control = interrupt::control();
    if let Some(seconds) = arguments.maxtime.filter(|&seconds| seconds > 0) {
        control = control.with_deadline(start + Duration::from_secs(seconds.into()));
    }

    let mut printed = arguments.print(&job.universe, start);
    // Lines that nobody takes are no reason to lose the result. A run without an end is saved where it is.
    let must_finish =
        destination.is_some() && (arguments.generation.is_some() || arguments.maxtime > Some(0));
    let (mut outcome, mut is_first) = (Ok(()), true);
    while outcome.is_ok()
        && (printed.is_ok() || must_finish)
        && let Some(step) = arguments.step(&job.universe, std::mem::take(&mut is_first))
    {
        let before = job.universe.generation().clone();
        outcome = job.universe.advance_with(step, &control);
        if *job.universe.generation() > before {
            printed = printed.and_then(|()| arguments.print(&job.universe, start));
        }
    }
    destination.iter().try_for_each(|destination| destination.save(&job.document()))?;
    let failure = outcome
        .err()
        .filter(|&halt| halt != Halt::Deadline)
        .map(|halt| job.halted(halt, destination.as_ref()));
    job.abandon();
    failure.map_or_else(|| Ok(printed?), Err)
}
