//! A still life is strict if its islands cannot be shared out among two or more smaller still lifes.

use crate::listing::field::{BLOCK, Cell, Cells, Table, sorted};
use crate::listing::{Bench, Stop};

/// The groups of cells that are neighbours of one another.
fn islands(cells: &[Cell], table: &Table) -> Vec<Cells> {
    let sees = |one: Cell, other: Cell| {
        table.places.iter().any(|&place| BLOCK[place] == (other.0 - one.0, other.1 - one.1))
    };
    let mut islands: Vec<Cells> = Vec::new();
    for &cell in cells {
        let touches = |island: &mut Cells| island.iter().any(|&other| sees(cell, other) || sees(other, cell));
        let joined = islands.extract_if(.., touches).flatten().chain([cell]).collect();
        islands.push(joined);
    }
    islands
}

/// Whether the islands whose bits are in `set` can be shared out among still lifes, none of which is `barred`.
fn can_share(
    islands: &[Cells],
    set: u64,
    barred: u64,
    table: &Table,
    bench: &mut Bench,
) -> Result<bool, Stop> {
    let first = set & set.wrapping_neg();
    let (rest, mut others) = (set ^ first, 0);
    loop {
        bench.check()?;
        let part = first | others;
        let chosen = islands.iter().enumerate().filter(|(number, _)| part >> number & 1 == 1);
        let cells = sorted(chosen.flat_map(|(_, island)| island).copied().collect());
        let is_still = part != barred && sorted(bench.field.step(&cells, table)) == cells;
        if is_still && (part == set || can_share(islands, set ^ part, barred, table, bench)?) {
            return Ok(true);
        }
        if others == rest {
            return Ok(false);
        }
        // The next subset of the rest.
        others = others.wrapping_sub(rest) & rest;
    }
}

/// For a still life of fewer than 64 cells.
pub(super) fn is_strict(cells: &[Cell], table: &Table, bench: &mut Bench) -> Result<bool, Stop> {
    let islands = islands(cells, table);
    let all = (1 << islands.len()) - 1;
    can_share(&islands, all, all, table, bench).map(|is_shared| !is_shared)
}
