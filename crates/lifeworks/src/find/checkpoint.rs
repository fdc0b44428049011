//! The file from which a search resumes.
//!
//! It has three lines. The first is `Lifeworks search 1 of DIGEST`, where 1 is the version of this scheme and the digest
//! is the SHA-256 of the [`identity`]. The second is a [`State`] as JSON, and the third is the SHA-256 of the second. Each
//! save takes the old file's place whole, so a kill at any moment leaves one or the other.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::json;
use sha2::{Digest, Sha256};

use super::progress::News;
use super::running::State;
use super::{FindError, Finder};
use crate::save_with;

const MARK: &str = "Lifeworks search ";
const VERSION: &str = "1";
/// However often checkpoints are asked for, the search gets this many times as long as a save takes.
const SEARCH_TO_SAVE_RATIO: u32 = 10;

/// The file of a search, if it has one.
pub(super) struct Checkpoint(Option<File>);

struct File {
    path: PathBuf,
    digest: String,
    interval: Duration,
    /// When the last save began, and how long it took.
    last_save: Mutex<(Instant, Duration)>,
    has_failed: AtomicBool,
    listener: Arc<dyn Fn(News) + Send + Sync>,
}

fn sha256(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))
}

/// The request with its keys in order, and without the settings that are off, so that later versions can add more.
fn identity(finder: &Finder) -> String {
    let mut request = json!(finder.request);
    if let Some(settings) = request["settings"].as_object_mut() {
        settings.retain(|_, value| ![json!(null), json!(false), json!("none")].contains(value));
    }
    request.sort_all_objects();
    request.to_string()
}

impl File {
    /// What it holds, or else what is wrong with it. One that is missing or empty is a search that has not begun.
    fn read(&self) -> Result<State, String> {
        if !self.path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(State::Unbegun);
        }
        let bytes = std::fs::read(&self.path).map_err(|error| format!("cannot be read ({error})"))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.lines();
        let heading = lines.next().and_then(|line| line.strip_prefix(MARK)?.split_once(" of "));
        let (version, digest) = heading.ok_or("is not from a search")?;
        if version != VERSION {
            return Err("is from a later version of Lifeworks, or is damaged".to_owned());
        }
        let state = lines.next().filter(|state| lines.next() == Some(&sha256(state))).ok_or("is damaged")?;
        if digest != self.digest {
            return Err("is from another search".to_owned());
        }
        serde_json::from_str(state).map_err(|_| "is from another version of Lifeworks".to_owned())
    }

    fn write(&self, state: &State) -> io::Result<()> {
        let state = serde_json::to_string(state)?;
        let text = format!("{MARK}{VERSION} of {}\n{state}\n{}\n", self.digest, sha256(&state));
        save_with(&self.path, |file| file.write_all(text.as_bytes()))
    }
}

impl Checkpoint {
    /// Reads the file, and makes sure that it can be written.
    pub(super) fn open(finder: &Finder) -> Result<(Self, State), FindError> {
        let Some((path, interval)) = finder.checkpoint.clone() else {
            return Ok((Self(None), State::Unbegun));
        };
        let file = File {
            path,
            digest: sha256(&identity(finder)),
            interval,
            last_save: Mutex::new((Instant::now(), Duration::ZERO)),
            has_failed: AtomicBool::new(false),
            listener: finder.listener.clone(),
        };
        let name = file.path.display();
        let state = file.read().map_err(|cause| {
            FindError::Unsuitable(format!("the checkpoint {name} {cause}; delete it, or name another file"))
        })?;
        if !matches!(state, State::Finished(_)) {
            file.write(&state).map_err(|error| FindError::Unwritten(file.path.clone(), error))?;
        }
        match state {
            State::Unbegun => {}
            State::Finished(_) => (file.listener)(News::Note(format!("the search in {name} had finished"))),
            _ => (file.listener)(News::Note(format!("resuming from {name}"))),
        }
        Ok((Self(Some(file)), state))
    }

    /// The first of the saves that fail in a row is told of, and the search goes on: its answer is worth more than the file.
    pub(super) fn save(&self, state: impl FnOnce() -> State) {
        let (Some(file), start) = (&self.0, Instant::now()) else { return };
        let written = file.write(&state());
        let had_failed = file.has_failed.swap(written.is_err(), Relaxed);
        if let (Err(error), false) = (written, had_failed) {
            (file.listener)(News::Note(FindError::Unwritten(file.path.clone(), error).to_string()));
        }
        *file.last_save.lock().unwrap_or_else(PoisonError::into_inner) = (start, start.elapsed());
    }

    pub(super) fn save_if_due(&self, state: impl FnOnce() -> State) {
        let Some(file) = &self.0 else { return };
        let (start, took) = *file.last_save.lock().unwrap_or_else(PoisonError::into_inner);
        // The solvers keep to the interval themselves, and may come a moment early by this clock.
        if start.elapsed() >= (file.interval - file.interval / 10).max(took * SEARCH_TO_SAVE_RATIO) {
            self.save(state);
        }
    }
}
