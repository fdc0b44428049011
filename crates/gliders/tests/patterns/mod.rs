//! Making and running small patterns.

// Each file of tests uses only some of it.
#![allow(dead_code)]

use lifeworks_engine::Universe;
use lifeworks_format::Document;
use lifeworks_pattern::Pattern;

/// Heading south-east.
pub const GLIDER: &str = ".O. ..O OOO";

/// From rows with spaces between them.
pub fn cells(rows: &str) -> Pattern {
    let rows = (0..).zip(rows.split_whitespace());
    Pattern::from_cells(rows.flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x as i64, y))))
}

pub fn under(rule: &str, cells: Pattern) -> Document {
    Document::new(cells, rule.parse().unwrap())
}

pub fn life(cells: Pattern) -> Document {
    Document::new(cells, Default::default())
}

pub fn after(document: &Document, generations: u32) -> Pattern {
    let builder = Universe::builder(document.pattern().clone(), document.rule().clone());
    let mut universe = builder.engine(lifeworks_engine::Engine::Reference).memory(1 << 28).build().unwrap();
    universe.advance(generations).unwrap();
    universe.pattern()
}

pub fn orientations(cells: &Pattern) -> Vec<Pattern> {
    [cells.clone(), cells.flipped_left_right()]
        .iter()
        .flat_map(|side| (0..4).map(|turns| side.rotated(turns)))
        .collect()
}
