//! How the memory that is allowed is shared out among the things that identifying a pattern keeps at once.

use lifeworks_engine::Halt;
use lifeworks_pattern::Pattern;
use lifeworks_pattern::frame::Frame;

/// What it takes, at the peak, to split a list of cells into objects: some copies of it, and their labels.
pub(crate) const BYTES_PER_CELL: u64 = 192;
/// A cell in one of the phases of an orbit, with its part in the figures.
pub(crate) const BYTES_PER_PHASE_CELL: u64 = 64;
/// The outline of a generation in a `Record`.
const BYTES_PER_OUTLINE: u64 = 384;
const BYTES_PER_NODE: u64 = 112;

/// The shares add up to more than the whole, because they are never all in use.
#[derive(Clone, Copy)]
pub(crate) struct Allowance(pub(crate) u64);

impl Allowance {
    /// For the universe that leaps ahead.
    pub(crate) fn scout(self) -> u64 {
        self.0 / 4
    }

    /// For each of the others, of which there are three at most, and for the copies of their cells.
    pub(crate) fn universe(self) -> u64 {
        self.0 / 8
    }

    /// For the moments that are kept to go back to.
    pub(crate) fn trail(self) -> u64 {
        self.0 / 8
    }

    /// How many generations a record may have.
    pub(crate) fn outlines(self) -> u64 {
        self.0 / 8 / BYTES_PER_OUTLINE
    }

    /// How many cells may be remembered, of what small patterns do alone.
    pub(crate) fn remembered_cells(self) -> usize {
        usize::try_from(self.0 / 16 / BYTES_PER_PHASE_CELL).unwrap_or(usize::MAX)
    }

    /// Whether lists of cells may take this much.
    pub(crate) fn check_lists(self, bytes: u64) -> Result<(), Halt> {
        if bytes <= self.0 / 3 { Ok(()) } else { Err(Halt::OutOfMemory) }
    }
}

/// About what a pattern takes. It may be put too high if that stays under `negligible`, as counting is slow.
pub(crate) fn bytes_of(pattern: &Pattern, negligible: u64) -> u64 {
    let frame = Frame::of(pattern);
    let unshared = 2 * u64::from(frame.leaf_count()) * BYTES_PER_NODE;
    if unshared < negligible { unshared } else { frame.distinct_nodes() as u64 * BYTES_PER_NODE }
}
