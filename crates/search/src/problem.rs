//! What can be asked for.

use lifeworks_pattern::Pattern;
use serde::{Deserialize, Serialize};

/// Something to search for, in a rule that is given beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A spaceship.
    Ship(Ship),
    /// An oscillator, or with period 1 any still life.
    Oscillator(Oscillator),
    /// The stable pattern with the most cells in a box.
    Densest(Densest),
    /// A pattern that turns into a given one.
    Parent(Parent),
    /// The rest of a pattern of which some cells are known.
    Completion(Completion),
}

/// A spaceship of exactly this period and displacement. It moves up, and to the left unless it is orthogonal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    /// Its least period.
    pub period: u32,
    /// The cells that it moves in a period along two neighbouring axes, in either order: `(2, 0)` for 2c/5, `(1, 1)`
    /// for c/4 diagonal and `(2, 1)` for a knightship. That is how a speed is written on hexagons too.
    pub cells: (u32, u32),
    /// What holds it.
    pub extent: Extent,
    /// A mirror lies along the line of travel.
    pub symmetry: Symmetry,
    /// Ships that do not count, in any phase and orientation. Nor does a fleet of them.
    pub excluded: Vec<Pattern>,
}

/// What holds every phase of a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// A strip of any length along the line of travel, with this many cells in each row.
    Width(u32),
    /// A width and a height. The box stays in place for one period, from whichever phase suits.
    Box(u32, u32),
}

/// An oscillator of exactly this period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Oscillator {
    /// Its least period.
    pub period: u32,
    /// The width and height of a box that holds every phase.
    pub size: (u32, u32),
    /// What it has at least.
    pub symmetry: Symmetry,
}

/// The stable pattern with the most cells in a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Densest {
    /// The width and height of the box.
    pub size: (u32, u32),
    /// What it has at least.
    pub symmetry: Symmetry,
}

/// A symmetry that every answer has. A size is an upper limit, so `Even` in a width of 15 uses 14 columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// None is asked for.
    #[default]
    None,
    /// A mirror through a line of cells: left and right, or along a ship's line of travel.
    Odd,
    /// A mirror between two lines of cells.
    Even,
    /// As `Odd`, and the cells on the mirror stay dead.
    Gutter,
    /// It is its own mirror image after half its period.
    Glide,
    /// A mirror along the diagonal from the top left.
    Diagonal,
    /// It is the same after half a turn. Not for ships.
    HalfTurn,
    /// It is the same after a quarter turn. Not for ships.
    QuarterTurn,
}

/// A pattern that becomes `target`, in the same place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parent {
    /// What it becomes.
    pub target: Pattern,
    /// After how many generations.
    pub generations: u32,
    /// What is asked of the cells outside the target's box.
    pub outside: Outside,
    /// Whether to go on to the parent with the fewest cells.
    pub fewest_cells: bool,
}

/// What a [`Parent`] does outside its target's box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// Every generation lies within this many cells of the box, and the last is exactly the target.
    Margin(u32),
    /// Anything. If there is no such parent, the target is a Garden of Eden.
    Free,
}

/// A pattern that is not empty, has exactly this period and displacement, and agrees with the cells that are known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The cells that are known not to be dead.
    pub known: Pattern,
    /// The cells that may be anything, whatever `known` says. Those in neither pattern are dead.
    pub unknown: Pattern,
    /// Its least period: 1 for a still life.
    pub period: u32,
    /// How far right and down it moves in that time.
    pub displacement: (i32, i32),
    /// How far the other phases may reach beyond the box of both patterns, as that box moves along.
    pub margin: u32,
    /// Whether to go on to the completion with the fewest cells.
    pub fewest_cells: bool,
}
