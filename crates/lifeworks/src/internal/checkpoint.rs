//! A run that can be resumed, from a macrocell file that it saves now and then.
//!
//! The last comment before the nodes is `Lifeworks checkpoint 2 of DIGEST`, where 2 is the version of this scheme. The
//! digest is the SHA-256 of the starting cells, rule and generation as macrocell, after its first line and with its
//! nodes in depth-first order. The last line is the comment `Lifeworks checksum SUM`, with the SHA-256 of all the lines
//! before it. Version 1 has no such line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use flate2::bufread::MultiGzDecoder;
use lifeworks_engine::{check, time_left};
use lifeworks_format::numbers::grouped;
use sha2::{Digest, Sha256};

use crate::saving::save_packed;
use crate::{BigUint, Control, Document, Format, Halt, Pattern, Reader, Universe, WriteError};

const MARK: &str = "Lifeworks checkpoint ";
const VERSION: &str = "2";
const CHECKSUM: &str = "#C Lifeworks checksum ";
const GZIP: [u8; 2] = [0x1f, 0x8b];
/// However often checkpoints are asked for, the run gets this many times as long as a save takes.
const RUN_TO_SAVE_RATIO: u32 = 10;
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);

/// The file of a run, and when it is next to be saved.
pub struct Checkpoint {
    path: PathBuf,
    /// The rule and the comments to save. It holds no cells.
    about: Document,
    interval: Duration,
    due: Instant,
    saved_generation: Option<BigUint>,
}

/// Why a run cannot be resumed from a file, or saved to it. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// The file at this path is damaged, or is not of this run.
    #[error("the checkpoint {} {}; delete it, or name another file", .0.display(), .1)]
    Refused(PathBuf, String),
    /// The file at this path cannot be written.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritten(PathBuf, WriteError),
}

