//! Telling rows from the text around them.
//!
//! Each line is a comment, a row, a blank or prose. A line that is nearly a row is an error and never
//! prose, so that a slip of the finger cannot cut a grid in two.

use std::collections::BTreeSet;

use super::stated::statement;
use super::style::{Style, is_frame_edge, is_ruling, unframed};
use super::symbols::{looks_alive, meaning};
use super::table::padded_width;
use super::{Context, Line};
use crate::read::lines::Held;
use crate::read::{ReadError, markup};

/// The part of a line's cells that must be known symbols for it to be a faulty row.
const NEARLY: f64 = 0.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Comment,
    Blank,
    Row,
    NearlyRow,
    Prose,
    /// The line under a title, unless a stated size needs it for a row.
    Dashes,
}

/// A line, with what it looks like.
#[derive(Clone, Copy)]
pub(super) struct Marked<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

impl<'a> Marked<'a> {
    pub(super) fn line(&self) -> Line<'a> {
        (self.number, self.text)
    }

    pub(super) fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Prose | Kind::NearlyRow)
    }
}

/// The part of the cells that are known symbols, blanks aside.
pub(super) fn likeness<'a>(cells: impl Iterator<Item = &'a str>, symbols: &[&str]) -> f64 {
    let (known, all) = cells.filter(|cell| !cell.trim().is_empty()).fold((0, 0), |(known, all), cell| {
        (known + u64::from(meaning(cell).is_some() || symbols.contains(&cell)), all + 1)
    });
    if all == 0 { 1.0 } else { known as f64 / all as f64 }
}

fn kind(line: &str, symbols: &[&str]) -> Kind {
    let trimmed = line.trim();
    let like_a_row = likeness(Style::of_line(line).cells(line), symbols);
    match trimmed.as_bytes() {
        [] => Kind::Blank,
        [b'!', ..] | [b'/', b'/', ..] => Kind::Comment,
        [b'#', .., b'#'] if like_a_row == 1.0 => Kind::Row,
        [b'#', b'C' | b'D' | b'N' | b'O' | b'c', b' ', ..] => Kind::Comment,
        _ if like_a_row == 1.0 => Kind::Row,
        _ if like_a_row >= NEARLY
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
pub(super) fn unmarked_lines(held: &Held) -> Vec<Line<'_>> {
    let bare = held.lines().map(|(number, line)| (number, markup::bare(line)));
    let framed = bare.clone().any(|line| unframed(line.1) != line.1);
    let ruling = |line: &str| is_ruling(line) || framed && is_frame_edge(line);
    bare.filter(|line| !ruling(line.1)).map(|(number, line)| (number, unframed(line))).collect()
}

pub(super) fn marked<'a>(lines: &[Line<'a>], context: &Context) -> Vec<Marked<'a>> {
    let mark = |&(number, text): &Line<'a>| Marked { number, text, kind: kind(text, &context.symbols) };
    let mut lines: Vec<Marked> = lines.iter().map(mark).collect();
    let only_dashes =
        |line: &Marked| line.text.trim().len() > 2 && line.text.trim().bytes().all(|c| c == b'-');
    let rows = || lines.iter().filter(|line| line.kind == Kind::Row && !only_dashes(line));
    // Dashes are a row only where dashes stand for dead cells, or where nothing else does.
    let dashes_are_cells = rows().any(|row| row.text.contains('-') && !is_frame_edge(row.text))
        || lines.iter().find(|line| only_dashes(line)).is_some_and(|dashes| {
            let is_all_alive = |row: &Marked| {
                let mut cells = Style::Packed.cells(row.text);
                row.text.trim_end().len() == dashes.text.trim_end().len()
                    && cells.all(|cell| looks_alive(cell) == Some(true))
            };
            let drawn = || rows().filter(|row| statement(row.line()).is_none());
            drawn().next().is_some() && drawn().all(is_all_alive)
        });
    if !dashes_are_cells {
        lines.iter_mut().filter(|line| only_dashes(line)).for_each(|line| line.kind = Kind::Dashes);
    }
    lines
}

