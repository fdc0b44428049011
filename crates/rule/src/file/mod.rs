//! Golly's `.rule` files.

mod symmetry;
mod table;
mod tree;

use std::collections::BTreeMap;

use crate::describe::Family;
use crate::error::{Parsed, quoted};
use crate::rule::{Definition, Shape};
use crate::transition::{Parity, TransitionFunction, Transitions, bit_at};

/// What a rule file says about how its states look.
#[derive(Default)]
pub(crate) struct Legend {
    pub(crate) names: BTreeMap<u8, String>,
    pub(crate) colors: BTreeMap<u8, [u8; 3]>,
}

/// A line's number and its text, trimmed.
type Line<'a> = (usize, &'a str);

/// A fault, and the number of the line that it is on.
type Fault = (usize, String);

/// The name that a rule file gives itself on its `@RULE` line.
pub fn rule_file_name(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.trim().strip_prefix("@RULE")?.split_whitespace().next())
}

/// Whether a rule file defines its rule, and is not only colours, names and icons for it.
pub fn rule_file_has_transitions(text: &str) -> bool {
    sections(&lines(text)).any(defines_transitions)
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).collect()
}

/// Each starts with its title line.
fn sections<'a>(lines: &'a [Line<'a>]) -> impl Iterator<Item = &'a [Line<'a>]> {
    lines.chunk_by(|_, next| !next.1.starts_with('@'))
}

fn titled(section: &[Line], title: &str) -> bool {
    section[0].1.split_whitespace().next() == Some(title)
}

fn defines_transitions(section: &[Line]) -> bool {
    titled(section, "@TABLE") || titled(section, "@TREE")
}

fn body<'a>(lines: &'a [Line<'a>], title: &str) -> &'a [Line<'a>] {
    sections(lines).find(|section| titled(section, title)).map_or(&[], |section| &section[1..])
}

/// The value that the last of the `name:value` or `name=value` lines gives under one of `names`, and its line.
/// As in Golly, words after a value do not count.
fn setting<'a>(settings: &[Line<'a>], names: &[&str]) -> Option<Line<'a>> {
    settings.iter().rev().find_map(|&(number, line)| {
        let (name, value) = line.split_once([':', '='])?;
        let is_wanted = names.iter().any(|wanted| name.trim().eq_ignore_ascii_case(wanted));
        is_wanted.then(|| (number, without_trailer(value.split_whitespace().next().unwrap_or(""))))
    })
}

/// A number without what is stuck to its end, such as a semicolon. Any other word is given as it is.
fn without_trailer(word: &str) -> &str {
    match word.find(|c: char| !c.is_ascii_digit()) {
        Some(digits @ 1..) => &word[..digits],
        _ => word,
    }
}

impl Legend {
    /// Takes the names and colours in a rule file, over those that it has.
    pub(crate) fn overlay(&mut self, text: &str, states: u16) {
        let lines = lines(text);
        self.names.extend(names(body(&lines, "@NAMES")));
        self.colors.extend(colors(body(&lines, "@COLORS"), states));
    }
}

pub(crate) fn parse(name: &str, text: &str) -> Parsed<Definition> {
    let file = quoted(&format!("{name}.rule"));
    let lines = lines(text);
    let section = sections(&lines).find(|section| defines_transitions(section));
    let section = section.ok_or_else(|| format!("{file} has no @TABLE or @TREE section"))?;
    let uncommented =
        section[1..].iter().map(|&(number, line)| (number, line.split('#').next().unwrap_or("").trim()));
    let content: Vec<Line> = uncommented.filter(|line| !line.1.is_empty()).collect();
    let parsed = if titled(section, "@TABLE") {
        table::parse(&content, section[0].0)
    } else {
        tree::parse(&content, section[0].0)
    };
    let lookup = parsed.map_err(|(line, cause)| format!("{file}, line {line}: {cause}"))?;

    let (states, neighbours) = (lookup.states, lookup.cells.len() - 1);
    let mut transition = TransitionFunction::Lookup(lookup);
    if transition.next(Parity::default(), |_, _| 0) != 0 {
        return Err(format!(
            "{file} changes state 0 amid neighbours in state 0; empty space must stay empty"
        ));
    }
    if states == 2 {
        let state_at =
            |index: u16, dx: i32, dy: i32| u8::from(index & bit_at((3 * dy + dx + 4) as usize) != 0);
        transition = TransitionFunction::Binary(
            [Transitions::from_fn(|index| {
                transition.next(Parity::default(), |dx, dy| state_at(index, dx, dy)) == 1
            }); 2],
        );
    }
    let prose = body(&lines, "@RULE")
        .iter()
        .map(|line| line.1)
        .skip_while(|line| line.is_empty())
        .take_while(|line| !line.is_empty());
    let prose = prose.collect::<Vec<_>>().join(" ").replace(char::is_control, " ");
    let summary =
        format!("A table of {states} states on {neighbours} neighbours. {prose}").trim_end().to_owned();
    let shape = if neighbours == 6 { Shape::Hexagon } else { Shape::Square };
    let mut definition = Definition::new(name.to_owned(), transition, shape, Family::File, summary);
    definition.legend.overlay(text, states);
    Ok(definition)
}

/// Lines that name no state are skipped, as the format asks.
fn names(lines: &[Line]) -> BTreeMap<u8, String> {
    let entry = |line: &Line| {
        let (state, name) = line.1.split_once(char::is_whitespace)?;
        Some((state.parse().ok()?, name.trim().replace(char::is_control, " ")))
    };
    lines.iter().filter_map(entry).collect()
}

fn colors(lines: &[Line], states: u16) -> BTreeMap<u8, [u8; 3]> {
    let mut colors = BTreeMap::new();
    for (_, line) in lines {
        match line.split_whitespace().map_while(|word| word.parse().ok()).collect::<Vec<u8>>()[..] {
            [r1, g1, b1, r2, g2, b2, ..] => colors.extend((1..states).map(|state| {
                let blend = |from: u8, to: u8| {
                    let (from, to) = (i32::from(from), i32::from(to));
                    (from + (to - from) * i32::from(state - 1) / i32::from(states - 2).max(1)) as u8
                };
                (state as u8, [blend(r1, r2), blend(g1, g2), blend(b1, b2)])
            })),
            [state, red, green, blue, ..] => colors.extend([(state, [red, green, blue])]),
            _ => {}
        }
    }
    colors
}
