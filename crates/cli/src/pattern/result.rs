//! Where a chore's pattern goes, which is down the pipe unless a file is named, and how a chore fails.

use std::path::{Path, PathBuf};

use lifeworks::internal::chores::ChoreError;
use lifeworks::{Document, Halt};

use crate::failure::Failure;
use crate::help;
use crate::output::{Destination, FormatName, is_standard_output};
use crate::pattern_file::checked_destination;

/// A larger pattern goes to standard output as macrocell, which is then far shorter.
const MOST_CELLS_AS_RLE: u64 = 1 << 24;
const MOST_SIDE_BITS_AS_RLE: u64 = 31;

#[derive(clap::Args)]
#[command(next_help_heading = "Saving")]
pub struct ResultFile {
    #[arg(short, long, value_name = "FILE", help = help::OUTPUT)]
    output: Option<PathBuf>,
    #[arg(long, help = help::FORMAT, ignore_case = true)]
    format: Option<FormatName>,
}

pub enum Outlet {
    Chosen(Destination),
    /// In the format that suits the pattern's size.
    Pipe,
    Nowhere,
}

impl ResultFile {
    pub fn is_given(&self) -> bool {
        self.output.is_some() || self.format.is_some()
    }

    /// Standard output is the default, unless it `has_report` to print.
    pub fn destination(&self, has_report: bool) -> Result<Outlet, Failure> {
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        match (is_standard_output(path), has_report) {
            (true, true) if !self.is_given() => Ok(Outlet::Nowhere),
            (true, false) if self.format.is_none() => Ok(Outlet::Pipe),
            _ => checked_destination(path, self.format, has_report).map(Outlet::Chosen),
        }
    }
}

/// RLE, or macrocell for what is very large.
fn fitting_format(document: &Document) -> FormatName {
    let pattern = document.pattern();
    let is_wide = pattern
        .bounds()
        .is_some_and(|bounds| bounds.width().max(bounds.height()).bits() > MOST_SIDE_BITS_AS_RLE);
    if is_wide || pattern.population() > MOST_CELLS_AS_RLE.into() { FormatName::Mc } else { FormatName::Rle }
}

impl Outlet {
    pub fn is_standard_output(&self) -> bool {
        match self {
            Self::Chosen(destination) => destination.path().is_none(),
            Self::Pipe => true,
            Self::Nowhere => false,
        }
    }

    pub fn save(&self, document: &Document) -> Result<(), Failure> {
        match self {
            Self::Chosen(destination) => destination.save(document),
            Self::Pipe => Destination::new(Path::new("-"), Some(fitting_format(document)))?.save(document),
            Self::Nowhere => Ok(()),
        }
    }
}

fn halted(halt: Halt) -> Failure {
    match halt {
        Halt::Cancelled => Failure::Interrupted("there is no answer yet".to_owned()),
        Halt::Deadline => Failure::Limit(format!("{halt}; allow more with --timeout")),
        _ => Failure::Limit(halt.to_string()),
    }
}

impl From<ChoreError> for Failure {
    fn from(error: ChoreError) -> Self {
        match error {
            ChoreError::TooLarge(cause) => Self::Limit(cause),
            ChoreError::Halted(halt) => halted(halt),
            _ => Self::Input(error.to_string()),
        }
    }
}
