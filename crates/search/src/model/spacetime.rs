//! The geometry of a problem: which cells are in play in which generations, and which of them are equal.

use super::Cell;

pub(crate) type Vector = (i64, i64);

/// A cell in a generation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub x: i64,
    pub y: i64,
    pub t: i64,
}

/// A rotation or a reflection, then a shift in space and in time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Motion {
    /// Where a step right and a step down go.
    pub steps: [Vector; 2],
    pub shift: Vector,
    pub delay: i64,
}

impl Motion {
    pub const NONE: Self = Self { steps: [(1, 0), (0, 1)], shift: (0, 0), delay: 0 };

    /// Where it takes a vector.
    pub fn turn(self, (x, y): Vector) -> Vector {
        let [right, down] = self.steps;
        (x * right.0 + y * down.0, x * right.1 + y * down.1)
    }

    pub fn apply(self, site: Site) -> Site {
        let (x, y) = self.turn((site.x, site.y));
        Site { x: x + self.shift.0, y: y + self.shift.1, t: site.t + self.delay }
    }
}

/// The order in which sites are decided. A site's depth is `along` times its x, y and t.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    /// The depth is the same for a site of a ship and for that site a period on.
    pub along: [i64; 3],
    /// The order within a band, likewise from x and y.
    pub across: Vector,
    /// How deep a band is.
    pub band: i64,
}

impl Sweep {
    /// Row by row, for what moves by `displacement` in `period` generations.
    pub fn rows(period: i64, displacement: Vector) -> Self {
        Self { along: [0, period, -displacement.1], across: (1, 0), band: period }
    }

    pub fn columns(period: i64, displacement: Vector) -> Self {
        Self { along: [period, 0, -displacement.0], across: (0, 1), band: period }
    }

    pub fn depth(self, site: Site) -> i64 {
        self.along[0] * site.x + self.along[1] * site.y + self.along[2] * site.t
    }

    /// A depth that no constraint spans, with the sites that share its variables. This far from either end of a
    /// strip, every boundary is like the next.
    pub fn span(self, states: usize) -> i64 {
        let [x, y, t] = self.along.map(i64::abs);
        2 * (x + y) + states as i64 * t + 2 * self.band
    }

    pub fn rank(self, site: Site) -> [i64; 4] {
        let depth = self.depth(site);
        [depth.div_euclid(self.band), self.across.0 * site.x + self.across.1 * site.y, depth, site.t]
    }
}

/// What lies where no site is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Filled {
    Dead,
    /// Anything, and no block that reaches there need obey the rule.
    Free,
    /// Free from this depth on, where a strip is cut off, and otherwise dead.
    DeadUpTo(i64),
}

/// Which answer is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Any,
    FewestCells,
    MostCells,
}

pub(crate) struct Spacetime {
    /// Each with its state, if that is known.
    pub sites: Vec<(Site, Option<u8>)>,
    pub elsewhere: Filled,
    /// The period, or the generation of a parent's target.
    pub generations: i64,
    /// For what comes back, how far it has moved.
    pub displacement: Option<Vector>,
    pub sweep: Sweep,
    /// Leaves the pattern as it is.
    pub symmetry: Option<Motion>,
    /// Whether the sites that the symmetry does not move are dead.
    pub has_gutter: bool,
    /// Each takes every answer to another, and keeps depths.
    pub equivalences: Vec<Motion>,
    /// Sites of which one is not dead. Where an answer can be moved to the front, those at the front are enough.
    pub occupied: Option<Vec<Site>>,
    /// Whether each band is like the next, so that the end of an answer could as well come sooner.
    pub is_uniform: bool,
    /// A period's phases of each excluded ship, from each phase and in each orientation that moves the right way.
    pub excluded: Vec<Vec<Vec<Cell>>>,
    pub goal: Goal,
}

impl Spacetime {
    /// With no symmetry, and nothing excluded.
    pub fn new(sites: Vec<(Site, Option<u8>)>, generations: i64, sweep: Sweep) -> Self {
        Self {
            sites,
            elsewhere: Filled::Dead,
            generations,
            displacement: None,
            sweep,
            symmetry: None,
            has_gutter: false,
            equivalences: Vec::new(),
            occupied: None,
            is_uniform: false,
            excluded: Vec::new(),
            goal: Goal::Any,
        }
    }

    /// The same site within the first period.
    pub fn wrapped(&self, site: Site) -> Site {
        let Some((dx, dy)) = self.displacement else { return site };
        let periods = site.t.div_euclid(self.generations);
        Site { x: site.x - periods * dx, y: site.y - periods * dy, t: site.t - periods * self.generations }
    }

    /// Whether a site that is not listed may be anything.
    pub fn is_free(&self, site: Site) -> bool {
        match self.elsewhere {
            Filled::Dead => false,
            Filled::Free => true,
            Filled::DeadUpTo(end) => self.sweep.depth(site) >= end,
        }
    }
}
