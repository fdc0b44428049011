//! Which cells are on the screen, and the characters that show them.

use std::ops::Div;

use lifeworks::internal::drawing::{Ink, Palette, Window, sample};
use lifeworks::internal::parts::{Parts, Shape};
use lifeworks::{BigInt, BigUint, Bounds, Pattern, Rule, Theme};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::shapes::{HEXAGON, part_of_triangle, small_triangle};
use crate::numbers::brief;
use crate::terminal::tint;

/// The bit of a Braille character for each dot, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The zoom at which a Braille dot is one cell. Each zoom shows twice as much across as the one before.
const BRAILLE: u32 = 3;
/// A zoom this far out shows any pattern that can be read.
const FURTHEST: u32 = 1 << 18;

pub struct View {
    centre: (BigInt, BigInt),
    zoom: u32,
    pub shows_grid: bool,
    rule: Rule,
    palette: Palette,
}

impl View {
    pub fn new(rule: &Rule) -> Self {
        let palette = Palette::new(Theme::Dark, Ink::States(rule));
        Self { centre: Default::default(), zoom: 1, shows_grid: false, rule: rule.clone(), palette }
    }

    fn shape(&self) -> Shape {
        Parts::of(&self.rule).shape
    }

    /// Characters across a cell at the two nearest zooms. Triangles interlock, so each takes half the room.
    fn cell_width(&self, zoom: u32) -> usize {
        (if self.shape() == Shape::Triangle { 2 } else { 4 }) >> zoom.min(1)
    }

    /// Each row of hexagons lies half a cell to the left of the one above. This is how far a row that is `down` from
    /// another lies from it, in any unit.
    fn slant<N: Div<Output = N> + From<u8>>(&self, down: N) -> N {
        if self.shape() == Shape::Hexagon { down / N::from(2) } else { N::from(0) }
    }

    /// Where the sides of some cells appear, in columns of the row `middle`.
    fn sides(&self, bounds: &Bounds, middle: &BigInt) -> (BigInt, BigInt) {
        (
            bounds.left() - self.slant(bounds.bottom() - middle),
            bounds.right() - self.slant(bounds.top() - middle),
        )
    }

    /// How many samples, or with blocks how many cells, an area holds across and down.
    fn samples(&self, zoom: u32, area: Rect) -> (usize, usize) {
        let (columns, rows) = (usize::from(area.width), usize::from(area.height));
        match zoom {
            0 => (columns.div_ceil(self.cell_width(0)), rows.div_ceil(2)),
            1 => (columns.div_ceil(self.cell_width(1)), rows),
            2 => (columns, 2 * rows),
            _ => (2 * columns, 4 * rows),
        }
    }

    fn shift(&self) -> u32 {
        self.zoom.saturating_sub(BRAILLE)
    }

    fn window(&self, area: Rect) -> Window {
        let (size, shift) = (self.samples(self.zoom, area), self.shift());
        let start = |centre: &BigInt, samples: usize| centre - (BigInt::from(samples / 2) << shift);
        Window { corner: (start(&self.centre.0, size.0), start(&self.centre.1, size.1)), size, shift }
    }

    /// `zoom 2×` for blocks, and for Braille the cells across a dot, as in `1:4`.
    pub fn scale(&self) -> String {
        match (self.zoom, self.shift()) {
            (0..BRAILLE, _) => format!("zoom {}×", 8 >> self.zoom),
            (_, shift @ ..20) => format!("1:{}", brief(&(BigUint::from(1u8) << shift))),
            (_, shift) => format!("1:2^{shift}"),
        }
    }

    pub fn zoom_by(&mut self, outward: i32) {
        self.zoom = self.zoom.saturating_add_signed(outward).min(FURTHEST);
    }

    /// Moves by eighths of the screen's height.
    pub fn pan(&mut self, (right, down): (i32, i32), area: Rect) {
        let stride = BigInt::from(self.samples(self.zoom, area).1.div_ceil(8)) << self.shift();
        let across = &stride * right + self.slant(&stride * down);
        self.centre = (&self.centre.0 + across, &self.centre.1 + stride * down);
    }

