//! The ways in which cells can be turned and mirrored, and which of them a rule and its grid cannot tell apart.

use lifeworks_pattern::islands::{islands, union};
use lifeworks_render::Tiling;
use lifeworks_rule::transition::{Parity, TransitionFunction};
use lifeworks_rule::{Isometry, Parts, Shape, isometries, on_plane};

use crate::{BigInt, Pattern, Rule, TooLarge};

/// A rule table is tried on every neighbourhood, if it has no more.
const MAX_NEIGHBOURHOODS: u64 = 1 << 20;
/// Past the edge of any grid that has one.
const FAR: i64 = 1 << 40;

/// As it looks on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turning {
    /// Whether left and right change places first.
    pub flipped: bool,
    /// How far it then turns clockwise, below 360.
    pub degrees: u16,
}

/// A turning of one rule's tiles, about the middle of its grid.
#[derive(Clone, Copy)]
pub(super) struct Orientation<'a> {
    pub(super) turning: Turning,
    isometry: Isometry,
    rule: Parts<'a>,
    /// 1 where the triangles are the other way up, so that they are as the isometry expects once moved by this.
    tile_shift: i64,
    /// The move that brings the middle of the grid back.
    back: (i64, i64),
}

/// A table does not say what symmetry it has.
fn keeps_table(isometry: Isometry, transition: &TransitionFunction) -> bool {
    let (states, places) = (u64::from(transition.states()), transition.block_cells());
    let count = states.checked_pow(places.len() as u32).filter(|&count| count <= MAX_NEIGHBOURHOODS);
    count.is_some_and(|count| {
        (0..count).all(|number| {
            let mut block = [0; 9];
            (0..)
                .zip(places)
                .for_each(|(digit, &place)| block[place] = (number / states.pow(digit) % states) as u8);
            let at = |(x, y): (i64, i64)| {
                if x.abs().max(y.abs()) > 1 { 0 } else { block[(3 * y + x + 4) as usize] }
            };
            let next = |seen: &dyn Fn((i64, i64)) -> u8| {
                transition.next(Parity::default(), |x, y| seen((x.into(), y.into())))
            };
            next(&at) == next(&|place| at(isometry.apply(place)))
        })
    })
}

impl<'a> Orientation<'a> {
    /// All that the rule's tiles have. The first changes nothing.
    pub(super) fn all(rule: &'a Rule) -> Vec<Self> {
        let parts = Parts::of(rule);
        let plain = match parts.shape {
            Shape::Square => "B3/S23",
            Shape::Hexagon => "B1/SH",
            Shape::Triangle => "B1/SL",
            Shape::Pentagon => "B1/SP",
        };
        let plain: Rule = plain.parse().expect("it is a rule");
        let (left, top) = parts.grid.corner();
        let tile_shift = if parts.shape == Shape::Triangle { (left + top) & 1 } else { 0 };
        // Twice the middle is -1 along an even side.
        let middle =
            [parts.grid.width, parts.grid.height].map(|side| side.map_or(0, |side| i64::from(side % 2) - 1));
        let orientation = |isometry: Isometry| {
            let (flipped, (x, y)) = (isometry.is_reflection(), isometry.apply((FAR, 0)));
            let (x, y) = Tiling::of(&plain).position((x as f64, y as f64));
            let angle = y.atan2(x).to_degrees().round() + if flipped { 180.0 } else { 0.0 };
            let turning = Turning { flipped, degrees: angle.rem_euclid(360.0) as u16 };
            let about_origin = Self { turning, isometry, rule: parts, tile_shift, back: (0, 0) };

            let corners = [(0, 0), (middle[0], middle[1])].map(|corner| about_origin.of_cell(corner));
            let (dx, dy) = (
                (middle[0] - corners[0].0 - corners[1].0) >> 1,
                (middle[1] - corners[0].1 - corners[1].1) >> 1,
            );
            let mut near = [(dx, dy), (dx + 1, dy), (dx, dy + 1), (dx + 1, dy + 1)].into_iter();
            Self {
                back: near.find(|&back| parts.transition.keeps_tiles(back)).unwrap_or_default(),
                ..about_origin
            }
        };
        isometries(&plain).into_iter().map(orientation).collect()
    }

