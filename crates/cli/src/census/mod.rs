//! `lifeworks census`

mod cluster;
mod exports;
mod findings;
mod given;
mod json;
mod page;
mod runner;
mod store;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use lifeworks::census::{Census, Symmetry, Tally};
use lifeworks::internal::census::{CensusStore, Density, GIVEN, MAX_SOUPS, Ranges, soups_at_hand};
use lifeworks::internal::names::Names;

use self::exports::Exports;
use self::runner::Runner;
use crate::failure::{Failure, note};
use crate::input::RuleFolders;
use crate::name_folders::NameFolders;
use crate::numbers::{self, counted, grouped};
use crate::{help, progress};

const EXAMPLES: &str = "\
Examples:
  lifeworks census
  lifeworks census --seed alpha --soups 1e6 -o alpha.html
  lifeworks census --rule HighLife --symmetry D4_+1 -o counts.csv
  lifeworks census --symmetry 8x32 --density 0.375
  lifeworks census --patterns collisions.rle
  lifeworks census --soups 1e9 --db hunt.db    # the same command resumes
  lifeworks census --seed a --start 1e6 --soups 1e6 -o second.tally
  lifeworks census --merge first.tally second.tally";

const DEFAULT_SOUPS: u64 = 10_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many soups: 2000, 1e6 [default: 10,000; all of --patterns; none with --merge]
    #[arg(long, value_name = "N", value_parser = soups, allow_negative_numbers = true)]
    soups: Option<u64>,
    /// Any text; the same seed gives the same soups as in apgsearch [default: the database's, or a random one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The rule: B36/S23, HighLife, 345/2/4, B2/S34H [default: Life]
    #[arg(long)]
    rule: Option<String>,
    /// The symmetry of the soups: C1 (none), C2_4, C4_1, D2_+1, D8_4, 8x32, iC1, D12 and so on [default: C1]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<Symmetry>,
    /// The share of a soup's cells that are alive: 0.3, 37.5% [default: 0.5]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    density: Option<Density>,
    /// Take the soups from this file of one RLE after another, or from - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "symmetry", "density", "scheduler"])]
    patterns: Option<PathBuf>,
    /// The number of the first soup
    #[arg(long, value_name = "N", default_value = "0", value_parser = soups, allow_negative_numbers = true)]
    start: u64,
    /// Keep the census in this SQLite file, and run only the soups that it lacks
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Add .tally files from other runs, whose rule, symmetry and seed are then the defaults
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// List every object, not only the commonest and the rarest
    #[arg(long)]
    all: bool,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    folders: RuleFolders,
    #[command(flatten)]
    names: NameFolders,
    #[command(flatten)]
    exports: Exports,
    #[command(flatten)]
    runner: Runner,
}

fn soups(text: &str) -> Result<u64, String> {
    let number = numbers::count(text)?;
    if number <= MAX_SOUPS { Ok(number) } else { Err("the limit is 10^15".to_owned()) }
}

/// It ends in `_`, so that a soup's number stands out after it.
fn random_seed() -> String {
    std::iter::repeat_with(fastrand::lowercase).take(10).chain(['_']).collect()
}

impl Arguments {
    fn census(&self, merged: Option<&Census>) -> Result<Census, Failure> {
        let reader = self.folders.reader()?;
        let rule = self.rule.as_deref().map(|text| reader.parse_rule(text)).transpose()?;
        let rule = rule.or_else(|| merged.map(|merged| merged.rule().clone()));
        if let Some(path) = &self.patterns {
            return given::census(path, reader, rule.as_ref());
        }
        let symmetry = self.symmetry.or(merged.map(Census::symmetry)).unwrap_or_default();
        let symmetry =
            self.density.and_then(|density| symmetry.with_density(density.share())).unwrap_or(symmetry);
        if symmetry == GIVEN && (merged.is_none() || self.soups.is_some() || self.density.is_some()) {
            return Err(Failure::Input(format!(
                "the soups of {GIVEN} come from a file; give it with --patterns"
            )));
        }
        let seed = match (self.seed.as_deref().or(merged.map(Census::seed)), &self.db) {
            // A database of version 1 that was made with this seed has it with another @.
            (Some(seed), Some(path)) if seed.starts_with('@') => store::seed_in(path)?
                .filter(|kept| kept.strip_prefix('@') == Some(seed))
                .or(Some(seed.to_owned())),
            (Some(seed), _) => Some(seed.to_owned()),
            (None, Some(path)) => store::seed_in(path)?,
            (None, None) => None,
        };
        Census::new(&rule.unwrap_or_default(), symmetry, &seed.unwrap_or_else(random_seed))
            .map_err(|error| Failure::Input(error.to_string()))
    }

