//! The sizes of a tile, and of the window around it that a kernel advances.
//!
//! A tile is stored as planes of rows of words. For a rule on a 3×3 block it is 24×24 cells, so that with
//! a margin of 4 its window is one [`Square`](crate::Square), good for four generations. Triangles look
//! two columns away, and have such tiles too, good for two. For a wider rule
//! its side is a multiple of 64, the margin is whole words, and a visit is one generation.

use std::ops::Range;

/// The side of a tile whose window is one square.
pub(crate) const SMALL_SIDE: usize = 24;
/// The margin of that window.
pub(crate) const SMALL_MARGIN: usize = 4;

/// The index, from 0 to 8, of the tile `dx` to the right and `dy` down.
pub const fn direction(dx: i64, dy: i64) -> usize {
    (3 * (dx + 1) + dy + 1) as usize
}

/// For each [`direction`], whether the tile there can see a cell that changed.
pub type Changes = u32;

/// Tiles to be advanced together, each the middle one of nine. None comes twice.
pub struct TileBatch<'a> {
    /// The cells of every tile, one tile after another.
    pub cells: &'a [u32],
    /// The numbers of the nine tiles, by [`direction`].
    pub arounds: &'a [[u32; 9]],
    /// Where the results go: the same layout as `cells`, from tile `first_next` on.
    pub next: &'a mut [u32],
    /// See `next`.
    pub first_next: u32,
    /// Receives what writing each result changed.
    pub changes: &'a mut [Changes],
}

/// The sizes that a kernel wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Bit planes for each cell.
    pub planes: usize,
    /// Those that hold its state. A plane after them marks the cells that may have changed in the last generation.
    pub state_planes: usize,
    /// Cells along a tile's side. Always even.
    pub side: usize,
    /// How far outside a tile its window matters, and the rows that the window has above and below.
    pub margin: usize,
    /// The columns that the window has on either side. Always even.
    pub margin_columns: usize,
    /// The most generations that one window is good for.
    pub generations: u32,
}

/// Compiles `$work` again for the usual layouts, so that its loops over words unroll.
macro_rules! with_usual_sizes {
    ($any:expr, $layout:ident => $work:expr) => {
        match *$any {
            Layout { side: SMALL_SIDE, planes, .. } => {
                let $layout = Layout::small(planes);
                $work
            }
            Layout { side: 64, .. } => {
                let $layout = Layout { side: 64, margin_columns: 32, ..*$any };
                $work
            }
            Layout { side: 128, .. } => {
                let $layout = Layout { side: 128, margin_columns: 64, ..*$any };
                $work
            }
            $layout => $work,
        }
    };
}

impl Layout {
    pub(crate) fn small(planes: usize) -> Self {
        Self {
            planes,
            state_planes: planes,
            side: SMALL_SIDE,
            margin: SMALL_MARGIN,
            margin_columns: SMALL_MARGIN,
            generations: SMALL_MARGIN as u32,
        }
    }

    pub(crate) fn wide(planes: usize, reach: usize) -> Self {
        Self {
            planes,
            state_planes: planes,
            side: (2 * reach).next_multiple_of(64),
            margin: reach,
            margin_columns: reach.next_multiple_of(32),
            generations: 1,
        }
    }

    /// Words in a row of a tile.
    pub fn row_words(&self) -> usize {
        self.side.div_ceil(32)
    }

    /// Words in a tile.
    pub fn tile_words(&self) -> usize {
        self.planes * self.side * self.row_words()
    }

    /// Words in a row of a window.
    pub fn window_row_words(&self) -> usize {
        (self.side + 2 * self.margin_columns) / 32
    }

    /// Rows in one plane of a window.
    pub fn window_rows(&self) -> usize {
        self.side + 2 * self.margin
    }

    /// Fills a window from the nine tiles `around`, which are numbers of tiles in `cells`.
    pub fn gather(&self, cells: &[u32], around: &[u32; 9], window: &mut Vec<u32>) {
        with_usual_sizes!(self, layout => layout.gather_sized(cells, around, window))
    }

