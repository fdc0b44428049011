//! The kinds of soup, under Catagolue's names.

use std::fmt;
use std::str::FromStr;

use lifeworks_rule::{Parts, Rule, Shape};

use crate::density::Density;

/// At this, a soup is 256 cells across before it is reflected, and has about as many as a census lets it reach.
const MAX_INFLATIONS: usize = 4;
const DENSITY_SUFFIX: &str = "pct";

/// Which images of the random square a soup has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Images {
    None,
    Mirror,
    HalfTurn,
    QuarterTurns,
    BothMirrors,
    /// The reflection lies beyond an empty row, and this many columns to the left.
    Gutter(u8),
    /// Only the reflection.
    Flipped,
    /// None, and the bits are laid out in rows of this many.
    Strip(u16),
}

/// What lies at the centre of the images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Centre {
    Cell,
    BetweenColumns,
    BetweenRows,
    Corner,
}

/// How the hash is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub(super) name: &'static str,
    pub(super) images: Images,
    pub(super) centre: Centre,
    /// Whether the square is first made symmetric about its diagonal.
    pub(super) folded: bool,
    /// Among hexagons, into how many equal turns the result is then copied: 1, 3 or 6.
    pub(super) turns: u8,
}

const fn layout(name: &'static str, images: Images, centre: Centre) -> Layout {
    Layout { name, images, centre, folded: false, turns: 1 }
}

impl Layout {
    const fn folded(self) -> Self {
        Self { folded: true, ..self }
    }

    const fn turned(self, turns: u8) -> Self {
        Self { turns, ..self }
    }
}

/// The first so many are the symmetry groups of the square grid.
const SQUARE_GROUPS: usize = 16;
const LAYOUTS: [Layout; 29] = [
    layout("C1", Images::None, Centre::Cell),
    layout("C2_1", Images::HalfTurn, Centre::Cell),
    layout("C2_2", Images::HalfTurn, Centre::BetweenColumns),
    layout("C2_4", Images::HalfTurn, Centre::Corner),
    layout("C4_1", Images::QuarterTurns, Centre::Cell),
    layout("C4_4", Images::QuarterTurns, Centre::Corner),
    layout("D2_+1", Images::Mirror, Centre::Cell),
    layout("D2_+2", Images::Mirror, Centre::BetweenRows),
    layout("D2_x", Images::None, Centre::Cell).folded(),
    layout("D4_+1", Images::BothMirrors, Centre::Cell),
    layout("D4_+2", Images::BothMirrors, Centre::BetweenColumns),
    layout("D4_+4", Images::BothMirrors, Centre::Corner),
    layout("D4_x1", Images::QuarterTurns, Centre::Cell).folded(),
    layout("D4_x4", Images::QuarterTurns, Centre::Corner).folded(),
    layout("D8_1", Images::BothMirrors, Centre::Cell).folded(),
    layout("D8_4", Images::BothMirrors, Centre::Corner).folded(),
    layout("8x32", Images::Strip(32), Centre::Cell),
    layout("4x64", Images::Strip(64), Centre::Cell),
    layout("2x128", Images::Strip(128), Centre::Cell),
    layout("1x256", Images::Strip(256), Centre::Cell),
    layout("D2_+1_gO1s0", Images::Gutter(0), Centre::Cell),
    layout("D2_+1_gO1s1", Images::Gutter(1), Centre::Cell),
    layout("D2_+1_gO1s2", Images::Gutter(2), Centre::Cell),
    layout("D2_xo", Images::Flipped, Centre::Cell).folded(),
    layout("C3_1", Images::None, Centre::Cell).turned(3),
    layout("C6", Images::HalfTurn, Centre::Cell).turned(3),
    layout("D6_1", Images::None, Centre::Cell).folded().turned(3),
    layout("D6_1o", Images::Flipped, Centre::Cell).folded().turned(3),
    layout("D12", Images::None, Centre::Cell).folded().turned(6),
];

/// Catagolue files the searches that run on a GPU apart, with G for C and H for D. The soups are the same.
const GPU_NAMES: [(&str, &str); 9] = [
    ("G1", "C1"),
    ("G2_1", "C2_1"),
    ("G2_2", "C2_2"),
    ("G2_4", "C2_4"),
    ("H2_+1", "D2_+1"),
    ("H2_+2", "D2_+2"),
    ("H4_+1", "D4_+1"),
    ("H4_+2", "D4_+2"),
    ("H4_+4", "D4_+4"),
];

