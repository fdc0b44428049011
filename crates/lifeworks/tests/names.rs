//! Names from folders and zip files, and their index.

#![cfg(feature = "fs")]

use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use lifeworks::internal::names::{LearnError, Learnt, NameLearner, with_names};
use lifeworks::{Control, Identifier, Reader, Resources};
use tempfile::TempDir;

/// Under it nothing changes, so that any cells are a still life with no name.
const FROZEN: &str = "B/S012345678";

struct Shelf(TempDir);

/// A row of cells, as a file.
fn row(length: u32, comments: &str) -> String {
    format!("{comments}\nx = {length}, y = 1, rule = {FROZEN}\n{length}o!\n")
}

fn name_of(learnt: &Learnt, file: &str) -> Option<String> {
    let document = Reader::new().read(file.as_bytes()).unwrap().into_document();
    with_names(Identifier::new(), learnt.names.clone()).identify(&document).unwrap().name
}

/// The names of the rows of 1 to 4 cells, with `-` for none.
fn rows(learnt: &Learnt) -> String {
    [1, 2, 3, 4].map(|length| name_of(learnt, &row(length, "")).unwrap_or("-".to_owned())).join(", ")
}

impl Shelf {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn put_zip(&self, name: &str, files: &[(&str, String)]) {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, text) in files {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        self.put(name, zip.finish().unwrap().into_inner());
    }

