use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::{GLIDER, lifeworks, lifeworks_in};

#[test]
fn a_small_result_is_reported_and_drawn() {
    let expected = "Rule        B3/S23 (Life)\nGeneration  4\nPopulation  5\nBounds      3 × 3, top left (1, 1)\nEngine      tiles\n\n. O .\n. . O\nO O O\n";
    assert_eq!(lifeworks(&format!("run {GLIDER} -g 4 --engine tiles")).out, expected);
}

#[test]
fn json_is_one_object_of_decimal_strings() {
    let bounds = json!({"left": "-240", "top": "-258", "width": "501", "height": "525"});
    let expected = json!({"rule": "B3/S23", "generation": "1103", "population": "116", "bounds": bounds, "engine": "hashlife"});
    assert_eq!(lifeworks("run b2o$2o$bo! -g 1,103 --json --engine hashlife").json(), expected);
    assert_eq!(lifeworks("run 2o! -g 1e40 --json").json()["bounds"], json!(null));

    let reports = lifeworks("run b2o$2o$bo! -g 5 --every 2 --json").json();
    let populations: Vec<_> =
        reports["reports"].as_array().unwrap().iter().map(|report| &report["population"]).collect();
    assert_eq!(
        (populations, &reports["population"]),
        (vec![&json!("5"), &json!("7"), &json!("8")], &json!("9"))
    );
}

#[test]
fn a_run_goes_on_from_any_saved_file() {
    let folder = tempdir().unwrap();
    for name in ["a.rle", "a.mc", "a.cells", "a.txt", "a.lif", "a.RLE.gz", "a.mc.gz"] {
        let post = format!("#C kept\nx = 3, y = 3, rule = B36/S23\n{GLIDER}");
        assert_eq!(lifeworks_in(folder.path(), &format!("run - -g 40 -o {name}"), &post).status, 0);
        let expected = format!("#CXRLE Pos=20,20 Gen=80\n#C kept\nx = 3, y = 3, rule = B36/S23\n{GLIDER}\n");
        assert_eq!(
            lifeworks_in(folder.path(), &format!("run {name} -g 40 -o -"), "").out,
            expected,
            "{name}"
        );
    }
}

#[test]
fn control_characters_in_comments_never_reach_standard_output() {
    let out = lifeworks_in(".".as_ref(), "run - -o -", "#C é\u{1b}[2J\u{9b}2J\nx = 1, y = 1\no!").out;
    assert!(out.contains("#C é?[2J¿2J\n"), "{out}");
}

#[test]
fn a_checkpoint_of_version_1_still_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let header = "[M2] (lifeworks 0.1.0)\n#R B3/S23\n#G 1\n#C Lifeworks checkpoint 1 of 846bac443f286e199032da908892585898ab6b9113a1a134558aabc0df507d12";
    let nodes = "$$$$$$$***$;4 0 0 1 0;5 0 0 2 0;6 0 0 3 0;*$**$;4 5 0 0 0;5 6 0 0 0;.......*$;**$;4 8 9 0 0;5 10 0 0 0;6 7 0 0 11;7 0 4 0 12";
    std::fs::write(folder.path().join("kept.mc"), format!("{header}\n{}\n", nodes.replace(';', "\n")))
        .unwrap();
    let resumed =
        lifeworks_in(folder.path(), "run b2o$2o$bo30$40bo$40bo$40bo! -g 2 --checkpoint kept.mc --json", "");
    assert!(resumed.error.contains("resuming from generation 1"), "{}", resumed.error);
    assert_eq!(resumed.json()["population"], "10");
}

#[test]
fn an_apgcode_is_canonical() {
    for (pattern, code) in [(GLIDER, "xq4_153\n"), ("3o!", "xp2_7\n"), ("2o$obo$2bo$2b2o!", "xs7_178c\n")] {
        assert_eq!(lifeworks(&format!("run {pattern} -o - --format apgcode")).out, code);
    }
    assert_eq!(lifeworks("run 4o! -o - --format apgcode").status, 2);
}

#[test]
fn a_rule_file_is_found_beside_the_pattern_or_in_a_folder() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("mine")).unwrap();
    let table = "@RULE Grow\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0102";
    fs::write(folder.path().join("mine/Grow.rule"), table).unwrap();
    fs::write(folder.path().join("mine/dot.rle"), "x = 1, y = 1, rule = Grow\nA!").unwrap();
    for arguments in ["mine/dot.rle", "o! --rule Grow --rules mine", "o! --rule mine/Grow.rule"] {
        assert_eq!(
            lifeworks_in(folder.path(), &format!("run {arguments} -g 1 --json"), "").json()["population"],
            "3"
        );
    }
}

