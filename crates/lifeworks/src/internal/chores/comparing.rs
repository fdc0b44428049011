//! Whether two patterns are the same, perhaps but for position, orientation or phase.

use std::collections::HashSet;

use lifeworks_pattern::islands::{MAX_CELLS, union};
use lifeworks_pattern::states;
use lifeworks_rule::Parts;
use lifeworks_rule::grid::Joins;

use super::moving::keeps_tiles;
use super::orientation::{Orientation, Turning};
use super::{ChoreError, too_many_cells};
use crate::{BigInt, BigUint, Bounds, Control, Document, Pattern, Resources, Rule, Universe};

type Move = (BigInt, BigInt);

/// What may differ.
#[derive(Clone, Copy, Default)]
pub struct Ignored {
    /// Where they lie.
    pub position: bool,
    /// Which way they face, among those that the rule and the grid cannot tell apart. It includes the position.
    pub orientation: bool,
    /// One may become the other: within so many generations, within the gap between their own, or ever if it repeats.
    pub phase: Option<u64>,
}

/// What makes the first pattern into the second, in this order.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// Negative if it is the second that becomes the first.
    pub generations: BigInt,
    /// About the cell (0, 0), or the middle of a bounded grid.
    pub turning: Turning,
    /// Right and down.
    pub moved: Move,
}

/// How two patterns differ as they lie.
#[derive(Debug)]
pub struct Mismatch {
    /// Cells that the second lacks.
    pub only_in_first: BigUint,
    /// Cells that the first lacks.
    pub only_in_second: BigUint,
    /// Cells that both have, but not in the same state.
    pub in_other_states: BigUint,
    /// Around all of those.
    pub bounds: Option<Bounds>,
}

/// The answer of [`compare`].
#[derive(Debug)]
pub enum Comparison {
    /// Once what may differ is set aside.
    Same(Change),
    /// Their rules or their grids differ.
    OtherRules,
    /// Their cells do. Or the rule's background flashes, and one is at an odd generation and one at an even.
    OtherCells(Mismatch),
}

fn mismatch(first: &Pattern, second: &Pattern) -> Mismatch {
    let shared = [first & second, second & first];
    // Cells in other states differ in some bit.
    let bits = if shared[0] == shared[1] {
        0
    } else {
        u8::BITS - first.highest_state().max(second.highest_state()).leading_zeros()
    };
    let plane = |cells: &Pattern, bit: u32| states::changed(cells, |state| state >> bit & 1);
    let restated = union((0..bits).map(|bit| &plane(&shared[0], bit) ^ &plane(&shared[1], bit)));
    Mismatch {
        only_in_first: first.population() - shared[0].population(),
        only_in_second: second.population() - shared[0].population(),
        in_other_states: restated.population(),
        bounds: (&(first ^ second) | &restated).bounds(),
    }
}

struct Comparer<'a> {
    rule: &'a Rule,
    ways: Vec<Orientation<'a>>,
    ignores_position: bool,
    resources: Resources,
    control: &'a Control,
}

