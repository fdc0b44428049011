//! Where a pattern is saved, and in which format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use lifeworks::{BigUint, Document, Format, Rule, WriteError};

use crate::failure::{Failure, note};

/// The aliases are the other file extensions.
#[derive(Clone, Copy, ValueEnum)]
pub enum FormatName {
    Rle,
    #[value(alias = "macrocell")]
    Mc,
    #[value(alias = "plaintext")]
    Cells,
    #[value(alias = "txt")]
    Grid,
    #[value(aliases = ["life", "life106"])]
    Lif,
    Csv,
    #[value(alias = "apg")]
    Apgcode,
}

pub struct Destination {
    /// `None` is standard output.
    path: Option<PathBuf>,
    format: Format,
}

/// Replaces control characters, which a pattern's comments may hold and a terminal would obey.
struct Printable<W> {
    output: W,
    previous: u8,
}

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let safe = |&byte: &u8| match (std::mem::replace(&mut self.previous, byte), byte) {
            (_, b'\n' | b'\t') => byte,
            (_, ..b' ' | 0x7f) => b'?',
            // U+0080 to U+009F become an inverted question mark.
            (0xc2, 0x80..0xa0) => 0xbf,
            _ => byte,
        };
        self.output.write_all(&bytes.iter().map(safe).collect::<Vec<u8>>())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

fn by_extension(path: &Path) -> Option<FormatName> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    FormatName::from_str(name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1, true).ok()
}

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}

/// So that a long run is not lost to a typing slip.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    if path.is_dir() {
        return Err(Failure::Limit(cannot_write(path, "it is a folder")));
    }
    if path.is_file() || !path.exists() {
        let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let writable = || {
            if path.exists() { std::fs::File::options().append(true).open(path).map(drop) } else { Ok(()) }
        };
        tempfile::tempfile_in(folder)
            .and_then(|_| writable())
            .map_err(|error| Failure::Limit(cannot_write(path, error.kind())))?;
    }
    Ok(())
}

impl Destination {
    /// Checks all that can be checked.
    pub fn new(path: &Path, format: Option<FormatName>) -> Result<Self, Failure> {
        let to_file = path != Path::new("-");
        let format = match format.or_else(|| if to_file { by_extension(path) } else { Some(FormatName::Rle) })
        {
            Some(FormatName::Rle) => Format::Rle,
            Some(FormatName::Mc) => Format::Macrocell,
            Some(FormatName::Cells) => Format::Plaintext,
            Some(FormatName::Grid) => Format::Grid,
            Some(FormatName::Lif) => Format::Life106,
            Some(FormatName::Csv) => Format::Csv,
            Some(FormatName::Apgcode) => Format::Apgcode,
            None => {
                let known = ".rle, .mc, .cells, .txt, .lif, .csv or .apg, perhaps followed by .gz";
                return Err(Failure::Input(format!(
                    "the name {} does not tell the format; end it in {known}, or give --format",
                    path.display()
                )));
            }
        };
        if to_file {
            check_writable(path)?;
        }
        Ok(Self { path: to_file.then(|| path.to_owned()), format })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn save(&self, document: &Document) -> Result<(), Failure> {
        let saved = match &self.path {
            Some(path) => lifeworks::save(document, path, self.format),
            None => lifeworks::write(
                document,
                Printable { output: std::io::stdout().lock(), previous: 0 },
                self.format,
            ),
        };
        let describe =
            |error: &WriteError| cannot_write(self.path().unwrap_or(Path::new("the pattern")), error);
        saved.map_err(|error| match error {
            WriteError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            WriteError::Unsuitable(_) => Failure::Input(describe(&error)),
            _ => Failure::Limit(describe(&error)),
        })?;
        let says_more = *document.rule() != Rule::default()
            || *document.generation() != BigUint::ZERO
            || document.comments().next().is_some();
        if says_more && matches!(self.format, Format::Csv | Format::Apgcode) {
            note("this format keeps only the cells, not their rule, position, generation or comments");
        }
        Ok(())
    }
}
