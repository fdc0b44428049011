//! A rule as the picker's form shows it: the counts of neighbours, and the letters that tell their arrangements apart.
//!
//! Which counts and letters there are, and what each letter looks like, is learnt by parsing rules of one item each,
//! such as `B2a/S`. So the form offers just what the rule crate reads.

use std::sync::LazyLock;

use lifeworks::Rule;
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Shape, on_plane};
use serde::Serialize;

/// The suffix that chooses each neighbourhood, and its name in the form.
const SUFFIXES: &[(&str, &str)] = &[
    ("", "Squares"),
    ("V", "Squares, sides"),
    ("H", "Hexagons"),
    ("HT", "Hexagons, tripod"),
    ("L", "Triangles"),
    ("LE", "Triangles, edges"),
    ("LV", "Triangles, vertices"),
    ("LI", "Triangles, inner"),
    ("LO", "Triangles, outer"),
    ("LB", "Triangles, biohazard"),
    ("LR", "Triangles, radiation"),
    ("P", "Pentagons"),
];
/// The counts from 0 to 12, as a rule spells them.
const DIGITS: &str = "0123456789XYZ";

/// The neighbours of a cell, and all that a rule can say about them.
#[derive(Serialize)]
pub(crate) struct Neighbourhood {
    suffix: &'static str,
    name: &'static str,
    is_hexagonal: bool,
    /// From 0 up.
    counts: Vec<Count>,
}

#[derive(Serialize)]
struct Count {
    digit: char,
    /// None if its arrangements cannot be told apart.
    letters: Vec<Letter>,
}

#[derive(Serialize)]
struct Letter {
    letter: char,
    /// The live neighbours in one of its arrangements, as offsets to the right and down.
    cells: Vec<(i32, i32)>,
}

/// What is chosen in the form. An item of a list is a count with one letter, or a count that has no letters.
#[derive(Serialize)]
pub(crate) struct Form {
    suffix: &'static str,
    birth: Vec<String>,
    survival: Vec<String>,
    states: u16,
    /// The grid, as in `:T64,64`.
    grid: String,
}

pub(crate) static NEIGHBOURHOODS: LazyLock<Vec<Neighbourhood>> = LazyLock::new(|| {
    SUFFIXES.iter().filter_map(|&(suffix, name)| Neighbourhood::new(suffix, name)).collect()
});

/// The rule in which a cell is born on this item alone, if that is how it is spelled.
fn born_on(item: &str, suffix: &str) -> Option<Rule> {
    let spelling = format!("B{item}/S{suffix}");
    spelling.parse::<Rule>().ok().filter(|rule| rule.to_string() == spelling)
}

/// The first set of `count` neighbours that gives a birth, of those that lie nearest the top left.
fn arrangement(rule: &Rule, count: usize) -> Option<Vec<(i32, i32)>> {
    let parts = Parts::of(rule);
    let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    let touches =
        |&(dx, dy): &(i32, i32)| if parts.shape == Shape::Hexagon { dx != -dy } else { (dx, dy) != (0, 0) };
    let neighbours: Vec<(i32, i32)> = around.filter(touches).collect();
    let subset = |bits: u32| -> Vec<_> {
        neighbours.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1).map(|(_, &cell)| cell).collect()
    };
    (0..1u32 << neighbours.len()).filter(|bits| bits.count_ones() as usize == count).map(subset).find(
        |cells| parts.transition.next(Parity::default(), |dx, dy| cells.contains(&(dx, dy)).into()) == 1,
    )
}

impl Neighbourhood {
    fn new(suffix: &'static str, name: &'static str) -> Option<Self> {
        let has_letters = ('a'..='z').any(|letter| born_on(&format!("2{letter}"), suffix).is_some());
        let count = |(count, digit): (usize, char)| {
            born_on(&digit.to_string(), suffix)?;
            let letter = |letter: char| {
                let cells = arrangement(&born_on(&format!("{digit}{letter}"), suffix)?, count)?;
                Some(Letter { letter, cells })
            };
            Some(Count { digit, letters: ('a'..='z').filter(|_| has_letters).filter_map(letter).collect() })
        };
        let is_hexagonal = Parts::of(&born_on("", suffix)?).shape == Shape::Hexagon;
        Some(Self {
            suffix,
            name,
            is_hexagonal,
            counts: DIGITS.chars().enumerate().map_while(count).collect(),
        })
    }

    /// The items of a list in its canonical spelling, such as `2-a3`.
    fn items(&self, list: &str) -> Vec<String> {
        let of_count = |Count { digit, letters }: &Count| {
            let Some((_, after)) = list.split_once(*digit) else { return Vec::new() };
            if letters.is_empty() {
                return vec![digit.to_string()];
            }
            let named = after.split(|c| DIGITS.contains(c)).next().unwrap_or_default();
            let is_all_but = named.is_empty() || named.starts_with('-');
            let chosen = letters.iter().filter(|each| named.contains(each.letter) != is_all_but);
            chosen.map(|each| format!("{digit}{}", each.letter)).collect()
        };
        self.counts.iter().flat_map(of_count).collect()
    }

    /// `None` unless the form, so filled in, gives the very same rule.
    fn form(&self, rule: &Rule) -> Option<Form> {
        let (plain, suffix) = (on_plane(rule), self.suffix);
        let spelling = plain.to_string();
        let (birth, survival) = match spelling.strip_suffix(suffix)?.split('/').collect::<Vec<_>>()[..] {
            [birth, survival] | [survival, birth, _] => (self.items(birth), self.items(survival)),
            _ => return None,
        };
        let states = rule.states();
        let ages = if spelling.starts_with('B') { String::new() } else { format!("/G{states}") };
        let again: Rule = format!("B{}/S{}{ages}{suffix}", birth.concat(), survival.concat()).parse().ok()?;
        let grid = Parts::of(rule).grid.to_string();
        (again == plain).then_some(Form { suffix, birth, survival, states, grid })
    }
}

/// `None` for a rule that is more than lists for birth and survival.
pub(crate) fn form_of(rule: &Rule) -> Option<Form> {
    NEIGHBOURHOODS.iter().find_map(|neighbourhood| neighbourhood.form(rule))
}