    /// Centres on some cells, as near as shows them all.
    pub fn fit(&mut self, bounds: &Bounds, area: Rect) {
        let fits = |&zoom: &u32| {
            let (across, down) = self.samples(zoom, area);
            let room = |samples: usize| {
                BigUint::from(samples.saturating_sub(2).max(1)) << zoom.saturating_sub(BRAILLE)
            };
            bounds.width() + self.slant(bounds.height().clone()) <= room(across)
                && *bounds.height() <= room(down)
        };
        let nearest = (bounds.width().max(bounds.height()).bits() as u32).saturating_sub(20).max(1);
        self.zoom = (nearest..FURTHEST).find(fits).unwrap_or(FURTHEST);
        self.centre = ((bounds.left() + bounds.right()) >> 1, (bounds.top() + bounds.bottom()) >> 1);
    }

    /// Moves only when the cells reach the edge or have become very small, so that they can be seen to move.
    pub fn follow(&mut self, bounds: &Bounds, area: Rect) {
        let Window { corner: (left, top), size, shift } = self.window(area);
        let (right, bottom) =
            (&left + (BigInt::from(size.0) << shift), &top + (BigInt::from(size.1) << shift));
        let (first, last) = self.sides(bounds, &self.centre.1);
        let is_inside = first >= left && *bounds.top() >= top && last <= right && bounds.bottom() <= bottom;
        let (zoom, centre) = (self.zoom, self.centre.clone());
        self.fit(bounds, area);
        if self.zoom + 2 >= zoom {
            self.zoom = self.zoom.max(zoom);
            self.centre = if is_inside && self.zoom == zoom { centre } else { self.centre.clone() };
        }
    }

    /// Two states take the terminal's own colour, which suits any background.
    fn color(&self, state: u8) -> Color {
        if self.shift() > 0 || state == 1 && self.rule.state_color(1).is_none() {
            return Color::Reset;
        }
        let [red, green, blue] = self.palette.color(state);
        tint(Color::Rgb(red, green, blue))
    }

