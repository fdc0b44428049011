//! Lists of live cells, with a size or a count before them and perhaps a closing mark after.

use lifeworks_pattern::Builder;

use super::Context;
use super::entry::{self, Entry, Form, Order, coordinate};
use super::finding::{Kind, Marked};
use super::stated::{MAX_NUMBERS, Number, Role, Size, Stated, is_among, is_word, statement, tokens};
use crate::read::ReadError;
use crate::read::found::{Found, Place, check_size};

#[derive(Default)]
pub(super) struct List {
    pub(super) stated: Stated,
    pub(super) entries: Vec<Entry>,
    /// The order that a heading names.
    pub(super) order: Option<Order>,
    /// Whether the first entry could be a size, and the last a closing mark.
    pub(super) has_loose_ends: bool,
    pub(super) notes: Vec<String>,
}

/// Rows in excess of entries, after which a large grid need not be looked through to its end.
const SURELY_DRAWN: usize = 100;

/// What a line would be in a list.
enum Part {
    Entries(Vec<Entry>),
    Numbers(Vec<Number>),
    Comment,
    /// A title, a heading, or a word that closes the list.
    Text,
    /// Digits that make no entry.
    Faulty,
}

/// Whether a line would be a comment in a list, though `###` is a row in a grid.
pub(super) fn is_comment(line: &Marked) -> bool {
    line.kind == Kind::Comment || line.text.trim_start().starts_with('#')
}

fn fields<'a>(line: &Marked<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    line.text.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"'))
}

/// Whether a line names the columns of a table, of which two are the axes and any others are passed over.
fn is_heading(line: &Marked) -> bool {
    let is_name = |field: &str| tokens(field).count() == 1 && !field.contains(|c: char| c.is_ascii_digit());
    let names = fields(line).filter(|field| is_name(field)).collect::<Vec<_>>().join(" ");
    let is_size = tokens(&names).any(|name| is_among(name, "rows cols"));
    line.is_prose() && fields(line).count() > 1 && Order::named_in(&names).is_some() && !is_size
}

/// With `has_states`, three numbers are an entry, and not a size and a number of generations.
fn part(line: &Marked, has_states: bool, heading: Option<&Marked>) -> Part {
    if let Some(heading) = heading
        .filter(|heading| heading.number < line.number && fields(line).count() == fields(heading).count())
    {
        let named: Vec<String> =
            fields(heading).zip(fields(line)).map(|(name, value)| format!("{name}: {value}")).collect();
        return Entry::parse(&named.join(", "), line.number)
            .map_or(Part::Faulty, |entry| Part::Entries(vec![entry]));
    }
    if is_comment(line) {
        return Part::Comment;
    }
    let has_letters = line.text.contains(char::is_alphabetic);
    let names_size = |number: &Number| number.role.is_some_and(|role| role != Role::Count);
    let is_size = has_letters
        && !line.text.contains(['#', '/'])
        && statement(line.line()).iter().flatten().any(names_size);
    let entries = Entry::all_on(line.line()).filter(|entries| match entries[0].form {
        Form::Named => true,
        form => !is_size && (form == Form::Triple) == has_states,
    });
    entries.map(Part::Entries).or_else(|| statement(line.line()).map(Part::Numbers)).unwrap_or_else(|| {
        let has_words = tokens(line.text).any(|token| is_word(token) && token.len() > 2);
        if has_words || !line.text.contains(|c: char| c.is_ascii_digit()) { Part::Text } else { Part::Faulty }
    })
}

