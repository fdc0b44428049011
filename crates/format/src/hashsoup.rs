//! The soups of apgsearch and Catagolue: the SHA-256 of some text, as 16×16 cells.
//!
//! Row `r` is bytes `2r` and `2r + 1`, highest bit first. A symmetric soup adds images of that square above it
//! and to its left. Users rely on a text giving the same cells for ever.

use std::fmt;
use std::str::FromStr;

use lifeworks_pattern::{Builder, Pattern};
use lifeworks_rule::{Parts, Rule, Shape};
use sha2::{Digest, Sha256};

/// What a pattern argument starts with, as in `hashsoup:C1:alpha17`.
pub const PREFIX: &str = "hashsoup:";

/// The cells from -16 to 15 along each axis, a word to a row, with the leftmost lowest.
pub type Rows = [u32; 32];

/// The cells from 0 to 15.
type Quarter = [u16; 16];

/// Which images of the random square a soup has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Images {
    None,
    Mirror,
    HalfTurn,
    QuarterTurns,
    BothMirrors,
}

/// The symmetry of a soup, under Catagolue's name for it. The default is `C1`, which is none.
///
/// `C2` and `C4` turn, and `D2`, `D4` and `D8` reflect: in the axes (`+`), in the diagonals (`x`), or in both. The
/// last digit says whether the centre is a cell (1), an edge (2) or a corner (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    images: Images,
    /// Whether the square is first made symmetric about its diagonal.
    folded: bool,
}

const fn symmetry(name: &'static str, images: Images, folded: bool) -> Symmetry {
    Symmetry { name, images, folded }
}

const SYMMETRIES: [Symmetry; 16] = [
    symmetry("C1", Images::None, false),
    symmetry("C2_1", Images::HalfTurn, false),
    symmetry("C2_2", Images::HalfTurn, false),
    symmetry("C2_4", Images::HalfTurn, false),
    symmetry("C4_1", Images::QuarterTurns, false),
    symmetry("C4_4", Images::QuarterTurns, false),
    symmetry("D2_+1", Images::Mirror, false),
    symmetry("D2_+2", Images::Mirror, false),
    symmetry("D2_x", Images::None, true),
    symmetry("D4_+1", Images::BothMirrors, false),
    symmetry("D4_+2", Images::BothMirrors, false),
    symmetry("D4_+4", Images::BothMirrors, false),
    symmetry("D4_x1", Images::QuarterTurns, true),
    symmetry("D4_x4", Images::QuarterTurns, true),
    symmetry("D8_1", Images::BothMirrors, true),
    symmetry("D8_4", Images::BothMirrors, true),
];

/// Text that names no [`Symmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the symmetries are {}", SYMMETRIES.map(|symmetry| symmetry.name).join(", "))]
#[non_exhaustive]
pub struct UnknownSymmetry;

impl Symmetry {
    /// Every symmetry, `C1` first.
    pub fn all() -> impl Iterator<Item = Self> {
        SYMMETRIES.into_iter()
    }

    /// Whether the centre lies between two columns, and between two rows.
    fn centre(self) -> (bool, bool) {
        match self.name.as_bytes().last() {
            Some(b'4') => (true, true),
            Some(b'2') => (self.images != Images::Mirror, self.images == Images::Mirror),
            _ => (false, false),
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        SYMMETRIES[0]
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        Self::all().find(|symmetry| symmetry.name.eq_ignore_ascii_case(text.trim())).ok_or(UnknownSymmetry)
    }
}

/// Whether soups of a symmetry are symmetric on a rule's tiles too.
pub fn suits(symmetry: Symmetry, rule: &Rule) -> bool {
    match Parts::of(rule).shape {
        Shape::Square => true,
        Shape::Hexagon => matches!(
            (symmetry.images, symmetry.folded),
            (Images::None | Images::HalfTurn, _) | (Images::QuarterTurns, true)
        ),
        Shape::Triangle | Shape::Pentagon => symmetry == Symmetry::default(),
    }
}

fn transposed(square: &Quarter) -> Quarter {
    std::array::from_fn(|y| (0..16).fold(0, |row, x| row | (square[x] >> y & 1) << x))
}

/// The cells of `upper` on the diagonal and above it, and those of `lower` below it.
fn joined(upper: &Quarter, lower: &Quarter) -> Quarter {
    std::array::from_fn(|y| upper[y] & u16::MAX << y | lower[y] & !(u16::MAX << y))
}

/// The soup of a text, which in a census is the seed followed by the soup's number.
pub fn rows(text: &str, symmetry: Symmetry, rule: &Rule) -> Rows {
    // To lifelib one leading @ is a flag, and no part of the text.
    let text = text.strip_prefix('@').unwrap_or(text);
    let digest = Sha256::digest(text);
    let mut square: Quarter =
        std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
    // apgsearch keeps to an older layout here, except for the seeds of one series of its versions.
    if symmetry.name == "C2_2" && !text.starts_with("l_") {
        square = transposed(&square);
    }
    // What is reflected into the two quarters that share a side with the square.
    let mut beside = if symmetry.images == Images::QuarterTurns { transposed(&square) } else { square };
    if symmetry.folded {
        let across = transposed(&square);
        (square, beside) = (joined(&square, &across), joined(&across, &square));
        beside = if symmetry.images == Images::QuarterTurns { beside } else { square };
    }

    let (mut rows, (between_columns, between_rows)) = ([0; 32], symmetry.centre());
    let right = |row: u16| u32::from(row) << 16;
    let left = |row: u16| u32::from(row.reverse_bits()) << u32::from(!between_columns);
    for y in 0..16 {
        let (above, below) = match symmetry.images {
            Images::None => (0, 0),
            Images::Mirror => (right(beside[y]), 0),
            Images::HalfTurn => (left(square[y]), 0),
            Images::QuarterTurns | Images::BothMirrors => {
                (left(square[y]) | right(beside[y]), left(beside[y]))
            }
        };
        rows[16 - y - usize::from(between_rows)] |= above;
        rows[16 + y] |= below | right(square[y]);
    }
    // apgsearch runs the mirror image of what Catagolue shows, which among hexagons is another pattern.
    if Parts::of(rule).shape == Shape::Hexagon { rows.map(u32::reverse_bits) } else { rows }
}

/// Those rows as a pattern.
pub fn pattern(rows: &Rows) -> Pattern {
    let mut builder = Builder::default();
    (-16..).zip(rows).for_each(|(y, &row)| builder.put_bits(-16, y, 0, row.into()));
    builder.finish()
}
