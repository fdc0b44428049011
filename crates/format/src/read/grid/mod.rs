//! Plaintext, and the starts that people type, print or export.
//!
//! A start is a preamble, a body and a trailer. The preamble has a title, comments and some numbers
//! ([`stated`]). The body draws the cells ([`drawing`]) or lists them ([`list`]), on lines or in brackets
//! ([`literal`]). Few files say what their numbers mean, so each meaning is tried against the body, and
//! the one that agrees with it is taken. What agrees with none is refused.

mod drawing;
mod entry;
mod finding;
mod list;
mod literal;
mod record;
mod sized;
mod stated;
mod style;
mod symbols;
mod table;

use std::cell::OnceCell;

use self::drawing::Drawing;
use self::entry::Entry;
use self::finding::{Kind, Marked, check_rows, grids, marked, own_symbols, unmarked_lines};
use self::list::List;
use self::literal::{Array, Shape};
use self::record::Record;
use self::stated::statement;
pub use self::symbols::looks_alive;
use self::table::Table;
use super::found::{Found, choose};
use super::lines::Held;
use super::{Options, ReadError, life};
use crate::stamp::Stamp;

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

/// What holds for a whole file.
struct Context<'a> {
    options: &'a Options<'a>,
    live: Option<&'a str>,
    /// Symbols that are cells here, though not usually.
    symbols: Vec<&'a str>,
    /// Whether it has comments that start with `!`.
    is_plaintext: bool,
    is_stamped: bool,
    states: OnceCell<u16>,
}

impl<'a> Context<'a> {
    fn new(options: &'a Options<'a>, lines: &[Line<'a>]) -> Self {
        Self {
            options,
            live: options.live,
            symbols: own_symbols(lines).into_iter().chain(options.live).collect(),
            is_plaintext: lines.iter().any(|line| line.1.trim_start().starts_with('!')),
            is_stamped: false,
            states: OnceCell::new(),
        }
    }

    /// Whether a number could be a cell under the rule that was asked for.
    fn has_state(&self, number: u64) -> bool {
        let states = || Found::default().rule(self.options).map_or(2, |rule| rule.states());
        number < 2 || number < u64::from(*self.states.get_or_init(states))
    }
}

/// One pattern of a file.
enum Body<'a> {
    Drawn(Drawing<'a>),
    Listed(List),
    Record(Record<'a>),
}

/// Each pattern of a file, or what is wrong with it, which matters only if it is the one picked.
type Bodies<'a> = Vec<Result<Body<'a>, ReadError>>;

pub(super) fn read(held: &Held, options: &Options) -> Result<Found, ReadError> {
    let lines = unmarked_lines(held);
    let mut context = Context::new(options, &lines);
    let lines = marked(&lines, &context);
    let stamp = lines.iter().find(|line| line.kind == Kind::Comment).and_then(|line| {
        let stamp = Stamp::parse(line.text.trim_start().strip_prefix('!')?)?;
        Some(stamp.map(|stamp| (stamp, line.number)).map_err(|cause| ReadError::on_line(line.number, cause)))
    });
    let stamp = stamp.transpose()?;
    context.is_stamped = stamp.is_some();

    let content = lines.iter().filter(|line| line.kind != Kind::Comment).map(Marked::line);
    let arrays = literal::arrays(content.clone().filter(|_| !context.is_plaintext));
    let mut bodies: Bodies =
        content.filter_map(Record::find).map(|record| Ok(Body::Record(record))).collect();
    if bodies.is_empty() {
        bodies.extend(arrays.iter().map(|array| body_of(array, &context)));
    }
    if bodies.is_empty() {
        let lists = list::find(&lines, &context);
        let counted =
            lists.iter().all(Result::is_err).then(|| list::find_counted(&lines, &context)).flatten();
        bodies.extend(
            counted.map_or(lists, |list| vec![Ok(list)]).into_iter().map(|list| list.map(Body::Listed)),
        );
    }
    if bodies.is_empty() {
        bodies.extend(drawings(&lines, &context).into_iter().map(|drawing| drawing.map(Body::Drawn)));
    }
    if bodies.is_empty() && stamp.is_some() {
        bodies.push(Table::new(Vec::new(), None).map(|table| Body::Drawn(Drawing::new(table, Vec::new()))));
    }
    if bodies.is_empty() {
        return Err(ReadError::new(
            "no pattern was found: it is not RLE, macrocell, a grid of cells or any other known format",
        ));
    }

    let mut found = Found::default();
    let body = bodies.swap_remove(choose(bodies.len(), options, &mut found.notes)?)?;
    let is_listed = matches!(body, Body::Listed(_));
    let comments =
        lines.iter().filter(|line| line.kind == Kind::Comment || is_listed && list::is_comment(line));
    for line in comments.skip(stamp.is_some().into()) {
        let comment = line.text.trim();
        match (comment.strip_prefix('!'), comment.strip_prefix("//")) {
            (Some(text), _) => found.about.add_plaintext_line(text),
            (_, Some(text)) => found.about.add(text.trim_start()),
            // A list is Life 1.06 without its first line, and may name a rule in the same way.
            _ if is_listed => life::comment(comment, line.number, &mut found)?,
            _ => found.about.add_hash_line(comment),
        }
    }
    match body {
        Body::Drawn(drawing) => {
            let amid_prose = lines.iter().any(Marked::is_prose);
            drawing.draw(&mut found, &context, amid_prose)?;
        }
        Body::Listed(list) => list.place(&mut found)?,
        Body::Record(record) => record.place(&mut found)?,
    }
    if let Some((stamp, line)) = stamp {
        found.apply(stamp, line);
    }
    Ok(if context.is_stamped || found.stated_population.is_some() {
        found.checked_for_truncation()
    } else {
        found
    })
}

fn body_of<'a>(array: &'a Array, context: &Context) -> Result<Body<'a>, ReadError> {
    array.fault.clone().map_or(Ok(()), Err)?;
    let rows = array.lines();
    if array.shape == Shape::Entries {
        let entry = |&(line, text): &Line| Entry::parse(text, line).ok_or_else(|| entry::fault((line, text)));
        let (entries, faults): (Vec<_>, Vec<_>) = rows.iter().map(entry).partition(Result::is_ok);
        let entries = entries.into_iter().flatten().collect();
        let list = List { stated: array.stated.clone(), entries, ..List::default() };
        if array.names_positions || list.is_no_grid(context) {
            return faults.into_iter().try_for_each(|fault| fault.map(drop)).map(|()| Body::Listed(list));
        }
    }
    check_rows(&marked(&rows, context), context)?;
    sized::within(rows, &array.stated, context).map(Body::Drawn)
}

