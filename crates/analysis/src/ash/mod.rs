//! What a soup leaves, under any rule.
//!
//! A soup is run in strides, and when its population repeats, `settling` tries to prove that only periodic objects
//! are left. Every limit counts cells or generations, never seconds, so a soup's fate is the same on any machine.

mod cycle;
mod irregular;
mod linear;
mod specimen;

use std::num::NonZeroUsize;
use std::rc::Rc;

use lifeworks_engine::{Control, Halt, Resources, Universe};
use lifeworks_pattern::Pattern;
use lifeworks_rule::{Isometry, Rule, isometries};
use num_traits::ToPrimitive;

pub use self::cycle::{CellState, Cycle, Path};
pub use self::specimen::Specimen;
use crate::apgcode;
use crate::cells::Cells;
use crate::emission::period_of;
use crate::lab::{Lab, Moment, moment_of, time_of};
use crate::orbit::{Placed, all_at};
use crate::separation::{Pieces, objects, pieces};
use crate::settling::{first_moment, settled};

/// A soup with more cells than this has exploded.
pub const MAX_POPULATION: u64 = 50_000;
/// apgsearch counts a switch engine's trail up to about this generation, give or take a tenth from build to build.
pub const FIRST_LOOK_FOR_GROWTH: u64 = 32_760;
/// A soup is followed this far: over twice as long as any of 16×16 cells is known to last in Life.
pub const MAX_GENERATIONS: u64 = 4 * FIRST_LOOK_FOR_GROWTH;
/// The longest period that an object is sure to be recognised with.
pub const MAX_PERIOD: u64 = 2048;

/// A replicator is looked for at this generation, and whenever the soup has become half as old again.
const FIRST_LOOK_FOR_REPLICATORS: u64 = 68 * STRIDE;
/// Changing cells this near to each other are one machine, and the objects this near to them are its parts.
const MACHINE_GAP: i64 = 100;
/// A multiple of the usual periods, so that the population of most ash is the same after each.
const STRIDE: u64 = 60;
/// The periods that are tried in turn when it is.
const WINDOWS: [u64; 2] = [12, STRIDE];
/// The longest period of what is counted beside something that does not settle.
const DEBRIS_PERIOD: u64 = 100;
/// The most cells in all that the lab remembers from one soup to the next. Like the other caches of a
/// census it is small enough to fill early, so that a long run takes no more memory than a short one.
const REMEMBERED_CELLS: usize = 10_000;
/// Far more than the limit on the population lets a lab use.
const LAB_MEMORY: u64 = 1 << 34;

/// How a soup ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// No cell is left.
    Dies,
    /// Only periodic objects that never meet are left.
    Settles,
    /// It holds a gun or a puffer, which is counted under a code that starts with `yl`. Or it holds a replicator, or
    /// grows in some other way with no rhythm, which is counted as one `zz_REPLICATOR`, `zz_LINEAR` or the like.
    Grows,
    /// It passed 50,000 cells at a rising pace, and is counted as one `zz_EXPLOSIVE`.
    Explodes,
    /// It was still changing at generation 131,040, and not growing. That part is counted as one `PATHOLOGICAL`.
    Unsettled,
}

/// How a soup ends, and with what.
pub struct Fate {
    /// How it ends.
    pub outcome: Outcome,
    /// An apgcode for each object.
    pub codes: Vec<Rc<str>>,
    /// The generation at which that was seen, which for what dies or settles is no less than its lifespan.
    pub generation: u64,
}

enum End {
    /// At that generation the soup is these groups, which go their own ways. There are none if it died.
    Settled {
        groups: Vec<Placed>,
        generation: u64,
    },
    Other(Fate),
}

/// Takes ash apart, and remembers the small things that it has seen. Only a [`Control`] can make it fail.
pub struct Classifier {
    lab: Lab,
    isometries: Vec<Isometry>,
}

impl Classifier {
    /// The rule must have no bounded grid.
    pub fn new(rule: &Rule, control: Control) -> Self {
        Self {
            lab: Lab::new(rule, control, Resources::new().threads(NonZeroUsize::MIN).memory(LAB_MEMORY)),
            isometries: isometries(rule),
        }
    }

    /// Runs a soup to its end.
    pub fn fate(&mut self, soup: &Pattern) -> Result<Fate, Halt> {
        match self.follow(soup, 0, |_| {})? {
            End::Settled { groups, generation } => {
                let outcome = if groups.is_empty() { Outcome::Dies } else { Outcome::Settles };
                Ok(Fate { outcome, codes: self.codes(&groups)?, generation })
            }
            End::Other(fate) => Ok(fate),
        }
    }

    /// The first generation from which a soup is only the objects that it has become by generation `end`.
    pub fn lifespan(&mut self, soup: &Pattern, end: u64) -> Result<u64, Halt> {
        let mut trail = vec![Moment { pattern: soup.clone(), time: 0 }];
        // The answer is usually near the end, so the trail gets denser on the way there.
        let leave_trail = |universe: &Universe| {
            let (last, now) = (trail[trail.len() - 1].time, time_of(universe));
            trail.extend(
                (last < end && now - last >= 4 * end.saturating_sub(now)).then(|| moment_of(universe)),
            );
        };
        let End::Settled { groups, generation } = self.follow(soup, end, leave_trail)? else {
            return Ok(end);
        };
        let is_as_foreseen = |moment: &Moment| {
            let foreseen = all_at(&groups, moment.time as i64 - generation as i64);
            Ok(foreseen.are(&moment.pattern))
        };
        trail.retain(|moment| moment.time < generation);
        trail.push(Moment { pattern: all_at(&groups, 0).pattern(), time: generation });
        let later = |moment: &Moment, generations: u64| {
            let mut universe = self.lab.tiles(moment);
            self.lab.advance(&mut universe, generations).map(|()| moment_of(&universe))
        };
        Ok(first_moment(&trail, later, is_as_foreseen)?.time)
    }

