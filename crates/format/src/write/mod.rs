//! Writing. Every writer checks its limits before it writes a byte.

mod cells;
mod macrocell;
mod notes;
mod rle;

use std::io::{self, BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use lifeworks_pattern::Bounds;
use lifeworks_rule::rule_file_name;
use num_bigint::BigUint;

use crate::document::RULE_LINE;
use crate::{Document, limits};

/// A way to write a pattern down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, which every Life program reads.
    Rle,
    /// Golly's quadtree format, the only one that holds a pattern of any size.
    Macrocell,
    /// Rows of `.` and `O`.
    Plaintext,
    /// The same with a space between cells.
    Grid,
    /// A list of the coordinates of the live cells.
    Life106,
    /// Rows of states, for a spreadsheet. It keeps nothing but the cells.
    Csv,
    /// Catagolue's name for a still life, an oscillator or a spaceship. It keeps nothing but the cells.
    Apgcode,
}

/// Why a document was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The pattern is past a limit of the format.
    #[error("{0}; macrocell (.mc) holds patterns of any size")]
    TooLarge(String),
    /// The format cannot hold a pattern of this kind.
    #[error("{0}")]
    Unsuitable(String),
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Writes a document. An apgcode depends on how the pattern evolves, so the caller passes that in.
pub fn to_writer(
    document: &Document,
    format: Format,
    apgcode: &dyn Fn() -> Result<String, String>,
    output: &mut dyn Write,
) -> Result<(), WriteError> {
    if !matches!(format, Format::Csv | Format::Apgcode) {
        check_digits(&document.generation, "generation")?;
    }
    let mut output = BufWriter::with_capacity(1 << 16, output);
    match format {
        Format::Rle => rle::write(document, None, &mut output)?,
        Format::Macrocell => macrocell::write(document, &mut output)?,
        Format::Plaintext => cells::write_plaintext(document, false, &mut output)?,
        Format::Grid => cells::write_plaintext(document, true, &mut output)?,
        Format::Life106 => cells::write_list(document, &mut output)?,
        Format::Csv => cells::write_csv(document, &mut output)?,
        Format::Apgcode => writeln!(output, "{}", apgcode().map_err(WriteError::Unsuitable)?)?,
    }
    Ok(output.flush()?)
}

/// Writes RLE of the cells in an area, with its dead margin, unless that is over 2^31 cells across.
pub fn rle_of_area(document: &Document, area: &Bounds, output: &mut dyn Write) -> Result<(), WriteError> {
    check_digits(&document.generation, "generation")?;
    let inside = Document { pattern: document.pattern.cropped(area), ..document.clone() };
    let has_margin = area.width().max(area.height()).bits() < u32::BITS.into();
    let mut output = BufWriter::new(output);
    rle::write(&inside, has_margin.then_some(area), &mut output)?;
    Ok(output.flush()?)
}

/// Refuses a number that the reader would.
fn check_digits(number: &BigUint, what: &str) -> Result<(), WriteError> {
    // A digit is more than 3 bits, which spares most numbers the comparison.
    if number.bits() > 3 * limits::DIGITS as u64 && *number >= BigUint::from(10u8).pow(limits::DIGITS as u32)
    {
        let cause = format!("the {what} has more digits than the limit of {}", limits::DIGITS);
        return Err(WriteError::Unsuitable(cause));
    }
    Ok(())
}

fn check_position(rectangle: &Bounds) -> Result<(), WriteError> {
    [rectangle.left(), rectangle.top()]
        .into_iter()
        .try_for_each(|at| check_digits(at.magnitude(), "position"))
}

/// Compresses all that `write` writes.
pub fn gzipped(
    output: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    struct Counted<W>(W, u64);

    impl<W: Write> Write for Counted<W> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let written = self.0.write(bytes)?;
            self.1 += written as u64;
            if self.1 > limits::UNPACKED_BYTES {
                return Err(io::Error::other(
                    "it would unpack to more than the limit of 4 GiB; save it without gzip",
                ));
            }
            Ok(written)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut packer = Counted(GzEncoder::new(output, Compression::new(4)), 0);
    write(&mut packer)?;
    Ok(packer.0.finish()?.flush()?)
}

/// The rule file that came with the pattern, while it is still the pattern's rule.
fn rule_file(document: &Document) -> Option<&str> {
    document.about.rule_file.as_deref().filter(|file| rule_file_name(file) == document.rule.name())
}

/// The lines of the name, the author and the comments, each after its own prefix. With `rule_file_too`, the rule
/// file goes among the comments.
fn comments<'a>(
    document: &'a Document,
    [name, author, comment]: [&'a str; 3],
    rule_file_too: bool,
) -> impl Iterator<Item = String> {
    let about = &document.about;
    let labelled = [(name, &about.name), (author, &about.author)]
        .into_iter()
        .filter_map(|(prefix, text)| Some((prefix, text.clone()?)));
    let rule_lines = rule_file(document)
        .filter(|_| rule_file_too)
        .into_iter()
        .flat_map(str::lines)
        .map(|line| format!("{RULE_LINE}{line}"));
    let others = about.comments.iter().cloned().chain(rule_lines).map(move |text| (comment, text));
    labelled.chain(others).map(|(prefix, text)| format!("{prefix} {text}").trim_end().to_owned())
}

fn write_lines(mut lines: impl Iterator<Item = String>, output: &mut impl Write) -> io::Result<()> {
    lines.try_for_each(|line| writeln!(output, "{line}"))
}
