//! Writing documents out.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use lifeworks_format::write::{gzipped, to_writer};

use crate::{Document, Format, WriteError};

/// Writes a document to a stream. A pattern that the format cannot hold is refused before any byte is written.
pub fn write(document: &Document, mut output: impl Write, format: Format) -> Result<(), WriteError> {
    to_writer(document, format, || lifeworks_analysis::apgcode(document), &mut output)
}

/// Saves a document to a file, with gzip if the path ends in `.gz`.
///
/// It is written to a temporary file that then takes the old one's place, so a save that fails or is
/// killed leaves the old file whole.
pub fn save(document: &Document, path: impl AsRef<Path>, format: Format) -> Result<(), WriteError> {
    let compress = path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let fill = |file: &mut File| match compress {
        true => gzipped(file, |packer| write(document, packer, format)),
        false => write(document, file, format),
    };
    save_with(path, fill)
}

/// Has `fill` write a file of any kind, such as a picture, with the same care for the old one as [`save`].
pub fn save_with<E: From<io::Error>>(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    // Replace what a link points to, not the link.
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced.
        return fill(&mut File::create(&path)?);
    }
    if old.is_some() {
        // A rename would get round the file's own write protection.
        File::options().append(true).open(&path)?;
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut temporary = tempfile::Builder::new().prefix(".lifeworks-").make_in(folder, create)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    fill(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map_err(|failed| failed.error)?;
    Ok(())
}
