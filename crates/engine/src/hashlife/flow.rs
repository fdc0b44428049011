//! Proving that a square holds nothing but gliders going one way, and finding their lanes.
//!
//! A square *flows* in a direction if, after four generations, all that can be known of it is the same
//! square moved one cell that way. It then goes on flowing for as long as anything can be known of it, and
//! its cells stay on the diagonals that they touched in those four generations. Four leaves are tested by
//! running them; a larger square flows if its nine overlapping halves do.

use std::sync::atomic::Ordering::Relaxed;

use lifeworks_kernel::{SQUARE_SIDE, Square};

use super::lists::reuse;
use super::node::{BASE_LEVEL, EMPTY, Id};
use super::squares::square_of;
use super::table::Full;
use super::worker::Worker;

const PERIOD: usize = 4;
const MAX_LEVEL: u32 = 62;
/// Each cell takes up the diagonals this near it. Cells whose diagonals are then apart are at least 3 apart
/// in x or y, and so share no neighbour.
const CLEARANCE: i64 = 2;
/// Diagonals are taken in groups of 8, and those modulo a prime, so that streams may be interleaved.
const LANE_BITS: u32 = 3;
const LANES: i64 = 61;
const ALL_LANES: u64 = (1 << LANES) - 1;

/// The two diagonals, as the step in x that goes with a step down.
pub(super) const DIAGONALS: [i64; 2] = [1, -1];

/// How a square flows along one diagonal.
#[derive(Clone, Copy)]
pub(super) struct Flow {
    pub(super) up: bool,
    pub(super) down: bool,
    /// A bit for each lane that its cells take up, by `x - diagonal × y`.
    lanes: u64,
}

fn lane(diagonal_number: i64) -> u32 {
    (diagonal_number >> LANE_BITS).rem_euclid(LANES) as u32
}

impl Flow {
    const EMPTY: Self = Self { up: true, down: true, lanes: 0 };
    const NONE: Self = Self { up: false, down: false, lanes: 0 };

    pub(super) fn flows(self) -> bool {
        self.up || self.down
    }

    /// Whether two layers of one square can never touch.
    pub(super) fn misses(self, other: Self) -> bool {
        self.flows() && other.flows() && self.lanes & other.lanes == 0
    }

    /// Adds a part whose corner is on this diagonal, which must be the first of a lane.
    fn with(self, part: Self, diagonal_number: i64) -> Self {
        let by = lane(diagonal_number);
        let moved = (part.lanes << by | part.lanes >> (LANES as u32 - by)) & ALL_LANES;
        Self { up: self.up && part.up, down: self.down && part.down, lanes: self.lanes | moved }
    }

    /// Never 0, which stands for a flow not yet known.
    fn pack(self) -> u64 {
        self.lanes << 3 | u64::from(self.up) << 2 | u64::from(self.down) << 1 | 1
    }

    fn unpack(word: u64) -> Self {
        Self { up: word & 4 != 0, down: word & 2 != 0, lanes: word >> 3 }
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
        let offset = |x: usize, y: usize| (x as i64 - DIAGONALS[axis] * y as i64) << (level - 2);
        let mut flow = Flow::EMPTY;
        // The quadrants first: they need no search, and usually settle it.
        for (q, quadrant) in self.store.quadrants(node).into_iter().enumerate() {
            flow = flow.with(self.flow(quadrant, level - 1, axis)?, offset(q % 2 * 2, q / 2 * 2));
            if !flow.flows() {
                return Ok(Flow::NONE);
            }
        }
        let mut squares = reuse(&mut self.local.lists.squares);
        squares.extend_from_slice(&self.store.between_quadrants(node));
        let between = self.join(squares)?;
        between.iter().for_each(|&part| self.store.nodes.prefetch_notes(part));
        for (i, &part) in [1, 3, 4, 5, 7].into_iter().zip(&between) {
            flow = flow.with(self.flow(part, level - 1, axis)?, offset(i % 3, i / 3));
        }
        self.local.lists.ids.push(between);
        Ok(flow)
    }

    fn flows_of_leaves(&mut self, node: Id) -> [Flow; 2] {
        let start = square_of(&bytemuck::cast(self.store.planes_of(self.store.quadrants(node), 0)));
        let known = |generation: usize| u32::MAX << generation & u32::MAX >> generation;
        let (mut now, mut touched): ([Square; 1], Square) = ([start], [0; SQUARE_SIDE]);
        for generation in 0..PERIOD {
            (generation..SQUARE_SIDE - generation).for_each(|y| touched[y] |= now[0][y] & known(generation));
            self.kernel.advance_squares(&mut now, 1, self.step.parity, &mut self.local.scratch);
        }
        DIAGONALS.map(|diagonal| {
            let moved = |dy: i64| {
                (PERIOD..SQUARE_SIDE - PERIOD).all(|y| {
                    let source = start[y.wrapping_add_signed(-dy as isize)];
                    (now[0][y] ^ if diagonal == dy { source << 1 } else { source >> 1 }) & known(PERIOD) == 0
                })
            };
            // Diagonal numbers run from -31 to 62, and the clearance adds to that.
            const LOWEST: i64 = -40;
            let numbers = (0..)
                .zip(touched)
                .fold(0u128, |all, (y, row)| all | u128::from(row) << (-LOWEST - diagonal * y));
            let taken = (1..=CLEARANCE).fold(numbers, |all, by| all | numbers << by | numbers >> by);
            let groups = (LOWEST..).step_by(1 << LANE_BITS).zip(taken.to_le_bytes());
            let lanes = groups.fold(0, |lanes, (first, group)| lanes | u64::from(group != 0) << lane(first));
            Flow { up: moved(-1), down: moved(1), lanes }
        })
    }
}
