//! What can be searched for, and the flags of each.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser};
use lifeworks::find::Finder;
use lifeworks::internal::find::{shrunk, with_method, with_symmetry, word};
use lifeworks::{Document, Pattern, Reader, Rule};

use super::{Common, examples};
use crate::builder::Builder;
use crate::failure::{Failure, note};
use crate::input::{self, Input, RuleFolders, read_text};
use crate::{help, numbers};

#[derive(clap::Subcommand)]
pub enum Goal {
    /// A spaceship of a given speed
    #[command(after_help = examples::SHIP, arg_required_else_help = true)]
    Ship(Ship),
    /// An oscillator of a given period
    #[command(after_help = examples::OSCILLATOR, arg_required_else_help = true)]
    Oscillator(Oscillator),
    /// Still lifes by their number of cells, or the densest in a box
    #[command(after_help = examples::STILL_LIFE, arg_required_else_help = true)]
    StillLife(StillLife),
    /// A pattern that turns into a given one, or a proof that there is none
    #[command(alias = "predecessor")]
    #[command(after_help = examples::PARENT, arg_required_else_help = true)]
    Parent(Parent),
    /// Fill in the unknown cells of a pattern, so that it is still, oscillates or moves
    #[command(after_help = examples::COMPLETION, arg_required_else_help = true)]
    Completion(Completion),
    /// Collisions of two or three gliders, and what they leave
    #[command(after_help = examples::COLLISION, arg_required_else_help = true)]
    Collision(Collision),
    /// Still lifes that survive a reaction and change it
    #[command(after_help = examples::CATALYST, arg_required_else_help = true)]
    Catalyst(Catalyst),
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extent").args(["width", "size"]).required(true))]
pub struct Ship {
    /// Cells in a period: 2c/5 moves two in five. c/4d is diagonal, and (2,1)c/6 oblique
    #[arg(long)]
    speed: String,
    /// The width of its track, which all phases share; the length is free
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    width: Option<u32>,
    /// A known ship that does not count, such as glider; it may be given again
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    exclude: Vec<OsString>,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solver: Solver,
}

#[derive(clap::Args)]
pub struct Oscillator {
    /// Its least period
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>, requires = "size")]
    period: u32,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solver: Solver,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sort").args(["cells", "densest"]).required(true))]
pub struct StillLife {
    /// Strict still lifes with this many cells
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>, conflicts_with_all = ["size", "symmetry", "method", "order"])]
    cells: Option<u32>,
    /// The one with the most cells in the box
    #[arg(long, requires = "size")]
    densest: bool,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solver: Solver,
}

#[derive(clap::Args)]
pub struct Parent {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath, required_unless_present = "word")]
    pattern: Option<OsString>,
    /// Take this text as the target, in letters eight cells high
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["pattern", "shrink", "pick", "live"])]
    word: Option<String>,
    /// First shrink a picture to at most this many cells across
    #[arg(long, value_name = "N", value_parser = numbers::count::<std::num::NonZeroU32>)]
    shrink: Option<std::num::NonZeroU32>,
    /// Go back this many generations [default: 1]
    #[arg(short, long, value_name = "N", value_parser = numbers::count::<u32>)]
    generations: Option<u32>,
    /// Every generation lies within this many cells of the pattern's box [default: the generations and 1]
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    margin: Option<u32>,
    /// Only the cells in the pattern's box must match, so that none proves a Garden of Eden
    #[arg(long, conflicts_with = "margin")]
    free_outside: bool,
    /// Go on to the answer with the fewest cells
    #[arg(long)]
    fewest_cells: bool,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solver: Solver,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
