//! Opening the store of a census, with the tallies that are to be merged into it.

use std::fs::File;
use std::path::{Path, PathBuf};

use lifeworks::census::{Census, CensusError, LedgerError, Tally};
use lifeworks::internal::census::{CensusStore, StoreError};
use lifeworks::internal::files::plain_text;

use crate::failure::{Failure, note};
use crate::output::check_writable;

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Database(_, LedgerError::Storage(_)) => {
                Self::Limit(format!("{error}; what it held is safe, and the same command resumes"))
            }
            StoreError::Database(_, LedgerError::Census(CensusError::Overlap(_))) => {
                Self::Input(format!("{error}, since it has them already"))
            }
            _ => Self::Input(error.to_string()),
        }
    }
}

pub fn seed_in(path: &Path) -> Result<Option<String>, Failure> {
    check_writable(path)?;
    Ok(CensusStore::census_in(path)?.map(|census| census.seed().to_owned()))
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

/// Starts with what the database holds, and what was merged.
pub fn open(
    census: &Census,
    database: Option<&Path>,
    merged: Option<&Tally>,
) -> Result<CensusStore, Failure> {
    // A tally of another census must be refused before a database is made.
    let fits = merged.map_or(Ok(()), |merged| Tally::new(census).merge(&Tally::new(merged.census())));
    fits.map_err(|error| Failure::Input(format!("cannot merge: {error}")))?;
    database.into_iter().try_for_each(check_writable)?;
    let mut store = CensusStore::open(census, database)?;
    match merged {
        // So that a command with --merge can be resumed too.
        Some(merged) if database.is_some() && store.has_all_of(merged)? => {
            note("the database has all the soups to be merged already")
        }
        Some(merged) => store.add(merged)?,
        None => {}
    }
    Ok(store)
}
