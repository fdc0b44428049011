//! A pattern with its rule, generation and comments, and all that makes one from another without running it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lifeworks::internal::parts::{Frame, on_plane};
use lifeworks::{BigInt, BigUint, Bounds, Pattern, Search, SearchError, SplitError};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::errors::{input, limit};
use crate::rule::Rule;
use crate::waiting::wait_for;

/// Work on no more leaves than this is over sooner than a thread could start.
const FEW_LEAVES: u32 = 256;

pub fn is_small(cells: &Pattern) -> bool {
    Frame::of(cells).leaf_count() <= FEW_LEAVES
}

/// Left, top, width and height.
pub type Area = (BigInt, BigInt, BigUint, BigUint);

pub fn area_of(bounds: &Bounds) -> Area {
    (bounds.left().clone(), bounds.top().clone(), bounds.width().clone(), bounds.height().clone())
}

pub fn bounds_of((left, top, width, height): Area) -> Bounds {
    Bounds::new(left, top, width, height)
}

#[pyclass(frozen, module = "lifeworks._native")]
pub struct Document(pub lifeworks::Document);

fn search_error(error: SearchError) -> PyErr {
    if error == SearchError::EmptyTarget { input(error) } else { limit(error) }
}

impl Document {
    fn with_cells(&self, cells: Pattern) -> Self {
        Self(self.0.clone().with_state(cells, self.0.generation().clone()))
    }

    /// Without the name and comments, which were about other cells.
    pub fn part(&self, cells: Pattern) -> Self {
        let blank = lifeworks::Document::new(Pattern::default(), self.0.rule().clone());
        Self(blank.with_state(cells, self.0.generation().clone()))
    }

    /// Does something with these cells and another's, which takes longer the more of them there are.
    fn with_both<T: Send + 'static>(
        &self,
        py: Python<'_>,
        other: &Self,
        work: impl FnOnce(&Pattern, &Pattern) -> T + Send + 'static,
    ) -> PyResult<T> {
        let [one, other] = [self, other].map(|document| document.0.pattern().clone());
        if is_small(&one) && is_small(&other) {
            return Ok(work(&one, &other));
        }
        wait_for(py, move |_| Ok(work(&one, &other)))
    }

    fn with_own<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Pattern) -> T + Send + 'static,
    ) -> PyResult<T> {
        self.with_both(py, self, |cells, _| work(cells))
    }

    fn search(&self, margin: u8, any_orientation: bool) -> Search {
        Search::new(self.0.pattern()).margin(margin).any_orientation(any_orientation)
    }
}

#[pymethods]
impl Document {
    #[new]
    fn new(rule: &Rule) -> Self {
        Self(lifeworks::Document::new(Pattern::default(), rule.0.clone()))
    }

    fn with_array(&self, py: Python<'_>, states: PyReadonlyArray1<'_, u8>, width: usize) -> PyResult<Self> {
        let states = states.as_slice()?;
        Ok(self.with_cells(py.detach(|| Pattern::from_array(states, width))))
    }

    fn copy_to_array(
        &self,
        py: Python<'_>,
        mut states: PyReadwriteArray1<'_, u8>,
        width: usize,
    ) -> PyResult<()> {
        let states = states.as_slice_mut()?;
        py.detach(|| self.0.pattern().copy_to_array(states, width));
        Ok(())
    }

    /// Takes x, y and perhaps the state of each cell in turn.
    fn with_coordinates(
        &self,
        py: Python<'_>,
        numbers: PyReadonlyArray1<'_, i64>,
        has_states: bool,
    ) -> PyResult<Self> {
        let cell = |cell: &[i64]| (cell[0], cell[1], cell.get(2).map_or(1, |&state| state as u8));
        let numbers = numbers.as_slice()?;
        let cells: Vec<_> =
            py.detach(|| numbers.chunks_exact(2 + usize::from(has_states)).map(cell).collect());
        Ok(self.with_cells(wait_for(py, |_| Ok(Pattern::from_coordinates(cells)))?))
    }

