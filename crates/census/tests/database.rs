//! A ledger holds exactly what was committed.

use lifeworks_census::database::{Ledger, LedgerError};
use lifeworks_census::{Census, CensusError, Symmetry};
use rusqlite::Connection;

fn life(seed: &str) -> Census {
    Census::new(&"Life".parse().unwrap(), Symmetry::default(), seed).unwrap()
}

#[test]
fn commits_add_up_and_never_overlap() {
    let (folder, census) = (tempfile::tempdir().unwrap(), life("'); DROP TABLE census; --"));
    let path = folder.path().join("a.db");
    assert_eq!(Ledger::census_in(&path), Ok(None));
    let mut ledger = Ledger::open(&path, &census).unwrap();
    ledger.commit(&census.run(30..50)).unwrap();
    ledger.commit(&census.run(10..20)).unwrap();
    assert_eq!(ledger.commit(&census.run(15..25)), Err(CensusError::Overlap(15..20).into()));
    assert!(ledger.commit(&life("b").run(0..1)).is_err());

    let mut other = Ledger::open(&path, &census).unwrap();
    let missing = other.missing(0..60).unwrap();
    assert_eq!(missing, [0..10, 20..30, 50..60]);
    missing.into_iter().for_each(|range| other.commit(&census.run(range)).unwrap());
    assert_eq!(ledger.tally().unwrap(), census.run(0..60));
    assert_eq!(Ledger::census_in(&path), Ok(Some(census)));
}

#[test]
fn a_commit_that_fails_part_way_leaves_nothing() {
    let (folder, census) = (tempfile::tempdir().unwrap(), life("a"));
    let path = folder.path().join("a.db");
    let mut ledger = Ledger::open(&path, &census).unwrap();
    ledger.commit(&census.run(0..2)).unwrap();
    let saboteur = Connection::open(&path).unwrap();
    saboteur
        .execute_batch("CREATE TRIGGER t BEFORE INSERT ON samples BEGIN SELECT RAISE(FAIL, 'full'); END")
        .unwrap();
    assert_eq!(ledger.commit(&census.run(2..5)), Err(LedgerError::Storage("full".to_owned())));
    assert_eq!(ledger.tally().unwrap(), census.run(0..2));
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name: &str| {
        let (path, census) = (folder.path().join(name), life("a"));
        let before = std::fs::read(&path).unwrap();
        let error = Ledger::open(&path, &census).and_then(|ledger| ledger.tally()).unwrap_err();
        assert_eq!(std::fs::read(&path).unwrap(), before);
        error.to_string()
    };
    let change = |name: &str, sql: &str| {
        Connection::open(folder.path().join(name)).unwrap().execute_batch(sql).unwrap()
    };
    for (name, seed) in [("seed", "b"), ("later", "a"), ("damaged", "a")] {
        Ledger::open(folder.path().join(name), &life(seed)).unwrap();
    }
    change("later", "PRAGMA user_version = 2");
    change("damaged", "INSERT INTO ranges VALUES (0, 5)");
    change("foreign", "CREATE TABLE t (x)");
    for (name, text) in [("text", "some notes, which are not a database"), ("byte", "x")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (name, cause) in [
        ("seed", "seed \"b\""),
        ("later", "schema version 2"),
        ("damaged", "damaged"),
        ("foreign", "not a census"),
        ("text", "not a census"),
        ("byte", "not a census"),
    ] {
        assert!(refusal(name).contains(cause), "{name}");
    }
}
