//! Arrays in source code or JSON, or as a program prints them: of rows, of strings, or of cells' positions.
//!
//! Only brackets are parsed, so one reader serves every language.

use super::entry::{Entry, Form};
use super::finding::likeness;
use super::stated::{Number, Stated, is_among, statement, tokens};
use super::style::Style;
use super::symbols::meaning;
use super::{Line, ReadError};

/// Brackets that lie deeper than this are passed over.
const MAX_DEPTH: usize = 32;
/// A shorter array of numbers beside a size is a setting, not the whole board.
const LEAST_BOARD: usize = 9;

/// What one pair of brackets holds.
#[derive(Default)]
struct Group {
    /// The name before its `:` or `=`.
    key: String,
    bracket: char,
    /// Whether it follows a name, as an index or the arguments of a call do.
    is_applied: bool,
    starts_line: bool,
    is_closed: bool,
    first: usize,
    last: usize,
    /// Its text outside any inner group.
    text: String,
    inner: Vec<Group>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Rows,
    Strings,
    /// Positions, or the rows of a narrow grid.
    Entries,
}

pub(super) struct Array {
    pub(super) shape: Shape,
    /// The text of each element, with its line.
    pub(super) elements: Vec<(usize, String)>,
    /// The labelled numbers around it.
    pub(super) stated: Stated,
    /// Whether its name or its tuples say that it holds positions.
    pub(super) names_positions: bool,
    pub(super) fault: Option<ReadError>,
}

impl Array {
    pub(super) fn lines(&self) -> Vec<Line<'_>> {
        self.elements.iter().map(|element| (element.0, element.1.as_str())).collect()
    }
}

/// The arrays that could be patterns. A program's grid hides its lists, which are its neighbours' offsets.
pub(super) fn arrays<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Vec<Array> {
    let mut arrays = Vec::new();
    if lines.clone().any(|line| line.1.contains(['[', '{', '('])) {
        gather(&parse(lines), &Stated::default(), &mut arrays);
    }
    let best = arrays.iter().map(|array| array.shape).min();
    arrays.retain(|array| Some(array.shape) == best);
    arrays
}

fn parse<'a>(lines: impl Iterator<Item = Line<'a>>) -> Group {
    let (mut open, mut current, mut too_deep) = (Vec::<Group>::new(), Group::default(), 0usize);
    for (number, line) in lines {
        let (mut previous, mut is_quoted) = (' ', false);
        let starts_line = line.trim_start().starts_with('[');
        for (at, c) in line.char_indices() {
            is_quoted ^= c == '"' && previous != '\\';
            match c {
                _ if is_quoted => current.text.push(c),
                '/' if line[at..].starts_with("//") => break,
                '{' | '[' | '(' if open.len() == MAX_DEPTH => too_deep += 1,
                '{' | '[' | '(' => {
                    let is_applied = c != '{' && (previous.is_alphanumeric() || previous == ']');
                    let key = key_ending(&current.text).to_owned();
                    current.text.push(',');
                    let group =
                        Group { key, bracket: c, is_applied, starts_line, first: number, ..Group::default() };
                    open.push(std::mem::replace(&mut current, group));
                }
                '}' | ']' | ')' if too_deep > 0 => too_deep -= 1,
                '}' | ']' | ')' => {
                    if let Some(outer) = open.pop() {
                        let group = std::mem::replace(&mut current, outer);
                        current.text.extend(std::iter::repeat_n('\n', number - group.first));
                        current.inner.push(Group { last: number, is_closed: true, ..group });
                    }
                }
                _ => current.text.push(c),
            }
            previous = c;
        }
        current.text.push('\n');
    }
    while let Some(mut outer) = open.pop() {
        outer.inner.push(current);
        current = outer;
    }
    current
}

/// The `name` of text that ends in `name =` or `"name":`.
fn key_ending(text: &str) -> &str {
    let Some(text) = text.trim_end().strip_suffix([':', '=']) else { return "" };
    let text = text.trim_end().trim_end_matches(['"', '\'']);
    text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("")
}

impl Group {
    fn is_root(&self) -> bool {
        self.bracket == char::default()
    }

    /// Its text as one line.
    fn element(&self) -> (usize, String) {
        (self.last, self.text.trim().trim_end_matches(',').replace('\n', " "))
    }

