//! Tiles that can see past an edge of a bounded grid.
//!
//! Cells outside the grid are stored as 0. Before such a tile is advanced, its window is patched with the
//! cells that the grid puts there, and afterwards the outside is cleared again. The patches come from
//! [`Grid::resolve`], so every kind of join is handled alike.

use std::ops::Range;

use lifeworks_kernel::{Changes, Kernel, Layout, Scratch, bits_at, column_mask, or_bits};
use lifeworks_rule::grid::{Grid, Joins};
use lifeworks_rule::transition::Parity;

use super::store::{Map, TilePosition};

/// Up to 32 cells of one row, copied from a tile into a window. Positions are column and row.
struct Patch {
    from: (u16, u16),
    to: (u16, u16),
    length: u16,
}

pub(super) struct Seam {
    /// The part of the window that is on the grid.
    columns: Range<usize>,
    rows: Range<usize>,
    outside_is_dead: bool,
    patches: Vec<(TilePosition, Vec<Patch>)>,
}

impl Seam {
    /// `None` for a tile that cannot see past an edge.
    pub(super) fn new(layout: &Layout, grid: &Grid, place: TilePosition) -> Option<Self> {
        let (side, margin) = (layout.side as i64, layout.margin as i64);
        let (left, top) = (place.0 * side, place.1 * side);
        if grid.contains(left - margin, top - margin)
            && grid.contains(left + side + margin - 1, top + side + margin - 1)
        {
            return None;
        }
        let (window_left, window_top) = (left - layout.margin_columns as i64, top - margin);
        let on_grid = |start: i64, size: usize, length: Option<u32>| {
            let in_window = |at: i64| (at - start).clamp(0, size as i64) as usize;
            length.map_or(0..size, |length| in_window(0)..in_window(length.into()))
        };
        let mut seam = Self {
            columns: on_grid(window_left, 32 * layout.window_row_words(), grid.width),
            rows: on_grid(window_top, layout.window_rows(), grid.height),
            outside_is_dead: grid.joins == Joins::Plane,
            patches: Vec::new(),
        };
        let seen = match grid.joins {
            Joins::Plane => return Some(seam),
            Joins::Torus { .. } => margin,
            _ => 1,
        };
        let around = |start: i64, length: Option<u32>| {
            start - seen..length.map_or(start + side, |length| (start + side).min(length.into())) + seen
        };
        for y in around(top, grid.height) {
            for x in around(left, grid.width).filter(|&x| !grid.contains(x, y)) {
                let Some((from_x, from_y)) = grid.resolve(x, y) else { continue };
                let from = (from_x.rem_euclid(side) as u16, from_y.rem_euclid(side) as u16);
                seam.add(
                    (from_x.div_euclid(side), from_y.div_euclid(side)),
                    from,
                    ((x - window_left) as u16, (y - window_top) as u16),
                );
            }
        }
        Some(seam)
    }

    fn add(&mut self, source: TilePosition, from: (u16, u16), to: (u16, u16)) {
        let known = self.patches.iter().position(|patches| patches.0 == source).unwrap_or_else(|| {
            self.patches.push((source, Vec::new()));
            self.patches.len() - 1
        });
        let patches = &mut self.patches[known].1;
        match patches.last_mut() {
            Some(last)
                if last.length < 32
                    && [last.from, last.to].map(|(x, y)| (x + last.length, y)) == [from, to] =>
            {
                last.length += 1
            }
            _ => patches.push(Patch { from, to, length: 1 }),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of::<Self>()
            + self.patches.iter().map(|(_, patches)| 2 * size_of_val(&patches[..])).sum::<usize>())
            as u64
    }

    /// The tiles that this one sees across an edge. Joins go both ways, so they see it too.
    pub(super) fn partners(&self) -> impl Iterator<Item = TilePosition> {
        self.patches.iter().map(|(place, _)| *place)
    }

    fn patch(&self, layout: &Layout, map: &Map, cells: &[u32], window: &mut [u32]) {
        let (words, window_words) = (layout.row_words(), layout.window_row_words());
        for (place, patches) in &self.patches {
            let Some(&source) = map.by_place.get(place) else { continue };
            let planes = cells[source as usize * layout.tile_words()..].chunks(layout.side * words);
            for (source, window) in planes.zip(window.chunks_mut(layout.window_rows() * window_words)) {
                for Patch { from, to, length } in patches {
                    let bits = bits_at(&source[usize::from(from.1) * words..][..words], from.0 as isize);
                    let row = &mut window[usize::from(to.1) * window_words..][..window_words];
                    or_bits(row, to.0.into(), bits & u32::MAX >> (32 - length));
                }
            }
        }
    }

    fn clear_outside(&self, layout: &Layout, window: &mut [u32]) {
        let words = layout.window_row_words();
        for plane in window.chunks_mut(layout.window_rows() * words) {
            plane[..self.rows.start * words].fill(0);
            plane[self.rows.end * words..].fill(0);
            for word in 0..words {
                let inside = column_mask(&self.columns, word);
                if inside != u32::MAX {
                    plane[word..].iter_mut().step_by(words).for_each(|bits| *bits &= inside);
                }
            }
        }
    }
}

/// What every visit of one pass reads.
pub(super) struct Visit<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) map: &'a Map,
    pub(super) cells: &'a [u32],
    pub(super) generations: u32,
    pub(super) parity: Parity,
}

impl Visit<'_> {
    /// [`Kernel::advance_tiles`] for a tile on an edge.
    pub(super) fn on_edge(
        &self,
        tile: u32,
        next: &mut [u32],
        window: &mut Vec<u32>,
        scratch: &mut Scratch,
    ) -> Changes {
        let (layout, seam) = (self.kernel.layout(), &self.map.seams[&tile]);
        layout.gather(self.cells, &self.map.links[tile as usize].around, window);
        seam.patch(layout, self.map, self.cells, window);
        let at_once = if seam.outside_is_dead { 1 } else { self.generations };
        for done in (0..self.generations).step_by(at_once as usize) {
            self.kernel.advance_window(window, at_once, self.parity.after(done.into()), scratch);
            seam.clear_outside(layout, window);
        }
        layout.extract(window, next)
    }
}
