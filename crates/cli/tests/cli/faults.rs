//! Files that are odd, damaged or cannot be written, and the system's limits.

use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use super::{Outcome, lifeworks, lifeworks_in};

const GROW: &str = "@RULE Grow\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0102\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[track_caller]
fn assert_fails(outcome: &Outcome, status: i32, message: &str) {
    assert_eq!((outcome.status, outcome.error.contains(message)), (status, true), "{}", outcome.error);
}

fn text_of(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let endless = "soup:200x200 --rule B34/S34:T200,200 -g 1e15";
    let folder = folder_with(&[]);
    for (command, name) in [
        (format!("run {endless} -o"), "a.rle"),
        (format!("run {endless} --checkpoint"), "a.mc"),
        (format!("plot {endless} -o"), "a.svg"),
        (format!("render {endless} -o"), "a.png"),
        ("find oscillator --period 19 --box 12x12 -o".to_owned(), "a.rle"),
        ("find oscillator --period 19 --box 12x12 --checkpoint".to_owned(), "a.search"),
        ("census --soups 1e12 -o".to_owned(), "a.csv"),
        ("census --soups 1e12 --db".to_owned(), "a.db"),
    ] {
        let run = |path: String| lifeworks_in(folder.path(), &format!("{command} {path}"), "");
        assert_fails(&run(format!("nowhere/{name}")), 3, "its folder does not exist");
        assert_fails(&run(format!("{name}/")), 3, "names a folder");
        assert_fails(&run(format!("{}{name}", "long".repeat(70))), 3, "cannot write");
    }
}

#[test]
fn a_rule_file_given_by_its_path_is_the_one_used() {
    let stale = format!("x = 1, y = 1, rule = Grow\nA!\n{}", GROW.replace("0102", "1000"));
    let names = ["Grow.RULE", "Grow.rule.txt", "Life.rule", "B2.rule"];
    let folder = folder_with(&[&names.map(|name| (name, GROW))[..], &[("dot.rle", &stale)]].concat());
    let run = |rule: &str| lifeworks_in(folder.path(), &format!("run dot.rle -g 1 -o - --rule {rule}"), "");
    for name in &names[..2] {
        assert!(run(name).out.ends_with("rule = Grow\nBAB!\n"), "{name}");
    }
    for name in &names[2..] {
        assert_fails(&run(name), 2, "rename it");
    }
    for missing in ["gone/Grow.rule", "gone/WireWorld.rule", "Seeds.rule"] {
        assert_fails(&run(missing), 2, &format!("cannot read {missing}"));
    }
}

