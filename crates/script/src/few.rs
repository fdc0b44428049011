//! Advancing a short list of cells by a few generations, with no engine.
//!
//! Loading an engine and reading it out again takes far longer than a step of a tiny pattern. So the cells are
//! dealt into the kernel's squares, which overlap by a margin on each side, and the middle of each is read back.
//! The squares are laid from the pattern's own corner, so a tiny pattern needs only one.

use lifeworks::Rule;
use lifeworks_kernel::{Kernel, Layout, SQUARE_SIDE, Scratch, Simd, Square};
use lifeworks_rule::Parts;
use lifeworks_rule::transition::Parity;

use crate::lists::Cell;

const MARGIN: i64 = 4;
/// The side of the middle of a square, which comes out right.
const MIDDLE: i64 = SQUARE_SIDE as i64 - 2 * MARGIN;
const MIDDLE_COLUMNS: u32 = ((1 << MIDDLE) - 1) << MARGIN;
/// Dealing out about so many cells takes as long as a trip through an engine.
const MOST_WORK: u64 = 4000;
/// What a round costs besides, in cells.
const ROUND_WORK: u64 = 16;

pub(crate) struct Stepper {
    kernel: Kernel,
    scratch: Scratch,
    /// The x and y of each square's top-left cell.
    corners: Vec<(i64, i64)>,
    /// For each square, one for each bit of a state.
    planes: Vec<Square>,
}

impl Stepper {
    /// `None` on a bounded grid, and for the kernels that need more than a square of states.
    pub(crate) fn new(rule: &Rule) -> Option<Self> {
        let kernel = (!Parts::of(rule).grid.is_bounded()).then(|| Kernel::new(rule, Simd::best()))?;
        let Layout { side, planes, state_planes, .. } = *kernel.layout();
        (side as i64 == MIDDLE && planes == state_planes).then(|| Self {
            kernel,
            scratch: Scratch::default(),
            corners: Vec::new(),
            planes: Vec::new(),
        })
    }

    /// Advances cells in reading order for as long as that beats an engine. Gives the generations that it did.
    pub(crate) fn advance(&mut self, cells: &mut Vec<Cell>, generations: u64, is_odd: bool) -> u64 {
        let stride = u64::from(self.kernel.layout().generations);
        let mut done = 0;
        while done < generations {
            let rounds = (generations - done).div_ceil(stride);
            if rounds.saturating_mul(cells.len() as u64 + ROUND_WORK) > MOST_WORK {
                break;
            }
            let now = stride.min(generations - done);
            let parity = Parity { odd_generation: is_odd, ..Parity::default() }.after(done);
            self.deal(cells);
            self.kernel.advance_squares(&mut self.planes, now as u32, parity, &mut self.scratch);
            self.gather(cells);
            done += now;
        }
        if done > 0 && self.corners.len() > 1 {
            // Each square's are in order, and this sort merges such runs.
            cells.sort();
        }
        done
    }

    fn deal(&mut self, cells: &[Cell]) {
        let depth = self.kernel.layout().planes;
        self.corners.clear();
        self.planes.clear();
        // Even, so that each tile and block faces as it does on the plane.
        let origin = |along: fn(&Cell) -> i64| (cells.iter().map(along).min().unwrap_or(0) - 2 * MARGIN) & !1;
        let (left, top) = (origin(|cell| cell.x), origin(|cell| cell.y));
        let holding = |offset: i64| (offset - 2 * MARGIN) / MIDDLE..offset / MIDDLE + 1;
        for cell in cells {
            for row in holding(cell.y - top) {
                for column in holding(cell.x - left) {
                    let corner = (left + column * MIDDLE, top + row * MIDDLE);
                    let square =
                        self.corners.iter().rposition(|known| *known == corner).unwrap_or_else(|| {
                            self.corners.push(corner);
                            self.planes.resize(self.corners.len() * depth, [0; SQUARE_SIDE]);
                            self.corners.len() - 1
                        });
                    for (bit, plane) in self.planes[square * depth..][..depth].iter_mut().enumerate() {
                        plane[(cell.y - corner.1) as usize] |=
                            u32::from(cell.state >> bit & 1) << (cell.x - corner.0);
                    }
                }
            }
        }
    }

    fn gather(&self, cells: &mut Vec<Cell>) {
        cells.clear();
        for (&(left, top), planes) in self.corners.iter().zip(self.planes.chunks(self.kernel.layout().planes))
        {
            for row in MARGIN as usize..(MARGIN + MIDDLE) as usize {
                let mut occupied = planes.iter().fold(0, |any, plane| any | plane[row]) & MIDDLE_COLUMNS;
                while occupied != 0 {
                    let column = occupied.trailing_zeros();
                    let state = planes.iter().rfold(0, |state, plane| state << 1 | plane[row] >> column & 1);
                    cells.push(Cell { x: left + i64::from(column), y: top + row as i64, state: state as u8 });
                    occupied &= occupied - 1;
                }
            }
        }
    }
}
