//! Opening a pattern of which some cells are unknown.

use std::ffi::OsStr;
use std::path::Path;

use lifeworks_format::read::{named, plain_text, with_unknown};

use crate::{Pattern, ReadError, Reader, Reading, disk};

impl Reader {
    /// As [`open`](Self::open), where `?` in RLE or in a grid is an unknown cell. Those come second, and are dead in
    /// the pattern.
    pub fn open_with_unknown(&self, pattern: impl AsRef<OsStr>) -> Result<(Reading, Pattern), ReadError> {
        let (path, options) = (Path::new(pattern.as_ref()), self.options(&self.folders));
        let name = path.to_string_lossy();
        if !disk::exists(path) && name.contains('?') && name.contains(['$', '!', '\n']) {
            return with_unknown(&name, &options);
        }
        // A pipe can be read only once, and a picture or an archive is no text.
        match disk::open(path).ok().and_then(|mut file| plain_text(&mut file).ok()) {
            Some(text) if text.contains('?') && !text.contains('\0') || !disk::is_file(path) => {
                with_unknown(&text, &options).map_err(|error| named(error, &name))
            }
            _ => Ok((self.open(path)?, Pattern::default())),
        }
    }
}
