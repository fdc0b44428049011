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
mod printed;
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
pub use self::printed::Row;
pub(super) use self::printed::all_rows;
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
    let comments = || lines.iter().filter(|line| line.kind == Kind::Comment);
    let stamp = comments().next().and_then(|line| {
        let stamp = Stamp::parse(line.text.trim_start().strip_prefix('!')?)?;
        Some(stamp.map(|stamp| (stamp, line.number)).map_err(|cause| ReadError::on_line(line.number, cause)))
    });
    let stamp = stamp.transpose()?;
    context.is_stamped = stamp.is_some();

    let content = lines.iter().filter(|line| line.kind != Kind::Comment).map(Marked::line);
    let arrays = literal::arrays(content.clone().filter(|_| !context.is_plaintext));
    let mut bodies: Bodies =
        content.filter_map(Record::parse).map(|record| Ok(Body::Record(record))).collect();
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
    for line in comments().skip(stamp.is_some().into()) {
        let comment = line.text.trim();
        match (comment.strip_prefix('!'), comment.strip_prefix("//")) {
            (Some(text), _) => found.about.add_plaintext_line(text),
            (_, Some(text)) => found.about.add(text.trim_start()),
            // A list is Life 1.06 without its first line, and may name a rule in the same way.
            _ if matches!(body, Body::Listed(_)) => life::comment(comment, line.number, &mut found)?,
            _ => found.about.add_hash_line(comment),
        }
    }
    match body {
        Body::Drawn(drawing) => {
            let amid_prose = lines.iter().any(|line| matches!(line.kind, Kind::Prose | Kind::NearlyRow));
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
    let has_prose = lines.iter().any(|line| matches!(line.kind, Kind::Prose | Kind::NearlyRow));
    let (mut drawings, mut is_sized) = (Vec::<Result<Drawing, ReadError>>::new(), false);
    while let Some(first_row) = lines.iter().position(|line| matches!(line.kind, Kind::Row | Kind::Dashes)) {
        if let Some((drawing, end)) = sized::find(lines, context) {
            drawings.push(drawing);
            (lines, is_sized) = (&lines[end..], true);
            continue;
        }
        let is_prose = |line: &Marked| matches!(line.kind, Kind::Prose | Kind::NearlyRow);
        let trailer = lines
            .iter()
            .take_while(|line| {
                line.kind == Kind::Blank || line.kind == Kind::Row && statement(line.line()).is_some()
            })
            .count();
        if let Some(Ok(drawing)) = drawings.last_mut().filter(|_| trailer > first_row) {
            drawing.notes.push(format!("line {} follows the grid, and is left out", lines[first_row].number));
            lines = &lines[trailer..];
            continue;
        }
        let start = lines[..first_row]
            .iter()
            .rposition(|line| is_prose(line) || line.kind == Kind::Comment)
            .map_or(0, |at| at + 1);
        let end = first_row + sized::end_of_rows(&lines[first_row..], context);
        let checked = check_rows(&lines[start.saturating_sub(1)..lines.len().min(end + 1)], context);
        match checked {
            Ok(()) => {
                let group =
                    lines[start..end].iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Blank));
                let mut notes = Vec::new();
                for rows in grids(group.map(Marked::line).collect(), context.is_plaintext, &mut notes) {
                    if !is_stray(&rows, has_prose || is_sized) {
                        drawings.push(
                            Table::new(rows, context.live).map(|table| Drawing::new(table, notes.clone())),
                        );
                    }
                }
            }
            // What follows a grid of stated size is free text.
            Err(_) if is_sized => {}
            // A faulty row may have cut a grid in two, so no part of it can be trusted.
            Err(fault) => return vec![Err(fault)],
        }
        lines = &lines[end..];
    }
    drawings
}

/// A lone number is a size or a page number, and a lone symbol amid prose is a smiley.
fn is_stray(rows: &[Line], amid_prose: bool) -> bool {
    let [row] = rows else { return false };
    let is_number = statement(*row).is_some_and(|numbers| numbers.len() <= 2)
        && row.1.contains(|c| ('2'..='9').contains(&c));
    is_number || amid_prose && row.1.trim().len() <= 2
}
