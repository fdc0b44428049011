//! `split`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use lifeworks::internal::chores::{Found, derived, objects};
use lifeworks::internal::numbers::bounds_json;
use lifeworks::{Document, Format};
use serde_json::{Value, json};

use super::Subject;
use super::result::ResultFile;
use crate::failure::Failure;
use crate::input::Input;
use crate::layout::columns;
use crate::numbers::{counted, grouped};
use crate::output::{cannot_write, unwritten};
use crate::progress::spinner;
use crate::{help, interrupt, numbers};

/// The most characters of an apgcode that are shown, or put in a file's name.
const LONGEST_CODE: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Save each object as RLE in this folder, which is made if need be and must be empty
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    into: Option<PathBuf>,
    /// Give the Nth object as a pattern, in place of the list
    #[arg(long, value_name = "N", value_parser = numbers::count::<NonZeroUsize>, conflicts_with_all = ["into", "json"])]
    object: Option<NonZeroUsize>,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    file: ResultFile,
    #[command(flatten)]
    input: Input,
}

fn label(object: &Found) -> &str {
    let code = object.apgcode.as_deref().filter(|code| code.len() <= LONGEST_CODE);
    object.name.as_deref().or(code).unwrap_or(&object.kind)
}

fn table(objects: &[Found]) -> String {
    let row = |(number, object): (usize, &Found)| {
        let bounds = object.cells.bounds().expect("an object has cells");
        let sides = [
            bounds.left().to_string(),
            bounds.top().to_string(),
            bounds.width().to_string(),
            bounds.height().to_string(),
        ];
        [vec![number.to_string(), label(object).to_owned(), grouped(object.cells.population())], sides.into()]
            .concat()
    };
    let headings = ["N", "Object", "Cells", "Left", "Top", "Width", "Height"].map(str::to_owned).to_vec();
    columns(&[headings].into_iter().chain((1..).zip(objects).map(row)).collect::<Vec<_>>(), |column| {
        column != 1
    })
}

fn object_json(object: &Found) -> Value {
    json!({
        "kind": object.kind,
        "name": object.name,
        "apgcode": object.apgcode,
        "population": object.cells.population().to_string(),
        "bounds": object.cells.bounds().as_ref().map(bounds_json),
    })
}

/// Files that are there already would be overwritten, or taken for objects.
fn make_empty(folder: &Path) -> Result<(), Failure> {
    let entries = std::fs::create_dir_all(folder).and_then(|()| folder.read_dir());
    match entries.map_err(|error| Failure::Limit(cannot_write(folder, error)))?.next() {
        Some(_) => Err(Failure::Input(format!("the folder {} is not empty", folder.display()))),
        None => Ok(()),
    }
}

fn save_all(whole: &Document, objects: &[Found], folder: &Path) -> Result<(), Failure> {
    let (digits, control) = (objects.len().to_string().len(), interrupt::control());
    for (number, object) in (1..).zip(objects) {
        if control.is_cancelled() {
            return Err(Failure::Interrupted(format!("{} saved", counted(number - 1, "object"))));
        }
        let name = label(object).replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
        let path = folder.join(format!("{number:0digits$}-{name}.rle"));
        lifeworks::save(&derived(whole, object.cells.clone())?, &path, Format::Rle).map_err(|error| {
            match error {
                lifeworks::WriteError::Io(error) => unwritten(&path, &error),
                _ => Failure::Limit(cannot_write(&path, error)),
            }
        })?;
    }
    Ok(())
}

impl Arguments {
    pub fn run(&self) -> Result<(), Failure> {
        if self.file.is_given() && self.object.is_none() {
            return Err(Failure::Input(
                "-o saves one object; choose it with --object N, or save all with --into DIR".to_owned(),
            ));
        }
        let destination = self.file.destination(false)?;
        let whole = self.input.open(&self.subject.pattern)?.into_document();
        self.into.as_deref().map(make_empty).transpose()?;
        let objects = {
            let _spinner = spinner("splitting it; Ctrl-C stops");
            objects(&whole, &interrupt::control())?
        };
        let count = counted(objects.len(), "object");
        if let Some(number) = self.object {
            let missing = || Failure::Input(format!("there is no object {number}: the pattern has {count}"));
            return destination
                .save(&derived(&whole, objects.get(number.get() - 1).ok_or_else(missing)?.cells.clone())?);
        }
        self.into.as_deref().map(|folder| save_all(&whole, &objects, folder)).transpose()?;
        let report = match (self.json, objects.is_empty()) {
            (true, _) => json!({"parts": objects.iter().map(object_json).collect::<Vec<_>>()}).to_string(),
            (false, true) => "No objects.".to_owned(),
            (false, false) => format!("{count}.\n\n{}", table(&objects)),
        };
        Ok(writeln!(std::io::stdout(), "{report}")?)
    }
}