    /// Attempts no proof much before `known_end`, and shows the universe to `watch` after each stride.
    fn follow(
        &mut self,
        soup: &Pattern,
        known_end: u64,
        mut watch: impl FnMut(&Universe),
    ) -> Result<End, Halt> {
        let mut next_attempt = known_end;
        let mut next_look = if known_end == 0 { FIRST_LOOK_FOR_REPLICATORS } else { u64::MAX };
        self.lab.forget_beyond(REMEMBERED_CELLS);
        let (mut universe, mut populations) =
            (self.lab.tiles(&Moment { pattern: soup.clone(), time: 0 }), Vec::new());
        loop {
            self.lab.advance(&mut universe, STRIDE)?;
            watch(&universe);
            let (generation, population) =
                (time_of(&universe), universe.population().to_u64().unwrap_or(u64::MAX));
            populations.push(population as i64);
            if population == 0 {
                return Ok(End::Settled { groups: Vec::new(), generation });
            }
            let is_milestone = generation.is_multiple_of(FIRST_LOOK_FOR_GROWTH)
                && (generation / FIRST_LOOK_FOR_GROWTH).is_power_of_two();
            let is_due = generation >= next_attempt || is_milestone;
            for window in if is_due { windows(&populations, is_milestone) } else { Vec::new() } {
                if let Some(groups) = settled(&moment_of(&universe), window, &mut self.lab)? {
                    return Ok(End::Settled { groups, generation: generation + window });
                }
                // A ship is on its way to a collision, or has not yet left its neighbours behind.
                next_attempt = generation + generation / 4;
            }
            let end = |outcome, codes| Ok(End::Other(Fate { outcome, codes, generation }));
            if (is_milestone || population > MAX_POPULATION)
                && looks_linear(&populations)
                && let Some(codes) = linear::codes(&moment_of(&universe), self)?
            {
                return end(Outcome::Grows, codes);
            }
            let cells = || Cells::of(&universe.pattern()).unwrap_or_default();
            if population > MAX_POPULATION {
                let code = irregular::code_of_history(&populations).filter(|_| looks_linear(&populations));
                return match code.filter(|&code| irregular::is_at_most_linear(code)) {
                    Some(code) => end(Outcome::Grows, self.with_debris(code, &cells(), generation)?),
                    None => end(Outcome::Explodes, vec![irregular::EXPLOSIVE.into()]),
                };
            }
            if generation >= next_look {
                next_look += next_look / 2;
                if let Some(code) = irregular::code_of_replicator(&cells(), generation, &mut self.lab)? {
                    return end(Outcome::Grows, self.with_debris(code, &cells(), generation)?);
                }
            }
            if generation == MAX_GENERATIONS {
                let code = irregular::code_of_history(&populations);
                let outcome = if code.is_some() { Outcome::Grows } else { Outcome::Unsettled };
                return end(outcome, self.with_debris(code.unwrap_or("PATHOLOGICAL"), &cells(), generation)?);
            }
        }
    }

    /// What a soup that has not settled holds.
    fn pieces(&mut self, cells: &Cells, time: u64) -> Result<Pieces, Halt> {
        // An object of a longer period would be found only if an earlier soup had left it.
        self.lab.forget_beyond(0);
        pieces(cells, time, DEBRIS_PERIOD, &mut self.lab)
    }

    /// The code for all that is still changing, and those of the objects around it.
    fn with_debris(&mut self, code: &str, cells: &Cells, time: u64) -> Result<Vec<Rc<str>>, Halt> {
        let debris = self.pieces(cells, time)?.periodic;
        Ok([self.codes(&debris)?, vec![code.into()]].concat())
    }

    fn codes(&mut self, groups: &[Placed]) -> Result<Vec<Rc<str>>, Halt> {
        let objects = objects(groups, &mut self.lab)?;
        objects
            .iter()
            .map(|object| apgcode::or_oversized(&object.orbit, &self.isometries, &self.lab).cloned())
            .collect()
    }
}

/// The longest periods that the objects may have, going by the populations after each stride.
fn windows(populations: &[i64], is_milestone: bool) -> Vec<u64> {
    let last = |count: usize| &populations[populations.len().saturating_sub(count)..];
    let recent = last(populations.len() / 2);
    let (early, late) = recent.split_at(recent.len() / 2);
    // Objects of many periods have no short common one, but their population stays level.
    let is_level = || early.iter().max() >= late.iter().max() && early.iter().min() <= late.iter().min();
    let longest = (is_milestone && is_level()).then_some(MAX_PERIOD);
    let period = [3, 12, 48, 192].into_iter().find_map(|count| period_of(last(count)));
    let common = period.map(|strides| strides as u64 * STRIDE).filter(|&period| period > STRIDE);
    let short = if period.is_some() || longest.is_some() { &WINDOWS[..] } else { &[] };
    short.iter().copied().chain(common.map(|period| period.min(MAX_PERIOD))).chain(longest).collect()
}

/// Whether the population has risen, and by about as much in the last quarter of the time as in the one before.
fn looks_linear(populations: &[i64]) -> bool {
    let quarter = populations.len() / 4;
    let sum = |back: usize| populations.iter().rev().skip(back * quarter).take(quarter).sum::<i64>();
    let (earlier, later) = (sum(1) - sum(2), sum(0) - sum(1));
    earlier > 0 && later > 0 && 4 * later < 5 * earlier
}
