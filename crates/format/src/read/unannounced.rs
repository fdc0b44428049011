//! Text that names no format, which is judged by its look.

use lifeworks_rule::Parts;

use super::found::{Found, Place, choose};
use super::lines::Held;
use super::{Options, ReadError, life, markup, rle};
use crate::apgcode;

pub(super) type GridReader = fn(&Held, &Options) -> Result<Found, ReadError>;

pub(super) fn read(held: &Held, options: &Options, read_grid: GridReader) -> Result<Found, ReadError> {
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
        found.cells = apgcode::pattern(code, Parts::of(&rule).transition)
            .map_err(|cause| ReadError::on_line(line, cause))?;
        found.place = Place::around(&found.cells);
        return Ok(found);
    }
    if bare().any(|line| life::block_position(line.1).is_some()) {
        return life::read_blocks(held)?.only_one(options);
    }
    read_grid(held, options)
}
