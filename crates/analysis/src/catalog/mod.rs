//! The built-in patterns, which are listed in the TOML files beside this one.
//!
//! Cells, names, finders and years for Life are facts from Stephen Silver's Life Lexicon, release 29.

mod facts;
mod lexicon;

use std::sync::{LazyLock, OnceLock};

use lifeworks_format::Document;
use lifeworks_format::read::{Options, from_bytes};
use lifeworks_rule::{Parts, Rule};

use self::facts::Facts;
use crate::cells::Cells;
use crate::identity::{Growth, Kind};
use crate::names::{self, Record};

const LIFE: &str = "B3/S23";

/// A pattern in the catalogue.
#[derive(Debug)]
pub struct Entry {
    facts: Facts,
    parsed: OnceLock<Cells>,
}

/// All the built-in patterns: still lifes, oscillators, spaceships, what grows, what settles, and other rules.
pub fn catalog() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> =
        LazyLock::new(|| facts::all().map(|facts| Entry { facts, parsed: OnceLock::new() }).collect());
    &ENTRIES
}

/// A name without its case, spaces and punctuation.
pub(crate) fn key(name: &str) -> String {
    name.to_lowercase().replace(|c: char| c.is_whitespace() || "-_'’$".contains(c), "")
}

/// The name that was probably meant by one that is not in the catalogue.
pub fn suggestion(name: &str) -> Option<&'static str> {
    let wanted: String = key(name).chars().take(60).collect();
    let all = || catalog().iter().flat_map(Entry::names).chain(names::lexicon().flat_map(Record::names));
    let nearest = all()
        .map(|known| (strsim::damerau_levenshtein(&key(known), &wanted), known))
        .min_by_key(|near| near.0);
    let typo = nearest.filter(|near| near.0 <= wanted.len().div_ceil(4)).map(|near| near.1);
    typo.or_else(|| all().find(|known| wanted.len() > 3 && key(known).starts_with(&wanted)))
}

/// Whether an entry [mentions](Entry::mentions) every word. `period 3` and `period-3` ask for just that period, and
/// `p3` for that or for a mention.
pub fn is_described_by(entry: &Entry, phrase: &str) -> bool {
    let phrase = phrase.to_lowercase().replace("period-", "period ");
    let number = |word: &str| word.replace(',', "").parse::<u64>().ok();
    let mut words = phrase.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let fits = match words.next_if(|next| word == "period" && number(next).is_some()) {
            Some(period) => entry.period() == number(period),
            None => {
                let period = word.strip_prefix('p').and_then(number);
                period.is_some() && entry.period() == period || entry.mentions(word)
            }
        };
        if !fits {
            return false;
        }
    }
    true
}

impl Entry {
    /// The entry with this name or other name, whatever the letter case, spaces and hyphens. Beyond the
    /// [`catalog`], it may be any pattern that is known from the Life Lexicon.
    pub fn named(name: &str) -> Option<&'static Self> {
        let wanted = key(name);
        let is_wanted = |known: &str| key(known) == wanted;
        catalog().iter().find(|entry| entry.names().any(is_wanted)).or_else(|| lexicon::entry(is_wanted))
    }

    /// In lower case, but for proper names and codes.
    pub fn name(&self) -> &str {
        &self.facts.name
    }

    /// That name, and then any others.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.facts.name].into_iter().chain(&self.facts.also).map(String::as_str)
    }

    /// The canonical spelling of its rule.
    pub fn rule(&self) -> &str {
        self.facts.rule.as_deref().unwrap_or(LIFE)
    }

    /// What it is, or what becomes of it.
    pub fn kind(&self) -> Kind {
        self.facts.kind
    }

    /// Its period, if it has one.
    pub fn period(&self) -> Option<u64> {
        self.facts.period.or((self.facts.kind == Kind::StillLife).then_some(1))
    }

    /// Its speed, as a [`Speed`](crate::Speed) displays.
    pub fn speed(&self) -> Option<&str> {
        self.facts.speed.as_deref()
    }

    /// The generation at which it has died or settled.
    pub fn lifespan(&self) -> Option<u64> {
        self.facts.lifespan
    }

    /// How it grows.
    pub fn growth(&self) -> Option<Growth> {
        self.facts.growth.or(matches!(self.facts.kind, Kind::Gun | Kind::Puffer).then_some(Growth::Linear))
    }

    /// Who found it.
    pub fn finder(&self) -> Option<&str> {
        self.facts.finder.as_deref()
    }

    /// When it was found.
    pub fn year(&self) -> Option<u16> {
        self.facts.year
    }

    /// A sentence or two about it.
    pub fn description(&self) -> &str {
        &self.facts.about
    }

    /// Whether a word, or its singular, starts a word of its names, kind, speed, rule, finder or description.
    pub fn mentions(&self, word: &str) -> bool {
        let rule =
            self.facts.rule.as_ref().and_then(|rule| Some(rule.parse::<Rule>().ok()?.name()?.to_owned()));
        let (kind, year) = (self.facts.kind.to_string(), self.facts.year.map(|year| year.to_string()));
        let facts = [
            Some(&kind),
            self.facts.speed.as_ref(),
            self.facts.rule.as_ref(),
            rule.as_ref(),
            self.facts.finder.as_ref(),
            year.as_ref(),
            Some(&self.facts.about),
        ];
        let word = word.to_lowercase().replace('’', "'");
        let word = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(&word);
        self.names()
            .chain(facts.into_iter().flatten().map(String::as_str))
            .map(str::to_lowercase)
            .any(|text| text.match_indices(word).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric)))
    }

    /// The entry as an RLE file, with its name, finder and description.
    pub fn rle(&self) -> String {
        // With its size, it is put in the middle of a bounded grid. One that has a grid of its own fills that.
        let grid = self.rule().parse::<Rule>().map(|rule| Parts::of(&rule).grid).ok();
        let own_grid = grid.and_then(|grid| Some((grid.width?.into(), grid.height?.into())));
        let extent = self.cells().rectangle().map(|area| (area.last.0 + 1, area.last.1 + 1));
        self.rle_of_size(own_grid.or(extent).unwrap_or((0, 0)))
    }

    fn rle_of_size(&self, (width, height): (i64, i64)) -> String {
        let Facts { name, about, cells, .. } = &self.facts;
        let finder = self.facts.finder.iter().map(|finder| format!("#O {finder}\n")).collect::<String>();
        format!("#N {name}\n{finder}#C {about}\nx = {width}, y = {height}, rule = {}\n{cells}\n", self.rule())
    }

    /// The pattern, with its rule.
    pub fn document(&self) -> Document {
        let reading = from_bytes(&mut self.rle_of_size((0, 0)).as_bytes(), &Options::default());
        reading.expect("the catalogue is well formed").into_document()
    }

    pub(crate) fn cells(&self) -> &Cells {
        self.parsed.get_or_init(|| Cells::of(self.document().pattern()).unwrap_or_default())
    }
}
