//! The flags that say how a pattern is read, which several commands share.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read, StdinLock, stdin};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueHint;
use lifeworks::internal::files::{named, plain_text};
use lifeworks::{Document, Reader, Reading};

use crate::builder::Builder;
use crate::failure::{Failure, note};
use crate::numbers;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reading the pattern")]
pub struct Input {
    /// Replace the pattern's rule: B36/S23, HighLife, B3/S23:T64,64, or a .rule file
    #[arg(long, value_hint = ValueHint::FilePath)]
    pub rule: Option<String>,
    #[command(flatten)]
    pub folders: RuleFolders,
    /// Take the Nth pattern of a file that holds several
    #[arg(long, value_name = "N", value_parser = numbers::count::<NonZeroUsize>)]
    pub pick: Option<NonZeroUsize>,
    /// The symbol of a live cell, for a grid where that is unclear
    #[arg(long, value_name = "SYMBOL")]
    pub live: Option<String>,
}

#[derive(clap::Args, Default)]
pub struct RuleFolders {
    /// Also look for .rule files in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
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

enum StandardInput {
    Open(StdinLock<'static>),
    /// It stays at its end once it is there. A terminal does not, and would need Ctrl-D for each further read.
    Ended,
    /// `-` was given before, for something else. What is left would pass for an empty file.
    Taken,
}

impl StandardInput {
    /// Says that the program is waiting, where it would otherwise seem to hang.
    fn open() -> Self {
        static IS_TAKEN: AtomicBool = AtomicBool::new(false);
        if IS_TAKEN.swap(true, Ordering::Relaxed) {
            return Self::Taken;
        }
        if stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            note(&format!("type or paste it, and end with {end} on a line of its own"));
        }
        Self::Open(stdin().lock())
    }
}

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self {
            Self::Open(input) => input.read(buffer)?,
            Self::Ended => 0,
            Self::Taken => return Err(io::Error::other("it can be read only once, and - is given twice")),
        };
        if count == 0 && !buffer.is_empty() {
            *self = Self::Ended;
        }
        Ok(count)
    }
}

pub fn standard_input() -> impl Read {
    StandardInput::open()
}

/// A file that is not opened as a pattern. `-` is standard input.
pub fn open_file(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == "-" {
        return Ok(Box::new(standard_input()));
    }
    let unread = |error| Failure::Input(format!("cannot read {}: {error}", path.display()));
    Ok(Box::new(File::open(path).map_err(unread)?))
}

/// What a message calls such a file.
pub fn name_of(path: &Path) -> Cow<'_, str> {
    if path == "-" { "standard input".into() } else { path.to_string_lossy() }
}

/// A file that is not a pattern, in any encoding that a pattern may have. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    Ok(plain_text(&mut open_file(path)?).map_err(|error| named(error, &name_of(path)))?)
}

impl Input {
    pub fn reader(&self) -> Result<Reader, Failure> {
        Ok(self
            .folders
            .reader()?
            .given(self.rule.as_deref(), Reader::rule)
            .given(self.pick, Reader::pick)
            .given(self.live.as_deref(), Reader::live_symbol))
    }

    /// Reads a pattern, and shows the reader's notes.
    pub fn open(&self, pattern: &OsStr) -> Result<Reading, Failure> {
        self.open_among(pattern, 1)
    }

    /// Where there are several patterns, a note says which it is about.
    pub fn open_among(&self, pattern: &OsStr, count: usize) -> Result<Reading, Failure> {
        let reading = read(&self.reader()?, pattern)?;
        let whose = if count > 1 { format!("{}: ", pattern.display()) } else { String::new() };
        reading.notes().for_each(|text| note(&format!("{whose}{text}")));
        Ok(reading)
    }

    pub fn open_all(&self, patterns: &[&OsStr]) -> Result<Vec<Document>, Failure> {
        patterns.iter().map(|pattern| Ok(self.open_among(pattern, patterns.len())?.into_document())).collect()
    }
}

/// Reads a pattern, where `-` is standard input, and shows the reader's notes.
pub fn open(reader: &Reader, pattern: &OsStr) -> Result<Reading, Failure> {
    read(reader, pattern).inspect(|reading| reading.notes().for_each(note))
}

fn read(reader: &Reader, pattern: &OsStr) -> Result<Reading, Failure> {
    Ok(match pattern == "-" {
        true => reader.read(StandardInput::open()).map_err(|error| named(error, "standard input")),
        false => reader.open(pattern),
    }?)
}
