//! `find` and `replace`

use std::ffi::OsString;
use std::io::Write;

use clap::ValueHint;
use lifeworks::internal::chores::{ChoreError, Copies, copies, derived, failed_search, replaced};
use lifeworks::internal::numbers::bounds_json;
use lifeworks::{BigUint, Bounds, Control, Document, Pattern, Search};
use serde_json::json;

use super::Subject;
use super::result::ResultFile;
use crate::failure::{Failure, note};
use crate::input::Input;
use crate::layout::columns;
use crate::numbers::grouped;
use crate::{help, interrupt, numbers};

/// More copies are only counted.
const MOST_LISTED: u32 = 1 << 20;

// What both take.
#[derive(clap::Args)]
struct Sought {
    #[command(flatten)]
    subject: Subject,
    /// The pattern to look for
    #[arg(value_hint = ValueHint::FilePath)]
    target: OsString,
    /// A copy has no other cell within this many of its own; 0 finds it inside anything
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::count::<u8>)]
    margin: u8,
    /// Only copies that face as the target does [default: every way that the rule cannot tell apart]
    #[arg(long)]
    same_orientation: bool,
    /// Every phase of an oscillator or a ship [default: the phase given]
    #[arg(long)]
    any_phase: bool,
}

impl Sought {
    fn copies(&self, within: &Document, target: &Document, control: &Control) -> Result<Copies, ChoreError> {
        let search =
            Search::new(target.pattern()).margin(self.margin).any_orientation(!self.same_orientation);
        copies(&search, self.any_phase.then_some(target), within, control)
    }
}

fn copies_in_words(count: &BigUint) -> String {
    format!("{} {}", grouped(count), if *count == 1u8.into() { "copy" } else { "copies" })
}

#[derive(clap::Args)]
pub struct Find {
    #[command(flatten)]
    sought: Sought,
    #[arg(long, help = help::JSON)]
    json: bool,
    #[command(flatten)]
    file: ResultFile,
    #[command(flatten)]
    input: Input,
}

fn table(places: &[Bounds]) -> String {
    let row = |place: &Bounds| {
        [
            place.left().to_string(),
            place.top().to_string(),
            place.width().to_string(),
            place.height().to_string(),
        ]
    };
    let headings = ["Left", "Top", "Width", "Height"].map(str::to_owned);
    columns(&[headings].into_iter().chain(places.iter().map(row)).collect::<Vec<_>>(), |_| true)
}

impl Find {
    pub fn run(&self) -> Result<(), Failure> {
        let destination = self.file.is_given().then(|| self.file.destination(self.json)).transpose()?;
        let given = self.input.open_all(&[&self.sought.subject.pattern, &self.sought.target])?;
        let control = interrupt::control();
        let copies = self.sought.copies(&given[0], &given[1], &control)?;
        if let Some(destination) = destination {
            destination.save(&derived(&given[0], copies.cells(&control).map_err(failed_search)?)?)?;
            if destination.is_standard_output() {
                return Ok(());
            }
        }
        let count = copies.count();
        let listed =
            (count <= MOST_LISTED.into()).then(|| copies.listed()).transpose().map_err(failed_search)?;
        let places: Option<Vec<Bounds>> =
            listed.map(|listed| listed.iter().filter_map(Pattern::bounds).collect());
        let report = match places {
            _ if self.json => {
                let places = places.map(|places| places.iter().map(bounds_json).collect::<Vec<_>>());
                json!({"count": count.to_string(), "copies": places}).to_string()
            }
            None => format!("{}, too many to list.", copies_in_words(&count)),
            Some(places) if places.is_empty() => match self.sought.any_phase {
                true => "No copies.".to_owned(),
                false => "No copies in this phase; --any-phase tries the others.".to_owned(),
            },
            Some(places) => format!("{}.\n\n{}", copies_in_words(&count), table(&places)),
        };
        Ok(writeln!(std::io::stdout(), "{report}")?)
    }
}

#[derive(clap::Args)]
pub struct Replace {
    #[command(flatten)]
    sought: Sought,
    /// What takes its place, turned, moved and advanced just as the target was
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "delete")]
    replacement: Option<OsString>,
    /// Put nothing in its place
    #[arg(long, conflicts_with = "replacement")]
    delete: bool,
    #[command(flatten)]
    file: ResultFile,
    #[command(flatten)]
    input: Input,
}

impl Replace {
    pub fn run(&self) -> Result<(), Failure> {
        let destination = self.file.destination(false)?;
        let names = [&self.sought.subject.pattern, &self.sought.target].into_iter().chain(&self.replacement);
        let mut given = self.input.open_all(&names.map(OsString::as_os_str).collect::<Vec<_>>())?;
        given.extend(self.delete.then(Document::default));
        let control = interrupt::control();
        let copies = self.sought.copies(&given[0], &given[1], &control)?;
        let (replaced, count) = replaced(copies, &given[2], &given[0], &control)?;
        note(&format!("replaced {}", copies_in_words(&count)));
        destination.save(&replaced)
    }
}
