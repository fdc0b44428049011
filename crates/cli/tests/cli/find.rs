//! `lifeworks find`. The methods are held to brute force in their own crate.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Outcome, lifeworks, lifeworks_in};

/// A search that no test waits for.
const ENDLESS: &str = "find oscillator --period 19 --box 12x12 --method backtracking --threads 1";

fn find(arguments: &str) -> Value {
    lifeworks(&format!("find {arguments} --json")).json()
}

fn assert_fails(outcome: &Outcome, status: i32, words: &str) {
    assert!(
        outcome.status == status && outcome.error.contains(words),
        "{}: {}",
        outcome.status,
        outcome.error
    );
}

#[test]
fn a_find_is_saved_and_is_what_was_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| lifeworks_in(folder.path(), arguments, "");
    for (search, key, value) in [
        ("ship --speed 2c/4 --width 5", "speed", "c/2 orthogonal"),
        ("ship --speed c/4d --box 4x4", "name", "glider"),
        ("oscillator --period 2 --box 3x3", "name", "blinker"),
        ("still-life --cells 5", "name", "boat"),
        ("still-life --densest --box 3x3", "name", "ship"),
        ("completion 2o2?$obo?$2?o?$4?! --fewest-cells", "kind", "still life"),
        ("completion bo$2b?$3?! --period 4 --moves 1,1", "name", "glider"),
    ] {
        assert_eq!(run(&format!("find {search} -o found.rle")).status, 0, "{search}");
        assert_eq!(run("identify found.rle --json").json()[key], value, "{search}");
    }
}

#[test]
fn a_parent_becomes_its_word_or_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| lifeworks_in(folder.path(), arguments, "");
    assert_eq!(run("find parent --word L -o parent.rle").status, 0);
    assert!(run("run parent.rle -g 1 -o -").out.ends_with("4o$b2o$b2o$b2o$b2o3bo$b2o2b2o$7o!\n"));

    let ring = ["O".repeat(20), format!("{0}{1}{0}", "O".repeat(5), ".".repeat(10))];
    let picture: Vec<&str> = (0..20).map(|y| &*ring[usize::from((5..15).contains(&y))]).collect();
    fs::write(folder.path().join("ring.cells"), picture.join("\n")).unwrap();
    assert_eq!(run("find parent ring.cells --shrink 4 -g 2 -o parent.rle").status, 0);
    assert!(run("run parent.rle -g 2 -o -").out.ends_with("4o$o2bo$o2bo$4o!\n"));
}

#[test]
fn none_is_said_only_of_a_whole_search() {
    let none = lifeworks("find oscillator --period 3 --box 4x4 --json");
    assert_eq!((none.status, &none.json()["result"], &none.json()["count"]), (0, &json!("none"), &json!(0)));
    assert!(none.json()["ruled_out"].as_str().unwrap().contains("4×4"));

    let unknown = lifeworks(&format!("{ENDLESS} --timeout 50ms --json"));
    assert_fails(&unknown, 3, "allow more with --timeout");
    let keys = ["result", "ruled_out", "stopped_by"].map(|key| unknown.json()[key].clone());
    assert_eq!(keys, [json!("unknown"), Value::Null, json!("time")]);

    assert_eq!(find("still-life --cells 9 --at-most 3")["ruled_out"], Value::Null);
    assert_eq!(
        find("still-life --cells 3")["ruled_out"],
        "In B3/S23 there is no strict still life of 3 cells."
    );
}

#[test]
fn parts_add_up() {
    let parts = [1, 2, 3].map(|part| find(&format!("still-life --cells 10 --all --part {part}/3")));
    assert_eq!(parts.iter().map(|part| part["count"].as_u64().unwrap()).sum::<u64>(), 25);
    assert!(parts[1]["ruled_out"].as_str().unwrap().contains("part 2 of 3 of the search has no"));
}

#[test]
fn collisions_and_catalysts_say_what_they_leave() {
    let eaters = find("collision --gliders 2 --makes eater --all");
    assert_eq!(
        eaters["patterns"][0]["leaves"],
        json!([{"apgcode": "xs7_178c", "name": "eater 1", "count": 1}])
    );

    let far = "#CXRLE Pos=1000000000000000000000,-7\nx = 3, y = 3\nbo$2bo$3o!";
    let eaten = lifeworks_in(Path::new("."), "find catalyst - --using eater --all --json", far).json();
    assert!(eaten["patterns"][0]["bounds"]["left"].as_str().unwrap().len() > 20);
    assert!(
        eaten["patterns"].as_array().unwrap().iter().any(|find| find["description"] == "Leaves eater 1.")
    );
}

