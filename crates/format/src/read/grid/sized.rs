//! A drawn grid under the numbers that state its size.
//!
//! `10` may be a size or a row of two cells, and `4 8` has its rows first or last. So each place at which
//! the preamble could end is tried with each size that its numbers could make. A size that the rows fill
//! exactly wins, and what follows them is a trailer. Failing that, the lines that cannot be rows are the
//! preamble, and the grid must lie within the size that they state.

use std::collections::BTreeSet;

use super::drawing::Drawing;
use super::finding::{Kind, Marked, check_rows};
use super::stated::{MAX_NUMBERS, Size, Stated, statement};
use super::style::Style;
use super::symbols::{Meaning, meaning};
use super::table::Table;
use super::{Context, Line};
use crate::read::ReadError;

/// Lines such as `#####` that may come before the numbers.
const MAX_BANNERS: usize = 12;

fn has_digits(row: &str) -> bool {
    row.contains(|c: char| c.is_ascii_digit())
}

fn is_as_wide(line: &str, row: &str) -> bool {
    let style = Style::of_line(row);
    style.cells(line.trim()).count() == style.cells(row.trim()).count()
}

/// Whether a line states numbers that cannot be cells in the grid that `row` belongs to.
pub(super) fn is_foreign(line: Line, row: &str, context: &Context) -> bool {
    if !statement(line).is_some_and(|numbers| numbers.iter().any(|number| number.value > 1)) {
        return false;
    }
    // A row of one cell has no style of its own.
    let style = Style::of_line(if row.trim().len() > 1 { row } else { line.1 });
    if style.cells(row).any(|cell| meaning(cell) == Some(Meaning::Live)) {
        return true;
    }
    let are_states = style.cells(line.1.trim()).all(|cell| match meaning(cell) {
        Some(Meaning::Number(state)) => context.has_state(state.into()),
        Some(Meaning::Blank) => style != Style::Packed,
        Some(_) => true,
        None => false,
    });
    let signs_of_a_row = [is_as_wide(line.1, row), are_states, has_digits(row)];
    signs_of_a_row.into_iter().filter(|&sign| sign).count() < 2
}

/// Where the rows at the start of `lines` end: at prose, or at numbers that are not cells.
pub(super) fn end_of_rows<'a>(lines: &[Marked<'a>], context: &Context) -> usize {
    let (mut previous, mut rows) = (None, 0);
    let ends = |line: &Marked<'a>| match line.kind {
        Kind::Prose | Kind::NearlyRow => true,
        Kind::Row => {
            rows += 1;
            // One line of digits does not yet show what a row looks like.
            let row = previous.replace(line.text).filter(|row| rows > 2 || !has_digits(row));
            row.is_some_and(|row| is_foreign(line.line(), row, context))
        }
        Kind::Blank | Kind::Comment | Kind::Dashes => false,
    };
    lines.iter().position(ends).unwrap_or(lines.len())
}

/// One place at which the preamble could end.
struct Split {
    stated: Stated,
    /// The index of its last line of numbers.
    last: usize,
    /// The index of the first line after that and after any title or comment.
    body: usize,
}

/// The longest preamble comes first.
fn splits(lines: &[Marked]) -> Vec<Split> {
    let is_banner = |line: &Marked| {
        let text = line.text.trim();
        ['#', '*', '-', ',', ';'].into_iter().any(|mark| text.chars().all(|c| c == mark))
    };
    let (mut splits, mut stated, mut banners) = (Vec::<Split>::new(), Stated::default(), 0);
    for (at, line) in lines.iter().enumerate() {
        match statement(line.line()).filter(|_| line.kind != Kind::Comment) {
            Some(numbers) if stated.0.len() + numbers.len() > MAX_NUMBERS => break,
            Some(numbers) if numbers.len() > 1 && numbers[0].value == 0 => break,
            Some(numbers) => {
                stated.0.extend(numbers);
                splits.push(Split { stated: stated.clone(), last: at, body: at + 1 });
            }
            None => match (line.kind, splits.last_mut()) {
                (Kind::Row | Kind::Dashes, None) if is_banner(line) && banners < MAX_BANNERS => banners += 1,
                (Kind::Row | Kind::Dashes, _) => break,
                (Kind::Blank, _) | (_, None) => {}
                (_, Some(split)) => split.body = at + 1,
            },
        }
    }
    splits.retain(|split| split.stated.0.iter().any(|number| number.value > 1));
    splits.reverse();
    splits
}