/// The kind of a soup, under Catagolue's name for it. The default is `C1`: 16×16 cells, with no symmetry.
///
/// `C2` and `C4` turn, and `D2`, `D4` and `D8` reflect: in the axes (`+`), in the diagonals (`x`), or in both. The
/// last digit says whether the centre is a cell (1), an edge (2) or a corner (4). There are also strips such as `8x32`,
/// gutters such as `D2_+1_gO1s0`, and symmetries of hexagons such as `C6`. Each `i` in front doubles the size of every cell,
/// and an ending such as `_30pct` is a density other than a half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    name: &'static str,
    /// `None` for `stdin`.
    pub(super) layout: Option<&'static Layout>,
    pub(super) inflations: usize,
    pub(super) density: Density,
}

/// What Catagolue calls soups that are given, and not made from a hash.
pub const GIVEN: Symmetry = Symmetry { name: "stdin", layout: None, inflations: 0, density: Density::HALF };

/// Text that names no [`Symmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the symmetries are {}, and G1 and the like; up to {MAX_INFLATIONS} i's in front inflate a soup",
    LAYOUTS.map(|layout| layout.name).join(", ")
)]
#[non_exhaustive]
pub struct UnknownSymmetry;

fn plain(layout: &'static Layout) -> Symmetry {
    Symmetry { name: layout.name, layout: Some(layout), ..GIVEN }
}

impl Symmetry {
    /// The sixteen symmetries of the square grid, `C1` first. The other kinds of soup are parsed from their names.
    pub fn all() -> impl Iterator<Item = Self> {
        LAYOUTS[..SQUARE_GROUPS].iter().map(plain)
    }

    /// The chance that each random cell is alive.
    pub fn density(self) -> f64 {
        self.density.share()
    }

    /// The same with another chance, to the nearest millionth. `None` unless that is from 0 to 1, and the soups are random.
    pub fn with_density(self, density: f64) -> Option<Self> {
        self.layout.and(Some(Self { density: Density::new(density).ok()?, ..self }))
    }

    /// Without inflation or a density.
    fn named(name: &str) -> Option<Self> {
        let layout = |name: &str| LAYOUTS.iter().find(|layout| layout.name.eq_ignore_ascii_case(name));
        match GPU_NAMES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((name, usual)) => Some(Self { name, ..plain(layout(usual)?) }),
            None => layout(name).map(plain),
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        plain(&LAYOUTS[0])
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = "i".repeat(self.inflations) + self.name;
        match self.density {
            Density::HALF => f.pad(&name),
            density => f.pad(&format!("{name}_{}{DENSITY_SUFFIX}", density.percent())),
        }
    }
}

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let text = text.trim().to_ascii_lowercase();
        if text == GIVEN.name {
            return Ok(GIVEN);
        }
        let (inflated, density) =
            match text.strip_suffix(DENSITY_SUFFIX).and_then(|rest| rest.rsplit_once('_')) {
                Some((name, percent)) => (name, format!("{percent}%").parse().map_err(|_| UnknownSymmetry)?),
                None => (&*text, Density::HALF),
            };
        let name = inflated.trim_start_matches('i');
        let inflations = inflated.len() - name.len();
        let symmetry = Self::named(name).filter(|_| inflations <= MAX_INFLATIONS).ok_or(UnknownSymmetry)?;
        Ok(Self { inflations, density, ..symmetry })
    }
}

/// Whether soups of a symmetry are symmetric on a rule's tiles too.
pub fn suits(symmetry: Symmetry, rule: &Rule) -> bool {
    let Some(&Layout { images, folded, turns, .. }) = symmetry.layout else { return true };
    match Parts::of(rule).shape {
        Shape::Square => turns == 1 && images != Images::Flipped,
        _ if symmetry.inflations > 0 => false,
        Shape::Hexagon => matches!(
            (images, folded),
            (Images::None | Images::HalfTurn | Images::Flipped | Images::Strip(_), _)
                | (Images::QuarterTurns, true)
        ),
        Shape::Triangle | Shape::Pentagon => {
            matches!(images, Images::None | Images::Strip(_)) && !folded && turns == 1
        }
    }
}

/// The symmetries that suit a rule, without inflation, a density or a second name.
pub fn suited_to(rule: &Rule) -> impl Iterator<Item = Symmetry> {
    LAYOUTS.iter().map(plain).filter(move |&symmetry| suits(symmetry, rule))
}
