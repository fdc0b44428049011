//! The turns and reflections under which a rule stays the same.

use lifeworks_rule::law::{Law, Phase, Transitions};
use lifeworks_rule::{Parts, Rule, Shape};

use crate::cells::{Cell, Cells};
use crate::geometry::Vector;

/// A way to turn or flip the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    /// Where a step right and a step down go, and then a shift that puts each tile on its like.
    Linear([Vector; 2], Vector),
    /// A triangle lies between two lines of each of three directions. These are permuted, and perhaps reversed.
    Triangular([usize; 3], bool),
}

const IDENTITY: Turn = Turn::Linear([(1, 0), (0, 1)], (0, 0));

impl Turn {
    pub(crate) fn apply(self, (x, y): Vector) -> Vector {
        match self {
            Self::Linear([right, down], shift) => {
                (x * right.0 + y * down.0 + shift.0, x * right.1 + y * down.1 + shift.1)
            }
            Self::Triangular(order, reversed) => {
                let strips = [y, -((x + y + 1) >> 1), (x - y) >> 1];
                let [a, b, c] = order.map(|direction| strips[direction]);
                if reversed { (b - c, -a - 1) } else { (c - b, a) }
            }
        }
    }

    pub(crate) fn of(self, cells: &Cells) -> Cells {
        cells
            .iter()
            .map(|cell| (self.apply(cell.at()), cell.state))
            .map(|((x, y), state)| Cell { x, y, state })
            .collect()
    }

    pub(crate) fn is_reflection(self) -> bool {
        match self {
            Self::Linear([right, down], _) => right.0 * down.1 < right.1 * down.0,
            Self::Triangular([a, b, _], _) => b != (a + 1) % 3,
        }
    }

    fn keeps_table(self, table: &Transitions) -> bool {
        let block = || (-1..=1).flat_map(|y| (-1..=1).map(move |x| (x, y)));
        // A corner that a hexagonal turn takes out of the block must not matter.
        let bit = |(x, y): Vector| if x.abs().max(y.abs()) > 1 { 0 } else { 256u16 >> (3 * y + x + 4) };
        let turned =
            |index: u16| block().filter(|&at| index & bit(at) != 0).map(|at| bit(self.apply(at))).sum();
        Transitions::from_fn(|index| table.get(turned(index))) == *table
    }

    fn keeps(self, law: &Law) -> bool {
        match law {
            Law::Binary(tables) => tables.iter().all(|table| self.keeps_table(table)),
            Law::Ageing { core, .. } => self.keeps_table(core),
            Law::Marked { core, neighbours, .. } => {
                self.keeps_table(core)
                    && self.keeps_table(&Transitions::from_fn(|index| index & neighbours != 0))
            }
            Law::Counting(counting) => [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().all(|cell| {
                let weights = |(x, y): Vector| {
                    &counting.orientations()[counting.orientation(Phase::default().moved(x, y))]
                };
                let image = self.apply(cell);
                weights(cell).iter().all(|(dx, dy, weight)| {
                    let (x, y) = self.apply((cell.0 + i64::from(dx), cell.1 + i64::from(dy)));
                    weights(image).at((x - image.0) as i32, (y - image.1) as i32) == weight
                })
            }),
            // States may stand for directions, which no turn of the cells would change.
            Law::Lookup(_) => self == IDENTITY,
        }
    }
}

/// One turn for each way that a pattern can face without changing what it does. The identity is first.
pub(crate) fn turns(rule: &Rule) -> Vec<Turn> {
    let Parts { law, shape, .. } = Parts::of(rule);
    if shape == Shape::Triangle && law.depends_on_position() {
        let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]];
        let all = orders
            .into_iter()
            .flat_map(|order| [false, true].map(|reversed| Turn::Triangular(order, reversed)));
        let kept: Vec<Turn> = all.filter(|turn| turn.keeps(law)).collect();
        // A grid with an odd corner has its triangles the other way up, which these turns do not expect.
        if kept.len() > 2 {
            return kept;
        }
    }
    // The steps to a cell's nearest neighbours, in order around it; a step down is a quarter or a third of the way.
    let (ring, to_down): (&[Vector], usize) = match shape {
        Shape::Hexagon => (&[(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)], 2),
        _ => (&[(1, 0), (0, 1), (-1, 0), (0, -1)], 1),
    };
    let steps = (0..ring.len()).flat_map(|first| {
        [to_down, ring.len() - to_down].map(|on| [ring[first], ring[(first + on) % ring.len()]])
    });
    let shifts = &[(0, 0), (1, 0), (0, 1), (1, 1)][..if law.depends_on_position() { 4 } else { 1 }];
    steps
        .filter_map(|steps| {
            shifts.iter().map(|&shift| Turn::Linear(steps, shift)).find(|turn| turn.keeps(law))
        })
        .collect()
}

/// For each of those turns, where it takes a cell.
pub fn turnings(rule: &Rule) -> Vec<impl Fn((i64, i64)) -> (i64, i64) + use<>> {
    turns(rule).into_iter().map(|turn| move |cell| turn.apply(cell)).collect()
}

/// Whether moving by this much puts every tile on one that faces the same way.
pub fn keeps_tiles(law: &Law, (dx, dy): Vector) -> bool {
    !matches!(law, Law::Counting(counting) if counting.orientation(Phase::default().moved(dx, dy)) != 0)
}

/// Whether `other` is `cells` turned in that way and moved.
pub(crate) fn is_image(cells: &Cells, turn: Turn, other: &Cells, law: &Law) -> bool {
    cells.len() == other.len()
        && turn.of(cells).offset_to(other).is_some_and(|offset| keeps_tiles(law, offset))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_grid_has_its_own_number_of_turns() {
        let count = |rule: &str| turns(&rule.parse().unwrap()).len();
        let rules = [
            "B3/S23",
            "B2-a/S12",
            "/2/3",
            "Bosco",
            "B2/S34H",
            "B4/S456L",
            "B346/S23P",
            "W30",
            "W90",
            "JvN29",
        ];
        assert_eq!(rules.map(count), [8, 8, 8, 8, 12, 12, 8, 1, 2, 1]);
    }
}
