//! Each kind of problem, checked and put in the solvers' terms, and the test that its answers must pass.

mod boxed;
mod completion;
mod parent;
mod ship;
mod symmetry;

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::sync::Arc;

use lifeworks_analysis::{Identifier, Identity};
use lifeworks_engine::{Prepared, Resources};
use lifeworks_format::Document;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Rule;

pub(crate) use self::boxed::InBox;
pub(crate) use self::completion::CompletionQuestion;
pub(crate) use self::parent::ParentQuestion;
pub(crate) use self::ship::ShipQuestion;
use crate::local_rule::LocalRule;
use crate::model::{Cell, Goal, Site, Spacetime, Vector};
use crate::walk::Tree;
use crate::{Find, Method, Problem, SearchError, Symmetry};

const MAX_PERIOD: u32 = 1000;
/// Of a box, a strip or a given pattern.
const MAX_SIDE: u32 = 10_000;
/// Of a given pattern.
const MAX_CELLS: u64 = 1 << 20;

pub(crate) trait Question: Sync {
    fn rule(&self) -> &SearchRule;
    /// What is sought, to follow "there is no".
    fn sought(&self) -> String;
    fn goal(&self) -> Goal;
    /// What the costs of its model come to, for an answer of this many cells.
    fn cost(&self, population: u32) -> u32 {
        population
    }
    fn has_exclusions(&self) -> bool {
        false
    }
    /// The one or two methods to use, the likelier first.
    fn methods(&self, asked_for: Option<Method>) -> Result<Vec<Method>, SearchError>;
    /// The row search, if [`Self::methods`] gave that.
    fn rows(&self) -> Option<Box<dyn Tree>> {
        None
    }
    /// The same question in less room, least first. Time grows so fast with the room that all of them together cost
    /// little, and an answer that fits in one is found far sooner there.
    fn narrower(&self) -> Vec<Box<dyn Question>> {
        Vec::new()
    }
    /// How many spacetimes it takes to cover every placing of the symmetry.
    fn stages(&self) -> usize {
        1
    }
    /// About how many sites each has, once a strip's length has been doubled so often.
    fn sites(&self, doublings: u32) -> u64;
    fn spacetime(&self, stage: usize, doublings: u32) -> Spacetime;
    /// Cells of a spacetime, where the user expects them.
    fn pattern(&self, cells: &[Cell]) -> Pattern;
    /// Runs an answer on the engine, and gives it with a name that only its duplicates share. `None` if it is excluded.
    fn confirm(&self, cells: &[Cell]) -> Result<Option<(Find, String)>, SearchError>;
}

pub(crate) fn pose(rule: &Rule, problem: &Problem) -> Result<Box<dyn Question>, SearchError> {
    Ok(match problem {
        Problem::Ship(ship) => Box::new(ShipQuestion::new(rule, ship)?),
        Problem::Oscillator(oscillator) => Box::new(InBox::oscillator(rule, oscillator)?),
        Problem::Densest(densest) => Box::new(InBox::densest(rule, densest)?),
        Problem::Parent(parent) => Box::new(ParentQuestion::new(rule, parent)?),
        Problem::Completion(completion) => Box::new(CompletionQuestion::new(rule, completion)?),
    })
}

/// A rule, ready both for the solvers and for the engine.
#[derive(Clone)]
pub(crate) struct SearchRule {
    pub rule: Rule,
    pub local: LocalRule,
    prepared: Arc<Prepared>,
}

/// The search has the other threads.
fn one_thread() -> Resources {
    Resources::new().threads(NonZeroUsize::MIN)
}

impl SearchRule {
    fn new(rule: &Rule) -> Result<Self, SearchError> {
        Ok(Self { local: LocalRule::new(rule)?, rule: rule.clone(), prepared: Arc::new(Prepared::new(rule)) })
    }

    fn advanced(&self, pattern: &Pattern, generations: u32) -> Result<Pattern, SearchError> {
        let builder = self.prepared.builder(pattern.clone()).resources(one_thread());
        let mut universe = builder.build().map_err(|error| SearchError::Problem(error.to_string()))?;
        universe.advance(generations).map_err(|halt| SearchError::TooLarge(halt.to_string()))?;
        Ok(universe.pattern())
    }

    fn identify(&self, pattern: &Pattern) -> Result<Identity, SearchError> {
        let document = Document::new(pattern.clone(), self.rule.clone());
        Identifier::new()
            .resources(one_thread())
            .identify(&document)
            .map_err(|error| SearchError::Problem(error.to_string()))
    }

