//! The manual's examples are run, page by page and in order, and its links are followed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::lifeworks_in;
use crate::terminal::Terminal;

/// What a test has no time for, or cannot have, and what stands in for it.
const STAND_INS: [(&str, &str); 12] = [
    ("--soups 1e6", "--soups 30"),
    ("--soups 1e9", "--soups 30"),
    ("--soups 10000", "--soups 30"),
    ("-o counts.csv", "-o counts.csv --soups 2 --seed a"),
    ("--density 0.375", "--density 0.375 --soups 2 --seed a"),
    ("collisions.rle", "acorn.rle"),
    ("--explore", "--explore --soups 1"),
    (" 3,4/3,4 4644L", ""),
    ("java Life", "cat my-output.txt"),
    ("/usr/share/golly/Patterns", "."),
    (" scripts", concat!(" ", env!("CARGO_MANIFEST_DIR"), "/../../scripts")),
    ("--no-open --port 0", ""),
];

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
    paths.chain([root.join("README.md")]).map(read).collect()
}

/// A folder with the files that the manual takes its reader to have.
fn readers_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let printed = lifeworks_in(folder.path(), "board", "").out;
    fs::write(folder.path().join("my-output.txt"), printed).unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    fs::write(folder.path().join("class/ada.txt"), lifeworks_in(folder.path(), "board --exam", "").out)
        .unwrap();
    let design = "module sum(input clk, input [3:0] step, output reg [7:0] total = 0);
        always @(posedge clk) total <= total + step; endmodule";
    fs::write(folder.path().join("design.v"), design).unwrap();
    for arguments in ["run glider -o start.txt", "run acorn -o acorn.rle"] {
        assert_eq!(lifeworks_in(folder.path(), arguments, "").status, 0);
    }
    folder
}

fn shell(line: &str, folder: &Path) -> Command {
    let programs = Path::new(env!("CARGO_BIN_EXE_lifeworks")).parent().unwrap();
    let mut command = Command::new("bash");
    command.args(["-o", "pipefail", "-c", line]).current_dir(folder).stdin(Stdio::null());
    command.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    command.env("HOME", folder).env_remove("XDG_DATA_HOME").env_remove("XDG_CACHE_HOME");
    command
}

fn run_example(example: &str, folder: &Path) {
    let line = example.split(" # ").next().unwrap().trim();
    let line = STAND_INS.iter().fold(line.to_owned(), |line, (long, short)| line.replace(long, short));
    if line.starts_with("lifeworks edit") {
        let line = format!("exec {line} --no-open --port 0");
        let mut editor = shell(&line, folder).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(editor.stdout.take().unwrap()).lines().next();
        editor.kill().and_then(|()| editor.wait()).unwrap();
        assert!(
            address.is_some_and(|address| address.unwrap().starts_with("http://127.0.0.1:")),
            "{example}"
        );
    } else if let Some(arguments) = line.strip_prefix("lifeworks ").filter(|rest| rest.starts_with("watch")) {
        let mut terminal = Terminal::start(&arguments.replace("'gosper gun'", "gosper-gun"));
        terminal.wait_until(vt100::Screen::alternate_screen);
        terminal.press("q");
        assert_eq!(terminal.finish(), 0, "{example}");
    } else {
        let output = shell(&line, folder).output().unwrap();
        assert!(output.status.success(), "{example}\n{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// The lines that are indented or fenced as code.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut is_fenced = false;
    text.lines().filter_map(move |line| {
        is_fenced ^= line.starts_with("```");
        line.strip_prefix("    ").or(is_fenced.then_some(line))
    })
}

#[test]
fn every_example_runs() {
    std::thread::scope(|scope| {
        for (path, text) in pages() {
            // The Python tests have a cluster.
            let is_example = |line: &&str| {
                (line.starts_with("lifeworks ")
                    || line.starts_with("yosys ")
                    || line.contains("| lifeworks "))
                    && !line.contains("--scheduler")
            };
            scope.spawn(move || {
                let (folder, examples) = (readers_folder(), code_lines(&text).filter(is_example));
                let count = examples.inspect(|example| run_example(example, folder.path())).count();
                assert!(count > 10 || !path.ends_with("README.md"), "the examples were not found");
            });
        }
    });
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            assert!(wanted.is_empty() || fs::read_to_string(target).is_ok_and(has_heading), "{link}");
        }
    }
}
