//! Proving that a square holds nothing but gliders going one way, and finding their lanes.
//!
//! A square *flows* in a direction if, after four generations, all that can be known of it is the same
//! square moved one cell that way. It then goes on flowing for as long as anything can be known of it, and
//! its cells stay on the diagonals that they touched in those four generations. Four leaves are tested by
//! running them; a larger square flows if its nine overlapping halves do.

use std::sync::atomic::Ordering::Relaxed;

use lifeworks_kernel::{SQUARE_SIDE, Square};

use super::store::{EMPTY, Id};
use super::table::Full;
use super::worker::{BASE_LEVEL, Worker};

const PERIOD: usize = 4;
/// Lanes are counted in 30 bits.
const MAX_LEVEL: u32 = 28;
/// Cells on diagonals this far apart are at least 3 apart in x or y, and so share no neighbour.
const CLEARANCE: i32 = 5;

/// The two diagonals, as the step in x that goes with a step down.
pub(super) const DIAGONALS: [i32; 2] = [1, -1];

/// How a square flows along one diagonal.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    pub(super) up: bool,
    pub(super) down: bool,
    /// The least and the greatest of `x - diagonal × y` over its cells.
    lanes: (i32, i32),
}

impl Flow {
    const NO_LANES: (i32, i32) = ((1 << 29) - 1, -(1 << 29));
    const EMPTY: Self = Self { up: true, down: true, lanes: Self::NO_LANES };
    const NONE: Self = Self { up: false, down: false, lanes: Self::NO_LANES };

    pub(super) fn flows(self) -> bool {
        self.up || self.down
    }

    /// Whether two layers of one square can never touch.
    pub(super) fn misses(self, other: Self) -> bool {
        let clear = |a: Self, b: Self| a.lanes.1 + CLEARANCE <= b.lanes.0;
        self.flows() && other.flows() && (clear(self, other) || clear(other, self))
    }

    fn with(self, part: Self, lane_offset: i32) -> Self {
        let lanes = match part.lanes {
            Self::NO_LANES => self.lanes,
            (least, greatest) => {
                (self.lanes.0.min(least + lane_offset), self.lanes.1.max(greatest + lane_offset))
            }
        };
        Self { up: self.up && part.up, down: self.down && part.down, lanes }
    }

    /// Never 0, which stands for a flow not yet known.
    fn pack(self) -> u64 {
        let half = |lane: i32, flag: bool| u64::from((lane << 2) as u32 | u32::from(flag) << 1 | 1);
        half(self.lanes.0, self.up) << 32 | half(self.lanes.1, self.down)
    }

    fn unpack(word: u64) -> Self {
        Self {
            up: word >> 33 & 1 == 1,
            down: word >> 1 & 1 == 1,
            lanes: ((word >> 32) as i32 >> 2, word as i32 >> 2),
        }
    }
}

impl Worker<'_> {
    /// How a node flows along `DIAGONALS[axis]`.
    #[inline]
    pub(super) fn flow(&mut self, node: Id, level: u32, axis: usize) -> Result<Flow, Full> {
        if node == EMPTY || level > MAX_LEVEL {
            return Ok(if node == EMPTY { Flow::EMPTY } else { Flow::NONE });
        }
        let notes = self.store.nodes.notes(node);
        if notes[axis].load(Relaxed) == 0 {
            if level == BASE_LEVEL {
                notes
                    .iter()
                    .zip(self.flows_of_leaves(node))
                    .for_each(|(note, flow)| note.store(flow.pack(), Relaxed));
            } else {
                notes[axis].store(self.flow_of_parts(node, level, axis)?.pack(), Relaxed);
            }
        }
        Ok(Flow::unpack(notes[axis].load(Relaxed)))
    }

    fn flow_of_parts(&mut self, node: Id, level: u32, axis: usize) -> Result<Flow, Full> {
        let offset = |x: usize, y: usize| (x as i32 - DIAGONALS[axis] * y as i32) << (level - 2);
        let mut flow = Flow::EMPTY;
        // The quadrants first: they need no search, and usually settle it.
        for (q, quadrant) in self.store.quadrants(node).into_iter().enumerate() {
            flow = flow.with(self.flow(quadrant, level - 1, axis)?, offset(q % 2 * 2, q / 2 * 2));
            if !flow.flows() {
                return Ok(Flow::NONE);
            }
        }
        let nine = self.overlapping(&[node])?;
        for i in [1, 3, 4, 5, 7] {
            flow = flow.with(self.flow(nine[i], level - 1, axis)?, offset(i % 3, i / 3));
        }
        self.recycle(nine);
        Ok(flow)
    }

    fn flows_of_leaves(&mut self, node: Id) -> [Flow; 2] {
        let start = self.store.square(self.store.quadrants(node), 0);
        let known = |generation: usize| u32::MAX << generation & u32::MAX >> generation;
        let (mut now, mut touched): ([Square; 1], Square) = ([start], [0; SQUARE_SIDE]);
        for generation in 0..PERIOD {
            (generation..SQUARE_SIDE - generation).for_each(|y| touched[y] |= now[0][y] & known(generation));
            self.kernel.advance_square(&mut now, 1, self.step.phase, &mut self.local.scratch);
        }
        DIAGONALS.map(|diagonal| {
            let moved = |dy: i32| {
                (PERIOD..SQUARE_SIDE - PERIOD).all(|y| {
                    let source = start[y.wrapping_add_signed(-dy as isize)];
                    (now[0][y] ^ if diagonal == dy { source << 1 } else { source >> 1 }) & known(PERIOD) == 0
                })
            };
            let rows = (0..).zip(touched).filter(|&(_, row)| row != 0);
            let lanes = rows.fold(Flow::NO_LANES, |(least, greatest), (y, row)| {
                (
                    least.min(row.trailing_zeros() as i32 - diagonal * y),
                    greatest.max(row.ilog2() as i32 - diagonal * y),
                )
            });
            Flow { up: moved(-1), down: moved(1), lanes }
        })
    }
}
