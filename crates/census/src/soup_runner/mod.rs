//! The quick way to a soup's objects, for two states on a 3×3 block.
//!
//! The soup is run on a `Field`, where ash of period 1, 2, 3 or 6 sleeps. Ships are taken out by `escaping_ships`, and
//! longer periods are noticed by `repeats`. When nothing else is left, `components` counts the ash. Each step is
//! exact, and a soup that does not fit any of them is left to the general way in `lifeworks_analysis::ash`.
//!
//! What has been remembered from earlier soups only saves time: it never changes the way that a soup takes.

mod components;
mod escaping_ships;
mod repeats;

use lifeworks_analysis::ash::{Classifier, FIRST_LOOK_FOR_GROWTH};
use lifeworks_format::hashsoup::Rows;
use lifeworks_kernel::Simd;
use lifeworks_kernel::field::{Area, Field, Layer, PASS, PATCH, SIDE, USABLE};
use lifeworks_rule::Rule;

use self::components::Components;
use self::escaping_ships::EscapingShips;
use self::repeats::Repeats;
use crate::codes::{Code, Codes};

/// Past these, a soup is probably growing for ever.
const MAX_PASSES: i32 = FIRST_LOOK_FOR_GROWTH as i32 / PASS;
const MAX_PATCHES: usize = 96;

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

/// The `(x, y)` cells of some rows.
fn cells(rows: &[u64]) -> impl Iterator<Item = (i64, i64)> {
    (0..).zip(rows).flat_map(|(y, row)| (0..64).filter(move |x| row >> x & 1 == 1).map(move |x| (x, y)))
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
    pub(crate) fn run(&mut self, soup: &Rows, finder: &mut CodeFinder, found: &mut Vec<Code>) -> Option<u64> {
        self.fill(soup);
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
        Some((last_change * PASS) as u64)
    }

    fn fill(&mut self, soup: &Rows) {
        if self.hull != Area::NONE {
            self.field.clear(self.hull.widened(2 * PASS));
        }
        // In the middle of a strip, where most soups stay.
        let (left, top) = (SIDE / 2 + 8, SIDE / 2);
        (top..).zip(soup).for_each(|(y, &row)| self.field.toggle(Layer::Cells, left, y, row.into()));
        let square = Area { left, top, right: left + 32, bottom: top + 32 };
        self.hull = self.field.bounds(Layer::Cells, square).unwrap_or(square);
        self.patches.clear();
        self.patches.push(self.hull);
        self.ships.clear();
        self.repeats.clear();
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
        let (Area { left, top, right, bottom }, step) = (self.hull, PATCH + 2 * PASS);
        self.changes.clear();
        for top in (top..bottom + 2 * PASS).step_by(step as usize) {
            let patch = |left| Area { left, top, right: left + PATCH, bottom: top + PATCH };
            self.changes.extend((left..right + 2 * PASS).step_by(step as usize).map(patch));
        }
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

    /// Between them the rules have each sort of kernel, long periods, and ships that are not gliders.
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
                let (rows, mut found) = (census.rows(soup), Vec::new());
                let expected = finder.classifier.fate(&hashsoup::pattern(&rows)).unwrap().codes;
                let mut expected = finder.codes.numbered(expected);
                expected.sort_unstable();
                // The best instructions run every soup, and the others a few.
                for runner in runners.iter_mut().rev().take(if soup < 5 { usize::MAX } else { 1 }) {
                    found.clear();
                    let is_done = runner.run(&rows, &mut finder, &mut found).is_some();
                    found.sort_unstable();
                    assert!(!is_done || found == expected, "{rule} {symmetry} {soup}");
                    refused += u64::from(!is_done);
                }
            }
            assert!(refused <= soups / 10, "{rule} {symmetry}: {refused}");
        }
    }
}
