//! Opening patterns.

mod unknown;

use std::ffi::OsStr;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use lifeworks_analysis::suggestion;
use lifeworks_format::read::{self, Options, fault_in, named, shared};

use crate::rule_folders::RuleFolders;
use crate::{Entry, ReadError, Reading, Rule, RuleError, disk};

/// Reads patterns in any format, which it recognises by their content.
///
/// A rule that is not built in is looked for in the pattern's file, in the folders given, beside the
/// pattern, and in an installed Golly.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    rule: Option<String>,
    rule_after_placing: bool,
    folders: RuleFolders,
    pick: Option<NonZeroUsize>,
    live: Option<String>,
}

fn not_found(path: &Path) -> String {
    let Some(known) = path.file_stem().and_then(|stem| suggestion(&stem.to_string_lossy())) else {
        return "there is no such file, and it is not a name in the catalogue, an apgcode, an RLE body or a soup"
            .to_owned();
    };
    format!("there is no such file or pattern; did you mean \"{known}\", from the catalogue?")
}

fn is_page(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["html", "htm"].iter().any(|page| extension.eq_ignore_ascii_case(page)))
}

/// A reader that also knows a rule by the text of its file.
pub fn with_rule_text(mut reader: Reader, name: &str, text: &str) -> Reader {
    reader.folders.add_text(name, text);
    reader
}

/// A reader that places each pattern under its own rule before [`Reader::rule`] replaces that, as `bgolly -r` does.
/// Otherwise a pattern that states no position is centred on the new rule's grid.
pub fn keeping_position(reader: Reader) -> Reader {
    Reader { rule_after_placing: true, ..reader }
}

/// `B3/S23` for `B3/S23 (Life)`, as reports print it, or for `Life (B3/S23)`. The two must be one rule, since what is
/// in brackets might otherwise change its meaning.
fn without_gloss(text: &str) -> &str {
    let unglossed = || {
        let (first, second) = text.trim().strip_suffix(')')?.split_once(" (")?;
        let (one, other): (Rule, Rule) = (first.parse().ok()?, second.parse().ok()?);
        (other == one || other == lifeworks_rule::on_plane(&one)).then_some(first)
    };
    unglossed().unwrap_or(text)
}

impl Reader {
    /// A reader that takes each pattern as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces each pattern's rule with one given as text, or as the path of a `.rule` file.
    pub fn rule(mut self, rule: &str) -> Self {
        self.rule = Some(self.folders.name_for(without_gloss(rule)));
        self
    }

    /// Adds a folder of `.rule` files.
    pub fn rule_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.add(folder.into());
        self
    }

    /// Where there are several patterns, takes this one, counting from 1.
    pub fn pick(self, number: NonZeroUsize) -> Self {
        Self { pick: Some(number), ..self }
    }

    /// Says which symbol of a grid is a live cell, where the symbols alone do not tell.
    pub fn live_symbol(self, symbol: &str) -> Self {
        Self { live: Some(symbol.to_owned()), ..self }
    }

    /// Parses a rule, which may be the name or the path of a `.rule` file.
    pub fn parse_rule(&self, rule: &str) -> Result<Rule, RuleError> {
        let mut folders = self.folders.clone();
        lifeworks_rule::parse_with(&folders.name_for(without_gloss(rule)), &folders)
    }

    /// Opens a file or, if there is none of that name, a pattern in the catalogue (`glider`), an apgcode
    /// (`xq4_153`), an RLE body (`bo$2bo$3o!`), a random soup (`soup:64x64:7`) or one from a census
    /// (`hashsoup:C1:alpha17`). With the feature `fs`, it also opens the site's links and the pages that it saves.
    pub fn open(&self, pattern: impl AsRef<OsStr>) -> Result<Reading, ReadError> {
        let path = Path::new(pattern.as_ref());
        let name = path.to_string_lossy();
        if !disk::exists(path)
            && let Some(reading) = read::from_argument(&name, &self.options(&self.folders))
        {
            return reading;
        }
        if cfg!(feature = "fs")
            && !disk::exists(path)
            && let Some(text) = shared::text_in_link(&name)
        {
            return self.read(text?.as_bytes());
        }
        if (!disk::exists(path) || disk::is_folder(path))
            && let Some(entry) = Entry::named(&name)
        {
            return self.read(entry.rle().as_bytes());
        }
        if disk::is_folder(path) {
            return Err(fault_in(&name, "this is a folder, not a pattern file"));
        }
        let mut file = disk::open(path).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => fault_in(&name, &not_found(path)),
            _ => fault_in(&name, &error.to_string()),
        })?;
        let mut folders = self.folders.clone();
        folders.add(path.parent().unwrap_or(path).to_owned());
        let mut head = Vec::new();
        if cfg!(feature = "fs") && is_page(path) {
            file.read_to_end(&mut head).map_err(|error| fault_in(&name, &error.to_string()))?;
            head = shared::text_in_page(&String::from_utf8_lossy(&head)).map_or(head, String::into_bytes);
        }
        read::from_bytes(&mut head.as_slice().chain(file), &self.options(&folders))
            .map_err(|error| named(error, &name))
    }

    /// Reads a pattern from a stream, or from bytes.
    pub fn read(&self, mut input: impl Read) -> Result<Reading, ReadError> {
        read::from_bytes(&mut input, &self.options(&self.folders))
    }

    /// Reads all the patterns of a text that is one RLE after another, with or without headers. There is at least one.
    pub fn read_all(&self, mut input: impl Read) -> Result<Vec<Reading>, ReadError> {
        read::all_from_bytes(&mut input, &self.options(&self.folders))
    }

    fn options<'a>(&'a self, folders: &'a RuleFolders) -> Options<'a> {
        Options {
            rule: self.rule.as_deref(),
            rule_after_placing: self.rule_after_placing,
            rule_files: folders,
            pick: self.pick,
            live: self.live.as_deref(),
        }
    }
}