#[test]
fn a_tally_reads_the_same_however_it_was_saved() {
    let tally = lifeworks("census --seed a --soups 2 -o - --format tally").out;
    let folder = folder_with(&[("marked", &format!("\u{feff}{}", tally.replace('\n', "\r")))]);
    let utf16: Vec<u8> = format!("\u{feff}{tally}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("wide"), utf16).unwrap();
    for name in ["marked", "wide"] {
        assert_eq!(
            lifeworks_in(folder.path(), &format!("census --merge {name} -o - --format tally"), "").out,
            tally
        );
    }
}

#[test]
fn a_checkpoint_or_a_database_that_was_cut_short_is_refused() {
    let folder = folder_with(&[]);
    let run = |arguments: &str| lifeworks_in(folder.path(), arguments, "");
    let (resume, census) = ("run acorn -g 60 --checkpoint kept.mc", "census --seed a --soups 2 --db kept.db");
    assert_eq!((run(resume).status, run(census).status), (0, 0));
    let checkpoint = text_of(folder.path(), "kept.mc");
    for (end, _) in checkpoint.trim_end().match_indices('\n') {
        fs::write(folder.path().join("kept.mc"), &checkpoint[..=end]).unwrap();
        let has_all_nodes = checkpoint[end..].starts_with("\n#C Lifeworks checksum");
        assert_fails(
            &run(resume),
            2,
            if has_all_nodes { "is damaged; delete it" } else { "truncated); delete it" },
        );
    }
    let database = fs::read(folder.path().join("kept.db")).unwrap();
    fs::write(folder.path().join("kept.db"), &database[..database.len() - 1]).unwrap();
    assert_fails(&run(census), 2, "truncated");
}

#[test]
fn an_apgcode_of_several_states_opens_as_what_it_names() {
    for (cells, rule) in [("2A$2B!", "/2/3"), ("2A$2B$2C!", "345/2/4"), ("2A$2B$2C$2D!", "/2/5")] {
        let code = |pattern: &str| {
            let json = lifeworks(&format!("identify {pattern} --rule {rule} --json")).json();
            json["apgcode"].as_str().unwrap().to_owned()
        };
        let named = code(cells);
        assert_eq!(code(&named), named);
        assert_fails(&lifeworks(&format!("run {named}")), 2, "--rule");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::*;

    /// Runs a shell script, in which `$0` is the program.
    fn shell(folder: &Path, script: &str) -> Outcome {
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_lifeworks")]).current_dir(folder);
        let output = command.env_remove("RUST_BACKTRACE").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            error: text(output.stderr),
        }
    }

    #[track_caller]
    fn assert_untouched(folder: &Path) {
        assert_eq!((text_of(folder, "old").as_str(), fs::read_dir(folder).unwrap().count()), ("old", 1));
    }

    #[test]
    fn a_disk_that_fills_leaves_the_old_file_whole() {
        let folder = folder_with(&[("old", "old")]);
        for command in [
            "run soup:200x200 --format rle -o",
            "render soup:200x200 --format png -o",
            "plot glider -g 500 --format csv -o",
            "circuit 'a xor b' --format cells -o",
            "census --soups 2 --report",
        ] {
            assert_fails(
                &shell(folder.path(), &format!("ulimit -f 1; \"$0\" {command} old")),
                3,
                "cannot write old",
            );
            assert_untouched(folder.path());
        }
    }

    /// The exit status, and what is said, when nobody reads the output.
    fn unread(folder: &Path, arguments: &str) -> (Option<i32>, String) {
        let closed = std::io::pipe().unwrap().1;
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifeworks"));
        command.args(arguments.split(' ')).current_dir(folder).stdin(Stdio::null()).stdout(closed);
        let output = command.output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }

    #[test]
    fn a_closed_pipe_costs_no_file() {
        for (arguments, file) in [
            ("run r-pentomino -g 300 --every 1 -o", "a.rle"),
            ("run r-pentomino -g 300 --every 7 --json --checkpoint", "a.mc"),
            ("bgolly r-pentomino -m 300 -i 1 -o", "a.rle"),
            ("plot glider -g 4 --json -o", "a.csv"),
            ("census --seed a --soups 3 -o - -o", "a.tally"),
            ("circuit a --set a=1 -o", "a.rle"),
            ("find parent glider --threads 1 -o", "a.rle"),
            ("gliders glider --rewind 4 -o", "a.rle"),
            ("pattern find glider glider -o", "a.rle"),
        ] {
            let ([read, closed], arguments) =
                ([(); 2].map(|()| folder_with(&[])), format!("{arguments} {file}"));
            assert_eq!(lifeworks_in(read.path(), &arguments, "").status, 0, "{arguments}");
            assert_eq!(unread(closed.path(), &arguments), (Some(0), String::new()), "{arguments}");
            assert_eq!(text_of(closed.path(), file), text_of(read.path(), file), "{arguments}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn one_output_that_fails_neither_hides_nor_costs_another() {
        let folder = folder_with(&[]);
        let (status, error) = unread(folder.path(), "census --soups 1 --format csv -o - -o /dev/full");
        assert_eq!((status, error.contains("cannot write /dev/full")), (Some(3), true), "{error}");
        let full = shell(folder.path(), "\"$0\" run glider -g 8 --every 1 -o a.rle > /dev/full");
        assert_fails(&full, 3, "cannot write the output");
        assert!(text_of(folder.path(), "a.rle").contains("Gen=8"));
    }

    #[test]
    fn a_closed_pipe_ends_every_command_quietly() {
        for arguments in [
            "run glider -o -",
            "board",
            "identify glider",
            "render glider -o - --format svg",
            "plot glider -g 4",
            "census --soups 1 -o /dev/fd/1 --format csv",
            "circuit a --set a=1",
            "find still-life --cells 4",
            "gliders glider",
            "pattern flip glider",
            "pattern split glider",
            "diff glider glider",
            "rule Life",
            "catalog",
            "bgolly glider",
            "run glider -g 1e30 --every 1",
        ] {
            assert_eq!(unread(Path::new("."), arguments), (Some(0), String::new()), "{arguments}");
        }
    }

    #[test]
    fn a_save_keeps_links_and_permissions() {
        let folder = folder_with(&[("old", "old")]);
        let at = |name: &str| folder.path().join(name);
        fs::set_permissions(at("old"), fs::Permissions::from_mode(0o640)).unwrap();
        for (link, target) in [("to-old", "old"), ("to-new", "new"), ("loop", "loop")] {
            symlink(target, at(link)).unwrap();
            let outcome = lifeworks_in(folder.path(), &format!("run 2o! --format cells -o {link}"), "");
            assert_eq!((outcome.status, at(link).is_symlink()), (if link == target { 3 } else { 0 }, true));
        }
        assert_eq!([text_of(folder.path(), "old"), text_of(folder.path(), "new")], ["OO\n"; 2]);
        assert_eq!(at("old").metadata().unwrap().mode() & 0o777, 0o640);
    }

    #[test]
    fn a_file_that_the_shell_appends_to_is_not_replaced() {
        let folder = folder_with(&[("log", "old\n")]);
        let save = "\"$0\" run 2o! --format cells -o";
        shell(folder.path(), &format!("{save} /dev/stdout >> log; {save} /dev/fd/3 3>> log"));
        assert_eq!(text_of(folder.path(), "log"), "old\nOO\nOO\n");
    }

    /// Whenever a kill comes, the folder is as it is here.
    #[cfg(target_os = "linux")]
    #[test]
    fn nothing_shows_in_the_folder_while_a_save_is_under_way() {
        let folder = folder_with(&[("old", "old")]);
        let fill = |file: &mut fs::File| {
            std::io::Write::write_all(file, b"new")?;
            assert_eq!(text_of(folder.path(), "old"), "old");
            // Some file systems have no files without names.
            let names = file.metadata()?.nlink() as usize;
            assert_eq!(fs::read_dir(folder.path())?.count(), 1 + names);
            std::io::Result::Ok(())
        };
        ::lifeworks::save_with(folder.path().join("old"), fill).unwrap();
        assert_eq!(
            (text_of(folder.path(), "old").as_str(), fs::read_dir(&folder).unwrap().count()),
            ("new", 1)
        );
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn under_a_cap_on_memory_long_runs_load_and_a_huge_soup_reaches_a_limit() {
        let folder = folder_with(&[("long.rle", &format!("{}!", "16777216o16$".repeat(1000)))]);
        let run =
            |pattern: &str| shell(folder.path(), &format!("ulimit -v 400000; \"$0\" run {pattern} --json"));
        assert_eq!(run("long.rle").json()["population"], "16777216000");
        assert_fails(&run("soup:65536x65536"), 3, "memory");
    }
}
