//! Drawing and filling with a symmetry, as it looks on the screen.
//!
//! A centre may lie on a cell, on an edge or on a corner, so coordinates are doubled while they are mapped.

use lifeworks::{Bounds, Pattern, Rule};
use lifeworks_pattern::{Builder, areas};
use lifeworks_render::Tiling;
use lifeworks_rule::{Isometry, Parts, Shape, isometries};
use serde::Deserialize;

use crate::wire::{Outcome, Point, Refusal, refuse};

/// A stroke is at most half as long, in cells.
const MOST_CELLS: u64 = 1 << 21;

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Symmetry {
    #[default]
    None,
    LeftRight,
    TopBottom,
    BothMirrors,
    Diagonal,
    HalfTurn,
    /// By quarters on squares, and by sixths on hexagons.
    Turns,
    All,
}

impl Symmetry {
    /// Whether it has the isometry that takes a step right and a step down on the screen to these.
    fn has(self, right: (f64, f64), down: (f64, f64)) -> bool {
        let near = |a: f64, b: f64| (a - b).abs() < 0.01;
        let (keeps_across, keeps_down) = (near(right.0, 1.0), near(down.1, 1.0));
        let is_upright = near(right.1, 0.0);
        match self {
            Self::None => keeps_across && keeps_down,
            Self::LeftRight => keeps_down,
            Self::TopBottom => keeps_across,
            Self::BothMirrors => is_upright,
            Self::Diagonal => near(right.0 + right.1, 1.0) && near(down.0 + down.1, 1.0),
            Self::HalfTurn => is_upright && near(right.0, down.1),
            Self::Turns => right.0 * down.1 > right.1 * down.0,
            Self::All => true,
        }
    }
}

/// A symmetry about the middle of a rectangle.
pub(crate) struct Group {
    isometries: Vec<Isometry>,
    /// The cell in the middle, or just before it.
    pub(crate) origin: Point,
    /// Half cells from there to the centre.
    centre: (i64, i64),
}

impl Group {
    pub(crate) fn new(symmetry: Symmetry, around: &Bounds, rule: &Rule) -> Outcome<Self> {
        let plain: Rule = match Parts::of(rule).shape {
            Shape::Hexagon => "B1/SH".parse()?,
            Shape::Triangle | Shape::Pentagon if symmetry != Symmetry::None => {
                return refuse("only squares and hexagons can be drawn with a symmetry");
            }
            _ => Rule::default(),
        };
        let on_screen = |isometry: Isometry, step: (i64, i64)| {
            let position = |(x, y): (i64, i64)| Tiling::of(&plain).position((x as f64, y as f64));
            let (before, after) = (position(step), position(isometry.apply(step)));
            let length = before.0.hypot(before.1);
            (after.0 / length, after.1 / length)
        };
        // Each row of hexagons lies half a cell to the left of the one above.
        let down = if Parts::of(&plain).shape == Shape::Hexagon { (1, 2) } else { (0, 1) };
        let mut isometries = isometries(&plain);
        isometries.retain(|&isometry| symmetry.has(on_screen(isometry, (1, 0)), on_screen(isometry, down)));

        let wanted = (i64::from(!around.width().bit(0)), i64::from(!around.height().bit(0)));
        let keeps_cells = |isometry: &Isometry| {
            let image = isometry.apply(wanted);
            (image.0 - wanted.0) % 2 == 0 && (image.1 - wanted.1) % 2 == 0
        };
        // A quarter turn about the middle of an edge would put cells between cells.
        let centre = if isometries.iter().all(keeps_cells) { wanted } else { (0, 0) };
        Ok(Self { isometries, origin: areas::middle(around), centre })
    }

    fn is_trivial(&self) -> bool {
        self.isometries.len() == 1
    }

    /// A cell and its images, all counted from the origin.
    pub(crate) fn orbit(&self, (x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
        let (across, down) = self.centre;
        self.isometries.iter().map(move |isometry| {
            let image = isometry.apply((2 * x - across, 2 * y - down));
            ((image.0 + across) / 2, (image.1 + down) / 2)
        })
    }

    /// The cells together with their images.
    pub(crate) fn completed(&self, cells: Pattern) -> Outcome<Pattern> {
        if self.is_trivial() {
            return Ok(cells);
        }
        let too_far = || Refusal("that is too far from the centre of the symmetry".to_owned());
        let mut builder = Builder::default();
        for cell in cells.translated(-&self.origin.0, -&self.origin.1).cells(MOST_CELLS)? {
            let (x, y) = i32::try_from(cell.x).ok().zip(i32::try_from(cell.y).ok()).ok_or_else(too_far)?;
            self.orbit((x.into(), y.into())).for_each(|(x, y)| builder.put_cell(x, y, cell.state));
        }
        Ok(builder.finish().translated(self.origin.0.clone(), self.origin.1.clone()))
    }
}