/// The two symbols of a rectangle that makes up most of the text, whether or not they are usual ones.
pub(super) fn own_symbols<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    let lines: Vec<&str> = lines.iter().map(|line| line.1.trim()).filter(|line| !line.is_empty()).collect();
    let cells = |line: &'a str| Style::of_line(line).cells(line);
    // A rectangle of more than half the lines includes the middle one.
    let middle = lines.len() / 2;
    let width = lines.get(middle).map_or(0, |&line| cells(line).count());
    let is_as_wide = |line: &&&'a str| cells(line).count() == width;
    let above = lines[..middle].iter().rev().take_while(is_as_wide);
    let (mut symbols, mut height) = (BTreeSet::new(), 0);
    for line in above.chain(lines[middle..].iter().take_while(is_as_wide)) {
        symbols.extend(cells(line).filter(|cell| !cell.trim().is_empty()));
        height += 1;
        if symbols.len() > 2 {
            return Vec::new();
        }
    }
    let is_grid = width.min(height) >= 3 && 2 * height >= lines.len() && symbols.len() == 2;
    symbols.into_iter().filter(|_| is_grid).collect()
}

/// Refuses a line that lies beside a row and is one itself but for a slip.
pub(super) fn check_rows(lines: &[Marked], context: &Context) -> Result<(), ReadError> {
    let symbols = &context.symbols[..];
    let lines: Vec<&Marked> = lines.iter().filter(|line| line.kind != Kind::Dashes).collect();
    for (at, &&Marked { number, text: line, kind }) in lines.iter().enumerate() {
        if matches!(kind, Kind::Row | Kind::Blank) {
            continue;
        }
        let mut neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| lines.get(at));
        let beside = neighbours.find(|other| other.kind == Kind::Row).map(|row| row.text);
        // A row with a word in it, such as NaN, is told from a title by having the shape of the row beside it.
        let style = beside.map(|row| (Style::of_line(row), row)).filter(|(style, row)| {
            style.cells(row).count() == style.cells(line).count()
                && likeness(style.cells(line), symbols) >= NEARLY
        });
        let is_faulty = match kind {
            Kind::NearlyRow => beside.is_some(),
            Kind::Comment => line.starts_with('#') && matches!(style, Some((Style::Delimited(_), _))),
            _ => style.is_some(),
        };
        let is_size = || {
            statement((number, line)).is_some_and(|numbers| numbers.len() <= 2 || numbers[0].role.is_some())
        };
        if is_faulty && !is_size() {
            let style = style.map_or_else(|| Style::of_line(line), |(style, _)| style);
            let odd = style
                .cells(line)
                .find(|cell| meaning(cell).is_none() && !symbols.contains(cell))
                .unwrap_or(line);
            let shown: String = odd.chars().take(20).collect();
            let cause = format!(
                "{shown:?} is not a symbol for a cell; a grid is drawn with a pair such as . and O, or 0 and 1"
            );
            return Err(ReadError::at(number, line.as_bytes(), line.find(odd).unwrap_or(0), cause));
        }
    }
    Ok(())
}

/// Cuts a group into grids. In plaintext a blank line is a dead row. Where rows are written out in full,
/// blank lines that divide them evenly separate grids, or are double spacing.
pub(super) fn grids<'a>(
    mut group: Vec<Line<'a>>,
    commented: bool,
    notes: &mut Vec<String>,
) -> Vec<Vec<Line<'a>>> {
    let blank = |line: &Line| line.1.trim().is_empty();
    // Lines that spaces pad to one length are all rows, even those with nothing else on them.
    let filled = group
        .iter()
        .position(|line| !line.1.is_empty())
        .zip(group.iter().rposition(|line| !line.1.is_empty()));
    if let Some(rows) =
        filled.map(|(first, last)| &group[first..=last]).filter(|rows| padded_width(rows).is_some())
    {
        return vec![rows.to_vec()];
    }
    while group.pop_if(|line| blank(line)).is_some() {}
    let Some(first) = group.iter().position(|line| !blank(line)) else { return Vec::new() };
    if !commented && !group[0].1.contains('\t') {
        group.drain(..first);
    }
    let width = |line: &Line| Style::of_line(line.1).cells(line.1).count();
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
