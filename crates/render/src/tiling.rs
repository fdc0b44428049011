//! Where each cell of the square array lies in the picture, and what shape it has.

use lifeworks_rule::{Parts, Rule, Shape};

/// In units of about one cell's width. The middle of cell (0, 0) is the origin.
pub type Point = (f64, f64);

const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;
/// Half the side of a triangle, and its height.
const TRIANGLE: Point = (0.6, 1.2 * HEXAGON_ROW);

/// The shapes of a rule's cells.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    shape: Shape,
    /// Whether the triangle at (0, 0) points up, as on a bounded grid whose corner is odd.
    is_flipped: bool,
}

impl Tiling {
    /// The tiling of a rule on its grid.
    pub fn of(rule: &Rule) -> Self {
        let Parts { shape, grid, .. } = Parts::of(rule);
        Self { shape, is_flipped: (grid.corner().0 + grid.corner().1) % 2 != 0 }
    }

    /// Whether the cells are plain squares.
    pub fn is_square(self) -> bool {
        self.shape == Shape::Square
    }

    /// Where a place in the array is, which need not be a whole cell.
    pub fn position(self, (x, y): Point) -> Point {
        match self.shape {
            Shape::Hexagon => (x - y / 2.0, y * HEXAGON_ROW),
            Shape::Triangle => (x * TRIANGLE.0, y * TRIANGLE.1),
            Shape::Square | Shape::Pentagon => (x, y),
        }
    }

    /// The inverse of [`Self::position`].
    pub fn place(self, (x, y): Point) -> Point {
        match self.shape {
            Shape::Hexagon => (x + y / HEXAGON_ROW / 2.0, y / HEXAGON_ROW),
            Shape::Triangle => (x / TRIANGLE.0, y / TRIANGLE.1),
            Shape::Square | Shape::Pentagon => (x, y),
        }
    }

    /// How far a cell reaches from its position, across and down.
    pub fn extent(self) -> Point {
        match self.shape {
            Shape::Square => (0.5, 0.5),
            Shape::Hexagon => (0.5, 0.5 / HEXAGON_ROW),
            Shape::Triangle => (TRIANGLE.0, TRIANGLE.1 / 2.0),
            Shape::Pentagon => (0.75, 0.75),
        }
    }

    /// A cell's corners from its position, clockwise. They depend only on whether x and y are odd.
    pub fn corners(self, x: i64, y: i64) -> Vec<Point> {
        let (across, down) = self.extent();
        match self.shape {
            Shape::Square => vec![(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
            Shape::Hexagon => [(0.0, -1.0), (1.0, -0.5), (1.0, 0.5), (0.0, 1.0), (-1.0, 0.5), (-1.0, -0.5)]
                .map(|(x, y)| (x * across, y * down))
                .into(),
            Shape::Triangle if ((x + y) % 2 == 0) != self.is_flipped => {
                vec![(-across, -down), (across, -down), (0.0, down)]
            }
            Shape::Triangle => vec![(0.0, -down), (across, down), (-across, down)],
            Shape::Pentagon => {
                // The four of a pinwheel are quarter turns of the top-left one, whose tip points to the upper right.
                let quarters = [[0, 1], [3, 2]][(y & 1) as usize][(x & 1) as usize];
                let turned = |corner: Point| (0..quarters).fold(corner, |(x, y), _| (-y, x));
                [(0.25, -0.25), (0.5, 0.5), (-0.25, 0.75), (-0.75, 0.25), (-0.5, -0.5)].map(turned).into()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use lifeworks_rule::transition::Parity;

    use super::*;

    #[test]
    fn cells_touch_in_the_picture_exactly_when_they_are_neighbours() {
        for text in ["B1/S", "B1/SH", "B1/SL", "B1/SL:P22,20", "B1/SP", "B1/SP:P22,20"] {
            let rule: Rule = text.parse().unwrap();
            let tiling = Tiling::of(&rule);
            let corners = |x: i64, y: i64| {
                let middle = tiling.position((x as f64, y as f64));
                let rounded = |at: f64| (at * 1000.0).round() as i64;
                tiling
                    .corners(x, y)
                    .iter()
                    .map(|corner| (rounded(middle.0 + corner.0), rounded(middle.1 + corner.1)))
                    .collect::<Vec<_>>()
            };
            let around = || (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y)));
            for ((x, y), (dx, dy)) in around()
                .flat_map(|cell| around().map(move |offset| (cell, offset)))
                .filter(|pair| pair.1 != (0, 0))
            {
                let touches = corners(x + dx, y + dy).iter().any(|corner| corners(x, y).contains(corner));
                let born = Parts::of(&rule)
                    .transition
                    .next(Parity::default().moved(x, y), |i, j| ((i.into(), j.into()) == (dx, dy)).into());
                assert_eq!(touches, born == 1, "{text} from ({x}, {y}) by ({dx}, {dy})");
            }
        }
    }
}
