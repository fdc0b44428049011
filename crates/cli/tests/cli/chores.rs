//! `pattern` and `diff`.

use std::path::Path;

use serde_json::{Value, json};

use crate::{GLIDER, Outcome, lifeworks, lifeworks_in};

/// Commands with ` | ` between them, of which all but the last must succeed.
fn piped_in(folder: &Path, line: &str) -> Outcome {
    let start = Outcome { status: 0, out: String::new(), error: String::new() };
    line.split(" | ").fold(start, |earlier, arguments| {
        assert_eq!(earlier.status, 0, "{line}: {}", earlier.error);
        lifeworks_in(folder, arguments, &earlier.out)
    })
}

fn piped(line: &str) -> Outcome {
    piped_in(Path::new("."), line)
}

/// The cells that come out of a pipe, each as `x y`.
fn cells(line: &str) -> Vec<String> {
    let list = piped(&format!("{line} | run - -o - --format lif")).out;
    list.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

fn difference(line: &str) -> (i32, Value) {
    let outcome = piped(&format!("{line} --json"));
    (outcome.status, outcome.json())
}

#[test]
fn each_chore_moves_the_cells_as_it_says() {
    for (chore, expected) in [
        ("crop 3o$o! --region 1,-5,1,9", &["1 0"][..]),
        ("crop 3o$o! --region 0,0,3,1 --outside", &["0 1"]),
        ("shift 2bo! --by -5,1e3", &["-3 1000"]),
        ("shift 2bo! --to 7,7", &["7 7"]),
        ("turn $2bo!", &["-1 2"]),
        ("turn $2bo! --by -90", &["1 -2"]),
        ("turn b2o! --keep-corner", &["1 0", "1 1"]),
        ("flip $2bo!", &["-2 1"]),
        ("flip $2bo! --mirror top-bottom", &["2 -1"]),
        ("flip $2bo! --mirror diagonal", &["1 2"]),
        ("flip $2bo! --mirror antidiagonal", &["-1 -2"]),
        ("combine 2o! 2o! o! --at 1,0 --at -4,0 --mode xor", &["-4 0", "0 0", "2 0"]),
        ("combine 2o! b2o! --mode and", &["1 0"]),
        ("combine 2o! b2o! --mode minus", &["0 0"]),
        ("split o9b2o! --object 2", &["10 0", "11 0"]),
        ("find o9b2o! o$o! -o -", &["10 0", "11 0"]),
        ("replace o9b2o! 2o! --delete", &["0 0"]),
    ] {
        assert_eq!(cells(&format!("pattern {chore}")), expected, "{chore}");
    }
}

#[test]
fn rule_generation_and_comments_are_kept() {
    let file =
        "#N Mine\n#O Ada\n#C Handle with care.\n#CXRLE Gen=12\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";
    for chore in [
        "crop - --region 0,0,2,2",
        "shift - --by 1,1",
        "turn -",
        "flip -",
        "split - --object 1",
        "replace - o! --delete",
        "find - 3o! --margin 0 -o -",
        "combine - o! --rule HighLife",
    ] {
        let out = lifeworks_in(Path::new("."), &format!("pattern {chore}"), file).out;
        let kept = ["Mine", "Ada", "#C Handle with care.", "Gen=12", "rule = B36/S23"];
        let keeps_its_cells = lifeworks_in(Path::new("."), "run - --json", &out).json()["population"] == "5";
        assert_eq!(out.contains("#N Mine"), keeps_its_cells, "{chore}: {out}");
        assert!(kept.iter().all(|text| out.contains(text)), "{chore}: {out}");
    }
}

#[test]
fn a_pattern_of_any_size_goes_down_a_pipe() {
    let folder = tempfile::tempdir().unwrap();
    let piped = |line: &str| piped_in(folder.path(), line);
    assert_eq!(piped("run gosper-gun -g 3e30 -o far.mc").status, 0);
    let moved = "pattern flip far.mc | pattern turn - | pattern shift - --by 1e40,-7";
    assert_eq!(piped(&format!("{moved} | diff far.mc - --ignore position")).status, 1);
    let change = &piped(&format!("{moved} | diff far.mc - --ignore orientation --json")).json()["change"];
    let dx = format!("1{}", "0".repeat(40));
    assert_eq!(*change, json!({"generations": "0", "flipped": true, "degrees": 90, "dx": dx, "dy": "-7"}));

    let found = piped(&format!("{moved} | pattern find - glider --any-phase --json")).json();
    assert_eq!(found, json!({"count": format!("1{}", "0".repeat(29)), "copies": null}));
    assert_eq!(piped("pattern replace far.mc glider --delete --any-phase | diff - gosper-gun").status, 0);
    assert_eq!(piped("diff far.mc gosper-gun --ignore phase").status, 0);
    assert_eq!(piped("pattern split far.mc").status, 3);
    assert_eq!(
        piped("pattern combine glider block --at 1e30,0 | pattern split - --json").json()["parts"][1]["name"],
        "block"
    );
}

#[test]
fn a_replacement_is_advanced_with_its_target() {
    let folder = tempfile::tempdir().unwrap();
    let piped = |line: &str| piped_in(folder.path(), line);
    piped("run glider -g 5 -o later.rle");
    piped("run glider -g 1 -o - | pattern turn - | pattern combine - glider --at 40,0 -o two.rle");
    let replaced = "pattern replace two.rle glider later.rle --any-phase";
    assert_eq!(
        piped(&format!("{replaced} | diff two.rle - --ignore phase --json")).json()["change"]["generations"],
        "5"
    );
}

#[test]
fn a_torus_wraps_and_other_grids_lose_nothing() {
    for grid in ["T12,10", "T12+5,10", "T12,10-3", "T0,10"] {
        let start = format!("run {GLIDER} --rule Life:{grid}");
        for laps in [5, 6, 43] {
            let shifted = format!("{start} -o - | pattern shift - --by {laps},{laps}");
            assert_eq!(cells(&shifted), cells(&format!("{start} -g {} -o -", 4 * laps)), "{grid}");
            assert_eq!(
                piped(&format!("{shifted} | pattern find - {GLIDER} --json")).json()["count"],
                "1",
                "{grid}"
            );
            assert!(cells(&format!("{shifted} | pattern replace - {GLIDER} --delete")).is_empty());
            assert_eq!(
                piped(&format!("{shifted} | diff - {GLIDER} --rule Life:{grid} --ignore position")).status,
                0
            );
        }
    }
    let across = piped("pattern shift block --rule Life:T12,12 --to 5,5 | pattern split - --json").json();
    assert_eq!(
        (across["parts"].as_array().unwrap().len(), &across["parts"][0]["name"]),
        (1, &json!("block"))
    );
    let fallen = lifeworks("pattern shift block --rule Life:P8,8 --to 3,0");
    assert_eq!((fallen.status, fallen.error.contains("2 cells would fall off"), &*fallen.out), (2, true, ""));
}

#[test]
fn a_turn_commutes_with_running_unless_there_is_a_note() {
    let mut unnoted = 0;
    for (rule, turn) in [
        ("B2/S34H", "turn - --by 60"),
        ("B2/S34H", "flip -"),
        ("B4/S456L", "turn - --by 120"),
        ("B346/S23P", "turn -"),
    ]
    .into_iter()
    .chain(
        [
            "Life:T9,9",
            "Life:P8,8",
            "Life:K8*,8",
            "Life:S8",
            "Life:T8+3,8",
            "Life:C8,8",
            "W30",
            "W90",
            "WireWorld",
        ]
        .into_iter()
        .flat_map(|rule| {
            ["turn -", "turn - --by 180", "flip -", "flip - --mirror diagonal"].map(|turn| (rule, turn))
        }),
    ) {
        let soup = format!("run soup:8x8:3 --rule {rule} -o -");
        if piped(&format!("{soup} | pattern {turn}")).error.is_empty() {
            let turned_first = piped(&format!("{soup} | pattern {turn} | run - -g 5 -o -")).out;
            assert_eq!(turned_first, piped(&format!("{soup} -g 5 | pattern {turn}")).out, "{rule} {turn}");
            unnoted += 1;
        }
    }
    assert_eq!(unnoted, 26);
    for refused in ["turn glider --rule B2/S34H", "turn glider --by 60", "shift o! --rule B4/S456L --by 1,0"]
    {
        assert_eq!(lifeworks(&format!("pattern {refused}")).status, 2, "{refused}");
    }
}

#[test]
fn diff_ignores_only_what_it_is_told_to() {
    let changed = "run lwss -g 3 -o - | pattern turn - | diff lwss -";
    for (ignored, status) in
        [("position", 1), ("phase", 1), ("orientation", 1), ("orientation,phase", 0), ("all", 0)]
    {
        assert_eq!(piped(&format!("{changed} --ignore {ignored}")).status, status, "{ignored}");
    }
    let generations = |line: &str| difference(line).1["change"]["generations"].clone();
    assert_eq!(
        generations(&format!("pattern shift {GLIDER} --by -1e9,-1e9 | diff {GLIDER} - --ignore phase")),
        "-4000000000"
    );
    assert_eq!(generations("run acorn -g 700 -o - --format cells | diff - acorn --ignore phase"), "-700");
    assert_eq!(difference("pattern shift glider --by 9,8 | diff glider - --ignore phase").0, 1);

    let (status, report) = difference("diff 3o! .AB$A! --rule /2/3");
    let bounds = json!({"left": "0", "top": "0", "width": "3", "height": "2"});
    assert_eq!(status, 1);
    assert_eq!(
        report["difference"],
        json!({"only_in_first": "1", "only_in_second": "1", "in_other_states": "1", "bounds": bounds})
    );
    assert_eq!(piped("run glider --rule HighLife -o - | diff - glider").status, 1);
    // Only a mirror image is the same under this rule.
    assert_eq!(
        ["o$2o!", "bo$2o!", "2o$o!"]
            .map(|cells| lifeworks(&format!("diff o$2o! {cells} --rule W90 --ignore orientation")).status),
        [0, 0, 1]
    );
    assert_eq!(lifeworks("diff - -").status, 2);
}

#[test]
fn objects_are_saved_without_overwriting_anything() {
    let folder = tempfile::tempdir().unwrap();
    let split =
        || piped_in(folder.path(), "run r-pentomino -g 1103 -o - | pattern split - --into ash").status;
    assert_eq!([split(), split()], [0, 2]);
    assert_eq!(folder.path().join("ash").read_dir().unwrap().count(), 25);
    assert_eq!(piped_in(folder.path(), "diff ash/01-glider.rle glider --ignore all").status, 0);
}

#[test]
fn gliders_are_listed_rewound_and_reflected() {
    let collision = "bo$2bo$3o2$6b3o$6bo$7bo!";
    let list = lifeworks(&format!("gliders {collision} --json")).json();
    assert_eq!((&list["ships"][1]["direction"], &list["from_infinity"]), (&json!("NW"), &json!(true)));
    assert_eq!(
        piped(&format!("gliders {collision} --rewind 99 | run - -g 99 -o - | diff - {collision}")).status,
        0
    );
    let parting =
        piped("pattern turn glider --by 180 | pattern combine glider - --at 20,20 | gliders - --rewind 100");
    assert_eq!(
        (parting.status, parting.error.contains("cannot have come"), parting.out.contains("x =")),
        (1, true, true)
    );
    let snark = piped("pattern combine snark 3o$o$bo! --at 13,20 | gliders - --conduit");
    assert!(snark.out.contains("Spacing  43 or more"), "{}", snark.out);
    assert_eq!(
        ["snark --conduit", "snark --rewind 1", "glider -o a.rle"]
            .map(|rest| lifeworks(&format!("gliders {rest}")).status),
        [2; 3]
    );
}
