//! A pattern inside a zip file, with the rule files beside it.

use std::io::{Cursor, Read};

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

pub(super) fn read(
    bytes: &[u8],
    options: &Options,
    read_entry: impl Fn(&mut dyn Read, &Options) -> Result<Found, ReadError>,
) -> Result<Found, ReadError> {
    let damaged =
        |error: zip::result::ZipError| ReadError::new(format!("the zip file cannot be read: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let visible = |path: &&str| !file_name(path).is_empty() && !file_name(path).starts_with('.');
    let paths: Vec<String> = archive.file_names().filter(visible).map(str::to_owned).collect();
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

    let mut entry = Unpacked::new(archive.by_name(path).map_err(damaged)?, "zip");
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
        let mut entry = Unpacked::new(archive.by_name(path).map_err(damaged)?, "zip");
        found.about.rule_file = Some(plain_text(&mut entry).map_err(|error| error.inside(path))?);
    }
    Ok(found)
}
