//! `lifeworks census`

use std::process::{Command, Stdio};
use std::time::Duration;

use lifeworks::census::Ledger;
use serde_json::json;

use crate::{lifeworks, lifeworks_in};

/// The counts are apgsearch's.
#[test]
fn soups_are_counted_and_their_samples_open() {
    let found = lifeworks("census --seed alpha --soups 100 --json").json();
    assert_eq!(
        [&found["rule"], &found["symmetry"], &found["soups"]],
        [&json!("B3/S23"), &json!("C1"), &json!(100)]
    );
    assert_eq!(
        ["xs4_33", "xp2_7", "xq4_153"].map(|code| found["objects"][code].as_u64().unwrap()),
        [631, 564, 188]
    );
    assert_eq!(found["names"]["xs6_696"], "beehive");

    let longest = &found["longest_lived"][0];
    let identity = lifeworks(&format!("identify {} --json", longest["soup"].as_str().unwrap())).json();
    assert_eq!(identity["lifespan"], longest["lifespan"]);
    let identity =
        lifeworks(&format!("identify {} --json", found["samples"]["xp2_7e"][0].as_str().unwrap())).json();
    assert!(identity["objects"]["xp2_7e"].as_u64() >= Some(1));
}

#[test]
fn exports_merge_and_keep_the_seed_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| lifeworks_in(folder.path(), &format!("census {arguments}"), "");
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let common = "--seed <b>\",'& --rule B38/S23 --symmetry c2_4";
    run(&format!("{common} --soups 7 -o a.tally"));
    run(&format!("{common} --start 7 --soups 5 -o b.tally"));
    let merged = run("--merge b.tally a.tally -o c.csv -o c.txt -o c.json --report c.html");
    assert!(merged.out.contains("12 soups") && merged.out.contains("blinker"), "{}", merged.error);
    assert_eq!(read("c.json"), run(&format!("{common} --soups 12 --json")).out);

    assert!(read("c.csv").lines().nth(1).unwrap().contains(",\"hashsoup:C2_4:<b>\"\",'&"));
    assert!(read("c.txt").contains("@RULE b38s23\n@SYMMETRY C2_4\n@NUM_SOUPS 12\n"));
    let page = read("c.html");
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && page.contains("<svg"));

    for (arguments, cause) in [
        ("--merge a.tally a.tally", "soups 0 to 6 would be counted twice"),
        ("--merge a.tally --seed b", "it is a census of"),
        ("--merge c.csv", "not a tally"),
        ("--db c.csv --seed a", "not a census database"),
        ("--db x.csv -o ./x.csv", "two things"),
        ("-o counts.doc", "does not tell the format"),
        ("--symmetry D3", "D8_4"),
    ] {
        let refused = run(arguments);
        assert_eq!((refused.status, refused.error.contains(cause)), (2, true), "{}", refused.error);
    }
}

#[test]
fn a_killed_census_resumes_and_another_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, run) =
        (folder.path().join("a.db"), |arguments: &str| lifeworks_in(folder.path(), arguments, ""));
    let seed = run("census --db a.db --soups 20 --json").json()["seed"].as_str().unwrap().to_owned();
    let mut child = Command::new(env!("CARGO_BIN_EXE_lifeworks"))
        .args(["census", "--soups", "1e9", "--threads", "1", "--db"])
        .arg(&path)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let database = Ledger::open(&path, &Ledger::census_in(&path).unwrap().unwrap()).unwrap();
    while database.tally().unwrap().soups() == 20 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let soups = database.tally().unwrap().soups() + 30;
    let resumed = run(&format!("census --db a.db --soups {soups} --json"));
    assert!(resumed.error.contains("30 to go"), "{}", resumed.error);
    assert_eq!(resumed.out, run(&format!("census --seed {seed} --soups {soups} --json")).out);
    for other in ["--seed b", "--rule HighLife", "--symmetry C2_1"] {
        let refused = run(&format!("census --db a.db {other}"));
        assert_eq!((refused.status, refused.error.contains("it is a census of B3/S23")), (2, true));
    }
}

#[test]
fn the_rarest_find_opens_as_the_report_says() {
    let report = lifeworks("census --rule B2/S34H --seed w --start 1154 --soups 1").out;
    let command = report.lines().find_map(|line| line.strip_prefix("Open a find:  lifeworks ")).unwrap();
    assert_eq!(command, "identify xp10_1cozwhvkoggz4331x113204 --rule B2/S34H");
    assert_eq!(lifeworks(&format!("{command} --json")).json()["period"], "10");
}

#[test]
fn a_seed_that_a_database_has_with_another_at_sign_resumes_it() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(lifeworks_in(folder.path(), "census --seed @@a --soups 3 --db a.db", "").status, 0);
    let resumed = lifeworks_in(folder.path(), "census --seed @a --soups 5 --db a.db --json", "");
    assert_eq!(resumed.json()["seed"], "@@a");
}

#[test]
fn a_density_goes_with_the_samples() {
    let found = lifeworks("census --seed a --soups 20 --symmetry i8x32 --density 30% --json").json();
    assert_eq!(found["symmetry"], "i8x32_30pct");
    let longest = &found["longest_lived"][0];
    let identity = lifeworks(&format!("identify {} --json", longest["soup"].as_str().unwrap())).json();
    assert_eq!(identity["lifespan"], longest["lifespan"]);
    assert!(lifeworks("census --density 30").error.contains("from 0 to 1"));
}

#[test]
fn soups_come_from_a_file_and_resume_only_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |arguments: &str, input: &str| lifeworks_in(folder.path(), &format!("census {arguments}"), input);
    let list = "x = 3, y = 3\nb2o$2o$bo!\n3o!\no!\n";
    assert_eq!(run("--patterns - --soups 1 --db a.db", list).status, 0);
    let found = run("--patterns - --db a.db --json -o a.tally", list).json();
    assert_eq!([&found["soups"], &found["objects"]["xp2_7"], &found["outcomes"]["dies"]], [3, 5, 1]);
    assert_eq!(found["longest_lived"], json!([{"soup": "pattern 1", "lifespan": "1103"}]));
    assert_eq!(run("--merge a.tally --json --report a.html", "").json(), found);

    for (arguments, input, cause) in [
        ("--patterns - --db a.db", "3o!", "not of"),
        ("--merge a.tally --soups 5", "", "--patterns"),
        ("--symmetry stdin", "", "--patterns"),
        ("--patterns - --start 3", list, "3 patterns"),
        ("--patterns -", "3o!\nx = 1, y = 1, rule = B36/S23\no!", "one rule"),
        ("--patterns - --seed a", list, "--seed"),
        ("--patterns absent.rle", "", "absent.rle"),
    ] {
        let refusal = run(arguments, input);
        assert!(refusal.status == 2 && refusal.error.contains(cause), "{arguments}: {}", refusal.error);
    }
}
