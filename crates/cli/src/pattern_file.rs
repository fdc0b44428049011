//! The flags that save a pattern, which several commands share.

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::help;
use crate::output::{Destination, FormatName, is_standard_output};

const PICTURES: [&str; 6] = ["png", "svg", "gif", "apng", "mp4", "webm"];

#[derive(clap::Args)]
#[command(next_help_heading = "Saving")]
pub struct PatternFile {
    #[arg(short, long, value_name = "FILE", help = help::OUTPUT)]
    output: Option<PathBuf>,
    #[arg(long, help = help::FORMAT, requires = "output", ignore_case = true)]
    format: Option<FormatName>,
}

impl PatternFile {
    pub fn is_standard_output(&self) -> bool {
        self.output.as_deref().is_some_and(is_standard_output)
    }

    pub fn destination(&self, prints_json: bool) -> Result<Option<Destination>, Failure> {
        self.output.as_deref().map(|path| checked_destination(path, self.format, prints_json)).transpose()
    }
}

/// What `-o` and `--format` ask for.
pub fn checked_destination(
    path: &Path,
    format: Option<FormatName>,
    prints_json: bool,
) -> Result<Destination, Failure> {
    if prints_json && is_standard_output(path) {
        return Err(Failure::Input(
            "--json and -o - both need standard output; save the pattern to a file".to_owned(),
        ));
    }
    let extension = path.extension().unwrap_or_default();
    if format.is_none() && PICTURES.iter().any(|picture| extension.eq_ignore_ascii_case(picture)) {
        return Err(Failure::Input("this saves patterns; `lifeworks render` makes pictures".to_owned()));
    }
    Ok(Destination::new(path, format)?.noting())
}
