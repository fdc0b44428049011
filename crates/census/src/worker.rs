//! One thread's share of a survey.

use std::cmp::Reverse;
use std::ops::Range;

use lifeworks_analysis::ash::Sieve;
use lifeworks_engine::Control;
use lifeworks_format::hashsoup;

use crate::tally::{SAMPLES, SHORTEST_LIFESPAN};
use crate::{Census, Contents, Outcome, Ranges};

/// What some soups left, but for their lifespans.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) contents: Contents,
    /// For each soup that may have lived long, a generation by which it had settled, and its number.
    pub(crate) endings: Vec<(Reverse<u64>, u64)>,
}

pub(crate) struct Worker<'a> {
    census: &'a Census,
    sieve: Sieve,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(census: &'a Census, control: &Control) -> Self {
        Self { census, sieve: Sieve::new(census.rule(), control.clone()) }
    }

    /// Runs soups in order, until the control stops one.
    pub(crate) fn run(&mut self, soups: Range<u64>) -> Batch {
        let mut batch = Batch::default();
        for soup in soups.clone() {
            let Ok(fate) = self.sieve.fate(&hashsoup::pattern(&self.census.rows(soup))) else { break };
            batch.contents.ranges = Ranges::from(soups.start..soup + 1);
            *batch.contents.outcomes.entry(fate.outcome).or_default() += 1;
            for code in fate.codes {
                let found = batch.contents.objects.entry(code.to_string()).or_default();
                found.count += 1;
                if found.samples.len() < SAMPLES && found.samples.last() != Some(&soup) {
                    found.samples.push(soup);
                }
            }
            if matches!(fate.outcome, Outcome::Dies | Outcome::Settles)
                && fate.generation >= SHORTEST_LIFESPAN
            {
                batch.endings.push((Reverse(fate.generation), soup));
            }
        }
        batch
    }
}
