//! From a request to a problem for the solvers, or to a list of cases, with the defaults filled in.

use lifeworks_search::catalyst::{Catalysis, Catalysts};
use lifeworks_search::collision::{Collisions, Salvo};
use lifeworks_search::listing::{Listing, Refusal};
use lifeworks_search::still_life::StillLifes;
use lifeworks_search::{
    self as search, Completion, Densest, Extent, Oscillator, Outside, Parent, Problem, Ship,
};

use super::finder::{Goal, Request, Settings};
use super::json::Cells;
use super::{FindError, Finder, Symmetry, speed};
use crate::{Control, Entry, Pattern, Reader, Rule, Universe};

/// Those of them that are still in the rule are tried as catalysts, unless others are given.
const USUAL_CATALYSTS: [&str; 6] = ["eater", "block", "boat", "tub", "beehive", "loaf"];

/// How a request is answered.
pub(super) enum Plan {
    Solve(Problem),
    List(Cases),
}

pub(super) enum Cases {
    StillLifes(u32),
    Collisions(Salvo),
    Catalysts(Catalysis),
}

impl Cases {
    pub(super) fn listing(&self, rule: &Rule, control: &Control) -> Result<Box<dyn Listing>, Refusal> {
        Ok(match self {
            Self::StillLifes(cells) => Box::new(StillLifes::new(rule, *cells, control)?),
            Self::Collisions(salvo) => Box::new(Collisions::new(rule, salvo.clone(), control)?),
            Self::Catalysts(catalysis) => Box::new(Catalysts::new(rule, catalysis.clone(), control)?),
        })
    }
}

fn unsuitable<T>(cause: &str) -> Result<T, FindError> {
    Err(FindError::Unsuitable(cause.to_owned()))
}

fn patterns(list: Option<Vec<Cells>>) -> Option<Vec<Pattern>> {
    list.map(|list| list.into_iter().map(|cells| cells.0).collect())
}

fn usual_catalysts(rule: &Rule) -> Result<Vec<Pattern>, FindError> {
    let if_still = |name: &str| {
        let cells =
            Reader::new().read(Entry::named(name)?.rle().as_bytes()).ok()?.document().pattern().clone();
        let mut universe = Universe::new(cells.clone(), rule.clone()).ok()?;
        universe.advance(1u8).ok()?;
        (universe.pattern() == cells).then_some(cells)
    };
    let still_lifes: Vec<Pattern> = USUAL_CATALYSTS.into_iter().filter_map(if_still).collect();
    if still_lifes.is_empty() {
        return unsuitable(&format!("none of the usual catalysts is still in {rule}; give one with --using"));
    }
    Ok(still_lifes)
}

/// Each of these takes the settings that it uses, so that what is left did not suit it.
impl Settings {
    fn symmetry(&mut self) -> Symmetry {
        self.symmetry.take().unwrap_or_default()
    }

    fn size(&mut self) -> Result<(u32, u32), FindError> {
        self.in_box.take().map_or_else(|| unsuitable("it needs a box to search in"), Ok)
    }

    fn ship(&mut self, speed: &str) -> Result<Ship, FindError> {
        let (cells, period) = speed::parse(speed).map_err(FindError::Unsuitable)?;
        let extent = match (self.width.take(), self.in_box.take()) {
            (Some(width), None) => Extent::Width(width),
            (None, Some((width, height))) => Extent::Box(width, height),
            _ => return unsuitable("a ship needs either a width or a box"),
        };
        let excluded = patterns(self.exclude.take()).unwrap_or_default();
        Ok(Ship { period, cells, extent, symmetry: self.symmetry(), excluded })
    }

    fn parent(&mut self, target: &Pattern) -> Result<Parent, FindError> {
        let generations = self.generations.take().unwrap_or(1);
        let outside = match (self.margin.take(), self.free_outside.take().unwrap_or_default()) {
            (margin, false) => Outside::Margin(margin.unwrap_or(generations.saturating_add(1))),
            (None, true) => Outside::Free,
            (Some(_), true) => return unsuitable("a parent has either a margin or a free outside"),
        };
        let fewest_cells = self.fewest_cells.take().unwrap_or_default();
        Ok(Parent { target: target.clone(), generations, outside, fewest_cells })
    }

