//! Which edge of a tiling is nearest to a point.
//!
//! Every tiling repeats after two cells across and two down, so a table over one such block gives the edge. The distance
//! then comes from the edge's own equation, and is exact however large the cells are drawn.

use crate::tiling::{Point, Tiling};

/// Entries of the table across a cell, and across the block.
const PER_CELL: usize = 128;
const SIDE: usize = 2 * PER_CELL;
/// The cells that reach into the block, and their neighbours, along each axis.
const AROUND: std::ops::Range<i32> = -2..4;

#[derive(Clone, Copy)]
struct Edge {
    /// The cell that it bounds, and the one beyond, from the block's first.
    cells: [(i32, i32); 2],
    middle: Point,
    /// Of length 1, into the first cell.
    normal: Point,
}

impl Edge {
    /// How far inside a point is.
    fn depth(&self, (x, y): Point) -> f64 {
        (x - self.middle.0) * self.normal.0 + (y - self.middle.1) * self.normal.1
    }
}

pub(super) struct Edges {
    tiling: Tiling,
    edges: Vec<Edge>,
    /// An index into `edges` for each place in the block.
    table: Vec<u8>,
}

/// The nearest edge of the cell that holds a point. Cells are convex, so no other has it inside all its edges.
fn nearest_among(edges: &[Edge], sides: usize, at: Point) -> usize {
    let by_depth = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
    let nearest_of = |first: usize| (first..first + sides).map(|i| (i, edges[i].depth(at))).min_by(by_depth);
    (0..edges.len()).step_by(sides).filter_map(nearest_of).max_by(by_depth).map_or(0, |found| found.0)
}

impl Edges {
    pub(super) fn of(tiling: Tiling) -> Self {
        let mut edges = Vec::new();
        for (x, y) in AROUND.flat_map(|y| AROUND.map(move |x| (x, y))) {
            let (cell, corners) = (tiling.position((x.into(), y.into())), tiling.corners(x.into(), y.into()));
            edges.extend(corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| {
                let length = (to.0 - from.0).hypot(to.1 - from.1);
                Edge {
                    cells: [(x, y); 2],
                    middle: (cell.0 + (from.0 + to.0) / 2.0, cell.1 + (from.1 + to.1) / 2.0),
                    normal: ((from.1 - to.1) / length, (to.0 - from.0) / length),
                }
            }));
        }
        let sides = tiling.corners(0, 0).len();
        for i in 0..edges.len() {
            let Edge { middle, normal, .. } = edges[i];
            let beyond = (middle.0 - normal.0 / 100.0, middle.1 - normal.1 / 100.0);
            edges[i].cells[1] = edges[nearest_among(&edges, sides, beyond)].cells[0];
        }
        let place = |entry: usize| (entry as f64 + 0.5) / PER_CELL as f64 - 0.5;
        let points =
            (0..SIDE * SIDE).map(|entry| tiling.position((place(entry % SIDE), place(entry / SIDE))));
        Self { tiling, table: points.map(|at| nearest_among(&edges, sides, at) as u8).collect(), edges }
    }

    /// The column and row of the cell at a point and of the cell beyond its nearest edge, and the distance to that edge.
    /// The point is from the middle of a cell with an even x and y, at least four cells to its upper left.
    pub(super) fn nearest(&self, at: Point) -> ([(usize, usize); 2], f64) {
        let place = self.tiling.place(at);
        let [x, y] = [place.0, place.1].map(|place| ((place + 0.5) * PER_CELL as f64) as i32 as usize);
        let edge = &self.edges[usize::from(self.table[y % SIDE * SIDE + x % SIDE])];
        let block = ((x / SIDE * 2) as i32, (y / SIDE * 2) as i32);
        let corner = self.tiling.position((block.0.into(), block.1.into()));
        let cells = edge.cells.map(|(x, y)| ((block.0 + x) as usize, (block.1 + y) as usize));
        (cells, edge.depth((at.0 - corner.0, at.1 - corner.1)))
    }
}
