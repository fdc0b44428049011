//! The rotations and reflections under which a rule stays the same.

use crate::rule::{Parts, Rule, Shape};
use crate::transition::{Margolus, Parity, TransitionFunction, Transitions};

type Vector = (i64, i64);

/// A rotation or a reflection of the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Isometry {
    /// Where a step right and a step down go, and then a shift that puts each tile on its like.
    Linear([Vector; 2], Vector),
    /// A triangle lies between two lines of each of three directions. These are permuted, and perhaps reversed.
    Triangular([usize; 3], bool),
}

const IDENTITY: Isometry = Isometry::Linear([(1, 0), (0, 1)], (0, 0));

impl Isometry {
    /// Where it takes a cell.
    pub fn apply(self, (x, y): Vector) -> Vector {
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

    /// Whether it makes a mirror image.
    pub fn is_reflection(self) -> bool {
        match self {
            Self::Linear([right, down], _) => right.0 * down.1 < right.1 * down.0,
            Self::Triangular([a, b, _], _) => b != (a + 1) % 3,
        }
    }

    fn keeps_table(self, table: &Transitions) -> bool {
        let block = || (-1..=1).flat_map(|y| (-1..=1).map(move |x| (x, y)));
        // A corner that a hexagonal rotation takes out of the block must not matter.
        let bit = |(x, y): Vector| if x.abs().max(y.abs()) > 1 { 0 } else { 256u16 >> (3 * y + x + 4) };
        let image_of =
            |index: u16| block().filter(|&at| index & bit(at) != 0).map(|at| bit(self.apply(at))).sum();
        Transitions::from_fn(|index| table.get(image_of(index))) == *table
    }

    fn keeps_blocks(self, margolus: &Margolus) -> bool {
        let (left, top) = margolus.place(Parity::default());
        let images =
            [0, 1, 2, 3].map(|bit| self.apply((i64::from(left) + bit % 2, i64::from(top) + bit / 2)));
        let corner = images.into_iter().min().unwrap_or_default();
        let image_of = |block: u8| -> u8 {
            let cells = images.iter().zip(0..).filter(|(_, bit)| block >> bit & 1 == 1);
            cells.map(|((x, y), _)| 1 << (x - corner.0 + 2 * (y - corner.1))).sum()
        };
        margolus.place(Parity::default().moved(corner.0, corner.1)) == (false, false)
            && margolus.tables.iter().all(|table| {
                (0..16)
                    .all(|block| table[usize::from(image_of(block))] == image_of(table[usize::from(block)]))
            })
    }

    fn keeps(self, transition: &TransitionFunction) -> bool {
        match transition {
            TransitionFunction::Binary(cores) | TransitionFunction::Generations { cores, .. } => {
                cores.iter().all(|table| self.keeps_table(table))
            }
            TransitionFunction::Margolus(margolus) => self.keeps_blocks(margolus),
            // All are spelled with counts and Hensel's letters.
            TransitionFunction::Multistate(_) => true,
            TransitionFunction::History { cores, neighbours, .. } => {
                cores.iter().all(|table| self.keeps_table(table))
                    && self.keeps_table(&Transitions::from_fn(|index| index & neighbours != 0))
            }
            TransitionFunction::Range(range_rule) => {
                [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().all(|cell| {
                    let weights = |(x, y): Vector| {
                        &range_rule.orientations()[range_rule.orientation(Parity::default().moved(x, y))]
                    };
                    let image = self.apply(cell);
                    weights(cell).iter().all(|(dx, dy, weight)| {
                        let (x, y) = self.apply((cell.0 + i64::from(dx), cell.1 + i64::from(dy)));
                        weights(image).at((x - image.0) as i32, (y - image.1) as i32) == weight
                    })
                })
            }
            // States may stand for directions, which no rotation of the cells would change.
            TransitionFunction::Partitioned(_) | TransitionFunction::Lookup(_) => self == IDENTITY,
        }
    }
}

/// One isometry for each way that a pattern can face without changing what it does. The identity is first.
pub fn isometries(rule: &Rule) -> Vec<Isometry> {
    rule.definition.isometries.get_or_init(|| isometries_of(Parts::of(rule))).clone()
}

fn isometries_of(Parts { transition, shape, .. }: Parts) -> Vec<Isometry> {
    if shape == Shape::Triangle && transition.depends_on_position() {
        let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]];
        let all = orders
            .into_iter()
            .flat_map(|order| [false, true].map(|reversed| Isometry::Triangular(order, reversed)));
        let kept: Vec<Isometry> = all.filter(|isometry| isometry.keeps(transition)).collect();
        // A grid with an odd corner has its triangles the other way up, which these do not expect.
        if kept.len() > 2 {
            return kept;
        }
    }
    // The steps to a cell's nearest neighbours, in order around it; a step down is a quarter or a third of the way.
    let (ring, to_down): (&[Vector], usize) = match shape {
        Shape::Hexagon => (&[(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)], 2),
        Shape::Square | Shape::Triangle | Shape::Pentagon => (&[(1, 0), (0, 1), (-1, 0), (0, -1)], 1),
    };
    let steps = (0..ring.len()).flat_map(|first| {
        [to_down, ring.len() - to_down].map(|on| [ring[first], ring[(first + on) % ring.len()]])
    });
    let shifts = &[(0, 0), (1, 0), (0, 1), (1, 1)][..if transition.depends_on_position() { 4 } else { 1 }];
    steps
        .filter_map(|steps| {
            shifts
                .iter()
                .map(|&shift| Isometry::Linear(steps, shift))
                .find(|isometry| isometry.keeps(transition))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_grid_has_its_own_number_of_isometries() {
        let count = |rule: &str| isometries(&rule.parse().unwrap()).len();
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
            "B2o/S2m34H",
            "B2/S01HT",
            "B2/S1LE",
            "B3/S23|B2/S",
            "b2s23d",
            "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
            "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
            "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15",
        ];
        assert_eq!(rules.map(count), [8, 8, 8, 8, 12, 12, 8, 1, 2, 1, 12, 6, 12, 8, 8, 8, 4, 2]);
    }
}
