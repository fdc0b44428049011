//! Oscillators and still lifes in a box.

use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;

use super::symmetry::Unplaced;
use super::{
    Question, SearchRule, at_origin, checked_period, checked_side, free_standing, lesser_boxes, without_rows,
};
use crate::model::{Cell, Goal, Motion, Spacetime, Vector};
use crate::{Densest, Find, Method, Oscillator, SearchError};

pub(crate) struct InBox {
    rule: SearchRule,
    period: u32,
    size: Vector,
    symmetry: Unplaced,
    placings: Vec<Option<Motion>>,
    goal: Goal,
}

impl InBox {
    pub fn oscillator(rule: &Rule, oscillator: &Oscillator) -> Result<Self, SearchError> {
        let &Oscillator { period, size, symmetry } = oscillator;
        let rule = SearchRule::new(rule)?;
        let size = (checked_side(size.0)?, checked_side(size.1)?);
        let symmetry = Unplaced::new(&rule, symmetry, checked_period(period)?, (0, 0))?;
        Ok(Self { rule, period, size, symmetry, placings: symmetry.placings_in_box(size), goal: Goal::Any })
    }

    pub fn densest(rule: &Rule, &Densest { size, symmetry }: &Densest) -> Result<Self, SearchError> {
        Ok(Self {
            goal: Goal::MostCells,
            ..Self::oscillator(rule, &Oscillator { period: 1, size, symmetry })?
        })
    }
}

impl Question for InBox {
    fn rule(&self) -> &SearchRule {
        &self.rule
    }

    fn sought(&self) -> String {
        let ((width, height), symmetry) = (self.size, self.symmetry.words());
        match self.period {
            1 => format!("still life that fits in {width}×{height}{symmetry}"),
            period => {
                format!(
                    "oscillator of period {period} that stays in one fixed box of {width}×{height}{symmetry}"
                )
            }
        }
    }

    fn goal(&self) -> Goal {
        self.goal
    }

    fn cost(&self, population: u32) -> u32 {
        (self.size.0 * self.size.1) as u32 - population
    }

    fn methods(&self, asked_for: Option<Method>) -> Result<Vec<Method>, SearchError> {
        without_rows(asked_for, &[Method::Backtracking, Method::Learning])
    }

    fn narrower(&self) -> Vec<Box<dyn Question>> {
        let within = |(width, height): (u32, u32)| {
            let size = (width.into(), height.into());
            Box::new(Self {
                rule: self.rule.clone(),
                size,
                placings: self.symmetry.placings_in_box(size),
                ..*self
            }) as _
        };
        lesser_boxes((self.size.0 as u32, self.size.1 as u32), self.symmetry.kind)
            .into_iter()
            .map(within)
            .collect()
    }

    fn stages(&self) -> usize {
        self.placings.len()
    }

    fn sites(&self, _doublings: u32) -> u64 {
        (self.size.0 * self.size.1) as u64 * u64::from(self.period)
    }

    fn spacetime(&self, stage: usize, _doublings: u32) -> Spacetime {
        Spacetime { goal: self.goal, ..self.symmetry.in_box(&self.rule, self.size, self.placings[stage]) }
    }

    fn pattern(&self, cells: &[Cell]) -> Pattern {
        at_origin(cells)
    }

    fn confirm(&self, cells: &[Cell]) -> Result<Option<(Find, String)>, SearchError> {
        let identity = self.rule.confirm_period(&at_origin(cells), self.period, (0, 0))?;
        Ok(Some(free_standing(cells, identity)))
    }
}
