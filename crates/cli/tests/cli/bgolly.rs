use std::process::Command;

use crate::lifeworks_in;

const START: &str = "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n";

#[test]
fn lines_are_generation_and_population() {
    assert_eq!(lifeworks_in(".".as_ref(), "bgolly -m 1103 -i 1103 -", START).out, "0: 5\n1,103: 116\n");
}

#[test]
fn another_rule_leaves_the_cells_where_they_are() {
    let lines = lifeworks_in(".".as_ref(), "bgolly -m 200 -r B3/S23:P20,20 -", START).out;
    assert!(lines.ends_with("\n200: 15\n"), "{lines}");
}

#[test]
fn flags_that_change_no_result_are_accepted() {
    for flags in [
        "-a RuleTable",
        "-a RuleTree",
        "-s missing/",
        "-v --progress --popcount --render --scale 2 --autofit",
    ] {
        assert_eq!(lifeworks_in(".".as_ref(), &format!("bgolly {flags} -m 1 -"), START).out, "0: 5\n1: 6\n");
    }
}

#[test]
fn a_negative_goal_is_no_goal() {
    let lines = lifeworks_in(".".as_ref(), "bgolly -m -1 -T 1 -", START).out;
    assert!(lines.starts_with("0: 5\n1: 6\n2: 7\n"), "{lines}");
}

#[test]
fn the_lines_are_those_of_the_real_bgolly() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("r.rle"), START).unwrap();
    std::fs::write(folder.path().join("later.rle"), format!("#CXRLE Pos=0,0 Gen=5\n{START}")).unwrap();
    std::fs::write(folder.path().join("ageing.rle"), START.replace("B3/S23", "23/3/4")).unwrap();
    std::fs::write(folder.path().join("torus.rle"), START.replace("S23", "S23:T30,30")).unwrap();
    assert_eq!(lifeworks_in(folder.path(), "run r-pentomino --rule HighLife -o high.lif", "").status, 0);
    let cases = [
        "-m 1,103 r.rle",
        "-m 10 -i 4 -q r.rle",
        "-m 5000 -2 -h -M 100 r.rle",
        "-m 20 -i 3 -2 r.rle",
        "-m 2^12 -a HashLife -r B36/S23 r.rle",
        "-m 9 -i 4 -r B3/S23:T8,8 r.rle",
        "-m 9 -a Generations -s ./ -T 60 ageing.rle",
        "-m 12 -i 4 later.rle",
        "-m 20 -2 later.rle",
        "-m 9 -q -q r.rle",
        "-m 200 -r B3/S23:P20,20 r.rle",
        "-m 40 -r B3/S23:P9,9 torus.rle",
        "-m 8 -v --progress --popcount --render --scale 2 --autofit -s missing/ r.rle",
        "-m 50 high.lif",
    ];
    for arguments in cases {
        let real = Command::new("bgolly")
            .current_dir(folder.path())
            .args(arguments.split(' '))
            .output()
            .expect("bgolly is needed; cargo xtask test installs it");
        let real = String::from_utf8(real.stdout).unwrap();
        // Its first two lines are its version and its arguments.
        let ours = lifeworks_in(folder.path(), &format!("bgolly {arguments}"), "").out;
        assert_eq!(
            ours.lines().collect::<Vec<_>>(),
            real.lines().skip(2).filter(|line| !line.starts_with("Warning")).collect::<Vec<_>>(),
            "{arguments}"
        );
    }
}
