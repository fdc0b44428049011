//! The quick way to a soup's objects, for two states or Generations on a 3×3 block.
//!
//! The soup is run on a `Field`, where ash of period 1, 2, 3 or 6 sleeps. Ships are taken out by `escaping_ships`, and
//! longer periods are noticed by `repeats`. When nothing else is left, `components` counts the ash. Each step is
//! exact, and a soup that does not fit any of them is left to the general way in `lifeworks_analysis::ash`.
//!
//! What has been remembered from earlier soups only saves time: it never changes the way that a soup takes.

mod components;
mod escaping_ships;
mod repeats;
mod shape;

use lifeworks_analysis::ash::{Classifier, FIRST_LOOK_FOR_GROWTH};
use lifeworks_format::hashsoup::Word;
use lifeworks_kernel::Simd;
use lifeworks_kernel::field::{Area, Field, PASS, PATCH, SIDE, USABLE};
use lifeworks_rule::Rule;

use self::components::Components;
use self::escaping_ships::EscapingShips;
use self::repeats::Repeats;
use crate::codes::{Code, Codes};

/// Past these, a soup is probably growing for ever.
const MAX_PASSES: i32 = FIRST_LOOK_FOR_GROWTH as i32 / PASS;
const MAX_PATCHES: usize = 96;
/// Where a soup has its (0, 0): in the middle of a strip, where most soups stay.
const ORIGIN: (i32, i32) = (SIDE / 2 + 24, SIDE / 2 + 16);

/// What knows objects by their cells.
pub(crate) struct CodeFinder {
    pub(crate) classifier: Classifier,
    pub(crate) codes: Codes,
}

pub(crate) struct SoupRunner {
    field: Field,
    /// Around every cell that the field has had between passes.
    hull: Area,
    patches: Vec<Area>,
    changes: Vec<Area>,
    ships: EscapingShips,
    repeats: Repeats,
    components: Components,
}

/// Patches, `step` apart, whose corners cover an area.
fn patches_over(area: Area, step: i32) -> impl Iterator<Item = Area> {
    let starts = move |first: i32, end: i32| (first..end).step_by(step as usize);
    starts(area.top, area.bottom).flat_map(move |top| {
        starts(area.left, area.right).map(move |left| Area {
            left,
            top,
            right: left + PATCH,
            bottom: top + PATCH,
        })
    })
}

/// Adds an area to the first patch that has room for it, or else as a new one.
#[inline]
fn cover(patches: &mut Vec<Area>, area: Area) {
    match patches.iter_mut().find(|patch| patch.joined(area).side() <= PATCH) {
        Some(patch) => *patch = patch.joined(area),
        None => patches.push(area),
    }
}

impl SoupRunner {
    /// `None` if a field cannot run the rule.
    pub(crate) fn new(rule: &Rule, simd: Simd) -> Option<Self> {
        Some(Self {
            field: Field::new(rule, simd)?,
            hull: Area::NONE,
            patches: Vec::new(),
            changes: Vec::new(),
            ships: EscapingShips::default(),
            repeats: Repeats::default(),
            components: Components::default(),
        })
    }

    /// Adds a soup's objects to `found`, and gives a generation by which it had died or settled. After `None`,
    /// `found` means nothing.
    pub(crate) fn run(
        &mut self,
        soup: &[Word],
        finder: &mut CodeFinder,
        found: &mut Vec<Code>,
    ) -> Option<u64> {
        self.fill(soup)?;
        self.repeats.clear();
        let (mut now, mut last_change) = (0, 0);
        let period = loop {
            let changed = self.pass(now, finder)?;
            now += 1;
            if changed != Area::NONE {
                last_change = now;
            }
            let period = match changed {
                Area::NONE => Some(1),
                _ => self.repeats.period(&self.field, self.hull, changed, now, self.ships.moves()),
            };
            if let Some(period) = period.filter(|_| self.ships.is_clear_of(self.hull, now)) {
                break period;
            }
        };
        self.trace(period);
        self.ships.count(found);
        self.components.count(&mut self.field, self.hull, (period * PASS) as u64, finder, found)?;
        let end = if period == 1 { last_change } else { self.first_repeat(soup, now, period, finder)? };
        Some((end * PASS) as u64)
    }

    /// Runs a soup again that had come back at pass `end`, and gives the first pass at which it was in that phase.
    ///
    /// A long period is noticed long after it begins. Left at that, each such soup would seem to be among the longest-lived,
    /// and have its lifespan worked out, which takes a hundred times as long as this.
    #[cold]
    fn first_repeat(&mut self, soup: &[Word], end: i32, period: i32, finder: &mut CodeFinder) -> Option<i32> {
        let (hull, moves) = (self.hull, self.ships.moves());
        self.fill(soup)?;
        for now in 0..end {
            let is_in_phase = (end - now) % period == 0 && self.ships.moves() == moves;
            if is_in_phase && self.repeats.is_copy_of(&self.field, hull, hull) {
                return Some(now);
            }
            self.pass(now, finder)?;
        }
        Some(end)
    }

