//! The command line, as users meet it.

mod bgolly;
mod board;
mod census;
mod chores;
mod circuit;
mod conventions;
mod explore;
mod faults;
mod find;
mod help;
mod identify;
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod name_folders;
mod pictures;
mod quiz;
mod run;
mod script;
mod terminal;
mod watch;

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;

const GLIDER: &str = "bo$2bo$3o!";

struct Outcome {
    status: i32,
    out: String,
    error: String,
}

impl Outcome {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.error))
    }
}

/// Runs in a folder, with arguments that are separated by spaces.
fn lifeworks_in(folder: &Path, arguments: &str, input: &str) -> Outcome {
    let mut command = cargo_bin_cmd!("lifeworks");
    let output = command
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .args(arguments.split(' '))
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap(), out: text(output.stdout), error: text(output.stderr) }
}

fn lifeworks(arguments: &str) -> Outcome {
    lifeworks_in(Path::new("."), arguments, "")
}

#[test]
fn a_rule_is_explained() {
    let json = lifeworks("rule 23/36 --json").json();
    assert_eq!([&json["rule"], &json["name"], &json["family"]], ["B36/S23", "HighLife", "outer-totalistic"]);
    assert_eq!(json["states"], 2);
    assert!(lifeworks("rule life").out.contains("born with 3 of its 8 neighbours"));
    let typo = lifeworks("rule Seads");
    assert_eq!((typo.status, typo.error.contains("did you mean Seeds?")), (2, true));
}
