//! The checksum of a database, which version 2 of the schema added.
//!
//! It is that of the three values in `census`, and of the lines that the tally would have as text. A commit adds to it
//! only the change in the lines that it touches. So it takes no longer in a large database, and a row that was damaged
//! before it still shows up afterwards.

use rusqlite::Connection;

use super::{Fault, rows};
use crate::checksum::checksum;
use crate::text::content_lines;
use crate::{Census, Tally};

fn stored(connection: &Connection) -> Result<u64, Fault> {
    Ok(connection.query_row("SELECT value FROM checksum", [], |row| row.get(0)).map(i64::cast_unsigned)?)
}

/// Of a tally, or of the part of one that a commit touches.
pub(super) fn of(tally: &Tally) -> u64 {
    checksum(content_lines(tally))
}

fn of_all(connection: &Connection, tally: &Tally) -> Result<u64, Fault> {
    Ok(checksum(rows::census_values(connection)?).wrapping_add(of(tally)))
}

/// Gives a database that has no checksum one, of all that it holds.
pub(super) fn create(connection: &Connection, census: &Census) -> Result<(), Fault> {
    let value = of_all(connection, &rows::tally(connection, census, None)?)?;
    connection.execute_batch("CREATE TABLE checksum (value INTEGER NOT NULL) STRICT")?;
    connection.execute("INSERT INTO checksum VALUES (?)", [value.cast_signed()])?;
    Ok(())
}

/// Takes account of lines whose checksum has gone from `before` to `after`.
pub(super) fn update(connection: &Connection, before: u64, after: u64) -> Result<(), Fault> {
    let value = stored(connection)?.wrapping_sub(before).wrapping_add(after);
    connection.execute("UPDATE checksum SET value = ?", [value.cast_signed()])?;
    Ok(())
}

/// `tally` is all that has been read from the database.
pub(super) fn verify(connection: &Connection, tally: &Tally) -> Result<(), Fault> {
    if stored(connection)? != of_all(connection, tally)? {
        return Err(rows::damaged("its checksum does not match").into());
    }
    Ok(())
}