    /// `None` if the soup is empty, or too large.
    fn fill(&mut self, soup: &[Word]) -> Option<()> {
        let area = |&Word { x, y, bits, .. }| {
            let (left, right) = (x + bits.trailing_zeros() as i32, x + 64 - bits.leading_zeros() as i32);
            Area { left, top: y, right, bottom: y + 1 }.moved(ORIGIN)
        };
        let hull = soup.iter().map(area).reduce(Area::joined).filter(|&hull| USABLE.holds(hull))?;
        if self.hull != Area::NONE {
            self.field.clear(self.hull.widened(2 * PASS));
        }
        for word in soup {
            for plane in self.field.planes().filter(|plane| plane.has(word.state)) {
                self.field.toggle(plane, word.x + ORIGIN.0, word.y + ORIGIN.1, word.bits);
            }
        }
        self.hull = hull;
        self.patches.clear();
        let within = |patch: Area| Area {
            right: patch.right.min(hull.right),
            bottom: patch.bottom.min(hull.bottom),
            ..patch
        };
        self.patches.extend(patches_over(hull, PATCH).map(within));
        self.ships.clear();
        Some(())
    }

    /// Gives the bounds of what changed, or `None` if the soup is past a limit.
    fn pass(&mut self, now: i32, finder: &mut CodeFinder) -> Option<Area> {
        if now == MAX_PASSES || self.patches.len() > MAX_PATCHES {
            return None;
        }
        self.ships.lift(&mut self.field, &mut self.patches, now, finder)?;
        self.ships.land(&mut self.field, &mut self.hull, &mut self.patches, now)?;
        let changed = self.advance();
        self.hull = self.hull.joined(changed);
        USABLE.holds(self.hull).then_some(changed)
    }

    #[inline]
    fn advance(&mut self) -> Area {
        self.changes.clear();
        self.field.advance(&self.patches, &mut self.changes);
        self.patches.clear();
        self.changes.iter().fold(Area::NONE, |all, &area| {
            cover(&mut self.patches, area);
            all.joined(area)
        })
    }

    /// Gives the field the envelope of its ash, which has a period of this many passes.
    fn trace(&mut self, period: i32) {
        let area =
            Area { right: self.hull.right + 2 * PASS, bottom: self.hull.bottom + 2 * PASS, ..self.hull };
        self.changes.clear();
        self.changes.extend(patches_over(area, PATCH + 2 * PASS));
        self.field.trace(&self.changes);
        for _ in 1..period {
            self.advance();
            self.field.trace(&self.patches);
        }
    }
}

#[cfg(test)]
mod tests {
    use lifeworks_engine::Control;
    use lifeworks_format::hashsoup;

    use super::*;
    use crate::Census;

    /// Between them the rules have each sort of kernel, long periods, ages of several bits, and ships that are not gliders.
    #[test]
    fn the_quick_way_agrees_with_the_general_one() {
        for (rule, symmetry, soups) in [
            ("B3/S23", "C1", 150),
            ("B3/S23", "D8_1", 60),
            ("B3/S23", "D2_+2", 40),
            ("B368/S245", "C2_4", 40),
            ("B2-a/S12", "C1", 40),
            ("B2/S34H", "C1", 40),
            ("B2/S01V", "C1", 10),
            ("B3/S2-i34q", "C1", 40),
            ("B3/S23", "1x256", 10),
            ("B3/S23", "iiC1", 10),
            ("23/3/3", "C1", 40),
            ("23/3/3", "D4_+1", 100),
            ("235/37/5", "D2_x", 40),
            ("23/3/19", "C2_4", 20),
            ("34/2/4H", "D12", 20),
            ("B0123478/S01234678", "C1", 10),
        ] {
            let census = Census::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), "dish").unwrap();
            let mut finder = CodeFinder {
                classifier: Classifier::new(census.rule(), Control::new()),
                codes: Codes::default(),
            };
            let mut runners: Vec<_> =
                Simd::available().map(|simd| SoupRunner::new(census.rule(), simd).unwrap()).collect();
            let mut refused = 0;
            for soup in 0..soups {
                let (words, mut found) = (census.words(soup), Vec::new());
                let expected = finder.classifier.fate(&hashsoup::pattern(&words)).unwrap().codes;
                let mut expected = finder.codes.numbered(expected);
                expected.sort_unstable();
                // The best instructions run every soup, and the others a few.
                for runner in runners.iter_mut().rev().take(if soup < 5 { usize::MAX } else { 1 }) {
                    found.clear();
                    let is_done = runner.run(&words, &mut finder, &mut found).is_some();
                    found.sort_unstable();
                    assert!(!is_done || found == expected, "{rule} {symmetry} {soup}");
                    refused += u64::from(!is_done);
                }
            }
            assert!(refused <= soups / 10, "{rule} {symmetry}: {refused}");
        }
    }
}
