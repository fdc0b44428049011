//! A database holds exactly what was committed.

use lifeworks_census::database::{Ledger, LedgerError};
use lifeworks_census::{Census, CensusError, Symmetry, Tally};
use rusqlite::Connection;

fn life(seed: &str) -> Census {
    Census::new(&"Life".parse().unwrap(), Symmetry::default(), seed).unwrap()
}

#[test]
fn commits_add_up_and_never_overlap() {
    let (folder, census) = (tempfile::tempdir().unwrap(), life("'); DROP TABLE census; --"));
    let path = folder.path().join("a.db");
    assert_eq!(Ledger::census_in(&path), Ok(None));
    let mut database = Ledger::open(&path, &census).unwrap();
    database.commit(&census.run(30..50)).unwrap();
    database.commit(&census.run(10..20)).unwrap();
    assert_eq!(database.commit(&census.run(15..25)), Err(CensusError::Overlap(15..20).into()));
    assert!(database.commit(&life("b").run(0..1)).is_err());

    let mut other = Ledger::open(&path, &census).unwrap();
    let missing = other.missing(0..60).unwrap();
    assert_eq!(missing, [0..10, 20..30, 50..60]);
    missing.into_iter().for_each(|range| other.commit(&census.run(range)).unwrap());
    assert_eq!(database.tally().unwrap(), census.run(0..60));
    assert_eq!(Ledger::census_in(&path), Ok(Some(census)));
}

#[test]
fn a_commit_that_fails_part_way_leaves_nothing() {
    let (folder, census) = (tempfile::tempdir().unwrap(), life("a"));
    let path = folder.path().join("a.db");
    let mut database = Ledger::open(&path, &census).unwrap();
    database.commit(&census.run(0..2)).unwrap();
    let saboteur = Connection::open(&path).unwrap();
    saboteur
        .execute_batch("CREATE TRIGGER t BEFORE INSERT ON samples BEGIN SELECT RAISE(FAIL, 'full'); END")
        .unwrap();
    assert_eq!(database.commit(&census.run(2..5)), Err(LedgerError::Storage("full".to_owned())));
    assert_eq!(database.tally().unwrap(), census.run(0..2));
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name: &str| {
        let (path, census) = (folder.path().join(name), life("a"));
        let before = std::fs::read(&path).unwrap();
        let error = Ledger::open(&path, &census).and_then(|database| database.tally()).unwrap_err();
        assert_eq!(std::fs::read(&path).unwrap(), before);
        error.to_string()
    };
    let change = |name: &str, sql: &str| {
        Connection::open(folder.path().join(name)).unwrap().execute_batch(sql).unwrap()
    };
    for (name, seed) in [("seed", "b"), ("later", "a"), ("damaged", "a")] {
        Ledger::open(folder.path().join(name), &life(seed)).unwrap();
    }
    change("later", "PRAGMA user_version = 3");
    change("damaged", "INSERT INTO ranges VALUES (0, 5)");
    change("foreign", "CREATE TABLE t (x)");
    for (name, text) in [("text", "some notes, which are not a database"), ("byte", "x")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (name, cause) in [
        ("seed", "seed \"b\""),
        ("later", "schema version 3"),
        ("damaged", "damaged"),
        ("foreign", "not a census"),
        ("text", "not a census"),
        ("byte", "not a census"),
    ] {
        assert!(refusal(name).contains(cause), "{name}");
    }
}

#[test]
fn no_flipped_bit_gives_another_tally() {
    let (folder, census) = (tempfile::tempdir().unwrap(), life("a"));
    let (path, first, more) = (folder.path().join("a.db"), census.run(0..6), census.run(6..7));
    Ledger::open(&path, &census).unwrap().commit(&first).unwrap();
    let (whole, both, mut refusals) = (std::fs::read(&path).unwrap(), census.run(0..7), 0);
    // Every bit of the file's header and of each page's. Of the rest, a bit of each byte that is near any content.
    let is_in_use = |byte: usize| whole[byte.saturating_sub(1)..].iter().take(3).any(|&near| near != 0);
    let is_chosen =
        |&bit: &usize| bit / 8 < 100 || bit / 8 % 4096 < 12 || is_in_use(bit / 8) && bit % 8 == bit / 8 % 8;
    for bit in (0..8 * whole.len()).filter(is_chosen) {
        let mut damaged = whole.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        std::fs::write(&path, &damaged).unwrap();
        let Ok(mut database) = Ledger::open(&path, &census) else {
            assert!(std::fs::read(&path).unwrap() == damaged, "bit {bit}");
            refusals += 1;
            continue;
        };
        assert_eq!(database.tally().as_ref(), Ok(&first), "bit {bit}");
        assert_eq!(database.missing(0..9).unwrap().pop(), Some(6..9), "bit {bit}");
        if bit % 5 == 0 && database.commit(&more).is_ok() {
            assert_eq!(database.tally().as_ref(), Ok(&both), "bit {bit}");
        }
    }
    assert!(refusals > 1000, "{refusals}");
}

#[test]
fn a_commit_does_not_hide_damage() {
    let (folder, census) = (tempfile::tempdir().unwrap(), life("a"));
    let path = folder.path().join("a.db");
    let mut database = Ledger::open(&path, &census).unwrap();
    database.commit(&census.run(0..4)).unwrap();
    Connection::open(&path).unwrap().execute_batch("UPDATE objects SET count = count + 1").unwrap();
    database.commit(&census.run(4..8)).unwrap();
    assert!(database.tally().unwrap_err().to_string().contains("checksum"));
}

#[test]
fn a_released_database_is_read_as_it_is_and_upgraded_by_a_commit() {
    let (folder, released) = (tempfile::tempdir().unwrap(), include_bytes!("released/census.db"));
    for prefix in ["", "@"] {
        let path = folder.path().join(format!("{prefix}a.db"));
        std::fs::write(&path, released).unwrap();
        let direct = Connection::open(&path).unwrap();
        direct.execute("UPDATE census SET seed = ? || seed", [prefix]).unwrap();
        let seed: String = direct.query_row("SELECT seed FROM census", [], |row| row.get(0)).unwrap();
        let version = || direct.query_row("PRAGMA user_version", [], |row| row.get::<_, i32>(0)).unwrap();

        let census = Ledger::census_in(&path).unwrap().unwrap();
        assert_eq!(census.seed(), format!("{prefix}{seed}"));
        let mut database = Ledger::open(&path, &census).unwrap();
        let mut expected: Tally = database.tally().unwrap();
        assert_eq!((expected.soups() > 100, version()), (true, 1));
        if prefix.is_empty() {
            assert_eq!(expected, census.run(0..expected.soups()));
        }
        let more = census.run(5000..5003);
        database.commit(&more).unwrap();
        expected.merge(&more).unwrap();
        assert_eq!((Ledger::open(&path, &census).unwrap().tally(), version()), (Ok(expected), 2));
    }
}
