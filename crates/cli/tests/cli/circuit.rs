use std::process::Command;

use lifeworks::{Bounds, Reader};

use crate::{lifeworks, lifeworks_in};

#[test]
fn the_adder_prints_a_sum_and_a_table_has_every_row() {
    assert!(lifeworks("circuit 4-bit-adder --set a=9,b=5").out.contains("Outputs  sum = 14 (01110)\n"));
    assert_eq!(lifeworks("circuit 4-bit-adder --set a=15 --set b=15 --json").json()["numbers"]["sum"], "30");
    let table =
        "a  b | sum  carry\n0  0 |   0      0\n0  1 |   1      0\n1  0 |   1      0\n1  1 |   0      1\n";
    assert_eq!(lifeworks("circuit half-adder --table").out, table);
    let json = lifeworks_in(".".as_ref(), "circuit --file - --table --json", "not a\n").json();
    assert_eq!(json["rows"][0], serde_json::json!({"inputs": {"a": false}, "outputs": {"out": true}}));
    assert!(lifeworks("circuit").out.contains("full-adder"));
    assert!(lifeworks("circuit a|b --set a=1").error.contains("does not give them: b"));
}

#[test]
fn bad_circuits_are_refused() {
    let many_inputs: String = (1..=16).map(|number| format!("|x{number}")).collect();
    let cases = [
        (
            "a&&&b".to_owned(),
            2,
            "line 1, column 4: expected a name, 0, 1, not or a bracket, but found `&`\n  a&&&b\n     ^",
        ),
        ("a&b --set a=1,c=0".to_owned(), 2, "there is no input `c`; the circuit has a, b"),
        ("5-bit-adder".to_owned(), 2, "no ready-made circuit"),
        ("--file missing.txt".to_owned(), 2, "cannot read missing.txt"),
        (format!("a{}", "&b".repeat(501)), 3, "at most 500 gates"),
        (format!("a{many_inputs} --table"), 3, "at most 16 inputs"),
    ];
    for (arguments, status, message) in cases {
        let outcome = lifeworks(&format!("circuit {arguments}"));
        assert_eq!((outcome.status, outcome.out.as_str()), (status, ""));
        assert!(outcome.error.contains(message), "{}", outcome.error);
    }
}

#[test]
fn bgolly_leaves_the_same_cells_in_the_probes() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name| Reader::new().open(folder.path().join(name)).unwrap().into_document().pattern().clone();
    for (setting, sum, carry) in [("a=1,b=0,c=0", true, false), ("a=1,b=0,c=1", false, true)] {
        let json = lifeworks_in(
            folder.path(),
            &format!("circuit full-adder --set {setting} -o start.rle --json"),
            "",
        )
        .json();
        let generation = json["generation"].as_str().unwrap();
        lifeworks_in(folder.path(), &format!("run start.rle -g {generation} -o ours.rle"), "");
        // Of its formats only macrocell keeps the position.
        let arguments =
            ["-a", "HashLife", "-m", generation, "-i", generation, "-o", "theirs.mc", "start.rle"];
        let mut bgolly = Command::new("bgolly");
        bgolly
            .current_dir(folder.path())
            .args(arguments)
            .output()
            .expect("`cargo xtask test` installs bgolly");
        let (ours, theirs) = (open("ours.rle"), open("theirs.mc"));
        for (name, value) in [("sum", sum), ("carry", carry)] {
            let output = &json["outputs"][name];
            let [left, top, width, height] = ["left", "top", "width", "height"]
                .map(|key| output["probe"][key].as_str().unwrap().parse::<i64>().unwrap());
            let probe = Bounds::new(left, top, width as u64, height as u64);
            assert_eq!(output["value"], value);
            assert_eq!(theirs.cropped(&probe).is_empty(), !value);
            assert_eq!(theirs.cropped(&probe), ours.cropped(&probe));
        }
    }
}