/// The grid at the start of `lines` if its size is stated, and how many lines it takes up.
pub(super) fn find<'a>(
    lines: &[Marked<'a>],
    context: &Context,
) -> Option<(Result<Drawing<'a>, ReadError>, usize)> {
    let splits = splits(lines);
    if let Some((drawing, end)) = splits.iter().find_map(|split| filled(lines, split, context)) {
        return Some((Ok(drawing), end));
    }
    splits.iter().find_map(|split| {
        let end = split.body + end_of_rows(&lines[split.body..], context);
        let rows = rows_of(&lines[split.body..end]);
        let first = rows.iter().find(|row| !row.1.trim().is_empty())?.1;
        let last = &lines[split.last];
        // Rows of digits may be ragged, but only where zeros are left off their ends.
        let ends_in_zero = rows.iter().chain([&last.line()]).any(|row| row.1.trim_end().ends_with('0'));
        let is_preamble = last.kind != Kind::Row
            || is_foreign(last.line(), first, context)
            || !is_as_wide(last.text, first) && ends_in_zero;
        if !is_preamble || split.stated.sizes(true).is_empty() {
            return None;
        }
        let around = &lines[split.last + 1..lines.len().min(end + 1)];
        let drawing = check_rows(around, context).and_then(|()| within(rows, &split.stated, context));
        Some((drawing, end))
    })
}

/// The rows and blank lines, less the empty lines at the end.
fn rows_of<'a>(lines: &[Marked<'a>]) -> Vec<Line<'a>> {
    let mut rows: Vec<Line> =
        lines.iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Blank)).map(Marked::line).collect();
    while rows.pop_if(|row| row.1.is_empty()).is_some() {}
    rows
}

/// The rows that fill one of the stated sizes exactly, and the index of the line after them.
fn filled<'a>(lines: &[Marked<'a>], split: &Split, context: &Context) -> Option<(Drawing<'a>, usize)> {
    let body = (split.body..).zip(&lines[split.body..]);
    let body = body.filter(|(_, line)| !matches!(line.kind, Kind::Blank | Kind::Comment));
    let body = body.take_while(|(_, line)| matches!(line.kind, Kind::Row | Kind::Dashes));
    let first = body.clone().next()?.1.text;
    let last = &lines[split.last];
    let is_state = |cell: &str| cell.parse().is_ok_and(|number| context.has_state(number));
    let is_a_row = match Style::of_line(first) {
        Style::Packed => Style::Packed.cells(last.text.trim()).all(is_state),
        // The first may be the row's number, but the two sides of a size are not states.
        style => style.cells(last.text.trim()).take(2).any(is_state),
    };
    if has_digits(first) && is_as_wide(last.text, first) && is_a_row {
        return None;
    }
    split.stated.sizes(true).into_iter().find_map(|size| {
        // No row is shorter than its cells, which spares reading far for a size that cannot be.
        let mut rest = body.clone().take_while(|_| first.len() as u64 + 1 >= size.width);
        let rows: Vec<_> = rest.by_ref().take(size.height as usize).collect();
        let &(end, final_row) = rows.last().filter(|_| rows.len() as u64 == size.height)?;
        let spacing = rows.iter().rev().nth(1).map_or(1, |before| final_row.number - before.1.number);
        let next = rest.next().map(|next| next.1).filter(|next| {
            let is_numbers = statement(next.line()).is_some() && !is_as_wide(next.text, first);
            next.number <= final_row.number + spacing && !is_numbers
        });
        // A row that adds a third symbol belongs to the trailer.
        let goes_on = next.is_some_and(|next| {
            let own = symbols_of(rows.iter().map(|row| row.1));
            let with_next = symbols_of(rows.iter().map(|row| row.1).chain([next]));
            with_next.len() <= own.len().max(2) || size.is_one_number()
        });
        let table = Table::new(rows.iter().map(|row| row.1.line()).collect(), context.live).ok()?;
        let is_filled = table.rows.len() == rows.len()
            && table.draws_dead()
            && table.rows.iter().all(|row| table.widths(row.1).contains(&size.width));
        // One number fits too easily to excuse a faulty row next to the grid.
        let around = &lines[split.last + 1..lines.len().min(end + 2)];
        let is_sound = !size.is_one_number() || check_rows(around, context).is_ok();
        let mut notes = split.stated.notes(Some(&size), None);
        notes.extend(
            next.map(|next| format!("line {} lies beyond the stated size, and is left out", next.number)),
        );
        (is_filled && is_sound && !goes_on)
            .then(|| (Drawing::sized(table, (size.width, size.height), notes), end + 1))
    })
}

