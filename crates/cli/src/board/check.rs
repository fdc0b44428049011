//! `lifeworks board --check`

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};

use lifeworks::internal::classroom::class::{Marked, is_program};
use lifeworks::internal::classroom::report::{self, Report};
use lifeworks::{BoardChecker, Reader};
use serde_json::json;
use walkdir::WalkDir;

use super::{Arguments, class};
use crate::builder::Builder;
use crate::failure::{Failure, note};
use crate::input::{name_of, standard_input};
use crate::numbers::{counted, grouped};

fn mark(checker: &BoardChecker, path: &Path) -> Marked {
    let outcome = if path == "-" {
        checker.read(standard_input()).map_err(|error| error.to_string())
    } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
        Err("it is a zip file; unzip it, and check the folder".to_owned())
    } else {
        return Marked::of(checker, path);
    };
    Marked { name: name_of(path).into_owned(), outcome, goal: 0 }
}

/// The start, and what is to be checked. In `--check OUTPUT START`, the flag has taken the start too.
fn start_and_outputs(arguments: &Arguments) -> (Option<&OsStr>, &[PathBuf]) {
    let is_start = |path: &Path| {
        let reader = Reader::new().given(arguments.input.live.as_deref(), Reader::live_symbol);
        // Standard input and other pipes can be read only once.
        let is_pipe = path == "-" || path.exists() && !path.is_file() && !path.is_dir();
        let is_pattern = || reader.given(arguments.input.rule.as_deref(), Reader::rule).open(path).is_ok();
        is_pipe || !path.is_dir() && is_pattern() && mark(&BoardChecker::new(), path).may_be_start()
    };
    match &arguments.check[..] {
        [output, last]
            if arguments.file.is_none()
                && !arguments.exam
                && !output.is_dir()
                && arguments.exports.paths().is_empty()
                && is_start(last) =>
        {
            note(&format!("{} is taken for the start, not for output to check", last.display()));
            (Some(last.as_os_str()), &arguments.check[..1])
        }
        outputs => (arguments.file.as_deref(), outputs),
    }
}

/// The files in a folder and below it, by name, but for hidden ones, those in `others`, programs beside their output,
/// and the results of earlier checks.
fn files_in(folder: &Path, others: &[PathBuf]) -> Vec<PathBuf> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries =
        WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
    // What cannot be listed is kept, so that it is reported.
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    let files = files.filter(|path| path.canonicalize().map_or(true, |path| !others.contains(&path)));
    let (results, files): (Vec<PathBuf>, Vec<PathBuf>) = files.partition(|path| class::is_saved_result(path));
    if let Some(first) = results.first() {
        let count = counted(results.len(), "file");
        note(&format!("left out {count} that an earlier check saved, such as {}", first.display()));
    }
    // A student has a folder, or else files of one name. One who handed in only a program still gets a row.
    let student = |path: &Path| {
        path.parent().filter(|&own| own != folder).map_or(path.with_extension(""), Path::to_owned)
    };
    let mut seen: HashSet<PathBuf> =
        files.iter().filter(|path| !is_program(path)).map(|path| student(path)).collect();
    files.into_iter().filter(|path| !is_program(path) || seen.insert(student(path))).collect()
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    crate::interrupt::install();
    let (start, outputs) = start_and_outputs(arguments);
    if outputs.iter().map(|path| path.as_os_str()).chain(start).filter(|&path| path == "-").count() > 1 {
        return Err(Failure::Input(
            "standard input cannot be both the start and what is checked, or be checked twice".to_owned(),
        ));
    }
    arguments.exports.check(arguments.json, outputs)?;
    let checker = BoardChecker::new()
        .wrap(arguments.wrap)
        .given(arguments.input.live.as_deref(), BoardChecker::live_symbol)
        .given(arguments.from, BoardChecker::first_board);
    let checker = if start.is_some() || arguments.exam {
        checker.start(arguments.start(start)?)
    } else {
        // What is wrong with the flags is said once, and not for each file.
        let ((width, height), rule) = (arguments.size.unwrap_or((1, 1)), arguments.rule()?);
        lifeworks::Board::new(width, height)?.with_rule(&rule)?;
        checker.rule(rule).given(arguments.size, |checker, (width, height)| checker.size(width, height))
    };
    let goal = arguments.generations.as_ref().map_or(0, |goal| goal.try_into().unwrap_or(u64::MAX));
    let mark = |path: &Path| Marked { goal, ..mark(&checker, path) };
    match outputs {
        [path] if !path.is_dir() && arguments.exports.paths().is_empty() => one(&mark(path), arguments.json),
        _ => {
            let others = arguments.exports.paths().iter().map(PathBuf::as_path).chain(start.map(Path::new));
            let others: Vec<PathBuf> = others.filter_map(|path| path.canonicalize().ok()).collect();
            let files =
                |path: &PathBuf| if path.is_dir() { files_in(path, &others) } else { vec![path.clone()] };
            class::report(
                &outputs.iter().flat_map(files).map(|path| mark(&path)).collect::<Vec<_>>(),
                arguments,
            )
        }
    }
}

fn one(marked: &Marked, as_json: bool) -> Result<(), Failure> {
    let check =
        marked.outcome.as_ref().map_err(|cause| Failure::Input(format!("{}: {cause}", marked.name)))?;
    let text = if as_json { json!(Report::of(check)).to_string() } else { report::coloured(check) };
    let written = writeln!(anstream::stdout(), "{text}");
    if let Some(last) = marked.stops_at() {
        note(&format!(
            "unfinished: it stops at generation {} of the {} that -g asks for",
            grouped(last),
            grouped(marked.goal)
        ));
    }
    // The verdict stands even if nobody reads to the end.
    if class::passes(marked) { Ok(written?) } else { Err(Failure::Difference) }
}
