//! Birth and survival lists: `B3/S23`, `23/3`, Hensel's `B2-a/S12`, Generations' `345/2/4` and Bays' `2,3/3`.

use std::collections::BTreeMap;

use super::lattice::{Counted, Lattice};
use super::{larger, on_block, state_count};
use crate::describe::{self, Family};
use crate::error::{Parsed, number, quoted};
use crate::peers::{self, OtherNames};
use crate::rule::{Definition, Shape};
use crate::transition::{CountSet, Counts, RangeRule, TransitionFunction, Transitions};

/// How counts are written. Only triangles have more than 9 neighbours.
const DIGITS: &str = "0123456789XYZ";

/// The counts in a list, each with the letters that it is held to, or `None` for all arrangements.
#[derive(Default)]
pub(super) struct List(pub(super) BTreeMap<u32, Option<String>>);

/// A rule as it is written.
pub(super) struct Lists {
    pub(super) birth: List,
    pub(super) survival: List,
    pub(super) states: Option<u16>,
    pub(super) lattice: Lattice,
}

/// `text` is in lower case, without spaces.
pub(super) fn parse(text: &str) -> Parsed<Definition> {
    let (text, lattice) = Lattice::split(text);
    let lists = Lists::parse(text, lattice)?;
    let (spelling, summary, states) = (lists.spelled(), lists.summary(), lists.states);
    let definition = if let Some(neighbourhood) = lattice.neighbourhood() {
        let state_weights = RangeRule::plain_state_weights(states.unwrap_or(2));
        let range_rule = RangeRule::new(neighbourhood, &lists.counts(), state_weights)?;
        let (background, transition) = (range_rule.background, TransitionFunction::Range(range_rule));
        let family = if states.is_some() { Family::Generations } else { Family::OuterTotalistic };
        Definition::new(spelling, transition, lattice.shape, family, summary).with_background(background)
    } else {
        let counted = if let Counted::Block(bits) = lattice.counted { bits } else { 0 };
        let family = if lists.is_isotropic() { Family::Isotropic } else { Family::OuterTotalistic };
        on_block(spelling, lists.table(counted), states, lattice.shape, family, summary)?
    };
    Ok(Definition { other_names: lists.other_names(), ..definition })
}

impl Lists {
    /// `text` is without the lattice's suffix.
    pub(super) fn parse(text: &str, lattice: Lattice) -> Parsed<Self> {
        let (birth, survival, states) = match four_numbers(text) {
            Some([survival, birth]) => (birth, survival, None),
            None => fields(text)?,
        };
        let by_commas = text.contains(',');
        Ok(Self {
            birth: List::parse(&birth, by_commas, lattice)?,
            survival: List::parse(&survival, by_commas, lattice)?,
            states: states.as_deref().map(state_count).transpose()?,
            lattice,
        })
    }

    pub(super) fn is_isotropic(&self) -> bool {
        self.birth.0.values().chain(self.survival.0.values()).any(Option::is_some)
    }

    fn counts(&self) -> Counts {
        Counts { birth: self.birth.counts(), survival: self.survival.counts() }
    }

    /// Birth and survival among the `counted` bits of a table index.
    pub(super) fn table(&self, counted: u16) -> Transitions {
        Transitions::from_neighbours(|alive, around| {
            if alive { &self.survival } else { &self.birth }.accepts(around & counted, self.lattice)
        })
    }

    /// The canonical spelling.
    pub(super) fn spelled(&self) -> String {
        let [b, s] = [&self.birth, &self.survival].map(|list| list.spelled(self.lattice).concat());
        match self.states {
            Some(states) => format!("{s}/{b}/{states}{}", self.lattice.suffix),
            None => format!("B{b}/S{s}{}", self.lattice.suffix),
        }
    }

    /// Birth and survival in plain words.
    pub(super) fn summary(&self) -> String {
        let lattice = self.lattice;
        let words = |list: &List| {
            if self.is_isotropic() { list.spelled(lattice) } else { describe::counts(&list.counts()) }
        };
        let counted = format!("of its {} neighbours alive", lattice.neighbours());
        let summary = describe::birth_and_survival(&words(&self.birth), &words(&self.survival), &counted);
        match (self.is_isotropic(), lattice.shape) {
            (true, Shape::Hexagon) => {
                summary
                    + " Letters pick arrangements of the neighbours: o (ortho) for side by side, p (para) for evenly spread, and m (meta) for the rest; a minus means all but that."
            }
            (true, _) => {
                summary
                    + " Letters pick arrangements of the neighbours, in Hensel's notation; a minus means all but those."
            }
            _ if lattice.which.is_empty() => summary,
            _ => format!("A cell's neighbours are {}. {summary}", lattice.which),
        }
    }

    fn other_names(&self) -> OtherNames {
        let (suffix, states) = (self.lattice.suffix, self.states.unwrap_or(2));
        let [birth, survival] = [&self.birth, &self.survival].map(|list| list.spelled(self.lattice).concat());
        let lifelib =
            ["", "H"].contains(&suffix).then(|| peers::lifelib_lists(&birth, &survival, states, suffix));
        let as_hrot = |kind: &str| Some(larger::spelled_with_lists(1, states, &self.counts(), kind));
        let (golly, is_beyond_golly) = match suffix {
            "L" => (as_hrot("L"), false),
            "HT" => (as_hrot("3"), true),
            "H" => (None, self.is_isotropic()),
            _ => (None, self.lattice.shape == Shape::Triangle),
        };
        OtherNames { lifelib, golly, is_beyond_golly }
    }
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
    pub(super) fn parse(text: &str, by_commas: bool, lattice: Lattice) -> Parsed<Self> {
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
        if count > lattice.neighbours() {
            return Err(format!(
                "it counts {count} neighbours, but {} has only {}",
                lattice.cell_name(),
                lattice.neighbours()
            ));
        }
        if letters.is_empty() {
            self.0.insert(count, None);
            return Ok(());
        }
        if lattice.shape != Shape::Hexagon && letters.contains(['o', 'm', 'p']) {
            return Err(format!(
                "{} after {count}: the letters o, m and p are for hexagons, whose rules end in H",
                quoted(letters)
            ));
        }
        if !lattice.has_letters() {
            return Err(format!(
                "{} after {count}: letters go only with the 8 neighbours of a square or the 6 of a hexagon",
                quoted(letters)
            ));
        }
        let all = lattice.letters_of(count);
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

    pub(super) fn accepts(&self, neighbours: u16, lattice: Lattice) -> bool {
        self.0.get(&neighbours.count_ones()).is_some_and(|letters| {
            letters
                .as_ref()
                .is_none_or(|letters| lattice.letter(neighbours).is_some_and(|l| letters.contains(l)))
        })
    }

    pub(super) fn counts(&self) -> CountSet {
        self.0.keys().map(|&count| count.into()..=count.into()).collect()
    }

    /// Each count with the shorter of its plain and minus forms. A tie goes to the minus only on hexagons.
    pub(super) fn spelled(&self, lattice: Lattice) -> Vec<String> {
        let spell = |(&count, letters): (&u32, &Option<String>)| {
            let digit = &DIGITS[count as usize..=count as usize];
            let Some(letters) = letters else { return digit.to_owned() };
            let others: String =
                lattice.letters_of(count).chars().filter(|&l| !letters.contains(l)).collect();
            if others.len() + usize::from(lattice.shape != Shape::Hexagon) < letters.len() {
                format!("{digit}-{others}")
            } else {
                format!("{digit}{letters}")
            }
        };
        self.0.iter().map(spell).collect()
    }
}
