//! A census on disk.
//!
//! The file is a SQLite database, with the tables in `schema.sql`. A tally's soups and its counts are added in one
//! transaction, so whatever stops the program, each soup is either counted once or still missing. `seal`
//! adds a checksum. A file of version 1, which has none, is left as it is until soups are added to it.

mod rows;
mod seal;

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::{Census, CensusError, Tally};

/// "LfWk", in the file's header.
const APPLICATION_ID: i32 = 0x4c66_576b;
const SCHEMA_VERSION: i32 = 2;
/// How long to wait for another program that is reading or writing the file.
const PATIENCE: Duration = Duration::from_secs(60);

/// A census in a SQLite file.
#[derive(Debug)]
pub struct Ledger {
    connection: Connection,
    census: Census,
}

/// Why a database could not be opened, read or added to. The file is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LedgerError {
    /// It is of another census, has some of the soups already, or is damaged.
    #[error(transparent)]
    Census(#[from] CensusError),
    /// It is some other kind of file, or from a later version.
    #[error("{0}")]
    Foreign(String),
    /// The disk is full, say, or the file is protected.
    #[error("{0}")]
    Storage(String),
}

fn not_a_census() -> LedgerError {
    LedgerError::Foreign("it is not a census database".to_owned())
}

/// Keeps SQLite's own error type out of the public surface.
enum Fault {
    Sqlite(rusqlite::Error),
    Own(LedgerError),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl From<CensusError> for Fault {
    fn from(error: CensusError) -> Self {
        Self::Own(error.into())
    }
}

fn explained<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, LedgerError> {
    work().map_err(|fault| match fault {
        Fault::Own(error) => error,
        Fault::Sqlite(error) => match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => not_a_census(),
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) => rows::damaged(error).into(),
            Some(_) => LedgerError::Storage(error.to_string()),
        },
    })
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Fault> {
    // SQLite would take a file of one byte for an empty database, and write over it.
    if path.metadata().is_ok_and(|file| file.len() == 1 || !file.is_file()) {
        return Err(Fault::Own(not_a_census()));
    }
    // To SQLite, `:memory:` and names that start with `file:` are not plain files.
    let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
    connection.busy_timeout(PATIENCE)?;
    Ok(connection)
}

/// `None` if the database is empty, as it is if the program was killed while making it.
fn census_in(connection: &Connection, path: &Path) -> Result<Option<Census>, Fault> {
    let number = |query: &str| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(None),
        (APPLICATION_ID, version @ 1..=SCHEMA_VERSION) => {
            // SQLite reads what is missing of its last page as zeros.
            let page = number("PRAGMA page_size")? as u64;
            if path.metadata().is_ok_and(|file| !file.len().is_multiple_of(page)) {
                return Err(rows::damaged("the file is truncated").into());
            }
            // Writing to a file whose structure is damaged could destroy what is still whole.
            if connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
                return Err(rows::damaged("its pages are not in order").into());
            }
            let census = rows::census(connection, version == 1)?;
            verified_tally(connection, &census).map(|_| Some(census))
        }
        (APPLICATION_ID, version) => Err(Fault::Own(LedgerError::Foreign(format!(
            "it has schema version {version}, and this version of Lifeworks knows only 1 to {SCHEMA_VERSION}"
        )))),
        _ => Err(Fault::Own(not_a_census())),
    }
}

fn is_version_1(connection: &Connection) -> rusqlite::Result<bool> {
    connection.query_row("PRAGMA user_version", [], |row| Ok(row.get::<_, i32>(0)? == 1))
}

fn verified_tally(connection: &Connection, census: &Census) -> Result<Tally, Fault> {
    let tally = rows::tally(connection, census, None)?;
    if !is_version_1(connection)? {
        seal::verify(connection, &tally)?;
    }
    Ok(tally)
}

/// From the tables of version 1 to those of today.
fn upgrade(connection: &Connection, census: &Census) -> Result<(), Fault> {
    connection.execute("UPDATE census SET seed = ?", [census.seed()])?;
    seal::create(connection, census)?;
    Ok(connection.pragma_update(None, "user_version", SCHEMA_VERSION)?)
}

impl Ledger {
    /// Opens the database of a census, and makes it if there is none. A file of any other census is refused.
    pub fn open(path: impl AsRef<Path>, census: &Census) -> Result<Self, LedgerError> {
        explained(|| {
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
            let mut connection = connect(path.as_ref(), flags)?;
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            match census_in(&transaction, path.as_ref())? {
                Some(found) => Tally::new(census).merge(&Tally::new(&found))?,
                None => {
                    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                    rows::create(&transaction, census)?;
                    upgrade(&transaction, census)?;
                }
            }
            transaction.commit()?;
            Ok(Self { connection, census: census.clone() })
        })
    }

    /// The census that a file holds, or `None` if there is no file or it is empty.
    pub fn census_in(path: impl AsRef<Path>) -> Result<Option<Census>, LedgerError> {
        let path = path.as_ref();
        if !path.exists() {
            return Ok(None);
        }
        // After a crash there is a transaction to roll back, which takes writing.
        explained(|| census_in(&*connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?.transaction()?, path))
    }

    /// The ranges of `wanted` that have not been committed, in order.
    pub fn missing(&self, wanted: Range<u64>) -> Result<Vec<Range<u64>>, LedgerError> {
        explained(|| Ok(rows::ranges(&self.connection)?.missing(wanted).to_vec()))
    }

    /// Adds all of a tally, or on an error none of it. One with a soup that is already here is refused.
    pub fn commit(&mut self, tally: &Tally) -> Result<(), LedgerError> {
        explained(|| {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if is_version_1(&transaction)? {
                upgrade(&transaction, &self.census)?;
            }
            rows::add(&transaction, &self.census, tally)?;
            Ok(transaction.commit()?)
        })
    }

    /// Everything that has been committed.
    pub fn tally(&self) -> Result<Tally, LedgerError> {
        explained(|| verified_tally(&*self.connection.unchecked_transaction()?, &self.census))
    }
}