/// Every grid that is drawn on lines of its own.
fn drawings<'a>(mut lines: &[Marked<'a>], context: &Context) -> Vec<Result<Drawing<'a>, ReadError>> {
    let has_prose = lines.iter().any(Marked::is_prose);
    let (mut drawings, mut follows_sized) = (Vec::<Result<Drawing, ReadError>>::new(), false);
    while let Some(first_row) = lines.iter().position(|line| matches!(line.kind, Kind::Row | Kind::Dashes)) {
        let end = match (drawings.last_mut(), trailing_numbers(lines)) {
            (Some(Ok(drawing)), Some(end)) => {
                let note = format!(
                    "the numbers after the grid, from line {}, are left out",
                    lines[first_row].number
                );
                drawing.notes.push(note);
                end
            }
            _ if let Some((drawing, end)) = sized::find(lines, context) => {
                drawings.push(drawing);
                follows_sized = true;
                end
            }
            _ => {
                let end = first_row + sized::end_of_rows(&lines[first_row..], context);
                match check_rows(&lines[..lines.len().min(end + 1)], context) {
                    Ok(()) => {
                        drawings.extend(unsized_grids(&lines[..end], context, has_prose || follows_sized))
                    }
                    // What follows a grid of stated size is free text.
                    Err(_) if follows_sized => {}
                    // A faulty row may have cut a grid in two, so no part of it can be trusted.
                    Err(fault) => return vec![Err(fault)],
                }
                end
            }
        };
        lines = &lines[end..];
    }
    drawings
}

/// Where a few lines of numbers end, if they come first and no grid follows them.
fn trailing_numbers(lines: &[Marked]) -> Option<usize> {
    const MAX_LINES: usize = 3;
    let filled =
        lines.iter().enumerate().filter(|(_, line)| !matches!(line.kind, Kind::Blank | Kind::Comment));
    let mut numbers =
        filled.clone().take_while(|(_, line)| line.kind == Kind::Row && statement(line.line()).is_some());
    let (count, (last, _)) = (1..=MAX_LINES).zip(&mut numbers).last()?;
    let no_grid_follows = filled.skip(count).take(2).all(|(_, line)| line.kind != Kind::Row);
    no_grid_follows.then_some(last + 1)
}

/// The grids in one run of rows, which may have prose and comments before it.
fn unsized_grids<'a>(
    lines: &[Marked<'a>],
    context: &Context,
    amid_prose: bool,
) -> Vec<Result<Drawing<'a>, ReadError>> {
    let first_row = lines.iter().position(|line| line.kind == Kind::Row).unwrap_or(lines.len());
    let last_text = lines[..first_row].iter().rposition(|line| line.is_prose() || line.kind == Kind::Comment);
    let run = lines[last_text.map_or(0, |at| at + 1)..].iter();
    let rows = run.filter(|line| matches!(line.kind, Kind::Row | Kind::Blank)).map(Marked::line).collect();
    let mut notes = Vec::new();
    let grids = grids(rows, context.is_plaintext, &mut notes);
    let drawing = |rows| Table::new(rows, context.live).map(|table| Drawing::new(table, notes.clone()));
    grids.into_iter().filter(|rows| !is_stray(rows, amid_prose)).map(drawing).collect()
}

/// A lone number is a size or a page number, and a lone symbol amid prose is a smiley.
fn is_stray(rows: &[Line], amid_prose: bool) -> bool {
    let [row] = rows else { return false };
    let is_number = statement(*row).is_some_and(|numbers| numbers.len() <= 2)
        && row.1.contains(|c| ('2'..='9').contains(&c));
    is_number || amid_prose && row.1.trim().len() <= 2
}
