//! lifelib's spellings of BSFKL (`b3s23f01k456l2`), deficient (`b2s23d`, `b2s23dp`) and extended Generations
//! (`b3s23d1-1-2`) rules. All text here is in lower case, without spaces, and slashes may part the lists.

use super::lattice::MOORE;
use super::lifelike::{List, Lists};
use crate::describe::{self, Family};
use crate::error::{Parsed, number, quoted};
use crate::rule::{Definition, Shape};
use crate::transition::{self, Multistate, TransitionFunction, Transitions, bit_at};

/// The order in which lifelib gives a state to each arrangement of a number of neighbours.
const DEFICIENT_LETTERS: &str = "cekainyqjrtwz";

/// `None` unless birth and survival are followed by F or D, which are not among Hensel's letters.
pub(super) fn parse(text: &str) -> Option<Parsed<Definition>> {
    let (lists, rest) = text.split_at(text.find(['f', 'd']).filter(|_| text.starts_with('b'))?);
    Some(with_lists(lists.trim_end_matches(['/', '_']), rest))
}

fn with_lists(lists: &str, rest: &str) -> Parsed<Definition> {
    let lists = Lists::parse(lists, MOORE)?;
    if lists.states.is_some() {
        return Err("it cannot have a number of states as well as F or D".to_owned());
    }
    if lists.birth.0.contains_key(&0) {
        return Err("birth on 0 neighbours (B0) needs a rule of two states".to_owned());
    }
    match rest.split_at(1) {
        ("f", rest) => bsfkl(&lists, &rest.replace(['/', '_'], "")),
        (_, "") => Ok(deficient(&lists, false)),
        (_, "p") => Ok(deficient(&lists, true)),
        (_, stretches) => extended(&lists, stretches),
    }
}

/// The canonical spelling is lifelib's own: the lists, and then `ending`.
fn defined(lists: &Lists, ending: &str, rule: Multistate, family: Family, more: &str) -> Definition {
    let spelling = format!(
        "b{}s{}{ending}",
        lists.birth.spelled(MOORE).concat(),
        lists.survival.spelled(MOORE).concat()
    );
    let summary = format!("{} {more}", lists.summary());
    let mut definition =
        Definition::new(spelling, TransitionFunction::Multistate(rule), Shape::Square, family, summary);
    definition.other_names.lifelib = Some(definition.spelling.clone());
    definition.beyond_golly()
}

/// `text` is what follows the F.
fn bsfkl(lists: &Lists, text: &str) -> Parsed<Definition> {
    let parts = text.split_once('k').and_then(|(f, rest)| Some((f, rest.split_once('l')?)));
    let is_counts = |list: &str| list.bytes().all(|c| c.is_ascii_digit());
    let (f, (k, l)) = parts
        .filter(|&(f, (k, l))| [f, k, l].into_iter().all(is_counts) && !lists.is_isotropic())
        .ok_or("a BSFKL rule has five lists of counts, without letters, as in b3s23f01k456l2")?;
    let (f, k, l) =
        (List::parse(f, false, MOORE)?, List::parse(k, false, MOORE)?, List::parse(l, false, MOORE)?);
    let ending =
        format!("f{}k{}l{}", f.spelled(MOORE).concat(), k.spelled(MOORE).concat(), l.spelled(MOORE).concat());
    let with = |list: &List, what: &str| match describe::counts(&list.counts()) {
        counts if counts.is_empty() => "never".to_owned(),
        counts => format!("with {} {what} neighbours", describe::one_of(&counts)),
    };
    let more = format!(
        "A live cell that does not survive turns destructive (state 2). A birth is allowed {}, and a live cell is killed {}. A destructive cell dies {}.",
        with(&f, "destructive"),
        with(&k, "destructive"),
        with(&l, "live"),
    );
    let [forcing, killing, living] =
        [f, k, l].map(|list| Transitions::from_neighbours(|_, around| list.accepts(around, MOORE)));
    let rule = Multistate::Bsfkl { core: lists.table(transition::MOORE), forcing, killing, living };
    Ok(defined(lists, &ending, rule, Family::Bsfkl, &more)
        .with_state_names([(1, "alive"), (2, "destructive")]))
}

fn deficient(lists: &Lists, is_permanent: bool) -> Definition {
    let mut arrangements = Vec::new();
    for (&count, held) in &lists.birth.0 {
        let letters = held.clone().unwrap_or_else(|| MOORE.letters_of(count));
        arrangements.extend(
            DEFICIENT_LETTERS
                .chars()
                .filter(|&letter| letters.contains(letter))
                .map(|letter| (count, letter)),
        );
    }
    let core = lists.table(transition::MOORE);
    let newborn = Box::new(std::array::from_fn(|index| {
        let index = index as u16;
        let is_born = index & bit_at(4) == 0 && core.get(index);
        let arrangement = MOORE.letter(index).map(|letter| (index.count_ones(), letter));
        // Eight neighbours have no letter, and bear a cell in state 1.
        let state =
            arrangements.iter().position(|&known| Some(known) == arrangement).map_or(1, |at| at as u8 + 2);
        if is_born { state } else { 0 }
    }));
    let (ending, how_long) =
        if is_permanent { ("dp", "for as long as it lives") } else { ("d", "in its first generation") };
    let more = format!(
        "A newborn cell's state tells which arrangement of neighbours bore it, and {how_long} it prevents any birth beside it by that arrangement."
    );
    let names = (2..).zip(arrangements.iter().map(|(count, letter)| format!("born by {count}{letter}")));
    defined(lists, ending, Multistate::Deficient { core, newborn, is_permanent }, Family::Deficient, &more)
        .with_state_names([(1, "alive".to_owned())].into_iter().chain(names))
}

/// `text` is the lengths of the stretches of states, which are alive and not by turns.
fn extended(lists: &Lists, text: &str) -> Parsed<Definition> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(format!(
            "after D comes nothing, P, or numbers of states such as 1-2-1, not {}",
            quoted(text)
        ));
    }
    let (mut is_alive, mut lengths) = (vec![false], Vec::new());
    for (at, length) in text.split('-').enumerate() {
        let length = number(length, "the length of a stretch of states", u32::from(at > 0)..=255)?;
        is_alive.extend((0..length).map(|_| at % 2 == 0));
        lengths.push(length.to_string());
        if is_alive.len() > 256 {
            return Err("it has more than 256 states".to_owned());
        }
    }
    let alive: transition::CountSet =
        (0..).zip(&is_alive).filter(|(_, alive)| **alive).map(|(state, _)| state..=state).collect();
    if alive.ranges().is_empty() {
        return Err("none of its states is alive".to_owned());
    }
    let more = format!(
        "A cell is born in state 1, and counts as alive in state {}. In any other, or if it does not survive, it goes on to the next state, and from state {} to 0.",
        describe::one_of(&describe::counts(&alive)),
        is_alive.len() - 1
    );
    let rule = Multistate::Extended { core: lists.table(transition::MOORE), is_alive };
    Ok(defined(lists, &format!("d{}", lengths.join("-")), rule, Family::ExtendedGenerations, &more))
}
