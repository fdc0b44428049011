//! Running patterns under one rule and one budget, and remembering what small ones do alone.

use std::cell::OnceCell;
use std::num::NonZeroUsize;
use std::rc::Rc;

use lifeworks_engine::{Control, Engine, Halt, Prepared, Resources, Universe, UniverseBuilder};
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::transition::{Parity, TransitionFunction};
use lifeworks_rule::{Parts, Rule};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use crate::allowance::{Allowance, BYTES_PER_CELL, BYTES_PER_PHASE_CELL};
use crate::cells::{Cells, MAX_CELLS};
use crate::orbit::{Orbit, Placed};

/// Something that has become this many times as large will not come back, or is no object.
const RUNAWAY: usize = 64;

/// A pattern at a time. Times count from an even generation, so their parity is the generation's.
#[derive(Clone)]
pub(crate) struct Moment {
    pub(crate) pattern: Pattern,
    pub(crate) time: u64,
}

/// What some cells do when nothing else is there.
#[derive(Clone)]
pub(crate) enum Alone {
    Repeats(Placed),
    Dies,
    /// Neither, in this many generations.
    Changes(u64),
}

pub(crate) struct Lab {
    pub(crate) rule: Rule,
    /// The same without its grid.
    pub(crate) on_plane: Rule,
    prepared: OnceCell<Prepared>,
    pub(crate) control: Control,
    pub(crate) allowance: Allowance,
    /// For each universe.
    resources: Resources,
    /// By cells moved to the origin, and whether their generation is odd.
    known: FxHashMap<(Cells, bool), Alone>,
    /// The cells held in `known`.
    known_weight: usize,
}

pub(crate) fn time_of(universe: &Universe) -> u64 {
    u64::try_from(universe.generation()).unwrap_or(u64::MAX)
}

pub(crate) fn moment_of(universe: &Universe) -> Moment {
    Moment { pattern: universe.pattern(), time: time_of(universe) }
}

fn build(builder: UniverseBuilder, time: u64, resources: Resources) -> Universe {
    builder.generation(time).resources(resources).build().expect("the pattern was checked against the rule")
}

impl Lab {
    pub(crate) fn new(rule: &Rule, control: Control, resources: Resources) -> Self {
        let allowance = Allowance(resources.memory.unwrap_or_else(lifeworks_engine::default_memory));
        Self {
            rule: rule.clone(),
            on_plane: lifeworks_rule::on_plane(rule),
            prepared: OnceCell::new(),
            control,
            allowance,
            resources: resources.memory(allowance.universe()),
            known: FxHashMap::default(),
            known_weight: 0,
        }
    }

    pub(crate) fn transition(&self) -> &TransitionFunction {
        Parts::of(&self.rule).transition
    }

    pub(crate) fn is_bounded(&self) -> bool {
        Parts::of(&self.rule).grid.is_bounded()
    }

    /// Cells further apart than this share no neighbour, and so evolve as if each were alone.
    pub(crate) fn gap(&self) -> i64 {
        2 * i64::from(self.transition().reach())
    }

    /// Equal patterns evolve alike only if this is equal too: it tells of B0, and of the way that a tile faces.
    pub(crate) fn parity(&self, bounds: &Bounds, time: u64) -> (bool, usize) {
        let parity =
            Parity { odd_generation: false, odd_x: bounds.left().bit(0), odd_y: bounds.top().bit(0) };
        let facing = self.transition().orientation(parity);
        (self.transition().alternates() && time % 2 == 1, facing)
    }

    /// Forgets what small patterns do, if that has come to more than `cells`.
    pub(crate) fn forget_beyond(&mut self, cells: usize) {
        if self.known_weight > cells {
            self.known.clear();
            self.known_weight = 0;
        }
    }

