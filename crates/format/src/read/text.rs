//! Finding out which format some text is in.
//!
//! Lines are held until one announces a format, whose reader then takes over the stream. Text that
//! announces nothing is held whole, and judged by its look.

use super::found::Found;
use super::lines::{Held, Lines};
use super::unannounced::GridReader;
use super::{Options, ReadError, dblife, life, macrocell, markup, mcell, rle, unannounced};

pub(super) fn read(mut lines: Lines, options: &Options, read_grid: GridReader) -> Result<Found, ReadError> {
    let mut held = Held::starting_at(1);
    let mut blank = true;
    while lines.advance()? {
        let text = lines.text();
        let line = markup::bare(&text).trim();
        let starts =
            |prefix: &str| line.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
        if blank && ["<!doctype html", "<html", "<?xml", "<head"].into_iter().any(starts) {
            return Err(ReadError::new(
                "this is a web page (HTML), not a pattern; save the raw file instead",
            ));
        } else if blank && starts("{\\rtf") {
            return Err(ReadError::new("this is rich text (RTF), not a pattern; save it as plain text"));
        } else if blank && starts("3D version") {
            return Err(ReadError::new("this is a pattern in three dimensions, and Lifeworks runs only two"));
        } else if starts("[M2]") {
            return macrocell::read(lines)?.only_one(options);
        } else if starts("#MCell") {
            return mcell::read(lines)?.only_one(options);
        } else if starts("#Life 1.06") {
            return life::read_cell_list(&lines.hold_rest()?)?.only_one(options);
        } else if rle::Header::find(&text).is_some() {
            return rle::read(lines, held, options);
        }
        blank &= line.is_empty();
        held.push(&text)?;
    }
    if blank {
        return Err(ReadError::new("the file is empty"));
    }
    if dblife::looks_like(&held) {
        return dblife::read(&held)?.only_one(options);
    }
    let had_colours = held.strip_escapes();
    let mut found = unannounced::read(&held, options, read_grid)?;
    found.notes.extend(
        had_colours.then(|| "its terminal colours were left out, and only the symbols count".to_owned()),
    );
    Ok(found)
}
