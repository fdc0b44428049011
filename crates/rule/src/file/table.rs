//! The `@TABLE` section of a rule file.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::symmetry::{Neighbourhood, Symmetry};
use super::{Fault, Line, without_trailer};
use crate::error::{Parsed, number, quoted};
use crate::transition::{Lookup, Source, StateSet, Table};

/// Transitions after repeated variables and symmetries are written out.
const MAX_TRANSITIONS: usize = 1 << 22;
/// The same times the number of states, which the table's memory follows.
const MAX_ENTRIES: usize = 1 << 27;

pub(super) fn parse(lines: &[Line], title_line: usize) -> Result<Lookup, Fault> {
    // Wherever a setting stands, it holds for the whole table.
    let (settings, rest): (Vec<Line>, Vec<Line>) = lines.iter().partition(|line| is_setting(line.1));
    let setting = |names: &[&str]| {
        super::setting(&settings, names)
            .ok_or_else(|| (title_line, format!("the table must first give \"{}:\"", names[0])))
    };
    let (line, states) = setting(&["n_states"])?;
    let states = number(states, "n_states", 2..=256).map_err(|cause| (line, cause))? as u16;
    let (line, neighbourhood) = setting(&["neighborhood", "neighbourhood"])?;
    let neighbourhood = Neighbourhood::named(neighbourhood).map_err(|cause| (line, cause))?;
    let (line, symmetry) = setting(&["symmetries"])?;
    let symmetry = neighbourhood.symmetry(symmetry).map_err(|cause| (line, cause))?;

    let mut reader = Reader { states, neighbourhood, symmetry, variables: FxHashMap::default() };
    let mut transitions = Vec::new();
    let (mut expanded, limit) = (0usize, MAX_TRANSITIONS.min(MAX_ENTRIES / usize::from(states)));
    // Everything is counted before anything is expanded, so that a refusal is quick.
    for (number, line) in rest {
        let Some(transition) = reader.read(line).map_err(|cause| (number, cause))? else { continue };
        expanded = expanded.saturating_add(transition.expansions(reader.symmetry));
        if expanded > limit {
            return Err((
                number,
                format!("variables and symmetries expand the table past the limit of {limit} transitions"),
            ));
        }
        transitions.push(transition);
    }
    let mut table = Table::new(neighbourhood.places, states);
    transitions.iter().for_each(|transition| transition.expand(&mut Vec::new(), symmetry, &mut table));
    Ok(Lookup { states, cells: neighbourhood.places, source: Source::Table(table) })
}

fn is_setting(line: &str) -> bool {
    let is_name = |name: &str| name.trim_end().chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    line.split_once(':').is_some_and(|(name, _)| is_name(name))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    AnyOf(StateSet),
    /// A variable that appears more than once, and has the same value each time.
    Bound(usize),
}

struct Transition {
    /// The cell, its neighbours, and its next state.
    terms: Vec<Term>,
    /// The values of each bound variable, in the order written, since the first match wins.
    bound: Vec<Vec<u8>>,
}

impl Transition {
    fn expansions(&self, symmetry: Symmetry) -> usize {
        let images = symmetry.images(&self.terms[1..self.terms.len() - 1]).len();
        self.bound.iter().fold(images, |product, values| product.saturating_mul(values.len()))
    }

    /// The last bound variable changes slowest.
    fn expand(&self, chosen: &mut Vec<u8>, symmetry: Symmetry, table: &mut Table) {
        if let Some(values) = self.bound.iter().rev().nth(chosen.len()) {
            for &value in values {
                chosen.push(value);
                self.expand(chosen, symmetry, table);
                chosen.pop();
            }
            return;
        }
        let settle = |term: &Term| match *term {
            Term::AnyOf(states) => states,
            Term::Bound(variable) => StateSet::from_iter([chosen[self.bound.len() - 1 - variable]]),
        };
        let sets: Vec<StateSet> = self.terms.iter().map(settle).collect();
        let output = sets[sets.len() - 1].iter().next().unwrap_or(0);
        for ring in symmetry.images(&sets[1..sets.len() - 1]) {
            table.push([sets[0]].into_iter().chain(ring), output);
        }
    }
}

struct Reader<'a> {
    states: u16,
    neighbourhood: &'static Neighbourhood,
    symmetry: Symmetry,
    variables: FxHashMap<&'a str, Vec<u8>>,
}

impl<'a> Reader<'a> {
    /// Reads a variable or a transition.
    fn read(&mut self, line: &'a str) -> Parsed<Option<Transition>> {
        let words = |text: &'a str| {
            text.split(|c: char| ",={}".contains(c) || c.is_whitespace()).filter(|word| !word.is_empty())
        };
        let declaration =
            line.split_once(char::is_whitespace).filter(|(first, _)| first.eq_ignore_ascii_case("var"));
        let Some((_, declaration)) = declaration else {
            let mut terms: Vec<&str> = words(line).collect();
            let first = terms.first().copied().unwrap_or("");
            // No state has four digits, so those are a transition without commas.
            let digits = first.bytes().take_while(u8::is_ascii_digit).count();
            if self.states <= 10 && digits >= 4 && !self.variables.contains_key(first) {
                terms = (0..digits).map(|at| &first[at..=at]).collect();
            }
            return self.transition(&terms).map(Some);
        };
        let mut words = words(declaration);
        let name = words.next().unwrap_or("");
        let mut values = Vec::new();
        for word in words {
            let fresh: Vec<u8> =
                self.values(word)?.into_iter().filter(|state| !values.contains(state)).collect();
            values.extend(fresh);
        }
        if values.is_empty() {
            return Err("a variable is written as: var a={0,1,2}".to_owned());
        }
        self.variables.insert(name, values);
        Ok(None)
    }

    fn values(&self, word: &str) -> Parsed<Vec<u8>> {
        match self.variables.get(word) {
            Some(values) => Ok(values.clone()),
            None if word.starts_with(|c: char| c.is_ascii_digit()) => {
                Ok(vec![number(without_trailer(word), "a state", 0..=u32::from(self.states) - 1)? as u8])
            }
            None => Err(format!("the variable {} is not declared", quoted(word))),
        }
    }

    fn transition(&self, words: &[&str]) -> Parsed<Transition> {
        let needed = self.neighbourhood.places.len() + 1;
        // As in Golly, whatever follows the result is a remark.
        let words = words
            .get(..needed)
            .ok_or_else(|| format!("a transition has {needed} entries, not {}", words.len()))?;
        let repeated = |word: &str| words.iter().filter(|other| **other == word).count() > 1;
        let bound: BTreeMap<&str, &Vec<u8>> = words
            .iter()
            .filter(|word| repeated(word))
            .filter_map(|&word| Some((word, self.variables.get(word)?)))
            .collect();
        let term = |word: &&str| match bound.keys().position(|name| name == word) {
            Some(variable) => Ok(Term::Bound(variable)),
            None => self.values(word).map(|values| Term::AnyOf(values.into_iter().collect())),
        };
        let terms: Vec<Term> = words.iter().map(term).collect::<Parsed<_>>()?;
        if matches!(terms[needed - 1], Term::AnyOf(states) if states.iter().count() > 1) {
            return Err(format!(
                "the result {} must be a state, or a variable among the inputs",
                quoted(words[needed - 1])
            ));
        }
        Ok(Transition { terms, bound: bound.into_values().cloned().collect() })
    }
}
