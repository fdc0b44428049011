//! Writing a document to a stream.

use std::io::Write;

use lifeworks_format::write::to_writer;

use crate::{Document, Format, WriteError};

/// Writes a document to a stream. A pattern that the format cannot hold is refused before any byte is written.
/// [`Format::notes`] says what other programs will make of the result.
pub fn write(document: &Document, mut output: impl Write, format: Format) -> Result<(), WriteError> {
    to_writer(document, format, &|| lifeworks_analysis::apgcode(document), &mut output)
}
