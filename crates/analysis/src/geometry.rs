//! Rectangles, and whether moving ones can ever meet.

pub(crate) type Vector = (i64, i64);

pub(crate) fn difference(to: Vector, from: Vector) -> Vector {
    (to.0 - from.0, to.1 - from.1)
}

pub(crate) fn dot(a: Vector, b: Vector) -> i128 {
    i128::from(a.0) * i128::from(b.0) + i128::from(a.1) * i128::from(b.1)
}

/// The first and the last column and row of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rectangle {
    pub(crate) first: Vector,
    pub(crate) last: Vector,
}

impl Rectangle {
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            first: (self.first.0.min(other.first.0), self.first.1.min(other.first.1)),
            last: (self.last.0.max(other.last.0), self.last.1.max(other.last.1)),
        }
    }

    pub(crate) fn moved(self, (dx, dy): Vector) -> Self {
        Self { first: (self.first.0 + dx, self.first.1 + dy), last: (self.last.0 + dx, self.last.1 + dy) }
    }

    pub(crate) fn widened(self, by: i64) -> Self {
        Self { first: (self.first.0 - by, self.first.1 - by), last: (self.last.0 + by, self.last.1 + by) }
    }

    pub(crate) fn contains(self, (x, y): Vector) -> bool {
        (self.first.0..=self.last.0).contains(&x) && (self.first.1..=self.last.1).contains(&y)
    }

    /// The least and the greatest product of a point in it with a vector.
    pub(crate) fn span(self, axis: Vector) -> (i128, i128) {
        let Self { first, last } = self;
        let corners = [first, last, (first.0, last.1), (last.0, first.1)].map(|corner| dot(corner, axis));
        corners.into_iter().fold((i128::MAX, i128::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    pub(crate) fn size(self) -> (u64, u64) {
        (self.first.0.abs_diff(self.last.0) + 1, self.first.1.abs_diff(self.last.1) + 1)
    }
}

/// A rectangle that moves evenly, by `displacement` in every `period`, from time 0 on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub(crate) start: Rectangle,
    pub(crate) displacement: Vector,
    pub(crate) period: i64,
}

impl Track {
    pub(crate) fn fixed(start: Rectangle) -> Self {
        Self { start, displacement: (0, 0), period: 1 }
    }

    /// The direction in which `self` moves as seen from `other`.
    fn relative_to(self, other: Self) -> Vector {
        (
            self.displacement.0 * other.period - other.displacement.0 * self.period,
            self.displacement.1 * other.period - other.displacement.1 * self.period,
        )
    }

    pub(crate) fn keeps_pace_with(self, other: Self) -> bool {
        self.relative_to(other) == (0, 0)
    }

    /// Whether the two are more than `gap` apart at every moment.
    pub(crate) fn never_meets(self, other: Self, gap: i64) -> bool {
        are_apart([(self.start.widened(gap), self.relative_to(other)), (other.start, (0, 0))])
    }
}

/// Whether the areas that two rectangles sweep out, each for ever in its direction, are disjoint. Both are
/// convex, so if they are, a line along one of their sides lies between them.
fn are_apart(sweeps: [(Rectangle, Vector); 2]) -> bool {
    let [(_, a), (_, b)] = sweeps;
    [(1, 0), (0, 1), (a.1, -a.0), (b.1, -b.0)].into_iter().any(|axis| {
        let [one, other] = sweeps.map(|(area, direction)| {
            let ((low, high), speed) = (area.span(axis), dot(direction, axis));
            (if speed < 0 { i128::MIN } else { low }, if speed > 0 { i128::MAX } else { high })
        });
        one.1 < other.0 || other.1 < one.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glider(at: Vector, displacement: Vector) -> Track {
        Track { start: Rectangle { first: at, last: (at.0 + 3, at.1 + 3) }, displacement, period: 4 }
    }

    #[test]
    fn paths_can_cross_without_a_meeting() {
        let (first, on_time, late) =
            (glider((0, 0), (1, 1)), glider((100, 0), (-1, 1)), glider((130, -30), (-1, 1)));
        assert!(!first.never_meets(on_time, 2));
        assert!(first.never_meets(late, 2));
    }
}
