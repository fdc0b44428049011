//! Telling rows from the text around them.
//!
//! Each line is a comment, a row, a blank or prose. A line that is nearly a row is an error and never
//! prose, so that a slip of the finger cannot cut a grid in two.

use super::Line;
use super::style::{Style, is_frame_edge, is_ruling, unframed};
use super::symbols::meaning;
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
}

/// The part of the cells that are known symbols, blanks aside.
pub(super) fn likeness<'a>(cells: impl Iterator<Item = &'a str>, live: Option<&str>) -> f64 {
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

pub(super) fn kinds(lines: &[Line], live: Option<&str>) -> Vec<Kind> {
    lines.iter().map(|line| kind(line.1, live)).collect()
}

/// The lines without markup, frames and rulings.
pub(super) fn cleaned(held: &Held) -> Vec<Line<'_>> {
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
pub(super) fn groups<'a>(
    lines: &[Line<'a>],
    kinds: &[Kind],
    live: Option<&str>,
) -> Result<Vec<Vec<Line<'a>>>, ReadError> {
    let mut groups = vec![Vec::new()];
    for (at, &(number, line)) in lines.iter().enumerate() {
        let beside = [at.wrapping_sub(1), at + 1].into_iter().find(|&at| kinds.get(at) == Some(&Kind::Row));
        // A row with a word in it, such as NaN, is told from a title by having the shape of the row beside it.
        let style = beside.map(|at| (Style::of_line(lines[at].1), lines[at].1)).filter(|(style, row)| {
            style.cells(row).count() == style.cells(line).count()
                && likeness(style.cells(line), live) >= NEARLY
        });
        let is_faulty = match kinds[at] {
            Kind::NearlyRow => beside.is_some(),
            Kind::Prose => style.is_some(),
            Kind::Comment => line.starts_with('#') && matches!(style, Some((Style::Delimited(_), _))),
            Kind::Row | Kind::Blank => false,
        };
        if is_faulty && size_in(line).is_none() {
            let style = style.map_or_else(|| Style::of_line(line), |(style, _)| style);
            let odd =
                style.cells(line).find(|&cell| meaning(cell).is_none() && Some(cell) != live).unwrap_or(line);
            let shown: String = odd.chars().take(20).collect();
            let cause = format!(
                "{shown:?} is not a symbol for a cell; a grid is drawn with a pair such as . and O, or 0 and 1"
            );
            return Err(ReadError::at(number, line.as_bytes(), line.find(odd).unwrap_or(0), cause));
        }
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
            Kind::NearlyRow | Kind::Prose => groups.push(Vec::new()),
        }
    }
    groups.retain(|group| group.iter().any(|line| !line.1.trim().is_empty()));
    Ok(groups)
}

/// The numbers of a line such as `19`, `3 4` or `19x19`.
pub(super) fn size_in(line: &str) -> Option<Vec<usize>> {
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

/// Cuts a group into grids. In plaintext a blank line is a dead row. Where rows are written out in full,
/// blank lines that divide them evenly separate grids, or are double spacing.
pub(super) fn grids<'a>(
    mut group: Vec<Line<'a>>,
    commented: bool,
    notes: &mut Vec<String>,
) -> Vec<Vec<Line<'a>>> {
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
        let rows = group[first + 1..].iter().position(|line| !blank(line)).unwrap_or(0);
        group.drain(..first + 1 + rows);
    } else if !commented && !group[0].1.contains('\t') {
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
