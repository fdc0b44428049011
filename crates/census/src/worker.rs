//! One thread's share of a survey.

use std::cmp::Reverse;
use std::ops::Range;

use lifeworks_analysis::ash::Classifier;
use lifeworks_engine::{Control, Halt, check};
use lifeworks_format::hashsoup;
use lifeworks_kernel::Simd;

use crate::codes::{Code, Codes};
use crate::soup_runner::{CodeFinder, SoupRunner};
use crate::tally::{SAMPLES, SHORTEST_LIFESPAN};
use crate::{Census, Contents, Count, Outcome, Ranges};

/// A worker that has seen more sorts of object starts afresh, so that its memory stays flat.
const MAX_CODES: usize = 1 << 15;

/// What some soups left, but for their lifespans.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) contents: Contents,
    /// For each soup that may have lived long, a generation by which it had settled, and its number.
    pub(crate) endings: Vec<(Reverse<u64>, u64)>,
}

pub(crate) struct Worker<'a> {
    census: &'a Census,
    control: &'a Control,
    runner: Option<SoupRunner>,
    finder: CodeFinder,
    /// Of the batch under way, by code.
    counts: Vec<Count>,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(census: &'a Census, control: &'a Control) -> Self {
        let finder = CodeFinder {
            classifier: Classifier::new(census.rule(), control.clone()),
            codes: Codes::default(),
        };
        Self {
            census,
            control,
            runner: SoupRunner::new(census.rule(), Simd::best()),
            finder,
            counts: Vec::new(),
        }
    }

    /// Gives `found` a soup's objects. The generation is one by which it had come to its outcome.
    fn fate(&mut self, soup: u64, found: &mut Vec<Code>) -> Result<(Outcome, u64), Halt> {
        check(self.control)?;
        let words = self.census.words(soup);
        found.clear();
        if let Some(generation) =
            self.runner.as_mut().and_then(|runner| runner.run(&words, &mut self.finder, found))
        {
            return Ok((if found.is_empty() { Outcome::Dies } else { Outcome::Settles }, generation));
        }
        let fate = self.finder.classifier.fate(&hashsoup::pattern(&words))?;
        *found = self.finder.codes.numbered(fate.codes);
        Ok((fate.outcome, fate.generation))
    }

    /// Runs soups in order, until the control stops one.
    pub(crate) fn run(&mut self, soups: Range<u64>) -> Batch {
        let (mut batch, mut found, mut end) = (Batch::default(), Vec::new(), soups.start);
        for soup in soups.clone() {
            let Ok((outcome, generation)) = self.fate(soup, &mut found) else { break };
            *batch.contents.outcomes.entry(outcome).or_default() += 1;
            self.counts.resize_with(self.finder.codes.spellings.len(), Count::default);
            for &code in &found {
                let Count { count, samples } = &mut self.counts[code as usize];
                *count += 1;
                if samples.len() < SAMPLES && samples.last() != Some(&soup) {
                    samples.push(soup);
                }
            }
            if matches!(outcome, Outcome::Dies | Outcome::Settles) && generation >= SHORTEST_LIFESPAN {
                batch.endings.push((Reverse(generation), soup));
            }
            end = soup + 1;
        }
        let counts =
            self.finder.codes.spellings.iter().zip(&mut self.counts).filter(|(_, found)| found.count > 0);
        batch.contents.objects =
            counts.map(|(code, found)| (code.to_string(), std::mem::take(found))).collect();
        batch.contents.ranges = Ranges::from(soups.start..end);
        if self.counts.len() > MAX_CODES {
            *self = Self::new(self.census, self.control);
        }
        batch
    }
}
