//! Which cells are on the screen, and the characters that show them.

use lifeworks::internal::drawing::{Ink, Palette, Window, sample};
use lifeworks::internal::parts::Parts;
use lifeworks::{BigInt, BigUint, Bounds, Pattern, Rule, Theme};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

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

    /// How many samples, or with blocks how many cells, an area holds across and down.
    fn samples(zoom: u32, area: Rect) -> (usize, usize) {
        let (columns, rows) = (usize::from(area.width), usize::from(area.height));
        match zoom {
            0 => (columns.div_ceil(4), rows.div_ceil(2)),
            1 => (columns.div_ceil(2), rows),
            2 => (columns, 2 * rows),
            _ => (2 * columns, 4 * rows),
        }
    }

    fn shift(&self) -> u32 {
        self.zoom.saturating_sub(BRAILLE)
    }

    fn window(&self, area: Rect) -> Window {
        let (size, shift) = (Self::samples(self.zoom, area), self.shift());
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
        let stride = BigInt::from(Self::samples(self.zoom, area).1.div_ceil(8)) << self.shift();
        self.centre = (&self.centre.0 + &stride * right, &self.centre.1 + stride * down);
    }

    /// Centres on some cells, as near as shows them all.
    pub fn fit(&mut self, bounds: &Bounds, area: Rect) {
        let fits = |&zoom: &u32| {
            let (across, down) = Self::samples(zoom, area);
            let room = |samples: usize| {
                BigUint::from(samples.saturating_sub(2).max(1)) << zoom.saturating_sub(BRAILLE)
            };
            *bounds.width() <= room(across) && *bounds.height() <= room(down)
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
        let is_inside = *bounds.left() >= left
            && *bounds.top() >= top
            && bounds.right() <= right
            && bounds.bottom() <= bottom;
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
        let window = self.window(area);
        let (samples, grid) = (sample(pattern, &window), Parts::of(&self.rule).grid);
        let at = |x: usize, y: usize| samples[y * window.size.0 + x];
        let (columns, rows) = window.within(grid.corner(), (grid.width, grid.height));
        let (ink, faint) =
            (|state: u8| Style::new().fg(self.color(state)), Style::new().add_modifier(Modifier::DIM));
        for position in area.positions() {
            let (column, row) = (usize::from(position.x - area.x), usize::from(position.y - area.y));
            let (x, y) = match self.zoom {
                0 => (column / 4, row / 2),
                1 => (column / 2, row),
                2 => (column, 2 * row),
                _ => (2 * column, 4 * row),
            };
            let (symbol, style) = match self.zoom {
                0 | 1 if at(x, y) != 0 => ('█', ink(at(x, y))),
                0 if self.shows_grid && column % 4 == 1 && row % 2 == 0 => ('·', faint),
                1 if self.shows_grid && column % 2 == 0 => ('·', faint),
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
                        .map(|dot| (at(x + dot % 2, y + dot / 2), BRAILLE_BITS[dot / 2][dot % 2]))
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
