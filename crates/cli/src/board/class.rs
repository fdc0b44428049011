//! Printing and saving the checks of a whole class.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    /// Save the results as .csv, .json or .html; - is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "check")]
    output: Vec<PathBuf>,
    #[arg(long, help = crate::help::FORMAT, requires = "output", ignore_case = true)]
    format: Option<Format>,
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
            None => by_extension(path, ".csv, .json or .html"),
        }
    }

    /// Refuses what cannot be saved, or would be saved over a file that is `checked`.
    pub fn check(&self, prints_json: bool, checked: &[PathBuf]) -> Result<(), Failure> {
        let paths = || self.output.iter().map(PathBuf::as_path);
        check_distinct(paths().chain(prints_json.then_some(Path::new("-"))))?;
        for path in paths() {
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
        let format = match self.format_of(path)? {
            Format::Csv => class::Format::Csv,
            Format::Json => class::Format::Json,
            Format::Html => class::Format::Html,
        };
        match is_standard_output(path) {
            true => Ok(class::write(class, format, &mut io::stdout().lock())?),
            false => lifeworks::save_with(path, |file: &mut File| class::write(class, format, file))
                .map_err(|error| unwritten(path, &error)),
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
    } else if class.iter().flat_map(|marked| &marked.outcome).all(BoardCheck::is_correct) {
        Ok(())
    } else {
        Err(Failure::Difference)
    }
}
