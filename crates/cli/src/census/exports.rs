//! The files that a census is saved to.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use lifeworks::census::Tally;
use lifeworks::internal::census::{lifelib_name, write_csv, write_haul};
use lifeworks::internal::names::Names;

use super::{json, page};
use crate::failure::{Failure, note};
use crate::output::{by_extension, check_distinct, check_writable, is_standard_output, unwritten};

/// The alias is the other file extension.
#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Csv,
    Json,
    #[value(alias = "txt")]
    Haul,
    Tally,
    Html,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Saving")]
pub struct Exports {
    /// Save the counts as .csv, .json, .html, .txt (apgsearch's haul) or .tally (for --merge); - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[arg(long, help = crate::help::FORMAT, requires = "output", ignore_case = true)]
    format: Option<Format>,
    /// Write one HTML page, with pictures
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

fn write(tally: &Tally, names: &Names, format: Format, output: impl Write) -> io::Result<()> {
    let mut output = BufWriter::new(output);
    match format {
        Format::Csv => write_csv(tally, names, &mut output),
        Format::Json => writeln!(output, "{}", json::object(tally, names)),
        Format::Haul => write_haul(tally, &mut output),
        Format::Tally => write!(output, "{tally}"),
        Format::Html => page::write(tally, names, &mut output),
    }?;
    output.flush()
}

impl Exports {
    fn each(&self) -> Result<Vec<(&Path, Format)>, Failure> {
        let format_of = |path: &Path| match self.format {
            Some(format) => Ok(format),
            None if is_standard_output(path) => Ok(Format::Csv),
            None => by_extension(path, ".csv, .json, .html, .txt or .tally"),
        };
        let outputs = self.output.iter().map(|path| Ok((path.as_path(), format_of(path)?)));
        outputs.chain(self.report.as_deref().map(|path| Ok((path, Format::Html)))).collect()
    }

    pub fn take_standard_output(&self) -> bool {
        self.output.iter().chain(&self.report).any(|path| is_standard_output(path))
    }

    /// So that a long run is not lost to a typing slip.
    pub fn check(&self, prints_json: bool, database: Option<&Path>) -> Result<(), Failure> {
        let paths: Vec<&Path> = self.each()?.into_iter().map(|(path, _)| path).collect();
        check_distinct(
            database.into_iter().chain(prints_json.then_some(Path::new("-"))).chain(paths.clone()),
        )?;
        paths.into_iter().filter(|path| !is_standard_output(path)).try_for_each(check_writable)
    }

    /// A file that cannot be written does not keep the others from being saved.
    pub fn save(&self, tally: &Tally, names: &Names) -> Result<(), Failure> {
        let rule = tally.census().rule();
        let has_haul = self.each()?.iter().any(|(_, format)| matches!(format, Format::Haul));
        if has_haul && lifelib_name(rule).is_none() {
            note(&format!(
                "apgsearch and Catagolue do not have the rule {rule}, so the haul keeps our spelling"
            ));
        }
        let save = |(path, format): (&Path, Format)| match is_standard_output(path) {
            true => Ok(write(tally, names, format, io::stdout().lock())?),
            false => lifeworks::save_with(path, |file: &mut File| write(tally, names, format, file))
                .map_err(|error| unwritten(path, &error)),
        };
        Failure::first_of(self.each()?.into_iter().map(save))
    }
}