pub struct Completion {
    /// RLE or a grid in which ? is an unknown cell: a file, - for standard input, or an RLE body in single quotes
    #[arg(value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// Its least period [default: 1, a still life]
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    period: Option<u32>,
    /// How far right and down it moves in that time, such as 0,-2
    #[arg(long, value_name = "X,Y", value_parser = displacement, allow_hyphen_values = true, requires = "period")]
    moves: Option<(i32, i32)>,
    /// Its other phases lie within this many cells of the pattern's box [default: 2]
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    margin: Option<u32>,
    /// Go on to the answer with the fewest cells
    #[arg(long)]
    fewest_cells: bool,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    solver: Solver,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
pub struct Collision {
    /// Two or three
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    gliders: u32,
    /// The third joins within this many generations of the first two meeting [default: 16]
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    within: Option<u32>,
    /// It must leave just this or, if this is not periodic, become it on the way
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    makes: Option<OsString>,
    /// It may leave other things besides
    #[arg(long, requires = "makes")]
    debris: bool,
    /// Collide this small spaceship in place of Life's glider
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    ship: Option<OsString>,
    #[command(flatten)]
    rule: RuleName,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub struct Catalyst {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// Place one or two [default: 1]
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    catalysts: Option<u32>,
    /// A still life to try; it may be given again [default: eater, block, boat, tub, beehive and loaf]
    #[arg(long, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    using: Vec<OsString>,
    /// Each is first touched before this generation [default: 64]
    #[arg(short, long, value_name = "N", value_parser = numbers::count::<u32>)]
    generations: Option<u32>,
    /// The most generations for which one may be out of shape [default: 20]
    #[arg(long, value_name = "N", value_parser = numbers::count::<u32>)]
    recovery: Option<u32>,
    /// They need last only for those generations, and not for good
    #[arg(long)]
    briefly: bool,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    input: Input,
}

#[derive(clap::Args)]
struct RuleName {
    /// The rule: B36/S23, HighLife, B3/S2-i34q, 3457/357/5 or B2/S34H [default: Life]
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    folders: RuleFolders,
}

#[derive(clap::Args)]
struct Shape {
    /// One fixed box that holds all phases, and a ship as it moves: 4x4 for the glider
    #[arg(long = "box", value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// odd and even mirror left and right, about a column or between two; gutter keeps that column dead
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = symmetries())]
    symmetry: Option<String>,
    #[command(flatten)]
    rule: RuleName,
}

fn symmetries() -> PossibleValuesParser {
    let others = ["odd", "even", "gutter", "glide", "diagonal", "half-turn", "quarter-turn"];
    PossibleValuesParser::new(
        [PossibleValue::new("none").alias("asymmetric")].into_iter().chain(others.map(Into::into)),
    )
}

#[derive(clap::Args)]
#[command(next_help_heading = "The solver")]
struct Solver {
    /// For tests and benchmarks: the methods may change in any release
    #[arg(long, hide = true, value_name = "NAME", value_parser = ["rows", "backtracking", "learning", "sat"])]
    method: Option<String>,
    /// Each number tries the choices in another order, which may find something else, or sooner
    #[arg(long, value_name = "N", value_parser = numbers::count::<u64>)]
    order: Option<u64>,
    /// Do not search, but save the problem for another SAT solver; - is standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["output", "json", "checkpoint", "part", "scheduler", "all", "at_most"])]
    dimacs: Option<PathBuf>,
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = numbers::size(text)?;
    Ok((width.try_into().unwrap_or(u32::MAX), height.try_into().unwrap_or(u32::MAX)))
}

fn displacement(text: &str) -> Result<(i32, i32), String> {
    let (dx, dy) = numbers::pair(text)?;
    dx.try_into().ok().zip(dy.try_into().ok()).ok_or_else(|| "it is too large".to_owned())
}

/// Applies a setting if its switch was given.
fn when(finder: Finder, is_given: bool, set: fn(Finder) -> Finder) -> Finder {
    if is_given { set(finder) } else { finder }
}

/// Applies a setting for each of the patterns that a flag names.
fn with_each<'a>(
    finder: Finder,
    names: impl IntoIterator<Item = &'a OsString>,
    reader: &Reader,
    set: fn(Finder, &Pattern) -> Finder,
) -> Result<Finder, Failure> {
    names
        .into_iter()
        .try_fold(finder, |finder, name| Ok(set(finder, input::open(reader, name)?.document().pattern())))
}

fn parsed(rule: Option<&str>, folders: &RuleFolders) -> Result<Rule, Failure> {
    let reader = folders.reader()?;
    let Some(text) = rule else { return Ok(Rule::default()) };
    let rule = reader.parse_rule(text)?;
    lifeworks::internal::parts::spelling_note(text, &rule).inspect(|text| note(text));
    Ok(rule)
}

impl RuleName {
    fn parsed(&self) -> Result<Rule, Failure> {
        parsed(self.rule.as_deref(), &self.folders)
    }

    /// For the patterns that other flags name.
    fn reader(&self) -> Result<Reader, Failure> {
        Ok(self.folders.reader()?.rule(self.rule.as_deref().unwrap_or("Life")))
    }
}

impl Shape {
    fn of(&self, finder: Finder) -> Result<Finder, Failure> {
        let finder = match self.symmetry.as_deref().map(str::to_lowercase).as_deref() {
            None | Some("asymmetric") => finder,
            Some(name) => with_symmetry(finder, name)?,
        };
        let finder = finder.given(self.size, |finder, (width, height)| finder.in_box(width, height));
        Ok(finder.rule(self.rule.parsed()?))
    }
}