    fn of_cell(&self, (x, y): (i64, i64)) -> (i64, i64) {
        let (x, y) = self.isometry.apply((x + self.tile_shift, y));
        (x - self.tile_shift + self.back.0, y + self.back.1)
    }

    /// Squares turn at any size, and other tiles one by one.
    pub(super) fn of(&self, pattern: &Pattern) -> Result<Pattern, TooLarge> {
        let Turning { flipped, degrees } = self.turning;
        if self.rule.shape == Shape::Square || self.turning == Turning::default() {
            let flipped = if flipped { pattern.flipped_left_right() } else { pattern.clone() };
            let turned = if degrees == 0 { flipped } else { flipped.rotated(i32::from(degrees / 90)) };
            return Ok(turned.translated(self.back.0, self.back.1));
        }
        // Every tiling repeats after two cells, so a far island is turned near the origin and then carried.
        let [origin, right, down] = [(0, 0), (2, 0), (0, 2)].map(|cell| self.of_cell(cell));
        let turned = |island: Pattern| {
            let (across, along): (BigInt, BigInt) =
                island.bounds().map(|bounds| (bounds.left() >> 1u8, bounds.top() >> 1u8)).unwrap_or_default();
            let cells = island.translated(-2 * &across, -2 * &along).coordinates(u64::MAX)?;
            let images = cells.into_iter().map(|(x, y, state)| (self.of_cell((x, y)), state));
            Ok(Pattern::from_coordinates(images.map(|((x, y), state)| (x, y, state))).translated(
                &across * (right.0 - origin.0) + &along * (down.0 - origin.0),
                &across * (right.1 - origin.1) + &along * (down.1 - origin.1),
            ))
        };
        Ok(union(islands(pattern)?.into_iter().map(turned).collect::<Result<Vec<_>, TooLarge>>()?))
    }

    /// Whether it is known that cells which are turned so evolve as they would have, away from any edge.
    pub(super) fn keeps_rule(&self, rule: &Rule) -> bool {
        let transition = self.rule.transition;
        isometries(&on_plane(rule)).contains(&self.isometry)
            || !transition.has_life_and_death() && keeps_table(self.isometry, transition)
    }

    /// Whether it takes the grid onto itself, with its edges joined as they were.
    pub(super) fn keeps_grid(&self) -> bool {
        let (grid, (left, top)) = (self.rule.grid, self.rule.grid.corner());
        let image = |(x, y): (i64, i64)| {
            let (x, y) = self.of_cell((x + left, y + top));
            (x - left, y - top)
        };
        let lines = |side: Option<u32>| {
            side.map(i64::from).map_or([-FAR, -1, 0, 1, 2, FAR], |side| [-1, 0, 1, side - 2, side - 1, side])
        };
        let mut cells = lines(grid.width).into_iter().flat_map(|x| lines(grid.height).map(|y| (x, y)));
        cells.all(|(x, y)| {
            let (turned_x, turned_y) = image((x, y));
            grid.contains(x, y) == grid.contains(turned_x, turned_y)
                && grid.resolve(x, y).map(image) == grid.resolve(turned_x, turned_y)
        })
    }
}

/// Those under which the rule is known to stay the same.
pub(super) fn own_isometries(rule: &Rule) -> Vec<Isometry> {
    match Parts::of(rule).transition.has_life_and_death() {
        true => isometries(&on_plane(rule)),
        false => {
            Orientation::all(rule).iter().filter(|way| way.keeps_rule(rule)).map(|way| way.isometry).collect()
        }
    }
}
