//! Saving files, so that a failure leaves the old one whole.

mod draft;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lifeworks_format::write::gzipped;

use self::draft::Draft;
use crate::{Document, Format, WriteError, write};

/// Saves a document to a file, with gzip if the path ends in `.gz`.
///
/// It is written to a temporary file that then takes the old one's place, so a save that fails or is
/// killed leaves the old file whole.
pub fn save(document: &Document, path: impl AsRef<Path>, format: Format) -> Result<(), WriteError> {
    save_packed(path.as_ref(), |output| write(document, output, format))
}

/// As [`save_with`], through gzip if the path ends in `.gz`.
pub(crate) fn save_packed(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    let compress = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    save_with(path, |file| if compress { gzipped(file, |packer| fill(packer)) } else { fill(file) })
}

/// Has `fill` write a file of any kind, such as a picture, with the same care for the old one as [`save`].
pub fn save_with<E: From<io::Error>>(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let path = path.as_ref();
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        found => Some(found?),
    };
    let Some(target) = behind_links(path).filter(|_| old.as_ref().is_none_or(fs::Metadata::is_file)) else {
        // A device, a pipe or a file that the shell holds open cannot be replaced.
        return fill(&mut File::options().append(true).open(path)?);
    };
    if old.is_some() {
        // A rename would get round the file's own write protection.
        File::options().append(true).open(&target)?;
    }
    let mut draft = Draft::beside(&target)?;
    if let Some(old) = &old {
        draft.keep_access(old)?;
    }
    fill(&mut draft.file)?;
    Ok(draft.replace(&target)?)
}

/// The file that is to be replaced or made, since a link must stay a link. `None` for an open descriptor.
fn behind_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    while !path.starts_with("/dev/fd") && !path.starts_with("/proc") {
        let Ok(target) = fs::read_link(&path) else { return Some(path) };
        path = path.parent()?.join(target);
    }
    None
}