impl Parent {
    fn finder(&self) -> Result<Finder, Failure> {
        let mut target = match (&self.pattern, &self.word) {
            (Some(pattern), _) => self.input.open(pattern)?.into_document(),
            (_, text) => {
                let rule = parsed(self.input.rule.as_deref(), &self.input.folders)?;
                Document::new(word(text.as_deref().unwrap_or_default())?, rule)
            }
        };
        if let Some(side) = self.shrink {
            target = Document::new(shrunk(target.pattern(), side.get())?, target.rule().clone());
        }
        let finder = Finder::parent(&target)
            .given(self.generations, Finder::generations)
            .given(self.margin, Finder::margin);
        Ok(when(
            when(finder, self.free_outside, Finder::free_outside),
            self.fewest_cells,
            Finder::fewest_cells,
        ))
    }
}

impl Completion {
    fn finder(&self) -> Result<Finder, Failure> {
        let text = match self.pattern == "-" {
            true => format!("{}\n", read_text(Path::new("-"))?).into(),
            false => self.pattern.clone(),
        };
        let (reading, unknown) = self.input.reader()?.open_with_unknown(text)?;
        reading.notes().for_each(note);
        let finder = Finder::completion(reading.document(), &unknown)
            .given(self.period, Finder::period)
            .given(self.moves, |finder, (dx, dy)| finder.moves(dx, dy))
            .given(self.margin, Finder::margin);
        Ok(when(finder, self.fewest_cells, Finder::fewest_cells))
    }
}

impl Collision {
    fn finder(&self) -> Result<Finder, Failure> {
        let (rule, reader) = (self.rule.parsed()?, self.rule.reader()?);
        let finder = Finder::collision(self.gliders).rule(rule).given(self.within, Finder::within);
        let finder =
            with_each(when(finder, self.debris, Finder::debris), &self.makes, &reader, Finder::makes)?;
        with_each(finder, &self.ship, &reader, Finder::of_ship)
    }
}

impl Catalyst {
    fn finder(&self) -> Result<Finder, Failure> {
        let reaction = self.input.open(&self.pattern)?.into_document();
        let finder = Finder::catalyst(&reaction)
            .given(self.catalysts, Finder::catalysts)
            .given(self.generations, Finder::generations)
            .given(self.recovery, Finder::recovery);
        // The rule may be a table that only the reaction's own file holds.
        let (reader, rule) = (self.input.folders.reader()?, reaction.rule().to_string());
        let reader = if reader.parse_rule(&rule).is_ok() { reader.rule(&rule) } else { reader };
        with_each(when(finder, self.briefly, Finder::briefly), &self.using, &reader, Finder::using)
    }
}

impl Goal {
    fn shared_flags(&self) -> (&Common, Option<&Solver>) {
        match self {
            Self::Ship(Ship { common, solver, .. })
            | Self::Oscillator(Oscillator { common, solver, .. })
            | Self::StillLife(StillLife { common, solver, .. })
            | Self::Parent(Parent { common, solver, .. })
            | Self::Completion(Completion { common, solver, .. }) => (common, Some(solver)),
            Self::Collision(Collision { common, .. }) | Self::Catalyst(Catalyst { common, .. }) => {
                (common, None)
            }
        }
    }

    pub fn common(&self) -> &Common {
        self.shared_flags().0
    }

    pub fn dimacs(&self) -> Option<&Path> {
        self.shared_flags().1?.dimacs.as_deref()
    }

    pub fn finder(&self) -> Result<Finder, Failure> {
        let finder = match self {
            Self::Ship(ship) => {
                let finder = ship.shape.of(Finder::ship(&ship.speed).given(ship.width, Finder::width))?;
                with_each(finder, &ship.exclude, &ship.shape.rule.reader()?, Finder::exclude)?
            }
            Self::Oscillator(oscillator) => oscillator.shape.of(Finder::oscillator(oscillator.period))?,
            Self::StillLife(StillLife { cells, shape, .. }) => {
                let (width, height) = shape.size.unwrap_or_default();
                shape.of(cells.map_or_else(|| Finder::densest(width, height), Finder::still_life))?
            }
            Self::Parent(parent) => parent.finder()?,
            Self::Completion(completion) => completion.finder()?,
            Self::Collision(collision) => collision.finder()?,
            Self::Catalyst(catalyst) => catalyst.finder()?,
        };
        let Some(solver) = self.shared_flags().1 else { return Ok(finder) };
        let finder = finder.given(solver.order, Finder::order);
        Ok(match &solver.method {
            Some(name) => with_method(finder, name)?,
            None => finder,
        })
    }
}
