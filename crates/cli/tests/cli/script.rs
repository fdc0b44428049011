//! `lifeworks script`, in Lua. The wheel's tests have Python.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::Outcome;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts");

/// The folder is also the home folder, where scripts keep rules.
fn script_in(folder: &Path, arguments: &[&str], input: &str) -> Outcome {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("lifeworks");
    command.current_dir(folder).env("HOME", folder).env("LIFEWORKS_PYTHON", "no-such-python");
    let output = command.arg("script").args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap(), out: text(output.stdout), error: text(output.stderr) }
}

fn folder_with(source: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lua"), format!("local g = golly()\n{source}")).unwrap();
    folder
}

fn run(source: &str, arguments: &[&str]) -> Outcome {
    script_in(folder_with(source).path(), &[&["a.lua"], arguments].concat(), "")
}

fn example(name: &str, arguments: &[&str], input: &str) -> Outcome {
    let script = format!("{EXAMPLES}/{name}");
    script_in(tempfile::tempdir().unwrap().path(), &[&[script.as_str(), "--json"], arguments].concat(), input)
}

#[test]
fn each_call_gives_what_it_gives_in_golly() {
    let folder = folder_with(include_str!("script/as-in-golly.lua"));
    let outcome = script_in(folder.path(), &["a.lua", "--json"], "");
    assert_eq!((outcome.status, outcome.error.as_str()), (0, ""));
    assert_eq!(outcome.json()["messages"].as_array().unwrap().last().unwrap(), "All were tried");
}

#[test]
fn the_examples_run() {
    let period = example("period.lua", &["bo$2bo$3o!", "--answer", "10"], "").json();
    assert_eq!(period["messages"], json!(["Period 4, moving by (1, 1)."]));
    assert_eq!(
        example("period.lua", &["pulsar"], "2\n").json()["messages"],
        json!(["It has no period of up to 2."])
    );
    assert_eq!(
        example("period.lua", &["pulsar"], "\n").json()["messages"],
        json!(["Period 3, moving by (0, 0)."])
    );

    let collisions = example("collisions.lua", &[], "").json();
    assert_eq!(collisions["messages"], json!(["19 collisions. Run the pattern to see them."]));

    let events = ["click 0 0 left none", "key r none", "click -9 20 left none", "key return none"];
    let stamped = example("stamp.lua", &events.map(|event| ["--event", event]).concat(), "").json();
    assert_eq!([&stamped["population"], &stamped["bounds"]["left"]], ["10", "-10"]);
    let escaped = example("stamp.lua", &["--event", events[0], "--event", "escape"], "");
    assert_eq!((escaped.status, &escaped.json()["population"]), (0, &json!("5")));
}

#[test]
fn what_a_script_prints_stays_out_of_json_and_patterns() {
    let source =
        "print('one') io.write('two') os.execute('echo three') g.show('four') g.setcell(0, 0, 1) os.exit(0)";
    let outcome = run(source, &["--json"]);
    assert_eq!([&outcome.json()["population"], &outcome.json()["messages"]], [&json!("1"), &json!(["four"])]);
    assert!(["one", "two", "three"].iter().all(|word| outcome.error.contains(word)), "{}", outcome.error);
    assert!(run(source, &["-o", "-"]).out.ends_with("x = 1, y = 1, rule = B3/S23\no!\n"));
    assert!(run(source, &[]).out.starts_with("one\n"));
}

#[test]
fn an_error_names_its_line_and_leaves_the_output_as_it_was() {
    let cases = [
        ("\ng.overlay('create 9 9')", "a.lua:3: g.overlay: Lifeworks has no overlay"),
        ("g.sound('play', 'a.wav')", "a.lua:2: g.sound: Lifeworks has no sound"),
        (
            "g.putcells({0, 0.5})",
            "a.lua:2: g.putcells: argument 1 must be a list of whole numbers, but is a list that holds the float 0.5",
        ),
        (
            "g.getstring('How\\nmany?', '3')",
            "a.lua:2: g.getstring: there is no answer to \"How many?\" [3]; give one with --answer",
        ),
        ("local x = = 1", "a.lua:2: unexpected symbol"),
        ("error({})", "a.lua:2: table"),
        ("require('parts').draw()", "a.lua:2: parts.lua:1: g.ovtable: Lifeworks has no overlay"),
        (
            "local ok, e = pcall(function() g.copy() end) g.continue(e) g.new('')",
            "a.lua:2: g.copy: there is no selection",
        ),
        ("os.exit(4)", "a.lua:2: the script ended itself with the status 4"),
        ("g.open('a.lua')", "20 deep"),
    ];
    for (source, message) in cases {
        let folder = folder_with(source);
        fs::create_dir(folder.path().join("library")).unwrap();
        fs::write(
            folder.path().join("library/parts.lua"),
            "return {draw = function() golly().ovtable{'fill'} end}",
        )
        .unwrap();
        fs::write(folder.path().join("old.rle"), "old").unwrap();
        let outcome =
            script_in(folder.path(), &["a.lua", "glider", "--library", "library", "-o", "old.rle"], "");
        assert!(outcome.status == 2 && outcome.error.contains(message), "{source}: {}", outcome.error);
        assert_eq!(fs::read_to_string(folder.path().join("old.rle")).unwrap(), "old");
    }
}

