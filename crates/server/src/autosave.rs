//! Keeping the open tabs on disk, and offering those of earlier runs.
//!
//! Each run of the editor has a folder with a file for each tab, and holds a lock on a file there. The
//! system frees the lock however the run ends, so a folder that can be locked is earlier work.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lifeworks_editor::{Autosaver, Editor, Refusal, Reply, Storage, Stored};

use crate::guard::is_random_name;

const LOCK: &str = "lock";

/// A run's folder, while it is locked.
struct Held {
    folder: PathBuf,
    _lock: File,
}

impl Held {
    fn take(folder: &Path) -> io::Result<Self> {
        let lock = File::options().append(true).create(true).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder: folder.to_owned(), _lock: lock })
    }

    /// In the order of the tabs' numbers.
    fn files(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
        files.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        files
    }

    /// Gives the folder back if it still holds work.
    fn remove_if_empty(self) -> Option<Self> {
        if !self.files().is_empty() {
            return Some(self);
        }
        let folder = self.folder.clone();
        drop(self);
        // A save that was killed leaves its temporary file. Whatever else is there is not ours to remove.
        let is_ours = |name: &str| name == LOCK || name.starts_with(".lifeworks-");
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_ours))
            .for_each(|entry| _ = fs::remove_file(entry.path()));
        _ = fs::remove_dir(folder);
        None
    }
}

/// This run's folder, which is made when there is first something to save.
struct OwnFolder {
    folder: PathBuf,
    held: Option<Held>,
}

impl OwnFolder {
    fn path(&self, tab: u64) -> PathBuf {
        self.folder.join(format!("{tab}.json"))
    }
}

impl Storage for OwnFolder {
    fn write(&mut self, tab: u64, content: &[u8]) -> Result<(), Refusal> {
        if self.held.is_none() || !self.folder.is_dir() {
            let mut builder = fs::DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(&self.folder)?;
            self.held = Some(Held::take(&self.folder)?);
        }
        Ok(lifeworks::save_with(self.path(tab), |file| file.write_all(content))?)
    }

    fn remove(&mut self, tab: u64) {
        _ = fs::remove_file(self.path(tab));
    }
}

/// The folders of this run and of earlier ones.
pub(crate) struct AutosaveFolders {
    folder: PathBuf,
    saver: Autosaver<OwnFolder>,
    earlier: Mutex<Vec<Held>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read(path: &Path) -> Result<Stored, Refusal> {
    Stored::parse(&fs::read(path)?)
}

impl AutosaveFolders {
    /// Earlier runs are looked for beside this run's folder.
    pub(crate) fn new(folder: PathBuf) -> Self {
        let beside =
            folder.parent().and_then(|parent| fs::read_dir(parent).ok()).into_iter().flatten().flatten();
        // The user may have named a folder that holds other things too.
        let is_run =
            |path: &PathBuf| path.file_name().and_then(|name| name.to_str()).is_some_and(is_random_name);
        let runs = beside.map(|entry| entry.path()).filter(is_run);
        let earlier = runs.filter_map(|run| Held::take(&run).ok()?.remove_if_empty()).collect();
        let saver = Autosaver::new(OwnFolder { folder: folder.clone(), held: None });
        Self { folder, saver, earlier: Mutex::new(earlier) }
    }

    pub(crate) fn trouble(&self) -> Option<String> {
        self.saver.trouble().map(|cause| format!("cannot autosave in {}: {cause}", self.folder.display()))
    }

    pub(crate) fn save_due(&self, editor: &Editor) {
        self.saver.save_due(editor);
    }

    /// Saves for the last time, and tells how many tabs are kept.
    pub(crate) fn finish(&self, editor: &Editor) -> Result<usize, String> {
        self.saver.save_all(editor);
        let held = self.saver.with_storage(|own| own.held.take());
        let kept = held.and_then(Held::remove_if_empty).map_or(0, |held| held.files().len());
        self.trouble().map_or(Ok(kept), Err)
    }

    pub(crate) fn earlier_titles(&self) -> Vec<String> {
        let title = |path: PathBuf| {
            read(&path).map_or_else(|_| "Unreadable".to_owned(), |stored| stored.title().to_owned())
        };
        locked(&self.earlier).iter().flat_map(Held::files).map(title).collect()
    }

    /// An old file goes only once its tab is saved anew. One that cannot be opened stays, and is named.
    pub(crate) fn restore(&self, editor: &Editor, from: u64) -> Reply {
        let (mut earlier, mut reply, mut opened) = (locked(&self.earlier), Reply::default(), Vec::new());
        for path in earlier.iter().flat_map(Held::files) {
            match read(&path).and_then(|stored| editor.restore(stored, from)) {
                Ok(restored) => {
                    reply.tab = restored.tab;
                    opened.push(path);
                }
                Err(cause) => {
                    reply.notes.push(format!("Cannot restore {}, which is kept: {cause}", path.display()))
                }
            }
        }
        self.saver.save_all(editor);
        opened.iter().filter(|_| self.trouble().is_none()).for_each(|path| _ = fs::remove_file(path));
        earlier.drain(..).for_each(|held| drop(held.remove_if_empty()));
        reply
    }

    pub(crate) fn discard(&self) -> Result<(), Refusal> {
        for held in locked(&self.earlier).drain(..) {
            held.files().iter().try_for_each(fs::remove_file)?;
            held.remove_if_empty();
        }
        Ok(())
    }
}