    fn learn_with(
        &self,
        name: &str,
        control: &Control,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<Learnt, LearnError> {
        let resources = Resources::new().threads(NonZeroUsize::MIN);
        NameLearner { index_folder: Some(self.path("cache")), resources, progress }
            .learn(&[self.path(name)], control)
    }

    fn learn(&self, name: &str) -> Learnt {
        self.learn_with(name, &Control::new(), &|_, _| ()).unwrap()
    }

    fn index(&self) -> PathBuf {
        let [index] = &files_in(&self.path("cache"))[..] else { panic!("there should be one index") };
        index.clone()
    }

    /// A file that has only just been written is read again, so this waits until nothing is.
    fn learn_until_no_file_is_read(&self, name: &str) -> Learnt {
        for _ in 0..500 {
            let to_do = AtomicU64::new(0);
            let learnt =
                self.learn_with(name, &Control::new(), &|_, total| to_do.store(total, Ordering::Relaxed));
            if to_do.into_inner() == 0 {
                return learnt.unwrap();
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("the index is never up to date");
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_name_is_the_one_stated_or_spelled_out_or_else_the_files() {
    let shelf = Shelf::new();
    shelf.put("mine/a.rle", row(1, ""));
    shelf.put("mine/deep/er/z.RLE", row(1, "#N One"));
    shelf.put("mine/twosrow.rle", row(2, "#N twosrow.rle\n#C https://conwaylife.com/wiki/Two%27s_row"));
    shelf.put("mine/3p1.1.rle", row(3, "#N 3p1.1.rle\n#C https://conwaylife.com/wiki/Rows"));
    shelf.put("mine/.hidden/four.rle", row(4, ""));
    shelf.put("mine/four.bak", row(4, ""));
    let learnt = shelf.learn("mine");
    assert_eq!((rows(&learnt).as_str(), learnt.notes.len()), ("One, Two's row, 3p1.1, -", 0));
}

#[test]
fn the_index_follows_the_files_and_leaves_their_folder_alone() {
    let shelf = Shelf::new();
    shelf.put("mine/a.rle", row(1, "#N A"));
    shelf.put("mine/b.rle", row(2, ""));
    assert_eq!(rows(&shelf.learn_until_no_file_is_read("mine")), "A, b, -, -");

    // As long as before, and with its old date.
    let written = fs::metadata(shelf.path("mine/a.rle")).unwrap().modified().unwrap();
    shelf.put("mine/a.rle", row(3, "#N C"));
    if cfg!(unix) {
        fs::File::options()
            .write(true)
            .open(shelf.path("mine/a.rle"))
            .unwrap()
            .set_modified(written)
            .unwrap();
    }
    fs::rename(shelf.path("mine/b.rle"), shelf.path("mine/two.rle")).unwrap();
    shelf.put("mine/d.rle", row(4, ""));
    assert_eq!(rows(&shelf.learn("mine")), "-, two, C, d");
    fs::remove_file(shelf.path("mine/d.rle")).unwrap();
    assert_eq!(rows(&shelf.learn_until_no_file_is_read("mine")), "-, two, C, -");
    assert_eq!(fs::read_to_string(shelf.index()).unwrap().lines().count(), 2 + 2);
    assert_eq!(files_in(&shelf.path("mine")).len(), 2);
}

#[test]
fn a_zip_file_is_a_folder_by_itself_or_inside_one() {
    let shelf = Shelf::new();
    let mut files =
        vec![("x/a.rle", row(1, "")), ("x/b.rle", row(2, "")), ("__MACOSX/x/._a.rle", "\0".to_owned())];
    shelf.put_zip("mine/all.zip", &files);
    for collection in ["mine", "mine/all.zip"] {
        let learnt = shelf.learn_until_no_file_is_read(collection);
        assert_eq!(rows(&learnt), "a, b, -, -");
    }
    files[1] = ("c.rle", row(3, ""));
    shelf.put_zip("mine/all.zip", &files);
    assert_eq!(rows(&shelf.learn("mine/all.zip")), "a, -, c, -");

    shelf.put("mine/all.zip", "PK\x03\x04 and no more");
    assert!(shelf.learn("mine").notes[0].contains("all.zip: the zip file cannot be read"));
    shelf.put("a.rle", row(1, ""));
    for (collection, cause) in [("mine/all.zip", "cannot be read"), ("a.rle", "neither"), ("none", "none: ")]
    {
        let error = shelf.learn_with(collection, &Control::new(), &|_, _| ()).err().unwrap().to_string();
        assert!(error.starts_with("cannot take names from") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_noted_and_tried_again_when_its_rule_arrives() {
    const RULE: &str = "@RULE Stays\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    let (shelf, pattern) = (Shelf::new(), "x = 2, y = 1, rule = Stays\nAB!\n");
    shelf.put("mine/Patterns/pair.rle", pattern);
    shelf.put("mine/good.rle", row(1, ""));
    shelf.put("mine/empty.rle", "x = 0, y = 0\n!");
    let learnt = shelf.learn("mine");
    let [note] = &learnt.notes[..] else { panic!("{:?}", learnt.notes) };
    assert!(note.starts_with("skipped 2 files") && note.contains("empty.rle: it has no cells"), "{note}");
    assert!(note.contains("pair.rle: line 1: unknown rule") && !note.contains("--"), "{note}");
    assert!(shelf.learn_until_no_file_is_read("mine").notes.is_empty());

    shelf.put("mine/Rules/Stays.rule", RULE);
    shelf.put_zip("both.zip", &[("pair.rle", pattern.to_owned()), ("r/Stays.rule", RULE.to_owned())]);
    for collection in ["mine", "both.zip"] {
        assert_eq!(name_of(&shelf.learn(collection), &format!("{pattern}{RULE}")).as_deref(), Some("pair"));
    }
}

#[test]
fn an_index_that_is_damaged_or_of_another_version_is_made_again() {
    let shelf = Shelf::new();
    shelf.put("mine/a.rle", row(1, "#N Alpha"));
    shelf.learn_until_no_file_is_read("mine");
    let good = fs::read_to_string(shelf.index()).unwrap();
    assert!(good.starts_with("Lifeworks name index 1."));
    let cases = [
        (good.replace("Alpha", "Omega").into_bytes(), "damaged"),
        (good.as_bytes()[..good.len() - 5].to_vec(), "damaged"),
        (vec![0xff; 100], "damaged"),
        (Vec::new(), "damaged"),
        (good.replace("index 1.", "index 99.").into_bytes(), "another version"),
    ];
    for (bytes, cause) in cases {
        fs::write(shelf.index(), bytes).unwrap();
        let learnt = shelf.learn("mine");
        assert!(rows(&learnt) == "Alpha, -, -, -" && learnt.notes[0].contains(cause), "{:?}", learnt.notes);
        assert_eq!(fs::read_to_string(shelf.index()).unwrap(), good);
    }
}

#[test]
fn without_a_place_for_the_index_there_are_still_names() {
    let shelf = Shelf::new();
    shelf.put("mine/a.rle", row(1, ""));
    shelf.put("cache", "a file, where the folder should be");
    let learnt = shelf.learn("mine");
    assert!(
        rows(&learnt) == "a, -, -, -" && learnt.notes[0].contains("cannot be kept"),
        "{:?}",
        learnt.notes
    );
}

#[test]
fn an_interrupted_run_is_carried_on_also_in_a_zip_file() {
    let shelf = Shelf::new();
    let files = [("a.rle", 1), ("b.rle", 2), ("c.rle", 3), ("d.rle", 4)]
        .map(|(name, length)| (name, row(length, "")));
    shelf.put_zip("all.zip", &files);
    let control = Control::new();
    let stop_halfway = |done, total| {
        if 2 * done == total {
            control.cancel();
        }
    };
    assert!(matches!(shelf.learn_with("all.zip", &control, &stop_halfway), Err(LearnError::Cancelled)));
    assert_eq!(fs::read_to_string(shelf.index()).unwrap().lines().count(), 2 + 2);
    assert_eq!(rows(&shelf.learn("all.zip")), "a, b, c, d");
}

#[test]
fn runs_at_the_same_time_all_get_every_name() {
    let shelf = Shelf::new();
    (1..=20).for_each(|length| shelf.put(&format!("mine/{length}.rle"), row(length, "")));
    std::thread::scope(|scope| {
        for run in [(); 4].map(|()| scope.spawn(|| shelf.learn("mine"))) {
            let learnt = run.join().unwrap();
            assert_eq!((learnt.names.len(), learnt.notes), (20, Vec::new()));
        }
    });
    assert_eq!(rows(&shelf.learn_until_no_file_is_read("mine")), "1, 2, 3, 4");
    assert_eq!(files_in(&shelf.path("cache")).len(), 1);
}
