//! Parents.

use lifeworks_format::numbers::counted;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Rule;

use super::{
    Question, SearchRule, checked_period, checked_side, checked_size, rectangle, spelled, without_rows,
};
use crate::model::{Cell, Filled, Goal, Site, Spacetime, Sweep, Vector};
use crate::{Find, Method, Outside, Parent, SearchError};

pub(crate) struct ParentQuestion {
    rule: SearchRule,
    parent: Parent,
    /// The target's box, whose corner is (0, 0) in the spacetime.
    frame: Bounds,
    size: Vector,
    target: Vec<Cell>,
}

impl ParentQuestion {
    pub fn new(rule: &Rule, parent: &Parent) -> Result<Self, SearchError> {
        let rule = SearchRule::new(rule)?;
        checked_period(parent.generations)?;
        if let Outside::Margin(margin @ 1..) = parent.outside {
            checked_side(margin)?;
        }
        let frame =
            parent.target.bounds().ok_or_else(|| SearchError::Problem("the target has no cells".into()))?;
        let size = checked_size(&frame)?;
        Ok(Self { target: rule.cells_of(&parent.target, &frame)?, rule, parent: parent.clone(), frame, size })
    }

    /// How far beyond the target's box a generation is in play.
    fn margin(&self, t: i64) -> i64 {
        match self.parent.outside {
            Outside::Margin(margin) => margin.into(),
            Outside::Free => i64::from(self.parent.generations) - t,
        }
    }
}

impl Question for ParentQuestion {
    fn rule(&self) -> &SearchRule {
        &self.rule
    }

    fn sought(&self) -> String {
        let generations = counted(self.parent.generations, "generation");
        match self.parent.outside {
            Outside::Margin(margin) => format!(
                "pattern that becomes exactly this one in {generations} and stays within {} of its box",
                counted(margin, "cell")
            ),
            Outside::Free => {
                format!("pattern of any size that gives the cells of this one's box in {generations}")
            }
        }
    }

    fn goal(&self) -> Goal {
        if self.parent.fewest_cells { Goal::FewestCells } else { Goal::Any }
    }

    fn methods(&self, asked_for: Option<Method>) -> Result<Vec<Method>, SearchError> {
        without_rows(asked_for, &[Method::Learning, Method::Backtracking])
    }

    fn sites(&self, _doublings: u32) -> u64 {
        let area = |t: i64| ((self.size.0 + 2 * self.margin(t)) * (self.size.1 + 2 * self.margin(t))) as u64;
        (0..=self.parent.generations.into()).map(area).sum()
    }

    fn spacetime(&self, _stage: usize, _doublings: u32) -> Spacetime {
        let (generations, (width, height)) = (self.parent.generations.into(), self.size);
        let mut sites = Vec::new();
        for t in 0..generations {
            let margin = self.margin(t);
            sites.extend(rectangle((-margin, -margin), (width + margin, height + margin), t));
        }
        let mut states = vec![0; (width * height) as usize];
        for &(x, y, state) in &self.target {
            states[(y * width + x) as usize] = state;
        }
        let known = |(site, _): (Site, _)| (site, Some(states[(site.y * width + site.x) as usize]));
        sites.extend(rectangle((0, 0), self.size, generations).map(known));
        let sweep = if width <= height { Sweep::rows(1, (0, 0)) } else { Sweep::columns(1, (0, 0)) };
        let elsewhere = if self.parent.outside == Outside::Free { Filled::Free } else { Filled::Dead };
        Spacetime { elsewhere, goal: self.goal(), ..Spacetime::new(sites, generations, sweep) }
    }

    fn pattern(&self, cells: &[Cell]) -> Pattern {
        Pattern::from_coordinates(cells.iter().copied())
            .translated(self.frame.left().clone(), self.frame.top().clone())
    }

    fn confirm(&self, cells: &[Cell]) -> Result<Option<(Find, String)>, SearchError> {
        let pattern = self.pattern(cells);
        let child = self.rule.advanced(&pattern, self.parent.generations)?;
        let child = if self.parent.outside == Outside::Free { child.cropped(&self.frame) } else { child };
        if child != self.parent.target {
            return Err(SearchError::Unconfirmed("it does not become the target".into()));
        }
        Ok(Some((Find { pattern, identity: None }, spelled(cells))))
    }
}