    /// The labelled numbers among its fields, such as `"width": 5` and `"size": [5, 8]`.
    fn stated(&self) -> Stated {
        // A program's constants are as likely to be the size of its window.
        if self.inner.iter().any(|group| group.is_applied) {
            return Stated::default();
        }
        let lines = (self.first.max(1)..).zip(self.text.split('\n'));
        let fields = lines.flat_map(|(line, text)| {
            text.split([',', ';']).filter_map(move |field| statement((line, field)))
        });
        let groups = self.inner.iter().filter_map(Self::as_statement);
        Stated(fields.chain(groups).flatten().filter(|number| number.role.is_some()).collect())
    }

    fn as_statement(&self) -> Option<Vec<Number>> {
        let is_short = self.inner.is_empty() && !self.key.is_empty() && self.text.len() < 200;
        statement((self.first, &is_short.then(|| format!("{} {}", self.key, self.text))?))
    }

    /// The strings in it, if they look like rows.
    fn strings(&self) -> Option<Vec<(usize, String)>> {
        let lines = (self.first..).zip(self.text.split('\n'));
        let quoted = lines.flat_map(|(number, line)| {
            line.split(['"', '\'']).skip(1).step_by(2).map(move |row| (number, row.to_owned()))
        });
        let rows: Vec<_> = quoted.collect();
        let like_rows = rows.iter().all(|row| likeness(Style::of_line(&row.1).cells(&row.1), &[]) >= 0.5);
        // `["0", "1"]` and `["on", "off"]` are one row.
        let are_cells = rows
            .iter()
            .all(|row| meaning(&row.1).is_some() && (row.1.len() < 3 || row.1.parse::<u8>().is_err()));
        (rows.len() > 1 && like_rows && !are_cells && !self.is_applied && !self.text.contains(':'))
            .then_some(rows)
    }
}

fn is_row(text: &str) -> bool {
    let style = Style::of_line(text);
    // A typing slip must reach the grid reader, to be reported there.
    style != Style::Packed && likeness(style.cells(text), &[]) >= 0.5 || meaning(text).is_some()
}

fn gather(group: &Group, outer: &Stated, arrays: &mut Vec<Array>) {
    let own = group.stated();
    let stated = if own.0.is_empty() { outer } else { &own };
    let array = |shape, elements| Array {
        shape,
        elements,
        stated: stated.clone(),
        names_positions: false,
        fault: None,
    };
    let mut leaves = Vec::new();
    for inner in &group.inner {
        if !inner.inner.is_empty() {
            gather(inner, stated, arrays);
        } else if let Some(strings) = inner.strings() {
            arrays.push(array(Shape::Strings, strings));
        } else if inner.text.trim().is_empty() || !inner.is_closed || inner.is_applied && inner.bracket == '['
        {
        } else if inner.key.is_empty() || inner.key.ends_with(|c: char| c.is_ascii_digit()) {
            // A row that stands alone on its line is how Python and Java print a list.
            leaves.extend((!group.is_root() || inner.starts_line).then_some(inner));
        } else if !stated.0.is_empty()
            && is_row(&inner.element().1)
            && tokens(&inner.text).count() >= LEAST_BOARD
        {
            arrays.push(array(Shape::Rows, vec![inner.element()]));
        }
    }
    let entries: Vec<Entry> = leaves.iter().filter_map(|leaf| Entry::parse(&leaf.text, leaf.last)).collect();
    // What most of the elements are, all must be, so that a faulty one is reported and not passed over.
    let are_most = |count: usize| 2 * count > leaves.len();
    let could_be_row = |entry: &Entry| entry.form == Form::Triple && entry.is_bits();
    let is_listed = are_most(entries.len()) && !entries.iter().all(could_be_row);
    let is_drawn =
        are_most(leaves.iter().filter(|leaf| !leaf.is_applied && is_row(&leaf.element().1)).count());
    // Lines of positions have their preamble around them, which is for the reader of lists.
    let is_lines = group.is_root() && entries.iter().any(|entry| !entry.is_bits());
    let is_lone = leaves.len() == 1 && group.key.is_empty() && group.bracket != '[';
    if is_listed && !is_lines && !is_lone || is_drawn && !is_listed {
        let shape = if is_listed { Shape::Entries } else { Shape::Rows };
        let is_cut = !group.is_closed && matches!(group.bracket, '[' | '{');
        let cause = "this array is never closed; the file may be truncated";
        arrays.push(Array {
            names_positions: leaves[0].bracket == '('
                || tokens(&group.key)
                    .any(|word| is_among(word, "alive live living coordinates coords points positions")),
            fault: is_cut.then(|| ReadError::on_line(group.first, cause)),
            ..array(shape, leaves.iter().map(|leaf| leaf.element()).collect())
        });
    }
}