    fn wanted(&self, census: &Census) -> Result<std::ops::Range<u64>, Failure> {
        if self.patterns.is_some() {
            let given = soups_at_hand(census);
            if self.start >= given {
                let (given, start) = (counted(given, "pattern"), grouped(self.start));
                return Err(Failure::Input(format!(
                    "the file has {given}, so there is no soup number {start}"
                )));
            }
            return Ok(self.start..self.soups.map_or(given, |soups| given.min(self.start + soups)));
        }
        let end = self.start + self.soups.unwrap_or(if self.merge.is_empty() { DEFAULT_SOUPS } else { 0 });
        if end > MAX_SOUPS {
            return Err(Failure::Input("soups are numbered below the limit of 10^15".to_owned()));
        }
        Ok(self.start..end)
    }

    /// Runs soups into the store, with a progress bar once that has lasted a while.
    fn survey(&self, census: &Census, soups: &Ranges, store: &mut CensusStore) -> Result<(), Failure> {
        let bar = progress::bar(soups.count(), "{human_pos} soups, {msg}, {eta} to go");
        self.runner.run(census, soups, store, &crate::interrupt::control(), |done| {
            if bar.elapsed() >= progress::DELAY {
                let pace = done as f64 / bar.elapsed().as_secs_f64();
                bar.set_position(done);
                bar.set_message(format!("{} a second", grouped(pace.round())));
            }
        })
    }

    fn show(&self, tally: &Tally, names: &Names, run: Option<(u64, Duration)>) -> Result<(), Failure> {
        self.exports.save(tally, names)?;
        let report = match self.json {
            _ if self.exports.take_standard_output() => return Ok(()),
            true => json::object(tally, names).to_string(),
            false => text::report(tally, names, run, self.all),
        };
        Ok(writeln!(std::io::stdout().lock(), "{report}")?)
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    crate::interrupt::install();
    let merged = store::merged(&arguments.merge)?;
    let census = arguments.census(merged.as_ref().map(Tally::census))?;
    let wanted = arguments.wanted(&census)?;
    arguments.exports.check(arguments.json, arguments.db.as_deref())?;
    let names = arguments.names.learn(arguments.runner.resources())?;
    let mut store = store::open(&census, arguments.db.as_deref(), merged.as_ref())?;

    let missing = store.missing(wanted.clone())?;
    let known = wanted.end - wanted.start - missing.count();
    if known > 0 {
        note(&format!("{} counted already, and {} to go", counted(known, "soup"), grouped(missing.count())));
    }
    let start = Instant::now();
    arguments.survey(&census, &missing, &mut store)?;
    let (time, left, tally) = (start.elapsed(), store.missing(wanted.clone())?.count(), store.tally()?);

    let others = tally.soups() - (wanted.end - wanted.start - left);
    if others > 0 && arguments.merge.is_empty() {
        note(&format!(
            "the counts include {} in the database beyond those asked for",
            counted(others, "soup")
        ));
    }
    let shown =
        arguments.show(&tally, &names, (missing.count() > left).then(|| (missing.count() - left, time)));
    let hint =
        if arguments.db.is_some() { "the same command resumes" } else { "--db FILE lets a census resume" };
    let finished = match left {
        0 => Ok(()),
        _ => Err(Failure::Interrupted(format!("{} not run; {hint}", counted(left, "soup")))),
    };
    Failure::first_of([shown, finished])
}