    #[inline(always)]
    fn gather_sized(&self, cells: &[u32], around: &[u32; 9], window: &mut Vec<u32>) {
        let (side, words, margin_words) = (self.side, self.row_words(), self.margin_columns / 32);
        window.resize(self.planes * self.window_rows() * self.window_row_words(), 0);
        let mut rest = &mut window[..];
        for plane in 0..self.planes {
            for (dy, rows) in [(-1, side - self.margin..side), (0, 0..side), (1, 0..self.margin)] {
                let part = |dx: i64| {
                    let start = around[direction(dx, dy)] as usize * self.tile_words() + plane * side * words;
                    cells[start + rows.start * words..start + rows.end * words].chunks_exact(words)
                };
                let target;
                (target, rest) = rest.split_at_mut(rows.len() * self.window_row_words());
                let target = target.chunks_exact_mut(self.window_row_words());
                for (((west, middle), east), target) in part(-1).zip(part(0)).zip(part(1)).zip(target) {
                    if side == SMALL_SIDE {
                        target[0] = west[0] >> (SMALL_SIDE - SMALL_MARGIN)
                            | middle[0] << SMALL_MARGIN
                            | east[0] << (SMALL_SIDE + SMALL_MARGIN);
                    } else {
                        target[..margin_words].copy_from_slice(&west[words - margin_words..]);
                        target[margin_words..][..words].copy_from_slice(middle);
                        target[margin_words + words..].copy_from_slice(&east[..margin_words]);
                    }
                }
            }
        }
    }

    /// Writes the middle of a window over a tile, and tells what that changed.
    pub fn extract(&self, window: &[u32], tile: &mut [u32]) -> Changes {
        with_usual_sizes!(self, layout => layout.extract_sized(window, tile))
    }

    #[inline(always)]
    fn extract_sized(&self, window: &[u32], tile: &mut [u32]) -> Changes {
        let (words, window_words) = (self.row_words(), self.window_row_words());
        let (first_word, shift) = (self.margin_columns / 32, self.margin_columns % 32);
        let mask = column_mask(&(0..self.side), 0);
        let planes = window.chunks(window_words * self.window_rows()).zip(tile.chunks_mut(self.side * words));
        let mut changes = 0;
        for (window, tile) in planes {
            let window = &window[self.margin * window_words..];
            changes |= self.changes(|rows, word| {
                let new =
                    window[rows.start * window_words..rows.end * window_words].chunks_exact(window_words);
                let old = tile[rows.start * words..rows.end * words].chunks_exact_mut(words);
                new.zip(old).fold(0, |changed, (new, old)| {
                    let new = new[first_word + word] >> shift & mask;
                    changed | std::mem::replace(&mut old[word], new) ^ new
                })
            });
        }
        changes
    }

    /// The changes that a tile's cells make, compared with an empty tile.
    pub fn occupied(&self, tile: &[u32]) -> Changes {
        with_usual_sizes!(self, layout => {
            let words = layout.row_words();
            tile.chunks(layout.side * words).fold(0, |all, plane| {
                all | layout.changes(|rows, word| rows.fold(0, |columns, row| columns | plane[row * words + word]))
            })
        })
    }

    /// Asks `changed(rows, word)` for the columns that changed, once for each word of a plane.
    #[inline(always)]
    fn changes(&self, mut changed: impl FnMut(Range<usize>, usize) -> u32) -> Changes {
        let far = self.side - self.margin;
        let mut changes = 0;
        for word in 0..self.row_words() {
            let (top, middle) = (changed(0..self.margin, word), changed(self.margin..far, word));
            let bottom = changed(far..self.side, word);
            for (dx, seen) in [(-1, 0..self.margin), (0, 0..self.side), (1, far..self.side)] {
                for (dy, columns) in [(-1, top), (0, top | middle | bottom), (1, bottom)] {
                    changes |= u32::from(columns & column_mask(&seen, word) != 0) << direction(dx, dy);
                }
            }
        }
        changes
    }
}

/// Some rows or columns of a square, and those beside them.
#[inline(always)]
pub(crate) fn widened(bits: u32) -> u32 {
    bits | bits << 1 | bits >> 1
}

/// The rows or columns of a square that are still right after some generations of a rule on a 3×3 block.
#[inline(always)]
pub(crate) fn unspoiled_after(generations: u32) -> u32 {
    u32::MAX << generations & u32::MAX >> generations
}

/// The bits of one word of a row that lie in a range of columns.
pub fn column_mask(columns: &Range<usize>, word: usize) -> u32 {
    let before = |column: usize| ((1u64 << column.saturating_sub(32 * word).min(32)) - 1) as u32;
    before(columns.end) & !before(columns.start)
}

/// The 32 cells of a row from column `x` on. Those outside the row are 0.
#[inline(always)]
pub fn bits_at(row: &[u32], x: isize) -> u32 {
    let word = |index: isize| u64::from(row.get(index as usize).copied().unwrap_or(0));
    ((word(x >> 5) | word((x >> 5) + 1) << 32) >> (x & 31)) as u32
}

/// Joins `bits` into a row by `or`, from column `x` on. Bits past the row's end must be 0.
#[inline]
pub fn or_bits(row: &mut [u32], x: usize, bits: u32) {
    let spread = u64::from(bits) << (x % 32);
    row[x / 32] |= spread as u32;
    if let Some(next) = row.get_mut(x / 32 + 1) {
        *next |= (spread >> 32) as u32;
    }
}
