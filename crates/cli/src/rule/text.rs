//! A rule, and the rule lab's report on it, for a terminal.

use lifeworks::Rule;
use lifeworks::explore::{Exhibit, Report, Section, Table};

use crate::drawing::drawing;
use crate::layout::{Facts, WIDTH, columns, paragraph, rule_with_name};

const INDENT: &str = "   ";

pub fn rule(rule: &Rule) -> String {
    let mut facts = Facts::default();
    facts.add("Rule", rule);
    facts.add("Name", rule.name().unwrap_or_default());
    facts.add("Family", rule.family());
    facts.add("States", rule.states());
    let named = |state| Some([format!("{state}"), rule.state_name(state as u8)?.to_owned()]);
    facts.add("", columns(&(0..rule.states()).filter_map(named).collect::<Vec<_>>(), |column| column == 0));
    format!("{facts}\n\n{}", paragraph(&rule.description()))
}

pub fn table(table: &Table) -> String {
    let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || ",-".contains(c));
    let lines: Vec<_> = [&table.columns].into_iter().chain(&table.rows).collect();
    columns(&lines, |column| table.rows.iter().all(|row| is_number(&row[column])))
}

/// The apgcode is always given in full, since `run` and `render` open it.
fn glider(glider: &Exhibit) -> String {
    let name = glider.name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    let cells = drawing(glider.document.pattern(), glider.document.rule());
    let cells = cells.map(|cells| format!("\n{}", textwrap::indent(&cells, INDENT))).unwrap_or_default();
    format!("{name}{}\n{}{cells}", glider.apgcode, glider.caption)
}

fn list(exhibits: &[Exhibit]) -> String {
    let rows: Vec<_> =
        exhibits.iter().map(|exhibit| [exhibit.label.clone(), exhibit.caption.clone()]).collect();
    columns(&rows, |_| false)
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
    let title = format!("{} by Carter Bays' three criteria", rule_with_name(&report.rule));
    let parts: Vec<_> = [title].into_iter().chain(sections).chain([paragraph(&report.summary)]).collect();
    parts.join("\n\n")
}
