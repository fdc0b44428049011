//! Plaintext, and the grids that people type, print or export.

mod finding;
mod literal;
mod style;
mod symbols;
mod table;

use std::collections::BTreeMap;

use lifeworks_pattern::Builder;

use self::finding::{Kind, cleaned, grids, groups, kinds, likeness, size_in};
use self::style::Style;
pub use self::symbols::looks_alive;
use self::table::Table;
use super::found::{Found, Place, choose};
use super::lines::Held;
use super::{Options, ReadError};
use crate::stamp::Stamp;

type Line<'a> = (usize, &'a str);

/// One row of cells in some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The number of its line.
    pub line: usize,
    /// The state of each cell, from the left.
    pub states: Vec<u8>,
    /// Whether other text or a blank line comes just before it.
    pub follows_gap: bool,
    /// The number in a heading just before it, such as `Generation 3`.
    pub heading: Option<u64>,
}

pub(super) fn read(held: &Held, options: &Options) -> Result<Found, ReadError> {
    let (lines, mut found, mut stamp) = (cleaned(held), Found::default(), None);
    let kinds = kinds(&lines, options.live);
    let with_kinds = || lines.iter().copied().zip(kinds.iter().copied());
    let comments: Vec<Line> =
        with_kinds().filter(|line| line.1 == Kind::Comment).map(|line| line.0).collect();
    for (at, &(number, comment)) in comments.iter().enumerate() {
        let comment = comment.trim_start();
        match (comment.strip_prefix('!'), comment.strip_prefix("//")) {
            (Some(text), _) => match Stamp::parse(text).filter(|_| at == 0) {
                Some(parsed) => {
                    stamp = Some((parsed.map_err(|cause| ReadError::on_line(number, cause))?, number))
                }
                None => found.about.add_plaintext_line(text),
            },
            (_, Some(text)) => found.about.add(text.trim_start()),
            _ => found.about.add_hash_line(comment),
        }
    }
    let commented = comments.iter().any(|line| line.1.trim_start().starts_with('!'));
    let array =
        literal::rows(with_kinds().filter(|line| !commented && line.1 != Kind::Comment).map(|line| line.0));
    let groups = match &array {
        Some(rows) => array_groups(rows, options.live)?,
        None => groups(&lines, &kinds, options.live)?,
    };
    let mut grids: Vec<_> =
        groups.into_iter().flat_map(|group| grids(group, commented, &mut found.notes)).collect();
    // A lone number or symbol amid prose is a size, a page number or a smiley.
    let substantial = |grid: &Vec<Line>| {
        grid.len() > 1 || grid.iter().any(|line| size_in(line.1).is_none() && line.1.trim().len() > 2)
    };
    let prose = kinds.iter().filter(|kind| matches!(kind, Kind::Prose | Kind::NearlyRow)).count();
    grids.retain(|grid| substantial(grid) || prose == 0 && size_in(grid[0].1).is_none());
    if grids.is_empty() && stamp.is_none() {
        return Err(ReadError::new(
            "no pattern was found: it is not RLE, macrocell, a grid of cells or any other known format",
        ));
    }
    let chosen = choose(grids.len().max(1), options, &mut found.notes)?;
    let table = Table::new(grids.into_iter().nth(chosen).unwrap_or_default(), options.live)?;

    let (mut builder, mut widths) = (Builder::default(), BTreeMap::new());
    for (y, &(number, row)) in table.rows.iter().enumerate() {
        let width = table.states(row).zip(0..).map(|(state, x)| builder.put_cell(x, y as i64, state)).count();
        widths.extend((width > 0).then_some((width, number)));
    }
    let size = (widths.keys().max().map_or(0, |&width| width as u64), table.rows.len() as u64);
    if !table.key.is_standard() || prose > 0 || table.style == Style::Alternate && stamp.is_none() {
        let (first, last) =
            (table.rows.first().map_or(0, |row| row.0), table.rows.last().map_or(0, |row| row.0));
        let spacing = if table.style == Style::Alternate { " and a space between cells" } else { "" };
        found.notes.push(format!(
            "read lines {first} to {last} as a {}×{} grid, with {}{spacing}",
            size.0,
            size.1,
            table.key.describe()
        ));
    }
    if let Some((width, line)) = widths
        .first_key_value()
        .filter(|_| widths.len() > 1 && matches!(table.style, Style::Spaced | Style::Delimited(_)))
    {
        found
            .notes
            .push(format!("line {line} has only {width} of {} cells; the rest are taken to be dead", size.0));
    }
    let is_empty = |row: &&Line| table.style.cells(row.1).all(|cell| cell.trim().is_empty());
    if let Some((line, _)) = table
        .rows
        .iter()
        .find(is_empty)
        .filter(|_| !commented && matches!(table.style, Style::Spaced | Style::Delimited(_)))
    {
        found.notes.push(format!("line {line} is empty, and is read as a row of dead cells"));
    }
    (found.cells, found.place) = (builder.finish(), Place::Loose(size.0, size.1));
    found.bare_grid = (!commented).then_some(size);
    let Some((stamp, line)) = stamp else { return Ok(found) };
    found.apply(stamp, line);
    Ok(found.checked_for_truncation())
}

fn array_groups<'a>(
    rows: &'a [(usize, String)],
    live: Option<&str>,
) -> Result<Vec<Vec<Line<'a>>>, ReadError> {
    let lines: Vec<Line> = rows.iter().map(|row| (row.0, row.1.as_str())).collect();
    groups(&lines, &kinds(&lines, live), live)
}

/// The first number after a word for a generation, or else the last before it.
fn generation_in(line: &str) -> Option<u64> {
    let line = line.to_lowercase();
    let at = ["gen", "step", "iteration", "tick", "round"].iter().find_map(|word| line.find(word))?;
    let numbers = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect::<Vec<u64>>()
    };
    numbers(&line[at..]).first().or(numbers(&line[..at]).last()).copied()
}

pub(super) fn all_rows(held: &Held, live: Option<&str>) -> Result<Vec<Row>, ReadError> {
    let lines = cleaned(held);
    let array = literal::rows(lines.iter().copied());
    let mut rows = match &array {
        Some(rows) => array_groups(rows, live)?,
        None => groups(&lines, &kinds(&lines, live), live)?,
    }
    .concat();
    let is_number = |row: &str| row.trim().len() < 3 && row.trim().parse::<u8>().is_ok();
    let widest = rows.iter().map(|row| row.1.trim().len()).max().unwrap_or(0);
    rows.retain(|row| {
        !(row.1.trim().is_empty() || widest > 5 && (is_number(row.1) || size_in(row.1).is_some()))
    });
    let table = Table::new(rows, live)?;
    let previous = [0].into_iter().chain(table.rows.iter().map(|row| row.0));
    let row = |(&(line, text), previous): (&Line<'_>, usize)| {
        let states = table.style.cells(text).skip(table.skipped).map(|cell| table.key.state(cell)).collect();
        let between = &lines[lines.partition_point(|other| other.0 <= previous.min(line - 1))
            ..lines.partition_point(|other| other.0 < line)];
        Row {
            line,
            states,
            follows_gap: line > previous + 1,
            heading: between.iter().rev().find_map(|line| generation_in(line.1)),
        }
    };
    Ok(table.rows.iter().zip(previous).map(row).collect())
}