/// The lists that some text consists of: none if it is mostly something else.
pub(super) fn find(lines: &[Marked], context: &Context) -> Vec<Result<List, ReadError>> {
    let lines =
        lines.iter().filter(|line| line.kind != Kind::Dashes && fields(line).any(|field| !field.is_empty()));
    let last_entries = lines.clone().rev().take(SURELY_DRAWN).find_map(|line| Entry::all_on(line.line()));
    let has_states = last_entries.is_some_and(|entries| entries[0].form == Form::Triple);
    let heading = lines.clone().take(SURELY_DRAWN).find(|line| is_heading(line));
    let mut parts = lines.map(|line| (line, part(line, has_states, heading))).peekable();
    let (mut lists, mut list, mut fault) = (Vec::new(), List::default(), None);
    let (mut listed_lines, mut drawn_lines) = (0, 0);
    while let Some((line, part)) = parts.next() {
        let entries_follow = matches!(parts.peek(), Some((_, Part::Entries(_))));
        let has_begun = !list.entries.is_empty();
        let is_lone_number = || tokens(line.text).map(|token| coordinate(token).is_some()).eq([true]);
        let starts_with_number = || tokens(line.text).next().is_some_and(|token| !is_word(token));
        let mut is_drawn = line.kind == Kind::Row;
        match part {
            Part::Text | Part::Comment if list.is_spoilt_entry(line, entries_follow) => {
                fault.get_or_insert_with(|| entry::fault(line.line()));
            }
            Part::Entries(entries) => {
                list.entries.extend(entries);
                (listed_lines, is_drawn) = (listed_lines + 1, false);
            }
            Part::Numbers(numbers) if list.takes_in_preamble(&numbers) => {
                is_drawn = numbers.len() > 1 && numbers.iter().all(|number| number.value < 2);
                // What looked like a cell was a size, since the preamble goes on.
                let size = list.entries.pop().and_then(as_numbers);
                list.stated.0.extend(size.into_iter().flatten().chain(numbers));
            }
            Part::Comment => {
                is_drawn &= !line.text.contains(|c: char| c.is_ascii_digit()) && listed_lines == 1;
                let heading =
                    Order::named_in(line.text).filter(|_| !has_begun && tokens(line.text).count() <= 3);
                list.order = heading.or(list.order);
            }
            _ if is_lone_number() && has_begun && !entries_follow => {
                is_drawn &= line.text.trim().len() > 2;
                list.notes.push(format!("line {} is taken to close the list", line.number));
            }
            Part::Numbers(numbers) if has_begun && numbers[0].role.is_some() => {
                lists.push(std::mem::replace(&mut list, List { stated: Stated(numbers), ..List::default() }));
            }
            Part::Text if !(starts_with_number() && has_begun) => {
                if list.entries.len() > 1 {
                    lists.push(std::mem::take(&mut list));
                }
                list.order = Order::named_in(line.text).or(list.order);
            }
            _ => _ = fault.get_or_insert_with(|| entry::fault(line.line())),
        }
        drawn_lines += usize::from(is_drawn);
        if drawn_lines > listed_lines + SURELY_DRAWN {
            return Vec::new();
        }
    }
    lists.extend((!list.entries.is_empty()).then_some(list));
    if drawn_lines >= listed_lines || !lists.iter().any(|list| list.is_no_grid(context)) {
        return Vec::new();
    }
    let is_states =
        |entry: &Entry| entry.at.iter().all(|&number| number >= 0 && context.has_state(number as u64));
    match fault {
        // Ragged rows of states are a grid.
        Some(_) if lists.iter().flat_map(|list| &list.entries).all(is_states) => Vec::new(),
        Some(fault) => vec![Err(fault)],
        None => lists.into_iter().map(|list| Ok(List { has_loose_ends: true, ..list })).collect(),
    }
}

fn as_numbers(entry: Entry) -> Option<[Number; 2]> {
    let number = |value: i64| Some(Number { value: value.try_into().ok()?, line: entry.line, role: None });
    Some([number(entry.at[0])?, number(entry.at[1])?])
}

/// All the numbers of some text as one list, wherever its lines end, if one of the first counts the pairs.
pub(super) fn find_counted(lines: &[Marked], context: &Context) -> Option<List> {
    let lines = lines.iter().filter(|line| !is_comment(line));
    let numbers =
        lines.flat_map(|line| tokens(line.text).map(|token| Some((coordinate(token)?, line.number))));
    let numbers: Vec<(i64, usize)> = numbers.collect::<Option<_>>()?;
    let counts = |&at: &usize| {
        numbers[at].0 > 1 && numbers[at].0.checked_mul(2) == Some((numbers.len() - at - 1) as i64)
    };
    let (preamble, pairs) = numbers.split_at((0..numbers.len().min(MAX_NUMBERS)).find(counts)? + 1);
    let stated = preamble
        .iter()
        .map(|&(value, line)| Some(Number { value: value.try_into().ok()?, line, role: None }));
    let entry = |pair: &[(i64, usize)]| Entry {
        at: [pair[0].0, pair[1].0],
        line: pair[0].1,
        is_alive: true,
        form: Form::Pair,
    };
    let list = List {
        stated: Stated(stated.collect::<Option<_>>()?),
        entries: pairs.chunks(2).map(entry).collect(),
        ..List::default()
    };
    // In a grid, even one with numbered rows, most numbers are states.
    let beyond_states = pairs.iter().filter(|number| !context.has_state(number.0.unsigned_abs())).count();
    (3 * beyond_states > pairs.len()).then_some(list)
}

