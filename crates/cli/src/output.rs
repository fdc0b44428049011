//! Where a pattern is saved and in which format, and what to say of any file that cannot be written.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use lifeworks::{Document, Format, WriteError};

use crate::failure::{Failure, note};

/// A result that took this long is not thrown away because the chosen format cannot hold it.
const WORTH_KEEPING: Duration = Duration::from_secs(10);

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
    worth_keeping_from: Instant,
    shows_notes: bool,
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

/// The format that the name of `path` ends in, or else the reason to give. `endings` lists the usual ones.
pub fn by_extension<F: ValueEnum>(path: &Path, endings: &str) -> Result<F, Failure> {
    path.extension().and_then(|extension| F::from_str(extension.to_str()?, true).ok()).ok_or_else(|| {
        Failure::Input(match is_standard_output(path) {
            true => "standard output has no name to tell the format; give --format".to_owned(),
            false => format!(
                "the name {} does not tell the format; end it in {endings}, or give --format",
                path.display()
            ),
        })
    })
}

pub fn is_standard_output(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> String {
    let name = if is_standard_output(path) { Path::new("the output") } else { path };
    format!("cannot write {}: {cause}", name.display())
}

/// How a command ends when the system would not take what it wrote to `path`.
pub fn unwritten(path: &Path, error: &io::Error) -> Failure {
    let is_protected = || File::options().append(true).open(path).is_err() && path.exists();
    Failure::Limit(match error.kind() {
        ErrorKind::BrokenPipe => return Failure::ClosedPipe,
        ErrorKind::NotFound => cannot_write(path, "its folder does not exist"),
        ErrorKind::PermissionDenied if is_protected() => cannot_write(path, "permission denied"),
        ErrorKind::PermissionDenied => cannot_write(path, "permission denied in its folder"),
        _ => cannot_write(path, error),
    })
}

/// So that a long run is not lost to a typing slip. It starts a save, and gives it up.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(Failure::Limit(cannot_write(path, "that names a folder")));
    }
    // Opening a pipe and closing it again would end whatever reads it.
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    match lifeworks::save_with(path, |_| Err(None)) {
        Err(Some(error)) => Err(unwritten(path, &error)),
        _ => Ok(()),
    }
}

/// The same for a file that is also read back.
pub fn check_checkpoint(path: &Path) -> Result<(), Failure> {
    if is_standard_output(path) {
        return Err(Failure::Input("a checkpoint must be a file".to_owned()));
    }
    check_writable(path)
}

/// Where a file is or will be, however its path is written.
fn whereabouts(path: &Path) -> PathBuf {
    let in_folder = || {
        let whole = std::path::absolute(path).ok()?;
        Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?))
    };
    if is_standard_output(path) {
        return "-".into();
    }
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.to_owned())
}

/// Refuses outputs of which one would be written over another.
pub fn check_distinct<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
    let mut taken = HashSet::new();
    let Some(path) = paths.into_iter().find(|path| !taken.insert(whereabouts(path))) else { return Ok(()) };
    let name = if is_standard_output(path) { Path::new("standard output") } else { path };
    Err(Failure::Input(format!("two things would be written to {}", name.display())))
}

impl Destination {
    /// Checks all that can be checked.
    pub fn new(path: &Path, format: Option<FormatName>) -> Result<Self, Failure> {
        let to_file = !is_standard_output(path);
        let name = match format {
            Some(name) => name,
            None if to_file => {
                let endings = ".rle, .mc, .cells, .txt, .lif, .csv or .apg, perhaps followed by .gz";
                let is_packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
                let unpacked = is_packed.then(|| by_extension(&path.with_extension(""), endings).ok());
                unpacked.flatten().map_or_else(|| by_extension(path, endings), Ok)?
            }
            None => FormatName::Rle,
        };
        let format = match name {
            FormatName::Rle => Format::Rle,
            FormatName::Mc => Format::Macrocell,
            FormatName::Cells => Format::Plaintext,
            FormatName::Grid => Format::Grid,
            FormatName::Lif => Format::Life106,
            FormatName::Csv => Format::Csv,
            FormatName::Apgcode => Format::Apgcode,
        };
        if to_file {
            check_writable(path)?;
        }
        Ok(Self {
            path: to_file.then(|| path.to_owned()),
            format,
            worth_keeping_from: Instant::now() + WORTH_KEEPING,
            shows_notes: false,
        })
    }

    /// For a file that the user may take to another program: each save says what it will not mean there.
    pub fn noting(self) -> Self {
        Self { shows_notes: true, ..self }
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
        let path = self.path().unwrap_or(Path::new("-"));
        let unfit = |error: WriteError| match self.keep_as_macrocell(document) {
            Some(kept) => format!("{}; the result is kept in {}", cannot_write(path, error), kept.display()),
            None => cannot_write(path, error),
        };
        saved.map_err(|error| match error {
            WriteError::Io(error) => unwritten(path, &error),
            WriteError::Unsuitable(_) => Failure::Input(unfit(error)),
            _ => Failure::Limit(unfit(error)),
        })?;
        if self.shows_notes {
            self.format.notes(document).iter().for_each(|text| note(text));
        }
        Ok(())
    }

    /// Saves beside the file that was asked for, but never over another.
    fn keep_as_macrocell(&self, document: &Document) -> Option<PathBuf> {
        let path = self.path().filter(|path| !path.exists() || path.is_file())?;
        let kept = path.with_added_extension("mc");
        let is_wanted = Instant::now() >= self.worth_keeping_from && !kept.exists();
        (is_wanted && lifeworks::save(document, &kept, Format::Macrocell).is_ok()).then_some(kept)
    }
}

#[test]
fn the_result_of_a_long_run_is_kept_when_its_format_cannot_hold_it() {
    let (folder, reader) = (tempfile::tempdir().unwrap(), lifeworks::Reader::new());
    let document = reader.open("o99999$99999bo!").unwrap().into_document();
    let path = Some(folder.path().join("far.cells"));
    let destination = Destination {
        path,
        format: Format::Plaintext,
        worth_keeping_from: Instant::now(),
        shows_notes: false,
    };
    let says_kept =
        || matches!(destination.save(&document), Err(Failure::Limit(text)) if text.ends_with("far.cells.mc"));
    assert_eq!([says_kept(), says_kept()], [true, false]);
    assert_eq!(reader.open(folder.path().join("far.cells.mc")).unwrap().into_document(), document);
}
