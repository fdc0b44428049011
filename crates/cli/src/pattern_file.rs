//! The flags that save a pattern, which several commands share.

use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::help;
use crate::output::{Destination, FormatName, is_standard_output};

const PICTURES: [&str; 4] = ["png", "svg", "gif", "apng"];

#[derive(clap::Args)]
#[command(next_help_heading = "Saving")]
pub struct PatternFile {
    /// Save the pattern as .rle, .mc, .cells, .txt, .lif, .csv or .apg, perhaps with .gz; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long, help = help::FORMAT, requires = "output", ignore_case = true)]
    format: Option<FormatName>,
}

impl PatternFile {
    pub fn is_standard_output(&self) -> bool {
        self.output.as_deref().is_some_and(is_standard_output)
    }

    pub fn destination(&self, prints_json: bool) -> Result<Option<Destination>, Failure> {
        if prints_json && self.is_standard_output() {
            return Err(Failure::Input(
                "--json and -o - both need standard output; save the pattern to a file".to_owned(),
            ));
        }
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        if self.format.is_none() && PICTURES.iter().any(|picture| extension.eq_ignore_ascii_case(picture)) {
            return Err(Failure::Input("this saves patterns; `lifeworks render` makes pictures".to_owned()));
        }
        self.output.as_deref().map(|path| Ok(Destination::new(path, self.format)?.noting())).transpose()
    }
}
