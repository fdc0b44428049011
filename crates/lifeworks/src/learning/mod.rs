//! Learning names from folders and zip files of patterns.
//!
//! A name is of use only with a record of what its pattern becomes, which takes up to half a second to make. So the
//! records of each folder are kept in an index, in the user's cache, and each run only checks that index:
//!
//! | Module | Job |
//! |---|---|
//! | `listing` | Finds the files, and takes a stamp of each from its path, size and times, without opening it |
//! | `index` | Stores what was learnt under those stamps, and under a digest of each pattern's bytes |
//! | `patterns` | Opens the files whose stamps are not in the index, and takes the patterns out of zip files |
//! | `naming` | Chooses a pattern's name |
//!
//! A pattern whose digest is known, as after a copy or in a changed zip file, is not run again. The index is replaced
//! whole, and now and then along the way. So runs need no lock, and one that is killed loses little.

mod index;
mod listing;
mod naming;
mod patterns;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lifeworks_analysis::Names;
use lifeworks_engine::{Control, Resources, ThreadPool, threads_for_soups};
use lifeworks_format::numbers::{counted, grouped};

use self::index::{Hash, Index, Line, NO_HASH};
use self::listing::{File, Listing};
use self::patterns::{Pattern, Recorded};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
const FAULTS_LISTED: usize = 10;

/// Takes names from the pattern files in folders and zip files.
pub struct NameLearner<'a> {
    /// Where the indexes are kept. The default is `lifeworks/names` in the user's cache folder.
    pub index_folder: Option<PathBuf>,
    /// The threads for patterns that are not indexed yet.
    pub resources: Resources,
    /// Is given the patterns that are done, and all that there are to do, in each folder whose index is behind.
    pub progress: &'a (dyn Fn(u64, u64) + Sync),
}

/// The names, and what there is to say of the files.
pub struct Learnt {
    /// Those of earlier folders are the chief ones.
    pub names: Names,
    /// Show them to the user.
    pub notes: Vec<String>,
}

/// Why there are no names.
#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    /// The folder or zip file itself cannot be read.
    #[error("cannot take names from {path}: {1}", path = .0.display())]
    Unreadable(PathBuf, io::Error),
    /// [`Control::cancel`] was called. What had been learnt is in the index.
    #[error("interrupted")]
    Cancelled,
}

/// An index on its way to being up to date.
struct Update<'a> {
    old: &'a [Line],
    /// For each file of the listing, in the order of its patterns. `None` is one that is still to do.
    lines: Vec<Vec<Option<Line>>>,
    /// Why each pattern was skipped, after its path.
    faults: Vec<String>,
    done: u64,
    saved: Instant,
}

