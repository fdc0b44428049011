//! Words and pictures as the cells that a parent is to become.

use font8x8::{BASIC_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};

use super::FindError;
use crate::Pattern;

const LETTER_GAP: i64 = 2;
const SPACE: i64 = 4;
const LINE_HEIGHT: i64 = 10;
const MOST_PIXELS: u64 = 1 << 26;

/// Text in letters eight cells high.
pub fn word(text: &str) -> Result<Pattern, FindError> {
    let mut cells = Vec::new();
    for (line, top) in text.lines().zip((0..).step_by(LINE_HEIGHT as usize)) {
        let mut left = 0;
        for letter in line.chars() {
            let fonts: [&dyn UnicodeFonts; 4] = [&BASIC_FONTS, &LATIN_FONTS, &GREEK_FONTS, &HIRAGANA_FONTS];
            let rows = fonts.iter().find_map(|font| font.get(letter)).ok_or_else(|| {
                FindError::Unsuitable(format!(
                    "the font has no {letter:?}; draw the word in a picture, and give that"
                ))
            })?;
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            let (first, end) = (i64::from(columns.trailing_zeros()), 8 - i64::from(columns.leading_zeros()));
            let pixels = (0..8).flat_map(|y| (first..end).map(move |x| (x, y)));
            let inked = pixels.filter(|&(x, y)| rows[y as usize] >> x & 1 == 1);
            cells.extend(inked.map(|(x, y)| (left + x - first, top + y)));
            left += if columns == 0 { SPACE } else { end - first + LETTER_GAP };
        }
    }
    Ok(Pattern::from_cells(cells))
}

/// A picture made no more than `side` cells across. A cell is alive if half of those that it stands for were or, so that
/// thin lines last, if twice as large a share were as in the whole picture.
pub fn shrunk(picture: &Pattern, side: u32) -> Result<Pattern, FindError> {
    let Some(bounds) = picture.bounds() else { return Ok(Pattern::default()) };
    let size = (u64::try_from(bounds.width()).ok()).zip(u64::try_from(bounds.height()).ok());
    let Some((width, height)) = size.filter(|&(width, height)| width.saturating_mul(height) <= MOST_PIXELS)
    else {
        return Err(FindError::TooLarge("the limit for a picture to shrink is 2^26 pixels".to_owned()));
    };
    let (longer, side) = (width.max(height), u64::from(side).clamp(1, width.max(height)));
    let mut pixels = vec![0; (width * height) as usize];
    picture.translated(-bounds.left(), -bounds.top()).copy_to_array(&mut pixels, width as usize);

    let inked = pixels.iter().filter(|&&pixel| pixel != 0).count();
    let least_share = (2.0 * inked as f64 / pixels.len() as f64).min(0.5);
    let span = |cell: u64, end: u64| cell * longer / side..((cell + 1) * longer / side).min(end);
    let is_alive = |&(x, y): &(u64, u64)| {
        let covered =
            || span(y, height).flat_map(|row| span(x, width).map(move |column| row * width + column));
        let live = covered().filter(|&at| pixels[at as usize] != 0).count();
        live > 0 && live as f64 >= least_share * covered().count() as f64
    };
    let cells = (0..(height * side).div_ceil(longer))
        .flat_map(|y| (0..(width * side).div_ceil(longer)).map(move |x| (x, y)));
    Ok(Pattern::from_cells(cells.filter(is_alive).map(|(x, y)| (x as i64, y as i64))))
}
