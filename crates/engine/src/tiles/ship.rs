//! A small spaceship on its own, whose cells at any time follow from its period and displacement.

use lifeworks_kernel::{Kernel, SQUARE_SIDE, Scratch, Square};
use lifeworks_rule::transition::Parity;

/// Larger and slower ships are rare, and would not stay within a square for a whole period.
const MAX_SIDE: i64 = 12;
const MAX_PERIOD: u32 = 16;
/// Where a shape's top-left cell is put in its square.
const INSET: i64 = (SQUARE_SIDE as i64 - MAX_SIDE) / 2;
/// While a border of this width is empty, nothing is born in the outermost cells, which a step spoils.
const BORDER: i64 = 2;

pub(super) type Point = (i64, i64);

/// The first and the last column and row of some cells.
#[derive(Clone, Copy)]
pub(super) struct Extent(pub(super) Point, pub(super) Point);

impl Extent {
    /// Of rows that hold one word each, or `None` if they are empty.
    pub(super) fn of(rows: &[u32]) -> Option<Self> {
        let columns = rows.iter().fold(0, |any, row| any | row);
        let (top, bottom) = (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
        Some(Self((columns.trailing_zeros().into(), top as i64), (columns.ilog2().into(), bottom as i64)))
    }

    pub(super) fn joined(self, other: Self) -> Self {
        Self(
            (self.0.0.min(other.0.0), self.0.1.min(other.0.1)),
            (self.1.0.max(other.1.0), self.1.1.max(other.1.1)),
        )
    }

    pub(super) fn moved(self, (dx, dy): Point) -> Self {
        Self((self.0.0 + dx, self.0.1 + dy), (self.1.0 + dx, self.1.1 + dy))
    }
}

/// Few enough cells to be a ship, put at the inset of a square; and where that square's corner then lies.
pub(super) fn shape_of(rows: &[u32]) -> Option<(Square, Point)> {
    let Extent((left, top), (right, bottom)) = Extent::of(rows)?;
    if right - left >= MAX_SIDE || bottom - top >= MAX_SIDE {
        return None;
    }
    let mut shape = [0; SQUARE_SIDE];
    for (target, row) in shape[INSET as usize..].iter_mut().zip(&rows[top as usize..=bottom as usize]) {
        *target = row >> left << INSET;
    }
    Some((shape, (left - INSET, top - INSET)))
}

/// One generation at a time, since each more in a call would spoil a wider border, and a ship flies into that.
fn step(square: &mut [Square; 1], kernel: &Kernel, scratch: &mut Scratch) {
    kernel.advance_squares(square, 1, Parity::default(), scratch);
}

/// How a shape moves.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    period: u32,
    displacement: Point,
    /// All that it touches in one period, within its square.
    envelope: Extent,
}

impl Motion {
    /// `None` unless the shape is a spaceship.
    pub(super) fn of(shape: &Square, kernel: &Kernel, scratch: &mut Scratch) -> Option<Self> {
        let (mut square, mut envelope) = ([*shape], Extent::of(shape)?);
        for period in 1..=MAX_PERIOD {
            step(&mut square, kernel, scratch);
            envelope = envelope.joined(Extent::of(&square[0])?);
            let Extent(first, last) = envelope;
            if first.0.min(first.1) < BORDER || last.0.max(last.1) >= SQUARE_SIDE as i64 - BORDER {
                return None;
            }
            if let Some((_, displacement)) = shape_of(&square[0]).filter(|(now, _)| now == shape) {
                return (displacement != (0, 0)).then_some(Self { period, displacement, envelope });
            }
        }
        None
    }
}

#[derive(Clone)]
pub(super) struct Ship {
    pub(super) shape: Square,
    pub(super) motion: Motion,
    /// The time at which it had that shape, and where its square's corner was then.
    pub(super) since: u64,
    pub(super) corner: Point,
}

impl Ship {
    /// The corner of its square at the start of the period under way, and the generations since then.
    pub(super) fn position(&self, time: u64) -> (Point, u32) {
        let (elapsed, period, (dx, dy)) =
            (time - self.since, u64::from(self.motion.period), self.motion.displacement);
        let laps = (elapsed / period) as i64;
        ((self.corner.0 + laps * dx, self.corner.1 + laps * dy), (elapsed % period) as u32)
    }

    /// All that it can touch from one time to another.
    pub(super) fn path(&self, from: u64, to: u64) -> Extent {
        let [start, end] = [from, to].map(|time| self.motion.envelope.moved(self.position(time).0));
        start.joined(end)
    }

    /// Its cells, and where their square's corner is.
    pub(super) fn cells(&self, time: u64, kernel: &Kernel) -> (Square, Point) {
        let ((corner, generations), mut square) = (self.position(time), [self.shape]);
        let scratch = &mut Scratch::default();
        (0..generations).for_each(|_| step(&mut square, kernel, scratch));
        (square[0], corner)
    }
}