impl Comparer<'_> {
    /// The move that makes one into the other, without crossing an edge.
    fn plain_move(&self, from: &Pattern, to: &Pattern) -> Option<Move> {
        let Some((old, new)) = from.bounds().zip(to.bounds()) else {
            return (from == to).then(Move::default);
        };
        let (dx, dy) = (new.left() - old.left(), new.top() - old.top());
        (keeps_tiles(self.rule, &dx, &dy) && from.translated(dx.clone(), dy.clone()) == *to)
            .then_some((dx, dy))
    }

    /// On a torus any cell may be the first, so each is tried. The two have as many cells.
    fn wrapping_move(&self, from: &Pattern, to: &Pattern) -> Result<Option<Move>, ChoreError> {
        let Parts { grid, transition, .. } = Parts::of(self.rule);
        let (left, top) = grid.corner();
        let [from, to] = [from, to].map(|cells| cells.translated(-left, -top).coordinates(MAX_CELLS));
        let (from, to) = (from.map_err(too_many_cells)?, to.map_err(too_many_cells)?);
        let wanted: HashSet<_> = to.iter().copied().collect();
        for &(x, y, _) in &to {
            lifeworks_engine::check(self.control)?;
            let (dx, dy) = (x.wrapping_sub(from[0].0), y.wrapping_sub(from[0].1));
            let arrives = |&(x, y, state): &(i64, i64, u8)| {
                grid.resolve(x.wrapping_add(dx), y.wrapping_add(dy))
                    .is_some_and(|(x, y)| wanted.contains(&(x, y, state)))
            };
            if transition.keeps_tiles((dx, dy)) && from.iter().all(arrives) {
                return Ok(Some((dx.into(), dy.into())));
            }
        }
        Ok(None)
    }

    fn is_in_step(&self, one: &BigUint, other: &BigUint) -> bool {
        !Parts::of(self.rule).transition.alternates() || one.bit(0) == other.bit(0)
    }

    /// How cells of the same population can be made into others, wherever those lie.
    fn likeness(&self, from: &Pattern, to: &Pattern) -> Result<Option<(Turning, Move)>, ChoreError> {
        let wraps = self.ignores_position && matches!(Parts::of(self.rule).grid.joins, Joins::Torus { .. });
        for way in &self.ways {
            lifeworks_engine::check(self.control)?;
            let turned = way.of(from).map_err(too_many_cells)?;
            let moved = match self.plain_move(&turned, to) {
                None if wraps => self.wrapping_move(&turned, to)?,
                moved => moved,
            };
            if let Some(moved) = moved {
                return Ok(Some((way.turning, moved)));
            }
        }
        Ok(None)
    }

    /// The universe as it is now, against a document.
    fn change(
        &self,
        universe: &Universe,
        from: &Document,
        to: &Document,
    ) -> Result<Option<Change>, ChoreError> {
        if *universe.population() != to.pattern().population()
            || !self.is_in_step(universe.generation(), to.generation())
        {
            return Ok(None);
        }
        let generations = (universe.generation() - from.generation()).into();
        Ok(self.likeness(&universe.pattern(), to.pattern())?.map(|(turning, moved)| Change {
            generations,
            turning,
            moved,
        }))
    }

    fn is_allowed(&self, change: &Change) -> bool {
        self.ignores_position || change.moved == Move::default()
    }

    fn universe(&self, document: &Document) -> Result<Universe, ChoreError> {
        let builder = Universe::builder(document.pattern().clone(), self.rule.clone());
        Ok(builder.generation(document.generation().clone()).resources(self.resources).build()?)
    }

    /// After just so many generations.
    fn leap(
        &self,
        from: &Document,
        to: &Document,
        generations: BigUint,
    ) -> Result<Option<Change>, ChoreError> {
        let mut universe = self.universe(from)?;
        universe.advance_with(generations, self.control)?;
        Ok(self.change(&universe, from, to)?.filter(|change| self.is_allowed(change)))
    }

    /// After any number up to `limit`, or any at all if it repeats by then.
    fn walk(&self, from: &Document, to: &Document, limit: u64) -> Result<Option<Change>, ChoreError> {
        let (mut universe, population) = (self.universe(from)?, from.pattern().population());
        // The right shape in the wrong place, which a ship may yet reach.
        let mut elsewhere = Vec::new();
        for elapsed in 0..=limit {
            universe.advance_with(elapsed.min(1), self.control)?;
            match self.change(&universe, from, to)? {
                Some(change) if self.is_allowed(&change) => return Ok(Some(change)),
                change => elsewhere.extend(change),
            }
            let may_repeat = elapsed > 0
                && *universe.population() == population
                && self.is_in_step(universe.generation(), from.generation());
            match may_repeat.then(|| self.plain_move(from.pattern(), &universe.pattern())).flatten() {
                Some(lap) if lap == Move::default() => break,
                Some(lap) if !Parts::of(self.rule).grid.is_bounded() => {
                    return Ok(elsewhere.iter().find_map(|change| after_laps(change, elapsed, &lap)));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// The same change by time alone, if its move is a whole number of a ship's laps.
fn after_laps(change: &Change, period: u64, (lap_x, lap_y): &Move) -> Option<Change> {
    let (dx, dy) = &change.moved;
    let laps = if *lap_x == BigInt::ZERO { dy / lap_y } else { dx / lap_x };
    let generations = &change.generations + &laps * period;
    ((&laps * lap_x, &laps * lap_y) == change.moved).then(|| Change { generations, ..Change::default() })
}

/// Compares the rules and the cells. Generations and comments never count.
pub fn compare(
    first: &Document,
    second: &Document,
    ignored: Ignored,
    resources: Resources,
    control: &Control,
) -> Result<Comparison, ChoreError> {
    let rule = first.rule();
    if rule != second.rule() {
        return Ok(Comparison::OtherRules);
    }
    let mut ways = Orientation::all(rule);
    ways.retain(|way| {
        way.turning == Turning::default() || ignored.orientation && way.keeps_grid() && way.keeps_rule(rule)
    });
    let comparer = Comparer {
        rule,
        ways,
        ignores_position: ignored.position || ignored.orientation,
        resources,
        control,
    };

    let mut change = comparer.leap(first, second, BigUint::ZERO)?;
    if let Some(limit) = ignored.phase.filter(|_| change.is_none()) {
        let (earlier, later) =
            if first.generation() <= second.generation() { (first, second) } else { (second, first) };
        let (mut from, mut found) =
            (earlier, comparer.leap(earlier, later, later.generation() - earlier.generation())?);
        for (start, goal) in [(first, second), (second, first)] {
            if found.is_none() {
                (from, found) = (start, comparer.walk(start, goal, limit)?);
            }
        }
        change = match found {
            Some(backward) if std::ptr::eq(from, second) => {
                Some(reversed(&comparer, first, second, backward)?)
            }
            forward => forward,
        };
    }
    Ok(change.map_or_else(
        || Comparison::OtherCells(mismatch(first.pattern(), second.pattern())),
        Comparison::Same,
    ))
}

/// From a change that makes the second into the first, one that makes the first into the second.
fn reversed(
    comparer: &Comparer,
    first: &Document,
    second: &Document,
    change: Change,
) -> Result<Change, ChoreError> {
    let mut likeness = None;
    if let Some(generations) = change.generations.to_biguint().filter(|_| comparer.ignores_position) {
        let mut universe = comparer.universe(second)?;
        universe.advance_with(generations, comparer.control)?;
        likeness = comparer.likeness(first.pattern(), &universe.pattern())?;
    }
    let (turning, moved) = likeness.unwrap_or_default();
    Ok(Change { generations: -change.generations, turning, moved })
}
