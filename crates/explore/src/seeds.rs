//! A hunt for gliders among small random patterns.
//!
//! Soups are a poor place to look where they explode, and most of their time goes on what stays put. A seed of a
//! few cells is over quickly. Many are run far apart in one universe, and are thinned out as they die or swell.
//! Only those that are still small, and on the move, are taken apart.

use lifeworks_analysis::ash::Classifier;
use lifeworks_engine::{Control, Halt};
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::{Isometry, Parts, Rule, isometries};

use crate::budget::{self, Budget};
use crate::soups::Counts;

/// The seeds of one job.
pub const BATCH: u64 = 100;
/// The generations between thinnings. They are even, for the sake of rules with B0.
const STAGES: [u64; 4] = [24, 60, 60, 180];
/// More than two seeds can spread in that time, at the longest range.
const PITCH: i64 = 1 << 13;
/// A seed has swollen past this many cells for each square of the rule's reach.
const SWOLLEN: u32 = 80;
/// A side of its box must move a cell in this many generations. Slower ships are left to the soups.
const SLOWEST: u64 = 20;

pub fn is_ship(apgcode: &str) -> bool {
    apgcode.starts_with("xq")
}

/// Half of them are made symmetric, as many ships are.
fn seed(number: u64, reach: i64, isometries: &[Isometry]) -> Vec<(i64, i64)> {
    let mut random = fastrand::Rng::with_seed(number);
    let [width, height] = [(); 2].map(|()| random.i64(2..=6 + 2 * reach));
    let (left, top, density) = (random.i64(-width..=1), random.i64(-height..=1), random.u8(25..=75));
    let all = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    let mut cells: Vec<_> = all.filter(|_| random.u8(..100) < density).collect();
    if random.bool() {
        let isometry = isometries[random.usize(..isometries.len())];
        let images: Vec<_> = cells.iter().map(|&cell| isometry.apply(cell)).collect();
        cells.extend(images);
    }
    cells
}

fn has_moved(before: &Bounds, after: &Bounds, cells: u64) -> bool {
    let sides = |area: &Bounds| [area.left().clone(), area.top().clone(), area.right(), area.bottom()];
    sides(before).into_iter().zip(sides(after)).any(|(a, b)| *(a - b).magnitude() >= cells.into())
}

/// What has become of the seeds that may hold a ship.
fn travellers(
    seeds: impl Iterator<Item = Vec<(i64, i64)>>,
    rule: &Rule,
    control: &Control,
) -> Result<Vec<Pattern>, Halt> {
    let swollen = (SWOLLEN * Parts::of(rule).transition.reach().pow(2)).into();
    let plot =
        |place: u64| Bounds::new(place as i64 * PITCH - PITCH / 2, -PITCH / 2, PITCH as u64, PITCH as u64);
    let sown =
        seeds.zip(0..).flat_map(|(cells, place)| cells.into_iter().map(move |(x, y)| (x + place * PITCH, y)));
    let (mut field, mut kept) = (Pattern::from_cells(sown), Vec::new());
    let mut watched: Vec<(u64, Option<Bounds>)> = (0..BATCH).map(|place| (place, None)).collect();
    for generations in STAGES {
        let mut universe = budget::universe(field, rule);
        universe.advance_with(generations, control)?;
        let all = universe.pattern();
        kept.clear();
        watched.retain_mut(|(place, last_seen)| {
            let cells = all.cropped(&plot(*place));
            let Some(bounds) = cells.bounds().filter(|_| cells.population() <= swollen) else { return false };
            let is_kept =
                last_seen.as_ref().is_none_or(|before| has_moved(before, &bounds, generations / SLOWEST));
            *last_seen = Some(bounds);
            kept.extend(is_kept.then_some(cells));
            is_kept
        });
        field = kept.iter().fold(Pattern::default(), |field, cells| &field | cells);
    }
    Ok(kept)
}

/// How many seeds were tried, and the ships that they gave.
pub fn run(rule: &Rule, budget: &Budget) -> (u64, Counts) {
    let (reach, isometries) = (Parts::of(rule).transition.reach().into(), &isometries(rule));
    let new_worker = || {
        let mut classifier = Classifier::new(rule, budget.control.clone());
        move |batch: u64| {
            let seeds = (batch * BATCH..).take(BATCH as usize).map(|number| seed(number, reach, isometries));
            let mut found = Vec::new();
            let outcome = travellers(seeds, rule, &budget.control).and_then(|travellers| {
                travellers
                    .iter()
                    .try_for_each(|cells| classifier.fate(cells).map(|fate| found.extend(fate.codes)))
            });
            (if outcome.is_ok() { BATCH } else { 0 }, found)
        }
    };
    let (mut tried, mut ships) = (0, Counts::new());
    budget.share(new_worker, |(seeds, found)| {
        tried += seeds;
        found
            .iter()
            .filter(|code| is_ship(code))
            .for_each(|code| *ships.entry(code.to_string()).or_default() += 1);
    });
    (tried, ships)
}