fn symbols_of<'a>(rows: impl Iterator<Item = &'a Marked<'a>>) -> BTreeSet<&'a str> {
    rows.flat_map(|row| Style::of_line(row.text).cells(row.text))
        .filter(|cell| !cell.trim().is_empty())
        .collect()
}

fn is_blank(row: &Line) -> bool {
    row.1.trim().is_empty()
}

/// How large some rows are. Blanks around them may be cells or spacing, so each side has some play.
struct Extent {
    width: u64,
    /// The width with the blanks at the ends of the rows.
    padded_width: u64,
    /// The height with the blank rows above, but not those below.
    height: u64,
    blanks_above: u64,
    /// Those of the blank rows above that do not even have spaces.
    empty_above: u64,
    blanks_below: u64,
    is_ragged: bool,
}

impl Extent {
    fn of(table: &Table, blanks_below: u64) -> Self {
        let widths = || table.rows.iter().filter(|row| !is_blank(row)).map(|row| table.widths(row.1));
        let width = widths().map(|widths| *widths.start()).max().unwrap_or(0);
        let above = || table.rows.iter().take_while(|row| row.1.trim_matches(' ').is_empty());
        Self {
            width,
            padded_width: widths().map(|widths| *widths.end()).max().unwrap_or(0),
            height: table.rows.len() as u64,
            blanks_above: above().count() as u64,
            empty_above: above().take_while(|row| row.1.is_empty()).count() as u64,
            blanks_below,
            is_ragged: widths().any(|widths| *widths.end() < width),
        }
    }

    fn fits(&self, size: &Size) -> bool {
        self.width <= size.width && self.height - self.blanks_above <= size.height
    }

    /// How many of the two sides are as stated.
    fn agreement(&self, size: &Size) -> u8 {
        let heights = self.height - self.empty_above..=self.height + self.blanks_below;
        u8::from([self.width, self.padded_width].contains(&size.width))
            + u8::from(heights.contains(&size.height))
    }

    /// How many of the blank rows above must be spacing, for the rest to have this height.
    fn spacing(&self, height: u64) -> u64 {
        let of_all_lines = (self.height + self.blanks_below).saturating_sub(height).min(self.empty_above);
        of_all_lines.max(self.height.saturating_sub(height)).min(self.blanks_above)
    }
}

/// The table of some rows, where the stated numbers settle what its spaces are.
fn table_of<'a>(mut rows: Vec<Line<'a>>, stated: &Stated, context: &Context) -> Result<Table<'a>, ReadError> {
    let mut table = Table::new(rows.clone(), context.live)?;
    // A line of tabs is a row of empty fields.
    let blanks_above = rows.iter().take_while(|row| row.1.trim_matches(' ').is_empty()).count();
    if blanks_above > 0 && table.draws_dead() {
        return Table::new(rows.split_off(blanks_above), context.live);
    }
    // `X X` is two cells with a space between, unless the stated width makes it three.
    let longest = rows.iter().map(|row| row.1.chars().count() as u64).max();
    let is_packed = stated.sizes(true).first().is_some_and(|size| Some(size.width) == longest);
    if is_packed && table.style == Style::Alternate && table.frame.is_none() {
        (table.rows, table.style) = (rows, Style::Packed);
    }
    Ok(table)
}

