//! The limits on all that can explode. A writer refuses whatever its reader would.

/// Bytes that a gzip or zip file may unpack to.
pub(crate) const UNPACKED_BYTES: u64 = 4 << 30;
/// Bytes that are held at once: one line, a whole grid, or an archive.
pub(crate) const HELD_BYTES: usize = 1 << 30;
/// Lines of comments, and lines of a grid with the text around it.
pub(crate) const HELD_LINES: usize = 1 << 24;
/// Blocks of 16 rows that a list of cells may touch, counting each bit of the state.
pub(crate) const BLOCKS: u64 = 1 << 24;
/// Live cells in one run of RLE, which is what a few bytes can make the reader allocate.
pub(crate) const LIVE_RUN: u64 = 1 << 24;
/// Cells across a pattern in RLE, and the size of a coordinate in a list.
pub(crate) const EXTENT: u64 = 1 << 62;
/// Cells, dead or alive, in a grid or a bitmap.
pub(crate) const GRID_CELLS: u64 = 1 << 28;
/// Cells in a soup.
pub(crate) const SOUP_CELLS: u64 = 1 << 32;
/// Cells written one to a line.
pub(crate) const LISTED_CELLS: u64 = 1 << 23;
/// Levels of a macrocell tree.
pub(crate) const LEVELS: u32 = 1 << 17;
/// Digits of a position or a generation. Converting more would take quadratic time.
pub(crate) const DIGITS: usize = 40_000;
