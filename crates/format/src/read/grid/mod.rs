//! Plaintext, and the grids that people type, print or export.
//!
//! Each line is a comment, a row, a blank or prose. A line that is nearly a row is an error and never
//! prose, so that a slip of the finger cannot cut a grid in two. Rows that only blanks separate form a
//! grid, whose style and symbols are then worked out from all of its rows together.

mod literal;
mod style;
mod symbols;

use std::collections::BTreeMap;

use lifeworks_pattern::Builder;

use self::style::{Style, is_frame_edge, is_ruling, unframed};
use self::symbols::{Key, Meaning, meaning};
use super::found::{Found, Place, choose};
use super::lines::Held;
use super::{Options, ReadError, markup};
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Comment,
    Blank,
    Row,
    NearlyRow,
    Prose,
}

/// The part of the cells that are known symbols, blanks aside.
fn likeness<'a>(cells: impl Iterator<Item = &'a str>, live: Option<&str>) -> f64 {
    let (known, all) = cells.filter(|cell| !cell.trim().is_empty()).fold((0, 0), |(known, all), cell| {
        (known + u64::from(meaning(cell).is_some() || Some(cell) == live), all + 1)
    });
    if all == 0 { 1.0 } else { known as f64 / all as f64 }
}

fn kind(line: &str, live: Option<&str>) -> Kind {
    let trimmed = line.trim();
    let like_a_row = likeness(Style::of_line(line).cells(line), live);
    match trimmed.as_bytes() {
        [] => Kind::Blank,
        [b'!', ..] | [b'/', b'/', ..] => Kind::Comment,
        [b'#', b'C' | b'D' | b'N' | b'O' | b'c', b' ', ..] => Kind::Comment,
        _ if like_a_row == 1.0 => Kind::Row,
        _ if like_a_row >= 0.6
            && !trimmed
                .as_bytes()
                .windows(3)
                .any(|word| word.iter().all(u8::is_ascii_alphabetic) && word[0] != word[1]) =>
        {
            Kind::NearlyRow
        }
        [b'#', ..] => Kind::Comment,
        _ => Kind::Prose,
    }
}

/// The lines without markup, frames and rulings.
fn cleaned(held: &Held) -> Vec<Line<'_>> {
    let bare = held.lines().map(|(number, line)| (number, markup::bare(line)));
    let framed = bare.clone().any(|line| unframed(line.1) != line.1);
    // Dashes under a title are a row only where dashes stand for dead cells.
    let only_dashes = |line: &str| line.trim().len() > 2 && line.trim().bytes().all(|c| c == b'-');
    let dashes_are_cells = bare.clone().any(|line| {
        line.1.contains('-')
            && !only_dashes(line.1)
            && !is_frame_edge(line.1)
            && kind(unframed(line.1), None) == Kind::Row
    });
    let ruling = |line: &str| {
        is_ruling(line) || framed && is_frame_edge(line) || only_dashes(line) && !dashes_are_cells
    };
    bare.filter(|line| !ruling(line.1)).map(|(number, line)| (number, unframed(line))).collect()
}

/// Splits lines into groups of rows and blanks, at prose. Comments are left out.
fn groups<'a>(lines: &[Line<'a>], live: Option<&str>) -> Result<Vec<Vec<Line<'a>>>, ReadError> {
    let kinds: Vec<Kind> = lines.iter().map(|line| kind(line.1, live)).collect();
    let mut groups = vec![Vec::new()];
    for (at, &(number, line)) in lines.iter().enumerate() {
        let beside_row = |at: Option<usize>| at.and_then(|at| kinds.get(at)) == Some(&Kind::Row);
        let (after_row, before_row) = (beside_row(at.checked_sub(1)), beside_row(Some(at + 1)));
        match kinds[at] {
            Kind::Comment
                if groups
                    .last()
                    .is_some_and(|group| group.iter().all(|line: &Line| line.1.trim().is_empty())) =>
            {
                groups.last_mut().into_iter().for_each(Vec::clear);
            }
            Kind::Comment => {}
            Kind::Row | Kind::Blank => {
                groups.last_mut().into_iter().for_each(|group| group.push((number, line)))
            }
            Kind::NearlyRow if (after_row || before_row) && size_in(line).is_none() => {
                let odd = Style::of_line(line)
                    .cells(line)
                    .find(|&cell| meaning(cell).is_none() && Some(cell) != live)
                    .unwrap_or(line);
                let shown: String = odd.chars().take(20).collect();
                let cause = format!(
                    "{shown:?} is not a symbol for a cell; a grid is drawn with a pair such as . and O, or 0 and 1"
                );
                return Err(ReadError::at(number, line.as_bytes(), line.find(odd).unwrap_or(0), cause));
            }
            Kind::NearlyRow | Kind::Prose => groups.push(Vec::new()),
        }
    }
    groups.retain(|group| group.iter().any(|line| !line.1.trim().is_empty()));
    Ok(groups)
}