    /// Whether to stop now.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        lifeworks_engine::check(&self.control)
    }

    /// As [`Cells::of`], if there is the memory to take them apart.
    pub(crate) fn cells(&self, pattern: &Pattern) -> Result<Option<Cells>, Halt> {
        let Some(count) = pattern.population().to_u64().filter(|&count| count <= MAX_CELLS) else {
            return Ok(None);
        };
        self.allowance.check_lists(count * BYTES_PER_CELL)?;
        Ok(Cells::of(pattern))
    }

    /// The universe that leaps ahead.
    pub(crate) fn scout(&self, moment: &Moment) -> Universe {
        let builder = Universe::builder(moment.pattern.clone(), self.rule.clone());
        build(builder, moment.time, self.resources.memory(self.allowance.scout()))
    }

    pub(crate) fn universe(&self, moment: &Moment) -> Universe {
        build(Universe::builder(moment.pattern.clone(), self.rule.clone()), moment.time, self.resources)
    }

    /// For a few cells, a generation at a time, on the unbounded plane.
    pub(crate) fn bench(&self, cells: &Cells, time: u64) -> Universe {
        self.tiles(&Moment { pattern: cells.pattern(), time })
    }

    /// For something small and chaotic, on the unbounded plane.
    pub(crate) fn tiles(&self, moment: &Moment) -> Universe {
        let builder =
            self.prepared.get_or_init(|| Prepared::new(&self.on_plane)).builder(moment.pattern.clone());
        build(builder, moment.time, self.resources.engine(Engine::Tiles).threads(NonZeroUsize::MIN))
    }

    /// For something regular that is to be followed far, on the unbounded plane.
    pub(crate) fn hashlife(&self, cells: &Cells, time: u64) -> Universe {
        let builder = self.prepared.get_or_init(|| Prepared::new(&self.on_plane)).builder(cells.pattern());
        build(builder, time, self.resources.engine(Engine::HashLife).threads(NonZeroUsize::MIN))
    }

    pub(crate) fn advance(&self, universe: &mut Universe, generations: u64) -> Result<(), Halt> {
        universe.advance_with(generations, &self.control)
    }

    pub(crate) fn later(&self, moment: &Moment, generations: u64) -> Result<Moment, Halt> {
        let mut universe = self.universe(moment);
        self.advance(&mut universe, generations).map(|()| moment_of(&universe))
    }

    /// Gives `visit` the cells of `count` generations from the universe's on. False if they are too many in all.
    pub(crate) fn each_phase(
        &self,
        mut universe: Universe,
        count: u64,
        mut visit: impl FnMut(u64, Cells) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        if universe.population() * count > (3 * MAX_CELLS / 2).into() {
            return Ok(false);
        }
        let mut weight = 0;
        for done in 0..count {
            self.advance(&mut universe, u64::from(done > 0))?;
            let Some(cells) = self.cells(&universe.pattern())?.filter(|_| weight <= MAX_CELLS) else {
                return Ok(false);
            };
            weight += cells.len() as u64 + 1;
            visit(done, cells)?;
        }
        Ok(true)
    }

    /// The same cells, as a list.
    pub(crate) fn phases(&self, universe: Universe, count: u64) -> Result<Option<Vec<Cells>>, Halt> {
        let (mut phases, mut weight) = (Vec::new(), 0);
        let keep = |_, cells: Cells| {
            weight += cells.len() as u64 + 1;
            phases.push(cells);
            self.allowance.check_lists(weight * BYTES_PER_PHASE_CELL)
        };
        Ok(self.each_phase(universe, count, keep)?.then_some(phases))
    }

    /// What some cells at a time do alone within `limit` generations.
    pub(crate) fn alone(&mut self, cells: &Cells, time: u64, limit: u64) -> Result<Alone, Halt> {
        let keep_parity = if self.transition().depends_on_position() { !1 } else { !0 };
        let offset = (cells.corner().0 & keep_parity, cells.corner().1 & keep_parity);
        let key = (cells.moved((-offset.0, -offset.1)), self.transition().alternates() && time % 2 == 1);
        let alone = match self.known.get(&key) {
            Some(known) if !matches!(known, Alone::Changes(watched) if *watched < limit) => known.clone(),
            _ => {
                let alone = self.watch_alone(&key.0, key.1, limit)?;
                let phases = if let Alone::Repeats(placed) = &alone { placed.orbit.weight() } else { 0 };
                self.forget_beyond(self.allowance.remembered_cells());
                self.known_weight += cells.len() + phases;
                self.known.insert(key, alone.clone());
                alone
            }
        };
        Ok(if let Alone::Repeats(placed) = alone { Alone::Repeats(placed.moved(offset)) } else { alone })
    }

    fn watch_alone(&self, cells: &Cells, odd: bool, limit: u64) -> Result<Alone, Halt> {
        let mut universe = self.bench(cells, odd.into());
        let Some(start) = universe.bounds().cloned() else { return Ok(Alone::Dies) };
        let outline = |bounds: &Bounds, time: u64| {
            (bounds.width().clone(), bounds.height().clone(), self.parity(bounds, time))
        };
        let first = outline(&start, odd.into());
        for period in 1..=limit {
            self.advance(&mut universe, 1)?;
            let Some(bounds) = universe.bounds() else { return Ok(Alone::Dies) };
            if *universe.population() > (RUNAWAY * (cells.len() + RUNAWAY)).into() {
                return Ok(Alone::Changes(u64::MAX));
            }
            if *universe.population() == cells.len().into()
                && outline(bounds, time_of(&universe)) == first
                && let Some(displacement) =
                    Cells::of(&universe.pattern()).and_then(|now| cells.offset_to(&now))
            {
                let phases = if period == 1 {
                    Some(vec![cells.clone()])
                } else {
                    self.phases(self.bench(cells, odd.into()), period)?
                };
                let placed =
                    |phases| Placed { orbit: Rc::new(Orbit::new(phases, displacement, odd)), offset: (0, 0) };
                return Ok(phases.map_or(Alone::Changes(u64::MAX), |phases| Alone::Repeats(placed(phases))));
            }
        }
        Ok(Alone::Changes(limit))
    }

    /// A move that brings a pattern near the origin, where its cells can be listed, and changes nothing else.
    pub(crate) fn homeward(&self, pattern: &Pattern) -> (BigInt, BigInt) {
        let grid = Parts::of(&self.rule).grid;
        let back =
            |at: &BigInt, side: Option<u32>| if side.is_some() { BigInt::ZERO } else { -(at >> 8u8 << 8u8) };
        pattern.bounds().map_or_else(Default::default, |bounds| {
            (back(bounds.left(), grid.width), back(bounds.top(), grid.height))
        })
    }
}
