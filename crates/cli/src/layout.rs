//! Laying out reports as plain text.

use std::fmt;

use lifeworks::Rule;

/// The characters in a line of prose.
pub const WIDTH: usize = 80;

pub fn paragraph(text: &str) -> String {
    textwrap::fill(text, WIDTH)
}

/// `B36/S23 (HighLife)`
pub fn rule_with_name(rule: &Rule) -> String {
    let name = rule.name().filter(|name| !rule.to_string().starts_with(name));
    name.map_or_else(|| rule.to_string(), |name| format!("{rule} ({name})"))
}

/// As one word of a command that the user may copy.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or(text.into()).into_owned()
}

/// The spaces that fill `text` out to `width` characters. `format!` would panic at a width past 65,535.
pub fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.chars().count()))
}

/// Rows of equal length, in columns that are set to the left unless they are numbers.
pub fn columns<R: AsRef<[String]>>(rows: &[R], is_numbers: impl Fn(usize) -> bool) -> String {
    let width = |column: usize| rows.iter().map(|row| row.as_ref()[column].chars().count()).max();
    let widths: Vec<usize> =
        (0..rows.first().map_or(0, |row| row.as_ref().len())).filter_map(width).collect();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| match is_numbers(column) {
        true => padding(text, width) + text,
        false => text.clone() + &padding(text, width),
    };
    let line = |row: &R| {
        let cells: Vec<String> = row.as_ref().iter().zip(&widths).enumerate().map(cell).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Labelled values, one under another.
#[derive(Default)]
pub struct Facts(Vec<[String; 2]>);

impl Facts {
    /// A value may have several lines. An empty one is left out.
    pub fn add(&mut self, label: &str, value: impl ToString) {
        let (value, labels) = (value.to_string(), [label].into_iter().chain(std::iter::repeat("")));
        self.0.extend(labels.zip(value.lines()).map(|(label, line)| [label.to_owned(), line.to_owned()]));
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&columns(&self.0, |_| false))
    }
}

#[test]
fn a_column_may_be_of_any_width() {
    let rows = [["9".repeat(70_000), "a".repeat(70_000)], ["1".to_owned(), "b".to_owned()]];
    let text = columns(&rows, |column| column == 0);
    assert_eq!(text.lines().last(), Some(format!("{}1  b", " ".repeat(69_999)).as_str()));
}
