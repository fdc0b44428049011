//! Reading: unwrap the bytes, find the pattern in the text, then settle its rule and its place.

mod archive;
mod bitmap;
mod dblife;
mod error;
mod found;
mod grid;
mod gzip;
mod life;
mod lines;
mod long_runs;
mod macrocell;
mod markup;
mod mcell;
mod picture;
mod plaintext;
mod rle;
mod runs;
mod several;
pub mod shared;
mod soup;
mod text;
mod timeline;
mod unannounced;
mod unknown;
pub mod viewer_script;

use std::io::{Cursor, Read};
use std::num::NonZeroUsize;

use lifeworks_pattern::Bounds;
use lifeworks_rule::{NoFiles, RuleFiles};

pub use self::archive::Archive;
pub use self::error::{ReadError, fault_in, named};
use self::found::Found;
pub use self::found::on_grid;
pub use self::grid::looks_alive;
use self::lines::{Held, Lines, Unpacked};
pub use self::several::all_from_bytes;
pub use self::unknown::with_unknown;
use crate::{Document, apgcode, hashsoup, limits};

/// Wrappers within wrappers, such as a `.mc.gz` in a zip.
const MAX_NESTING: u32 = 4;

/// How the files start that are taken for patterns but not read, and what to say of them.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"BZh9", "packed with bzip2; unpack it first"),
    (b"\xfd7zXZ", "packed with xz; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd; unpack it first"),
    (b"7z\xbc\xaf", "packed with 7-Zip; unpack it first"),
    (b"\xff\xd8\xff", "a JPEG; of pictures only PNG, GIF and BMP are read, with one pixel to a cell"),
    (b"%PDF", "a PDF; copy the pattern's text out of it"),
];

/// What the reader cannot tell from the bytes.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Replaces the pattern's own rule.
    pub rule: Option<&'a str>,
    /// Whether the cells are placed under their own rule before `rule` replaces it, as in bgolly.
    pub rule_after_placing: bool,
    /// Where to look for a rule that the pattern names.
    pub rule_files: &'a dyn RuleFiles,
    /// Which of several patterns to take, counting from 1.
    pub pick: Option<NonZeroUsize>,
    /// The symbol of a live cell in a grid.
    pub live: Option<&'a str>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { rule: None, rule_after_placing: false, rule_files: &NoFiles, pick: None, live: None }
    }
}

/// A document that was read, and what the reader has to say about it.
#[derive(Clone, Debug)]
pub struct Reading {
    document: Document,
    notes: Vec<String>,
    bare_grid: Option<(u64, u64)>,
    stated_area: Option<Bounds>,
    size_of_runs: Option<(u64, u64)>,
}

impl Reading {
    /// What was read.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// What was read, by value.
    pub fn into_document(self) -> Document {
        self.document
    }

    /// A sentence for each choice that the reader made and each thing that it left out. Show them to the user.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }
}

/// The width and height of a grid that had no comments, dead cells included.
pub fn bare_grid_size(reading: &Reading) -> Option<(u64, u64)> {
    reading.bare_grid
}

/// The rectangle of an RLE header or a bare grid, with its dead margin. Cells may lie outside it.
pub fn stated_area(reading: &Reading) -> Option<&Bounds> {
    reading.stated_area.as_ref()
}

/// Reads a pattern in any format.
pub fn from_bytes(input: &mut dyn Read, options: &Options) -> Result<Reading, ReadError> {
    unwrap(input, options, 0)?.settle(options)
}

/// Reads any format that is text, but of grids only tidy plaintext. The viewer is so spared the code for the rest.
pub fn from_text(text: &str, options: &Options) -> Result<Reading, ReadError> {
    text::read(Lines::starting_at(1, text), options, plaintext::read)?.settle(options)
}

/// Reads a pattern that is written out in an argument: a soup, an apgcode or RLE. `None` if it is none of those.
pub fn from_argument(text: &str, options: &Options) -> Option<Result<Reading, ReadError>> {
    if let Some(spec) = text.strip_prefix("soup:") {
        return Some(soup::make(spec).and_then(|found| found.settle(options)));
    }
    if let Some(spec) = text.strip_prefix(hashsoup::PREFIX) {
        return Some(soup::hashed(spec, options).and_then(|found| found.settle(options)));
    }
    let inline = apgcode::looks_like(text)
        || text.trim_end().ends_with('!')
        || text.contains('\n')
        || rle::is_body(text) && text.contains('$');
    inline.then(|| from_bytes(&mut text.as_bytes(), options))
}

/// The text of a file that is not a pattern, decoded in the same way.
pub fn plain_text(input: &mut dyn Read) -> Result<String, ReadError> {
    Ok(hold_text(input)?.into_text())
}

fn hold_text(input: &mut dyn Read) -> Result<Held, ReadError> {
    let (start, input) = peek(input)?;
    if !start.starts_with(gzip::MAGIC) {
        return Lines::new(&start, input).hold_rest();
    }
    let mut unpacked = Unpacked::new(gzip::Members::new(input), "gzip");
    let (start, input) = peek(&mut unpacked)?;
    Lines::new(&start, input).hold_rest()
}

/// The first bytes, and a reader that still starts with them.
fn peek(input: &mut dyn Read) -> Result<(Vec<u8>, impl Read), ReadError> {
    let mut start = Vec::new();
    (&mut *input).take(16).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(input)))
}

fn whole(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    input.take(limits::HELD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::HELD_BYTES {
        return Err(ReadError::new("the file is larger than the limit of 1 GiB for its format"));
    }
    Ok(bytes)
}

fn unwrap(input: &mut dyn Read, options: &Options, nesting: u32) -> Result<Found, ReadError> {
    if nesting > MAX_NESTING {
        return Err(ReadError::new(format!("it is packed more than the limit of {MAX_NESTING} times over")));
    }
    let (start, input) = peek(input)?;
    if let Some((_, what)) = FOREIGN.iter().find(|(first_bytes, _)| start.starts_with(first_bytes)) {
        return Err(ReadError::new(format!("the file is {what}")));
    }
    if let Some(decode) = picture::decoder(&start) {
        return bitmap::read(&decode(&whole(input)?)?).only_one(options);
    }
    match start[..] {
        _ if start.starts_with(gzip::MAGIC) => {
            let mut members = gzip::Members::new(input);
            let mut found = unwrap(&mut Unpacked::new(&mut members, "gzip"), options, nesting + 1)?;
            if members.left_bytes_out {
                found.notes.push("the bytes after the end of the gzip data were left out".to_owned());
            }
            Ok(found)
        }
        [b'P', b'K', 3 | 5, ..] => {
            archive::read(&whole(input)?, options, |entry, options| unwrap(entry, options, nesting + 1))
        }
        _ => text::read(Lines::new(&start, input), options, grid::read),
    }
}
