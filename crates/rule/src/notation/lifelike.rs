//! Birth and survival lists: `B3/S23`, `23/3`, Hensel's `B2-a/S12`, Generations' `345/2/4` and Bays' `2,3/3`.

use std::collections::BTreeMap;

use super::{hensel, larger, on_block, state_count};
use crate::describe::{self, Family};
use crate::error::{Parsed, number, quoted};
use crate::peers::{self, OtherNames};
use crate::rule::{Definition, Shape};
use crate::transition::{self, CountSet, Counts, Neighbourhood, RangeRule, TransitionFunction, Transitions};

/// What the letter at the end of a rule selects.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    suffix: &'static str,
    shape: Shape,
    pub(super) neighbours: u32,
    name: &'static str,
}

const MOORE: Lattice = Lattice { suffix: "", shape: Shape::Square, neighbours: 8, name: "a square" };
const LATTICES: [Lattice; 4] = [
    Lattice { suffix: "H", shape: Shape::Hexagon, neighbours: 6, name: "a hexagon" },
    Lattice { suffix: "V", shape: Shape::Square, neighbours: 4, name: "a cell in a von Neumann rule" },
    Lattice { suffix: "L", shape: Shape::Triangle, neighbours: 12, name: "a triangle" },
    Lattice { suffix: "P", shape: Shape::Pentagon, neighbours: 7, name: "a pentagon" },
];

/// How counts are written. Only triangles have more than 9 neighbours.
const DIGITS: &str = "0123456789XYZ";

/// The counts in a list, each with the Hensel letters that it is held to, or `None` for all arrangements.
#[derive(Default)]
pub(super) struct List(pub(super) BTreeMap<u32, Option<String>>);

/// `text` is in lower case, without spaces.
pub(super) fn parse(text: &str) -> Parsed<Definition> {
    let (text, lattice) = split_lattice(text);
    let (birth, survival, states) = match four_numbers(text) {
        Some([survival, birth]) => (birth, survival, None),
        None => fields(text)?,
    };
    let by_commas = text.contains(',');
    let (birth, survival) =
        (List::parse(&birth, by_commas, lattice)?, List::parse(&survival, by_commas, lattice)?);
    let states = states.as_deref().map(state_count).transpose()?;
    let spelling = spelled(&birth, &survival, states, lattice);
    let isotropic = birth.0.values().chain(survival.0.values()).any(Option::is_some);
    let counted = format!("of its {} neighbours alive", lattice.neighbours);
    let summary = if isotropic {
        describe::birth_and_survival(&birth.spelled(), &survival.spelled(), &counted)
            + " Letters pick arrangements of the neighbours, in Hensel's notation; a minus means all but those."
    } else {
        describe::birth_and_survival(
            &describe::counts(&birth.counts()),
            &describe::counts(&survival.counts()),
            &counted,
        )
    };
    let other_names = other_names(&birth, &survival, states.unwrap_or(2), lattice);
    let neighbourhood = match lattice.shape {
        Shape::Triangle => Neighbourhood::named('L', 1),
        Shape::Pentagon => Some(Neighbourhood::pentagonal()),
        _ => None,
    };
    if let Some(neighbourhood) = neighbourhood {
        let counts = Counts { birth: birth.counts(), survival: survival.counts() };
        let range_rule =
            RangeRule::new(neighbourhood, &counts, RangeRule::plain_state_weights(states.unwrap_or(2)))?;
        let family = if states.is_some() { Family::Generations } else { Family::OuterTotalistic };
        let definition =
            Definition::new(spelling, TransitionFunction::Range(range_rule), lattice.shape, family, summary);
        return Ok(Definition { other_names, has_live_background: counts.birth.contains(0), ..definition });
    }
    let counted = match lattice.neighbours {
        6 => transition::HEXAGONAL,
        4 => transition::VON_NEUMANN,
        _ => transition::MOORE,
    };
    let core = Transitions::from_neighbours(|alive, around| {
        if alive { &survival } else { &birth }.accepts(around & counted)
    });
    let family = if isotropic { Family::Isotropic } else { Family::OuterTotalistic };
    Ok(Definition { other_names, ..on_block(spelling, core, states, lattice.shape, family, summary)? })
}

fn other_names(birth: &List, survival: &List, states: u16, lattice: Lattice) -> OtherNames {
    let lifelib = ["", "H"].contains(&lattice.suffix).then(|| {
        peers::lifelib_lists(&birth.spelled().concat(), &survival.spelled().concat(), states, lattice.suffix)
    });
    let golly = (lattice.shape == Shape::Triangle).then(|| {
        let counts = Counts { birth: birth.counts(), survival: survival.counts() };
        larger::spelled_with_lists(1, states, &counts, "L")
    });
    OtherNames { lifelib, golly }
}

/// The canonical spelling.
pub(super) fn spelled(birth: &List, survival: &List, states: Option<u16>, lattice: Lattice) -> String {
    let (b, s, suffix) = (birth.spelled().concat(), survival.spelled().concat(), lattice.suffix);
    match states {
        Some(states) => format!("{s}/{b}/{states}{suffix}"),
        None => format!("B{b}/S{s}{suffix}"),
    }
}

pub(super) fn split_lattice(text: &str) -> (&str, Lattice) {
    let stripped =
        |lattice: Lattice| Some((text.strip_suffix(&lattice.suffix.to_ascii_lowercase())?, lattice));
    LATTICES.into_iter().find_map(stripped).unwrap_or((text, MOORE))
}