#[test]
fn paths_start_from_the_scripts_folder_and_the_output_from_the_users() {
    let folder = folder_with(
        "local file
         for _, row in ipairs{'1,0,0,2', '1,0,0,1'} do
             file = io.open(g.getdir('rules') .. 'Fade.rule', 'w')
             file:write('@RULE Fade\\n@TABLE\\nn_states:3\\nneighborhood:oneDimensional\\nsymmetries:none\\n', row)
             file:close()
             g.setrule('Fade') g.setcell(0, 0, 1) g.run(1) g.show(g.getcell(0, 0) .. ' ' .. g.evolve({0, 0}, 1)[3])
         end
         g.save('saved.mc.gz', 'mc.gz') g.new('') g.open('saved.mc.gz') assert(io.open('saved.mc.gz'))",
    );
    let elsewhere = folder.path().join("elsewhere");
    fs::create_dir(&elsewhere).unwrap();
    let json = script_in(&elsewhere, &["../a.lua", "--json", "-o", "out.rle"], "").json();
    assert_eq!(
        [&json["rule"], &json["generation"], &json["messages"]],
        [&json!("Fade"), &json!("2"), &json!(["2 2", "1 1"])]
    );
    assert!(elsewhere.join("out.rle").exists() && folder.path().join("saved.mc.gz").exists());
}

#[test]
fn a_python_script_says_what_it_needs() {
    let outcome = example("phases.py", &[], "");
    assert_eq!(outcome.status, 2);
    assert!(outcome.error.contains("not found in no-such-python. Install its wheel"), "{}", outcome.error);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_any_loop_and_saves_nothing() {
    let loops = [
        "while true do end",
        "while true do pcall(g.run, 1) end",
        "g.select{0, 0, 300, 300} g.randfill(50) g.setrule('B2/S') g.run(1 << 40)",
    ];
    for endless in loops {
        let folder = folder_with(&format!("g.show('started') {endless}"));
        let [script, output] = ["a.lua", "out.rle"].map(|name| folder.path().join(name));
        let mut terminal =
            crate::terminal::Terminal::start(&format!("script {} -o {}", script.display(), output.display()));
        terminal.wait_until(|screen| screen.contents().contains("started"));
        terminal.press("\x03");
        assert_eq!((terminal.finish(), output.exists()), (130, false), "{endless}");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_is_asked() {
    let folder = folder_with("g.show('Got ' .. g.getstring('How many?', '3') .. g.query('Sure?', ''))");
    let script = folder.path().join("a.lua");
    let mut terminal = crate::terminal::Terminal::start(&format!("script {}", script.display()));
    for (question, answer) in [("How many? [3]", "\n"), ("(Yes, No, Cancel) [Yes]", "no\n"), ("Got 3No", "")]
    {
        terminal.wait_until(|screen| screen.contents().contains(question));
        terminal.press(answer);
    }
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let source = "#!/usr/bin/env lua\r\ngolly().show('café')\r\n";
    let utf16 = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = source.chars().map(|letter| letter as u8).collect();
    for bytes in [format!("\u{feff}{source}").into_bytes(), utf16, latin1] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.lua"), bytes).unwrap();
        assert_eq!(script_in(folder.path(), &["a.lua", "--json"], "").json()["messages"], json!(["café"]));
    }
}

#[test]
fn a_script_that_does_nothing_says_so_and_costs_no_file() {
    let folder = folder_with("g.exit('There is no selection.')");
    fs::write(folder.path().join("keep.rle"), "3o!").unwrap();
    let said = |arguments: &[&str]| script_in(folder.path(), arguments, "").error;
    assert!(said(&["a.lua", "-o", "keep.rle"]).contains("keep.rle is not written"));
    assert_eq!(fs::read_to_string(folder.path().join("keep.rle")).unwrap(), "3o!");
    assert!(said(&["a.lua", "glider", "-o", "keep.rle"]).contains("--select all"));
}

#[test]
fn a_name_outlasts_a_run_but_not_an_edit() {
    assert!(run("g.run(4)", &["glider", "-o", "-"]).out.contains("#N glider"));
    let edited = run("g.setcell(9, 9, 1)", &["glider", "-o", "-"]).out;
    assert!(!edited.contains("#N") && edited.contains("Made from: glider"), "{edited}");
}

#[test]
fn an_endless_script_is_given_up() {
    let outcome = run("while true do g.getpop() end", &["--timeout", "50ms", "-o", "-"]);
    assert_eq!((outcome.status, outcome.out.as_str()), (3, ""));
    assert!(outcome.error.contains("allow more with --timeout"), "{}", outcome.error);
}
