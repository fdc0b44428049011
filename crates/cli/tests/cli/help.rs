//! Help for those who slip, completions, man pages, and the manual's account of the JSON.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::{lifeworks, lifeworks_in};

#[test]
fn a_slip_gets_a_tip() {
    for (arguments, tip) in [
        ("glider.rle", "lifeworks identify glider.rle"),
        ("acorn", "lifeworks watch acorn"),
        ("B36/S23", "lifeworks rule B36/S23"),
        ("play acorn", "lifeworks watch PATTERN"),
        ("rendr", "'render'"),
        ("-v", "lifeworks --version"),
        ("run", "Examples:"),
        ("run gliderr", "did you mean \"glider\""),
        ("run glider 100", "did you mean --generations 100?"),
        ("run glider new.rle", "did you mean --output new.rle?"),
        ("run gosper gun", "in quotes"),
        ("run glider -o a.gif", "`lifeworks render`"),
        ("run glider --threads 0", "at least 1"),
        ("render glider", "-o moving.gif"),
        ("render glider -o a.png --size 800x", "1920x1080"),
        ("census HighLife", "did you mean --rule HighLife?"),
        ("identify acorn -g 5", "board, run, watch, render, plot"),
        ("crop glider", "try: lifeworks pattern crop"),
        ("ship", "try: lifeworks find ship"),
        ("gun.lua", "lifeworks script gun.lua"),
        ("find glider", "one of these: ship, oscillator"),
        ("find ship 2c/5", "did you mean --speed 2c/5?"),
        ("find oscillator --period 3 7x7", "did you mean --box 7x7?"),
        ("find parent", "Examples:"),
        ("gliders glider --threads 2", "census, find, circuit"),
        ("find parent glider -g -1e3", "cannot be negative"),
        ("run glider --threads -2", "cannot be negative"),
        ("find ship --speed c/3 --period 3", "identify, catalog, find oscillator, find completion"),
        ("find ship --speed c/3", "<--width <N>|--box <WxH>>"),
        ("board --exam class/", "comes after --check"),
        ("board --exam -o start.txt", "> start.txt"),
        ("board --size 2001x5", "2000"),
        ("board --check class.zip", "unzip it"),
        ("board --check Life.java", "is a program"),
        ("board - --check -", "cannot be both"),
    ] {
        let outcome = lifeworks(arguments);
        assert!(outcome.status == 2 && outcome.error.contains(tip), "{arguments}: {}", outcome.error);
    }
    assert!(!lifeworks("run glider Cargo.toml").error.contains("--output"));
}

#[test]
fn the_program_alone_groups_its_commands_on_one_screen() {
    let (alone, asked) =
        (assert_cmd::cargo::cargo_bin_cmd!("lifeworks").output().unwrap(), lifeworks("--help"));
    assert_eq!((alone.status.code(), alone.stdout.len(), asked.status), (Some(2), 0, 0));
    assert_eq!([String::from_utf8(alone.stderr).unwrap(), lifeworks("help").out], [asked.out.as_str(); 2]);
    assert!(asked.out.contains("\nDiscover and build:\n  find  "), "{}", asked.out);
    assert!(
        asked.out.lines().count() <= 36 && asked.out.lines().all(|line| line.len() < 80),
        "{}",
        asked.out
    );
}

#[test]
fn completions_are_written_for_each_shell() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = lifeworks(&format!("completions {shell}")).out;
        assert!(script.contains("checkpoint-every") && script.contains("census"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_values_and_files() {
    let script = lifeworks("completions bash").out;
    for (typed, offered) in [
        ("ide", "identify"),
        ("render --cell", "--cell-size"),
        ("run --engine ha", "hashlife"),
        ("run --output Cargo.t", "Cargo.toml"),
        ("run --threads Cargo.t", "Cargo.t"),
    ] {
        let complete = format!(
            r#"{script}
            COMP_WORDS=(lifeworks {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _lifeworks lifeworks "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        let output = assert_cmd::Command::new("bash").write_stdin(complete).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered);
    }
}

#[test]
fn each_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(lifeworks_in(folder.path(), "man -o new/man1", "").status, 0);
    let page =
        |name: &str| std::fs::read_to_string(folder.path().join(format!("new/man1/{name}.1"))).unwrap();
    let index = page("lifeworks");
    assert_eq!([&index, &page("lifeworks-run")], [&lifeworks("man").out, &lifeworks("man run").out]);
    let listed: Vec<_> = index.lines().filter_map(|line| line.strip_suffix("(1)")).collect();
    assert_eq!(listed.len() + 1, std::fs::read_dir(folder.path().join("new/man1")).unwrap().count());
    for name in listed {
        assert!(page(&name.replace('\\', "")).contains(".SH EXAMPLES\n.nf\nlifeworks "), "{name}");
    }
}

/// The keys under these are apgcodes and the user's names.
const MAPS: [&str; 7] = ["objects", "emits", "names", "samples", "inputs", "outputs", "numbers"];

fn collect_keys(value: &Value, is_map: bool, keys: &mut BTreeSet<String>) {
    value.as_array().into_iter().flatten().for_each(|item| collect_keys(item, false, keys));
    for (key, inner) in value.as_object().into_iter().flatten() {
        keys.extend((!is_map).then(|| key.clone()));
        collect_keys(inner, MAPS.contains(&key.as_str()), keys);
    }
}

#[test]
fn every_json_key_is_in_the_manual() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let (right, wrong) = ("...\nOOO\n...\n\n.O.\n.O.\n.O.\n", "...\nOOO\n...\n\n...\nOOO\n...\n");
    let mut missing = Vec::new();
    for (arguments, input, pages) in [
        ("run glider -g 2 --every 1", "", "commands"),
        ("board", "", "classroom"),
        ("board --check -", right, "classroom"),
        ("board --check -", wrong, "classroom"),
        ("rule Life Seeds", "", "commands"),
        ("rule Life --explore --timeout 1h --soups 10", "", "commands rules"),
        ("identify glider pulsar diehard gosper-gun missing.rle", "", "commands identify"),
        ("gliders glider --rewind 4", "", "commands gliders"),
        ("gliders - --conduit", "bo$2bo$3o6$8b2o$8bobo$10bo$10b2o!", "commands gliders"),
        ("pattern split glider", "", "commands chores"),
        ("pattern find glider glider", "", "commands chores"),
        ("find collision --gliders 2", "", "commands find"),
        ("script ../scripts/period.lua glider --answer 9", "", "commands scripts"),
        ("diff glider glider", "", "commands chores"),
        ("diff glider block", "", "commands chores"),
        ("catalog glider", "", "identify"),
        ("plot toad", "", "commands pictures"),
        ("census --seed alpha --soups 5", "", "commands census"),
        ("circuit", "", "circuits"),
        ("circuit !a", "", "commands circuits"),
        ("circuit !a --table", "", "circuits"),
    ] {
        let read = |page| std::fs::read_to_string(docs.join(format!("{page}.md"))).unwrap();
        let (manual, mut keys) = (pages.split(' ').map(read).collect::<String>(), BTreeSet::new());
        collect_keys(&lifeworks_in(&docs, &format!("{arguments} --json"), input).json(), false, &mut keys);
        keys.retain(|key| !manual.contains(&format!("`{key}`")));
        missing.extend(keys.into_iter().map(|key| format!("{arguments}: {key}")));
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
