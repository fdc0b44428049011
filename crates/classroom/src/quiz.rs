//! "Name that pattern": questions about the catalogue's still lifes, oscillators and spaceships.

use fastrand::Rng;
use lifeworks_analysis::{Entry, Identifier, Kind, Speed, catalog};
use lifeworks_engine::Universe;
use lifeworks_format::Document;
use lifeworks_format::numbers::counted;

const CHOICES: usize = 4;
/// What everyone meets in their first hour.
const EASY: [&str; 13] = [
    "block",
    "beehive",
    "loaf",
    "boat",
    "tub",
    "pond",
    "blinker",
    "toad",
    "beacon",
    "pulsar",
    "pentadecathlon",
    "glider",
    "lightweight spaceship",
];
/// A period longer than this is too tedious to count, so the name is asked instead.
const LONGEST_TO_COUNT: u64 = 16;

/// How hard a quiz is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The commonest patterns: their names and kinds, and the shortest periods.
    #[default]
    Easy,
    /// All small patterns, and speeds too.
    Medium,
    /// Whatever fits a terminal, with wrong answers that are close.
    Hard,
}

/// One question, with a choice of answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The pattern to show running, in a random orientation and phase, and without its name.
    pub document: Document,
    /// After this many generations it looks the same again.
    pub period: u64,
    /// What is asked.
    pub prompt: String,
    /// Three or four answers.
    pub choices: Vec<String>,
    /// The index of the right one.
    pub answer: usize,
    /// What to tell afterwards.
    pub explanation: String,
}

/// An endless series of questions. No pattern comes twice until all have come once.
#[derive(Clone, Debug)]
pub struct Quiz {
    level: Level,
    random: Rng,
    unasked: Vec<&'static Entry>,
}

fn population(entry: &Entry) -> u64 {
    entry.document().pattern().population().try_into().unwrap_or(u64::MAX)
}

fn pool(level: Level) -> Vec<&'static Entry> {
    let fits = |entry: &Entry, side: u8, period: u64| {
        entry.period() <= Some(period)
            && entry
                .document()
                .pattern()
                .bounds()
                .is_some_and(|area| *area.width().max(area.height()) <= side.into())
    };
    let suits = |entry: &&Entry| match level {
        Level::Easy => EASY.contains(&entry.name()),
        Level::Medium => fits(entry, 13, 15) && (entry.kind() != Kind::StillLife || population(entry) <= 8),
        Level::Hard => fits(entry, 24, 46) && !EASY.contains(&entry.name()),
    };
    catalog()
        .iter()
        .filter(|entry| entry.kind().is_periodic() && entry.rule() == "B3/S23")
        .filter(suits)
        .collect()
}

fn explanation(entry: &Entry, document: &Document) -> String {
    let generations = counted(entry.period().unwrap_or(1), "generation");
    let why = match entry.kind() {
        Kind::StillLife => "a still life: it never changes".to_owned(),
        Kind::Oscillator => format!("an oscillator: it is back in the same place after {generations}"),
        _ => {
            let speed = Identifier::new().identify(document).ok().and_then(|identity| identity.speed);
            format!(
                "a spaceship, {}: {}",
                entry.speed().unwrap_or_default(),
                speed.as_ref().map(Speed::working).unwrap_or_default()
            )
        }
    };
    format!("This is the {}, {why}. {}", entry.name(), entry.description())
}

impl Quiz {
    /// The same level and seed give the same questions, within one version of Lifeworks.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, random: Rng::with_seed(seed), unasked: Vec::new() }
    }

    fn next_entry(&mut self) -> Option<&'static Entry> {
        if self.unasked.is_empty() {
            self.unasked = pool(self.level);
            self.random.shuffle(&mut self.unasked);
        }
        self.unasked.pop()
    }

    fn disguised(&mut self, entry: &Entry) -> Option<Document> {
        let document = entry.document();
        let rotated = document.pattern().rotated(self.random.i32(0..4));
        let oriented = if self.random.bool() { rotated.flipped_left_right() } else { rotated };
        let mut universe = Universe::new(oriented, document.rule().clone()).ok()?;
        universe.advance(self.random.u64(..entry.period()?)).ok()?;
        let cells = universe.pattern();
        let area = cells.bounds()?;
        Some(Document::new(cells.translated(-area.left(), -area.top()), document.rule().clone()))
    }

    /// What to ask, the right answer, and wrong ones with the best first.
    fn topic(&mut self, entry: &Entry) -> Option<(&'static str, String, Vec<String>)> {
        let (period, mut others) = (entry.period()?, pool(self.level));
        self.random.shuffle(&mut others);
        let longest = if self.level == Level::Easy { 4 } else { LONGEST_TO_COUNT };
        Some(match (self.random.u8(..5), entry.speed()) {
            (0 | 1, Some(speed)) if self.level != Level::Easy => {
                let wrong = others.iter().filter_map(|other| other.speed()).map(str::to_owned).collect();
                ("How fast does it move? One cell a generation is c.", speed.to_owned(), wrong)
            }
            (1 | 2, _) if (2..=longest).contains(&period) => {
                let spread = if self.level == Level::Hard { 2 } else { 4 };
                let mut wrong: Vec<String> = (period.saturating_sub(spread).max(1)..=period + spread)
                    .map(|near| near.to_string())
                    .collect();
                self.random.shuffle(&mut wrong);
                ("What is its period?", period.to_string(), wrong)
            }
            (0, _) if self.level != Level::Hard => {
                let kinds = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship].map(|kind| kind.to_string());
                ("What kind of pattern is it?", entry.kind().to_string(), kinds.into())
            }
            _ => {
                let unlikeness = |other: &Entry| {
                    if self.level == Level::Hard { population(other).abs_diff(population(entry)) } else { 0 }
                };
                others.sort_by_cached_key(|other| (other.kind() != entry.kind(), unlikeness(other)));
                (
                    "What is it called?",
                    entry.name().to_owned(),
                    others.iter().map(|other| other.name().to_owned()).collect(),
                )
            }
        })
    }
}

impl Iterator for Quiz {
    type Item = Question;

    fn next(&mut self) -> Option<Question> {
        let entry = self.next_entry()?;
        let (document, (prompt, right, wrong)) = (self.disguised(entry)?, self.topic(entry)?);
        let mut choices = vec![right.clone()];
        for choice in wrong {
            choices.extend((choices.len() < CHOICES && !choices.contains(&choice)).then_some(choice));
        }
        self.random.shuffle(&mut choices);
        Some(Question {
            explanation: explanation(entry, &document),
            answer: choices.iter().position(|choice| *choice == right)?,
            period: entry.period()?,
            prompt: prompt.to_owned(),
            document,
            choices,
        })
    }
}
