//! Patterns small enough to be lists of cells.

use lifeworks_engine::{Control, Halt, check};
use lifeworks_pattern::bands::Bands;
use lifeworks_pattern::{Builder, LEAF_SIDE, Pattern};
use lifeworks_rule::Isometry;
use lifeworks_rule::transition::TransitionFunction;
use petgraph::unionfind::UnionFind;

use crate::geometry::{Rectangle, Vector};

/// Larger patterns are not taken apart.
pub(crate) const MAX_CELLS: u64 = 1 << 22;
/// Coordinates stay below this, so that products of them and of periods fit.
const MAX_BITS: u64 = 36;
/// In a loop that does little for each cell, how many may go by between two looks at the clock.
pub(crate) const CELLS_BETWEEN_CHECKS: usize = 1024;

/// The order of the fields makes sorted cells come in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub(crate) y: i64,
    pub(crate) x: i64,
    pub(crate) state: u8,
}

impl Cell {
    pub(crate) fn at(self) -> Vector {
        (self.x, self.y)
    }
}

/// In reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells(Vec<Cell>);

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort();
        cells.dedup();
        Self(cells)
    }
}

impl std::ops::Deref for Cells {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

impl Cells {
    pub(crate) fn image(&self, isometry: Isometry) -> Self {
        let image = |cell: &Cell| {
            let (x, y) = isometry.apply(cell.at());
            Cell { x, y, state: cell.state }
        };
        self.iter().map(image).collect()
    }

    /// Whether `other` is their image under the isometry, moved so that its tiles face the same way.
    pub(crate) fn has_image(
        &self,
        isometry: Isometry,
        other: &Self,
        transition: &TransitionFunction,
    ) -> bool {
        self.len() == other.len()
            && self.image(isometry).offset_to(other).is_some_and(|offset| transition.keeps_tiles(offset))
    }

    /// `None` if there are too many, or they are too far from the origin.
    pub(crate) fn of(pattern: &Pattern) -> Option<Self> {
        let Some(bounds) = pattern.bounds() else { return Some(Self::default()) };
        let is_near = [bounds.left(), bounds.top(), &bounds.right(), &bounds.bottom()]
            .iter()
            .all(|at| at.bits() < MAX_BITS);
        let bands = (is_near && pattern.population() <= MAX_CELLS.into())
            .then(|| Bands::of(pattern).ok())
            .flatten()?;
        let (left, top, mut cells) =
            (i64::try_from(bands.left()).ok()?, i64::try_from(bands.top()).ok()?, Vec::new());
        bands.for_each(|band_top, leaves| {
            let occupied: Vec<_> = leaves.iter().map(|(_, leaf)| leaf.occupied()).collect();
            for (row, y) in (0..LEAF_SIDE).zip(top + band_top..) {
                for (&(leaf_left, leaf), rows) in leaves.iter().zip(&occupied) {
                    let mut bits = rows[row];
                    while bits != 0 {
                        let column = bits.trailing_zeros() as usize;
                        cells.push(Cell {
                            y,
                            x: left + leaf_left + column as i64,
                            state: leaf.state(column, row),
                        });
                        bits &= bits - 1;
                    }
                }
            }
        });
        Some(Self(cells))
    }

    /// Whether they are the cells of a pattern, which is listed only if it has as many.
    pub(crate) fn are(&self, pattern: &Pattern) -> bool {
        pattern.population() == self.len().into() && Self::of(pattern).is_some_and(|cells| cells == *self)
    }

    pub(crate) fn pattern(&self) -> Pattern {
        let mut builder = Builder::default();
        self.iter().for_each(|cell| builder.put_cell(cell.x, cell.y, cell.state));
        builder.finish()
    }

    pub(crate) fn rectangle(&self) -> Option<Rectangle> {
        let columns = || self.iter().map(|cell| cell.x);
        Some(Rectangle {
            first: (columns().min()?, self.first()?.y),
            last: (columns().max()?, self.last()?.y),
        })
    }

    /// The top-left corner of their bounds.
    pub(crate) fn corner(&self) -> Vector {
        self.rectangle().map_or((0, 0), |rectangle| rectangle.first)
    }