#[test]
fn what_cannot_be_searched_is_refused() {
    for (search, status, words) in [
        ("ship --speed 2/5 --width 5", 2, "is not a speed"),
        ("oscillator --period 2 --box 4x4 --rule WireWorld", 2, "WireWorld"),
        ("still-life --cells 4 --rule B3/S23:T9,9", 2, "grid"),
        ("still-life --cells 1000", 3, "limit"),
        ("still-life --cells 4 --part 3/2", 2, "parts count from 1"),
        ("parent soup:4000x4000:1", 3, ""),
        ("parent --word 生", 2, "the font has no"),
        ("completion glider", 2, "no unknown cells"),
        ("collision --gliders 4", 2, "two or three"),
        ("collision --gliders 2 --within 9", 2, "no meaning"),
        ("catalyst acorn --using blinker", 2, "not a still life"),
        ("still-life --cells 4 --checkpoint nowhere/kept", 3, "cannot write"),
    ] {
        assert_fails(&lifeworks(&format!("find {search}")), status, words);
    }
}

#[test]
fn a_formula_is_offered_for_other_solvers() {
    let formula = lifeworks("find parent glider --dimacs -").out;
    let mut lines = formula.lines().filter(|line| !line.starts_with('c'));
    let clauses = lines.next().unwrap().strip_prefix("p cnf ").unwrap().split(' ').nth(1).unwrap();
    assert_eq!(lines.count().to_string(), clauses);
}

#[test]
fn a_search_that_is_killed_again_and_again_ends_as_one_that_was_not() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    for search in ["still-life --cells 13 --all", "oscillator --period 2 --box 6x6 --all --threads 1"] {
        let arguments = format!("find {search} --json --checkpoint kept --checkpoint-every 1ms");
        for _ in 0..4 {
            let before = fs::read(&kept).unwrap_or_default();
            let mut command = Command::new(env!("CARGO_BIN_EXE_lifeworks"));
            command
                .args(arguments.split(' '))
                .current_dir(folder.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            let mut child = command.spawn().unwrap();
            while fs::read(&kept).unwrap_or_default() == before && child.try_wait().unwrap().is_none() {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            _ = child.kill();
            child.wait().unwrap();
        }
        let codes = |findings: Value| {
            let mut codes: Vec<_> = findings["patterns"]
                .as_array()
                .unwrap()
                .iter()
                .map(|find| find["apgcode"].to_string())
                .collect();
            codes.sort();
            codes
        };
        let resumed = lifeworks_in(folder.path(), &arguments, "");
        assert_eq!(codes(resumed.json()), codes(find(search)), "{search}");
        let again = lifeworks_in(folder.path(), &arguments, "");
        assert_eq!((again.out, again.error.contains("had finished")), (resumed.out, true));
        fs::remove_file(&kept).unwrap();
    }
}

#[test]
fn a_checkpoint_of_anything_else_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    let run =
        |search: &str| lifeworks_in(folder.path(), &format!("{search} --timeout 50ms --checkpoint kept"), "");
    assert_fails(&run(ENDLESS), 3, "resumes from kept");
    assert_fails(&run(ENDLESS), 3, "resuming from kept");
    let text = fs::read_to_string(&kept).unwrap();
    assert_fails(&run(&ENDLESS.replace("19", "17")), 2, "is from another search");
    for (damaged, words) in [
        (&text[..text.len() - 80], "is damaged"),
        (&text.replacen("search 1", "search 2", 1), "later version"),
        ("My notes\n", "is not from a search"),
    ] {
        fs::write(&kept, damaged).unwrap();
        assert_fails(&run(ENDLESS), 2, words);
        assert_eq!(fs::read_to_string(&kept).unwrap(), damaged);
    }
}

/// Each was saved with finds still to come, which another request, numbering or method would lose.
#[test]
fn checkpoints_of_version_1_resume() {
    for (stored, search, count, most_cells) in [
        (include_str!("find/ship.search"), "ship --speed 2c/5 --width 15 --symmetry odd", 1, u64::MAX),
        (include_str!("find/oscillator.search"), "oscillator --period 2 --box 6x6 --all", 18, 36),
        (include_str!("find/parent.search"), "parent soup:9x9 --fewest-cells --margin 1", 1, 34),
        (include_str!("find/still-life.search"), "still-life --cells 11 --all", 46, 11),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kept"), stored).unwrap();
        let outcome = lifeworks_in(folder.path(), &format!("find {search} --checkpoint kept --json"), "");
        assert!(outcome.error.contains("resuming from kept"), "{search}: {}", outcome.error);
        assert_eq!((outcome.status, &outcome.json()["count"]), (0, &count.into()));
        let cells: u64 = outcome.json()["patterns"][0]["population"].as_str().unwrap().parse().unwrap();
        assert!(cells <= most_cells, "{search}");
    }
}
