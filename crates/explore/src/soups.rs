//! Soups on the plane, which the census's classifier follows and takes apart.

use std::collections::BTreeMap;
use std::rc::Rc;

use lifeworks_analysis::ash::{Classifier, Outcome};
use lifeworks_engine::{Control, Halt};
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

use crate::Trial;
use crate::budget::{self, Budget};
use crate::fills::fill;

/// Apgcodes, and how often each was found.
pub type Counts = BTreeMap<String, u64>;

/// A soup has exploded past this. The classifier's own limit is higher, and one soup can take it many seconds.
pub const MAX_POPULATION: u64 = 10_000;
/// A soup is watched for that while it has more cells than this, up to the last of these generations.
const LARGE: u64 = 100;
const WATCHED_UNTIL: [u64; 8] = [60, 120, 240, 480, 960, 1920, 3840, 7680];

fn fate(
    soup: Pattern,
    rule: &Rule,
    classifier: &mut Classifier,
    control: &Control,
) -> Result<(Outcome, Vec<Rc<str>>), Halt> {
    let mut universe = budget::universe(soup, rule);
    for generation in WATCHED_UNTIL {
        universe.advance_with(generation - universe.generation(), control)?;
        match u64::try_from(universe.population()).unwrap_or(u64::MAX) {
            cells if cells > MAX_POPULATION => return Ok((Outcome::Explodes, Vec::new())),
            ..=LARGE => break,
            _ => {}
        }
    }
    classifier.fate(&universe.pattern()).map(|fate| (fate.outcome, fate.codes))
}

pub fn run(rule: &Rule, budget: &Budget) -> (Trial, Counts) {
    let (mut trial, mut objects) = (Trial { side: 16, density: 50, ..Trial::default() }, Counts::new());
    let Trial { side, density, .. } = trial;
    let new_worker = || {
        let mut classifier = Classifier::new(rule, budget.control.clone());
        move |number| fate(fill(side, density, number), rule, &mut classifier, &budget.control)
    };
    budget.share(new_worker, |fate| {
        let Ok((outcome, codes)) = fate else { return trial.cut_short += 1 };
        *match outcome {
            Outcome::Dies => &mut trial.died,
            Outcome::Settles => &mut trial.settled,
            Outcome::Grows => &mut trial.grew,
            Outcome::Explodes => &mut trial.exploded,
            _ => &mut trial.boiled,
        } += 1;
        codes.iter().for_each(|code| *objects.entry(code.to_string()).or_default() += 1);
    });
    (trial, objects)
}
