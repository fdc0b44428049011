//! The patterns in a file, which are many if it is a zip file.

use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::{fs, iter};

use lifeworks_analysis::name_record;
use lifeworks_engine::Control;
use lifeworks_format::read::{Archive, plain_text};

use super::index::{Hash, NO_HASH, hash};
use super::listing::File;
use super::naming::{stated_name, stem};
use crate::Reader;
use crate::reader::with_rule_text;

/// Far more than the largest pattern that can have a name takes.
const LARGEST_FILE: u64 = 16 << 20;
pub(super) const EXTENSIONS: [&str; 10] =
    ["rle", "mc", "cells", "lif", "life", "l", "mcl", "apg", "txt", "csv"];

/// What a file is taken for, by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Pattern,
    Zip,
    Rule,
}

impl Sort {
    pub(super) fn of(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "zip" => Some(Self::Zip),
            "rule" => Some(Self::Rule),
            extension => EXTENSIONS.contains(&extension).then_some(Self::Pattern),
        }
    }
}

/// The content of a pattern file.
pub(super) struct Pattern {
    /// Within the folder.
    pub(super) path: String,
    pub(super) stamp: Hash,
    pub(super) digest: Hash,
    bytes: io::Result<Vec<u8>>,
    reader: Arc<Reader>,
}

/// What a pattern gives to the index.
pub(super) struct Recorded {
    pub(super) record: String,
    pub(super) is_stated: bool,
    /// No rule file can change what Life is.
    pub(super) is_life: bool,
}

type Zip = Archive<BufReader<fs::File>>;

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn bytes_of(input: io::Result<impl Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    match bytes.len() as u64 {
        ..=LARGEST_FILE => Ok(bytes),
        _ => Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 16 MiB")),
    }
}

pub(super) fn open_zip(path: &Path) -> io::Result<Zip> {
    Archive::new(BufReader::new(fs::File::open(path)?)).map_err(io::Error::other)
}

fn entries(zip: &Zip, sort: Sort) -> Vec<String> {
    let mut paths: Vec<_> = zip.paths().into_iter().filter(|path| Sort::of(path) == Some(sort)).collect();
    paths.sort();
    paths
}

/// How many [`of`] gives.
pub(super) fn count_in(file: &File) -> usize {
    let zip = (file.sort == Sort::Zip).then(|| open_zip(&file.path));
    zip.and_then(Result::ok).map_or(1, |zip| entries(&zip, Sort::Pattern).len().max(1))
}

/// There is at least one, though it may only say why there is none.
pub(super) fn of(file: &File, rule_folders: &[&Path]) -> Box<dyn Iterator<Item = Pattern> + Send> {
    let (stamp, path) = (file.stamp_to_trust(), file.within.to_string_lossy().into_owned());
    // As when a pattern is opened, the rule file beside it comes first.
    let folders = file.path.parent().into_iter().chain(rule_folders.iter().copied());
    let mut reader = folders.fold(Reader::new(), Reader::rule_folder);
    let only =
        |bytes, reader| Box::new(iter::once(Pattern::new(path.clone(), stamp, bytes, Arc::new(reader), &[])));
    if file.sort != Sort::Zip {
        return only(bytes_of(fs::File::open(&file.path)), reader);
    }
    let (mut zip, patterns) = match open_zip(&file.path).map(|zip| (entries(&zip, Sort::Pattern), zip)) {
        Ok((patterns, zip)) if !patterns.is_empty() => (zip, patterns),
        Ok(_) => return only(Err(io::Error::other("there is no pattern in the zip file")), reader),
        Err(error) => return only(Err(error), reader),
    };
    let bytes_at = |zip: &mut Zip, entry: &str| bytes_of(zip.entry(entry).map_err(io::Error::other));
    let mut rules = Vec::new();
    for entry in entries(&zip, Sort::Rule) {
        // A pattern that needs a damaged rule file says that it lacks it.
        let Ok(Ok(text)) = bytes_at(&mut zip, &entry).map(|bytes| plain_text(&mut &bytes[..])) else {
            continue;
        };
        reader = with_rule_text(reader, file_name(&entry).trim_end_matches(".rule"), &text);
        rules.extend(hash(&[entry.as_bytes(), text.as_bytes()]).to_le_bytes());
    }
    let reader = Arc::new(reader);
    Box::new(patterns.into_iter().map(move |entry| {
        Pattern::new(format!("{path}/{entry}"), stamp, bytes_at(&mut zip, &entry), reader.clone(), &rules)
    }))
}

impl Pattern {
    /// `rules` tells apart the rule files that only its own zip file has.
    fn new(path: String, stamp: Hash, bytes: io::Result<Vec<u8>>, reader: Arc<Reader>, rules: &[u8]) -> Self {
        use io::ErrorKind::{FileTooLarge, Other};
        let (stamp, digest) = match &bytes {
            Ok(bytes) => (stamp, hash(&[file_name(&path).as_bytes(), bytes, rules])),
            Err(error) if matches!(error.kind(), FileTooLarge | Other) => (stamp, NO_HASH),
            // The system's refusal may pass, with no change to the file.
            Err(_) => (NO_HASH, NO_HASH),
        };
        Self { path, stamp, digest, bytes, reader }
    }

    pub(super) fn record(&self, control: &Control) -> Result<Recorded, String> {
        let bytes = self.bytes.as_ref().map_err(ToString::to_string)?;
        // Advice about a flag, after a semicolon, is of no use here.
        let cause =
            |error: crate::ReadError| error.to_string().split("; ").next().unwrap_or_default().to_owned();
        let document = self.reader.read(&bytes[..]).map_err(cause)?.into_document();
        let stem = stem(file_name(&self.path));
        let stated = stated_name(&document, stem);
        let record = name_record(&document, &[stated.as_deref().unwrap_or(stem)], control);
        let fault = if document.pattern().is_empty() { "it has no cells" } else { "it is too large to name" };
        Ok(Recorded {
            record: record.ok_or(fault)?,
            is_stated: stated.is_some(),
            is_life: *document.rule() == crate::Rule::default(),
        })
    }
}
