//! Spaceships, in a box or in a strip.

use lifeworks_analysis::{Identity, Kind};
use lifeworks_format::numbers::counted;
use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;
use num_integer::gcd;

use super::symmetry::{Unplaced, mirror_along, motions};
use super::{
    MAX_CELLS, Question, SearchRule, at_origin, checked_period, checked_side, free_standing, lesser_boxes,
    lesser_widths,
};
use crate::model::{Cell, Filled, Goal, Motion, Site, Spacetime, Sweep, Vector};
use crate::rows::{MAX_COLUMNS, MAX_PLACES, Rows, Shape};
use crate::walk::Tree;
use crate::{Extent, Find, Method, SearchError, Ship, Symmetry};

/// The bands of a strip that are laid out at first, beside those at its two ends.
const FIRST_LENGTH: i64 = 24;
/// A larger excluded ship is only recognised once a whole pattern has been found.
const MAX_CELLS_TO_FORBID: usize = 200;

#[derive(Clone)]
pub(crate) struct ShipQuestion {
    rule: SearchRule,
    ship: Ship,
    period: i64,
    /// Up, and no further to the left than up.
    displacement: Vector,
    symmetry: Unplaced,
    placings: Vec<Option<Motion>>,
    excluded_codes: Vec<String>,
    excluded_phases: Vec<Vec<Vec<Cell>>>,
}

impl ShipQuestion {
    pub fn new(rule: &Rule, ship: &Ship) -> Result<Self, SearchError> {
        let rule = SearchRule::new(rule)?;
        let period = checked_period(ship.period)?;
        let [more, less] = [ship.cells.0.max(ship.cells.1), ship.cells.0.min(ship.cells.1)].map(i64::from);
        // The axes of hexagons are (0, 1) and (1, 1).
        let displacement = (-less, if rule.local.is_hexagonal { -more - less } else { -more });
        if more == 0 {
            return Err(SearchError::Problem(
                "a ship must move; what stays in place is an oscillator".into(),
            ));
        } else if -displacement.1 > period {
            return Err(SearchError::Problem("nothing moves more than one cell in a generation".into()));
        }
        let symmetry = Unplaced::new(&rule, ship.symmetry, period, displacement)?;
        let (placings, excluded_codes, excluded_phases) = Default::default();
        let ship = ship.clone();
        let mut question =
            Self { rule, ship, period, displacement, symmetry, placings, excluded_codes, excluded_phases };
        question.placings = question.placings()?;
        for pattern in question.ship.excluded.clone() {
            question.exclude(&pattern)?;
        }
        Ok(question)
    }

    fn placings(&self) -> Result<Vec<Option<Motion>>, SearchError> {
        Ok(match self.ship.extent {
            Extent::Box(width, height) => {
                self.symmetry.placings_in_box((checked_side(width)?, checked_side(height)?))
            }
            Extent::Width(width) => {
                let across = self.strip_sweep().across;
                self.symmetry.placings_in_strip(across, checked_side(width)? * across.0 - 1)
            }
        })
    }

    fn exclude(&mut self, pattern: &Pattern) -> Result<(), SearchError> {
        let identity = self.rule.identify(pattern)?;
        let (Kind::Spaceship, Some(code), Some(frame)) = (identity.kind, identity.apgcode, pattern.bounds())
        else {
            return Err(SearchError::Problem(format!(
                "what is excluded must be a spaceship in {}",
                self.rule.rule
            )));
        };
        self.excluded_codes.push(code);
        let cells = self.rule.cells_of(pattern, &frame)?;
        for motion in motions(&self.rule).into_iter().filter(|_| cells.len() <= MAX_CELLS_TO_FORBID) {
            let turned = cells.iter().map(|&(x, y, state)| (motion.turn((x, y)), state));
            let mut phase = Pattern::from_coordinates(turned.map(|((x, y), state)| (x, y, state)));
            if self.rule.advanced(&phase, self.ship.period)?
                != phase.translated(self.displacement.0, self.displacement.1)
            {
                continue;
            }
            let mut phases = Vec::new();
            for _ in 0..2 * self.period {
                phases.push(
                    phase.coordinates(MAX_CELLS).map_err(|error| SearchError::TooLarge(error.to_string()))?,
                );
                phase = self.rule.advanced(&phase, 1)?;
            }
            for cycle in phases.windows(self.period as usize) {
                if !self.excluded_phases.iter().any(|known| at_origin(&known[0]) == at_origin(&cycle[0])) {
                    self.excluded_phases.push(cycle.to_vec());
                }
            }
        }
        Ok(())
    }

