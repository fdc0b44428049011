//! Neighbourhoods of any range, as weights.

/// How much each nearby cell adds to a count, the cell itself included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    reach_x: i32,
    reach_y: i32,
    /// In reading order.
    values: Vec<i16>,
}

impl Weights {
    pub(crate) fn from_fn(reach_x: i32, reach_y: i32, weight: impl Fn(i32, i32) -> i32) -> Self {
        let offsets = (-reach_y..=reach_y).flat_map(|dy| (-reach_x..=reach_x).map(move |dx| (dx, dy)));
        Self { reach_x, reach_y, values: offsets.map(|(dx, dy)| weight(dx, dy) as i16).collect() }
    }

    /// How far the weights extend along x and along y.
    pub fn reach(&self) -> (i32, i32) {
        (self.reach_x, self.reach_y)
    }

    /// The weight at an offset, which is 0 out of reach.
    pub fn at(&self, dx: i32, dy: i32) -> i32 {
        if dx.abs() > self.reach_x || dy.abs() > self.reach_y {
            return 0;
        }
        self.values[((dy + self.reach_y) * (2 * self.reach_x + 1) + dx + self.reach_x) as usize].into()
    }

    /// Each offset whose weight is not 0, with that weight.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, i32)> {
        let rows = self.values.chunks(2 * self.reach_x as usize + 1).zip(-self.reach_y..);
        rows.flat_map(|(row, dy)| row.iter().zip(-self.reach_x..).map(move |(&w, dx)| (dx, dy, w.into())))
            .filter(|&(_, _, weight)| weight != 0)
    }

    fn with_centre(&self, weight: i32) -> Self {
        Self::from_fn(
            self.reach_x,
            self.reach_y,
            |dx, dy| if (dx, dy) == (0, 0) { weight } else { self.at(dx, dy) },
        )
    }
}

/// Some of the twelve triangles that touch one, in the three groups that its symmetries keep apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TriangleGroups {
    /// The three that share an edge.
    pub edges: bool,
    /// The three that lie opposite its corners.
    pub opposite: bool,
    /// The other six, which face the way that it does.
    pub outer: bool,
}

impl TriangleGroups {
    /// The groups that make up the neighbourhood of a triangle that points down, if any do.
    pub fn of(weights: &Weights) -> Option<Self> {
        let [edges, opposite, outer] = [(1, 0), (0, 1), (2, 0)].map(|(dx, dy)| weights.at(dx, dy) == 1);
        let groups = Self { edges, opposite, outer };
        groups.weights().iter().eq(weights.iter()).then_some(groups)
    }

    /// How many triangles they hold.
    pub fn count(self) -> u32 {
        3 * u32::from(self.edges) + 3 * u32::from(self.opposite) + 6 * u32::from(self.outer)
    }

    /// For a triangle that points down.
    pub(crate) fn weights(self) -> Weights {
        Weights::from_fn(if self.opposite || self.outer { 2 } else { 1 }, 1, |x, y| match (x.abs(), y) {
            (1, 0) | (0, -1) => self.edges.into(),
            (2, -1) | (0, 1) => self.opposite.into(),
            (1, _) | (2, 0) => self.outer.into(),
            _ => 0,
        })
    }
}

/// The letter after `N` in a Larger than Life rule, and the neighbourhood's name.
pub(crate) const NAMED_NEIGHBOURHOODS: [(char, &str); 15] = [
    ('M', "Moore"),
    ('N', "von Neumann"),
    ('C', "circular"),
    ('2', "Euclidean"),
    ('B', "checkerboard"),
    ('D', "aligned checkerboard"),
    ('+', "cross"),
    ('X', "saltire"),
    ('*', "star"),
    ('#', "hash"),
    ('H', "hexagonal"),
    ('A', "asterisk"),
    ('3', "tripod"),
    ('L', "triangular"),
    ('G', "Gaussian"),
];

/// The weights for each orientation that a cell can have: one for squares and hexagons, two for triangles
/// (by the parity of x + y), and four for pentagons (by x mod 2 + 2 × (y mod 2)).
pub(crate) struct Neighbourhood(pub(crate) Vec<Weights>);

impl Neighbourhood {
    /// One of [`NAMED_NEIGHBOURHOODS`]. Only the Gaussian counts the cell itself.
    pub(crate) fn named(letter: char, range: i32) -> Option<Self> {
        let inside: fn(i32, i32, i32) -> bool = match letter {
            'M' => |_, _, _| true,
            'N' => |x, y, r| x.abs() + y.abs() <= r,
            'C' => |x, y, r| x * x + y * y <= r * r + r,
            '2' => |x, y, r| x * x + y * y <= r * r,
            'B' => |x, y, _| (x + y) % 2 != 0,
            'D' => |x, y, _| (x + y) % 2 == 0,
            '+' => |x, y, _| x == 0 || y == 0,
            'X' => |x, y, _| x.abs() == y.abs(),
            '*' => |x, y, _| x == 0 || y == 0 || x.abs() == y.abs(),
            '#' => |x, y, _| x.abs() == 1 || y.abs() == 1,
            'H' => |x, y, r| (x - y).abs() <= r,
            'A' => |x, y, _| x == 0 || y == 0 || x == y,
            '3' => |x, y, _| x == y && x > 0 || y == 0 && x < 0 || x == 0 && y < 0,
            'L' => {
                // Where x + y is even the triangle points down, and the row above is as wide as its own.
                let inside = |x: i32, y: i32| x.abs() <= 2 * range - if y < 0 { -y - 1 } else { y };
                let weights = Weights::from_fn(2 * range, range, |x, y| inside(x, y).into());
                return Some(Self::triangular(weights.with_centre(0)));
            }
            'G' => {
                let falloff = |offset: i32| range + 1 - offset.abs();
                return Some(Self(vec![Weights::from_fn(range, range, |x, y| falloff(x) * falloff(y))]));
            }
            _ => return None,
        };
        Some(Self(vec![Weights::from_fn(range, range, |x, y| {
            ((x, y) != (0, 0) && inside(x, y, range)).into()
        })]))
    }

    /// Every other triangle is upside down.
    pub(crate) fn triangular(weights: Weights) -> Self {
        let flipped = Weights::from_fn(weights.reach_x, weights.reach_y, |x, y| weights.at(x, -y));
        Self(vec![weights, flipped])
    }

    /// The Cairo tiling. Each 2×2 block with even x and y is a pinwheel of four pentagons around a point,
    /// and a pentagon touches all of its eight neighbours in the array but one on a diagonal.
    pub(crate) fn pentagonal() -> Self {
        let untouched = [(1, -1), (1, 1), (-1, -1), (-1, 1)];
        Self(
            untouched
                .map(|gap| Weights::from_fn(1, 1, |x, y| ((x, y) != (0, 0) && (x, y) != gap).into()))
                .into(),
        )
    }

    /// The same, with the cell itself counted once more.
    pub(crate) fn counting_itself(self) -> Self {
        Self(self.0.iter().map(|weights| weights.with_centre(weights.at(0, 0) + 1)).collect())
    }

    /// The highest count that live cells of weight 1 can make.
    pub(crate) fn highest_count(&self) -> u32 {
        self.0[0].iter().map(|(_, _, weight)| weight.max(0) as u32).sum()
    }
}
