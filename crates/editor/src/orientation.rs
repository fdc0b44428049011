//! Flipping and turning in place, as it looks on the screen, whatever shape the cells have.

use lifeworks::{BigInt, Bounds, Pattern, Rule};
use lifeworks_layer::Selection;
use lifeworks_pattern::{Builder, areas, states};
use lifeworks_render::Tiling;
use lifeworks_rule::{Isometry, Parts, Shape, isometries, peers};
use serde::Deserialize;

use crate::wire::{Outcome, Point, Refusal};

/// Cells other than squares are turned one by one.
const MOST_CELLS: u64 = 1 << 20;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reorientation {
    LeftRight,
    TopBottom,
    Clockwise,
    Anticlockwise,
}

impl Reorientation {
    /// What becomes of a step on the square grid.
    fn of_step(self, (x, y): (i32, i32)) -> (i32, i32) {
        match self {
            Self::LeftRight => (-x, y),
            Self::TopBottom => (x, -y),
            Self::Clockwise => (-y, x),
            Self::Anticlockwise => (y, -x),
        }
    }
}

/// The offset, or the nearest one that puts every tile on one that faces the same way.
pub(crate) fn snapped(rule: &Rule, (dx, dy): Point) -> Point {
    let odd = [&dx, &dy].map(|offset| i64::from(offset.bit(0)));
    let fits = |&(x, y): &(i64, i64)| Parts::of(rule).transition.keeps_tiles((odd[0] + x, odd[1] + y));
    let (x, y) = [(0, 0), (1, 0), (0, 1)].into_iter().find(fits).unwrap_or((1, 1));
    (dx + x, dy + y)
}

/// How far cells must move for each to keep its shape under the other rule. A grid whose corner is odd has
/// its triangles the other way up.
pub(crate) fn tile_shift(from: &Rule, to: &Rule) -> i64 {
    let [from, to] = [from, to].map(|rule| Tiling::of(rule).corners(0, 0));
    (from.len() == 3 && to.len() == 3 && from != to).into()
}

/// A reorientation that leaves the middle of a rectangle where it is.
pub(crate) struct AreaIsometry {
    reorientation: Reorientation,
    rule: Rule,
    /// An even cell near the rectangle, from which coordinates are small.
    origin: Point,
    /// The move that follows the turn.
    back: Point,
    /// Where the rectangle ends up.
    pub(crate) area: Bounds,
}

impl AreaIsometry {
    pub(crate) fn new(reorientation: Reorientation, rule: &Rule, area: &Bounds) -> Outcome<Self> {
        let (origin, back) = ((area.left() >> 1u8 << 1u8, area.top() >> 1u8 << 1u8), Point::default());
        let mut isometry = Self { reorientation, rule: rule.clone(), origin, back, area: area.clone() };
        let (dot, mut corners) = (Pattern::from_cells([(0, 0)]), Pattern::default());
        for x in [area.left().clone(), area.right() - 1] {
            for y in [area.top().clone(), area.bottom() - 1] {
                corners = &corners | &dot.translated(x.clone(), y);
            }
        }
        let turned = isometry.of_places(&corners)?.bounds().unwrap_or(isometry.area);
        // As in Golly, the middle of an even side is the first of its two cells. A turn and its opposite cancel.
        let middle = |side: &lifeworks::BigUint| BigInt::from((side - 1u8) / 2u8);
        let slack = |old, new| middle(old) - middle(new);
        let dx = area.left() - turned.left() + slack(area.width(), turned.width());
        let dy = area.top() - turned.top() + slack(area.height(), turned.height());
        isometry.back = snapped(rule, (dx, dy));
        isometry.area = areas::moved(&turned, &isometry.back.0, &isometry.back.1);
        Ok(isometry)
    }

    /// Whether the turned rectangle is all of `area`. Other tiles turn it into a slanted shape.
    pub(crate) fn fills_area(&self) -> bool {
        Tiling::of(&self.rule).is_square()
    }