    pub(crate) fn moved(&self, (dx, dy): Vector) -> Self {
        Self(self.iter().map(|cell| Cell { x: cell.x + dx, y: cell.y + dy, ..*cell }).collect())
    }

    /// How far `self` must move to become `other`, if that is all that they differ by.
    pub(crate) fn offset_to(&self, other: &Self) -> Option<Vector> {
        let offset = |(a, b): (&Cell, &Cell)| (a.state == b.state).then_some((b.x - a.x, b.y - a.y));
        let mut offsets = self.iter().zip(other.iter()).map(offset);
        let first = offsets.next().unwrap_or(Some((0, 0)));
        first.filter(|_| self.len() == other.len() && offsets.all(|offset| offset == first))
    }

    /// The index of the cell at a position.
    pub(crate) fn find(&self, (x, y): Vector) -> Option<usize> {
        self.binary_search_by_key(&(y, x), |cell| (cell.y, cell.x)).ok()
    }

    pub(crate) fn state_at(&self, at: Vector) -> u8 {
        self.find(at).map_or(0, |index| self[index].state)
    }

    pub(crate) fn has(&self, cell: &Cell) -> bool {
        self.binary_search(cell).is_ok()
    }

    pub(crate) fn has_all(&self, other: &Self) -> bool {
        other.iter().all(|cell| self.has(cell))
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        Self(self.iter().copied().filter(|cell| !other.has(cell)).collect())
    }

    pub(crate) fn inside(&self, area: Rectangle) -> impl Iterator<Item = Cell> {
        let rows = self.partition_point(|cell| cell.y < area.first.1)
            ..self.partition_point(|cell| cell.y <= area.last.1);
        self[rows].iter().copied().filter(move |cell| area.contains(cell.at()))
    }

    pub(crate) fn within(&self, area: Rectangle) -> Self {
        Self(self.inside(area).collect())
    }

    /// Every position that any of them occupies, in state 1.
    pub(crate) fn envelope<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        all.into_iter().flat_map(|cells| cells.iter()).map(|cell| Cell { state: 1, ..*cell }).collect()
    }

    /// For each cell, a number that it shares with all that a chain of cells at most `gap` apart leads to.
    pub(crate) fn cluster_labels(&self, gap: i64, control: &Control) -> Result<Vec<usize>, Halt> {
        let runs: Vec<&[Cell]> = self.chunk_by(|a, b| a.y == b.y && b.x - a.x <= gap).collect();
        let end = |run: &[Cell]| run[run.len() - 1];
        let mut sets = UnionFind::new(runs.len());
        for (number, run) in runs.iter().enumerate() {
            let (first, last, mut rest) = (run[0], end(run), number + 1);
            if number % CELLS_BETWEEN_CHECKS == CELLS_BETWEEN_CHECKS - 1 {
                check(control)?;
            }
            for y in first.y + 1..=first.y + gap {
                rest += runs[rest..].partition_point(|other| (other[0].y, end(other).x) < (y, first.x - gap));
                let near =
                    runs[rest..].iter().take_while(|other| (other[0].y, other[0].x) <= (y, last.x + gap));
                (rest..).zip(near).for_each(|(other, _)| _ = sets.union(number, other));
            }
        }
        let labelled = sets.into_labeling().into_iter().zip(runs);
        Ok(labelled.flat_map(|(label, run)| std::iter::repeat_n(label, run.len())).collect())
    }

    /// The cells of each label, in the reading order of their first cells.
    pub(crate) fn grouped(&self, labels: impl IntoIterator<Item = usize>) -> Vec<Self> {
        let (mut groups, mut places) = (Vec::<Self>::new(), rustc_hash::FxHashMap::default());
        for (&cell, label) in self.iter().zip(labels) {
            let place = *places.entry(label).or_insert_with(|| {
                groups.push(Self::default());
                groups.len() - 1
            });
            groups[place].0.push(cell);
        }
        groups
    }

    pub(crate) fn clusters(&self, gap: i64, control: &Control) -> Result<Vec<Self>, Halt> {
        Ok(self.grouped(self.cluster_labels(gap, control)?))
    }
}
