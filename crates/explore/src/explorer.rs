//! The public face of the rule lab: its budget, its errors, and the order of its experiments.

use std::cmp::Reverse;
use std::time::Duration;

use lifeworks_analysis::ash::Classifier;
use lifeworks_analysis::{Kind, catalog};
use lifeworks_engine::{Control, Resources, ThreadPool, threads_for_soups};
use lifeworks_rule::{Parts, Rule, on_plane};
use web_time::Instant;

use crate::barriers::barrier;
use crate::budget::Budget;
use crate::judging::{self, Findings};
use crate::seeds::{self, is_ship};
use crate::soups::{self, Counts};
use crate::{Report, fills};

/// Past this range a soup of 16×16 cells is smaller than one neighbourhood.
const MAX_REACH: u32 = 8;
/// Far more than they take.
const EXHIBIT_TIME: Duration = Duration::from_secs(60);
const SEEDS_PER_SOUP: u64 = 20;
const SOUPS_PER_FILL: u64 = 10;

/// Tests rules against Carter Bays' criteria, within a budget.
#[derive(Clone, Debug)]
#[must_use]
pub struct Explorer {
    timeout: Duration,
    soups: u64,
    resources: Resources,
}

/// Why there is no report. A budget that runs out is no error: the report then rests on fewer runs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExploreError {
    /// Random fills would say nothing about this rule.
    #[error("{0}")]
    Unsuitable(String),
    /// [`Control::cancel`] was called.
    #[error("interrupted")]
    Cancelled,
}

impl Default for Explorer {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(10), soups: 1_000_000, resources: Resources::new() }
    }
}

impl Explorer {
    /// One with the default budget: 10 seconds and a million soups.
    pub fn new() -> Self {
        Self::default()
    }

    /// About the time allowed for each rule.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The most soups to run; the other experiments are in proportion. If they all finish in time, the report is
    /// the same on any machine.
    pub fn soups(self, soups: u64) -> Self {
        Self { soups, ..self }
    }

    /// The threads to use, or as many as fit the memory at 16 MiB each. The engine is not used.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Says at once whether a rule can be explored. It must be one of birth and survival, of range 8 at most.
    pub fn check(rule: &Rule) -> Result<(), ExploreError> {
        let fault = match Parts::of(rule).transition {
            transition if !transition.is_birth_and_survival() => {
                format!("only rules of birth and survival can be explored, and {rule} is not written as one")
            }
            transition if transition.reach() > MAX_REACH => {
                format!(
                    "rules can be explored up to range {MAX_REACH}, and {rule} looks {} cells away",
                    transition.reach()
                )
            }
            _ => return Ok(()),
        };
        Err(ExploreError::Unsuitable(fault))
    }

    /// Explores a rule. Any bounded grid is left out, since the criteria are about the rule alone.
    pub fn explore(&self, rule: &Rule) -> Result<Report, ExploreError> {
        self.explore_with(rule, &Control::new())
    }

    /// The same, unless `control` is cancelled first. The timeout takes the place of its deadline.
    pub fn explore_with(&self, rule: &Rule, control: &Control) -> Result<Report, ExploreError> {
        Self::check(rule)?;
        // Parsed afresh, because a bounded grid may have turned the triangles over.
        let rule: &Rule = &on_plane(rule).to_string().parse().expect("a rule reads its own spelling");
        let (start, pool) = (Instant::now(), &ThreadPool::new(threads_for_soups(self.resources)));
        // Each experiment is over by some percentage of the time. What it does not use goes to the next.
        let budget = |jobs, percentage| {
            let end = start.checked_add(self.timeout / 100 * percentage);
            let control = end.into_iter().fold(control.clone(), Control::with_deadline);
            Budget { jobs, pool, control }
        };
        let barrier = barrier(Parts::of(rule).transition);
        let fills = (self.soups / SOUPS_PER_FILL).clamp(fills::LEAST_FILLS, fills::MOST_FILLS);
        let seeds = if barrier.is_some() { 0 } else { self.soups.saturating_mul(SEEDS_PER_SOUP) };

        let fills = fills::run(rule, &budget(fills, 30));
        let (soups, objects) = soups::run(rule, &budget(self.soups, 65));
        let (seeds, mut ships) = seeds::run(rule, &budget(seeds.div_ceil(seeds::BATCH), 95));

        for (code, count) in objects.iter().filter(|(code, _)| is_ship(code)) {
            *ships.entry(code.clone()).or_default() += count;
        }
        // The exhibits get time of their own, so that what was found is not left out.
        let end = Instant::now() + EXHIBIT_TIME;
        let mut classifier = Classifier::new(rule, control.clone().with_deadline(end));
        let ships = if ships.is_empty() { known_ship(rule, &mut classifier) } else { ships };
        let trials = fills.into_iter().chain([soups]).collect();
        let [ships, objects] = [ships, objects].map(commonest_first);
        let report =
            judging::report(rule, Findings { trials, seeds, barrier, ships, objects }, &mut classifier);
        if control.is_cancelled() { Err(ExploreError::Cancelled) } else { Ok(report) }
    }
}

fn commonest_first(counts: Counts) -> Vec<(String, u64)> {
    let mut list = Vec::from_iter(counts);
    list.sort_by_key(|&(_, count)| Reverse(count));
    list
}

/// The catalogue's first ship for the rule, which is run like any other.
fn known_ship(rule: &Rule, classifier: &mut Classifier) -> Counts {
    let spelling = rule.to_string();
    let entry = catalog().iter().find(|entry| entry.kind() == Kind::Spaceship && entry.rule() == spelling);
    let codes =
        entry.and_then(|entry| classifier.fate(entry.document().pattern()).ok()).map(|fate| fate.codes);
    codes.iter().flatten().filter(|code| is_ship(code)).map(|code| (code.to_string(), 0)).collect()
}
