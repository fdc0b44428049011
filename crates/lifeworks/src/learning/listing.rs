//! The files in a folder, as far as can be told without opening them.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use walkdir::{DirEntry, WalkDir};

use super::index::{Hash, NO_HASH, hash};
use super::patterns::Sort;

const MOST_FILES: usize = 100_000;

pub(super) struct File {
    pub(super) path: PathBuf,
    /// Its path within the folder.
    pub(super) within: PathBuf,
    pub(super) sort: Sort,
    /// Changes whenever the file does.
    pub(super) stamp: Hash,
    /// Since 1970.
    changed: Duration,
}

pub(super) struct Listing {
    pub(super) root: PathBuf,
    /// The patterns and the zip files, in the order of their paths.
    pub(super) files: Vec<File>,
    rule_files: Vec<File>,
    /// The stamp of those together.
    pub(super) rules: Hash,
    /// What could not be listed, and why.
    pub(super) faults: Vec<String>,
}

fn since_1970(time: io::Result<SystemTime>) -> Duration {
    time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default()
}

/// No program can set this time back, as `cp -p` and `unzip` do the time of the last write.
#[cfg(unix)]
fn changed(facts: &Metadata) -> Duration {
    use std::os::unix::fs::MetadataExt;
    Duration::new(facts.ctime().max(0) as u64, facts.ctime_nsec() as u32)
}

#[cfg(not(unix))]
fn changed(facts: &Metadata) -> Duration {
    since_1970(facts.modified())
}

impl File {
    fn new(path: PathBuf, within: PathBuf, sort: Sort, facts: &Metadata) -> Self {
        let changed = changed(facts);
        let numbers = [facts.len().into(), changed.as_nanos(), since_1970(facts.modified()).as_nanos()];
        let stamp =
            hash(&[within.as_os_str().as_encoded_bytes(), numbers.map(u128::to_le_bytes).as_flattened()]);
        Self { path, within, sort, stamp, changed }
    }

    /// The stamp to store with what is read from now on. A file that has only just changed may change again within the
    /// same tick of its clock, so it gets none, and is read again next time.
    pub(super) fn stamp_to_trust(&self) -> Hash {
        let has_fine_clock = self.changed.subsec_nanos() != 0;
        let tick = Duration::from_millis(if has_fine_clock { 20 } else { 2000 });
        if since_1970(Ok(SystemTime::now())).abs_diff(self.changed) > tick { self.stamp } else { NO_HASH }
    }
}

impl Listing {
    /// Of a folder with those inside it, or of one zip file.
    pub(super) fn of(collection: &Path) -> io::Result<Self> {
        let root = collection.canonicalize()?;
        let (mut files, faults) =
            if root.is_dir() { walk(&root)? } else { (vec![only_zip(&root)?], Vec::new()) };
        files.sort_unstable_by(|one, other| one.within.as_os_str().cmp(other.within.as_os_str()));
        let rule_files: Vec<File> = files.extract_if(.., |file| file.sort == Sort::Rule).collect();
        let stamps: Vec<u8> = rule_files.iter().flat_map(|file| file.stamp.to_le_bytes()).collect();
        Ok(Self { root, files, rule_files, rules: hash(&[&stamps]), faults })
    }

    pub(super) fn rule_folders(&self) -> Vec<&Path> {
        let mut folders: Vec<&Path> = self.rule_files.iter().filter_map(|file| file.path.parent()).collect();
        folders.dedup();
        folders
    }
}

fn only_zip(path: &Path) -> io::Result<File> {
    let (name, facts) = (path.file_name().unwrap_or_default(), path.metadata()?);
    if !facts.is_file() || Sort::of(&name.to_string_lossy()).is_some_and(|sort| sort != Sort::Zip) {
        return Err(io::Error::other("it is neither a folder nor a zip file"));
    }
    Ok(File::new(path.to_owned(), name.into(), Sort::Zip, &facts))
}

fn walk(root: &Path) -> io::Result<(Vec<File>, Vec<String>)> {
    let within = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let file_at = |entry: DirEntry| {
        let sort = Sort::of(&entry.file_name().to_string_lossy()).filter(|_| entry.file_type().is_file());
        let Some(sort) = sort else { return Ok(None) };
        let (facts, within) = (entry.metadata()?, within(entry.path()));
        Ok(Some(File::new(entry.into_path(), within, sort, &facts)))
    };
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_shown) {
        match entry.and_then(file_at) {
            Ok(file) => files.extend(file),
            Err(error) if error.depth() == 0 => return Err(error.into()),
            // A link that leads back up has nothing new, and is no fault.
            Err(error) => faults.extend(
                error
                    .path()
                    .zip(error.io_error())
                    .map(|(path, cause)| format!("{}: {cause}", within(path).display())),
            ),
        }
        if files.len() > MOST_FILES {
            return Err(io::Error::other("it holds more than the limit of 100,000 pattern files"));
        }
    }
    Ok((files, faults))
}
