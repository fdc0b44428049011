//! The pen, the line, the rectangle and the random fill.

use std::time::Duration;

use lifeworks::{BigInt, Bounds, Pattern, Rule};
use lifeworks_pattern::{Builder, areas};
use lifeworks_rule::{Parts, Shape};
use web_time::Instant;

use crate::command::{Stroke, Tool};
use crate::neighbours::state_at;
use crate::symmetry::{Group, Symmetry};
use crate::wire::{Outcome, Point, refuse};

/// Cells along the lines of one stroke, and in one random fill.
const LONGEST_STROKE: i64 = 1 << 20;
const LARGEST_FILL: u64 = 1 << 24;
/// Spreads neighbouring columns over the generator's seeds: 2^64 over the golden ratio.
const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// A pen that has been still for this long belongs to a window that is gone.
const PATIENCE: Duration = Duration::from_secs(20);

/// A stroke under way.
pub(crate) struct Drawing {
    stroke: u32,
    before: Pattern,
    erases: bool,
    touched: Instant,
}

impl Drawing {
    pub(crate) fn is_abandoned(&self) -> bool {
        self.touched.elapsed() > PATIENCE
    }

    /// The `cells` with the next part of a stroke drawn on them, and the stroke as it then stands. A part that
    /// has no points gives `None`.
    pub(crate) fn continued(
        under_way: Option<&Self>,
        &Stroke { stroke, tool, state, percent, ref points, symmetry, ref around }: &Stroke,
        cells: &Pattern,
        rule: &Rule,
    ) -> Outcome<Option<(Pattern, Self)>> {
        let points: Vec<&Point> = points.iter().map(|place| &place.0).collect();
        let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return Ok(None) };
        let (before, erases) = match under_way.filter(|drawing| drawing.stroke == stroke) {
            Some(drawing) => (drawing.before.clone(), drawing.erases),
            None => (cells.clone(), state == 0 || tool == Tool::Pen && state_at(cells, first) == state),
        };
        let (ink, area) = (state.max(1), areas::spanning(first, last));
        let base = if tool == Tool::Pen { cells } else { &before };
        let around = around.as_ref().map_or(area.clone(), |[from, to]| areas::spanning(&from.0, &to.0));
        let through =
            |points: &[&Point]| Group::new(symmetry, &around, rule)?.completed(lines(points, ink, rule)?);
        let (base, touched) = match tool {
            Tool::Pen | Tool::Line => (base.clone(), through(&points)?),
            Tool::Rectangle => {
                let across = [(last.0.clone(), first.1.clone()), (first.0.clone(), last.1.clone())];
                (base.clone(), through(&[first, &across[0], last, &across[1], first])?)
            }
            Tool::Random => {
                let fill = Fill { percent, state: ink, symmetry, seed: stroke.into() };
                (base - &base.cropped(&area), fill.of(&area, rule)?)
            }
        };
        let drawn = if erases { &base - &touched } else { &base | &touched };
        Ok(Some((drawn, Self { stroke, before, erases, touched: Instant::now() })))
    }
}

/// Straight lines through the points, in which each cell touches the next.
pub(crate) fn lines(points: &[&Point], state: u8, rule: &Rule) -> Outcome<Pattern> {
    let (origin, mut builder) = (points[0], Builder::default());
    let (mut at, mut length) = ((0, 0), 0);
    builder.put_cell(0, 0, state);
    for point in &points[1..] {
        let offset =
            |to: &BigInt, from: &BigInt| i32::try_from(to - from).map_or(LONGEST_STROKE * 4, i64::from);
        let (from, dx, dy) = (at, offset(&point.0, &origin.0) - at.0, offset(&point.1, &origin.1) - at.1);
        let steps = dx.abs().max(dy.abs());
        length += steps;
        if length > LONGEST_STROKE {
            return refuse("a stroke is at most 2^20 cells long");
        }
        for step in 1..=steps {
            let along = |distance: i64| (2 * distance * step + steps).div_euclid(2 * steps);
            let next = (from.0 + along(dx), from.1 + along(dy));
            let slant = (next.0 - at.0) * (next.1 - at.1);
            // Not all of these tiles touch their diagonal neighbours in the array.
            if matches!((Parts::of(rule).shape, slant), (Shape::Hexagon, -1) | (Shape::Pentagon, -1 | 1)) {
                builder.put_cell(next.0, at.1, state);
            }
            builder.put_cell(next.0, next.1, state);
            at = next;
        }
    }
    Ok(builder.finish().translated(origin.0.clone(), origin.1.clone()))
}

/// The part of a rectangle that lies on the rule's grid.
fn on_grid(area: &Bounds, rule: &Rule) -> Option<Bounds> {
    let grid = Parts::of(rule).grid;
    let along = |first: &BigInt, end: BigInt, corner: i64, side: Option<u32>| {
        let Some(side) = side else { return Some((first.clone(), end - 1)) };
        let (first, end) = (first.clone().max(corner.into()), end.min((corner + i64::from(side)).into()));
        (first < end).then(|| (first, end - 1))
    };
    let (left, right) = along(area.left(), area.right(), grid.corner().0, grid.width)?;
    let (top, bottom) = along(area.top(), area.bottom(), grid.corner().1, grid.height)?;
    Some(areas::spanning(&(left, top), &(right, bottom)))
}

/// Cells at random.
pub(crate) struct Fill {
    pub(crate) percent: u8,
    pub(crate) state: u8,
    pub(crate) symmetry: Symmetry,
    pub(crate) seed: u64,
}

impl Fill {
    /// With a symmetry, a cell stays empty unless all its images are in the area too.
    pub(crate) fn of(&self, area: &Bounds, rule: &Rule) -> Outcome<Pattern> {
        let Some(area) = &on_grid(area, rule) else { return Ok(Pattern::default()) };
        if area.width() * area.height() > LARGEST_FILL.into() {
            return refuse("a random fill covers at most 2^24 cells, which is 4,096 by 4,096");
        }
        let (width, height) = (i64::try_from(area.width())?, i64::try_from(area.height())?);
        let group = Group::new(self.symmetry, area, rule)?;
        let middle =
            (i64::try_from(&group.origin.0 - area.left())?, i64::try_from(&group.origin.1 - area.top())?);
        let is_inside = |(x, y): (i64, i64)| (0..width).contains(&x) && (0..height).contains(&y);
        // The first cell of an orbit decides for all of it.
        let deciding = |x: i64, y: i64| {
            let mut orbit =
                group.orbit((x - middle.0, y - middle.1)).map(|(x, y)| (x + middle.0, y + middle.1));
            orbit.try_fold((x, y), |first, image| is_inside(image).then(|| first.min(image)))
        };
        let mut builder = Builder::default();
        for y in 0..height {
            for x in (0..width).step_by(64) {
                let is_alive = |bit: i64| deciding(x + bit, y).is_some_and(|cell| self.is_alive(cell));
                let cells =
                    (0..(width - x).min(64)).fold(0, |cells, bit| cells | u64::from(is_alive(bit)) << bit);
                builder.put_cells(x, y, self.state, cells);
            }
        }
        Ok(builder.finish().translated(area.left().clone(), area.top().clone()))
    }

    /// It depends on the place alone, so the cells stay as they are while the rectangle is dragged larger.
    fn is_alive(&self, (x, y): (i64, i64)) -> bool {
        let of_row = fastrand::Rng::with_seed(self.seed ^ y.cast_unsigned() << 32).u64(..);
        fastrand::Rng::with_seed(of_row.wrapping_add(x.cast_unsigned().wrapping_mul(ODD_MULTIPLIER)))
            .u8(..100)
            < self.percent
    }
}
