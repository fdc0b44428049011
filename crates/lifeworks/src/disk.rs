//! All that a reader asks of the disk. Without the feature `fs`, it finds nothing there.

use std::fs::File;
use std::io;
use std::path::Path;

const HAS_FILES: bool = cfg!(feature = "fs");

pub(crate) fn exists(path: &Path) -> bool {
    HAS_FILES && path.exists()
}

pub(crate) fn is_file(path: &Path) -> bool {
    HAS_FILES && path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    HAS_FILES && path.is_dir()
}

#[cfg(feature = "fs")]
pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

#[cfg(not(feature = "fs"))]
pub(crate) fn open(_: &Path) -> io::Result<File> {
    Err(io::ErrorKind::NotFound.into())
}