/// The numbers of a line such as `19`, `3 4` or `19x19`.
fn size_in(line: &str) -> Option<Vec<usize>> {
    let words =
        line.split(|c: char| c.is_whitespace() || ",;xX×".contains(c)).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words
        .take(3)
        .map(|word| word.parse().ok().filter(|_| word.len() < 6 && !word.starts_with('0')))
        .collect::<Option<_>>()?;
    (matches!(numbers.len(), 1 | 2) && !line.chars().all(|c| !c.is_ascii_digit() || c < '2')
        || numbers.len() == 2 && numbers.iter().all(|&n| n > 1))
    .then_some(numbers)
}

/// Rows in one style, with the meaning of their symbols.
struct Table<'a> {
    rows: Vec<Line<'a>>,
    style: Style,
    /// Cells at the start of each row that are indentation or its number.
    skipped: usize,
    key: Key<'a>,
}

impl<'a> Table<'a> {
    fn new(mut rows: Vec<Line<'a>>, live: Option<&str>) -> Result<Self, ReadError> {
        let style = Style::of_rows(rows.iter().map(|row| row.1));
        let filled = || rows.iter().map(|row| row.1).filter(|row| !row.trim().is_empty());
        let counts_up = |cells: Vec<&str>| {
            let numbers: Option<Vec<usize>> = cells.iter().map(|cell| cell.parse().ok()).collect();
            numbers.is_some_and(|numbers| {
                numbers.len() > 2 && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
            })
        };
        let numbered = style != Style::Packed;
        let column_numbers = numbered
            && filled()
                .next()
                .is_some_and(|row| counts_up(style.cells(row).filter(|cell| !cell.is_empty()).collect()));
        let row_numbers = numbered
            && counts_up(
                filled().skip(column_numbers.into()).filter_map(|row| style.cells(row).next()).collect(),
            );
        let is_two_state = |row: &str| {
            style
                .cells(row)
                .skip(row_numbers.into())
                .all(|cell| !matches!(meaning(cell), Some(Meaning::Number(2..))))
        };
        let labelled =
            (column_numbers || row_numbers) && filled().skip(column_numbers.into()).all(is_two_state);
        let mut skipped = usize::from(labelled && row_numbers);
        if labelled && column_numbers {
            rows.drain(..=rows.iter().position(|row| !row.1.trim().is_empty()).unwrap_or(0));
        }
        if matches!(style, Style::Packed | Style::Alternate) {
            let indent = |row: &Line| row.1.chars().take_while(|c| c.is_whitespace()).count();
            let has_dead_symbol = rows.iter().any(|row| {
                style
                    .cells(row.1)
                    .any(|cell| matches!(meaning(cell), Some(Meaning::Dead | Meaning::Number(0))))
            });
            let least = rows.iter().filter(|row| !row.1.trim().is_empty()).map(indent).min().unwrap_or(0);
            for row in &mut rows {
                let cut = if has_dead_symbol {
                    indent(row)
                } else if style == Style::Alternate {
                    least % 2
                } else {
                    0
                };
                row.1 = row.1.char_indices().nth(cut).map_or("", |(at, _)| &row.1[at..]);
                if let Some(at) = row.1.trim_end().find(char::is_whitespace).filter(|_| has_dead_symbol) {
                    return Err(ReadError::at(
                        row.0,
                        row.1.as_bytes(),
                        at,
                        "this row has a space between its cells, and others have none",
                    ));
                }
            }
            skipped = 0;
        }
        let mut seen = BTreeMap::new();
        for &(number, row) in &rows {
            style
                .cells(row)
                .skip(skipped)
                .filter(|cell| !cell.trim().is_empty())
                .for_each(|cell| _ = seen.entry(cell).or_insert(number));
        }
        Ok(Self { key: Key::new(&seen, live)?, rows, style, skipped })
    }