/// Rows on a board of the stated size, which they need not fill.
pub(super) fn within<'a>(
    mut rows: Vec<Line<'a>>,
    stated: &Stated,
    context: &Context,
) -> Result<Drawing<'a>, ReadError> {
    let blanks_below = std::iter::from_fn(|| rows.pop_if(|row| is_blank(row))).count() as u64;
    let mut table = table_of(rows, stated, context)?;
    let sizes = stated.sizes(true);
    let Some(likeliest) = sizes.first() else { return Ok(Drawing::new(table, Vec::new())) };
    let (extent, draws_dead) = (Extent::of(&table, blanks_below), table.draws_dead());
    let Extent { width, padded_width, height, .. } = extent;
    let is_rectangle = draws_dead && !extent.is_ragged;

    let exact = sizes.iter().find(|size| extent.agreement(size) == 2);
    let either_way = sizes
        .iter()
        .rev()
        .filter(|size| size.from == likeliest.from || size.from == [likeliest.from[1], likeliest.from[0]]);
    let closest = either_way.max_by_key(|size| (extent.fits(size), extent.agreement(size)));
    let size = exact.or(closest).unwrap_or(likeliest);
    if exact.is_none() {
        let has_as_many_cells =
            |size: &&Size| u128::from(width * height) == size.cells() && !extent.fits(size);
        if let Some(size) =
            sizes.iter().find(has_as_many_cells).filter(|_| draws_dead && width.min(height) == 1)
        {
            return run_on(table, stated, size);
        }
        let counts_frame = |size: &Size| (size.width, size.height) == (padded_width + 2, height + 2);
        if table.frame.is_some() && sizes.iter().any(counts_frame) {
            return Ok(Drawing::sized(table, (padded_width, height), Vec::new()));
        }
        // One number that is not the side is some setting of the program.
        if size.is_one_number() && (is_rectangle || !extent.fits(size)) {
            return Ok(Drawing::new(table, stated.notes(None, None)));
        }
    }

    let mismatch =
        format!("{} a board {size}, but the grid is {width} wide and {height} high", stated.gives(size));
    let refuse =
        |advice: &str| Err(ReadError::on_line(stated.line_of(size), format!("{mismatch}; {advice}")));
    if is_rectangle && width == size.width && height + blanks_below < size.height {
        return refuse("the file may be truncated");
    }
    table.rows.drain(..extent.spacing(size.height) as usize);
    if table.reach(context.live)?.is_some_and(|(across, down)| across > size.width || down > size.height) {
        return refuse("correct the size, or remove it");
    }
    let mut notes = stated.notes(Some(size), None);
    if !extent.fits(size) {
        notes.push(format!("{mismatch}; what lies beyond is dead, and is left out"));
    } else if draws_dead && (extent.is_ragged || exact.is_none()) {
        notes.push("the rows do not fill the board; the rest is taken to be dead".to_owned());
    }
    Ok(Drawing::sized(table, (size.width, size.height), notes))
}

/// All the cells on one line, or one to a line, so that only the size says where the rows end.
fn run_on<'a>(table: Table<'a>, stated: &Stated, size: &Size) -> Result<Drawing<'a>, ReadError> {
    if size.width != size.height && !size.is_labelled {
        let cause = format!(
            "the cells are not set out in rows, so it is not clear which number is the width; \
             write \"{} rows {} columns\", or the other way round",
            size.height, size.width
        );
        return Err(ReadError::on_line(stated.line_of(size), cause));
    }
    let drawing = Drawing::sized(table, (size.width, size.height), stated.notes(Some(size), None));
    Ok(Drawing { runs_on: true, ..drawing })
}
