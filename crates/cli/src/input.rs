//! The flags that say how a pattern is read, which several commands share.

use std::ffi::OsStr;
use std::io::{IsTerminal, stdin};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use lifeworks::{Reader, Reading};

use crate::failure::{Failure, note};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading the pattern")]
pub struct Input {
    /// Replace the pattern's rule: B36/S23, HighLife, B3/S23:T64,64, or a .rule file
    #[arg(long)]
    pub rule: Option<String>,
    #[command(flatten)]
    pub folders: RuleFolders,
    /// Take the Nth pattern of a file that holds several
    #[arg(long, value_name = "N")]
    pub pick: Option<NonZeroUsize>,
    /// The symbol of a live cell, for a grid where that is unclear
    #[arg(long, value_name = "SYMBOL")]
    pub live: Option<String>,
}

#[derive(clap::Args, Default)]
pub struct RuleFolders {
    /// Also look for .rule files in this folder
    #[arg(long, value_name = "DIR")]
    pub rules: Vec<PathBuf>,
}

impl RuleFolders {
    pub fn reader(&self) -> Result<Reader, Failure> {
        match self.rules.iter().find(|folder| !folder.is_dir()) {
            Some(missing) => {
                Err(Failure::Input(format!("there is no folder of rules at {}", missing.display())))
            }
            None => Ok(self.rules.iter().fold(Reader::new(), Reader::rule_folder)),
        }
    }
}

/// Says that the program is waiting, where it would otherwise seem to hang.
pub fn standard_input() -> impl std::io::Read {
    if stdin().is_terminal() {
        note("reading from the keyboard; end with Ctrl-D on a line of its own");
    }
    stdin().lock()
}

impl Input {
    /// Reads a pattern, and shows the reader's notes.
    pub fn open(&self, pattern: &OsStr) -> Result<Reading, Failure> {
        let mut reader = self.folders.reader()?;
        if let Some(rule) = &self.rule {
            reader = reader.rule(rule);
        }
        if let Some(number) = self.pick {
            reader = reader.pick(number);
        }
        if let Some(symbol) = &self.live {
            reader = reader.live_symbol(symbol);
        }
        let reading = match pattern == "-" {
            true => reader
                .read(standard_input())
                .map_err(|error| lifeworks_format::read::named(error, "standard input")),
            false => reader.open(pattern),
        }?;
        reading.notes().for_each(note);
        Ok(reading)
    }
}