fn digest_of(start: &Document) -> Result<String, WriteError> {
    let bare = Document::new(start.pattern().clone(), start.rule().clone())
        .with_state(start.pattern().clone(), start.generation().clone());
    let mut text = Vec::new();
    crate::write(&bare, &mut text, Format::Macrocell)?;
    // The first line names the program's version.
    Ok(format!("{:x}", Sha256::digest(depth_first(String::from_utf8_lossy(&text).lines().skip(1)))))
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

/// Hashes what passes through it.
struct Hashing<W>(W, Sha256);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Whether a file ends in its checksum. Its lines may have been given carriage returns.
fn is_intact(path: &Path) -> io::Result<bool> {
    let mut file = BufReader::new(File::open(path)?);
    let mut input: Box<dyn BufRead> = match file.fill_buf()?.starts_with(&GZIP) {
        true => Box::new(BufReader::new(MultiGzDecoder::new(file))),
        false => Box::new(file),
    };
    let (mut hash, mut line, mut is_sealed) = (Sha256::new(), Vec::new(), false);
    while input.read_until(b'\n', &mut line)? > 0 {
        let text = line.strip_suffix(b"\n").unwrap_or(&line);
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        is_sealed = match text.strip_prefix(CHECKSUM.as_bytes()) {
            Some(stated) => stated == format!("{:x}", hash.clone().finalize()).as_bytes(),
            None => is_sealed && text.is_empty(),
        };
        hash.update(text);
        hash.update(b"\n");
        line.clear();
    }
    Ok(is_sealed)
}

/// What a checkpoint of the start with this digest holds, or else what is wrong with it.
fn read(path: &Path, digest: &str) -> Result<Document, String> {
    const FOREIGN: &str = "is not from a run of this pattern and rule, though it can be opened as a pattern";
    let unreadable = |error: &dyn std::error::Error| format!("cannot be read ({error})");
    // Only its cells are wanted, so it need not find the rule's file again.
    let reading = Reader::new().rule("//256").open(path).map_err(|error| unreadable(&error))?;
    let mark = reading.document().comments().filter_map(|comment| comment.strip_prefix(MARK)).last();
    let (version, its_digest) = mark.and_then(|mark| mark.split_once(" of ")).ok_or(FOREIGN)?;
    let is_whole = match version {
        "1" => reading.document().comments().last().is_some_and(|last| last.starts_with(MARK)),
        VERSION => is_intact(path).map_err(|error| unreadable(&error))?,
        _ => return Err("is from a later version of Lifeworks, or is damaged".to_owned()),
    };
    if !is_whole || reading.notes().next().is_some() {
        return Err("is damaged".to_owned());
    }
    if its_digest == digest { Ok(reading.into_document()) } else { Err(FOREIGN.to_owned()) }
}

impl Checkpoint {
    /// For a run from `start` to generation `last`. If the file holds a moment of that run, moves `start` on to it.
    /// A file that is empty or missing is a run that has not begun.
    pub fn resume(
        path: &Path,
        interval: Duration,
        start: &mut Document,
        last: &BigUint,
    ) -> Result<Self, CheckpointError> {
        let digest = digest_of(start).map_err(|error| CheckpointError::Unwritten(path.to_owned(), error))?;
        let refusal = |cause| CheckpointError::Refused(path.to_owned(), cause);
        let mut saved_generation = None;
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            let saved = read(path, &digest).map_err(refusal)?;
            let generation = saved.generation();
            if generation > last || generation < start.generation() {
                return Err(refusal(format!("is at generation {}, outside this run", grouped(generation))));
            }
            *start = std::mem::take(start).with_state(saved.pattern().clone(), generation.clone());
            saved_generation = Some(generation.clone());
        }
        let about = start.clone().with_state(Pattern::default(), 0u8);
        Ok(Self {
            path: path.to_owned(),
            about: about.with_comment(&format!("{MARK}{VERSION} of {digest}")),
            interval,
            due: Instant::now() + interval,
            saved_generation,
        })
    }

    /// Before the run, what to tell the user if it does not start from its beginning.
    pub fn resumption(&self) -> Option<String> {
        let generation = grouped(self.saved_generation.as_ref()?);
        Some(format!("resuming from generation {generation} in {}", self.path.display()))
    }

    /// Advances to generation `target`, saving whenever that is due, and tells why if it stopped short.
    pub fn advance(
        &mut self,
        universe: &mut Universe,
        target: &BigUint,
        control: &Control,
    ) -> Result<Option<Halt>, CheckpointError> {
        loop {
            let pause = time_left(control).map_or(self.due, |left| self.due.min(Instant::now() + left));
            match universe.advance_with(target - universe.generation(), &control.clone().with_deadline(pause))
            {
                Err(Halt::Deadline) => self.save(universe)?,
                outcome => return Ok(outcome.err()),
            }
            if let Err(halt) = check(control) {
                return Ok(Some(halt));
            }
        }
    }

    /// Saves now, unless the file is at this generation already.
    pub fn save(&mut self, universe: &Universe) -> Result<(), CheckpointError> {
        let start = Instant::now();
        if self.saved_generation.as_ref() != Some(universe.generation()) {
            let document = self.about.clone().with_state(universe.pattern(), universe.generation().clone());
            let fill = |output: &mut dyn Write| {
                let mut hashing = Hashing(&mut *output, Sha256::new());
                crate::write(&document, &mut hashing, Format::Macrocell)?;
                let checksum = hashing.1.finalize();
                Ok(writeln!(output, "{CHECKSUM}{checksum:x}")?)
            };
            save_packed(&self.path, fill)
                .map_err(|error| CheckpointError::Unwritten(self.path.clone(), error))?;
            self.saved_generation = Some(universe.generation().clone());
        }
        self.due =
            Instant::now() + self.interval.max(start.elapsed() * RUN_TO_SAVE_RATIO).max(SHORTEST_INTERVAL);
        Ok(())
    }
}