    fn is_excluded(&self, identity: &Identity) -> bool {
        let is_listed =
            |code: &Option<String>| code.as_ref().is_some_and(|code| self.excluded_codes.contains(code));
        let is_fleet =
            !identity.objects.is_empty() && identity.objects.iter().all(|(part, _)| is_listed(&part.apgcode));
        is_listed(&identity.apgcode) || is_fleet
    }

    /// Depth is measured at right angles to the mirror, so that a cell and its image are in one band.
    fn strip_sweep(&self) -> Sweep {
        let (left, up) = (-self.displacement.0, -self.displacement.1);
        let (x, y) = (left / gcd(left, up), up / gcd(left, up));
        let along = if self.rule.local.is_hexagonal { (2 * x - y, 2 * y - x) } else { (x, y) };
        Sweep {
            along: [self.period * along.0, self.period * along.1, along.0 * left + along.1 * up],
            across: (y, -x),
            band: self.period * (along.0 * x + along.1 * y),
        }
    }

    /// The depth at which a strip is cut off.
    fn strip_end(&self, doublings: u32) -> i64 {
        let sweep = self.strip_sweep();
        (FIRST_LENGTH << doublings.min(32)) * sweep.band + 2 * sweep.span(self.rule.local.states)
    }

    fn strip(&self, width: i64, placing: Option<Motion>, doublings: u32) -> Spacetime {
        let (sweep, end) = (self.strip_sweep(), self.strip_end(doublings));
        let (down, right) = (sweep.across.0, -sweep.across.1);
        let overhang = 2 * width + self.period + 2;
        let mut sites = Vec::new();
        for y in -overhang..(end / sweep.band + 1) * down + overhang {
            let first = -(-y * right).div_euclid(down);
            let row = (first..first + width).flat_map(|x| (0..self.period).map(move |t| Site { x, y, t }));
            sites.extend(row.filter(|&site| (0..end).contains(&sweep.depth(site))).map(|site| (site, None)));
        }
        // Moving a ship along, or taking a later phase, changes depths by multiples of this.
        let front = gcd(sweep.band, sweep.along[2]);
        let occupied =
            sites.iter().map(|(site, _)| *site).filter(|&site| sweep.depth(site) < front).collect();
        let flip = Unplaced::new(&self.rule, Symmetry::Odd, self.period, self.displacement).into_iter();
        let flip = flip.chain(Unplaced::new(&self.rule, Symmetry::Even, self.period, self.displacement));
        let last = width * down - 1;
        let fills_strip =
            |flip: &Motion| placing.is_none() && down * flip.shift.0 - right * flip.shift.1 == last;
        let equivalences =
            flip.flat_map(|flip| flip.placings_in_strip(sweep.across, last)).flatten().filter(fills_strip);
        let space = Spacetime {
            elsewhere: Filled::DeadUpTo(end),
            occupied: Some(occupied),
            is_uniform: true,
            equivalences: equivalences.collect(),
            ..Spacetime::new(sites, self.period, sweep)
        };
        self.symmetry.impose(placing, space)
    }

    /// What the row search would be asked, if it can take this.
    fn shape(&self) -> Option<Shape> {
        let Ship { period, symmetry, extent, .. } = self.ship;
        let (width, height) = match extent {
            Extent::Width(width) => (width, None),
            Extent::Box(width, height) => (width, Some(height as usize)),
        };
        let has_square_mirror = !self.rule.local.is_hexagonal && mirror_along(&self.rule, (0, 1)).is_some();
        let columns = match symmetry {
            Symmetry::None => width,
            Symmetry::Odd if has_square_mirror => width.div_ceil(2),
            Symmetry::Even if has_square_mirror => width / 2,
            Symmetry::Gutter if has_square_mirror => (width - 1) / 2,
            _ => return None,
        };
        let (period, cells) = (period as usize, -self.displacement.1 as usize);
        let is_suited = self.rule.local.states == 2
            && self.displacement.0 == 0
            && cells < period
            && (1..=MAX_COLUMNS).contains(&columns)
            && height.is_none_or(|height| (height + cells + 8) * period < MAX_PLACES);
        let may_be_flipped = has_square_mirror && symmetry == Symmetry::None;
        is_suited.then_some(Shape { period, cells, columns, height, symmetry, may_be_flipped })
    }
}