    fn states(&self, row: &'a str) -> impl Iterator<Item = u8> {
        self.style.cells(row).skip(self.skipped).map(|cell| self.key.state(cell))
    }
}

/// Cuts a group into grids. In plaintext a blank line is a dead row. Where rows are written out in full,
/// blank lines that divide them evenly separate grids, or are double spacing.
fn grids<'a>(mut group: Vec<Line<'a>>, commented: bool, notes: &mut Vec<String>) -> Vec<Vec<Line<'a>>> {
    let blank = |line: &Line| line.1.trim().is_empty();
    while group.pop_if(|line| blank(line)).is_some() {}
    let first = group.iter().position(|line| !blank(line)).unwrap_or(0);
    let next = group[first + 1..].iter().find(|line| !blank(line));
    let width = |line: &Line| Style::of_line(line.1).cells(line.1).count();
    if next.is_some_and(|next| {
        size_in(group[first].1).is_some()
            && (width(next) != width(&group[first]) || size_in(next.1).is_none())
    }) {
        notes.push(format!("line {} is taken for the grid's size, not for a row", group[first].0));
        return grids(group.split_off(first + 1), false, notes);
    }
    if !commented && !group[0].1.contains('\t') {
        group.drain(..first);
    }
    let style = Style::of_rows(group.iter().map(|line| line.1));
    let blocks: Vec<&[Line]> =
        group.split(|line| line.1.trim_matches(' ').is_empty()).filter(|block| !block.is_empty()).collect();
    let same_size = blocks.iter().all(|block| block.len() == blocks[0].len())
        && blocks.concat().iter().all(|line| width(line) == width(&blocks[0][0]));
    let has_dead_symbol = group.iter().any(|line| line.1.contains(['.', '-', '_', '0']));
    if commented || blocks.len() == 1 || !same_size || style == Style::Packed && !has_dead_symbol {
        return vec![group];
    }
    match (blocks[0].len(), style) {
        (1, _) if blocks.len() > 2 => {
            notes.push("the blank line between each two rows is taken for spacing".to_owned());
            vec![blocks.concat()]
        }
        (1, _) => vec![group],
        (_, Style::Packed) => {
            notes.push("blank lines are read as rows of dead cells".to_owned());
            vec![group]
        }
        _ => blocks.into_iter().map(<[Line]>::to_vec).collect(),
    }
}

pub(super) fn read(held: &Held, options: &Options) -> Result<Found, ReadError> {
    let (lines, mut found, mut stamp) = (cleaned(held), Found::default(), None);
    let comments: Vec<Line> =
        lines.iter().copied().filter(|line| kind(line.1, options.live) == Kind::Comment).collect();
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
    let array = literal::rows(
        lines.iter().copied().filter(|line| !commented && kind(line.1, options.live) != Kind::Comment),
    );
    let array: Option<Vec<Line>> =
        array.as_ref().map(|rows| rows.iter().map(|row| (row.0, row.1.as_str())).collect());
    let groups = groups(array.as_ref().unwrap_or(&lines), options.live)?;
    let mut grids: Vec<_> =
        groups.into_iter().flat_map(|group| grids(group, commented, &mut found.notes)).collect();
    // A lone number or symbol amid prose is a size, a page number or a smiley.
    let substantial = |grid: &Vec<Line>| {
        grid.len() > 1 || grid.iter().any(|line| size_in(line.1).is_none() && line.1.trim().len() > 2)
    };
    let prose = lines
        .iter()
        .filter(|line| matches!(kind(line.1, options.live), Kind::Prose | Kind::NearlyRow))
        .count();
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
    (found.cells, found.place) = (builder.finish(), Place::Loose(size.0, size.1));
    found.bare_grid = (!commented).then_some(size);
    stamp.into_iter().for_each(|(stamp, line)| found.apply(stamp, line));
    Ok(found)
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
    let array: Option<Vec<Line>> =
        array.as_ref().map(|rows| rows.iter().map(|row| (row.0, row.1.as_str())).collect());
    let mut rows = groups(array.as_ref().unwrap_or(&lines), live)?.concat();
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