#[test]
fn a_failure_has_its_status_and_leaves_the_old_file_whole() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.rle"), "x = 3, y = 3\nbo$2bk$3o!").unwrap();
    fs::write(folder.path().join("old.cells"), "OO").unwrap();
    let cases = [
        ("bad.rle -o new.rle", 2, "bad.rle, line 2: 'k'"),
        ("missing.rle -o new.rle", 2, "missing.rle: there is no such file"),
        ("o! -g -1 -o new.rle", 2, "backwards"),
        ("o! -o new.doc", 2, "--format"),
        ("o! -o nowhere/new.rle", 3, "cannot write nowhere/new.rle"),
        ("o99999b99999$99999bo! -o old.cells", 3, "macrocell"),
    ];
    for (arguments, status, message) in cases {
        let outcome = lifeworks_in(folder.path(), &format!("run {arguments}"), "");
        assert_eq!(
            (outcome.status, outcome.error.contains(message)),
            (status, true),
            "{arguments}: {}",
            outcome.error
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(folder.path().join("old.cells")).unwrap(), "OO");
}

#[test]
fn a_reversible_rule_runs_backwards_from_a_saved_file() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| lifeworks_in(folder.path(), &format!("run {arguments}"), "");
    let critters = "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0";
    for rule in [critters, &format!("{critters}:T22,20"), "2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15"] {
        let start = run(&format!("soup:16x16 --rule {rule} -o - --format rle")).out;
        run(&format!("soup:16x16 --rule {rule} -g 101 -o later.rle"));
        assert_eq!(run("later.rle -g -101 -o - --format rle").out, start, "{rule}");
    }
    let ball = "o! --rule M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15";
    let earlier = run(&format!("{ball} -g -5 --every 2 --json"));
    assert!(earlier.error.contains("generation 0 is renumbered as 6"), "{}", earlier.error);
    let report = earlier.json();
    let generations: Vec<_> =
        report["reports"].as_array().unwrap().iter().map(|on_the_way| &on_the_way["generation"]).collect();
    assert_eq!(generations, ["6", "4", "2"]);
    assert_eq!((&report["generation"], &report["bounds"]["left"]), (&json!("1"), &json!("-5")));
    assert!(
        run(&format!("{ball} -g -1e9 --checkpoint so-far.mc")).error.contains("cannot keep a checkpoint")
    );
}

/// Checks that a saved file is a whole generation of a start.
fn assert_reached(folder: &std::path::Path, start: &str, saved: &str) {
    let generation = lifeworks_in(folder, &format!("run {saved} --json"), "").json()["generation"]
        .as_str()
        .unwrap()
        .to_owned();
    let cells = |arguments: String| lifeworks_in(folder, &format!("run {arguments} -o -"), "").out;
    assert_eq!(cells(saved.to_owned()), cells(format!("{start} -g {generation}")));
}

#[test]
fn a_job_that_does_not_fit_saves_what_it_reached() {
    let (folder, start) = (tempdir().unwrap(), "soup:30x30 --rule B34/S34");
    let outcome =
        lifeworks_in(folder.path(), &format!("run {start} -g 1e9 --memory 300K -o reached.rle"), "");
    assert_eq!((outcome.status, outcome.error.contains("--memory")), (3, true));
    assert_reached(folder.path(), start, "reached.rle");
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Command, Stdio};

    use super::*;

    const ENDLESS: &str = "soup:200x200 --rule B34/S34:T200,200";

    fn spawn(folder: &std::path::Path, arguments: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifeworks"));
        command.current_dir(folder).args(format!("run {ENDLESS} -g 1e15 {arguments}").split(' '));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    #[test]
    fn ctrl_c_saves_a_whole_generation() {
        let folder = tempdir().unwrap();
        let mut child = spawn(folder.path(), "--every 1000 -o reached.mc");
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.nth(2).unwrap().unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        lines.for_each(drop);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_reached(folder.path(), ENDLESS, "reached.mc");
    }

    #[test]
    fn a_closed_pipe_ends_the_program_quietly() {
        let mut child = spawn(".".as_ref(), "--every 1");
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }

    #[test]
    fn a_killed_run_resumes_from_its_checkpoint() {
        let folder = tempdir().unwrap();
        let mut child = spawn(folder.path(), "--checkpoint kept.mc --checkpoint-every 0.02s");
        while !folder.path().join("kept.mc").exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        let run = |arguments: String| lifeworks_in(folder.path(), &format!("run {arguments}"), "");
        let last =
            run("kept.mc --json".to_owned()).json()["generation"].as_str().unwrap().parse::<u64>().unwrap()
                + 77;
        let resumed = run(format!("{ENDLESS} -g {last} --checkpoint kept.mc -o -"));
        assert!(resumed.error.contains("resuming"));
        assert_eq!(resumed.out, run(format!("{ENDLESS} -g {last} -o -")).out);
        assert_eq!(run(format!("{GLIDER} -g 1e15 --checkpoint kept.mc")).status, 2);
    }
}

#[test]
fn one_row_of_many_states_needs_no_header() {
    for (body, population) in [("3A!", "3"), ("A!", "1"), ("2CB.A!", "4")] {
        assert_eq!(
            lifeworks(&format!("run {body} --rule WireWorld --json")).json()["population"],
            population
        );
    }
}

#[test]
fn an_alternating_rule_has_one_grid() {
    assert!(lifeworks("run o! --rule B3/S23:T20,20|B/S15:T20,20").error.contains("the grid goes once"));
}
