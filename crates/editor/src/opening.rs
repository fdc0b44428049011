//! The ways in which a pattern comes in. Nothing that a window sends is ever taken as a path.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use lifeworks::{Board, Bounds, Document, Entry, Pattern, ReadError, Reader, Reading};
use lifeworks_format::read::{self, Options};
use serde::{Deserialize, Serialize};

use crate::wire::{Outcome, Refusal, refuse};

/// A text that is longer is no name and no soup.
const LONGEST_NAME: usize = 200;

/// The titles of patterns that have no name. The second of each is numbered, and so on.
pub(crate) const UNTITLED: &str = "Untitled";
pub(crate) const PASTED: &str = "Pasted";

/// The user's answers to what a file left open. The command has a flag for each.
#[derive(Default, Deserialize)]
pub struct Choices {
    /// Which of several patterns, from 1.
    pub pick: Option<NonZeroUsize>,
    /// The symbol of a live cell.
    pub live: Option<String>,
    /// The rule.
    pub rule: Option<String>,
}

/// Refuses a rule that a reader would take for the path of a file.
pub(crate) fn no_path(rule: &str) -> Outcome<&str> {
    match rule.to_ascii_lowercase().contains(".rule") {
        true => refuse("open the rule's file first, and then type its name without .rule"),
        false => Ok(rule),
    }
}

/// Where a tab's pattern came from, which decides whether it is worth keeping untouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    /// A file or the catalogue, where it can be had again.
    Lasting,
    /// A paste, or earlier work.
    Fleeting,
    /// The tour or the quiz.
    Example,
}

/// A pattern on its way to a tab.
pub struct Opening {
    pub(crate) document: Document,
    pub(crate) title: String,
    pub(crate) notes: Vec<String>,
    pub(crate) source: Source,
    pub(crate) rule_folders: Vec<PathBuf>,
    /// The width and height, dead margins included, of a grid that has a size of its own.
    pub(crate) own_size: Option<(u64, u64)>,
    /// The rectangle that a paste covers, if its text gives one.
    pub(crate) area: Option<Bounds>,
}

impl Opening {
    /// The title serves if the pattern has no name.
    pub fn new(document: Document, title: &str) -> Self {
        let title = document.name().filter(|name| !name.is_empty()).unwrap_or(title).to_owned();
        Self {
            document,
            title,
            notes: Vec::new(),
            source: Source::Lasting,
            rule_folders: Vec::new(),
            own_size: None,
            area: None,
        }
    }

    /// The same with the reader's notes.
    pub fn read(reading: Reading, title: &str) -> Self {
        Self {
            notes: reading.notes().map(str::to_owned).collect(),
            area: read::stated_area(&reading).cloned(),
            own_size: read::bare_grid_size(&reading),
            ..Self::new(reading.into_document(), title)
        }
    }

    /// What was read, or why not.
    pub fn of(reading: Result<Reading, ReadError>, title: &str) -> Result<Self, Refusal> {
        let reading = reading.map_err(|error| Refusal(format!("{error:#}")))?;
        Ok(Self::read(reading, title))
    }

    /// The same, remembering where its rule's file may be.
    pub fn with_rule_folders(self, rule_folders: Vec<PathBuf>) -> Self {
        Self { rule_folders, ..self }
    }

    /// The same, for a pattern that is in no file, and so is autosaved at once.
    pub fn fleeting(self) -> Self {
        Self { source: Source::Fleeting, ..self }
    }

    /// The pattern.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn entry(name: &str) -> Outcome<Self> {
        let Some(entry) = Entry::named(name) else { return refuse(format!("the catalogue has no {name}")) };
        Self::of(Reader::new().read(entry.rle().as_bytes()), name)
    }

    pub(crate) fn board() -> Outcome<Self> {
        let board = Board::classroom();
        let (width, height) = (board.width(), board.height());
        let live =
            (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).filter(|&(x, y)| board.is_alive(x, y));
        let cells = Pattern::from_cells(
            live.map(|(x, y)| (x as i64 - width as i64 / 2, y as i64 - height as i64 / 2)),
        );
        Ok(Self::new(Document::new(cells, format!("B3/S23:P{width},{height}").parse()?), "Classroom board"))
    }
}

/// Reads a file's content, a name in the catalogue or a soup, under `rule` if there is one.
pub(crate) fn read_with(reader: &Reader, bytes: &[u8], rule: Option<&str>) -> Outcome<Opening> {
    let name = str::from_utf8(bytes).map_or("", str::trim);
    if name.len() <= LONGEST_NAME {
        if Entry::named(name).is_some() {
            return Opening::entry(name);
        }
        let is_soup = ["soup:", "hashsoup:"].iter().any(|start| name.starts_with(start));
        if let Some(soup) =
            is_soup.then(|| read::from_argument(name, &Options { rule, ..Options::default() })).flatten()
        {
            return Opening::of(soup, name);
        }
    }
    Opening::of(rule.into_iter().fold(reader.clone(), Reader::rule).read(bytes), PASTED)
}
