//! `--checkpoint`: a macrocell file that a killed run resumes from.
//!
//! Its last comment is `Lifeworks checkpoint 1 of DIGEST`, where 1 is the version of this scheme and the
//! digest is the SHA-256 of the starting cells, rule and generation as macrocell, after its first line.

use std::path::Path;
use std::time::{Duration, Instant};

use lifeworks::{BigUint, Document, Format, Reader};
use sha2::{Digest, Sha256};

use super::Job;
use crate::failure::{Failure, note};
use crate::numbers::grouped;
use crate::output::{Destination, FormatName};

/// However often checkpoints are asked for, the run gets this many times as long as a save takes.
const RUN_TO_SAVE_RATIO: u32 = 10;

pub struct Checkpoint {
    destination: Destination,
    comment: String,
    interval: Duration,
    due: Instant,
    saved_generation: Option<BigUint>,
}

fn comment_for(start: &Document) -> Result<String, Failure> {
    let bare = Document::new(start.pattern().clone(), start.rule().clone())
        .with_state(start.pattern().clone(), start.generation().clone());
    let mut text = Vec::new();
    lifeworks::write(&bare, &mut text, Format::Macrocell)
        .map_err(|error| Failure::Limit(error.to_string()))?;
    // The first line names the program's version.
    let digest = Sha256::digest(text.splitn(2, |&byte| byte == b'\n').last().unwrap_or_default());
    Ok(format!("Lifeworks checkpoint 1 of {digest:x}"))
}

impl Checkpoint {
    /// If the file holds a later generation of `start`, moves `start` on to that.
    pub fn resume(
        path: &Path,
        interval: Duration,
        start: &mut Document,
        last: &BigUint,
    ) -> Result<Self, Failure> {
        let (destination, comment) = (Destination::new(path, Some(FormatName::Mc))?, comment_for(start)?);
        let refuse = |why: &str| {
            Err(Failure::Input(format!(
                "the checkpoint {} {why}; delete it, or name another file",
                path.display()
            )))
        };
        if destination.path().is_none() {
            return Err(Failure::Input("a checkpoint must be a file".to_owned()));
        }
        let mut saved_generation = None;
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            // Only its cells are wanted, so it need not find the rule's file again.
            let saved = Reader::new().rule("//256").open(path)?.into_document();
            if saved.comments().last() != Some(&comment) {
                return refuse("is not from a run of this pattern and rule");
            }
            if saved.generation() > last || saved.generation() < start.generation() {
                return refuse(&format!(
                    "is at generation {}, outside this run",
                    grouped(saved.generation())
                ));
            }
            note(&format!("resuming from generation {} in {}", grouped(saved.generation()), path.display()));
            *start = std::mem::take(start).with_state(saved.pattern().clone(), saved.generation().clone());
            saved_generation = Some(saved.generation().clone());
        }
        Ok(Self { destination, comment, interval, due: Instant::now() + interval, saved_generation })
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    pub fn save(&mut self, job: &Job) -> Result<(), Failure> {
        let start = Instant::now();
        if self.saved_generation.as_ref() != Some(job.universe.generation()) {
            self.destination.save(&job.document().with_comment(&self.comment))?;
            self.saved_generation = Some(job.universe.generation().clone());
        }
        self.due = Instant::now()
            + self.interval.max(start.elapsed() * RUN_TO_SAVE_RATIO).max(Duration::from_millis(10));
        Ok(())
    }
}
