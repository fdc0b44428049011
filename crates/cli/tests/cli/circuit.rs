use std::path::Path;
use std::process::Command;

use lifeworks::{Bounds, Reader};
use serde_json::{Value, json};

use crate::{lifeworks, lifeworks_in};

#[test]
fn the_adder_prints_a_sum_and_a_table_has_every_row() {
    assert!(lifeworks("circuit 4-bit-adder --set a=9,b=5").out.contains("Outputs  sum = 14 (01110)\n"));
    assert_eq!(lifeworks("circuit 4-bit-adder --set a=15 --set b=15 --json").json()["numbers"]["sum"], "30");
    let table =
        "a  b | sum  carry\n0  0 |   0      0\n0  1 |   1      0\n1  0 |   1      0\n1  1 |   0      1\n";
    assert_eq!(lifeworks("circuit half-adder --table").out, table);
    let json = lifeworks_in(".".as_ref(), "circuit --file - --table --json", "not a\n").json();
    assert_eq!(json["rows"][0], json!({"inputs": {"a": false}, "outputs": {"out": true}}));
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
            "line 1, column 4: expected a name, a number, not or a bracket, but found `&`\n  a&&&b\n     ^",
        ),
        ("a&b --set a=1,c=0".to_owned(), 2, "there is no input `c`; the circuit has a, b"),
        ("4-bit-counter --ticks 1e12".to_owned(), 2, "the limit is 4,294,967,295"),
        ("5-bit-adder".to_owned(), 2, "no ready-made circuit"),
        ("--file missing.txt".to_owned(), 2, "cannot read missing.txt"),
        (format!("a{}", "^b^c^d".repeat(7000)), 3, "at most 20,000 gates"),
        (format!("a{many_inputs} --table"), 3, "at most 16 inputs"),
    ];
    for (arguments, status, message) in cases {
        let outcome = lifeworks(&format!("circuit {arguments}"));
        assert_eq!((outcome.status, outcome.out.as_str()), (status, ""));
        assert!(outcome.error.contains(message), "{}", outcome.error);
    }
}

#[test]
fn a_table_runs_each_row_until_it_is_done_and_a_clock_needs_no_value() {
    let sum = "input n:2, clock; register s:3 = 0, i:2 = n; next s = s + i; next i = i - 1; done = i == 0; output s";
    let run = |arguments: &str| lifeworks_in(".".as_ref(), &format!("circuit --file - {arguments}"), sum);
    assert!(run("--table").out.ends_with("3 (11) | 6 (110)     1\n"));
    assert_eq!(run("--table --json").json()["rows"][7]["ticks"], 3);
    assert!(run("--table --until done --ticks 1").error.contains("has not turned true in 4 rows"));
    assert_eq!(run("--set n=3").error, "");
}

#[test]
fn a_machine_is_traced_and_ends_on_an_output() {
    let counter =
        "input n:4; register i:4 = 0; next i = if i < n then i + 1 else i; done = i == n; output i, done";
    let run = |arguments: &str| lifeworks_in(".".as_ref(), &format!("circuit --file - {arguments}"), counter);
    let json = run("--set n=9 --ticks 12 --json").json();
    assert_eq!(
        (&json["numbers"]["i"], &json["registers"]["i"], &json["ticks"]),
        (&json!("9"), &json!("9"), &json!(12))
    );
    let json = run("--set n=9 --until done --ticks 4 --trace --json").json();
    assert_eq!((&json["finished"], &json["trace"][3]["registers"]), (&json!(false), &json!({"i": "3"})));
    assert_eq!(json["trace"][4]["generation"], json["generation"]);
    let trace = "tick |  i | done\n   0 |  0 |    0\n   1 |  1 |    0\n   2 |  2 |    1\n\n";
    assert!(run("--set n=2 --trace").out.starts_with(trace));
    assert_eq!(run("--until i").status, 2);
    let stuck = lifeworks_in(".".as_ref(), "circuit --file -", "register r; done = r");
    assert!(stuck.status == 3 && stuck.error.contains("done never turns true"));
    let source = lifeworks("circuit 4-bit-counter --source").out.replace("+ 1", "+ 3");
    assert_eq!(
        lifeworks_in(".".as_ref(), "circuit --file - --ticks 2 --json", &source).json()["numbers"]["count"],
        "6"
    );
}

/// Runs a circuit, and its saved file in bgolly, and gives the numbers once the probes of both are seen to agree.
fn numbers_as_in_bgolly(folder: &Path, arguments: &str) -> Value {
    let json = lifeworks_in(folder, &format!("circuit {arguments} -o start.rle --json"), "").json();
    let generation = json["generation"].as_str().unwrap();
    // Of its formats only macrocell keeps the position.
    let arguments = ["-a", "HashLife", "-m", generation, "-i", generation, "-o", "theirs.mc", "start.rle"];
    let ran = Command::new("bgolly").current_dir(folder).args(arguments).output();
    ran.expect("`cargo xtask test` installs bgolly");
    let theirs = Reader::new().open(folder.join("theirs.mc")).unwrap().into_document();
    assert_eq!(theirs.generation().to_string(), generation);
    for (name, output) in json["outputs"].as_object().unwrap() {
        let [left, top, width, height] = ["left", "top", "width", "height"]
            .map(|key| output["probe"][key].as_str().unwrap().parse::<i64>().unwrap());
        let probe = Bounds::new(left, top, width as u64, height as u64);
        assert_eq!(output["value"], !theirs.pattern().cropped(&probe).is_empty(), "{name}");
    }
    json["numbers"].clone()
}

#[test]
fn bgolly_leaves_the_same_answer_in_the_probes() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(numbers_as_in_bgolly(folder.path(), "4-bit-adder --set a=9,b=5")["sum"], "14");
    assert_eq!(numbers_as_in_bgolly(folder.path(), "euclid-gcd --set a=1071,b=462")["gcd"], "21");
}

#[test]
fn verilog_runs_by_way_of_yosys() {
    let design = "
        module top(input clk, input reset, input [3:0] step, output reg [6:0] total = 5, output big);
          reg [2:0] ticks;
          assign big = total > 30 && ticks == 3;
          always @(posedge clk or posedge reset) if (reset) total <= 0; else total <= total + step;
          always @(posedge clk) ticks <= ticks + 1;
        endmodule";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("design.v"), design).unwrap();
    // The first is the manual's command.
    let script = "synth -flatten -auto-top; async2sync; dffunmap; aigmap; write_aiger -symbols design.aig; \
        write_aiger -ascii -zinit -symbols design.aag";
    let ran =
        Command::new("yosys").current_dir(folder.path()).args(["-q", "-p", script, "design.v"]).status();
    assert!(ran.expect("`cargo xtask test` installs Yosys").success());
    for file in ["design.aig", "design.aag"] {
        let outcome =
            lifeworks_in(folder.path(), &format!("circuit --file {file} --set step=9 --ticks 3 --json"), "");
        assert_eq!(
            outcome.error.contains("no start: 3 latch bits"),
            file == "design.aig",
            "{}",
            outcome.error
        );
        assert_eq!(outcome.json()["numbers"], json!({"total": "32", "big": "1"}));
        assert_eq!(outcome.json()["registers"]["ticks"], "3");
    }
}

#[test]
fn a_trace_without_registers_has_the_outputs() {
    let outcome = lifeworks("circuit a&b --set a=1,b=1 --trace --json");
    assert_eq!(outcome.json()["trace"][0]["numbers"], json!({"out": "1"}));
}
