//! The name of the pattern in a file.

use super::patterns::EXTENSIONS;
use crate::Document;

/// In characters. A longer name line is a description.
const LONGEST_NAME: usize = 120;

/// A file's name without the extension of a pattern file.
pub(super) fn stem(name: &str) -> &str {
    let without = |name: &'_ str, extensions: &[&str]| match name.rsplit_once('.') {
        Some((stem, last)) if extensions.iter().any(|known| last.eq_ignore_ascii_case(known)) => stem.len(),
        _ => name.len(),
    };
    let unpacked = &name[..without(name, &["gz"])];
    &unpacked[..without(unpacked, &EXTENSIONS)]
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The name that a file states, if that is not just a file's name.
///
/// Many of LifeWiki's files state none, but spell their own name out in a comment or in the address of their page:
/// `partialqueenbeeloop.cells` says `Partial queen bee loop`, and `209p8.rle` ends a line with `/wiki/209P8`.
pub(super) fn stated_name(document: &Document, file_stem: &str) -> Option<String> {
    let is_name = |name: &&str| !letters(name).is_empty() && name.chars().count() <= LONGEST_NAME;
    if let Some(name) = document.name().filter(is_name).filter(|name| stem(name) == *name) {
        return Some(name.to_owned());
    }
    let spelled_out = |comment: &str| match comment.rsplit_once("/wiki/") {
        Some((_, page)) => page.replace('_', " ").replace("%27", "'"),
        None => comment.to_owned(),
    };
    let wanted = letters(file_stem);
    document.comments().map(spelled_out).find(|name| is_name(&name.as_str()) && letters(name) == wanted)
}
