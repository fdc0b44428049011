//! `crop`, `shift`, `turn` and `flip`, which make one pattern from another.

use clap::ValueEnum;
use lifeworks::internal::chores::{ChoreError, Turning, derived, shifted, turned};
use lifeworks::{BigInt, Bounds, Document};

use super::Subject;
use super::result::ResultFile;
use crate::failure::{Failure, note};
use crate::input::Input;
use crate::numbers::{self, pair};

const KEEP_CORNER: &str =
    "Keep the top left corner of the bounds [default: keep the cell 0,0, or the middle of a bounded grid]";

// What all four take.
#[derive(clap::Args)]
struct Filter {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    file: ResultFile,
    #[command(flatten)]
    input: Input,
}

impl Filter {
    fn apply(&self, change: impl FnOnce(&Document) -> Result<Document, ChoreError>) -> Result<(), Failure> {
        let destination = self.file.destination(false)?;
        destination.save(&change(self.input.open(&self.subject.pattern)?.document())?)
    }

    fn turn(&self, turning: Turning, keep_corner: bool) -> Result<(), Failure> {
        self.apply(|document| {
            let (turned, doubt) = turned(document, turning, keep_corner)?;
            doubt.as_deref().into_iter().for_each(note);
            Ok(turned)
        })
    }
}

#[derive(clap::Args)]
pub struct Crop {
    /// The rectangle
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = numbers::region, allow_hyphen_values = true)]
    region: Bounds,
    /// Keep the cells outside it instead
    #[arg(long)]
    outside: bool,
    #[command(flatten)]
    filter: Filter,
}

impl Crop {
    pub fn run(&self) -> Result<(), Failure> {
        self.filter.apply(|document| {
            let inside = document.pattern().cropped(&self.region);
            derived(document, if self.outside { document.pattern() - &inside } else { inside })
        })
    }
}

#[derive(clap::Args)]
#[group(id = "move", args = ["by", "to"], required = true, multiple = false)]
pub struct Shift {
    /// How far right and down
    #[arg(long, value_name = "X,Y", value_parser = pair, allow_hyphen_values = true)]
    by: Option<(BigInt, BigInt)>,
    /// Where the top left corner of the bounds goes
    #[arg(long, value_name = "X,Y", value_parser = pair, allow_hyphen_values = true)]
    to: Option<(BigInt, BigInt)>,
    #[command(flatten)]
    filter: Filter,
}

impl Shift {
    pub fn run(&self) -> Result<(), Failure> {
        self.filter.apply(|document| {
            let to_corner = self.to.as_ref().zip(document.pattern().bounds());
            let to_corner = to_corner.map(|((x, y), bounds)| (x - bounds.left(), y - bounds.top()));
            let (dx, dy) = self.by.clone().or(to_corner).unwrap_or_default();
            shifted(document, &dx, &dy)
        })
    }
}

#[derive(clap::Args)]
pub struct Turn {
    /// How far: a multiple of 90, or of 60 for hexagons and triangles; negative is anticlockwise
    #[arg(long, value_name = "DEGREES", default_value = "90", value_parser = degrees)]
    by: u16,
    #[arg(long, help = KEEP_CORNER)]
    keep_corner: bool,
    #[command(flatten)]
    filter: Filter,
}

/// An angle, brought below a whole turn.
fn degrees(text: &str) -> Result<u16, String> {
    let angle = (numbers::signed(text)? % 360 + 360) % 360;
    Ok(u16::try_from(angle).expect("it is below 360"))
}

impl Turn {
    pub fn run(&self) -> Result<(), Failure> {
        self.filter.turn(Turning { flipped: false, degrees: self.by }, self.keep_corner)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Mirror {
    LeftRight,
    TopBottom,
    Diagonal,
    Antidiagonal,
}

#[derive(clap::Args)]
pub struct Flip {
    /// What changes places; diagonal swaps x and y
    #[arg(long, default_value = "left-right", ignore_case = true)]
    mirror: Mirror,
    #[arg(long, help = KEEP_CORNER)]
    keep_corner: bool,
    #[command(flatten)]
    filter: Filter,
}

impl Flip {
    pub fn run(&self) -> Result<(), Failure> {
        let degrees = match self.mirror {
            Mirror::LeftRight => 0,
            Mirror::Antidiagonal => 90,
            Mirror::TopBottom => 180,
            Mirror::Diagonal => 270,
        };
        self.filter.turn(Turning { flipped: true, degrees }, self.keep_corner)
    }
}