    /// Identifies what must come back in this place after this period, and no sooner.
    fn confirm_period(
        &self,
        pattern: &Pattern,
        period: u32,
        (dx, dy): Vector,
    ) -> Result<Identity, SearchError> {
        if pattern.is_empty() || self.advanced(pattern, period)? != pattern.translated(dx, dy) {
            return Err(SearchError::Unconfirmed(format!("it does not come back in generation {period}")));
        }
        let identity = self.identify(pattern)?;
        match &identity.period {
            Some(least) if *least != period.into() => {
                Err(SearchError::Unconfirmed(format!("its period is {least}")))
            }
            _ => Ok(identity),
        }
    }

    /// The cells of a given pattern, from a corner.
    fn cells_of(&self, pattern: &Pattern, frame: &Bounds) -> Result<Vec<Cell>, SearchError> {
        let state = pattern.highest_state();
        if usize::from(state) >= self.local.states {
            return Err(SearchError::Problem(format!("the rule {} has no state {state}", self.rule)));
        }
        let cells = pattern.translated(-frame.left(), -frame.top()).coordinates(MAX_CELLS);
        cells.map_err(|error| SearchError::TooLarge(format!("the search is too large to state: {error}")))
    }
}

fn checked_period(period: u32) -> Result<i64, SearchError> {
    match period {
        0 => Err(SearchError::Problem("the period, or the number of generations, must be at least 1".into())),
        1..=MAX_PERIOD => Ok(period.into()),
        _ => Err(SearchError::TooLarge(format!("a search covers at most {MAX_PERIOD} generations"))),
    }
}

fn checked_side(side: u32) -> Result<i64, SearchError> {
    match side {
        0 => Err(SearchError::Problem("a width or a height must be at least 1".into())),
        1..=MAX_SIDE => Ok(side.into()),
        _ => Err(SearchError::TooLarge(format!(
            "the search is too large to state: a side has at most {MAX_SIDE} cells"
        ))),
    }
}

/// The width and height of a given pattern.
fn checked_size(frame: &Bounds) -> Result<Vector, SearchError> {
    let [width, height] = [frame.width(), frame.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    Ok((checked_side(width)?, checked_side(height)?))
}

/// The usual methods, unless one is asked for.
fn without_rows(asked_for: Option<Method>, usual: &[Method]) -> Result<Vec<Method>, SearchError> {
    match asked_for {
        Some(Method::Rows) => Err(SearchError::Problem("the row search finds only ships".into())),
        Some(method) => Ok(vec![method]),
        None => Ok(usual.to_vec()),
    }
}

/// Lesser widths, each a fifth less than the next, and at least two cells.
fn lesser_widths(width: u32) -> Vec<u32> {
    const LEAST: u32 = 4;
    let less = |width: &u32| Some(width.saturating_sub((width / 5).max(2))).filter(|&less| less >= LEAST);
    let mut widths: Vec<u32> = std::iter::successors(less(&width), less).collect();
    widths.reverse();
    widths
}

/// Lesser boxes. The time depends most on the shorter side, of which a mirror leaves half.
fn lesser_boxes((width, height): (u32, u32), symmetry: Symmetry) -> Vec<(u32, u32)> {
    let is_halved = matches!(symmetry, Symmetry::Odd | Symmetry::Even | Symmetry::Gutter);
    if width <= height || is_halved && width <= 2 * height + 1 {
        lesser_widths(width).into_iter().map(|width| (width, height)).collect()
    } else {
        lesser_widths(height).into_iter().map(|height| (width, height)).collect()
    }
}

/// The unknown sites of a rectangle in one generation. Its end is just outside.
fn rectangle(corner: Vector, end: Vector, t: i64) -> impl Iterator<Item = (Site, Option<u8>)> {
    (corner.1..end.1).flat_map(move |y| (corner.0..end.0).map(move |x| (Site { x, y, t }, None)))
}

/// With its top left corner at (0, 0).
fn at_origin(cells: &[Cell]) -> Pattern {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    Pattern::from_coordinates(cells.iter().map(|&(x, y, state)| (x - left, y - top, state)))
}

/// A name for these cells in this place.
fn spelled(cells: &[Cell]) -> String {
    cells.iter().fold(String::new(), |mut name, (x, y, state)| {
        let _ = write!(name, "{x},{y},{state} ");
        name
    })
}

/// A find that is the same in any place, phase and orientation.
fn free_standing(cells: &[Cell], identity: Identity) -> (Find, String) {
    let name =
        identity.apgcode.clone().filter(|code| !code.starts_with("ov_")).unwrap_or_else(|| spelled(cells));
    (Find { pattern: at_origin(cells), identity: Some(identity) }, name)
}