impl Question for ShipQuestion {
    fn rule(&self) -> &SearchRule {
        &self.rule
    }

    fn sought(&self) -> String {
        let Ship { period, cells: (one, other), extent, excluded, .. } = &self.ship;
        let way = match (one.max(other), one.min(other)) {
            (cells, 0) => format!("{} up", counted(cells, "cell")),
            (more, less) if more == less => format!("{} diagonally", counted(more, "cell")),
            (more, less) => format!("({more},{less})"),
        };
        let room = match extent {
            Extent::Width(width) => {
                format!("whose track is at most {} wide, at any length", counted(width, "cell"))
            }
            Extent::Box(width, height) => {
                format!("stays for a whole period in one fixed box of {width}×{height}")
            }
        };
        let exception = if excluded.is_empty() { "" } else { ", other than those excluded" };
        format!("ship of period {period} that moves {way} and {room}{}{exception}", self.symmetry.words())
    }

    fn goal(&self) -> Goal {
        Goal::Any
    }

    fn has_exclusions(&self) -> bool {
        !self.ship.excluded.is_empty()
    }

    fn methods(&self, asked_for: Option<Method>) -> Result<Vec<Method>, SearchError> {
        let shape = self.shape();
        let is_long = |shape: Shape| shape.height.is_none_or(|height| height >= shape.columns as usize);
        match (asked_for, self.ship.extent) {
            (Some(Method::Rows), _) if shape.is_none() => Err(SearchError::Problem(format!(
                "the row search takes orthogonal ships slower than light, in rules of two states, with no glide and \
                 at most {MAX_COLUMNS} columns on one side of the mirror"
            ))),
            (Some(Method::Learning | Method::Sat), Extent::Width(_)) => Err(SearchError::Problem(
                "a ship needs a box, not a width, for learning, SAT or a formula".into(),
            )),
            (Some(method), _) => Ok(vec![method]),
            (None, _) if shape.is_some_and(is_long) => Ok(vec![Method::Rows]),
            (None, Extent::Width(_)) => Ok(vec![Method::Backtracking]),
            (None, Extent::Box(..)) => Ok(vec![Method::Backtracking, Method::Learning]),
        }
    }

    fn rows(&self) -> Option<Box<dyn Tree>> {
        Some(Box::new(Rows::new(&self.rule.local, self.shape()?)))
    }

    fn narrower(&self) -> Vec<Box<dyn Question>> {
        let symmetry = self.ship.symmetry;
        let extents: Vec<Extent> = match self.ship.extent {
            Extent::Width(width) => lesser_widths(width).into_iter().map(Extent::Width).collect(),
            Extent::Box(width, height) => lesser_boxes((width, height), symmetry)
                .into_iter()
                .map(|(width, height)| Extent::Box(width, height))
                .collect(),
        };
        let within = |extent| {
            let mut question = self.clone();
            question.ship.extent = extent;
            question.placings = question.placings().ok()?;
            Some(Box::new(question) as _)
        };
        extents.into_iter().filter_map(within).collect()
    }

    fn stages(&self) -> usize {
        self.placings.len()
    }

    fn sites(&self, doublings: u32) -> u64 {
        let (width, rows) = match self.ship.extent {
            Extent::Box(width, height) => (width, height.into()),
            Extent::Width(width) => {
                let sweep = self.strip_sweep();
                (width, (self.strip_end(doublings) / sweep.band + 1) * sweep.across.0)
            }
        };
        (rows as u64).saturating_mul(u64::from(width) * self.period as u64)
    }

    fn spacetime(&self, stage: usize, doublings: u32) -> Spacetime {
        let placing = self.placings[stage];
        let space = match self.ship.extent {
            Extent::Box(width, height) => {
                self.symmetry.in_box(&self.rule, (width.into(), height.into()), placing)
            }
            Extent::Width(width) => self.strip(width.into(), placing, doublings),
        };
        Spacetime { excluded: self.excluded_phases.clone(), ..space }
    }

    fn pattern(&self, cells: &[Cell]) -> Pattern {
        at_origin(cells)
    }

    fn confirm(&self, cells: &[Cell]) -> Result<Option<(Find, String)>, SearchError> {
        let identity = self.rule.confirm_period(&at_origin(cells), self.ship.period, self.displacement)?;
        Ok((!self.is_excluded(&identity)).then(|| free_standing(cells, identity)))
    }
}
