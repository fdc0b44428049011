//! A checkpoint resumes with the very cells that were saved, or is refused.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use lifeworks::internal::{Checkpoint, CheckpointError};
use lifeworks::{BigUint, Control, Document, Halt, Reader, Universe};

const LAST: u32 = 1_000_000;

fn open(pattern: &str) -> Document {
    Reader::new().open(pattern).unwrap().into_document()
}

fn universe(document: &Document) -> Universe {
    let builder = Universe::builder(document.pattern().clone(), document.rule().clone());
    builder.generation(document.generation().clone()).build().unwrap()
}

fn resume(path: &Path, start: &Document) -> Result<(Checkpoint, Document), CheckpointError> {
    let mut resumed = start.clone();
    Checkpoint::resume(path, Duration::from_millis(10), &mut resumed, &LAST.into())
        .map(|found| (found, resumed))
}

/// Runs to a generation, and gives what should then be resumed.
fn saved(path: &Path, start: &Document, generation: u32) -> Document {
    let (mut checkpoint, resumed) = resume(path, start).unwrap();
    let mut running = universe(&resumed);
    assert_eq!(checkpoint.advance(&mut running, &generation.into(), &Control::new()).unwrap(), None);
    checkpoint.save(&running).unwrap();
    let mut plain = universe(start);
    plain.advance(generation).unwrap();
    start.clone().with_state(plain.pattern(), generation)
}

#[test]
fn no_flipped_bit_gives_other_cells() {
    let (folder, start) = (tempfile::tempdir().unwrap(), open("r-pentomino"));
    for name in ["kept.mc", "kept.mc.gz"] {
        let path = folder.path().join(name);
        let expected = saved(&path, &start, 21);
        assert_eq!(resume(&path, &start).unwrap().1, expected);
        let (whole, mut refusals) = (fs::read(&path).unwrap(), 0);
        for bit in 0..8 * whole.len() {
            let mut damaged = whole.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            fs::write(&path, damaged).unwrap();
            match resume(&path, &start) {
                Ok((_, resumed)) => assert_eq!(resumed, expected, "bit {bit} of {name}"),
                Err(_) => refusals += 1,
            }
        }
        assert!(refusals > 7 * whole.len(), "{name}");
    }
}

#[test]
fn other_line_ends_are_no_damage_and_a_later_version_is_named() {
    let (folder, start) = (tempfile::tempdir().unwrap(), open("glider"));
    let path = folder.path().join("kept.mc");
    let expected = saved(&path, &start, 7);
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace('\n', "\r\n") + "\r\n").unwrap();
    assert_eq!(resume(&path, &start).unwrap().1, expected);
    fs::write(&path, text.replace("checkpoint 2", "checkpoint 3")).unwrap();
    assert!(resume(&path, &start).err().unwrap().to_string().contains("later version"));
}

#[test]
fn a_released_checkpoint_resumes_and_is_then_saved_with_a_checksum() {
    let (folder, start) = (tempfile::tempdir().unwrap(), open("acorn"));
    let path = folder.path().join("kept.mc");
    fs::write(&path, include_bytes!("released/checkpoint.mc")).unwrap();
    assert!(resume(&path, &start).unwrap().0.resumption().unwrap().contains("generation 3,000"));
    let expected = saved(&path, &start, 5206);
    assert_eq!(resume(&path, &start).unwrap().1, expected);
    assert!(fs::read_to_string(&path).unwrap().contains("Lifeworks checkpoint 2 of fe2f10e9"));
}

#[test]
fn a_checkpoint_can_be_the_start_of_another_run() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.mc", "second.mc"].map(|name| folder.path().join(name));
    saved(&first, &open("glider"), 4);
    let start = open(first.to_str().unwrap()).with_state(open("acorn").pattern().clone(), 0u8);
    let expected = saved(&second, &start, 9);
    assert_eq!(resume(&second, &start).unwrap().1, expected);
    assert!(resume(&second, &open("glider")).is_err());
}

#[test]
fn the_callers_own_deadline_ends_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let start = Reader::new().rule("B34/S34:T64,64").open("soup:64x64").unwrap().into_document();
    let (mut checkpoint, _) = resume(&folder.path().join("kept.mc"), &start).unwrap();
    let control = Control::new().with_deadline(Instant::now() + Duration::from_millis(50));
    let halt = checkpoint.advance(&mut universe(&start), &BigUint::from(u64::MAX), &control);
    assert_eq!(halt.unwrap(), Some(Halt::Deadline));
}