    fn completion(&mut self, known: &Pattern, unknown: &Pattern) -> Result<Completion, FindError> {
        if unknown.is_empty() {
            return unsuitable("the pattern has no unknown cells; write each as ? in RLE or in a grid");
        }
        Ok(Completion {
            known: known.clone(),
            unknown: unknown.clone(),
            period: self.period.take().unwrap_or(1),
            displacement: self.moves.take().unwrap_or_default(),
            margin: self.margin.take().unwrap_or(2),
            fewest_cells: self.fewest_cells.take().unwrap_or_default(),
        })
    }

    fn salvo(&mut self, gliders: u32) -> Salvo {
        let makes = self.makes.take().map(|cells| cells.0);
        Salvo {
            gliders,
            within: self.within.take_if(|_| gliders != 2).unwrap_or(16),
            ship: self.of_ship.take().map(|cells| cells.0),
            allows_debris: self.debris.take_if(|_| makes.is_some()).unwrap_or_default(),
            makes,
        }
    }

    fn catalysis(&mut self, reaction: &Pattern, rule: &Rule) -> Result<Catalysis, FindError> {
        Ok(Catalysis {
            reaction: reaction.clone(),
            still_lifes: patterns(self.using.take()).map_or_else(|| usual_catalysts(rule), Ok)?,
            catalysts: self.catalysts.take().unwrap_or(1),
            generations: self.generations.take().unwrap_or(64),
            recovery: self.recovery.take().unwrap_or(20),
            is_brief: self.briefly.take().unwrap_or_default(),
        })
    }
}

impl Plan {
    pub(super) fn of(request: &Request) -> Result<Self, FindError> {
        let (rule, mut left) = (&request.rule.0, request.settings.clone());
        search::check_rule(rule).map_err(FindError::of)?;
        if !(1..=request.part.1).contains(&request.part.0) {
            return unsuitable("parts count from 1 up to their number");
        }
        if request.most == Some(0) {
            return unsuitable("at least one find must be asked for");
        }
        let plan = match &request.goal {
            Goal::Ship(speed) => Self::Solve(Problem::Ship(left.ship(speed)?)),
            &Goal::Oscillator(period) => Self::Solve(Problem::Oscillator(Oscillator {
                period,
                size: left.size()?,
                symmetry: left.symmetry(),
            })),
            Goal::Densest => {
                Self::Solve(Problem::Densest(Densest { size: left.size()?, symmetry: left.symmetry() }))
            }
            Goal::Parent(target) => Self::Solve(Problem::Parent(left.parent(&target.0)?)),
            Goal::Completion { known, unknown } => {
                Self::Solve(Problem::Completion(left.completion(&known.0, &unknown.0)?))
            }
            Goal::StillLife(cells) => Self::List(Cases::StillLifes(*cells)),
            Goal::Collision(gliders) => Self::List(Cases::Collisions(left.salvo(*gliders))),
            Goal::Catalyst(reaction) => Self::List(Cases::Catalysts(left.catalysis(&reaction.0, rule)?)),
        };
        if let Self::Solve(_) = plan {
            (left.order, left.method) = (None, None);
        }
        let left = serde_json::json!(left);
        match left.as_object().into_iter().flatten().find(|setting| !setting.1.is_null()) {
            Some((name, _)) => unsuitable(&format!("the setting {name:?} has no meaning in this search")),
            None => Ok(plan),
        }
    }
}

/// Refuses a search that is plainly at fault, without beginning it.
pub fn check(finder: &Finder) -> Result<(), FindError> {
    Plan::of(&finder.request).map(drop)
}

pub(super) fn dimacs(request: &Request) -> Result<String, FindError> {
    match Plan::of(request)? {
        Plan::Solve(problem) => search::dimacs(&request.rule.0, &problem).map_err(FindError::of),
        Plan::List(_) => {
            unsuitable("still lifes by their cells, collisions and catalysts are not found by a formula")
        }
    }
}
