//! `--checkpoint`: a macrocell file that a killed run resumes from.
//!
//! Its last comment is `Lifeworks checkpoint 1 of DIGEST`, where 1 is the version of this scheme and the
//! digest is the SHA-256 of the starting cells, rule and generation as macrocell, after its first line and
//! with its nodes in depth-first order.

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
    let digest = Sha256::digest(depth_first(String::from_utf8_lossy(&text).lines().skip(1)));
    Ok(format!("Lifeworks checkpoint 1 of {digest:x}"))
}

/// Macrocell lines with each node just after the last of its children, whatever order they were written in.
fn depth_first<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let (header, nodes): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.starts_with('#'));
    let mut text: String = header.iter().flat_map(|line| [line, "\n"]).collect();
    // By old number, the new one. The empty node is 0 in both.
    let (mut numbers, mut written) = (vec![0; nodes.len() + 1], 0);
    let mut waiting: Vec<usize> = Some(nodes.len()).into_iter().filter(|&root| root > 0).collect();
    while let Some(&node) = waiting.last() {
        let mut fields = nodes[node - 1].split(' ');
        let level = fields.next().unwrap_or_default();
        // A picture has no further fields, and those of level 1 are states.
        let children: Vec<usize> =
            fields.filter(|_| level != "1").filter_map(|field| field.parse().ok()).collect();
        if let Some(&unwritten) = children.iter().find(|&&child| child != 0 && numbers[child] == 0) {
            waiting.push(unwritten);
            continue;
        }
        text += if children.is_empty() { nodes[node - 1] } else { level };
        text.extend(children.iter().map(|&child| format!(" {}", numbers[child])).chain(["\n".to_owned()]));
        written += 1;
        numbers[node] = written;
        waiting.pop();
    }
    text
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
            let reading = match Reader::new().rule("//256").open(path) {
                Ok(reading) => reading,
                Err(error) => return refuse(&format!("cannot be read ({error})")),
            };
            let saved = reading.document();
            if saved.comments().last() != Some(&comment) {
                return refuse("is not from a run of this pattern and rule");
            }
            if reading.notes().next().is_some() {
                return refuse("is damaged");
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
