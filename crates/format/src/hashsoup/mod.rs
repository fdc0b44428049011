//! The soups of apgsearch and Catagolue: the SHA-256 of some text, as 16×16 cells.
//!
//! Row `r` is bytes `2r` and `2r + 1`, highest bit first. A symmetric soup adds images of that square above it
//! and to its left. Users rely on a text giving the same cells for ever.

mod symmetry;

use std::collections::BTreeMap;

use lifeworks_pattern::{Builder, Pattern};
use lifeworks_rule::{Parts, Rule, Shape};
use sha2::{Digest, Sha256};

use self::symmetry::{Centre, Images, Layout};
pub use self::symmetry::{GIVEN, Symmetry, UnknownSymmetry, suited_to, suits};
use crate::density::Density;

/// What a pattern argument starts with, as in `hashsoup:C1:alpha17`.
pub const PREFIX: &str = "hashsoup:";

/// Some of the 64 cells from (`x`, `y`) rightward, all in one state.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Word {
    pub x: i32,
    pub y: i32,
    /// The leftmost is lowest. There is at least one.
    pub bits: u64,
    pub state: u8,
}

/// The cells from 0 to 15.
type Quarter = [u16; 16];

/// The first column and row that an image of the square can reach.
const FIRST: i32 = -17;
/// How far right and down lifelib puts the square of `C3_1`, before it turns it.
const C3_OFFSET: i32 = 8;

fn transposed(square: &Quarter) -> Quarter {
    std::array::from_fn(|y| (0..16).fold(0, |row, x| row | (square[x] >> y & 1) << x))
}

/// The cells of `upper` on the diagonal and above it, and those of `lower` below it.
fn joined(upper: &Quarter, lower: &Quarter) -> Quarter {
    std::array::from_fn(|y| upper[y] & u16::MAX << y | lower[y] & !(u16::MAX << y))
}

/// 256 random bits, the first lowest. A density other than a half also draws on `text:1`, `text:2` and so on.
fn random_bits(text: &str, density: Density) -> [u64; 4] {
    let mut draws = 0..;
    density.mix(|| {
        let digest = match draws.next() {
            Some(draw @ 1..) => Sha256::digest(format!("{text}:{draw}")),
            _ => Sha256::digest(text),
        };
        std::array::from_fn(|word| u64::from_be_bytes(digest.as_chunks().0[word]).reverse_bits())
    })
}

fn live_word(x: i32, y: i32, bits: u64) -> Option<Word> {
    (bits != 0).then_some(Word { x, y, bits, state: 1 })
}

fn strip(bits: [u64; 4], width: i32) -> Vec<Word> {
    let length = width.min(64);
    let word = |first: i32| {
        let cells = bits[first as usize / 64] >> (first % 64) & u64::MAX >> (64 - length);
        live_word(first % width, first / width, cells)
    };
    (0..256).step_by(length as usize).filter_map(word).collect()
}

fn with_images(mut square: Quarter, &Layout { images, centre, folded, .. }: &Layout) -> Vec<Word> {
    // What is reflected into the two quarters that share a side with the square.
    let mut beside = if images == Images::QuarterTurns { transposed(&square) } else { square };
    if folded {
        let across = transposed(&square);
        (square, beside) = (joined(&square, &across), joined(&across, &square));
        beside = if images == Images::QuarterTurns { beside } else { square };
    }
    let between_columns = matches!(centre, Centre::BetweenColumns | Centre::Corner);
    let rows_apart = match (images, centre) {
        (Images::Gutter(_), _) => 2,
        (_, Centre::BetweenRows | Centre::Corner) => 1,
        _ => 0,
    };
    let right = |row: u16| u64::from(row) << -FIRST;
    let left = |row: u16| right(row.reverse_bits()) >> (15 + u32::from(between_columns));
    let (mut rows, middle) = ([0; (16 - FIRST) as usize], -FIRST as usize);
    for y in 0..16 {
        let own = right(square[y]);
        let (above, below) = match images {
            Images::None | Images::Strip(_) => (0, own),
            Images::Mirror => (own, own),
            Images::Gutter(skew) => (own >> skew, own),
            Images::Flipped => (own, 0),
            Images::HalfTurn => (left(square[y]), own),
            Images::QuarterTurns | Images::BothMirrors => {
                (left(square[y]) | right(beside[y]), left(beside[y]) | own)
            }
        };
        rows[middle - y - rows_apart] |= above;
        rows[middle + y] |= below;
    }
    (FIRST..).zip(rows).filter_map(|(y, row)| live_word(FIRST, y, row)).collect()
}

/// Packs `(x, y, state)` cells, of which some may be given twice.
pub fn words_of(cells: impl IntoIterator<Item = (i32, i32, u8)>) -> Vec<Word> {
    let mut words = BTreeMap::<_, u64>::new();
    for (x, y, state) in cells {
        *words.entry((y, x & !63, state)).or_default() |= 1 << (x & 63);
    }
    words.into_iter().map(|((y, x, state), bits)| Word { x, y, bits, state }).collect()
}

/// Puts some live cells in the place of each.
fn replaced<C: Iterator<Item = (i32, i32)>>(words: &[Word], images: impl Fn(i32, i32) -> C) -> Vec<Word> {
    let cells =
        |&Word { x, y, bits, .. }| (0..64).filter(move |i| bits >> i & 1 == 1).map(move |i| (x + i, y));
    words_of(words.iter().flat_map(cells).flat_map(|(x, y)| images(x, y)).map(|(x, y)| (x, y, 1)))
}

/// The soup of a text, which in a census is the seed followed by the soup's number. No cell is in two words.
/// There are none for [`GIVEN`].
pub fn words(text: &str, symmetry: Symmetry, rule: &Rule) -> Vec<Word> {
    let Some(layout) = symmetry.layout else { return Vec::new() };
    // To lifelib one leading @ is a flag, and no part of the text.
    let text = text.strip_prefix('@').unwrap_or(text);
    let bits = random_bits(text, symmetry.density);
    let square = std::array::from_fn(|y| (bits[y / 4] >> (y % 4 * 16)) as u16);
    let mut words = match layout.images {
        Images::Strip(width) => strip(bits, width.into()),
        // apgsearch keeps to an older layout here, except for the seeds of one series of its versions.
        _ if layout.name == "C2_2" && !text.starts_with("l_") => with_images(transposed(&square), layout),
        _ => with_images(square, layout),
    };
    // apgsearch runs the mirror image of what Catagolue shows, which among hexagons is another pattern.
    if Parts::of(rule).shape == Shape::Hexagon {
        words.iter_mut().for_each(|word| (word.x, word.bits) = (-64 - word.x, word.bits.reverse_bits()));
    }
    if layout.turns > 1 {
        let offset = if layout.name == "C3_1" { C3_OFFSET } else { 0 };
        words = replaced(&words, |x, y| {
            let (x, y) = (x + 1 + offset, y + offset);
            let turns = [(x, y), (-y, x - y), (y - x, -x), (-x, -y), (y, y - x), (x - y, x)];
            turns.into_iter().take(layout.turns.into())
        });
    }
    for _ in 0..symmetry.inflations {
        words = replaced(&words, |x, y| (0..4).map(move |part| (2 * x + part % 2, 2 * y + part / 2)));
    }
    words
}

/// Those words as a pattern.
pub fn pattern(words: &[Word]) -> Pattern {
    let mut builder = Builder::default();
    words.iter().for_each(|word| builder.put_cells(word.x.into(), word.y.into(), word.state, word.bits));
    builder.finish()
}
