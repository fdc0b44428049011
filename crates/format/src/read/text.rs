//! Finding out which format some text is in.
//!
//! Lines are held until one announces a format, whose reader then takes over the stream. Text that
//! announces nothing is held whole, and judged by its look.

use lifeworks_rule::Parts;

use super::found::{Found, Place, choose};
use super::lines::{Held, Lines};
use super::{Options, ReadError, grid, life, macrocell, markup, mcell, rle};
use crate::apgcode;

pub(super) fn read(mut lines: Lines, options: &Options) -> Result<Found, ReadError> {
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
    let had_colours = held.strip_escapes();
    let mut found = unannounced(&held, options)?;
    found.notes.extend(
        had_colours.then(|| "its terminal colours were left out, and only the symbols count".to_owned()),
    );
    Ok(found)
}

fn unannounced(held: &Held, options: &Options) -> Result<Found, ReadError> {
    let bare = || {
        held.lines()
            .map(|(number, line)| (number, markup::bare(line).trim()))
            .filter(|line| !line.1.is_empty())
    };
    let content = || bare().filter(|line| !line.1.starts_with(['#', '!']) || line.1 == "!");
    if bare().any(|line| line.1.starts_with("#Life 1.05")) {
        return life::read_blocks(held)?.only_one(options);
    }
    if bare().next().is_some_and(|line| line.1.starts_with("@RULE")) {
        return Err(ReadError::new(
            "this is a rule file, not a pattern; give its folder with --rules and its name with --rule",
        ));
    }
    if rle::has_bare_body(held) {
        return rle::read_bare(held, options);
    }
    let codes: Vec<(usize, &str)> = content().filter(|line| apgcode::looks_like(line.1)).collect();
    if !codes.is_empty() {
        let mut found = Found::default();
        let (line, code) = codes[choose(codes.len(), options, &mut found.notes)?];
        let rule = found.rule(options)?;
        found.cells =
            apgcode::decode(code, Parts::of(&rule).law).map_err(|cause| ReadError::on_line(line, cause))?;
        found.place = Place::around(&found.cells);
        return Ok(found);
    }
    if bare().any(|line| life::block_position(line.1).is_some()) {
        return life::read_blocks(held)?.only_one(options);
    }
    // Two columns of 0 and 1 alone are more likely a narrow grid.
    let beyond_bits =
        |line: &str| life::coordinates(line).is_some_and(|at| at.iter().any(|&at| at != 0 && at != 1));
    if content().all(|line| life::coordinates(line.1).is_some()) && content().any(|line| beyond_bits(line.1))
    {
        let mut found = life::read_cell_list(held)?.only_one(options)?;
        found.notes.push("read as a list of live cells, x then y".to_owned());
        return Ok(found);
    }
    grid::read(held, options)
}
