//! Tallies to and from the tables.

use std::cmp::Reverse;

use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Fault, seal};
use crate::census::seed_of_version_1;
use crate::{Census, CensusError, Contents, Count, OUTCOMES, Ranges, Tally, contents, tally_of};

pub(super) fn damaged(cause: impl std::fmt::Display) -> CensusError {
    CensusError::Malformed(format!("it is damaged: {cause}"))
}

fn pairs<A: FromSql>(connection: &Connection, query: &str) -> rusqlite::Result<Vec<(A, u64)>> {
    connection.prepare(query)?.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect()
}

pub(super) fn create(connection: &Connection, census: &Census) -> Result<(), Fault> {
    connection.execute_batch(include_str!("schema.sql"))?;
    let values = params![census.rule().to_string(), census.symmetry().to_string(), census.seed()];
    connection.execute("INSERT INTO census VALUES (?, ?, ?)", values)?;
    Ok(())
}

/// The rule, the symmetry and the seed, as they are stored.
pub(super) fn census_values(connection: &Connection) -> rusqlite::Result<[String; 3]> {
    connection.query_row("SELECT rule, symmetry, seed FROM census", [], |row| {
        Ok([row.get(0)?, row.get(1)?, row.get(2)?])
    })
}

pub(super) fn census(connection: &Connection, is_version_1: bool) -> Result<Census, Fault> {
    let [rule, symmetry, seed] = census_values(connection)?;
    let seed = if is_version_1 { seed_of_version_1(&seed) } else { seed };
    Ok(Census::new(&rule.parse().map_err(damaged)?, symmetry.parse().map_err(damaged)?, &seed)?)
}

pub(super) fn ranges(connection: &Connection) -> Result<Ranges, Fault> {
    let rows = pairs(connection, "SELECT start, stop FROM ranges")?;
    Ok(Ranges::of(rows.into_iter().map(|(start, stop)| start..stop)).map_err(damaged)?)
}

/// With `only`, it leaves out the objects that that tally does not have.
pub(super) fn tally(connection: &Connection, census: &Census, only: Option<&Tally>) -> Result<Tally, Fault> {
    let mut stored = Contents { ranges: ranges(connection)?, ..Contents::default() };
    for (word, soups) in pairs::<String>(connection, "SELECT outcome, soups FROM outcomes")? {
        let known = OUTCOMES.into_iter().find(|&(_, known)| known == word);
        stored.outcomes.insert(known.ok_or_else(|| damaged("an outcome is unknown"))?.0, soups);
    }
    let longest = pairs(connection, "SELECT lifespan, soup FROM longest_lived ORDER BY lifespan DESC, soup")?;
    stored.longest = longest.into_iter().map(|(lifespan, soup)| (Reverse(lifespan), soup)).collect();

    let apgcodes: Vec<String> = match only {
        Some(tally) => contents(tally).objects.keys().cloned().collect(),
        None => {
            pairs(connection, "SELECT apgcode, count FROM objects")?.into_iter().map(|row| row.0).collect()
        }
    };
    let mut count = connection.prepare("SELECT count FROM objects WHERE apgcode = ?")?;
    let mut samples = connection.prepare("SELECT soup FROM samples WHERE apgcode = ? ORDER BY soup")?;
    for apgcode in apgcodes {
        if let Some(count) = count.query_row([&apgcode], |row| row.get(0)).optional()? {
            let samples = samples.query_map([&apgcode], |row| row.get(0))?.collect::<Result<_, _>>()?;
            stored.objects.insert(apgcode, Count { count, samples });
        }
    }
    Ok(tally_of(census, stored)?)
}

/// Touches only the objects that are in `more`, so that the time does not grow with the database.
pub(super) fn add(connection: &Connection, census: &Census, more: &Tally) -> Result<(), Fault> {
    let mut sum = tally(connection, census, Some(more))?;
    let before = seal::of(&sum);
    sum.merge(more)?;
    seal::update(connection, before, seal::of(&sum))?;
    let run =
        |query: &str, values: &[&dyn rusqlite::ToSql]| connection.prepare_cached(query)?.execute(values);
    connection.execute_batch("DELETE FROM ranges; DELETE FROM longest_lived")?;
    for range in sum.ranges() {
        run("INSERT INTO ranges VALUES (?, ?)", params![range.start, range.end])?;
    }
    for (outcome, word) in OUTCOMES.into_iter().filter(|&(outcome, _)| sum.soups_that(outcome) > 0) {
        run("REPLACE INTO outcomes VALUES (?, ?)", params![word, sum.soups_that(outcome)])?;
    }
    for long_lived in sum.longest_lived() {
        run("INSERT INTO longest_lived VALUES (?, ?)", params![long_lived.soup, long_lived.lifespan])?;
    }
    for (apgcode, found) in &contents(&sum).objects {
        run("REPLACE INTO objects VALUES (?, ?)", params![apgcode, found.count])?;
        run("DELETE FROM samples WHERE apgcode = ? AND soup > ?", params![apgcode, found.samples.last()])?;
        for soup in &found.samples {
            run("INSERT OR IGNORE INTO samples VALUES (?, ?)", params![apgcode, soup])?;
        }
    }
    Ok(())
}