impl List {
    /// `NaN,4` has the shape of an entry, and so has `NaN 4` if entries lie on both sides of it.
    fn is_spoilt_entry(&self, line: &Marked, entries_follow: bool) -> bool {
        let Some(last) = self.entries.last().filter(|_| !line.text.contains("# ")) else { return false };
        let is_hemmed_in = entries_follow && last.line + 1 == line.number;
        fields(line).count() == 2 && fields(line).any(|field| coordinate(field).is_some())
            || is_hemmed_in && line.is_prose() && tokens(line.text).any(|token| !is_word(token))
    }

    fn takes_in_preamble(&self, numbers: &[Number]) -> bool {
        let starts_as_size = numbers[0].value > 0 || numbers.len() == 1;
        self.entries.len() <= 1 && starts_as_size && self.stated.0.len() + numbers.len() <= MAX_NUMBERS
    }

    /// Whether the entries are positions, and not the rows of a grid that is two or three cells wide.
    pub(super) fn is_no_grid(&self, context: &Context) -> bool {
        let Some((first, rest)) = self.entries.split_first() else { return false };
        if self.order.is_some() || first.form == Form::Named {
            return true;
        }
        if first.form == Form::Triple {
            // Row numbers would fill only the first column.
            return rest.iter().any(|entry| !context.has_state(entry.at[1].unsigned_abs()));
        }
        if !rest.iter().all(Entry::is_bits) {
            return true;
        }
        let (mut stated, mut rows) = (self.stated.clone(), &self.entries[..]);
        if !first.is_bits() {
            let Some(size) = as_numbers(*first) else { return true };
            stated.0.extend(size);
            rows = rest;
        }
        let is_distinct =
            rows.len() <= 4 && (1..rows.len()).all(|at| rows[..at].iter().all(|row| row.at != rows[at].at));
        let sizes = stated.sizes(true);
        is_distinct
            && !sizes.is_empty()
            && !sizes.iter().any(|size| (size.width, size.height) == (2, rows.len() as u64))
    }

    /// Takes off a last entry such as `-1 -1`, which lies where no other cell of the list could.
    fn take_closing_mark(&mut self) {
        let Some((last, rest)) = self.entries.split_last() else { return };
        let least = rest.iter().flat_map(|entry| entry.at).min();
        let is_mark = match last.at {
            [0, 0] => rest.len() > 2 && least > Some(0) && rest.iter().all(|entry| entry.at != [1, 1]),
            [x, y] => x < 0 && x == y && least >= Some(0),
        };
        if is_mark {
            self.notes.push(format!("line {} is taken to close the list, not for a cell", last.line));
            self.entries.pop();
        }
    }

    /// Takes off a first entry that is a size: all the others lie within it, and it is no part of their pattern.
    fn take_size(&mut self) {
        let Some((first, rest)) = self.entries.split_first().filter(|(_, rest)| !rest.is_empty()) else {
            return;
        };
        let Some(size) = as_numbers(*first).filter(|_| first.form == Form::Pair) else { return };
        let count = |cells: usize| self.stated.0.iter().any(|number| number.value == cells as u64);
        if count(self.entries.len()) || self.stated.0.len() > 1 && !count(rest.len()) {
            return;
        }
        let [a, b] = first.at;
        let lie_within = |from: i64, sides: [i64; 2]| {
            rest.iter().all(|entry| (0..2).all(|axis| (from..from + sides[axis]).contains(&entry.at[axis])))
        };
        let is_near = |entry: &Entry| (0..2).all(|axis| entry.at[axis].abs_diff(first.at[axis]) <= 2);
        let is_apart = rest.len() > 1 && !rest.iter().any(is_near);
        let descends =
            |axis: usize| self.entries.is_sorted_by_key(|entry| (-entry.at[axis], -entry.at[1 - axis]));
        let is_size = if is_apart || count(rest.len()) {
            [0, 1].into_iter().any(|from| lie_within(from, [a, b]) || lie_within(from, [b, a]))
        } else {
            lie_within(0, [a, b]) && !descends(0) && !descends(1)
        };
        if is_size {
            self.stated.0.extend(size);
            self.entries.remove(0);
        } else if is_apart && a.min(b) > 2 {
            self.notes.push(format!(
                "line {} is read as a cell: it is no size, since other cells lie beyond it",
                first.line
            ));
        }
    }

