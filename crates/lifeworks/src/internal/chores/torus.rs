//! A torus as a plane on which everything repeats.

use lifeworks_pattern::islands::union;
use lifeworks_rule::grid::{Grid, Joins};
use num_integer::Integer;

use crate::{BigInt, Bounds, Pattern};

/// What reaches further round a torus than this many laps is not wrapped, or not unrolled.
const MOST_LAPS: usize = 64;

/// One pair of joined edges.
#[derive(Clone, Copy)]
struct Seam {
    is_across: bool,
    first: i64,
    side: u32,
    /// How far along the edge a cell is moved as it leaves by the far one.
    shift: i64,
}

/// Crossing a shifted pair of edges moves cells along the other pair, so it comes first.
fn seams(grid: &Grid) -> Vec<Seam> {
    let Joins::Torus { x_shift, y_shift } = grid.joins else { return Vec::new() };
    let (left, top) = grid.corner();
    let pairs = [(true, left, grid.width, y_shift), (false, top, grid.height, x_shift)];
    let seam = |(is_across, first, side, shift): (_, _, Option<u32>, _)| {
        Some(Seam { is_across, first, side: side?, shift })
    };
    let mut seams: Vec<Seam> = pairs.into_iter().filter_map(seam).collect();
    seams.sort_by_key(|seam| seam.shift == 0);
    seams
}

impl Seam {
    /// Where the cells are if they are carried back by so many laps.
    fn carried_back(self, cells: &Pattern, laps: &BigInt) -> Pattern {
        let (back, along) = (-laps * self.side, laps * self.shift);
        if self.is_across { cells.translated(back, along) } else { cells.translated(along, back) }
    }

    /// The cells in `length` lines from `start` on.
    fn strip(self, cells: &Pattern, start: BigInt, length: u64) -> Pattern {
        cells.bounds().map_or_else(Pattern::default, |bounds| {
            cells.cropped(&match self.is_across {
                true => Bounds::new(start, bounds.top().clone(), length, bounds.height().clone()),
                false => Bounds::new(bounds.left().clone(), start, bounds.width().clone(), length),
            })
        })
    }

    fn wrapped(self, cells: &Pattern) -> Pattern {
        let (mut rest, mut pieces) = (cells.clone(), Vec::new());
        while let Some(bounds) = rest.bounds().filter(|_| pieces.len() < MOST_LAPS) {
            let start = if self.is_across { bounds.left() } else { bounds.top() };
            let laps = (start - self.first).div_floor(&self.side.into());
            let piece = self.strip(&rest, &laps * self.side + self.first, self.side.into());
            pieces.push(self.carried_back(&piece, &laps));
            rest = &rest - &piece;
        }
        &union(pieces) | &rest
    }
}

/// The cells, with all that lies past the edges of a torus brought back onto it. Other grids change nothing.
pub(crate) fn wrapped(cells: &Pattern, grid: &Grid) -> Pattern {
    seams(grid).into_iter().fold(cells.clone(), |cells, seam| seam.wrapped(&cells))
}

/// The cells of a torus, with what is seen up to `reach` past its edges. Other grids change nothing.
pub(crate) fn unrolled(cells: &Pattern, grid: &Grid, reach: u64) -> Pattern {
    let seams = seams(grid);
    let laps = |seam: &Seam, reach: u64| reach.div_ceil(seam.side.into()).min(MOST_LAPS as u64) as i64;
    // A shifted lap sees further along the other pair of edges.
    let slide = seams.first().map_or(0, |seam| seam.shift.unsigned_abs() * laps(seam, reach) as u64);
    seams.iter().rev().fold(cells.clone(), |cells, seam| {
        let reach = if seam.shift == 0 { reach + slide } else { reach };
        let copies =
            (-laps(seam, reach)..=laps(seam, reach)).map(|lap| seam.carried_back(&cells, &lap.into()));
        union(copies.map(|copy| {
            seam.strip(&copy, BigInt::from(seam.first) - reach, u64::from(seam.side) + 2 * reach)
        }))
    })
}

/// Something small that lies across the edges of a torus, in one piece. `None` if it does not.
pub(super) fn reunited(cells: &Pattern, grid: &Grid) -> Option<Pattern> {
    let whole = seams(grid).into_iter().fold(cells.clone(), |cells, seam| {
        let half = u64::from(seam.side / 2);
        let far_half = seam.strip(&cells, BigInt::from(seam.first) + half, half + 1);
        let carried = &(&cells - &far_half) | &seam.carried_back(&far_half, &1.into());
        let length = |cells: &Pattern| {
            cells.bounds().map(|bounds| if seam.is_across { bounds.width() } else { bounds.height() }.clone())
        };
        if length(&carried) < length(&cells) { carried } else { cells }
    });
    (whole != *cells).then_some(whole)
}