/// Bays' oldest form: `2333` survives on 2 to 3 and is born on 3 to 3.
fn four_numbers(text: &str) -> Option<[String; 2]> {
    let &[a, b, c, d] = text.as_bytes() else { return None };
    let range = |low: u8, high: u8| (low..=high).map(char::from).collect();
    (text.bytes().all(|digit| digit.is_ascii_digit()) && a <= b && c <= d).then(|| [range(a, b), range(c, d)])
}

/// Bays wrote his rules for cubes in that form too. Only `2333` surely means squares.
pub(crate) fn three_dimensional_note(text: &str) -> Option<String> {
    let [survival, birth] = four_numbers(text).filter(|_| text != "2333")?;
    Some(format!(
        "{text} is taken to be B{birth}/S{survival} on squares; Bays also writes 3D rules so, but Lifeworks runs only two dimensions"
    ))
}

/// Splits a rule into its birth list, its survival list and its number of states.
fn fields(text: &str) -> Parsed<(String, String, Option<String>)> {
    // `c` is also a Hensel letter, so it is a label only after a slash.
    let text = text.replace('_', "/").replace("/c", "/g");
    let mut labelled: [Option<String>; 3] = Default::default();
    let mut bare = Vec::new();
    for part in text.split('/') {
        let starts: Vec<usize> = part.match_indices(['b', 's', 'g']).map(|(at, _)| at).collect();
        if starts.first() != Some(&0) {
            bare.push(part[..starts.first().copied().unwrap_or(part.len())].to_owned());
        }
        for (i, &start) in starts.iter().enumerate() {
            let (label, value) = part[start..starts.get(i + 1).copied().unwrap_or(part.len())].split_at(1);
            if labelled["sbg".find(label).unwrap_or(0)].replace(value.to_owned()).is_some() {
                return Err(format!("{} is given twice", label.to_uppercase()));
            }
        }
    }
    if bare.len() == 1 && labelled.iter().all(Option::is_none) {
        return Err("say which counts give birth and which survival, as in B3/S23".to_owned());
    }
    // Parts without a letter are survival, birth and states, in that order.
    let mut bare = bare.into_iter();
    let [survival, birth, states] = labelled.map(|field| field.or_else(|| bare.next()));
    if bare.next().is_some() {
        return Err("it has too many parts; a rule is B3/S23, or 345/2/4 with a number of states".to_owned());
    }
    Ok((birth.unwrap_or_default(), survival.unwrap_or_default(), states))
}

impl List {
    fn parse(text: &str, by_commas: bool, lattice: Lattice) -> Parsed<Self> {
        let mut list = Self::default();
        if by_commas {
            for item in text.split(',').filter(|_| !text.is_empty()) {
                list.add(number(item, "a count of neighbours", 0..=u32::MAX)?, "", lattice)?;
            }
            return Ok(list);
        }
        let digits = if lattice.shape == Shape::Triangle { DIGITS } else { &DIGITS[..10] };
        let count_of = |c: char| digits.find(c.to_ascii_uppercase());
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let count = count_of(first)
                .ok_or_else(|| format!("expected a count of neighbours at {}", quoted(rest)))?;
            let end = rest[1..].find(|c| count_of(c).is_some()).map_or(rest.len(), |at| at + 1);
            list.add(count as u32, &rest[1..end], lattice)?;
            rest = &rest[end..];
        }
        Ok(list)
    }

    fn add(&mut self, count: u32, letters: &str, lattice: Lattice) -> Parsed<()> {
        if count > lattice.neighbours {
            return Err(format!(
                "it counts {count} neighbours, but {} has only {}",
                lattice.name, lattice.neighbours
            ));
        }
        if letters.is_empty() {
            self.0.insert(count, None);
            return Ok(());
        }
        if lattice.neighbours != 8 {
            return Err(format!(
                "{} after {count}: letters go only with the 8 neighbours of a square",
                quoted(letters)
            ));
        }
        let all = hensel::letters_of(count);
        let (negated, named) = letters.strip_prefix('-').map_or((false, letters), |named| (true, named));
        if named.is_empty() || named.contains(|letter| !all.contains(letter)) {
            let allowed =
                if all.is_empty() { "no letters".to_owned() } else { format!("only the letters {all}") };
            return Err(format!(
                "{} is not an arrangement: {count} takes {allowed}",
                quoted(&format!("{count}{letters}"))
            ));
        }
        if let Some(held) = self.0.get(&count).cloned().unwrap_or(Some(String::new())) {
            let joined: String =
                all.chars().filter(|&l| held.contains(l) || named.contains(l) != negated).collect();
            if !joined.is_empty() {
                self.0.insert(count, (joined != all).then_some(joined));
            }
        }
        Ok(())
    }

    fn accepts(&self, neighbours: u16) -> bool {
        self.0.get(&neighbours.count_ones()).is_some_and(|letters| {
            letters
                .as_ref()
                .is_none_or(|letters| hensel::letter(neighbours).is_some_and(|l| letters.contains(l)))
        })
    }

    fn counts(&self) -> CountSet {
        self.0.keys().map(|&count| count.into()..=count.into()).collect()
    }

    /// Each count with the shorter of its plain and minus forms.
    fn spelled(&self) -> Vec<String> {
        let spell = |(&count, letters): (&u32, &Option<String>)| {
            let digit = &DIGITS[count as usize..=count as usize];
            let Some(letters) = letters else { return digit.to_owned() };
            let others: String =
                hensel::letters_of(count).chars().filter(|&l| !letters.contains(l)).collect();
            if others.len() + 1 < letters.len() {
                format!("{digit}-{others}")
            } else {
                format!("{digit}{letters}")
            }
        };
        self.0.iter().map(spell).collect()
    }
}
