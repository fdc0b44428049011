//! Rules that are known by a name.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::describe::Family;
use crate::error::{Parsed, quoted};
use crate::rule::{Definition, Shape};
use crate::transition::{Constructor, Lookup, Marks, Source, TransitionFunction};
use crate::{file, notation};

/// Names and canonical spellings. The first name of a spelling is the one shown.
const WELL_KNOWN: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("AntiLife", "B0123478/S01234678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Day & Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("DotLife", "B3/S023"),
    ("DryLife", "B37/S23"),
    ("EightLife", "B3/S238"),
    ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("HighLife", "B36/S23"),
    ("HoneyLife", "B38/S238"),
    ("Iceballs", "B25678/S5678"),
    ("Life without Death", "B3/S012345678"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("LowDeath", "B368/S238"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Pseudo Life", "B357/S238"),
    ("Replicator", "B1357/S1357"),
    ("Seeds", "B2/S"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Vote", "B5678/S45678"),
    ("Walled Cities", "B45678/S2345"),
    ("HexLife", "B2/S34H"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Bombers", "345/24/25"),
    ("Fireworks", "2/13/21"),
    ("Frogs", "12/34/3"),
    ("Lava", "12345/45678/8"),
    ("Lines", "012345/458/3"),
    ("Spirals", "2/234/5"),
    ("Sticks", "3456/2/6"),
    ("Transers", "345/26/5"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
];

/// The further names that are shown too.
const SHOWN_ALIASES: [&str; 7] = ["Critters", "BBM", "HPP_Gas", "Sand", "Tron", "PCA_4", "alternlife"];
/// A further name that only its space sets apart from a well-known one.
const SPACED: (&str, &str) = ("Hex Life", "HexLife");

const CONSTRUCTORS: [(&str, Constructor, u16, &str); 3] = [
    (
        "JvN29",
        Constructor::JvN29,
        29,
        "John von Neumann's automaton for self-reproducing machines: pulses run along arrows and build new cells.",
    ),
    (
        "Nobili32",
        Constructor::Nobili32,
        32,
        "Renato Nobili's variant of von Neumann's automaton, in which signals can cross and be stored.",
    ),
    (
        "Hutton32",
        Constructor::Hutton32,
        32,
        "Tim Hutton's variant of von Neumann's automaton, in which one line of arrows can build and retract.",
    ),
];

const WIREWORLD: (&str, &str) = ("WireWorld", include_str!("WireWorld.rule"));

/// Names that mean another rule elsewhere: where, and which.
const AMBIGUOUS: [(&str, &str, &str); 5] = [
    ("Bugs", "LifeViewer", "B3567/S15678"),
    ("Gnarl", "Golly's manual", "R1,C0,M1,S1..1,B1..1,NN"),
    ("HexLife", "LifeViewer", "B3o/S234-o6H"),
    ("InverseLife", "LifeViewer", "B012345678/S34678"),
    ("Majority", "LifeViewer", "B45678/S5678"),
];

/// A name without its case, and without what sets its words apart. Any other hyphen is part of it, as in `Conway--`.
fn key(name: &str) -> String {
    let name = name.replace('&', "and").to_lowercase().replace([' ', '\'', '’'], "");
    let joins_words = |at: usize| {
        name[..at].ends_with(char::is_alphanumeric) && name[at + 1..].starts_with(char::is_alphanumeric)
    };
    name.char_indices().filter(|&(at, c)| !("-_".contains(c) && joins_words(at))).map(|(_, c)| c).collect()
}

/// Each further name, with its spelling.
fn aliases() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("aliases.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(" = "))
}

/// The spelling that a further name stands for. A few differ from others only in case or spaces, as `BoatLife` and
/// `boatLife` do, so the closest match wins.
fn spelling_of_alias(name: &str) -> Option<&'static str> {
    static BY_KEY: LazyLock<FxHashMap<String, Vec<(&str, &str)>>> = LazyLock::new(|| {
        let mut by_key = FxHashMap::<_, Vec<_>>::default();
        aliases().for_each(|alias| by_key.entry(key(alias.0)).or_default().push(alias));
        by_key
    });
    let similar = BY_KEY.get(&key(name))?.iter();
    similar.min_by_key(|(known, _)| (*known != name, !known.eq_ignore_ascii_case(name))).map(|alias| alias.1)
}

/// A name as it is, and then without each suffix such as History that it ends in.
fn with_suffixes_apart(name: &str) -> impl Iterator<Item = (&str, &'static str)> {
    [""].into_iter().chain(Marks::ALL.map(Marks::suffix)).filter_map(|suffix| {
        let (base, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        let unjoined = base
            .strip_suffix(['-', '_'])
            .filter(|word| !suffix.is_empty() && word.ends_with(char::is_alphanumeric));
        end.eq_ignore_ascii_case(suffix).then(|| (unjoined.unwrap_or(base).trim_end(), suffix))
    })
}

/// A rule by one of its further names, perhaps with History or the like after it. Any rule file wins over these.
pub(crate) fn alias(name: &str) -> Option<Parsed<Definition>> {
    with_suffixes_apart(name)
        .find_map(|(base, suffix)| notation::parse(&format!("{}{suffix}", spelling_of_alias(base)?)))
}

/// A rule and the grid after its colon. One name has a colon of its own.
pub(crate) fn split_grid(text: &str) -> Option<(&str, &str)> {
    let (before, grid) = text.rsplit_once(':')?;
    let may_be_name = text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains('/');
    match (may_be_name && alias(text).is_some(), may_be_name && alias(before).is_some()) {
        (true, _) => None,
        (_, true) => Some((before, grid)),
        _ => text.split_once(':'),
    }
}

pub(crate) fn ambiguity_note(name: &str) -> Option<String> {
    if name.eq_ignore_ascii_case(SPACED.0) {
        let (spaced, joined) = SPACED;
        let (ours, other) = (spelling_of_alias(spaced)?, spelling_of(joined)?);
        return Some(format!("{spaced} is taken to be {ours}, as in LifeViewer; {joined} is {other}"));
    }
    let is_meant = |known: &str| with_suffixes_apart(name).any(|(base, _)| key(base) == key(known));
    let (known, place, other) = AMBIGUOUS.into_iter().find(|(known, ..)| is_meant(known))?;
    let ours = spelling_of(known).or_else(|| spelling_of_alias(known))?;
    Some(format!("{known} is taken to be {ours}; {place} gives that name to {other}"))
}

/// One name for each rule that has one, Life first.
pub fn well_known_names() -> impl Iterator<Item = &'static str> {
    let shown = WELL_KNOWN.iter().filter(|known| name_of(known.1) == Some(known.0)).map(|known| known.0);
    shown
        .chain([WIREWORLD.0, "LifeHistory"])
        .chain(CONSTRUCTORS.iter().map(|known| known.0))
        .chain(SHOWN_ALIASES)
}

pub(crate) fn name_of(spelling: &str) -> Option<&'static str> {
    static SHOWN: LazyLock<Vec<(&str, &str)>> =
        LazyLock::new(|| aliases().filter(|alias| SHOWN_ALIASES.contains(&alias.0)).collect());
    WELL_KNOWN.iter().chain(&*SHOWN).find(|known| known.1 == spelling).map(|known| known.0)
}

pub(crate) fn spelling_of(name: &str) -> Option<&'static str> {
    static BY_KEY: LazyLock<FxHashMap<String, &str>> =
        LazyLock::new(|| WELL_KNOWN.iter().map(|&(name, spelling)| (key(name), spelling)).collect());
    BY_KEY.get(&key(name)).copied().filter(|_| !name.eq_ignore_ascii_case(SPACED.0))
}

pub(crate) fn definition(name: &str) -> Option<Parsed<Definition>> {
    if key(name) == key(WIREWORLD.0) {
        return Some(file::parse(WIREWORLD.0, WIREWORLD.1));
    }
    if let Some(&(name, constructor, states, summary)) =
        CONSTRUCTORS.iter().find(|known| key(known.0) == key(name))
    {
        let transition = TransitionFunction::Lookup(Lookup {
            states,
            cells: &[1, 3, 4, 5, 7],
            source: Source::Constructor(constructor),
        });
        return Some(Ok(Definition::new(
            name.to_owned(),
            transition,
            Shape::Square,
            Family::Constructor,
            summary.to_owned(),
        )));
    }
    notation::parse(spelling_of(name)?)
}

/// The message for a name that nothing answers to.
pub(crate) fn unknown(name: &str) -> String {
    if name.is_empty() {
        return "the rule is empty; Life is written B3/S23".to_owned();
    }
    let wanted: String = key(name).chars().take(40).collect();
    let nearest = |names: &mut dyn Iterator<Item = String>| {
        let distances = names.map(|known| (strsim::damerau_levenshtein(&key(&known), &wanted), known));
        distances.min().filter(|&(distance, _)| distance <= wanted.len().div_ceil(4))
    };
    let built_in = CONSTRUCTORS.iter().map(|known| known.0).chain([WIREWORLD.0]);
    let plain = WELL_KNOWN.iter().map(|known| known.0).chain(built_in).map(str::to_owned);
    let common = nearest(&mut plain.chain(Marks::ALL.map(|marks| format!("Life{}", marks.suffix()))));
    let rare = nearest(&mut aliases().map(|known| known.0.to_owned()))
        .filter(|rare| common.as_ref().is_none_or(|common| rare.0 < common.0));
    let advice = "write a rule such as B3/S23, or give the folder that holds its .rule file with --rules";
    let hint = match (common, rare) {
        // Among so many names, one may be near by chance.
        (_, Some((_, known))) => format!(" (did you mean {known}?); {advice}"),
        (Some((_, known)), None) => format!("; did you mean {known}?"),
        (None, None) => format!("; {advice}"),
    };
    format!("unknown rule {}{hint}", quoted(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gives_its_canonical_spelling() {
        for (name, spelling) in WELL_KNOWN.iter().copied().chain(aliases()) {
            assert_eq!(name.parse::<crate::Rule>().unwrap().to_string(), spelling);
        }
    }
}
