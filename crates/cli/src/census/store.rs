//! Where the tally is kept: in memory, or in a database.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lifeworks::census::{Census, CensusError, Ledger, LedgerError, Tally};
use lifeworks_census::{Ranges, contents};
use lifeworks_format::read::plain_text;

use crate::failure::{Failure, note};
use crate::output::check_writable;

pub enum Store {
    Memory(Tally),
    Database(Ledger, PathBuf),
}

fn unusable(path: &Path) -> impl Fn(LedgerError) -> Failure {
    move |error| {
        let message = format!("cannot use {}: {error}", path.display());
        match error {
            LedgerError::Storage(_) => {
                Failure::Limit(format!("{message}; what it held is safe, and the same command resumes"))
            }
            LedgerError::Census(CensusError::Overlap(_)) => {
                Failure::Input(format!("{message}, since it has them already"))
            }
            _ => Failure::Input(message),
        }
    }
}

pub fn seed_in(path: &Path) -> Result<Option<String>, Failure> {
    check_writable(path)?;
    Ok(Ledger::census_in(path).map_err(unusable(path))?.map(|census| census.seed().to_owned()))
}

fn read_tally(path: &Path) -> Result<Tally, String> {
    let text = File::open(path).map_err(Into::into).and_then(|mut file| plain_text(&mut file));
    text.map_err(|error| error.to_string())?.parse().map_err(|error: CensusError| error.to_string())
}

/// The sum of some tally files, if there are any.
pub fn merged(paths: &[PathBuf]) -> Result<Option<Tally>, Failure> {
    let mut sum = None;
    for path in paths {
        let refuse = |cause: String| Failure::Input(format!("cannot merge {}: {cause}", path.display()));
        let tally = read_tally(path).map_err(refuse)?;
        let sum = sum.get_or_insert_with(|| Tally::new(tally.census()));
        sum.merge(&tally).map_err(|error| refuse(error.to_string()))?;
    }
    Ok(sum)
}

impl Store {
    /// Starts with what the database holds, and what was merged.
    pub fn open(census: &Census, database: Option<&Path>, merged: Option<&Tally>) -> Result<Self, Failure> {
        let mut tally = Tally::new(census);
        if let Some(merged) = merged {
            tally.merge(merged).map_err(|error| Failure::Input(format!("cannot merge: {error}")))?;
        }
        let Some(path) = database else { return Ok(Self::Memory(tally)) };
        check_writable(path)?;
        let mut store = Self::Database(Ledger::open(path, census).map_err(unusable(path))?, path.to_owned());
        let mut unknown = 0;
        for range in tally.ranges() {
            unknown += store.missing(range.clone())?.count();
        }
        match unknown {
            // So that a command with --merge can be resumed too.
            0 if merged.is_some() => note("the database has all the soups to be merged already"),
            0 => {}
            _ => store.add(&tally)?,
        }
        Ok(store)
    }

    pub fn missing(&self, wanted: Range<u64>) -> Result<Ranges, Failure> {
        match self {
            Self::Memory(tally) => Ok(contents(tally).ranges.missing(wanted)),
            Self::Database(ledger, path) => {
                ledger.missing(wanted).and_then(|ranges| Ok(Ranges::of(ranges)?)).map_err(unusable(path))
            }
        }
    }

    pub fn add(&mut self, more: &Tally) -> Result<(), Failure> {
        match self {
            Self::Memory(tally) => tally.merge(more).map_err(|error| Failure::Input(error.to_string())),
            Self::Database(ledger, path) => ledger.commit(more).map_err(unusable(path)),
        }
    }

    pub fn into_tally(self) -> Result<Tally, Failure> {
        match self {
            Self::Memory(tally) => Ok(tally),
            Self::Database(ledger, path) => ledger.tally().map_err(unusable(&path)),
        }
    }
}
