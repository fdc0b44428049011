//! What the page is told of a pattern once.

use lifeworks_format::read::{Reading, viewer_script};
use lifeworks_render::{Ink, Palette, Theme, Tiling};
use lifeworks_rule::{Parts, Rule};
use wasm_bindgen::prelude::wasm_bindgen;

/// What stays the same in every generation.
#[derive(Clone)]
#[wasm_bindgen(getter_with_clone)]
pub struct Facts {
    /// The pattern's name.
    pub name: Option<String>,
    /// The rule, as it is written.
    pub rule: String,
    /// How many states it has.
    pub states: u16,
    /// The comments, which may hold a LifeViewer script.
    pub comments: String,
    /// What the reader chose or left out.
    pub notes: Vec<String>,
    /// How many of the script's pastes are never made.
    pub ignored_pastes: usize,
    /// The width and height of the runs, if it is RLE.
    pub size: Vec<f64>,
    /// The grid's first column and row, then its width and height, which are 0 where it has no end.
    pub grid: Vec<f64>,
    /// Red, green and blue for each state.
    pub light_colors: Vec<u8>,
    /// The same, in the dark theme.
    pub dark_colors: Vec<u8>,
    tiling: Tiling,
}

fn colors(rule: &Rule, theme: Theme) -> Vec<u8> {
    let palette = Palette::new(theme, Ink::States(rule));
    (0..rule.states()).flat_map(|state| palette.color(state as u8)).collect()
}

impl Facts {
    pub(crate) fn of(reading: &Reading, ignored_pastes: usize) -> Self {
        let document = reading.document();
        let (rule, grid) = (document.rule(), Parts::of(document.rule()).grid);
        let (left, top) = grid.corner();
        let [width, height] = [grid.width, grid.height].map(|side| f64::from(side.unwrap_or(0)));
        // The reader counts the timed pastes as left out, and here they are not.
        let notes = reading.notes().filter(|note| !note.contains(viewer_script::PASTE_NOTE));
        let size = viewer_script::size_of_runs(reading);
        Self {
            name: document.name().map(str::to_owned),
            rule: rule.to_string(),
            states: rule.states(),
            comments: document.comments().flat_map(|line| [line, "\n"]).collect(),
            notes: notes.map(str::to_owned).collect(),
            ignored_pastes,
            size: size.map_or_else(Vec::new, |(width, height)| vec![width as f64, height as f64]),
            grid: vec![left as f64, top as f64, width, height],
            light_colors: colors(rule, Theme::Light),
            dark_colors: colors(rule, Theme::Dark),
            tiling: Tiling::of(rule),
        }
    }
}

#[wasm_bindgen]
impl Facts {
    /// Whether the cells are plain squares.
    pub fn is_square(&self) -> bool {
        self.tiling.is_square()
    }

    /// Where the middle of a cell is in the picture.
    pub fn position(&self, x: f64, y: f64) -> Vec<f64> {
        <[f64; 2]>::from(self.tiling.position((x, y))).into()
    }

    /// The x and y of each of a cell's corners, from there.
    pub fn corners(&self, x: i32, y: i32) -> Vec<f64> {
        self.tiling.corners(x.into(), y.into()).into_iter().flat_map(<[f64; 2]>::from).collect()
    }
}