    fn coordinates<'py>(
        &self,
        py: Python<'py>,
        has_states: bool,
        most: u64,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let numbers = self.with_own(py, move |cells| {
            let (cells, each) = (cells.coordinates(most).map_err(limit)?, 2 + usize::from(has_states));
            let mut numbers = Vec::with_capacity(each * cells.len());
            cells.into_iter().for_each(|(x, y, state)| numbers.extend(&[x, y, state.into()][..each]));
            PyResult::Ok(numbers)
        })??;
        Ok(PyArray1::from_vec(py, numbers))
    }

    /// Refuses states that the rule does not have and, if asked, cells that are off its grid.
    fn check(&self, grid_too: bool) -> PyResult<()> {
        let rule = if grid_too { self.0.rule().clone() } else { on_plane(self.0.rule()) };
        lifeworks::Universe::new(self.0.pattern().clone(), rule).map(drop).map_err(input)
    }

    fn with_rule(&self, rule: &Rule) -> Self {
        Self(self.0.clone().with_rule(rule.0.clone()))
    }

    fn with_generation(&self, generation: BigUint) -> Self {
        Self(self.0.clone().with_state(self.0.pattern().clone(), generation))
    }

    fn with_cells_of(&self, other: &Self) -> Self {
        self.with_cells(other.0.pattern().clone())
    }

    fn rule(&self) -> Rule {
        Rule(self.0.rule().clone())
    }

    fn generation(&self) -> BigUint {
        self.0.generation().clone()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn author(&self) -> Option<&str> {
        self.0.author()
    }

    fn comments(&self) -> Vec<&str> {
        self.0.comments().collect()
    }

    fn population(&self) -> BigUint {
        self.0.pattern().population()
    }

    fn bounds(&self) -> Option<Area> {
        self.0.pattern().bounds().as_ref().map(area_of)
    }

    fn state(&self, x: BigInt, y: BigInt) -> u8 {
        self.0.pattern().state(x, y)
    }

    fn same_cells(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.with_both(py, other, |one, other| one == other)
    }

    fn hash_of_cells(&self, py: Python<'_>) -> PyResult<u64> {
        self.with_own(py, |cells| BuildHasherDefault::<DefaultHasher>::default().hash_one(cells))
    }

    fn translated(&self, dx: BigInt, dy: BigInt) -> Self {
        self.with_cells(self.0.pattern().translated(dx, dy))
    }

    fn rotated(&self, py: Python<'_>, quarter_turns: i32) -> PyResult<Self> {
        Ok(self.with_cells(self.with_own(py, move |cells| cells.rotated(quarter_turns))?))
    }

    fn flipped_left_right(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(self.with_cells(self.with_own(py, Pattern::flipped_left_right)?))
    }

    fn flipped_top_bottom(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(self.with_cells(self.with_own(py, Pattern::flipped_top_bottom)?))
    }

    fn cropped(&self, py: Python<'_>, area: Area) -> PyResult<Self> {
        Ok(self.part(self.with_own(py, |cells| cells.cropped(&bounds_of(area)))?))
    }

    fn union(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        Ok(self.part(self.with_both(py, other, |one, other| one | other)?))
    }

    fn intersection(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        Ok(self.part(self.with_both(py, other, |one, other| one & other)?))
    }

    fn difference(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        Ok(self.part(self.with_both(py, other, |one, other| one - other)?))
    }

    fn symmetric_difference(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        Ok(self.part(self.with_both(py, other, |one, other| one ^ other)?))
    }

    fn find(&self, py: Python<'_>, target: &Self, margin: u8, any_orientation: bool) -> PyResult<Vec<Self>> {
        let (search, within) = (target.search(margin, any_orientation), self.0.clone());
        let copies = wait_for(py, move |control| search.find(&within, control).map_err(search_error))?;
        Ok(copies.into_iter().map(|cells| self.part(cells)).collect())
    }

    fn replace(
        &self,
        py: Python<'_>,
        target: &Self,
        replacement: &Self,
        margin: u8,
        any_orientation: bool,
    ) -> PyResult<Self> {
        let (search, within) = (target.search(margin, any_orientation), self.0.clone());
        let replacement = replacement.0.pattern().clone();
        let replaced =
            wait_for(py, move |control| search.replace(&within, &replacement, control).map_err(search_error));
        Ok(self.part(replaced?))
    }

    fn split(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let whole = self.0.clone();
        let parts = wait_for(py, move |control| {
            lifeworks::split(&whole, control).map_err(|error| match error {
                SplitError::Setup(_) => input(error),
                _ => limit(error),
            })
        })?;
        Ok(parts.into_iter().map(|cells| self.part(cells)).collect())
    }
}