    pub fn draw(&self, pattern: &Pattern, area: Rect, buffer: &mut Buffer) {
        let mut window = self.window(area);
        // With a sample to spare on either side, for the triangles that reach into the screen.
        window.corner.0 -= BigInt::from(self.slant(window.size.1 / 2) + 1) << window.shift;
        window.size.0 += self.slant(window.size.1) + 3;
        let (samples, grid) = (sample(pattern, &window), Parts::of(&self.rule).grid);
        let at = |x: usize, y: usize| samples[y * window.size.0 + x];
        let (columns, rows) = window.within(grid.corner(), (grid.width, grid.height));
        let (ink, faint) =
            (|state: u8| Style::new().fg(self.color(state)), Style::new().add_modifier(Modifier::DIM));
        let (width, from_corner) = (
            self.cell_width(self.zoom),
            &window.corner.0 + &window.corner.1 - grid.corner().0 - grid.corner().1,
        );
        for position in area.positions() {
            let (column, row) = (usize::from(position.x - area.x), usize::from(position.y - area.y));
            let y = match self.zoom {
                0 => row / 2,
                zoom => row << (zoom.min(BRAILLE) - 1),
            };
            let (x, within) = match (self.zoom, column + self.slant(y * width)) {
                (0 | 1, slanted) => (1 + slanted / width, slanted % width),
                (2, _) => (1 + column + self.slant(y), 0),
                _ => (1 + 2 * column + self.slant(y), 0),
            };
            let points_down = from_corner.bit(0) == ((x + y) % 2 == 1);
            let whole = |symbol: char| (at(x, y) != 0).then_some((symbol, at(x, y)));
            let part_of_cell = match (self.shape(), self.zoom) {
                (_, 2..) => None,
                (Shape::Triangle, 0) => {
                    let beside = at(x + 2 * within - 1, y);
                    part_of_triangle(points_down, (within == 1, row % 2 == 1), at(x, y), beside)
                }
                (Shape::Triangle, _) => whole(small_triangle(points_down)),
                (Shape::Hexagon, 0) => whole(HEXAGON[row % 2][within]),
                _ => whole('█'),
            };
            let (symbol, style) = match self.zoom {
                _ if let Some((symbol, state)) = part_of_cell => (symbol, ink(state)),
                0 if self.shows_grid && within == 1 && row % 2 == 0 => ('·', faint),
                1 if self.shows_grid && within == 0 => ('·', faint),
                0 | 1 => (' ', faint),
                2 => match (at(x, y), at(x, y + 1)) {
                    (0, 0) => (' ', faint),
                    (upper, 0) => ('▀', ink(upper)),
                    (0, lower) => ('▄', ink(lower)),
                    // The terminal's own colour cannot be a background.
                    (upper, lower) if self.color(upper) == self.color(lower) => ('█', ink(upper)),
                    (upper, lower) if self.color(lower) == Color::Reset => {
                        ('▄', ink(lower).bg(self.color(upper)))
                    }
                    (upper, lower) => ('▀', ink(upper).bg(self.color(lower))),
                },
                _ => {
                    let dots = (0..8)
                        .map(|dot| {
                            (
                                at(x + dot % 2 + self.slant(dot / 2), y + dot / 2),
                                BRAILLE_BITS[dot / 2][dot % 2],
                            )
                        })
                        .filter(|dot| dot.0 != 0);
                    let (lowest, bits) = dots
                        .fold((u8::MAX, 0), |(lowest, bits), (state, bit)| (lowest.min(state), bits | bit));
                    char::from_u32(0x2800 + bits)
                        .filter(|_| bits != 0)
                        .map_or((' ', faint), |symbol| (symbol, ink(lowest)))
                }
            };
            let is_outside = style == faint && !(columns.contains(&x) && rows.contains(&y));
            buffer[position].set_char(if is_outside { '░' } else { symbol }).set_style(style);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows of the screen that are not blank, without the margin that they share.
    fn drawn(rule: &str, cells: &[(i64, i64)], zoom: u32) -> Vec<String> {
        let area = Rect::new(0, 0, 31, 11);
        let (view, mut buffer) = (View { zoom, ..View::new(&rule.parse().unwrap()) }, Buffer::empty(area));
        view.draw(&Pattern::from_cells(cells.iter().copied()), area, &mut buffer);
        let rows = buffer.content.chunks(area.width.into());
        let rows =
            rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned());
        let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
        textwrap::dedent(&rows.join("\n")).lines().map(str::to_owned).collect()
    }

    #[test]
    fn hexagons_lie_around_the_one_that_they_touch() {
        let ring = [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];
        assert_eq!(drawn("B2o/S2m34H", &ring, 1), [" ████", "██  ██", " ████"]);
        assert_eq!(drawn("B2/S01HT", &[(0, 0), (1, 1)], 0), ["▟██▙", "▜██▛", "  ▟██▙", "  ▜██▛"]);
    }

    #[test]
    fn triangles_point_up_and_down_and_interlock() {
        let edges = [(0, -1), (-1, 0), (1, 0)];
        assert_eq!(drawn("B1/SLE", &edges, 1), [" ▲", "▲ ▲"]);
        assert_eq!(drawn("B1/SLE:T102,100", &edges, 1), [" ▼", "▼ ▼"]);
        assert_eq!(drawn("B1/SLE", &edges, 0), ["   ◢◣", "  ◢██◣", " ◢◣  ◢◣", "◢██◣◢██◣"]);
        assert_eq!(drawn("B1/SLE", &[(0, 0), (1, 0)], 0), ["◥███◣", " ◥███◣"]);
    }

    #[test]
    fn every_zoom_draws_every_shape_up_to_the_edges() {
        let full: Vec<_> = (-90..90).flat_map(|x| (-50..50).map(move |y| (x, y))).collect();
        for (rule, zoom) in
            ["Life", "B2/S34H", "B4/S456L"].into_iter().flat_map(|rule| (0..5).map(move |zoom| (rule, zoom)))
        {
            let rows = drawn(rule, &full, zoom);
            assert!(
                rows.len() == 11 && rows.iter().all(|row| row.chars().count() == 31 && !row.contains(' ')),
                "{rule} {zoom}"
            );
        }
    }
}
