//! Completions.

use lifeworks_format::numbers::counted;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::Rule;

use super::{
    MAX_CELLS, Question, SearchRule, checked_period, checked_side, checked_size, rectangle, spelled,
    without_rows,
};
use crate::model::{Cell, Goal, Site, Spacetime, Sweep, Vector};
use crate::{Completion, Find, Method, SearchError};

pub(crate) struct CompletionQuestion {
    rule: SearchRule,
    completion: Completion,
    displacement: Vector,
    /// The box of the known and the unknown cells, whose corner is (0, 0) in the spacetime.
    frame: Bounds,
    size: Vector,
    /// Those that are not dead, with state 0 for unknown.
    cells: Vec<Cell>,
}

impl CompletionQuestion {
    pub fn new(rule: &Rule, completion: &Completion) -> Result<Self, SearchError> {
        let rule = SearchRule::new(rule)?;
        let period = checked_period(completion.period)?;
        checked_side(completion.margin.max(1))?;
        let displacement = (i64::from(completion.displacement.0), i64::from(completion.displacement.1));
        if displacement.0.abs().max(displacement.1.abs()) > period {
            return Err(SearchError::Problem("nothing moves more than one cell in a generation".into()));
        }
        let frame = (&completion.known | &completion.unknown).bounds();
        let frame = frame.ok_or_else(|| SearchError::Problem("no cell is alive or unknown".into()))?;
        let size = checked_size(&frame)?;
        let unknown = completion.unknown.translated(-frame.left(), -frame.top()).coordinates(MAX_CELLS);
        let unknown = unknown
            .map_err(|error| SearchError::TooLarge(format!("the search is too large to state: {error}")))?;
        let mut cells = rule.cells_of(&(&completion.known - &completion.unknown), &frame)?;
        cells.extend(unknown.into_iter().map(|(x, y, _)| (x, y, 0)));
        Ok(Self { rule, completion: completion.clone(), displacement, frame, size, cells })
    }

    /// The corner and the end of the cells that are in play in a later generation.
    fn room(&self, t: i64) -> (Vector, Vector) {
        let (period, margin) = (i64::from(self.completion.period), i64::from(self.completion.margin));
        let range = |side: i64, moves: i64| {
            let (least, most) = ((moves * t).div_euclid(period), -(-moves * t).div_euclid(period));
            // No cell can be further than light gets.
            ((least - margin).max(-t), side + (most + margin).min(t))
        };
        let (across, down) =
            (range(self.size.0, self.displacement.0), range(self.size.1, self.displacement.1));
        ((across.0, down.0), (across.1, down.1))
    }
}

impl Question for CompletionQuestion {
    fn rule(&self) -> &SearchRule {
        &self.rule
    }

    fn sought(&self) -> String {
        let (period, (dx, dy)) = (self.completion.period, self.displacement);
        let kind = match (period, dx, dy) {
            (1, 0, 0) => return "still life that agrees with the known cells".into(),
            (_, 0, 0) => format!("oscillator of period {period}"),
            _ => format!("ship of period {period} that moves by ({dx},{dy}) and"),
        };
        let margin = counted(self.completion.margin, "cell");
        format!("{kind} that agrees with the known cells, with its other phases within {margin} of their box")
    }

    fn goal(&self) -> Goal {
        if self.completion.fewest_cells { Goal::FewestCells } else { Goal::Any }
    }

    fn methods(&self, asked_for: Option<Method>) -> Result<Vec<Method>, SearchError> {
        without_rows(asked_for, &[Method::Learning, Method::Backtracking])
    }

    fn sites(&self, _doublings: u32) -> u64 {
        let areas = (1..self.completion.period.into()).map(|t| self.room(t));
        self.cells.len() as u64
            + areas.map(|(corner, end)| ((end.0 - corner.0) * (end.1 - corner.1)) as u64).sum::<u64>()
    }

    fn spacetime(&self, _stage: usize, _doublings: u32) -> Spacetime {
        let period = self.completion.period.into();
        let first =
            self.cells.iter().map(|&(x, y, state)| (Site { x, y, t: 0 }, (state != 0).then_some(state)));
        let mut sites: Vec<_> = first.collect();
        let occupied = Some(sites.iter().map(|(site, _)| *site).collect());
        for t in 1..period {
            let (corner, end) = self.room(t);
            sites.extend(rectangle(corner, end, t));
        }
        let sweep = if self.size.0 <= self.size.1 { Sweep::rows } else { Sweep::columns };
        let space = Spacetime::new(sites, period, sweep(period, self.displacement));
        Spacetime { displacement: Some(self.displacement), occupied, goal: self.goal(), ..space }
    }

    fn pattern(&self, cells: &[Cell]) -> Pattern {
        Pattern::from_coordinates(cells.iter().copied())
            .translated(self.frame.left().clone(), self.frame.top().clone())
    }

    fn confirm(&self, cells: &[Cell]) -> Result<Option<(Find, String)>, SearchError> {
        let Completion { known, unknown, period, .. } = &self.completion;
        let pattern = self.pattern(cells);
        if &pattern - unknown != known - unknown {
            return Err(SearchError::Unconfirmed("it differs from the known cells".into()));
        }
        let identity = Some(self.rule.confirm_period(&pattern, *period, self.displacement)?);
        Ok(Some((Find { pattern, identity }, spelled(cells))))
    }
}
