//! A pattern inside a zip file, with the rule files beside it.

use std::io::{Cursor, Read, Seek};

use zip::ZipArchive;

use super::found::{Found, choose};
use super::lines::Unpacked;
use super::{Options, ReadError, plain_text};

/// The best kind of entry that an archive has is taken for its patterns, and the rest for its notes.
const KINDS: [&[&str]; 3] = [
    &["rle", "mc", "cells", "lif", "life", "l", "mcl", "gz"],
    &["txt", "csv", "tsv", "zip", ""],
    &["png", "gif", "bmp"],
];
const NAMES_LISTED: usize = 10;

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_ascii_lowercase())
}

/// The files in a zip file.
pub struct Archive<R>(ZipArchive<R>);

fn damaged(error: zip::result::ZipError) -> ReadError {
    ReadError::new(format!("the zip file cannot be read: {error}"))
}

impl<R: Read + Seek> Archive<R> {
    /// Reads the list of files.
    pub fn new(input: R) -> Result<Self, ReadError> {
        ZipArchive::new(input).map(Self).map_err(damaged)
    }

    /// Those that are not hidden, in the order that they were packed in.
    pub fn paths(&self) -> Vec<String> {
        let visible = |path: &&str| !file_name(path).is_empty() && !file_name(path).starts_with('.');
        self.0.file_names().filter(visible).map(str::to_owned).collect()
    }

    /// The content of one.
    pub fn entry(&mut self, path: &str) -> Result<impl Read + use<'_, R>, ReadError> {
        Ok(Unpacked::new(self.0.by_name(path).map_err(damaged)?, "zip"))
    }
}

pub(super) fn read(
    bytes: &[u8],
    options: &Options,
    read_entry: impl Fn(&mut dyn Read, &Options) -> Result<Found, ReadError>,
) -> Result<Found, ReadError> {
    let mut archive = Archive::new(Cursor::new(bytes))?;
    let paths = archive.paths();
    if paths.iter().any(|path| path == "[Content_Types].xml" || path == "content.xml") {
        return Err(ReadError::new(
            "this is an office document, not a pattern; save it as CSV or plain text",
        ));
    }
    let of_kind = |kind: &[&str]| {
        paths.iter().filter(|path| kind.contains(&extension(path).as_str())).collect::<Vec<_>>()
    };
    let patterns = KINDS.into_iter().map(of_kind).find(|found| !found.is_empty());
    let patterns = patterns.ok_or_else(|| ReadError::new("there is no pattern in the zip file"))?;
    let mut notes = Vec::new();
    let path = patterns[choose(patterns.len(), options, &mut notes)?];
    if !notes.is_empty() {
        let listed: Vec<_> = (1..)
            .zip(&patterns)
            .take(NAMES_LISTED)
            .map(|(number, path)| format!("{number} {path}"))
            .collect();
        notes.push(format!(
            "they are: {}{}",
            listed.join(", "),
            if patterns.len() > NAMES_LISTED { ", …" } else { "" }
        ));
    }
    notes.push(format!("read {path} from the zip file"));

    let mut entry = archive.entry(path)?;
    let mut found =
        read_entry(&mut entry, &Options { pick: None, ..*options }).map_err(|error| error.inside(path))?;
    drop(entry);
    found.notes.splice(0..0, notes);
    let wanted =
        found.rule.as_ref().map(|rule| format!("{}.rule", rule.0.split(':').next().unwrap_or("").trim()));
    if let Some(path) = paths
        .iter()
        .find(|path| Some(file_name(path)) == wanted.as_deref())
        .filter(|_| found.about.rule_file.is_none())
    {
        let mut entry = archive.entry(path)?;
        found.about.rule_file = Some(plain_text(&mut entry).map_err(|error| error.inside(path))?);
    }
    Ok(found)
}