impl Default for NameLearner<'_> {
    fn default() -> Self {
        Self { index_folder: None, resources: Resources::new(), progress: &|_, _| () }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NameLearner<'_> {
    /// Brings the index of each folder or zip file up to date, and gives all their names.
    pub fn learn(&self, collections: &[PathBuf], control: &Control) -> Result<Learnt, LearnError> {
        let list =
            |path: &PathBuf| Listing::of(path).map_err(|error| LearnError::Unreadable(path.clone(), error));
        let listings = collections.iter().map(list).collect::<Result<Vec<_>, _>>()?;
        let (mut all, mut notes) = (Vec::new(), Vec::new());
        for (path, listing) in collections.iter().zip(&listings) {
            let mut lines = self.up_to_date(path, listing, control, &mut notes)?;
            lines.retain(|line| !line.record.is_empty());
            // A name that a file states is better than that of a file.
            lines.sort_by_key(|line| !line.is_stated);
            if lines.is_empty() {
                notes.push(format!("{} holds no pattern to take a name from", path.display()));
            }
            all.append(&mut lines);
        }
        Ok(Learnt { names: Names::from_records(all.iter().map(|line| &*line.record)), notes })
    }

    fn up_to_date(
        &self,
        path: &Path,
        listing: &Listing,
        control: &Control,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Line>, LearnError> {
        let index = Index::of(&listing.root, self.index_folder.clone());
        let old = index.load().unwrap_or_else(|fault| {
            notes.push(format!("the index of {} is made again, since {fault}", path.display()));
            Vec::new()
        });
        let stored = old.len();
        let mut by_stamp = HashMap::<Hash, Vec<&Line>>::with_capacity(stored);
        old.iter().for_each(|line| by_stamp.entry(line.stamp).or_default().push(line));
        let current = |file: &File| {
            let lines =
                by_stamp.get(&file.stamp).filter(|lines| lines.iter().all(|line| line.holds(listing.rules)));
            lines.into_iter().flatten().map(|&line| Some(line.clone())).collect()
        };
        let lines: Vec<Vec<Option<Line>>> = listing.files.iter().map(current).collect();
        let has_changed = lines.iter().any(Vec::is_empty) || lines.iter().flatten().count() != stored;
        if has_changed && !listing.root.is_dir() {
            patterns::open_zip(&listing.root)
                .map_err(|error| LearnError::Unreadable(path.to_owned(), error))?;
        }
        let mut update =
            Update { old: &old, lines, faults: listing.faults.clone(), done: 0, saved: Instant::now() };
        if has_changed {
            update = self.run(update, listing, &index, control);
            let lines = update.lines_to_store();
            if lines != old
                && let Err(error) = index.save(&lines)
            {
                notes.push(format!(
                    "the index of {} cannot be kept, so each run makes it again: {error}",
                    path.display()
                ));
            }
        }
        if control.is_cancelled() {
            return Err(LearnError::Cancelled);
        }
        notes.extend(skipped(path, update.faults));
        Ok(update.lines.into_iter().flatten().flatten().collect())
    }

    /// Learns from the files that have no lines yet.
    fn run<'a>(
        &self,
        mut update: Update<'a>,
        listing: &Listing,
        index: &Index,
        control: &Control,
    ) -> Update<'a> {
        let mut total = 0;
        let mut stale = Vec::new();
        for (number, (file, lines)) in listing.files.iter().zip(&mut update.lines).enumerate() {
            if lines.is_empty() {
                lines.resize(patterns::count_in(file), None);
                total += lines.len() as u64;
                stale.push((number, file));
            }
        }
        if stale.is_empty() {
            return update;
        }
        let by_digest: HashMap<Hash, &Line> = update
            .old
            .iter()
            .filter(|line| line.holds(listing.rules))
            .map(|line| (line.digest, line))
            .collect();
        let rule_folders = listing.rule_folders();
        let queue = Mutex::new(stale.into_iter().flat_map(|(number, file)| {
            patterns::of(file, &rule_folders)
                .enumerate()
                .map(move |(place, pattern)| (number, place, pattern))
        }));
        let (take, update) = (|| locked(&queue).next(), Mutex::new(update));
        (self.progress)(0, total);
        ThreadPool::new(threads_for_soups(self.resources).min(total as usize)).on_each_thread(|| {
            while let Some((number, place, pattern)) = take() {
                let (line, fault) = match by_digest.get(&pattern.digest) {
                    Some(&known) if pattern.digest != NO_HASH => {
                        (Line { stamp: pattern.stamp, ..known.clone() }, None)
                    }
                    _ => line_for(&pattern, listing.rules, control),
                };
                if control.is_cancelled() {
                    return;
                }
                let mut update = locked(&update);
                update.faults.extend(fault);
                update.put(number, place, line);
                (self.progress)(update.done.min(total), total);
                if update.saved.elapsed() >= BETWEEN_SAVES {
                    // The last save tells of any failure.
                    _ = index.save(&update.lines_to_store());
                    update.saved = Instant::now();
                }
            }
        });
        update.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What is to be stored of a pattern, and why if that is nothing.
fn line_for(pattern: &Pattern, rules: Hash, control: &Control) -> (Line, Option<String>) {
    let skipped = Line {
        stamp: pattern.stamp,
        digest: pattern.digest,
        rules,
        is_stated: false,
        record: Arc::default(),
    };
    match pattern.record(control) {
        Ok(Recorded { record, is_stated, is_life }) => (
            Line {
                record: record.into(),
                is_stated,
                rules: if is_life { NO_HASH } else { rules },
                ..skipped
            },
            None,
        ),
        Err(fault) => (skipped, Some(format!("{}: {fault}", pattern.path))),
    }
}

fn skipped(collection: &Path, mut faults: Vec<String>) -> Option<String> {
    faults.sort();
    let count = Some(faults.len()).filter(|&count| count > 0)?;
    faults.truncate(FAULTS_LISTED);
    faults.extend((count > FAULTS_LISTED).then(|| format!("and {} more", grouped(count - FAULTS_LISTED))));
    Some(format!(
        "skipped {} in {}:\n  {}",
        counted(count, "file"),
        collection.display(),
        faults.join("\n  ")
    ))
}

impl Update<'_> {
    fn put(&mut self, file: usize, place: usize, line: Line) {
        let lines = &mut self.lines[file];
        // A zip file may have grown since its patterns were counted.
        lines.resize(lines.len().max(place + 1), None);
        lines[place] = Some(line);
        self.done += 1;
    }

    /// A file's stamp is stored only once all its patterns are.
    fn lines_to_store(&self) -> Vec<Line> {
        let is_finished = self.lines.iter().flatten().all(Option::is_some);
        // Only a run that finishes tells of what it skipped, so until then that is left to do.
        let is_stored = |line: &&Line| is_finished || !line.record.is_empty();
        let unstamped = |line: &Line| Line { stamp: NO_HASH, ..line.clone() };
        let mut stored = Vec::new();
        for lines in &self.lines {
            let done = lines.iter().flatten().filter(is_stored);
            let is_whole = done.clone().filter(|line| line.stamp != NO_HASH).count() == lines.len();
            stored.extend(done.map(|line| if is_whole { line.clone() } else { unstamped(line) }));
        }
        if !is_finished {
            // The patterns that are still to do may turn out to be among these.
            let known: HashSet<Hash> = stored.iter().map(|line| line.digest).collect();
            stored.extend(self.old.iter().filter(|line| !known.contains(&line.digest)).map(unstamped));
        }
        stored
    }
}
