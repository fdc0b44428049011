//! What to search for, and how.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lifeworks_search::{Method, Symmetry};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::json::{Cells, Spelled};
use super::progress::News;
use super::{FindError, Findings, plan, running};
use crate::{Control, Document, Pattern, Resources, Rule};

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Goal {
    Ship(String),
    Oscillator(u32),
    StillLife(u32),
    Densest,
    Parent(Cells),
    Completion { known: Cells, unknown: Cells },
    Collision(u32),
    Catalyst(Cells),
}

/// Each suits only some goals, and is `None` unless it was given.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) width: Option<u32>,
    pub(super) in_box: Option<(u32, u32)>,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) exclude: Option<Vec<Cells>>,
    pub(super) generations: Option<u32>,
    pub(super) margin: Option<u32>,
    pub(super) free_outside: Option<bool>,
    pub(super) fewest_cells: Option<bool>,
    pub(super) period: Option<u32>,
    pub(super) moves: Option<(i32, i32)>,
    pub(super) within: Option<u32>,
    pub(super) of_ship: Option<Cells>,
    pub(super) makes: Option<Cells>,
    pub(super) debris: Option<bool>,
    pub(super) using: Option<Vec<Cells>>,
    pub(super) catalysts: Option<u32>,
    pub(super) recovery: Option<u32>,
    pub(super) briefly: Option<bool>,
    pub(super) order: Option<u64>,
    pub(super) method: Option<Method>,
}

/// All that decides the answer. It travels to a cluster, and ties a checkpoint to its search.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Request {
    pub(super) goal: Goal,
    #[serde(default)]
    pub(super) rule: Spelled,
    pub(super) settings: Settings,
    /// `None` for all.
    pub(super) most: Option<usize>,
    /// Which, from 1, of how many.
    pub(super) part: (u32, u32),
}

/// A search. A setting that does not suit its goal is an error.
#[derive(Clone)]
#[must_use]
pub struct Finder {
    pub(super) request: Request,
    pub(super) resources: Resources,
    pub(super) checkpoint: Option<(PathBuf, Duration)>,
    pub(super) listener: Arc<dyn Fn(News) + Send + Sync>,
}

/// The goals.
impl Finder {
    fn of(request: Request) -> Self {
        Self { request, resources: Resources::new(), checkpoint: None, listener: Arc::new(|_| {}) }
    }

    fn new(goal: Goal) -> Self {
        let (rule, settings) = Default::default();
        Self::of(Request { goal, rule, settings, most: Some(1), part: (1, 1) })
    }

    /// A spaceship of exactly this displacement and period: `2c/5`, `c/4 diagonal` or `(2,1)c/6`. It needs a
    /// [`width`](Self::width) or a [box](Self::in_box).
    pub fn ship(speed: &str) -> Self {
        Self::new(Goal::Ship(speed.to_owned()))
    }

    /// An oscillator of exactly this period. It needs a [box](Self::in_box).
    pub fn oscillator(period: u32) -> Self {
        Self::new(Goal::Oscillator(period))
    }

    /// A strict still life of this many cells.
    pub fn still_life(cells: u32) -> Self {
        Self::new(Goal::StillLife(cells))
    }

    /// The stable pattern with the most cells in a box.
    pub fn densest(width: u32, height: u32) -> Self {
        Self::new(Goal::Densest).in_box(width, height)
    }

    /// A pattern that becomes this one, under its rule.
    pub fn parent(target: &Document) -> Self {
        Self::new(Goal::Parent(target.pattern().into())).rule(target.rule().clone())
    }

    /// A still life, or what has the [`period`](Self::period), that agrees with a pattern outside the `unknown` cells.
    pub fn completion(known: &Document, unknown: &Pattern) -> Self {
        Self::new(Goal::Completion { known: known.pattern().into(), unknown: unknown.into() })
            .rule(known.rule().clone())
    }

    /// A collision of two or three gliders.
    pub fn collision(gliders: u32) -> Self {
        Self::new(Goal::Collision(gliders))
    }

    /// A still life that survives a reaction and changes it.
    pub fn catalyst(reaction: &Document) -> Self {
        Self::new(Goal::Catalyst(reaction.pattern().into())).rule(reaction.rule().clone())
    }
}

