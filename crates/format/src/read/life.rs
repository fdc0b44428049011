//! Life 1.05, which is blocks of `.` and `*`, and Life 1.06, which is a list of cells.

use lifeworks_pattern::Builder;

use super::found::{Found, check_size};
use super::lines::Held;
use super::{ReadError, markup};
use crate::stamp::Stamp;
use crate::{limits, list_comments};

/// Two whole numbers, perhaps with a comma or in brackets.
fn coordinates(text: &str) -> Option<[i64; 2]> {
    let mut words =
        text.split(|c: char| c.is_whitespace() || ",;()".contains(c)).filter(|word| !word.is_empty());
    let mut number = || {
        words
            .next()?
            .replace('−', "-")
            .parse::<i64>()
            .ok()
            .filter(|number| number.unsigned_abs() <= limits::EXTENT)
    };
    let position = [number()?, number()?];
    words.next().is_none().then_some(position)
}

pub(super) fn block_position(line: &str) -> Option<[i64; 2]> {
    coordinates(line.strip_prefix("#P")?)
}

/// Takes a line that starts with `#` and is not a block's position.
pub(super) fn comment(line: &str, number: usize, found: &mut Found) -> Result<(), ReadError> {
    let stamp = line.strip_prefix("#D ").and_then(Stamp::parse).filter(|_| found.rule.is_none());
    match (stamp, line.strip_prefix("#R ")) {
        (Some(stamp), _) => found.apply(stamp.map_err(|cause| ReadError::on_line(number, cause))?, number),
        (_, Some(rule)) => found.rule = Some((rule.trim().to_owned(), number)),
        // A bare #N says that the rule is normal Life.
        _ if line == "#N" || line.starts_with("#Life 1.0") => {}
        _ => found.about.add_hash_line(line),
    }
    Ok(())
}

pub(super) fn read_cell_list(held: &Held) -> Result<Found, ReadError> {
    let (mut found, mut builder) = (Found::default(), Builder::default());
    let mut is_disguised = false;
    for (number, line) in held.lines().map(|(number, line)| (number, markup::bare(line).trim())) {
        let is_unstamped = !is_disguised && found.rule.is_none();
        if let Some(stamp) =
            line.strip_prefix("#D ").filter(|_| is_unstamped).and_then(Stamp::parse_list_text)
        {
            found.apply(stamp.map_err(|cause| ReadError::on_line(number, cause))?, number);
            is_disguised = true;
        } else if is_disguised && line.starts_with('#') && !line.starts_with("#R ") {
            found.about.add_hash_line(&list_comments::revealed(line));
        } else if line.starts_with(['#', '!']) {
            comment(line, number, &mut found)?;
        } else if !line.is_empty() {
            let fault = || {
                ReadError::at(
                    number,
                    line.as_bytes(),
                    0,
                    "a cell is two whole numbers, x and y, each at most 2^62",
                )
            };
            let [x, y] = coordinates(line).ok_or_else(fault)?;
            builder.put_cell(x, y, 1);
            check_size(builder.blocks()).map_err(|cause| ReadError::on_line(number, cause))?;
        }
    }
    // A cut within the last number moves a cell, which the population does not show.
    if held.lacks_last_ending && found.stated_population.is_some() {
        found.notes.push("its last line has no line end, and may be truncated".to_owned());
    }
    Ok(Found { cells: builder.finish(), ..found }.checked_for_truncation())
}

pub(super) fn read_blocks(held: &Held) -> Result<Found, ReadError> {
    let (mut found, mut builder, [mut left, mut y]) = (Found::default(), Builder::default(), [0, 0]);
    let lines = held.lines().map(|(number, line)| (number, markup::bare(line).trim()));
    for (number, line) in lines.skip_while(|line| !line.1.starts_with('#')).filter(|line| !line.1.is_empty())
    {
        if line == "#P" || line.starts_with("#P ") {
            let position = if line == "#P" { Some([0, 0]) } else { block_position(line) };
            [left, y] = position.ok_or_else(|| {
                ReadError::at(number, line.as_bytes(), 2, "#P takes two whole numbers, x and y")
            })?;
        } else if line.starts_with('#') {
            comment(line, number, &mut found)?;
        } else {
            for (at, cell) in line.bytes().enumerate() {
                match cell {
                    b'.' => {}
                    b'*' | b'O' | b'o' => builder.put_cell(left + at as i64, y, 1),
                    _ => {
                        return Err(ReadError::at(
                            number,
                            line.as_bytes(),
                            at,
                            "a row of Life 1.05 is written with . and * alone",
                        ));
                    }
                }
            }
            y += 1;
        }
    }
    Ok(Found { cells: builder.finish(), ..found }.checked_for_truncation())
}
