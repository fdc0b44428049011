//! The format of David Bell's dblife: plaintext whose rows may hold counts, as in `23.O15.3O`, perhaps after a
//! line of cursor moves such as `32k73h@!`.

use super::found::{Found, Place};
use super::lines::Held;
use super::runs::Runs;
use super::{ReadError, markup};

fn lines(held: &Held) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = held.lines().map(|(number, line)| (number, markup::bare(line).trim()));
    lines.skip_while(|(_, line)| line.is_empty())
}

fn is_move(line: &str) -> bool {
    let moves = line.strip_suffix('!').unwrap_or(line).strip_suffix('@');
    moves.is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjkl".contains(c)))
        && (line.len() > 1)
}

/// dblife writes no count below 2, so `.1.` and `.0.` are rows of some other grid.
fn is_row(line: &str) -> bool {
    let is_count = |text: &str| text.is_empty() || text.parse::<u64>().is_ok_and(|count| count > 1);
    line.split(['.', 'O', '*']).all(is_count) && !line.ends_with(|c: char| c.is_ascii_digit())
}

/// Whether text is dblife, and is not simply plaintext.
pub(super) fn looks_like(held: &Held) -> bool {
    let mut content = lines(held).map(|(_, line)| line).filter(|line| !line.starts_with('!'));
    if content.clone().any(is_move) {
        return content.clone().any(|line| line.contains(['O', '*']))
            && content.all(|line| is_move(line) || is_row(line) || has_counts(line));
    }
    lines(held).next().is_some_and(|(_, line)| line.starts_with('!'))
        && content.clone().all(is_row)
        && content.clone().any(has_counts)
        && content.any(|line| line.contains(['O', '*']))
}

fn has_counts(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit())
}

/// From the first comment that dblife writes: `! "main" (cells 533 length 64 width 147 generation 0)`.
fn stated_population(comment: &str) -> Option<u64> {
    comment.split_once("\" (cells ")?.1.split(' ').next()?.parse().ok()
}

pub(super) fn read(held: &Held) -> Result<Found, ReadError> {
    let (mut found, mut runs) = (Found::default(), Runs::new(b'p'));
    let mut last_line = 0;
    for (number, line) in lines(held) {
        last_line = number;
        if let Some(comment) = line.strip_prefix('!') {
            match stated_population(comment).filter(|_| found.stated_population.is_none()) {
                Some(population) => found.stated_population = Some(population.into()),
                None => found.about.add_plaintext_line(comment),
            }
            continue;
        }
        if !is_move(line) && !is_row(line) {
            return Err(ReadError::at(
                number,
                line.as_bytes(),
                0,
                "a row of dblife is ., O and counts of them",
            ));
        }
        // As in Golly, a line of moves is an empty row.
        let row = if is_move(line) { "" } else { line }.replace(['O', '*'], "o") + "$";
        runs.feed(row.as_bytes(), 0, number)
            .map_err(|(at, cause)| ReadError::at(number, line.as_bytes(), at, cause))?;
    }
    found.cells = runs.finish().map_err(|cause| ReadError::on_line(last_line, cause))?.0;
    found.place = Place::around(&found.cells);
    Ok(found.checked_for_truncation())
}
