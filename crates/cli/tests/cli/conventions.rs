//! What the manual says of every command, held against each.

use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::{GLIDER, lifeworks, lifeworks_in};

/// Commands that read the pattern `@`, and print JSON.
const READING: [&str; 11] = [
    "run @ -g 4 --engine tiles",
    "board @",
    "identify @",
    "plot @ -g 4",
    "diff @ glider --ignore all",
    "gliders @",
    "pattern split @",
    "pattern find @ block",
    "find parent @ --threads 1",
    "find catalyst @ --using eater",
    "script idle.lua @",
];

/// Commands that save a pattern with `-o`, and can print JSON.
const SAVING: [&str; 6] = [
    "run glider",
    "circuit a --set a=1",
    "gliders glider --rewind 4",
    "pattern find glider glider",
    "find still-life --cells 4",
    "script idle.lua glider",
];

/// Life as a table, under another name.
const MINE: &str = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n\
    var a={0,1}\nvar b={0,1}\nvar c={0,1}\nvar d={0,1}\nvar e={0,1}\nvar f={0,1}\nvar g={0,1}\nvar h={0,1}\n\
    a,1,1,1,0,0,0,0,0,1\n1,1,1,0,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0\n";

fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("rules")).unwrap();
    for (name, text) in [("idle.lua", ""), ("ship.rle", GLIDER), ("rules/Mine.rule", MINE)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The keys whose values are numbers that may be huge, and so must be strings.
fn assert_big_numbers_are_strings(value: &Value, command: &str) {
    let big =
        ["generation", "generations", "period", "population", "left", "top", "width", "height", "dx", "dy"];
    value.as_array().into_iter().flatten().for_each(|item| assert_big_numbers_are_strings(item, command));
    for (key, inner) in value.as_object().into_iter().flatten() {
        assert!(!(inner.is_number() && big.contains(&key.as_str())), "{command}: {key}");
        assert_big_numbers_are_strings(inner, command);
    }
}

#[test]
fn a_pattern_is_given_in_the_same_ways() {
    let folder = folder();
    for command in READING {
        let run = |pattern: &str| {
            lifeworks_in(folder.path(), &format!("{} --json", command.replace('@', pattern)), GLIDER)
        };
        let from_file = run("ship.rle").json();
        assert_big_numbers_are_strings(&from_file, command);
        for same in ["-", GLIDER] {
            assert_eq!(run(same).json(), from_file, "{command} {same}");
        }
        for other in ["glider", "xq4_153", "glider --rule HighLife"] {
            assert!(run(other).json().is_object(), "{command} {other}");
        }
        let missing = run("gone.rle");
        assert_eq!((missing.status, missing.out.as_str()), (2, ""), "{command}");
        assert!(missing.error.starts_with("error: gone.rle: there is no such file"), "{}", missing.error);
    }
}

#[test]
fn a_pattern_is_saved_in_the_same_ways() {
    let folder = folder();
    for command in SAVING {
        let run = |flags: &str| lifeworks_in(folder.path(), &format!("{command} {flags}"), "");
        fs::write(folder.path().join("old.txt"), "old").unwrap();
        assert!(run("--json -o old.txt --format mc").json().is_object(), "{command}");
        let saved = fs::read_to_string(folder.path().join("old.txt")).unwrap();
        assert!(saved.starts_with("[M2]") && saved == run("-o - --format mc").out, "{command}");
        for (flags, status, words) in [
            ("-o - --json", 2, "--json and -o - both need standard output"),
            ("-o a.gif", 2, "`lifeworks render` makes pictures"),
            ("-o a.doc", 2, "does not tell the format"),
            ("-o nowhere/a.rle", 3, "its folder does not exist"),
        ] {
            let refused = run(flags);
            assert_eq!((refused.status, refused.out.as_str()), (status, ""), "{command} {flags}");
            assert!(refused.error.contains(words), "{command} {flags}: {}", refused.error);
        }
    }
}

#[test]
fn standard_input_and_output_serve_one_purpose() {
    let folder = folder();
    for (arguments, words) in [
        ("diff - -", "can be read only once"),
        ("pattern combine - -", "can be read only once"),
        ("find catalyst - --using -", "can be read only once"),
        ("script idle.lua - --clipboard -", "can be read only once"),
        ("run glider --checkpoint -", "a checkpoint must be a file"),
        ("find parent glider --checkpoint -", "a checkpoint must be a file"),
    ] {
        let outcome = lifeworks_in(folder.path(), arguments, GLIDER);
        assert!(outcome.status == 2 && outcome.error.contains(words), "{arguments}: {}", outcome.error);
    }
}

#[test]
fn a_search_takes_a_rule_file_as_a_run_does() {
    let folder = folder();
    for (search, result) in [
        ("oscillator --period 2 --box 3x3", "found"),
        ("ship --speed c/4d --box 4x4 --exclude glider", "none"),
        ("parent --word I", "found"),
        ("catalyst glider --using eater", "found"),
    ] {
        for rule in ["Mine --rules rules", "rules/Mine.rule"] {
            let found =
                lifeworks_in(folder.path(), &format!("find {search} --json --rule {rule}"), "").json();
            assert_eq!(found["result"], result, "{search} --rule {rule}");
        }
    }
}

#[test]
fn a_search_says_what_its_file_lacks() {
    let folder = folder();
    let said = |search: &str| lifeworks_in(folder.path(), &format!("find {search} -o ship.rle"), "").error;
    assert!(said("oscillator --period 3 --box 3x3").contains("ship.rle is not written"));
    assert_eq!(fs::read_to_string(folder.path().join("ship.rle")).unwrap(), GLIDER);
    assert!(said("still-life --cells 4 --all").contains("only the first"));
    assert!(fs::read_to_string(folder.path().join("ship.rle")).unwrap().contains("#N block"));
}

#[test]
fn a_value_may_start_with_a_minus_sign() {
    assert_eq!(lifeworks("census --seed -5 --soups 1 --json").json()["seed"], "-5");
    let turned = |angle: &str| lifeworks(&format!("pattern turn glider --by {angle}")).out;
    assert!(turned("-9e1") == turned("270") && turned("270") != turned("90"));
}

#[test]
fn a_rule_is_read_as_a_report_prints_it() {
    let read = |text: &str| lifeworks::Reader::new().parse_rule(text).map(|rule| rule.to_string()).ok();
    for (text, rule) in [
        ("B3/S23 (Life)", Some("B3/S23")),
        ("HighLife (B36/S23)", Some("B36/S23")),
        ("B3/S23:T64,64 (Life)", Some("B3/S23:T64,64")),
        ("B3/S23 (HighLife)", None),
        ("B2/S34 (hexagonal)", None),
        ("Life (B3/S23:T64,64)", None),
    ] {
        assert_eq!(read(text).as_deref(), rule, "{text}");
    }
}

#[test]
fn a_link_of_version_1_and_a_saved_page_are_patterns() {
    let link = "https://example.org/#lw1=H4sIAAAAAAACA6tWKkmtKFGyUlJ2jgjycVUIyC-2NTTQMTJQcE_NszWPyatQsFUw1lGoBFKGOgpFpTmpQJaTsZl-\
        sJFxTJ5xvqKSjlJJZklOKtCMkIyi1FQgvywztVzJqlqpAihmbmRgYWkGFKwEcgyNDQ2AAkBeVX5-rpKVSW0tAJejRj-BAAAA.";
    let found = lifeworks(&format!("run {link} --json")).json();
    assert_eq!([&found["generation"], &found["bounds"]["left"], &found["population"]], ["7", "10", "3"]);

    let (folder, viewer) = (folder(), "<body><lifeworks-viewer autoplay=\"\">");
    let saved = format!("<!doctype html>\n{viewer}[M2]\n.*$..*$***$\n4 0 0 0 1\n</lifeworks-viewer><script>");
    fs::write(folder.path().join("saved.html"), &saved).unwrap();
    fs::write(folder.path().join("other.html"), saved.replace("[M2]", "<p>")).unwrap();
    assert_eq!(lifeworks_in(folder.path(), "identify saved.html --json", "").json()["name"], "glider");
    assert!(lifeworks_in(folder.path(), "run other.html", "").error.contains("web page"));
}
