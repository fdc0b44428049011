//! What is worth showing of a tally, in the terminal or on a page.

use std::cmp::Reverse;

use lifeworks::census::{Census, Outcome, Specimen, Tally};
use lifeworks::internal::census::{Classifier, GIVEN};
use lifeworks::internal::names::Names;
use lifeworks::{Control, Kind, Rule};

use crate::layout::shell_word;
use crate::numbers::{counted, grouped};

/// An object is rare if there is one in this many soups or fewer, or only one in all.
const RARE: u64 = 1000;

/// One sort of object.
pub struct Finding<'a> {
    pub apgcode: &'a str,
    pub count: u64,
    pub specimen: Option<Specimen>,
}

pub struct Findings<'a> {
    pub tally: &'a Tally,
    objects: Vec<(&'a str, u64)>,
    total: u64,
    classifier: Classifier,
    names: &'a Names,
}

impl Finding<'_> {
    /// Its name, or else what sort of thing it is.
    pub fn title(&self) -> String {
        self.specimen.as_ref().and_then(|specimen| specimen.name.clone()).unwrap_or_else(|| self.sort())
    }

    pub fn sort(&self) -> String {
        let Some(specimen) = &self.specimen else {
            return match self.apgcode.split_at_checked(2).unwrap_or_default() {
                ("yl", rest) => format!("linear growth, period {}", rest.split('_').next().unwrap_or(rest)),
                ("zz", "_REPLICATOR" | "_LINEAR") => "replicator or irregular growth".to_owned(),
                ("zz", _) => "explosion".to_owned(),
                ("ov", _) => "too large to spell".to_owned(),
                _ => "did not settle".to_owned(),
            };
        };
        match (specimen.kind, &specimen.speed) {
            (_, Some(speed)) => format!("{speed} spaceship"),
            (Kind::StillLife, _) => format!("{}-cell still life", specimen.pattern.population()),
            _ => format!("period-{} oscillator", specimen.period),
        }
    }
}

/// Spaceships come before oscillators and those before still lifes; then the higher period, or the more cells.
fn interest(apgcode: &str) -> (Option<usize>, u64) {
    let prefix =
        apgcode.trim_start_matches("ov_").trim_start_matches('x').split('_').next().unwrap_or_default();
    let (sort, number) = prefix.split_at_checked(1).unwrap_or_default();
    ("spq".find(sort), number.parse().unwrap_or(0))
}

fn is_periodic(apgcode: &str) -> bool {
    apgcode.starts_with(['x', 'o'])
}

impl<'a> Findings<'a> {
    pub fn of(tally: &'a Tally, names: &'a Names) -> Self {
        let objects = tally.objects();
        let total = objects.iter().map(|(_, count)| count).sum();
        Self {
            tally,
            objects,
            total,
            names,
            classifier: Classifier::new(tally.census().rule(), Control::new()),
        }
    }

    fn looked_up(&mut self, objects: Vec<(&'a str, u64)>, most: usize) -> Vec<Finding<'a>> {
        let finding = |(apgcode, count)| {
            let mut specimen = self.classifier.specimen(apgcode);
            if let Some(Specimen { name: name @ None, .. }) = &mut specimen {
                *name = self.names.of_apgcode(apgcode, self.tally.census().rule()).map(str::to_owned);
            }
            Finding { apgcode, count, specimen }
        };
        objects.into_iter().take(most).map(finding).collect()
    }

    pub fn sorts(&self) -> usize {
        self.objects.len()
    }

    pub fn commonest(&mut self, most: usize) -> Vec<Finding<'a>> {
        self.looked_up(self.objects.clone(), most)
    }

    pub fn rare(&mut self, most: usize) -> Vec<Finding<'a>> {
        let limit = (self.tally.soups() / RARE).max(1);
        let mut rare = self.objects.clone();
        rare.retain(|&(apgcode, count)| count <= limit && is_periodic(apgcode));
        rare.sort_by_key(|&(apgcode, count)| (count.ilog10(), Reverse(interest(apgcode)), count));
        self.looked_up(rare, most)
    }

    /// Growth, explosions and what did not settle.
    pub fn endless(&mut self, most: usize) -> Vec<Finding<'a>> {
        let endless = self.objects.iter().copied().filter(|(apgcode, _)| !is_periodic(apgcode)).collect();
        self.looked_up(endless, most)
    }

    /// `31.4%`, or `1 in 4,400`.
    pub fn frequency(&self, count: u64) -> String {
        match count as f64 / self.total as f64 {
            share if share >= 0.001 => format!("{:.1}%", 100.0 * share),
            share => format!("1 in {}", grouped(share.recip().round())),
        }
    }

    /// `44,556 objects of 33 sorts`
    pub fn totals(&self) -> String {
        format!("{} of {}", counted(self.total, "object"), counted(self.sorts(), "sort"))
    }

    /// `1,973 settled, 27 died out`
    pub fn outcomes(&self) -> String {
        let outcomes = [
            (Outcome::Settles, "settled"),
            (Outcome::Dies, "died out"),
            (Outcome::Grows, "grew steadily"),
            (Outcome::Explodes, "exploded"),
            (Outcome::Unsettled, "did not settle"),
        ];
        let counts = outcomes.map(|(outcome, words)| (self.tally.soups_that(outcome), words));
        let counts = counts.iter().filter(|(soups, _)| *soups > 0);
        counts.map(|(soups, words)| format!("{} {words}", grouped(soups))).collect::<Vec<_>>().join(", ")
    }

    /// `2,000 soups`, and which unless they are the first.
    pub fn soups(&self) -> String {
        let soups = counted(self.tally.soups(), "soup");
        match self.tally.ranges() {
            [] => soups,
            [range] if range.start == 0 => soups,
            [range] => format!("{soups}, from number {}", grouped(range.start)),
            ranges => format!("{soups}, in {}", counted(ranges.len(), "range")),
        }
    }
}

/// A soup, as it is typed in a command, or else its place in the file that it came from.
pub fn sample(census: &Census, soup: u64) -> String {
    if census.symmetry() == GIVEN { census.spelling(soup) } else { shell_word(&census.spelling(soup)) }
}

/// What a command needs after a sample.
pub fn rule_flag(census: &Census) -> String {
    if *census.rule() == Rule::default() {
        String::new()
    } else {
        format!(" --rule {}", shell_word(&census.rule().to_string()))
    }
}
