//! Long runs of live cells, as a tree that shares the squares along them.
//!
//! A few bytes of RLE can stand for millions of cells, so these are never spelled out.

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::tree::{self, Tree};
use lifeworks_pattern::{LEAF_LEVEL, LEAF_SIDE, Leaf, Pattern};

/// Cells of one state in one row, from the edge of a leaf to the edge of another.
pub(super) struct LongRun {
    pub(super) y: u64,
    pub(super) start: u64,
    pub(super) end: u64,
    pub(super) state: u8,
}

/// The cells of runs that do not overlap.
pub(super) fn pattern(runs: &[LongRun]) -> Pattern {
    let extent = runs.iter().map(|run| run.end.max(run.y + 1)).fold(LEAF_SIDE as u64, u64::max);
    let root = square(0, 0, extent.next_power_of_two().ilog2(), &runs.iter().collect::<Vec<_>>());
    Frame { root, ..Frame::default() }.into_pattern()
}

/// The square of side 2^`level` at (`left`, `top`), from the runs that enter it.
fn square(left: u64, top: u64, level: u32, runs: &[&LongRun]) -> Tree {
    let highest_state = runs.iter().map(|run| run.state).max()?;
    if level == LEAF_LEVEL {
        return tree::leaf(Leaf::from_planes(highest_state.ilog2() as usize + 1, |plane| {
            let mut rows = [0; LEAF_SIDE];
            for run in runs.iter().filter(|run| run.state >> plane & 1 == 1) {
                rows[(run.y - top) as usize] = u16::MAX;
            }
            rows
        }));
    }
    let half = 1 << (level - 1);
    let [[nw, ne], [sw, se]] = [top, top + half].map(|top| {
        let in_rows = runs.iter().copied().filter(|run| (top..top + half).contains(&run.y));
        let quadrant = |left: u64| {
            let inside = in_rows.clone().filter(|run| run.start < left + half && run.end > left);
            square(left, top, level - 1, &inside.collect::<Vec<_>>())
        };
        let west = quadrant(left);
        let all_cross = in_rows.clone().all(|run| run.start <= left && run.end >= left + 2 * half);
        [west.clone(), if all_cross { west } else { quadrant(left + half) }]
    });
    tree::branch([nw, ne, sw, se])
}