    /// The size that holds all the cells, and the number of the first row and column: 0, or else 1.
    fn board(&self, order: Order, count: Option<usize>) -> Result<Option<(Size, i64)>, ReadError> {
        let mut stated = self.stated.clone();
        count.into_iter().for_each(|at| stated.0[at].role = Some(Role::Count));
        let sizes = stated.sizes(order == Order::RowFirst);
        let Some(likeliest) = sizes.first() else { return Ok(None) };
        let outside = |size: &Size, from: i64| {
            self.entries.iter().find(|entry| {
                let [x, y] = position(entry, order);
                !((from..from + size.width as i64).contains(&x)
                    && (from..from + size.height as i64).contains(&y))
            })
        };
        // Numbers further on are settings, which would hold the cells only by chance.
        let leading = sizes.iter().filter(|size| size.from.iter().all(|at| likeliest.from.contains(at)));
        let leading = leading
            .filter(|size| !size.is_one_number() || size.from[0] == likeliest.from[0].min(likeliest.from[1]));
        let fit = leading
            .flat_map(|size| [(*size, 0), (*size, 1)])
            .find(|(size, from)| outside(size, *from).is_none());
        let Some(entry) = outside(likeliest, 0).filter(|_| fit.is_none()) else { return Ok(fit) };
        if likeliest.is_one_number() && count.is_some()
            || self.entries.iter().any(|entry| entry.at[0].min(entry.at[1]) < 0) && !likeliest.is_one_number()
        {
            return Ok(None);
        }
        let gives = self.stated.gives(likeliest);
        Err(if likeliest.is_one_number() {
            let cause = format!(
                "{} is neither the number of cells, since {} follow, nor the side of a board that holds them; the file may be truncated",
                likeliest.width,
                self.entries.len()
            );
            ReadError::on_line(self.stated.line_of(likeliest), cause)
        } else {
            let [a, b] = entry.at;
            ReadError::on_line(
                entry.line,
                format!("the cell {a}, {b} is off the board: {gives} one {likeliest}"),
            )
        })
    }

    /// Which of the stated numbers counts the cells.
    fn count(&self) -> Result<Option<usize>, ReadError> {
        let (numbers, listed) = (&self.stated.0, self.entries.len() as u64);
        if let Some(at) = self.stated.find(Role::Count) {
            let Number { value, line, .. } = numbers[at];
            let cause = || ReadError::on_line(line, format!("it states {value} cells, but {listed} follow"));
            return if value == listed { Ok(Some(at)) } else { Err(cause()) };
        }
        // A count stands first or last, and never takes half of a size that has a line to itself.
        let is_half = |at: usize| {
            numbers.len() == 2
                && numbers[1 - at].line == numbers[at].line
                && self.entries.iter().all(|entry| entry.at[0].max(entry.at[1]) < listed as i64)
        };
        let counts = |&at: &usize| numbers[at].role.is_none() && numbers[at].value == listed && !is_half(at);
        Ok((0..numbers.len()).rev().filter(|&at| at == 0 || at == numbers.len() - 1 || at > 1).find(counts))
    }

    /// Puts its cells, its size and its notes in `found`.
    pub(super) fn place(mut self, found: &mut Found) -> Result<(), ReadError> {
        if self.has_loose_ends {
            self.take_closing_mark();
            self.take_size();
        }
        let is_named = self.entries.first().is_some_and(|entry| entry.form == Form::Named);
        let usual = if self.stated.find(Role::Rows).is_some() { Order::RowFirst } else { Order::XFirst };
        let mut order = if is_named { Order::XFirst } else { self.order.unwrap_or(usual) };
        let count = self.count()?;
        let mut board = self.board(order, count);
        if board.is_err() && !is_named && self.order.is_none() {
            let other = if order == Order::XFirst { Order::RowFirst } else { Order::XFirst };
            if let fit @ Ok(_) = self.board(other, count) {
                (order, board) = (other, fit);
            }
        }
        let board = board?;

        let (mut builder, from) = (Builder::default(), board.map_or(0, |board| board.1));
        for entry in self.entries.iter().filter(|entry| entry.is_alive) {
            let [x, y] = position(entry, order);
            builder.put_cell(x - from, y - from, 1);
            check_size(builder.blocks()).map_err(|cause| ReadError::on_line(entry.line, cause))?;
        }
        found.cells = builder.finish();
        if let Some((size, _)) = board {
            found.place = Place::Loose(size.width, size.height);
            found.bare_grid = Some((size.width, size.height));
        }
        found.notes.extend(self.stated.notes(board.as_ref().map(|board| &board.0), count));
        found.notes.extend(self.notes);
        let axes = match order {
            _ if is_named => "",
            Order::XFirst if self.order.is_none() && self.has_loose_ends => {
                ", x then y; a heading row,column would say otherwise"
            }
            Order::XFirst => ", x then y",
            Order::RowFirst => ", row then column",
        };
        let origin = if from == 1 { " that counts from 1" } else { "" };
        found.notes.push(format!("read as a list of live cells{origin}{axes}"));
        Ok(())
    }
}

fn position(entry: &Entry, order: Order) -> [i64; 2] {
    match (entry.at, order) {
        ([row, column], Order::RowFirst) => [column, row],
        (at, Order::XFirst) => at,
    }
}