    /// Where the selection of its rectangle ends up.
    pub(crate) fn of_selection(&self, selection: &Selection) -> Outcome<Selection> {
        let mask = selection.mask.as_ref().map(|mask| self.of_places(mask)).transpose()?;
        Ok(mask.and_then(Selection::of_mask).unwrap_or_else(|| self.area.clone().into()))
    }

    /// Particles turn with the cells that hold them.
    pub(crate) fn of(&self, cells: &Pattern) -> Outcome<Pattern> {
        let transition = Parts::of(&self.rule).transition;
        let turned = |state: u8| transition.turned_state(state, |step| self.reorientation.of_step(step));
        let is_kept = (1..=cells.highest_state()).all(|state| turned(state) == state);
        if is_kept { self.of_places(cells) } else { self.of_places(&states::changed(cells, turned)) }
    }

    fn of_places(&self, cells: &Pattern) -> Outcome<Pattern> {
        let near = cells.translated(-&self.origin.0, -&self.origin.1);
        let turned = match Parts::of(&self.rule).shape {
            Shape::Square => self.of_squares(&near),
            Shape::Hexagon => self.of_tiles(&near, &"B1/SH".parse()?)?,
            Shape::Triangle => self.of_tiles(&near, &"B1/SL".parse()?)?,
            Shape::Pentagon => self.of_tiles(&near, &"B1/SP".parse()?)?,
        };
        Ok(turned.translated(self.back.0.clone(), self.back.1.clone()))
    }

    /// Margolus blocks are put back on blocks.
    fn of_squares(&self, cells: &Pattern) -> Pattern {
        let turned = match self.reorientation {
            Reorientation::LeftRight => cells.flipped_left_right(),
            Reorientation::TopBottom => cells.flipped_top_bottom(),
            Reorientation::Clockwise => cells.rotated(1),
            Reorientation::Anticlockwise => cells.rotated(-1),
        };
        let Some((x, y)) = peers::Tiling::of(&self.rule).and_then(|tiling| tiling.block_corner()) else {
            return turned;
        };
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter();
        let image =
            corners.map(|(dx, dy)| self.reorientation.of_step((x + dx, y + dy))).min().unwrap_or_default();
        turned.translated((x - image.0) & 1, (y - image.1) & 1)
    }

    /// Of the symmetries that a `plain` rule on these tiles has, applies the one that looks most as asked.
    fn of_tiles(&self, cells: &Pattern, plain: &Rule) -> Outcome<Pattern> {
        // A sixth of a turn where the tiles have one, and otherwise a quarter.
        let (sine, cosine) = 70f64.to_radians().sin_cos();
        let wanted = |(x, y): (f64, f64)| match self.reorientation {
            Reorientation::LeftRight => (-x, y),
            Reorientation::TopBottom => (x, -y),
            Reorientation::Clockwise => (x * cosine - y * sine, x * sine + y * cosine),
            Reorientation::Anticlockwise => (x * cosine + y * sine, y * cosine - x * sine),
        };
        let position = |(x, y): (i64, i64)| Tiling::of(plain).position((x as f64, y as f64));
        let miss = |isometry: &Isometry| {
            let misses =
                [(100, 0), (0, 100)].map(|far| (position(isometry.apply(far)), wanted(position(far))));
            misses.iter().map(|(got, wanted)| (got.0 - wanted.0).hypot(got.1 - wanted.1)).sum::<f64>()
        };
        let all = isometries(plain);
        let isometry = all.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(&all[0]);
        let (mut builder, shift) = (Builder::default(), tile_shift(&self.rule, plain));
        let too_large =
            || Refusal("cells of this shape turn only 2^20 at a time, within 2^31 of one another".to_owned());
        for cell in cells.cells(MOST_CELLS).map_err(|_| too_large())? {
            let (x, y) = i32::try_from(cell.x).ok().zip(i32::try_from(cell.y).ok()).ok_or_else(too_large)?;
            let (x, y) = isometry.apply((i64::from(x) + shift, y.into()));
            builder.put_cell(x - shift, y, cell.state);
        }
        Ok(builder.finish())
    }
}
