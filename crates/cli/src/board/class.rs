//! Printing and saving the checks of a whole class.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use lifeworks::BoardCheck;
use lifeworks::internal::classroom::class::{self, Marked, summary};

use super::Arguments;
use crate::failure::{Failure, printable};
use crate::layout::columns;
use crate::output::{by_extension, check_distinct, check_writable, is_standard_output, unwritten};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Csv,
    Json,
    Html,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Checking")]
pub struct Exports {
    /// Save the results as .csv, .json or .html, or in FOLDER/ as a page for each student; - is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::AnyPath, requires = "check")]
    output: Vec<PathBuf>,
    #[arg(long, help = crate::help::FORMAT, requires = "output", ignore_case = true)]
    format: Option<Format>,
}

/// Whether every board is right, as far as the run was to go.
pub fn passes(marked: &Marked) -> bool {
    marked.outcome.as_ref().is_ok_and(BoardCheck::is_correct) && marked.stops_at().is_none()
}

/// Whether a file starts as the results of a check do, in any format.
pub fn is_saved_result(path: &Path) -> bool {
    const MARKS: [&str; 3] = [
        "file,verdict,generation,",
        r#"{"results":[{"file":"#,
        "<title>Game of Life: homework check</title>",
    ];
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(512).read_to_end(&mut start));
    String::from_utf8_lossy(&start).lines().any(|line| MARKS.iter().any(|mark| line.starts_with(mark)))
}

fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

fn save_file(class: &[Marked], format: class::Format, path: &Path) -> Result<(), Failure> {
    lifeworks::save_with(path, |file: &mut File| class::write(class, format, file))
        .map_err(|error| unwritten(path, &error))
}

/// A page for each file, to hand back. They lie in the folder as the files do in theirs.
fn save_pages(class: &[Marked], folder: &Path) -> Result<(), Failure> {
    let page_of = |marked: &Marked| {
        let within = Path::new(&marked.name).components().filter(|part| matches!(part, Component::Normal(_)));
        folder.join(within.collect::<PathBuf>()).with_added_extension("html")
    };
    let pages: Vec<PathBuf> = class.iter().map(page_of).collect();
    check_distinct(pages.iter().map(PathBuf::as_path))?;
    class.chunks(1).zip(&pages).try_for_each(|(one, page)| {
        page.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| unwritten(page, &error))?;
        save_file(one, class::Format::Html, page)
    })
}

fn table(class: &[Marked]) -> String {
    let one_line = |text: &str| printable(text).replace('\n', " ");
    let row = |marked: &Marked| [&marked.name, marked.verdict(), &marked.details()].map(one_line);
    let heading = ["File", "Verdict", "Details"].map(str::to_owned);
    let rows: Vec<[String; 3]> = [heading].into_iter().chain(class.iter().map(row)).collect();
    format!("{}\n\n{}", columns(&rows, |_| false), summary(class))
}

impl Exports {
    pub fn paths(&self) -> &[PathBuf] {
        &self.output
    }

    fn format_of(&self, path: &Path) -> Result<Format, Failure> {
        match self.format {
            Some(format) => Ok(format),
            None if is_standard_output(path) => Ok(Format::Csv),
            None => by_extension(path, ".csv, .json or .html, or in / for a folder of pages"),
        }
    }

    /// Refuses what cannot be saved, or would be saved over a file that is `checked`.
    pub fn check(&self, prints_json: bool, checked: &[PathBuf]) -> Result<(), Failure> {
        let paths = || self.output.iter().map(PathBuf::as_path);
        check_distinct(paths().chain(prints_json.then_some(Path::new("-"))))?;
        for path in paths().filter(|path| !names_folder(path)) {
            self.format_of(path)?;
            if is_standard_output(path) {
                continue;
            }
            if checked.iter().any(|checked| check_distinct([path, checked]).is_err()) {
                return Err(Failure::Input(format!(
                    "{} is to be checked, and would be written over",
                    path.display()
                )));
            }
            check_writable(path)?;
        }
        Ok(())
    }

    fn save(&self, class: &[Marked], path: &Path) -> Result<(), Failure> {
        if names_folder(path) {
            return save_pages(class, path);
        }
        let format = match self.format_of(path)? {
            Format::Csv => class::Format::Csv,
            Format::Json => class::Format::Json,
            Format::Html => class::Format::Html,
        };
        match is_standard_output(path) {
            true => Ok(class::write(class, format, &mut io::stdout().lock())?),
            false => save_file(class, format, path),
        }
    }
}

pub fn report(class: &[Marked], arguments: &Arguments) -> Result<(), Failure> {
    if class.is_empty() {
        return Err(Failure::Input("there is no file to check in that folder".to_owned()));
    }
    let exports = &arguments.exports;
    // One that fails does not keep the others from being written.
    let mut written: Vec<_> = exports.output.iter().map(|path| exports.save(class, path)).collect();
    if arguments.json {
        written
            .push(class::write(class, class::Format::Json, &mut io::stdout().lock()).map_err(Failure::from));
    } else if !exports.output.iter().any(|path| is_standard_output(path)) {
        written.push(writeln!(io::stdout(), "{}", table(class)).map_err(Failure::from));
    }
    written
        .into_iter()
        .filter(|result| !matches!(result, Err(Failure::ClosedPipe)))
        .collect::<Result<(), _>>()?;
    if class.iter().any(|marked| marked.outcome.is_err()) {
        Err(Failure::SomeInput)
    } else if class.iter().all(passes) {
        Ok(())
    } else {
        Err(Failure::Difference)
    }
}