/// The settings of some goals.
impl Finder {
    fn set(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.request.settings);
        self
    }

    /// A ship's track, which all its phases share, is this narrow. It may be of any length.
    pub fn width(self, width: u32) -> Self {
        self.set(|settings| settings.width = Some(width))
    }

    /// A ship or an oscillator stays in one fixed box of this size for a whole period.
    pub fn in_box(self, width: u32, height: u32) -> Self {
        self.set(|settings| settings.in_box = Some((width, height)))
    }

    /// For a ship, an oscillator or the densest still life.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        self.set(|settings| settings.symmetry = Some(symmetry))
    }

    /// Adds a known ship that does not count.
    pub fn exclude(self, ship: &Pattern) -> Self {
        self.set(|settings| settings.exclude.get_or_insert_default().push(ship.into()))
    }

    /// How far back a parent is (1), or until when a catalyst is tried (64).
    pub fn generations(self, generations: u32) -> Self {
        self.set(|settings| settings.generations = Some(generations))
    }

    /// How far beyond the given cells' box a parent (its generations and 1) or a completion's other phases (2) may reach.
    pub fn margin(self, margin: u32) -> Self {
        self.set(|settings| settings.margin = Some(margin))
    }

    /// A parent need match only the cells in its target's box, so that [`None`](super::Verdict::None) proves a Garden
    /// of Eden.
    pub fn free_outside(self) -> Self {
        self.set(|settings| settings.free_outside = Some(true))
    }

    /// Goes on to the parent or the completion with the fewest cells.
    pub fn fewest_cells(self) -> Self {
        self.set(|settings| settings.fewest_cells = Some(true))
    }

    /// The least period of a completion (1).
    pub fn period(self, period: u32) -> Self {
        self.set(|settings| settings.period = Some(period))
    }

    /// How far right and down a completion moves in its period.
    pub fn moves(self, dx: i32, dy: i32) -> Self {
        self.set(|settings| settings.moves = Some((dx, dy)))
    }

    /// A third glider joins no more than this many generations after the first two meet (16).
    pub fn within(self, generations: u32) -> Self {
        self.set(|settings| settings.within = Some(generations))
    }

    /// A collision is of this small spaceship, in place of Life's glider.
    pub fn of_ship(self, ship: &Pattern) -> Self {
        self.set(|settings| settings.of_ship = Some(ship.into()))
    }

    /// A collision must leave just this or, if this is not periodic, become it on the way.
    pub fn makes(self, object: &Pattern) -> Self {
        self.set(|settings| settings.makes = Some(object.into()))
    }

    /// A collision may leave other things beside what it [`makes`](Self::makes).
    pub fn debris(self) -> Self {
        self.set(|settings| settings.debris = Some(true))
    }

    /// Adds a still life to try as a catalyst, in place of the usual ones.
    pub fn using(self, still_life: &Pattern) -> Self {
        self.set(|settings| settings.using.get_or_insert_default().push(still_life.into()))
    }

    /// How many catalysts to place: 1, which is the default, or 2.
    pub fn catalysts(self, count: u32) -> Self {
        self.set(|settings| settings.catalysts = Some(count))
    }

    /// The longest that a catalyst may be out of shape (20).
    pub fn recovery(self, generations: u32) -> Self {
        self.set(|settings| settings.recovery = Some(generations))
    }

    /// A catalyst may be destroyed once its [`generations`](Self::generations) are over.
    pub fn briefly(self) -> Self {
        self.set(|settings| settings.briefly = Some(true))
    }

    /// Tries a solver's choices in another order, which changes only which find comes first, and when.
    pub fn order(self, order: u64) -> Self {
        self.set(|settings| settings.order = Some(order))
    }
}

/// What suits every goal.
impl Finder {
    /// The default is Life, or the rule of the given pattern.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.request.rule = Spelled(rule);
        self
    }

    /// Goes on after the first find, up to this many.
    pub fn at_most(mut self, finds: usize) -> Self {
        self.request.most = Some(finds);
        self
    }

    /// Lists every answer once.
    pub fn all(mut self) -> Self {
        self.request.most = None;
        self
    }

    /// Does only one part, counting from 1, of several that together cover the search.
    pub fn part(mut self, number: u32, of: u32) -> Self {
        self.request.part = (number, of);
        self
    }

    /// The threads and the memory to use.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// Keeps the progress in a file, this often and when stopped. The same search then resumes from it.
    #[cfg(feature = "fs")]
    pub fn checkpoint(self, path: impl Into<PathBuf>, every: Duration) -> Self {
        Self { checkpoint: Some((path.into(), every)), ..self }
    }

    /// Searches until the answer is known.
    pub fn find(&self) -> Result<Findings, FindError> {
        self.find_with(&Control::new())
    }

    /// The same, or until `control` is cancelled or reaches its deadline, which is no error.
    pub fn find_with(&self, control: &Control) -> Result<Findings, FindError> {
        running::run(self, control)
    }

    /// The problem as a formula in DIMACS CNF, for another SAT solver. Its comments say which variable is which cell.
    pub fn dimacs(&self) -> Result<String, FindError> {
        plan::dimacs(&self.request)
    }
}

/// With this listener for its progress and its notes.
pub fn listening(finder: Finder, listener: impl Fn(News) + Send + Sync + 'static) -> Finder {
    Finder { listener: Arc::new(listener), ..finder }
}

fn named<T: DeserializeOwned>(name: &str) -> Result<T, FindError> {
    serde_json::from_value(name.into()).map_err(|error| FindError::Unsuitable(error.to_string()))
}

/// With the solver of this name, and not the one that suits the problem best.
pub fn with_method(finder: Finder, name: &str) -> Result<Finder, FindError> {
    let method = named(name)?;
    Ok(finder.set(|settings| settings.method = Some(method)))
}

/// With the symmetry of this name.
pub fn with_symmetry(finder: Finder, name: &str) -> Result<Finder, FindError> {
    Ok(finder.symmetry(named(name)?))
}

/// All that decides its answer, as JSON.
pub fn request(finder: &Finder) -> String {
    serde_json::to_string(&finder.request).expect("macrocell holds any pattern")
}

/// The search that a [`request`] stands for.
pub fn from_request(text: &str) -> Result<Finder, FindError> {
    let without_place = |error: serde_json::Error| {
        FindError::Unsuitable(error.to_string().split(" at line ").next().unwrap_or_default().to_owned())
    };
    serde_json::from_str(text).map(Finder::of).map_err(without_place)
}
