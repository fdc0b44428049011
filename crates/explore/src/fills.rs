//! Random fills of a torus.
//!
//! Whatever is finite repeats in the end, but what boils takes longer than anyone can wait. A fill has
//! settled when it is seen to repeat, or when hardly any of it is still changing at the limit: a glider that
//! circles among oscillators can make the whole period very long.

use lifeworks_engine::{Control, Halt};
use lifeworks_pattern::Pattern;
use lifeworks_rule::{Parts, Rule};

use crate::Trial;
use crate::budget::{self, Budget};

/// Percentages of live cells. If time is short, the first ones matter most.
const DENSITIES: [u8; 6] = [35, 50, 20, 70, 10, 90];
pub const LEAST_FILLS: u64 = DENSITIES.len() as u64;
pub const MOST_FILLS: u64 = 20 * LEAST_FILLS;
/// Generations from one look to the next: a multiple of the usual periods.
const STRIDE: u64 = 120;
/// A multiple of more of them.
const LAST_STRIDE: u64 = 7 * STRIDE;
pub const MAX_GENERATIONS: u64 = 24_000;
/// A fill is calm if no more than one cell in this many differs after the last stride.
const CALM: u32 = 100;

enum End {
    Died,
    Settled,
    Boiled,
}

/// A random square around the origin.
pub fn fill(side: u32, density: u8, seed: u64) -> Pattern {
    let (mut random, half) = (fastrand::Rng::with_seed(seed), i64::from(side / 2));
    let all = (-half..half).flat_map(|y| (-half..half).map(move |x| (x, y)));
    Pattern::from_cells(all.filter(|_| random.u8(..100) < density))
}

fn follow(start: Pattern, torus: &Rule, side: u32, control: &Control) -> Result<End, Halt> {
    let mut universe = budget::universe(start.clone(), torus);
    let (mut earlier, mut noted_at) = (start, 0);
    for generation in (STRIDE..=MAX_GENERATIONS - LAST_STRIDE).step_by(STRIDE as usize) {
        universe.advance_with(STRIDE, control)?;
        let now = universe.pattern();
        if now.is_empty() || now == earlier {
            return Ok(if now.is_empty() { End::Died } else { End::Settled });
        }
        if generation > noted_at + noted_at / 4 {
            (earlier, noted_at) = (now, generation);
        }
    }
    let before = universe.pattern();
    universe.advance_with(LAST_STRIDE, control)?;
    let changed = (&before ^ &universe.pattern()).population();
    Ok(if changed * CALM <= (side * side).into() { End::Settled } else { End::Boiled })
}

/// A trial for each density, thinnest first.
pub fn run(rule: &Rule, budget: &Budget) -> [Trial; DENSITIES.len()] {
    let side = 32 * Parts::of(rule).transition.reach().max(3);
    let torus: Rule =
        format!("{rule}:T{side},{side}").parse().expect("any rule fits a torus with even sides");
    let job = |number: u64| {
        let index = (number % LEAST_FILLS) as usize;
        (index, follow(fill(side, DENSITIES[index], number), &torus, side, &budget.control))
    };
    let mut trials = DENSITIES.map(|density| Trial { side, is_torus: true, density, ..Trial::default() });
    let record = |(index, end): (usize, _)| {
        let Trial { died, settled, boiled, cut_short, .. } = &mut trials[index];
        *match end {
            Ok(End::Died) => died,
            Ok(End::Settled) => settled,
            Ok(End::Boiled) => boiled,
            Err(_) => cut_short,
        } += 1;
    };
    budget.share(|| job, record);
    trials.sort_by_key(|trial| trial.density);
    trials
}
