//! The rule lab's report for a terminal.

use lifeworks::explore::{Exhibit, Report, Section, Table};

use crate::drawing::drawing;

const WIDTH: usize = 80;
const INDENT: &str = "   ";

/// A column is set to the right if all of it is numbers.
pub fn table(table: &Table) -> String {
    let lines = || [&table.columns].into_iter().chain(&table.rows);
    let cell = |(column, text): (usize, &String)| {
        let width = lines().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let is_number =
            |row: &Vec<String>| row[column].chars().all(|c| c.is_ascii_digit() || ",-".contains(c));
        if table.rows.iter().all(is_number) { format!("{text:>width$}") } else { format!("{text:width$}") }
    };
    let line = |line: &Vec<String>| {
        line.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    lines().map(line).collect::<Vec<_>>().join("\n")
}

/// The apgcode is always given in full, since `run` and `render` open it.
fn glider(glider: &Exhibit) -> String {
    let name = glider.name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    let cells = drawing(glider.document.pattern(), glider.document.rule());
    let cells = cells.map(|cells| format!("\n{}", textwrap::indent(&cells, INDENT))).unwrap_or_default();
    format!("{name}{}\n{}{cells}", glider.apgcode, glider.caption)
}

fn list(exhibits: &[Exhibit]) -> String {
    let width = exhibits.iter().map(|exhibit| exhibit.label.chars().count()).max().unwrap_or(0);
    let lines: Vec<_> =
        exhibits.iter().map(|exhibit| format!("{:width$}  {}", exhibit.label, exhibit.caption)).collect();
    lines.join("\n")
}

fn section(section: &Section, is_drawn: bool) -> String {
    let mut parts = vec![textwrap::fill(&section.sentences.join(" "), WIDTH - INDENT.len())];
    parts.extend(section.table.as_ref().map(table));
    if is_drawn {
        parts.extend(section.exhibits.iter().map(glider));
    } else if !section.exhibits.is_empty() {
        parts.push(list(&section.exhibits));
    }
    let verdict = section.verdict.map(|verdict| format!(" {verdict}")).unwrap_or_default();
    format!("{}{verdict}\n{}", section.heading, textwrap::indent(&parts.join("\n\n"), INDENT))
}

/// The summary comes last, where it is still on the screen.
pub fn report(report: &Report) -> String {
    let sections = report.sections().map(|part| section(part, std::ptr::eq(part, &report.gliders)));
    let title = format!("{} by Carter Bays' three criteria", super::rule_with_name(&report.rule));
    let parts: Vec<_> =
        [title].into_iter().chain(sections).chain([textwrap::fill(&report.summary, WIDTH)]).collect();
    parts.join("\n\n")
}
