//! Where the tally of a census under way is kept: in memory, or in a database.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lifeworks_census::{Event, Ranges, contents, survey};

use crate::census::{Census, CensusError, Ledger, LedgerError, Tally};
use crate::{Control, Resources};

/// A census under way. It refuses to count a soup twice.
pub struct CensusStore {
    census: Census,
    keeper: Keeper,
}

enum Keeper {
    Memory(Tally),
    Database(Ledger, PathBuf),
}

/// Why a store could not be opened, read or added to. It is as it was.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    /// A tally does not go with the one in memory.
    #[error(transparent)]
    Tally(#[from] CensusError),
    /// The database at this path cannot be used.
    #[error("cannot use {}: {}", .0.display(), .1)]
    Database(PathBuf, LedgerError),
}

fn unusable(path: &Path) -> impl Fn(LedgerError) -> StoreError {
    move |error| StoreError::Database(path.to_owned(), error)
}

impl CensusStore {
    /// The census that a database holds, or `None` if there is no file or it is empty.
    pub fn census_in(database: &Path) -> Result<Option<Census>, StoreError> {
        Ledger::census_in(database).map_err(unusable(database))
    }

    /// Starts with what the database holds, if there is one.
    pub fn open(census: &Census, database: Option<&Path>) -> Result<Self, StoreError> {
        let keeper = match database {
            Some(path) => {
                Keeper::Database(Ledger::open(path, census).map_err(unusable(path))?, path.to_owned())
            }
            None => Keeper::Memory(Tally::new(census)),
        };
        Ok(Self { census: census.clone(), keeper })
    }

    /// Those of some soups that are still to be run.
    pub fn missing(&self, wanted: Range<u64>) -> Result<Ranges, StoreError> {
        match &self.keeper {
            Keeper::Memory(tally) => Ok(contents(tally).ranges.missing(wanted)),
            Keeper::Database(database, path) => {
                Ok(Ranges::of(database.missing(wanted).map_err(unusable(path))?)?)
            }
        }
    }

    /// Whether every soup of a tally has been counted.
    pub fn has_all_of(&self, tally: &Tally) -> Result<bool, StoreError> {
        for range in tally.ranges() {
            if !self.missing(range.clone())?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds all of a tally, or none of it.
    pub fn add(&mut self, more: &Tally) -> Result<(), StoreError> {
        match &mut self.keeper {
            Keeper::Memory(tally) => Ok(tally.merge(more)?),
            Keeper::Database(database, path) => database.commit(more).map_err(unusable(path)),
        }
    }

    /// Runs soups that are [missing](Self::missing) until `control` stops it, and adds them as it goes. `progress` hears
    /// how many have been run so far.
    pub fn run(
        &mut self,
        soups: &Ranges,
        resources: Resources,
        control: &Control,
        progress: &mut dyn FnMut(u64),
    ) -> Result<(), StoreError> {
        let mut done = 0;
        survey(&self.census.clone().resources(resources), soups, control, |event| match event {
            Event::Part(part) => self.add(&part),
            Event::Progress(more) => {
                done += more;
                progress(done);
                Ok(())
            }
        })
    }

    /// All that has been counted.
    pub fn tally(&self) -> Result<Tally, StoreError> {
        match &self.keeper {
            Keeper::Memory(tally) => Ok(tally.clone()),
            Keeper::Database(database, path) => database.tally().map_err(unusable(path)),
        }
    }
}
